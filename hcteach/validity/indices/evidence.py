"""The quantities that the indices are made of, each computed once and only if it is asked for."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from hcteach.clustering.formulas import straight_line
from hcteach.clustering.partition import centres_and_offsets
from hcteach.clustering.shape import Ints
from hcteach.clustering.ties import tolerance_of
from hcteach.data.dataset import Array
from hcteach.errors import InputError
from hcteach.language import gettext, gettext_noop, ngettext, sentences
from hcteach.validity.candidates import FULL_MATRIX_POINTS, Candidates
from hcteach.validity.gap import Gap, GapSettings
from hcteach.validity.silhouette import Silhouette

NO_COORDINATES = gettext_noop("The formula needs coordinates, and this data has none.")
SINGULAR = 1e-12  # an eigenvalue below this, with each column scaled to 1, is rounding noise


class NoValue(Exception):
    """An index has no value at this k. The message says why."""


class Abstain(NoValue):
    """An index cannot vote at all. The message says why, and may stand for several indices."""


@dataclass(frozen=True)
class PairCounts:
    """The distances within clusters, set against those between clusters."""

    n_within: int
    n_between: int
    mean_within: np.float64
    mean_between: np.float64
    largest_within: np.float64
    smallest_between: np.float64
    agree: int  # comparisons in which the within distance is the smaller
    disagree: int  # and in which it is the larger

    @property
    def comparisons(self) -> float:
        """How many ways there are to set one pair of points against another."""
        pairs = self.n_within + self.n_between
        return pairs * (pairs - 1) / 2


class SortedPairs:
    """Every pair of points, from the closest to the farthest. One sort serves every k."""

    def __init__(self, distances: Array, tolerance: float) -> None:
        rows, columns = (side.astype(np.int16) for side in np.triu_indices(len(distances), 1))
        order = distances[rows, columns].argsort()
        self.rows, self.columns = rows[order], columns[order]
        self.distances = ascending = distances[self.rows, self.columns]
        # Tied distances form a run, inside which no distance is smaller than another.
        rises = np.diff(ascending) > tolerance * ascending[1:]
        self.run_ends = np.flatnonzero(np.append(rises, True))
        # If all are tied, what spread they have is rounding noise.
        self.deviation = ascending.std() if rises.any() else 0.0

    def count(self, assignments: Ints) -> PairCounts:
        small = assignments.astype(np.int16)
        together = small[self.rows] == small[self.columns]
        within, between = self.distances[together], self.distances[~together]
        if not len(within) or not len(between):
            raise NoValue(gettext("Pairs of points are needed both within and between clusters."))
        within_so_far = together.cumsum()[self.run_ends]
        between_so_far = self.run_ends + 1 - within_so_far
        in_run = np.diff(within_so_far, prepend=0)
        return PairCounts(
            len(within),
            len(between),
            within.mean(),
            between.mean(),
            within[-1],
            between[0],
            agree=int(in_run @ (len(between) - between_so_far)),
            disagree=int(in_run[1:] @ between_so_far[:-1]),
        )


class Evidence:
    """What is the same for every k."""

    def __init__(self, found: Candidates) -> None:
        self.found = found

    @cached_property
    def x(self) -> Array:
        """The coordinates. A constant column is left out, so that it changes no index."""
        values = self.found.coordinates
        if values is None:
            raise Abstain(gettext(NO_COORDINATES))
        varies = np.ptp(values, axis=0) > 1e-14 * np.abs(values).max(axis=0)
        if not varies.any():
            raise Abstain(gettext("The points differ only by rounding noise."))
        return np.asarray(values[:, varies] - values[:, varies].mean(axis=0))

    @cached_property
    def column_scatter(self) -> Array:
        """The diagonal of T: each column's sum of squares around its mean."""
        return np.asarray(np.square(self.x).sum(axis=0))

    @cached_property
    def axis_deviations(self) -> Array:
        """The standard deviation along each principal axis that has one, largest first."""
        lengths = np.linalg.svd(self.x, compute_uv=False)
        return np.asarray(lengths[lengths > 1e-12 * lengths[0]] / np.sqrt(len(self.x) - 1))

    @cached_property
    def pairs(self) -> SortedPairs:
        if len(self.found.data) > FULL_MATRIX_POINTS:
            raise Abstain(
                gettext(
                    "All distances must be sorted, which is done for at most {most} points.",
                    most=FULL_MATRIX_POINTS,
                )
            )
        return SortedPairs(self.found.distances, tolerance_of(self.found.method.ties))

    @cached_property
    def silhouette(self) -> Silhouette:
        return Silhouette.of(self.found)

    @cached_property
    def gap_or_why_not(self) -> Gap | InputError:
        try:
            return Gap.of(self.found, GapSettings())
        except InputError as error:
            return error.with_traceback(None)  # which would keep the samples in memory

    @property
    def gap(self) -> Gap:
        if self.found.coordinates is None:
            raise Abstain(gettext(NO_COORDINATES))
        if isinstance(gap := self.gap_or_why_not, InputError):
            raise Abstain(sentences(gettext("The noise cannot be clustered."), gap.cause))
        return gap

    def cuts(self) -> dict[int, "Cut"]:
        """A Cut for each partition. They know each other, as some indices look at k ± 1."""
        cuts: dict[int, Cut] = {}
        cuts.update({k: Cut(self, k, cuts) for k in self.found.partitions})
        return cuts


