"""A matrix as people write it: whole or a triangle, with or without names round it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from hcteach.data.dataset import Array
from hcteach.data.labels import short
from hcteach.data.widening import widened
from hcteach.errors import Choice, InputError
from hcteach.language import gettext
from hcteach.reading.cells import decimal_mark, is_gap, is_nearly_a_number, is_number, numbers
from hcteach.reading.grid import SAMPLE, Grid, Row, split
from hcteach.reading.sources import cell_text


@dataclass(frozen=True)
class WrittenMatrix:
    """Cells that should be numbers, with the names above them and beside them."""

    above: Row | None
    beside: Row | None
    rows: list[Row]

    @staticmethod
    def of(grid: Grid) -> "WrittenMatrix":
        rows = grid.rows
        margin = min((_leading_blanks(row) for row in rows), default=0)
        rows = [row[margin:] for row in rows]
        for i, row in enumerate(rows[:10]):
            beside = [other[0] for other in rows[i + 1 :]]
            is_heading = not row[0] or len(row) != len(rows[-1]) or not all(map(_is_value, row))
            body = [other[1:] for other in rows[i + 1 :]]
            for above in (row, row[1:]) if is_heading and len(beside) > 1 else ():
                # First with no cell in the corner, then with one.
                matrix = WrittenMatrix(above, beside, body)
                if above and all(above) and matrix.names:
                    return matrix
        first = next((i for i, row in enumerate(rows) if _holds_values(row)), len(rows))
        heading, body = rows[:first], rows[first:]
        if not body or sum(not _is_value(row[0]) for row in body) * 2 <= len(body):
            above = [cell for cell in heading[-1] if cell] if heading else []
            return WrittenMatrix(
                above if len(above) in (len(body), len(body) + 1) else None, None, body
            )
        if heading and len(heading[-1]) == 1 and len(body[0]) == 2:
            body = [heading[-1], *body]  # the first row of a lower triangle is only a name
        return WrittenMatrix(None, [row[0] for row in body], [row[1:] for row in body])

    @property
    def is_surely_a_matrix(self) -> bool:
        """Whether the header repeats the row names, or the numbers form a triangle."""
        return bool(self.above and self.beside) or (len(self.rows) > 2 and self._is_triangle)

    @property
    def _is_triangle(self) -> bool:
        lengths = [size for row in self.rows if (size := len(row) - _leading_blanks(row))]
        return sorted(lengths) == list(range(1, len(lengths) + 1)) and lengths in (
            sorted(lengths),
            sorted(lengths, reverse=True),
        )

    @property
    def names(self) -> Row | None:
        if self.above and self.beside:
            return _names_in_common(self.above, self.beside, self._is_triangle)
        return self.beside or self.above

    def values(self, decimal: str | None, separator: str = "") -> list[Array]:
        """The rows as numbers, with NaN for an empty cell."""
        decimal = decimal or decimal_mark(self.rows, separator)
        rows = [numbers(row, decimal) for row in self.rows]
        for i, row in enumerate(rows):
            for j in np.flatnonzero(np.isnan(row)).tolist():
                if not is_gap(cell := self.rows[i][j]) and cell.lower() != "x":
                    raise self._no_number(i, j)
        above, beside = _keys(self.above or ()), _keys(self.beside or ())
        shuffled = above != beside and sorted(above) == sorted(beside)
        if self._is_triangle and not shuffled:
            return [
                row[_leading_blanks(cells) :] for row, cells in zip(rows, self.rows, strict=True)
            ]
        width = max(map(len, rows), default=0)
        # Between spaces a missing cell leaves no trace, so short rows cannot be filled up.
        aligned = separator != " " or all(len(row) == width for row in rows)
        if not aligned or len(rows) == 1 or width not in (len(rows) - 1, len(rows)):
            return rows
        if width < len(rows) and not self.above:
            return rows
        square = np.full((len(rows), len(rows)), np.nan)
        for i, row in enumerate(rows):
            square[i, : len(row)] = row
        places = {key: j for j, key in enumerate(above)}
        return list(square[:, [places[key] for key in beside]] if shuffled else square)

    def _no_number(self, i: int, j: int) -> InputError:
        cause = gettext(
            'Row {row} of the matrix has "{cell}" in column {column}, which is not a number.',
            row=f'{i + 1} ("{short(self.beside[i])}")' if self.beside else str(i + 1),
            cell=short(self.rows[i][j]),
            column=f'"{self.above[j]}"' if self.above and j < len(self.above) else str(j + 1),
        )
        return InputError(cause, gettext("Correct the cell."))


def could_be_a_matrix(grid: Grid) -> bool:
    """A quick look, which spares a long or wide table the search for a matrix in it."""
    return abs(len(grid.rows) - max(map(len, [*grid.rows[:20], grid.rows[-1]]))) <= SAMPLE


def board_in_lines(text: str) -> str:
    """Rows as on a board get a line each. The slashes and semicolons of a table are left alone.

    >>> board_in_lines("9 5/4"), board_in_lines("1,5;2,5")
    ('9 5\\n4', '1,5;2,5')
    """
    if len(text) > 10**6:
        return text
    if "\n" in text.strip():
        typed = re.search(r"&.*\\\\ *\r?$|\A[^,;\t]*\d /\s[^,;\t]*\Z", text[:2000], re.MULTILINE)
    else:
        typed = re.search(r"/|\\\\|\d(,? +|,\d+,)[-.\d]", text) and not re.match(r"\s*[\[(]", text)
    return _in_lines(text) if typed else text


def _in_lines(text: str) -> str:
    row_ends = r"(?<![nN])/|/(?![aA]\b)|\\\\"  # a slash that is not in N/A, or LaTeX's \\
    if "\n" not in text.strip():
        row_ends += "|;"
    return re.sub(row_ends, "\n", text).replace("&", " ")


def rows_and_names(m: Any) -> tuple[Any, Sequence[str] | None]:
    """The numbers and the names in typed text, a DataFrame or a Series."""
    if isinstance(m, str):
        if re.fullmatch(r".+\.(csv|tsv|txt|dat|xlsx|mat)", m[-300:], re.IGNORECASE):
            read_it = Choice("Read the file", code='hc.read(path, kind="distances")')
            raise InputError(f'"{m}" is the name of a file, not a matrix.', "", read_it)
        grid = split(_in_lines(m), decimal=".")
    elif m.ndim == 1:
        return m.to_numpy(), None
    elif all(dtype.kind in "iuf" for dtype in m.dtypes) and list(m.index) == list(m.columns):
        unnamed = list(m.index) == list(range(len(m)))
        values = np.array([widened(column) for _, column in m.items()]).T
        return values, None if unnamed else list(map(str, m.index))
    else:
        grid = _grid_of_a_frame(m)
    matrix = WrittenMatrix.of(grid)
    try:
        decimal = decimal_mark(matrix.rows, grid.separator)
    except InputError as error:
        advice = gettext("Write the numbers with a decimal point, and with no other mark.")
        raise InputError(error.cause, advice) from None
    return matrix.values(decimal, grid.separator), matrix.names


def _grid_of_a_frame(frame: Any) -> Grid:
    counted = list(frame.index) == list(range(len(frame)))
    cells = frame.apply(lambda column: widened(column) if column.dtype.kind == "f" else column)
    cells = cells.astype(object).where(frame.notna(), None)
    rows = [[cell_text(value) for value in row] for row in cells.itertuples(index=not counted)]
    if list(frame.columns) != list(range(frame.shape[1])):
        header = [cell_text(name) for name in frame.columns]
        rows.insert(0, header if counted else ["", *header])
    return Grid().fill(enumerate(rows, 1), None)


def _names_in_common(above: Row, beside: Row, triangle: bool) -> Row | None:
    """All the names, if the header repeats the row names."""
    top, side = _keys(above), _keys(beside)
    if top == side or (sorted(top) == sorted(side) and len(set(side)) == len(side)):
        return beside
    if triangle:  # its empty row or column may be left out: R prints A B C above B C D
        for names in (beside, above, [above[0], *beside], [*beside, above[-1]]):
            keys = _keys(names)
            if top in (keys[:-1], keys[1:]) and side in (keys, keys[:-1], keys[1:]):
                return names
            if top == keys and side == keys[:-1]:
                return names
    return None


def _keys(names: Row) -> list[str]:
    """Names without what R changes in a header: "New York" is New.York there, and 1 is X1."""
    return [re.sub(r"^X(?=\d)|[\s._-]", "", name) for name in names]


def _is_value(cell: str) -> bool:
    return is_gap(cell) or is_number(cell) or is_nearly_a_number(cell)


def _holds_values(row: Row) -> bool:
    filled = [cell for cell in row[:20] if cell] or row[-1:]
    return 2 * sum(map(_is_value, filled)) >= len(filled)


def _leading_blanks(row: Row) -> int:
    return next((j for j, cell in enumerate(row) if cell), len(row))
