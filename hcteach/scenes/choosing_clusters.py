"""The clustering for each k: as points, as a cut of the tree, and as each point's silhouette."""

from dataclasses import replace

import numpy as np

from hcteach import limits
from hcteach.clustering.runs import cluster
from hcteach.clustering.shape import Ints
from hcteach.data.dataset import Dataset, generator
from hcteach.drawing.axes import Scale, x_axis
from hcteach.drawing.colours import Colouring, ColourTable, colour_partitions, colour_tree
from hcteach.drawing.dendrogram import DendrogramView, Forest
from hcteach.drawing.lettering import heading, paragraph, shortened, text_width
from hcteach.drawing.marks import Box, Dot, Line, Mark, Panel, Size, Text, during
from hcteach.drawing.scatter import PointsView, Projection, project
from hcteach.drawing.styles import ABOVE
from hcteach.language import gettext, isolated, sentences
from hcteach.scenes.scene import Detail
from hcteach.validity.candidates import Candidates
from hcteach.validity.result import figures
from hcteach.validity.silhouette import Silhouette

MOST_EXPLAINED = 200  # with more points, a bar is too thin to click
MOST_BADGES = 12


class ClustersByK:
    """Draws the candidates, with a frame for each k, and one colour for a cluster everywhere.

    Cuts of a tree take their colours from the tree, as in the player. Other partitions need not
    be nested, so they have a table of colours.
    """

    def __init__(self, found: Candidates, beside: "ClustersByK | None" = None) -> None:
        self.found, self.ks, self.beside = found, (1, *found.ks), beside
        self.data, self.tree, self.drawn = found.data, found.tree, found.partitions
        self.view: PointsView | None = None
        n, most, sampled = len(found.data), limits.PLAYER_POINTS, ""
        if n > most:
            rows = np.sort(generator(0).permutation(n)[:most])
            self.data, self.tree = found.data.take(rows.tolist()), None
            self.drawn = {k: found.partitions[k][rows] for k in self.ks}
            sampled = gettext("{drawn} of the {n} points are drawn.", drawn=most, n=n)

        if beside and len(beside.layout.axes) == 2 and not beside.layout.exact:
            layout = beside.projecting(self.data)
        else:
            layout = project(self.data, found.metric)
        self.layout: Projection = replace(layout, note=sentences(sampled, layout.note))

        self.colouring: Colouring
        if self.tree:
            self.colouring = colour_tree(self.tree)
        else:
            self.colours = colour_partitions({k: found.partitions[k] for k in self.ks})
            self.colouring = ColourTable(
                len(self.data),
                {n - k: self.drawn[k].tolist() for k in self.ks},
                {n - k: np.take(self.colours[k], self.drawn[k] - 1).tolist() for k in self.ks},
            )

    def projecting(self, other: Dataset) -> Projection:
        """Other points, seen from the same side as these."""
        assert self.data.values is not None
        assert other.values is not None
        centre = self.data.values.mean(axis=0)
        axes = np.linalg.lstsq(self.data.values - centre, self.layout.places)[0]
        note = gettext("Seen along the principal axes of the data.")
        return replace(self.layout, places=(other.values - centre) @ axes, note=note)

    def _in_colour(self, marks: list[Mark], k: int, number: int) -> list[Mark]:
        """Marks that stand for one cluster. They follow one of its points, if any is drawn."""
        members = np.flatnonzero(self.drawn[k] == number)
        if len(members):
            return [replace(mark, cluster=int(members[0])) for mark in marks]
        return [replace(mark, colour=self.colours[k][number - 1]) for mark in marks]

    def points(self, size: Size, title: str = "") -> Panel:
        title, steady = title or gettext("Points"), self.beside.view if self.beside else None
        view = self.view = PointsView(self.data, self.layout, size, title, steady=steady)
        marks = [*view.backdrop, *view.labels, *view.dots()]
        for frame, k in enumerate(self.ks):
            if 1 < k <= MOST_BADGES:
                marks += during(frame, view.badges(self.drawn[k]))
        return Panel("points", *size, marks, title)

    def dendrogram(self, size: Size) -> Panel:
        tree = self.tree
        if not tree:
            return self._tree_to_compare(size)
        view = DendrogramView(Forest.of(tree), self.data.labels, size, gettext("Dendrogram"))
        marks = [*view.backdrop, *view.branches(), *view.foot()]
        line, targets = view.cut_line(tree), []
        for frame, k in enumerate(self.ks):
            if k > 1:
                marks += during(frame, line.line(k))
            if 1 < k <= MOST_BADGES:
                marks += during(frame, view.badges(tree.cut_ids(k), line))
            top, bottom = line.edges[k - 1 : k + 1]
            band = Box(line.left, top, line.right - line.left, bottom - top, style="target")
            band.action, band.says = f"goto {k}", gettext("Cut here for k = {k}", k=k)
            targets.append(band)
        return Panel("dendrogram", *size, [*marks, *targets], gettext("The dendrogram"))

    def _tree_to_compare(self, size: Size) -> Panel:
        """These clusters come from no tree. One is drawn all the same, to show where they agree."""
        metric = self.found.metric
        tree = cluster(self.data, "ward" if metric.name == "euclidean" else "average", metric)
        title = gettext("For comparison: {method}", method=tree.method)
        view = DendrogramView(Forest.of(tree), self.data.labels, size, title)
        branches = [replace(branch, cluster=None, colour=ABOVE) for branch in view.branches()]
        foot = view.foot()
        if not foot:  # too many to draw, so one leaf speaks for each pixel
            pixels = np.arange(view.across(0.0), view.across(len(self.data) - 1.0)).tolist()
            foot = [
                view.strip(tree.order.item(round(view.across.value_at(x))), x, 1) for x in pixels
            ]
        return Panel(
            "dendrogram", *size, [*view.backdrop, *branches, *foot], gettext("A dendrogram")
        )

    def widths(self, silhouette: Silhouette, size: Size) -> Panel:
        """A bar for each point: cluster by cluster, from the best placed to the worst."""
        width, height = size
        lowest = min(float(each.s.min()) for each in silhouette.widths.values())
        x = Scale(min(0, lowest) - 0.02, 1, 30, width - 14)
        title = gettext("Each point's silhouette")
        marks: list[Mark] = [heading(title, width), *x_axis(x, height - 26)]
        none = gettext("One cluster has no silhouette.")
        marks += during(0, paragraph(none, x(0.0), 60, width - x(0.0), 13))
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
                bars += self._in_colour(shapes, k, number)
                y += len(rows) * pitch + space
            mean = silhouette.values[k]
            bars.append(Line([[(x(mean), 28), (x(mean), height - 26)]], style="guide"))
            said = gettext("mean {value}", value=f"{mean:.3f}")
            bars.append(Text(width - 14, 13, said, 12, "end", style="note"))
            marks += during(frame, bars)
        return Panel("widths", *size, marks, title)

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
                within = gettext(
                    "a = {distance}, its mean distance to the rest of cluster {cluster}",
                    distance=figures(each.a[row]),
                    cluster=self.found.partitions[k][row],
                )
                beyond = gettext(
                    "b = {distance}, its mean distance to the next cluster, {cluster}",
                    distance=figures(each.b[row]),
                    cluster=each.neighbours[row],
                )
                lines = [within, beyond, silhouette.worked(row, k)]
                details[f"{k} {row}"] = Detail(
                    gettext("The silhouette of {point}", point=isolated(self.data.labels[row])),
                    lines[1:] if np.isnan(each.a[row]) else lines,  # A point on its own has no a.
                    {"points": [Dot(x, y, self.view.radius + 4, style="selected")]},
                )
        return details
