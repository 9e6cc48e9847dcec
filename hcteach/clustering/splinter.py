"""DIANA (Kaufman and Rousseeuw, 1990): a splinter group breaks away from the widest cluster.

How a cluster splits depends on its own points alone. So all clusters are split in whichever order
is quickest, and only then put in DIANA's order. No cluster's distances are ever added up from
the start, which would take n³ steps on a chain that loses one point at a time.
"""

from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from hcteach.clustering.shape import Ints
from hcteach.clustering.ties import tolerance_of
from hcteach.data.dataset import Array

# A sum that subtraction has shrunk to this share of its size has lost three digits.
IMPRECISE = 1e-3
# With exact ties even the last digit decides, so the sums of small clusters are never reused.
SMALL = 32


class Splinter(NamedTuple):
    leavers: list[int]  # places in the cluster's `rows`, in the order in which they left
    to_splinter: Array  # each point's summed distance to the leavers
    reach: float  # the largest distance from a leaver to any point of the cluster
    tied: bool


def splinter_group(distances: Array, rows: Ints, totals: Array, tolerance: float) -> Splinter:
    """The points that leave the cluster of `rows`. `totals` sums each one's distances within it.

    The point that is farthest from the others on average leaves first. Then, while any point is
    on average nearer to those who left than to the rest, the one that gains most follows them.
    A tie goes to the first row.

    >>> x = np.array([0.0, 6, 10, 15])
    >>> distances = abs(x[:, None] - x)
    >>> splinter_group(distances, np.arange(4), distances.sum(axis=1), 1e-9).leavers
    [0, 1]
    """
    leavers: list[int] = []
    to_rest, to_splinter, farthest = totals.copy(), np.zeros(len(rows)), np.zeros(len(rows))
    tied = False
    for others in range(len(rows) - 1, 0, -1):
        from_rest = to_rest / others
        gains = from_rest - to_splinter / max(len(leavers), 1)
        best = gains.argmax()
        # A gain is a difference of two averages, so its rounding noise is as large as theirs.
        noise = tolerance * abs(from_rest[best])
        if leavers and gains[best] <= noise:
            break
        rivals = (gains >= gains[best] - noise).nonzero()[0]
        tied |= len(rivals) > 1 and len(rows) > 2  # A pair can only split one way.
        leaver = int(rivals[0])
        leavers.append(leaver)
        to_leaver = distances[rows[leaver]].take(rows)
        to_splinter += to_leaver
        to_rest -= to_leaver
        to_rest[leaver] = -np.inf  # It cannot leave twice.
        np.maximum(farthest, to_leaver, out=farthest)
    return Splinter(leavers, to_splinter, float(farthest.max()), tied)


@dataclass(eq=False, slots=True)
class Split:
    """A cluster of two or more points, and how it comes apart."""

    first_row: int
    leavers: Ints  # the splinter group's rows, in the order in which they left
    diameter: float  # the largest distance inside the cluster
    tied: bool  # two points had an equal claim to leave
    equally_wide: bool = False  # another cluster had an equal claim to be split
    # The splinter group and the rest. A single point is its row.
    parts: "list[Split | int]" = field(default_factory=list)


def all_splits(distances: Array, ties: str = "pencil") -> list[Split]:
    """The n − 1 splits, from the top down.

    >>> x = np.array([0.0, 6, 10, 15])
    >>> [(split.diameter, split.leavers.tolist()) for split in all_splits(abs(x[:, None] - x))]
    [(15.0, [0, 1]), (6.0, [0]), (5.0, [2])]
    """
    tolerance = tolerance_of(ties)
    splits = _split_everything(distances, tolerance)
    # The two farthest points either include a leaver, or are both among the rest.
    for split in reversed(splits):
        if isinstance(rest := split.parts[1], Split):
            split.diameter = max(split.diameter, rest.diameter)
    return _widest_first(splits[0], len(distances), tolerance)


