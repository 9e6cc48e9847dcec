"""Metrics: how far apart two points are. Each is a record, with its rule in words."""

import math
import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from numbers import Real
from typing import Any, TypeAlias

from hcteach.clustering import encoders, formulas
from hcteach.clustering.formulas import MANY_POINTS, Formula, by_scipy
from hcteach.data.dataset import Array, Dataset
from hcteach.data.points import Data
from hcteach.errors import Choice, InputError, look_up
from hcteach.language import gettext, gettext_noop, listed
from hcteach.reading.inputs import as_dataset


@dataclass(frozen=True, repr=False)
class Metric:
    """A metric encodes the table, and then compares its rows."""

    name: str
    label: str
    in_words: str
    compare: Formula  # from each row of one table to each row of another
    faster: Formula | None = None  # the same by SciPy, for many points
    encode: Callable[[Dataset], Array] = encoders.coordinates
    mixed: bool = False  # whether it takes categories
    p: float | None = None  # the power, in Minkowski's family
    detail: str = ""  # fills that place in the label

    @property
    def title(self) -> str:
        return gettext(self.label, detail=self.detail)

    @property
    def meaning(self) -> str:
        """`in_words`, in the reader's language."""
        return gettext(self.in_words)

    def formula_for(self, points: int) -> Formula:
        return self.faster if self.faster and points > MANY_POINTS else self.compare

    def __repr__(self) -> str:
        return f"{self.title}: {self.meaning}"

    def __reduce__(self) -> Any:
        # A copy of a built-in metric must be the same object, since callers ask `is`.
        if globals().get(self.name.upper()) is self:
            return self.name.upper()
        return Metric, tuple(vars(self).values())


MetricLike: TypeAlias = str | Metric | Callable[[Array, Array], Any]


def minkowski(p: float = 2) -> Metric:
    """Minkowski's distance with the power p. The text "minkowski(3)" names it too.

    >>> from hcteach import distances
    >>> distances([(0, 0), (3, 4)], minkowski(1)).distances.tolist()
    [[0.0, 7.0], [7.0, 0.0]]
    """
    if not isinstance(p, Real) or not p > 0:
        raise InputError(f'Minkowski\'s p must be above 0, as in "minkowski(3)", not {p!r}.')
    if p == math.inf:
        return MAXIMUM
    general = Metric(
        name="minkowski",
        label=gettext_noop("Minkowski distance (p = {detail})"),
        in_words=gettext_noop(
            "raise each difference to the power p, add them up, and take the p-th root"
        ),
        compare=partial(formulas.minkowski, p=float(p)),
        p=float(p),
        detail=f"{p:g}",
    )
    same = {1.0: MANHATTAN, 2.0: EUCLIDEAN}.get(float(p))
    return replace(general, compare=same.compare, faster=same.faster) if same else general


