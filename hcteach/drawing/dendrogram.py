"""The dendrogram: where its leaves and branches stand, and the marks that draw them."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike

from hcteach.clustering.tree import Tree
from hcteach.data.dataset import Array
from hcteach.drawing.axes import Scale, x_axis, y_axis, y_axis_room
from hcteach.drawing.lettering import badge, heading, shortened, text_width
from hcteach.drawing.marks import Box, CutLine, Dot, Entrance, Line, Mark, Point, Size, Text
from hcteach.language import gettext

SMALLEST_LABEL = 9
SIDEWAYS_MARGINS = 32, 44  # above the leaves for the title, and below them for the axis


class Forest:
    """The shape of the merges made so far, with its leaves at 0, 1, 2, ...

    `roots` are the clusters that have not merged, from left to right. The clusters that the first
    `hidden` merges made count as leaves.

    >>> forest = Forest(3, children=[(0, 2)], heights=[5], roots=[3, 1])
    >>> forest.across.tolist(), forest.corners.tolist()
    ([0.0, 2.0, 1.0, 0.5], [[[0.0, 0.0], [0.0, 5.0], [1.0, 5.0], [1.0, 0.0]]])
    """

    def __init__(
        self, n: int, children: ArrayLike, heights: ArrayLike, roots: Sequence[int], hidden: int = 0
    ) -> None:
        self.n = n
        pairs = np.array(children, dtype=np.intp).reshape(-1, 2)[hidden:]
        self.children: list[list[int]] = pairs.tolist()
        first_branch = n + hidden

        # For each cluster: how many leaves it has, and where the first of them stands.
        self.sizes = sizes = [1] * first_branch
        for left, right in self.children:
            sizes.append(sizes[left] + sizes[right])
        self.starts = starts = [0] * len(sizes)
        for before, root in pairwise(roots):
            starts[root] = starts[before] + sizes[before]
        for parent, (left, right) in reversed(list(enumerate(self.children, first_branch))):
            starts[left], starts[right] = starts[parent], starts[parent] + sizes[left]

        # A branch stands midway between its two parts.
        across = [float(start) for start in starts[:first_branch]]
        for left, right in self.children:
            across.append((across[left] + across[right]) / 2)
        self.across = x = np.array(across)
        self.heights = y = np.append(np.zeros(first_branch), np.asarray(heights)[hidden:])
        (a, b), top = pairs.T, y[first_branch:]
        # For each merge, the four corners of its ⊓.
        self.corners: Array = np.c_[x[a], y[a], x[a], top, x[b], top, x[b], y[b]].reshape(-1, 4, 2)

    @classmethod
    def of(cls, tree: Tree, hidden: int = 0) -> "Forest":
        n = len(tree.data)
        return cls(n, tree.children, tree.heights, [2 * n - 2], hidden)


class DendrogramView:
    """A forest's place in a box, and the marks that can be drawn on it.

    The root is at the "top", or on the "left" or "right". The height axis reaches the highest
    merge, or `reach` if that is higher. `across` and `up` take places and heights to pixels.
    """

    def __init__(
        self,
        forest: Forest,
        names: Sequence[str],
        size: Size,
        title: str = "",
        *,
        reach: float = 0,
        root: Literal["top", "left", "right"] = "top",
    ) -> None:
        self.forest, self.names, self.root = forest, names, root
        self.backdrop: list[Mark] = [heading(title, size.width)]
        low, high = float(forest.heights.min()), max(float(forest.heights.max()), reach) or 1
        if root == "top":
            self._stand_upright(size, low, high, 32 if title else 22)
        else:
            self._lie_sideways(size, low, high)
        self.pitch = self.across(1.0) - self.across(0.0)

    def _stand_upright(self, size: Size, low: float, high: float, top: float) -> None:
        n = self.forest.n
        up = Scale(low, high + 0.08 * (high - low), size.height - 20, top)
        pitch = (size.width - y_axis_room(up) - 8) / n
        longest = self._fit_labels(min(15 if n <= 8 else 12, pitch), 0.25 * size.height)
        self.turned = longest > pitch - 3  # Labels lie flat if they fit.
        below = 16.0
        if self.labels:
            below += longest if self.turned else self.label_size + 4
        self.up = replace(up, start=size.height - below)
        self.across = Scale(-0.6, n - 0.4, y_axis_room(self.up), size.width - 8)
        self.backdrop += y_axis(self.up, self.across.start, gettext("height"))

    def _lie_sideways(self, size: Size, low: float, high: float) -> None:
        n, (above, below) = self.forest.n, SIDEWAYS_MARGINS
        self.across = Scale(-0.5, n - 0.5, above, size.height - below)
        pitch = (size.height - above - below) / n
        longest = self._fit_labels(min(14, pitch), min(110, size.width / 3))
        room = longest + 16 if self.labels else 6
        if self.root == "left":
            self.up = Scale(low, high, size.width - room, 20)
        else:
            self.up = Scale(low, high, room, size.width - 20)
        self.backdrop += x_axis(self.up, self.across.end + 4, gettext("height"))

    def _fit_labels(self, size: float, room: float) -> float:
        """Shorten the labels, or leave them out if too small. Returns the width of the longest."""
        names = self.names if size >= SMALLEST_LABEL else ()
        self.labels, self.label_size = [shortened(name, size, room) for name in names], size
        return max((text_width(label, size) for label in self.labels), default=0)

    def top_of(self, cluster: int) -> Point:
        across = self.across(self.forest.across.item(cluster))
        up = self.up(self.forest.heights.item(cluster))
        return (across, up) if self.root == "top" else (up, across)

    def leaves(self) -> list[Mark]:
        """A dot and a label for each point."""
        marks: list[Mark] = []
        for row, text in enumerate(self.labels):
            x, y = self.top_of(row)
            radius = 4 if self.root == "top" else 3.5
            dot = Dot(x, y, radius, style="point", cluster=row, says=self.names[row])
            label, floor = (
                Text(x, y, text, self.label_size, style="label", cluster=row),
                self.up.start,
            )
            if self.root == "left":
                label.x, label.anchor = floor + 8, "start"
            elif self.root == "right":
                label.x, label.anchor = floor - 8, "end"
            elif self.turned:
                label.y, label.anchor, label.angle = floor + 9, "end", 90
            else:
                label.y = floor + 9 + self.label_size / 2
            marks += [dot, label]
        return marks

    def branches(self, born: Sequence[int] = (), enter: Entrance = "rise") -> list[Line]:
        """A branch for each merge. With `born`, each grows in the frame given for it."""
        corners = self.forest.corners
        across, up = self.across(corners[..., 0]), self.up(corners[..., 1])
        strokes = np.stack([across, up] if self.root == "top" else [up, across], axis=2).tolist()
        style = "branch" if self.pitch > 5 else "twig"
        branches = [
            Line([stroke], style=style, cluster=cluster)
            for cluster, stroke in enumerate(strokes, self.forest.n)
        ]
        for branch, frame in zip(branches, born, strict=False):
            branch.born, branch.enter = frame, enter
        return branches

    # The rest is for a dendrogram whose root is at the top.

    def foot(self) -> list[Mark]:
        """The leaves, or a strip of colour where their labels do not fit, or nothing in a crowd."""
        if self.labels or self.pitch < 0.7:
            return self.leaves()
        edges = self.across(self.forest.across[: self.forest.n] - 0.5).tolist()
        return [self.strip(row, x, self.pitch) for row, x in enumerate(edges)]

    def strip(self, row: int, x: float, width: float) -> Box:
        """A piece of the strip under the leaves, in the colour of one point."""
        return Box(x, self.up.start + 3, width + 0.3, 8, style="strip", cluster=row)

    def height_of(self, cluster: int, text: str, born: int, dies: int) -> tuple[Line, Text]:
        """A guide from a branch to the axis, and the branch's height written on it."""
        x, y = self.top_of(cluster)
        left, right, half = self.across.start, self.across.end, text_width(text, 14) / 2 + 3
        middle = min(max(x, left + half), right - half)
        return (
            Line([[(left, y), (x, y)]], style="height-guide", born=born, dies=dies),
            Text(middle, y - 11, text, 14, style="height", born=born, dies=dies, enter="fade"),
        )

    def cut_line(self, tree: Tree) -> CutLine:
        # After an inversion, a level line must still clear the highest merge made so far.
        cleared = np.maximum.accumulate(tree.heights)[::-1]
        edges = [self.up.end - 8, *self.up(cleared).round(2).tolist(), self.up.start]
        places = (np.add(edges[:-1], edges[1:]) / 2).round(3).tolist()
        for missing in np.flatnonzero(np.isnan(tree.lines)):
            places[missing] = None
        note = gettext("no level line gives this cut")
        return CutLine(self.across.start, self.across.end, edges, places, note)

    def badges(self, clusters: Sequence[int], line: CutLine) -> list[Mark]:
        """The numbers of a cut's clusters, each on the stem that the line crosses."""
        k, marks = len(clusters), []
        level = (line.edges[k - 1] + line.edges[k]) / 2
        for number, cluster in enumerate(clusters, 1):
            x, top = self.top_of(cluster)
            marks += badge(x, min(level, top), number, cluster)
        return marks
