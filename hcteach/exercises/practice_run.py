"""One practice run: it asks, marks and helps. It knows nothing of widgets."""

from collections import Counter
from dataclasses import dataclass, field
from typing import Literal

from hcteach import limits
from hcteach.clustering.history import History, Level
from hcteach.clustering.linkages import LinkageLike
from hcteach.clustering.metrics import MetricLike
from hcteach.clustering.runs import record
from hcteach.data.points import Data
from hcteach.errors import Choice, InputError
from hcteach.exercises.causes import ANOTHER_DECIMAL, Cause
from hcteach.exercises.marking import setting
from hcteach.exercises.problems import Problem
from hcteach.exercises.questions import CellQuestion, PairQuestion
from hcteach.exercises.written import read_number
from hcteach.language import gettext, joined, ngettext
from hcteach.narration.narrator import Narrator
from hcteach.tables import Table, Tabular

Question = PairQuestion | CellQuestion


@dataclass(frozen=True)
class Feedback:
    """What the run says to the student's last move."""

    tone: Literal["right", "wrong", "help"]
    title: str
    lines: tuple[str, ...] = ()
    pair: tuple[int, int] | None = None  # a pair that was picked wrongly


@dataclass
class Attempt:
    """How one question has gone. A wrong try with no known cause is None."""

    question: Question
    wrong: list[Cause | None] = field(default_factory=list)
    hinted: bool = False
    shown: bool = False
    settled: bool = False

    @property
    def clean(self) -> bool:
        return self.settled and not (self.wrong or self.hinted or self.shown)


@dataclass(frozen=True, repr=False)
class Summary(Tabular):
    """How a run has gone so far. `revise` counts the questions at which each rule was missed."""

    right_first_time: int
    answered: int
    revise: dict[str, int]

    def table(self) -> Table:
        title = ngettext(
            "{right} of {n} answer was right the first time.",
            "{right} of {n} answers were right the first time.",
            self.answered,
            right=self.right_first_time,
        )
        if not self.revise:
            return Table((), (), title, [gettext("There is nothing to read again.")])
        lines = [
            ngettext(
                "Read again: {rule} ({n} question)",
                "Read again: {rule} ({n} questions)",
                n,
                rule=rule,
            )
            for rule, n in self.revise.items()
        ]
        return Table((), (), title, lines)


