"""What a metric does to the table before it compares two rows.

Each function looks at the whole table and returns a row for each point. After that, the
distance between two points depends on their two rows alone.
"""

import math

import numpy as np
from numpy.typing import NDArray

from hcteach.data.dataset import Array, Dataset
from hcteach.data.labels import short
from hcteach.data.points import refuse_gaps
from hcteach.errors import Choice, InputError
from hcteach.language import gettext, listed, ngettext

NOISE = 1e-13  # a spread this small, beside the size of the values, is rounding
YES = frozenset({"yes", "y", "true", "t", "present", "1", "+"})
NO = frozenset({"no", "n", "false", "f", "absent", "0", "-"})


def as_given(data: Dataset) -> Array:
    """The table itself."""
    assert data.values is not None, "a supplied matrix is never encoded"
    return data.values


def coordinates(data: Dataset) -> Array:
    """The table itself, if the squares of its differences fit in a float."""
    values = as_given(data)
    half_spread = np.ptp(values / 2, axis=0)
    widest = half_spread.argmax()
    require_squarable(half_spread[widest], data.columns[widest])
    return values


def require_squarable(size: float, column: str | None = None) -> None:
    """Refuse a column, or else supplied distances, whose squares would not fit in a float."""
    if not size or 1e-100 < size < 1e100:
        return
    if column is None and size > 1:
        cause = gettext("The supplied distances are too large to compute with.")
    elif column is None:
        cause = gettext("The supplied distances are too small to compute with.")
    elif size > 1:
        cause = gettext(
            'The numbers in column "{name}" are too large to compute with.', name=column
        )
    else:
        cause = gettext(
            'The numbers in column "{name}" are too small to compute with.', name=column
        )
    raise InputError(
        cause,
        gettext("Change their unit, so that they differ by more than 1e-100 and less than 1e100."),
    )


def whitened(data: Dataset) -> Array:
    """Coordinates with variance 1 and no correlation, in which Euclidean is Mahalanobis."""
    values = coordinates(data)
    n, p = values.shape
    if n <= p:
        cause = gettext(
            "Mahalanobis distance needs more points than columns, not {n} and {p}: the covariance "
            "matrix is singular.",
            n=n,
            p=p,
        )
        raise InputError(cause, gettext("Use fewer columns."), _use_euclidean())
    if (constant := _constant(values.T)).any():
        column = int(constant.argmax())
        cause = gettext(
            'Column "{name}" is constant, so the covariance matrix is singular and Mahalanobis '
            "distance is not defined.",
            name=data.columns[column],
        )
        raise InputError(cause, "", *data.ways_without(column), _use_euclidean())
    centred = _length_one((values - values.mean(axis=0)).T).T
    # R's diagonal says how much of each column the columns before it leave unexplained.
    r = np.linalg.qr(centred, mode="r")
    if (explained := np.abs(np.diagonal(r)) < 1e-7).any():
        column = int(explained.argmax())
        cause = gettext(
            'Column "{name}" can be computed from {others}, so the covariance matrix is singular '
            "and Mahalanobis distance is not defined.",
            name=data.columns[column],
            others=listed(data.columns[:column]),
        )
        raise InputError(cause, "", *data.ways_without(column), _use_euclidean())
    # Unlike @, einsum rounds every row alike, so equal points stay exactly equal.
    return np.asarray(np.einsum("ij,jk->ik", centred, np.linalg.inv(r)) * math.sqrt(n - 1))


def directions(data: Dataset) -> Array:
    """Each row shrunk to length 1: only its direction is left."""
    values = as_given(data)
    if (zero := ~values.any(axis=1)).any():
        cause = gettext(
            'Row {row} ("{label}") is all zeros, so it has no direction and no cosine distance.',
            **_row(data, zero.argmax()),
        )
        raise InputError(cause, gettext("Leave the row out."), _use_euclidean())
    return _length_one(values)


def profiles(data: Dataset) -> Array:
    """Each row less its own mean, shrunk to length 1: only its ups and downs are left."""
    values = coordinates(data)
    if values.shape[1] < 2:
        cause = gettext(
            "Correlation compares the ups and downs along two rows, and these rows have one column."
        )
        raise InputError(cause, "", _use_euclidean())
    if (constant := _constant(values)).any():
        cause = gettext(
            'Row {row} ("{label}") is constant, so it has no correlation with any other row.',
            **_row(data, constant.argmax()),
        )
        raise InputError(cause, gettext("Leave the row out."), _use_euclidean())
    return _length_one(values - values.mean(axis=1, keepdims=True))


def complete(data: Dataset) -> Array:
    """The table itself, numbers and category codes alike, if it has no gaps."""
    refuse_gaps(data)
    return as_given(data)


