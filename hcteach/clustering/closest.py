"""The matrix that the merge loop works on, and the search for its closest pair.

Reading every cell before every merge takes about n³ steps in all. So each row keeps a *floor*:
a number that none of its cells right of the diagonal is below. The floor starts as the row's
smallest cell. When that cell merges away, the floor is too low but still a floor, and we read
the row again only when its floor has become the lowest of all.
"""

from collections.abc import Iterator
from math import inf, sqrt

import numpy as np

from hcteach.clustering.linkages import Terms
from hcteach.clustering.shape import Pair
from hcteach.clustering.ties import tolerance_of
from hcteach.data.dataset import Array

SMALL = 200  # a matrix with no more rows than this is not worth copying to make it smaller


def closest_pair(matrix: "Matrix", chosen: Pair | None = None) -> tuple[int, int, Pair | None]:
    """The rows of the two clusters to merge next, and the ids of a pair that ties with them.

    A tie goes to the pair met first when reading row by row, as you would on paper, unless the
    user has `chosen` another.

    >>> closest_pair(Matrix(np.array([[0, 5, 2],
    ...                               [5, 0, 2],
    ...                               [2, 2, 0]])))
    (0, 2, (1, 2))
    """
    cells, floors, crossed_out = matrix.cells, matrix.floors, matrix.crossed_out
    # x.item(x.argmin()) is x.min(), but three times as quick on a short row.
    while True:
        a = int(floors.argmin())
        right = cells[a, a + 1 :] + crossed_out[a + 1 :]
        column = int(right.argmin())
        smallest = right.item(column)
        if smallest == floors.item(a):
            break
        floors[a] = smallest

    # Hide the winner, to see whether anything else comes close. Most often nothing does.
    limit = smallest * matrix.tied_within
    floors[a] = right[column] = inf
    alone = floors.item(floors.argmin()) > limit and right.item(right.argmin()) > limit
    floors[a] = smallest
    if alone:
        return a, a + 1 + column, None

    tied = pairs_within(matrix, limit)
    winner, rival = next(tied), next(tied, None)
    if chosen and chosen != matrix.ids_of(*winner):
        winner, rival = (matrix.row_of(chosen[0]), matrix.row_of(chosen[1])), winner
    return *winner, rival and matrix.ids_of(*rival)


def pairs_within(matrix: "Matrix", limit: float) -> Iterator[Pair]:
    """The pairs of rows that are no farther apart than `limit`, in reading order."""
    for a in map(int, (matrix.floors <= limit).nonzero()[0]):
        right = matrix.cells[a, a + 1 :] + matrix.crossed_out[a + 1 :]
        matrix.floors[a] = right.item(right.argmin())
        for column in (right <= limit).nonzero()[0]:
            yield a, a + 1 + int(column)


class Matrix:
    """The distances between the clusters, in reading order. It overwrites the array it is given.

    On paper you would copy the matrix after each merge. Here AB takes over A's row, and B's row
    is only crossed out. The copy is made when half of the rows are crossed out.

    >>> matrix = Matrix(np.array([[0., 9, 5], [9, 0, 4], [5, 4, 0]]))
    >>> matrix.replace(1, 2, np.array([7., 0, 0]))
    >>> (matrix.cells[0] + matrix.crossed_out).tolist(), matrix.sizes.tolist()
    ([0.0, 7.0, inf], [1.0, 2.0, 0.0])
    """

    def __init__(self, distances: Array, squared: bool = False, ties: str = "pencil") -> None:
        n = len(distances)
        self.cells = np.ascontiguousarray(distances, dtype=float)
        self.tied_within = 1 + tolerance_of(ties)  # so many times the smallest cell still ties
        self.squared = squared  # some linkages update the squares of the distances
        if squared:
            self.cells **= 2
            self.tied_within **= 2
        self.sizes = np.ones(n)
        self.ids = np.arange(n)  # the points are 0 to n − 1, and each merge takes the next number
        self.next_id = n
        self.clusters_left = n
        # Infinity for a cluster that is gone, or else 0: add it to a row to hide the dead cells.
        self.crossed_out = np.zeros(n)
        self.floors = _smallest_right_of_diagonal(self.cells)

    def ids_of(self, a: int, b: int) -> Pair:
        return self.ids.item(a), self.ids.item(b)

    def row_of(self, cluster: int) -> int:
        return int((self.ids == cluster).argmax())

    def distance(self, a: int, b: int) -> float:
        cell = self.cells.item(a, b)
        return sqrt(cell) if self.squared else cell

    def write(self, a: int, b: int, distance: float) -> None:
        """Put another number in one cell, as a student might by mistake."""
        self.cells[a, b] = self.cells[b, a] = cell = distance**2 if self.squared else distance
        self.floors[min(a, b)] = min(self.floors[min(a, b)], cell)

    def terms(self, a: int, b: int) -> Terms:
        """What a linkage needs, to say how far the merge of rows a and b is from every row."""
        cells, sizes, ids = self.cells, self.sizes, self.ids
        d_ab, n_a, n_b = cells.item(a, b), sizes.item(a), sizes.item(b)
        return Terms(cells[a], cells[b], d_ab, n_a, n_b, sizes, ids.item(a), ids.item(b), ids)

    def replace(self, a: int, b: int, new_row: Array) -> None:
        """Put the merged cluster, with its distances, in row a, and cross out the later row b."""
        floors, sizes = self.floors, self.sizes
        self.crossed_out[b] = floors[b] = new_row[a] = inf
        new_row += self.crossed_out
        self.cells[a] = self.cells[:, a] = new_row
        sizes[a], sizes[b] = sizes.item(a) + sizes.item(b), 0
        self.ids[a] = self.next_id
        self.next_id += 1
        self.clusters_left -= 1

        above, right = floors[:a], new_row[a:]
        np.minimum(above, new_row[:a], out=above)
        floors[a] = right.item(right.argmin())

        if len(sizes) > SMALL and 2 * self.clusters_left <= len(sizes):
            self._drop_crossed_out()

    def _drop_crossed_out(self) -> None:
        kept = np.flatnonzero(self.sizes)
        # The cells move towards the front of the memory that they have: new memory is slow.
        smaller = self.cells.ravel()[: len(kept) ** 2].reshape(len(kept), len(kept))
        for start in range(0, len(kept), 16):  # a few rows at a time stay in the cache
            rows = slice(start, start + 16)
            self.cells[kept[rows]].take(kept, axis=1, out=smaller[rows], mode="clip")
        self.cells = smaller
        self.sizes, self.ids = self.sizes[kept], self.ids[kept]
        self.crossed_out, self.floors = self.crossed_out[kept], self.floors[kept]
        self.floors[-1] = inf  # the last row has no cell right of the diagonal


def cells_in_new_rows(n: int) -> int:
    """How long the new rows of all n − 1 merges are together, crossed-out cells included."""
    return n * (n - n // 2) + cells_in_new_rows(n // 2) if n > SMALL else n * (n - 1)


def _smallest_right_of_diagonal(cells: Array) -> Array:
    n = len(cells)
    rows = np.arange(n - 1)
    # Cut the cells, read as one long line, after each diagonal cell and at each row's end.
    cuts = np.column_stack([rows * n + rows + 1, rows * n + n]).ravel()
    return np.append(np.minimum.reduceat(cells.ravel(), cuts)[::2], inf)
