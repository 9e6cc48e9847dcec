"""PAM and CLARA (Kaufman and Rousseeuw): k of the points stand for the clusters.

Those points are the medoids. They are chosen so that the distances from all points to their
nearest medoid add up to little, which needs no coordinates and suits any metric.
"""

from dataclasses import dataclass

import numpy as np

from hcteach import limits
from hcteach.clustering.metrics import Metric, MetricLike, prepare
from hcteach.clustering.pairwise import cross_distances, distance_matrix
from hcteach.clustering.partition import Partition, checked_k, numbered
from hcteach.clustering.shape import Ints
from hcteach.data.dataset import Array, Dataset, generator
from hcteach.data.points import Data
from hcteach.errors import Choice, InputError, whole_number
from hcteach.tables import Table

SAMPLES = 10
ROWS_AT_ONCE = 128  # keeps the scratch arrays small


@dataclass(frozen=True, eq=False, repr=False)
class Medoids(Partition):
    """`.assignments`, the row of each cluster's medoid, and the mean distance to the medoids."""

    medoids: Ints
    mean_distance: float
    title: str

    def table(self) -> Table:
        rows = [
            [number, self.data.labels[medoid], *rest]
            for (number, *rest), medoid in zip(self._cluster_rows(), self.medoids, strict=True)
        ]
        title = f"{self.title}, k = {self.k}: mean distance to the medoid {self.mean_distance:.4g}"
        return Table(["cluster", "medoid", "points", "size"], rows, title, left=3)


def pam(data: Data, k: int, metric: MetricLike = "euclidean") -> Medoids:
    """Partitioning around medoids: BUILD, then SWAP.

    >>> pam([1, 2, 3, 10, 11, 15], 2)
    PAM, Euclidean distance, k = 2: mean distance to the medoid 1.167
    cluster  medoid  points   size
    1        B       A, B, C     3
    2        E       D, E, F     3
    """
    dataset, measure = prepare(data, metric)
    k = checked_k(k, dataset)
    distances = distances_for_pam(dataset, measure)
    medoids = swap(distances, build(distances, k))
    return _result(dataset, medoids, distances[medoids], f"PAM, {measure.title}")


def clara(
    data: Data,
    k: int,
    metric: MetricLike = "euclidean",
    *,
    samples: int = SAMPLES,
    sample_size: int | None = None,
    seed: int = 0,
) -> Medoids:
    """PAM on samples of 80 + 4k points. The medoids that suit all the points best are kept.

    >>> clara([*range(101), *range(1000, 1101)], 2).sizes.tolist()
    [101, 101]
    """
    dataset, measure = prepare(data, metric)
    k, n = checked_k(k, dataset), len(dataset)
    size = 80 + 4 * k if sample_size is None else sample_size
    size = min(n, whole_number(size, "sample_size", k, limits.PAM_POINTS))
    samples, random = whole_number(samples, "samples", 1), generator(seed)
    everyone = np.arange(n)
    best, least = everyone[:0], np.inf
    for _ in range(samples if size < n else 1):
        # The best medoids so far join each new sample.
        others = random.choice(np.delete(everyone, best), size - len(best), replace=False)
        rows = np.sort(np.concatenate([best, others]))
        within = cross_distances(dataset, measure, rows, rows)
        medoids = rows[swap(within, build(within, k))]
        total = cross_distances(dataset, measure, medoids, everyone).min(axis=0).sum()
        if total < least * (1 - 1e-9):
            best, least = medoids, total
    to_medoids = cross_distances(dataset, measure, best, everyone)
    return _result(dataset, best, to_medoids, f"CLARA, {measure.title}")


def distances_for_pam(data: Dataset, metric: Metric) -> Array:
    if len(data) > limits.PAM_POINTS:
        raise InputError(
            f"PAM takes at most {limits.PAM_POINTS:,} points, and there are {len(data):,}.",
            "",
            Choice(
                "Use CLARA, which runs PAM on samples", {"method": "clara"}, "hc.clara(data, k)"
            ),
            Choice("Cluster a sample", {"sample": 2000}, "data.sample(2000)"),
        )
    return distance_matrix(data, metric)


def build(distances: Array, k: int) -> Ints:
    """BUILD: k times over, add the medoid that leaves the smallest total distance."""
    medoids: list[int] = []
    nearest = np.full(len(distances), np.inf)
    for _ in range(k):
        totals = np.concatenate([np.minimum(b, nearest).sum(axis=1) for b in _blocks(distances)])
        totals[medoids] = np.inf
        # Of tied points the last is taken, which gives the medoids that R users know.
        medoids.append(len(totals) - 1 - int(_first_smallest(totals[::-1])))
        nearest = np.minimum(nearest, distances[medoids[-1]])
    return np.array(medoids)


def swap(distances: Array, medoids: Ints) -> Ints:
    """SWAP: make the best exchange of a medoid for another point, until none helps."""
    medoids, k = medoids.copy(), len(medoids)
    while k > 1:  # BUILD's single medoid is already the best
        nearest, second = np.partition(distances[medoids], 1, axis=0)[:2]
        members = (distances[medoids].argmin(axis=0)[:, None] == np.arange(k)).astype(float)
        parts = []
        for block in _blocks(distances):
            # With a new medoid, a point travels this far if its old medoid stays, or if it goes.
            stays, goes = np.minimum(block, nearest), np.minimum(block, second)
            parts.append(stays.sum(axis=1, keepdims=True) + (goes - stays) @ members)
        totals = np.concatenate(parts)  # a row for each new medoid, a column for each old one
        new, old = divmod(int(_first_smallest(totals.ravel())), k)
        if totals[new, old] >= nearest.sum() * (1 - 1e-9):
            break
        medoids[old] = new
    return medoids


def around(medoids: Ints, to_medoids: Array) -> Ints:
    """The assignments, given the k × n distances from the medoids to all points."""
    in_order = medoids.argsort()
    nearest = in_order[_first_smallest(to_medoids[in_order])]
    nearest[medoids] = np.arange(len(medoids))  # even if another medoid lies on the same spot
    return numbered(nearest.tolist())


def _result(data: Dataset, medoids: Ints, to_medoids: Array, title: str) -> Medoids:
    assignments = around(medoids, to_medoids)
    by_cluster = medoids[assignments[medoids].argsort()]
    return Medoids(data, assignments, by_cluster, float(to_medoids.min(axis=0).mean()), title)


def _first_smallest(numbers: Array) -> Ints:
    """Like argmin down each column, but rounding noise does not break ties."""
    return np.asarray((numbers <= numbers.min(axis=0) * (1 + 1e-9)).argmax(axis=0))


def _blocks(distances: Array) -> list[Array]:
    return [distances[i : i + ROWS_AT_ONCE] for i in range(0, len(distances), ROWS_AT_ONCE)]
