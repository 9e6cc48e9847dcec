"""Reading a file: bytes, then a grid of cells, then a matrix or columns, then a Dataset."""

import os
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import BinaryIO

import numpy as np

from hcteach import limits
from hcteach.data.dataset import Dataset
from hcteach.data.matrices import KINDS, of_distances, of_similarities, read_as
from hcteach.data.points import with_names, without_gaps
from hcteach.errors import InputError, look_up
from hcteach.files import PathLike
from hcteach.language import gettext
from hcteach.reading.grid import Grid, too_many_rows
from hcteach.reading.roles import ReadOptions, WhichColumn
from hcteach.reading.sources import grid_of, refuse_large
from hcteach.reading.table_finding import points_in
from hcteach.reading.written_matrix import WrittenMatrix, board_in_lines, could_be_a_matrix


def read(
    path: PathLike | BinaryIO,
    *,
    columns: Iterable[str | int] | str | int | None = None,
    labels: WhichColumn = None,
    groups: WhichColumn = None,
    sheet: str | int | None = None,
    encoding: str | None = None,
    header: bool | None = None,
    summaries: bool | None = None,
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
    summaries: True leaves out the rows that look like totals or means. False keeps them.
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
    kind = None if kind is None else look_up(kind, {name: name for name in KINDS}, "kind")
    if decimal not in (None, ".", ","):
        raise InputError(f'decimal must be "." or ",", not {decimal!r}.')
    if header not in (None, True, False) or type(header) is int:
        raise InputError(f"header must be True or False, not {header!r}.")
    raw, name = contents(path)
    grid = grid_of(raw, sheet, encoding, decimal, at_most, board_in_lines)
    if not grid.rows:
        raise InputError(
            gettext("{name} is empty: there are no points in it.", name=name)
            if name
            else gettext("The text is empty: there are no points in it.")
        )

    options = ReadOptions(
        columns, labels, groups, mixed, drop_missing, header, decimal, kind, summaries
    )
    if kind in ("distances", "similarities"):
        matrix: WrittenMatrix | None = WrittenMatrix.of(grid)
    else:
        matrix = _plain_matrix(grid) if kind is None and columns is None else None
    if matrix is None:
        data = points_in(grid, options)
    else:
        try:
            data = _matrix(matrix, grid, options)
        except InputError as error:
            raise _with_other_kinds(error, matrix, grid, options) from None
    if at_most is not None and len(data) > at_most:
        raise too_many_rows(at_most)
    data = with_names(data.noting(*grid.notes), name=name)
    return without_gaps(data) if drop_missing else data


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
        reason = getattr(error, "strerror", None) or error
        raise InputError(
            gettext('Cannot read "{path}": {reason}.', path=path, reason=reason),
            gettext(
                'Give the path of a file on this computer, from the folder "{folder}".',
                folder=Path.cwd(),
            ),
        ) from None


def _plain_matrix(grid: Grid) -> WrittenMatrix | None:
    matrix = WrittenMatrix.of(grid) if could_be_a_matrix(grid) else None
    return matrix if matrix and matrix.is_surely_a_matrix else None


def _matrix(matrix: WrittenMatrix, grid: Grid, options: ReadOptions) -> Dataset:
    rows, kind = matrix.values(options.decimal, grid.separator), options.kind
    if kind is None and len(rows) == len(matrix.names or rows):
        # Distances have 0 on the diagonal. Similarities have 1 there, and nothing larger.
        lower = len(rows[0]) < len(rows[-1])
        square = all(len(row) == len(rows) for row in rows)
        edges = [row[i : i + 1] if square or lower else row[:1] for i, row in enumerate(rows)]
        alike = all(np.array_equal(edge.round(6), [1]) for edge in edges)
        kind = "similarities" if alike and not (np.concatenate(rows) > 1.000001).any() else None
    make = of_similarities if kind == "similarities" else of_distances
    return make(rows, matrix.names)


def _with_other_kinds(
    error: InputError, matrix: WrittenMatrix, grid: Grid, options: ReadOptions
) -> InputError:
    """A matrix's error, offering only those other kinds as which the file can really be read."""
    ways = [way for way in error.ways_out if "kind" not in way.options]
    suggested = [way.options["kind"] for way in error.ways_out if "kind" in way.options]
    if options.kind is None and "points" not in suggested:
        suggested.append("points")
    for kind in suggested:
        with suppress(InputError):
            if kind == "points":
                points_in(grid, replace(options, kind=kind))
            else:
                _matrix(matrix, grid, replace(options, kind=kind))
            ways.append(read_as(kind, in_a_file=True))
    return InputError(error.cause, error.advice, *ways)
