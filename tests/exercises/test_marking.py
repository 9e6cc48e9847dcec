import json
import math
import random
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.cluster.hierarchy import linkage as scipy_linkage
from scipy.spatial.distance import pdist, squareform

import hcteach as hc
from tests.exercises.students import RULES, by_hand, farthest, first_difference, grow_newest

LINE = [10, 1, 5, 9]
HCLUST = json.loads((Path(__file__).parents[1] / "reference/hclust.json").read_text())
grids = st.lists(st.tuples(st.integers(0, 4), st.integers(0, 4)), min_size=2, max_size=9)


def scattered(seed, n=6):
    points = np.random.default_rng(seed).uniform(0, 20, (n, 2))
    return hc.from_points(points), squareform(pdist(points))


def causes_of(verdict):
    return [cause.key for cause in verdict.mistakes[0].causes]


@settings(max_examples=150)
@given(grids, st.sampled_from(list(RULES)), st.integers(0, 99))
def test_the_engines_answer_is_correct_under_any_tie_choice(points, linkage, seed):
    data, chance, choices = hc.from_points(points), random.Random(seed), {}
    for step in range(1, len(points)):
        level = list(hc.agglomerate(data, linkage, choose=choices))[step]
        if other := chance.choice([None, *level.ties]):
            choices[step] = other
    levels = list(hc.agglomerate(data, linkage, choose=choices))
    verdict = hc.check(data, levels, linkage)
    assert verdict.correct
    assert [tie.step for tie in verdict.ties] == list(choices)
    replayed = hc.agglomerate(data, linkage, choose=verdict.choices)
    assert [level.merged for level in replayed] == [level.merged for level in levels]


@pytest.mark.parametrize("linkage", RULES)
def test_scipys_and_rs_trees_for_iris_petals(linkage):
    petals = hc.datasets.iris_petals()
    from_r = HCLUST["iris_petal"]["euclidean"]
    from_r = from_r[{"weighted": "mcquitty", "ward": "ward.D2"}.get(linkage, linkage)]
    for answer in (scipy_linkage(petals.values, linkage), from_r):
        verdict = hc.check(petals, answer, linkage)
        assert verdict.correct
        assert "is a tie" in str(verdict)
        heights = hc.cluster(petals, linkage, choose=verdict.choices).heights
        assert heights == pytest.approx([merge.height.value for merge in verdict.merges])


def test_rs_ward_d_is_named_when_ward_was_asked():
    answer, petals = HCLUST["iris_petal"]["euclidean"]["ward.D"], hc.datasets.iris_petals()
    assert hc.check(petals, answer, "ward.D").correct
    assert hc.check(petals, answer, "ward").cause == "ward.D linkage"


def test_a_tie_taken_differently_is_told_and_can_be_replayed():
    verdict = hc.check(LINE, [("A", "D", 1), ("B", "C", 4), ("AD", "BC", 4)], "single")
    assert (verdict.correct, verdict.step) == (True, None)
    assert "Step 2 is a tie. You merged B and C" in str(verdict)
    player = verdict.replay()
    player.step = 2
    assert player.level.clusters == ((0, 3), (1, 2))


def test_a_wrong_answer_is_false_and_cannot_be_replayed():
    verdict = hc.check(LINE, [("A", "D", 1), ("B", "C", 4), ("AD", "BC", 7.3)])
    assert (bool(verdict), verdict.step, verdict.cause) == (False, 3, None)
    assert "at 6.5, not 7.3" in str(verdict)
    with pytest.raises(hc.InputError, match="step 3"):
        verdict.replay()


def test_an_unfinished_answer():
    assert hc.check(LINE, []).step == 1
    verdict = hc.check(LINE, [("A", "D", 1)])
    assert (verdict.correct, verdict.step, verdict.mistakes) == (False, 2, ())


