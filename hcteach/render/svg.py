"""Marks as SVG elements, tagged with what the player needs to show and hide them."""

import html
import re
import struct
import zlib
from base64 import b64encode
from collections.abc import Iterable
from functools import cache, lru_cache
from itertools import groupby

from hcteach.drawing.marks import FOREVER, Box, Dot, HeatMap, Line, Mark, Stroke, Text, outline_of
from hcteach.drawing.styles import (
    ALONE,
    COLOURS,
    MIXES,
    NEUTRAL,
    STYLES,
    THEMES,
    heat_colours,
    paint_code,
)
from hcteach.scenes.still import Still

FEW = 8
FONT = "Arial, 'Liberation Sans', Helvetica, 'DejaVu Sans', sans-serif"


@lru_cache(maxsize=4096)
def _escaped(text: str) -> str:
    # XML has no way to hold control characters.
    return html.escape(re.sub(r"[\x00-\x1f\ufffe\uffff]", " ", text))


# A matrix repeats the same few coordinates, and looking one up is quicker than writing it.
_px = lru_cache(maxsize=4096)("{:.1f}".format)


def layers(marks: Iterable[Mark]) -> str:
    """The marks in order, grouped as `static/panel.js` and `static/crowd.js` expect them."""
    parts = []
    for kind, group in groupby(marks, _layer_of):
        alike = list(group)
        if isinstance(kind, str):
            listed = "|".join([f"{m.cluster};{m.born};{m.dies};{_shape(m)}" for m in alike])
            tags = f'data-style="{kind}" data-entrance="{alike[0].enter}" data-crowd="{listed}"'
            parts.append(f"<g {tags}></g>")
            continue
        elements = "".join(map(element, alike))
        if kind == (0, FOREVER):
            parts.append(elements)
        else:
            # The browser skips a comment, so a large layer costs nothing until its frame comes.
            waiting = f"<!--{elements}-->" if len(alike) > FEW else elements
            parts.append(f'<g data-life="{kind[0]} {kind[1]}">{waiting}</g>')
    return "".join(parts)


def _layer_of(mark: Mark) -> str | tuple[int, int]:
    """Neighbours share a group if they are of one crowded style, or live in the same frames."""
    crowded = STYLES[mark.style].crowded and mark.cluster is not None and not mark.action
    return mark.style if crowded else (mark.born, mark.dies)


def element(mark: Mark) -> str:
    """One mark.

    >>> element(Dot(3, 4, 5, style="point", cluster=0))
    '<circle class="s-point" data-cluster="0" cx="3.0" cy="4.0" r="5.0"/>'
    """
    tags = f'class="s-{mark.style}"'
    if mark.colour is not None:
        tags += f' data-colour="{mark.colour if mark.colour < 0 else mark.colour % COLOURS}"'
    if mark.other is not None:
        tags += f' data-pair="{mark.cluster} {mark.other}"'
    elif mark.cluster is not None:
        tags += f' data-cluster="{mark.cluster}"'
    if mark.enter:
        tags += f' data-enter="{mark.enter} {_px(mark.offset[0])} {_px(mark.offset[1])}"'
    if mark.action:
        tags += f' data-action="{_escaped(mark.action)}"'
    if mark.says:
        tags += f' aria-label="{_escaped(mark.says)}"'

    match mark:
        case Box(x, y, width, height):
            box = f'x="{_px(x)}" y="{_px(y)}" width="{_px(width)}" height="{_px(height)}"'
            words = _text("", x + width / 2, y + height / 2, mark) if mark.text else ""
            return f"<g {tags}><rect {box}/>{words}</g>"
        case Dot(x, y, radius, 0):
            return f'<circle {tags} cx="{x:.1f}" cy="{y:.1f}" r="{radius:.1f}"/>'
        case Line() | Dot():
            return f'<path {tags} d="{_shape(mark)}"/>'
        case Text(x, y):
            return _text(f' {tags} text-anchor="{mark.anchor}"', x, y, mark)
    return ""  # the player paints a heat map on a canvas


def _shape(mark: Mark) -> str:
    match mark:
        case Line(strokes):
            return "".join(map(_path, strokes))
        case Box(x, y, width, height):
            return f"M{x:.1f},{y:.1f}h{width:.1f}v{height:.1f}h{-width:.1f}Z"
        case Dot():
            return _path(outline_of(mark)) + "Z"
    return ""


def _path(stroke: Stroke) -> str:
    return "M" + " ".join([f"{_px(x)},{_px(y)}" for x, y in stroke])


def _text(tags: str, x: float, y: float, mark: Text | Box) -> str:
    turn = f' transform="rotate({-mark.angle:g} {x:.1f} {y:.1f})"' if mark.angle else ""
    place = f'x="{_px(x)}" y="{_px(y + 0.35 * mark.size)}" font-size="{_px(mark.size)}"'
    return f"<text{tags} {place}{turn}>{_escaped(mark.text)}</text>"


