"""Metrics: how far apart two points are. Each is a record, with its rule in words."""

import math
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from numbers import Real
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from hcteach.clustering import comparisons, encoders
from hcteach.clustering.comparisons import gower_terms as gower_terms
from hcteach.clustering.progress import progress
from hcteach.data.dataset import MAX_POINTS, Array, Dataset
from hcteach.data.labels import listed, short
from hcteach.data.points import Data, as_dataset
from hcteach.data.widening import rounding_noise
from hcteach.errors import InputError, look_up

Compare: TypeAlias = Callable[[Array, Array], Array]
BLOCK = 32  # rows compared at a time: few enough to stay in the processor's cache


@dataclass(frozen=True, repr=False)
class Metric:
    """A metric encodes the table, and then compares its rows."""

    name: str
    title: str
    in_words: str
    compare: Compare  # from each row of one table to each row of another
    encode: Callable[[Dataset], Array] = encoders.coordinates
    mixed: bool = False  # whether it takes categories
    p: float | None = None  # the power, in Minkowski's family

    def __repr__(self) -> str:
        return f"{self.title}: {self.in_words}"

    def __reduce__(self) -> Any:
        # A copy of a built-in metric must be the same object, since callers ask `is`.
        if globals().get(self.name.upper()) is self:
            return self.name.upper()
        return Metric, tuple(vars(self).values())


MetricLike: TypeAlias = str | Metric | Callable[[Array, Array], Any]


def minkowski(p: float = 2) -> Metric:
    """Minkowski's distance with the power p. The text "minkowski(3)" names it too.

    >>> distance_matrix(*prepare([(0, 0), (3, 4)], minkowski(1))).tolist()
    [[0.0, 7.0], [7.0, 0.0]]
    """
    if not isinstance(p, Real) or not p > 0:
        raise InputError(f'Minkowski\'s p must be above 0, as in "minkowski(3)", not {p!r}.')
    if p == math.inf:
        return MAXIMUM
    return Metric(
        name="minkowski",
        title=f"Minkowski distance (p = {p:g})",
        in_words="raise each difference to the power p, add them up, and take the p-th root",
        compare=partial(comparisons.minkowski, p=float(p)),
        p=float(p),
    )


EUCLIDEAN = Metric(
    name="euclidean",
    title="Euclidean distance",
    in_words="the straight line between two points: the root of the sum of squared differences",
    compare=comparisons.straight_line,
    p=2,
)
SQEUCLIDEAN = Metric(
    name="sqeuclidean",
    title="squared Euclidean distance",
    in_words="the sum of the squared differences",
    compare=partial(comparisons.by_scipy, "sqeuclidean"),
)
MANHATTAN = Metric(
    name="manhattan",
    title="Manhattan distance",
    in_words="the sum of the differences, without their signs",
    compare=partial(comparisons.by_scipy, "cityblock"),
    p=1,
)
MAXIMUM = Metric(
    name="maximum",
    title="maximum distance",
    in_words="the largest difference in any one column",
    compare=partial(comparisons.by_scipy, "chebyshev"),
)
MAHALANOBIS = Metric(
    name="mahalanobis",
    title="Mahalanobis distance",
    in_words="the straight line, once the columns are made uncorrelated and of variance 1",
    encode=encoders.whitened,
    compare=comparisons.straight_line,
)
COSINE = Metric(
    name="cosine",
    title="cosine distance",
    in_words="1 minus the cosine of the angle between two points, seen from the origin",
    encode=encoders.directions,
    compare=comparisons.one_minus_cosine,
)
CORRELATION = Metric(
    name="correlation",
    title="correlation distance",
    in_words="1 minus the correlation between the two",
    encode=encoders.profiles,
    compare=comparisons.one_minus_cosine,
)
MATCHING = Metric(
    name="matching",
    title="simple matching distance",
    in_words="the share of the columns in which two points differ",
    encode=encoders.complete,
    compare=partial(comparisons.by_scipy, "hamming"),  # SciPy's name for the share
    mixed=True,
)
HAMMING = Metric(
    name="hamming",
    title="Hamming distance",
    in_words="the number of columns in which two points differ",
    encode=encoders.complete,
    compare=comparisons.differing_columns,
    mixed=True,
)
JACCARD = Metric(
    name="jaccard",
    title="Jaccard distance",
    in_words="of the features that either point has, the share that only one of them has",
    encode=encoders.presences,
    compare=partial(comparisons.by_scipy, "jaccard"),
    mixed=True,
)
GOWER = Metric(
    name="gower",
    title="Gower distance",
    in_words="the mean over the columns that both points have: 0 or 1 for a category, and for "
    "a number the difference as a share of the column's range",
    encode=encoders.by_range,
    compare=comparisons.gower,
    mixed=True,
)
NMI = Metric(
    name="nmi",
    title="1 − NMI",
    in_words="1 minus the information that the two share, as a share of their mean entropy",
    encode=encoders.binned,
    compare=comparisons.one_minus_nmi,
    mixed=True,
)
SUPPLIED = Metric(
    name="supplied",
    title="supplied distances",
    in_words="the distance that the matrix gives",
    compare=NotImplemented,
)

