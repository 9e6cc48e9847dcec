"""Finding the table in a grid: its title, its header, its rows, and the totals under them."""

import re
from collections import Counter
from dataclasses import dataclass, replace
from itertools import groupby, pairwise, zip_longest
from operator import itemgetter

import numpy as np

from hcteach.data.dataset import Dataset
from hcteach.data.labels import distinct, short
from hcteach.data.matrices import refuse_a_matrix
from hcteach.data.points import default_columns
from hcteach.errors import Choice, InputError
from hcteach.language import gettext, listed
from hcteach.reading.cells import (
    columns_of_text,
    is_gap,
    is_number,
    is_numeric,
    label_shape,
    number,
    unit_of,
)
from hcteach.reading.grid import Grid, Row, refuse_long, wrong_width
from hcteach.reading.roles import ReadOptions, assemble, says_id, says_name
from hcteach.reading.summaries import find_summaries

_TYPO = re.compile(r"[-+]?\d++\D?[\d.,]*$")  # such as 1O, which no one calls a column


@dataclass(frozen=True)
class FoundTable:
    header: Row | None
    columns: list[Row]
    lines: list[int]  # of the rows of data
    skipped: dict[int, Row]  # titles, notes and footnotes, by their lines


def points_in(grid: Grid, options: ReadOptions) -> Dataset:
    header = options.header
    if len(grid.rows) == 1 and all(map(is_number, grid.rows[0])):
        # 10, 1, 5, 9 on one line is a flat list, as in Python.
        cells = grid.rows[0]
        refuse_long(len(cells))
        grid = replace(grid, rows=[(cell,) for cell in cells], lines=grid.lines * len(cells))
        header = False
    found = find_table(grid, header)
    n, p = len(found.lines), len(found.columns)
    if n < 2:
        raise InputError(
            gettext("The table has only one row of data, and clustering needs at least two.")
            if n
            else gettext("The table has no rows of data, and clustering needs at least two."),
            gettext("Put each point on a line of its own."),
        )
    names = default_columns(p)
    if found.header is not None:
        unnamed = ["row names", *(f"column {j}" for j in range(2, p + 1))]
        names = distinct(a or b for a, b in zip(found.header, unnamed, strict=True))
    table = [
        column
        for j, column in enumerate(
            columns_of_text(names, found.columns, options.decimal, grid.separator)
        )
        if any(found.columns[j]) or (found.header and found.header[j])
    ]
    numeric = [column.numbers for column in table if column.is_numeric]
    if options.kind is None and options.columns is None and len(numeric) in (n, n + 1):
        refuse_a_matrix(np.column_stack(numeric[-n:]), in_a_file=True)
    lines, skipped, totals = found.lines, found.skipped, None
    if options.summaries is not False and (summaries := find_summaries(table)).rows:
        if not (summaries.sure or options.summaries):
            raise summaries.question()
        skipped |= {lines[i]: [cells[i] for cells in found.columns] for i in summaries.rows}
        table = [column.without(summaries.rows) for column in table]
        lines = np.delete(lines, summaries.rows).tolist()
        totals = table[-1] if summaries.has_a_column(table) else None
    data = assemble(
        table,
        options,
        lambda row: gettext("Line {line}", line=str(lines[row])),
        named=found.header is not None,
        totals=totals,
    )
    shown = [
        gettext('line {line} ("{text}")', line=str(line), text=short(" ".join(row).strip()))
        for line, row in sorted(skipped.items())
    ]
    note = gettext("Not part of the table: {lines}.", lines=listed(shown, 4))
    return data.noting(note) if shown else data


