// The player: where it is in a scene, and what the user has selected.
import { coloursAt } from "./colours.js";
import { Controls } from "./controls.js";
import { listenToKeys } from "./keys.js";
import { enter } from "./motion.js";
import { PanelView } from "./panel.js";
import { listenToPointer } from "./pointer.js";
import { all, make, unpack } from "./scene.js";

/**
 * @typedef {object} Host the notebook or page that the player lives in
 * @property {(step: number, k: number | null) => void} [moved]
 * @property {(event: Record<string, string | number>) => void} [report]
 */

const READING_TIME = 2200; // milliseconds for a beat, at normal speed
const MOTION_TIME = 650;
const PATIENCE = 2000; // how long an edit waits for Python before the player says so

export class Player {
  /** @type {import("./scene.js").Scene | null} */ scene = null;
  /** @type {PanelView[]} */ panels = [];
  /** @type {import("./colours.js").Colours[]} */ colours = [];
  /** @type {Animation[]} */ moving = [];
  /** @type {number | null} */ k = null;
  /** @type {{colouring: number, clusters: number[]}} */ pointed = { colouring: 0, clusters: [] };
  frame = 0;
  selected = "";
  playing = false;
  timer = 0;
  waiting = 0;
  loads = 0;

  /** @param {HTMLElement} parent @param {Host} host */
  constructor(parent, host = {}) {
    this.host = host;
    this.controls = new Controls(this);
    this.stage = make("div", { class: "hcteach-stage" });
    this.root = make("div", {
      class: "hcteach-player hcteach-marks",
      tabindex: 0,
      role: "group",
      "data-lm-suppress-shortcuts": "true",
    });
    this.silence = make("div", { class: "hcteach-silence", "aria-live": "polite" });
    this.root.append(this.controls.header, this.stage, this.silence, this.controls.footer);
    listenToKeys(this);

    this.followTheme();
    this.themeWatch = new MutationObserver(() => this.followTheme());
    this.themeWatch.observe(document.body, { attributeFilter: ["data-jp-theme-light"] });
    parent.append(this.root);
  }

  /** Lets go of all that outlives the player's element. */
  close() {
    this.loads++;
    clearTimeout(this.timer);
    clearTimeout(this.waiting);
    this.themeWatch.disconnect();
    this.root.remove();
  }

  /** @param {string} packed @param {() => [number, number | null]} where the step and k to show */
  async load(packed, where) {
    const turn = ++this.loads;
    const scene = await unpack(packed);
    if (turn !== this.loads) return;
    const hadFocus = this.root.contains(document.activeElement);
    this.scene = scene;
    clearTimeout(this.waiting);
    this.silence.textContent = "";
    const rows = scene.rows.map((row) => row.map((data) => new PanelView(data)));
    this.panels = rows.flat();
    for (const panel of this.panels) listenToPointer(this, panel);
    const widths = scene.rows.map((row) => row.reduce((sum, { width }) => sum + width, 0));
    const height = scene.rows.reduce((sum, row) => sum + Math.max(...row.map((p) => p.height)), 0);
    this.stage.style.cssText = `--across: ${Math.max(...widths)}; --down: ${height}`;
    this.stage.replaceChildren(
      ...rows.map((row) => make("div", { class: "hcteach-row" }, ...row.map((p) => p.element))),
    );
    this.controls.load(scene, this);
    this.root.ariaLabel = scene.title;
    this.root.setAttribute("aria-description", scene.words.keys);
    this.pointed = { colouring: 0, clusters: [] };
    this.selected = "";
    this.playing = false;
    this.place(...where());
    // A scene of one frame moves on by being replaced, so its marks make their entrance now.
    if (scene.frames.length === 1 && !matchMedia("(prefers-reduced-motion: reduce)").matches) {
      this.moving = all(this.stage, "[data-enter]").map((mark) => enter(mark, MOTION_TIME));
    }
    if (hadFocus) (this.stage.querySelector("input") ?? this.root).focus({ preventScroll: true });
  }

