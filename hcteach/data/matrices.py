"""A Dataset from a matrix of distances or similarities: whole, a triangle, or a flat list."""

import math
from collections.abc import Iterable, Sequence, Sized
from dataclasses import replace
from functools import partial
from itertools import pairwise
from numbers import Real
from typing import Any, cast

import numpy as np
from numpy.typing import NDArray

from hcteach import limits
from hcteach.data.dataset import Array, Dataset, require_two_points
from hcteach.data.labels import default_labels, distinct, one_each
from hcteach.data.widening import rounding_noise, widened
from hcteach.errors import Choice, InputError, look_up
from hcteach.language import gettext, gettext_noop, ngettext, sentences

# Two cells this close, relative to their size, differ only by rounding (single precision's, too).
ROUNDING = 1e-6
KINDS = {
    "points": gettext_noop("Each row is a point"),
    "distances": gettext_noop("These are distances, so small numbers mean alike"),
    "similarities": gettext_noop("These are similarities, so large numbers mean alike"),
}


def of_distances(
    m: Any, labels: Iterable[object] | None = None, *, name: str = "", symmetrize: bool = False
) -> Dataset:
    """Points from the distances in a square matrix, either triangle, or a flat `pdist` vector.

    >>> of_distances([[9, 5], [4]]).distances.tolist()
    [[0.0, 9.0, 5.0], [9.0, 0.0, 4.0], [5.0, 4.0, 0.0]]
    """
    square, names = _symmetric(m, labels, 0, symmetrize)
    largest = np.abs(square).max()
    if fault := _first(np.abs(np.diagonal(square)) > rounding_noise(largest)):
        raise InputError(
            gettext(
                "The cell {cell} is {value}, but a point is at distance 0 from itself.",
                **_cell(square, names, fault[0], fault[0]),
            ),
            gettext("Correct the cell."),
            read_as("similarities"),
        )
    np.fill_diagonal(square, 0)
    if fault := _first(square < -rounding_noise(largest, 1e-14)):
        raise InputError(
            gettext(
                "The cell {cell} is {value}, but a distance cannot be negative.",
                **_cell(square, names, *fault),
            ),
            gettext("Correct the cell."),
            read_as("similarities"),
        )
    return Dataset(names, distances=np.maximum(square, 0, out=square), name=name)


def of_similarities(
    m: Any,
    labels: Iterable[object] | None = None,
    *,
    conversion: str = "subtract",
    name: str = "",
    symmetrize: bool = False,
) -> Dataset:
    """Points from their similarities, in any shape that `of_distances` takes."""
    root = look_up(conversion, {"subtract": False, "sqrt": True}, "conversion")
    formula = "√(2 × ({} − {}))" if root else "{} − {}"
    square, names = _symmetric(m, labels, 1, symmetrize)
    top = square[0, 0]
    noise = rounding_noise(np.abs(square).max())
    if fault := _first(np.abs(np.diagonal(square) - top) > noise):
        raise InputError(
            gettext(
                "The cell {cell} is {value}, but {first}–{first} is {top}.",
                **_cell(square, names, fault[0], fault[0]),
                first=names[0],
                top=f"{top:g}",
            ),
            gettext("Every point is equally like itself, so the diagonal must hold one number."),
        )
    if fault := _first(square > top + noise):
        raise InputError(
            gettext(
                "The cell {cell} is {value}, more than the {top} of a point with itself.",
                **_cell(square, names, *fault),
                top=f"{top:g}",
            ),
            gettext("Write the largest possible similarity on the diagonal."),
            read_as("distances"),
        )
    distances = np.maximum(top - square, 0)
    np.fill_diagonal(distances, 0)
    if root:
        distances = np.sqrt(2 * distances)
    first = f"{square[0, 1]:g}" if square[0, 1] >= 0 else f"({square[0, 1]:g})"
    note = gettext(
        "Similarities became distances: distance = {formula}. For {cell}, {example} = {distance}.",
        formula=formula.format(f"{top:g}", gettext("similarity")),
        cell=f"{names[0]}–{names[1]}",
        example=formula.format(f"{top:g}", first),
        distance=f"{distances[0, 1]:g}",
    )
    undo = partial(_similarity, float(top), root)
    return Dataset(names, distances=distances, similarity=undo, name=name, notes=(note,))


def _similarity(top: float, root: bool, distances: Array) -> Array:
    return top - (distances**2 / 2 if root else distances)


