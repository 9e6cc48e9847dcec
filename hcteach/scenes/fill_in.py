"""The scene of a practice run. It holds one frame, and nothing that the student has yet to find."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import product

import numpy as np

from hcteach.clustering.history import History
from hcteach.clustering.tree import Tree
from hcteach.drawing.colours import Colouring
from hcteach.drawing.dendrogram import DendrogramView
from hcteach.drawing.lettering import heading, shortened, text_width
from hcteach.drawing.marks import FOREVER, Dot, Mark, Panel, Text
from hcteach.drawing.matrix import MatrixView
from hcteach.drawing.measuring import Measures
from hcteach.drawing.scatter import PointsView, project
from hcteach.drawing.styles import COLOURS
from hcteach.exercises.practice_run import PracticeRun
from hcteach.exercises.questions import CellQuestion, PairQuestion
from hcteach.language import gettext
from hcteach.scenes.merging import HEIGHT, WIDTH
from hcteach.scenes.scene import Detail, Frame, Scene

HINT, SHOW, AGAIN = "hint", "show", "again"
SIGNS = {"right": "✓ ", "wrong": "✗ ", "help": ""}
NEW_ROW = 66  # the room under the matrix


class PracticeScene:
    """`held` is the cluster whose point was selected first. `grows` animates the newest merge."""

    def __init__(self, run: PracticeRun, held: int | None = None, grows: bool = False) -> None:
        self.run, self.held, self.grows = run, held, grows
        self.history, self.n = run.history, len(run.history.data)
        self.level = run.level
        self.matrix_width = 380 if self.n <= 6 else 460 if self.n <= 10 else 560
        self.width = (WIDTH - self.matrix_width) / 2
        self.tree = tree_so_far(self.history, run.made, self._axis_top())

    def scene(self) -> Scene:
        run, history = self.run, self.history
        question, reply = run.question, run.reply
        if question is None:
            summary = run.summary().table()
            caption = "The tree is complete." + " Well done!" * (not run.summary().revise)
            said = Detail(summary.title, summary.notes)
        else:
            caption = f"Merge {question.step} of {self.n - 1}\n{question.asks}"
            said = Detail(SIGNS[reply.tone] + reply.title, reply.lines) if reply else Detail("", ())
        if self.held is not None:
            caption += f"\n{run.narrator.name(self.held)} is selected. Now select its partner."
        third = self._matrix_panel() if question else self._merges_panel()
        return Scene(
            title=": ".join(filter(None, ("Practice", history.data.name, history.tree.title))),
            rows=[[self._points_panel(), self._dendrogram_panel(), third]],
            frames=[Frame(run.made, caption, detail="reply" if said.title else "")],
            colourings=[colours_so_far(self.tree)],
            details={"reply": said} if said.title else {},
            remarks=(*history.data.notes, *run.narrator.remarks()),
            buttons=self._buttons(),
            hint="Work it out as in an exam. Rounding, fractions and decimal commas are fine.",
        )

    def _buttons(self) -> dict[str, str]:
        if self.run.question is None:
            return {AGAIN: gettext("Start again")}
        if self.run.hinted:
            return {HINT: gettext("Hint"), SHOW: gettext("Show me")}
        return {HINT: gettext("Hint")}

    def _axis_top(self) -> float:
        """The true last height would be an answer, so the axis goes by numbers already seen."""
        first = self.history.levels[0].distances.max()
        return float(max(first, *self.history.heights[: self.run.made], 0))

    def _made(self, marks: Sequence[Mark]) -> list[Mark]:
        """Of one mark for each merge, those of the merges made. Only a fresh one moves."""
        still = self.run.made - self.grows
        return [
            m if i >= still else replace(m, enter="") for i, m in enumerate(marks[: self.run.made])
        ]

    def _points_panel(self) -> Panel:
        run, history = self.run, self.history
        layout = project(history.data, history.metric)
        view = PointsView(history.data, layout, self.width, HEIGHT, groups=False)
        bands = self._made(view.bands(self.tree, [0] * (self.n - 1)))
        marks = [*bands, *view.backdrop, *view.labels()]
        question = run.question
        if isinstance(question, CellQuestion) and run.hinted:
            marks += Measures(history, view, 0).between(question.new, question.other)[0]
        dots = view.dots()
        marks += dots
        if isinstance(question, PairQuestion):
            for cluster in self.level.ids:
                for dot in (dots[row] for row in history.members(cluster)):
                    # A wider target under each point, since a finger cannot hit five pixels.
                    style = "ring" if cluster == self.held else "target"
                    target = Dot(dot.x, dot.y, 12, style=style, cluster=dot.cluster, says=dot.says)
                    target.action = dot.action = f"pick cluster {cluster}"
                    marks.insert(len(marks) - len(dots), target)
        return Panel("points", self.width, HEIGHT, marks, "The points")

    def _dendrogram_panel(self) -> Panel:
        view = DendrogramView(self.tree, self.width, HEIGHT, "Your dendrogram")
        made = self.run.made
        marks = [*view.backdrop, *self._made(view.branches([0] * (self.n - 1))), *view.leaves()]
        if made:
            height = view.height_of(self.n + made - 1, self.run.narrator.height(made), 0, FOREVER)
            marks += height if self.grows else [replace(mark, enter="") for mark in height]
        return Panel("dendrogram", self.width, HEIGHT, marks, "Your dendrogram so far")

    def _matrix_panel(self) -> Panel:
        run, level, width = self.run, self.level, self.matrix_width
        texts = run.narrator.cells(level.step)
        grid = MatrixView.fitted(level.ids, level.names, texts, width, HEIGHT - NEW_ROW)
        marks: list[Mark] = [heading("Distances between clusters", width)]
        cells = grid.cells(verb="pick cell")
        if run.blank:
            parts = self.history.merged[run.made - 1]
            columns = [j for j, cluster in enumerate(grid.ids) if cluster not in parts]
            for part, j in product(parts, columns):
                marks.append(replace(grid.box(grid.ids.index(part), j, "leaving"), cluster=part))
            cells = [replace(cell, action="") for cell in cells]
        marks += [*cells, *grid.headers()]
        if run.blank:
            marks += self._new_row(grid)
        if run.reply and run.reply.pair:
            i, j = sorted(map(level.ids.index, run.reply.pair))
            marks.append(grid.box(i, j, "wrong"))
        return Panel("matrix", width, HEIGHT, marks, "The distance matrix")

    def _new_row(self, grid: MatrixView) -> list[Mark]:
        """Each new cell stands under the two old cells that it comes from."""
        run, new = self.run, self.run.newest
        name, rows = self.history.name(new), len(grid.ids)
        top, height = grid.box(rows, 0, "cell").y + 26, 34
        header = replace(grid.headers()[0], y=top, height=height, cluster=new, says=name)
        header.text = name if 1.1 * text_width(name, grid.name_size) < header.width else "new"
        marks: list[Mark] = [Text(8, top - 11, "The new row", 13, "start", style="note"), header]
        for column, other in enumerate(grid.ids):
            if other in self.history.merged[run.made - 1]:
                continue
            box = replace(grid.box(rows, column, "changed"), y=top, height=height, cluster=new)
            box.says = f"{name} to {grid.names[column]}"
            if other == run.blank[0]:
                box.action = f"ask {new} {other}"
                for part in self.history.merged[run.made - 1] if run.hinted else ():
                    marks.append(grid.box(grid.ids.index(part), column, "selected"))
            elif other in run.blank:
                box.text, box.style, box.action = "?", "mirror", f"pick blank {other}"
            else:
                box.text = run.narrator.spell(float(self.history.between(new, other)))
            marks.append(box)
        return marks

    def _merges_panel(self) -> Panel:
        narrator, width = self.run.narrator, self.matrix_width
        marks: list[Mark] = [heading("Your merges", width)]
        pitch = min(32, (HEIGHT - 50) / self.n)
        for step, pair in enumerate(self.history.merged, 1):
            names = " and ".join(map(narrator.name, pair))
            y, line = 20 + step * pitch, shortened(f"{step}.  {names}", 15, width - 150)
            marks.append(Text(24, y, line, 15, "start", style="label"))
            marks.append(
                Text(width - 120, y, f"at {narrator.height(step)}", 15, "start", style="label")
            )
        return Panel("merges", width, HEIGHT, marks, "Your merges")


def tree_so_far(history: History, made: int, top: float) -> Tree:
    """The merges made, and then a stand-in: the clusters left, chained in the matrix's order.

    The panels need a whole tree, and the true one would give its leaf order away.
    """
    n, (first, *others) = len(history.data), history.levels[made].ids
    chain = [(n + made + i - 1 if i else first, other) for i, other in enumerate(others)]
    children = np.array([*history.merged[:made], *chain])
    heights = np.array([*history.heights[:made], *[top] * len(chain)])
    return Tree(history.data, children, heights, history.linkage.title, history.metric)


def colours_so_far(tree: Tree) -> Colouring:
    """Colours chosen from the bottom up, so that no later merge has a say in them."""
    n = len(tree.order)
    parents, colours, fresh = [2 * n - 1] * (2 * n - 1), [0] * n, 0
    for parent, pair in enumerate(tree.children.tolist(), n):
        parents[pair[0]] = parents[pair[1]] = parent
        larger = max(pair, key=tree.sizes.__getitem__)
        colours.append(colours[larger] if larger >= n else fresh % COLOURS)
        fresh += larger < n
    return Colouring(parents, colours)
