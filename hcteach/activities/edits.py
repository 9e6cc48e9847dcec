"""Changing a table by hand: moving, adding and deleting points, or retyping all of it."""

import csv
import io
import math
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from hcteach.clustering.encoders import as_given
from hcteach.data.dataset import Dataset
from hcteach.data.labels import default_labels, distinct
from hcteach.drawing.scatter import PointsView
from hcteach.errors import InputError
from hcteach.language import gettext
from hcteach.reading.sources import cell_text
from hcteach.scenes.scene import Event

KEPT_PICTURES = 30


@dataclass(frozen=True)
class Picture:
    """The points as one scene drew them."""

    origin: str  # which data they are
    points: PointsView
    unscaled: Dataset | None  # if they were standardized

    def place(self, x: float, y: float) -> dict[str, float]:
        """The values under a pixel, in the table's own units."""
        place = dict(zip(self.points.data.columns, self.points.values_at(x, y), strict=False))
        if self.unscaled is not None:
            for name, z in place.items():
                column = as_given(self.unscaled.select(name))
                mean, spread = float(column.mean()), float(column.std(ddof=1))
                place[name] = round(mean + z * spread, 2 - math.floor(math.log10(spread)))
        return place


class Pictures:
    """The latest pictures. While Python is busy, the user goes on clicking in an old one."""

    def __init__(self) -> None:
        self._editions: dict[int, Picture] = {}
        self._latest = 0

    def add(self, picture: Picture) -> int:
        """Keep the picture, and return its edition."""
        self._latest += 1
        self._editions[self._latest] = picture
        self._editions.pop(self._latest - KEPT_PICTURES, None)
        return self._latest

    def edited(self, data: Dataset, origin: str, event: Event) -> Dataset:
        """The table after a click or a drag. One that meant other data changes nothing."""
        picture = self._editions.get(event.edition or self._latest)
        if picture is None or picture.origin != origin:
            return data
        if not set(picture.points.data.columns) <= set(data.columns):
            return data
        if event.kind == "add":
            return added(data, picture.place(event.x, event.y))
        if event.key not in data.labels:
            return data
        row = data.labels.index(event.key)
        if event.kind == "delete":
            return deleted(data, row)
        return moved(data, row, picture.place(event.x, event.y))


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


def reshaped(data: Dataset, options: Mapping[str, Any]) -> Dataset:
    """The table after a way out of an error."""
    if options.get("transpose"):
        data = data.transposed()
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
    return _csv(as_rows(data))


def as_rows(data: Dataset) -> list[list[str]]:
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
    return rows


def has_header_of(data: Dataset, text: str) -> bool:
    """Whether the text still begins as `as_text(data)` does."""
    return text.startswith(_csv([_header(data)]))


def in_the_old_order(typed: Dataset, old: Dataset) -> Dataset:
    """Text does not say that small < medium < large, but the old table does."""
    assert typed.values is not None
    values, categories = typed.values.copy(), dict(typed.categories)
    for j, name in enumerate(typed.columns):
        if name not in old.categories:
            continue
        cells = [typed.cell(i, j) for i in range(len(typed))]
        new = sorted(set(cells) - {"?", *old.categories[name]})
        if new and name in old.ordered:
            raise InputError(
                gettext('"{value}" is not a rank of the column "{name}".', value=new[0], name=name),
                gettext("Use one of {ranks}.", ranks=", ".join(old.categories[name])),
            )
        kinds = categories[name] = (*old.categories[name], *new)
        values[:, j] = [kinds.index(cell) if cell in kinds else np.nan for cell in cells]
    return replace(
        typed,
        values=values,
        categories=categories,
        ordered=old.ordered.intersection(typed.columns),
        notes=(),
        category_rows=old.category_rows,
    )


def _header(data: Dataset) -> list[str]:
    if data.values is None:
        return ["", *data.labels]
    # The columns keep their names, even if one of them is called "label".
    *_, label, group = distinct([*data.columns, gettext("label"), gettext("group")])
    return [label, *data.columns, *([group] if data.groups else [])]


def _csv(rows: list[list[str]]) -> str:
    stream = io.StringIO()
    csv.writer(stream, lineterminator="\n").writerows(rows)
    return stream.getvalue()
