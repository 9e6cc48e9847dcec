// Looks up the colours that Python chose (drawing/colours.py).

export const ALONE = -1;
const ABOVE = -2;

/**
 * @typedef {object} Colours what a colouring says about one level
 * @property {number} points the clusters numbered below this are single points
 * @property {ArrayLike<number>} holders clusters that have the same holder light up together
 * @property {(cluster: number) => number} colourOf
 */

/**
 * @param {import("./scene.js").Colouring} colouring @param {number} level
 * @param {boolean} singles whether a tree gives a colour to a point on its own
 * @returns {Colours}
 */
export function coloursAt(colouring, level, singles) {
  const { points } = colouring;
  if ("colour_rows" in colouring) {
    const row = colouring.colour_rows[level];
    return { points, holders: colouring.holder_rows[level], colourOf: (cluster) => row[cluster] };
  }
  const { parents, colours, matched } = colouring;
  const made = points + level;
  const holders = new Int32Array(parents.length).fill(-1);
  for (let cluster = made - 1; cluster >= 0; cluster--) {
    holders[cluster] = parents[cluster] < made ? holders[parents[cluster]] : cluster;
  }
  /** @param {number} cluster */
  const colourOf = (cluster) => {
    const holder = holders[cluster];
    if (holder < 0) return ABOVE;
    if (holder < points && !singles) return ALONE;
    return matched[level]?.[holder] ?? colours[holder];
  };
  return { points, holders, colourOf };
}
