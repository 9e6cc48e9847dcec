// The scene as Python packs it (render/page.py), and small helpers for the other modules.
// Nothing in these files clusters: they show marks that Python drew, and listen to the user.
// They hold no words for people either: all come with the scene, in the reader's language.

/**
 * @typedef {[number, number, number, number]} Rectangle left, top, width and height
 * @typedef {{step: number, level: number, rest: boolean, quick: boolean, beat: string,
 *   label: string, caption: string, detail: string}} Frame
 * @typedef {{title: string, lines: string[], svg: Record<string, string>}} Detail
 * @typedef {{frame: number, caption: string, svg: Record<string, string>}} Cut
 * @typedef {{points: number, parents: number[], colours: number[],
 *   matched: Record<number, Record<number, number>>}} ColourTree
 * @typedef {{points: number, holder_rows: Record<number, number[]>,
 *   colour_rows: Record<number, number[]>}} ColourTable
 * @typedef {ColourTree | ColourTable} Colouring
 * @typedef {{box: Rectangle, born: number, dies: number, points: number[], clusters: number[],
 *   shades: string, colours: string}} Heat
 * @typedef {{name: string, width: number, height: number, says: string, svg: string,
 *   colouring: number, order: number, heat: Heat | null,
 *   editable: {labels: string[], bounds: [number, number, number, number]} | null,
 *   asks: {key: string, says: string, box: Rectangle}[],
 *   cutLine: {left: number, right: number, edges: number[], places: (number | null)[],
 *     note: string} | null}} PanelData
 * @typedef {{title: string, rows: PanelData[][], frames: Frame[], colourings: Colouring[],
 *   colourSingles: boolean, details: Record<string, Detail>, cuts: Cut[],
 *   sheets: [number, number, string][], remarks: string[], beats: Record<string, string>,
 *   jumps: Record<string, number>, buttons: Record<string, string>, hint: string,
 *   edition: number, words: Record<string, string>}} Scene
 */

/** @param {string} base64 */
export function bytesOf(base64) {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  return bytes;
}

/** @param {string} packed @returns {Promise<Scene>} */
export async function unpack(packed) {
  const stream = new Blob([bytesOf(packed)]).stream();
  const scene = await new Response(stream.pipeThrough(new DecompressionStream("deflate"))).json();
  scene.frames = scene.frames.map(
    (/** @type {unknown[]} */ [step, level, rest, quick, beat, label, caption, detail]) => {
      return { step, level, rest, quick, beat, label, caption, detail };
    },
  );
  scene.cuts = scene.cuts.map((/** @type {unknown[]} */ [frame, caption, svg]) => {
    return { frame, caption, svg };
  });
  return scene;
}

/**
 * A new element. Strings among its children stay text.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag @param {Record<string, string | number>} attributes
 * @param {...(Node | string)} children
 */
export function make(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, `${value}`);
  element.append(...children);
  return element;
}

/** @param {Element} root @param {string} selector */
export function all(root, selector) {
  return /** @type {SVGGraphicsElement[]} */ ([...root.querySelectorAll(selector)]);
}

/** The nearest element at or above an event's target. @param {Event} event @param {string} selector */
export function hit(event, selector) {
  const target = /** @type {Element} */ (event.target);
  return /** @type {SVGGraphicsElement | null} */ (target.closest(selector));
}
