"""Does a result survive the ties? Shuffle the rows, cluster again, and see what changes.

A tie goes to the pair that comes first, so the order of the rows can decide the clusters.
"""

from collections import Counter
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from hcteach.clustering.divisive import Division, split_tree
from hcteach.clustering.history import History
from hcteach.clustering.linkages import LINKAGES
from hcteach.clustering.merging import grow_tree
from hcteach.clustering.metrics import distance_matrix
from hcteach.clustering.progress import progress
from hcteach.clustering.reruns import with_own_rows
from hcteach.clustering.shape import Ints
from hcteach.clustering.ties import tolerance_of
from hcteach.clustering.tree import Tree
from hcteach.data.dataset import generator


@dataclass(frozen=True, eq=False)
class Stability:
    """The different partitions that came out. The first is that of the rows as they were given."""

    partitions: tuple[Ints, ...]
    counts: tuple[int, ...]  # how many shuffles gave each
    proven: bool  # no tie can matter here, so no order at all gives another partition


class Shuffles:
    """One run, repeated with its rows in random orders. Nothing is rerun before it is needed.

    >>> from hcteach.clustering.agglomerative import record
    >>> found = Shuffles(record([0, 3, 4, 2], "complete"), count=20, seed=0).at(k=2)
    >>> [partition.tolist() for partition in found.partitions]
    [[1, 2, 2, 1], [1, 2, 2, 2]]
    """

    def __init__(self, run: History | Division, count: int, seed: int) -> None:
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
        whole = len(self.run.data) if isinstance(self.run, Division) else 1
        return [self.run.tree, *([] if self._single or self._tie_free(whole) else self._reruns)]

    @property
    def _single(self) -> bool:
        return isinstance(self.run, History) and self.run.linkage is LINKAGES["single"]

    def settled(self, k: int) -> bool:
        """Whether every order of the rows must give the same k clusters."""
        # Below a level line, single linkage's clusters are the points that shorter distances
        # chain together. The order of the merges plays no part in that.
        by_chains = self._single and self.run.tree.line_for(k) is not None
        return k in (1, len(self.run.data)) or by_chains or self._tie_free(k)

    def _tie_free(self, k: int) -> bool:
        """Whether each step on the way to k clusters had only one possible outcome."""
        run = self.run
        if not tolerance_of(run.ties):
            return False  # Another order adds up in another order, and here the last digit counts.
        if isinstance(run, Division):
            return not any(run.tied[: k - 1])
        return not any(run.rivals[: len(run.data) - k])

    @cached_property
    def _reruns(self) -> list[Tree]:
        run, n = self.run, len(self.run.data)
        distances = distance_matrix(run.data, run.metric)
        # Every method gets the same shuffles.
        chance = generator(self.seed)
        trees = []
        for _ in progress(range(self.count), f"Shuffling for {run.tree.method}"):
            rows = chance.permutation(n)
            if isinstance(run, Division):
                children, heights = split_tree(distances[rows].take(rows, axis=1), run.ties)
            elif run.linkage.built_in:
                shuffled = distances[rows].take(rows, axis=1)
                children, heights = grow_tree(shuffled, run.linkage, run.ties)
            else:  # a user's linkage may look at the points themselves
                children, heights, _ = replace(run.run, data=run.data.take(rows)).outline()
            trees.append(replace(run.tree, children=with_own_rows(children, rows), heights=heights))
        return trees
