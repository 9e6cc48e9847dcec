"""A still as a matplotlib figure, for PNG, PDF and the frames of an animation."""

import re
import unicodedata
from collections.abc import Iterable
from functools import cache, lru_cache
from io import BytesIO
from itertools import groupby

import matplotlib
import numpy as np
from matplotlib.artist import Artist
from matplotlib.backend_bases import RendererBase
from matplotlib.backends.backend_agg import FigureCanvasAgg, RendererAgg
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties, fontManager
from matplotlib.path import Path
from matplotlib.textpath import text_to_path
from matplotlib.transforms import Affine2D
from PIL import Image

from hcteach.drawing.marks import Box, Dot, HeatMap, Line, Mark, Text, outline_of
from hcteach.drawing.styles import STYLES, heat_colours, paint
from hcteach.errors import InputError
from hcteach.language import gettext
from hcteach.scenes.still import Still

PIXELS_PER_INCH = 100
POINTS_PER_PIXEL = 72 / PIXELS_PER_INCH

# DejaVu Sans comes with matplotlib, and has Latin, Greek, Cyrillic, Persian and Hebrew letters.
# It is wider than the font that the panels are laid out for, so it is set a little smaller.
NARROWING = 0.89
OTHER_SCRIPTS = (
    *("Noto Sans CJK JP", "Microsoft YaHei", "Malgun Gothic", "Nirmala UI", "Arial Unicode MS"),
    *("Noto Sans Devanagari", "Noto Sans Bengali", "Noto Sans Thai"),
)

# Latin, Greek and Cyrillic letters and the signs of arithmetic look the same beside any neighbour.
STANDS_ALONE = re.compile("[ -\u02ff\u0370-\u0482\u2010-\u2027\u2190-\u22ff]*")
# The scripts of South and South-East Asia, whose letters join or change places.
JOINED = re.compile("[\u0900-\u109f\u1780-\u17ff]")


def refuse_unshaped(*texts: str) -> None:
    """Before 3.11, matplotlib sets letters one by one from the left, whatever their script."""
    if matplotlib.__version_info__ >= (3, 11):
        return
    for text in sorted(texts, key=len):  # A name makes a clearer example than a whole caption.
        if JOINED.search(text) or {"R", "AL", "AN"} & set(map(unicodedata.bidirectional, text)):
            raise InputError(
                gettext(
                    "matplotlib {version} cannot draw letters that join or run right to left, as "
                    "in “{text}”.",
                    version=matplotlib.__version__,
                    text=text,
                ),
                gettext(
                    "Save a player as an .svg or an .html, or upgrade to matplotlib 3.11 with: "
                    "{command}",
                    command="pip install --upgrade matplotlib",
                ),
            )


@cache
def font_families() -> list[str]:
    """matplotlib's own font, then whichever fonts for other scripts this computer has."""
    installed = fontManager.get_font_names()
    return ["DejaVu Sans", *(family for family in OTHER_SCRIPTS if family in installed)]


def draw(sheet: Still, theme: str = "light", scale: float = 1) -> Figure:
    """A figure of the still, with `scale` dots to each pixel. pyplot never hears of it."""
    written = (m for _, _, marks in sheet.groups for m in marks if isinstance(m, Text | Box))
    refuse_unshaped(*(mark.text for mark in written))
    size = round(sheet.width) / PIXELS_PER_INCH, round(sheet.height) / PIXELS_PER_INCH
    figure = Figure(size, PIXELS_PER_INCH * scale, facecolor=paint("paper", None, theme))
    FigureCanvasAgg(figure)
    figure.add_artist(_Marks(sheet, theme))
    return figure


def image(sheet: Still, theme: str = "light", scale: float = 1) -> Image.Image:
    canvas = FigureCanvasAgg(draw(sheet, theme, scale))
    canvas.draw()  # type: ignore[no-untyped-call]
    pixels = np.asarray(canvas.buffer_rgba())  # type: ignore[no-untyped-call]
    return Image.fromarray(pixels).convert("RGB")


def png(sheet: Still, theme: str = "light", scale: float = 1) -> bytes:
    """A small PNG for a notebook. Flat pictures lose nothing visible with 256 colours."""
    file = BytesIO()
    image(sheet, theme, scale).quantize(256, Image.Quantize.MAXCOVERAGE).save(file, "png")
    return file.getvalue()