METRICS = {
    metric.name: metric
    for metric in (
        *(EUCLIDEAN, SQEUCLIDEAN, MANHATTAN, MAXIMUM, minkowski(), MAHALANOBIS),
        *(COSINE, CORRELATION, HAMMING, MATCHING, JACCARD, GOWER, NMI),
    )
}
OTHER_SPELLINGS = {
    **dict.fromkeys(["l2", "euclid"], EUCLIDEAN),
    **dict.fromkeys(["squaredeuclidean", "squared euclidean"], SQEUCLIDEAN),
    **dict.fromkeys(["cityblock", "city block", "taxicab", "l1"], MANHATTAN),
    **dict.fromkeys(["chebyshev", "chebychev", "supremum"], MAXIMUM),
    "pearson": CORRELATION,
    "simple matching": MATCHING,
    "binary": JACCARD,
}


def find_metric(metric: MetricLike) -> Metric:
    """The record for a name in any tool's spelling, or for a function of two points."""
    if isinstance(metric, Metric):
        return metric
    if callable(metric):
        return _own_metric(metric)
    word = str(metric).strip().casefold().replace("_", " ")
    if power := re.fullmatch(r"minkowski[ (:,p=]*(-?\d*\.?\d+|inf)\)?", word):
        return minkowski(float(power[1]))
    return OTHER_SPELLINGS.get(word) or look_up(metric, METRICS, "metric")


def _own_metric(function: Callable[[Array, Array], Any]) -> Metric:
    name = getattr(function, "__name__", "")
    return Metric(
        name="own",
        title=f"your metric {name}" if name.isidentifier() else "your metric",
        in_words="the number that your function returns for the two points",
        encode=encoders.as_given,
        compare=partial(comparisons.by_function, function),
    )


def prepare(data: Data, metric: MetricLike = "euclidean") -> tuple[Dataset, Metric]:
    """The points and the metric that a call asks for, if they go together."""
    found = find_metric(metric)
    dataset = as_dataset(data, mixed=found.mixed)
    if dataset.distances is not None:
        if found not in (EUCLIDEAN, SUPPLIED):
            raise InputError(
                f"These points are given by their distances, so there are no columns on which to "
                f"measure {found.title}.\nLeave metric out, or give the table of points."
            )
        return dataset, SUPPLIED
    if found is SUPPLIED:
        raise InputError("These points have coordinates, not supplied distances. Name a metric.")
    if found is not NMI and (coded := sorted(dataset.category_rows.intersection(dataset.labels))):
        raise InputError(
            f"These rows are variables, each with categories of its own: {listed(coded)}.\n"
            'Compare them with metric="nmi".'
        )
    if found in (HAMMING, MATCHING, JACCARD):
        _refuse_whole_words(dataset, found)
    found.encode(dataset)  # it refuses what it cannot encode
    return (_noting_bins(dataset) if found is NMI else dataset), found


