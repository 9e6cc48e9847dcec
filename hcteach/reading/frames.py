"""From a DataFrame, or rows that hold words, to a Dataset."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import numpy as np

from hcteach.data.dataset import Dataset, require_two_points
from hcteach.data.labels import distinct, positions
from hcteach.data.points import default_columns
from hcteach.data.widening import widened
from hcteach.errors import Choice, InputError
from hcteach.language import gettext
from hcteach.reading.cells import Column, columns_of_text
from hcteach.reading.roles import ReadOptions, assemble
from hcteach.reading.sources import cell_text
from hcteach.reading.summaries import find_summaries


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
    options = ReadOptions(mixed=mixed, drop_missing=drop_missing)
    try:
        data = assemble(
            table,
            options,
            lambda row: gettext("Row {row}", row=str(row + 1)),
            named=named,
            row_names=row_names,
            in_a_frame=True,
        )
        if not isinstance(x, np.ndarray):
            _refuse_summaries(data, table, row_names)
    except InputError as error:
        is_frame = x.ndim == 2 and not isinstance(x, np.ndarray)
        source = "data" if is_frame else "pandas.DataFrame(data)"
        ways = [_as_code(way, table, source, bool(row_names), options) for way in error.ways_out]
        raise InputError(error.cause, error.advice, *ways) from None
    return data


def _refuse_summaries(data: Dataset, table: list[Column], row_names: list[str] | None) -> None:
    """A pivot table's margins are no points. Rows that have no names are not in doubt."""
    index = columns_of_text([""], [row_names], ".") if row_names else []
    words = [column for column in index + table if len(column.typos)]
    found = find_summaries(words[:1] + [c for c in table if c.is_numeric]) if words else None
    if found and found.rows:
        question = found.question()
        leave_out, keep = question.ways_out
        # By place, because an index can hold the same name twice.
        rows = f"[i for i in range(len(data)) if i not in {found.rows}]"
        if found.rows[0] + len(found.rows) == len(data):
            rows = f":-{len(found.rows)}"
        if found.has_a_column(table):
            rows += ", :-1"
        raise InputError(
            question.cause,
            "",
            Choice(leave_out.label, code=f"data.iloc[{rows}]"),
            Choice(keep.label, {"columns": list(data.columns)}),
        )


def _as_code(
    way: Choice, table: list[Column], source: str, has_index: bool, given: ReadOptions
) -> Choice:
    """A call that takes a DataFrame has no keywords for reading it. An array is taken whole."""
    if "columns" not in way.options:
        return way
    names = [column.name for column in table]
    kept = positions(way.options["columns"], names, "column")
    arguments = [f"{source}.iloc[:, {kept}].to_numpy()", f"columns={[names[j] for j in kept]}"]
    jobs = {"labels": next((c.name for c in table if _has_names(c)), None), **way.options}
    if has_index:
        arguments.append(f"labels={source}.index")
    for job in ("groups",) if has_index else ("labels", "groups"):
        if jobs.get(job):
            arguments.append(f"{job}={source}.iloc[:, {names.index(jobs[job])}]")
    arguments += [f"{name}=True" for name in ("mixed", "drop_missing") if getattr(given, name)]
    return replace(way, code=f"hc.from_points({', '.join(arguments)})")


def _has_names(column: Column) -> bool:
    return not column.is_numeric and column.variety == 1


def _only_filtered(frame: Any, table: list[Column]) -> bool:
    """Whether the index is what `df[...]` left of 0, 1, 2, while a column has the real names."""
    counted = frame.index.dtype.kind in "iu" and frame.index.name is None
    return counted and any(map(_has_names, table))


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
        return columns_of_text([name], [cells], None, ",")[0]
    except InputError as error:
        advice = gettext('Convert the column "{name}" to numbers first.', name=name)
        raise InputError(error.cause, advice) from None
