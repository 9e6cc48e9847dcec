"""Which columns are clustered on, and which hold names, row numbers or classes."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from typing import TypeAlias

import numpy as np

from hcteach.data.dataset import Dataset
from hcteach.data.labels import default_labels, distinct, positions, short
from hcteach.errors import InputError
from hcteach.language import listed
from hcteach.reading.columns import Column
from hcteach.reading.headings import says_axis, says_class, says_code, says_id, says_name

# A column's name, its place from 0, False for "there is none", or None for "find it".
WhichColumn: TypeAlias = str | int | None

FEW_ROWS = 10  # in a shorter table, even categories can all differ


@dataclass(frozen=True)
class ReadOptions:
    """What the user said about the columns. It overrules every guess."""

    columns: Iterable[str | int] | str | int | None = None
    labels: WhichColumn = None
    groups: WhichColumn = None
    mixed: bool = False
    drop_missing: bool = False


def assemble(
    table: Sequence[Column],
    wishes: ReadOptions,
    place: Callable[[int], str],
    *,
    named: bool,
    row_names: Sequence[str] | None = None,
    may_be_numbered: bool = True,
) -> Dataset:
    """The Dataset of these columns. Its gaps, if `wishes` allow any, are still in it.

    `place` says where a row is in its source. `named` is False if the table had no header.
    """
    names = [column.name for column in table]

    def chosen(choice: WhichColumn) -> Column | None:
        if choice is None or choice is False:
            return None
        found = positions([choice], names, "column")
        if len(found) > 1:
            raise InputError(
                f'Labels and groups each come from one column, and "{choice}" is more.'
            )
        return table[found[0]]

    label, group = chosen(wishes.labels), chosen(wishes.groups)
    wanted = [wishes.columns] if isinstance(wishes.columns, str | int) else wishes.columns
    asked = [] if wanted is None else [table[j] for j in positions(wanted, names, "column")]
    free = [c for c in _without(table, label, group, *asked) if not c.is_empty]

    numeric = [column for column in table if column.is_numeric]
    ids = [c for c in free if _is_id(c, table, len(numeric), named, may_be_numbered)]
    codes = [c for c in _without(free, *ids) if named and _is_code(c)]
    classes = [c for c in free if says_class(c.name) and (c.is_whole or not c.is_numeric)]
    if not named and may_be_numbered and table[-1] in free and _is_sorted_class(numeric, table[-1]):
        classes.append(table[-1])
    if wishes.labels is None and row_names is None:
        label = _label_column(free, ids + codes, table[0], wishes.mixed, named or bool(numeric))
    if wishes.groups is None:
        group = next((column for column in classes if column is not label), None)

    rest = _without(free, label, group, *ids, *codes, *classes)
    everything = [column for column in rest if column.is_numeric or not _holds_names(column)]
    measures = [column for column in everything if column.is_numeric]
    words = _without(everything, *measures)
    if wanted is not None:
        measures = everything = asked

    labels = distinct(label.as_labels()) if label else row_names and distinct(row_names)
    labels = labels or default_labels(len(table[0].numbers))

    why = dict.fromkeys(classes, "classes") | dict.fromkeys(ids, "names the rows")
    why |= dict.fromkeys(codes, "codes")

    def build(used: list[Column], group: Column | None) -> Dataset:
        _refuse_bad_cells(used, wishes, lambda row: f'{place(row)} ("{short(labels[row])}")')
        aside = _without(table, label, group, *used)
        notes = [f'Labels come from the column "{label.name}".'] if label else []
        notes += [f'Groups come from the column "{group.name}".'] if group else []
        if aside:
            reasons = [f"{c.name} ({why.get(c) or _kind_of(c)})" for c in aside]
            notes.append(f"Set aside: {listed(reasons)}.")
        return _dataset(used, tuple(labels), group, notes)

    if not everything:
        raise InputError(
            f"No column is left to cluster on: {listed(names)} look(s) like names, row numbers "
            "or classes.\nCheck that the numbers are in columns of their own, or choose the "
            "columns with columns=[...]."
        )
    if wishes.mixed or not measures:
        return build(everything, group)
    # The only column of words beside measurements is worth showing as their groups.
    lone = words[0] if len(words) == 1 and wishes.groups is None else None
    splits = lone and 1 < len(set(lone.texts)) < len(labels)
    data = build(measures, group or (lone if splits else None))
    if measures == everything or (lone and not named):
        return data
    return replace(data, with_categories=build(everything, group))


def _without(columns: Sequence[Column], *taken: Column | None) -> list[Column]:
    gone = set(taken)
    return [column for column in columns if column not in gone]


def _is_id(
    column: Column, table: Sequence[Column], numeric: int, named: bool, may_count: bool
) -> bool:
    """Whether a column identifies rows, by its name or by counting them."""
    if says_id(column.name):
        return column.is_whole or not column.is_numeric or column.name.lower() == "id"
    if not column.is_whole or numeric < 2 or says_class(column.name):
        return False
    if says_name(column.name):
        return column.variety == 1
    n, start, first = len(column.numbers), column.numbers[0], column is table[0]
    if not may_count or (np.diff(column.numbers) != 1).any():
        return False
    # Ages can run 20, 21, 22 by chance, but not for long. Years do so by design.
    if start not in (0, 1) and not (first and (n >= FEW_ROWS or 1800 <= start <= 2100)):
        return False
    if not named:
        return first and (not table[1].is_numeric or (numeric > 2 and n >= 5))
    if column.name == "X":  # what R's read.csv calls the row numbers
        return all(other.name.lower() != "y" for other in table)
    return not says_axis(column.name) and n > 3


def _holds_dates(column: Column) -> bool:
    """Whether every number is a date written as 20040112. Measurements hardly ever all are."""
    known = column.numbers[~np.isnan(column.numbers)]
    year, month, day = known // 10_000, known // 100 % 100, known % 100
    ranges = (year, 1900, 2099), (month, 1, 12), (day, 1, 31)
    return len(known) > 2 and all(low <= x.min() and x.max() <= high for x, low, high in ranges)


def _is_code(column: Column) -> bool:
    """Whether a column holds postcodes or the like, by its name or by a zero as in 02134."""
    if not column.is_whole:
        return False
    if _holds_dates(column) and not says_axis(column.name):
        return True
    if says_code(column.name):
        # A column called "phones" or "mobile" may also count things, or say yes and no.
        return bool(np.nanmin(column.numbers) >= 100) or column.name.lower().endswith("code")
    cells = [cell for cell in (column.cells or ())[:200] if cell.isdigit()]
    padded = any(len(cell) >= 5 and cell[0] == "0" for cell in cells)
    return padded and len(set(map(len, cells))) == 1 and not says_axis(column.name)


def _is_sorted_class(numeric: list[Column], last: Column) -> bool:
    """Whether a last column with no name runs 1, 1, 1, 2, 2, 2 beside measurements."""
    if not last.is_whole or len(numeric) < 3 or any(column.is_whole for column in numeric[1:-1]):
        return False
    runs = 1 + np.count_nonzero(np.diff(last.numbers))
    return bool(1 < runs == len(np.unique(last.numbers)) <= len(last.numbers) / 3)


def _holds_names(column: Column) -> bool:
    many = len(column.numbers) >= FEW_ROWS
    return column.levels is None and column.variety == 1 and (many or says_name(column.name))


def _label_column(
    free: list[Column], ids: list[Column], first: Column, mixed: bool, likely: bool
) -> Column | None:
    """Names are better labels than numbers, and a column that says it holds names is best."""
    words = [column for column in free if not column.is_numeric and column.levels is None]
    candidates = [
        *(c for c in words if says_name(c.name) and not says_id(c.name) and c.variety > 0.5),
        *(c for c in words if c is first and c.variety >= (1 if mixed else 0.8) and likely),
        *(c for c in words if _holds_names(c) or (c.variety == 1 and likely and not mixed)),
        *(c for c in ids if c.variety > 0.5),
    ]
    return candidates[0] if candidates else None


def _kind_of(column: Column) -> str:
    return "empty" if column.is_empty else "not chosen" if column.is_numeric else "text"


def _refuse_bad_cells(used: list[Column], wishes: ReadOptions, where: Callable[[int], str]) -> None:
    if wishes.drop_missing:
        return
    faults = []
    for column in used:
        if column.is_numeric or column.is_empty:
            rows = column.typos if wishes.mixed else np.flatnonzero(~np.isfinite(column.numbers))
            faults += [(int(row), column) for row in rows]
    if faults:
        row, column = min(faults, key=lambda fault: fault[0])
        typo = row in column.typos
        found = (
            f'"{short(column.texts[row])}", which is not a finite number,' if typo else "no value"
        )
        more = f" {len(faults) - 1:,} more cell(s) have such a fault." if faults[1:] else ""
        gower = "" if typo else '\nmetric="gower" accepts gaps; read a file for it with mixed=True.'
        raise InputError(
            f'{where(row)} has {found} in column "{column.name}".{more}\n'
            f"Correct the cell, or leave out such rows with drop_missing=True.{gower}"
        )


def _dataset(
    used: list[Column], labels: tuple[str, ...], group: Column | None, notes: list[str]
) -> Dataset:
    values = np.empty((len(labels), len(used)))
    categories = {}
    for j, column in enumerate(used):
        if column.is_numeric or column.is_empty:
            values[:, j] = np.where(np.isfinite(column.numbers), column.numbers, np.nan)
        else:
            values[:, j], categories[column.name] = column.coded()
    return Dataset(
        labels,
        values,
        columns=tuple(column.name for column in used),
        groups=group.as_groups() if group else None,
        notes=tuple(notes),
        categories=categories,
        ordered=frozenset(column.name for column in used if column.ordered),
    )
