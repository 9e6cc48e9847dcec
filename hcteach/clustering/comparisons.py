"""The distances from each row of one encoded table to each row of another."""

from collections.abc import Callable
from typing import Any

import numpy as np

from hcteach.clustering.information import nmi
from hcteach.data.dataset import Array
from hcteach.data.widening import rounding_noise
from hcteach.errors import InputError


def by_scipy(name: Any, x: Array, y: Array, **options: Any) -> Array:
    """SciPy's distance of this name."""
    from scipy.spatial.distance import cdist

    # SciPy reads all of y for each row of x. Long rows are quicker when y fits in the cache.
    if x.shape[1] > 30 and len(x) < len(y):
        return np.asarray(cdist(y, x, name, **options)).T
    return np.asarray(cdist(x, y, name, **options))


def straight_line(x: Array, y: Array) -> Array:
    """Euclidean distances.

    >>> straight_line(np.array([[0., 0]]), np.array([[3., 4], [0, 1]])).tolist()
    [[5.0, 1.0]]
    """
    if x.size * len(y) > 5000:
        return by_scipy("euclidean", x, y)
    # For a class-sized table, importing SciPy would take far longer than the whole clustering.
    squares = ((a[:, None] - b) ** 2 for a, b in zip(x.T, y.T, strict=True))
    return np.asarray(np.sqrt(sum(squares)))


def minkowski(x: Array, y: Array, p: float) -> Array:
    """Minkowski distances."""
    if p in (1, 2):
        return by_scipy("minkowski", x, y, p=p)
    # As shares of the largest difference, no power overflows or vanishes, however large p is.
    largest = by_scipy("chebyshev", x, y)
    unit = np.where(largest > 0, largest, 1)
    total = sum((np.abs(a[:, None] - b) / unit) ** p for a, b in zip(x.T, y.T, strict=True))
    return np.asarray(largest * total ** (1 / p))


def one_minus_cosine(x: Array, y: Array) -> Array:
    """Cosine distances between rows of length 1."""
    # 1 − cos is half the squared distance. That form keeps its digits when the angle is small,
    # so rows that point the same way can be tied at exactly 0.
    distances = by_scipy("sqeuclidean", x, y) / 2
    distances[distances < 1e-24] = 0
    return distances


def differing_columns(x: Array, y: Array) -> Array:
    """Hamming distances, as counts. SciPy gives the share."""
    return np.asarray(np.rint(by_scipy("hamming", x, y) * x.shape[1]))


def gower_terms(a: Array, b: Array) -> Array:
    """How far apart two encoded rows are in each column, from 0 to 1. NaN is a gap."""
    # The codes of two different categories are 1 or more apart.
    return np.asarray(np.minimum(np.abs(a - b), 1))


def gower(x: Array, y: Array) -> Array:
    """The mean of `gower_terms` over the columns that both rows have, or NaN if there is none."""
    total, known = np.zeros((2, len(x), len(y)))
    for a, b in zip(x.T, y.T, strict=True):
        terms = gower_terms(a[:, None], b)
        total += np.fmax(terms, 0)
        known += ~np.isnan(terms)
    return np.asarray(np.divide(total, known, out=np.full_like(total, np.nan), where=known > 0))


def one_minus_nmi(x: Array, y: Array) -> Array:
    """1 − NMI, between rows of codes."""
    return 1 - np.array([nmi(row, y) for row in x])


def by_function(function: Callable[[Array, Array], Any], x: Array, y: Array) -> Array:
    """A user's function of two points, called for each pair."""
    answers = np.array([[one_number(function(a, b), "metric") for b in y] for a in x])
    # A formula such as 1 − cos can miss 0 by a rounding error.
    noise = max(1e-12, rounding_noise(np.abs(answers[np.isfinite(answers)]).max(initial=0), 0))
    return np.where((answers < 0) & (answers > -noise), 0, answers)


def one_number(answer: Any, what: str) -> float:
    """What a user's function returned, if that is a number."""
    try:
        return float(answer.item() if isinstance(answer, np.ndarray) else answer)
    except (TypeError, ValueError):
        hint = " Is its `return` missing?" if answer is None else ""
        raise InputError(f"Your {what} must return one number, not {answer!r}.{hint}") from None