@pytest.mark.parametrize("decimals", [2, 3])
@pytest.mark.parametrize("linkage", RULES)
def test_rounding_at_every_step_is_accepted(linkage, decimals):
    for seed in range(25):
        task = hc.problem(seed, 6, linkage, form="points")
        exact = squareform(pdist(task.data.values))
        answer = by_hand(exact, linkage, note=lambda step, pair, d: round(d, decimals))
        if [m[:2] for m in answer] == [m[:2] for m in by_hand(exact, linkage)]:
            typed = [(a, b, f"{height:.{decimals}f}") for a, b, height in answer]
            assert task.check(typed).correct, seed


SIMILAR = [[1, 0.9, 0.2, 0.3], [0.9, 1, 0.1, 0.4], [0.2, 0.1, 1, 0.7], [0.3, 0.4, 0.7, 1]]
FOUR = "20 60 100 90 / 50 90 80 / 40 50 / 30"


@pytest.mark.parametrize(
    ("data", "linkage", "answer", "step", "cause"),
    [
        (LINE, "complete", "A B 9, AB D 8, ABD C 5", 1, "farthest"),
        (hc.datasets.italian_cities(), "single", "MI TO 138, MI+TO FI 295", 2, "newest"),
        (
            hc.from_distances(FOUR),
            "average",
            "A B 20, D E 30, C DE 45, AB CDE 72.5",
            4,
            "weighted linkage",
        ),
        ([(0, 0), (0, 6), (8, 3)], "average", "A B 6, AB C 8", 2, "centroid linkage"),
        (LINE, "average", "A D 1, B C 4, AD BC 9", 3, "complete linkage"),
        (LINE, "average", "A D 1, AD C 4, ACD B 4", 2, "single linkage"),
        ([(0, 0), (0, 2), (3, 6)], "single", "A B 2, AB C 7", 2, "manhattan metric"),
        (LINE, "average", "A D 1, B C 16, AD BC 42.25", 2, "squared"),
        (hc.datasets.five_objects(), "single", "C E 1, A CE 2, B D 3, ACE BD 4", 1, "step numbers"),
        (LINE, "average", "A D 0.5, B C 2, AD BC 3.25", 1, "halved"),
        (
            hc.from_similarities(SIMILAR),
            "single",
            "B C 0.1, A BC 0.2, ABC D 0.3",
            1,
            "similarities",
        ),
        (hc.from_similarities(SIMILAR), "single", "B C 0.9", 1, "similarities"),
        (
            hc.from_similarities(SIMILAR),
            "single",
            "A B .9, C D .7, AB CD .4",
            1,
            "similarity heights",
        ),
        ([0, 2, 10], "centroid", "A B 2, AB C 8.5", 2, "unsquared"),
        ([0, 2, 10], "ward", "A B 4, AB C 108", 1, "squared"),
        ([0, 2, 10], "ward", "A B 2, AB C 54", 2, "sum of squares"),
        ([0, 2, 10], "ward", "A B 2, AB C 11.333", 2, "ward.D linkage"),
        (LINE, "average", "A D 1, B C 4, AD BC 7", 3, "rounded"),
        ([0, 1.414, 2.825], "single", "A B 1.41, AB C 1.41", 1, "near tie"),
    ],
)
def test_the_usual_mistakes_are_named(data, linkage, answer, step, cause):
    verdict = hc.check(data, [merge.split() for merge in answer.split(",")], linkage)
    assert (verdict.step, verdict.cause, len(verdict.mistakes)) == (step, cause, 1)
    assert verdict.mistakes[0].causes[0].says in str(verdict)


@pytest.mark.filterwarnings("ignore:.*suspiciously")
def test_a_square_matrix_given_to_scipy():
    five, similar = hc.datasets.five_objects(), hc.from_similarities(SIMILAR)
    for data, square in ((five, five.distances), (similar, SIMILAR)):
        for method in ("average", "single"):
            verdict = hc.check(data, scipy_linkage(square, method))
            assert (verdict.step, verdict.cause) == (1, "square matrix")


def heights(change):
    return lambda data, d, rule: [
        (a, b, change(step, h)) for step, (a, b, h) in enumerate(by_hand(d, rule), 1)
    ]