def find_table(grid: Grid, header: bool | None) -> FoundTable:
    """The columns of the table in the grid. `header` says if it has one; None finds out."""
    grid, skipped = _without_margins(grid)
    sample = grid.sample()
    width = _usual_width(sample)
    body = [_padded(row, width) for row in sample if len(row) >= width]
    # The columns of numbers: a header is a row with words in them.
    measured = [j for j, cells in enumerate(zip(*body, strict=False)) if _holds_numbers(cells)]
    top, start = _header_and_start(grid, width, measured, header)

    names = None if top is None else _fitted(grid, top, start, width)
    end = _end(grid, start, width, measured)
    kept = [i for i in range(start, end) if not _is_remark(grid.rows[i])]
    width = max(width, len(names or ()))
    for i in kept:
        row = grid.rows[i]
        if len(row) > width and grid.separator != " " and _ends_in_a_note(row, width, measured):
            skipped[grid.lines[i]] = row[width:]
        elif len(row) > width or (len(row) < width and grid.separator == " "):
            raise _ragged(grid, i, width)

    for i in {*range(start), *range(end, len(grid.rows))}.difference([top]):
        skipped[grid.lines[i]] = grid.rows[i]
    rows = [_padded(grid.rows[i], width) for i in kept]
    return FoundTable(
        names and _padded(names, width),
        [list(map(itemgetter(j), rows)) for j in range(width)],
        [grid.lines[i] for i in kept],
        skipped,
    )


def _without_margins(grid: Grid) -> tuple[Grid, dict[int, Row]]:
    """Empty columns divide a sheet into blocks. One much shorter than the table holds notes."""
    columns = list(zip_longest(*grid.sample(), fillvalue=""))
    runs = groupby(range(len(columns)), key=lambda j: any(columns[j]))
    blocks = [list(block) for filled, block in runs if filled]
    if len(blocks) < 2:
        return grid, {}

    def height(block: list[int]) -> int:
        return max(sum(map(bool, columns[j])) for j in block)

    table = max(blocks, key=lambda block: sum(is_numeric(x) for j in block for x in columns[j]))
    margins = {j for block in blocks if height(block) < 0.8 * height(table) for j in block}
    rows = list(zip(grid.lines, grid.rows, strict=True))
    notes = {line: [x for j, x in enumerate(row) if x and j in margins] for line, row in rows}
    rest = ((line, ["" if j in margins else x for j, x in enumerate(row)]) for line, row in rows)
    cleared = replace(grid, rows=[], lines=[]).fill(rest, None)
    return cleared, {line: cells for line, cells in notes.items() if cells}


def _ends_in_a_note(row: Row, width: int, measured: list[int]) -> bool:
    """Whether the extra cells of a row are a remark, and not what a stray comma pushed out."""
    in_place = width - 1 in measured and not any(map(is_numeric, row[width:]))
    return in_place or not row[width]


def _header_and_start(
    grid: Grid, width: int, measured: list[int], header: bool | None
) -> tuple[int | None, int]:
    """Which row is the header, if any, and which is the first row of data."""
    rows = [_padded(row, width) for row in grid.sample()]
    if not measured:
        first = next(i for i, row in enumerate(grid.rows) if len(row) >= width)
        # In a table of words, a first row whose words come again below is no header.
        columns = list(zip(*rows[first:], strict=False))
        repeated = sum(column[0] in column[1:] for column in columns)
        has_header = 2 * repeated < width if header is None else header
        return (first, first + 1) if has_header else (None, first)

    counts = [sum(is_numeric(row[j]) for j in measured) for row in rows]
    # A title may hold a number, as in "Lab 3", but it does not have the shape of a row.
    fits = [grid.separator != " " or len(row) == width for row in grid.sample()]
    counts = [count * fit for count, fit in zip(counts, fits, strict=True)]
    full = counts.index(max(counts))
    headers = [i for i in range(full) if _could_be_header(grid, i, width, measured, header)]
    if headers and header is not False:

        def merit(i: int) -> tuple[int, bool]:
            """A title, or a row of units, has fewer different words than the header."""
            return len(set(rows[i]) - {""}), grid.lines[i + 1] == grid.lines[i] + 1

        top = max(headers, key=merit)
        return top, top + 1 + (top + 1 < full and _holds_units(rows[top + 1], measured))

    def is_data(i: int) -> bool:
        if not fits[i]:
            return all(map(is_numeric, grid.rows[i][0 if 0 in measured else 1 :] or [""]))
        cells = [rows[i][j] for j in measured]
        return counts[i] > 0 or any(cell and (is_gap(cell) or _TYPO.match(cell)) for cell in cells)

    first = next(i for i in range(len(rows)) if i == full or is_data(i))
    if header is None:
        quoted = grid.quoted_names and first == 0 and width - 1 in measured
        quoted = quoted and "," not in rows[0][width - 1]  # a comma needs its quotes
        header = quoted or _is_header_of_numbers(rows[first], rows[first + 1 :], measured)
    return (first, first + 1) if header else (None, first)


