"""The comparison's scene: a cell for each method, under one control."""

import math
from itertools import combinations

import numpy as np

from hcteach.clustering.history import History
from hcteach.clustering.partition import numbered
from hcteach.drawing.colours import Colouring
from hcteach.drawing.matching import group_colours, matching_colourings
from hcteach.drawing.projection import project
from hcteach.narration.parting import all_partings
from hcteach.narration.remarks import lacks_centres
from hcteach.narration.words import counted
from hcteach.scenes.cutting import MOST_BADGES, MOST_DESCRIBED
from hcteach.scenes.multiples import Cell, Multiples
from hcteach.scenes.scene import Detail, Frame, Scene, Sheet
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

    def _bands(self) -> list[list[Cell]]:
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

    def _cell(self, multiples: Multiples, place: int, name: str) -> Cell:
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