PLANTED = {
    "farthest": lambda data, d, rule: by_hand(d, rule, farthest),
    "newest": lambda data, d, rule: by_hand(d, rule, grow_newest),
    "squared": heights(lambda step, h: h * h),
    "halved": heights(lambda step, h: h / 2),
    "step numbers": heights(lambda step, h: float(step)),
    "square matrix": lambda data, d, rule: by_hand(squareform(pdist(d)), rule),
    "standardized": lambda data, d, rule: by_hand(
        squareform(pdist(data.standardized().values)), rule
    ),
    **{
        f"{ours} metric": lambda data, d, rule, m=theirs: by_hand(
            squareform(pdist(data.values, m)), rule
        )
        for ours, theirs in [("manhattan", "cityblock"), ("maximum", "chebyshev")]
    },
    **{f"{other} linkage": lambda data, d, rule, o=other: by_hand(d, o) for other in RULES},
}


@pytest.mark.parametrize("cause", PLANTED)
def test_each_planted_mistake_is_found_at_its_step_named_and_counted_once(cause):
    found = 0
    for seed in range(28):
        (data, matrix), rule = scattered(seed), list(RULES)[seed % len(RULES)]
        answer = PLANTED[cause](data, matrix, rule)
        verdict = hc.check(data, answer, rule)
        assert verdict.step == first_difference(answer, by_hand(matrix, rule)), seed
        if verdict.step:
            assert cause in causes_of(verdict), seed
            assert len(verdict.mistakes) == 1, seed
            found += 1
    assert found >= 10


@pytest.mark.parametrize("linkage", RULES)
def test_one_slip_carried_on_counts_once_and_gets_no_false_cause(linkage):
    carried = 0
    for seed in range(40):
        (data, matrix), chance = scattered(seed), random.Random(seed)
        cells = []
        by_hand(matrix, linkage, note=lambda *cell, cells=cells: cells.append(cell[:2]) or cell[2])
        slip, factor = chance.choice(cells), chance.choice([0.31, 0.83, 1.37, 2.9])

        def slipped(step, pair, d, slip=slip, factor=factor):
            return d * factor if (step, pair) == slip else d

        verdict = hc.check(data, by_hand(matrix, linkage, note=slipped), linkage)
        assert len(verdict.mistakes) <= 1, seed
        if verdict.mistakes:
            carried += len(verdict.mistakes[0].carried)
            if not verdict.mistakes[0].fault.right_height:
                # Under min and max, a wrong cell can let through the other rule's number.
                swapped = {"single": "complete linkage", "complete": "single linkage"}
                assert verdict.cause in (None, swapped.get(linkage)), seed
    assert carried > 0


def test_two_separate_slips_count_twice():
    answer = [("C", "E", 2.6), ("B", "D", 5), ("A", "CE", 7.7), ("ACE", "BD", "49/6")]
    verdict = hc.check(hc.datasets.five_objects(), answer)
    assert [mistake.step for mistake in verdict.mistakes] == [1, 3]
    assert "2 mistakes" in str(verdict)


def test_a_rule_taken_up_halfway_is_named():
    # Complete linkage for two updates, and then the smaller of the two old cells.
    answer = [("C", "E", 2), ("B", "D", 5), ("A", "BD", 9), ("ABD", "CE", 10)]
    assert hc.check(hc.datasets.five_objects(), answer, "complete").cause == "single linkage"


def test_a_problem_brings_its_own_linkage():
    task = hc.problem(3, linkage="complete")
    assert hc.check(task, hc.cluster(task.data, "complete")).correct
    assert not hc.check(task, hc.cluster(task.data, "average")).correct


def test_limits_and_own_linkages_are_refused_with_a_way_out():
    with pytest.raises(hc.InputError, match="sample"):
        hc.check(np.arange(3001), [])
    with pytest.raises(hc.InputError, match="check_linkage"):
        hc.check(LINE, [], lambda d_ac, d_bc: d_ac)


