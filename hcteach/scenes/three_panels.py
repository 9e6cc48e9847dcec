"""What the scenes of merging and splitting share: the points, the dendrogram, and their cuts."""

from collections.abc import Sequence

from hcteach.clustering.tree import Tree
from hcteach.drawing.dendrogram import DendrogramView, Forest
from hcteach.drawing.marks import Editable, Mark, Panel, Size
from hcteach.drawing.scatter import PointsView, project
from hcteach.language import gettext
from hcteach.narration.numbers import number
from hcteach.narration.scaling import scaling_remarks
from hcteach.scenes.scene import (
    USUAL_WIDTH,
    Detail,
    Frame,
    PanelPlan,
    Scene,
    TreeCut,
    cut_title,
    every_cut,
    title_of,
)

MOST_DESCRIBED = 20
MOST_BADGES = 8


def three_abreast(matrix_width: float, size: Size | None) -> PanelPlan:
    """The points, the dendrogram and the matrix, in a row."""
    matrix = Size(matrix_width, 380)
    other = Size((USUAL_WIDTH - matrix.width) / 2, matrix.height)
    return PanelPlan([{"points": other, "dendrogram": other, "matrix": matrix}], size)


class RunScene:
    """Lays out one run. The axes and leaves are those of the finished tree, so nothing moves."""

    def __init__(
        self,
        tree: Tree,
        *,
        groups: bool = True,
        editable: bool = False,
        steady: PointsView | None = None,
        size: Size | None = None,
    ) -> None:
        self.tree, data = tree, tree.data
        self.n, self.title = len(data), title_of(data.name, tree.title)
        self.plan = plan = three_abreast(360 if self.n <= 6 else 460, size)
        layout = project(data, tree.metric)
        self.editable = editable and layout.exact
        # The explorer says this by itself, beside a button.
        self.on_scaling = [] if editable else scaling_remarks(data, tree.metric)
        self.points = PointsView(
            data,
            layout,
            plan["points"],
            gettext("Points"),
            groups=groups,
            margin=0.2 if self.editable else 0.08,
            steady=steady,
        )
        self.forest = Forest.of(tree)
        self.dendrogram = DendrogramView(
            self.forest, data.labels, plan["dendrogram"], gettext("Dendrogram")
        )
        self.cut_line = self.dendrogram.cut_line(tree)

    def scene(self) -> Scene:
        raise NotImplementedError

    def rows(
        self, on_points: list[Mark], on_dendrogram: list[Mark], matrix: Panel
    ) -> list[list[Panel]]:
        plan, points = self.plan, self.points
        editable = Editable(points.data.labels, points.bounds) if self.editable else None
        return plan.arranged(
            plan.panel("points", on_points, gettext("The points"), editable=editable),
            plan.panel(
                "dendrogram", on_dendrogram, gettext("The dendrogram"), cut_line=self.cut_line
            ),
            matrix,
        )

    def cuts(self, frames: Sequence[Frame]) -> dict[int, TreeCut]:
        ks = range(1, min(self.n, MOST_DESCRIBED) + 1)
        return every_cut(frames, {k: self._described(k) for k in ks})

    def _described(self, k: int) -> Detail:
        """The clusters' sizes, and their numbers on the points and on the tree."""
        tree, clusters = self.tree, self.tree.cut_ids(k)
        sizes = ", ".join(f"{tree.sizes[cluster]:,}" for cluster in clusters)
        if k == 1:
            lines = [gettext("Its size is {size}.", size=sizes)]
        else:
            lines = [gettext("Their sizes are {sizes}.", sizes=sizes)]
        if 1 < k < self.n and tree.line_for(k) is not None:
            kept, undone = tree.heights[: self.n - k], tree.heights[self.n - k :]
            low, high = number(kept.max()), number(undone.min())
            if low != high:
                lines.append(
                    gettext(
                        "Any line between heights {low} and {high} gives this cut.",
                        low=low,
                        high=high,
                    )
                )
        marks = {}
        if k <= MOST_BADGES:
            marks["points"] = self.points.badges(tree.cut(k))
            marks["dendrogram"] = self.dendrogram.badges(clusters, self.cut_line)
        return Detail(cut_title(k), [*lines, *tree.cut_notes(k)], marks)
