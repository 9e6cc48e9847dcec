"""Reading a file: bytes, then a grid of cells, then a matrix or columns, then a Dataset."""

import os
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from typing import BinaryIO

import numpy as np

from hcteach import limits
from hcteach.data.dataset import Dataset
from hcteach.data.labels import distinct
from hcteach.data.points import default_columns, refuse_a_matrix
from hcteach.errors import InputError, look_up
from hcteach.files import PathLike
from hcteach.reading.cells import decimal_mark, is_number
from hcteach.reading.columns import Column
from hcteach.reading.grid import Grid, too_many_rows
from hcteach.reading.inputs import from_distances, from_points, from_similarities
from hcteach.reading.roles import ReadOptions, WhichColumn, assemble
from hcteach.reading.sources import grid_of, refuse_large
from hcteach.reading.table_finding import find_table
from hcteach.reading.written_matrix import WrittenMatrix, could_be_a_matrix

KINDS = {kind: kind for kind in ("points", "distances", "similarities")}


def read(
    path: PathLike | BinaryIO,
    *,
    columns: Iterable[str | int] | str | int | None = None,
    labels: WhichColumn = None,
    groups: WhichColumn = None,
    sheet: str | int | None = None,
    encoding: str | None = None,
    header: bool | None = None,
    decimal: str | None = None,
    kind: str | None = None,
    mixed: bool = False,
    drop_missing: bool = False,
    at_most: int | None = None,
) -> Dataset:
    """The points or the matrix in a text file, an .xlsx workbook or a MATLAB .mat file.

    Print the result to see which columns it uses. Each option overrules one guess:

    columns, labels, groups: the columns to cluster on, of names, and of known classes, by name
        or by place from 0. `labels=False` and `groups=False` say that there is none.
    sheet: a workbook's sheet, or a .mat file's variable.
    encoding, header, decimal: such as "cp1250", False and ",".
    kind: "points", "distances" or "similarities".
    mixed: keep categories and gaps, for Gower's distance.
    drop_missing: leave out each row that has a gap or a typo.
    at_most: refuse a table of more points than this, without reading to its end.

    >>> import io
    >>> read(io.BytesIO(b"tree;height\\nAsh;1,5\\nElm;8"))
    2 points, clustered on height
         height
    Ash     1.5
    Elm       8
    Labels come from the column "tree".
    """
    kind = None if kind is None else look_up(kind, KINDS, "kind")
    if decimal not in (None, ".", ","):
        raise InputError(f'decimal must be "." or ",", not {decimal!r}.')
    if header not in (None, True, False) or type(header) is int:
        raise InputError(f"header must be True or False, not {header!r}.")
    raw, name = contents(path)
    grid = grid_of(raw, sheet, encoding, decimal, at_most)
    if not grid.rows:
        raise InputError(f"{name or 'The text'} is empty: there are no points in it.")

    wishes = ReadOptions(columns, labels, groups, mixed, drop_missing)
    if kind in ("distances", "similarities"):
        data = _matrix(WrittenMatrix.of(grid), grid, decimal, kind)
    elif kind is None and columns is None and (board := _plain_matrix(grid)):
        try:
            data = _matrix(board, grid, decimal, None)
        except InputError as error:
            hint = 'The file is laid out as a matrix. If each row is a point, give kind="points".'
            raise InputError(f"{error}\n{hint}") from None
    else:
        data = _points(grid, wishes, header, decimal, sure=kind is not None or columns is not None)
    if at_most is not None and len(data) > at_most:
        raise too_many_rows(at_most)
    return from_points(data.noting(*grid.notes), name=name, mixed=True, drop_missing=drop_missing)


def contents(path: PathLike | BinaryIO) -> tuple[bytes, str]:
    """The bytes of a file, and its name."""
    if not isinstance(path, str | os.PathLike):
        raw = path.read(limits.FILE_BYTES + 1) if hasattr(path, "read") else None
        if not isinstance(raw, str | bytes):
            raise InputError("hc.read takes the path of a file. For a table, use hc.from_points.")
        return raw.encode() if isinstance(raw, str) else raw, ""
    try:
        file = Path(path).expanduser()
        refuse_large(file.stat().st_size)
        with file.open("rb") as stream:
            return stream.read(limits.FILE_BYTES + 1), file.name
    except InputError:
        raise
    except (OSError, ValueError, RuntimeError) as error:
        cause = getattr(error, "strerror", None) or error
        raise InputError(
            f'Cannot read "{path}": {cause}.\n'
            f'Give the path of a file on this computer, from the folder "{Path.cwd()}".'
        ) from None


def _plain_matrix(grid: Grid) -> WrittenMatrix | None:
    board = WrittenMatrix.of(grid) if could_be_a_matrix(grid) else None
    return board if board and board.is_surely_a_matrix else None


def _matrix(board: WrittenMatrix, grid: Grid, decimal: str | None, kind: str | None) -> Dataset:
    rows = board.values(decimal, grid.separator)
    if kind is None and len(rows) == len(board.names or rows):
        # Distances have 0 on the diagonal. Similarities have 1 there, and nothing larger.
        lower = len(rows[0]) < len(rows[-1])
        square = all(len(row) == len(rows) for row in rows)
        edges = [row[i : i + 1] if square or lower else row[:1] for i, row in enumerate(rows)]
        alike = all(np.array_equal(edge.round(6), [1]) for edge in edges)
        kind = "similarities" if alike and not (np.concatenate(rows) > 1.000001).any() else None
    make = from_similarities if kind == "similarities" else from_distances
    return make(rows, board.names)


def _points(
    grid: Grid, wishes: ReadOptions, header: bool | None, decimal: str | None, sure: bool
) -> Dataset:
    if len(grid.rows) == 1 and all(map(is_number, grid.rows[0])):
        # 10, 1, 5, 9 on one line is a flat list, as in Python.
        cells = grid.rows[0]
        grid = replace(grid, rows=[(cell,) for cell in cells], lines=grid.lines * len(cells))
        header = False
    layout = find_table(grid, header)
    n, p = len(layout.lines), len(layout.columns)
    if n < 2:
        raise InputError(
            f"The table has {'only one row' if n else 'no rows'} of data, and clustering needs at "
            "least two.\nPut each point on a line of its own."
        )
    decimal = decimal or decimal_mark(layout.columns, grid.separator)
    names = default_columns(p)
    if layout.header is not None:
        unnamed = ["row names", *(f"column {j}" for j in range(2, p + 1))]
        names = distinct(a or b for a, b in zip(layout.header, unnamed, strict=True))
    table = [
        Column.of_text(name, cells, decimal)
        for j, (name, cells) in enumerate(zip(names, layout.columns, strict=True))
        if any(cells) or (layout.header and layout.header[j])
    ]
    numeric = [column.numbers for column in table if column.is_numeric]
    if not sure and len(numeric) in (n, n + 1):
        refuse_a_matrix(np.column_stack(numeric[-n:]), 'kind="{}"')
    data = assemble(
        table, wishes, lambda row: f"Line {layout.lines[row]}", named=layout.header is not None
    )
    return data.noting(*layout.notes)