@pytest.mark.parametrize("metric", ["euclidean", "cityblock", "chebyshev", "cosine"])
def test_scipys_answer_is_correct_on_grids_full_of_ties(metric):
    for seed in range(42):
        points = np.random.default_rng(seed).integers(1, 5, (14, 2)) / 10
        rule = list(RULES)[seed % (7 if metric == "euclidean" else 4)]
        assert hc.check(points, scipy_linkage(points, rule, metric), rule, metric).correct, seed


@pytest.mark.parametrize("linkage", RULES)
def test_working_to_one_decimal_is_no_mistake_whichever_way_a_half_goes(linkage):
    def half_up(step, pair, d):
        return math.floor(d * 10 + 0.5) / 10

    outcomes = []
    for seed in range(20):
        task = hc.problem(seed, 7, linkage, form="points")
        exact = squareform(pdist(task.data.values))
        for note in (half_up, lambda step, pair, d: round(d, 1)):
            answer = by_hand(exact, linkage, note=note)
            if [m[:2] for m in answer] == [m[:2] for m in by_hand(exact, linkage)]:
                verdict = task.check(answer)
                assert verdict.correct or (verdict.cause, verdict.mistakes) == ("unclear", ()), seed
                outcomes.append(verdict.correct)
                *start, (a, b, last) = answer
                assert not task.check([*start, (a, b, round(last + 0.4, 1))]).correct, seed
    assert np.mean(outcomes) > 0.7


def test_one_decimal_excuses_only_those_who_worked_to_one_decimal():
    data = hc.from_distances("1.02 2.25 / 2.25")
    assert hc.check(data, [("A", "B", "1.0"), ("AB", "C", "2.3")]).correct
    drifting = hc.from_distances("1.02 2.15 / 6.25")  # (2.2 + 6.3) / 2 rounds to 4.3, for 4.2
    assert hc.check(drifting, [("A", "B", "1.0"), ("AB", "C", "4.3")]).correct
    assert not hc.check(drifting, [("A", "B", "1.02"), ("AB", "C", "4.3")]).correct
    close = hc.from_distances("1.02 2.15 / 2.25")  # 2.3 is also the larger old cell
    assert hc.check(close, [("A", "B", "1.0"), ("AB", "C", "2.3")]).cause == "unclear"


def test_a_slip_of_chance_size_is_seldom_blamed_on_a_habit():
    blamed = []
    for seed in range(140):
        linkage, chance = list(RULES)[seed % len(RULES)], random.Random(seed)
        task = hc.problem(seed, 6, linkage, form="matrix")
        *cell, height = chance.choice(by_hand(task.data.distances, linkage))
        slips = {tuple(cell): round(height * chance.uniform(0.7, 1.3), seed % 2)}
        answer = by_hand(
            task.data.distances, linkage, note=lambda _, pair, d, s=slips: s.get(pair, round(d, 2))
        )
        blamed.append(task.check(answer).cause not in (None, "rounded", "near tie"))
    # Some slips give, number for number, the answer of a student who has the habit.
    assert sum(blamed) <= 4


def test_a_linkage_that_the_other_steps_speak_against_is_not_blamed():
    # Single linkage has 10 at step 3 too, but it has neither the 2.5 before nor the 35.75 after.
    answer = [("A", "B", 1), ("AB", "C", 2.5), ("ABC", "D", 10), ("ABCD", "E", 35.75)]
    verdict = hc.check([0, 1, 3, 13, 40], answer)
    assert (verdict.step, verdict.cause) == (3, None)


@pytest.mark.filterwarnings("ignore:.*suspiciously")
@pytest.mark.parametrize("metric", ["cosine", "correlation"])
def test_similarities_are_named_when_the_metric_is_one_minus_them(metric):
    points = np.random.default_rng(0).normal(size=(8, 5))
    similar = 1 - pdist(points, metric)  # some are negative
    right = scipy_linkage(points, "average", metric)
    right[:, 2] = 1 - right[:, 2]
    for answer, cause in [
        (scipy_linkage(similar, "average"), "similarities"),
        (right, "similarity heights"),
        (scipy_linkage(squareform(similar) + np.eye(8), "average"), "square matrix"),
    ]:
        verdict = hc.check(points, answer, metric=metric)
        assert (verdict.cause, len(verdict.mistakes)) == (cause, 1)


