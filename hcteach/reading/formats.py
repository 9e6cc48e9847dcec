"""The text formats of this field: ARFF, Orange's .tab, PHYLIP, and rows as on a board."""

import io
import re
from collections.abc import Iterator, Sequence
from itertools import islice

from hcteach.data.labels import distinct
from hcteach.data.matrices import misfits, nearest_shape
from hcteach.errors import InputError
from hcteach.language import gettext
from hcteach.reading.cells import is_number, number
from hcteach.reading.grid import Grid, split, wrong_width
from hcteach.reading.sources import Source, not_read

_NOT_READ = {
    "JSON": r'\s*(\[\s*)?\{\s*"',
    "XML": r"\s*<\?xml",
    "HTML": r"\s*<(!doctype|html|table)",
    "RTF": r"\{\\rtf",
    "NEXUS": r"\s*#nexus",
    "MEGA": r"\s*#mega",
    "FASTA": r">.*\n[a-z-]{10,}\n",
    "Newick": r"\s*\(+[a-z_'][^\n]*\)[^\n,]*;\s*\Z",
}
_QUOTED = r"""'(?:[^'\\]|\\.)*+'|"(?:[^"\\]|\\.)*+\""""
_ORANGE_TYPES = {
    **dict.fromkeys(("c", "continuous", "numeric", "n"), "number"),
    **dict.fromkeys(("d", "discrete", "categorical"), "category"),
    **dict.fromkeys(("s", "string", "text"), "name"),
    **dict.fromkeys(("t", "time"), "unused"),
}
_ORANGE_FLAGS = r"((class|meta|ignore|weight|[cmiw]|\S+=(\\ |\S)*)( +|$))*"


def source_in(text: str, decimal: str | None, at_most: int | None) -> Source:
    """The cells of a text, in the format that its first lines show."""
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    for name, start in _NOT_READ.items():
        if re.match(start, text[:5000], re.IGNORECASE):
            raise not_read(name)
    found = _arff(text, at_most) or _orange(text, at_most) or _phylip(text)
    return found or Source(split(_board_in_lines(text), decimal, at_most))


def _board_in_lines(text: str) -> str:
    """Rows as on a board get a line each. The slashes and semicolons of a table are left alone.

    >>> _board_in_lines("9 5/4"), _board_in_lines("1,5;2,5")
    ('9 5\\n4', '1,5;2,5')
    """
    if "\n" in text.strip():  # LaTeX, or slashes at the ends of lines
        sign = r"(?m)&.*\\\\ *$|\A[^,;\t]*\d /\s[^,;\t]*\Z"
    else:  # a slash, or several numbers between two semicolons
        sign = r"/|\\\\|^(?!\s*[\[(]).*\d(,? +|,\d+,)[-.\d]"
    return in_lines(text) if re.search(sign, text[:2000]) else text


def in_lines(text: str) -> str:
    row_ends = r"(?<![nN])/|/(?![aA]\b)|\\\\"  # a slash that is not in N/A, or LaTeX's \\
    if "\n" not in text.strip():
        row_ends += "|;"
    return re.sub(row_ends, "\n", text).replace("&", " ")


def _lines(text: str) -> Iterator[tuple[int, str]]:
    return enumerate((line.rstrip("\n") for line in io.StringIO(text)), 1)


def _table(grid: Grid, names: Sequence[str], holds: Sequence[str]) -> Source:
    """`holds` says "number", "category", "class", "name" or "unused" for each column."""
    names = distinct(names)

    def those(*kinds: str) -> list[str]:
        return [name for name, kind in zip(names, holds, strict=True) if kind in kinds]

    # Categories 1, 2 and 3 must not pass for measurements. With only two, it makes no difference.
    coded = {j for j, kind in enumerate(holds) if kind == "category" and _are_codes(grid, j)}
    for i, row in enumerate(grid.rows[1:] if coded else (), 1):
        grid.rows[i] = [
            f"{names[j]}={cell}" if j in coded and is_number(cell) else cell
            for j, cell in enumerate(row)
        ]
    declared = {
        "header": True,
        "decimal": ".",
        "summaries": False,
        "labels": next(iter(those("name")), False),
        "groups": next(iter(those("class")), False),
    }
    return Source(grid, declared, those("number"), those("number", "category"))


def _are_codes(grid: Grid, j: int) -> bool:
    return sum(map(is_number, {row[j] for row in grid.rows[1:] if j < len(row)})) > 2


