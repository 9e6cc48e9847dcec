"""DIANA in words: which cluster splits, who leaves it, and the averages that decide."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from hcteach.clustering.divisive import Division, SplitLevel
from hcteach.clustering.splinter import Move
from hcteach.clustering.ties import clearly_below, tolerance_of
from hcteach.language import gettext, isolated, listed, ngettext, sentences
from hcteach.narration.metric_sums import MetricSums
from hcteach.narration.numbers import (
    MOST_EXTRA,
    Decimals,
    Spelling,
    number,
    value_of,
    with_minus,
    worked,
)
from hcteach.narration.words import Explanation, Section, level_heading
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

    history = None  # splitting leaves no matrices behind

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
        start = ngettext(
            "The {n} point starts in one cluster.", "All {n} points start in one cluster.", self.n
        )
        rule = gettext(
            "Each step splits the widest cluster: the one with the largest diameter, the distance "
            "between its two farthest points."
        )
        return sentences(start, rule)

    def remarks(self) -> tuple[str, ...]:
        if clearly_below(0, self.division.tree.heights[-1]):
            return (gettext("A branch's height is the diameter of the cluster that it splits."),)
        return (gettext("All points are at distance 0 from each other, so every split is a tie."),)

    def farthest_pair(self, step: int) -> tuple[int, int]:
        """The two points whose distance is the diameter of the cluster that this step splits."""
        rows = self.division.tree.members(self.division.parent_at(step))
        inside = self.division.distances[np.ix_(rows, rows)]
        i, j = np.argwhere(np.triu(inside * (1 + self.tolerance) >= inside.max(), 1))[0]
        return rows[i], rows[j]

    def find(self, step: int) -> str:
        a, b = map(self.name, self.farthest_pair(step))
        widest = gettext(
            "The widest cluster is {whole}. Its diameter is {height}, the distance from "
            "{a} to {b}.",
            a=a,
            b=b,
            **self._places(step),
        )
        if self.division.splits[step - 1].equally_wide:
            tie = gettext("A tie: another is as wide, and the first in reading order splits.")
            return sentences(widest, tie)
        return widest

    def split(self, step: int) -> str:
        places, (splinter, rest) = self._places(step), self.division.parts_at(step)
        said = [gettext("{whole} splits into {splinter} and {rest}.", **places)]
        if max(splinter, rest) < self.n:
            said.append(gettext("Two points can only split one way."))
        elif rest < self.n:
            said.append(gettext("{rest} stays, since it is the last one left.", **places))
        said.append(gettext("The branch is drawn at the diameter, {height}.", **places))
        return sentences(*said, self._end(step))

    def caption(self, step: int) -> str:
        """A whole split at once."""
        division, places = self.division, self._places(step)
        said = [gettext("The widest cluster, {whole}, has diameter {height}.", **places)]
        if division.tree.sizes[division.parent_at(step)] > 2:
            said.append(self._who_leaves(step))
        said.append(gettext("It splits into {splinter} and {rest}.", **places))
        if division.tied[step - 1]:
            said.append(gettext("There was a tie, and the first in reading order went first."))
        return sentences(*said, self._end(step))

    def _places(self, step: int) -> dict[str, str]:
        """What a sentence about this split can name."""
        splinter, rest = map(self.name, self.division.parts_at(step))
        whole = self.name(self.division.parent_at(step))
        return {"whole": whole, "splinter": splinter, "rest": rest, "height": self.height(step)}

    def _who_leaves(self, step: int) -> str:
        leavers = self.division.splits[step - 1].leavers
        first = self.name(int(leavers[0]))
        if len(leavers) == 1:
            return gettext(
                "Point {first} is farthest from the others and leaves, and none follow.",
                first=first,
            )
        return ngettext(
            "Point {first} is farthest from the others and leaves, and {n} follows.",
            "Point {first} is farthest from the others and leaves, and {n} follow.",
            len(leavers) - 1,
            first=first,
        )

    def _end(self, step: int) -> str:
        return gettext("Every point is now alone.") if step == self.n - 1 else ""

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
            others = [value_of(text) for text, same in zip(texts, tied, strict=True) if not same]
            if value_of(texts[best]) in others:
                continue
            if move.to_splinter is None:
                return Round(move, texts, [], [], best, rivals)
            to_rest = [number(x, extra) for x in move.to_rest.tolist()]
            to_splinter = [number(x, extra) for x in move.to_splinter.tolist()]
            if not gains[best] or value_of(to_rest[best]) != value_of(to_splinter[best]):
                break
        signed = [f"+{text}" if value_of(text) > 0 else with_minus(text) for text in texts]
        return Round(move, to_rest, to_splinter, signed, best, rivals)

    def move(self, shown: Round) -> str:
        """Who leaves in this round, and why."""
        move, best = shown.move, shown.best
        point = self.name(move.rest[best])
        if move.point is None:
            return gettext(
                "No point is nearer to the splinter group than to the rest, so no more leave. "
                "{point} comes closest, with a gain of {gain}.",
                point=point,
                gain=shown.gains[best],
            )
        if move.to_splinter is None:
            leaves = gettext(
                "{point} is the farthest from the others: {to_rest} on average. "
                "It leaves, and starts the splinter group.",
                point=point,
                to_rest=shown.to_rest[best],
            )
        else:
            leaves = gettext(
                "On average {point} is {to_rest} from the rest, but only {to_splinter} from the "
                "splinter group. Its gain, {gain}, is the largest, so it moves over.",
                point=point,
                to_rest=shown.to_rest[best],
                to_splinter=shown.to_splinter[best],
                gain=shown.gains[best],
            )
        if not shown.rivals:
            return leaves
        rivals = listed([self.name(move.rest[i]) for i in shown.rivals], 3)
        tie = gettext("It ties with {rivals}, and comes first in reading order.", rivals=rivals)
        return sentences(leaves, tie)

    def distance(self, a: int, b: int) -> Explanation:
        """The arithmetic behind the distance between two points."""
        return self._sums.explain(a, b, self.spell(float(self.division.distances[a, b])))

    def averages(self, shown: Round, place: int) -> Explanation:
        """The arithmetic behind one point's averages."""
        move = shown.move
        row = move.rest[place]
        title = gettext("Does {point} leave?", point=self.name(row))
        others = [other for other in move.rest if other != row]
        to_rest = self._mean(row, others, shown.to_rest[place])
        if move.to_splinter is None:
            verdict = gettext("The point with the largest average leaves first.")
            return Explanation(title, (to_rest, verdict))

        gain = shown.gains[place].removeprefix("+")
        operands = [float(move.to_rest[place]), float(move.to_splinter[place])]
        difference = worked(" − ".join, lambda x: x[0] - x[1], operands, gain)
        if row == move.point:
            verdict = gettext("Gain: {sum}, the largest, so it leaves.", sum=difference)
        elif value_of(gain) > 0:
            verdict = gettext("Gain: {sum}, so it could leave.", sum=difference)
        else:
            verdict = gettext("Gain: {sum}, so it stays.", sum=difference)
        to_splinter = self._mean(row, move.splinter, shown.to_splinter[place])
        return Explanation(title, (to_rest, to_splinter, verdict))

    def _mean(self, row: int, others: Sequence[int], result: str) -> str:
        count = len(others)
        names = listed([self.name(other) for other in others], 4 if count <= 4 else 2)
        terms = self.division.distances[row, others].tolist()

        def divided(operands: list[float], form: str) -> str:
            return worked(
                lambda x: form.format(" + ".join(x), count),
                lambda x: sum(x) / count,
                operands,
                result,
            )

        if count > LONGEST_SUM:
            mean = divided([sum(terms)], "{} / {}")
            return gettext("To {points}: a sum of {mean}", points=names, mean=mean)
        mean = result if count == 1 else divided(terms, "({}) / {}")
        return gettext("To {points}: {mean}", points=names, mean=mean)

    def rounds_table(self, step: int) -> Table:
        """A split as a table: a row for each round, with the point that gained most."""
        moves, rows = self.division.levels[step].moves, []
        for shown in map(self.round, moves[:MOST_ROUNDS]):
            if shown.move.point is None:
                decision = gettext("stays")
            else:
                decision = gettext("leaves (a tie)") if shown.rivals else gettext("leaves")
            columns = shown.to_rest, shown.to_splinter, shown.gains
            numbers = [column[shown.best] if column else "" for column in columns]
            rows.append([self.name(shown.move.rest[shown.best]), decision, *numbers])
        notes = [
            self.split(step),
            gettext("Each row holds the average distances of the point with the largest gain."),
        ]
        if len(moves) > MOST_ROUNDS:
            notes.append(
                ngettext(
                    "These are the first {some} of {n} round.",
                    "These are the first {some} of {n} rounds.",
                    len(moves),
                    some=MOST_ROUNDS,
                )
            )
        header = [
            gettext("point"),
            gettext("decision"),
            gettext("to the rest"),
            gettext("to the splinter group"),
            gettext("gain"),
        ]
        return Table(header, rows, self.find(step), notes, left=2)

    def preface(self, largest: int) -> list[str]:
        """What a handout says before its first level."""
        return list(self.remarks())

    def section(self, step: int, explain: bool, largest: int) -> Section:
        """One level of a handout."""
        heading = level_heading(step, step + 1)
        if step == 0 or not explain or self.n > largest:
            return Section(heading, [self.caption(step) if step else self.opening()])
        rounds = self.rounds_table(step)
        table = Table(rounds.header, rounds.rows, left=rounds.left) if rounds.rows else None
        return Section(heading, [rounds.title, *rounds.notes], table)

    def made(self, cluster: int, method: str) -> str:
        """How a cluster came to have its two parts, for a comparison with another method."""
        tree, step = self.division.tree, 2 * self.n - 1 - cluster
        a, b = map(self.name, tree.children[-step].tolist())
        shown = self.round(self.division.levels[step].moves[0])
        return gettext(
            "{method} splits {whole}, of diameter {height}, into {a} and {b}. "
            "Point {first}, on average {to_rest} from the others, left first.",
            method=method,
            whole=self.name(cluster),
            height=number(tree.heights.item(-step)),
            a=a,
            b=b,
            first=self.name(shown.move.rest[shown.best]),
            to_rest=shown.to_rest[shown.best],
        )


def explain_split(level: SplitLevel) -> Table:
    """How a level came about, with the averages behind each move.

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
    return narrator.rounds_table(level.step) if level.step else Table([], [], narrator.opening())
