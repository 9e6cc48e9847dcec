"""The students in a class list, however it was saved. Only names and ids are taken from it.

A spare sheet does less harm than a missing one, so a row that could be a student is kept.
"""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from hcteach.data.labels import plain_text, positions, short
from hcteach.errors import Choice, InputError
from hcteach.files import PathLike
from hcteach.language import gettext, joined, listed, ngettext
from hcteach.reading.grid import Row, TooManyRowsError
from hcteach.reading.reader import contents
from hcteach.reading.roles import says_id, says_mean, says_total
from hcteach.reading.sources import grid_of

_PART = (
    r"((first|last|family|given|middle|full|sur|fore|student'?s?) ?)?names?|students?"
    r"|names? of (the )?(student|candidate)s?|(candidate|participant)('?s)? names?"
    r"|imi[eę]|imiona|nazwisko|ad[ıi]?|soyad[ıi]?|isim|öğrenci( adı)?|(pré)?nom( de famille)?"
    r"|(vor|nach)name|nombres?|apellidos?|(cog)?nome|имя|фамилия|фио"
    r"|نام(\W?خانوادگ[یي]| دانشجو)?|اسم|الاسم"
)
_NAME_HEADING = re.compile(rf"(?:{_PART})(?:(?:\W+(?:i|and|و|ve|et|y|und|e)\W+|\W+)(?:{_PART}))*")
_OTHER_HEADING = re.compile(r"e ?mail( address)?|groups?|marks?|grades?|no|nr|number")
# Headings that are also people's names. They never make a row the header.
_ALSO_NAMES = {"ad", "adi", "grade", "mark", "marks", "no", "sira", "sira no"}
_NOT_A_PERSON = re.compile(r"\b(course|module|section|team|term|tutor|teacher|instructor)", re.I)
_BULLET = re.compile(r"^(?:\d{1,3}[.)]|[-*•]) +")
# What a title may have and a person's name has not.
_TITLE_SIGNS = (
    re.compile(r":$"),
    re.compile(r"(?<!\w)20\d\d(?!\w)"),
    re.compile(r"^(class|course|group|section)\b|\b(roster|students|(class|student) list)\b", re.I),
)
HEADER_WITHIN = 10

Columns = Sequence[int | str]


@dataclass(frozen=True)
class Student:
    name: str = ""
    id: str = ""

    def __str__(self) -> str:
        return f"{self.name} ({self.id})" if self.name and self.id else self.name or self.id


@dataclass(frozen=True)
class ClassList:
    """The students, and what the lecturer should know about how they were read."""

    students: Sequence[Student]
    notes: Sequence[str] = ()


def read_class_list(
    path: PathLike,
    at_most: int,
    encoding: str | None = None,
    columns: Columns | None = None,
    sheet: str | int | None = None,
) -> ClassList:
    """One student for each row of a text file or a workbook, with or without a header."""
    raw, file_name = contents(path)
    try:
        grid = grid_of(raw, sheet, encoding, ".", at_most)
    except TooManyRowsError:
        raise too_many(at_most) from None
    # In a list of one column, the spaces are inside the names.
    grid = grid.without_lines(grid.like_comments)
    rows = [[" ".join(row)] if grid.separator == " " else list(row) for row in grid.rows]
    rows = [[plain_text(cell) for cell in row] for row in rows]
    found = students_in(rows, [columns] if isinstance(columns, str | int) else columns or ())
    if not found:
        raise InputError(
            gettext("There are no students in {file}.", file=file_name),
            gettext(
                'Put one name or id on each line, or give the table a header with "name" or "id" '
                "in it."
            ),
        )
    if len(found) > at_most:
        raise too_many(at_most)
    left_out = [_quoted(row) for i, row in enumerate(rows) if i not in found]
    if left_out:
        grid.notes.append(gettext("These rows got no sheet: {rows}.", rows=listed(left_out)))
    return ClassList(list(found.values()), grid.notes)


def too_many(at_most: int) -> InputError:
    return InputError(
        gettext("Worksheets are made for up to {n} students.", n=at_most),
        gettext("Split the class."),
    )


def students_in(rows: Sequence[Row], columns: Columns = ()) -> dict[int, Student]:
    """The student in each row that has one. `columns` says where the names and ids are.

    >>> rows = [["Group 2"], ["Surname", "Name", "ID", "Mark"], ["Nowak", "Ewa", "407", "5"]]
    >>> students_in(rows)
    {2: Student(name='Nowak Ewa', id='407')}
    """
    top = _header_row(rows, columns)
    header = () if top is None else rows[top]
    start = _table_start(rows) if top is None else top + 1
    table = {i: row for i, row in enumerate(rows) if i >= start and row != header}
    body = list(table.values())
    if not body:
        return {}
    above = {
        i: row
        for i, row in enumerate(rows[:start])
        if i != top and not _is_title(row, body) and (top is None or _fits(row, body))
    }
    width = max(map(len, [header, *body]))
    cells = [[_cell(row, j) for row in body] for j in range(width)]
    if columns:
        names, ids = _chosen_columns(header, cells, columns)
    elif _several_in_a_row(header, body):
        raise _unclear(header, cells)
    else:
        names, ids = _found_columns(header, cells)

    if width == 1:
        return _from_lines({i: " ".join(row) for i, row in (above | table).items()})
    found = {}
    for i, row in (above | table).items():
        name = " ".join(filter(None, (_cell(row, j) for j in names)))
        student = Student(name, _cell(row, ids[0]) if ids else "")
        if str(student) or i in above:
            found[i] = student if str(student) else Student(" ".join(row).strip())
        elif any(map(_may_be_a_person, row)):
            filled = [j for j, cell in enumerate(row) if _may_be_a_person(cell)]
            raise InputError(
                gettext(
                    "The row {row} has nothing in the columns of names and ids.", row=_quoted(row)
                ),
                gettext("Fill it in, delete it, or choose other columns."),
                _taking([*names, *ids[:1], filled[0]]),
            )
    return found