  /** The largest k, or 0 if the scene cannot be cut. */
  get mostClusters() {
    return this.scene?.cuts.length ?? 0;
  }

  /** The cut on show, if there is one. */
  get shownCut() {
    return this.k ? this.scene?.cuts[this.k - 1] : undefined;
  }

  /** The frame that shows the same clusters as the cut does. */
  get cutFrame() {
    return this.shownCut?.frame ?? this.frame;
  }

  /** The selected action, or failing that the frame's own. */
  get action() {
    const own = this.k ? "" : this.scene?.frames[this.frame].detail;
    return this.selected || (own ? `detail ${own}` : "");
  }

  get detail() {
    const [verb, key] = split(this.action);
    return verb === "detail" ? this.scene?.details[key] : undefined;
  }

  /** @param {number} step */
  frameOf(step) {
    const frames = this.scene?.frames ?? [];
    const found = frames.findIndex((frame) => frame.rest && frame.step >= step);
    return found < 0 ? frames.length - 1 : found;
  }

  /** Shows a step and a cut that the host asked for. @param {number} step @param {number | null} k */
  place(step, k) {
    this.k = Math.min(k ?? 0, this.mostClusters) || null;
    this.frame = this.frameOf(this.k ? Infinity : step);
    this.draw();
  }

  /** Goes to a frame at the user's wish. @param {number} frame @param {boolean} playing */
  go(frame, playing = false) {
    if (!this.scene) return;
    const last = this.scene.frames.length - 1;
    const from = this.frame;
    this.frame = Math.max(0, Math.min(frame, last));
    this.playing = playing && this.frame < last;
    if (this.frame !== from) [this.k, this.selected] = [null, ""];
    this.draw(this.frame === from + 1);
    this.host.moved?.(this.scene.frames[this.frame].step, this.k);
  }

  /** @param {number} step */
  seek(step) {
    this.go(this.frameOf(step));
  }

  /** Goes to the next resting frame, forward or back. @param {number} by */
  skip(by) {
    let frame = this.frame + by;
    while (this.scene?.frames[frame]?.rest === false) frame += by;
    this.go(frame);
  }

  /** @param {number | null} k */
  cut(k) {
    if (k === this.k) return;
    this.selected = "";
    [this.k, this.frame] = [k, this.frameOf(Infinity)];
    this.go(this.frame);
  }

  /** @param {boolean} playing */
  setPlaying(playing) {
    const finished = this.frame === this.frameOf(Infinity);
    this.go(!playing ? this.frame : finished ? 0 : this.frame + 1, playing);
  }

  /** @param {string} action */
  select(action) {
    this.selected = action;
    this.go(this.frame);
  }

  /** Does what a mark asks for when it is clicked. @param {string} action */
  act(action) {
    const [verb, key] = split(action);
    if (verb === "detail") this.select(action === this.selected ? "" : action);
    if (verb === "goto") this.seek(Number(key));
    if (verb === "pick") this.report({ kind: "pick", key });
  }

  /** @param {Record<string, string | number>} event */
  report(event) {
    this.host.report?.({ ...event, edition: this.scene?.edition ?? 0 });
  }

  /**
   * Python answers an edit with a scene. If none comes, dragged points go back to their numbers.
   * @param {Record<string, string | number>} event
   */
  edit(event) {
    clearTimeout(this.waiting);
    this.waiting = setTimeout(() => {
      for (const point of all(this.stage, ".is-dropped")) {
        point.classList.remove("is-dropped");
        point.removeAttribute("transform");
      }
      this.silence.textContent = this.scene?.words.silence ?? "";
    }, PATIENCE);
    this.report(event);
  }

  /** @param {number} colouring @param {number[]} marked the clusters of the mark under the pointer */
  pointAt(colouring, marked) {
    const clusters = marked.map((c) => this.colours[colouring].holders[c]).filter((c) => c >= 0);
    if (`${clusters}` === `${this.pointed.clusters}`) return;
    this.pointed = { colouring, clusters };
    this.light();
  }