def test_a_tree_or_levels_of_shuffled_rows_are_matched_by_label():
    data = hc.datasets.five_objects()
    shuffled = data.take([3, 0, 4, 2, 1])
    assert hc.check(data, hc.cluster(shuffled)).correct
    assert hc.check(data, hc.agglomerate(shuffled)).correct
    with pytest.raises(hc.InputError, match="clusters 4 points, and the data has 5"):
        hc.check(data, hc.cluster(LINE))


def test_a_generator_that_was_partly_used_is_named():
    levels = hc.agglomerate(LINE)
    next(levels), next(levels)
    with pytest.raises(hc.InputError, match="Level 1 is missing"):
        hc.check(LINE, levels)


def test_points_named_by_numbers_keep_their_names_inside_a_tuple():
    data = hc.from_points([1, 2, 4, 8], labels=[1, 2, 3, 4])
    assert hc.check(data, [(1, 2, 1), ((1, 2), 3, 2.5), ((1, 2, 3), 4, 5.67)]).correct


@pytest.mark.parametrize("mark", ",.")
def test_a_comma_or_a_point_may_stand_between_thousands(mark):
    answer = [("A", "B", f"1{mark}200"), ("AB", "C", f"4{mark}400")]
    assert hc.check([0, 1200, 5000], answer).correct
    assert hc.check([0, 1.2, 5], answer).correct
    assert hc.check([0, 1200, 5002], answer).step == 2


def test_a_wrong_rule_worked_to_one_decimal_is_named_and_counts_once():
    for seed in range(40):
        task = hc.problem(seed, 5 + seed % 2, "ward")
        exact = squareform(pdist(task.data.values))
        verdict = task.check(by_hand(exact, "centroid", note=lambda step, pair, d: round(d, 1)))
        assert len(verdict.mistakes) == 1, seed
        assert "centroid linkage" in causes_of(verdict), seed


def test_a_python_float_is_never_in_thousands():
    assert not hc.check([0, 1234], [("A", "B", 1.234)])


@pytest.mark.parametrize("linkage", RULES)
def test_scipys_trees_of_single_precision_data_are_correct(linkage):
    x = np.float32([[64.1], [64.2], [69]])
    assert hc.check(x, scipy_linkage(x, linkage), linkage)
    for seed in range(30):
        chance = np.random.default_rng(seed)
        x = np.float32(chance.integers(0, 30, (12, 1 + seed % 3)) / 10 + 4 ** (seed % 7))
        if seed % 5 == 0:
            x += chance.random(x.shape, np.float32)
        metric = "euclidean"
        if linkage in ("single", "complete", "average", "weighted"):
            metric = ["euclidean", "cityblock", "chebyshev", "sqeuclidean"][seed % 4]
        tree = scipy_linkage(x, linkage, metric)
        for data in (x, hc.from_points(x), pd.DataFrame(x)):
            assert hc.check(data, tree, linkage, metric).correct, seed
        tree[-1, 2] *= 1.05
        assert hc.check(x, tree, linkage, metric).step == 11, seed


def test_single_precision_keeps_ties_and_causes_and_excuses_nothing_else():
    x = np.float32([[64.1], [64.2], [64.3], [69]])
    tree = scipy_linkage(x, "average")
    verdict = hc.check(x, tree)
    assert hc.cluster(x, choose=verdict.choices).heights == pytest.approx(tree[:, 2], abs=1e-5)
    wrong = hc.check(x, scipy_linkage(x, "complete"))
    assert (wrong.step, wrong.cause) == (2, "complete linkage")
    # Single precision cannot hold these times, so a tree of what is left of them is wrong.
    times = np.array([[1_700_000_001.5], [1_700_000_100.5], [1_700_000_900.5], [1_700_009_000]])
    assert hc.check(times, scipy_linkage(np.float32(times), "average")).step == 1
