"""A chart over k, in a scene that has a frame for each k. A click in a column goes to its k."""

from collections.abc import Iterable, Mapping, Sequence
from math import inf, isfinite

from hcteach.drawing.axes import TICK_SIZE, Scale, y_axis, y_axis_room
from hcteach.drawing.lettering import heading, text_width
from hcteach.drawing.marks import Box, Dot, Line, Mark, Panel, Size, Text, during
from hcteach.drawing.styles import ALONE
from hcteach.language import gettext

Curve = Mapping[int, float]


class Chart:
    """`ks` has the k of each frame, and the vertical axis spans `values`.

    Curves are drawn in ink, because in the other panels a colour means a cluster.
    """

    def __init__(
        self,
        ks: Sequence[int],
        values: Iterable[float],
        size: Size,
        title: str,
        measure: str,
    ) -> None:
        self.ks, (self.width, self.height), self.title = ks, size, title
        finite = [value for value in values if isfinite(value)] or [0]
        low, high = min(finite), max(finite)
        flat = high - low <= 1e-9 * abs(high)
        margin = 0.1 * ((abs(high) or 1) if flat else high - low)
        self.y = Scale(low - margin if low else 0, high + 1.5 * margin, self.height - 26, 30)
        self.x = Scale(ks[0] - 0.5, ks[-1] + 0.5, y_axis_room(self.y), self.width - 8)
        self.pitch = self.x(1.0) - self.x(0.0)

        self.marks: list[Mark] = []
        for frame, k in enumerate(ks):
            self.marks += during(frame, [self._column(k, "highlight")])
        self.marks += [heading(title, self.width), *y_axis(self.y, self.x.start, measure)]
        self.marks += self._k_axis()

    def _column(self, k: int, style: str) -> Box:
        return Box(self.x(k - 0.5), 26, self.pitch, self.height - 28, style=style)

    def _k_axis(self) -> list[Mark]:
        y, room = self.y.start, text_width(str(self.ks[-1]), TICK_SIZE) + 3
        every = next(step for step in (1, 2, 5, 10, 20, 50) if step * self.pitch >= room)
        marks: list[Mark] = [Line([[(self.x.start, y), (self.x.end, y)]], style="axis")]
        marks.append(Text(self.x.start - 7, y + 13, "k", TICK_SIZE, "end", style="note"))
        shown = [k for k in self.ks if k % every == 0]
        return marks + [Text(self.x(k), y + 13, str(k), TICK_SIZE, style="note") for k in shown]

    def place(self, k: int, value: float) -> tuple[float, float]:
        """An infinite value stands at the edge of the chart."""
        return self.x(k), min(max(self.y(value), self.y.end + 4), self.y.start)

    def curve(self, values: Curve, *, dashed: bool = False) -> None:
        places = [self.place(k, value) for k, value in values.items() if isfinite(value)]
        if places:
            self.marks.append(Line([places], style="guide" if dashed else "curve", colour=ALONE))
        radius = min(3.5, self.pitch / 3)
        self.marks += [Dot(x, y, radius, style="key" if dashed else "speck") for x, y in places]
        self.marks += [
            Text(*self.place(k, value), "∞" if value > 0 else "−∞", 15, style="title")
            for k, value in values.items()
            if abs(value) == inf
        ]

    def error_bars(self, values: Curve, errors: Curve) -> None:
        strokes, cap = [], min(3.5, self.pitch / 3)
        for k, value in values.items():
            if not isfinite(value):
                continue
            x, ends = self.x(k), [self.y(value - errors[k]), self.y(value + errors[k])]
            strokes += [[(x, y) for y in ends], *([(x - cap, y), (x + cap, y)] for y in ends)]
        self.marks.append(Line(strokes, style="axis"))

    def ring(self, values: Curve, k: int | None) -> None:
        """Mark the k that a method picks."""
        if k in values and k is not None:
            self.marks.append(Dot(*self.place(k, values[k]), 8, style="ring"))

    def note(self, text: str, line: float = 0) -> None:
        """A few words in the top right corner."""
        y = self.y.end + 6 + 15 * line
        self.marks.append(Text(self.x.end - 2, y, text, TICK_SIZE, "end", style="note"))

    def panel(self, name: str, tips: Mapping[int, str]) -> Panel:
        targets = [self._column(k, "target") for k in self.ks]
        for k, target in zip(self.ks, targets, strict=True):
            target.action = f"goto {k}"
            if k in tips:
                target.says = gettext("k = {k}: {score}", k=k, score=tips[k])
            else:
                target.says = gettext("k = {k}", k=k)
        return Panel(name, self.width, self.height, [*self.marks, *targets], self.title)
