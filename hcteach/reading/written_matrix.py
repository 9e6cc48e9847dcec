"""A matrix as people write it: whole or a triangle, with or without names round it."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np

from hcteach.data.dataset import Array
from hcteach.data.labels import default_labels, short
from hcteach.data.matrices import (
    is_diagonal,
    long_edge,
    matrix_of_pairs,
    misfits,
    nearest_shape,
    tops_the_rest,
    wrong_length,
)
from hcteach.data.widening import widened
from hcteach.errors import Choice, InputError
from hcteach.language import gettext
from hcteach.reading.cells import (
    decimal_mark,
    is_gap,
    is_nearly_a_number,
    is_number,
    number,
    numbers,
)
from hcteach.reading.formats import in_lines, source_in
from hcteach.reading.grid import SAMPLE, Grid, Row
from hcteach.reading.sources import cell_text


@dataclass(frozen=True)
class WrittenMatrix:
    """Cells that should be numbers, with the names above them and beside them."""

    above: Row | None
    beside: Row | None
    rows: list[Row]
    lines: Sequence[int]  # where the rows are in their file
    is_pair_list: bool = False
    holds_similarities: bool = False  # as the user said

    @staticmethod
    def of(grid: Grid, header: bool | None = None, numbered: bool | None = None) -> "WrittenMatrix":
        """`header` and `numbered` say if the first row and column are names. None finds out."""
        margin = min((_leading_blanks(row) for row in grid.rows), default=0)
        rows = [row[margin:] for row in grid.rows]
        if rows and rows[0][0].lower() == rows[-1][-1].lower() == "x":  # a diagonal, crossed out
            rows = [["-" if cell.lower() == "x" else cell for cell in row] for row in rows]

        def starting(i: int, above: Row | None, named: bool) -> WrittenMatrix:
            beside = [row[0] for row in rows[i:]] if named else None
            return WrittenMatrix(above, beside, [row[named:] for row in rows[i:]], grid.lines[i:])

        # Numbers that make a square or a triangle as they stand need no names to explain them.
        bare = starting(0, None, False)
        if bare.is_whole and all(_is_value(row[0]) for row in rows) and _holds_values(rows[0]):
            corner_is_empty = not rows[0][0] and len(rows[0]) > 1 and not _is_value(rows[0][1])
            if not corner_is_empty and (rows[0][0] or not _counts(rows[0][1:])):
                return starting(1, rows[0], False) if header else starting(0, None, bool(numbered))

        for i, row in enumerate(rows[: 0 if header is False else min(10, len(rows) - 2)]):
            only_values = bool(row[0]) and all(map(_is_value, row))
            # First with no cell in the corner, then with one.
            for above in (row,) if only_values else (row, row[1:]):
                matrix = starting(i + 1, above, True)
                repeated = len(above) > only_values and all(above) and matrix.names
                if repeated and (not only_values or matrix._is_numbered_on_both_sides):
                    return matrix
            if only_values:
                break

        first = next((i for i, row in enumerate(rows) if _holds_values(row)), len(rows))
        side = [row[0] for row in rows[first:]]
        if 2 * sum(not _is_value(cell) for cell in side) > len(side):
            if first and len(rows[first - 1]) == 1 and len(rows[first]) == 2:
                first -= 1  # the first row of a lower triangle is only a name
            return starting(first, None, True)
        names = [cell for cell in rows[first - 1] if cell] if first else []
        plain = starting(first, names if len(names) - len(side) in (0, 1) else None, False)
        if plain.is_whole:
            return plain
        if numbered is not False and _counts(side, 2):
            matrix = starting(first, None, True)
            if matrix.is_whole or matrix._is_triangle:
                return replace(matrix, above=plain.above, beside=None) if plain.above else matrix
        if header is not False and len(side) > 2 and _counts(rows[first]):
            matrix = starting(first + 1, rows[first], False)
            # With a name too few, it is the first row of a triangle and one number short.
            enough = len(rows[first]) > len(matrix.rows) or rows[first + 1][0] in ("0", "-")
            if enough and (matrix.is_whole or matrix._is_triangle):
                return matrix
        return plain

    @staticmethod
    def of_pairs(grid: Grid) -> "WrittenMatrix | None":
        """The matrix in rows such as `A,B,5` or `A-B,5`, with any header and row numbers."""
        if len(grid.rows) < 3 or len(_pair_apart(grid.rows[-1])) not in (3, 4):
            return None
        rows = list(map(_pair_apart, grid.rows)) if len(grid.rows[-1]) == 2 else grid.rows
        rows = rows[next((i for i, row in enumerate(rows[:10]) if _ends_a_pair(row)), 0) :]
        if len(rows[-1]) == 4 and all(row[0].isdigit() for row in rows):
            rows = [row[1:] for row in rows]
        if not (all(map(_ends_a_pair, rows[:SAMPLE])) and (found := matrix_of_pairs(rows))):
            return None
        cells: list[Row] = [[c if isinstance(c, str) else "" for c in row] for row in found[0]]
        return WrittenMatrix(found[1], found[1], cells, (), is_pair_list=True)

    def doubts(self) -> tuple[bool, bool]:
        """Whether the first row, and the first column, may be values or may number the points."""
        rows = self.rows
        if self.above and self.beside and all(map(is_number, self.above)):
            # If its diagonal is empty, a bare square has the same numbers on top and at the side.
            no_diagonal = all(is_gap("".join(row[i : i + 1])) for i, row in enumerate(rows))
            is_square = len(rows[0]) == len(rows[-1]) + 1 == len(self.above) == len(rows)
            return no_diagonal and is_square and not _counts(self.above), False
        if self.above or self.beside or len(rows) < 3 or not (self._is_triangle and self.is_whole):
            return False, False
        lower = self._lengths[0] == 1
        zeros = not any(number(row[-1 if lower else _leading_blanks(row)]) for row in rows)
        # In "1 2 3 / 4 5 / 6" the counting does not stop with the row.
        if zeros or _counts([cell for row in rows for cell in row]):
            return False, False
        return not lower and _counts(rows[0]), _counts([row[0] for row in rows])

    @property
    def is_surely_a_matrix(self) -> bool:
        """Whether the header repeats the row names, or the numbers form a triangle."""
        return bool(self.above and self.beside) or (len(self.rows) > 2 and self._is_triangle)

    def is_a_small_triangle(self, grid: Grid) -> bool:
        """Whether two or three rows make more sense as a triangle than as a table with a gap."""
        lengths = self._lengths
        if len(lengths) not in (2, 3) or lengths[0] == lengths[1] or len(set(self._shape)) == 1:
            return False
        if self.is_whole:
            return len(grid.rows) == len(lengths) or len(self.above or ()) == 3
        one_is_odd = len(lengths) == 3 and len(misfits(lengths, self._shape)) == 1
        return one_is_odd and grid.separator == " " and not self.names

    @property
    def is_whole(self) -> bool:
        """Whether the rows have exactly the lengths of a square or a triangle."""
        return len(self.rows) > 1 and self._lengths == self._shape

    @cached_property
    def _lengths(self) -> list[int]:
        return [len(row) - _leading_blanks(row) for row in self.rows]

    @cached_property
    def _shape(self) -> list[int]:
        return nearest_shape(self._lengths, len(self.beside or ()))

    @cached_property
    def _is_triangle(self) -> bool:
        """Whether the rows form a triangle, or are nearer to one than to any other table."""
        odd = len(misfits(self._lengths, self._shape))
        uneven = len(self.rows) - max(Counter(self._lengths).values(), default=0)
        return len(set(self._shape)) > 1 and (odd == 0 or odd == 1 < uneven)

    @property
    def _is_numbered_on_both_sides(self) -> bool:
        """Whether numbers on top that come again at the side do so by more than chance."""
        above, shrinking = self.above or (), self._lengths[0] > self._lengths[-1]
        if not (self.is_whole or self._is_triangle or len(self.rows[0]) == len(above) > 2):
            return False
        if not all(self._lengths) and len(self.names or ()) > len(self.rows):
            return False  # with its empty row, a triangle has a row for each name
        counted = _counts(above, 2) and max(len(above), len(self.rows)) > 2
        return counted or (not shrinking and self.is_whole)

    @property
    def _has_diagonal(self) -> bool:
        """Whether the long edge of this triangle holds 0, or the top of a scale of similarity."""
        rows = [numbers(row[_leading_blanks(row) :]) for row in self.rows if row]
        edge = long_edge(rows)
        if self.holds_similarities and len(set(edge.round(6))) == 1:
            return True
        return is_diagonal(edge, 0) or (edge[0] in (1, 10, 100) and tops_the_rest(edge, rows))

    @property
    def names(self) -> Row | None:
        """A triangle without its diagonal has an empty row, and may leave out that row's name.

        The missing name continues A, B, C or 1, 2, 3, and is otherwise a question mark.
        """
        above, beside, n = self.above, self.beside, len(self.rows)
        lacks_a_row = beside and self._is_triangle and all(self._lengths)
        lower = self._shape[:1] == [1]
        if above and beside:
            if lacks_a_row and lower and _keys(above[1:]) == _keys(beside):
                return None if self._has_diagonal else above
            return _names_in_common(above, beside, self._is_triangle)
        if not beside or not lacks_a_row or self._has_diagonal:
            return beside or above
        letters = default_labels(n + 1)
        if lower and beside == list(letters[:n]):
            return beside  # nothing comes before A
        counts = ([str(i + j) for j in range(n + 1)] for i in (0, 1))
        runs: list[Row] = [letters, [letter.lower() for letter in letters], *counts]
        run = next((one for one in runs if list(one[1:] if lower else one[:-1]) == beside), None)
        return run or (["?", *beside] if lower else [*beside, "?"])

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
        if self._is_triangle and not shuffled and not self.is_pair_list:
            if odd := misfits(self._lengths, self._shape):
                place = gettext("Line {line}", line=str(self.lines[odd[0]]))
                cause = wrong_length(place, self._lengths[odd[0]], self._shape[odd[0]])
                raise InputError(cause, gettext("Correct the line."))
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


def may_be_numbering(
    cells: Row, values: Choice, *, top: Choice | None = None, side: Choice | None = None
) -> InputError:
    """The question about a matrix's first row or column. The choices lack only their labels."""
    ways = [
        (side, gettext("The first column names the points")),
        (top, gettext("The first row names the points")),
        (values, gettext("They are values")),
    ]
    return InputError(
        gettext(
            'The numbers "{cells}" at the edge of this matrix may be values, or the names of its '
            "points.",
            cells=short(" ".join(cells)),
        ),
        "",
        *(replace(way, label=label) for way, label in ways if way),
    )


