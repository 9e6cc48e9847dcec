"""The distance matrix as a table of numbers, or as a heat map if it has too many rows to read."""

from collections.abc import Callable, Sequence

import numpy as np

from hcteach.clustering.shape import Ints
from hcteach.clustering.tree import Tree
from hcteach.data.dataset import Array
from hcteach.drawing.lettering import paragraph, shortened, text_width, wrapped
from hcteach.drawing.marks import FOREVER, Box, HeatMap, Mark, Point, Size, Text
from hcteach.drawing.styles import HEAT
from hcteach.language import gettext, sentences
from hcteach.narration.numbers import number

MOST_NUMBERED = 15
"""A matrix with more rows than this is drawn as a heat map."""
MOST_HEAT_ROWS = 160
"""A panel has no room for more, so a larger heat map shows evenly spaced rows."""


def cell_key(a: int, b: int) -> str:
    """What the cell between two clusters is called, at every level and in either triangle."""
    return f"{min(a, b)}-{max(a, b)}"


class MatrixView:
    """The largest comfortable grid that fits under a heading, and the marks that fill it."""

    def __init__(
        self, ids: Sequence[int], names: Sequence[str], texts: Sequence[Sequence[str]], size: Size
    ) -> None:
        self.ids, self.names, self.texts = ids, names, texts
        k = len(ids)
        self.name_size = 15 if k <= 6 else 13 if k <= 10 else 11
        share = 0.32 if k <= 6 else 0.25  # of the width, which the names may take
        # The names are set in bold, which is a tenth wider.
        longest = max(1.1 * text_width(name, self.name_size) for name in names)
        self.name_room = max(30, min(longest + 10, share * size.width))
        self.cell_width = min((size.width - 10 - self.name_room) / k, max(80, self.name_room))
        self.turned = self.name_room - 7 > self.cell_width  # the names above the columns
        self.left = 6 + self.name_room
        self.top = 30 + (self.name_room if self.turned else 2 * self.name_size)
        self.cell_height = min((size.height - 4 - self.top) / k, 50)
        # A few long numbers must not make all the others small: `cells` squeezes those alone.
        widths = sorted(text_width(text, 1) for row in texts for text in row)
        usual = max(widths[int(0.85 * len(widths))], 0.78 * widths[-1], 1)
        self.size = min(18, (self.cell_width - 4.5) / usual, 0.68 * self.cell_height)

    def box(self, i: int, j: int, style: str, born: int = 0, dies: int = FOREVER) -> Box:
        """An empty box on the cell in row i and column j."""
        # A gap between boxes keeps one's outline from being drawn over its neighbour's.
        x, y = self.left + j * self.cell_width + 1, self.top + i * self.cell_height + 1
        width, height = self.cell_width - 2, self.cell_height - 2
        return Box(x, y, width, height, "", self.size, style=style, born=born, dies=dies)

    def shift_from(self, before: "MatrixView", old: tuple[int, int], new: tuple[int, int]) -> Point:
        """How far the middle of an earlier grid's cell is from the middle of one of these."""
        (x0, y0), (x1, y1) = before._middle(*old), self._middle(*new)
        return x0 - x1, y0 - y1

    def _middle(self, i: int, j: int) -> Point:
        return self.left + (j + 0.5) * self.cell_width, self.top + (i + 0.5) * self.cell_height

    def headers(self, born: int = 0, dies: int = FOREVER) -> list[Box]:
        """For each cluster, its name beside its row and then above its column."""
        marks = []
        for i, (cluster, name) in enumerate(zip(self.ids, self.names, strict=True)):
            row, column = self.box(i, 0, "header", born, dies), self.box(0, i, "header", born, dies)
            row.x, row.width = 6, self.name_room - 1
            column.y, column.height, column.angle = 30, self.top - 31, 90 if self.turned else 0
            text = shortened(name, 1.1 * self.name_size, self.name_room - 9)
            for box in (row, column):
                box.text, box.size, box.cluster, box.says = text, self.name_size, cluster, name
            marks += [row, column]
        return marks

    def cells(self, born: int = 0, dies: int = FOREVER, verb: str = "detail") -> list[Box]:
        """Every cell, row by row. Those below the diagonal only mirror the others, and are pale."""
        marks = []
        for i, a in enumerate(self.ids):
            for j, b in enumerate(self.ids):
                cell = self.box(i, j, "cell" if i < j else "mirror", born, dies)
                cell.text, cell.cluster, cell.other = self.texts[i][j], a, b
                cell.size = min(self.size, (cell.width - 2) / max(text_width(cell.text, 1), 1))
                if i != j:
                    cell.action = f"{verb} {cell_key(a, b)}"
                if i < j:
                    cell.says = gettext(
                        "{a} to {b}: {distance}",
                        a=self.names[i],
                        b=self.names[j],
                        distance=cell.text,
                    )
                marks.append(cell)
        return marks


