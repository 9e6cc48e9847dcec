"""The clustering for each k: as points, as a cut of the tree, and as each point's silhouette."""

from dataclasses import replace
from itertools import groupby

import numpy as np

from hcteach import limits
from hcteach.clustering.runs import cluster
from hcteach.clustering.shape import Ints
from hcteach.clustering.tree import Tree
from hcteach.data.dataset import Dataset, generator
from hcteach.drawing.axes import Scale, x_axis
from hcteach.drawing.chart import during
from hcteach.drawing.colours import Colouring, colour_tree
from hcteach.drawing.dendrogram import DendrogramView
from hcteach.drawing.lettering import heading, paragraph, shortened, text_width
from hcteach.drawing.marks import Box, Dot, Line, Mark, Panel, Size, Text
from hcteach.drawing.scatter import PointsView, Projection, project
from hcteach.drawing.styles import ABOVE, COLOURS
from hcteach.language import isolated
from hcteach.scenes.scene import Detail
from hcteach.validity.candidates import Candidates
from hcteach.validity.result import figures
from hcteach.validity.silhouette import Silhouette

MOST_EXPLAINED = 200  # with more points, a bar is too thin to click
MOST_BADGES = 12


class ClustersByK:
    """Draws the candidates, with a frame for each k, and one colour for a cluster everywhere.

    Cuts of a tree take their colours from the tree, as in the player. Other partitions need not
    be nested, so their marks are painted for each k.
    """

    def __init__(self, found: Candidates, beside: "ClustersByK | None" = None) -> None:
        self.found, self.ks, self.beside = found, (1, *found.ks), beside
        n = len(found.data)
        self.rows = np.sort(generator(0).permutation(n)[: limits.PLAYER_POINTS])
        self.data = found.data if n <= limits.PLAYER_POINTS else found.data.take(self.rows.tolist())
        self.tree = found.tree if n <= limits.PLAYER_POINTS else None
        self.layout = project(self.data, found.metric)
        if beside and len(beside.layout.axes) == 2 and not beside.layout.exact:
            self.layout = beside.projecting(self.data)
        if n > limits.PLAYER_POINTS:
            note = f"{limits.PLAYER_POINTS:,} of the {n:,} points are drawn. {self.layout.note}"
            self.layout = replace(self.layout, note=note)
        self.colouring = colour_tree(self.tree) if self.tree else None
        self.colours = self._cluster_colours(self.colouring)
        self.view: PointsView | None = None

    def projecting(self, other: Dataset) -> Projection:
        """Other points, seen from the same side as these."""
        assert self.data.values is not None
        assert other.values is not None
        centre = self.data.values.mean(axis=0)
        axes = np.linalg.lstsq(self.data.values - centre, self.layout.places)[0]
        note = "Seen along the principal axes of the data."
        return replace(self.layout, places=(other.values - centre) @ axes, note=note)

    def _cluster_colours(self, colouring: Colouring | None) -> dict[int, Ints]:
        """For each k, the colour of each point."""
        n = len(self.found.data)
        if colouring:
            return {k: np.array(colouring.at(n - k)[:n]) for k in self.ks}
        colours = {1: np.zeros(n, dtype=np.intp)}
        before = colours[1]
        for k in self.found.ks:
            # The cluster that holds most of an old colour keeps it. The others get new ones.
            own = self.found.partitions[k] - 1
            shared = np.zeros((k, k), dtype=int)
            np.add.at(shared, (own, before), 1)
            chosen = np.zeros(k, dtype=np.intp)
            for _ in range(k):
                number, colour = divmod(int(shared.argmax()), k)
                chosen[number] = colour
                shared[number] = shared[:, colour] = -1
            before = chosen[own]
            colours[k] = before % COLOURS
        return colours

    def _painted(self, marks: list[Mark]) -> list[Mark]:
        """Marks that follow a point, in its cluster's colour at each k."""
        if self.tree:
            return marks
        table = np.array([self.colours[k][self.rows] for k in self.ks]).T.tolist()
        painted = []
        for mark in marks:
            if mark.cluster is None or mark.style in ("label", "leader"):
                painted.append(replace(mark, cluster=None))
                continue
            born = 0
            for colour, frames in groupby(table[mark.cluster]):
                dies = born + len(list(frames))
                painted.append(replace(mark, cluster=None, colour=colour, born=born, dies=dies))
                born = dies
        return sorted(painted, key=lambda mark: (mark.born, mark.dies))

    def _wearing(self, marks: list[Mark], k: int, row: int) -> list[Mark]:
        """Marks that stand for the cluster which holds this row of the data."""
        colour = int(self.colours[k][row])
        if self.tree:
            return [replace(mark, cluster=row) for mark in marks]
        return [replace(mark, cluster=None, colour=colour) for mark in marks]

    def points(self, size: Size, name: str = "points", title: str = "Points") -> Panel:
        steady = self.beside.view if self.beside else None
        view = self.view = PointsView(self.data, self.layout, *size, title=title, steady=steady)
        marks = [*view.backdrop, *self._painted([*view.labels(), *view.dots()])]
        for frame, k in enumerate(self.ks):
            drawn = self.found.partitions[k][self.rows]
            for number in np.unique(drawn) if 1 < k <= MOST_BADGES else ():
                members = np.flatnonzero(drawn == number)
                badge = view.badge(members, str(number), 0)
                marks += during(frame, self._wearing(badge, k, int(self.rows[members[0]])))
        return Panel(name, *size, marks, title)

    def dendrogram(self, size: Size) -> Panel:
        if not self.tree:
            return self._tree_to_compare(size)
        tree, view = self.tree, DendrogramView(self.tree, *size)
        marks = [*view.backdrop, *view.branches([0] * len(tree.heights)), *view.leaves()]
        line, targets = view.cut_line(), []
        for frame, k in enumerate(self.ks):
            top, bottom = line.edges[k - 1 : k + 1]
            y = (top + bottom) / 2
            cut: list[Mark] = []
            if k > 1 and tree.line_for(k) is not None:
                cut.append(Line([[(line.left, y), (line.right, y)]], style="cut"))
            for part in tree.cut_ids(k) if 1 < k <= MOST_BADGES else ():
                number = self.found.partitions[k][tree.order[tree.starts[part]]]
                cut += view.badge(part, str(number), y)
            marks += during(frame, cut)
            band = Box(line.left, top, line.right - line.left, bottom - top, style="target")
            targets.append(replace(band, action=f"goto {k}", says=f"Cut here for k = {k}"))
        return Panel("dendrogram", *size, [*marks, *targets], "The dendrogram")

    def _tree_to_compare(self, size: Size) -> Panel:
        """These clusters come from no tree. One is drawn all the same, to show where they agree."""
        metric = self.found.metric
        tree: Tree = cluster(self.data, "ward" if metric.name == "euclidean" else "average", metric)
        view = DendrogramView(tree, *size, title=f"For comparison: {tree.method}")
        branches = view.branches([0] * len(tree.heights))
        marks = [*view.backdrop, *(replace(b, cluster=None, colour=ABOVE) for b in branches)]
        leaves = view.leaves()
        if not leaves:  # too many to draw, so one leaf speaks for each pixel
            pixels = np.arange(view.x(0.0), view.x(len(self.data) - 1.0)).tolist()
            rows = [int(tree.order[round(view.x.value_at(x))]) for x in pixels]
            leaves = [
                Box(x, view.y.start + 3, 1.3, 8, style="strip", cluster=row)
                for x, row in zip(pixels, rows, strict=True)
            ]
        return Panel("dendrogram", *size, marks + self._painted(leaves), "A dendrogram")

    def widths(self, silhouette: Silhouette, size: Size) -> Panel:
        """A bar for each point: cluster by cluster, from the best placed to the worst."""
        width, height = size
        lowest = min(float(each.s.min()) for each in silhouette.widths.values())
        x = Scale(min(0, lowest) - 0.02, 1, 30, width - 14)
        marks: list[Mark] = [heading("Each point's silhouette", width), *x_axis(x, height - 26)]
        marks += during(0, paragraph("One cluster has no silhouette.", x(0.0), 60, width, 13))
        for frame, k in enumerate(self.found.ks, 1):
            s, assignments = silhouette.widths[k].s, self.found.partitions[k]
            space = min(5, 60 / k)
            pitch, y = (height - 64 - space * (k - 1)) / len(s), 32.0
            bars: list[Mark] = []
            for number in range(1, k + 1):
                rows = np.flatnonzero(assignments == number)
                rows = rows[np.argsort(-s[rows].round(9), kind="stable")]
                shapes = self._bars(rows, s[rows].tolist(), k, x, y, pitch)
                if len(rows) * pitch + space >= 9:
                    shapes.append(
                        Text(16, y + len(rows) * pitch / 2, str(number), 11, style="title")
                    )
                bars += self._wearing(shapes, k, int(rows[0]))
                y += len(rows) * pitch + space
            mean = silhouette.values[k]
            bars.append(Line([[(x(mean), 28), (x(mean), height - 26)]], style="guide"))
            bars.append(Text(width - 14, 13, f"mean {mean:.3f}", 12, "end", style="note"))
            marks += during(frame, bars)
        return Panel("widths", *size, marks, "Each point's silhouette")

    def _bars(
        self, rows: Ints, s: list[float], k: int, x: Scale, y: float, pitch: float
    ) -> list[Mark]:
        if len(self.found.data) > MOST_EXPLAINED:
            kept = np.unique(np.linspace(0, len(s) - 1, 200).astype(int)).tolist()
            edge = [(x(s[i]), y + (i + 0.5) * pitch) for i in kept]
            return [Line([[(x(0.0), y), *edge, (x(0.0), y + len(s) * pitch)]], style="bar")]
        bars: list[Mark] = []
        thickness = pitch - 1 if pitch > 3.5 else pitch + 0.3
        for i, (row, value) in enumerate(zip(rows.tolist(), s, strict=True)):
            # A score of 0 still gets a sliver, so that the point can be seen and clicked.
            length = max(abs(x(value) - x(0.0)), 2)
            bar = Box(x(min(value, 0.0)), y + i * pitch, length, thickness, style="bar")
            says = f"{self.data.labels[row]}: {value:.3f}"
            bars.append(replace(bar, action=f"detail {k} {row}", says=says))
            if pitch >= 11:
                label = shortened(self.data.labels[row], 11, 90)
                after = x(max(value, 0.0)) + 5
                fits = after + text_width(label, 11) < x.end + 12
                start, style = (after, "note") if fits else (x(0.0) + 4, "on-bar")
                middle = y + i * pitch + thickness / 2
                name = Text(start, middle, label, 11, "start", style=style)
                bars.append(replace(name, action=f"detail {k} {row}"))
        return bars

    def worked_widths(self, silhouette: Silhouette) -> dict[str, Detail]:
        """What a click on a point's bar shows: its a, b and s, and a ring round the point."""
        if len(self.found.data) > MOST_EXPLAINED or self.view is None:
            return {}
        details = {}
        for k, each in silhouette.widths.items():
            for row, (x, y) in enumerate(self.view.places.tolist()):
                own, b = self.found.partitions[k][row], figures(each.b[row])
                lines = [
                    f"a = {figures(each.a[row])}, its mean distance to the rest of cluster {own}",
                    f"b = {b}, its mean distance to the next cluster, {each.neighbours[row]}",
                    silhouette.worked(row, k),
                ]
                details[f"{k} {row}"] = Detail(
                    f"The silhouette of {isolated(self.data.labels[row])}",
                    lines[1:] if np.isnan(each.a[row]) else lines,
                    {"points": [Dot(x, y, self.view.radius + 4, style="selected")]},
                )
        return details
