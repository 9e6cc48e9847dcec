"""The dendrogram panel. Its axes and leaves are those of the finished tree, so nothing moves."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from hcteach.clustering.tree import Tree
from hcteach.drawing.axes import Scale, y_axis, y_axis_room
from hcteach.drawing.lettering import heading, shortened, text_width
from hcteach.drawing.marks import Box, CutLine, Dot, Line, Mark, Text
from hcteach.drawing.scatter import badge


class DendrogramView:
    """A tree's place in a panel, and the marks that can be drawn on it.

    The height axis reaches the highest merge, or `top` if that is higher.
    """

    def __init__(
        self, tree: Tree, width: float, height: float, title: str = "Dendrogram", top: float = 0
    ) -> None:
        self.tree, self.shape = tree, tree_shape(tree)
        n = len(tree.order)
        low, high = float(tree.heights.min(initial=0)), float(tree.heights.max(initial=top)) or 1
        self.y = Scale(low, high + 0.08 * (high - low), height - 20, 32 if title else 22)
        pitch = (width - y_axis_room(self.y) - 8) / n

        # Labels lie flat if they fit, stand upright if they must, and are left out of a crowd.
        self.size = min(15 if n <= 8 else 12, pitch)
        labels = tree.data.labels if self.size >= 9 else ()
        self.labels = [shortened(label, self.size, 0.25 * height) for label in labels]
        longest = max((text_width(label, self.size) for label in self.labels), default=0)
        self.upright = longest > pitch - 3
        below = 16 + (longest if self.upright else self.size + 4 if labels else 0)

        self.y = replace(self.y, start=height - below)
        self.x = Scale(-0.6, n - 0.4, y_axis_room(self.y), width - 8)
        self.backdrop: list[Mark] = [heading(title, width), *y_axis(self.y, self.x.start, "height")]

    def leaves(self) -> list[Mark]:
        """A dot and a label for each point, or a strip of colour where those would not fit."""
        pitch, y = self.x(1.0) - self.x(0.0), self.y.start
        across = self.x(self.shape.x[: len(self.tree.order)]).tolist()
        if pitch < 0.7:
            return []
        if not self.labels:
            return [
                Box(x - pitch / 2, y + 3, pitch + 0.3, 8, style="strip", cluster=row)
                for row, x in enumerate(across)
            ]
        marks: list[Mark] = []
        for row, (x, text) in enumerate(zip(across, self.labels, strict=True)):
            label = Text(x, y + 9 + self.size / 2, text, self.size, style="label", cluster=row)
            if self.upright:
                label.y, label.anchor, label.angle = y + 9, "end", 90
            says = self.tree.data.labels[row]
            marks += [Dot(x, self.y(0.0), 4, style="point", cluster=row, says=says), label]
        return marks

    def branches(self, born: Sequence[int]) -> list[Line]:
        """A branch for each merge, which grows in the frame that `born` gives for it."""
        n = len(self.tree.order)
        corners = self.shape.branches
        pixels = np.stack([self.x(corners[..., 0]), self.y(corners[..., 1])], axis=2).tolist()
        style = "branch" if self.x(1.0) - self.x(0.0) > 5 else "twig"
        return [
            Line(
                [stroke],
                style=style,
                cluster=n + merge,
                born=born[merge],
                enter="fall" if self.tree.divisive else "rise",
            )
            for merge, stroke in enumerate(pixels)
        ]

    def top_of(self, cluster: int) -> tuple[float, float]:
        return self.x(float(self.shape.x[cluster])), self.y(float(self.shape.y[cluster]))

    def height_of(self, cluster: int, text: str, born: int, dies: int) -> list[Mark]:
        """A branch's height written on it, with a guide that leads to the axis."""
        x, y = self.top_of(cluster)
        half = text_width(text, 14) / 2 + 3
        written = min(max(x, self.x.start + half), self.x.end - half)
        return [
            Line([[(self.x.start, y), (x, y)]], style="height-guide", born=born, dies=dies),
            Text(written, y - 11, text, 14, style="height", born=born, dies=dies, enter="fade"),
        ]

    def cut_line(self) -> CutLine:
        # After an inversion, a level line must still clear the highest merge made so far.
        cleared = np.maximum.accumulate(self.tree.heights)[::-1]
        edges = [self.y.end - 8, *self.y(cleared).round(2).tolist(), self.y.start]
        missing = np.flatnonzero(np.isnan(self.tree.lines)) + 1
        return CutLine(self.x.start, self.x.end, edges, missing.tolist())

    def badge(self, cluster: int, text: str, y: float) -> list[Mark]:
        """A cluster's number, on the stem that the cut line crosses at `y`."""
        x, top = self.top_of(cluster)
        return badge(x, min(y, top), text, cluster)


@dataclass(frozen=True)
class TreeShape:
    """`x` and `y` have an entry for every cluster, the single points first."""

    x: NDArray[np.float64]
    y: NDArray[np.float64]
    branches: NDArray[np.float64]
    """For each merge, the four corners of its ⊓."""


def tree_shape(tree: Tree, merged: int = 0) -> TreeShape:
    """The tree's geometry. The clusters that its first `merged` merges made count as leaves."""
    n = len(tree.order)
    children: list[list[int]] = tree.children.tolist()
    leaves = [1] * (n + merged)
    for left, right in children[merged:]:
        leaves.append(leaves[left] + leaves[right])
    first = [0] * (2 * n - 1)
    for parent in range(2 * n - 2, n + merged - 1, -1):
        left, right = children[parent - n]
        first[left], first[right] = first[parent], first[parent] + leaves[left]
    across = [float(place) for place in first[: n + merged]]
    for left, right in children[merged:]:
        across.append((across[left] + across[right]) / 2)

    x, y = np.array(across), np.r_[np.zeros(n + merged), tree.heights[merged:]]
    a, b = tree.children[merged:].T
    top = tree.heights[merged:]
    branches = np.c_[x[a], y[a], x[a], top, x[b], top, x[b], y[b]].reshape(-1, 4, 2)
    return TreeShape(x, y, branches)
