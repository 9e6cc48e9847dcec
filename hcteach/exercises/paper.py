"""The matrix on a student's paper. It follows whichever merges they make, right or wrong."""

import math
from collections.abc import Sequence

import numpy as np

from hcteach.clustering.linkages import Linkage, Terms
from hcteach.clustering.ties import clearly_below
from hcteach.data.dataset import Array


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
