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
from hcteach.clustering.recipe import require_compatible
from hcteach.clustering.runs import record
from hcteach.data.dataset import Dataset
from hcteach.data.points import Data
from hcteach.data.widening import widened
from hcteach.errors import InputError
from hcteach.exercises.answers import WrittenMerge, read_answer
from hcteach.exercises.causes import UNCLEAR
from hcteach.exercises.diagnosis import (
    Doubt,
    Fault,
    Mistake,
    Tie,
    diagnose,
    find_doubt,
    follow_answer,
)
from hcteach.language import gettext, isolated, joined, ngettext
from hcteach.narration.numbers import Spelling
from hcteach.narration.words import rule_of
from hcteach.tables import Table, Tabular

if TYPE_CHECKING:
    from hcteach.widgets.player import Player

SHOWN = 3  # ties or mistakes that are spelt out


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
        causes = self.mistakes[0].causes if self.mistakes else ()
        return causes[0].key if causes else None

    @property
    def choices(self) -> dict[int, tuple[tuple[int, ...], ...]]:
        """The `choose=` with which `agglomerate` and `cluster` break ties as this answer does."""
        return {tie.step: tuple(self._members[c] for c in tie.taken) for tie in self.ties}

    def replay(self) -> "Player":
        """The player, making the merges of this answer."""
        if not self.correct:
            raise InputError(
                f"Only a valid answer can be replayed. This one goes wrong at step {self.step}.",
                "To watch the right merges, use hc.step_through(data).",
            )
        from hcteach.widgets.player import step_through

        return step_through(self.data, self.linkage, self.metric, choose=self.choices)

    def table(self) -> Table:
        if self.correct:
            return Table((), (), self._title(), self._ties())
        notes = self._doubted(self.doubt) if self.doubt else []
        notes += [line for mistake in self.mistakes[:SHOWN] for line in self._told(mistake)]
        given, needed = len(self.merges), len(self.data) - 1
        if given < needed:
            notes.append(
                ngettext(
                    "The answer stops early: it has {given} of the {needed} merges, so {n} more "
                    "must follow until one cluster is left.",
                    "The answer stops early: it has {given} of the {needed} merges, so {n} more "
                    "must follow until one cluster is left.",
                    needed - given,
                    given=given,
                    needed=needed,
                )
            )
        return Table((), (), self._title(), notes)

    def _title(self) -> str:
        places = {"linkage": self.linkage.title, "metric": self.metric.title, "step": self.step}
        if self.correct:
            return gettext(
                "Correct: every merge and height is right for {linkage}, {metric}.", **places
            )
        if self.doubt:
            return gettext(
                "Not clear yet for {linkage}, {metric}. Step {step} needs another decimal.",
                **places,
            )
        if not self.mistakes:
            return gettext(
                "Unfinished for {linkage}, {metric}. No mistake so far, but it stops at "
                "step {step}.",
                **places,
            )
        if self.unexplained:
            return ngettext(
                "Wrong for {linkage}, {metric}. At least one mistake, at step {step}.",
                "Wrong for {linkage}, {metric}. At least {n} mistakes, the first at step {step}.",
                len(self.mistakes) + 1,
                **places,
            )
        return ngettext(
            "Wrong for {linkage}, {metric}. One mistake, at step {step}.",
            "Wrong for {linkage}, {metric}. {n} mistakes, the first at step {step}.",
            len(self.mistakes),
            **places,
        )

    @cached_property
    def _members(self) -> list[tuple[int, ...]]:
        members: list[tuple[int, ...]] = [(row,) for row in range(len(self.data))]
        for merge in self.merges:
            members.append(tuple(sorted(members[merge.a] + members[merge.b])))
        return members

    def _pair(self, pair: tuple[int, int]) -> str:
        return joined([isolated(self.data.name_of(self._members[c])) for c in pair])

    def _told(self, mistake: Mistake) -> list[str]:
        lines = [self._what_is_wrong(mistake.fault)]
        if mistake.causes:
            lines.append(mistake.causes[0].says)
        if others := ", ".join(cause.name for cause in mistake.causes[1:]):
            lines.append(gettext("The same numbers would also fit: {causes}.", causes=others))
        if len(mistake.carried) == 1:
            [step] = mistake.carried
            lines.append(gettext("Step {step} follows from this, so it counts once.", step=step))
        elif mistake.carried:
            lines.append(
                ngettext(
                    "{n} later step follows from this, so it counts once.",
                    "{n} later steps follow from this, so it counts once.",
                    len(mistake.carried),
                )
            )
        return lines

    def _what_is_wrong(self, fault: Fault) -> str:
        merge = fault.merge
        spell = Spelling([fault.smallest, fault.distance], [merge.height.value])
        places = {
            "step": merge.step,
            "pair": self._pair((merge.a, merge.b)),
            "distance": spell(fault.distance),
            "written": merge.height.text,
            "closest": self._pair(fault.closest),
            "smallest": spell(fault.smallest),
        }
        if fault.right_pair:
            return gettext(
                "Step {step}: {pair} do merge, but at {distance}, not {written}.", **places
            )
        if fault.right_height:
            return gettext(
                "Step {step}: you merged {pair}, which are {distance} apart. "
                "{closest} are closer, at {smallest}.",
                **places,
            )
        return gettext(
            "Step {step}: you merged {pair}, which are {distance} apart (you wrote {written}). "
            "{closest} are closer, at {smallest}.",
            **places,
        )

    def _doubted(self, doubt: Doubt) -> list[str]:
        merge = doubt.merge
        close = gettext(
            "Step {step}: {pair} do merge, and {written} is close. "
            "But a common mistake gives that number too ({cause}).",
            step=merge.step,
            pair=self._pair((merge.a, merge.b)),
            written=merge.height.text,
            cause=doubt.rival.name,
        )
        again = gettext("Check your method, and work it out again with one more decimal.")
        return [close, rule_of(self.linkage), again]

    def _ties(self) -> list[str]:
        if not self.ties:
            return []
        lines = [
            gettext(
                "Step {step} is a tie. You merged {taken}; hcteach takes the first pair in reading "
                "order, {first}. Both are right.",
                step=tie.step,
                taken=self._pair(tie.taken),
                first=self._pair(tie.first),
            )
            for tie in self.ties[:SHOWN]
        ]
        if len(self.ties) > SHOWN:
            lines.append(
                ngettext(
                    "Ties went another way at {n} later step.",
                    "Ties went another way at {n} later steps.",
                    len(self.ties) - SHOWN,
                )
            )
        ours = record(self.data, self.linkage, self.metric)
        if set(self._members) == set(map(ours.members, range(len(self._members)))):
            return [*lines, gettext("The tree comes out the same.")]
        return [*lines, gettext("So your tree differs from hcteach's. The data allows both.")]


