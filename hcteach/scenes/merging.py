"""The player's scene: points, dendrogram and matrix, through every merge of a run."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import combinations

from hcteach.clustering.history import History
from hcteach.clustering.tree import Tree
from hcteach.drawing.colours import colour_tree
from hcteach.drawing.dendrogram import DendrogramView
from hcteach.drawing.lettering import heading
from hcteach.drawing.marks import FOREVER, Box, Mark, Panel, Text
from hcteach.drawing.matrix import MOST_NUMBERED, MatrixView, cell_key, heat_marks
from hcteach.drawing.measuring import Measures
from hcteach.drawing.scatter import PointsView, project
from hcteach.narration.narrator import Narrator
from hcteach.scenes.scene import Detail, Frame, Scene
from hcteach.scenes.three_panels import cut_details

WIDTH, HEIGHT = 1100, 380
LAST_NUMBERED = 12  # fewer than MOST_NUMBERED, since large clusters have long names
BEATS = ("Find", "Merge", "Update")


def panel_widths(n: int) -> tuple[float, float]:
    """The width of the matrix, and that of each of the other two panels."""
    matrix = 360 if n <= 6 else 460
    return matrix, (WIDTH - matrix) / 2


def views(
    tree: Tree, groups: bool, editable: bool, steady: PointsView | None
) -> tuple[PointsView, DendrogramView, bool]:
    """A player's points and dendrogram, and whether these points can really be edited."""
    data, layout = tree.data, project(tree.data, tree.metric)
    width, editable = panel_widths(len(data))[1], editable and layout.exact
    margin = 0.2 if editable else 0.08
    points = PointsView(data, layout, width, HEIGHT, groups=groups, margin=margin, steady=steady)
    return points, DendrogramView(tree, width, HEIGHT), editable


class MergingScene:
    """Lays out one run.

    Where the whole matrix can be read from the start, a merge takes three frames: Find, Merge
    and Update. Otherwise it takes one.
    """

    def __init__(
        self,
        history: History,
        *,
        groups: bool = True,
        editable: bool = False,
        steady: PointsView | None = None,
    ) -> None:
        self.history, self.narrator = history, Narrator(history)
        n = self.n = len(history.data)
        self.first_numbered = 0 if n <= MOST_NUMBERED else n - LAST_NUMBERED
        self.in_beats = self.first_numbered == 0

        # The frames in which each step's three beats fall.
        steps = range(n)
        self.update = [3 * step for step in steps] if self.in_beats else list(steps)
        self.merge = [frame - self.in_beats for frame in self.update]
        self.find = [frame - 1 for frame in self.merge]

        self.matrix_width = panel_widths(n)[0]
        self.points, self.dendrogram, self.editable = views(history.tree, groups, editable, steady)
        self.grids = {step: self._grid(step) for step in range(self.first_numbered, n)}

    def scene(self) -> Scene:
        history, n = self.history, self.n
        return Scene(
            title=": ".join(filter(None, (history.data.name, history.tree.title))),
            rows=[[self._points_panel(), self._dendrogram_panel(), self._matrix_panel()]],
            frames=self._frames(),
            colourings=[colour_tree(history.tree, self.points.places)],
            details=self._details(),
            cuts=cut_details(self.points, self.dendrogram),
            remarks=(*history.data.notes, *self.narrator.remarks()),
            beats=BEATS if self.in_beats else (),
            jumps={} if self.in_beats else {"Last ten": n - 11},
            hint="When the matrix shows numbers, select one to see where it comes from."
            if self.first_numbered
            else "Select a number in the matrix to see where it comes from.",
            tab=history.linkage.name,
            poster=max(1, n - 3),
        )

    def _grid(self, step: int) -> MatrixView:
        level = self.history.levels[step]
        texts = self.narrator.cells(step)
        return MatrixView.fitted(level.ids, level.names, texts, self.matrix_width, HEIGHT)

    def _frames(self) -> list[Frame]:
        narrator, last = self.narrator, self.n - 1
        frames = [Frame(0, narrator.opening(), f"{last:,} to merge")]
        for step in range(1, self.n):
            label = f"Merge {step:,} of {last:,}"
            if not self.in_beats:
                frames.append(Frame(step, narrator.caption(step), label))
                continue
            smallest = cell_key(*self.history.merged[step - 1])
            new = self.n + step - 1
            changed = next((cell_key(new, c) for c in self.grids[step].ids if c != new), "")
            frames += [
                Frame(step - 1, narrator.find(step), label, None, "Find", False, smallest),
                Frame(step, narrator.merge(step), label, None, "Merge", False, smallest),
                Frame(step, narrator.update(step), label, None, "Update", True, changed),
            ]
        return frames

    def _points_panel(self) -> Panel:
        view = self.points
        marks = [
            *view.bands(self.history.tree, self.merge[1:]),
            *view.backdrop,
            *view.labels(),
            *view.dots(),
        ]
        width = panel_widths(self.n)[1]
        return Panel("points", width, HEIGHT, marks, "The points", editable=self.editable)

    def _dendrogram_panel(self) -> Panel:
        view = self.dendrogram
        marks = [*view.backdrop, *view.branches(self.merge[1:]), *view.leaves()]
        for step in range(self.first_numbered + 1, self.n):
            life = self.merge[step], self.update[step] + 1
            marks += view.height_of(self.n + step - 1, self.narrator.height(step), *life)
        width = panel_widths(self.n)[1]
        return Panel("dendrogram", width, HEIGHT, marks, "The dendrogram", cut_line=view.cut_line())

    def _matrix_panel(self) -> Panel:
        history, first, width = self.history, self.first_numbered, self.matrix_width
        last = self.n - 1
        marks: list[Mark] = [heading("Distances between clusters", width)]
        if first:
            marks += heat_marks(history.tree, history.between, first - 1, width, HEIGHT, first)
            marks += [
                Box(width - 98, 7, 16, 12, style="smallest", born=first, dies=last),
                Text(
                    width - 42, 13, "merges next", 12, style="passing-note", born=first, dies=last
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
        return Panel("matrix", width, HEIGHT, marks, "The distance matrix")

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
    marks: list[Mark] = []
    for row, cluster in rows.items():
        for other in range(len(grid.ids)):
            for i, j in () if other in rows else ((row, other), (other, row)):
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
