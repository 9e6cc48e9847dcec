"""Divisive clustering: start with one cluster, and split until every point is alone.

This file keeps the levels. splinter.py has the algorithm.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from hcteach.clustering.metrics import Metric, MetricLike, prepare
from hcteach.clustering.pairwise import distance_matrix
from hcteach.clustering.shape import Cluster, Ints, assignments_in, frozen
from hcteach.clustering.splinter import Move, all_splits, as_merges, moves_of
from hcteach.clustering.ties import tolerance_of
from hcteach.clustering.tree import Tree
from hcteach.data.dataset import Array, Dataset
from hcteach.data.points import Data
from hcteach.language import listed
from hcteach.tables import Table, Tabular

SHOWN_CLUSTERS = 20


def divide(
    data: Data, metric: MetricLike = "euclidean", *, ties: str = "pencil"
) -> Iterator["SplitLevel"]:
    """DIANA's levels: first the whole data as one cluster, then a level for each split.

    Each step splits the widest cluster. Its height is that cluster's diameter.

    >>> for level in divide([0, 6, 10, 15]):
    ...     print(level.step, level.names, level.height)
    0 ('ABCD',) None
    1 ('AB', 'CD') 15.0
    2 ('A', 'B', 'CD') 6.0
    3 ('A', 'B', 'C', 'D') 5.0
    """
    return (level for level in Division(*prepare(data, metric), ties).levels)


def split_tree(distances: Array, ties: str = "pencil") -> tuple[Ints, Array]:
    """DIANA's `children` and `heights`, straight from a square matrix."""
    return as_merges(all_splits(distances, ties))


def _regrow(order: Ints, distances: Array, ties: str) -> tuple[Ints, Array]:
    return split_tree(distances, ties)


class Division:
    """The record of one run of DIANA. Its clusters have the ids that they have in `tree`."""

    def __init__(self, data: Dataset, metric: Metric, ties: str = "pencil") -> None:
        tolerance_of(ties)
        self.data, self.metric, self.ties = data, metric, ties
        self.distances = frozen(distance_matrix(data, metric))
        self.splits = all_splits(self.distances, ties)
        # For each split: did reading order have to choose the cluster, or a point to leave?
        self.tied = [split.tied or split.equally_wide for split in self.splits]
        regrow = None if self.is_settled() else _regrow
        self.tree = Tree(data, *as_merges(self.splits), "DIANA", metric, True, regrow)

    def is_settled(self, k: int | None = None) -> bool:
        """Whether no order of the rows can change the k clusters or, with no k, the heights."""
        # With ties="exact" the loop does not see the ties that rounding has decided.
        return tolerance_of(self.ties) > 0 and not any(self.tied[: (k or len(self.data)) - 1])

    @cached_property
    def levels(self) -> Sequence["SplitLevel"]:
        return [SplitLevel(self, step) for step in range(len(self.data))]

    def parent_at(self, step: int) -> int:
        """The id of the cluster that this step splits."""
        return 2 * len(self.data) - 1 - step

    def parts_at(self, step: int) -> tuple[int, int]:
        """The ids of the splinter group and of the rest."""
        split = self.splits[step - 1]
        left, right = self.tree.children[-step].tolist()
        return (left, right) if split.first_row in split.leavers else (right, left)

    def name(self, cluster: int) -> str:
        return self.tree.name(cluster)


@dataclass(frozen=True, eq=False, repr=False)
class SplitLevel(Tabular):
    """The clusters after `step` splits. Level 0 has no split, and its height is None.

    >>> list(divide([0, 6, 10, 15]))[1]
    Split 1: ABCD, of diameter 15, splits into AB and CD
    cluster  points  size  diameter
    AB       A, B       2         6
    CD       C, D       2         5
    """

    division: Division
    step: int

    @property
    def ids(self) -> tuple[int, ...]:
        """The clusters' ids, in reading order."""
        return tuple(self.division.tree.cut_ids(self.step + 1))

    @property
    def clusters(self) -> tuple[Cluster, ...]:
        return tuple(map(self.division.tree.members, self.ids))

    @property
    def assignments(self) -> Ints:
        """Each point's cluster, numbered from 1 in reading order."""
        return assignments_in(self.clusters)

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(map(self.division.name, self.ids))

    @property
    def diameters(self) -> tuple[float, ...]:
        """The largest distance inside each cluster."""
        heights, n = self.division.tree.heights, len(self.division.data)
        return tuple(float(heights[c - n]) if c >= n else 0.0 for c in self.ids)

    @property
    def height(self) -> float | None:
        """The diameter of the cluster that was split."""
        return float(self.division.tree.heights[-self.step]) if self.step else None

    @property
    def split(self) -> tuple[Cluster, Cluster] | None:
        """The two new clusters: the splinter group, and the rest."""
        if not self.step:
            return None
        splinter, rest = map(self.division.tree.members, self.division.parts_at(self.step))
        return splinter, rest

    @property
    def tied(self) -> bool:
        """Whether reading order had to choose the cluster to split, or a point to leave."""
        return self.step > 0 and self.division.tied[self.step - 1]

    @property
    def moves(self) -> tuple[Move, ...]:
        """How the splinter group formed, with the averages that decided each move."""
        if not self.step:
            return ()
        division = self.division
        rows = np.array(division.tree.members(division.parent_at(self.step)))
        return moves_of(division.distances, rows, division.splits[self.step - 1].leavers)

    def explain(self) -> Table:
        """The split in words, with the averages behind each move."""
        from hcteach.narration.split_narrator import explain_split

        return explain_split(self)

    def table(self) -> Table:
        division, ids = self.division, self.ids
        title = f"Level 0: all {len(division.data):,} points are one cluster"
        if self.step:
            parent = division.name(division.parent_at(self.step))
            splinter, rest = map(division.name, division.parts_at(self.step))
            title = f"Split {self.step}: {parent}, of diameter {self.height:.6g}, "
            title += f"splits into {splinter} and {rest}"
        rows = []
        for cluster, diameter in zip(ids[:SHOWN_CLUSTERS], self.diameters, strict=False):
            labels = [division.data.labels[row] for row in division.tree.members(cluster)]
            name = division.name(cluster)
            rows.append([name, listed(labels, 5), str(len(labels)), f"{diameter:.6g}"])
        more = f"These are the first {SHOWN_CLUSTERS} of {len(ids):,} clusters."
        notes = [more] if len(ids) > SHOWN_CLUSTERS else []
        return Table(["cluster", "points", "size", "diameter"], rows, title, notes, left=2)
