"""Which cluster has which colour.

A mark names a cluster, and a colouring says what colour that cluster has at each level. It is a
tree if every cluster lies inside those of the next level, and otherwise a table.
"""

import math
from bisect import bisect_left
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TypeAlias

import numpy as np

from hcteach.clustering.shape import Ints
from hcteach.clustering.tree import Tree
from hcteach.data.dataset import Array
from hcteach.drawing.styles import ABOVE, ALONE, COLOURS

# Past this many clusters the eye cannot follow each one, and colours just take turns.
CHOSEN_WITH_CARE = 80

# Scores for giving a cluster the colour of a cluster in another tree.
LEAST_LIKENESS = 0.1  # A cluster that is less like any other takes a colour of its own.
LOYALTY = 0.2  # for keeping the colour that it had one level higher
IDENTICAL = 100


@dataclass(frozen=True)
class ColourTree:
    """For every cluster of a tree: the cluster that it merges into, and its colour.

    A level is a number of merges. This takes far less room than a table with a row for each.
    """

    parents: Sequence[int]
    colours: Sequence[int]
    matched: dict[int, dict[int, int]] = field(default_factory=dict)
    """For some levels, the colours that clusters have there instead, to match another tree."""

    @property
    def points(self) -> int:
        return (len(self.parents) + 1) // 2

    def holders(self, level: int) -> Sequence[int]:
        """The cluster that holds each cluster at this level, or -1 if it is not yet made.

        >>> ColourTree(parents=[3, 3, 4, 4, 5], colours=[0, 2, 1, 0, 0]).holders(1)
        [3, 3, 2, 3, -1]
        """
        made = self.points + level
        holders = [-1] * len(self.parents)
        for cluster in reversed(range(made)):
            parent = self.parents[cluster]
            holders[cluster] = holders[parent] if parent < made else cluster
        return holders

    def at(self, level: int, singles: bool = True) -> Sequence[int]:
        """Each cluster's colour at this level. Without `singles`, a point on its own has none."""
        colour_of = {**dict(enumerate(self.colours)), **self.matched.get(level, {}), -1: ABOVE}
        if not singles:
            colour_of |= dict.fromkeys(range(self.points), ALONE)
        return [colour_of[holder] for holder in self.holders(level)]


@dataclass(frozen=True)
class ColourTable:
    """A row for each level that a frame shows, and a column for each cluster, the points first."""

    points: int
    holder_rows: Mapping[int, Sequence[int]]
    """Clusters that have the same number in a row light up together."""
    colour_rows: Mapping[int, Sequence[int]]

    def holders(self, level: int) -> Sequence[int]:
        return self.holder_rows[level]

    def at(self, level: int, singles: bool = True) -> Sequence[int]:
        """A table spells out every colour, so `singles` changes nothing."""
        return self.colour_rows[level]


Colouring: TypeAlias = ColourTree | ColourTable


def colour_tree(
    tree: Tree, places: Array | None = None, leaving: Collection[int] = ()
) -> ColourTree:
    """Colour a tree from the top down, so that a cluster keeps its colour as it grows.

    The larger part of each cluster keeps the colour. The smaller takes one that its neighbours
    in the dendrogram do not have, and whose nearest cluster among `places` is farthest away.
    A cluster among `leaving` takes the new colour whatever its size.
    """
    n = len(tree.order)
    starts, sizes = tree.starts.tolist(), tree.sizes.tolist()
    spots = tree.starts[:n] + 0j if places is None else places[:, 0] + 1j * places[:, 1]
    totals = np.append(0, spots[tree.order].cumsum())
    centres = (totals[tree.starts + tree.sizes] - totals[tree.starts]) / tree.sizes

    colours = [0] * (2 * n - 1)
    clusters = [2 * n - 2]  # those of the present level, from left to right
    for parent, (left, right) in reversed(list(enumerate(tree.children.tolist(), n))):
        colours[left] = colours[right] = colours[parent]
        place = bisect_left(clusters, starts[parent], key=starts.__getitem__)
        clusters[place : place + 1] = left, right
        if right in leaving or (left not in leaving and sizes[right] <= sizes[left]):
            place += 1
        smaller = clusters[place]

        taken = {colours[cluster] for cluster in clusters[max(place - 1, 0) : place + 2]}
        free = [colour for colour in range(COLOURS) if colour not in taken]
        if len(clusters) <= COLOURS:
            colours[smaller] = len(clusters) - 1
        elif len(clusters) <= CHOSEN_WITH_CARE:
            coloured = [cluster for cluster in clusters if cluster >= n]
            nearest = np.full(COLOURS, np.inf)
            gaps = abs(centres[coloured] - centres[smaller])
            np.minimum.at(nearest, np.array([colours[c] for c in coloured], dtype=int), gaps)
            colours[smaller] = free[nearest[free].argmax()]
        else:
            colours[smaller] = free[parent % len(free)]
    return ColourTree(tree.parents.tolist(), colours)


def colour_partitions(partitions: Mapping[int, Ints]) -> dict[int, list[int]]:
    """For each k, from the smallest up, the colours of the clusters numbered 1 to k.

    The cluster that holds most of an old colour keeps it. The others get new ones.

    >>> colour_partitions({1: np.array([1, 1, 1]), 2: np.array([1, 2, 2])})
    {1: [0], 2: [1, 0]}
    """
    colours = {}
    before = np.zeros(1, dtype=np.intp)  # each point's colour at the previous k
    for k, assignments in partitions.items():
        shared = np.zeros((k, k), dtype=int)
        np.add.at(shared, (assignments - 1, before), 1)
        chosen = np.zeros(k, dtype=np.intp)
        for _ in range(k):
            cluster, colour = divmod(int(shared.argmax()), k)
            chosen[cluster] = colour
            shared[cluster] = shared[:, colour] = -1
        before = chosen[assignments - 1]
        colours[k] = (chosen % COLOURS).tolist()
    return colours


