"""The wrong steps of an answer, and the mistakes behind them, each counted once."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice

from hcteach.clustering.linkages import Linkage
from hcteach.clustering.metrics import Metric
from hcteach.clustering.pairwise import distance_matrix
from hcteach.clustering.ties import clearly_below
from hcteach.data.dataset import Dataset
from hcteach.exercises import causes
from hcteach.exercises.answers import WrittenMerge
from hcteach.exercises.causes import Cause
from hcteach.exercises.habits import Habit, closest, wrong_habits
from hcteach.exercises.paper import Drift, Paper
from hcteach.exercises.written import differ

# Stands for a cell that the student made too large by an amount that we cannot know.
TOO_LARGE = 1e50


@dataclass(frozen=True)
class Fault:
    """A wrong step, and what the student's own earlier merges should have led to."""

    merge: WrittenMerge
    distance: float  # between the two clusters that they merged
    closest: tuple[int, int]
    smallest: float
    right_pair: bool
    right_height: bool
    looked_closest: bool  # to a student who works to one decimal


@dataclass(frozen=True)
class Mistake:
    """`causes` holds all that fit equally well, the likeliest first, or none if nothing fits."""

    fault: Fault
    causes: tuple[Cause, ...]
    carried: tuple[int, ...]  # the later wrong steps that follow from this one

    @property
    def step(self) -> int:
        return self.fault.merge.step


@dataclass(frozen=True)
class Doubt:
    """A height that would pass as rounded, in an answer that a named mistake gives too."""

    merge: WrittenMerge
    rival: Cause


@dataclass(frozen=True)
class Tie:
    """A step at which the answer took one tied pair, and reading order gives another."""

    step: int
    taken: tuple[int, int]
    first: tuple[int, int]


@dataclass(frozen=True)
class Marks:
    """What came of following an answer's merges in the right way."""

    data: Dataset
    right: Habit
    faults: list[Fault]
    ties: list[Tie]
    rough: dict[int, float]  # by step, the true heights that were not written precisely


def follow_answer(
    data: Dataset, linkage: Linkage, metric: Metric, merges: Sequence[WrittenMerge]
) -> Marks:
    """Make the student's own merges, and see at each step whether it was right."""
    distances = distance_matrix(data, metric)
    right = Habit(lambda: distances, linkage)
    rounding = right.drift(len(data), merges, decimals=1)
    faults, ties, rough = [], [], {}
    for paper, merge in right.follow(merges):
        first, taken = paper.closest(), (merge.a, merge.b)
        true = paper.distance(*taken)
        drifted = rounding is not None and rounding.gives(merge)
        right_pair = closest(paper, merge)
        right_height = drifted or right.gives_height(paper, merge)
        if not (right_pair and right_height):
            hidden = rounding is not None and rounding.hides(first, merge)
            fault = Fault(merge, true, first, paper.smallest(), right_pair, right_height, hidden)
            faults.append(fault)
        elif not merge.height.is_precise(true) and abs(merge.height.value - true) > paper.noise:
            rough[merge.step] = true
        if right_pair and set(taken) != set(first):
            ties.append(Tie(merge.step, taken, first))
    return Marks(data, right, faults, ties, rough)


def find_doubt(
    right: Habit,
    data: Dataset,
    metric: Metric,
    merges: Sequence[WrittenMerge],
    rough: dict[int, float],
) -> Doubt | None:
    """`rough` holds the true height at each step where the written one is only near it."""
    careful = right.drift(len(data), merges, decimals=2)
    rough = {s: true for s, true in rough.items() if not (careful and careful.gives(merges[s - 1]))}
    if not rough:
        return None
    whole = all(merge.height.unit >= 1 for merge in merges)
    for habit in wrong_habits(right, data, metric, merges, len(merges)):
        rounding = habit.drift(len(data), merges, decimals=1)
        unclear = []
        for paper, merge in habit.follow(merges):
            wrong = habit.writes(paper.distance(merge.a, merge.b), merge.step)
            roughly = whole and merge.height.is_rough(wrong) and habit.picks(paper, merge)
            if not (roughly or _gives(habit, paper, merge, rounding)):
                break
            if merge.step in rough and differ(wrong, rough[merge.step]):
                unclear.append(merge)
        else:
            if unclear and habit.cause:
                return Doubt(unclear[0], habit.cause)
    return None


