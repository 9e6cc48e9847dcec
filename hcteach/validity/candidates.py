"""The partitions to choose among: one for each k, made by a method or supplied by the user."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from hcteach import limits
from hcteach.clustering.linkages import LinkageLike
from hcteach.clustering.metrics import Metric, MetricLike, prepare
from hcteach.clustering.pairwise import cross_distances, distance_matrix
from hcteach.clustering.partition import centres_and_offsets, different_points, numbered
from hcteach.clustering.shape import Ints
from hcteach.clustering.tree import Tree
from hcteach.data.dataset import Array, Dataset, generator
from hcteach.data.labels import one_each
from hcteach.data.points import Data
from hcteach.errors import Choice, InputError, whole_number
from hcteach.language import gettext, ngettext
from hcteach.progress import progress
from hcteach.validity.methods import OTHER_METHODS, Method, Partitions, find_method, usual_linkage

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
        method = gettext("your partitions") if self.supplied else self.method.title
        return gettext("{method}, {metric}", method=method, metric=self.metric.title)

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
        for i in progress(starts, gettext("Distances")):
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
    k_max = whole_number(k_max, gettext("The largest k"), 2)
    _require_few_enough(len(dataset))
    generator(seed)  # refuses a bad seed now, even if the method draws nothing
    if method is None:
        how = Method(usual_linkage(dataset, measure), measure, seed, ties)
    else:
        how = Method(find_method(method, OTHER_METHODS, gettext("method")), measure, seed, ties)
    assumptions = () if method is None else how.assumptions(dataset)

    n, different = len(dataset), different_points(dataset, k_max + 1)
    if different == 1:
        raise InputError(
            ngettext(
                "There is {n} point, so it is one cluster.",
                "All {n} points are the same, so they are one cluster.",
                n,
            )
        )
    if n == 2:
        raise InputError(
            gettext("Choosing k needs at least three points. Two are together or apart.")
        )
    if partitions is None:
        found = _clustered(dataset, how, k_max, different)
    else:
        found = _supplied(dataset, how, k_max, partitions)
    return replace(found, assumptions=assumptions)


def _require_few_enough(n: int) -> None:
    most = limits.TREE_POINTS
    if n > most:
        raise InputError(
            gettext("Choosing k takes at most {most} points, and there are {n}.", most=most, n=n),
            "",
            Choice(gettext("Use a sample"), {"sample": most}, code=f"data.sample({most})"),
        )


def _clustered(data: Dataset, method: Method, k_max: int, different: int) -> Candidates:
    """The method's partitions. k stops at the number of `different` points, so none are parted."""
    n, most = len(data), limits.CLUSTERS_TO_TRY
    last = min(k_max, n - 1, different)
    if last > most:
        raise InputError(
            gettext("The largest k can be at most {most}, not {k}.", most=most, k=k_max),
            "",
            Choice(gettext("Use a smaller one"), {"k_max": most}),
        )
    notes: tuple[str, ...] = ()
    if last < k_max:
        notes = (_why_k_stops(last, n, different),)
    made, tree = method.run(data, range(2, min(last + 1, different) + 1))
    partitions = {1: np.ones(n, dtype=np.intp), **made}
    return Candidates(data, method, partitions, tuple(range(2, last + 1)), tree, range_notes=notes)


def _why_k_stops(k: int, n: int, different: int) -> str:
    if different == n:
        return ngettext(
            "k stops at {k}, because there is only {n} point.",
            "k stops at {k}, because there are only {n} points.",
            n,
            k=k,
        )
    return ngettext(
        "k stops at {k}, because only {n} point differs.",
        "k stops at {k}, because only {n} points differ.",
        different,
        k=k,
    )


def _supplied(data: Dataset, method: Method, k_max: int, partitions: Supplied) -> Candidates:
    n = len(data)
    given = {1: np.ones(n, dtype=np.intp), **_checked(partitions, n)}
    ks = tuple(k for k in sorted(given) if 2 <= k <= min(k_max, n - 1))
    if not ks:
        raise InputError(
            f"None of your partitions has from 2 to {min(k_max, n - 1)} clusters.",
            "Supply one that has. The largest k is k_max, and below the number of points.",
        )
    notes: tuple[str, ...] = ()
    if k_max + 1 < max(given) < n:
        code = f"k_max={max(given)}"
        notes = (
            gettext("To judge your partitions above k = {k}, pass {code}.", k=k_max, code=code),
        )
    return Candidates(data, method, given, ks, supplied=True, range_notes=notes)


def membership(assignments: Ints) -> Array:
    """An n × k table with 1 where the point is in the cluster."""
    return np.asarray(assignments[:, None] == np.unique(assignments), dtype=float)


def _checked(partitions: Supplied, n: int) -> Partitions:
    if not isinstance(partitions, Mapping):
        raise InputError(
            "partitions must be a dict from each k to the cluster of every point, "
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
                ngettext(
                    "The partition for k = {k} has {n} cluster.",
                    "The partition for k = {k} has {n} clusters.",
                    found,
                    k=k,
                ),
                gettext("Give it the key {key}, or check its assignments.", key=found),
            )
    return checked
