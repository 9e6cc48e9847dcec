"""Does a result survive the ties? Shuffle the rows, cluster again, and see what changes.

A tie goes to the pair that comes first, so the order of the rows can decide the clusters.
"""

from collections import Counter
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from hcteach.clustering.runs import Run
from hcteach.clustering.shape import Ints
from hcteach.clustering.ties import shuffles
from hcteach.clustering.tree import Tree


@dataclass(frozen=True, eq=False)
class Stability:
    """The different partitions that came out. The first is that of the rows as they were given."""

    partitions: tuple[Ints, ...]
    counts: tuple[int, ...]  # how many shuffles gave each
    proven: bool  # no tie can matter here, so no order at all gives another partition


class Shuffles:
    """One run, repeated with its rows in random orders. Nothing is rerun before it is needed.

    >>> from hcteach.clustering.runs import record
    >>> found = Shuffles(record([0, 3, 4, 2], "complete"), count=20, seed=0).at(k=2)
    >>> [partition.tolist() for partition in found.partitions]
    [[1, 2, 2, 1], [1, 2, 2, 2]]
    """

    def __init__(self, run: Run, count: int, seed: int) -> None:
        self.run, self.count, self.seed = run, count, seed

    def at(self, k: int) -> Stability:
        given = self.run.tree.cut(k)
        if self.settled(k):
            return Stability((given,), (self.count,), proven=True)
        counts = Counter({given.tobytes(): 0})
        counts.update(tree.cut(k).tobytes() for tree in self._reruns)
        # The shuffles can miss an outcome that the tree itself warns of.
        counts.update({cut.tobytes(): 0 for cut in self.run.tree.other_cuts(k)})
        partitions = tuple(np.frombuffer(cut, dtype=given.dtype) for cut in counts)
        return Stability(partitions, tuple(counts.values()), proven=False)

    def trees(self) -> list[Tree]:
        """The given tree, and the shuffled ones unless they must hold the same distances."""
        return [self.run.tree, *([] if self.run.is_settled() else self._reruns)]

    def settled(self, k: int) -> bool:
        """Whether every order of the rows must give the same k clusters."""
        return k in (1, len(self.run.data)) or self.run.is_settled(k)

    @cached_property
    def _reruns(self) -> list[Tree]:
        orders = shuffles(len(self.run.data), self.count, self.seed)  # the same for every method
        return self.run.tree.reordered(orders, self.run.ties)
