"""From the bytes of a file to a grid of cells: text, workbooks and MATLAB files."""

import io
import re
import struct
import warnings
import zipfile
import zlib
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from itertools import islice
from typing import Any

import numpy as np

from hcteach import limits
from hcteach.data.labels import positions
from hcteach.data.widening import widened
from hcteach.errors import Choice, InputError
from hcteach.language import gettext, listed
from hcteach.reading.cells import EITHER_WAY, is_number
from hcteach.reading.grid import Grid, split

_TOP_ROWS = 2 * limits.STUDENTS  # enough to compare the sheets of a workbook
# The first bytes of files that people may try, and that we do not read.
_NOT_READ = {
    "PDF": rb"%PDF-",
    "PNG": rb"\x89PNG",
    "JPEG": rb"\xff\xd8\xff",
    "gzip (.gz, .rds, .RData)": rb"\x1f\x8b",
    "bzip2": rb"BZh\d1AY",
    "xz": rb"\xfd7zXZ",
    "7-Zip": rb"7z\xbc\xaf",
    "RAR": rb"Rar!\x1a",
    "R (.rds, .RData)": rb"RD[AX]\d\n|X\n\0\0",
    "NumPy (.npy)": rb"\x93NUMPY",
    "pickle": rb"\x80[\x04\x05]\x95",
    "Parquet": rb"PAR1\x15",
    "Arrow (.feather)": rb"ARROW1\0",
    "HDF5": rb"\x89HDF",
    "SPSS (.sav)": rb"\$FL[23]@",
    "Stata (.dta)": rb"<stata_dta>",
    "SAS": rb"\0{12}\xc2\xea\x81\x60|HEADER RECORD\*{7}",
    "SQLite": rb"SQLite format 3\0",
}


@dataclass(frozen=True)
class Source:
    """The cells of a file, and what its format says about them."""

    grid: Grid
    declared: Mapping[str, Any] = field(default_factory=dict)  # as keywords of `read`
    numbers: Sequence[str] = ()  # the columns that it declares to be measurements
    features: Sequence[str] = ()  # those, and its columns of categories
    sheets: tuple[str, ...] = ()
    sheet: str | None = None
    rivals: Sequence[str] = ()  # other sheets that are as likely to be the data


def source_of(
    raw: bytes,
    sheet: str | int | None,
    encoding: str | None,
    at_most: int | None,
    of_text: Callable[[str], Source],
) -> Source:
    """The first bytes say what kind of file it is. Its name often does not."""
    refuse_large(len(raw))
    if raw.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        advice = gettext("Save the table alone as .xlsx without a password, or as CSV.")
        with _opening(gettext("workbook"), advice):
            return _workbook(raw, sheet, at_most)
    if raw.startswith(b"MATLAB ") and raw[126:128] in (b"IM", b"MI"):
        with _opening(
            gettext("MATLAB file"), gettext("Save it again with the option -v7, or as CSV.")
        ):
            return _matlab(raw, sheet, at_most)
    for name, start in _NOT_READ.items():
        if re.match(start, raw):
            raise not_read(name)
    if sheet is not None:
        raise InputError(
            gettext("This is a text file, so it has no sheets."),
            "",
            Choice(gettext("Name no sheet"), {"sheet": None}),
        )
    text, notes = _decoded(raw, encoding)
    source = of_text(text)
    source.grid.notes += notes
    return source


def grid_of(
    raw: bytes,
    sheet: str | int | None,
    encoding: str | None,
    decimal: str | None,
    at_most: int | None,
) -> Grid:
    """The cells of a workbook or of plain text, for a list that need not hold numbers."""

    def plain(text: str) -> Source:
        return Source(split(text, decimal, at_most))

    return source_of(raw, sheet, encoding, at_most, plain).grid


def not_read(name: str) -> InputError:
    return InputError(
        gettext("The file is in the format {name}, which hcteach does not read.", name=name),
        gettext("Open it in a program that does, and save the table as CSV."),
    )


def which_sheet(cause: str, names: Sequence[str]) -> InputError:
    ways = (Choice(gettext('Read "{name}"', name=name), {"sheet": name}) for name in names)
    return InputError(cause, "", *ways)


