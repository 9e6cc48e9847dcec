"""From data to pixels, and the axes that let a reader go back."""

import math
from dataclasses import dataclass
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from hcteach.drawing.lettering import shortened, text_width
from hcteach.drawing.marks import Line, Mark, Text

Values = TypeVar("Values", float, NDArray[np.float64])
TICK_SIZE = 12


@dataclass(frozen=True)
class Scale:
    """Takes the values `low` and `high` to the pixels `start` and `end`.

    >>> Scale(0, 10, 100, 200)(2.5)
    125.0
    """

    low: float
    high: float
    start: float
    end: float

    def __call__(self, value: Values) -> Values:
        return self.start + (value - self.low) / (self.high - self.low) * (self.end - self.start)

    def value_at(self, pixel: float) -> float:
        return self.low + (pixel - self.start) / (self.end - self.start) * (self.high - self.low)

    def ticks(self, spacing: float = 45) -> dict[str, float]:
        """Round values, at least `spacing` pixels apart: each one's text, and its pixel.

        >>> Scale(0, 6.5, 0, 200).ticks()
        {'0': 0.0, '2': 61.5, '4': 123.1, '6': 184.6}
        """
        least = (self.high - self.low) * spacing / abs(self.end - self.start)
        power = 10.0 ** math.floor(math.log10(least))
        gap = next(power * m for m in (1, 2, 5, 10, 20) if power * m >= least)
        counts = range(math.ceil(self.low / gap), math.floor(self.high / gap) + 1)
        return {f"{i * gap:.10g}".replace("-", "−"): round(self(i * gap), 1) for i in counts}


def x_axis(scale: Scale, y: float, title: str = "") -> list[Mark]:
    """An axis along the line `y`. It takes 22 pixels below that, or 40 with a title."""
    widest = max((text_width(text, TICK_SIZE) for text in scale.ticks()), default=0)
    ticks = scale.ticks(max(40, widest + 14))
    strokes = [[(scale.start, y), (scale.end, y)], *([(x, y), (x, y + 4)] for x in ticks.values())]
    marks: list[Mark] = [Line(strokes, style="axis")]
    marks += [Text(x, y + 13, text, TICK_SIZE, style="note") for text, x in ticks.items()]
    if title:
        title = shortened(title, TICK_SIZE, scale.end - scale.start)
        marks.append(Text((scale.start + scale.end) / 2, y + 30, title, TICK_SIZE, style="note"))
    return marks


def y_axis(scale: Scale, x: float, title: str = "") -> list[Mark]:
    """An axis along the line `x`. Any title stands at the panel's left edge."""
    ticks = _upright_ticks(scale)
    strokes = [[(x, scale.start), (x, scale.end)], *([(x - 4, y), (x, y)] for y in ticks.values())]
    marks: list[Mark] = [Line(strokes, style="axis")]
    marks += [Text(x - 7, y, text, TICK_SIZE, "end", style="note") for text, y in ticks.items()]
    if title:
        title = shortened(title, TICK_SIZE, abs(scale.end - scale.start))
        middle = (scale.start + scale.end) / 2
        marks.append(Text(12, middle, title, TICK_SIZE, angle=90, style="note"))
    return marks


def y_axis_room(scale: Scale) -> float:
    """How far from the panel's left edge a y axis must stand, to fit its title and numbers."""
    return 31 + max((text_width(text, TICK_SIZE) for text in _upright_ticks(scale)), default=0)


def _upright_ticks(scale: Scale) -> dict[str, float]:
    """Even a short axis needs a second number, or it has no scale."""
    return scale.ticks(min(36, max(14, abs(scale.end - scale.start) / 2.6)))
