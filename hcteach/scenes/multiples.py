"""The cells of a comparison: small points with a small dendrogram under them."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from hcteach.clustering.partition import numbered
from hcteach.clustering.tree import Tree
from hcteach.data.dataset import Dataset
from hcteach.drawing.dendrogram import DendrogramView
from hcteach.drawing.lettering import paragraph, shortened, text_width
from hcteach.drawing.marks import Dot, Line, Mark, Panel, Text
from hcteach.drawing.projection import Projection
from hcteach.drawing.scatter import MOST_LABELLED, PointsView
from hcteach.errors import InputError
from hcteach.scenes.cutting import MOST_BADGES
from hcteach.scenes.merging import WIDTH

FOOTER = 30  # under the points, for two lines of scores
LINE = 16
AROUND = 15 * np.array([-1j, 1, -1, 1j])  # above a point, beside it, and below


@dataclass(frozen=True)
class Cell:
    upper: Panel
    lower: Panel
    badges: Mapping[int, Sequence[Mark]]  # for each k, the clusters' numbers on the points


class Multiples:
    """Draws cells of one size, all with the points in the same places."""

    def __init__(
        self, data: Dataset, layout: Projection, columns: int, bands: int, *, groups: bool
    ) -> None:
        self.data, self.layout, self.groups = data, layout, groups
        self.width = WIDTH / max(columns, 2)
        across, upward = np.ptp(np.c_[layout.places, np.zeros(len(data))][:, :2], axis=0)
        wanted = upward / across * (self.width - 20) if across else math.inf
        # With few points the trees tell more than the places do, and their leaves have labels.
        few = 40 * (len(data) <= MOST_LABELLED)
        self.points_height = 38 + float(np.clip(wanted, 60, (230 if bands == 1 else 140) - few))
        self.tree_height = (170 if bands == 1 else 105) + few

    def blank(self, place: int, title: str = "") -> Cell:
        upper = Panel(f"points-{place}", self.width, self.points_height + FOOTER, [], title)
        lower = Panel(f"tree-{place}", self.width, self.tree_height, [], title)
        upper.order = lower.order = place
        if title:
            rule = Line([[(8, 24), (self.width - 8, 24)]], style="grid")
            size = float(np.clip((self.width - 12) / text_width(title, 1.08), 10, 14))
            text = shortened(title, size, self.width - 12)
            upper.marks += [Text(8, 13, text, size, "start", style="title"), rule]
        return Cell(upper, lower, {})

    def refusal(self, place: int, name: str, why: InputError) -> Cell:
        """The reason why a method is not defined, where its pictures would have been."""
        cell = self.blank(place, name)
        cell.upper.says = f"{name} is not defined. {why}"
        lines = paragraph(f"Not defined. {why.cause}", 8, 0, self.width - 16, style="label")
        for part in filter(None, [why.advice, *map(str, why.ways_out)]):
            more = paragraph(part, 8, 0, self.width - 16)
            if (len(lines) + len(more)) * LINE > cell.upper.height + cell.lower.height - 48:
                break  # Half a sentence would not help.
            lines += more
        for panel, top in ((cell.upper, 40), (cell.lower, 8)):
            room = int((panel.height - top) // LINE) + (panel is cell.upper)
            for i, line in enumerate(lines[:room]):
                line.y = top + i * LINE
            panel.marks += lines[:room]
            lines = lines[room:]
        return cell

    def known_groups(self, place: int, colours: Sequence[int]) -> Cell:
        """The points as the known groups divide them, with a key."""
        cell, groups = self.blank(place, "known groups"), self.data.groups or ()
        dots, key = self._view().dots(), {}
        for dot, group, number in zip(dots, groups, numbered(groups).tolist(), strict=True):
            dot.colour, dot.cluster = colours[number - 1], None
            key[group] = dot
        cell.upper.marks += dots
        per_column = int(self.tree_height // LINE)
        wide = (self.width - 16) / math.ceil(len(key) / per_column)
        for i, (group, dot) in enumerate(key.items()):
            x, y = 14 + wide * (i // per_column), 8 + LINE * (i % per_column)
            text = shortened(f"{group} ({groups.count(group):,})", 12, wide - 20)
            cell.lower.marks.append(Dot(x, y, 4.5, dot.shape, style="point", colour=dot.colour))
            cell.lower.marks.append(Text(x + 10, y, text, 12, "start", style="label"))
        return cell

    def method(
        self,
        place: int,
        name: str,
        tree: Tree,
        footers: Mapping[int, Sequence[str]],
        ringed: Sequence[int],
    ) -> Cell:
        """A method's pictures. `footers` has lines for some k; `ringed` merges get a ring."""
        cell, points, n = self.blank(place, name), self._view(), len(self.data)
        upper, lower = cell.upper, cell.lower
        upper.says, lower.says = f"{name}: the points", f"{name}: the dendrogram"
        bands = points.bands(tree, range(1, n))
        labels = points.labels() if n <= 8 or self.width > 360 else []
        upper.marks += [*bands, *labels, *points.dots()]
        for step in ringed:
            x, y = bands[step - 1].strokes[0][1]
            upper.marks.append(Dot(x, y, 12, style="parting", born=step, dies=step + 1))
        for k, lines in footers.items():
            for i, (line, style) in enumerate(zip(lines, ("label", "title"), strict=False)):
                text, y = shortened(line, 12, self.width - 8), self.points_height + 6 + i * LINE
                upper.marks.append(Text(self.width / 2, y, text, 12, style=style, born=n - k))
                upper.marks[-1].dies = n - k + 1

        view = DendrogramView(tree, self.width, self.tree_height, title="")
        branches = view.branches(range(1, n))
        to_come = Line([branch.strokes[0] for branch in branches], style="grid")
        lower.marks += [to_come, *view.backdrop, *branches]
        # In a crowd the twigs already make a strip of colour, and every mark slows a step.
        lower.marks += view.leaves() if 1.5 * n < self.width else ()
        lower.cut_line = view.cut_line()
        if n > MOST_LABELLED:
            _lighten(bands, branches, points.radius)
        return Cell(upper, lower, {k: self._badges(points, labels, tree, k) for k in footers})

    def _view(self) -> PointsView:
        size = self.width, self.points_height
        margin = 0.03 if len(self.data) > MOST_LABELLED else 0.12
        view = PointsView(
            self.data, self.layout, *size, groups=self.groups, bare=True, margin=margin
        )
        view.radius = max(view.radius, min(4.5, min(26, 0.1 * self.width) / len(self.data) ** 0.5))
        return view

    def _badges(self, points: PointsView, labels: list[Mark], tree: Tree, k: int) -> list[Mark]:
        """Each cluster's number: near its middle, and clear of the other numbers."""
        if k > MOST_BADGES:
            return []
        members = {cluster: tree.members(cluster) for cluster in tree.cut_ids(k)}
        numbers = {c: str(i) for i, c in enumerate(sorted(members, key=members.__getitem__), 1)}
        marks: list[Mark] = []
        taken = [complex(label.x, label.y) for label in labels if isinstance(label, Text)]
        for cluster in sorted(members, key=lambda c: tree.sizes[c]):  # small ones have least choice
            spots = points.places[list(members[cluster])] @ [1, 1j]
            costs = abs(spots - spots.mean())
            if len(spots) < 20:  # A number would hide too many of these points.
                spots = (spots[:, None] + AROUND).ravel()
                costs = np.repeat(costs, len(AROUND)) + np.resize(range(len(AROUND)), len(spots))
                costs += 999 * (abs(spots.real - self.width / 2) > self.width / 2 - 8)
                costs += 999 * ((spots.imag < 32) | (spots.imag > self.points_height - 7))
                costs += 30 * (abs(spots[:, None] - points.places @ [1, 1j]) < 9).sum(axis=1)
            costs += 999 * (abs(spots[:, None] - taken) < 17).sum(axis=1)
            taken.append(spot := complex(spots[costs.argmin()]))
            marks.append(Dot(spot.real, spot.imag, 7, style="badge", cluster=cluster))
            marks.append(Text(spot.real, spot.imag, numbers[cluster], 10, style="title"))
        return marks


def _lighten(bands: Sequence[Line], branches: Sequence[Line], radius: float) -> None:
    """Spare the browser what nobody could see in a crowd, to keep each step quick."""
    for mark in (*bands, *branches):
        mark.enter = ""
    for band in bands:
        (start, _), (end, _) = band.strokes
        if math.dist(start, end) < 2 * radius:  # Its two points touch, so it only marks its step.
            band.dies = band.born + 1
