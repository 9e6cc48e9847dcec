"""The arithmetic of k-means, for many runs at once.

The gap statistic needs thousands of runs, so they advance together. The first axis of the
arrays below counts data sets, and the second counts the runs on each.
"""

from dataclasses import dataclass

import numpy as np

from hcteach.clustering.metrics import SQEUCLIDEAN
from hcteach.clustering.shape import Ints
from hcteach.data.dataset import Array

TRIALS = 3  # points tried for each first centre
NOISE = 1e-14  # a safe bound on the rounding error in a number, as a share of its size


@dataclass(frozen=True)
class Points:
    """Each point x as a column (x, 1, |x|²), which turns both steps into a matrix product."""

    columns: Array  # sets × (p + 2) × n
    # The product loses small distances beside huge ones. Evenly spread noise has none to lose,
    # but real data may, so there the distances are worked out from the differences.
    exact: bool = False

    @classmethod
    def of(cls, sets: Array, exact: bool) -> "Points":
        # Near the origin little is lost to rounding. One wild point cannot drag the median away.
        x = (sets - np.median(sets, axis=1, keepdims=True)).transpose(0, 2, 1)
        lengths = np.square(x).sum(axis=1, keepdims=True)
        return cls(np.ascontiguousarray(np.hstack([x, np.ones_like(lengths), lengths])), exact)

    @property
    def n(self) -> int:
        return int(self.columns.shape[2])

    def at(self, rows: Ints) -> Array:
        """The coordinates of sets × runs chosen points."""
        return self.columns[np.arange(len(rows))[:, None], :-2, rows]

    def squared_distances(self, centres: Array) -> Array:
        """|x − c|² = −2c·x + |c|² + |x|², from centres (sets × ... × p) to every point."""
        if self.exact:
            compare = SQEUCLIDEAN.formula_for(self.n)
            squares = compare(centres.reshape(-1, centres.shape[-1]), self.columns[0, :-2].T)
            return squares.reshape(*centres.shape[:-1], self.n)
        lengths = np.einsum("...p,...p->...", centres, centres)[..., None]
        rows = np.concatenate([-2 * centres, lengths, np.ones_like(lengths)], axis=-1)
        products = rows.reshape(len(self.columns), -1, rows.shape[-1]) @ self.columns
        return products.reshape(*centres.shape[:-1], self.n)

    def means(self, clusters: Ints, k: int) -> tuple[Array, Array]:
        """The mean and the size of each cluster. An empty one goes to the middle of the data."""
        members = (clusters[..., None, :] == np.arange(k)[:, None]).astype(float)
        totals = members.reshape(len(self.columns), -1, self.n) @ self.columns[:, :-1].mT
        totals = totals.reshape(*members.shape[:-1], -1)
        return totals[..., :-1] / np.maximum(totals[..., -1:], 1), totals[..., -1]


def nearest(squares: Array) -> tuple[Ints, Array]:
    """The first nearest centre of each point, and the squared distance to it.

    This is argmin over the centres, which NumPy does several times more slowly.
    """
    k, least = squares.shape[-2], squares.min(axis=-2)
    countdown = np.arange(k, 0, -1, dtype=np.min_scalar_type(k))[:, None]
    return k - ((squares == least[..., None, :]) * countdown).max(axis=-2).astype(np.intp), least


def first_centres(points: Points, k: int, starts: int, random: np.random.Generator) -> Array:
    """k-means++: a point far from the centres so far is likely to become the next one."""
    runs = (len(points.columns), starts)
    centres = [points.at(random.integers(points.n, size=runs))]
    least = points.squared_distances(centres[0])
    for _ in range(k - 1):
        odds = np.maximum(least, 0).cumsum(axis=2)
        best, best_least = centres[0], np.full_like(least, np.inf)
        for _ in range(TRIALS):
            tried = points.at((odds < random.random((*runs, 1)) * odds[..., -1:]).sum(axis=2))
            then = np.minimum(least, points.squared_distances(tried))
            better = (then.sum(axis=2) < best_least.sum(axis=2) * (1 - 1e-9))[..., None]
            best, best_least = np.where(better, tried, best), np.where(better, then, best_least)
        centres.append(best)
        least = best_least
    return np.stack(centres, axis=2)


def polish(points: Points, clusters: Ints, k: int, settled: float) -> tuple[Ints, Array]:
    """Go on with each run until no single move helps: the clusters, and their sum of squares.

    A run also stops once a round gains less than the share `settled`.
    """
    sets, runs, n = clusters.shape
    clusters, sums = clusters.reshape(-1, n).copy(), np.full(sets * runs, np.inf)
    active = np.arange(sets * runs)
    while active.size:
        own = points if sets == 1 else Points(points.columns[active // runs])
        now, each = clusters[active], np.arange(active.size)
        centres, sizes = own.means(now, k)
        squares = own.squared_distances(centres)
        homes = now + k * each[:, None]  # each point's cluster, counted through all the runs
        places = homes * n + np.arange(n)
        at_home = squares.take(places)
        total = np.maximum(at_home, 0).sum(axis=1)
        gaining = (total <= sums[active] * (1 - settled)) | (settled == 0)
        sums[active] = total
        lengths = own.columns[:, -1]
        noise = NOISE * lengths
        if own.exact:
            noise = NOISE * (np.sqrt(lengths) * np.sqrt(at_home) + noise)

        # Lloyd: every point that has a nearer centre goes there.
        closest, least = nearest(squares)
        moving = at_home - least > noise + 1e-9 * least
        unsettled = moving.any(axis=1)
        after = np.where(moving, closest, now)

        # Hartigan: a move also shifts both means, so it can pay although home is nearest.
        home_size = sizes.take(homes)
        saved = np.where(home_size > 1, at_home * home_size / np.maximum(home_size - 1, 1), -np.inf)
        squares *= (sizes / (sizes + 1))[..., None]
        squares.put(places, np.inf)
        gains = saved * (1 - 1e-9) - squares.min(axis=1) - noise
        mover = gains.argmax(axis=1)
        pays = ~unsettled & ((gains[each, mover] > 0) | (sizes == 0).any(axis=1))
        after[pays, mover[pays]] = squares[each, :, mover].argmin(axis=1)[pays]

        clusters[active] = after
        active = active[(unsettled | pays) & gaining]
    return clusters.reshape(sets, runs, n), sums.reshape(sets, runs)
