"""The matrix on a student's paper. It follows whichever merges they make, right or wrong."""

import math
from collections.abc import Sequence

import numpy as np

from hcteach.clustering.linkages import Linkage, Terms
from hcteach.clustering.ties import clearly_below
from hcteach.data.dataset import Array
from hcteach.exercises.answers import WrittenMerge
from hcteach.exercises.written import PRINTED


class Paper:
    """Clusters go by their ids, and every distance in or out is in the units of the heights.

    >>> from hcteach.clustering.linkages import COMPLETE
    >>> board = Paper(np.array([[0.0, 1, 5], [1, 0, 4], [5, 4, 0]]), COMPLETE)
    >>> board.merge(0, 2)  # not the closest pair
    >>> board.closest(), board.distance(3, 1)
    ((3, 1), 4.0)
    """

    def __init__(self, distances: Array, linkage: Linkage) -> None:
        self.linkage = linkage
        self._power = 2 if linkage.squared else 1
        self._cells = distances**self._power
        np.fill_diagonal(self._cells, np.inf)
        self._sizes = np.ones(len(distances))
        self._ids = list(range(len(distances)))
        self._row_of = {cluster: cluster for cluster in self._ids}
        # No cell is below its row's floor, so most rows need no look when the closest is sought.
        self._floors = self._cells.min(axis=1)
        self._ceilings = np.full(len(distances), np.inf)  # likewise, for the largest cell
        # Another program may give 2e-16 where the true distance is 0.
        self.noise = 1e-13 * float(distances.max())
        self.newest = len(distances) - 1

    def distance(self, a: int, b: int) -> float:
        return self._as_height(self._cells[self._row_of[a], self._row_of[b]])

    def row(self, a: int, others: Sequence[int]) -> Array:
        return self._as_heights(self._cells[self._row_of[a], [self._row_of[b] for b in others]])

    def write(self, a: int, b: int, distance: float) -> None:
        """Put a wrong number in a cell, to see what follows from it."""
        rows = [self._row_of[a], self._row_of[b]]
        self._cells[rows, rows[::-1]] = cell = min(abs(distance), 1e100) ** self._power
        self._floors[rows] = np.minimum(self._floors[rows], cell)

    def smallest(self) -> float:
        while (least := self._cells[row := self._floors.argmin()].min()) > self._floors[row]:
            self._floors[row] = least
        return self._as_height(least)

    def closest(self) -> tuple[int, int]:
        """The first of the closest pairs, in reading order."""
        least = self.smallest()
        for row in np.flatnonzero(~clearly_below(least, self._as_heights(self._floors))):
            self._floors[row] = self._cells[row].min()
            tied = ~clearly_below(least, self._as_heights(self._cells[row]))
            if tied.any():
                break
        return self._ids[row], self._ids[tied.argmax()]

    def largest(self) -> float:
        while True:
            cells = self._cells[row := self._ceilings.argmax()]
            most = cells.max(where=cells < np.inf, initial=0)
            if most >= self._ceilings[row]:
                return self._as_height(most)
            self._ceilings[row] = most

    def smallest_from(self, cluster: int) -> float:
        return self._as_height(self._cells[self._row_of[cluster]].min())

    def merge(self, a: int, b: int, linkage: Linkage | None = None) -> None:
        """Join two clusters. Another `linkage` may stand in for this one update."""
        i, j = sorted((self._row_of.pop(a), self._row_of.pop(b)))
        d, n = self._cells, self._sizes
        row = (linkage or self.linkage).update(Terms(d[i], d[j], d[i, j], n[i], n[j], n))
        row[i] = row[j] = np.inf
        d[i] = d[:, i] = row
        d[j] = d[:, j] = np.inf
        n[i] += n[j]
        np.minimum(self._floors, row, out=self._floors)
        self._floors[i], self._floors[j] = row.min(), np.inf
        np.maximum(self._ceilings, row, out=self._ceilings, where=row < np.inf)
        self._ceilings[i] = np.inf
        self.newest += 1
        self._ids[i], self._row_of[self.newest] = self.newest, i

    # After a wrong merge, the rules that subtract can take a square below zero.
    def _as_height(self, cell: float) -> float:
        return math.sqrt(max(cell, 0)) if self.linkage.squared else float(cell)

    def _as_heights(self, cells: Array) -> Array:
        return np.sqrt(np.maximum(cells, 0)) if self.linkage.squared else cells


class Drift:
    """The lowest and the highest that each cell can be on such a student's paper, by cluster ids.

    >>> from hcteach.clustering.linkages import WEIGHTED
    >>> from hcteach.exercises.answers import read_answer
    >>> from hcteach.reading.inputs import from_distances
    >>> data = from_distances("1 2.26 / 2.36")
    >>> merges = read_answer([("A", "B", 1), ("AB", "C", 2.4)], data)
    >>> Drift(data.distances, WEIGHTED, merges, 1).gives(merges[1])  # (2.3 + 2.4) / 2
    True
    """

    def __init__(
        self, distances: Array, linkage: Linkage, merges: Sequence[WrittenMerge], decimals: int
    ) -> None:
        n = len(distances)
        power = 2 if linkage.squared else 1
        self.low, self.high = low, high = np.zeros((2, 2 * n - 1, 2 * n - 1))
        low[:n, :n], high[:n, :n] = _rounded_or_not(distances, distances, decimals)
        sizes = np.ones(2 * n - 1)
        for new, merge in enumerate(merges, n):
            a, b = merge.a, merge.b
            ends = []
            # The rules that use d_ab subtract it, so it comes from the other end.
            for cells, other in (low**power, high**power), (high**power, low**power):
                terms = Terms(cells[a], cells[b], other[a, b], sizes[a], sizes[b], sizes)
                ends.append(np.maximum(linkage.update(terms), 0) ** (1 / power))
            row = _rounded_or_not(ends[0], ends[1], decimals)
            low[new], high[new] = low[:, new], high[:, new] = row
            sizes[new] = sizes[a] + sizes[b]

    def gives(self, merge: WrittenMerge) -> bool:
        """Whether the height that was written can come out."""
        pair, written = (merge.a, merge.b), merge.height.value
        return bool(self.low[pair] * (1 - PRINTED) <= written <= self.high[pair] * (1 + PRINTED))

    def hides(self, closest: tuple[int, int], merge: WrittenMerge) -> bool:
        """Whether the pair that was merged can have looked as close as the closest."""
        return self.gives(merge) and bool(merge.height.value <= self.high[closest] * (1 + PRINTED))


def _rounded_or_not(low: Array, high: Array, decimals: int) -> tuple[Array, Array]:
    """A half may go either way. No cell is rounded to a single digit, which is too few."""
    scale = 10**decimals
    down = np.ceil(low * scale - 0.5 - PRINTED) / scale
    up = np.floor(high * scale + 0.5 + PRINTED) / scale
    down, up = np.minimum(low, down), np.maximum(high, up)
    return np.where(low * scale < 10, low, down), np.where(high * scale < 10, high, up)
