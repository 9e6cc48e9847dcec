"""Marking a whole answer, with no widget."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import islice
from typing import TYPE_CHECKING

import numpy as np

from hcteach import limits
from hcteach.clustering.linkages import LINKAGES, Linkage, LinkageLike
from hcteach.clustering.metrics import Metric, MetricLike, prepare
from hcteach.clustering.own_linkage import as_linkage
from hcteach.clustering.pairwise import distance_matrix
from hcteach.clustering.recipe import require_compatible
from hcteach.clustering.runs import record
from hcteach.data.dataset import Dataset
from hcteach.data.points import Data
from hcteach.data.widening import widened
from hcteach.errors import InputError
from hcteach.exercises.answers import WrittenMerge, read_answer
from hcteach.exercises.causes import UNCLEAR, rule_of
from hcteach.exercises.diagnosis import Doubt, Fault, Mistake, diagnose, find_doubt
from hcteach.exercises.habits import Habit, closest
from hcteach.exercises.problems import Problem
from hcteach.language import isolated
from hcteach.narration.numbers import Spelling
from hcteach.narration.words import counted
from hcteach.tables import Table, Tabular

if TYPE_CHECKING:
    from hcteach.widgets.player import Player

SHOWN = 3  # ties or mistakes that are spelt out


@dataclass(frozen=True)
class Tie:
    """A step at which the answer took one tied pair, and reading order gives another."""

    step: int
    taken: tuple[int, int]
    first: tuple[int, int]


@dataclass(frozen=True, repr=False, eq=False)
class Verdict(Tabular):
    """Whether an answer is right, and if not, where and why. Print it to read the reasons."""

    data: Dataset
    linkage: Linkage
    metric: Metric
    merges: Sequence[WrittenMerge] = field(repr=False)
    mistakes: tuple[Mistake, ...]
    unexplained: int  # wrong steps beyond those of `mistakes`, which stops at 20
    ties: tuple[Tie, ...]
    doubt: Doubt | None = None

    @property
    def step(self) -> int | None:
        """The first step that is wrong, unclear or missing, from 1. None if there is none."""
        if self.doubt:
            return self.doubt.merge.step
        if self.mistakes:
            return self.mistakes[0].step
        return len(self.merges) + 1 if len(self.merges) < len(self.data) - 1 else None

    @property
    def correct(self) -> bool:
        return self.step is None

    def __bool__(self) -> bool:
        # Without this, `assert hc.check(...)` in an autograder would pass every answer.
        return self.correct

    @property
    def cause(self) -> str | None:
        """The key of the first mistake's cause, such as "farthest", if the numbers fit one."""
        if self.doubt:
            return UNCLEAR
        return next((c.key for mistake in self.mistakes[:1] for c in mistake.causes), None)

    @property
    def choices(self) -> dict[int, tuple[tuple[int, ...], ...]]:
        """The `choose=` with which `agglomerate` and `cluster` break ties as this answer does."""
        return {tie.step: tuple(self._members[c] for c in tie.taken) for tie in self.ties}

    def replay(self) -> "Player":
        """The player, making the merges of this answer."""
        if not self.correct:
            raise InputError(
                f"Only a valid answer can be replayed, and this one goes wrong at step {self.step}."
                "\nTo watch the right merges, use hc.step_through(data)."
            )
        from hcteach.widgets.player import step_through

        return step_through(self.data, self.linkage, self.metric, choose=self.choices)

    def table(self) -> Table:
        task = f"{self.linkage.title}, {self.metric.title}"
        if self.correct:
            return Table(
                (), (), f"Correct: every merge and height is right for {task}.", self._ties()
            )
        notes = [line for mistake in self.mistakes[:SHOWN] for line in self._told(mistake)]
        if (missing := len(self.data) - 1 - len(self.merges)) > 0:
            notes.append(
                f"The answer stops early: it has {len(self.merges)} of the {len(self.data) - 1} "
                f"merges, so {missing} more must follow until one cluster is left."
            )
        if self.doubt:
            title = f"Not clear yet for {task}. Step {self.step} needs another decimal."
            return Table((), (), title, [*self._doubted(self.doubt), *notes])
        count = len(self.mistakes) + bool(self.unexplained)
        found = f"{'At least ' * bool(self.unexplained)}{count} mistakes, the first"
        opening = {0: "No mistake so far, but it stops", 1: "One mistake,"}.get(count, found)
        return Table(
            (),
            (),
            f"{'Wrong' if count else 'Unfinished'} for {task}. {opening} at step {self.step}.",
            notes,
        )

    @cached_property
    def _members(self) -> list[tuple[int, ...]]:
        members: list[tuple[int, ...]] = [(row,) for row in range(len(self.data))]
        for merge in self.merges:
            members.append(tuple(sorted(members[merge.a] + members[merge.b])))
        return members

    def _pair(self, pair: tuple[int, int]) -> str:
        return " and ".join(isolated(self.data.name_of(self._members[cluster])) for cluster in pair)

    def _told(self, mistake: Mistake) -> list[str]:
        fault, merge = mistake.fault, mistake.fault.merge
        spell = Spelling([fault.smallest, fault.distance], [merge.height.value])
        pair, written = self._pair((merge.a, merge.b)), merge.height.text
        if fault.right_pair:
            what = f"{pair} do merge, but at {spell(fault.distance)}, not {written}."
        else:
            instead = "" if fault.right_height else f" (you wrote {written})"
            what = (
                f"you merged {pair}, which are {spell(fault.distance)} apart{instead}. "
                f"{self._pair(fault.closest)} are closer, at {spell(fault.smallest)}."
            )
        lines = [f"Step {mistake.step}: {what}", *(c.says for c in mistake.causes[:1])]
        if others := [cause.key for cause in mistake.causes[1:]]:
            lines.append(f"The same numbers would also fit: {', '.join(others)}.")
        if mistake.carried:
            later = len(mistake.carried)
            steps = (
                f"Step {mistake.carried[0]} follows"
                if later == 1
                else f"{later} later steps follow"
            )
            lines.append(f"{steps} from this, so it counts once.")
        return lines

    def _doubted(self, doubt: Doubt) -> list[str]:
        merge = doubt.merge
        return [
            f"Step {merge.step}: {self._pair((merge.a, merge.b))} do merge, and "
            f"{merge.height.text} is close. But a common mistake gives that number too "
            f"({doubt.rival.key}).",
            rule_of(self.linkage),
            "Check your method, and work it out again with one more decimal.",
        ]

    def _ties(self) -> list[str]:
        lines = [
            f"Step {tie.step} is a tie. You merged {self._pair(tie.taken)}; hcteach takes the "
            f"first pair in reading order, {self._pair(tie.first)}. Both are right."
            for tie in self.ties[:SHOWN]
        ]
        if (more := len(self.ties) - SHOWN) > 0:
            lines.append(f"Ties went another way at {counted(more, 'later step')}.")
        if self.ties:
            ours = record(self.data, self.linkage, self.metric)
            same = all(ours.members(c) in self._made for c in range(len(self._members)))
            lines.append(
                "The tree comes out the same."
                if same
                else "So your tree differs from hcteach's. The data allows both."
            )
        return lines

    @cached_property
    def _made(self) -> set[tuple[int, ...]]:
        return set(self._members)


