// Paints a heat map from the rows of shades that Python sent (see HeatMap in drawing/marks.py).
import { bytesOf, make } from "./scene.js";

export class HeatCanvas {
  /** @param {import("./scene.js").Heat} heat */
  constructor(heat) {
    this.heat = heat;
    this.shades = bytesOf(heat.shades);
    this.colours = bytesOf(heat.colours);
    this.rowOf = new Map(heat.clusters.map((cluster, row) => [cluster, row]));
    const side = heat.points.length;
    this.canvas = make("canvas", { width: side, height: side });
    this.pixels = new ImageData(side, side);
  }

  /** @param {number} frame @param {ArrayLike<number>} holders @param {number[]} lit */
  paint(frame, holders, lit) {
    const { points, born, dies } = this.heat;
    this.canvas.hidden = frame < born || frame >= dies;
    if (this.canvas.hidden) return;
    const { shades, colours } = this;
    const { data, width } = this.pixels;
    const rows = points.map((point, i) => this.rowOf.get(holders[point]) ?? i);
    const bright = points.map((point) => !lit.length || lit.includes(holders[point]));
    for (let i = 0, at = 0; i < width; i++) {
      for (let j = 0; j < width; j++) {
        const shade = 3 * shades[rows[i] >= rows[j] ? rows[i] * width + j : rows[j] * width + i];
        data[at++] = colours[shade];
        data[at++] = colours[shade + 1];
        data[at++] = colours[shade + 2];
        data[at++] = bright[i] || bright[j] ? 255 : 70;
      }
    }
    this.canvas.getContext("2d")?.putImageData(this.pixels, 0, 0);
  }

  /** The points whose row and column cross at a place in the panel. @param {DOMPoint} place */
  pointsAt({ x, y }) {
    const [left, top, side] = this.heat.box;
    const { points } = this.heat;
    const found = [x - left, y - top].map((at) => points[Math.floor((at / side) * points.length)]);
    return this.canvas.hidden || found.some((point) => point === undefined) ? [] : found;
  }
}
