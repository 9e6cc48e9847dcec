"""Which cluster wears which colour."""

from bisect import bisect_left
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace

import numpy as np
from numpy.typing import NDArray

from hcteach.clustering.shape import Ints
from hcteach.clustering.tree import Tree
from hcteach.data.dataset import Array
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


LEAST_LIKENESS = 0.1  # A cluster that is less like any other takes a colour of its own.
LOYALTY = 0.2  # How much it counts to keep the colour worn one level higher.
IDENTICAL = 100


def matching_colourings(
    trees: Sequence[Tree], model: int, places: Array, ks: Iterable[int]
) -> list[Colouring]:
    """A colouring for each tree. `trees[model]` is coloured as usual, and the others follow it.

    At every level, equal clusters wear equal colours. For each of `ks`, similar ones do too.
    """
    n = len(places)
    usual = colour_tree(trees[model], places)
    # In the model tree each cluster wears the colour of one member: the one that wears it longest.
    ranks = list(range(n))
    wearers = list(range(n))
    for parent, parts in enumerate(trees[model].children.tolist(), n):
        heir = next(part for part in parts if usual.colours[part] == usual.colours[parent])
        wearers.append(wearers[heir])
        ranks[wearers[heir]] = parent

    colourings = []
    for tree in trees:
        parents, leaders = [2 * n - 1] * (2 * n - 1), list(range(n))
        for parent, (left, right) in enumerate(tree.children.tolist(), n):
            parents[left] = parents[right] = parent
            leaders.append(max(leaders[left], leaders[right], key=ranks.__getitem__))
        colourings.append(Colouring(parents, [usual.colours[leader] for leader in leaders]))

    matched: list[dict[int, dict[int, int]]] = [{} for _ in trees]
    above: dict[int, tuple[Array, list[int]]] = {}
    for k in sorted(ks):
        worn = np.empty((0, n)), list[int]()  # the clusters coloured so far, and their colours
        for i in sorted(range(len(trees)), key=lambda i: i != model):
            clusters = trees[i].cut_ids(k)
            members = _members(trees[i], clusters)
            if i == model:
                colours = [usual.colours[cluster] for cluster in clusters]
            else:
                colours = _matched(members, worn, above.get(i))
            matched[i][n - k] = dict(zip(clusters, colours, strict=True))
            worn = np.vstack([worn[0], members]), worn[1] + colours
            above[i] = members, colours
    return [replace(c, matched=levels) for c, levels in zip(colourings, matched, strict=True)]


def group_colours(
    groups: Ints, trees: Sequence[Tree], colourings: Sequence[Colouring], k: int
) -> list[int]:
    """For the known groups 1, 2, ...: the colours of the clusters that are most like them."""
    cuts = [tree.cut_ids(k) for tree in trees]
    worn = np.vstack([_members(tree, cut) for tree, cut in zip(trees, cuts, strict=True)])
    at_level = [colouring.at(len(groups) - k) for colouring in colourings]
    colours = [at[cluster] for at, cut in zip(at_level, cuts, strict=True) for cluster in cut]
    return _matched(
        1.0 * (groups == np.arange(1, groups.max() + 1)[:, None]), (worn, colours), None
    )


def _members(tree: Tree, clusters: list[int]) -> Array:
    """A row for each cluster, with 1 for its points and 0 for the others."""
    starts, places = tree.starts[clusters, None], tree.starts[: len(tree.data)]
    return ((starts <= places) & (places < starts + tree.sizes[clusters, None])).astype(float)


def _matched(
    members: Array, worn: tuple[Array, list[int]], above: tuple[Array, list[int]] | None
) -> list[int]:
    """A different colour for each cluster, as far as the palette goes, by greatest likeness."""
    scores = _likeness(members, *worn)
    scores[scores == 1] = IDENTICAL
    scores[:, ~np.isin(np.arange(COLOURS), worn[1])] = LEAST_LIKENESS
    if above:
        scores += LOYALTY * _likeness(members, *above) * (scores >= LEAST_LIKENESS)
    # With more clusters than colours, each colour is on offer as often as it is needed.
    rounds = 1 if len(members) <= COLOURS else 1 + -(-len(members) // COLOURS)
    return [offer % COLOURS for offer in best_pairing(np.tile(scores, rounds))]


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


def _likeness(members: Array, others: Array, colours: list[int]) -> Array:
    """For each cluster and colour: the largest share of points in common with a wearer."""
    shared = members @ others.T
    alike = shared / (members.sum(axis=1, keepdims=True) + others.sum(axis=1) - shared)
    best = np.zeros((COLOURS, len(members)))
    np.maximum.at(best, colours, alike.T)
    return best.T
