"""DIANA in words: which cluster splits, who leaves it, and the averages that decide."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from hcteach.clustering.divisive import Division, SplitLevel
from hcteach.clustering.splinter import Move
from hcteach.clustering.ties import clearly_below, tolerance_of
from hcteach.language import isolated, listed
from hcteach.narration.metric_sums import MetricSums
from hcteach.narration.numbers import MOST_EXTRA, Decimals, Spelling, number, worked
from hcteach.narration.words import Explanation, counted
from hcteach.tables import Table

LONGEST_SUM = 8  # terms written out
MOST_ROUNDS = 30  # in one printed table
MOST_COMPARED = 30  # points whose distances are all printed apart from the diameters


@dataclass(frozen=True)
class Round:
    """A move's numbers as they are printed. The lists follow `move.rest`."""

    move: Move
    to_rest: list[str]
    to_splinter: list[str]  # empty in the first round, like `gains`
    gains: list[str]
    best: int  # the place of the point that leaves, or that comes nearest to leaving
    rivals: list[int]  # the places of points that tie with it


class SplitNarrator:
    """Puts a run of DIANA into words.

    >>> from hcteach.clustering.metrics import prepare
    >>> SplitNarrator(Division(*prepare([0, 6, 10, 15]))).caption(2)
    'The widest cluster, AB, has diameter 6. It splits into A and B.'
    """

    def __init__(self, division: Division) -> None:
        self.division, self.n = division, len(division.data)
        self.tolerance = tolerance_of(division.ties)
        cells = division.distances.ravel().tolist() if self.n <= MOST_COMPARED else []
        style = Decimals.of(division.distances) if cells else None
        self.spell = Spelling(division.tree.heights.tolist(), cells, self.tolerance, style)
        self._sums = MetricSums(division.data, division.metric)

    def name(self, cluster: int) -> str:
        return isolated(self.division.name(cluster))

    def height(self, step: int) -> str:
        return self.spell(float(self.division.tree.heights[-step]))

    def opening(self) -> str:
        return (
            f"All {self.n:,} points start in one cluster. Each step splits the widest cluster: "
            "the one with the largest diameter, the distance between its two farthest points."
        )

    def farthest_pair(self, step: int) -> tuple[int, int]:
        """The two points whose distance is the diameter of the cluster that this step splits."""
        rows = self.division.tree.members(self.division.parent_at(step))
        inside = self.division.distances[np.ix_(rows, rows)]
        i, j = np.argwhere(np.triu(inside * (1 + self.tolerance) >= inside.max(), 1))[0]
        return rows[i], rows[j]

    def find(self, step: int) -> str:
        a, b = map(self.name, self.farthest_pair(step))
        return (
            f"The widest cluster is {self.name(self.division.parent_at(step))}. Its diameter is "
            f"{self.height(step)}, the distance from {a} to {b}.{self._equally_wide(step)}"
        )

    def split(self, step: int) -> str:
        splinter, rest = self.division.parts_at(step)
        parent = self.name(self.division.parent_at(step))
        said = f"{parent} splits into {self.name(splinter)} and {self.name(rest)}. "
        if max(splinter, rest) < self.n:
            said += "Two points can only split one way. "
        elif rest < self.n:
            said += f"{self.name(rest)} stays, since it is the last one left. "
        return f"{said}The branch is drawn at the diameter, {self.height(step)}.{self._end(step)}"

    def caption(self, step: int) -> str:
        """A whole split at once."""
        division = self.division
        split, parent = division.splits[step - 1], self.name(division.parent_at(step))
        splinter, rest = map(self.name, division.parts_at(step))
        said = f"The widest cluster, {parent}, has diameter {self.height(step)}. "
        if division.tree.sizes[division.parent_at(step)] > 2:
            followers = len(split.leavers) - 1
            follow = f"{followers or 'none'} follow{'s' * (followers == 1)}"
            first = self.name(int(split.leavers[0]))
            said += f"Point {first} is farthest from the others and leaves, and {follow}. "
        said += f"It splits into {splinter} and {rest}."
        if division.tied[step - 1]:
            said += " There was a tie, and the first in reading order went first."
        return said + self._end(step)

    def _equally_wide(self, step: int) -> str:
        tied = self.division.splits[step - 1].equally_wide
        return " A tie: another is as wide, and the first in reading order splits." * tied

    def _end(self, step: int) -> str:
        return " Every point is now alone." * (step == self.n - 1)

    def round(self, move: Move) -> Round:
        """Prints a move's numbers with just enough digits to show who wins, and by how much."""
        noise = self.tolerance * move.to_rest
        gains = np.where(abs(move.gains) <= noise, 0, move.gains)
        best = int(gains.argmax()) if move.point is None else move.rest.index(move.point)
        tied = gains >= gains[best] - noise[best]
        gains[tied] = gains[best]
        rivals = [i for i in np.flatnonzero(tied).tolist() if i != best]

        for extra in range(MOST_EXTRA):
            texts = [number(gain, extra) for gain in gains.tolist()]
            others = [float(text) for text, same in zip(texts, tied, strict=True) if not same]
            if float(texts[best]) in others:
                continue
            if move.to_splinter is None:
                return Round(move, texts, [], [], best, rivals)
            to_rest = [number(x, extra) for x in move.to_rest.tolist()]
            to_splinter = [number(x, extra) for x in move.to_splinter.tolist()]
            if not gains[best] or float(to_rest[best]) != float(to_splinter[best]):
                break
        signed = [f"+{text}" if float(text) > 0 else text.replace("-", "−", 1) for text in texts]
        return Round(move, to_rest, to_splinter, signed, best, rivals)

    def move(self, shown: Round) -> str:
        """Who leaves in this round, and why."""
        move, best = shown.move, shown.best
        point = self.name(move.rest[best])
        if move.point is None:
            return (
                f"No point is nearer to the splinter group than to the rest, so no more leave. "
                f"{point} comes closest, with a gain of {shown.gains[best]}."
            )
        if move.to_splinter is None:
            said = (
                f"{point} is the farthest from the others: {shown.to_rest[best]} on average. "
                "It leaves, and starts the splinter group."
            )
        else:
            said = (
                f"On average {point} is {shown.to_rest[best]} from the rest, but only "
                f"{shown.to_splinter[best]} from the splinter group. Its gain, "
                f"{shown.gains[best]}, is the largest, so it moves over."
            )
        if shown.rivals:
            rivals = listed([self.name(move.rest[i]) for i in shown.rivals], 3)
            said += f" It ties with {rivals}, and comes first in reading order."
        return said

    def distance(self, a: int, b: int) -> Explanation:
        """The arithmetic behind the distance between two points."""
        result = self.spell(float(self.division.distances[a, b]))
        title = f"From {self.name(a)} to {self.name(b)}: {result}"
        return Explanation(title, tuple(self._sums.lines(a, b, result)))

    def averages(self, shown: Round, place: int) -> Explanation:
        """The arithmetic behind one point's averages."""
        move = shown.move
        row = move.rest[place]
        others = [other for other in move.rest if other != row]
        title = f"Does {self.name(row)} leave?"
        if move.to_splinter is None:
            verdict = "The point with the largest average leaves first."
            return Explanation(title, (self._mean(row, others, shown.to_rest[place]), verdict))
        gain = shown.gains[place].lstrip("+").replace("−", "-")
        operands = [float(move.to_rest[place]), float(move.to_splinter[place])]
        difference = worked(" − ".join, lambda x: x[0] - x[1], operands, gain)
        verdict = "so it could leave" if float(gain) > 0 else "so it stays"
        if row == move.point:
            verdict = "the largest, so it leaves"
        lines = (
            self._mean(row, others, shown.to_rest[place]),
            self._mean(row, move.splinter, shown.to_splinter[place]),
            f"Gain: {difference.replace(' -', ' −')}, {verdict}.",
        )
        return Explanation(title, lines)

    def _mean(self, row: int, others: Sequence[int], result: str) -> str:
        to = f"To {listed([self.name(other) for other in others], 2 if others[4:] else 4)}: "
        terms = self.division.distances[row, others].tolist()
        count = len(terms)
        if count == 1:
            return to + result
        if count > LONGEST_SUM:
            terms = [sum(terms)]

        def write(texts: list[str]) -> str:
            return (
                f"({' + '.join(texts)}) / {count}"
                if texts[1:]
                else f"a sum of {texts[0]} / {count}"
            )

        return to + worked(write, lambda x: sum(x) / count, terms, result)

    def remarks(self) -> tuple[str, ...]:
        heights = self.division.tree.heights
        if clearly_below(0, heights[-1]):
            return ("A branch's height is the diameter of the cluster that it splits.",)
        return ("All points are at distance 0 from each other, so every split is a tie.",)


