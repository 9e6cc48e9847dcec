"""The silhouette (Rousseeuw, 1987): is each point nearer to its own cluster than to the next?

a is a point's mean distance to the rest of its cluster, and b its mean distance to the nearest
other cluster. Its silhouette is s = (b − a) / max(a, b), from −1 (misplaced) to 1 (well placed).
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from hcteach.clustering.linkages import LinkageLike
from hcteach.clustering.metrics import MetricLike
from hcteach.clustering.pairwise import cross_distances
from hcteach.clustering.shape import Ints
from hcteach.clustering.ties import TOLERANCE
from hcteach.data.dataset import Array
from hcteach.data.labels import positions
from hcteach.data.points import Data
from hcteach.errors import whole_number
from hcteach.language import gettext, sentences
from hcteach.tables import Table
from hcteach.validity.candidates import Candidates, Supplied, candidates, membership
from hcteach.validity.result import Result, arrow_at, figures, first_largest

LONGEST_SUM = 6  # terms written out in a worked example
LOW = 0.25  # a mean silhouette up to this shows no real clusters


@dataclass(frozen=True, eq=False)
class Widths:
    """For each point: a, b, s, and its neighbour, the cluster (from 1) that b measures."""

    a: Array
    b: Array
    s: Array
    neighbours: Ints

    @classmethod
    def of(cls, sums: Array, members: Array) -> "Widths":
        """From the n × k sums of distances to each cluster, and who is in which."""
        sizes = members.sum(axis=0)
        companions = members @ sizes - 1
        a = (sums * members).sum(axis=1) / np.maximum(companions, 1)
        to_others = np.where(members, np.inf, sums / sizes)
        b = to_others.min(axis=1)
        # A point alone has no a, and scores 0. So does one whose a and b are both 0.
        defined = (companions > 0) & (np.maximum(a, b) > 0)
        s = np.divide(b - a, np.maximum(a, b), out=np.zeros(len(a)), where=defined)
        return cls(np.where(companions > 0, a, np.nan), b, s, to_others.argmin(axis=1) + 1)


def silhouette_widths(distances: Array, assignments: ArrayLike) -> Array:
    """Each point's s, from the square matrix. With only one cluster there is none: NaN.

    >>> distances = np.array([[0, 1, 5], [1, 0, 4], [5, 4, 0]])
    >>> silhouette_widths(distances, [1, 1, 2]).tolist()
    [0.8, 0.75, 0.0]
    """
    members = membership(np.asarray(assignments))
    if members.shape[1] == 1:
        return np.full(len(members), np.nan)
    return Widths.of(distances @ members, members).s


@dataclass(frozen=True, eq=False, repr=False)
class Silhouette(Result):
    """`.values[k]` is the mean silhouette, and `.widths[k]` holds each point's a, b and s."""

    k: int
    values: dict[int, float]
    widths: dict[int, Widths]

    @classmethod
    def of(cls, found: Candidates) -> "Silhouette":
        widths = {
            k: Widths.of(sums, membership(found.partitions[k]))
            for k, sums in found.sums_by_cluster(found.ks).items()
        }
        means = {k: float(width.s.mean()) for k, width in widths.items()}
        return cls(found, first_largest(means), means, widths)

    def verdict(self) -> str:
        mean = self.values[self.k]
        best = gettext(
            "The mean silhouette is largest at k = {k}, where it is {mean}.",
            k=self.k,
            mean=f"{mean:.3f}",
        )
        if mean > LOW:
            return best
        return sentences(best, gettext("That is low: these clusters are not clearly apart."))

    def explain(self, point: int | str, k: int | None = None) -> Table:
        """One point's a, b and s, worked out. Give its label, or its row counted from 0.

        >>> silhouette([10, 1, 5, 9]).explain("C", k=2)
        The silhouette of C, in cluster 2 of 2
        cluster  mean distance from C
        1        (5 + 4) / 2 = 4.5     b, the nearest other cluster
        2        4 / 1 = 4             a, the rest of its own cluster
        s = (b − a) / max(a, b) = (4.5 − 4) / 4.5 = 0.111
        """
        found, k = self.candidates, self.judged(k)
        [row] = positions([point], found.data.labels, "point")
        name, assignments, width = found.data.labels[row], found.partitions[k], self.widths[k]
        everyone = np.arange(len(assignments))
        [distances] = cross_distances(found.data, found.metric, everyone[[row]], everyone)
        roles = {
            assignments[row]: gettext("a, the rest of its own cluster"),
            width.neighbours[row]: gettext("b, the nearest other cluster"),
        }
        rows = [
            [
                str(c),
                _worked_mean(distances[(assignments == c) & (everyone != row)]),
                roles.get(c, ""),
            ]
            for c in range(1, k + 1)
        ]
        title = gettext(
            "The silhouette of {point}, in cluster {own} of {k}",
            point=name,
            own=int(assignments[row]),
            k=k,
        )
        header = [gettext("cluster"), gettext("mean distance from {point}", point=name), ""]
        return Table(header, rows, title, [self.worked(row, k), *found.assumptions], left=3)

    def worked(self, row: int, k: int) -> str:
        """The last line of a point's arithmetic."""
        width = self.widths[k]
        a, b, s = width.a[row], width.b[row], width.s[row]
        if np.isnan(a):
            return gettext("s = 0, as for every point that is alone in its cluster")
        if max(a, b) == 0:
            return gettext("s = 0, because a and b are both 0")
        numbers = f"({figures(b)} − {figures(a)}) / {figures(max(a, b))}"
        return f"s = (b − a) / max(a, b) = {numbers} = {s:.3f}"

    def judged(self, k: int | None) -> int:
        """k if it has a silhouette, or the best k for None."""
        if k is None:
            return self.k
        self.candidates.assignments(whole_number(k, "k", 2, self.candidates.ks[-1]))
        return k

    def table(self) -> Table:
        rows = [
            [str(k), f"{mean:.3f}", str((self.widths[k].s < -TOLERANCE).sum()), arrow_at(k, self.k)]
            for k, mean in self.values.items()
        ]
        notes = [self.verdict(), *self.edge_note(), *self.candidates.notes]
        header = ["k", gettext("mean silhouette"), gettext("points below 0"), ""]
        title = gettext("Silhouette: {method}", method=self.candidates.title)
        return Table(header, rows, title, notes, left=0)


def silhouette(
    data: Data,
    method: LinkageLike | None = None,
    metric: MetricLike = "euclidean",
    *,
    k_max: int = 10,
    partitions: Supplied | None = None,
    seed: int = 0,
) -> Silhouette:
    """The k with the largest mean silhouette.

    >>> silhouette([1, 2, 11, 12, 21, 22]).k
    3
    """
    return Silhouette.of(candidates(data, method, metric, k_max, partitions, seed))


def _worked_mean(distances: Array) -> str:
    if not len(distances):
        return gettext("no other point")
    terms = [figures(d) for d in distances[:LONGEST_SUM]]
    if len(distances) > LONGEST_SUM:
        terms[3:] = ["…", figures(distances[-1])]
    total = terms[0] if len(terms) == 1 else f"({' + '.join(terms)})"
    return f"{total} / {len(distances)} = {figures(distances.mean())}"