def _split_everything(distances: Array, tolerance: float) -> list[Split]:
    """Every split, each before those of its parts."""
    totals = distances.sum(axis=1)  # each point's summed distance to the others in its cluster
    when_fresh = totals.copy()
    splits: list[Split] = []
    waiting: list[tuple[Ints, list[Split | int]]] = [(np.arange(len(distances)), [])]
    while waiting:
        rows, siblings = waiting.pop()
        if len(rows) == 1:
            siblings.append(int(rows[0]))
            continue
        imprecise = totals[rows] < IMPRECISE * when_fresh[rows]
        if not tolerance and len(rows) <= SMALL:
            imprecise[:] = True
        for row in rows[imprecise].tolist():
            totals[row] = when_fresh[row] = distances[row].take(rows).sum()

        group = splinter_group(distances, rows, totals[rows], tolerance)
        split = Split(int(rows[0]), rows[group.leavers], group.reach, group.tied)
        splits.append(split)
        siblings.append(split)

        left = np.zeros(len(rows), dtype=bool)
        left[group.leavers] = True
        splinter = rows[left]
        totals[rows] -= group.to_splinter
        totals[splinter] = when_fresh[splinter] = group.to_splinter[left]
        waiting += [(rows[~left], split.parts), (splinter, split.parts)]
    return splits


def _widest_first(whole: Split, n: int, tolerance: float) -> list[Split]:
    """Of the clusters that exist, the widest splits next. A tie goes to the first row."""
    living = {0: whole}
    diameters = np.full(n, -1.0)  # each living cluster's, at its first row
    diameters[0] = whole.diameter
    ordered: list[Split] = []
    while living:
        widest = (diameters >= diameters.max() / (1 + tolerance)).nonzero()[0]
        split = living.pop(int(widest[0]))
        split.equally_wide = len(widest) > 1
        diameters[split.first_row] = -1
        ordered.append(split)
        for part in split.parts:
            if isinstance(part, Split):
                living[part.first_row], diameters[part.first_row] = part, part.diameter
    return ordered


def as_merges(splits: list[Split]) -> tuple[Ints, Array]:
    """The splits read from the bottom up, as a tree's `children` and `heights`.

    The part that holds the cluster's first row stands on the left.
    """
    n = len(splits) + 1
    ids = {split: 2 * n - 2 - i for i, split in enumerate(splits)}
    children = []
    for split in reversed(splits):
        parts = sorted(
            (p.first_row, ids[p]) if isinstance(p, Split) else (p, p) for p in split.parts
        )
        children.append([cluster for _, cluster in parts])
    # Tied diameters may differ by rounding noise, which must not look like an inversion.
    heights = np.minimum.accumulate([split.diameter for split in splits])
    return np.array(children), heights[::-1].copy()


@dataclass(frozen=True, eq=False)
class Move:
    """One round of a split: the averages of the points that are still there, and who leaves."""

    splinter: tuple[int, ...]
    """The rows that have left before this round."""
    rest: tuple[int, ...]
    to_rest: Array
    """For each of `rest`, its average distance to the others in `rest`."""
    to_splinter: Array | None
    """For each of `rest`, its average distance to the splinter group. None in the first round."""
    point: int | None
    """The row that leaves. None in a last round, where no point gains by leaving."""

    @property
    def gains(self) -> Array:
        return self.to_rest if self.to_splinter is None else self.to_rest - self.to_splinter


def moves_of(distances: Array, rows: Ints, leavers: Ints) -> tuple[Move, ...]:
    """Every round of the split in which `leavers`, in that order, left the cluster of `rows`.

    >>> x = np.array([0.0, 6, 10, 15])
    >>> for move in moves_of(abs(x[:, None] - x), np.arange(4), np.array([0, 1])):
    ...     print(move.rest, move.gains.round(2), move.point)
    (0, 1, 2, 3) [10.33  6.33  6.33  9.67] 0
    (1, 2, 3) [ 0.5 -5.5 -8. ] 1
    (2, 3) [-2. -7.] None
    """
    stayers = np.setdiff1d(rows, leavers)
    to_leavers = distances[np.ix_(leavers, rows)]
    # Sums are only ever added to, so a far outlier cannot swamp the digits of those it left.
    to_gone = np.vstack([np.zeros(len(rows)), to_leavers.cumsum(axis=0)])
    to_stayers = distances[np.ix_(stayers, rows)].sum(axis=0)
    to_present = np.vstack([to_stayers, to_leavers[::-1]]).cumsum(axis=0)[::-1]

    moves = []
    present = np.ones(len(rows), dtype=bool)
    points: list[int | None] = [*leavers.tolist(), None]
    for gone, point in enumerate(points[: len(rows) - 1]):
        moves.append(
            Move(
                splinter=tuple(rows[~present].tolist()),
                rest=tuple(rows[present].tolist()),
                to_rest=to_present[gone, present] / (len(rows) - gone - 1),
                to_splinter=to_gone[gone, present] / gone if gone else None,
                point=point,
            )
        )
        present &= rows != point
    return tuple(moves)
