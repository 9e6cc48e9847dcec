"""From a DataFrame, or rows that hold words, to a Dataset."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import numpy as np

from hcteach.data.dataset import Dataset, require_two_points
from hcteach.data.labels import distinct
from hcteach.data.points import default_columns
from hcteach.data.widening import widened
from hcteach.errors import Choice, InputError
from hcteach.language import gettext
from hcteach.reading.cells import Column, decimal_mark
from hcteach.reading.roles import ReadOptions, assemble
from hcteach.reading.sources import cell_text


def from_frame(x: Any, *, mixed: bool, drop_missing: bool) -> Dataset:
    """Sort out the columns just as those of a file. `x` is from pandas, or a 2-D array."""
    if isinstance(x, Mapping) or (isinstance(x, np.ndarray) and isinstance(x.flat[0], Mapping)):
        raise InputError(
            "A dictionary may hold columns or points.",
            "",
            Choice("It holds columns", code="pandas.DataFrame(d)"),
            Choice("It holds named points", code="hc.from_points(list(d.values()), labels=d)"),
        )
    require_two_points(len(x))
    named, row_names = False, None
    if not isinstance(x, np.ndarray):
        frame = x.to_frame() if x.ndim == 1 else x
        if frame.shape[1] == 0:
            raise InputError("The DataFrame has no columns, so there is nothing to cluster on.")
        named = list(frame.columns) != list(range(frame.shape[1]))
        names = distinct(frame.columns) if named else default_columns(frame.shape[1])
        table = [_of_series(name, frame.iloc[:, j]) for j, name in enumerate(names)]
        if list(frame.index) != list(range(len(frame))) and not _only_filtered(frame, table):
            row_names = [cell_text(label) for label in frame.index]
    else:
        table = [_of_objects(name, x[:, j]) for j, name in enumerate(default_columns(x.shape[1]))]
    try:
        return assemble(
            table,
            ReadOptions(mixed=mixed, drop_missing=drop_missing),
            lambda row: gettext("Row {row}", row=str(row + 1)),
            named=named,
            row_names=row_names,
            may_be_numbered=named and list(x.index) != list(getattr(x, "columns", ())),
        )
    except InputError as error:
        raise InputError(error.cause, error.advice, *map(_for_a_frame, error.ways_out)) from None


def _for_a_frame(way: Choice) -> Choice:
    """`columns=` chooses the columns of a file, but would only rename those of a DataFrame."""
    if "columns" in way.options:
        return replace(way, code=f"data[{way.options['columns']}].to_numpy()")
    return way


def _only_filtered(frame: Any, table: list[Column]) -> bool:
    """Whether the index is what `df[...]` left of 0, 1, 2, while a column has the real names."""
    counted = frame.index.dtype.kind in "iu" and frame.index.name is None
    return counted and any(not column.is_numeric and column.variety == 1 for column in table)


def _of_series(name: str, series: Any) -> Column:
    if series.dtype.kind in "iuf":
        return Column(name, widened(series))
    cells = series.astype(object).where(series.notna(), None)
    if series.dtype.name != "category":
        return _of_objects(name, cells)
    levels = tuple(cell_text(level) for level in series.cat.categories)
    texts = ["" if code < 0 else levels[code] for code in series.cat.codes]
    return Column(name, np.full(len(series), np.nan), texts, levels, series.cat.ordered)


def _of_objects(name: str, values: Any) -> Column:
    cells = [cell_text(value).strip() for value in values]
    try:
        return Column.of_text(name, cells, decimal_mark([cells]))
    except InputError as error:
        advice = gettext('Convert the column "{name}" to numbers first.', name=name)
        raise InputError(error.cause, advice) from None
