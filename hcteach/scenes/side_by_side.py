"""The comparison's scene: for each method, small points over a small dendrogram."""

import math
from collections.abc import Iterator, Sequence
from itertools import combinations

import numpy as np

from hcteach.clustering.linkages import Linkage
from hcteach.clustering.partition import numbered
from hcteach.drawing.colours import ColourTree, group_colours, matching_colourings
from hcteach.drawing.dendrogram import DendrogramView, Forest
from hcteach.drawing.lettering import paragraph, shortened, text_width
from hcteach.drawing.marks import Dot, Line, Mark, Panel, Size, Text, during
from hcteach.drawing.scatter import MOST_LABELLED, PointsView, project
from hcteach.errors import InputError
from hcteach.language import gettext, ngettext, sentences
from hcteach.narration.parting import all_partings
from hcteach.narration.scaling import scaling_remarks
from hcteach.scenes.merging import merge_label
from hcteach.scenes.scene import (
    MOST_FOLLOWED,
    USUAL_WIDTH,
    Detail,
    Frame,
    PanelPlan,
    Scene,
    Sheet,
    TreeCut,
    every_cut,
    title_of,
)
from hcteach.scenes.three_panels import MOST_BADGES, MOST_DESCRIBED
from hcteach.validity.agreement import adjusted_rand, families, fingerprints
from hcteach.validity.methods import lacks_centres
from hcteach.validity.scoreboard import (
    MOST_GROUPS,
    Scoreboard,
    range_text,
    score_label,
    score_text,
    sizes_text,
)

MOST_ABREAST = 4
JUMP_LETTERS = 120  # about one line of buttons
FOOTER = 30  # under the points, for two lines of scores
LINE = 16