def check(
    data: Data | Problem,
    answer: object,
    linkage: LinkageLike | None = None,
    metric: MetricLike = "euclidean",
) -> Verdict:
    """Mark an answer: a list of merges, SciPy's or MATLAB's matrix, or R's merge and height.

    The linkage is "average" unless you name another or `data` is a problem, which has its own.
    Any way of breaking a tie is right, and so is sensible rounding, unless it could hide a mistake.

    >>> check([10, 1, 5, 9], [("A", "D", 1), ("B", "C", 4), ("AD", "BC", "6,5")]).correct
    True
    >>> check([10, 1, 5, 9], [("A", "D", 1), ("B", "C", 16), ("AD", "BC", 42.25)])
    Wrong for average linkage, Euclidean distance. One mistake, at step 2.
    Step 2: B and C do merge, but at 4, not 16.
    Your numbers are the squares of the right ones. Take the roots.
    Step 3 follows from this, so it counts once.
    """
    dataset, rule, measure = setting(data, linkage, metric)
    if len(dataset) > limits.MARKED_POINTS:
        raise InputError(
            f"There are {len(dataset):,} points, and answers are marked for up to "
            f"{limits.MARKED_POINTS:,}."
            "\nCluster a sample, such as data.sample(1000), and check that."
        )
    merges = read_answer(answer, dataset)
    marks = _mark(dataset, rule, measure, merges)
    ties = tuple(marks.ties)
    # Only a program writes so many digits, and it may have been given single precision.
    from_a_program = any(0 < merge.height.unit < merge.height.value / 1e5 for merge in merges)
    if marks.faults and from_a_program and (stored := _in_single_precision(dataset)):
        marks = min(marks, _mark(stored, rule, measure, merges), key=lambda m: len(m.faults))
    if not marks.faults:
        doubt = find_doubt(marks.right, marks.data, measure, merges, marks.rough)
        return Verdict(dataset, rule, measure, merges, (), 0, ties, doubt)
    # Each diagnosis reworks the answer in some twenty ways, which takes a while on large data.
    most = 20 if len(dataset) <= 200 else 1
    mistakes = tuple(islice(diagnose(marks.right, marks.data, measure, merges, marks.faults), most))
    unexplained = len(marks.faults) - sum(1 + len(mistake.carried) for mistake in mistakes)
    return Verdict(dataset, rule, measure, merges, mistakes, unexplained, ties)


