// The mouse, pen and finger: pointing at clusters, clicking cells, dragging the cut and points.
import { clustersOf } from "./panel.js";
import { all, hit } from "./scene.js";

const POINT = ".s-point, .s-speck";

/** @param {import("./player.js").Player} player @param {import("./panel.js").PanelView} panel */
export function listenToPointer(player, panel) {
  const { svg, data } = panel;

  svg.addEventListener("pointermove", (event) => {
    if (event.buttons) return;
    player.pointAt(data.colouring, panel.clustersAt(event));
    panel.element.title = hit(event, "svg [aria-label]")?.ariaLabel ?? "";
  });
  svg.addEventListener("pointerleave", () => player.pointAt(data.colouring, []));

  svg.addEventListener("click", (event) => {
    const action = hit(event, "[data-action]")?.dataset.action;
    if (action) player.act(action);
  });

  svg.addEventListener("pointerdown", (event) => {
    if (event.button) return;
    const point = pointUnder(panel, event);
    if (hit(event, ".hcteach-cut")) dragCut(player, panel, event);
    else if (point) dragPoint(player, panel, point, event);
  });

  if (!data.editable) return;
  const [left, top, right, bottom] = data.editable.bounds;
  /** @param {MouseEvent} event */
  const remove = (event) => {
    const point = pointUnder(panel, event);
    if (!point) return;
    event.preventDefault();
    event.stopPropagation();
    player.edit({ kind: "delete", key: labelOf(panel, point) });
  };
  svg.addEventListener("contextmenu", remove);
  svg.addEventListener("dblclick", remove);
  svg.addEventListener("click", (event) => {
    const { x, y } = panel.placeOf(event);
    const inside = left <= x && x <= right && top <= y && y <= bottom;
    const taken = hit(event, `${POINT}, text, .s-badge`);
    if (event.detail === 1 && inside && !taken) player.edit({ kind: "add", x, y });
  });
}

/**
 * The point to edit. Its label serves as a handle too.
 * @param {import("./panel.js").PanelView} panel @param {MouseEvent} event
 */
function pointUnder(panel, event) {
  const mark = panel.data.editable && hit(event, `${POINT}, .s-label`);
  if (!mark) return undefined;
  return all(panel.svg, `:is(${POINT})[data-cluster="${clustersOf(mark)[0]}"]`).at(0);
}

/** @param {import("./panel.js").PanelView} panel @param {SVGGraphicsElement} point */
function labelOf(panel, point) {
  return panel.data.editable?.labels[clustersOf(point)[0]] ?? "";
}

/**
 * @param {SVGGraphicsElement} grabbed @param {PointerEvent} start
 * @param {(event: PointerEvent) => void} move @param {(event: PointerEvent) => void} drop
 */
function drag(grabbed, start, move, drop) {
  const done = new AbortController();
  const { signal } = done;
  grabbed.setPointerCapture(start.pointerId);
  grabbed.addEventListener("pointermove", move, { signal });
  grabbed.addEventListener("pointerup", drop, { signal });
  grabbed.addEventListener("lostpointercapture", () => done.abort(), { signal });
}

/**
 * @param {import("./player.js").Player} player @param {import("./panel.js").PanelView} panel
 * @param {PointerEvent} start
 */
function dragCut(player, panel, start) {
  const edges = panel.data.cutLine?.edges;
  if (!edges || !panel.line) return;
  /** @param {PointerEvent} event */
  const move = (event) => {
    const y = Math.min(Math.max(panel.placeOf(event).y, edges[0]), edges[edges.length - 1]);
    player.cut(Math.max(1, edges.filter((edge) => edge < y).length));
    panel.showCutLine(y);
  };
  drag(panel.line, start, move, () => player.draw());
}

/**
 * @param {import("./player.js").Player} player @param {import("./panel.js").PanelView} panel
 * @param {SVGGraphicsElement} point @param {PointerEvent} start
 */
function dragPoint(player, panel, point, start) {
  const from = panel.placeOf(start);
  const box = point.getBBox();
  /** @param {PointerEvent} event */
  const shift = (event) => {
    const { x, y } = panel.placeOf(event);
    return [x - from.x, y - from.y];
  };
  /** @param {PointerEvent} event */
  const drop = (event) => {
    const [dx, dy] = shift(event);
    if (Math.hypot(dx, dy) < 2) return point.removeAttribute("transform");
    const [x, y] = [box.x + box.width / 2 + dx, box.y + box.height / 2 + dy];
    point.classList.add("is-dropped");
    player.edit({ kind: "move", key: labelOf(panel, point), x, y });
  };
  drag(point, start, (event) => point.setAttribute("transform", `translate(${shift(event)})`), drop);
}