  /** @param {boolean} animate */
  draw(animate = false) {
    const { scene, frame, k, cutFrame, detail } = this;
    if (!scene) return;
    const { step, beat, quick } = scene.frames[frame];
    Object.assign(this.root.dataset, { step, beat, k: k ?? "" });
    this.root.classList.toggle("is-cut", Boolean(k));
    for (const animation of this.moving.splice(0)) animation.cancel();

    // A long run plays in about a minute, and slows down where few clusters are left.
    const pace = quick ? 45000 / scene.frames.length : READING_TIME;
    const wait = Math.min(pace, READING_TIME) / Number(this.controls.speed.value);
    const duration = this.playing ? Math.min(MOTION_TIME, 0.8 * wait) : MOTION_TIME;
    const still = duration < 60 || matchMedia("(prefers-reduced-motion: reduce)").matches;

    const { level } = scene.frames[cutFrame];
    const singles = Boolean(k) || scene.colourSingles;
    this.colours = scene.colourings.map((colouring) => coloursAt(colouring, level, singles));
    const finished = frame === scene.frames.length - 1;
    const newborn = [];
    for (const panel of this.panels) {
      const { name, cutLine, colouring } = panel.data;
      newborn.push(...panel.showFrame(cutLine ? frame : cutFrame));
      panel.showOverlay((this.shownCut?.svg[name] ?? "") + (detail?.svg[name] ?? ""));
      panel.showColours(this.colours[colouring].colourOf);
      if (finished) panel.showCut(k, scene.words.drag);
      else panel.showCutLine(null);
    }
    this.pointed.clusters = [];
    this.light();
    newborn.push(...this.panels.flatMap(({ crowds }) => crowds.flatMap((crowd) => crowd.newborn)));
    if (animate && !still) this.moving = newborn.map((mark) => enter(mark, duration));
    this.controls.show(scene, this);

    clearTimeout(this.timer);
    if (!this.playing) return;
    // Frames that would show for under 50 milliseconds are passed several at a time.
    let hop = 1;
    while (hop < Math.round(50 / wait) && scene.frames[frame + hop]?.quick) hop++;
    this.timer = setTimeout(() => this.go(frame + hop, true), hop * wait);
  }

  /** Lights the clusters under the pointer in every panel, and the selected cell. */
  light() {
    const { colouring, clusters } = this.pointed;
    const { holders, points } = this.colours[colouring];
    this.root.classList.toggle("is-pointing", clusters.length > 0);
    for (const panel of this.panels) {
      // Another tree has other clusters, so there only the same points light up.
      const same = panel.data.colouring === colouring;
      const limit = same ? Infinity : points;
      const isLit = (/** @type {number} */ c) => c < limit && clusters.includes(holders[c]);
      panel.showLights(clusters.length ? isLit : null, this.action);
      const lit = same ? clusters : [];
      panel.heat?.paint(this.cutFrame, this.colours[panel.data.colouring].holders, lit);
    }
  }

  followTheme() {
    const light = document.body.dataset.jpThemeLight;
    const dark = light ? light === "false" : matchMedia("(prefers-color-scheme: dark)").matches;
    this.root.dataset.theme = dark ? "dark" : "light";
  }

  switchTheme() {
    this.root.dataset.theme = this.root.dataset.theme === "dark" ? "light" : "dark";
  }

  switchFullScreen() {
    if (document.fullscreenElement) document.exitFullscreen();
    else if (document.fullscreenEnabled) this.root.requestFullscreen();
    // The clicker's keys must reach the player, not the button that was just pressed.
    this.root.focus({ preventScroll: true });
  }
}

/** An action's verb, and the rest of it. @param {string} action */
function split(action) {
  const [verb, ...rest] = action.split(" ");
  return [verb, rest.join(" ")];
}
