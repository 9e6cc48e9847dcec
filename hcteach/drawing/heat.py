"""The distance matrix as a heat map, for when it has too many rows to read."""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from hcteach.clustering.tree import Tree
from hcteach.drawing.lettering import paragraph
from hcteach.drawing.marks import FOREVER, Box, HeatMap, Mark, Text
from hcteach.drawing.styles import HEAT
from hcteach.narration.numbers import number

MOST_ROWS = 160
"""A panel has no room for more, so a larger matrix shows evenly spaced rows."""

Ids = NDArray[np.intp]


def heat_marks(
    tree: Tree,
    between: Callable[[Ids, Ids], NDArray[np.float64]],
    merges: int,
    width: float,
    height: float,
    dies: int = FOREVER,
) -> list[Mark]:
    """A heat map in leaf order that follows the first `merges` merges, with its key.

    A cluster keeps the rows of all its members. So nothing shifts, and blocks form as it grows.
    """
    n = len(tree.order)
    shown = np.linspace(0, n - 1, min(n, MOST_ROWS)).round().astype(np.intp)
    points = tree.order[shown]
    first = tree.starts
    starts, stops = shown.searchsorted(first).tolist(), shown.searchsorted(first + tree.sizes)

    clusters, holders = points.tolist(), [points] * len(points)
    for cluster in range(n, n + merges):
        if starts[cluster] < stops[cluster]:
            clusters.append(cluster)
            holders.append(holders[-1].copy())
            holders[-1][starts[cluster] : stops[cluster]] = cluster
    distances = between(np.array(clusters)[:, None], np.array(holders))
    far = float(distances[: len(points)].max()) or 1
    shades = (255 * (distances / far).clip(0, 1)).round().astype(np.uint8)

    note = "Rows follow the dendrogram's order"
    note += "." if len(points) == n else f"; {len(points)} of the {n:,} are shown."
    if dies != FOREVER:
        note += " Numbers appear when few clusters remain."
    side = min(width - 86, height - 82)
    x, y, pitch = 20, 42, side / len(points)
    marks: list[Mark] = [HeatMap(x, y, side, points.tolist(), clusters, shades, style="target")]
    for i, row in enumerate(points.tolist()):
        marks.append(Box(x - 11, y + i * pitch, 8, pitch + 0.3, style="strip", cluster=row))
        marks.append(Box(x + i * pitch, y - 11, pitch + 0.3, 8, style="strip", cluster=row))
    marks += paragraph(note, 8, y + side + 14, width - 16)
    marks += _key(x + side + 34, y, side, number(float(f"{far:.3g}")), distances.max() > far)
    for mark in marks:
        mark.dies = dies
    return marks


def _key(x: float, y: float, side: float, far: str, or_more: bool) -> list[Mark]:
    tall = (side - 68) / len(HEAT)
    return [
        Text(x, y + 6, "far", 12, style="note"),
        Text(x, y + 22, far + "+" * bool(or_more), 12, style="note"),
        *(
            Box(x - 7, y + 34 + i * tall, 14, tall, style=f"heat-{len(HEAT) - 1 - i}")
            for i in range(len(HEAT))
        ),
        Text(x, y + side - 22, "0", 12, style="note"),
        Text(x, y + side - 6, "near", 12, style="note"),
    ]
