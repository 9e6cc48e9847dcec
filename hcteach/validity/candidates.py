"""The partitions to choose among: one for each k, made by a method or supplied by the user."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from hcteach import limits
from hcteach.clustering.linkages import LinkageLike
from hcteach.clustering.metrics import Metric, MetricLike, prepare
from hcteach.clustering.pairwise import cross_distances, distance_matrix
from hcteach.clustering.partition import centres_and_offsets, different_points, numbered
from hcteach.clustering.shape import Ints
from hcteach.clustering.tree import Tree
from hcteach.data.dataset import Array, Dataset
from hcteach.data.labels import one_each
from hcteach.data.points import Data
from hcteach.errors import InputError, whole_number
from hcteach.progress import progress
from hcteach.validity.methods import Method, Partitions

Supplied = Mapping[int, Iterable[object]]

FULL_MATRIX_POINTS = 5_000  # with more, distances are made a block of rows at a time
BLOCK_ROWS = 250


@dataclass(frozen=True, eq=False)
class Candidates:
    """`ks` are the numbers of clusters to judge. Many indices compare k with k − 1 and k + 1,
    so `partitions` also holds k = 1 and, if there is one, the k after the last."""

    data: Dataset
    method: Method
    partitions: Partitions
    ks: tuple[int, ...]
    tree: Tree | None = None
    supplied: bool = False
    range_notes: tuple[str, ...] = ()  # why `ks` stops where it does
    assumptions: tuple[str, ...] = ()  # of the method, which this data does not meet

    @property
    def metric(self) -> Metric:
        return self.method.metric

    @property
    def title(self) -> str:
        return f"{'your partitions' if self.supplied else self.method.name}, {self.metric.title}"

    @property
    def notes(self) -> tuple[str, ...]:
        return (*self.assumptions, *self.range_notes)

    def assignments(self, k: object) -> Ints:
        """The cluster of each point, for a k that was tried."""
        k = whole_number(k, "k", 1, self.ks[-1])
        if k not in self.partitions:
            given = ", ".join(map(str, self.ks))
            raise InputError(f"There is no partition for k = {k}. You supplied k = {given}.")
        return self.partitions[k]

    @property
    def coordinates(self) -> Array | None:
        """The points' values, if they are numbers that can be averaged."""
        data = self.data
        if data.values is None or data.categories or data.category_rows:
            return None
        counts_matches = self.metric.mixed and self.metric.name != "gower"
        return None if counts_matches or np.isnan(data.values).any() else data.values

    @cached_property
    def distances(self) -> Array:
        return distance_matrix(self.data, self.metric)

    def sums_by_cluster(self, ks: Iterable[int], power: float = 1) -> dict[int, Array]:
        """For each k, the n × k sums of the distances from each point to each cluster."""
        ks = list(ks)
        members = np.hstack([membership(self.partitions[k]) for k in ks])
        sums = np.vstack([block**power @ members for block in self._blocks()])
        return dict(zip(ks, np.split(sums, np.cumsum(ks)[:-1], axis=1), strict=True))

    def spreads(self, power: float = 2) -> dict[int, float]:
        """W for k = 1 and each k judged: within each cluster, the sum over its pairs of points
        of distance^power, divided by its size. For squared Euclidean distances that is the sum
        of squares around the means."""
        ks = (1, *self.ks)
        if self.metric.name == "sqeuclidean":
            power /= 2
        if (self.metric.name, power) in (("euclidean", 2), ("sqeuclidean", 1)):
            assert self.data.values is not None
            offsets = {k: centres_and_offsets(self.data.values, self.partitions[k])[1] for k in ks}
            return {k: float(np.vdot(offset, offset)) for k, offset in offsets.items()}
        spreads = {}
        for k, sums in self.sums_by_cluster(ks, power).items():
            members = membership(self.partitions[k])
            spreads[k] = float(((sums * members).sum(axis=0) / members.sum(axis=0)).sum() / 2)
        return spreads

    def _blocks(self) -> Iterator[Array]:
        everyone = np.arange(len(self.data))
        starts = range(0, len(everyone), BLOCK_ROWS)
        if len(everyone) <= FULL_MATRIX_POINTS:
            yield from (self.distances[i : i + BLOCK_ROWS] for i in starts)
            return
        for i in progress(starts, "Distances"):
            yield cross_distances(self.data, self.metric, everyone[i : i + BLOCK_ROWS], everyone)


