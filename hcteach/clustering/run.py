"""One clustering to be made: points, a linkage, a metric and a tie rule that go together."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from hcteach.clustering import own_linkage
from hcteach.clustering.linkages import WARD, Linkage, LinkageLike, find_linkage
from hcteach.clustering.merging import Merge, merges, outline
from hcteach.clustering.metrics import Metric, MetricLike, prepare
from hcteach.clustering.progress import progress
from hcteach.clustering.reruns import reordered
from hcteach.clustering.shape import Ints, Pair
from hcteach.clustering.ties import tolerance_of
from hcteach.clustering.tree import Tree
from hcteach.data.dataset import Array, Dataset
from hcteach.data.points import Data
from hcteach.errors import InputError


@dataclass(frozen=True)
class Run:
    """It makes the first matrix, starts the merge loop on it, and turns the merges into a Tree."""

    data: Dataset
    linkage: Linkage
    metric: Metric
    ties: str

    @staticmethod
    def of(data: Data, linkage: LinkageLike, metric: MetricLike, ties: str) -> "Run":
        """The run that a user's arguments ask for."""
        rule = find_linkage(linkage)
        tolerance_of(ties)
        dataset, measure = prepare(data, metric)
        require_compatible(rule, measure)
        return Run(dataset, rule, measure, ties)

    def first_matrix(self) -> Array:
        return own_linkage.first_matrix(self.data, self.linkage, self.metric)

    def merges(self, distances: Array, chosen: Mapping[int, Pair]) -> Iterator[Merge]:
        linkage = own_linkage.for_one_run(self.data, self.linkage, self.metric)
        return merges(distances, linkage, self.ties, chosen)

    def outline(self) -> tuple[Ints, Array, Sequence[Pair | None]]:
        """The children, heights and rivals of the merges, with no record of the levels."""
        n = len(self.data)
        slow = n > 10_000 or not self.linkage.built_in
        return outline(progress(self.merges(self.first_matrix(), {}), "Merging", n - 1, slow=slow))

    def tree(self, children: Ints, heights: Array, rivals: Sequence[Pair | None]) -> Tree:
        tied = {step: rival for step, rival in enumerate(rivals, 1) if rival}
        # With ties="exact" the loop does not see the ties that rounding has decided.
        reruns = self._reruns if tied or not tolerance_of(self.ties) else tuple
        method = self.linkage.title
        return Tree(self.data, children, heights, method, self.metric, False, reruns, tied)

    def _reruns(self) -> Iterator[Ints]:
        return reordered(
            self.data, lambda data: replace(self, data=data, ties="pencil").outline()[0]
        )


def require_compatible(linkage: Linkage, metric: Metric, option: str = "linkage") -> None:
    """Refuse a linkage that works with centres, together with a metric that has no centres."""
    if linkage.measures != "centres" or metric.p == 2 or metric.name in ("supplied", "own"):
        return
    if linkage is WARD:
        why = (
            "Ward merges the pair that adds least to the squared distances from points to their "
            "cluster's mean, and its update formula measures that"
        )
    else:
        why = "It merges the pair whose centres are closest, and its update formula finds them"
    raise InputError(
        f'{linkage.name.capitalize()} linkage cannot use metric="{metric.name}".\n'
        f"{why} only for straight-line distances.\n"
        f'Use metric="euclidean", or keep {metric.title} and use {option}="average".'
    )
