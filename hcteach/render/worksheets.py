"""Printable worksheets, a different problem for each student, with the keys in a second file."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from numbers import Integral
from os import PathLike as OsPathLike
from pathlib import Path
from typing import Any

from hcteach import limits
from hcteach.clustering.linkages import LinkageLike
from hcteach.clustering.runs import record
from hcteach.data.labels import distinct, plain_text
from hcteach.errors import Choice, InputError, whole_number
from hcteach.exercises.problems import Problem, problem, seed_text
from hcteach.files import PathLike, replacing
from hcteach.language import gettext, isolated, joined, ngettext
from hcteach.narration.narrator import Narrator
from hcteach.narration.words import rule_of
from hcteach.progress import progress
from hcteach.reading.class_list import ClassList, Columns, Student, read_class_list, too_many
from hcteach.render.page import STATIC
from hcteach.render.svg import document
from hcteach.scenes.sheet_figures import blank_axis, finished_tree
from hcteach.scenes.still import alone
from hcteach.tables import Table, Tabular


@dataclass(frozen=True, repr=False)
class Worksheets(Tabular):
    """The two files that were written, and whose problems they hold."""

    sheets: Path
    keys: Path
    students: tuple[Student, ...]
    problems: tuple[Problem, ...]
    notes: tuple[str, ...] = ()

    def table(self) -> Table:
        names = [isolated(str(student)) for student in self.students]
        if not names[0]:
            title = ngettext("Wrote {n} worksheet.", "Wrote {n} worksheets.", len(names))
        elif len(names) == 1:
            title = gettext("Wrote 1 worksheet, for {name}.", name=names[0])
        else:
            title = ngettext(
                "Wrote {n} worksheet, from {first} to {last}.",
                "Wrote {n} worksheets, from {first} to {last}.",
                len(names),
                first=names[0],
                last=names[-1],
            )
        notes = [
            *self.notes,
            gettext("For the students: {path}", path=self.sheets),
            gettext("For you alone: {path}", path=self.keys),
            gettext("Open each in a browser, and print it or save it as PDF."),
        ]
        return Table((), (), title, notes)


def write_worksheets(
    path: PathLike,
    students: int | PathLike | Iterable[str],
    *,
    keys: PathLike | None = None,
    n: int = 5,
    linkage: LinkageLike = "average",
    form: str | None = None,
    tie: bool = False,
    inversion: bool = False,
    separates: bool = False,
    seed: int | str | None = None,
    title: str | None = None,
    columns: Columns | None = None,
    sheet: str | int | None = None,
    encoding: str | None = None,
    overwrite: bool = False,
) -> Worksheets:
    """Write a sheet for each student to `path`, and the worked keys to `keys`.

    `students` is a count, a list of names, or the path of a class list. A student's problem is
    `problem(seed=their id or name)`. Give `seed`, such as "week 3", for a fresh set.
    `columns` names the list's columns of names and ids, and `sheet` the sheet of a workbook.
    """
    sheets_path = _html_path(path)
    keys_path = _html_path(keys or sheets_path.with_stem(f"{sheets_path.stem}-keys"))
    _refuse_to_lose_work(sheets_path, keys_path, overwrite)
    if isinstance(students, str | OsPathLike):
        class_list = read_class_list(students, limits.STUDENTS, encoding, columns, sheet)
    else:
        class_list = ClassList(_students(students))
    people = class_list.students
    prefix = "" if seed is None else f"{seed_text(seed)}/"
    # Two students of one name must not get one problem. A sheet with no name has its number.
    seeds = distinct(seed_text(student.id or student.name) for student in people)
    options = {"tie": tie, "inversion": inversion, "separates": separates}
    problems, pages = [], []
    for i in progress(range(len(people)), "Sheets"):
        problems.append(problem(prefix + seeds[i], n, linkage, form=form, **options))
        pages.append(_page(i + 1, people[i], problems[i]))
    if title is None:
        title = gettext("Hierarchical clustering by hand")
    with replacing(sheets_path) as sheets_file, replacing(keys_path) as keys_file:
        for file, as_keys in ((sheets_file, False), (keys_file, True)):
            file.write_text(_rendered(pages, title, as_keys), encoding="utf-8", errors="replace")
    return Worksheets(
        sheets_path, keys_path, tuple(people), tuple(problems), tuple(class_list.notes)
    )


def _html_path(path: PathLike) -> Path:
    given = Path(path).expanduser()
    if given.is_dir():
        raise InputError(
            gettext('"{path}" is a folder.', path=path),
            gettext('Name a file in it: "{path}".', path=given / "worksheets.html"),
        )
    if given.suffix.lower() not in ("", ".html", ".htm"):
        raise InputError(
            gettext('Worksheets are pages, so "{name}" should end in .html.', name=given.name),
            gettext("For a PDF, open the page in a browser and print it to a file."),
        )
    return given if given.suffix else given.with_suffix(".html")


def _refuse_to_lose_work(sheets: Path, keys: Path, overwrite: bool) -> None:
    if str(sheets.resolve()).casefold() == str(keys.resolve()).casefold():
        raise InputError(
            gettext("The keys need a file of their own."), gettext("Give them another name.")
        )
    for path in (sheets, keys):
        if path.exists() and not overwrite:
            raise InputError(
                gettext(
                    '"{path}" is there already, and may belong to sheets that you have handed out.',
                    path=path,
                ),
                gettext("Choose another name."),
                Choice(gettext("Replace it"), {"overwrite": True}),
            )


def _students(given: int | Iterable[str]) -> list[Student]:
    if isinstance(given, Integral) or not isinstance(given, Iterable):
        return [Student()] * whole_number(given, "The number of students", 1, limits.STUDENTS)
    students = [Student(plain_text(str(name))) for name in given]
    if not students:
        raise InputError("The list of students is empty.", "Give their names, or a count.")
    if len(students) > limits.STUDENTS:
        raise too_many(limits.STUDENTS)
    return students


def _page(number: int, student: Student, task: Problem) -> dict[str, Any]:
    """All that the template needs for one sheet and its key."""
    narrator = Narrator(record(task.data, task.linkage))
    history, n = narrator.history, narrator.n
    beside = n == 6  # The last matrix leaves half a row free, and the sheet stays on one page.
    return {
        "number": number,
        "student": student,
        "problem": task,
        "rule": rule_of(task.linkage) if task.linkage.squared else "",  # books differ on these
        "beside": beside,
        "given": task.data.table(),
        "axis": document(alone(blank_axis(history, *((325, 250) if beside else (680, 250))))),
        "tree": document(alone(finished_tree(history.tree, 300, 190))),
        "steps": [_step(narrator, step) for step in range(1, n)],
        "other_way": ", ".join(_other_way(narrator)),
    }


def _step(narrator: Narrator, step: int) -> dict[str, Any]:
    """The matrix before a merge, the merge, and the sums that give the next matrix."""
    before, pair = narrator.levels[step - 1], narrator.history.merged[step - 1]
    new = narrator.n + step - 1
    return {
        "names": before.names,
        "cells": narrator.cells(step - 1),
        "smallest": sorted(map(before.ids.index, pair)),
        "pair": joined([narrator.name(cluster) for cluster in pair]),
        "height": narrator.height(step),
        "sums": [
            gettext(
                "{a} to {b}: {sum}",
                a=narrator.name(new),
                b=narrator.name(other),
                sum=narrator.explain(new, other).update,
            )
            for other in narrator.levels[step].ids
            if other != new
        ],
    }


def _other_way(narrator: Narrator) -> Iterator[str]:
    """The merges of a student who takes the other pair of the tie."""
    history = narrator.history
    for level in history.levels:
        if level.tied:
            other = Narrator(
                record(history.data, history.linkage, choose={level.step: level.ties[0]})
            )
            for step in range(level.step, narrator.n):
                pair = joined([other.name(cluster) for cluster in other.history.merged[step - 1]])
                yield gettext(
                    "({step}) {pair} at {height}", step=step, pair=pair, height=other.height(step)
                )


def _rendered(pages: list[dict[str, Any]], title: str, as_keys: bool) -> str:
    from jinja2 import Template
    from markupsafe import Markup, escape

    def as_html(message: str, **places: object) -> Markup:
        """A place may hold the template's own markup, such as a blank line. All else is text."""
        return escape(gettext(message)).format(**places)

    source = (STATIC / "worksheets.html").read_text(encoding="utf-8")
    template = Template(source, autoescape=True, trim_blocks=True, lstrip_blocks=True)
    return str(template.render(pages=pages, title=title, as_keys=as_keys, gettext=as_html))