def _arff(text: str, at_most: int | None) -> Source | None:
    """Weka's format. By its custom, the class is the last attribute that lists its values."""
    if not re.match(r"(?:\s*+%.*+)*+\s*+@relation\b", text, re.IGNORECASE):
        return None
    lines = ((n, line.strip()) for n, line in _lines(text) if line.strip()[:1] not in ("", "%"))
    names, holds, zeros, top = [], [], [], 0
    for top, line in lines:  # noqa: B007 (the line of @data stands for the header)
        if line.lower().startswith("@data"):
            break
        if found := re.match(rf"@attribute\s+({_QUOTED}|[^\s{{]+)\s*(.*)", line, re.IGNORECASE):
            name, kind = _unquoted(found[1]), found[2]
            names.append(name)
            zeros.append([*_arff_cells(kind.strip("{} ")), ""][0] if kind[:1] == "{" else "0")
            if kind.lower().startswith(("numeric", "real", "integer")):
                holds.append({"id": "name", "class": "class"}.get(name.lower(), "number"))
            elif kind.startswith("{"):
                holds.append("class" if name.lower() == "class" else "category")
            else:
                holds.append("name" if kind.lower().startswith("string") else "unused")
    if holds[-1:] == ["category"] and "class" not in holds and len(holds) > 1:
        holds[-1] = "class"

    def rows() -> Iterator[tuple[int, Sequence[str]]]:
        yield top, names
        for n, line in lines:
            cells = _sparse(line, zeros) if line[0] == "{" else _arff_cells(line)
            if len(cells) != len(names):
                cause = wrong_width(n, line, len(cells), len(names))
                raise InputError(cause, gettext("Correct the line."))
            yield n, cells

    return _table(Grid(separator=",").fill(rows(), at_most), names, holds)


def _arff_cells(line: str) -> list[str]:
    """
    >>> _arff_cells("1.5, 'New York', ? % a remark")
    ['1.5', 'New York', '?']
    """
    cells = re.findall(rf"{_QUOTED}|%.*|[^,\s]+", line)
    return [_unquoted(cell) for cell in cells if cell[0] not in "%{"]  # {2} is a row's weight


def _sparse(line: str, zeros: list[str]) -> list[str]:
    """The cells of a row such as {1 7, 3 2}, which lists only those that are not zero."""
    cells = _arff_cells(line[1:].partition("}")[0])
    given = dict(zip(cells[::2], cells[1::2], strict=False))
    row = [given.pop(str(j), zero) for j, zero in enumerate(zeros)]
    return [] if len(cells) % 2 else [*row, *given.values()]


def _unquoted(cell: str) -> str:
    return re.sub(r"\\(.)", r"\1", cell[1:-1]) if re.fullmatch(_QUOTED, cell) else cell


def _orange(text: str, at_most: int | None) -> Source | None:
    """Three rows head the table: the names of the columns, their types, and their roles."""
    lines = ((n, line.split("\t")) for n, line in _lines(text))
    head = [[cell.strip() for cell in cells] for _, cells in islice(lines, 3)]
    if len(head) < 3 or len(head[0]) < 2:
        return None
    names = head[0]
    types, flags = ([*row, *[""] * len(names)][: len(names)] for row in head[1:])
    # A column of categories may list them in place of its type.
    if not (
        any(kind in _ORANGE_TYPES for kind in types)
        and all(kind in _ORANGE_TYPES or " " in kind or not kind for kind in types)
        and all(re.fullmatch(_ORANGE_FLAGS, flag[:200]) for flag in flags)
    ):
        return None
    holds = []
    for kind, flag in zip(types, flags, strict=True):
        held = _ORANGE_TYPES.get(kind, "category" if kind else "number")
        roles = {word[0] for word in flag.split() if "=" not in word}
        if "c" in roles:
            held = "class"
        elif roles & {"i", "w"} or ("m" in roles and held != "name"):
            held = "unused"
        holds.append(held)
    names = [name or str(j) for j, name in enumerate(names, 1)]
    return _table(Grid([names], [1], "\t").fill(lines, at_most), names, holds)


def _phylip(text: str) -> Source | None:
    """The number of points, and then a name and its distances for each, on one line or several."""
    count = re.match(r"\s*(\d{1,5}) *\t*\n", text)
    if count is None or (n := int(count[1])) < 2 or re.search(r"[,;]", text[:2000]):
        return None
    lines = ((place, line) for place, line in _lines(text) if line.strip())
    next(lines)
    records: list[tuple[int, str]] = []
    numbered = False
    for place, line in lines:
        word = line.split(None, 1)[0]
        numbered = numbered if records else is_number(word)
        if records and is_number(word) and (not numbered or line[0].isspace()):
            if place > records[-1][0] + n:
                return None  # more lines than a row has numbers
            records[-1] = records[-1][0], f"{records[-1][1]} {line}"
        elif len(records) == n:
            return None
        else:
            records.append((place, line))
    # With numbers for names, only decimals tell this from a triangle that someone typed.
    if len(records) != n or (numbered and "." not in text):
        return None

    def faults(rows: list[list[str]]) -> int:
        lengths = [len(row) - 1 for row in rows]
        if not all(is_number(row[1]) for row in rows if len(row) > 1):
            return n
        if lengths[0] and lengths[-1] and number(rows[0][1]) != 0:
            return n  # it has a diagonal, but not that of distances
        return len(misfits(lengths, nearest_shape(lengths, n)))

    # A name ends at a space, or in the strict form after ten letters.
    relaxed = [line.split() for _, line in records]
    strict = [[line[:10].strip(), *line[10:].split()] for _, line in records]
    rows = min(relaxed, strict, key=lambda rows: (faults(rows), -len({row[0] for row in rows})))
    if faults(rows) > (n > 2):
        return None
    header = ["", *(row[0] for row in rows)]
    places = [place for place, _ in records]
    grid = Grid([header, *rows], [1, *places], " ")
    return Source(grid, {"kind": "distances", "decimal": "."})
