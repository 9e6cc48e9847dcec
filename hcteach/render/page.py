"""The player outside Jupyter: one HTML file that needs no Python and no network."""

from collections.abc import Sequence
from html import escape

from hcteach.render.bundle import STATIC, pack, script, styles
from hcteach.scenes.scene import Scene


def embed(scenes: Sequence[Scene], step: int | None = None, k: int | None = None) -> str:
    """An element that `static/page.js` turns into a player, with a tab for each scene."""
    start = "".join(
        f' data-start-{name}="{value:d}"'
        for name, value in (("step", step), ("k", k))
        if value is not None
    )
    packed = "".join(
        f'<data title="{escape(scene.tab or scene.title)}" value="{pack(scene)}"></data>'
        for scene in scenes
    )
    return f'<div class="hcteach-embed"{start}>{packed}</div>'


def page(scenes: Sequence[Scene], step: int | None = None, k: int | None = None) -> str:
    """A whole page that plays these scenes."""
    from jinja2 import Environment

    source = (STATIC / "page.html").read_text(encoding="utf-8")
    template = Environment(autoescape=True).from_string(source)
    return template.render(
        title=scenes[0].title, styles=styles(), script=script("page"), player=embed(scenes, step, k)
    )
