"""Reading a file: bytes, then a grid of cells, then a matrix or columns, then a Dataset."""

import os
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from typing import BinaryIO

import numpy as np

from hcteach import limits
from hcteach.data.dataset import AsRead, Dataset
from hcteach.data.labels import distinct, positions
from hcteach.data.matrices import (
    KINDS,
    long_edge,
    may_be_pairs,
    of_distances,
    of_similarities,
    read_as,
    tops_the_rest,
)
from hcteach.data.points import with_names, without_gaps
from hcteach.errors import Choice, InputError, look_up
from hcteach.files import PathLike
from hcteach.language import gettext, listed
from hcteach.reading.formats import source_in
from hcteach.reading.grid import Grid, too_many_rows
from hcteach.reading.roles import ReadOptions, WhichColumn
from hcteach.reading.sources import Source, refuse_large, source_of, which_sheet
from hcteach.reading.table_finding import points_in
from hcteach.reading.written_matrix import WrittenMatrix, could_be_a_matrix, may_be_numbering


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
    symmetrize: bool = False,
    mixed: bool = False,
    drop_missing: bool = False,
    at_most: int | None = None,
) -> Dataset:
    """The points or the matrix in a text file, a workbook or a MATLAB .mat file.

    Print the result to see which columns it uses. Each option overrules one guess:

    columns, labels, groups: the columns to cluster on, of names, and of known classes, by name
        or by place from 0. `labels=False` and `groups=False` say that there is none.
    sheet: a workbook's sheet, or a .mat file's variable.
    encoding, header, decimal: such as "cp1250", False and ",".
    summaries: True leaves out the rows that look like totals or means. False keeps them.
    kind: "points", "distances" or "similarities".
    symmetrize: average each cell of a matrix with its mirror.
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
    source = source_of(raw, sheet, encoding, at_most, lambda t: source_in(t, decimal, at_most))
    grid = source.grid
    if source.sheet and source.rivals:
        sheets = [source.sheet, *source.rivals]
        cause = gettext("Several sheets hold a table: {names}.", names=listed(sheets))
        raise which_sheet(cause, sheets)
    if not grid.rows:
        raise InputError(
            gettext("{name} is empty: there are no points in it.", name=name)
            if name
            else gettext("The text is empty: there are no points in it.")
        )

    options = ReadOptions(
        columns, labels, groups, mixed, drop_missing, header, decimal, kind, summaries
    )
    given, options = options, _with_declared(options, source)
    matrix = _matrix_in(grid, options)
    if matrix is None:
        data = points_in(grid, options)
        with_all = _with_declared(replace(given, mixed=True), source)
        # A format may declare categories too, which Gower's distance takes.
        if columns is None and with_all.columns != options.columns:
            data = replace(data, with_categories=points_in(grid, replace(with_all, mixed=mixed)))
    else:
        try:
            data = _matrix(matrix, grid, options, symmetrize)
        except InputError as error:
            raise _with_other_kinds(error, matrix, grid, options, symmetrize) from None
    if source.sheets:
        shown = data.as_read or AsRead((), (), ())
        data = replace(data, as_read=replace(shown, sheets=source.sheets, sheet=source.sheet))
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


def _with_declared(options: ReadOptions, source: Source) -> ReadOptions:
    """What the format declares stands in for each option that the user left open."""
    declared = {k: v for k, v in source.declared.items() if getattr(options, k) is None}
    options = replace(options, **declared)
    if options.columns is not None or not source.features:
        return options
    names = distinct(source.grid.rows[0])
    jobs = [job for job in (options.labels, options.groups) if job is not None and job is not False]
    taken = {names[j] for j in positions(jobs, names, "column")}
    usable = source.features if options.mixed or not source.numbers else source.numbers
    return replace(options, columns=[name for name in usable if name not in taken])


def _matrix_in(grid: Grid, options: ReadOptions) -> WrittenMatrix | None:
    """The matrix that the user declared, or that can be nothing else."""
    if options.kind == "points" or (options.kind is None and options.columns is not None):
        return None
    if pairs := WrittenMatrix.of_pairs(grid):
        return pairs
    if options.kind is None and not could_be_a_matrix(grid):
        return None
    matrix = WrittenMatrix.of(grid)
    top, side = matrix.doubts()
    if side and options.labels is None and not options.header:
        cells = [row[0] for row in matrix.rows]
        raise may_be_numbering(
            cells, Choice("", {"labels": False}), side=Choice("", {"labels": "1"})
        )
    numbered = side and options.labels is not None and options.labels is not False
    if top and options.header is None and not numbered:
        no_header = Choice("", {"header": False})
        raise may_be_numbering(
            matrix.above or matrix.rows[0], no_header, top=Choice("", {"header": True})
        )
    if top or side:
        return WrittenMatrix.of(grid, top and not numbered and options.header, numbered)
    is_one = options.kind or matrix.is_surely_a_matrix or matrix.is_a_small_triangle(grid)
    return matrix if is_one else None


def _matrix(matrix: WrittenMatrix, grid: Grid, options: ReadOptions, symmetrize: bool) -> Dataset:
    rows, kind = matrix.values(options.decimal, grid.separator), options.kind
    names = replace(matrix, holds_similarities=kind == "similarities").names
    if kind is None and matrix.is_pair_list:
        raise may_be_pairs(in_a_file=True)
    if kind is None and len(rows) == len(names or rows) and all(map(len, rows)):
        # Distances have 0 on the diagonal. Similarities have their largest number there.
        square = all(len(row) == len(rows) for row in rows)
        edge = np.diagonal(rows) if square else long_edge(rows)
        if tops_the_rest(edge, rows) and edge[0].round(6) == 1:
            kind = "similarities"
        elif tops_the_rest(edge, rows) and not names and edge[0] in (10, 100):
            cause = gettext(
                "This triangle has {top} all along its long edge, as similarities do.",
                top=f"{edge[0]:g}",
            )
            ways = (read_as(one, in_a_file=True) for one in ("similarities", "distances"))
            raise InputError(cause, "", *ways)
    make = of_similarities if kind == "similarities" else of_distances
    return make(rows, names, symmetrize=symmetrize)


def _with_other_kinds(
    error: InputError, matrix: WrittenMatrix, grid: Grid, options: ReadOptions, symmetrize: bool
) -> InputError:
    """A matrix's error, offering only those other kinds as which the file can really be read."""
    ways = [way for way in error.ways_out if "kind" not in way.options]
    suggested = [way.options["kind"] for way in error.ways_out if "kind" in way.options]
    if options.kind is None and "points" not in suggested:
        suggested.append("points")
    for kind in suggested:
        try:
            if kind == "points":
                points_in(grid, replace(options, kind=kind))
            else:
                _matrix(matrix, grid, replace(options, kind=kind), symmetrize)
        except InputError as later:
            if matrix.is_pair_list and kind == "distances" and options.kind is None:
                error = later  # it names the pair that is missing or wrong
                ways += [
                    replace(w, options={"kind": kind, **w.options})
                    for w in later.choices
                    if "kind" not in w.options
                ]
            if kind != "points" or not (matrix.is_pair_list and later.choices):
                continue
        ways.append(read_as(kind, in_a_file=True))
    return InputError(error.cause, error.advice, *ways)