def heat_marks(
    tree: Tree,
    between: Callable[[Ints, Ints], Array],
    merges: int,
    size: Size,
    dies: int = FOREVER,
) -> list[Mark]:
    """A heat map in leaf order that follows the first `merges` merges, with its key.

    A cluster keeps the rows of all its members. So nothing shifts, and blocks form as it grows.
    """
    n = len(tree.order)
    shown = np.linspace(0, n - 1, min(n, MOST_HEAT_ROWS)).round().astype(np.intp)
    points = tree.order[shown]
    starts = shown.searchsorted(tree.starts).tolist()
    stops = shown.searchsorted(tree.starts + tree.sizes).tolist()

    clusters, holders = points.tolist(), [points] * len(points)
    for cluster in range(n, n + merges):
        if starts[cluster] < stops[cluster]:
            clusters.append(cluster)
            holders.append(holders[-1].copy())
            holders[-1][starts[cluster] : stops[cluster]] = cluster
    distances = between(np.array(clusters)[:, None], np.array(holders))
    far = float(distances[: len(points)].max()) or 1
    shades = (255 * (distances / far).clip(0, 1)).round().astype(np.uint8)

    if len(points) == n:
        note = gettext("Rows follow the dendrogram's order.")
    else:
        note = gettext(
            "Rows follow the dendrogram's order; {shown} of the {n} are shown.",
            shown=len(points),
            n=n,
        )
    if dies != FOREVER:
        note = sentences(note, gettext("Numbers appear when few clusters remain."))
    note_height = 16 * max(2, len(wrapped(note, 12, size.width - 16)))
    side = min(size.width - 86, size.height - 50 - note_height)
    x, y, pitch = 20, 42, side / len(points)
    marks: list[Mark] = [HeatMap(x, y, side, points.tolist(), clusters, shades, style="target")]
    for i, row in enumerate(points.tolist()):
        marks.append(Box(x - 11, y + i * pitch, 8, pitch + 0.3, style="strip", cluster=row))
        marks.append(Box(x + i * pitch, y - 11, pitch + 0.3, 8, style="strip", cluster=row))
    marks += paragraph(note, 8, y + side + 14, size.width - 16)
    marks += _key(x + side + 34, y, side, number(float(f"{far:.3g}")), distances.max() > far)
    for mark in marks:
        mark.dies = dies
    return marks


def _key(x: float, y: float, side: float, far: str, or_more: bool) -> list[Mark]:
    tall = (side - 68) / len(HEAT)
    return [
        Text(x, y + 6, gettext("far"), 12, style="note"),
        Text(x, y + 22, f"{far}+" if or_more else far, 12, style="note"),
        *(
            Box(x - 7, y + 34 + i * tall, 14, tall, style=f"heat-{len(HEAT) - 1 - i}")
            for i in range(len(HEAT))
        ),
        Text(x, y + side - 22, "0", 12, style="note"),
        Text(x, y + side - 6, gettext("near"), 12, style="note"),
    ]
