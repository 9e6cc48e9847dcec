"""A Dataset of points from their coordinates, and the checks on those."""

from collections.abc import Iterable
from dataclasses import replace
from typing import TYPE_CHECKING, Any, TypeAlias, Union

import numpy as np
from numpy.typing import ArrayLike, NDArray

from hcteach.data.dataset import Dataset
from hcteach.data.labels import default_labels, distinct, one_each
from hcteach.data.widening import widened
from hcteach.errors import Choice, InputError
from hcteach.language import gettext, listed

if TYPE_CHECKING:
    import pandas as pd

Data: TypeAlias = Union[Dataset, ArrayLike, "pd.DataFrame"]


def of_coordinates(
    rows: ArrayLike,
    labels: Iterable[object] | None = None,
    *,
    columns: Iterable[object] | None = None,
    groups: Iterable[object] | None = None,
    name: str = "",
) -> Dataset:
    """Points from a row of numbers each. A flat list is points on a line.

    >>> of_coordinates([[0, 0], [3, 4]], name="two").summary()
    'two: 2 points, clustered on x, y'
    """
    array = np.asarray(rows)
    values = widened(array.reshape(len(array), -1))
    n, p = values.shape
    data = Dataset(default_labels(n), values, columns=default_columns(p))
    return with_names(data, labels, columns=columns, groups=groups, name=name)


def with_names(
    data: Dataset,
    labels: Iterable[object] | None = None,
    *,
    columns: Iterable[object] | None = None,
    groups: Iterable[object] | None = None,
    name: str = "",
) -> Dataset:
    """The same numbers, with the names that are given in place of their own."""
    if labels is not None:
        data = _changed(data, labels=distinct(one_each(labels, len(data), "labels")))
    if groups is not None:
        data = _changed(data, groups=tuple(one_each(groups, len(data), "groups")))
    if isinstance(columns, Iterable) and data.as_read:
        columns = list(columns)
        if columns and set(map(str, columns)) <= set(data.as_read.names):
            data, columns = _only(data, list(map(str, columns))), None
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
    return data


def _only(data: Dataset, names: list[str]) -> Dataset:
    """Names that the table already has choose its columns, and never rename others."""
    if aside := [name for name in names if name not in (data.with_categories or data).columns]:
        raise InputError(
            f"These columns hold names or classes, and were set aside: {listed(aside)}.",
            "",
            Choice("Cluster on them all the same", code=f"data[{names}].to_numpy()"),
        )
    return data.select(names)


def default_columns(p: int) -> tuple[str, ...]:
    return ("x", "y")[:p] if p <= 2 else tuple(f"x{j}" for j in range(1, p + 1))


def without_gaps(data: Dataset) -> Dataset:
    """Only the points that have every value, with a note of those left out."""
    gaps = np.zeros(0, bool) if data.values is None else np.isnan(data.values).any(axis=1)
    if not gaps.any():
        return data
    if (~gaps).sum() < 2:
        raise InputError(
            gettext(
                "Fewer than two rows have a value in every column, so nothing is left to cluster."
            ),
            gettext("Leave out the columns that have the most gaps."),
        )
    dropped = [data.labels[i] for i in np.flatnonzero(gaps)]
    note = gettext("Left out for a missing or mistyped value: {names}.", names=listed(dropped))
    return data.take(np.flatnonzero(~gaps).tolist()).noting(note)


def _changed(data: Dataset, **fields: Any) -> Dataset:
    whole = data.with_categories
    return replace(data, with_categories=whole and replace(whole, **fields), **fields)


def refuse_infinity(data: Dataset) -> None:
    if data.values is None or not np.isinf(data.values).any():
        return
    row, column = np.argwhere(np.isinf(data.values))[0]
    raise InputError(
        gettext(
            'Row {row} ("{label}") is infinite in column "{name}", so it has no distance to the '
            "others.",
            row=str(row + 1),
            label=data.labels[row],
            name=data.columns[column],
        ),
        gettext("Correct the value, or leave the row out."),
    )


def refuse_gaps(data: Dataset, *, reading: bool = False) -> None:
    """`reading` says that the call at hand makes a Dataset, and takes no metric."""
    if data.values is None or not np.isnan(data.values).any():
        return
    gaps = np.isnan(data.values)
    row, column = np.argwhere(gaps)[0]
    ways = ways_round_gaps(gaps)
    raise InputError(
        gettext(
            'Row {row} ("{label}") has no value in column "{name}".',
            row=str(row + 1),
            label=data.labels[row],
            name=data.columns[column],
        ),
        gettext("Fill it in."),
        *(ways if reading else map(while_clustering, ways)),
    )


def ways_round_gaps(gaps: NDArray[np.bool_], typos: bool = False) -> list[Choice]:
    """The keywords of `read` and `from_points` that get past the faulty cells of a table."""
    ways = []
    if (~gaps.any(axis=1)).sum() >= 2:
        ways.append(Choice(gettext("Leave out such rows"), {"drop_missing": True}))
    # Gower distance needs something to compare in every row.
    if not typos and not gaps.all(axis=1).any():
        ways.append(Choice(gettext("Keep the gaps, for Gower distance"), {"mixed": True}))
    return ways


def while_clustering(way: Choice) -> Choice:
    """The same way out for a call such as `cluster`, which takes a metric and no such keywords."""
    if "mixed" in way.options:
        return replace(way, options={"metric": "gower"})
    if "drop_missing" in way.options:
        return replace(way, code="hc.from_points(data, drop_missing=True)")
    return way
