"""From the bytes of a file to a grid of cells: text, Excel workbooks and MATLAB files."""

import io
import struct
import warnings
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from typing import Any

import numpy as np

from hcteach import limits
from hcteach.data.labels import positions
from hcteach.data.widening import widened
from hcteach.errors import Choice, InputError
from hcteach.language import gettext, listed
from hcteach.reading.cells import EITHER_WAY, is_number
from hcteach.reading.grid import Grid, split


def grid_of(
    raw: bytes,
    sheet: str | int | None,
    encoding: str | None,
    decimal: str | None,
    at_most: int | None,
    prepare: Callable[[str], str] = str,
) -> Grid:
    """The first bytes say what kind of file it is. Its name often does not."""
    refuse_large(len(raw))
    if raw.startswith(b"PK\x03\x04"):
        with _opening(
            gettext("Excel workbook"), gettext("Save it again as .xlsx, or save it as CSV.")
        ):
            return _workbook(raw, sheet, at_most)
    if raw.startswith(b"MATLAB ") and raw[126:128] in (b"IM", b"MI"):
        with _opening(
            gettext("MATLAB file"), gettext("Save it again with the option -v7, or as CSV.")
        ):
            return _matlab(raw, sheet, at_most)
    if raw.startswith(b"\xd0\xcf\x11\xe0"):
        raise InputError(
            gettext("This is an old Excel file (.xls), or one with a password."),
            gettext("Save it as .xlsx without a password, or as CSV."),
        )
    if sheet is not None:
        raise InputError(
            gettext("This is a text file, so it has no sheets."),
            "",
            Choice(gettext("Name no sheet"), {"sheet": None}),
        )
    text, notes = _decoded(raw, encoding)
    grid = split(prepare(text), decimal, at_most)
    grid.notes += notes
    return grid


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
        raise _not_text(raw, gettext("This is not a text file, an .xlsx workbook or a .mat file."))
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
        with warnings.catch_warnings(action="ignore"):  # about styles and charts, which we skip
            yield
    except InputError:
        raise
    except Exception as error:
        cause = gettext("This {kind} cannot be opened: {reason}.", kind=kind, reason=error)
        raise InputError(cause, advice) from error


def _workbook(raw: bytes, sheet: str | int | None, at_most: int | None) -> Grid:
    with zipfile.ZipFile(io.BytesIO(raw)) as archive:
        refuse_large(sum(part.file_size for part in archive.infolist()), unpacked=True)
    import openpyxl

    with closing(openpyxl.load_workbook(io.BytesIO(raw), read_only=True, data_only=True)) as book:
        sheets = book.worksheets
        names = [page.title for page in sheets]
        if sheet is None:
            wanted = [page for page in sheets if page.sheet_state == "visible"]
        else:
            wanted = [sheets[positions([sheet], names, "sheet")[0]]]
        found, name = Grid(), ""
        for page in wanted:
            grid = Grid().fill(_sheet_rows(page), at_most)
            # A cover page has words, but no two rows of numbers.
            has_table = sum(any(map(is_number, row)) for row in grid.sample()) > 1
            if has_table or len(grid.rows) > len(found.rows):
                found, name = grid, page.title
            if has_table:
                break
    if sheet is None and len(names) > 1:
        note = gettext(
            'Read the sheet "{name}". The workbook has these sheets: {names}.',
            name=name,
            names=listed(names),
        )
        found.notes.append(note)
    return found


def _sheet_rows(page: Any) -> Iterator[tuple[int, Iterator[str]]]:
    page.reset_dimensions()  # some programs store a wrong size
    cells = 0
    for line, row in enumerate(page.iter_rows(values_only=True), 1):
        cells += len(row) + 1
        if cells > limits.SHEET_CELLS or line > 2**20:
            raise InputError(
                gettext(
                    'The sheet "{name}" spans too many cells (the limit is {limit}).',
                    name=page.title,
                    limit=limits.SHEET_CELLS,
                ),
                gettext("Copy the table alone to a new workbook."),
            )
        yield line, map(cell_text, row)


def _matlab(raw: bytes, variable: str | int | None, at_most: int | None) -> Grid:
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
        raise InputError(
            gettext("The file holds several matrices: {names}.", names=listed(tables)),
            "",
            *(Choice(gettext('Read "{name}"', name=name), {"sheet": name}) for name in tables),
        )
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
    return Grid(notes=[note]).fill(enumerate(rows, 1), at_most)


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