class ComparingScene:
    """Lays out a comparison. Step s shows every method after s merges.

    Each method has a cell of two panels. Scores are worked out for a few small numbers of
    clusters, and for `k`.
    """

    def __init__(
        self, comparison: Scoreboard, k: int, *, groups: bool = True, size: Size | None = None
    ) -> None:
        self.comparison, self.k, self.data = comparison, k, comparison.data
        self.groups = groups and 1 < len(comparison.kinds) <= MOST_GROUPS
        self.n = n = len(self.data)
        self.trees = {name: run.tree for name, run in comparison.runs.items()}
        self.metric = next(iter(self.trees.values())).metric
        self.fingerprints = fingerprints(self.trees)
        self.partings = all_partings(comparison.runs, self.fingerprints)
        self.scored = sorted({*range(2, min(n, MOST_BADGES) + 1), k})
        self.layout = project(self.data, self.metric)
        self.colourings = self._colourings()

        self.plan = PanelPlan(list(self._usual_sizes()), size)
        width, height = self.plan["points-0"]
        self.points = PointsView(
            self.data,
            self.layout,
            Size(width, height - FOOTER),
            groups=self.groups,
            labelled=n <= 8 or width > 360,
            bare=True,
            margin=0.03 if n > MOST_LABELLED else 0.12,
        )

    def _usual_sizes(self) -> Iterator[dict[str, Size]]:
        """A band of cells for each metric. A plain list is folded into bands of equal length."""
        lineup = self.comparison.lineup
        count, columns = len(lineup), len(lineup.linkages)
        if columns == 1 or len(lineup.metrics) == 1:
            columns = math.ceil(count / math.ceil(count / MOST_ABREAST))
            if self.groups and count < MOST_ABREAST:
                columns += 1
        bands, width = math.ceil(count / columns), USUAL_WIDTH / max(columns, 2)

        tallest, tree_height = (230, 170) if bands == 1 else (140, 105)
        if self.n <= MOST_LABELLED:  # Then the trees tell more than the places do.
            tallest, tree_height = tallest - 40, tree_height + 40
        across, upward = np.ptp(np.c_[self.layout.places, np.zeros(self.n)][:, :2], axis=0)
        wanted = upward / across * (width - 20) if across else math.inf
        points_height = 38 + float(np.clip(wanted, 60, tallest)) + FOOTER
        for band in range(bands):
            cells = range(band * columns, (band + 1) * columns)
            yield {f"points-{cell}": Size(width, points_height) for cell in cells}
            yield {f"tree-{cell}": Size(width, tree_height) for cell in cells}

    def scene(self) -> Scene:
        contenders, frames = self.comparison.contenders, self._frames()
        panels: list[Panel] = []
        for cell, contender in enumerate(contenders):
            if contender.refusal:
                panels += self._refusal(cell, contender.name, contender.refusal)
            else:
                panels += self._method(cell, contender.name)
        for cell in range(len(contenders), len(self.plan.sizes) // 2):
            first_spare = cell == len(contenders)
            panels += self._known_groups(cell) if self.groups and first_spare else self._cell(cell)
        return Scene(
            title=title_of(self.data.name, self._title()),
            rows=self.plan.arranged(*panels),
            frames=frames,
            colourings=self.colourings,
            cuts=self._cuts(frames),
            sheets=self._sheets(),
            remarks=self._remarks(),
            jumps=self._jumps(),
            poster=self.n - self.k,
        )

    def _colourings(self) -> list[ColourTree]:
        # The method that agrees most with the others gives the colours. That makes it no better.
        trees = list(self.trees.values())
        cuts, agreement = [tree.cut(self.k) for tree in trees], np.zeros(len(trees))
        for i, j in combinations(range(len(trees)), 2):
            agreement[[i, j]] += adjusted_rand(cuts[i], cuts[j])
        places = np.c_[self.layout.places, np.zeros(self.n)]
        ks = range(1, min(self.n, MOST_DESCRIBED) + 1)
        return matching_colourings(trees, int(agreement.round(9).argmax()), places, ks)

    # The cells.

    def _cell(self, cell: int, title: str = "") -> tuple[Panel, Panel]:
        """Two panels that hold nothing but a title."""
        upper = self.plan.panel(f"points-{cell}", [], title, order=cell)
        if title:
            room = upper.width - 12
            size = float(np.clip(room / text_width(title, 1.08), 10, 14))
            upper.marks.append(
                Text(8, 13, shortened(title, size, room), size, "start", style="title")
            )
            upper.marks.append(Line([[(8, 24), (upper.width - 8, 24)]], style="grid"))
        return upper, self.plan.panel(f"tree-{cell}", [], title, order=cell)

    def _method(self, cell: int, name: str) -> tuple[Panel, Panel]:
        upper, lower = self._cell(cell, name)
        upper.says = gettext("{method}: the points", method=name)
        lower.says = gettext("{method}: the dendrogram", method=name)
        upper.colouring = lower.colouring = list(self.trees).index(name)
        n, tree, points = self.n, self.trees[name], self.points
        forest = Forest.of(tree)

        bands = points.bands(forest, born=range(1, n))
        upper.marks += [*bands, *points.labels, *points.dots()]
        for parting in self.partings:
            if parting.step and parting.merges.get(name) == parting.step:
                x, y = bands[parting.step - 1].strokes[0][1]
                upper.marks += during(parting.step, [Dot(x, y, 12, style="parting")])
        for k in self.scored:
            for i, (line, style) in enumerate(self._footer(name, k)):
                text, y = shortened(line, 12, upper.width - 8), upper.height - FOOTER + 6 + i * LINE
                upper.marks += during(n - k, [Text(upper.width / 2, y, text, 12, style=style)])

        view = DendrogramView(forest, self.data.labels, self.plan[lower.name])
        branches = view.branches(born=range(1, n), enter="fall" if tree.divisive else "rise")
        to_come = Line([branch.strokes[0] for branch in branches], style="grid")
        lower.marks += [to_come, *view.backdrop, *branches]
        # In a crowd the twigs already make a strip of colour, and every mark slows a step.
        if 1.5 * n < lower.width:
            lower.marks += view.foot()
        lower.cut_line = view.cut_line(tree)
        if n > MOST_LABELLED:
            _lighten(bands, branches, points.radius)
        return upper, lower

    def _footer(self, name: str, k: int) -> Iterator[tuple[str, str]]:
        """The lines under a method's points, each with its style."""
        row, score = self.comparison.scores(k)[name], self.comparison.headline
        yield f"{sizes_text(row['sizes'])} · {score_label(score)} {score_text(row[score])}", "label"
        if row["partitions"] == 1:
            return
        if score_text(row["lowest"]) == score_text(row["highest"]):
            yield gettext("shuffled: other clusters"), "title"
        else:
            spread = range_text([row["lowest"], row["highest"]])
            yield gettext("shuffled: {range}", range=spread), "title"

    def _refusal(self, cell: int, name: str, why: InputError) -> tuple[Panel, Panel]:
        """The reason why a method is not defined, where its pictures would have been."""
        upper, lower = self._cell(cell, name)
        upper.says = sentences(gettext("{method} is not defined.", method=name), str(why))
        room = upper.width - 16
        lines = paragraph(sentences(gettext("Not defined."), why.cause), 8, 0, room, style="label")
        for part in filter(None, [why.advice, *map(str, why.ways_out)]):
            more = paragraph(part, 8, 0, room)
            if (len(lines) + len(more)) * LINE > upper.height + lower.height - 48:
                break  # Half a sentence would not help.
            lines += more
        slots = [(upper, y) for y in range(40, int(upper.height) + 1, LINE)]
        slots += [(lower, y) for y in range(8, int(lower.height) - LINE + 1, LINE)]
        for line, (panel, y) in zip(lines, slots, strict=False):
            line.y = y
            panel.marks.append(line)
        return upper, lower

    def _known_groups(self, cell: int) -> tuple[Panel, Panel]:
        """The points as the known groups divide them, with a key."""
        upper, lower = self._cell(cell, gettext("known groups"))
        groups = self.data.groups or ()
        numbers = numbered(groups)
        colours = group_colours(numbers, list(self.trees.values()), self.colourings, self.k)
        key = {}
        for dot, group, number in zip(self.points.dots(), groups, numbers.tolist(), strict=True):
            dot.colour, dot.cluster = colours[number - 1], None
            upper.marks.append(dot)
            key[group] = dot
        per_column = int(lower.height // LINE)
        wide = (lower.width - 16) / math.ceil(len(key) / per_column)
        for i, (group, dot) in enumerate(key.items()):
            x, y = 14 + wide * (i // per_column), 8 + LINE * (i % per_column)
            text = shortened(f"{group} ({groups.count(group):,})", 12, wide - 20)
            lower.marks.append(Dot(x, y, 4.5, dot.shape, style="point", colour=dot.colour))
            lower.marks.append(Text(x + 10, y, text, 12, "start", style="label"))
        return upper, lower

    # The words.

    def _title(self) -> str:
        count = len(self.comparison.contenders)
        if len(self.comparison.lineup.metrics) > 1:
            return ngettext("{n} method side by side", "{n} methods side by side", count)
        return ngettext(
            "{n} method side by side, {metric}",
            "{n} methods side by side, {metric}",
            count,
            metric=self.metric.title,
        )

    def _cuts(self, frames: Sequence[Frame]) -> dict[int, TreeCut]:
        described = {}
        for k in {*range(1, min(self.n, MOST_DESCRIBED) + 1), self.k}:
            badges: dict[str, list[Mark]] = {}
            for cell, contender in enumerate(self.comparison.contenders):
                if contender.run and k in self.scored and k <= MOST_BADGES:
                    badges[f"points-{cell}"] = self.points.badges(contender.run.tree.cut(k))
            said = ngettext(
                "The cut leaves each method {n} cluster.",
                "The cut leaves each method {n} clusters.",
                k,
            )
            described[k] = Detail(said, [self._who_agrees(self.n - k)], badges)
        return every_cut(frames, described)

    def _jumps(self) -> dict[str, int]:
        jumps: dict[str, int] = {}
        for parting in self.partings:
            if sum(map(len, jumps)) < JUMP_LETTERS:
                jumps[" ≠ ".join(parting.methods)] = parting.step or 0
        return jumps

    def _frames(self) -> list[Frame]:
        n, frames = self.n, []
        parted = {parting.step: parting.caption for parting in reversed(self.partings)}
        for step in range(n):
            if step in parted:
                caption = sentences(gettext("Two methods part."), parted[step])
            else:
                caption = self._caption(step)
            quick = n - step > MOST_FOLLOWED
            frames.append(Frame(step, step, caption, merge_label(step, n - 1), quick=quick))
        return frames

    def _caption(self, step: int) -> str:
        if step == 0:
            return ngettext(
                "Every method starts with {n} cluster of one point.",
                "Every method starts with {n} clusters of one point.",
                self.n,
            )
        left = ngettext(
            "After merge {step}, each method has {n} cluster.",
            "After merge {step}, each method has {n} clusters.",
            self.n - step,
            step=step,
        )
        return sentences(left, self._who_agrees(step))

    def _who_agrees(self, step: int) -> str:
        if len(self.trees) == 1:
            return ""
        groups = families(self.fingerprints, step)
        if len(groups) == 1:
            return gettext("All have the same.")
        same = [" = ".join(group) for group in groups if len(group) > 1]
        if not same:
            return gettext("No two methods have the same ones.")
        return gettext("These have the same ones: {methods}.", methods="; ".join(same))

    def _sheets(self) -> list[Sheet]:
        tables = []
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
        remarks = [
            gettext("Clusters that match have the same colour. Each dendrogram has its own scale.")
        ]
        rows = (row for k in self.scored for row in self.comparison.scores(k).values())
        if any(row["partitions"] > 1 for row in rows):
            remarks.append(
                gettext("“Shuffled” gives the score's range, where the order of the rows matters.")
            )
        if self.partings:
            remarks.append(gettext("A ≠ button goes to where two methods first part."))
        if any(tree.divisive for tree in self.trees.values()):
            remarks.append(
                gettext("DIANA works from the top down, so here its splits play in reverse.")
            )
        doubtful = [
            c.name
            for c in self.comparison.contenders
            if c.run
            and isinstance(c.linkage, Linkage)
            and lacks_centres(c.linkage, c.run.data, c.run.metric)
        ]
        if doubtful:
            remarks.append(
                gettext(
                    "These distances are not Euclidean, so clusters have no real centres. Read the "
                    "heights of these with care: {methods}.",
                    methods=", ".join(doubtful),
                )
            )
        for_each = (scaling_remarks(self.data, tree.metric) for tree in self.trees.values())
        remarks += next(filter(None, for_each), [])
        return [*remarks, *filter(None, [self.layout.note]), *self.data.notes]


def _lighten(bands: Sequence[Line], branches: Sequence[Line], radius: float) -> None:
    """Spare the browser what nobody could see in a crowd, to keep each step quick."""
    for mark in (*bands, *branches):
        mark.enter = ""
    for band in bands:
        (start, _), (end, _) = band.strokes
        if math.dist(start, end) < 2 * radius:  # Its two points touch, so it only marks its step.
            band.dies = band.born + 1