def rows_and_names(m: Any, named: int | None, similar: bool) -> tuple[Any, Sequence[str] | None]:
    """The numbers and the names in typed text, a DataFrame or a Series, of `named` points."""
    if isinstance(m, str):
        if re.fullmatch(r".+\.(csv|tsv|txt|dat|xlsx?|ods|mat|dist)", m[-300:], re.IGNORECASE):
            read_it = Choice("Read the file", code='hc.read(path, kind="distances")')
            raise InputError(f'"{m}" is the name of a file, not a matrix.', "", read_it)
        grid = source_in(in_lines(m), ".", None).grid
    elif m.index.nlevels == 2:  # pairs, as `stack` gives them
        grid = _grid_of_a_frame(m.reset_index(allow_duplicates=True))
    elif m.ndim == 1:
        return m.to_numpy(), None
    elif all(dtype.kind in "iuf" for dtype in m.dtypes) and list(m.index) == list(m.columns):
        unnamed = list(m.index) == list(range(len(m)))
        values = np.array([widened(column) for _, column in m.items()]).T
        return values, None if unnamed else list(map(str, m.index))
    else:
        grid = _grid_of_a_frame(m)
    matrix = WrittenMatrix.of_pairs(grid) or WrittenMatrix.of(grid)
    top, side = matrix.doubts()
    if (top or side) and named is None:
        cells = [row[0] for row in matrix.rows] if side else list(matrix.above or matrix.rows[0])
        as_values = Choice("", {"labels": list(default_labels(len(cells) + 1))})
        by_top = by_side = Choice("", {"labels": cells})
        if top and side:  # labels cannot say which of the two is meant
            rest = " / ".join(map(" ".join, matrix.rows[1:]))
            by_top = Choice(
                "", code=f"hc.from_{'similarities' if similar else 'distances'}({rest!r})"
            )
        raise may_be_numbering(
            cells, as_values, top=by_top if top else None, side=by_side if side else None
        )
    if (top or side) and named == len(matrix.rows):
        matrix = WrittenMatrix.of(grid, not side, side)
    elif top or side:
        matrix = WrittenMatrix.of(grid, header=False, numbered=False)
    try:
        decimal = decimal_mark(matrix.rows, grid.separator)
    except InputError as error:
        advice = gettext("Write the numbers with a decimal point, and with no other mark.")
        raise InputError(error.cause, advice) from None
    return matrix.values(decimal, grid.separator), replace(matrix, holds_similarities=similar).names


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


