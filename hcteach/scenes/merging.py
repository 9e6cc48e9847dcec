"""The player's scene: points, dendrogram and matrix, through every merge of a run."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import combinations
from typing import Any

from hcteach.clustering.history import History
from hcteach.drawing.colours import colour_tree
from hcteach.drawing.lettering import heading, text_width
from hcteach.drawing.marks import FOREVER, Box, Mark, Panel, Text
from hcteach.drawing.matrix import MOST_NUMBERED, MatrixView, cell_key, heat_marks
from hcteach.drawing.measuring import Measures
from hcteach.language import gettext, ngettext
from hcteach.narration.narrator import Narrator
from hcteach.scenes.scene import MOST_FOLLOWED, Detail, Frame, Scene
from hcteach.scenes.three_panels import RunScene

LAST_NUMBERED = 12  # fewer than MOST_NUMBERED, since large clusters have long names


def merge_label(step: int, merges: int) -> str:
    """What stands beside the slider."""
    if step == 0:
        return ngettext("{n} to merge", "{n} to merge", merges)
    return gettext("Merge {step} of {last}", step=step, last=merges)


class MergingScene(RunScene):
    """Lays out one run.

    Where the whole matrix can be read from the start, a merge takes three frames: Find, Merge
    and Update. Otherwise it takes one.
    """

    def __init__(self, history: History, **options: Any) -> None:
        super().__init__(history.tree, **options)
        self.history, self.narrator, n = history, Narrator(history), self.n
        self.in_beats = n <= MOST_NUMBERED
        self.first_numbered = 0 if self.in_beats else n - LAST_NUMBERED
        self.grids = {step: self._grid(step) for step in range(self.first_numbered, n)}

        # The frames in which each step's three beats fall.
        if self.in_beats:
            self.update = [3 * step for step in range(n)]
            self.merge = [frame - 1 for frame in self.update]
        else:
            self.merge = self.update = list(range(n))
        self.find = [frame - 1 for frame in self.merge]

    def scene(self) -> Scene:
        history, frames = self.history, self._frames()
        beats, jumps = {}, {}
        if self.in_beats:
            beats = {
                "Find": gettext("Find"),
                "Merge": gettext("Merge"),
                "Update": gettext("Update"),
            }
            hint = gettext("Select a number in the matrix to see where it comes from.")
        else:
            jumps = {gettext("Last ten"): self.n - 11}
            hint = gettext("When the matrix shows numbers, select one to see where it comes from.")
        return Scene(
            title=self.title,
            rows=self.rows(self._on_points(), self._on_dendrogram(), self._matrix_panel()),
            frames=frames,
            colourings=[colour_tree(history.tree, self.points.places)],
            details=self._details(),
            cuts=self.cuts(frames),
            remarks=(*history.data.notes, *self.narrator.remarks(), *self.on_scaling),
            beats=beats,
            jumps=jumps,
            hint=hint,
            tab=history.linkage.name,
            poster=max(1, self.n - 3),
        )

    def _grid(self, step: int) -> MatrixView:
        level = self.history.levels[step]
        return MatrixView(level.ids, level.names, self.narrator.cells(step), self.plan["matrix"])

    def _frames(self) -> list[Frame]:
        narrator, n = self.narrator, self.n
        frames = [Frame(0, 0, narrator.opening(), merge_label(0, n - 1))]
        for step in range(1, n):
            label = merge_label(step, n - 1)
            if not self.in_beats:
                quick = n - step > MOST_FOLLOWED
                frames.append(Frame(step, step, narrator.caption(step), label, quick=quick))
                continue
            smallest = cell_key(*self.history.merged[step - 1])
            new = n + step - 1
            changed = next((cell_key(new, c) for c in self.grids[step].ids if c != new), "")
            find, merge, update = narrator.find(step), narrator.merge(step), narrator.update(step)
            frames += [
                Frame(step - 1, step - 1, find, label, beat="Find", rest=False, detail=smallest),
                Frame(step, step, merge, label, beat="Merge", rest=False, detail=smallest),
                Frame(step, step, update, label, beat="Update", detail=changed),
            ]
        return frames

    def _on_points(self) -> list[Mark]:
        view = self.points
        return [
            *view.bands(self.forest, self.merge[1:]),
            *view.backdrop,
            *view.labels,
            *view.dots(),
        ]

    def _on_dendrogram(self) -> list[Mark]:
        view = self.dendrogram
        marks = [*view.backdrop, *view.branches(self.merge[1:]), *view.foot()]
        for step in range(self.first_numbered + 1, self.n):
            life = self.merge[step], self.update[step] + 1
            marks += view.height_of(self.n + step - 1, self.narrator.height(step), *life)
        return marks

    def _matrix_panel(self) -> Panel:
        history, first, last = self.history, self.first_numbered, self.n - 1
        size = self.plan["matrix"]
        title = gettext("Distances between clusters")
        marks: list[Mark] = [heading(title, size.width)]
        if not self.in_beats:
            key = gettext("merges next")
            wide = text_width(key, 12)
            left = size.width - 30 - wide
            marks = [
                heading(title, left + 12),
                *heat_marks(history.tree, history.between, first - 1, size, dies=first),
                Box(left, 7, 16, 12, style="smallest", born=first, dies=last),
                Text(
                    left + 22 + wide / 2, 13, key, 12, style="passing-note", born=first, dies=last
                ),
            ]
        for step, grid in self.grids.items():
            born, dies = self.update[step], FOREVER
            if step < last:
                coming, dies = history.merged[step], self.update[step + 1]
                if self.in_beats:
                    marks += leaving(grid, coming, dies - 1)
                ties = history.levels[step + 1].tie_ids
                marks += found(grid, coming, ties, self.find[step + 1], dies)
            if step == first:
                marks += [*grid.cells(born, dies), *grid.headers(born, dies)]
            else:
                merged = history.merged[step - 1]
                marks += folded(self.grids[step - 1], grid, merged, born, dies)
        return self.plan.panel("matrix", marks, gettext("The distance matrix"))

    def _details(self) -> dict[str, Detail]:
        measures = Measures(self.history, self.points, self.first_numbered)
        details = {}
        for grid in self.grids.values():
            for a, b in combinations(grid.ids, 2):
                if cell_key(a, b) not in details:
                    worked = self.narrator.explain(a, b)
                    marks, said = measures.between(a, b)
                    lines = [*worked.lines, *said]
                    details[cell_key(a, b)] = Detail(worked.title, lines, {"points": marks})
        return details


def found(
    grid: MatrixView, merged: Sequence[int], ties: Iterable[Sequence[int]], born: int, dies: int
) -> list[Mark]:
    """The smallest cell, and every cell that ties with it."""
    marks: list[Mark] = []
    for style, pair in [*(("tied", pair) for pair in ties), ("smallest", merged)]:
        i, j = sorted(map(grid.ids.index, pair))
        marks.append(grid.box(i, j, style, born, dies))
        marks[-1].enter = "fade"
    return marks


def leaving(grid: MatrixView, clusters: Iterable[int], frame: int) -> list[Mark]:
    """The rows and columns that are about to fold, apart from the cells between them."""
    rows = {grid.ids.index(cluster): cluster for cluster in clusters}
    others = [row for row in range(len(grid.ids)) if row not in rows]
    marks: list[Mark] = []
    for row, cluster in rows.items():
        for other in others:
            for i, j in (row, other), (other, row):
                box = grid.box(i, j, "leaving", frame, frame + 1)
                box.cluster, box.enter = cluster, "fade"
                marks.append(box)
    return marks


def folded(
    before: MatrixView, after: MatrixView, merged: Sequence[int], born: int, dies: int
) -> list[Box]:
    """A level's matrix, each cell sliding in from where it stood one level earlier."""
    kept, lost = sorted(map(before.ids.index, merged))
    k = len(after.ids)
    was = [row for row in range(k + 1) if row != lost]

    cells, changed = after.cells(born, dies), []
    for index, cell in enumerate(cells):
        i, j = divmod(index, k)
        cell.enter, cell.offset = "slide", after.shift_from(before, (was[i], was[j]), (i, j))
        if (i == kept) != (j == kept):
            tint = replace(cell, style="changed", text="", action="", says="", dies=born + 1)
            tint.cluster, tint.other = after.ids[kept], None
            changed.append(tint)
    headers = after.headers(born, dies)
    for index, header in enumerate(headers):
        i, above = divmod(index, 2)
        across, down = after.shift_from(before, (was[i], was[i]), (i, i))
        header.enter, header.offset = "slide", (across, 0) if above else (0, down)

    # The numbers of the row that is lost travel to the row that takes its place, and fade there.
    ghosts = []
    for other in range(k):
        for old, new in ((lost, was[other]), (kept, other)), ((was[other], lost), (other, kept)):
            if other != kept:
                ghost = after.box(*new, "ghost", born, born + 1)
                ghost.text, ghost.size = before.texts[old[0]][old[1]], before.size
                ghost.enter, ghost.offset = "vanish", after.shift_from(before, old, new)
                ghosts.append(ghost)
    return [*changed, *cells, *headers, *ghosts]
