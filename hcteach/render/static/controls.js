// The buttons, the slider and the words round the panels.
import { all, make } from "./scene.js";

const ICONS = {
  start: "M5 5h2v14H5zM19 5v14L8 12z",
  back: "M15.5 4.5 17 6l-6 6 6 6-1.5 1.5L8 12z",
  play: "M7 4.5v15L20 12z",
  pause: "M6 5h4v14H6zM14 5h4v14h-4z",
  forward: "M8.5 4.5 7 6l6 6-6 6 1.5 1.5L16 12z",
  end: "M17 5h2v14h-2zM5 5v14l11-7z",
  theme: "M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18zm0 2a7 7 0 0 1 0 14z",
  screen: "M4 4h6v2H6v4H4zM14 4h6v6h-2V6h-4zM4 14h2v4h4v2H4zM18 14h2v6h-6v-2h4z",
};

/** @param {string} label @param {() => void} act */
export function button(label, act) {
  const element = make("button", { type: "button", title: label, "aria-label": label }, label);
  element.addEventListener("click", act);
  return element;
}

/** Each scene brings the button's name. @param {keyof typeof ICONS} icon @param {() => void} act */
function iconButton(icon, act) {
  const element = button("", act);
  element.dataset.word = icon;
  element.innerHTML = `<svg viewBox="0 0 24 24" aria-hidden="true"><path d="${ICONS[icon]}"/></svg>`;
  return element;
}

/** @param {string[]} texts */
function longestOf(texts) {
  return texts.sort((a, b) => b.length - a.length).slice(0, 8);
}

export class Controls {
  /** @param {import("./player.js").Player} player */
  constructor(player) {
    this.title = make("div", { class: "hcteach-title" });
    this.tabs = make("div", { class: "hcteach-tabs" });
    this.header = make(
      "div",
      { class: "hcteach-header" },
      this.title,
      this.tabs,
      iconButton("theme", () => player.switchTheme()),
      iconButton("screen", () => player.switchFullScreen()),
    );

    this.play = iconButton("play", () => player.setPlaying(!player.playing));
    this.slider = make("input", { type: "range" });
    this.slider.addEventListener("input", () => player.seek(this.slider.valueAsNumber));
    this.label = make("span", { class: "hcteach-label" });
    this.beats = make("span", { class: "hcteach-beats" });
    this.jumps = make("span", { class: "hcteach-jumps" });
    this.k = make("input", { type: "number", min: 1 });
    this.k.addEventListener("input", () => {
      // What cannot be a k gives way at once, so the box never disagrees with the cut.
      const typed = Math.floor(this.k.valueAsNumber);
      const k = typed >= 1 ? Math.min(typed, player.mostClusters) : null;
      if (!this.k.validity.valid) this.k.value = `${k ?? ""}`;
      player.cut(k);
    });
    this.cutLabel = make("span");
    this.cutter = make("label", {}, this.cutLabel, " ", this.k);
    const speeds = [0.5, 1, 2, 4, 10].map((speed) => new Option(`${speed}×`, `${speed}`));
    this.speed = make("select", { "data-word": "speed" }, ...speeds);
    this.speed.value = "1";
    this.transport = make(
      "div",
      { class: "hcteach-transport" },
      iconButton("start", () => player.go(0)),
      iconButton("back", () => player.go(player.frame - 1)),
      this.play,
      iconButton("forward", () => player.go(player.frame + 1)),
      iconButton("end", () => player.go(Infinity)),
      ...[this.slider, this.label, this.beats, this.jumps, this.cutter, this.speed],
    );

    // The classes stop Jupyter from taking the text between two dollar signs for a formula.
    const plainText = "tex2jax_ignore mathjax_ignore";
    this.header.className += ` ${plainText}`;
    this.caption = make("div", { class: "hcteach-caption", role: "status" });
    this.detail = make("div", { class: "hcteach-detail", "aria-live": "polite" });
    this.spacer = make("div", { class: "hcteach-spacer", "aria-hidden": "true" });
    this.words = make("div", { class: "hcteach-words" }, this.caption, this.detail, this.spacer);
    this.buttons = make("div", { class: "hcteach-buttons" });
    this.remarks = make("div", { class: "hcteach-remarks" });
    this.sheets = make("div", { class: "hcteach-sheets" });
    this.footer = make(
      "div",
      { class: `hcteach-footer ${plainText}` },
      this.transport,
      this.words,
      ...[this.buttons, this.remarks, this.sheets],
    );
  }

