"""The ways to put points in k clusters, behind one signature: tree cuts, k-means, PAM, CLARA."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np

from hcteach.clustering import kmeans, medoids
from hcteach.clustering.kmeans import CELLS, STARTS, best_runs
from hcteach.clustering.linkages import LINKAGES, Linkage, LinkageLike, is_diana
from hcteach.clustering.metrics import Metric
from hcteach.clustering.own_linkage import as_linkage
from hcteach.clustering.pairwise import distance_matrix
from hcteach.clustering.partition import numbered
from hcteach.clustering.recipe import require_compatible
from hcteach.clustering.runs import cluster
from hcteach.clustering.shape import Ints
from hcteach.clustering.tree import Tree
from hcteach.data.dataset import Array, Dataset, generator
from hcteach.errors import InputError, look_up

Partitions = dict[int, Ints]

_FLAT = {"kmeans": "k-means", "k-means": "k-means", "pam": "PAM", "clara": "CLARA"}


@dataclass(frozen=True)
class Method:
    """A linkage, DIANA, k-means, PAM or CLARA, with the settings to run it again on other data."""

    name: str
    linkage: LinkageLike | None  # None for the methods that grow no tree
    metric: Metric
    seed: int
    ties: str

    @classmethod
    def named(cls, method: LinkageLike, metric: Metric, seed: int, ties: str) -> "Method":
        generator(seed)  # refuses a bad seed now, even if this method draws nothing
        word = method.strip().casefold() if isinstance(method, str) else ""
        if word in _FLAT:
            return cls(_FLAT[word], None, metric, seed, ties)
        if is_diana(word):
            return cls("DIANA", word, metric, seed, ties)
        try:
            linkage = as_linkage(method)
        except InputError:
            if word:  # the same complaint, but listing the methods that are no linkages too
                look_up(
                    method, dict.fromkeys([*LINKAGES, "diana", "kmeans", "pam", "clara"]), "method"
                )
            raise
        return cls(linkage.title, linkage, metric, seed, ties)

    @classmethod
    def suited_to(cls, data: Dataset, metric: Metric, seed: int, ties: str) -> "Method":
        """Ward linkage where clusters have centres, and average linkage elsewhere."""
        return cls.named("ward" if has_centres(data, metric) else "average", metric, seed, ties)

    def assumptions(self, data: Dataset) -> tuple[str, ...]:
        """What the method takes for granted, if that is not true of this data."""
        linkage = self.linkage
        needs_centres = isinstance(linkage, Linkage) and linkage.measures == "centres"
        if not needs_centres or has_centres(data, self.metric):
            return ()
        return (
            f"These distances are not Euclidean, but {self.name} assumes that they are. Read its "
            "clusters with care, or use average linkage, which takes any distances.",
        )

    def run(self, data: Dataset, ks: Sequence[int]) -> tuple[Partitions, Tree | None]:
        """The partition for each k, and the tree if they are cuts of one."""
        if isinstance(self.linkage, Linkage):
            require_compatible(self.linkage, self.metric, "method")
        if self.linkage is not None:
            tree = cluster(data, self.linkage, self.metric, ties=self.ties)
            return {k: tree.cut(k=k) for k in ks}, tree
        if self.name == "PAM":
            distances = medoids.distances_for_pam(data, self.metric)
            built = medoids.build(distances, max(ks))  # BUILD for a smaller k only stops sooner
            chosen = {k: medoids.swap(distances, built[:k]) for k in ks}
            return {k: medoids.around(rows, distances[rows]) for k, rows in chosen.items()}, None
        if self.name == "CLARA":
            runs = {k: medoids.clara(data, k, self.metric, seed=self.seed) for k in ks}
            return {k: found.assignments for k, found in runs.items()}, None
        kmeans.coordinates_for_kmeans(data)
        if self.metric.name not in ("euclidean", "sqeuclidean"):
            raise InputError(
                f'k-means cannot use metric="{self.metric.name}".\n'
                "A mean is the best centre only for straight-line distances.\n"
                'Use metric="euclidean", or keep this metric and use method="pam".'
            )
        return {k: kmeans.kmeans(data, k, seed=self.seed).assignments for k in ks}, None

    def run_on_each(
        self, like: Dataset, tables: Sequence[Array], ks: Sequence[int]
    ) -> Iterator[Partitions]:
        """The partitions of several tables that have the shape of `like`."""
        if self.name != "k-means":
            for values in tables:
                yield self.run(replace(like, values=values, with_categories=None), ks)[0]
            return
        found = list(best_runs(np.stack(tables), ks, generator(self.seed), quick=True))
        for i in range(len(tables)):
            yield {k: numbered(rows[i].tolist()) for k, rows in zip(ks, found, strict=True)}

    def batch_size(self, n: int, k: int) -> int:
        """How many tables `run_on_each` should get at a time."""
        return max(1, CELLS // (n * k * STARTS)) if self.name == "k-means" else 1


MOST_TESTED = 5_000  # the test takes n³ steps, so of more points it sees a sample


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


def has_centres(data: Dataset, metric: Metric) -> bool:
    """Whether the distances are Euclidean. Only a matrix or a user's function needs the test."""
    if metric.name not in ("supplied", "own"):
        return metric.p == 2
    tested = data.sample(MOST_TESTED) if len(data) > MOST_TESTED else data
    return is_euclidean(distance_matrix(tested, metric))
