"""One clustering to be made: points, a metric, a linkage and a tie rule that go together."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import accumulate
from typing import NamedTuple, TypeAlias

import numpy as np

from hcteach.clustering import own_linkage
from hcteach.clustering.linkages import WARD, Linkage, LinkageLike
from hcteach.clustering.metrics import Metric
from hcteach.clustering.shape import Ints, Pair, in_r_order
from hcteach.clustering.ties import level_with, tolerance_of
from hcteach.clustering.tree import Tree
from hcteach.data.dataset import Array, Dataset
from hcteach.errors import Choice, InputError
from hcteach.language import capitalized, gettext
from hcteach.progress import progress


class Merge(NamedTuple):
    """One turn of the merge loop. Clusters are given by their ids; see shape.py."""

    pair: Pair
    height: float
    rival: Pair | None  # another pair that was as close
    new_row: Array  # the new cluster's distances, squared if the linkage works on squares
    columns: Ints  # the clusters to which those distances lead; good until the next turn


Loop: TypeAlias = Callable[[Array, Linkage, str, Mapping[int, Pair]], Iterator[Merge]]


@dataclass(frozen=True)
class Recipe:
    """It makes the first matrix, starts the merge loop on it, and turns the merges into a Tree."""

    loop: Loop
    data: Dataset
    metric: Metric
    linkage: Linkage
    ties: str

    @staticmethod
    def of(loop: Loop, data: Dataset, metric: Metric, linkage: LinkageLike, ties: str) -> "Recipe":
        """The recipe for a user's linkage and tie rule, if they can be used."""
        rule = own_linkage.as_linkage(linkage)
        tolerance_of(ties)
        require_compatible(rule, metric)
        return Recipe(loop, data, metric, rule, ties)

    def first_matrix(self) -> Array:
        return own_linkage.first_matrix(self.data, self.linkage, self.metric)

    def start(self, distances: Array, chosen: Mapping[int, Pair]) -> Iterator[Merge]:
        linkage = own_linkage.for_one_run(self.data, self.linkage, self.metric)
        return self.loop(distances, linkage, self.ties, chosen)

    def grow(self) -> Tree:
        """The tree, with no record of its levels."""
        n = len(self.data)
        slow = n > 10_000 or not self.linkage.built_in
        turns = progress(self.start(self.first_matrix(), {}), "Merging", n - 1, slow=slow)
        return self.tree(*_without_rows(turns))

    def tree(self, children: Ints, heights: Array, rivals: Sequence[Pair | None]) -> Tree:
        tied = {step: rival for step, rival in enumerate(rivals, 1) if rival}
        # With ties="exact" the loop does not see the ties that rounding has decided.
        regrow = self._regrow if tied or not tolerance_of(self.ties) else None
        method = self.linkage.title
        return Tree(self.data, children, heights, method, self.metric, False, regrow, tied)

    def _regrow(self, order: Ints, distances: Array, ties: str) -> tuple[Ints, Array]:
        again = replace(self, ties=ties)
        if not self.linkage.built_in:  # a user's linkage may look at the points themselves
            again = replace(again, data=self.data.take(order))
            distances = again.first_matrix()
        return _without_rows(again.start(distances, {}))[:2]


def _without_rows(turns: Iterable[Merge]) -> tuple[Ints, Array, Sequence[Pair | None]]:
    """The children, heights and rivals of all the merges. Their new rows are let go."""
    pairs, heights, rivals = zip(*[merge[:3] for merge in turns], strict=True)
    return in_r_order(pairs), np.array(list(accumulate(heights, level_with))), rivals


def require_compatible(linkage: Linkage, metric: Metric, option: str = "linkage") -> None:
    """Refuse a linkage that works with centres, together with a metric that has no centres."""
    if linkage.measures != "centres" or metric.p == 2 or metric.name in ("supplied", "own"):
        return
    if linkage is WARD:
        why = gettext(
            "Ward merges the pair that adds least to the squared distances from points to their "
            "cluster's mean, and its update formula measures that only for straight-line distances."
        )
    else:
        why = gettext(
            "It merges the pair whose centres are closest, and its update formula finds them only "
            "for straight-line distances."
        )
    title = capitalized(linkage.title)
    raise InputError(
        gettext("{linkage} cannot use {metric}.", linkage=title, metric=metric.title),
        why,
        Choice(gettext("Use Euclidean distance"), {"metric": "euclidean"}),
        Choice(gettext("Keep the metric, and use average linkage"), {option: "average"}),
    )