EUCLIDEAN = Metric(
    name="euclidean",
    label=gettext_noop("Euclidean distance"),
    in_words=gettext_noop(
        "the straight line between two points: the root of the sum of squared differences"
    ),
    compare=formulas.straight_line,
    faster=partial(by_scipy, "euclidean"),
    p=2,
)
SQEUCLIDEAN = Metric(
    name="sqeuclidean",
    label=gettext_noop("squared Euclidean distance"),
    in_words=gettext_noop("the sum of the squared differences"),
    compare=formulas.squared_line,
    faster=partial(by_scipy, "sqeuclidean"),
)
MANHATTAN = Metric(
    name="manhattan",
    label=gettext_noop("Manhattan distance"),
    in_words=gettext_noop("the sum of the differences, without their signs"),
    compare=formulas.city_blocks,
    faster=partial(by_scipy, "cityblock"),
    p=1,
)
MAXIMUM = Metric(
    name="maximum",
    label=gettext_noop("maximum distance"),
    in_words=gettext_noop("the largest difference in any one column"),
    compare=formulas.largest_difference,
    faster=partial(by_scipy, "chebyshev"),
)
MAHALANOBIS = Metric(
    name="mahalanobis",
    label=gettext_noop("Mahalanobis distance"),
    in_words=gettext_noop(
        "the straight line, once the columns are made uncorrelated and of variance 1"
    ),
    encode=encoders.whitened,
    compare=formulas.straight_line,
    faster=partial(by_scipy, "euclidean"),
)
COSINE = Metric(
    name="cosine",
    label=gettext_noop("cosine distance"),
    in_words=gettext_noop(
        "1 minus the cosine of the angle between two points, seen from the origin"
    ),
    encode=encoders.directions,
    compare=formulas.one_minus_cosine,
    faster=partial(formulas.one_minus_cosine, squared=partial(by_scipy, "sqeuclidean")),
)
CORRELATION = Metric(
    name="correlation",
    label=gettext_noop("correlation distance"),
    in_words=gettext_noop("1 minus the correlation between the two"),
    encode=encoders.profiles,
    compare=formulas.one_minus_cosine,
    faster=partial(formulas.one_minus_cosine, squared=partial(by_scipy, "sqeuclidean")),
)
MATCHING = Metric(
    name="matching",
    label=gettext_noop("simple matching distance"),
    in_words=gettext_noop("the share of the columns in which two points differ"),
    encode=encoders.complete,
    compare=formulas.differing_share,
    faster=partial(by_scipy, "hamming"),  # SciPy's name for the share
    mixed=True,
)
HAMMING = Metric(
    name="hamming",
    label=gettext_noop("Hamming distance"),
    in_words=gettext_noop("the number of columns in which two points differ"),
    encode=encoders.complete,
    compare=formulas.differing_columns,
    faster=partial(formulas.differing_columns, share=partial(by_scipy, "hamming")),
    mixed=True,
)
JACCARD = Metric(
    name="jaccard",
    label=gettext_noop("Jaccard distance"),
    in_words=gettext_noop(
        "of the features that either point has, the share that only one of them has"
    ),
    encode=encoders.presences,
    compare=formulas.unshared_features,
    mixed=True,
)
GOWER = Metric(
    name="gower",
    label=gettext_noop("Gower distance"),
    in_words=gettext_noop(
        "the mean over the columns that both points have: 0 or 1 for a category, and for "
        "a number the difference as a share of the column's range"
    ),
    encode=encoders.by_range,
    compare=formulas.gower,
    mixed=True,
)
NMI = Metric(
    name="nmi",
    label=gettext_noop("1 − NMI"),
    in_words=gettext_noop(
        "1 minus the information that the two share, as a share of their mean entropy"
    ),
    encode=encoders.binned,
    compare=formulas.one_minus_nmi,
    mixed=True,
)
SUPPLIED = Metric(
    name="supplied",
    label=gettext_noop("supplied distances"),
    in_words=gettext_noop("the distance that the matrix gives"),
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
    named = name.isidentifier()
    return Metric(
        name="own",
        label=gettext_noop("your metric {detail}") if named else gettext_noop("your metric"),
        in_words=gettext_noop("the number that your function returns for the two points"),
        detail=name,
        encode=encoders.as_given,
        compare=partial(formulas.by_function, function),
    )


def prepare(data: Data, metric: MetricLike = "euclidean") -> tuple[Dataset, Metric]:
    """The points and the metric that a call asks for, if they go together."""
    found = find_metric(metric)
    dataset = as_dataset(data, mixed=found.mixed)
    if dataset.distances is not None:
        if found not in (EUCLIDEAN, SUPPLIED):
            raise InputError(
                gettext(
                    "These points are given by their distances, so there are no columns on which "
                    "to measure {metric}.",
                    metric=found.title,
                ),
                gettext("Leave the metric out, or give the table of points."),
            )
        return dataset, SUPPLIED
    if found is SUPPLIED:
        raise InputError("These points have coordinates, not supplied distances. Name a metric.")
    if found is not NMI and (coded := sorted(dataset.category_rows.intersection(dataset.labels))):
        raise InputError(
            gettext(
                "These rows are variables, each with categories of its own: {names}.",
                names=listed(coded),
            ),
            "",
            Choice(gettext("Compare them by the information that they share"), {"metric": "nmi"}),
        )
    if found in (HAMMING, MATCHING, JACCARD):
        encoders.refuse_whole_words(dataset)
    found.encode(dataset)  # it refuses what it cannot encode
    return (encoders.noting_bins(dataset) if found is NMI else dataset), found
