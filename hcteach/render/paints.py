"""A style's paints as real colours, for a theme and a cluster."""

from functools import cache

import numpy as np
from numpy.typing import NDArray

from hcteach.drawing.styles import ALONE, HEAT, MIXES, NEUTRAL, THEMES

Rgb = tuple[float, float, float]


def _rgb(code: str) -> NDArray[np.float64]:
    return np.array([byte / 255 for byte in bytes.fromhex(code[1:])])


@cache
def paint(name: str, colour: int | None = None, theme: str = "light") -> Rgb:
    """Red, green and blue, each from 0 to 1.

    >>> paint("paper")
    (1.0, 1.0, 1.0)
    """
    paints, palette = THEMES[theme].paints, THEMES[theme].palette
    if name in MIXES:
        colour = ALONE if colour is None else colour
        own = paints[NEUTRAL[colour]] if colour < 0 else palette[colour % len(palette)]
        share = MIXES[name] * (0.3 if colour < 0 and name != "own" else 1)
        mixed = share * _rgb(own) + (1 - share) * _rgb(paints["paper"])
    else:
        mixed = _rgb(paints.get(name, name))
    red, green, blue = mixed.tolist()
    return red, green, blue


def paint_code(name: str, colour: int | None = None, theme: str = "light") -> str:
    """The same paint as "#rrggbb"."""
    return "#" + bytes(round(255 * part) for part in paint(name, colour, theme)).hex()


@cache
def heat_colours() -> NDArray[np.uint8]:
    """The red, green and blue of each of a heat map's 256 shades."""
    stops = np.array([_rgb(code) for code in HEAT]).T
    along = np.linspace(0, 255, len(HEAT))
    parts = [np.interp(np.arange(256), along, part) for part in stops]
    return np.array(np.rint(255 * np.column_stack(parts)), dtype=np.uint8)