def _counts(cells: Row, latest: int = 1) -> bool:
    """Whether the cells count up one by one, from 0 or 1, or from at most `latest`."""
    starts = range(latest + 1) if len(cells) > 1 else ()
    return any(all(cell == str(i) for i, cell in enumerate(cells, start)) for start in starts)


def _pair_apart(row: Row) -> Row:
    """A row that names its pair in one cell gets a cell for each of the two points.

    >>> _pair_apart(["Rome-Milan", "5"]), _pair_apart(["AB", "5"])
    (['Rome', 'Milan', '5'], ['A', 'B', '5'])
    """
    pair = len(row) == 2 and re.fullmatch(r"(\w+) ?[-–] ?(\w+)|([A-Z])([A-Z])", row[0])
    return [*filter(None, pair.groups()), row[1]] if pair else row


def _ends_a_pair(row: Row) -> bool:
    return len(row) > 2 and _is_value(row[-1])


def _is_value(cell: str) -> bool:
    return is_gap(cell) or is_number(cell) or is_nearly_a_number(cell)


def _holds_values(row: Row) -> bool:
    filled = [cell for cell in row[:20] if cell] or row[-1:]
    return 2 * sum(map(_is_value, filled)) >= len(filled)


def _leading_blanks(row: Row) -> int:
    return next((j for j, cell in enumerate(row) if cell), len(row))
