"""The ways to put points in k clusters, behind one signature: tree cuts, k-means, PAM, CLARA."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np

from hcteach.clustering import kmeans, medoids
from hcteach.clustering.kmeans import CELLS, STARTS, best_runs
from hcteach.clustering.linkages import AVERAGE, LINKAGES, WARD, Linkage, LinkageLike, is_diana
from hcteach.clustering.metrics import Metric
from hcteach.clustering.own_linkage import as_linkage
from hcteach.clustering.pairwise import distance_matrix
from hcteach.clustering.partition import numbered
from hcteach.clustering.recipe import require_compatible
from hcteach.clustering.runs import cluster
from hcteach.clustering.shape import Ints
from hcteach.clustering.tree import Tree
from hcteach.data.dataset import Array, Dataset, generator
from hcteach.errors import Choice, InputError, look_up
from hcteach.language import gettext, gettext_noop

Partitions = dict[int, Ints]

# The methods that are no linkages: the word that a user types, and the name that is shown.
OTHER_METHODS = {
    "diana": "DIANA",
    "kmeans": gettext_noop("k-means"),
    "pam": "PAM",
    "clara": "CLARA",
}
MOST_TESTED = 5_000  # the test for Euclidean distances takes n³ steps, so it samples from more


def find_method(given: LinkageLike, others: Collection[str], what: str) -> Linkage | str:
    """The linkage that a user gave or, if it is one of the `others`, its word in OTHER_METHODS.

    >>> find_method("K-means", OTHER_METHODS, "method"), find_method("ward", [], "linkage").name
    ('kmeans', 'ward')
    """
    if not isinstance(given, str):
        return as_linkage(given)
    word = "diana" if is_diana(given) else given.strip().casefold().replace("k-means", "kmeans")
    if word in others:
        return word
    try:
        return as_linkage(given)
    except InputError:  # the same complaint, but with the others among the choices
        look_up(given, dict.fromkeys([*LINKAGES, *others]), what)
        raise


@dataclass(frozen=True)
class Method:
    """A linkage, DIANA, k-means, PAM or CLARA, with the settings to run it again on other data."""

    kind: Linkage | str  # as `find_method` gives it
    metric: Metric
    seed: int
    ties: str

    @property
    def title(self) -> str:
        if isinstance(self.kind, Linkage):
            return self.kind.title
        return gettext(OTHER_METHODS[self.kind])

    def assumptions(self, data: Dataset) -> tuple[str, ...]:
        """What the method takes for granted, if that is not true of this data."""
        if isinstance(self.kind, Linkage) and lacks_centres(self.kind, data, self.metric):
            warning = gettext(
                "These distances are not Euclidean, but {linkage} assumes that they are. Read its "
                "clusters with care, or use average linkage, which takes any distances.",
                linkage=self.title,
            )
            return (warning,)
        return ()

    def run(self, data: Dataset, ks: Sequence[int]) -> tuple[Partitions, Tree | None]:
        """The partition for each k, and the tree if they are cuts of one."""
        if self.kind == "kmeans":
            self._require_means(data)
            return {k: kmeans.kmeans(data, k, seed=self.seed).assignments for k in ks}, None
        if self.kind == "pam":
            distances = medoids.distances_for_pam(data, self.metric)
            built = medoids.build(distances, max(ks))  # BUILD for a smaller k only stops sooner
            chosen = {k: medoids.swap(distances, built[:k]) for k in ks}
            return {k: medoids.around(rows, distances[rows]) for k, rows in chosen.items()}, None
        if self.kind == "clara":
            runs = {k: medoids.clara(data, k, self.metric, seed=self.seed) for k in ks}
            return {k: found.assignments for k, found in runs.items()}, None
        if isinstance(self.kind, Linkage):
            require_compatible(self.kind, self.metric, "method")
        tree = cluster(data, self.kind, self.metric, ties=self.ties)
        return {k: tree.cut(k=k) for k in ks}, tree

    def run_on_each(
        self, like: Dataset, tables: Sequence[Array], ks: Sequence[int]
    ) -> Iterator[Partitions]:
        """The partitions of several tables that have the shape of `like`."""
        if self.kind != "kmeans":
            for values in tables:
                yield self.run(replace(like, values=values, with_categories=None), ks)[0]
            return
        found = list(best_runs(np.stack(tables), ks, generator(self.seed), quick=True))
        for i in range(len(tables)):
            yield {k: numbered(rows[i].tolist()) for k, rows in zip(ks, found, strict=True)}

    def batch_size(self, n: int, k: int) -> int:
        """How many tables `run_on_each` should get at a time."""
        return max(1, CELLS // (n * k * STARTS)) if self.kind == "kmeans" else 1

    def _require_means(self, data: Dataset) -> None:
        kmeans.coordinates_for_kmeans(data)
        if self.metric.name not in ("euclidean", "sqeuclidean"):
            raise InputError(
                gettext("k-means cannot use {metric}.", metric=self.metric.title),
                gettext("A mean is the best centre only for straight-line distances."),
                Choice(gettext("Use Euclidean distance"), {"metric": "euclidean"}),
                Choice(gettext("Keep the metric, and use PAM"), {"method": "pam"}),
            )


def usual_linkage(data: Dataset, metric: Metric) -> Linkage:
    """Ward linkage where clusters have centres, and average linkage elsewhere."""
    return AVERAGE if lacks_centres(WARD, data, metric) else WARD


def lacks_centres(
    linkage: Linkage, data: Dataset, metric: Metric, distances: Array | None = None
) -> bool:
    """Whether the linkage measures between centres, which only Euclidean distances have.

    A supplied matrix, or a user's metric, has to be tested. Pass its `distances` if you have them.
    """
    if linkage.measures != "centres":
        return False
    if metric.name not in ("supplied", "own"):
        return metric.p != 2
    if distances is None:
        tested = data.sample(MOST_TESTED) if len(data) > MOST_TESTED else data
        distances = distance_matrix(tested, metric)
    return not is_euclidean(distances)


def is_euclidean(distances: Array) -> bool:
    """Whether some points, in any number of dimensions, have these straight-line distances.

    >>> is_euclidean(np.array([[0, 3, 4], [3, 0, 5], [4, 5, 0]]))
    True
    >>> is_euclidean(np.array([[0, 1, 1], [1, 0, 5], [1, 5, 0]]))  # a detour beats the road
    False
    """
    squares = (distances / (distances.max() or 1)) ** 2
    means = squares.mean(axis=0)
    # Such points would have these dot products, and a matrix of dot products has no negative
    # eigenvalue (Schoenberg, 1935). Cholesky's method finds that out faster than `eigvalsh`.
    products = (means + means[:, None] - means.mean() - squares) / 2
    products[np.diag_indices_from(products)] += 1e-9 * len(products)
    try:
        np.linalg.cholesky(products)
    except np.linalg.LinAlgError:
        return False
    return True
