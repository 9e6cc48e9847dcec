"""`compare`: several linkages and metrics on the same points, side by side."""

from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Any

from hcteach import limits
from hcteach.clustering.linkages import LinkageLike
from hcteach.clustering.metrics import MetricLike
from hcteach.clustering.tree import Tree
from hcteach.data.points import Data
from hcteach.errors import Choice, InputError, whole_number
from hcteach.files import PathLike
from hcteach.language import gettext
from hcteach.narration.parting import Parting, first_parting
from hcteach.render import export
from hcteach.scenes.playing import refuse_crowd
from hcteach.scenes.side_by_side import ComparingScene
from hcteach.tables import Table
from hcteach.validity.lineup import SEVEN, Lineup, MethodLike
from hcteach.validity.scoreboard import Scoreboard, usual_k
from hcteach.widgets.stage import Stage
from hcteach.widgets.tanglegram import Tanglegram, tanglegram

if TYPE_CHECKING:
    import pandas as pd


def compare(
    data: Data,
    linkages: Iterable[LinkageLike] | LinkageLike = SEVEN,
    metrics: Iterable[MetricLike] | MetricLike = ("euclidean",),
    *,
    k: int | None = None,
    shuffles: int | None = None,
    seed: int = 0,
    ties: str = "pencil",
    groups: bool = True,
) -> "ComparisonPlayer":
    """Run every linkage under every metric, and play them together. "diana" may be a linkage.

    It opens cut into `k` clusters: by default as many as there are known groups, or else three.
    Each method is also run on `shuffles` random orders of the rows, to see what ties decide:
    by default 20, or 10 if there are over 200 points.
    `groups=False` draws every point as a circle.

    >>> lab = compare([0, 2, 5, 9], ["single", "complete"], k=2)
    >>> lab.to_frame()["sizes"].to_dict()
    {'single': (3, 1), 'complete': (2, 2)}
    >>> lab.parting("single", "complete").step
    2
    """
    lineup = Lineup(data, linkages, metrics)
    refuse_crowd(lineup.data)
    n = len(lineup.data)
    _refuse_too_many(len(lineup), n)
    k = usual_k(lineup.data) if k is None else whole_number(k, "k", 1, n)
    if shuffles is None:
        shuffles = 20 if n <= 200 else 10
    return ComparisonPlayer(Scoreboard(lineup, ties=ties, shuffles=shuffles, seed=seed), k, groups)


def _refuse_too_many(methods: int, points: int) -> None:
    most = min(limits.COMPARED_METHODS, limits.COMPARED_POINTS // points)
    if methods <= most:
        return
    ways_out = []
    if methods <= limits.COMPARED_METHODS:
        fit = limits.COMPARED_POINTS // methods
        ways_out = [Choice(gettext("Compare a sample"), {"sample": fit}, f"data.sample({fit})")]
    raise InputError(
        gettext(
            "That makes {methods} methods, and for {points} points there is room for {most}.",
            methods=methods,
            points=points,
            most=most,
        ),
        gettext("Name fewer linkages or metrics."),
        *ways_out,
    )


class ComparisonPlayer(Stage):
    """Plays several methods under one control. Set or read `step` and `k`, as for the player.

    The tables are for the `k` that you pass, or else for the cut on screen, or else for the cut
    at which the comparison opened. A method is named as in the table, or as (linkage, metric).
    """

    def __init__(self, comparison: Scoreboard, k: int, groups: bool = True) -> None:
        self._comparison, self._first_k = comparison, k
        super().__init__(ComparingScene(comparison, k, groups=groups).scene())
        self.k = k

    @property
    def trees(self) -> dict[str, Tree]:
        """The tree of each method that is defined."""
        return {name: run.tree for name, run in self._comparison.runs.items()}

    def table(self, k: int | None = None) -> Table:
        """Sizes, scores, inversions, and how many partitions the shuffles gave."""
        return self._comparison.table(self._k(k))

    def to_frame(self, k: int | None = None) -> "pd.DataFrame":
        """The same table as a DataFrame, with a row for each method."""
        return self._comparison.to_frame(self._k(k))

    def cross_table(self, method: MethodLike | None = None, k: int | None = None) -> Table:
        """Known groups against clusters, for one method or in short for all."""
        return self._comparison.cross_table(self._k(k), method)

    def stability(self, k: int | None = None) -> Table:
        """Does it survive the ties? The range of every score when the rows are shuffled."""
        return self._comparison.stability(self._k(k))

    def parting(self, a: MethodLike, b: MethodLike) -> Parting:
        """The first merge where two methods part, with the numbers that made them part."""
        return first_parting(dict(map(self._comparison.run_of, (a, b))))

    def jump_to_parting(self, a: MethodLike, b: MethodLike) -> Parting:
        """Show that merge, and return its numbers."""
        parting = self.parting(a, b)
        if parting.step is not None:
            self.step = parting.step
        return parting

    def tanglegram(self, a: MethodLike, b: MethodLike, k: int | None = None) -> Tanglegram:
        """Two of the trees, face to face."""
        left, right = (self._comparison.run_of(method)[1].tree for method in (a, b))
        return tanglegram(left, right, k=self._k(k))

    def save(self, path: PathLike, **options: Any) -> Path:
        """Write an offline .html page, a .png or .svg, a .pdf, a .gif or an .mp4.

        For the `options`, such as `step=` and `k=`, see `export.save`.
        """
        # A page or a single picture starts from what is on screen now.
        one_view = export.kind_of(path) in (*export.PAGES, *export.PICTURES)
        if one_view and not options.keys() & {"step", "k"}:
            options |= {"k": self.k} if self.k else {"step": self.step}
        return export.save(self.scene, path, **options)

    def _k(self, k: int | None) -> int:
        return (self.k or self._first_k) if k is None else k

    def __repr__(self) -> str:
        return repr(self.table())