@dataclass(frozen=True, repr=False)
class Exercise:
    """Data to cluster, and the linkage to use."""

    data: Dataset
    linkage: Linkage

    def check(self, answer: object) -> Verdict:
        """Mark an answer to this exercise."""
        return check(self, answer)


def check(
    data: Data | Exercise,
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
            f"{limits.MARKED_POINTS:,}.",
            "Cluster a sample, such as data.sample(1000), and check that.",
        )
    merges = read_answer(answer, dataset)
    marks = follow_answer(dataset, rule, measure, merges)
    ties = tuple(marks.ties)
    # Only a program writes so many digits, and it may have been given single precision.
    from_a_program = any(0 < merge.height.unit < merge.height.value / 1e5 for merge in merges)
    if marks.faults and from_a_program and (stored := _in_single_precision(dataset)):
        marks = min(
            marks, follow_answer(stored, rule, measure, merges), key=lambda m: len(m.faults)
        )
    if not marks.faults:
        doubt = find_doubt(marks.right, marks.data, measure, merges, marks.rough)
        return Verdict(dataset, rule, measure, merges, (), 0, ties, doubt)
    # Each diagnosis reworks the answer in some twenty ways, which takes a while on large data.
    most = 20 if len(dataset) <= 200 else 1
    mistakes = tuple(islice(diagnose(marks.right, marks.data, measure, merges, marks.faults), most))
    unexplained = len(marks.faults) - sum(1 + len(mistake.carried) for mistake in mistakes)
    return Verdict(dataset, rule, measure, merges, mistakes, unexplained, ties)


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
    data: Data | Exercise, linkage: LinkageLike | None, metric: MetricLike
) -> tuple[Dataset, Linkage, Metric]:
    """The data, the linkage and the metric of an exercise, if they go together."""
    if isinstance(data, Exercise):
        linkage, data = linkage or data.linkage, data.data
    rule = as_linkage(linkage or "average")
    if not rule.built_in:
        raise InputError(
            f"Exercises use the built-in linkages: {', '.join(LINKAGES)}.",
            "To test a linkage that you wrote, use hc.check_linkage(data, your_function).",
        )
    dataset, measure = prepare(data, metric)
    require_compatible(rule, measure)
    return dataset, rule, measure