def _could_be_header(
    grid: Grid, i: int, width: int, measured: list[int], header: bool | None
) -> bool:
    row = grid.rows[i]
    if grid.separator == " " and len(row) != width:
        # R leaves out the name of the column of row names. "My data" is only a title.
        counted = _counts(grid.rows[i + 1 : i + 3])
        named = 0 not in measured or counted or grid.quoted or bool(header)
        return len(row) == width - 1 and named
    if len(row) == 1 and width > 1:
        return width == 2 and grid.quoted and not is_number(row[0]) and grid.lines[i] == 1
    if measured == [0] and not row[0]:
        return True  # words, beside the row numbers that R or pandas wrote
    cells = [row[j] for j in measured if j < len(row) and row[j]]
    words = [cell for cell in cells if not (is_numeric(cell) or is_gap(cell))]
    if len(measured) == 1 and any(map(_TYPO.match, words)):
        return False
    return 2 * len(words) > len(cells) or (bool(words) and says_name(row[0]))


def _is_header_of_numbers(row: Row, below: list[Row], measured: list[int]) -> bool:
    """Whether a row such as `country,2023,2022`, or pandas's `,0,1`, names the columns."""
    places = [j for j in measured if is_number(unit_of(row[j])[1])]
    values = [number(unit_of(row[j])[1]) for j in places]
    if not below or not values or len({row[j] for j in places}) < len(places):
        return False
    under = [other[j] for other in below for j in places]
    labels = [other[0] for other in below]
    if len(places) > 1 and all(unit_of(row[j])[0] for j in places) and all(map(is_number, under)):
        return True  # 10 mg, 20 mg
    if says_name(row[0]) and len(row[0]) > 2 and not any(map(says_name, labels)):
        return True
    if not row[0] and all(labels) and (0 not in measured or (values[0] < 2 and _counts(below))):
        return True

    steps = {b - a for a, b in pairwise(values)}
    in_order = bool(steps) and (min(steps) > 0 or max(steps) < 0)
    numbered = steps == {1} and values[0] in (0, 1)
    regular = len(steps) == 1 and (len(values) > 2 or values == [0, 1])
    known = [x for cell in under if np.isfinite(x := number(unit_of(cell)[1]))]
    years = all(1800 <= value <= 2100 and value.is_integer() for value in values)
    if years and in_order and not any(1500 <= x <= 2500 for x in known):
        return True

    # What is left is a point, unless its numbers or its label are unlike those below.
    whole = all(row[j].isdigit() for j in places)
    only_whole_row = whole and not any(map(str.isdigit, under))
    far_above = len(known) > 5 and min(values) > 10 * max(map(abs, known))
    doubt = (
        (years and (steps in ({1}, {-1}) or (only_whole_row and len(below) > 2) or far_above))
        or (regular and (only_whole_row or (numbered and len(values) > 5)))
        or (in_order and only_whole_row and len(under) > 5 and all(x % 5 == 0 for x in values))
        or (in_order and far_above and (len(values) > 2 or only_whole_row))
    )
    if 0 not in measured and whole and (regular or numbered):
        # `thing,1,2,3` may well be a header. `A,1,2,3` above `B,4,5,6` is not.
        own, others = label_shape(row[0]), set(map(label_shape, labels))
        odd_one = own not in others and len(others) == 1 and len(below) > 1
        doubt = doubt or odd_one or (regular and numbered and own.endswith("word"))
    if doubt:
        raise InputError(
            gettext(
                'The first row, "{row}", may be a point or the names of the columns.',
                row=short(" ".join(row)),
            ),
            "",
            Choice(gettext("It is a point"), {"header": False}),
            Choice(gettext("It names the columns"), {"header": True}),
        )
    return False


