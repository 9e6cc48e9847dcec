"""A lesson's Markdown, formulas, code and HTML as safe HTML whose links work on the site."""

import mimetypes
import os
import re
from base64 import b64encode
from collections import Counter
from collections.abc import Collection, Mapping
from html import escape, unescape
from itertools import pairwise
from pathlib import Path, PurePosixPath
from typing import Any
from urllib.parse import quote, unquote, urlsplit
from xml.etree import ElementTree

import nh3
from latex2mathml.converter import convert_to_element
from markdown_it import MarkdownIt
from mdit_py_plugins.amsmath import amsmath_plugin
from mdit_py_plugins.dollarmath import dollarmath_plugin
from pygments import highlight
from pygments.formatters.html import HtmlFormatter
from pygments.lexers import get_lexer_by_name
from pygments.util import ClassNotFound

from hcteach.language import gettext
from hcteach.site.published import SOLUTIONS, is_solution

MATH_TAGS = {
    *("math", "mrow", "mi", "mn", "mo", "mtext", "mspace", "mstyle", "mpadded", "mphantom"),
    *("mfrac", "msqrt", "mroot", "msub", "msup", "msubsup", "munder", "mover", "munderover"),
    *("mtable", "mtr", "mtd", "menclose"),
}
MATH_ATTRIBUTES = {
    *("display", "displaystyle", "scriptlevel", "mathvariant", "mathcolor", "mathsize"),
    *("stretchy", "fence", "form", "accent", "movablelimits", "minsize", "maxsize"),
    *("lspace", "rspace", "linethickness", "columnalign", "notation", "width", "height", "depth"),
}
TAGS = nh3.ALLOWED_TAGS | MATH_TAGS | {"tfoot"}
ATTRIBUTES = {
    **nh3.ALLOWED_ATTRIBUTES,
    **dict.fromkeys(MATH_TAGS, MATH_ATTRIBUTES),
    "*": {"class", "dir", "id", "lang", "open", "style", "title"},
}
# None of these can fetch anything.
STYLES = {
    *("text-align", "color", "background-color", "font-weight", "font-style", "white-space"),
    *("border", "border-left", "padding", "width", "max-width"),
}


def coloured(code: str, language: str) -> str:
    """Code with a class on each word, or as plain text if the language is unknown."""
    try:
        return highlight(code, get_lexer_by_name(language), HtmlFormatter(nowrap=True))
    except ClassNotFound:
        return escape(code)


def mathml(latex: str, block: bool) -> str | None:
    r"""LaTeX as MathML, which browsers draw themselves, with no script and no network.

    None if the formula has a mistake, or a command that the converter does not know.

    >>> mathml("a<2", block=False)
    '<math display="inline"><mrow><mi>a</mi><mo>&lt;</mo><mn>2</mn></mrow></math>'
    >>> mathml(r"\nosuch{x}", block=False) is None
    True
    """
    # The converter knows the rows of `aligned` under the name of its twin.
    latex = re.sub(r"(\\(?:begin|end))\{aligned\}", r"\1{align*}", latex)
    latex = re.sub(r"\\(?:begin|end)\{equation\*?\}", "", latex)
    try:
        math = convert_to_element(latex, display="block" if block else "inline")
    except Exception:  # its errors have no common base
        return None
    math.attrib.pop("xmlns")
    for part in math.iter():
        if part.tag == "mi" and re.match(r"\\[A-Za-z]", part.text or ""):
            return None
        # Its own writer would pass a "<" in \text{...} on as markup.
        part.text = unescape(part.text or "")
    return ElementTree.tostring(math, encoding="unicode", method="html")


def address(target: PurePosixPath, page: PurePosixPath) -> str:
    """How a page links to another file of the site.

    >>> address(PurePosixPath("week 1.html"), PurePosixPath("solutions/a.html"))
    '../week%201.html'
    """
    return quote(Path(os.path.relpath(target, page.parent)).as_posix())


