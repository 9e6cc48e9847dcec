"""The elbow: more clusters always fit better, so look for the k after which they help little."""

from collections.abc import Mapping
from dataclasses import dataclass

from hcteach.clustering.linkages import LinkageLike
from hcteach.clustering.metrics import MetricLike
from hcteach.clustering.ties import clearly_below
from hcteach.data.points import Data
from hcteach.language import gettext
from hcteach.tables import Table
from hcteach.validity.candidates import Candidates, Supplied, candidates
from hcteach.validity.result import Result, arrow_at, figures, first_largest

SHARPNESS = 3  # before an elbow, the curve falls at least this many times as steeply as after it


@dataclass(frozen=True, eq=False, repr=False)
class Elbow(Result):
    """`.values[k]` is the sum of squares within clusters. `.k` is None if there is no elbow."""

    values: dict[int, float]

    @classmethod
    def of(cls, found: Candidates) -> "Elbow":
        curve = found.spreads()
        perfect = next((k for k in found.ks if curve[k] == 0 < curve[1]), None)
        if perfect and len(found.data) >= 2 * perfect:
            # Most points are copies. The curve would run on at 0 for as long again.
            return cls(found, perfect, curve)
        return cls(found, knee(curve), curve)

    def verdict(self) -> str:
        if len(self.values) < 3:
            return gettext("No elbow: a curve of two values cannot bend.")
        if self.k is None:
            return gettext("No elbow: the curve has no clear bend.")
        if self.values[self.k] == 0:
            return gettext(
                "The elbow is at k = {k}, where each cluster holds only equal points.", k=self.k
            )
        before, after = slopes(self.values, self.k)
        return gettext(
            "The elbow is at k = {k}. Up to there, each new cluster lowers the sum of "
            "squares by {before} on average; after it, by {after}.",
            k=self.k,
            before=figures(before),
            after=figures(after),
        )

    def table(self) -> Table:
        curve = self.values
        falls = {k: figures(curve[k - 1] - curve[k]) for k in curve if k - 1 in curve}
        rows = [[str(k), figures(curve[k]), falls.get(k, ""), arrow_at(k, self.k)] for k in curve]
        notes = [self.verdict(), *self.candidates.notes]
        title = gettext("Elbow: {method}", method=self.candidates.title)
        header = ["k", gettext("sum of squares"), gettext("fall"), ""]
        return Table(header, rows, title, notes, left=0)


def elbow(
    data: Data,
    method: LinkageLike | None = None,
    metric: MetricLike = "euclidean",
    *,
    k_max: int = 10,
    partitions: Supplied | None = None,
    seed: int = 0,
) -> Elbow:
    """The sum of squares within clusters for each k, and where that curve bends.

    >>> elbow([1, 2, 11, 12, 21, 22]).values
    {1: 401.5, 2: 101.5, 3: 1.5, 4: 1.0, 5: 0.5}
    """
    return Elbow.of(candidates(data, method, metric, k_max, partitions, seed))


def knee(curve: Mapping[int, float]) -> int | None:
    """The k at which the curve hangs farthest below the straight line between its ends.

    >>> knee({1: 100, 2: 60, 3: 20, 4: 18, 5: 16})
    3
    >>> print(knee({1: 100, 2: 78, 3: 58, 4: 39, 5: 21}))
    None
    """
    first, *inner, last = curve
    if not inner:
        return None
    fall = (curve[first] - curve[last]) / (last - first)
    k = first_largest({k: curve[first] - fall * (k - first) - curve[k] for k in inner})
    before, after = slopes(curve, k)
    return k if before > 0 and not clearly_below(before, SHARPNESS * after) else None


def slopes(curve: Mapping[int, float], k: int) -> tuple[float, float]:
    """How much the curve falls for each new cluster: up to k, and after it."""
    first, last = min(curve), max(curve)
    return (curve[first] - curve[k]) / (k - first), (curve[k] - curve[last]) / (last - k)