@dataclass(frozen=True, eq=False)
class Cut:
    """One partition, with the letters of the formulas: n points, p columns, k clusters."""

    evidence: Evidence
    k: int
    others: dict[int, "Cut"]

    def at(self, k: int) -> "Cut":
        if k not in self.others:
            raise NoValue(gettext("A partition for k = {k} is needed.", k=k))
        return self.others[k]

    @property
    def assignments(self) -> Ints:
        return self.evidence.found.partitions[self.k]

    @property
    def n(self) -> int:
        return len(self.assignments)

    @property
    def p(self) -> int:
        return int(self.evidence.x.shape[1])

    @cached_property
    def _fit(self) -> tuple[Array, Array]:
        return centres_and_offsets(self.evidence.x, self.assignments)

    @property
    def centres(self) -> Array:
        return self._fit[0]

    @property
    def offsets(self) -> Array:
        """Each point minus the centre of its cluster."""
        return self._fit[1]

    @cached_property
    def centre_distances(self) -> Array:
        """The k × k distances between the centres."""
        return straight_line(self.centres, self.centres)

    @cached_property
    def w(self) -> np.float64:
        """The sum of squares within clusters. A NumPy number, so dividing by 0 gives ∞."""
        return np.float64(np.square(self.offsets).sum())

    def cluster_means(self, per_point: Array) -> Array:
        """The mean of some numbers (a row for each point) in each cluster."""
        return centres_and_offsets(per_point, self.assignments)[0]

    @cached_property
    def scaled_w(self) -> Array:
        """The within scatter matrix W, in units that put ones on the diagonal of T."""
        if self.k > 1:
            self.at(1).scaled_w  # noqa: B018 (if T is singular, that is the cause to name)
        if self.p > self.n - self.k:
            raise Abstain(
                ngettext(
                    "W is singular at k = {k}: there are too few points for {n} column.",
                    "W is singular at k = {k}: there are too few points for {n} columns.",
                    self.p,
                    k=self.k,
                )
            )
        scaled = self.offsets / np.sqrt(self.evidence.column_scatter)
        matrix = scaled.T @ scaled
        singular = np.linalg.eigvalsh(matrix)[0] < SINGULAR
        if singular and self.k == 1:
            raise Abstain(gettext("W is singular: a column follows from the others."))
        if singular:
            raise Abstain(
                gettext(
                    "W is singular at k = {k}: the clusters are flat in some direction.", k=self.k
                )
            )
        return np.asarray(matrix)

    @cached_property
    def log_det_w(self) -> float:
        """log det W. The determinant itself soon grows too large or too small for a float."""
        units = np.log(self.evidence.column_scatter).sum()
        return float(np.linalg.slogdet(self.scaled_w)[1] + units)

    @cached_property
    def pairs(self) -> PairCounts:
        return self.evidence.pairs.count(self.assignments)
