"""A Dataset from a matrix of distances or similarities: whole, a triangle, or a flat list."""

import math
from collections.abc import Iterable, Sized
from functools import partial
from itertools import pairwise
from typing import Any

import numpy as np

from hcteach import limits
from hcteach.data.dataset import Array, Dataset, require_two_points
from hcteach.data.labels import default_labels, distinct, one_each
from hcteach.data.widening import rounding_noise, widened
from hcteach.errors import InputError, look_up

# Two cells this close, relative to their size, differ only by rounding (single precision's, too).
ROUNDING = 1e-6


def of_distances(m: Any, labels: Iterable[object] | None = None, *, name: str = "") -> Dataset:
    """Points from the distances in a square matrix, either triangle, or a flat `pdist` vector.

    >>> of_distances([[9, 5], [4]]).distances.tolist()
    [[0.0, 9.0, 5.0], [9.0, 0.0, 4.0], [5.0, 4.0, 0.0]]
    """
    square, names = _symmetric(m, labels, diagonal=0)
    largest = np.abs(square).max()
    for (i,) in np.argwhere(np.abs(np.diagonal(square)) > rounding_noise(largest))[:1]:
        raise InputError(
            f"The cell {names[i]}–{names[i]} is {square[i, i]:g}, but a point is at distance 0 "
            "from itself.\nCorrect the cell. If large numbers mean alike, use hc.from_similarities."
        )
    np.fill_diagonal(square, 0)
    for i, j in np.argwhere(square < -rounding_noise(largest, 1e-14))[:1]:
        raise InputError(
            f"The cell {names[i]}–{names[j]} is {square[i, j]:g}, but a distance cannot be "
            "negative.\nCorrect the cell. If these are correlations, use hc.from_similarities."
        )
    return Dataset(names, distances=np.maximum(square, 0, out=square), name=name)


def of_similarities(
    m: Any, labels: Iterable[object] | None = None, *, conversion: str = "subtract", name: str = ""
) -> Dataset:
    """Points from their similarities, in any shape that `of_distances` takes."""
    root = look_up(conversion, {"subtract": False, "sqrt": True}, "conversion")
    formula = "√(2 × ({} − {}))" if root else "{} − {}"
    square, names = _symmetric(m, labels, diagonal=1)
    top = square[0, 0]
    noise = rounding_noise(np.abs(square).max())
    for (i,) in np.argwhere(np.abs(np.diagonal(square) - top) > noise)[:1]:
        raise InputError(
            f"The cell {names[i]}–{names[i]} is {square[i, i]:g}, but {names[0]}–{names[0]} is "
            f"{top:g}.\nEvery point is equally like itself, so the diagonal must hold one number."
        )
    for i, j in np.argwhere(square > top + noise)[:1]:
        raise InputError(
            f"The cell {names[i]}–{names[j]} is {square[i, j]:g}, more than the {top:g} of a point "
            "with itself.\nWrite the largest possible similarity on the diagonal. "
            "If small numbers mean alike, use hc.from_distances."
        )
    distances = np.maximum(top - square, 0)
    np.fill_diagonal(distances, 0)
    if root:
        distances = np.sqrt(2 * distances)
    first = f"{square[0, 1]:g}" if square[0, 1] >= 0 else f"({square[0, 1]:g})"
    note = (
        f"Similarities became distances: distance = {formula.format(f'{top:g}', 'similarity')}. "
        f"For {names[0]}–{names[1]}, {formula.format(f'{top:g}', first)} = {distances[0, 1]:g}."
    )
    undo = partial(_similarity, float(top), root)
    return Dataset(names, distances=distances, similarity=undo, name=name, notes=(note,))


def _similarity(top: float, root: bool, distances: Array) -> Array:
    return top - (distances**2 / 2 if root else distances)