@cache
def stylesheet() -> str:
    """The styles and themes as CSS, all of it inside the class `hcteach-marks`."""

    def css(paint: str) -> str:
        return "none" if not paint else paint if paint[0] == "#" else f"var(--{paint})"

    rules = []
    for name, theme in THEMES.items():
        root = f'.hcteach-marks[data-theme="{name}"]'
        paints = "".join(f"--{paint}:{code};" for paint, code in theme.paints.items())
        rules.append(f"{root}{{{paints}}}")
        for colour in [*NEUTRAL, *range(COLOURS)]:
            mixes = "".join(f"--{mix}:{paint_code(mix, colour, name)};" for mix in MIXES)
            default = f"{root}," if colour == ALONE else ""
            rules.append(f'{default}{root} [data-colour="{colour}"]{{{mixes}}}')
    rules.append(
        f".hcteach-marks{{font-family:{FONT};text-anchor:middle;direction:ltr;"
        "stroke-linecap:round;stroke-linejoin:round}"
    )

    newborn: dict[str, str] = {}
    for name, style in STYLES.items():
        if style.when_new:
            selector = f",.hcteach-marks:not(.is-cut) .is-new>.s-{name}"
            newborn[style.when_new] = newborn.get(style.when_new, "") + selector
    for name, style in STYLES.items():
        extras = f"stroke-dasharray:{style.dash[0]} {style.dash[1]}" if style.dash else ""
        extras += f";stroke-opacity:{style.alpha}" if style.alpha < 1 else ""
        rules += [
            f".hcteach-marks .s-{name}{newborn.get(name, '')}{{fill:{css(style.fill)};"
            f"stroke:{css(style.stroke)};stroke-width:{style.width};{extras}}}",
            f".hcteach-marks text.s-{name},.hcteach-marks .s-{name}>text{{stroke:none;"
            f"fill:{css(style.text)};font-weight:{700 if style.bold else 400}}}",
        ]
        if style.passing:
            rules.append(f".hcteach-marks.is-cut .s-{name}{{display:none}}")
    return "\n".join(rules)


def document(sheet: Still, theme: str = "light") -> str:
    """A still as an SVG file. Colours are written out, since drawing programs know little CSS."""
    parts = []
    for x, y, marks in sheet.groups:
        drawn = "".join(_self_contained(mark, theme) for mark in marks)
        parts.append(f'<g transform="translate({x:g} {y:g})">{drawn}</g>')
    width, height = round(sheet.width), round(sheet.height)
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
        f'viewBox="0 0 {width} {height}" font-family="{FONT}" text-anchor="middle" role="img" '
        f'stroke-linecap="round" stroke-linejoin="round"><title>{_escaped(sheet.says)}</title>'
        f'<rect width="100%" height="100%" fill="{paint_code("paper", None, theme)}"/>'
        f"{''.join(parts)}</svg>"
    )


def _self_contained(mark: Mark, theme: str) -> str:
    if isinstance(mark, HeatMap):
        return (
            f'<image x="{mark.x:g}" y="{mark.y:g}" width="{mark.side:g}" height="{mark.side:g}" '
            'style="image-rendering:pixelated" '
            f'href="data:image/png;base64,{b64encode(_png(mark)).decode()}"/>'
        )
    style = STYLES[mark.style]
    fill, stroke, ink = (
        paint_code(paint, mark.colour, theme) if paint else "none"
        for paint in (style.fill, style.stroke, style.text)
    )
    extras = f' stroke-dasharray="{style.dash[0]} {style.dash[1]}"' if style.dash else ""
    extras += f' stroke-opacity="{style.alpha}"' if style.alpha < 1 else ""
    weight = ' font-weight="bold"' if style.bold else ""
    drawn = element(mark).replace("<text", f'<text fill="{ink}" stroke="none"{weight}')
    return f'<g fill="{fill}" stroke="{stroke}" stroke-width="{style.width}"{extras}>{drawn}</g>'


def _png(heat: HeatMap) -> bytes:
    """A heat map as a PNG with a palette. A browser's Python has no Pillow to write it."""
    side = len(heat.points)
    chunks = {
        b"IHDR": struct.pack(">IIBBBBB", side, side, 8, 3, 0, 0, 0),  # 8 bits, with a palette
        b"PLTE": heat_colours().tobytes(),
        b"IDAT": zlib.compress(b"".join(b"\0" + row.tobytes() for row in heat.shades)),
        b"IEND": b"",
    }
    return b"\x89PNG\r\n\x1a\n" + b"".join(
        struct.pack(">I", len(data)) + name + data + struct.pack(">I", zlib.crc32(name + data))
        for name, data in chunks.items()
    )