def _header_row(rows: Sequence[Row], columns: Columns) -> int | None:
    """The row with the most headings, of those that cannot be a student."""
    named = {word.casefold() for word in columns if isinstance(word, str) and not word.isdecimal()}
    roles = sum(_plain(row[0]) == "student" for row in rows) > 1
    scores = {}
    for i, row in enumerate(rows[:HEADER_WITHIN]):
        if named & {cell.casefold() for cell in row}:
            return i
        headings = [cell for cell in row if _is_heading(cell)]
        sure = [cell for cell in headings if _plain(cell) not in _ALSO_NAMES]
        # "Student" after a name, or in every row, is a role, as Moodle exports it.
        if roles or _plain(row[0]) not in ("student", "no"):
            sure = [cell for cell in sure if _plain(cell) != "student"]
        about_people = any(_heads_names(cell) or _heads_ids(cell) for cell in sure)
        if len(sure) > 1 or (sure and not _has_id(row) and (about_people or headings == row)):
            scores[i] = len(headings)
    return max(scores, key=scores.__getitem__, default=None)


def _table_start(rows: Sequence[Row]) -> int:
    """With no header, the first row that is like the rest. The columns are judged from there."""
    start = next((i for i, row in enumerate(rows) if len(row) > 1), 0)
    while start < min(HEADER_WITHIN, len(rows) - 1) and _is_title(rows[start], rows[start + 1 :]):
        start += 1
    with_id = next((i for i in range(start, len(rows)) if _has_id(rows[i])), start)
    if with_id <= min(start + 2, len(rows) - 2) and all(map(_has_id, rows[with_id:])):
        return with_id
    return start


def _is_title(row: Row, below: Sequence[Row]) -> bool:
    # A year looks like an id, but not like that of the next row.
    if set(_id_lengths(row)) & set(_id_lengths(below[0])) or len(row) >= len(below[0]) > 1:
        return False
    return any(
        sign.search(" ".join(row)) and not any(sign.search(" ".join(other)) for other in below)
        for sign in _TITLE_SIGNS
    )


def _fits(row: Row, body: Sequence[Row]) -> bool:
    """Whether a row above the header is like those below, as when a list was sorted whole."""
    lengths = [set(_id_lengths(other)) for other in body]
    if all(lengths) and not set(_id_lengths(row)) & set().union(*lengths):
        return False
    return len(row) >= min(map(len, body)) and not row[0].endswith(":")


def _several_in_a_row(header: Row, body: Sequence[Row]) -> bool:
    """Whether the students may stand side by side."""
    if len(header) > 1:
        headings = [_plain(cell) for cell in header if _heads_names(cell)]
        return len(set(headings)) < len(headings)
    if len(body) == 1 and not _has_id(body[0]):
        return len(body[0]) > 1 or (not header and len(body[0][0].split()) > 2)
    return any(len(set(lengths)) < len(lengths) for lengths in map(_id_lengths, body))


def _chosen_columns(
    header: Row, cells: Sequence[Row], columns: Columns
) -> tuple[list[int], list[int]]:
    headings = [_cell(header, j) or str(j + 1) for j in range(len(cells))]
    chosen = positions(columns, headings, "column")
    ids = [j for j in chosen if _heads_ids(headings[j]) or not _holds_names(cells[j])][:1]
    return [j for j in chosen if j not in ids], ids


