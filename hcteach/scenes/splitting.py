"""DIANA's scene: points, a dendrogram that grows downward, and the numbers behind each split."""

from itertools import combinations

from hcteach.clustering.divisive import Division
from hcteach.drawing.colours import colour_tree
from hcteach.drawing.lettering import heading, shortened
from hcteach.drawing.marks import Box, Dot, Line, Mark, Panel, Text
from hcteach.drawing.matrix import MOST_NUMBERED, MatrixView, cell_key, heat_marks
from hcteach.drawing.scatter import PointsView
from hcteach.narration.split_narrator import Round, SplitNarrator
from hcteach.scenes.merging import HEIGHT, panel_widths, views
from hcteach.scenes.scene import Detail, Frame, Scene
from hcteach.scenes.three_panels import cut_details

BEATS = ("Find", "Splinter", "Split")
MOST_BESIDE = 6  # With more points, the averages take the place of the matrix.
MATRIX_HEIGHT = 200  # when the averages stand below it


class SplittingScene:
    """Lays out one run of DIANA.

    Where the matrix can be read, a split takes a frame to find the widest cluster, one for each
    round of the splinter group, and one to split. Otherwise it takes one frame.
    """

    def __init__(
        self,
        division: Division,
        *,
        groups: bool = True,
        editable: bool = False,
        steady: PointsView | None = None,
    ) -> None:
        self.division, self.narrator = division, SplitNarrator(division)
        n = self.n = len(division.data)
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
            self.split.append(frame + self.in_beats)

        self.matrix_width, self.width = panel_widths(n)
        self.points, self.dendrogram, self.editable = views(division.tree, groups, editable, steady)
        # A point that leaves takes the new colour at once, so the rest must keep the old one.
        splinters = {division.parts_at(step)[0] for step in range(1, n) if self.in_beats}
        self.colouring = colour_tree(division.tree, self.points.places, splinters)

    def scene(self) -> Scene:
        division = self.division
        return Scene(
            title=": ".join(filter(None, (division.data.name, division.tree.title))),
            rows=[[self._points_panel(), self._dendrogram_panel(), self._numbers_panel()]],
            frames=self._frames(),
            colourings=[self.colouring],
            details=self._details() if self.in_beats else {},
            cuts=cut_details(self.points, self.dendrogram),
            remarks=(*division.data.notes, *self.narrator.remarks()),
            beats=BEATS if self.in_beats else (),
            hint="Select a number to see where it comes from." * self.in_beats,
            tab="DIANA",
            poster=min(2, self.n - 1),
        )

    def _frames(self) -> list[Frame]:
        narrator, last = self.narrator, self.n - 1
        frames = [Frame(0, narrator.opening(), f"{last:,} to split", last)]
        for step in range(1, self.n):
            label, after = f"Split {step:,} of {last:,}", last - step
            if not self.in_beats:
                frames.append(Frame(step, narrator.caption(step), label, after))
                continue
            widest = cell_key(*narrator.farthest_pair(step))
            frames.append(
                Frame(step - 1, narrator.find(step), label, after + 1, "Find", False, widest)
            )
            for frame in range(self.find[step] + 1, self.split[step]):
                shown = self.rounds[frame][1]
                said, key = narrator.move(shown), f"{frame}:{shown.best}"
                frames.append(Frame(step - 1, said, label, after + 1, "Splinter", False, key))
            frames.append(Frame(step, narrator.split(step), label, after, "Split"))
        return frames

    def _points_panel(self) -> Panel:
        view = self.points
        bands = view.bands(self.division.tree, [0] * (self.n - 1), self.split[:0:-1])
        dots = view.dots()
        marks = [*bands, *view.backdrop, *view.labels(), *dots]
        for frame, (step, shown) in self.rounds.items():
            if shown.move.point is not None:
                dot, colour = dots[shown.move.point], self._splinter_colour(step)
                for radius, style in ((dot.radius + 4, "badge"), (dot.radius, "point")):
                    shape = dot.shape if style == "point" else 0
                    left = Dot(
                        dot.x, dot.y, radius, shape, style=style, colour=colour, enter="fade"
                    )
                    left.born, left.dies, left.says = frame, self.split[step], dot.says
                    marks.append(left)
        return Panel("points", self.width, HEIGHT, marks, "The points", editable=self.editable)

    def _splinter_colour(self, step: int) -> int:
        return self.colouring.colours[self.division.parts_at(step)[0]]

    def _dendrogram_panel(self) -> Panel:
        view = self.dendrogram
        marks = [*self._wedges(), *view.backdrop, *view.branches(self.split[:0:-1]), *view.leaves()]
        for step in range(1, min(self.n, MOST_NUMBERED)):
            parent, life = self.division.parent_at(step), (self.find[step], self.split[step] + 1)
            for mark in view.height_of(parent, self.narrator.height(step), *life):
                if isinstance(mark, Text) and step > 1:  # A stem already comes down from above.
                    mark.x, mark.anchor = view.top_of(parent)[0] - 5, "end"
                marks.append(mark)
        says = "The dendrogram"
        return Panel("dendrogram", self.width, HEIGHT, marks, says, cut_line=view.cut_line())

    def _wedges(self) -> list[Mark]:
        """Each cluster that is still whole, as a wedge over its leaves, as tall as its diameter."""
        view, tree = self.dendrogram, self.division.tree
        floor, marks = view.y(0.0), list[Mark]()
        for step in range(1, self.n):
            cluster = self.division.parent_at(step)
            first, made = float(tree.starts[cluster]), self.colouring.parents[cluster]
            left, right = view.x(first - 0.3), view.x(first + float(tree.sizes[cluster]) - 0.7)
            if right - left > 2:
                corners = [(left, floor), view.top_of(cluster), (right, floor)]
                marks.append(Line([corners], style="pale-bar", cluster=cluster, enter="fade"))
                marks[-1].born, marks[-1].dies = self.split[2 * self.n - 1 - made], self.split[step]
        return marks

    def _numbers_panel(self) -> Panel:
        division, width = self.division, self.matrix_width
        marks: list[Mark] = []
        title = heading("Distances between points", width)
        if not self.in_beats:
            heat = heat_marks(
                division.tree, lambda a, b: division.distances[a, b], 0, width, HEIGHT
            )
            return Panel("matrix", width, HEIGHT, [title, *heat], "The distance matrix")

        beside = self.n <= MOST_BESIDE
        texts = [list(map(self.narrator.spell, row)) for row in division.distances.tolist()]
        room = MATRIX_HEIGHT if beside else HEIGHT
        grid = MatrixView.fitted(range(self.n), division.data.labels, texts, width, room)
        for step in range(1, self.n):
            splinter, rest = division.levels[step].split or ((), ())
            for i, j in (sorted((a, b)) for a in splinter for b in rest):
                marks.append(grid.box(i, j, "pale-bar", 0, self.split[step]))
                marks[-1].cluster = i
        for step in range(1, self.n):
            i, j = self.narrator.farthest_pair(step)
            marks.append(grid.box(i, j, "smallest", self.find[step], self.split[step] + 1))
        marks += [title, *grid.cells(), *grid.headers()]
        for frame, (step, shown) in self.rounds.items():
            marks += self._averages(frame, step, shown, MATRIX_HEIGHT + 4 if beside else 0)
        return Panel("matrix", width, HEIGHT, marks, "The distances, and the averages")

    def _averages(self, frame: int, step: int, shown: Round, top: float) -> list[Mark]:
        """A round's table: a row for each point that could leave."""
        move, width = shown.move, self.matrix_width
        title = heading("Average distances", width)
        title.y += top
        marks: list[Mark] = [Box(0, top, width, HEIGHT - top, style="paper"), title]
        columns = {"to the others": shown.to_rest}
        if move.splinter:
            columns = {"to the rest": shown.to_rest, "to splinter": shown.to_splinter}
            columns["gain"] = shown.gains
        across = (width - 12) / 4
        tall = min(30, (HEIGHT - top - 28) / (len(move.rest) + 1))
        size = min(15, 0.68 * tall)

        def box(line: int, column: int, text: str, style: str) -> Box:
            x, y = 6 + column * across, top + 26 + line * tall
            text = shortened(text, 1.1 * size, across - 4) if style == "header" else text
            marks.append(made := Box(x, y, across, tall, text, size, style=style))
            return made

        for column, name in enumerate(columns, 1):
            box(0, column, name, "note")
        for place, row in enumerate(move.rest):
            name = self.division.data.labels[row]
            header = box(place + 1, 0, name, "header")
            if row == move.point:
                header.colour = self._splinter_colour(step)
            else:
                header.cluster = row
            if move.point is not None and place in (shown.best, *shown.rivals):
                box(place + 1, len(columns), "", "smallest" if place == shown.best else "tied")
            for column, (what, texts) in enumerate(columns.items(), 1):
                cell = box(place + 1, column, texts[place], "cell")
                cell.action, cell.says = f"detail {frame}:{place}", f"{name}, {what}: {cell.text}"
        for mark in marks:
            mark.born, mark.dies = frame, frame + 1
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
