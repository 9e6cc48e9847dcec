"""From a DataFrame, or rows that hold words, to a Dataset."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from hcteach.data.dataset import Dataset, require_two_points
from hcteach.data.labels import distinct
from hcteach.data.points import default_columns
from hcteach.data.widening import widened
from hcteach.errors import InputError
from hcteach.reading.cells import decimal_mark
from hcteach.reading.columns import Column
from hcteach.reading.roles import ReadOptions, assemble
from hcteach.reading.sources import cell_text


def from_frame(x: Any, *, mixed: bool, drop_missing: bool) -> Dataset:
    """Sort out the columns just as those of a file. `x` is from pandas, or a 2-D array."""
    if isinstance(x, Mapping) or (isinstance(x, np.ndarray) and isinstance(x.flat[0], Mapping)):
        raise InputError(
            "A dictionary may hold columns or points.\nFor columns, use pandas.DataFrame(d). "
            "For named points, use hc.from_points(list(d.values()), labels=d)."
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
    return assemble(
        table,
        ReadOptions(mixed=mixed, drop_missing=drop_missing),
        lambda row: f"Row {row + 1}",
        named=named,
        row_names=row_names,
        may_be_numbered=named and list(x.index) != list(getattr(x, "columns", ())),
    )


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
        cause = str(error).partition("\n")[0]
        raise InputError(f'In column "{name}", {cause}\nConvert it to numbers first.') from None
