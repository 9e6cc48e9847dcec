"""A scene: every mark of every frame, and the words that go with them.

Python works all of it out once. The player then only shows and hides marks, which is why it
keeps playing while the kernel is busy, and in a saved page with no kernel at all.
"""

from collections.abc import Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from typing import Any

from hcteach.drawing.colours import Colouring
from hcteach.drawing.marks import FOREVER, Mark, Panel, Size
from hcteach.errors import InputError, whole_number
from hcteach.language import ngettext, sentences
from hcteach.tables import Table

USUAL_WIDTH = 1100
MOST_FOLLOWED = 12  # While there are more clusters than this, playing hurries on.


class PanelPlan:
    """Which panel stands where, and how much room it has: rows of names, each with a usual size.

    With `size`, every panel grows or shrinks in proportion, until together they fill that size.

    >>> plan = PanelPlan([{"a": Size(100, 50), "b": Size(300, 50)}], size=Size(800, 75))
    >>> plan["a"]
    Size(width=200.0, height=75.0)
    """

    def __init__(self, rows: Sequence[Mapping[str, Size]], size: Size | None = None) -> None:
        self.rows = [list(row) for row in rows]
        width = max(sum(box.width for box in row.values()) for row in rows)
        height = sum(max(box.height for box in row.values()) for row in rows)
        across, down = (1, 1) if size is None else (size[0] / width, size[1] / height)
        self.sizes = {
            name: Size(across * box.width, down * box.height)
            for row in rows
            for name, box in row.items()
        }

    def __getitem__(self, name: str) -> Size:
        return self.sizes[name]

    def panel(self, name: str, marks: list[Mark], says: str, **options: Any) -> Panel:
        return Panel(name, *self[name], marks, says, **options)

    def arranged(self, *panels: Panel) -> list[list[Panel]]:
        named = {panel.name: panel for panel in panels}
        return [[named[name] for name in row] for row in self.rows]


@dataclass(frozen=True, slots=True)
class Frame:
    step: int
    """What the slider shows, such as the number of merges made."""
    level: int
    """Where to look up the colours: the number of merges in a tree, or the row of a table."""
    caption: str
    label: str = ""
    """A few words beside the slider, such as "Merge 2 of 3"."""
    _: KW_ONLY
    beat: str = ""
    """A key of the scene's `beats`."""
    rest: bool = True
    """Seeking a step lands on its one resting frame. The others lead up to one."""
    detail: str = ""
    """The key of the Detail to show until the user selects another."""
    quick: bool = False
    """Playing leaves no time to read this frame."""


@dataclass(frozen=True)
class Detail:
    """Words, and marks laid over some panels, that show only on request."""

    title: str
    lines: Sequence[str]
    marks: Mapping[str, Sequence[Mark]] = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class TreeCut:
    """What shows when the finished tree is cut into some number of clusters."""

    frame: int
    """The frame that has the same clusters."""
    caption: str
    marks: Mapping[str, Sequence[Mark]]


def every_cut(frames: Sequence[Frame], described: Mapping[int, Detail]) -> dict[int, TreeCut]:
    """A cut for each k. Those that are not `described` get a single sentence."""
    frame_at = {frame.level: i for i, frame in enumerate(frames) if frame.rest}
    n, cuts = len(frame_at), {}
    for k in range(1, n + 1):
        if detail := described.get(k):
            cuts[k] = TreeCut(frame_at[n - k], sentences(detail.title, *detail.lines), detail.marks)
        else:
            cuts[k] = TreeCut(frame_at[n - k], cut_title(k), {})
    return cuts


def cut_title(k: int) -> str:
    return ngettext("The cut leaves one cluster.", "The cut leaves {n} clusters.", k)


def title_of(*parts: str) -> str:
    """Whole labels, such as the data's name and the method's, as one title."""
    return ": ".join(filter(None, parts))


@dataclass(frozen=True)
class Sheet:
    """A table under the panels, in frames born ≤ frame < dies."""

    table: Table
    born: int = 0
    dies: int = FOREVER


@dataclass
class Scene:
    title: str
    rows: list[list[Panel]]
    frames: list[Frame]
    colourings: Sequence[Colouring]
    details: Mapping[str, Detail] = field(default_factory=dict)
    cuts: Mapping[int, TreeCut] = field(default_factory=dict)
    """One for each k from 1 up. A scene with none cannot be cut."""
    sheets: Sequence[Sheet] = ()
    remarks: Sequence[str] = ()
    beats: Mapping[str, str] = field(default_factory=dict)
    """The parts of a step: each one's id, and its label."""
    jumps: Mapping[str, int] = field(default_factory=dict)
    """Buttons, each with the step that it seeks."""
    buttons: Mapping[str, str] = field(default_factory=dict)
    """Each button's id, and its label. A press sends the id to Python."""
    hint: str = ""
    """What stands in the place of a Detail while none shows."""
    tab: str = ""
    """The scene's name on a page that holds several."""
    poster: int | None = None
    """The step that makes the most telling still. By default, the last."""
    colour_singles: bool = False
    """Whether a point on its own has a colour even without a cut."""
    edition: int = 0
    """Tells a scene from those that it replaces. Each Event says in which one it happened."""

    @property
    def poster_step(self) -> int:
        return self.frames[-1].step if self.poster is None else self.poster

    def frame_of(self, step: int) -> int:
        """The frame in which `step` rests."""
        resting = {frame.step: i for i, frame in enumerate(self.frames) if frame.rest}
        return resting[whole_number(step, "step", min(resting), max(resting))]

    def cut(self, k: int) -> TreeCut:
        if not self.cuts:
            raise InputError("This picture has no tree to cut.", "Leave out k.")
        return self.cuts[whole_number(k, "k", 1, len(self.cuts))]


@dataclass(frozen=True)
class Event:
    """Something that the user did, and that only Python can answer.

    "pick" (a mark), "press" (a button) and "answer" (typed `text`) come with a `key`. In an
    editable panel, "add", "move" and "delete" come with a point's label as the `key`, a place in
    pixels, or both.
    """

    kind: str
    key: str = ""
    text: str = ""
    x: float = 0
    y: float = 0
    edition: int = 0