@dataclass(frozen=True)
class Marks:
    """What came of following an answer's merges in the right way."""

    data: Dataset
    right: Habit
    faults: list[Fault]
    ties: list[Tie]
    rough: dict[int, float]  # by step, the true heights that were not written precisely


def _mark(data: Dataset, linkage: Linkage, metric: Metric, merges: Sequence[WrittenMerge]) -> Marks:
    distances = distance_matrix(data, metric)
    right = Habit(lambda: distances, linkage)
    rounding = right.drift(len(data), merges, decimals=1)
    faults, ties, rough = [], [], {}
    for board, merge in right.follow(merges):
        first, taken = board.closest(), (merge.a, merge.b)
        true = board.distance(*taken)
        drifted = rounding is not None and rounding.gives(merge)
        right_pair = closest(board, merge)
        right_height = drifted or right.gives_height(board, merge)
        if not (right_pair and right_height):
            hidden = rounding is not None and rounding.hides(first, merge)
            fault = Fault(merge, true, first, board.smallest(), right_pair, right_height, hidden)
            faults.append(fault)
        elif not merge.height.is_precise(true) and abs(merge.height.value - true) > board.noise:
            rough[merge.step] = true
        if right_pair and set(taken) != set(first):
            ties.append(Tie(merge.step, taken, first))
    return Marks(data, right, faults, ties, rough)


def _in_single_precision(data: Dataset) -> Dataset | None:
    """The points as SciPy sees them in a float32 array, where 64.1 is 64.0999985.

    A column that float32 cannot hold did not come from such an array, and stays as it is.
    """
    if data.values is None:
        return None
    values = data.values.copy()
    for column in values.T:
        with np.errstate(over="ignore"):
            narrow = column.astype(np.float32)
        if np.array_equal(widened(narrow), column, equal_nan=True):
            column[:] = narrow
    return replace(data, values=values)


def setting(
    data: Data | Problem, linkage: LinkageLike | None, metric: MetricLike
) -> tuple[Dataset, Linkage, Metric]:
    """The data, the linkage and the metric of an exercise, if they go together."""
    if isinstance(data, Problem):
        linkage, data = linkage or data.linkage, data.data
    rule = as_linkage(linkage or "average")
    if not rule.built_in:
        raise InputError(
            f"Exercises use the built-in linkages: {', '.join(LINKAGES)}.\n"
            "To test a linkage that you wrote, use hc.check_linkage(data, your_function)."
        )
    dataset, measure = prepare(data, metric)
    require_compatible(rule, measure)
    return dataset, rule, measure
