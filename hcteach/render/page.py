"""What the browser receives: the player's code, a scene packed into one string, and a page."""

import json
import re
import zlib
from base64 import b64encode
from collections.abc import Mapping, Sequence
from functools import cache
from html import escape
from pathlib import Path
from typing import Any

from hcteach.drawing.marks import Box, HeatMap, Mark, Panel
from hcteach.drawing.styles import heat_colours
from hcteach.language import gettext
from hcteach.render import svg
from hcteach.scenes.scene import Scene

STATIC = Path(__file__).with_name("static")
MODULES = (
    "scene",
    "colours",
    "heat",
    "crowd",
    "motion",
    "panel",
    "controls",
    "pointer",
    "keys",
    "player",
)


@cache
def script(entry: str) -> str:
    """The player's modules and an entry point as one, since a notebook cannot serve files."""
    sources = [(STATIC / f"{name}.js").read_text(encoding="utf-8") for name in (*MODULES, entry)]
    return re.sub(r"^import .*\n", "", "\n".join(sources), flags=re.MULTILINE)


@cache
def styles() -> str:
    return svg.stylesheet() + (STATIC / "player.css").read_text(encoding="utf-8")


def control_words() -> dict[str, str]:
    """All that the player says of its own. The script knows these only by their keys."""
    return {
        "start": gettext("Start"),
        "back": gettext("Back"),
        "play": gettext("Play"),
        "pause": gettext("Pause"),
        "forward": gettext("Forward"),
        "end": gettext("End"),
        "theme": gettext("Light or dark"),
        "screen": gettext("Full screen"),
        "step": gettext("Step"),
        "speed": gettext("Speed"),
        "k": gettext("Number of clusters"),
        "cut": gettext("Cut: k ="),
        "cutHelp": gettext("Cut the finished tree into k clusters"),
        "drag": gettext("↕ drag to cut"),
        "keys": gettext("Left and right arrows step, space plays, up and down choose a cell."),
        "silence": gettext(
            "Python has not answered, so nothing has changed yet. If the kernel is busy, wait. If "
            "it was restarted, run the cell again."
        ),
    }


def pack(scene: Scene) -> str:
    """The scene as `static/scene.js` describes it: JSON, compressed, in base 64."""
    content = {
        "title": scene.title,
        "rows": [[_panel(panel) for panel in row] for row in scene.rows],
        "frames": [
            [f.step, f.level, f.rest, f.quick, f.beat, f.label, f.caption, f.detail]
            for f in scene.frames
        ],
        "colourings": [{**vars(each), "points": each.points} for each in scene.colourings],
        "colourSingles": scene.colour_singles,
        "details": {
            key: {"title": detail.title, "lines": detail.lines, "svg": _overlays(detail.marks)}
            for key, detail in scene.details.items()
        },
        "cuts": [[cut.frame, cut.caption, _overlays(cut.marks)] for cut in scene.cuts.values()],
        "sheets": [[s.born, s.dies, s.table._repr_html_()] for s in scene.sheets],
        "remarks": scene.remarks,
        "beats": scene.beats,
        "jumps": scene.jumps,
        "buttons": scene.buttons,
        "hint": scene.hint,
        "edition": scene.edition,
        "words": control_words(),
    }
    text = json.dumps(content, separators=(",", ":"), default=lambda array: array.tolist())
    return b64encode(zlib.compress(text.encode(), level=1)).decode()


def _panel(panel: Panel) -> dict[str, Any]:
    heat = next((mark for mark in panel.marks if isinstance(mark, HeatMap)), None)
    asked = [m for m in panel.marks if m.action.startswith("ask ") and isinstance(m, Box)]
    return {
        "name": panel.name,
        "width": panel.width,
        "height": panel.height,
        "says": panel.says,
        "svg": svg.layers(panel.marks),
        "colouring": panel.colouring,
        "cutLine": panel.cut_line and vars(panel.cut_line),
        "order": panel.order,
        "editable": panel.editable and vars(panel.editable),
        "asks": [
            {
                "key": box.action.removeprefix("ask "),
                "says": box.says,
                "box": [box.x, box.y, box.width, box.height],
            }
            for box in asked
        ],
        "heat": heat
        and {
            "box": [heat.x, heat.y, heat.side, heat.side],
            "born": heat.born,
            "dies": heat.dies,
            "points": heat.points,
            "clusters": heat.clusters,
            "shades": b64encode(heat.shades.tobytes()).decode(),
            "colours": b64encode(heat_colours().tobytes()).decode(),
        },
    }


def _overlays(marks: Mapping[str, Sequence[Mark]]) -> dict[str, str]:
    return {panel: "".join(map(svg.element, laid_over)) for panel, laid_over in marks.items()}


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
        title=scenes[0].title,
        no_script=gettext("This page needs JavaScript to play. It needs no network."),
        styles=styles(),
        script=script("page"),
        player=embed(scenes, step, k),
    )