def _symmetric(
    m: Any, labels: Iterable[object] | None, diagonal: float
) -> tuple[Array, tuple[str, ...]]:
    """The full matrix and the names of its points. `diagonal` stands in for a missing one."""
    given = list(labels) if isinstance(labels, Iterable) else labels
    square = _square(m, diagonal, len(given) if isinstance(given, list) else None)
    n = len(square)
    names = default_labels(n) if given is None else distinct(one_each(given, n, "labels"))

    # A triangle is often stored in a square whose other half is zeros.
    filled = np.nan_to_num(square) != 0
    if not np.tril(filled, -1).any() or not np.triu(filled, 1).any():
        square = np.where(filled.T & ~filled, square.T, square)
    square = np.where(np.isnan(square), square.T, square)
    np.fill_diagonal(square, np.where(np.isnan(square.diagonal()), diagonal, square.diagonal()))

    for i, j in np.argwhere(~np.isfinite(square))[:1]:
        fault = "has no value" if np.isnan(square[i, j]) else "is infinite"
        raise InputError(f"The cell {names[i]}–{names[j]} {fault}. Every pair needs a number.")
    if (square != square.T).any():
        noise = rounding_noise(np.abs(square).max(), 1e-14)
        close = np.isclose(square, square.T, rtol=ROUNDING, atol=noise)
        for i, j in np.argwhere(~close)[:1]:
            raise InputError(
                f"The cell {names[i]}–{names[j]} is {square[i, j]:.10g}, but its mirror "
                f"{names[j]}–{names[i]} is {square[j, i]:.10g}.\nA pair has one value. "
                "Correct one of the cells, or average the two halves with (m + m.T) / 2."
            )
        square = square / 2 + square.T / 2
    return square, names


def _square(m: Any, diagonal: float, named: int | None) -> Array:
    """Each number in its cell of an n × n array, with NaN where none was given."""
    if not isinstance(m, Iterable) or getattr(m, "ndim", 1) == 0:
        raise InputError(f"A matrix is a list of rows, a flat list or text, not {m!r}.")
    rows = np.asarray(m) if hasattr(m, "__array__") else list(m)
    if len(rows) == 0:
        require_two_points(0)
    if not isinstance(rows[0], Sized) or isinstance(rows[0], str):
        rows = _rows_of_a_vector(rows)
        named = len(rows) + 1  # a vector never holds the diagonal
    _refuse_too_many(len(rows))
    numbers = [_numbers(row, i) for i, row in enumerate(rows) if not _is_empty(row)]
    lengths = [len(row) for row in numbers]
    r = len(numbers)
    if r > 1 and lengths == [r] * r:
        return np.array(numbers)
    if r == 1 and lengths[0] > 1:  # MATLAB's pdist gives one row
        return _square(numbers[0], diagonal, named)
    lower = lengths == list(range(1, r + 1))
    if not r or not (lower or lengths == list(range(r, 0, -1))):
        raise InputError(
            f"The rows of this matrix hold {', '.join(map(str, lengths[:12])) or 0} numbers, which "
            "is neither a square nor a triangle.\nFour points need rows of 4, 4, 4, 4 or 3, 2, 1 "
            "or 1, 2, 3 numbers. If each row is a point, use hc.from_points."
        )
    edge = np.array([row[-1 if lower else 0] for row in numbers])
    # The long edge is the diagonal if the names say so, or if it looks like one but for a typo.
    looks_so = np.mean(np.isclose(edge, diagonal, atol=0) | np.isnan(edge)) > 0.5
    n = r if named == r or (named != r + 1 and looks_so) else r + 1
    require_two_points(n)
    square = np.full((n, n), np.nan)
    for i, row in enumerate(numbers):
        if lower:
            square[i + n - r, : len(row)] = row
        else:
            square[i, n - len(row) :] = row
    return square


def _rows_of_a_vector(vector: Any) -> list[Any]:
    n = (1 + math.isqrt(1 + 8 * len(vector))) // 2
    _refuse_too_many(n)
    if n * (n - 1) // 2 != len(vector):
        raise InputError(
            f"A flat list of {len(vector)} numbers is not one for each pair: {n} points have "
            f"{n * (n - 1) // 2} pairs, and {n + 1} have {n * (n + 1) // 2}.\n"
            "If these are points on a line, use hc.from_points."
        )
    starts = np.cumsum([0, *range(n - 1, 0, -1)])
    return [vector[start:end] for start, end in pairwise(starts)]


def _is_empty(row: Any) -> bool:
    return isinstance(row, Sized) and len(row) == 0


def _numbers(row: Any, i: int) -> Array:
    try:
        if not np.iscomplexobj(row) and np.ndim(row) == 1:
            return widened(np.asarray(row))
        cause = "it is not a flat row of real numbers"
    except (TypeError, ValueError, OverflowError) as error:
        cause = str(error)
    raise InputError(f"Row {i + 1} of the matrix cannot be used: {cause}.\nGive names as labels=.")


def _refuse_too_many(n: int) -> None:
    if n > limits.TREE_POINTS:
        raise InputError(
            f"This matrix is for {n:,} points, and the limit is {limits.TREE_POINTS:,}.\n"
            "Compute the distances of a sample, such as data.sample(2000)."
        )
