import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import hcteach as hc
from hcteach.exercises.practice_run import PracticeRun
from tests.exercises.students import RULES

LINE = [10, 1, 5, 9]
A, B, C, D, AD = range(5)
grids = st.lists(st.tuples(st.integers(0, 4), st.integers(0, 4)), min_size=2, max_size=6)


@settings(max_examples=60)
@given(grids, st.sampled_from(list(RULES)), st.integers(0, 99))
def test_working_from_the_screen_with_any_tie_choice_is_always_right(points, linkage, seed):
    data, chance = hc.from_points(points), random.Random(seed)
    run = PracticeRun(data, linkage)
    while run.question:
        level, coming = run.history.levels[run.made : run.made + 2]
        screen = run.narrator.cells(run.made)
        a, b = chance.choice([coming.merged_ids, *coming.tie_ids])
        assert run.pick(b, a).tone == "right"
        assert run.history.merged[run.made - 1] == (a, b)
        for other in chance.sample(run.blank, len(run.blank)):
            i, j, k = map(level.ids.index, (a, b, other))
            old = float(screen[i][k]), float(screen[j][k]), float(screen[i][j])
            value = RULES[linkage](*old, *(len(level.clusters[x]) for x in (i, j, k)))
            assert run.enter(other, f"{value:.3f}").tone == "right"
    assert hc.check(data, run.history.tree, linkage).correct
    assert run.summary().revise == {}
    assert run.summary().right_first_time == len(points) * (len(points) - 1) // 2


def test_a_wrong_answer_gets_its_cause_then_a_hint_then_the_worked_step():
    run = PracticeRun(LINE)
    run.pick(A, D)
    first, second = run.enter(B, "9"), run.enter(B, "3")
    assert "complete linkage" in first.lines[0]
    assert "Hint" not in str(first)
    assert "(1 × d(A, B) + 1 × d(D, B)) / (1 + 1)" in second.lines[0]
    assert "8.5" not in f"{first}{second}"
    assert "(1 × 9 + 1 × 8) / 2 = 8.5" in run.show().lines
    assert run.blank == [C]
    summary = run.summary()
    assert (summary.right_first_time, summary.answered) == (1, 2)
    assert "Read again: Average linkage" in str(summary)


@pytest.mark.parametrize(
    ("linkage", "typed", "says"),
    [
        ("average", "8", "single linkage"),
        ("average", "17", "divide"),
        ("average", "4,5", "another cell"),
        ("average", "1", "just merged"),
        ("single", "8.5", "average linkage"),
        ("centroid", "72.25", "squares"),
        ("centroid", "8.25", "plain distances"),
        ("ward", "48.17", "sum of squares"),
        ("ward", "10", "rounded"),
        ("average", "31", "Try again"),
    ],
)
def test_a_wrong_cell_is_named(linkage, typed, says):
    run = PracticeRun(LINE, linkage)
    run.pick(A, D)
    reply = run.enter(B, typed)
    assert reply.tone == "wrong"
    assert says in reply.lines[0]


def test_the_distance_between_centroids_is_named():
    run = PracticeRun([(0, 0), (0, 6), (8, 3)])
    run.pick(A, B)
    assert "centroids" in run.enter(C, "8").lines[0]


def test_a_wrong_pair_is_named_and_the_right_one_is_kept_back():
    run = PracticeRun(LINE, "complete")
    reply = run.pick(A, B)
    assert "farthest" in reply.lines[0]
    assert "A and D" not in str(reply)
    assert run.made == 0
    run.pick(A, D), run.show(), run.show()
    assert "newest" in run.pick(AD, C).lines[0]


def test_a_typing_slip_is_no_mistake():
    run = PracticeRun(LINE)
    run.pick(A, D)
    assert "such as 6.5" in run.enter(B, "8..5").lines[0]
    run.enter(B, "8.5")
    assert run.summary().revise == {}


def test_moves_out_of_turn_and_too_many_points_are_refused():
    run = PracticeRun(LINE)
    for move in (lambda: run.enter(B, "1"), lambda: run.pick(A, A), lambda: run.pick(A, AD)):
        with pytest.raises(hc.InputError, match="now"):
            move()
    with pytest.raises(hc.InputError, match="sample"):
        PracticeRun(hc.datasets.iris())