def _refuse_whole_words(data: Dataset, metric: Metric) -> None:
    """Whoever gives "ACGT" and "ACGA" to Hamming's distance expects it to count the letters."""
    if len(data.columns) > 1:
        return
    longest = max((data.cell(row, 0) for row in range(len(data))), key=len)
    if len(longest) > 1:
        raise InputError(
            f'Each point is a single cell, such as "{short(longest)}", and {metric.title} compares '
            "whole cells. Every distance would be 0 or 1.\n"
            "To compare letter by letter, give each letter a column: [list(w) for w in words]. "
            'To compare whole words, use metric="gower".'
        )


def _noting_bins(data: Dataset) -> Dataset:
    names = [name for name, cut in zip(data.labels, encoders.continuous(data), strict=True) if cut]
    note = (
        f"For NMI, measurements are sorted into {encoders.bin_count(data)} bins of about equal "
        f"count: {listed(names)}. Without bins nearly every value is unique, and NMI is near 1."
    )
    return data.noting(note) if names and note not in data.notes else data


def require_few_enough(data: Dataset) -> None:
    """Refuse a matrix that would not fit in a laptop's memory."""
    if len(data) > MAX_POINTS:
        raise InputError(
            f"There are {len(data):,} points, and the limit is {MAX_POINTS:,}: their distances "
            f"would take {len(data) ** 2 * 8 / 1e9:,.1f} GB.\n"
            "Cluster a sample, such as data.sample(5000)."
        )


def distance_matrix(data: Dataset, metric: Metric) -> Array:
    """The distance between every two points, as a new square array.

    >>> distance_matrix(*prepare([10, 1, 5])).tolist()
    [[0.0, 9.0, 5.0], [9.0, 0.0, 4.0], [5.0, 4.0, 0.0]]
    """
    require_few_enough(data)
    if data.distances is not None:
        encoders.require_squarable(data.distances.max(), "The supplied distances")
        return data.distances.copy()
    rows = metric.encode(data)
    matrix = np.empty((len(data), len(data)))
    starts = range(0, len(data), BLOCK)
    slow = metric.name in ("own", "nmi") or rows.size * len(rows) > 1e9
    for start in progress(starts, "Measuring distances", len(starts), slow=slow):
        stop = start + BLOCK
        block = metric.compare(rows[start:stop], rows[start:])
        if metric.p != 2:  # Euclidean distances of checked coordinates need no second look
            _mend_or_refuse(block, data.labels[start:], metric)
        matrix[start:stop, start:] = block
        matrix[start:, start:stop] = block.T
    return matrix


def _mend_or_refuse(block: Array, labels: Sequence[str], metric: Metric) -> None:
    """Check that these are distances. The square at its left holds its pairs both ways round."""
    square = block[:, : len(block)]
    to_itself = np.diagonal(square).copy()
    np.fill_diagonal(square, 0)
    if not (block.min() >= 0 and block.max() < 1e150):
        i, j = np.argwhere(~((block >= 0) & (block < 1e150)))[0]
        pair = f'"{labels[min(i, j)]}" and "{labels[max(i, j)]}"'
        raise InputError(
            f"{pair} have no column in which both have a value.\nLeave one of them out."
            if metric is GOWER
            else f"With {metric.title}, {pair} are {block[i, j]:g} apart.\n"
            "A distance must be a finite number of at least 0."
        )
    noise = max(rounding_noise(block.max()), 1e-7)
    for i in np.flatnonzero(to_itself > noise)[:1]:
        raise InputError(
            f'Your metric puts "{labels[i]}" at {to_itself[i]:g} from itself, not at 0.\n'
            "If it measures similarity, return 1 minus that."
        )
    for i, j in np.argwhere(np.abs(square - square.T) > noise)[:1]:
        raise InputError(
            f'Your metric gives {square[i, j]:g} from "{labels[i]}" to "{labels[j]}", but '
            f"{square[j, i]:g} the other way.\nA distance must be the same both ways."
        )
    square[:] = np.minimum(square, square.T)


def cross_distances(data: Dataset, metric: Metric, rows: ArrayLike, others: ArrayLike) -> Array:
    """Only these rows and columns of the distance matrix."""
    rows, others = np.asarray(rows), np.asarray(others)
    if data.distances is not None:
        return np.asarray(data.distances[np.ix_(rows, others)])
    encoded = metric.encode(data)
    return metric.compare(encoded[rows], encoded[others])