def refuse_a_matrix(values: Array, *, in_a_file: bool = False) -> None:
    """Stop distances or similarities from being taken for coordinates, as SciPy takes them.

    Two points in the plane, or points that all coincide, look like a matrix by pure chance.
    """
    n = len(values)
    if values.shape != (n, n) or n < 3 or (values == values[0, 0]).all():
        return
    diagonal = np.diagonal(values)
    largest = np.abs(values[np.isfinite(values)]).max(initial=0)
    if np.allclose(diagonal, 0, atol=rounding_noise(largest)):
        kind = "distances"
        cause = gettext_noop(
            "This {n} × {n} table looks like a matrix of distances: it has 0 all along its "
            "diagonal."
        )
    elif np.allclose(diagonal, 1) or (np.allclose(diagonal, largest) and np.mean(values > 0) > 0.5):
        kind = "similarities"
        cause = gettext_noop(
            "This {n} × {n} table looks like a matrix of similarities: it has {top} all along its "
            "diagonal."
        )
    else:
        return
    upper = np.triu_indices(n, 1)
    above, below = values[upper], values.T[upper]
    mirrored = np.isclose(above, below, atol=rounding_noise(largest, 0))
    one_triangle = (above.all() and not below.any()) or (below.all() and not above.any())
    # A matrix with a typo in it is still a matrix, but a table full of zeros is not.
    if mirrored.all() or one_triangle or np.mean(mirrored & (above != 0)) > 0.5:
        way = read_as(kind, in_a_file=in_a_file)
    elif np.mean((above > 0) & (below > 0) & (above != diagonal[0])) > 0.8 and (
        kind == "distances" or np.isclose(diagonal[0], largest)
    ):
        way = Choice(  # as with travel times, the way there may differ from the way back
            gettext("It is such a matrix, so average its two halves"),
            {"kind": kind, "symmetrize": True},
            "" if in_a_file else f"hc.from_{kind}(m, symmetrize=True)",
        )
    else:
        return
    raise InputError(
        gettext(cause, n=n, top=f"{diagonal[0]:g}"),
        gettext("Taking its rows for points would give a wrong tree."),
        way,
        read_as("points", in_a_file=in_a_file),
    )


def read_as(kind: str, *, in_a_file: bool = False) -> Choice:
    """The way out of an error that takes the same numbers for another kind of data."""
    return Choice(gettext(KINDS[kind]), {"kind": kind}, "" if in_a_file else f"hc.from_{kind}(m)")


def matrix_of_pairs(rows: Any) -> tuple[list[list[Any]], list[str]] | None:
    """The cells and the names of a matrix, if most pairs have a row such as ("A", "B", 5).

    >>> matrix_of_pairs([("A", "B", 5), ("A", "C", 9), ("B", "C", 3)])
    ([[nan, 5, 9], [nan, nan, 3], [nan, nan, nan]], ['A', 'B', 'C'])
    """
    if not isinstance(rows, list | tuple | np.ndarray) or getattr(rows, "ndim", 2) != 2:
        return None
    places: dict[str, int] = {}
    cells = {}
    for row in rows:
        if not isinstance(row, Sized) or isinstance(row, str) or len(row) != 3:
            return None
        *pair, value = cast(Sequence[Any], row)
        if not all(isinstance(name, str) or _is_whole(name) for name in pair):
            return None
        i, j = (places.setdefault(str(name).removesuffix(".0"), len(places)) for name in pair)
        if (i, j) in cells or len(places) ** 2 > 5 * len(rows):
            return None
        if isinstance(value, str) and value.isalpha() and value.lower() not in ("na", "nan"):
            return None
        cells[i, j] = value
    n, pairs = len(places), {frozenset(pair) for pair in cells if pair[0] != pair[1]}
    if any(name[:1].isalpha() for name in places):
        likely = n > 2 and len(pairs) > 0.75 * math.comb(n, 2)
    else:
        # Numbers may be coordinates. A grid of x, y and a height has every pair too, both ways.
        mirrored = all(cells.get((j, i), value) == value for (i, j), value in cells.items())
        whole = all(map(str.isdigit, places))
        likely = n > 3 and whole and mirrored and len(pairs) == math.comb(n, 2)
    if not likely:
        return None
    return [[cells.get((i, j), math.nan) for j in range(n)] for i in range(n)], list(places)


def _is_whole(x: object) -> bool:
    return isinstance(x, Real) and float(x).is_integer()


def may_be_pairs(*, in_a_file: bool = False) -> InputError:
    return InputError(
        gettext("This table looks like a list of pairs: each row has two points and one number."),
        gettext("Taking its rows for points would give a wrong tree."),
        *(read_as(kind, in_a_file=in_a_file) for kind in ("distances", "similarities", "points")),
    )


def nearest_shape(lengths: Sequence[int], n: int | None = None) -> list[int]:
    """The lengths that these rows should have: those of the square or triangle most like them.

    With `n` rows for n points, the first or the last may be empty.

    >>> nearest_shape([1, 2, 2, 4])
    [1, 2, 3, 4]
    """
    r = len(lengths)
    shapes = [[r] * r, list(range(1, r + 1)), list(range(r, 0, -1))]
    if n == r:
        shapes += [list(range(r)), list(range(r - 1, -1, -1))]
    return min(shapes, key=lambda shape: len(misfits(lengths, shape)))


def misfits(lengths: Sequence[int], shape: Sequence[int]) -> list[int]:
    return [i for i, length in enumerate(lengths) if length != shape[i]]


def wrong_length(place: str, count: int, needed: int) -> str:
    """`place` is a row or a line, as in "Line 4"."""
    return ngettext(
        "{place} has {n} number, but the other rows leave room for exactly {needed}.",
        "{place} has {n} numbers, but the other rows leave room for exactly {needed}.",
        count,
        place=place,
        needed=needed,
    )


