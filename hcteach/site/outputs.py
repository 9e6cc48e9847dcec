"""A lesson's cells, and what they printed or showed, as HTML."""

import re
from collections.abc import Iterator, Sequence
from html import escape
from typing import Any

from hcteach.language import gettext, gettext_noop
from hcteach.site.markup import Markup, coloured, picture_url
from hcteach.site.published import LEFT_OUT, tags_of
from hcteach.widgets.showing import WIDGET

PLAYER = "application/vnd.hcteach.player+json"
VERDICT = "application/vnd.hcteach.verdict+json"
PICTURES = ("image/svg+xml", "image/png", "image/jpeg", "image/gif")
# What a page cannot do. The words between {link} and {end} are a link.
NEEDS_JUPYTER = {
    "practising": gettext_noop(
        "You can do this one on paper. "
        "To have each move marked, {link}open this lesson in Jupyter{end}."
    ),
    "flipping": gettext_noop("To flip the branches, {link}open this lesson in Jupyter{end}."),
    "exploring": gettext_noop(
        "To change the data or the metric, or to move the points, "
        "{link}open this lesson in Jupyter{end}."
    ),
    "checking": gettext_noop(
        "To have your answer checked, {link}open this lesson in Jupyter{end}."
    ),
    "showing": gettext_noop("To see this output, {link}open this lesson in Jupyter{end}."),
}


def cells_as_html(cells: Sequence[Any], markup: Markup) -> Iterator[str]:
    for cell in cells:
        tags = tags_of(cell)
        if tags & LEFT_OUT or not cell.source.strip():
            continue
        if cell.cell_type == "markdown":
            prose = markup.markdown(cell.source, cell.get("attachments"))
            yield f'<div class="prose">{prose}</div>'
        elif cell.cell_type == "code":
            if "remove-input" not in tags:
                yield f'<pre class="input"><code>{coloured(cell.source, "ipython3")}</code></pre>'
            if "remove-output" not in tags:
                yield from filter(None, (_output(output, markup) for output in cell.outputs))


def answered_cell(cells: Sequence[Any]) -> int | None:
    """The number, from 1, of the first cell whose exercise was marked as correct."""
    for number, cell in enumerate(cells, start=1):
        if any(out.get("data", {}).get(VERDICT) == [True] for out in cell.get("outputs", ())):
            return number
    return None


def _output(output: Any, markup: Markup) -> str:
    # Warnings, progress bars and tracebacks hold paths of the lecturer's computer.
    if output.output_type == "stream":
        return _text(output.text) if output.name == "stdout" else ""
    if output.output_type == "error":
        return _text(f"{output.ename}: {output.evalue}", "output error")

    data = output.data
    if PLAYER in data:
        html, lacks = data[PLAYER]["html"], data[PLAYER]["lacks"]
        return f'<div class="stage">{_needs_jupyter(lacks) if lacks else ""}{html}</div>'
    if data.get(VERDICT) == [None]:
        return _needs_jupyter("checking")
    if kind := next((kind for kind in PICTURES if kind in data), None):
        width = output.metadata.get(kind, {}).get("width")
        # Below half its size a picture cannot be read, so on a phone a wide one scrolls.
        known = isinstance(width, int | float)
        size = f' width="{width:.0f}" style="min-width:{width / 2:.0f}px"' if known else ""
        source = escape(picture_url(kind, data[kind]))
        says = escape(gettext("The picture that the code above draws"))
        picture = f'<img alt="{says}"{size} src="{source}">'
        return f'<div class="picture scrolls">{picture}</div>'
    if WIDGET in data or re.search(r"<(script|iframe)\b", data.get("text/html", "")):
        return _needs_jupyter("showing")
    if "text/html" in data:
        return f'<div class="output">{markup.clean(data["text/html"])}</div>'
    if text := data.get("text/markdown") or data.get("text/latex"):
        return f'<div class="output">{markup.markdown(text)}</div>'
    return _text(data.get("text/plain", ""))


def _text(text: str, classes: str = "output") -> str:
    plain = re.sub(r"\x1b\[[\d;]*[A-Za-z]", "", text).rstrip()  # a terminal's colours
    # Columns must stay in line, so they scroll. Sentences may wrap.
    classes += "" if "\n" in plain and "  " in plain else " wraps"
    return f'<pre class="{classes}"><samp>{escape(plain)}</samp></pre>' if plain else ""


def _needs_jupyter(lack: str) -> str:
    sentence = escape(gettext(NEEDS_JUPYTER[lack]))
    linked = sentence.format(link='<a href="#in-jupyter">', end="</a>")
    return f'<p class="needs-jupyter">{linked}</p>'