class Markup:
    """Writes the HTML of the notebook `name`, and gathers the `files` that it links to."""

    def __init__(
        self, name: PurePosixPath, source: Path, lessons: Collection[PurePosixPath], solutions: bool
    ) -> None:
        self.name, self.source, self.lessons, self.solutions = name, source, lessons, solutions
        self.files: dict[PurePosixPath, bytes] = {}
        self.notes: list[str] = []
        self.headings: list[tuple[int, str, str]] = []  # level, words, id
        self._ids: Counter[str] = Counter()
        self._markdown = (
            MarkdownIt("commonmark", {"highlight": lambda code, lang, _: coloured(code, lang)})
            .enable(["table", "strikethrough"])
            .use(dollarmath_plugin, allow_labels=False, double_inline=True, renderer=self._dollars)
            .use(amsmath_plugin, renderer=lambda latex: self.formula(latex, block=True))
        )

    def markdown(self, text: str, attachments: Mapping[str, Any] | None = None) -> str:
        tokens = self._markdown.parse(text)
        for opening, inline in pairwise(tokens):
            if opening.type == "heading_open":
                parts = inline.children or ()
                words = "".join(part.content for part in parts if part.type != "html_inline")
                # Jupyter makes its anchors so, and the links in a notebook are written for them.
                key = words.replace(" ", "-")
                self._ids[key] += 1
                key += f"-{self._ids[key]}" if self._ids[key] > 1 else ""
                opening.attrSet("id", key)
                self.headings.append((int(opening.tag[1]), words, key))
            if opening.type in ("heading_open", "paragraph_open"):
                opening.attrSet("dir", "auto")
        html = self._markdown.renderer.render(tokens, self._markdown.options, {})
        return self.clean(html, attachments)

    def clean(self, html: str, attachments: Mapping[str, Any] | None = None) -> str:
        """HTML that runs no script and fetches nothing. Pictures move into the page itself."""

        def mended(tag: str, attribute: str, value: str) -> str | None:
            if attribute == "href":
                return self._link(value)
            return self._picture(value, attachments or {}) if attribute == "src" else value

        if framed := re.search(r"<(iframe|video|audio)\b", html):
            self._note(
                gettext("{tag} is left out. Link to what it shows instead.", tag=f"<{framed[1]}>")
            )
        html = nh3.clean(
            html,
            tags=TAGS,
            attributes=ATTRIBUTES,
            attribute_filter=mended,
            filter_style_properties=STYLES,
            url_schemes={"http", "https", "mailto", "data", "attachment"},
        )
        return re.sub(r"(?s)<table.*?</table>", r'<div class="scrolls">\g<0></div>', html)

    def formula(self, latex: str, block: bool) -> str:
        if drawn := mathml(latex, block):
            return drawn
        self._note(
            gettext(
                "Cannot draw the formula {latex}. It is shown as you typed it.", latex=latex.strip()
            )
        )
        return f"<code>{escape(latex.strip())}</code>"

    def _dollars(self, latex: str, options: Mapping[str, Any]) -> str:
        return self.formula(latex, options["display_mode"])

    def _link(self, url: str) -> str | None:
        if re.match(r"(?i)#|//|https?:|mailto:", url):
            return url
        name = self._local(url)
        if name and name in self.lessons:
            name = name.with_suffix(".html")
        elif name and name.suffix != ".ipynb":
            self.files[name] = (self.source / name).read_bytes()
        else:
            self._left_out(
                url,
                gettext(
                    "{file} is not on the site, so the link to it is plain text.", file=unquote(url)
                ),
            )
            return None
        return address(name, self.name) + "".join(url.partition("#")[1:])

    def _picture(self, url: str, attachments: Mapping[str, Any]) -> str | None:
        if url.startswith("data:image/"):
            return url
        if attached := attachments.get(unquote(url).removeprefix("attachment:")):
            kind, content = next(iter(attached.items()))
            return picture_url(kind, content)
        name = self._local(url)
        kind = (mimetypes.guess_type(name.name)[0] or "") if name else ""
        if name and kind.startswith("image/"):
            return f"data:{kind};base64,{b64encode((self.source / name).read_bytes()).decode()}"
        self._left_out(
            url,
            gettext(
                "The picture {file} is left out. Put a copy beside the notebook.", file=unquote(url)
            ),
        )
        return None

    def _local(self, url: str) -> PurePosixPath | None:
        """The file that a link names, if it is in the folder of lessons and may be published."""
        if re.match(r"[\w+.-]+:|/", url):
            return None
        written = self.name.parent / unquote(urlsplit(url).path)
        name = PurePosixPath(Path(os.path.normpath(written)).as_posix())
        if name in self.lessons:
            return name
        path = self.source / name
        private = any(part.startswith(".") for part in name.parts)
        private |= is_solution(name) and not self.solutions
        inside = os.path.isfile(path) and path.resolve().is_relative_to(self.source)
        return name if inside and not private else None

    def _left_out(self, url: str, note: str) -> None:
        """Say why a file is not published. A link into the folder of solutions needs no note."""
        name = PurePosixPath(unquote(url))
        if self.solutions or not is_solution(name):
            self._note(note)
        elif name.parts[0] != SOLUTIONS:
            self._note(
                gettext(
                    "{file} is left out, as its name says that it holds solutions.",
                    file=unquote(url),
                )
            )

    def _note(self, text: str) -> None:
        if (note := f"{self.name}: {text}") not in self.notes:
            self.notes.append(note)


def picture_url(kind: str, content: str) -> str:
    """A notebook's picture as an address. Notebooks hold SVG as text, and the rest in base 64."""
    if content.lstrip().startswith("<"):
        content = b64encode(content.encode()).decode()
    return f"data:{kind};base64,{content.strip()}"