def diagnose(
    right: Habit,
    data: Dataset,
    metric: Metric,
    merges: Sequence[WrittenMerge],
    faults: Sequence[Fault],
) -> Iterator[Mistake]:
    """The mistakes in order. Each takes with it the later wrong steps that it explains."""
    wrong = {fault.merge.step: fault for fault in faults}
    while wrong:
        fault = wrong[step := min(wrong)]
        reach: dict[Cause, int] = {}
        for habit in wrong_habits(right, data, metric, merges, step):
            rounding = habit.drift(len(data), merges, decimals=1)
            last = _fits_until(habit, merges, 1 if habit.needs == "all" else step, rounding)
            explained = sum(s <= last for s in wrong)
            if habit.cause and explained and (explained > 1 or _convinces(habit, merges, fault)):
                reach[habit.cause] = max(last, reach.get(habit.cause, 0))
        slip = max(_slip_until(right, merges, fault, low) for low in (True, False))
        best = max(reach.values(), default=step)
        found = tuple(cause for cause, last in reach.items() if last == best)
        followed = [s for s in wrong if s <= max(best, slip)]
        if fault.right_height and followed[-1] > best:
            found = ()  # A wrong cell hid the closest pair, and it shows in a later height.
        yield Mistake(fault, found or _rounding(fault), tuple(followed[1:]))
        for s in followed:
            del wrong[s]


def _fits_until(
    habit: Habit, merges: Sequence[WrittenMerge], step: int, rounding: Drift | None = None
) -> int:
    """The last step of the unbroken run, from `step` on, that the habit gives."""
    for paper, merge in islice(habit.follow(merges), step - 1, None):
        if not _gives(habit, paper, merge, rounding):
            return merge.step - 1
    return len(merges)


def _gives(habit: Habit, paper: Paper, merge: WrittenMerge, rounding: Drift | None) -> bool:
    return habit.gives(paper, merge) or bool(rounding and rounding.hides(paper.closest(), merge))


def _convinces(habit: Habit, merges: Sequence[WrittenMerge], fault: Fault) -> bool:
    """Whether to name a habit that gives only this one of the wrong steps.

    With so many habits to try, one of them often gives a short number by chance.
    """
    if habit.picks is not closest:
        return True
    step, height = fault.merge.step, fault.merge.height
    to_the_end = _fits_until(habit, merges, step) == len(merges)
    if fault.right_height:
        # A pair that another linkage would merge, at the right height, shows nothing by itself.
        return to_the_end
    if height.unit <= 0.01:
        return to_the_end or habit.needs == "step"
    # A short number counts only if no other step speaks against the habit.
    if _fits_until(habit, merges, 1) < len(merges):
        return False
    paper, _ = next(islice(habit.follow(merges), step - 1, None))
    exact = height.equals(habit.writes(paper.distance(fault.merge.a, fault.merge.b), step))
    unusual = habit.needs == "rest" and habit.linkage.name in ("median", "ward", "ward.D")
    return exact or (height.unit < 1 and not unusual)


def _slip_until(right: Habit, merges: Sequence[WrittenMerge], fault: Fault, low: bool) -> int:
    """How far one wrong cell explains the answer, if the student carried it on correctly.

    Either the merged pair's cell held the height that they wrote, or the closest pair's cell was
    too large (or overlooked). The second shows only when those clusters do merge.
    """
    step = fault.merge.step
    doubted: set[int] = set()  # the two clusters that now hold the ends of the cell
    pairs = zip(right.follow(merges), right.follow(merges), strict=True)
    for (paper, merge), (truth, _) in islice(pairs, step - 1, None):
        written, pair = merge.height.value, {merge.a, merge.b}
        if merge.step == step and low:
            paper.write(merge.a, merge.b, written)
        elif merge.step == step and not fault.right_pair:
            paper.write(*fault.closest, TOO_LARGE)
            doubted = set(fault.closest)
        elif pair == doubted:
            true = truth.distance(merge.a, merge.b)
            if clearly_below(true, written) or right.gives_height(truth, merge):
                paper.write(merge.a, merge.b, written)
        if not right.gives(paper, merge):
            return merge.step - 1
        doubted = {paper.newest + 1 if cluster in pair else cluster for cluster in doubted}
    return len(merges)


def _rounding(fault: Fault) -> tuple[Cause, ...]:
    height = fault.merge.height
    looked_tied = fault.looked_closest or (fault.right_height and height.fits(fault.smallest))
    if looked_tied and not fault.right_pair and not height.equals(fault.distance):
        return (causes.NEAR_TIE,)
    if fault.right_pair and height.is_rough(fault.distance):
        return (causes.ROUNDED,)
    return ()
