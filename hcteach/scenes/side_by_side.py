"""The comparison's scene: a cell for each method, under one control."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations

import numpy as np

from hcteach.clustering.history import History
from hcteach.clustering.partition import numbered
from hcteach.clustering.tree import Tree
from hcteach.data.dataset import Dataset
from hcteach.drawing.colours import Colouring, group_colours, matching_colourings
from hcteach.drawing.dendrogram import DendrogramView
from hcteach.drawing.lettering import paragraph, shortened, text_width
from hcteach.drawing.marks import Dot, Line, Mark, Panel, Text
from hcteach.drawing.scatter import MOST_LABELLED, PointsView, Projection, project
from hcteach.errors import InputError
from hcteach.narration.narrator import lacks_centres
from hcteach.narration.parting import all_partings
from hcteach.narration.words import counted
from hcteach.scenes.merging import WIDTH
from hcteach.scenes.scene import Detail, Frame, Scene, Sheet
from hcteach.scenes.three_panels import MOST_BADGES, MOST_DESCRIBED
from hcteach.tables import Table
from hcteach.validity.agreement import adjusted_rand, families, fingerprints
from hcteach.validity.scoreboard import MOST_GROUPS, Scoreboard, range_text, score_text, sizes_text

MOST_ABREAST = 4
JUMP_LETTERS = 120  # about one line of buttons


class ComparingScene:
    """Lays out a comparison. Step s shows every method after s merges.

    Scores are worked out for a few small numbers of clusters, and for `k`.
    """

    def __init__(self, comparison: Scoreboard, k: int, *, groups: bool = True) -> None:
        self.comparison, self.k = comparison, k
        self.groups = groups and 1 < len(comparison.kinds) <= MOST_GROUPS
        self.n = len(comparison.data)
        self.trees = {name: run.tree for name, run in comparison.runs.items()}
        self.marks = fingerprints(self.trees)
        self.partings = all_partings(comparison.runs, self.marks)
        self.scored = sorted({*range(2, min(self.n, MOST_BADGES) + 1), k})
        self.layout = project(comparison.data, next(iter(self.trees.values())).metric)
        self.colourings = self._colourings()

    def scene(self) -> Scene:
        comparison, bands = self.comparison, self._bands()
        title = f"{counted(len(comparison.contenders), 'method')} side by side"
        if len(comparison.lineup.metrics) == 1:
            title += f", {next(iter(self.trees.values())).metric.title}"
        cuts = {}
        for k in {*range(1, min(self.n, MOST_DESCRIBED) + 1), self.k}:
            badges = {cell.upper.name: cell.badges.get(k, ()) for band in bands for cell in band}
            said = f"The cut leaves each method {counted(k, 'cluster')}."
            cuts[k] = Detail(said, [self._who_agrees(self.n - k)], badges)
        return Scene(
            title=": ".join(filter(None, (comparison.data.name, title))),
            rows=[
                row
                for band in bands
                for row in ([cell.upper for cell in band], [cell.lower for cell in band])
            ],
            frames=self._frames(),
            colourings=self.colourings,
            cuts=cuts,
            sheets=self._sheets(),
            remarks=self._remarks(),
            jumps=self._jumps(),
            poster=self.n - self.k,
        )

    def _bands(self) -> list[list["Cell"]]:
        """A band of cells for each metric. A plain list is folded into bands of equal length."""
        comparison, lineup = self.comparison, self.comparison.lineup
        count, columns = len(lineup), len(lineup.linkages)
        if 1 in (columns, len(lineup.metrics)):
            columns = math.ceil(count / math.ceil(count / MOST_ABREAST))
            columns += self.groups and count < MOST_ABREAST
        bands = math.ceil(count / columns)
        multiples = Multiples(comparison.data, self.layout, columns, bands, groups=self.groups)

        cells = [
            multiples.refusal(place, contender.name, contender.refusal)
            if contender.refusal
            else self._cell(multiples, place, contender.name)
            for place, contender in enumerate(comparison.contenders)
        ]
        if self.groups and count < bands * columns:
            known, trees = numbered(comparison.data.groups or ()), list(self.trees.values())
            colours = group_colours(known, trees, self.colourings, self.k)
            cells.append(multiples.known_groups(count, colours))
        cells += map(multiples.blank, range(len(cells), bands * columns))
        return [cells[start : start + columns] for start in range(0, len(cells), columns)]

    def _cell(self, multiples: "Multiples", place: int, name: str) -> "Cell":
        footers, score = {}, self.comparison.headline
        for k in self.scored:
            row = self.comparison.scores(k)[name]
            footers[k] = [f"{sizes_text(row['sizes'])} · {score} {score_text(row[score])}"]
            if row["partitions"] > 1:
                spread = range_text([row["lowest"], row["highest"]])
                footers[k].append(f"shuffled: {spread if ' ' in spread else 'other clusters'}")
        ringed = [p.step for p in self.partings if p.step and p.merges.get(name) == p.step]
        cell = multiples.method(place, name, self.trees[name], footers, ringed)
        cell.upper.colouring = cell.lower.colouring = list(self.trees).index(name)
        return cell

    def _colourings(self) -> list[Colouring]:
        # The method that agrees most with the others gives the colours. That makes it no better.
        trees = list(self.trees.values())
        cuts, agreement = [tree.cut(self.k) for tree in trees], np.zeros(len(trees))
        for i, j in combinations(range(len(trees)), 2):
            agreement[[i, j]] += adjusted_rand(cuts[i], cuts[j])
        places = np.c_[self.layout.places, np.zeros(self.n)]
        ks = range(1, min(self.n, MOST_DESCRIBED) + 1)
        return matching_colourings(trees, int(agreement.round(9).argmax()), places, ks)

    def _jumps(self) -> dict[str, int]:
        jumps: dict[str, int] = {}
        for parting in self.partings:
            if sum(map(len, jumps)) < JUMP_LETTERS:
                jumps[" ≠ ".join(parting.methods)] = parting.step or 0
        return jumps

    def _frames(self) -> list[Frame]:
        parted = {parting.step: parting.caption for parting in reversed(self.partings)}
        last = self.n - 1
        return [
            Frame(
                step,
                f"Two methods part. {parted[step]}" if step in parted else self._caption(step),
                f"Merge {step:,} of {last:,}" if step else f"{last:,} to merge",
            )
            for step in range(self.n)
        ]

    def _caption(self, step: int) -> str:
        if not step:
            return f"Every method starts with {self.n:,} clusters of one point."
        said = f"After {counted(step, 'merge')}, each method has "
        return f"{said}{counted(self.n - step, 'cluster')}. {self._who_agrees(step)}".strip()

    def _who_agrees(self, step: int) -> str:
        groups = families(self.marks, step)
        if len(groups) == 1:
            return "All have the same." * (len(self.trees) > 1)
        same = [" = ".join(group) for group in groups if len(group) > 1]
        if not same:
            return "No two methods have the same ones."
        return f"These have the same ones: {'; '.join(same)}."

    def _sheets(self) -> list[Sheet]:
        tables: list[tuple[int, Table]] = []
        for k in self.scored:
            tables.append((self.n - k, self.comparison.table(k)))
            if self.groups:
                tables.append((self.n - k, self.comparison.cross_table(k)))
        for parting in self.partings:
            # A frame's caption tells of its first parting. Any other brings its own words.
            told = next(p for p in self.partings if p.step == parting.step) is parting
            tables.append((parting.step or 0, parting.numbers if told else parting.table()))
        return [Sheet(table, step, step + 1) for step, table in tables]

    def _remarks(self) -> list[str]:
        remarks = ["Clusters that match have the same colour. Each dendrogram has its own scale."]
        rows = (row for k in self.scored for row in self.comparison.scores(k).values())
        if any(row["partitions"] > 1 for row in rows):
            remarks.append(
                "“Shuffled” gives the score's range, where the order of the rows matters."
            )
        if self.partings:
            remarks.append("A ≠ button goes to where two methods first part.")
        if any(tree.divisive for tree in self.trees.values()):
            remarks.append("DIANA works from the top down, so here its splits play in reverse.")
        runs = self.comparison.runs.items()
        if names := [name for name, run in runs if isinstance(run, History) and lacks_centres(run)]:
            remarks.append(
                "These distances are not Euclidean, so clusters have no real centres. Read the "
                f"heights of these with care: {', '.join(names)}."
            )
        return [*remarks, *filter(None, [self.layout.note]), *self.comparison.data.notes]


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

    def blank(self, place: int, title: str = "") -> "Cell":
        upper = Panel(f"points-{place}", self.width, self.points_height + FOOTER, [], title)
        lower = Panel(f"tree-{place}", self.width, self.tree_height, [], title)
        upper.order = lower.order = place
        if title:
            rule = Line([[(8, 24), (self.width - 8, 24)]], style="grid")
            size = float(np.clip((self.width - 12) / text_width(title, 1.08), 10, 14))
            text = shortened(title, size, self.width - 12)
            upper.marks += [Text(8, 13, text, size, "start", style="title"), rule]
        return Cell(upper, lower, {})

    def refusal(self, place: int, name: str, why: InputError) -> "Cell":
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

    def known_groups(self, place: int, colours: Sequence[int]) -> "Cell":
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
    ) -> "Cell":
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