  /** @param {import("./scene.js").Scene} scene @param {import("./player.js").Player} player */
  load(scene, player) {
    const { frames, words } = scene;
    for (const control of all(player.root, "[data-word]")) {
      const word = words[control.dataset.word ?? ""];
      Object.assign(control, { title: word, ariaLabel: word });
    }
    this.slider.ariaLabel = words.step;
    this.k.ariaLabel = words.k;
    this.cutter.title = words.cutHelp;
    this.cutLabel.textContent = words.cut;

    this.title.textContent = scene.title;
    this.transport.hidden = frames.length < 2;
    this.slider.min = `${frames[0].step}`;
    this.slider.max = `${frames[frames.length - 1].step}`;
    const longest = Math.max(...frames.map(({ label }) => label.length));
    this.label.style.minWidth = `${0.9 * longest}ch`;
    this.beats.replaceChildren(
      ...Object.entries(scene.beats).map(([beat, label]) => make("span", { "data-id": beat }, label)),
    );
    this.jumps.replaceChildren(
      ...Object.entries(scene.jumps).map(([name, step]) => button(name, () => player.seek(step))),
    );
    this.buttons.replaceChildren(
      ...Object.entries(scene.buttons).map(([key, label]) =>
        button(label, () => player.report({ kind: "press", key })),
      ),
    );
    this.cutter.hidden = !player.mostClusters;
    this.k.max = `${player.mostClusters}`;
    this.detail.hidden = !scene.hint && !Object.keys(scene.details).length;
    // The longest words, unseen, hold the room open, so that nothing below moves between steps.
    const details = Object.values(scene.details).map(({ title, lines }) => [title, ...lines]);
    const captions = [...frames, ...scene.cuts].map(({ caption }) => caption);
    this.spacer.replaceChildren(
      ...longestOf(captions).map((text) => make("div", { "data-caption": text })),
      ...longestOf(details.map((lines) => lines.join("\n"))).map((text) =>
        make("div", { "data-detail": text }),
      ),
    );
    this.words.classList.toggle("has-detail", !this.detail.hidden);
    this.remarks.textContent = scene.remarks.join(" ");
    // Python has escaped the text in these tables.
    this.sheets.innerHTML = scene.sheets.map(([, , table]) => table).join("");
  }

  /** @param {import("./scene.js").Scene} scene @param {import("./player.js").Player} player */
  show(scene, player) {
    const { k, playing, detail } = player;
    const frame = scene.frames[player.frame];
    this.play.title = this.play.ariaLabel = playing ? scene.words.pause : scene.words.play;
    this.play.querySelector("path")?.setAttribute("d", playing ? ICONS.pause : ICONS.play);
    this.slider.value = `${frame.step}`;
    this.slider.ariaValueText = this.label.textContent = frame.label;
    for (const beat of this.beats.children) {
      beat.ariaCurrent = !k && beat.getAttribute("data-id") === frame.beat ? "step" : null;
    }
    if ((this.k.valueAsNumber || null) !== k) this.k.value = `${k ?? ""}`;

    const { caption } = player.shownCut ?? frame;
    // A screen reader speaks at every change, so the words are touched only when they differ.
    if (this.caption.textContent !== caption) this.caption.textContent = caption;
    const lines = detail ? [detail.title, ...detail.lines] : [scene.hint];
    if (this.detail.textContent !== lines.join("")) {
      this.detail.replaceChildren(...lines.map((line) => make("div", {}, line)));
    }
    this.detail.classList.toggle("is-hint", !detail);
    scene.sheets.forEach(([born, dies], i) => {
      const shown = born <= player.cutFrame && player.cutFrame < dies;
      this.sheets.children[i].toggleAttribute("hidden", !shown);
    });
  }
}
