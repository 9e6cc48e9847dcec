"""`hcteach site`: from a folder of notebooks to a folder of pages."""

from base64 import b64encode
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from hashlib import sha256
from html import escape
from pathlib import Path, PurePosixPath
from tempfile import TemporaryDirectory

import nbformat
from jinja2 import Environment, FileSystemLoader, StrictUndefined

from hcteach.drawing.styles import THEMES
from hcteach.errors import Choice, InputError
from hcteach.files import PathLike
from hcteach.lab import copy_lessons
from hcteach.language import capitalized, gettext, gettext_noop
from hcteach.progress import progress
from hcteach.render.page import script as player_script
from hcteach.render.page import styles as player_styles
from hcteach.site.folder import SiteFolder
from hcteach.site.markup import Markup, address
from hcteach.site.outputs import answered_cell, cells_as_html
from hcteach.site.published import Lesson, find_lessons, is_solution, tags_of
from hcteach.site.running import run
from hcteach.tables import Table, Tabular

TITLE = gettext_noop("Hierarchical clustering")
STATIC = Path(__file__).with_name("static")
INDEX = PurePosixPath("index.html")
ASKS = "Question: "  # a lesson's heading that begins so is listed in the index


@dataclass(frozen=True)
class Page:
    lesson: Lesson
    body: str
    headings: Sequence[tuple[int, str, str]]  # level, words, id

    @property
    def title(self) -> str:
        titles = (words for level, words, _ in self.headings if level == 1)
        return next(titles, self.lesson.name.stem)

    @property
    def topics(self) -> list[tuple[str, str]]:
        """For the index: the questions that the lesson asks or, if none, its sections."""
        sections = [(words, key) for level, words, key in self.headings if level == 2]
        asked = [(w.removeprefix(ASKS), key) for w, key in sections if w.startswith(ASKS)]
        return [(capitalized(words), key) for words, key in asked or sections]


@dataclass(frozen=True, repr=False)
class Site(Tabular):
    """What was built. `index` is the page to open, and `notes` say what was left out."""

    index: Path
    pages: Sequence[Page]
    notes: Sequence[str]

    def table(self) -> Table:
        rows = [[str(page.lesson.page), page.title] for page in self.pages]
        notes = [*self.notes, gettext("Open {page}", page=self.index)]
        return Table([gettext("page"), gettext("title")], rows, notes=notes, left=2)


def build_site(
    folder: PathLike,
    lessons: PathLike | None = None,
    *,
    solutions: bool = False,
    title: str | None = None,
) -> Site:
    """Write the course into `folder` as pages that need no Python and no network.

    `lessons` is a folder of your own notebooks, to publish instead of the course. They are run.
    Solutions are left out unless you ask. A file that the site did not write is never touched.
    """
    title = title or gettext(TITLE)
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
            gettext(
                'The lessons are inside "{folder}", so all of them would be published with '
                "the site.",
                folder=target.path,
            ),
            gettext("Give the site a folder of its own."),
        )
    lessons, notes = find_lessons(source, solutions)
    names = [lesson.name for lesson in lessons]
    own = [INDEX, *names, *(lesson.page for lesson in lessons)]
    target.refuse_clashes(own, solutions)

    files: dict[PurePosixPath, bytes] = {}
    pages = []
    for lesson in progress(lessons, gettext("Running the lessons")):
        cells = run(lesson, source)
        if not solutions and (number := answered_cell(cells)):
            raise InputError(
                gettext(
                    "Cell {number} of {lesson} holds the right answer to an exercise.",
                    number=number,
                    lesson=lesson.name,
                ),
                gettext("The site was left as it was. Put the three dots back."),
                Choice(gettext("Publish the answers"), {"solutions": True}),
            )
        markup = Markup(lesson.name, source, names, solutions)
        pages.append(Page(lesson, "\n".join(cells_as_html(cells, markup)), markup.headings))
        files |= markup.files
        notes += markup.notes

    files |= {lesson.name: _download(lesson) for lesson in lessons}
    files |= _whole_pages(pages, title)
    target.refuse_clashes(files, solutions)
    return Site(target.path / INDEX, pages, [*notes, *target.write(files)])


def _download(lesson: Lesson) -> bytes:
    """The notebook for students to run. What its author removed from the page is not in it."""
    cells = lesson.notebook.cells
    kept = [cell for cell in cells if not tags_of(cell) & {"remove-cell", "remove-input"}]
    notebook = nbformat.NotebookNode(lesson.notebook, cells=kept)  # type: ignore[no-untyped-call]
    return str(nbformat.writes(notebook)).encode(errors="replace")  # type: ignore[no-untyped-call]


def _whole_pages(pages: Sequence[Page], title: str) -> Iterator[tuple[PurePosixPath, bytes]]:
    """The index, and each lesson between its neighbours.

    Each page holds its own styles, script and pictures, so it also works on its own.
    """
    templates = Environment(
        loader=FileSystemLoader(STATIC), autoescape=True, undefined=StrictUndefined
    )
    templates.filters["with_tags"] = _with_tags
    script = (STATIC / "site.js").read_text(encoding="utf-8") + player_script("page")
    templates.globals |= {
        "gettext": gettext,
        "course": title,
        "index": INDEX,
        "address": address,
        "themes": THEMES,
        "styles": player_styles() + (STATIC / "site.css").read_text(encoding="utf-8"),
        "script": script,
        "fingerprint": b64encode(sha256(script.encode()).digest()).decode(),
    }
    lessons = [page for page in pages if not is_solution(page.lesson.name)]
    solutions = [page for page in pages if is_solution(page.lesson.name)]
    index = templates.get_template("index.html")
    yield INDEX, index.render(here=INDEX, lessons=lessons, solutions=solutions).encode()
    for series in (lessons, solutions):
        chain = [None, *series, None]
        for before, page, after in zip(chain, series, chain[2:], strict=False):
            html = templates.get_template("lesson.html").render(
                here=page.lesson.page, page=page, before=before, after=after
            )
            yield page.lesson.page, html.encode(errors="replace")


def _with_tags(sentence: str, **tags: str) -> str:
    """A sentence as HTML, with a tag in each of its places. So a link can move with its words.

    >>> _with_tags("If a < b, {link}go on{end}.", link='<a href="#b">', end="</a>")
    'If a &lt; b, <a href="#b">go on</a>.'
    """
    return escape(sentence).format_map(tags)