def refuse_large(size: int, *, unpacked: bool = False) -> None:
    if size <= limits.FILE_BYTES:
        return
    sizes = {"size": size // 10**6, "limit": limits.FILE_BYTES // 10**6}
    raise InputError(
        gettext("The file unpacks to over {size} MB, and the limit is {limit} MB.", **sizes)
        if unpacked
        else gettext("The file is over {size} MB, and the limit is {limit} MB.", **sizes),
        gettext("Save a smaller file, with only the rows and columns that you need."),
    )


def cell_text(value: object) -> str:
    """A stored value as a cell of text that reads back as the same value."""
    if not isinstance(value, float):
        return "" if value is None else str(value).removesuffix(" 00:00:00")
    text = str(value).removesuffix(".0")
    return f"{text}0" if EITHER_WAY.fullmatch(text) else text


def _decoded(raw: bytes, encoding: str | None) -> tuple[str, list[str]]:
    import chardet

    name = (
        encoding
        or chardet.detect(raw, max_bytes=limits.FILE_BYTES, prefer_superset=True)["encoding"]
    )
    if name is None:
        raise _not_text(raw, gettext("This is not a text file, a workbook or a .mat file."))
    try:
        text = raw.decode(name).removeprefix("\ufeff")
    except (LookupError, ValueError) as error:
        cause = gettext("The file cannot be read as {name}: {reason}.", name=name, reason=error)
        raise _not_text(raw, cause) from None
    if encoding or text.isascii() or name.lower().startswith("utf"):
        return text, []
    note = gettext("Read as {name}. If the names look wrong, choose another encoding.", name=name)
    return text, [note]


def _not_text(raw: bytes, cause: str) -> InputError:
    """The error offers the first of the usual encodings that fits these bytes."""
    advice = gettext("If it is text, name its encoding, or save it as UTF-8.")
    for name in ("utf-8", "cp1250"):
        with suppress(UnicodeDecodeError):
            if "\0" not in raw.decode(name):
                label = gettext("Read it as {name}", name=name)
                return InputError(cause, advice, Choice(label, {"encoding": name}))
    return InputError(cause, advice)


@contextmanager
def _opening(kind: str, advice: str) -> Iterator[None]:
    """A damaged file can make a library raise any error at all."""
    try:
        with warnings.catch_warnings(action="ignore"):  # about parts of the file that we skip
            yield
    except (InputError, KeyboardInterrupt):
        raise
    except BaseException as error:  # a panic in a library written in Rust is no Exception
        cause = gettext("This {kind} cannot be opened: {reason}.", kind=kind, reason=error)
        raise InputError(cause, advice) from error


def _workbook(raw: bytes, sheet: str | int | None, at_most: int | None) -> Source:
    if raw.startswith(b"PK"):
        with zipfile.ZipFile(io.BytesIO(raw)) as archive:
            refuse_large(sum(part.file_size for part in archive.infolist()), unpacked=True)
            parts = {name.partition("/")[0] for name in archive.namelist()}
        if parts.isdisjoint({"xl", "content.xml"}):
            raise not_read("Word (.docx)" if "word" in parts else "ZIP")
    from python_calamine import SheetTypeEnum, SheetVisibleEnum, load_workbook

    book = load_workbook(io.BytesIO(raw))
    pages = [page for page in book.sheets_metadata if page.typ == SheetTypeEnum.WorkSheet]
    names = tuple(page.name for page in pages)

    def rows(name: str) -> Iterator[tuple[int, Iterator[str]]]:
        return _sheet_rows(book.get_sheet_by_name(name, load_merged_cells=False))

    visible = [page.name for page in pages if page.visible == SheetVisibleEnum.Visible]
    wanted = visible if sheet is None else [names[positions([sheet], names, "sheet")[0]]]
    if len(wanted) > 1:
        tops = {name: Grid().fill(islice(rows(name), _TOP_ROWS), None) for name in wanted}
        wanted = _likely_sheets(tops)
    grid = Grid().fill(rows(wanted[0]), at_most)
    if sheet is None and len(names) > 1:
        note = gettext(
            'Read the sheet "{name}". The workbook has these sheets: {names}.',
            name=wanted[0],
            names=listed(names),
        )
        grid.notes.append(note)
    return Source(grid, sheets=names, sheet=wanted[0], rivals=wanted[1:])


def _likely_sheets(tops: Mapping[str, Grid]) -> list[str]:
    """The first sheet with a table, and the others too if it may only describe them."""
    counts = {
        name: [sum(map(is_number, row)) for row in top.sample()] for name, top in tops.items()
    }
    # A cover page has words, but no two rows of numbers.
    tables = [name for name in tops if np.count_nonzero(counts[name]) > 1]
    if not tables:
        return [max(tops, key=lambda name: len(tops[name].rows))]
    first, numbers = tables[0], sum(counts[tables[0]])
    filled = sum(bool(cell) for row in tops[first].sample()[1:] for cell in row)
    wordy = 2 * sum(counts[first][1:]) < filled
    return [first, *(name for name in tables[1:] if wordy or sum(counts[name]) > 2 * numbers)]


def _sheet_rows(page: Any) -> Iterator[tuple[int, Iterator[str]]]:
    if page.height * page.width > limits.SHEET_CELLS:
        raise InputError(
            gettext(
                'The sheet "{name}" spans too many cells (the limit is {limit}).',
                name=page.name,
                limit=limits.SHEET_CELLS,
            ),
            gettext("Copy the table alone to a new workbook."),
        )
    if page.start is None:
        return
    margin = [""] * page.start[1]  # so that a column keeps the place that it has in the sheet
    for line, row in enumerate(page.iter_rows(preserve_errors=True), 1):
        # An error such as #DIV/0! keeps its text in `value`.
        yield line, (cell_text(getattr(cell, "value", cell)) for cell in margin + row)


def _matlab(raw: bytes, variable: str | int | None, at_most: int | None) -> Source:
    refuse_large(_unpacked_size(raw), unpacked=True)
    from scipy.io import loadmat

    stored = loadmat(io.BytesIO(raw))  # type: ignore[arg-type]  # its stubs know only paths
    arrays = {name: a for name, a in stored.items() if isinstance(a, np.ndarray) and a.size > 1}
    tables = [
        name
        for name, array in arrays.items()
        if array.dtype.kind in "biuf" and array.ndim == 2 and not name.startswith("__")
    ]
    if not tables:
        raise InputError(
            gettext("The file holds no plain matrix of numbers."),
            gettext(
                "In MATLAB, make one with table2array or full and save that, or write a CSV file "
                "with writetable."
            ),
        )
    if variable is None and len(tables) > 1:
        cause = gettext("The file holds several matrices: {names}.", names=listed(tables))
        raise which_sheet(cause, tables)
    name = tables[positions([variable or 0], tables, "variable")[0]]
    matrix = arrays[name]
    refuse_large(8 * matrix.size, unpacked=True)
    # A list of words as long as the matrix holds its names or classes, as in fisheriris.mat.
    words = [
        [str(np.squeeze(word)) for word in array.ravel()]
        for array in arrays.values()
        if array.size == len(matrix) and all(np.asarray(w).dtype.kind == "U" for w in array.flat)
    ]
    rows = (
        [*(column[i] for column in words), *map(cell_text, row.tolist())]
        for i, row in enumerate(widened(matrix))
    )
    note = gettext('Read the variable "{name}".', name=name)
    grid = Grid(notes=[note]).fill(enumerate(rows, 1), at_most)
    declared = {"header": False, "decimal": ".", "summaries": False}
    return Source(grid, declared, sheets=tuple(tables), sheet=name)


def _unpacked_size(raw: bytes) -> int:
    """The size of a .mat file's variables. Each starts with its type and its length in bytes."""
    tag, compressed = struct.Struct("<II" if raw[126:128] == b"IM" else ">II"), 15
    start, total = 128, 0
    while start + tag.size <= len(raw) and not raw.startswith(b"MATLAB 7.3"):
        kind, size = tag.unpack_from(raw, start)
        start += tag.size
        if kind == compressed:
            inner = zlib.decompressobj().decompress(raw[start : start + min(size, 4096)], tag.size)
            total += tag.unpack(inner)[1]
        elif size == 0 or start + size > len(raw):
            raise ValueError(gettext("it is cut short"))
        start += size
    return total
