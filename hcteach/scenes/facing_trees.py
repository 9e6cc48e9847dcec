"""The tanglegram: two trees face to face, with a line that joins the two leaves of each point."""

import numpy as np

from hcteach.clustering.pairwise import distance_matrix
from hcteach.clustering.tree import Tree
from hcteach.drawing.axes import Scale, x_axis
from hcteach.drawing.colours import matching_colourings
from hcteach.drawing.dendrogram import tree_shape
from hcteach.drawing.lettering import heading, shortened, text_width
from hcteach.drawing.marks import Dot, Line, Mark, Panel, Text
from hcteach.language import capitalized, gettext, isolated
from hcteach.narration.numbers import number
from hcteach.narration.words import counted
from hcteach.scenes.merging import WIDTH
from hcteach.scenes.scene import Frame, Scene
from hcteach.validity.agreement import crossings, shared_clusters, tree_correlation

SIDES = ("left", "right")
UNTANGLE, RESET = "untangle", "reset"
TREE_WIDTH = 430
MOST_LABELLED = 50
MOST_RINGS = 15  # on a tree with no labels, where more would hide each other
TOP, BOTTOM = 32, 44


class TangleScene:
    """Lays out two trees over the same rows, however their branches are flipped."""

    def __init__(self, left: Tree, right: Tree, k: int) -> None:
        n = self.n = len(left.data)
        self.k, self.labelled = k, n <= MOST_LABELLED
        self.height = (
            TOP + BOTTOM + min(max(11 * n, min(34 * n, 330)), 550 if self.labelled else 400)
        )
        self.y = Scale(-0.5, n - 0.5, TOP, self.height - BOTTOM)

        # None of these changes with a flip.
        shared = shared_clusters(left, right)
        self.shared = set(shared), set(shared.values())
        self.correlation = tree_correlation(left, right)
        places = np.c_[left.starts[:n], np.zeros(n)]
        self.colourings = matching_colourings([left, right], 0, places, [k])
        self.distances = distance_matrix(right.data, right.metric)

    def scene(self, left: Tree, right: Tree, news: str = "", *, live: bool = True) -> Scene:
        """The trees as they now stand. Only a `live` scene has a kernel to flip them."""
        remarks = [f"Colours show each tree's cut at k = {self.k}."]
        if self.labelled and len(self.shared[0]) < self.n - 1:
            remarks.append("A dashed branch makes a cluster that the other tree does not have.")
        remarks += ["Select a ring to flip its branch."] * live
        return Scene(
            title=": ".join(filter(None, (left.data.name, "two trees face to face"))),
            rows=[
                [self._tree(0, left, live), self._lines(left, right), self._tree(1, right, live)]
            ],
            frames=[Frame(0, f"{news} {self._caption(left, right)}".strip(), "", self.n - self.k)],
            colourings=self.colourings,
            remarks=remarks,
            buttons={UNTANGLE: gettext("Untangle"), RESET: gettext("Undo all flips")}
            if live
            else {},
            colour_singles=True,
        )

    def _caption(self, left: Tree, right: Tree) -> str:
        said = f"The lines make {counted(crossings(left, right), 'crossing')}."
        if self.n > 2:  # The cluster of all points is in every tree, and is not counted.
            said += f" The trees share {len(self.shared[0]) - 1:,} of their "
            said += counted(self.n - 2, "cluster")
            alike = (
                f", and their cophenetic distances have a correlation of {self.correlation:.3f}."
            )
            said += "." if np.isnan(self.correlation) else alike
        gaps = self.distances[right.order[:-1], right.order[1:]]
        at = int(gaps.argmax())
        if gaps[at] > self.distances.sum() / (self.n * (self.n - 1)):  # farther than on average
            a, b = (isolated(right.data.labels[row]) for row in right.order[at : at + 2])
            said += f" Neighbours need not be near: on the right, {a} and {b} stand side by side, "
            said += f"at a distance of {number(float(gaps[at]))}."
        return said

    def _tree(self, side: int, tree: Tree, live: bool) -> Panel:
        n, shape = self.n, tree_shape(tree)
        pitch = self.y(1.0) - self.y(0.0)
        size = min(14, pitch)
        labels = [shortened(label, size, 110) for label in tree.data.labels if self.labelled]
        room = max((text_width(label, size) + 16 for label in labels), default=6)
        leaves, root = (room, TREE_WIDTH - 20.0) if side else (TREE_WIDTH - room, 20.0)
        x = Scale(0, float(tree.heights.max()) or 1, leaves, root)

        marks: list[Mark] = [heading(capitalized(tree.title), TREE_WIDTH)]
        marks += x_axis(x, self.height - BOTTOM + 4, "height")
        corners = np.stack([x(shape.branches[..., 1]), self.y(shape.branches[..., 0])], axis=2)
        for cluster, stroke in enumerate(corners.tolist(), n):
            style = "branch" if cluster in self.shared[side] else "unshared"
            marks.append(Line([stroke], style=style if self.labelled else "twig", cluster=cluster))
        for row, label in enumerate(labels):
            y = self.y(float(shape.x[row]))
            text = Text(leaves + (-8 if side else 8), y, label, size, style="label", cluster=row)
            text.anchor = "end" if side else "start"
            marks += [text, Dot(leaves, y, 3.5, style="point", cluster=row)]
        for cluster in reversed(range(n, 2 * n - 1) if live else ()):
            if self.labelled or cluster >= 2 * n - 1 - MOST_RINGS:
                place = x(float(shape.y[cluster])), self.y(float(shape.x[cluster]))
                ring = Dot(*place, 4.5, style="badge", cluster=cluster)
                ring.action = f"pick {SIDES[side]} {cluster - n + 1}"
                ring.says = f"Flip {tree.name(cluster)}"
                marks.append(ring)
        return Panel(SIDES[side], TREE_WIDTH, self.height, marks, tree.title, colouring=side)

    def _lines(self, left: Tree, right: Tree) -> Panel:
        width = WIDTH - 2 * TREE_WIDTH
        starts, ends = (
            self.y(tree.starts[: self.n].astype(float)).tolist() for tree in (left, right)
        )
        style = "curve" if self.labelled else "twig"
        marks: list[Mark] = [
            Line([[(2, start), (width - 2, end)]], style=style, cluster=row, says=label)
            for row, (start, end, label) in enumerate(
                zip(starts, ends, left.data.labels, strict=True)
            )
        ]
        return Panel("lines", width, self.height, marks, "A line for each point")