def long_edge(rows: Sequence[Array]) -> Array:
    """The cells of a triangle that are its diagonal, if it has one."""
    lower = len(rows[0]) < len(rows[-1])
    return np.array([row[-1 if lower else 0] for row in rows])


def is_diagonal(edge: Array, value: float) -> bool:
    """Whether the edge holds this value throughout, but for a typo."""
    return bool(np.mean(np.isclose(edge, value, atol=0) | np.isnan(edge)) > 0.5)


def tops_the_rest(edge: Array, rows: Sequence[Array]) -> bool:
    """Whether the edge holds one number and no cell is larger, as in a matrix of similarities."""
    cells = np.concatenate(rows).round(6)
    top = edge[0].round(6)
    return bool((edge.round(6) == top).all() and (cells < top).any() and not (cells > top).any())


def _first(faulty: NDArray[np.bool_]) -> tuple[int, ...]:
    """The place of the first True, reading row by row. It is empty if there is none."""
    return tuple(np.argwhere(faulty)[0]) if faulty.any() else ()


def _cell(square: Array, names: Sequence[str], i: int, j: int) -> dict[str, str]:
    """The places {cell} and {value} of a message."""
    return {"cell": f"{names[i]}–{names[j]}", "value": f"{square[i, j]:g}"}


def _symmetric(
    m: Any, labels: Iterable[object] | None, diagonal: float, symmetrize: bool
) -> tuple[Array, tuple[str, ...]]:
    """The full matrix and the names of its points. `diagonal` stands in for a missing one."""
    if pairs := matrix_of_pairs(m):
        m, labels = pairs[0], pairs[1] if labels is None else labels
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

    if fault := _first(~np.isfinite(square)):
        cell = _cell(square, names, *fault)["cell"]
        raise InputError(
            gettext("The cell {cell} has no value.", cell=cell)
            if np.isnan(square[fault])
            else gettext("The cell {cell} is infinite.", cell=cell),
            gettext("Every pair needs a number."),
        )
    if (square != square.T).any():
        noise = rounding_noise(np.abs(square).max(), 1e-14)
        close = np.isclose(square, square.T, rtol=ROUNDING, atol=noise)
        if not symmetrize and (fault := _first(~close)):
            i, j = fault
            raise InputError(
                gettext(
                    "The cell {a}–{b} is {value}, but its mirror {b}–{a} is {other}.",
                    a=names[i],
                    b=names[j],
                    value=f"{square[i, j]:.10g}",
                    other=f"{square[j, i]:.10g}",
                ),
                gettext("A pair has one value. Correct one of the cells."),
                Choice(gettext("Average the two halves"), {"symmetrize": True}),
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
        cause = gettext(
            "The rows of this matrix hold {counts} numbers, which is neither a square nor a "
            "triangle.",
            counts=", ".join(map(str, lengths[:12])) or 0,
        )
        shape = nearest_shape(lengths)
        if len(odd := misfits(lengths, shape)) == 1:
            place = gettext("Row {row}", row=str(odd[0] + 1 + _is_empty(rows[0])))
            cause = sentences(wrong_length(place, lengths[odd[0]], shape[odd[0]]), cause)
        raise InputError(
            cause,
            gettext("Four points need rows of 4, 4, 4, 4 or 3, 2, 1 or 1, 2, 3 numbers."),
            read_as("points"),
        )
    edge = long_edge(numbers)
    # The long edge is the diagonal if the names say so, or if it looks like one.
    out_of_more = diagonal > 0 and edge[0] > diagonal and tops_the_rest(edge, numbers)
    looks_so = is_diagonal(edge, diagonal) or out_of_more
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
            gettext(
                "A flat list of {count} numbers is not one for each pair: {n} points have {pairs} "
                "pairs, and {next_n} have {next_pairs}.",
                count=len(vector),
                n=n,
                pairs=n * (n - 1) // 2,
                next_n=n + 1,
                next_pairs=n * (n + 1) // 2,
            ),
            "",
            replace(read_as("points"), label=gettext("These are points on a line")),
        )
    starts = np.cumsum([0, *range(n - 1, 0, -1)])
    return [vector[start:end] for start, end in pairwise(starts)]


def _is_empty(row: Any) -> bool:
    return isinstance(row, Sized) and len(row) == 0


def _numbers(row: Any, i: int) -> Array:
    try:
        if not np.iscomplexobj(row) and np.ndim(row) == 1:
            return widened(np.asarray(row))
    except (TypeError, ValueError, OverflowError) as error:
        raise InputError(
            f"Row {i + 1} of the matrix cannot be used: {error}.", "Give names as labels=."
        ) from None
    raise InputError(f"Row {i + 1} of the matrix is not a flat row of real numbers.")


def _refuse_too_many(n: int) -> None:
    if n > limits.TREE_POINTS:
        raise InputError(
            gettext(
                "This matrix is for {n} points, and the limit is {limit}.",
                n=n,
                limit=limits.TREE_POINTS,
            ),
            "",
            Choice(gettext("Compute the distances of a sample"), code="data.sample(2000)"),
        )
