"""The matrix on a student's paper. It follows whichever merges they make, right or wrong.

`Drift` gives the range of each cell instead, for a student who rounds along the way.
"""

import math
from collections.abc import Sequence

import numpy as np

from hcteach.clustering.closest import Matrix, closest_pair, pairs_within
from hcteach.clustering.linkages import Linkage, Terms
from hcteach.data.dataset import Array
from hcteach.exercises.answers import WrittenMerge
from hcteach.exercises.written import PRINTED


class Paper:
    """The merge loop's matrix, read by cluster ids and in the units of the heights.

    >>> from hcteach.clustering.linkages import COMPLETE
    >>> paper = Paper(np.array([[0.0, 1, 5], [1, 0, 4], [5, 4, 0]]), COMPLETE)
    >>> paper.merge(0, 2)  # not the closest pair
    >>> paper.closest(), paper.distance(3, 1)
    ((3, 1), 4.0)
    """

    def __init__(self, distances: Array, linkage: Linkage) -> None:
        n = len(distances)
        self.linkage = linkage
        self._matrix = Matrix(distances.copy(), linkage.squared)
        self._closest: tuple[int, int] | None = None  # kept until a cell changes
        # By id: no cell between this cluster and an older one is above its ceiling.
        self._ceilings = np.full(2 * n - 1, -np.inf)
        self._ceilings[:n] = np.inf
        # Another program may give 2e-16 where the true distance is 0.
        self.noise = 1e-13 * float(distances.max())

    @property
    def newest(self) -> int:
        return self._matrix.next_id - 1

    def distance(self, a: int, b: int) -> float:
        matrix = self._matrix
        return self._height(matrix.cells.item(matrix.row_of(a), matrix.row_of(b)))

    def row(self, cluster: int) -> Array:
        """A cluster's distances to all the others, in reading order."""
        matrix, row = self._matrix, self._matrix.row_of(cluster)
        others = matrix.crossed_out == 0
        others[row] = False
        cells: Array = matrix.cells[row, others]
        return np.sqrt(np.maximum(cells, 0)) if matrix.squared else cells

    def write(self, a: int, b: int, distance: float) -> None:
        """Put a wrong number in a cell, to see what follows from it."""
        matrix = self._matrix
        matrix.write(matrix.row_of(a), matrix.row_of(b), min(abs(distance), 1e100))
        self._closest = None

    def closest(self) -> tuple[int, int]:
        """The first of the closest pairs, in reading order."""
        if self._closest is None:
            matrix = self._matrix
            a, b, _ = closest_pair(matrix)
            if matrix.squared and matrix.cells.item(a, b) < 0:  # all such squares count as 0
                a, b = next(pairs_within(matrix, 0))
            self._closest = matrix.ids_of(a, b)
        return self._closest

    def smallest(self) -> float:
        return self.distance(*self.closest())

    def largest(self) -> float:
        # Like the floors in closest.py, the ceilings spare us reading most of the rows.
        while True:
            cluster = int(self._ceilings.argmax())
            most = float(self.row(cluster).max(initial=0))
            if most >= self._ceilings[cluster]:
                return most
            self._ceilings[cluster] = most

    def merge(self, a: int, b: int, linkage: Linkage | None = None) -> None:
        """Join two clusters. Another `linkage` may stand in for this one update."""
        matrix = self._matrix
        upper, lower = sorted([matrix.row_of(a), matrix.row_of(b)])
        matrix.replace(upper, lower, (linkage or self.linkage).update(matrix.terms(upper, lower)))
        self._closest = None
        self._ceilings[a] = self._ceilings[b] = -np.inf
        self._ceilings[self.newest] = np.inf

    def _height(self, cell: float) -> float:
        # After a wrong merge, the rules that subtract can take a square below zero.
        return math.sqrt(max(cell, 0)) if self._matrix.squared else cell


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
