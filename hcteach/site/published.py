"""Which notebooks of a folder become pages, and which stay private."""

import re
from dataclasses import dataclass
from pathlib import Path, PurePosixPath
from typing import Any

import nbformat

from hcteach.errors import InputError
from hcteach.language import gettext, sentences

SOLUTIONS = "solutions"
LEFT_OUT = {"jupyter-only", "remove-cell"}


@dataclass(frozen=True)
class Lesson:
    name: PurePosixPath
    """The notebook's path, from the folder of lessons."""
    notebook: Any

    @property
    def page(self) -> PurePosixPath:
        return self.name.with_suffix(".html")


def is_solution(name: PurePosixPath) -> bool:
    """Whether a file's path says that it holds answers.

    The word may stand anywhere. That catches "resolution" too, but a file that is left out can
    be renamed, while one that students have seen cannot be taken back.

    >>> [is_solution(PurePosixPath(name)) for name in ("HWANSWERS.pdf", "solutions/a", "week 2")]
    [True, True, False]
    """
    return any(word in str(name).casefold() for word in ("solution", "answer"))


def tags_of(cell: Any) -> set[str]:
    return set(cell.metadata.get("tags", ()))


def find_lessons(source: Path, solutions: bool) -> tuple[list[Lesson], list[str]]:
    """The lessons in the order of their names, and a note on each notebook that is left out.

    Other folders inside `source` are not read: they may hold students' work, or an exam.
    """
    if not source.is_dir():
        raise InputError(
            gettext(
                'There is no folder "{folder}". Name the folder of your notebooks.', folder=source
            )
        )
    paths = sorted(source.glob("*.ipynb"), key=_natural)
    if solutions:
        paths += sorted(source.glob(f"{SOLUTIONS}/*.ipynb"), key=_natural)
    lessons, notes = [], []
    for path in paths:
        name = PurePosixPath(path.relative_to(source).as_posix())
        if path.name.startswith((".", "_")) or re.fullmatch(r"Untitled\d*", path.stem):
            notes.append(gettext("Left out {file}, whose name marks it as a draft.", file=name))
        elif is_solution(name) and not solutions:
            notes.append(
                gettext("Left out {file}, whose name says that it holds solutions.", file=name)
            )
        elif name.with_suffix("").as_posix().casefold() == "index":
            raise InputError(
                gettext("The site's list of lessons is called index. Rename {file}.", file=name)
            )
        else:
            lessons.append(Lesson(name, _read(path, solutions)))
    if not lessons:
        raise InputError(
            gettext('There is no notebook to publish in "{folder}".', folder=source),
            sentences(*notes, gettext("Name the folder that holds the .ipynb files themselves.")),
        )
    return lessons, notes


def _natural(path: Path) -> list[tuple[int, int | str]]:
    """Puts week 2 before week 10."""
    parts = re.findall(r"\d+|\D+", path.stem.casefold())
    return [(0, int(part)) if part.isdecimal() else (1, part) for part in parts]


def _read(path: Path, solutions: bool) -> Any:
    """The notebook without its stored outputs, which may be stale, or answers since rubbed out."""
    try:
        text = path.read_text(encoding="utf-8-sig")
        notebook = nbformat.reads(text, as_version=4)  # type: ignore[no-untyped-call]
        cells = [cell for cell in notebook.cells if solutions or "solution" not in tags_of(cell)]
    except (OSError, ValueError, AttributeError, nbformat.ValidationError) as error:
        raise InputError(
            gettext(
                'Cannot read "{file}" as a notebook: {error}',
                file=path,
                error=str(error).splitlines()[0],
            ),
            gettext("Save it again from Jupyter, or move it out of the folder."),
        ) from error
    notebook.cells = cells
    notebook.metadata.pop("widgets", None)
    for cell in cells:
        if cell.cell_type == "code":
            cell.outputs, cell.execution_count = [], None
    return notebook