class PracticeRun:
    """Pick a pair, fill in the new row, and so on until one cluster is left.

    >>> run = PracticeRun([10, 1, 5, 9])
    >>> run.pick(0, 3).title
    'Right: A and D merge at height 1.'
    >>> run.enter(1, "8").lines[0][:57]
    'That is single linkage, which keeps the smaller distance.'
    >>> run.enter(1, "17/2").title
    'Right: AD to B is 8.5.'
    """

    def __init__(
        self,
        data: Data | Problem,
        linkage: LinkageLike | None = None,
        metric: MetricLike = "euclidean",
    ) -> None:
        self._setting = setting(data, linkage, metric)
        if (n := len(self._setting[0])) > limits.PRACTICE_POINTS:
            raise InputError(
                ngettext(
                    "There is {n} point, and practice is for up to {most}: you work out every cell "
                    "yourself.",
                    "There are {n} points, and practice is for up to {most}: you work out every "
                    "cell yourself.",
                    n,
                    most=limits.PRACTICE_POINTS,
                ),
                "",
                Choice(gettext("Practise on a sample"), {"sample": 6}, code="data.sample(6)"),
                Choice(gettext("Get a small problem"), code="hc.problem()"),
            )
        self.restart()

    def restart(self) -> None:
        self.made = 0
        self.blank: list[int] = []  # the clusters whose cells in the new row are still to come
        self.reply: Feedback | None = None
        self._choices: dict[int, tuple[tuple[int, ...], ...]] = {}
        self._attempts: dict[tuple[int, int | None], Attempt] = {}
        self.narrator = Narrator(record(*self._setting))
        self._choose_digits()

    @property
    def history(self) -> History:
        return self.narrator.history

    @property
    def level(self) -> Level:
        """The level on show. While a row is filled in, it is the one from before the merge."""
        return self.narrator.levels[self.made - bool(self.blank)]

    @property
    def newest(self) -> int:
        """The id of the cluster that the last merge made."""
        return self.narrator.n + self.made - 1

    @property
    def question(self) -> Question | None:
        """What is asked now, or None once the tree is complete."""
        if self.blank:
            return CellQuestion(self.narrator, self.made, self.blank[0])
        return (
            PairQuestion(self.narrator, self.made + 1) if self.made < self.narrator.n - 1 else None
        )

    @property
    def hinted(self) -> bool:
        """Whether the present question has had its hint."""
        return self.question is not None and self._attempt(self.question).hinted

    def pick(self, a: int, b: int) -> Feedback:
        """Answer that the clusters with these ids merge next."""
        question, alive = self.question, self.narrator.levels[self.made].ids
        if not isinstance(question, PairQuestion) or a == b or not {a, b} <= set(alive):
            raise InputError("These are not two clusters that could merge now.")
        pair = joined([self.narrator.name(c) for c in alive if c in (a, b)])
        distance = self.narrator.spell(float(self.history.between(a, b)))
        if not question.accepts(a, b):
            title = gettext(
                "Not that pair: {pair} are {distance} apart, and another pair is closer.",
                pair=pair,
                distance=distance,
            )
            return self._wrong(question, title, question.cause(a, b), (a, b))
        if {a, b} != set(self.history.merged[self.made]):
            self._choices[question.step] = tuple(map(self.history.members, (a, b)))
            self.narrator = Narrator(record(*self._setting, choose=self._choices))
            self._choose_digits()
        level = self.narrator.levels[question.step]
        lines = []
        if level.tied:
            lines.append(
                gettext("It was a tie, so another pair was right too. We go on with yours.")
            )
        if level.inverted:
            lines.append(gettext("This merge is lower than the one before it: an inversion."))
        title = gettext("Right: {pair} merge at height {distance}.", pair=pair, distance=distance)
        return self._settle(question, Feedback("right", title, tuple(lines)))

    def turn_to(self, other: int) -> None:
        """Make the new row's cell for this cluster the next to be asked."""
        if other not in self.blank:
            raise InputError("That cell is not one of those to fill in now.")
        turn = self.blank.index(other)
        self.blank = self.blank[turn:] + self.blank[:turn]

    def enter(self, other: int, text: object) -> Feedback:
        """Answer how far the new cluster is from the cluster with the id `other`."""
        self.turn_to(other)
        question = CellQuestion(self.narrator, self.made, other)
        try:
            given = read_number(text)
        except InputError as error:  # A slip of the finger is no mistake in clustering.
            self.reply = Feedback("help", error.cause, (error.advice,))
            return self.reply
        a, b = self.narrator.name(question.new), self.narrator.name(other)
        if not question.accepts(given):
            title = gettext("{a} to {b} is not {written}.", a=a, b=b, written=given.text)
            return self._wrong(question, title, question.cause(given))
        if question.doubts(given):  # It may be right, so it does not count as a wrong try.
            title = gettext("{written} is close.", written=given.text)
            self.reply = Feedback("help", title, (gettext(ANOTHER_DECIMAL),))
            return self.reply
        distance = self.narrator.spell(question.distance)
        title = gettext("Right: {a} to {b} is {distance}.", a=a, b=b, distance=distance)
        return self._settle(question, Feedback("right", title, question.worked().lines[-1:]))

    def hint(self) -> Feedback:
        question = self._open_question()
        self._attempt(question).hinted = True
        self.reply = Feedback("help", gettext("Hint"), (question.hint(),))
        return self.reply

    def show(self) -> Feedback:
        """Work the present question out for the student, and go on."""
        question = self._open_question()
        self._attempt(question).shown = True
        worked = question.worked()
        return self._settle(question, Feedback("help", worked.title, worked.lines))

    def summary(self) -> Summary:
        attempts = [a for a in self._attempts.values() if a.settled or a.wrong]
        revise: Counter[str] = Counter()
        for attempt in attempts:
            if not attempt.clean:
                rules = dict.fromkeys(cause.revise for cause in attempt.wrong if cause)
                revise.update(list(rules) or [attempt.question.revise])
        return Summary(sum(a.clean for a in attempts), len(attempts), dict(revise.most_common()))

    def _choose_digits(self) -> None:
        """Digits that only a later matrix needs would be a clue, so this matrix decides."""
        self.narrator.spell = self.narrator.digits.spelling(self.level.step)

    def _open_question(self) -> Question:
        if self.question is None:
            raise InputError("The tree is complete, so no question is left.")
        return self.question

    def _attempt(self, question: Question) -> Attempt:
        key = question.step, question.other if isinstance(question, CellQuestion) else None
        return self._attempts.setdefault(key, Attempt(question))

    def _wrong(
        self,
        question: Question,
        title: str,
        cause: Cause | None,
        pair: tuple[int, int] | None = None,
    ) -> Feedback:
        """The first wrong try gets its cause, and the next a hint as well."""
        attempt = self._attempt(question)
        attempt.wrong.append(cause)
        attempt.hinted |= len(attempt.wrong) > 1
        lines = [cause.says] if cause else []
        if attempt.hinted:
            lines.append(gettext("Hint: {hint}", hint=question.hint()))
        if not lines:
            lines.append(gettext("Try again, or ask for a hint."))
        self.reply = Feedback("wrong", title, tuple(lines), pair)
        return self.reply

    def _settle(self, question: Question, reply: Feedback) -> Feedback:
        self._attempt(question).settled = True
        if isinstance(question, CellQuestion):
            self.blank.remove(question.other)
        else:
            self.made += 1
            self.blank = [c for c in self.narrator.levels[self.made].ids if c != self.newest]
        self._choose_digits()
        self.reply = reply
        return reply
