"""From a list, an array or a DataFrame to a Dataset of points."""

import os
import sys
from collections.abc import Iterable, Mapping, Sequence, Sized
from dataclasses import replace
from typing import TYPE_CHECKING, Any, TypeAlias, Union

import numpy as np
from numpy.typing import ArrayLike

from hcteach.data.dataset import Array, Dataset, require_two_points
from hcteach.data.labels import default_labels, distinct, one_each
from hcteach.data.widening import rounding_noise, widened
from hcteach.errors import Choice, InputError
from hcteach.language import gettext, listed

if TYPE_CHECKING:
    import pandas as pd

Data: TypeAlias = Union[Dataset, ArrayLike, "pd.DataFrame"]


def as_dataset(data: Data, *, mixed: bool = False) -> Dataset:
    """The door for every `data` argument. `mixed` lets categories and gaps through."""
    if not isinstance(data, Dataset):
        if is_pandas(data) and (whole := np.asarray(data)).dtype.kind in "iuf":
            refuse_a_matrix(whole)  # before a column 0, 1, 2 is taken for row numbers
        data = from_points(data, mixed=mixed)
        if data.values is not None and not data.categories:
            refuse_a_matrix(data.values)
    if mixed:
        return data.with_categories or data
    if coded := [*data.categories, *sorted(data.category_rows.intersection(data.labels))]:
        raise InputError(
            f"These hold categories, not measurements: {listed(coded)}.\n"
            'Use a metric that compares categories: "gower", "matching", "hamming" or "nmi".\n'
            "Or keep only the numbers, with data.select([...])."
        )
    refuse_gaps(data)
    return data


def from_points(
    x: Data,
    labels: Iterable[object] | None = None,
    *,
    columns: Iterable[object] | None = None,
    groups: Iterable[object] | None = None,
    name: str = "",
    mixed: bool = False,
    drop_missing: bool = False,
) -> Dataset:
    """Points from a row of coordinates each. A flat list is points on a line.

    `labels` and `columns` name the rows and the columns. `groups` are known classes.
    `mixed=True` keeps categories and gaps, for Gower's distance.

    >>> from_points([(0, 0), (3, 4)], labels=["home", "school"])
    2 points, clustered on x, y
            x  y
    home    0  0
    school  3  4
    """
    if isinstance(x, str | bytes | os.PathLike):
        raise InputError(
            f"The data is the text {str(x)[:60]!r}, not a table of points.\n"
            "For a file use hc.read(path), for a typed matrix hc.from_distances(text), "
            "and for a built-in set a call such as hc.datasets.iris15()."
        )
    if callable(x):
        raise InputError("The data is a function. Call it, as in hc.datasets.iris15().")
    data = x if isinstance(x, Dataset) else _tabulate(x, mixed, drop_missing)
    kept = len(data)
    if labels is not None:
        data = _changed(data, labels=distinct(one_each(labels, kept, "labels")))
    if groups is not None:
        data = _changed(data, groups=tuple(one_each(groups, kept, "groups")))
    if columns is not None:
        names = distinct(one_each(columns, len(data.columns), "column names", "columns"))
        new = dict(zip(data.columns, names, strict=True))
        data = replace(
            data,
            columns=names,
            categories={new[old]: kinds for old, kinds in data.categories.items()},
            ordered=frozenset(new[old] for old in data.ordered),
        )
    if name:
        data = _changed(data, name=name)
    if data.values is not None:
        _refuse_infinity(data.values, data.labels, data.columns)
        if not (mixed or drop_missing):
            refuse_gaps(data)
    return without_gaps(data) if drop_missing else data


def default_columns(p: int) -> tuple[str, ...]:
    return ("x", "y")[:p] if p <= 2 else tuple(f"x{j}" for j in range(1, p + 1))


def without_gaps(data: Dataset) -> Dataset:
    """Only the points that have every value, with a note of those left out."""
    gaps = np.zeros(0, bool) if data.values is None else np.isnan(data.values).any(axis=1)
    if not gaps.any():
        return data
    if (~gaps).sum() < 2:
        raise InputError(
            "Fewer than two rows have a value in every column, so nothing is left to cluster.\n"
            "Leave out the columns that have the most gaps."
        )
    dropped = [data.labels[i] for i in np.flatnonzero(gaps)]
    note = f"Left out for a missing or mistyped value: {listed(dropped)}."
    return data.take(np.flatnonzero(~gaps).tolist()).noting(note)


