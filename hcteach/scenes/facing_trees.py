"""The tanglegram: two trees face to face, with a line that joins the two leaves of each point."""

from typing import Literal

import numpy as np

from hcteach.clustering.pairwise import distance_matrix
from hcteach.clustering.tree import Tree
from hcteach.drawing.colours import matching_colourings
from hcteach.drawing.dendrogram import SIDEWAYS_MARGINS, DendrogramView, Forest
from hcteach.drawing.marks import Dot, Line, Mark, Panel, Size
from hcteach.language import capitalized, gettext, isolated, ngettext, sentences
from hcteach.narration.numbers import number
from hcteach.scenes.scene import USUAL_WIDTH, Frame, PanelPlan, Scene, title_of
from hcteach.validity.agreement import crossings, shared_clusters, tree_correlation

SIDES = ("left", "right")
UNTANGLE, RESET = "untangle", "reset"
MOST_LABELLED = 50  # at the usual size
MOST_RINGS = 15  # on a tree with no labels, where more would hide each other


class TangleScene:
    """Lays out two trees over the same rows, however their branches are flipped."""

    def __init__(self, left: Tree, right: Tree, k: int, size: Size | None = None) -> None:
        self.k, self.n = k, len(left.data)
        n = self.n
        leaves_height = max(11 * n, min(34 * n, 330)) if n <= MOST_LABELLED else 400
        tree = Size(430, leaves_height + sum(SIDEWAYS_MARGINS))
        lines = Size(USUAL_WIDTH - 2 * tree.width, tree.height)
        self.plan = PanelPlan([{"left": tree, "lines": lines, "right": tree}], size)

        # None of these changes with a flip.
        shared = shared_clusters(left, right)
        self.shared = {"left": set(shared), "right": set(shared.values())}
        self.correlation = tree_correlation(left, right)
        places = np.c_[left.starts[:n], np.zeros(n)]
        self.colourings = matching_colourings([left, right], 0, places, [k])
        self.distances = distance_matrix(right.data, right.metric)

    def scene(self, left: Tree, right: Tree, news: str = "", *, live: bool = True) -> Scene:
        """The trees as they now stand. Only a `live` scene has a kernel to flip them."""
        on_left, on_right = self._view("left", left), self._view("right", right)
        remarks = [gettext("Colours show each tree's cut at k = {k}.", k=self.k)]
        if on_left.labels and len(self.shared["left"]) < self.n - 1:
            remarks.append(
                gettext("A dashed branch makes a cluster that the other tree does not have.")
            )
        buttons = {}
        if live:
            remarks.append(gettext("Select a ring to flip its branch."))
            buttons = {UNTANGLE: gettext("Untangle"), RESET: gettext("Undo all flips")}
        tangle = ngettext(
            "The lines make {n} crossing.", "The lines make {n} crossings.", crossings(left, right)
        )
        caption = sentences(news, tangle, self._likeness(), self._far_neighbours(right))
        return Scene(
            title=title_of(left.data.name, gettext("two trees face to face")),
            rows=self.plan.arranged(
                self._tree_panel(on_left, left, live),
                self._lines_panel(on_left, on_right),
                self._tree_panel(on_right, right, live),
            ),
            frames=[Frame(0, self.n - self.k, caption)],
            colourings=self.colourings,
            remarks=remarks,
            buttons=buttons,
            colour_singles=True,
        )

    def _likeness(self) -> str:
        # The cluster of all points is in every tree, and is not counted.
        shared, clusters = len(self.shared["left"]) - 1, self.n - 2
        if not clusters:
            return ""
        if np.isnan(self.correlation):
            return ngettext(
                "The trees share {shared} of their {n} cluster.",
                "The trees share {shared} of their {n} clusters.",
                clusters,
                shared=shared,
            )
        return ngettext(
            "The trees share {shared} of their {n} cluster, and their cophenetic distances have a "
            "correlation of {correlation}.",
            "The trees share {shared} of their {n} clusters, and their cophenetic distances have a "
            "correlation of {correlation}.",
            clusters,
            shared=shared,
            correlation=f"{self.correlation:.3f}",
        )

    def _far_neighbours(self, tree: Tree) -> str:
        """Points out two leaves that stand side by side, if they are farther apart than most."""
        gaps = self.distances[tree.order[:-1], tree.order[1:]]
        at = int(gaps.argmax())
        if gaps[at] <= self.distances.sum() / (self.n * (self.n - 1)):
            return ""
        a, b = (isolated(tree.data.labels[row]) for row in tree.order[at : at + 2])
        return gettext(
            "Neighbours need not be near: on the right, {a} and {b} stand side by side, at a "
            "distance of {distance}.",
            a=a,
            b=b,
            distance=number(float(gaps[at])),
        )

    def _view(self, side: Literal["left", "right"], tree: Tree) -> DendrogramView:
        title = capitalized(tree.title)
        return DendrogramView(Forest.of(tree), tree.data.labels, self.plan[side], title, root=side)

    def _tree_panel(self, view: DendrogramView, tree: Tree, live: bool) -> Panel:
        n, side, branches = self.n, view.root, view.branches()
        for branch in branches:
            if not view.labels:
                branch.style = "twig"
            elif branch.cluster not in self.shared[side]:
                branch.style = "unshared"
        marks = [*view.backdrop, *branches, *view.leaves()]
        if live:
            from_the_root = range(2 * n - 2, n - 1, -1)
            for cluster in from_the_root if view.labels else from_the_root[:MOST_RINGS]:
                ring = Dot(*view.top_of(cluster), 4.5, style="badge", cluster=cluster)
                ring.action = f"pick {side} {cluster - n + 1}"
                ring.says = gettext("Flip {cluster}", cluster=tree.name(cluster))
                marks.append(ring)
        return self.plan.panel(side, marks, tree.title, colouring=SIDES.index(side))

    def _lines_panel(self, left: DendrogramView, right: DendrogramView) -> Panel:
        width, style = self.plan["lines"].width, "curve" if left.labels else "twig"
        marks: list[Mark] = []
        for row, name in enumerate(left.names):
            ends = [(2, left.top_of(row)[1]), (width - 2, right.top_of(row)[1])]
            marks.append(Line([ends], style=style, cluster=row, says=name))
        return self.plan.panel("lines", marks, gettext("A line for each point"))