def candidates(
    data: Data,
    method: LinkageLike | None = None,
    metric: MetricLike = "euclidean",
    k_max: int = 10,
    partitions: Supplied | None = None,
    seed: int = 0,
    ties: str = "pencil",
) -> Candidates:
    """Cluster the data for each k up to `k_max`, or check the partitions that the user supplies.

    With no `method`, it is Ward linkage for Euclidean distances and average linkage for others.

    >>> found = candidates([10, 1, 5, 9])
    >>> found.ks, found.partitions[2].tolist()
    ((2, 3), [1, 2, 2, 1])
    """
    dataset, measure = prepare(data, metric)
    n, k_max = len(dataset), whole_number(k_max, "k_max", 2)
    if n > limits.TREE_POINTS:
        raise InputError(
            f"Choosing k takes at most {limits.TREE_POINTS:,} points, and there are {n:,}.\n"
            "Use data.sample(n)."
        )
    assumed: tuple[str, ...] = ()
    if method is None:
        how = Method.suited_to(dataset, measure, seed, ties)
    else:
        how = Method.named(method, measure, seed, ties)
        assumed = how.assumptions(dataset)
    different = different_points(dataset, k_max + 1)
    if different == 1:
        raise InputError(f"All {n} points are the same, so they are one cluster.")
    if n == 2:
        raise InputError("Choosing k needs at least three points. Two are together or apart.")
    whole = {1: np.ones(n, dtype=np.intp)}

    if partitions is not None:
        given = whole | _checked(partitions, n)
        ks = tuple(k for k in sorted(given) if 2 <= k <= min(k_max, n - 1))
        if not ks:
            raise InputError(
                f"None of your partitions has from 2 to {min(k_max, n - 1)} clusters.\n"
                "Supply one that has. The largest k is k_max, and below the number of points."
            )
        unused = max(given) > k_max + 1 and max(given) < n
        notes = [f"To judge your partitions above k = {k_max}, pass k_max={max(given)}."] * unused
        return Candidates(
            dataset, how, given, ks, supplied=True, range_notes=tuple(notes), assumptions=assumed
        )

    last = min(k_max, n - 1, different)
    if last > limits.CLUSTERS_TO_TRY:
        raise InputError(
            f"k_max can be at most {limits.CLUSTERS_TO_TRY}, not {k_max}. Use a smaller one."
        )
    notes = []
    if last < k_max:
        why = f"there are only {n} points" if different == n else f"only {different} points differ"
        notes.append(f"k stops at {last}, because {why}.")
    made, tree = how.run(dataset, range(2, min(last + 1, different) + 1))
    ks = tuple(range(2, last + 1))
    return Candidates(
        dataset, how, whole | made, ks, tree, range_notes=tuple(notes), assumptions=assumed
    )


def membership(assignments: Ints) -> Array:
    """An n × k table with 1 where the point is in the cluster."""
    return np.asarray(assignments[:, None] == np.unique(assignments), dtype=float)


def _checked(partitions: Supplied, n: int) -> Partitions:
    if not isinstance(partitions, Mapping):
        raise InputError(
            "partitions must be a dict from each k to the cluster of every point,\n"
            "such as {2: [1, 1, 2, 2], 3: [1, 1, 2, 3]}."
        )
    checked = {}
    for key, assignments in partitions.items():
        # JSON stores its keys as text.
        k = int(key) if isinstance(key, str) and key.isdecimal() else key
        k = whole_number(k, "Each key of partitions", 1, n)
        labels = one_each(assignments, n, f"assignments for k = {k}")
        for row, label in enumerate(labels, 1):
            if str(label) in ("None", "nan", "<NA>") and not isinstance(label, str):
                raise InputError(f"Point {row} has no cluster in the partition for k = {k}.")
        checked[k] = numbered(labels)
        if (found := int(checked[k].max())) != k:
            raise InputError(
                f"The partition for k = {k} has {found} cluster{'s' * (found != 1)}.\n"
                f"Give it the key {found}, or check its assignments."
            )
    return checked
