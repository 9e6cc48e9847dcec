"""Comparing a linkage that a student wrote with the built-in one, level by level."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from hcteach.clustering.agglomerative import agglomerate
from hcteach.clustering.history import History, Level
from hcteach.clustering.linkages import Linkage, LinkageLike
from hcteach.clustering.metrics import MetricLike
from hcteach.clustering.pairwise import distance_matrix
from hcteach.clustering.runs import record
from hcteach.clustering.shape import Pair
from hcteach.data.dataset import Array
from hcteach.data.points import Data
from hcteach.errors import InputError
from hcteach.exercises import causes
from hcteach.exercises.habits import Habit, other_rules
from hcteach.exercises.marking import setting
from hcteach.exercises.paper import Paper
from hcteach.exercises.written import PRINTED
from hcteach.language import gettext, isolated, joined, ngettext
from hcteach.narration.narrator import Narrator
from hcteach.narration.numbers import Spelling, number
from hcteach.tables import Table, Tabular

SHOWN_LEVELS = 15


@dataclass(frozen=True)
class Compared:
    """One of the student's levels, beside what a built-in linkage gives for the same merges."""

    level: Level
    height: float
    differs: tuple[int, float, float] | None  # in the new row: the column, their cell, and ours


@dataclass(frozen=True, repr=False, eq=False)
class LinkageVerdict(Tabular):
    """`levels` runs from the first merge to the end, or to the first matrix that differs."""

    linkage: Linkage
    levels: Sequence[Compared]  # none, if level 0 differs
    notes: tuple[str, ...]

    @property
    def step(self) -> int | None:
        """The first level whose matrix differs. None if none does."""
        return None if self.levels and not self.levels[-1].differs else len(self.levels)

    @property
    def correct(self) -> bool:
        return self.step is None

    def __bool__(self) -> bool:
        return self.correct

    def table(self) -> Table:
        rows = [["…"] * 5] if len(self.levels) > SHOWN_LEVELS else []
        for each in self.levels[-SHOWN_LEVELS:]:
            level = each.level
            pair = joined([isolated(level.history.name(c)) for c in level.merged_ids or ()])
            new_row = gettext("differs") if each.differs else gettext("same")
            heights = number(level.height or 0), number(each.height)
            rows.append([str(level.step), pair, new_row, *heights])
        linkage = self.linkage.title
        if self.correct:
            title = gettext("Your linkage agrees with {linkage} at every level.", linkage=linkage)
        else:
            title = gettext(
                "Your linkage differs from {linkage} at level {step}.",
                linkage=linkage,
                step=self.step,
            )
        header = [gettext("level"), gettext("merge"), gettext("new row"), gettext("your height")]
        return Table([*header, self.linkage.name] if rows else (), rows, title, self.notes, left=3)


def check_linkage(
    data: Data, own: LinkageLike, linkage: LinkageLike = "average", metric: MetricLike = "euclidean"
) -> LinkageVerdict:
    """Run your own linkage beside a built-in one, and compare their matrices at every level.

    `own` is any function that `agglomerate` takes as a linkage.

    >>> verdict = check_linkage([0, 2, 5, 9], lambda d_ac, d_bc: (d_ac + d_bc) / 2, "average")
    >>> verdict.step, verdict.notes[0]
    (2, 'From ABC to D your function gives 6, but average linkage gives 6.67.')
    """
    if not callable(own) and not isinstance(own, Linkage):
        raise InputError(
            f"Give your function first and the built-in linkage's name second, not {own!r} first.",
            'Write hc.check_linkage(data, my_linkage, "average").',
        )
    dataset, rule, measure = setting(data, linkage, metric)
    yours = agglomerate(dataset, own, measure)
    start = next(yours)
    if notes := _between_points(start, distance_matrix(dataset, measure), rule):
        return LinkageVerdict(rule, (), tuple(notes))
    compared = list(_beside(start, yours, rule))
    levels = [each.level for each in compared]
    rivals = [
        habit
        for habit in other_rules(Habit(lambda: start.distances, rule), measure, 0)
        if not any(each.differs for each in _beside(start, iter(levels), habit.linkage))
    ]
    if differs := compared[-1].differs:
        notes += _explained(levels[-1], rule, *differs)
        if rivals and rivals[0].cause:
            notes.append(rivals[0].cause.says)
    elif rivals:
        names = [habit.linkage.name for habit in rivals if habit.linkage.built_in]
        notes.append(
            ngettext(
                "On this data {names} linkage would pass too. Try {code}.",
                "On this data {names} linkage would pass too. Try {code}.",
                len(names),
                names=joined(names),
                code="hc.datasets.iris15()",
            )
        )
    return LinkageVerdict(rule, compared, tuple(notes))


def _between_points(start: Level, right: Array, rule: Linkage) -> list[str]:
    """A function of two clusters also fills the first matrix. What is wrong with it, if any."""
    wrong = np.argwhere(_differ(start.distances, right, right.max()))
    if len(wrong) == 0:
        return []
    a, b = wrong[0].tolist()
    return [
        *_wrong_cell(start.history, (a, b), rule, start.distances[a, b], right[a, b]),
        gettext("Between two single points, every built-in linkage gives their plain distance."),
    ]


def _differ(theirs: Array, ours: Array, scale: float) -> NDArray[np.bool_]:
    return ~np.isclose(theirs, ours, rtol=PRINTED, atol=PRINTED / 10 * scale)


def _beside(start: Level, levels: Iterator[Level], linkage: Linkage) -> Iterator[Compared]:
    """The built-in rule makes the student's merges, so that a tie cannot part the two runs.

    Only the new row can differ, since the matrices agreed at the level before.
    """
    history, paper = start.history, Paper(start.distances, linkage)
    scale = start.distances.max()
    for level in levels:
        pair = history.merged[level.step - 1]
        height = paper.distance(*pair)
        paper.merge(*pair)
        others = [cluster for cluster in level.ids if cluster != paper.newest]
        theirs = history.between(paper.newest, np.array(others, dtype=int))
        ours = paper.row(paper.newest)
        wrong = np.flatnonzero(_differ(theirs, ours, scale))
        differs = next(((others[i], float(theirs[i]), float(ours[i])) for i in wrong), None)
        yield Compared(level, height, differs)
        if differs:
            return


def _explained(level: Level, rule: Linkage, other: int, given: float, right: float) -> list[str]:
    history = level.history
    new = len(history.data) + level.step - 1
    lines = _wrong_cell(history, (new, other), rule, given, right)
    built_in = record(history.data, rule, history.metric)
    if built_in.merged[: level.step] == history.merged[: level.step]:
        lines[1:1] = Narrator(built_in).explain(new, other).lines
    return lines


def _wrong_cell(
    history: History, pair: Pair, rule: Linkage, given: float, right: float
) -> list[str]:
    spell = Spelling([given, right])
    a, b = (isolated(history.name(cluster)) for cluster in pair)
    lines = [
        gettext(
            "From {a} to {b} your function gives {given}, but {linkage} gives {right}.",
            a=a,
            b=b,
            given=spell(given),
            linkage=rule.title,
            right=spell(right),
        )
    ]
    if np.isclose(given, right**2, rtol=PRINTED, atol=0):
        lines.append(causes.SQUARED.says)
    return lines
