// The player in a notebook: keeps `step` and `k` the same here and in Python (widgets/stage.py).
import { Player } from "./player.js";

/**
 * @typedef {object} Model the part of anywidget's model that is used here
 * @property {(name: string) => any} get
 * @property {(name: string, value: unknown) => void} set
 * @property {(event: string, listener: () => void) => void} on
 * @property {(event: string, listener: () => void) => void} off
 * @property {() => void} save_changes
 * @property {(message: unknown, callbacks?: undefined, buffers?: ArrayBuffer[]) => void} send
 */

export default {
  /** @param {{model: Model, el: HTMLElement}} view */
  async render({ model, el }) {
    let telling = false;
    const player = new Player(el, {
      moved(step, k) {
        telling = true;
        model.set("step", step);
        model.set("k", k);
        telling = false;
        model.save_changes();
      },
      report(event) {
        try {
          model.send(event);
        } catch {
          // The kernel has gone. The player tells the user, when no answer comes.
        }
      },
    });
    /** @returns {[number, number | null]} */
    const where = () => [model.get("step"), model.get("k")];
    const load = () => player.load(model.get("_packed"), where);
    const follow = () => {
      if (!telling) player.place(...where());
    };
    const listeners = Object.entries({ _packed: load, step: follow, k: follow });
    for (const [name, listener] of listeners) model.on(`change:${name}`, listener);
    model.on("msg:custom", load);
    await load();
    // Shift+Enter has moved on to the next cell by now, often leaving the player above the screen.
    const reveal = () => {
      const justRun = el.closest(".jp-Cell")?.nextElementSibling?.matches(".jp-mod-active");
      if (justRun) player.root.scrollIntoView({ block: "nearest" });
    };
    requestAnimationFrame(reveal);
    setTimeout(reveal, 300); // some versions of JupyterLab scroll late
    return () => {
      for (const [name, listener] of listeners) model.off(`change:${name}`, listener);
      model.off("msg:custom", load);
      player.close();
    };
  },
};