def explain_split(level: SplitLevel) -> Table:
    """A split as a table: a row for each round, with the point that gained most.

    >>> from hcteach import divide
    >>> list(divide([0, 6, 10, 15]))[1].explain()
    The widest cluster is ABCD. Its diameter is 15, the distance from A to D.
    point  decision  to the rest  to the splinter group  gain
    A      leaves          10.33
    B      leaves            6.5                      6  +0.5
    C      stays               5                      7    −2
    ABCD splits into AB and CD. The branch is drawn at the diameter, 15.
    Each row holds the average distances of the point with the largest gain.
    """
    narrator = SplitNarrator(level.division)
    if not level.step:
        return Table([], [], narrator.opening())
    moves, rows = level.moves, []
    for shown in map(narrator.round, moves[:MOST_ROUNDS]):
        decision = (
            "stays" if shown.move.point is None else "leaves" + " (a tie)" * bool(shown.rivals)
        )
        columns = shown.to_rest, shown.to_splinter, shown.gains
        numbers = [column[shown.best] if column else "" for column in columns]
        rows.append([narrator.name(shown.move.rest[shown.best]), decision, *numbers])
    notes = [
        narrator.split(level.step),
        "Each row holds the average distances of the point with the largest gain.",
    ]
    if len(moves) > MOST_ROUNDS:
        notes.append(f"These are the first {MOST_ROUNDS} of {counted(len(moves), 'round')}.")
    header = ["point", "decision", "to the rest", "to the splinter group", "gain"]
    return Table(header, rows, narrator.find(level.step), notes, left=2)