class _Marks(Artist):
    """Hands marks straight to the renderer. An artist for each would be several times slower."""

    def __init__(self, sheet: Still, theme: str) -> None:
        super().__init__()
        self.sheet, self.theme = sheet, theme

    def draw(self, renderer: RendererBase) -> None:
        unit = float(np.asarray(renderer.points_to_pixels(POINTS_PER_PIXEL)))
        for x, y, marks in self.sheet.groups:
            place = Affine2D().translate(x, y - round(self.sheet.height)).scale(unit, -unit)
            for _, alike in groupby(marks, lambda mark: (type(mark), mark.style, mark.colour)):
                run = list(alike)
                self._shapes(renderer, place, run)
                for mark in run:
                    if isinstance(mark, HeatMap):
                        self._heat(renderer, place, mark)
                    elif isinstance(mark, Text | Box) and mark.text:
                        self._words(renderer, place, mark)

    def _shapes(self, renderer: RendererBase, place: Affine2D, run: list[Mark]) -> None:
        style, colour = STYLES[run[0].style], run[0].colour
        paths = [path for mark in run for path in _paths(mark)]
        if not paths or not (style.fill or style.stroke):
            return
        pen = renderer.new_gc()
        pen.set_capstyle("round")
        pen.set_joinstyle("round")
        pen.set_linewidth(style.width * POINTS_PER_PIXEL if style.stroke else 0)
        pen.set_foreground((*paint(style.stroke or "paper", colour, self.theme), style.alpha))
        if style.dash:
            pen.set_dashes(0, [length * POINTS_PER_PIXEL for length in style.dash])
        fill = paint(style.fill, colour, self.theme) if style.fill else None
        # One path is quicker than many, but only where it cannot show how its parts overlap.
        if not (style.stroke and (fill or style.alpha < 1)):
            paths = [Path.make_compound_path(*paths)]
        for path in paths:
            renderer.draw_path(pen, path, place, fill)
        pen.restore()

    def _words(self, renderer: RendererBase, place: Affine2D, mark: Text | Box) -> None:
        style = STYLES[mark.style]
        if isinstance(mark, Box):
            x, y, lead = mark.x + mark.width / 2, mark.y + mark.height / 2, 0.5
        else:
            x, y, lead = mark.x, mark.y, ("start", "middle", "end").index(mark.anchor) / 2
        path, width = outline(mark.text, style.bold)
        # From the anchor back along the line to its start, and down to its baseline.
        size = mark.size * NARROWING
        line = Affine2D().translate(-lead * width, -0.35 / NARROWING).scale(size, -size)
        onto_page = line.rotate_deg(-mark.angle).translate(x, y) + place

        ink, pen = paint(style.text, mark.colour, self.theme), renderer.new_gc()
        # A PDF keeps real text, which can be searched, except for scripts that it would misplace.
        if not isinstance(renderer, RendererAgg) and STANDS_ALONE.fullmatch(mark.text):
            pen.set_foreground(ink)
            x, y = onto_page.transform((0, 0))
            renderer.draw_text(
                pen, x, y, mark.text, _font(style.bold, size * POINTS_PER_PIXEL), mark.angle
            )
        else:
            pen.set_linewidth(0)
            pen.set_snap(False)
            renderer.draw_path(pen, path, onto_page, ink)
        pen.restore()

    def _heat(self, renderer: RendererBase, place: Affine2D, mark: HeatMap) -> None:
        corners = [(mark.x, mark.y + mark.side), (mark.x + mark.side, mark.y)]
        (left, bottom), (right, _) = place.transform(corners)
        dots = round((right - left) * renderer.get_image_magnification())
        picture = Image.fromarray(heat_colours()[mark.shades[::-1]]).convert("RGBA")
        picture = picture.resize((dots, dots), Image.Resampling.NEAREST)
        pen = renderer.new_gc()
        renderer.draw_image(pen, round(left), round(bottom), np.array(picture))
        pen.restore()


def _paths(mark: Mark) -> Iterable[Path]:
    match mark:
        case Line(strokes):
            return [Path(stroke) for stroke in strokes]
        case Dot(x, y, radius, 0):
            circle = Path.unit_circle()
            return [Path(np.multiply(circle.vertices, radius) + np.array([x, y]), circle.codes)]
        case Dot():
            corners = outline_of(mark)
            return [Path([*corners, corners[0]], closed=True)]
        case Box(x, y, width, height):
            right, bottom = x + width, y + height
            return [Path([(x, y), (right, y), (right, bottom), (x, bottom), (x, y)], closed=True)]
    return []


@lru_cache(maxsize=4096)
def outline(text: str, bold: bool) -> tuple[Path, float]:
    """The shape of a line of text, and its width, for a font size of 1.

    Shapes are remembered letter by letter. matplotlib would work each one out anew, which is nine
    tenths of the time that a matrix of numbers takes.
    """
    if not STANDS_ALONE.fullmatch(text):
        # A name with fences round it stands in an English sentence, even at the start of a line.
        return _shaped("\u200e" * ("\u2068" in text or "\u2069" in text) + text, bold)
    letters, widths = zip(*(_letter(letter, bold) for letter in text), strict=True)
    path = Path.make_compound_path(*letters)
    starts = np.cumsum(widths) - widths
    np.asarray(path.vertices)[:, 0] += np.repeat(starts, [len(letter) for letter in letters])
    return path, sum(widths)


@cache
def _letter(letter: str, bold: bool) -> tuple[Path, float]:
    # A letter takes more room than its ink does. The room shows between two bars.
    between = _width(f"|{letter}|", bold) - _width("||", bold)
    return _shaped(letter, bold)[0], between


def _shaped(text: str, bold: bool) -> tuple[Path, float]:
    vertices, codes = text_to_path.get_text_path(_font(bold), text)
    path = Path(np.divide(vertices, text_to_path.FONT_SCALE), np.array(codes, Path.code_type))
    return path, _width(text, bold)


def _width(text: str, bold: bool) -> float:
    return text_to_path.get_text_width_height_descent(text, _font(bold), False)[0]


@cache
def _font(bold: bool, points: float = 1) -> FontProperties:
    return FontProperties(family=font_families(), weight="bold" if bold else "normal", size=points)