def refuse_whole_words(data: Dataset) -> None:
    """Whoever gives "ACGT" and "ACGA" to Hamming's distance expects it to count the letters."""
    if len(data.columns) > 1:
        return
    longest = max((data.cell(row, 0) for row in range(len(data))), key=len)
    if len(longest) > 1:
        raise InputError(
            gettext(
                'Each point is a single cell, such as "{cell}", and this metric compares whole '
                "cells. Every distance would be 0 or 1.",
                cell=short(longest),
            ),
            gettext("To compare letter by letter, give each letter a column."),
            Choice(gettext("Split the words into letters"), code="[list(w) for w in words]"),
            Choice(gettext("Compare whole words"), {"metric": "gower"}),
        )


def presences(data: Dataset) -> Array:
    """1 for each feature that a point has. Each category is a feature, but "no" is none."""
    features = []
    for name, column in zip(data.columns, complete(data).T, strict=True):
        if name in data.categories:
            kinds = [kind.casefold() for kind in data.categories[name]]
            absent = NO if (YES | NO).issuperset(kinds) else ()
            features += [(column == i) & (kind not in absent) for i, kind in enumerate(kinds)]
            continue
        if (odd := (column != 0) & (column != 1)).any():
            raise InputError(
                gettext(
                    'Row {row} ("{label}") has {value} in column "{name}", but Jaccard distance '
                    "compares what is present (1) or absent (0).",
                    value=f"{column[odd.argmax()]:g}",
                    name=name,
                    **_row(data, odd.argmax()),
                ),
                "",
                Choice(gettext("For counts, cluster what is present"), code="data.values > 0"),
                Choice(gettext("For measurements, use Gower distance"), {"metric": "gower"}),
            )
        features.append(column == 1)
    return np.column_stack(features).astype(float)


def by_range(data: Dataset) -> Array:
    """Numbers and ordered categories stretched from 0 to 1. Other categories keep their codes."""
    values = as_given(data).copy()
    for name, column in zip(data.columns, values.T, strict=True):
        known = column[~np.isnan(column)]
        if known.size and (name in data.ordered or name not in data.categories):
            column[:] = 0 * column if _constant(known) else (column - known.min()) / np.ptp(known)
    return values


def binned(data: Dataset) -> Array:
    """Each row as codes 0, 1, 2...: one for each value, or for each bin of a measurement."""
    if data.categories:
        raise InputError(
            gettext(
                "NMI compares two variables, and here each row mixes the categories of several."
            ),
            "",
            Choice(gettext("Cluster the columns"), {"transpose": True}, code="data.transposed()"),
            Choice(gettext("Cluster the rows by simple matching"), {"metric": "matching"}),
        )
    values = complete(data)
    bins = bin_count(data)
    codes = np.empty(values.shape)
    for i, measured in enumerate(continuous(data)):
        _, code, counts = np.unique(values[i], return_inverse=True, return_counts=True)
        middle_rank = counts.cumsum() - counts / 2
        codes[i] = (middle_rank * bins // len(code))[code] if measured else code
    return codes


def noting_bins(data: Dataset) -> Dataset:
    """The data, with a note of the rows that `binned` sorts into bins."""
    names = [name for name, cut in zip(data.labels, continuous(data), strict=True) if cut]
    note = ngettext(
        "For NMI, measurements are sorted into {n} bin: {names}. "
        "Without bins nearly every value is unique, and NMI is near 1.",
        "For NMI, measurements are sorted into {n} bins of about equal count: {names}. "
        "Without bins nearly every value is unique, and NMI is near 1.",
        bin_count(data),
        names=listed(names),
    )
    return data.noting(note) if names and note not in data.notes else data


def bin_count(data: Dataset) -> int:
    """As many bins as leave about five values for each cell of a table of two rows' bins."""
    return max(2, round(math.sqrt(len(data.columns) / 5)))


def continuous(data: Dataset) -> list[bool]:
    """Which rows are measurements: they have too many different values to be classes."""
    m = len(data.columns)
    most_classes = max(2, min(10, m / 2))
    most_whole_classes = max(10, min(20, m / 2), math.sqrt(m))
    return [
        label not in data.category_rows
        and len(np.unique(row)) > (most_classes if (row % 1).any() else most_whole_classes)
        for label, row in zip(data.labels, as_given(data), strict=True)
    ]


def _constant(rows: Array) -> NDArray[np.bool_]:
    return np.asarray(np.ptp(rows, axis=-1) <= NOISE * np.abs(rows).max(axis=-1))


def _length_one(rows: Array) -> Array:
    rows = rows / np.abs(rows).max(axis=1, keepdims=True)  # so that no square overflows
    return np.asarray(rows / np.linalg.norm(rows, axis=1, keepdims=True))


def _row(data: Dataset, row: int | np.intp) -> dict[str, str]:
    return {"row": str(row + 1), "label": data.labels[row]}


def _use_euclidean() -> Choice:
    return Choice(gettext("Use Euclidean distance"), {"metric": "euclidean"})
