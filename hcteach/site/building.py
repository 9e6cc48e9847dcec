"""`hcteach site`: from a folder of notebooks to a folder of pages."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path, PurePosixPath
from tempfile import TemporaryDirectory

import nbformat

from hcteach.errors import InputError
from hcteach.files import PathLike
from hcteach.lab import copy_lessons
from hcteach.progress import progress
from hcteach.site.folder import SiteFolder
from hcteach.site.markup import Markup
from hcteach.site.outputs import answered_cell, cells_as_html
from hcteach.site.pages import INDEX, Page, whole_pages
from hcteach.site.published import Lesson, find_lessons, tags_of
from hcteach.site.running import run
from hcteach.tables import Table, Tabular

TITLE = "Hierarchical clustering"


@dataclass(frozen=True, repr=False)
class Site(Tabular):
    """What was built. `index` is the page to open, and `notes` say what was left out."""

    index: Path
    pages: Sequence[Page]
    notes: Sequence[str]

    def table(self) -> Table:
        rows = [[str(page.lesson.page), page.title] for page in self.pages]
        notes = [*self.notes, f"Open {self.index}"]
        return Table(["page", "title"], rows, notes=notes, left=2)


def build_site(
    folder: PathLike,
    lessons: PathLike | None = None,
    *,
    solutions: bool = False,
    title: str = TITLE,
) -> Site:
    """Write the course into `folder` as pages that need no Python and no network.

    `lessons` is a folder of your own notebooks, to publish instead of the course. They are run.
    Solutions are left out unless you ask. A file that the site did not write is never touched.
    """
    target = SiteFolder(Path(folder).expanduser().resolve())
    if lessons is not None:
        return _build(target, Path(lessons).expanduser().resolve(), solutions, title)
    # A lesson may save a file, and must not do that inside the installed package.
    with TemporaryDirectory(ignore_cleanup_errors=True) as copies:
        copy_lessons(copies, solutions=solutions)
        return _build(target, Path(copies).resolve(), solutions, title)


def _build(target: SiteFolder, source: Path, solutions: bool, title: str) -> Site:
    if source.is_relative_to(target.path):
        raise InputError(
            f'The lessons are inside "{target.path}", so all of them would be published with '
            "the site.\nGive the site a folder of its own."
        )
    lessons, notes = find_lessons(source, solutions)
    names = [lesson.name for lesson in lessons]
    own = [INDEX, *names, *(lesson.page for lesson in lessons)]
    target.refuse_clashes(own, solutions)

    files: dict[PurePosixPath, bytes] = {}
    pages = []
    for lesson in progress(lessons, "Running the lessons"):
        cells = run(lesson, source)
        if not solutions and (number := answered_cell(cells)):
            raise InputError(
                f"Cell {number} of {lesson.name} holds the right answer to an exercise.\n"
                "The site was left as it was. Put the three dots back, or publish the answers "
                "with solutions=True."
            )
        markup = Markup(lesson.name, source, names, solutions)
        pages.append(Page(lesson, "\n".join(cells_as_html(cells, markup)), markup.headings))
        files |= markup.files
        notes += markup.notes

    files |= {lesson.name: _download(lesson) for lesson in lessons}
    files |= whole_pages(pages, title)
    target.refuse_clashes(files, solutions)
    return Site(target.path / INDEX, pages, [*notes, *target.write(files)])


def _download(lesson: Lesson) -> bytes:
    """The notebook for students to run. What its author removed from the page is not in it."""
    cells = lesson.notebook.cells
    kept = [cell for cell in cells if not tags_of(cell) & {"remove-cell", "remove-input"}]
    notebook = nbformat.NotebookNode(lesson.notebook, cells=kept)  # type: ignore[no-untyped-call]
    return str(nbformat.writes(notebook)).encode(errors="replace")  # type: ignore[no-untyped-call]