def _holds_units(row: Row, measured: list[int]) -> bool:
    """Whether this row under the header reads like `,cm,kg`, and not like a point with typos."""
    units = [row[j] for j in measured]
    others = [row[j] for j in set(range(len(row))).difference(measured)]
    return (
        not any(re.match(r"[-+.\d]", unit) and len(unit) > 1 for unit in units)
        and not any(map(is_number, units))
        and not (row[0] and all(map(is_gap, units)))
        and all(re.fullmatch(r"|-|units?|[(\[].*", cell.lower()) for cell in others)
        and (len(row) > 1 or row[0][0] in "([")
    )


def _fitted(grid: Grid, top: int, start: int, width: int) -> Row:
    """The header, with a name for each column."""
    names = grid.rows[top]
    if len(names) >= width or not grid.separator:
        return names
    body = [row for row in grid.sample(start) if len(row) == width]
    split_numbers = grid.separator == "," and any(
        all(row[j].lstrip("-").isdigit() and row[j + 1].isdigit() for row in body)
        for j in range(width - 1)
    )
    if len(names) < width - 1 or (split_numbers and not grid.quoted):
        no_header = Choice(gettext("The table has no header"), {"header": False})
        raise _ragged(grid, start, len(names), no_header)
    # R gives no name to the first column. Otherwise it is the last that lacks one.
    words_first = not any(is_number(row[0]) for row in body) and not says_name(names[0])
    from_r = grid.quoted or grid.separator == " " or words_first or _counts(body)
    return ["", *names] if from_r and names[0] and not says_id(names[0]) else names


def _counts(rows: list[Row]) -> bool:
    """Whether these rows begin with their own numbers."""
    return [row[0] for row in rows[:2]] in (["0", "1"], ["1", "2"])


def _end(grid: Grid, start: int, width: int, measured: list[int]) -> int:
    """Where the rows of data stop, and footnotes begin."""
    rows, end = grid.rows, len(grid.rows)

    def is_footnote(row: Row) -> bool:
        cells = row[:1] if grid.separator == " " else row
        return len(row) != width and not any(map(is_numeric, cells))

    for i in range(end - 1, max(start + 1, end - 10), -1) if measured else ():
        if grid.lines[i] > grid.lines[i - 1] + 1 and all(map(is_footnote, rows[i:end])):
            end = i
    return end


def _ragged(grid: Grid, i: int, width: int, *ways_out: Choice) -> InputError:
    if grid.separator == " ":
        advice = gettext(
            'Put a name that has a space in quotes ("New York"), and write NA for a gap.'
        )
    elif grid.separator == ",":
        advice = gettext(
            "A comma in a name or a number also ends its cell. Put such cells in quotes, or save "
            "the file with semicolons."
        )
    else:
        advice = gettext("Remove the extra cells, or give each column a name.")
    cause = wrong_width(grid.lines[i], grid.rows[i][0], len(grid.rows[i]), width)
    return InputError(cause, advice, *ways_out)


def _holds_numbers(cells: Row) -> bool:
    filled = [cell for cell in cells if not is_gap(cell)]
    return bool(filled) and 2 * sum(map(is_numeric, filled)) >= len(filled) - (len(filled) == 3)


def _is_remark(row: Row) -> bool:
    """A comment with no space after its mark. "#3" and "#N/A" are cells."""
    return len(row) == 1 and re.match(r"[#%]+[^\W\d]{2}[^!?]*$", row[0]) is not None


def _padded(row: Row, width: int) -> Row:
    return row if len(row) >= width else (*row, *[""] * (width - len(row)))


def _usual_width(rows: list[Row]) -> int:
    """The commonest number of cells in a row. Titles are at the top, so it counts for less."""
    everywhere, lower = Counter(map(len, rows)), Counter(map(len, rows[len(rows) // 3 :]))
    return max(lower, key=lambda width: (lower[width], everywhere[width], width))
