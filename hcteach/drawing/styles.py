"""How marks look. The browser's stylesheet and matplotlib's stills are both made from this."""

from dataclasses import dataclass
from functools import cache

import numpy as np
from numpy.typing import NDArray

Rgb = tuple[float, float, float]


@dataclass(frozen=True)
class Theme:
    paints: dict[str, str]
    palette: tuple[str, ...]


# The first six colours are Okabe and Ito's, and the last two Paul Tol's. Both sets were made
# for colour-blind readers. The dark theme lightens those that would sink into its paper.
THEMES = {
    "light": Theme(
        {
            "paper": "#ffffff",
            "ink": "#1c2430",
            "soft": "#626c7a",
            "faint": "#dde1e7",
            "wash": "#f3f5f8",
            "glow": "#ffe566",
        },
        ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#332288", "#882255"),
    ),
    "dark": Theme(
        {
            "paper": "#15191f",
            "ink": "#eef1f5",
            "soft": "#a0aab8",
            "faint": "#39414d",
            "wash": "#222831",
            "glow": "#7a6200",
        },
        ("#3d9bdc", "#f07a2a", "#1fbf92", "#e08fbd", "#f0c02e", "#a5dcfb", "#9a8cf0", "#d1558c"),
    ),
}
COLOURS = len(THEMES["light"].palette)

# Two colours outside the palette: a point on its own, and a branch above the cut.
ALONE, ABOVE = -1, -2
NEUTRAL = {ALONE: "ink", ABOVE: "soft"}

# A heat map runs through these from near to far, getting lighter all the way.
HEAT = ("#12233f", "#214a73", "#3a749b", "#6aa5bd", "#aed3d8", "#f4f7ee")

# How much of the cluster's colour these paints hold. The rest is paper.
MIXES = {"own": 1.0, "strong": 0.6, "tint": 0.28}


@dataclass(frozen=True)
class Style:
    """Each paint is a key of a theme's `paints`, a key of `MIXES`, "#rrggbb", or "" for none."""

    stroke: str = ""
    width: float = 1
    fill: str = ""
    text: str = "ink"
    bold: bool = False
    dash: tuple[float, float] | None = None
    alpha: float = 1
    """How solid the stroke is."""
    passing: bool = False
    """The mark points at the present step, so a cut hides it."""
    crowded: bool = False
    """Marks in this style come in thousands, so the browser draws each colour as one shape."""
    when_new: str = ""
    """The style to wear in the frame of the mark's birth."""


STYLES = {
    # Words and axes.
    "title": Style(bold=True),
    "label": Style(),
    "note": Style(text="soft"),
    "axis": Style("soft"),
    "grid": Style("faint"),
    "guide": Style("soft", 1.2, dash=(3, 4)),
    # Points, and the bands that hold a cluster together.
    "point": Style("paper", 1, "own"),
    "speck": Style(fill="own"),
    "key": Style(fill="soft"),
    "leader": Style("soft", 0.7),
    "band": Style("tint", 20, when_new="new-band"),
    "new-band": Style("strong", 20),
    "mid-band": Style("tint", 14, when_new="new-mid-band"),
    "new-mid-band": Style("strong", 14),
    "thin-band": Style("tint", 8, crowded=True, when_new="new-thin-band"),
    "new-thin-band": Style("ink", 8),
    "thread": Style("strong", 2.5, crowded=True, when_new="new-thin-band"),
    "badge": Style("own", 2, "paper", bold=True),
    # What a cell measures.
    "measure": Style("ink", 2),
    "measures": Style("soft", 0.9, alpha=0.4),
    "centre": Style("ink", 2, "paper"),
    "ring": Style("ink", 1.5),
    "parting": Style("ink", 1.5, passing=True),
    # Dendrograms.
    "branch": Style("own", 2.5, when_new="new-branch"),
    "twig": Style("own", 1.2, crowded=True, when_new="new-branch"),
    "strip": Style(fill="own", crowded=True),
    "new-branch": Style("own", 4),
    "unshared": Style("own", 1.6, dash=(3, 4)),
    "height": Style(bold=True, passing=True),
    "height-guide": Style("soft", 1, dash=(2, 4), passing=True),
    "cut": Style("ink", 1.8, dash=(7, 5)),
    # The matrix.
    "header": Style(fill="tint", bold=True),
    "cell": Style("faint", 0.8),
    "mirror": Style("faint", 0.8, text="soft"),
    "ghost": Style(fill="wash", text="soft", passing=True),
    "smallest": Style("ink", 2.5, "glow", passing=True),
    "tied": Style("ink", 2.5, "glow", dash=(3, 5), passing=True),
    "passing-note": Style(text="soft", passing=True),
    "leaving": Style(fill="tint", passing=True),
    "changed": Style("own", 2.5, "tint", passing=True),
    "wrong": Style("#d55e00", 3),
    "selected": Style("ink", 2),
    **{f"heat-{i}": Style("faint", 0.5, shade) for i, shade in enumerate(HEAT)},
    # Curves and bars.
    "curve": Style("own", 2),
    "bar": Style(fill="own"),
    "pale-bar": Style(fill="tint"),
    "highlight": Style(fill="glow"),
    "target": Style(),
    "on-bar": Style(text="paper", bold=True),
    "brick": Style("paper", 1, "soft", "paper", bold=True),
    "pale-brick": Style("soft", 0.8, "faint"),
    "paper": Style(fill="paper"),
}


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
        # A tint of ink would be a heavy grey, so it is made paler than a tint of a colour.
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
