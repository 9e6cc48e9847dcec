"""The metrics' arithmetic: the distance from each row of one table to each row of another."""

from collections.abc import Callable
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from hcteach.data.dataset import Array
from hcteach.data.widening import rounding_noise
from hcteach.errors import InputError

Formula: TypeAlias = Callable[[Array, Array], Array]

CELLS = 16_000  # differences held at a time: about what a processor's cache takes
MANY_POINTS = 500  # with more, SciPy's speed repays the time that its import takes


def over_columns(term: np.ufunc, combine: np.ufunc, x: Array, y: Array) -> Array:
    """Subtract two rows, make a `term` of each column's difference, and `combine` the terms.

    >>> over_columns(np.abs, np.add, np.array([[0., 0]]), np.array([[3., 4], [0, 1]])).tolist()
    [[7.0, 1.0]]
    """
    distances = np.empty((len(x), len(y)))
    # With the columns first, the terms are added from left to right, and so round as R's do.
    xs, ys = x.T[:, :, None], np.ascontiguousarray(y.T)[:, None, :]
    at_once = max(1, CELLS // y.size)
    scratch = np.empty((y.shape[1], min(at_once, len(x)), len(y)))  # new memory is slow
    for start in range(0, len(x), at_once):
        rows = slice(start, start + at_once)
        terms = np.subtract(xs[:, rows], ys, out=scratch[:, : len(x) - start])
        combine.reduce(term(terms, out=terms), out=distances[rows])
    return distances


def squared_line(x: Array, y: Array) -> Array:
    """Squared Euclidean distances."""
    return over_columns(np.square, np.add, x, y)


def straight_line(x: Array, y: Array) -> Array:
    """Euclidean distances."""
    return np.sqrt(squared_line(x, y))


def city_blocks(x: Array, y: Array) -> Array:
    """Manhattan distances."""
    return over_columns(np.abs, np.add, x, y)


def largest_difference(x: Array, y: Array) -> Array:
    """Maximum distances."""
    return over_columns(np.abs, np.maximum, x, y)


def minkowski(x: Array, y: Array, p: float) -> Array:
    """Minkowski distances."""
    # As shares of the largest difference, no power overflows or vanishes, however large p is.
    largest = largest_difference(x, y)
    unit = np.where(largest > 0, largest, 1)
    total = sum((np.abs(a[:, None] - b) / unit) ** p for a, b in zip(x.T, y.T, strict=True))
    return np.asarray(largest * total ** (1 / p))


def one_minus_cosine(x: Array, y: Array, squared: Formula = squared_line) -> Array:
    """Cosine distances between rows of length 1."""
    # 1 − cos is half the squared distance. That form keeps its digits when the angle is small,
    # so rows that point the same way can be tied at exactly 0.
    distances = squared(x, y) / 2
    distances[distances < 1e-24] = 0
    return distances


def differing_share(x: Array, y: Array) -> Array:
    """Simple matching distances."""
    return np.array([(row != y).mean(axis=1) for row in x])


def differing_columns(x: Array, y: Array, share: Formula = differing_share) -> Array:
    """Hamming distances, as counts."""
    return np.asarray(np.rint(share(x, y) * x.shape[1]))


def unshared_features(x: Array, y: Array) -> Array:
    """Jaccard distances between rows of 0 and 1. Two rows with no feature are at 0."""
    both = x @ y.T
    either = x.sum(axis=1)[:, None] + y.sum(axis=1) - both
    return np.asarray((either - both) / np.maximum(either, 1))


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


def entropy(codes: ArrayLike) -> Array:
    """How hard it is to guess a code, in bits. A table gives one answer for each row.

    >>> entropy([[0, 0, 0, 0], [0, 0, 1, 1], [0, 1, 2, 3]]).tolist()
    [0.0, 1.0, 2.0]
    """
    ordered = np.sort(codes, axis=-1)
    m = ordered.shape[-1]
    starts_a_run = np.flatnonzero(np.diff(ordered, axis=-1, prepend=-1))
    shares = np.diff(starts_a_run, append=ordered.size) / m
    bits = np.bincount(starts_a_run // m, weights=-shares * np.log2(shares))
    return np.asarray(bits, dtype=float).reshape(ordered.shape[:-1])


def entropies(a: ArrayLike, b: ArrayLike) -> tuple[Array, Array, Array]:
    """The entropy of a, of b, and of the two read together as pairs."""
    a, b = np.asarray(a, dtype=np.int64), np.asarray(b, dtype=np.int64)
    return entropy(a), entropy(b), entropy(a * (b.max() + 1) + b)


def nmi(a: ArrayLike, b: ArrayLike) -> Array:
    """The information that a and b share, over their mean entropy, as in scikit-learn.

    `b` may be a table, to compare `a` with each of its rows.

    >>> nmi([0, 0, 1, 1], [[1, 1, 0, 0], [0, 1, 0, 1]]).tolist()
    [1.0, 0.0]
    """
    h_a, h_b, h_both = entropies(a, b)
    total = h_a + h_b
    # Two constant rows hold no information, and agree perfectly.
    score = np.divide(2 * (total - h_both), total, out=np.ones(np.shape(total)), where=total > 0)
    # Sums of logarithms miss the two ends of the scale by a rounding error.
    return np.where(np.abs(score - 0.5) > 0.5 - 1e-13, score.round().clip(0, 1) + 0.0, score)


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


def by_scipy(name: Any, x: Array, y: Array) -> Array:
    """The same numbers from SciPy, which is worth its import for `MANY_POINTS`."""
    from scipy.spatial.distance import cdist

    # SciPy reads all of y for each row of x. Long rows are quicker when y fits in the cache.
    if x.shape[1] > 30 and len(x) < len(y):
        return np.asarray(cdist(y, x, name)).T
    return np.asarray(cdist(x, y, name))
