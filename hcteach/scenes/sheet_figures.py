"""The two pictures of a worksheet: a height axis to draw on, and the tree that belongs there."""

import math

from hcteach.clustering.history import History
from hcteach.clustering.tree import Tree
from hcteach.drawing.axes import Scale, y_axis, y_axis_room
from hcteach.drawing.dendrogram import DendrogramView, Forest
from hcteach.drawing.marks import Line, Mark, Panel, Size
from hcteach.language import gettext


def blank_axis(history: History, width: float, height: float) -> Panel:
    """Ruled paper for a dendrogram, with a blank under each leaf.

    The axis reaches past the largest distance, so that its end says little about the last merge.
    """
    largest = max(float(history.levels[0].distances.max()), *history.heights)
    gap = 5 if largest <= 40 else 10
    y = Scale(0, gap * math.floor(largest / gap + 1), height - 36, 10)
    left, n = y_axis_room(y), len(history.data)
    x = Scale(-0.6, n - 0.4, left, width - 2)
    ruled = [y(float(h)) for h in range(0, int(y.high) + 1, 1 if y.high <= 40 else 5)]
    blanks = [[(x(i - 0.25), height - 4), (x(i + 0.25), height - 4)] for i in range(n)]
    stems = [[(x(float(i)), y.start), (x(float(i)), y.start + 5)] for i in range(n)]
    marks: list[Mark] = [
        Line([[(left, level), (x.end, level)] for level in ruled], style="grid"),
        Line([[(left, y.start), (x.end, y.start)], *stems, *blanks], style="axis"),
        *y_axis(y, left, gettext("height")),
    ]
    return Panel("axis", width, height, marks, gettext("A height axis to draw the tree on"))


def finished_tree(tree: Tree, width: float, height: float) -> Panel:
    view = DendrogramView(Forest.of(tree), tree.data.labels, Size(width, height))
    marks = [*view.backdrop, *view.branches(), *view.foot()]
    return Panel("dendrogram", width, height, marks, gettext("The dendrogram"))
