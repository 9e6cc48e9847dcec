"""One frame of a scene as a still: a single sheet of marks that needs no player."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace

from hcteach.drawing.colours import Colouring
from hcteach.drawing.lettering import paragraph, shortened, text_width, wrapped
from hcteach.drawing.marks import Box, HeatMap, Mark, Panel, Text
from hcteach.drawing.styles import STYLES
from hcteach.language import gettext
from hcteach.scenes.scene import Detail, Scene

CAPTION_SIZE, DETAIL_SIZE = 16, 14
CAPTION_SHARE = 0.4  # of the width, when a Detail stands beside the caption


@dataclass
class Still:
    """Groups of marks, each with the place of its top left corner. Colours are settled."""

    width: float
    height: float
    groups: list[tuple[float, float, list[Mark]]] = field(default_factory=list)
    says: str = ""


def alone(panel: Panel) -> Still:
    """A panel whose marks follow no clusters, as a still."""
    return Still(panel.width, panel.height, [(0, 0, panel.marks)], panel.says)


def caption_room(scene: Scene, frames: Iterable[int]) -> float:
    """The height that the longest words of these frames need. An animation must keep one size."""
    width = _width(scene)
    chosen = sorted((scene.frames[i] for i in frames), key=lambda frame: -len(frame.caption))
    captions = [frame.caption for frame in chosen[:50]]
    details = [scene.details[frame.detail] for frame in chosen if frame.detail]
    room = CAPTION_SHARE * width - 24 if scene.details else width - 16
    lines = max(len(wrapped(caption, CAPTION_SIZE, room)) for caption in captions)
    worked = max((len(_worked(detail, 0, width)) for detail in details), default=0)
    return 1.3 * max(CAPTION_SIZE * lines, DETAIL_SIZE * worked)


def still(scene: Scene, frame: int, k: int | None = None, room: float = 0) -> Still:
    """The scene in one frame, or cut into k clusters. The caption gets at least `room` pixels."""
    if k is None:
        shown, cut_frame = scene.frames[frame], frame
        detail = scene.details.get(shown.detail)
        caption, overlay = shown.caption, detail.marks if detail else {}
        label = " · ".join(filter(None, (shown.label, scene.beats.get(shown.beat))))
    else:
        cut = scene.cut(k)
        frame, cut_frame = len(scene.frames) - 1, cut.frame
        shown, detail = scene.frames[cut_frame], None
        caption, overlay, label = cut.caption, cut.marks, gettext("k = {k}", k=int(k))

    width = _width(scene)
    title = shortened(scene.title, 18, width - 40 - text_width(label, 15))
    words: list[Mark] = [
        Text(8, 17, title, 17, "start", style="title"),
        Text(width - 8, 17, label, 15, "end", style="note"),
    ]
    sheet = Still(width, 36, [(0, 0, words)], f"{scene.title}. {caption}")
    for row in scene.rows:
        x = (width - sum(panel.width for panel in row)) / 2
        for panel in row:
            marks = _alive(panel, frame if panel.cut_line else cut_frame, k)
            if detail:
                action = f"detail {shown.detail}"
                cells = [m for m in marks if m.action == action and isinstance(m, Box)]
                marks += [replace(cell, style="selected", text="") for cell in cells[:1]]
            marks += overlay.get(panel.name, ())
            singles = scene.colour_singles or k is not None
            marks = _coloured(marks, scene.colourings[panel.colouring], shown.level, singles)
            sheet.groups.append((x, sheet.height, marks))
            x += panel.width
        sheet.height += max(panel.height for panel in row)

    top = sheet.height + 18
    caption_width = CAPTION_SHARE * width - 24 if detail else width - 16
    said = paragraph(caption, 8, top, caption_width, CAPTION_SIZE, "label")
    said += _worked(detail, top, width) if detail else []
    bottom = max([top + room - CAPTION_SIZE, *(line.y for line in said)])
    said += paragraph(" ".join(scene.remarks), 8, bottom + 24, width - 16)
    words += said
    sheet.height = max([bottom, *(line.y for line in said)]) + 18
    return sheet


def _width(scene: Scene) -> float:
    return max(sum(panel.width for panel in row) for row in scene.rows)


def _alive(panel: Panel, frame: int, k: int | None) -> list[Mark]:
    marks = []
    for mark in panel.marks:
        if mark.born <= frame < mark.dies and mark.enter != "vanish":
            style = STYLES[mark.style]
            if k is None and style.when_new and mark.born == frame > 0:
                marks.append(replace(mark, style=style.when_new))
            elif k is None or not style.passing:
                marks.append(mark)
    if k is not None and (line := panel.cut_line):
        note = Text(line.right, line.edges[0] - 6, line.note, 12, "end", style="note")
        marks += line.line(k) or [note]
    return marks


def _coloured(marks: Sequence[Mark], colouring: Colouring, level: int, singles: bool) -> list[Mark]:
    colours = colouring.at(level, singles)
    settled: list[Mark] = []
    for mark in marks:
        if isinstance(mark, HeatMap):
            mark = mark.at(colouring.holders(level))
        elif mark.cluster is not None and mark.other is None:
            mark = replace(mark, colour=colours[mark.cluster])
        settled.append(mark)
    return settled


def _worked(detail: Detail, y: float, width: float) -> list[Text]:
    x, room = CAPTION_SHARE * width + 8, (1 - CAPTION_SHARE) * width - 16
    lines = paragraph(detail.title, x, y, room / 1.1, DETAIL_SIZE, "title")
    for line in detail.lines:
        lines += paragraph(line, x, y + 1.3 * DETAIL_SIZE * len(lines), room, DETAIL_SIZE, "label")
    return lines