def refuse_a_matrix(values: Array, call: str = "hc.from_{}(m)") -> None:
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
    elif np.allclose(diagonal, 1):
        kind = "similarities"
    else:
        return
    upper = np.triu_indices(n, 1)
    above, below = values[upper], values.T[upper]
    mirrored = np.isclose(above, below, atol=rounding_noise(largest, 0))
    one_triangle = (above.all() and not below.any()) or (below.all() and not above.any())
    # A matrix with a typo in it is still a matrix, but a table full of zeros is not.
    if mirrored.all() or one_triangle or np.mean(mirrored & (above != 0)) > 0.5:
        raise InputError(
            f"This {n} × {n} table looks like a matrix of {kind}: it has {abs(diagonal[0]):.0f} "
            "all along its diagonal. Taking its rows for points would give a wrong tree.\n"
            f"If it holds {kind}, use {call.format(kind)}. "
            f"If each row is a point, use {call.format('points')}."
        )


def is_pandas(x: object) -> bool:
    """Whether x is a DataFrame or a Series, without paying for the import of pandas."""
    pandas = sys.modules.get("pandas")
    return pandas is not None and isinstance(x, pandas.DataFrame | pandas.Series)


def _tabulate(x: Any, mixed: bool, drop_missing: bool) -> Dataset:
    """Numbers go straight in, gaps and all. Anything else is sorted out column by column."""
    if not is_pandas(x) and not isinstance(x, Mapping):
        x = _rectangle(x)
        if x.dtype.kind in "biuf":
            values = widened(x)
            return Dataset(default_labels(len(x)), values, columns=default_columns(x.shape[1]))
    from hcteach.reading.frames import from_frame

    return from_frame(x, mixed=mixed, drop_missing=drop_missing)


def _rectangle(x: Any) -> np.ndarray:
    if not isinstance(x, Iterable) or getattr(x, "ndim", 1) == 0:
        raise InputError(f"The data must be a list, an array or a table of points, not {x!r}.")
    if hasattr(x, "toarray"):
        x = x.toarray()
    elif np.ma.isMaskedArray(x):
        x = np.ma.filled(x if x.dtype.kind == "f" else x.astype(float), np.nan)
    elif not hasattr(x, "__array__"):
        x = list(x)
    require_two_points(len(x))
    try:
        array = np.asarray(x)
    except ValueError:
        sizes = [len(row) if isinstance(row, Sized) else 1 for row in x]
        odd = next((i for i, size in enumerate(sizes) if size != sizes[0]), None)
        if odd is None:
            raise InputError(
                "Each point must be a flat row of values, with no lists inside."
            ) from None
        raise InputError(
            f"Row {odd + 1} has {sizes[odd]} value(s), but row 1 has {sizes[0]}.\n"
            "Every point needs one value for each column."
        ) from None
    if array.ndim > 2 or array.size == 0 or array.dtype.kind in "cmMV":
        raise InputError(
            f"The data has the shape {array.shape} and the type {array.dtype}.\n"
            "Give a row for each point and a column for each measurement, in real numbers."
        )
    return array.reshape(len(array), -1)


def _changed(data: Dataset, **fields: Any) -> Dataset:
    whole = data.with_categories
    return replace(data, with_categories=whole and replace(whole, **fields), **fields)


def _refuse_infinity(values: Array, labels: Sequence[str], columns: Sequence[str]) -> None:
    for row, column in np.argwhere(np.isinf(values))[:1]:
        raise InputError(
            f'Row {row + 1} ("{labels[row]}") is infinite in column "{columns[column]}", so it has '
            "no distance to the others.\nCorrect the value, or leave the row out."
        )


def refuse_gaps(data: Dataset) -> None:
    if data.values is None or not np.isnan(data.values).any():
        return
    row, column = np.argwhere(np.isnan(data.values))[0]
    raise InputError(
        gettext(
            'Row {row} ("{label}") has no value in column "{name}".',
            row=str(row + 1),
            label=data.labels[row],
            name=data.columns[column],
        ),
        gettext("Fill it in, or leave such rows out."),
        Choice(
            gettext("Leave out the rows that have gaps"),
            {"drop_missing": True},
            code="hc.from_points(data, drop_missing=True)",
        ),
        Choice(gettext("Use Gower distance, which accepts gaps"), {"metric": "gower"}),
    )
