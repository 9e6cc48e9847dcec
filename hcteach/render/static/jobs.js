// The explorer's table, with a menu of jobs over each column (widgets/explorer_parts.py).
import { all, make } from "./scene.js";

/**
 * @typedef {{names: string[], jobs: string[], rows: string[][], options: Record<string, string>,
 *   caption: string}} JobsTable
 */

/** @param {JobsTable} table @param {(name: string, job: string) => void} chosen */
function drawJobs({ names, jobs, rows, options }, chosen) {
  /** @param {"th" | "td"} tag @param {(Node | string)[]} cells */
  const line = (tag, cells) =>
    make("tr", {}, ...cells.map((cell, j) => make(tag, { "data-job": jobs[j] ?? "" }, cell)));
  const menus = jobs.map((job, j) => {
    const entries = Object.entries(options).map(([id, label]) => new Option(label, id));
    const menu = make("select", { "aria-label": names[j] }, ...entries);
    menu.value = job;
    menu.addEventListener("change", () => chosen(names[j], menu.value));
    return menu;
  });
  const head = make("thead", {}, line("td", menus), line("th", names));
  return make("table", {}, head, make("tbody", {}, ...rows.map((row) => line("td", row))));
}

export default {
  /** @param {{model: import("./widget.js").Model, el: HTMLElement}} view */
  render({ model, el }) {
    const [scroller, caption] = [make("div"), make("p")];
    // The last two classes stop Jupyter from taking prices in dollars for a formula.
    const root = make("div", { class: "hcteach-jobs tex2jax_ignore mathjax_ignore" }, scroller, caption);
    const draw = () => {
      /** @type {JobsTable | null} */
      const table = model.get("table");
      root.hidden = !table;
      if (!table) return;
      const focused = all(root, "select").findIndex((menu) => menu.matches(":focus"));
      scroller.replaceChildren(drawJobs(table, (name, job) => model.send([name, job])));
      caption.textContent = table.caption;
      all(root, "select")[focused]?.focus({ preventScroll: true });
    };
    const events = ["change:table", "msg:custom"];
    for (const event of events) model.on(event, draw);
    draw();
    el.append(root);
    return () => {
      for (const event of events) model.off(event, draw);
    };
  },
};