def matching_colourings(
    trees: Sequence[Tree], model: int, places: Array, ks: Iterable[int]
) -> list[ColourTree]:
    """A colouring for each tree. `trees[model]` is coloured as usual, and the others follow it.

    At every level, equal clusters have equal colours. For each of `ks`, similar ones do too.
    """
    n = len(places)
    usual = colour_tree(trees[model], places).colours
    # A point's rank is the last cluster of the model tree to which it passes its own colour.
    ranks, colour_from = list(range(n)), list(range(n))
    for parent, (left, right) in enumerate(trees[model].children.tolist(), n):
        colour_from.append(colour_from[left if usual[left] == usual[parent] else right])
        ranks[colour_from[parent]] = parent

    # In every tree, a cluster takes the colour of its point of highest rank.
    colourings = []
    for tree in trees:
        leaders = list(range(n))
        for left, right in tree.children.tolist():
            leaders.append(max(leaders[left], leaders[right], key=ranks.__getitem__))
        colourings.append(ColourTree(tree.parents.tolist(), [usual[row] for row in leaders]))

    above: dict[int, tuple[Array, list[int]]] = {}  # each tree's clusters at the previous k
    for k in sorted(ks):
        others, their_colours = np.empty((0, n)), list[int]()
        for i in [model, *(i for i in range(len(trees)) if i != model)]:
            clusters, members = trees[i].cut_ids(k), _members(trees[i].cut(k))
            if i == model:
                colours = [usual[cluster] for cluster in clusters]
            else:
                colours = _matched(members, others, their_colours, above.get(i))
            colourings[i].matched[n - k] = dict(zip(clusters, colours, strict=True))
            others, their_colours = np.vstack([others, members]), their_colours + colours
            above[i] = members, colours
    return colourings


def group_colours(
    groups: Ints, trees: Sequence[Tree], colourings: Sequence[Colouring], k: int
) -> list[int]:
    """For the known groups 1, 2, ...: the colours of the clusters that are most like them."""
    clusters = np.vstack([_members(tree.cut(k)) for tree in trees])
    colours = []
    for tree, colouring in zip(trees, colourings, strict=True):
        colour_of = colouring.at(len(groups) - k)
        colours += [colour_of[cluster] for cluster in tree.cut_ids(k)]
    return _matched(_members(groups), clusters, colours)


def _members(assignments: Ints) -> Array:
    """A row for each cluster, with 1 for its points and 0 for the others."""
    return np.equal.outer(np.arange(1, assignments.max() + 1), assignments).astype(float)


def _matched(
    members: Array, others: Array, colours: list[int], above: tuple[Array, list[int]] | None = None
) -> list[int]:
    """A different colour for each cluster, as far as the palette goes, by likeness to `others`."""
    scores = _likeness(members, others, colours)
    scores[scores == 1] = IDENTICAL
    scores[:, ~np.isin(np.arange(COLOURS), colours)] = LEAST_LIKENESS
    if above:
        scores += LOYALTY * _likeness(members, *above) * (scores >= LEAST_LIKENESS)
    # With more clusters than colours, each colour is on offer as often as it is needed.
    rounds = 1 if len(members) <= COLOURS else 1 + math.ceil(len(members) / COLOURS)
    return [offer % COLOURS for offer in best_pairing(np.tile(scores, rounds))]


def _likeness(members: Array, others: Array, colours: list[int]) -> Array:
    """For each cluster and colour: the most that it has in common with another of that colour."""
    shared = members @ others.T
    alike = shared / (members.sum(axis=1, keepdims=True) + others.sum(axis=1) - shared)
    best = np.zeros((COLOURS, len(members)))
    np.maximum.at(best, colours, alike.T)
    return best.T


def best_pairing(scores: Array) -> list[int]:
    """A different column for each row, with the greatest total score: the Hungarian method.

    SciPy has this too, but a comparison must also work in a browser, which has no SciPy.

    >>> best_pairing(np.array([[9.0, 8, 0], [9, 1, 0]]))
    [1, 0]
    """
    rows, columns = scores.shape
    owners = np.full(columns, -1)
    prices = np.zeros(columns)  # Each row holds the column that is best for it at these prices.
    for row in range(rows):
        # Find the cheapest chain of moves that ends in a free column, as in Dijkstra's method.
        losses = prices - scores[row]
        moves_from = np.full(columns, -1)
        seen = np.zeros(columns, dtype=bool)
        while True:
            cheapest = np.flatnonzero(~seen & (losses == losses[~seen].min()))
            column = cheapest[(owners[cheapest] < 0).argmax()]
            if owners[column] < 0:
                break
            seen[column] = True
            costs = prices - scores[owners[column]]
            onward = losses[column] + (costs - costs[column])
            better = ~seen & (onward < losses)
            losses[better], moves_from[better] = onward[better], column
        prices[seen] += losses[column] - losses[seen]
        while moves_from[column] >= 0:
            owners[column], column = owners[moves_from[column]], moves_from[column]
        owners[column] = row
    chosen: list[int] = owners.argsort()[columns - rows :].tolist()
    return chosen
