"""Changing a table by hand: moving, adding and deleting points, or retyping all of it."""

import csv
import io
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from hcteach.data.dataset import Dataset
from hcteach.data.labels import default_labels
from hcteach.errors import InputError
from hcteach.language import gettext
from hcteach.reading.inputs import from_points
from hcteach.reading.reader import read
from hcteach.reading.sources import cell_text


def moved(data: Dataset, row: int, place: Mapping[str, float]) -> Dataset:
    """The table with one point at a new place. Columns that `place` leaves out stay."""
    assert data.values is not None, "a matrix has no places"
    values = data.values.copy()
    values[row, [data.columns.index(column) for column in place]] = list(place.values())
    return replace(data, values=values)


def added(data: Dataset, place: Mapping[str, float]) -> Dataset:
    """The table with one more point. Columns that `place` leaves out get a gap.

    >>> from hcteach import datasets
    >>> added(datasets.line(), {"x": 7}).labels
    ('A', 'B', 'C', 'D', 'E')
    """
    assert data.values is not None, "a matrix has no places"
    taken = set(data.labels)
    numbers = default_labels(len(data) + 27)
    spare = numbers if all(map(str.isdigit, taken)) else (*default_labels(26), *numbers)
    return replace(
        data,
        labels=(*data.labels, next(label for label in spare if label not in taken)),
        values=np.vstack([data.values, [place.get(column, np.nan) for column in data.columns]]),
        groups=data.groups and (*data.groups, gettext("added")),
    )


def deleted(data: Dataset, row: int) -> Dataset:
    if len(data) == 2:
        raise InputError(
            gettext("Clustering needs at least two points."),
            gettext("Add another before you delete one."),
        )
    return data.take(i for i in range(len(data)) if i != row)


def reshaped(data: Dataset, options: Mapping[str, Any], chosen: Sequence[str] = ()) -> Dataset:
    """The table after a way out of an error. Only gaps in the `chosen` columns cost a row."""
    if options.get("drop_missing") and chosen:
        data = data.take(from_points(data.select(chosen), mixed=True, drop_missing=True).labels)
    if options.get("transpose"):
        data = (data.select(chosen) if chosen else data).transposed()
    if "sample" in options:
        data = data.sample(options["sample"])
    return data


def as_text(data: Dataset) -> str:
    """The table as CSV, or a matrix as its lower triangle, so that each number is there once.

    >>> from hcteach import from_distances
    >>> print(as_text(from_distances([9, 5, 4])), end="")
    ,A,B,C
    A,0
    B,9,0
    C,5,4,0
    """
    rows = [_header(data)]
    for i, label in enumerate(data.labels):
        if data.distances is not None:
            rows.append([label, *map(cell_text, data.distances[i, : i + 1].tolist())])
        elif data.values is not None:
            cells = [
                data.cell(i, j) if name in data.categories or np.isnan(x) else cell_text(x)
                for j, (name, x) in enumerate(
                    zip(data.columns, data.values[i].tolist(), strict=True)
                )
            ]
            rows.append([label, *cells, *([str(data.groups[i])] if data.groups else [])])
    return _csv(rows)


def retyped(data: Dataset, text: str, **options: Any) -> Dataset:
    """What `text` holds. Under the header of `as_text(data)`, the columns keep their jobs.

    The options are those of `read`.
    """
    stream = io.BytesIO(text.encode(errors="replace"))
    options["encoding"] = "utf-8"
    if data.values is None or not text.startswith(_csv([_header(data)])):
        return read(stream, **options)
    count = len(data.columns)
    as_written: dict[str, Any] = {
        "columns": range(1, count + 1),
        "labels": 0,
        "groups": count + 1 if data.groups else False,
        "header": True,
        "decimal": ".",
    }
    options = {**as_written, **options, "mixed": True}
    typed = read(stream, **options)
    if len(typed.columns) != count:  # a way out of an error has chosen other columns
        return typed
    return _in_the_old_order(replace(typed, name=data.name, notes=()), data)


def _in_the_old_order(typed: Dataset, old: Dataset) -> Dataset:
    """Text does not say that small < medium < large, but the old table does."""
    assert typed.values is not None
    values, categories = typed.values.copy(), dict(typed.categories)
    for j, name in enumerate(old.columns):
        if name not in old.categories:
            continue
        cells = [typed.cell(i, j) for i in range(len(typed))]
        new = sorted(set(cells) - {"?", *old.categories[name]})
        if new and name in old.ordered:
            raise InputError(
                gettext('"{value}" is not a rank of the column "{name}".', value=new[0], name=name),
                gettext("Use one of {ranks}.", ranks=", ".join(old.categories[name])),
            )
        kinds = categories[typed.columns[j]] = (*old.categories[name], *new)
        values[:, j] = [kinds.index(cell) if cell in kinds else np.nan for cell in cells]
    return replace(
        typed,
        values=values,
        categories=categories,
        ordered=old.ordered,
        category_rows=old.category_rows,
    )


def _header(data: Dataset) -> list[str]:
    if data.values is None:
        return ["", *data.labels]
    return ["label", *data.columns, *(["group"] if data.groups else [])]


def _csv(rows: list[list[str]]) -> str:
    stream = io.StringIO()
    csv.writer(stream, lineterminator="\n").writerows(rows)
    return stream.getvalue()
