"""The scene of a practice run. It holds one frame, and nothing that the student has yet to find."""

from dataclasses import replace
from itertools import cycle, product

from hcteach.drawing.colours import ColourTable
from hcteach.drawing.dendrogram import DendrogramView, Forest
from hcteach.drawing.lettering import heading, shortened, text_width
from hcteach.drawing.marks import FOREVER, Dot, Mark, Panel, Size, Text
from hcteach.drawing.matrix import MatrixView
from hcteach.drawing.measuring import Measures
from hcteach.drawing.scatter import PointsView, project
from hcteach.drawing.styles import ALONE, COLOURS
from hcteach.exercises.practice_run import PracticeRun
from hcteach.exercises.questions import CellQuestion, PairQuestion
from hcteach.language import gettext, sentences
from hcteach.scenes.merging import merge_label
from hcteach.scenes.scene import Detail, Frame, Scene, title_of
from hcteach.scenes.three_panels import three_abreast

HINT, SHOW, AGAIN = "hint", "show", "again"
SIGNS = {"right": "✓", "wrong": "✗", "help": ""}
NEW_ROW = 66  # the room under the matrix


class PracticeScene:
    """`held` is the cluster whose point was selected first. `grows` animates the newest merge."""

    def __init__(
        self,
        run: PracticeRun,
        held: int | None = None,
        grows: bool = False,
        size: Size | None = None,
    ) -> None:
        self.run, self.held, self.grows = run, held, grows
        self.history = history = run.history
        self.n, self.level = len(history.data), run.level
        self.plan = three_abreast(380 if self.n <= 6 else 460 if self.n <= 10 else 560, size)
        # The clusters stand in the matrix's order, since that of the true tree would give it away.
        merged, heights = history.merged[: run.made], history.heights[: run.made]
        self.forest = Forest(self.n, merged, heights, history.levels[run.made].ids)

    def scene(self) -> Scene:
        run, history = self.run, self.history
        question, reply = run.question, run.reply
        details = {}
        if question is None:
            summary, table = run.summary(), run.summary().table()
            praise = "" if summary.revise else gettext("Well done!")
            lines = [sentences(gettext("The tree is complete."), praise)]
            details["reply"] = Detail(table.title, table.notes)
        else:
            lines = [merge_label(question.step, self.n - 1), question.asks]
            if reply:
                details["reply"] = Detail(sentences(SIGNS[reply.tone], reply.title), reply.lines)
        if self.held is not None:
            name = run.narrator.name(self.held)
            lines.append(gettext("{name} is selected. Now select its partner.", name=name))
        third = self._matrix_panel() if question else self._merges_panel()
        return Scene(
            title=title_of(gettext("Practice"), history.data.name, history.tree.title),
            rows=self.plan.arranged(self._points_panel(), self._dendrogram_panel(), third),
            frames=[Frame(run.made, 0, "\n".join(lines), detail="reply" if details else "")],
            colourings=[colours_so_far(self.forest)],
            details=details,
            remarks=(*history.data.notes, *run.narrator.remarks()),
            buttons=self._buttons(),
            hint=gettext(
                "Work it out as in an exam. Rounding, fractions and decimal commas are fine."
            ),
        )

    def _buttons(self) -> dict[str, str]:
        if self.run.question is None:
            return {AGAIN: gettext("Start again")}
        if self.run.hinted:
            return {HINT: gettext("Hint"), SHOW: gettext("Show me")}
        return {HINT: gettext("Hint")}

    def _points_panel(self) -> Panel:
        run, history = self.run, self.history
        layout, size = project(history.data, history.metric), self.plan["points"]
        view = PointsView(history.data, layout, size, gettext("Points"), groups=False)
        bands = view.bands(self.forest, born=[0] * run.made)
        for band in bands[:-1] if self.grows else bands:
            band.enter = ""
        marks = [*bands, *view.backdrop, *view.labels]
        question = run.question
        if isinstance(question, CellQuestion) and run.hinted:
            marks += Measures(history, view, 0).between(question.new, question.other)[0]
        dots = view.dots()
        if isinstance(question, PairQuestion):
            for cluster in self.level.ids:
                for dot in (dots[row] for row in history.members(cluster)):
                    # A wider target under each point, since a finger cannot hit five pixels.
                    style = "ring" if cluster == self.held else "target"
                    target = Dot(dot.x, dot.y, 12, style=style, cluster=dot.cluster, says=dot.says)
                    target.action = dot.action = f"pick cluster {cluster}"
                    marks.append(target)
        return self.plan.panel("points", [*marks, *dots], gettext("The points"))

    def _dendrogram_panel(self) -> Panel:
        made, labels, size = self.run.made, self.history.data.labels, self.plan["dendrogram"]
        # The true last height would be an answer, so the axis goes by numbers already seen.
        reach = float(self.history.levels[0].distances.max()) if made < self.n - 1 else 0
        view = DendrogramView(self.forest, labels, size, gettext("Your dendrogram"), reach=reach)
        branches = view.branches()
        marks = [*view.backdrop, *branches, *view.foot()]
        if made:
            guide, height = view.height_of(
                self.n + made - 1, self.run.narrator.height(made), 0, FOREVER
            )
            branches[-1].enter, height.enter = ("rise", "fade") if self.grows else ("", "")
            marks += [guide, height]
        return self.plan.panel("dendrogram", marks, gettext("Your dendrogram so far"))

    def _matrix_panel(self) -> Panel:
        run, level, (width, height) = self.run, self.level, self.plan["matrix"]
        texts = run.narrator.cells(level.step)
        grid = MatrixView(level.ids, level.names, texts, Size(width, height - NEW_ROW))
        marks: list[Mark] = [heading(gettext("Distances between clusters"), width)]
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
        return self.plan.panel("matrix", marks, gettext("The distance matrix"))

    def _new_row(self, grid: MatrixView) -> list[Mark]:
        """Each new cell stands under the two old cells that it comes from."""
        run, new, parts = self.run, self.run.newest, self.history.merged[self.run.made - 1]
        name, rows = self.history.name(new), len(grid.ids)
        top, height = grid.box(rows, 0, "cell").y + 26, 34
        header = replace(grid.headers()[0], y=top, height=height, cluster=new, says=name)
        fits = 1.1 * text_width(name, grid.name_size) < header.width
        header.text = name if fits else gettext("new")
        marks: list[Mark] = [
            Text(8, top - 11, gettext("The new row"), 13, "start", style="note"),
            header,
        ]
        for column, other in enumerate(grid.ids):
            if other in parts:
                continue
            box = replace(grid.box(rows, column, "changed"), y=top, height=height, cluster=new)
            box.says = gettext("{a} to {b}", a=name, b=grid.names[column])
            if other == run.blank[0]:
                box.action = f"ask {new} {other}"
                if run.hinted:
                    marks += [grid.box(grid.ids.index(part), column, "selected") for part in parts]
            elif other in run.blank:
                box.text, box.style, box.action = "?", "mirror", f"pick blank {other}"
            else:
                box.text = run.narrator.spell(float(self.history.between(new, other)))
            marks.append(box)
        return marks

    def _merges_panel(self) -> Panel:
        """Takes the place of the matrix when the tree is complete."""
        narrator, (width, height) = self.run.narrator, self.plan["matrix"]
        marks: list[Mark] = [heading(gettext("Your merges"), width)]
        pitch = min(32, (height - 50) / self.n)
        size = min(15, 0.9 * pitch)
        for step, (a, b) in enumerate(self.history.merged, 1):
            pair = gettext(
                "{step}.  {a} and {b}", step=step, a=narrator.name(a), b=narrator.name(b)
            )
            y, at = 20 + step * pitch, gettext("at {height}", height=narrator.height(step))
            marks.append(
                Text(24, y, shortened(pair, size, width - 150), size, "start", style="label")
            )
            marks.append(Text(width - 120, y, at, size, "start", style="label"))
        return self.plan.panel("matrix", marks, gettext("Your merges"))


def colours_so_far(forest: Forest) -> ColourTable:
    """Colours chosen from the bottom up, so that no later merge has a say in them."""
    n, palette = forest.n, cycle(range(COLOURS))
    colours, holders = [ALONE] * n, list(range(n))
    for parent, pair in enumerate(forest.children, n):
        larger = max(pair, key=forest.sizes.__getitem__)
        colours.append(colours[larger] if larger >= n else next(palette))
        holders = [parent if holder in pair else holder for holder in [*holders, parent]]
    return ColourTable(n, {0: holders}, {0: [colours[holder] for holder in holders]})
