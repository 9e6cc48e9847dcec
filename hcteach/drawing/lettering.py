"""Making text fit: measuring, shortening, wrapping, and placing labels clear of each other."""

import re
import unicodedata
from collections.abc import Sequence
from functools import cache, lru_cache

import numpy as np
from numpy.typing import NDArray

from hcteach.drawing.marks import Dot, Line, Mark, Text


@cache
def _letter_width(letter: str) -> float:
    if unicodedata.category(letter) in ("Mn", "Cf"):
        return 0
    if unicodedata.east_asian_width(letter) in "WF" or letter in "MW…—@%":
        return 1
    if letter in "mw":
        return 0.86
    if letter in "iljI.,:;'|! ":
        return 0.29
    if letter in "tfr()-/":
        return 0.37
    return 0.72 if letter.isupper() else 0.57


@lru_cache(maxsize=4096)
def _em_width(text: str) -> float:
    return sum(map(_letter_width, text))


def text_width(text: str, size: float) -> float:
    """About how wide the text is. Python cannot see the browser's font, so this errs wide."""
    return _em_width(text) * size


def shortened(text: str, size: float, room: float) -> str:
    """The text, with its middle left out if it is too wide. Names often differ at the end.

    >>> shortened("North Carolina +11", 10, 60)
    'North… +11'
    """
    short, kept = text, min(len(text), int(4 * room / size))
    while kept > 2 and text_width(short, size) > room:
        kept -= 1
        short = f"{text[: (kept + 1) // 2].rstrip()}…{text[-(kept // 2) :]}"
    return short


def wrapped(text: str, size: float, room: float) -> list[str]:
    """The text in lines that fit.

    >>> wrapped("one two three", 10, 45)
    ['one two', 'three']
    """
    lines: list[str] = []
    # A name such as "Ohio +3" stays whole, as does a right-to-left name between its fences.
    for word in re.findall(r"(?:\u2068[^\u2069]*\u2069|\S)+(?: \+\d\S*)?", text):
        if lines and text_width(f"{lines[-1]} {word}", size) <= room:
            lines[-1] += f" {word}"
        else:
            lines.append(shortened(word, size, room))
    return lines


def paragraph(
    text: str, x: float, y: float, room: float, size: float = 12, style: str = "note"
) -> list[Text]:
    """Wrapped text whose first line starts at (x, y)."""
    return [
        Text(x, y + 1.3 * size * i, line, size, "start", style=style)
        for i, line in enumerate(wrapped(text, size, room))
    ]


def heading(text: str, room: float) -> Text:
    """The title at the top of a panel."""
    return Text(8, 13, shortened(text, 14, room - 16), 14, "start", style="title")


def badge(x: float, y: float, number: int, cluster: int, radius: float = 10) -> list[Mark]:
    """A cluster's number in a ring, so that colour is not all that tells clusters apart."""
    ring = Dot(x, y, radius, style="badge", cluster=cluster)
    return [ring, Text(x, y, str(number), radius + 3, style="title")]


def label_points(
    places: NDArray[np.float64],
    labels: Sequence[str],
    bounds: tuple[float, float, float, float],
    size: float = 13,
    below: bool = False,
) -> list[Mark]:
    """A label for each point, at the nearest spot that is clear of points and other labels.

    `bounds` are left, top, right and bottom. A label that had to move away gets a leader line.
    """
    texts = [shortened(label, size, 96) for label in labels]
    halves = np.array([[text_width(text, size) / 2 + 1.5, size * 0.6] for text in texts])
    # The spots to try: sixteen ways out from the point, each at several gaps.
    angles = np.radians(np.arange(-90, 270, 22.5))
    gaps = np.repeat([7.0, 14, 23, 34, 47, 62, 80, 100, 125], len(angles))
    ways = np.tile(np.c_[np.cos(angles), np.sin(angles)], (len(gaps) // len(angles), 1))
    awkward = gaps + 2 * abs(ways[:, 0]) + (-1 if below else 1) * ways[:, 1]

    centres, reaches = places, np.full((len(places), 2), 6.0)  # what a label must not cover
    apart = np.linalg.norm(places[:, None] - places, axis=2)
    marks: list[Mark] = []
    for row in np.argsort(-(apart < 30).sum(axis=1), kind="stable").tolist():  # crowded ones first
        with np.errstate(divide="ignore"):
            to_edge = (halves[row] / abs(ways)).min(axis=1)
        spots = places[row] + ways * (gaps + to_edge)[:, None]
        covered = (abs(spots[:, None] - centres) < reaches + halves[row]).all(axis=2).sum(axis=1)
        outside = (spots - halves[row] < bounds[:2]) | (spots + halves[row] > bounds[2:])
        # A label that sits about as near to another point as to its own is easily misread.
        to_points = np.linalg.norm(spots[:, None] - places, axis=2)
        doubtful = (to_points[:, apart[row] > 0] < 1.2 * to_points[:, [row]]).any(axis=1)
        best = (1e4 * outside.any(axis=1) + 1e3 * covered + 15 * doubtful + awkward).argmin()

        centres, reaches = np.vstack([centres, spots[best]]), np.vstack([reaches, halves[row]])
        if gaps[best] > 7 or doubtful[best]:
            leader = places[row] + np.outer(np.linspace(4, gaps[best], 6), ways[best])
            marks.append(Line([leader[[0, -1]].tolist()], style="leader", cluster=row))
            centres, reaches = np.vstack([centres, leader]), np.vstack([reaches, np.ones((6, 2))])
        x, y = spots[best].tolist()
        marks.append(Text(x, y, texts[row], size, style="label", cluster=row))
    return marks
