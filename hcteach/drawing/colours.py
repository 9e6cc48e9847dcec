"""Which cluster wears which colour."""

from bisect import bisect_left
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from hcteach.clustering.tree import Tree
from hcteach.drawing.styles import ABOVE, ALONE, COLOURS

# Past this many clusters the eye no longer follows each one, and colours just take turns.
CHOSEN_WITH_CARE = 80


@dataclass(frozen=True)
class Colouring:
    """For every cluster of a tree: the cluster that it merges into, and its colour."""

    parents: Sequence[int]
    colours: Sequence[int]
    matched: Mapping[int, Mapping[int, int]] = field(default_factory=dict)
    """For some levels, the colours that clusters wear there instead, to match another tree."""

    @property
    def points(self) -> int:
        return (len(self.parents) + 1) // 2

    def holders(self, level: int) -> list[int]:
        """The cluster that holds each cluster at this level, or -1 if it is not yet made.

        >>> Colouring(parents=[3, 3, 4, 4, 5], colours=[0, 2, 1, 0, 0]).holders(1)
        [3, 3, 2, 3, -1]
        """
        made = self.points + level
        holders = [-1] * len(self.parents)
        for cluster in reversed(range(made)):
            parent = self.parents[cluster]
            holders[cluster] = holders[parent] if parent < made else cluster
        return holders

    def at(self, level: int, singles: bool = True) -> list[int]:
        """The colour that each cluster's marks wear at this level."""
        plain = 0 if singles else self.points
        colours = {**dict(enumerate(self.colours)), **self.matched.get(level, {})}
        return [
            ABOVE if holder < 0 else ALONE if holder < plain else colours[holder]
            for holder in self.holders(level)
        ]


def colour_tree(
    tree: Tree, places: NDArray[np.float64] | None = None, leaving: Collection[int] = ()
) -> Colouring:
    """Colour a tree from the top down, so that a cluster keeps its colour as it grows.

    The larger part of each cluster keeps the colour. The smaller takes one that its neighbours
    in the dendrogram do not wear, and whose nearest wearer among `places` is farthest away.
    A cluster among `leaving` takes the new colour whatever its size.
    """
    n = len(tree.order)
    first, sizes = tree.starts.tolist(), tree.sizes.tolist()
    spots = tree.starts[:n] + 0j if places is None else places[:, 0] + 1j * places[:, 1]
    totals = np.r_[0, spots[tree.order].cumsum()]
    centres = (totals[tree.starts + tree.sizes] - totals[tree.starts]) / tree.sizes

    parents, colours = [2 * n - 1] * (2 * n - 1), [0] * (2 * n - 1)
    living = [2 * n - 2]  # from left to right
    for parent, (left, right) in reversed(list(enumerate(tree.children.tolist(), n))):
        parents[left] = parents[right] = parent
        colours[left] = colours[right] = colours[parent]
        place = bisect_left(living, first[parent], key=first.__getitem__)
        living[place : place + 1] = left, right
        place += right in leaving or (left not in leaving and sizes[right] <= sizes[left])
        smaller = living[place]

        taken = {colours[cluster] for cluster in living[max(place - 1, 0) : place + 2]}
        free = [colour for colour in range(COLOURS) if colour not in taken]
        if len(living) <= COLOURS:
            colours[smaller] = len(living) - 1
        elif len(living) <= CHOSEN_WITH_CARE:
            wearers = [cluster for cluster in living if cluster >= n]
            room = np.full(COLOURS, np.inf)
            gaps = abs(centres[wearers] - centres[smaller])
            np.minimum.at(room, np.array([colours[c] for c in wearers], dtype=int), gaps)
            colours[smaller] = free[room[free].argmax()]
        else:
            colours[smaller] = free[parent % len(free)]
    return Colouring(parents, colours)