def _found_columns(header: Row, cells: Sequence[Row]) -> tuple[list[int], list[int]]:
    """The columns of names and those of ids, by their headings or else by what they hold."""
    names = [j for j, word in enumerate(header) if _heads_names(word)]
    ids = [j for j, word in enumerate(header) if _heads_ids(word) and not _counts_rows(cells[j])]
    wordy = [
        j
        for j, column in enumerate(cells)
        if j not in ids
        and _holds_names(column)
        and not _OTHER_HEADING.fullmatch(_plain(_cell(header, j)))
    ]
    # Beside ids, or names with capitals, a column with no capitals holds remarks or logins.
    capitals = [j for j in wordy if not "".join(cells[j]).islower()]
    wordy = capitals if capitals or ids else wordy
    # One heading above rows such as "Lee, Ann" stands for the whole row.
    if not ids and (not names or (len(header) == 1 and wordy)):
        # After a whole name, the next column of words is something else.
        names = wordy[: 1 if wordy and all(" " in cell for cell in cells[wordy[0]]) else 2]
    elif names:
        wordy = []

    ids += [j for j, column in enumerate(cells) if j not in names and all(map(_is_id, column))]
    # A course's id is the same for many students.
    people = list(zip(*(cells[j] for j in names or range(len(cells))), strict=True))
    ids = [
        j for j in ids if not _NOT_A_PERSON.match(_cell(header, j)) and _varies(cells[j], people)
    ]
    other_names = any(j not in names and _varies(cells[j], range(len(people))) for j in wordy)
    if len(cells) > 1 and (not (names or ids) or (other_names and not (names and ids))):
        raise _unclear(header, cells)
    return names, ids


def _unclear(header: Row, cells: Sequence[Row]) -> InputError:
    firsts = [_cell(header, j) or next(filter(None, column), "") for j, column in enumerate(cells)]
    shown = [f'"{j}" ({short(cell)})' for j, cell in enumerate(firsts, 1)]
    ids = [j for j, column in enumerate(cells) if all(map(_is_id, column))]
    names = [j for j, column in enumerate(cells) if _holds_names(column)]
    candidates = [[j, *ids[:1]] for j in names] or [[j] for j in range(len(cells))]
    return InputError(
        gettext(
            "It is not clear where the students are. The list has these columns: {columns}.",
            columns=listed(shown),
        ),
        gettext(
            "If a row holds several students, put each on a row of their own. If each row is one "
            "student, choose the columns of the name and id."
        ),
        *map(_taking, candidates[:8]),
    )


def _taking(columns: Sequence[int]) -> Choice:
    places = [str(j + 1) for j in columns]
    label = ngettext(
        "Take the students from column {places}",
        "Take the students from columns {places}",
        len(places),
        places=joined(places),
    )
    return Choice(label, {"columns": places})


def _from_lines(lines: dict[int, str]) -> dict[int, Student]:
    """A line's id is its first word that looks like one, unless most lines have that word."""
    words_in = {i: _BULLET.sub("", line).split() for i, line in lines.items()}
    seen = Counter(word for line in set(lines.values()) for word in set(line.split()))
    found = {}
    for i, words in words_in.items():
        own = [word for word in words if seen[word] <= max(1, len(lines) / 2)]
        ids = [word for word in own if _is_id(word) or (word.isdecimal() and len(words) == 1)][:1]
        found[i] = Student(" ".join(word for word in words if word not in ids), "".join(ids))
    return found


def _cell(row: Row, j: int) -> str:
    return row[j] if j < len(row) else ""


def _quoted(row: Row) -> str:
    return f'"{short(", ".join(filter(None, row)))}"'


def _plain(word: str) -> str:
    return re.sub(r"[\s_:.-]+", " ", word[:80].replace("İ", "i").lower()).strip()


def _heads_names(cell: str) -> bool:
    return _NAME_HEADING.fullmatch(_plain(cell)) is not None


def _heads_ids(cell: str) -> bool:
    return says_id(cell) or "matrikel" in _plain(cell)


def _is_heading(cell: str) -> bool:
    """ "ID 12" is somebody's id."""
    known = _heads_names(cell) or _heads_ids(cell) or _OTHER_HEADING.fullmatch(_plain(cell))
    return bool(known) and not re.search(r"\d", cell)


def _may_be_a_person(cell: str) -> bool:
    has_a_word = re.search(r"[^\W\d_]{2}", cell) is not None
    return _is_id(cell) or (has_a_word and not says_total(cell) and not says_mean(cell))


def _is_id(cell: str) -> bool:
    """A mark such as 17.5 or 100 is no id, and nor is a date or an address."""
    return re.fullmatch(r"[^\W\d_]{0,4}[-/]?\d{4,}[^\W\d_]?|[^\W\d_]{1,8}\d{2,}", cell) is not None


def _has_id(row: Row) -> bool:
    return bool(_id_lengths(row))


def _id_lengths(row: Row) -> list[int]:
    return [len(word) for cell in row for word in cell.split() if _is_id(word)]


def _counts_rows(column: Sequence[str]) -> bool:
    numbers = [cell.rstrip(".") for cell in column if cell]
    return all(x.isdecimal() and len(x) < 9 and int(x) == i for i, x in enumerate(numbers, 1))


def _holds_names(column: Sequence[str]) -> bool:
    """Letter grades and groups are too short to be names."""
    words = [cell for cell in column if cell]
    wordy = [w for w in words if not re.search(r"[\d@]", w) and not re.fullmatch(r"[A-Z][-+]?", w)]
    return 2 * len(wordy) > len(words)


def _varies(column: Row, people: Sequence[object]) -> bool:
    """Whether the column has nearly as many values as there are people with a value in it."""
    owners = {person for person, cell in zip(people, column, strict=True) if cell}
    return 3 * len(set(column) - {""}) > 2 * len(owners)
