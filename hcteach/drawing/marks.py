"""The few shapes that every picture is made of.

A mark says where it is, which style it wears, and in which frames it is alive. It does not know
how it will be drawn. Lengths are in pixels of its panel, and y runs downward.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

FOREVER = 1_000_000

Entrance = Literal["", "fade", "grow", "rise", "fall", "slide", "vanish"]
Point = tuple[float, float]
Stroke = Sequence[Sequence[float]]


class Size(NamedTuple):
    """The room that a drawing or a scene is given. Its top left corner is at (0, 0)."""

    width: float
    height: float


@dataclass(slots=True, kw_only=True)
class Mark:
    style: str
    """A key of `styles.STYLES`."""
    born: int = 0
    dies: int = FOREVER
    """The mark shows in frames born ≤ frame < dies."""
    cluster: int | None = None
    """The mark takes the colour of whichever cluster holds this one, and lights up with it."""
    other: int | None = None
    """A second cluster to light up with: a cell of the matrix belongs to two."""
    colour: int | None = None
    """A fixed place in the palette, for a mark that follows no cluster."""
    enter: Entrance = ""
    """How the mark arrives when the player steps forward into the frame of its birth."""
    offset: Point = (0, 0)
    """Where a sliding or vanishing mark starts, relative to where it ends."""
    action: str = ""
    """What a click does: "detail KEY" shows a Detail, "goto STEP" seeks, "pick X" tells Python.
    A Box with "ask X" becomes a place to type, and Enter tells Python."""
    says: str = ""
    """A tooltip, and what a screen reader calls the mark."""


@dataclass(slots=True)
class Line(Mark):
    """One or more strokes, each through a run of points. A style with a fill makes polygons."""

    strokes: Sequence[Stroke]


@dataclass(slots=True)
class Dot(Mark):
    x: float
    y: float
    radius: float
    shape: int = 0
    """0 is a circle; the others are `OUTLINES[shape - 1]`."""


@dataclass(slots=True)
class Box(Mark):
    """A rectangle, with any text in its middle."""

    x: float
    y: float
    width: float
    height: float
    text: str = ""
    size: float = 13
    angle: float = 0


@dataclass(slots=True)
class Text(Mark):
    """One line of text. `y` is the middle of the line, and `angle` turns it anticlockwise."""

    x: float
    y: float
    text: str
    size: float = 13
    anchor: Literal["start", "middle", "end"] = "middle"
    angle: float = 0


@dataclass(slots=True)
class HeatMap(Mark):
    """A square of shades, with a row and a column for each of `points`.

    `shades[i]` runs from 0 (near) to 255 (far). It holds the distances from `clusters[i]` to the
    clusters that held each of `points` when it was made. A distance between two clusters never
    changes, so the younger one's row serves at every level. `clusters` starts with `points`.
    """

    x: float
    y: float
    side: float
    points: Sequence[int]
    clusters: Sequence[int]
    shades: NDArray[np.uint8]

    def at(self, holders: Sequence[int]) -> "HeatMap":
        """The square of shades at the level where these clusters hold the points."""
        row_of = {cluster: row for row, cluster in enumerate(self.clusters)}
        rows = np.array([row_of.get(holders[point], i) for i, point in enumerate(self.points)])
        square = np.where(rows[:, None] >= rows, self.shades[rows], self.shades[rows].T)
        return replace(self, clusters=self.points, shades=square)


def during(frame: int, marks: Iterable[Mark]) -> list[Mark]:
    """The marks, alive in this one frame."""
    marks = list(marks)
    for mark in marks:
        mark.born, mark.dies = frame, frame + 1
    return marks


@dataclass(frozen=True)
class CutLine:
    """The line that users drag over a finished dendrogram."""

    left: float
    right: float
    edges: Sequence[float]
    """From the top down: the line gives k clusters between edges[k - 1] and edges[k]."""
    places: Sequence[float | None]
    """Where it rests for k = 1, 2, ... With a tie or an inversion, some k have no level line."""
    note: str
    """What stands in for the line at those k."""

    def line(self, k: int) -> list[Mark]:
        """The line for k clusters, if there is one."""
        y = self.places[k - 1]
        return [] if y is None else [Line([[(self.left, y), (self.right, y)]], style="cut")]


@dataclass(frozen=True)
class Editable:
    """What the player must know to let points be added, dragged and deleted."""

    labels: Sequence[str]
    """Each point's name, by which Python is told of it."""
    bounds: tuple[float, float, float, float]
    """Where a click adds a point: left, top, right and bottom."""


@dataclass
class Panel:
    name: str
    """Unique in its scene. A Detail draws on the panel by this name."""
    width: float
    height: float
    marks: list[Mark]
    says: str = ""
    colouring: int = 0
    """Which of the scene's colourings the marks' clusters belong to."""
    cut_line: CutLine | None = None
    """Under a cut this panel keeps its whole tree. The others go back to the cut's level."""
    order: int = 0
    """On a phone all panels stand in one column, sorted by this."""
    editable: Editable | None = None


def _star(corners: int, radii: Sequence[float], turn: float = 0) -> list[list[float]]:
    angles = turn + np.arange(corners) * 2 * np.pi / corners
    reach = np.resize(radii, corners)
    outline: list[list[float]] = np.c_[reach * np.sin(angles), -reach * np.cos(angles)].tolist()
    return outline


# Triangle, square, diamond, triangle on its tip, and two stars, each about as large as the circle.
OUTLINES = (
    _star(3, [1.4]),
    _star(4, [1.25], np.pi / 4),
    _star(4, [1.45, 1.05]),
    _star(3, [1.4], np.pi),
    _star(10, [1.55, 0.7]),
    _star(8, [1.55, 0.6], np.pi / 4),
)


def outline_of(dot: Dot) -> Stroke:
    """The corners of a dot that is not a circle."""
    return [(dot.x + dot.radius * x, dot.y + dot.radius * y) for x, y in OUTLINES[dot.shape - 1]]
