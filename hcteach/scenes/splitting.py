"""DIANA's scene: points, a dendrogram that grows downward, and the numbers behind each split."""

from dataclasses import replace
from itertools import combinations, product
from typing import Any

from hcteach.clustering.divisive import Division
from hcteach.drawing.colours import colour_tree
from hcteach.drawing.lettering import heading, shortened
from hcteach.drawing.marks import Box, Line, Mark, Panel, Size, during
from hcteach.drawing.matrix import MOST_NUMBERED, MatrixView, cell_key, heat_marks
from hcteach.language import gettext, ngettext
from hcteach.narration.split_narrator import Round, SplitNarrator
from hcteach.scenes.scene import MOST_FOLLOWED, Detail, Frame, Scene
from hcteach.scenes.three_panels import RunScene

MOST_BESIDE = 6  # With more points, the averages take the place of the matrix.
MATRIX_SHARE = 10 / 19  # of the panel's height, when the averages stand below the matrix


class SplittingScene(RunScene):
    """Lays out one run of DIANA.

    Where the matrix can be read, a split takes a frame to find the widest cluster, one for each
    round of the splinter group, and one to split. Otherwise it takes one frame.
    """

    def __init__(self, division: Division, **options: Any) -> None:
        super().__init__(division.tree, **options)
        self.division, self.narrator, n = division, SplitNarrator(division), self.n
        self.in_beats = n <= MOST_NUMBERED

        # The frames in which each step begins and ends, and the rounds between those.
        self.find, self.split = [0], [0]
        self.rounds: dict[int, tuple[int, Round]] = {}
        for level in division.levels[1:]:
            frame = self.split[-1] + 1
            self.find.append(frame)
            if self.in_beats and division.tree.sizes[division.parent_at(level.step)] > 2:
                for move in level.moves:
                    frame += 1
                    self.rounds[frame] = level.step, self.narrator.round(move)
            self.split.append(frame + 1 if self.in_beats else frame)

        # A point that leaves takes the new colour at once, so the rest must keep the old one.
        splinters = {division.parts_at(step)[0] for step in range(1, n) if self.in_beats}
        self.colouring = colour_tree(division.tree, self.points.places, splinters)

    def scene(self) -> Scene:
        frames = self._frames()
        beats = {
            "Find": gettext("Find"),
            "Splinter": gettext("Splinter"),
            "Split": gettext("Split"),
        }
        return Scene(
            title=self.title,
            rows=self.rows(self._on_points(), self._on_dendrogram(), self._numbers_panel()),
            frames=frames,
            colourings=[self.colouring],
            details=self._details() if self.in_beats else {},
            cuts=self.cuts(frames),
            remarks=(*self.division.data.notes, *self.narrator.remarks(), *self.on_scaling),
            beats=beats if self.in_beats else {},
            hint=gettext("Select a number to see where it comes from.") if self.in_beats else "",
            tab="DIANA",
            poster=min(2, self.n - 1),
        )

    def _frames(self) -> list[Frame]:
        narrator, last = self.narrator, self.n - 1
        frames = [
            Frame(0, last, narrator.opening(), ngettext("{n} to split", "{n} to split", last))
        ]
        for step in range(1, self.n):
            label = gettext("Split {step} of {last}", step=step, last=last)
            level = last - step  # Each split undoes a merge of the finished tree.
            if not self.in_beats:
                quick = step >= MOST_FOLLOWED
                frames.append(Frame(step, level, narrator.caption(step), label, quick=quick))
                continue
            before = Frame(step - 1, level + 1, "", label, rest=False)
            widest = cell_key(*narrator.farthest_pair(step))
            frames.append(replace(before, caption=narrator.find(step), beat="Find", detail=widest))
            for frame in range(self.find[step] + 1, self.split[step]):
                shown = self.rounds[frame][1]
                said, key = narrator.move(shown), f"{frame}:{shown.best}"
                frames.append(replace(before, caption=said, beat="Splinter", detail=key))
            frames.append(Frame(step, level, narrator.split(step), label, beat="Split"))
        return frames

    def _on_points(self) -> list[Mark]:
        view = self.points
        # The first merge is the last to be undone.
        bands = view.bands(self.forest, born=[0] * (self.n - 1), dies=self.split[:0:-1])
        dots = view.dots()
        marks = [*bands, *view.backdrop, *view.labels, *dots]
        for frame, (step, shown) in self.rounds.items():
            if shown.move.point is not None:
                left = replace(dots[shown.move.point], born=frame, dies=self.split[step])
                left.cluster, left.colour, left.enter = None, self._splinter_colour(step), "fade"
                marks += [replace(left, radius=left.radius + 4, shape=0, style="badge"), left]
        return marks

    def _splinter_colour(self, step: int) -> int:
        return self.colouring.colours[self.division.parts_at(step)[0]]

    def _on_dendrogram(self) -> list[Mark]:
        view = self.dendrogram
        branches = view.branches(born=self.split[:0:-1], enter="fall")
        marks = [*self._wedges(), *view.backdrop, *branches, *view.foot()]
        for step in range(1, min(self.n, MOST_NUMBERED)):
            parent, life = self.division.parent_at(step), (self.find[step], self.split[step] + 1)
            guide, height = view.height_of(parent, self.narrator.height(step), *life)
            if step > 1:  # A stem already comes down from above.
                height.x, height.anchor = view.top_of(parent)[0] - 5, "end"
            marks += [guide, height]
        return marks

    def _wedges(self) -> list[Mark]:
        """Each cluster that is still whole, as a wedge over its leaves, as tall as its diameter."""
        view, forest = self.dendrogram, self.forest
        floor, marks = view.up(0.0), list[Mark]()
        for step in range(1, self.n):
            cluster = self.division.parent_at(step)
            first, after = forest.starts[cluster], forest.starts[cluster] + forest.sizes[cluster]
            left, right = view.across(first - 0.3), view.across(after - 0.7)
            if right - left > 2:
                corners = [(left, floor), view.top_of(cluster), (right, floor)]
                wedge = Line([corners], style="pale-bar", cluster=cluster, enter="fade")
                made_at = 2 * self.n - 1 - self.tree.parents[cluster]  # when its parent splits
                wedge.born, wedge.dies = self.split[made_at], self.split[step]
                marks.append(wedge)
        return marks

    def _numbers_panel(self) -> Panel:
        division, size = self.division, self.plan["matrix"]
        title = heading(gettext("Distances between points"), size.width)
        if not self.in_beats:
            heat = heat_marks(division.tree, lambda a, b: division.distances[a, b], 0, size)
            return self.plan.panel("matrix", [title, *heat], gettext("The distance matrix"))

        beside = self.n <= MOST_BESIDE
        room = Size(size.width, MATRIX_SHARE * size.height) if beside else size
        texts = [list(map(self.narrator.spell, row)) for row in division.distances.tolist()]
        grid = MatrixView(range(self.n), division.data.labels, texts, room)
        marks: list[Mark] = []
        for step in range(1, self.n):
            splinter, rest = division.levels[step].split or ((), ())
            for i, j in map(sorted, product(splinter, rest)):
                marks.append(replace(grid.box(i, j, "pale-bar", 0, self.split[step]), cluster=i))
        for step in range(1, self.n):
            i, j = self.narrator.farthest_pair(step)
            marks.append(grid.box(i, j, "smallest", self.find[step], self.split[step] + 1))
        marks += [title, *grid.cells(), *grid.headers()]
        for frame, (step, shown) in self.rounds.items():
            marks += during(
                frame, self._averages(frame, step, shown, room.height + 4 if beside else 0)
            )
        return self.plan.panel("matrix", marks, gettext("The distances, and the averages"))

    def _averages(self, frame: int, step: int, shown: Round, top: float) -> list[Mark]:
        """A round's table: a row for each point that could leave."""
        move, (width, height) = shown.move, self.plan["matrix"]
        title = heading(gettext("Average distances"), width)
        title.y += top
        marks: list[Mark] = [Box(0, top, width, height - top, style="paper"), title]
        columns = [(gettext("to the others"), shown.to_rest)]
        if move.splinter:
            columns = [
                (gettext("to the rest"), shown.to_rest),
                (gettext("to splinter"), shown.to_splinter),
                (gettext("gain"), shown.gains),
            ]
        across = (width - 12) / 4
        tall = min(30, (height - top - 28) / (len(move.rest) + 1))
        size = min(15, 0.68 * tall)

        def box(line: int, column: int, text: str, style: str) -> Box:
            x, y = 6 + column * across, top + 26 + line * tall
            text = shortened(text, 1.1 * size, across - 4) if style == "header" else text
            made = Box(x, y, across, tall, text, size, style=style)
            marks.append(made)
            return made

        for column, (what, _) in enumerate(columns, 1):
            box(0, column, what, "note")
        for place, row in enumerate(move.rest):
            name = self.division.data.labels[row]
            header = box(place + 1, 0, name, "header")
            if row == move.point:
                header.colour = self._splinter_colour(step)
            else:
                header.cluster = row
            if move.point is not None and place in (shown.best, *shown.rivals):
                box(place + 1, len(columns), "", "smallest" if place == shown.best else "tied")
            for column, (what, texts) in enumerate(columns, 1):
                cell = box(place + 1, column, texts[place], "cell")
                cell.action = f"detail {frame}:{place}"
                cell.says = gettext(
                    "{point}, {column}: {number}", point=name, column=what, number=cell.text
                )
        return marks

    def _details(self) -> dict[str, Detail]:
        details = {}
        for a, b in combinations(range(self.n), 2):
            worked = self.narrator.distance(a, b)
            marks = {"points": [self._spokes(a, [b], "measure")]}
            details[cell_key(a, b)] = Detail(worked.title, worked.lines, marks)
        for frame, (step, shown) in self.rounds.items():
            rest, splinter = shown.move.rest, shown.move.splinter
            for place, row in enumerate(rest):
                spokes = [self._spokes(row, [other for other in rest if other != row], "twig")]
                spokes[0].cluster = row
                if splinter:
                    spokes.append(self._spokes(row, list(splinter), "curve"))
                    spokes[-1].colour = self._splinter_colour(step)
                worked = self.narrator.averages(shown, place)
                details[f"{frame}:{place}"] = Detail(worked.title, worked.lines, {"points": spokes})
        return details

    def _spokes(self, row: int, others: list[int], style: str) -> Line:
        places = self.points.places.tolist()
        return Line([self.points.span(places[row], places[other]) for other in others], style=style)
