"""A scene: every mark of every frame, and the words that go with them.

Python works all of it out once. The player then only shows and hides marks, which is why it
keeps playing while the kernel is busy, and in a saved page with no kernel at all.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from hcteach.drawing.colours import Colouring
from hcteach.drawing.marks import FOREVER, Mark, Panel
from hcteach.errors import whole_number
from hcteach.tables import Table


@dataclass(frozen=True, slots=True)
class Frame:
    step: int
    """What the slider shows, such as the number of merges made."""
    caption: str
    label: str = ""
    """A few words beside the slider, such as "Merge 2 of 3"."""
    merges: int | None = None
    """The level whose clusters give the colours, if that is not `step`."""
    beat: str = ""
    rest: bool = True
    """Seeking a step lands on its one resting frame. The others lead up to one."""
    detail: str = ""
    """The key of the Detail to show until the user selects another."""

    @property
    def level(self) -> int:
        return self.step if self.merges is None else self.merges


@dataclass(frozen=True)
class Detail:
    """Words, and marks laid over some panels, that show only on request."""

    title: str
    lines: Sequence[str]
    marks: Mapping[str, Sequence[Mark]] = field(default_factory=dict)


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
    colourings: Sequence[Colouring] = ()
    details: Mapping[str, Detail] = field(default_factory=dict)
    cuts: Mapping[int, Detail] = field(default_factory=dict)
    """What to say and draw for k clusters. A scene with none cannot be cut."""
    sheets: Sequence[Sheet] = ()
    remarks: Sequence[str] = ()
    beats: Sequence[str] = ()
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

    def frame_of(self, step: int) -> int:
        """The frame in which `step` rests."""
        resting = {frame.step: i for i, frame in enumerate(self.frames) if frame.rest}
        return resting[whole_number(step, "step", min(resting), max(resting))]


@dataclass(frozen=True)
class Event:
    """Something that the user did, and that only Python can answer.

    "pick" (a mark), "press" (a button) and "answer" (typed `text`) come with a `key`. In an
    editable panel, "add", "move" and "delete" come with a `row`, a place in pixels, or both.
    """

    kind: str
    key: str = ""
    text: str = ""
    row: int = 0
    x: float = 0
    y: float = 0
