"""How far a right calculation can drift, if the student rounds its cells along the way."""

from collections.abc import Sequence

import numpy as np

from hcteach.clustering.linkages import Linkage, Terms
from hcteach.data.dataset import Array
from hcteach.exercises.answers import WrittenMerge
from hcteach.exercises.written import PRINTED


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
