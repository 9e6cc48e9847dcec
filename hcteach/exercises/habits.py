"""Ways of running the algorithm, the right one and the usual wrong ones.

To name a mistake, we work through the student's own merges in each wrong way, and see which
gives their numbers.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from itertools import product
from typing import Literal

import numpy as np

from hcteach.clustering import linkages
from hcteach.clustering.linkages import LINKAGES, Linkage
from hcteach.clustering.metrics import EUCLIDEAN, METRICS, SUPPLIED, Metric
from hcteach.clustering.pairwise import cross_distances, distance_matrix
from hcteach.clustering.ties import clearly_below
from hcteach.data.dataset import Array, Dataset
from hcteach.errors import InputError
from hcteach.exercises import causes
from hcteach.exercises.answers import WrittenMerge
from hcteach.exercises.causes import Cause
from hcteach.exercises.paper import Drift, Paper

# The rules that people work by hand, and so can fall into halfway through.
BY_HAND = (linkages.AVERAGE, linkages.WEIGHTED, linkages.SINGLE, linkages.COMPLETE)
MOST_BY_HAND = 20
ONE_MINUS_SIMILARITY = ("cosine", "correlation", "matching", "jaccard", "gower", "nmi")


def closest(paper: Paper, merge: WrittenMerge) -> bool:
    return not clearly_below(paper.smallest(), paper.distance(merge.a, merge.b))


def farthest(paper: Paper, merge: WrittenMerge) -> bool:
    return not clearly_below(paper.distance(merge.a, merge.b), paper.largest())


def nearest_to_newest(paper: Paper, merge: WrittenMerge) -> bool:
    grows = merge.step > 1 and paper.newest in (merge.a, merge.b)
    distance = paper.distance(merge.a, merge.b)
    return grows and not clearly_below(paper.row(paper.newest).min(), distance)


def as_it_is(distance: float, step: int) -> float:
    return distance


@dataclass(frozen=True)
class Habit:
    """Where the matrix comes from, how it is updated, which pair merges and what is written."""

    distances: Callable[[], Array]
    linkage: Linkage
    cause: Cause | None = None
    picks: Callable[[Paper, WrittenMerge], bool] = closest
    writes: Callable[[float, int], float] = as_it_is
    switch: tuple[int, Linkage] | None = None  # from this step on, another rule updates
    # What must fit before the habit is named: one step, all from that step on, or every step.
    needs: Literal["step", "rest", "all"] = "all"

    def follow(self, merges: Sequence[WrittenMerge]) -> Iterator[tuple[Paper, WrittenMerge]]:
        """Each merge, with the paper as it stands just before it."""
        paper = Paper(self.distances(), self.linkage)
        for merge in merges:
            yield paper, merge
            switched = self.switch[1] if self.switch and merge.step >= self.switch[0] else None
            paper.merge(merge.a, merge.b, switched)

    def drift(self, n: int, merges: Sequence[WrittenMerge], decimals: int) -> Drift | None:
        """How far the cells may have drifted, if these merges were worked to so many decimals."""
        short = all(merge.height.unit >= 10.0**-decimals for merge in merges)
        plain = self.picks is closest and self.writes is as_it_is and not self.switch
        if plain and n <= MOST_BY_HAND and short:
            return Drift(self.distances(), self.linkage, merges, decimals)
        return None

    def gives_height(self, paper: Paper, merge: WrittenMerge) -> bool:
        carried = not merge.of_points and self.linkage.measures not in ("nearest", "farthest")
        written = self.writes(paper.distance(merge.a, merge.b), merge.step)
        noise = abs(merge.height.value - written) <= paper.noise
        return noise or merge.height.fits(written, carried=carried)

    def gives(self, paper: Paper, merge: WrittenMerge) -> bool:
        return self.gives_height(paper, merge) and self.picks(paper, merge)


def wrong_habits(
    right: Habit, data: Dataset, metric: Metric, merges: Sequence[WrittenMerge], step: int
) -> Iterator[Habit]:
    """The habits that could explain a wrong `step`, the likeliest first."""
    if similarity := similarity_behind(data, metric):
        yield from _with_similarities(right, similarity)
    yield replace(right, cause=causes.farthest(right.linkage), picks=farthest, needs="step")
    yield replace(right, cause=causes.NEWEST, picks=nearest_to_newest, needs="step")
    yield from _other_heights(right)
    yield from other_rules(right, metric, step if len(data) <= MOST_BY_HAND else 0)
    yield from _other_distances(right, data, metric, merges[0])


def similarity_behind(data: Dataset, metric: Metric) -> Callable[[Array], Array] | None:
    """How to turn the distances back into similarities, if that is where they come from."""
    return (lambda d: 1 - d) if metric.name in ONE_MINUS_SIMILARITY else data.similarity


def _with_similarities(right: Habit, similarity: Callable[[Array], Array]) -> Iterator[Habit]:
    def similar(distance: float, step: int) -> float:
        return float(similarity(np.array(distance)))

    least_similar = replace(right, cause=causes.SIMILARITIES, needs="step")
    yield replace(least_similar, distances=lambda: similarity(right.distances()))
    yield replace(least_similar, picks=farthest)
    yield replace(least_similar, picks=farthest, writes=similar)
    yield replace(right, cause=causes.SIMILAR_HEIGHTS, writes=similar)


def _other_heights(right: Habit) -> Iterator[Habit]:
    yield replace(right, cause=causes.SQUARED, writes=lambda distance, step: distance**2)
    yield replace(right, cause=causes.HALVED, writes=lambda distance, step: distance / 2)
    yield replace(right, cause=causes.STEP_NUMBERS, writes=lambda distance, step: step)
    if right.linkage is linkages.WARD:
        yield replace(right, cause=causes.RISE, writes=lambda distance, step: distance**2 / 2)


def other_rules(right: Habit, metric: Metric, switches_before: int) -> Iterator[Habit]:
    """Each other linkage, used from the start or taken up at a step before the given one."""
    asked = right.linkage
    straight = metric.p == 2 or metric is SUPPLIED
    if asked.squared and asked is not linkages.WARD:  # for Ward, that is the linkage ward.D
        plain = replace(asked, squared=False)
        yield replace(right, cause=causes.UNSQUARED, linkage=plain, needs="rest")
    for used in dict.fromkeys([*BY_HAND, *LINKAGES.values()]):
        if used is not asked and (straight or not used.squared):
            cause = causes.other_linkage(used, asked)
            slips = used in BY_HAND and asked in BY_HAND  # a person may do so for a single cell
            yield replace(right, cause=cause, linkage=used, needs="step" if slips else "rest")
    # The later the switch, the fewer wrong updates it supposes.
    for since, used in product(range(switches_before - 1, 1, -1), BY_HAND):
        if asked in BY_HAND and used is not asked:
            cause = causes.other_linkage(used, asked)
            yield replace(right, cause=cause, switch=(since, used), needs="rest")


def _other_distances(
    right: Habit, data: Dataset, metric: Metric, first: WrittenMerge
) -> Iterator[Habit]:
    """A whole matrix is worked out only if it gives the first height."""
    sources = []
    if data.values is not None:
        others = [other for other in METRICS.values() if other.p != metric.p or not other.p]
        sources += [
            (causes.other_metric(other, metric), data, other)
            for other in others
            if other is not metric and other.name != "minkowski"
        ]
        with suppress(InputError):
            sources.append((causes.STANDARDIZED, data.standardized(), metric))
    squares = [right.distances()]
    if similarity := similarity_behind(data, metric):
        squares.append(similarity(squares[0]))
    sources += [
        (causes.SQUARE_MATRIX, Dataset(data.labels, square.copy(), columns=data.labels), EUCLIDEAN)
        for square in squares
    ]
    for cause, points, measure in sources:
        try:
            distance = cross_distances(points, measure, [first.a], [first.b]).item()
        except InputError:
            continue  # This metric is not defined for the data, so the student did not use it.
        if first.height.fits(distance):
            habit = replace(right, cause=cause, distances=partial(distance_matrix, points, measure))
            yield habit
            if cause is causes.SQUARE_MATRIX:  # SciPy's default, for those who name no method
                yield replace(habit, linkage=linkages.SINGLE)
