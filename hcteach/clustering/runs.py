"""What merging and splitting have in common, and the one place that chooses between them."""

from collections.abc import Sequence
from typing import Protocol

from hcteach.clustering.agglomerative import merges
from hcteach.clustering.divisive import Division
from hcteach.clustering.history import ChosenPairs, History
from hcteach.clustering.linkages import AVERAGE, LinkageLike, is_diana
from hcteach.clustering.metrics import Metric, MetricLike, prepare
from hcteach.clustering.own_linkage import as_linkage
from hcteach.clustering.recipe import Recipe
from hcteach.clustering.shape import Cluster, Ints
from hcteach.clustering.tree import Tree
from hcteach.data.dataset import Dataset
from hcteach.data.points import Data
from hcteach.errors import InputError


class AnyLevel(Protocol):
    """The clusters after some number of steps."""

    @property
    def step(self) -> int: ...

    @property
    def clusters(self) -> tuple[Cluster, ...]: ...

    @property
    def assignments(self) -> Ints: ...


class Run(Protocol):
    """A finished clustering: a sequence of levels, and the tree that they make."""

    data: Dataset
    metric: Metric
    ties: str

    @property
    def levels(self) -> Sequence[AnyLevel]: ...

    @property
    def tree(self) -> Tree: ...

    def name(self, cluster: int) -> str:
        """What people call the cluster that has this id in the tree."""

    def is_settled(self, k: int | None = None) -> bool:
        """Whether every order of the rows must give the same k clusters.

        With no k: whether every order must join each two points at the same height.
        """


def cluster(
    data: Data,
    linkage: LinkageLike = "average",
    metric: MetricLike = "euclidean",
    *,
    divisive: bool = False,
    ties: str = "pencil",
    choose: ChosenPairs | None = None,
) -> Tree:
    """The tree that `agglomerate` grows or, with `divisive=True`, the one that `divide` grows.

    >>> cluster([0, 6, 10, 15]).cut(k=2).tolist()
    [1, 2, 2, 2]
    >>> cluster([0, 6, 10, 15], divisive=True).cut(k=2).tolist()
    [1, 1, 2, 2]
    """
    points, measure = prepare(data, metric)
    if choose is None and not _asks_for_diana(linkage, divisive, choose):
        return Recipe.of(merges, points, measure, linkage, ties).grow()
    return run_on(points, measure, linkage, divisive=divisive, ties=ties, choose=choose).tree


def run_on(
    data: Dataset,
    metric: Metric,
    linkage: LinkageLike = "average",
    *,
    divisive: bool = False,
    ties: str = "pencil",
    choose: ChosenPairs | None = None,
) -> Run:
    """Merge or split, and keep every level. The data and the metric come from `prepare`."""
    if _asks_for_diana(linkage, divisive, choose):
        return Division(data, metric, ties)
    return History(Recipe.of(merges, data, metric, linkage, ties), choose).finished()


def record(
    data: Data,
    linkage: LinkageLike = "average",
    metric: MetricLike = "euclidean",
    *,
    ties: str = "pencil",
    choose: ChosenPairs | None = None,
) -> History:
    """Merge to the end, for callers that need the matrix of every level."""
    return History(Recipe.of(merges, *prepare(data, metric), linkage, ties), choose).finished()


def _asks_for_diana(linkage: LinkageLike, divisive: bool, choose: object) -> bool:
    """Whether a call's options ask for DIANA. Those that only merging can obey are refused."""
    if not (divisive or is_diana(linkage)):
        return False
    if choose or not (is_diana(linkage) or as_linkage(linkage) is AVERAGE):
        option = "choose" if choose else "linkage"
        raise InputError(
            f"Divisive clustering splits by DIANA's own rule, so it takes no {option}.",
            "Leave that out, or cluster bottom-up.",
        )
    return True
