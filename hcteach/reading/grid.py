"""Text, cut into rows of cells."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import islice

from hcteach import limits
from hcteach.data.labels import short
from hcteach.errors import Choice, InputError
from hcteach.language import gettext, ngettext, sentences
from hcteach.reading.cells import is_gap, is_number, is_numeric

Row = Sequence[str]

SAMPLE = 200  # rows that are looked at to recognise the form of a table
SEPARATORS = "\t;؛|،,"
# Comments of R, Python and MATLAB; Excel's "sep="; the fences and rules of Markdown.
_COMMENT = re.compile(r" *+(?:[#%]+(?: .*)?|(?://|```|sep=).*|[|+: ]*+[-=]{2}[-=|+: ]+)$")


@dataclass
class Grid:
    """The rows that hold anything, without their empty last cells."""

    rows: list[Row] = field(default_factory=list)
    lines: list[int] = field(default_factory=list)  # where each row is in its file, from 1
    separator: str = ""
    quoted: bool = False  # whether the first row is in quotes, as R writes it
    notes: list[str] = field(default_factory=list)
    quoted_names: bool = False  # whether only the first row has its numbers in quotes
    like_comments: set[int] = field(default_factory=set)  # the lines of rows such as "% urban,77"

    def sample(self, start: int = 0) -> list[Row]:
        """Enough rows to recognise the form of the table: fewer, if they are very wide."""
        widest = max(map(len, self.rows[:SAMPLE]), default=1)
        return self.rows[start : start + min(SAMPLE, 12 + 2000 // widest)]

    def without_lines(self, lines: set[int]) -> "Grid":
        kept = [i for i, line in enumerate(self.lines) if line not in lines]
        return replace(self, rows=[self.rows[i] for i in kept], lines=[self.lines[i] for i in kept])

    def fill(self, numbered: Iterable[tuple[int, Iterable[str]]], at_most: int | None) -> "Grid":
        for line, cells in numbered:
            row = tuple(map(str.strip, cells))
            end = len(row)
            while end and not row[end - 1]:
                end -= 1
            if end:
                self.rows.append(row[:end])
                self.lines.append(line)
                if at_most is not None and len(self.rows) > at_most + SAMPLE:
                    raise too_many_rows(at_most)
        return self


class TooManyRowsError(InputError):
    """A class list catches this, to speak of students instead of points."""


def wrong_width(line: int, label: str, cells: int, columns: int) -> str:
    """The cause of an error about a line that does not have a cell for each column."""
    found = ngettext(
        'Line {line} ("{label}") has {n} cell.',
        'Line {line} ("{label}") has {n} cells.',
        cells,
        line=str(line),
        label=short(label),
    )
    wanted = ngettext("The table has {n} column.", "The table has {n} columns.", columns)
    return sentences(found, wanted)


def too_many_rows(at_most: int) -> TooManyRowsError:
    size = min(at_most, 1000)
    return TooManyRowsError(
        gettext("The table has more than {n} points, which is the limit here.", n=at_most),
        "",
        Choice(gettext("Take a sample"), {"sample": size}, code=f"hc.read(path).sample({size})"),
    )


def split(text: str, decimal: str | None = None, at_most: int | None = None) -> Grid:
    """The cells of CSV, TSV, columns between spaces, or a matrix in Python's or MATLAB's brackets.

    >>> split("x;y\\n1,5;2").rows, split("[1 2; 3 4]").rows
    ([('x', 'y'), ('1,5', '2')], [('1', '2'), ('3', '4')])
    """
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    if text.count("\n# name: ") > 1:
        raise InputError(
            gettext("This Octave file holds several variables."),
            gettext("Save the one table by itself."),
        )
    if re.match(r"\s*[\[(][\s\[(]*[-+.\d]", text) and text.rstrip().rstrip(";")[-1] in "])":
        text = re.sub(r"[\[(]", "", re.sub(r"[\])] *,?|;", "\n", text))
    refuse_long(text.count("\n"))
    lines = _without_comments(io.StringIO(text))
    filled = [line for line in islice(lines, SAMPLE) if line.strip()]
    separator = _separator(filled, decimal)
    grid = Grid(separator=separator, quoted=bool(filled) and filled[0].startswith('"'))
    in_quotes = [line.rstrip().endswith('"') for line in filled]
    grid.quoted_names = in_quotes[:1] == [True] and not any(in_quotes[1:])
    rows = _rows_like_comments(text, filled, separator)
    grid.like_comments = set(rows)
    lines = _without_comments(io.StringIO(text))
    every_line = (rows.get(number, line) for number, line in enumerate(lines, 1))
    return grid.fill(_numbered_rows(every_line, separator), at_most)


def refuse_long(lines: int) -> None:
    if lines > limits.FILE_LINES:
        raise TooManyRowsError(
            gettext("The file has over {n} rows, which is the limit.", n=limits.FILE_LINES),
            gettext("Save a smaller file, with only the rows and columns that you need."),
        )


def _rows_like_comments(text: str, others: list[str], separator: str) -> dict[int, str]:
    """The lines that begin as comments do, but have a name and numbers just as the others have."""
    if not separator or ("# " not in text and "% " not in text):
        return {}

    def form(line: str) -> tuple[bool, ...]:
        """Whether a space follows the separator, and which cells are numbers or gaps."""
        line = re.sub(r'"[^"]*"', lambda quoted: quoted[0][1:-1].replace(separator, ""), line)
        cells = [cell.strip(" #%\n") for cell in line.split(separator.strip(" ") or None)]
        spaced = separator != " " and f"{separator} " in line
        return (spaced, *(is_gap(cell) or is_numeric(cell) for cell in cells))

    forms = {each for each in map(form, others) if not each[1] and any(each[2:])}
    # Above a header, such a line is a comment all the same.
    above = 0 if form(others[0]) in forms else text.count("\n", 0, text.find(others[0]))
    if len(others) == 1:
        forms = {(*form(others[0])[:2], *[True] * others[0].count(separator))}
    rows = {}
    for number, line in enumerate(io.StringIO(text), 1):
        if number > above and re.match(" *[#%]+ ", line):
            named = re.sub(r"[#%]+( +[^\W\d]\S*)+", r'"\g<0>"', line) if separator == " " else line
            if form(named) in forms:
                rows[number] = named
    return rows


def _without_comments(lines: Iterable[str]) -> Iterator[str]:
    """Comments become empty lines, so that the others keep their numbers."""
    at_top = True
    for line in lines:
        if line[0] in " #%/`s|+:-=" and _COMMENT.match(line):
            # "# of rooms,price" and "% fat;% sugar" are names of columns.
            if not (at_top and re.fullmatch(r"[#%] [^\d,;\t]+(?:[,;\t][^\d ][^\d,;\t]*)+", line)):
                line = "\n"
        elif at_top and line.strip():
            at_top = False
        yield line


def _numbered_rows(lines: Iterable[str], separator: str) -> Iterator[tuple[int, list[str]]]:
    if separator == " ":
        lines = (" ".join(line.split()).rstrip(";") for line in lines)
    reader = csv.reader(lines, delimiter=separator or "\x1f", skipinitialspace=True, strict=True)
    line = 1
    try:
        for cells in reader:
            yield line, cells
            line = reader.line_num + 1
    except csv.Error as error:
        raise InputError(
            gettext(
                "Line {line} cannot be cut into cells ({reason}).", line=str(line), reason=error
            ),
            gettext(
                'Look there for a quotation mark (") that is not closed at the end of its cell.'
            ),
        ) from None


def _separator(lines: list[str], decimal: str | None) -> str:
    """Of the marks that divide most lines, the one that leaves the most digits in whole cells."""
    lines = [line[:2000].strip(" \n").rstrip(";") for line in lines]
    if _is_one_column_with_commas(lines, decimal):
        return ""

    # What is in quotes is one cell whatever the separator, so it is no evidence.
    lines = [re.sub(r'"[^"]*"', "_", line) for line in lines]
    tries: dict[str, int] = {}
    for mark in SEPARATORS + " ":
        # Beside another separator, spaces are inside names, unless each comma may be a decimal one.
        only_decimals = [*tries] == [","] and not re.search(r"(?<!\d),|,(?!\d)", "\n".join(lines))
        if mark == " " and tries and not only_decimals:
            break
        rows = [line.split(None if mark == " " else mark) for line in lines]
        divided = [len(row) > 1 for row in rows]
        plain = any(len(row) > 1 and all(map(is_number, row)) for row in rows) and mark != ","
        if plain or (any(divided) and (2 * sum(divided) >= len(rows) or all(divided[-2:]))):
            cells = (cell.strip() for row in rows for cell in row)
            tries[mark] = sum(len(cell) for cell in cells if is_number(cell))
    return max(tries, key=tries.__getitem__, default="")


def _is_one_column_with_commas(lines: list[str], decimal: str | None) -> bool:
    """`1,5` alone on each line is one number or two. Under a header `x,y` it is two."""
    body = lines[1:]
    if not any("," in line for line in body) or not all(
        re.fullmatch(r"[-−]?\d+(,\d+)?", line) for line in body
    ):
        return False
    if "," in lines[0] and not is_number(lines[0]):
        return False
    if decimal is None and any("," not in line or re.search(r",0\d", line) for line in lines):
        example = next(line for line in body if "," in line)
        raise InputError(
            gettext(
                '"{cell}" may be one number with a decimal comma, or two columns.', cell=example
            ),
            "",
            Choice(gettext("It is one number"), {"decimal": ","}),
            Choice(gettext("It is two columns"), {"decimal": "."}),
        )
    return decimal == ","
