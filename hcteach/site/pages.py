"""Whole pages. Each holds its own styles, script and pictures, so it also works on its own."""

from base64 import b64encode
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from hashlib import sha256
from pathlib import Path, PurePosixPath

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from hcteach.drawing.styles import THEMES
from hcteach.render import bundle
from hcteach.site.markup import address
from hcteach.site.published import Lesson, is_solution

STATIC = Path(__file__).with_name("static")
INDEX = PurePosixPath("index.html")
ASKS = "Question: "


@dataclass(frozen=True)
class Page:
    lesson: Lesson
    body: str
    headings: Sequence[tuple[int, str, str]]

    @property
    def title(self) -> str:
        titles = (words for level, words, _ in self.headings if level == 1)
        return next(titles, self.lesson.name.stem)

    @property
    def topics(self) -> list[tuple[str, str]]:
        """For the index: the questions that the lesson asks or, if none, its sections."""
        sections = [(words, key) for level, words, key in self.headings if level == 2]
        asked = [(w.removeprefix(ASKS), key) for w, key in sections if w.startswith(ASKS)]
        return [(words[:1].upper() + words[1:], key) for words, key in asked or sections]


def whole_pages(pages: Sequence[Page], title: str) -> Iterator[tuple[PurePosixPath, bytes]]:
    """The index, and each lesson between its neighbours."""
    templates = Environment(
        loader=FileSystemLoader(STATIC), autoescape=True, undefined=StrictUndefined
    )
    script = (STATIC / "site.js").read_text(encoding="utf-8") + bundle.script("page")
    templates.globals |= {
        "course": title,
        "index": INDEX,
        "address": address,
        "themes": THEMES,
        "styles": bundle.styles() + (STATIC / "site.css").read_text(encoding="utf-8"),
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
