"""The two questions of a practice run: which pair merges, and what goes in a new cell."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from hcteach.clustering.history import History
from hcteach.clustering.linkages import AVERAGE, SINGLE, WARD, WEIGHTED, Terms
from hcteach.exercises import causes, habits
from hcteach.exercises.answers import WrittenMerge
from hcteach.exercises.causes import Cause
from hcteach.exercises.habits import Habit
from hcteach.exercises.paper import Paper
from hcteach.exercises.written import Written
from hcteach.language import gettext, sentences
from hcteach.narration.narrator import Narrator
from hcteach.narration.numbers import value_of
from hcteach.narration.words import Explanation, rule_of


@dataclass(frozen=True)
class PairQuestion:
    """Which two clusters merge at `step`?"""

    narrator: Narrator
    step: int

    @property
    def asks(self) -> str:
        if self.step == self.narrator.n - 1:
            return gettext("Two clusters are left. Select their cell to finish the tree.")
        return gettext("Which two clusters merge next? Select their cell, or a point of each.")

    @property
    def revise(self) -> str:
        return gettext(causes.CLOSEST_MERGES)

    def accepts(self, a: int, b: int) -> bool:
        level = self.narrator.levels[self.step]
        return any({a, b} == set(pair or ()) for pair in (level.merged_ids, *level.tie_ids))

    def cause(self, a: int, b: int) -> Cause | None:
        history = self.narrator.history
        right = _right_habit(history)
        picked = WrittenMerge(self.step, a, b, Written(0, ""), of_points=False)
        suspects = [
            replace(right, cause=causes.farthest(history.linkage), picks=habits.farthest),
            replace(right, cause=causes.NEWEST, picks=habits.nearest_to_newest),
            replace(right, cause=causes.BY_EYE, linkage=SINGLE),
        ]
        if habits.similarity_behind(history.data, history.metric):
            suspects[0] = replace(suspects[0], cause=causes.SIMILARITIES)
        for habit in suspects:
            if habit.picks(_paper(habit, history, self.step - 1), picked):
                return habit.cause
        return None

    def hint(self) -> str:
        first = self.narrator.history.merged[self.step - 1][0]
        return gettext(
            "Leave out the zeros on the diagonal, and find the smallest number. "
            "Look along the row of {cluster}.",
            cluster=self.narrator.name(first),
        )

    def worked(self) -> Explanation:
        return Explanation(self.narrator.find(self.step), (self.narrator.merge(self.step),))


@dataclass(frozen=True)
class CellQuestion:
    """How far is the cluster made at `step` from the cluster `other`?"""

    narrator: Narrator
    step: int
    other: int

    @property
    def new(self) -> int:
        return self.narrator.n + self.step - 1

    @property
    def asks(self) -> str:
        new, other = self.narrator.name(self.new), self.narrator.name(self.other)
        return gettext(
            "Fill in the new row. How far is {a} from {b}? Type it and press Enter.", a=new, b=other
        )

    @property
    def revise(self) -> str:
        return rule_of(self.narrator.history.linkage)

    @property
    def distance(self) -> float:
        return float(self.narrator.history.between(self.new, self.other))

    def accepts(self, given: Written) -> bool:
        return given.fits(self.distance) or given.fits(self._from_the_screen())

    def doubts(self, given: Written) -> bool:
        """Whether a named mistake gives this number as well as rounding does."""
        shown, terms = self._from_the_screen(), self._shown_terms()
        if given.is_precise(self.distance) or given.is_precise(shown):
            return False
        rivals = [(wrong, self.distance) for _, wrong in self._wrong_answers()]
        rivals += [(used.update(terms), shown) for used in habits.BY_HAND]
        return any(given.could_be(wrong, true) for wrong, true in rivals)

    def cause(self, given: Written) -> Cause | None:
        for cause, value in self._wrong_answers():
            if given.fits(value):
                return cause
        return causes.ROUNDED if given.is_rough(self.distance) else None

    def hint(self) -> str:
        """The linkage's formula, with the names of the cells in place of their numbers."""
        history, name = self.narrator.history, self.narrator.name
        linkage, (a, b) = history.linkage, history.merged[self.step - 1]
        cells = {"d_ac": (a, self.other), "d_bc": (b, self.other), "d_ab": (a, b)}
        power = "²" if linkage.squared else ""
        named = {key: f"d({name(x)}, {name(y)}){power}" for key, (x, y) in cells.items()}
        formula = linkage.worked.format(**self._terms()._asdict() | named)
        formula = f"√({formula})" if linkage.squared else formula
        return sentences(self.revise, gettext("From the old cells, that is {sum}.", sum=formula))

    def worked(self) -> Explanation:
        return self.narrator.explain(self.new, self.other)

    def _terms(self) -> Terms:
        history, c = self.narrator.history, self.other
        a, b = history.merged[self.step - 1]
        d_ac, d_bc, d_ab = history.between([a, b, a], [c, c, b]).tolist()
        return Terms(d_ac, d_bc, d_ab, *(len(history.members(x)) for x in (a, b, c)))

    def _shown_terms(self, power: int = 1) -> Terms:
        """The student can only work from the rounded numbers that the matrix shows."""
        terms = self._terms()
        d_ac, d_bc, d_ab = (value_of(self.narrator.spell(d)) ** power for d in terms[:3])
        return terms._replace(d_ac=d_ac, d_bc=d_bc, d_ab=d_ab)

    def _from_the_screen(self) -> float:
        linkage = self.narrator.history.linkage
        power = 2 if linkage.squared else 1
        result = linkage.update(self._shown_terms(power))
        return float(max(result, 0) ** (1 / power))

    def _wrong_answers(self) -> Iterator[tuple[Cause, float]]:
        history, terms = self.narrator.history, self._terms()
        asked = history.linkage
        for used in habits.BY_HAND:
            yield causes.other_linkage(used, asked), used.update(terms)
        if asked in (AVERAGE, WEIGHTED):
            yield causes.UNDIVIDED, terms.d_ac + terms.d_bc
            yield causes.UNDIVIDED, self.distance * (terms.n_a + terms.n_b)
        if asked.squared:
            yield causes.SQUARED, self.distance**2
            yield causes.UNSQUARED, asked.update(terms)
        if asked is WARD:
            yield causes.RISE, self.distance**2 / 2
        for habit in habits.other_rules(_right_habit(history), history.metric, 0):
            if habit.cause and habit.linkage.name != "ward.D":
                paper = _paper(habit, history, self.step)
                yield habit.cause, paper.distance(self.new, self.other)
        for column in set(self.narrator.levels[self.step].ids) - {self.new}:
            yield causes.WRONG_COLUMN, float(history.between(self.new, column))
        yield causes.MERGE_HEIGHT, terms.d_ab


def _right_habit(history: History) -> Habit:
    return Habit(lambda: history.levels[0].distances, history.linkage)


def _paper(habit: Habit, history: History, made: int) -> Paper:
    """The matrix that the habit leads to, after the first few merges of the run."""
    paper = Paper(habit.distances(), habit.linkage)
    for a, b in history.merged[:made]:
        paper.merge(a, b)
    return paper
