"""k-means: k centres, placed so that the squared distances from points to them add up to little.

`lloyd` is the algorithm. Where it ends depends on where it starts, so `kmeans` tries many starts
and keeps the best. batches.py does the arithmetic for all those runs at once.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice

import numpy as np

from hcteach.clustering.batches import Points, first_centres, nearest, polish
from hcteach.clustering.metrics import prepare
from hcteach.clustering.partition import Partition, centres_and_offsets, checked_k, numbered
from hcteach.clustering.shape import Ints
from hcteach.data.dataset import Array, Dataset, generator
from hcteach.data.points import Data
from hcteach.errors import Choice, InputError, whole_number
from hcteach.tables import Table

STARTS = 25
ROUNDS, QUICK_ROUNDS = 10, 3  # of Lloyd's, before each run goes on at its own pace
SETTLED = 2e-4  # a quick run stops at a smaller gain: far less than the gap's error bars
CELLS = 300_000  # distances held at a time: about what a processor's cache takes


def lloyd(points: Points, centres: Array) -> Iterator[tuple[Ints, Array, Array]]:
    """Assign, move. Repeat until no point changes its cluster (Lloyd, 1957)."""
    k, before = centres.shape[-2], None
    while True:
        # Assign each point to its nearest centre.
        clusters, _ = nearest(points.squared_distances(centres))
        if before is not None and (clusters == before).all():
            return
        before = clusters

        # Move each centre to the mean of its points.
        centres, sizes = points.means(clusters, k)

        yield clusters, centres, sizes


@dataclass(frozen=True, eq=False, repr=False)
class KMeans(Partition):
    """The best run: `.assignments`, `.centres` and the `.sum_of_squares` around them."""

    centres: Array
    sum_of_squares: float

    def table(self) -> Table:
        shown = self.data.columns[:8]
        rows = [
            [*row, *(f"{x:.4g}" for x in centre[: len(shown)])]
            for row, centre in zip(self._cluster_rows(), self.centres, strict=True)
        ]
        title = f"k-means, k = {self.k}: sum of squares {self.sum_of_squares:.6g}"
        return Table(
            ["cluster", "points", "size", *(f"mean {c}" for c in shown)], rows, title, left=2
        )


def kmeans(data: Data, k: int, *, starts: int = STARTS, seed: int = 0) -> KMeans:
    """The best of `starts` runs of k-means.

    >>> kmeans([10, 1, 5, 9], 2)
    k-means, k = 2: sum of squares 8.5
    cluster  points  size  mean x
    1        A, D       2     9.5
    2        B, C       2       3
    """
    dataset, _ = prepare(data)
    values = coordinates_for_kmeans(dataset)
    k, starts = checked_k(k, dataset), whole_number(starts, "starts", 1, 100_000)
    [[best]] = best_runs(values[None], [k], generator(seed), starts)
    assignments = numbered(best.tolist())
    centres, offsets = centres_and_offsets(values, assignments)
    return KMeans(dataset, assignments, centres, float(np.square(offsets).sum()))


def coordinates_for_kmeans(data: Dataset) -> Array:
    if data.values is None:
        raise InputError(
            "k-means averages coordinates, and these points are given only by their distances.",
            "",
            Choice("Use PAM, which needs only distances", {"method": "pam"}, "hc.pam(data, k)"),
        )
    return data.values


def best_runs(
    sets: Array,
    ks: Sequence[int],
    random: np.random.Generator,
    starts: int = STARTS,
    *,
    quick: bool = False,
) -> Iterator[Ints]:
    """For each k, the clusters (from 0) that the best run finds: a row for each data set.

    A quick search finishes only the runs that lead after a few rounds.
    """
    points = Points.of(sets, exact=len(sets) == 1 and not quick)
    first = first_centres(points, max(ks), starts, random)
    for k in ks:
        at_once = max(1, CELLS // (points.n * k))
        begun = []
        for start in range(0, starts, at_once):
            rounds = lloyd(points, first[:, start : start + at_once, :k])
            *_, (clusters, centres, sizes) = islice(rounds, QUICK_ROUNDS if quick else ROUNDS)
            # The larger the sum of squares between clusters, the smaller is that within them.
            begun.append((clusters, np.einsum("srk,srkp,srkp->sr", sizes, centres, centres)))
        clusters, spreads = (np.concatenate(part, axis=1) for part in zip(*begun, strict=True))
        if quick:
            leaders = (-spreads).argsort(axis=1, kind="stable")[:, : 2 * k - 2]
            clusters = np.take_along_axis(clusters, leaders[..., None], axis=1)
        finals = [
            polish(points, clusters[:, start : start + at_once], k, SETTLED if quick else 0)
            for start in range(0, clusters.shape[1], at_once)
        ]
        clusters, sums = (np.concatenate(part, axis=1) for part in zip(*finals, strict=True))
        # Among equally good runs the first wins, whatever the rounding on this computer.
        best = (sums <= sums.min(axis=1, keepdims=True) * (1 + 1e-9)).argmax(axis=1)
        yield clusters[np.arange(len(sets)), best]
