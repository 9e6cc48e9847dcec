// One panel: shows the marks that are alive in a frame, in their clusters' colours.
import { ALONE } from "./colours.js";
import { Crowd } from "./crowd.js";
import { HeatCanvas } from "./heat.js";
import { all, hit, make } from "./scene.js";

export class PanelView {
  /** @param {import("./scene.js").PanelData} data */
  constructor(data) {
    this.data = data;
    const { name, width, height, cutLine } = data;
    this.element = make("div", { class: "hcteach-panel", "data-panel": name });
    this.element.classList.toggle("is-editable", Boolean(data.editable));
    this.element.style.cssText = `--width: ${width}; aspect-ratio: ${width} / ${height}`;
    this.element.style.order = `${data.order}`;

    const across = cutLine && `M${cutLine.left},0H${cutLine.right}`;
    const line = cutLine
      ? `<g class="hcteach-cut"><path class="hcteach-grip" d="${across}"/>
        <path class="s-cut" d="${across}"/><text class="s-note" font-size="12" text-anchor="end"
        x="${cutLine.right}" y="-6"></text></g>`
      : "";
    // Python has escaped every piece of text in this markup.
    this.element.innerHTML = `<svg viewBox="0 0 ${width} ${height}" role="group">${data.svg}${line}
      <g class="hcteach-overlay"></g></svg>`;
    this.svg = /** @type {SVGSVGElement} */ (this.element.firstElementChild);
    this.svg.setAttribute("aria-label", data.says);
    this.overlay = all(this.svg, ".hcteach-overlay")[0];
    this.overlaid = "";
    this.line = all(this.svg, ".hcteach-cut").at(0);

    this.layers = all(this.svg, "[data-life]").map((element) => {
      const [born, dies] = (element.dataset.life ?? "").split(" ").map(Number);
      const waiting = element.firstChild instanceof Comment ? element.firstChild.data : "";
      return { element, born, dies, waiting, state: "" };
    });
    this.crowds = all(this.svg, "[data-crowd]").map((element) => new Crowd(element));
    this.frame = 0;
    /** @type {(cluster: number) => number} */
    this.colourOf = () => ALONE;
    this.followers = followersIn(this.svg);
    /** @type {SVGGraphicsElement[]} */
    this.marked = [];

    this.heat = data.heat && new HeatCanvas(data.heat);
    if (this.heat) this.element.prepend(this.over(this.heat.canvas, this.heat.heat.box));
    for (const { key, says, box } of data.asks) {
      const attributes = { "data-ask": key, "aria-label": says, autocomplete: "off" };
      this.element.append(this.over(make("input", attributes), box));
    }
  }

  /** @param {HTMLElement} element @param {import("./scene.js").Rectangle} box */
  over(element, box) {
    const sizes = [this.data.width, this.data.height];
    const [left, top, width, height] = box.map((length, i) => `${(100 * length) / sizes[i % 2]}%`);
    Object.assign(element.style, { position: "absolute", left, top, width, height });
    return element;
  }

  /** Shows a frame, and returns the marks that are born in it. @param {number} frame */
  showFrame(frame) {
    this.frame = frame;
    const newborn = [];
    let stale = false;
    for (const layer of this.layers) {
      const alive = layer.born <= frame && frame < layer.dies;
      const state = !alive ? "is-gone" : layer.born === frame && frame ? "is-new" : "is-here";
      if (state === layer.state) continue;
      // Chromium styles and lays out even a hidden SVG group, so a large one exists only while alive.
      if (layer.waiting && alive === (layer.state === "is-gone" || !layer.state)) {
        layer.element.innerHTML = alive ? layer.waiting : "";
        stale = true;
      }
      layer.state = state;
      layer.element.setAttribute("class", state);
      if (state === "is-new") newborn.push(...all(layer.element, "[data-enter]"));
    }
    if (stale) this.followers = followersIn(this.svg);
    return newborn;
  }

  /** @param {string} markup */
  showOverlay(markup) {
    if (markup !== this.overlaid) this.overlay.innerHTML = this.overlaid = markup;
  }

  /** @param {(cluster: number) => number} colourOf */
  showColours(colourOf) {
    this.colourOf = colourOf;
    for (const mark of [...this.followers, ...followersIn(this.overlay)]) {
      const colour = this.colourOf(mark.cluster);
      if (colour !== mark.colour) mark.element.setAttribute("data-colour", `${colour}`);
      mark.colour = colour;
    }
  }

  /** @param {((cluster: number) => boolean) | null} isLit @param {string} action */
  showLights(isLit, action) {
    for (const element of this.marked) element.classList.remove("is-lit", "is-selected");
    const lit = isLit
      ? [
          ...this.followers.filter(({ cluster }) => isLit(cluster)).map(({ element }) => element),
          ...all(this.svg, "[data-pair]").filter((element) => clustersOf(element).some(isLit)),
        ]
      : [];
    const selected = action ? all(this.svg, `[data-action="${CSS.escape(action)}"]`) : [];
    for (const element of lit) element.classList.add("is-lit");
    for (const element of selected) element.classList.add("is-selected");
    this.marked = [...lit, ...selected];
    for (const crowd of this.crowds) crowd.show(this.frame, this.colourOf, isLit);
  }

  /** The clusters that the pointer is on. @param {MouseEvent} event */
  clustersAt(event) {
    const mark = hit(event, "[data-cluster], [data-pair], [data-crowd]");
    const drawing = this.crowds.find(({ element }) => element === mark);
    if (mark && !drawing) return clustersOf(mark);
    const place = this.placeOf(event);
    return drawing?.clustersAt(place) ?? this.heat?.pointsAt(place) ?? [];
  }

  /**
   * Puts the line where Python says that it gives k clusters, or else above the tree.
   * @param {number | null} k @param {string} invitation what to say while there is no cut
   */
  showCut(k, invitation) {
    if (!this.data.cutLine || !this.line) return;
    const { edges, places, note } = this.data.cutLine;
    const y = k ? places[k - 1] : edges[0];
    this.showCutLine(y ?? edges[0]);
    this.line.classList.toggle("is-missing", y === null);
    all(this.line, "text")[0].textContent = y === null ? note : k ? "" : invitation;
  }

  /** @param {number | null} y null hides the line */
  showCutLine(y) {
    this.line?.classList.toggle("is-gone", y === null);
    this.line?.setAttribute("transform", `translate(0 ${y ?? 0})`);
  }

  /** Where a pointer is, in the panel's own pixels. @param {MouseEvent} event */
  placeOf(event) {
    const toPanel = this.svg.getScreenCTM()?.inverse();
    return new DOMPoint(event.clientX, event.clientY).matrixTransform(toPanel);
  }
}

/** @param {Element} root */
function followersIn(root) {
  return all(root, "[data-cluster]").map((element) => {
    const { cluster, colour } = element.dataset;
    return { element, cluster: Number(cluster), colour: Number(colour) };
  });
}

/** The one or two clusters that a mark stands for. @param {SVGGraphicsElement} mark */
export function clustersOf(mark) {
  return (mark.dataset.pair ?? mark.dataset.cluster ?? "").split(" ").map(Number);
}
