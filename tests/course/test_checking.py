"""A wrong answer is told its cause, and no answer at all can make a check raise."""

import subprocess
import sys
from itertools import combinations
from math import dist

import numpy as np
import pytest
from scipy.cluster.hierarchy import linkage
from scipy.spatial.distance import cdist, squareform

import hcteach as hc
from hcteach import course
from hcteach.course.checking import EXERCISES
from hcteach.course.kinds import number

START = [("B", "E", 2), ("A", "C", 3)]
MISTAKES = [
    ("1.1", 5, "nearest pair"),
    ("1.1", 7, "farthest pair"),
    ("1.1", 12, "sum of the two"),
    ("1.1", (6, 5), "a point, not a comma"),
    ("1.2", [*START, ("AC", "BE", 5), ...], "single linkage"),
    ("1.2", [*START, ..., ...], "stops early"),
    ("1.2", [*START, ("AC", "BX", 7.5), ...], "X"),
    ("1.3", 0.32, "smaller one"),
    ("1.3", 0.37, "their mean"),
    ("1.3", 0.24, "inside the cluster"),
    ("2.1", 13, "straight line"),
    ("2.1", 12, "largest difference"),
    ("2.1", 11, "Drop the sign"),
    ("2.2", "a", "counts for more"),
    ("2.2", "d", 'from "a" to "c"'),
    ("2.3", 3, "Hamming count"),
    ("2.3", 0.25, "similarity"),
    ("3.1", 7, "nearest pair, B–D"),
    ("3.2", 6, "weighted linkage"),
    ("3.2", 4, "wrong way round"),
    ("3.3", 24, "rise in the sum"),
    ("3.3", 4.9, "Double the rise"),
    ("3.3", 7.21, "whole sum of squares"),
    ("3.3", 7.33, "ward.D"),
    ("3.3", 7, "more decimals"),
    ("4.1", 720, "may not cross"),
    ("4.2", 2, "a cluster too"),
    ("4.3", 350, "the right bar"),
    ("4.3", 400, "real distance"),
    ("4.3", 680.8, "top of the tree"),
    ("5.1", "E", "another point"),
    ("5.1", "ABC", "points that stay"),
    ("5.1", "CDE", "Too many"),
    ("5.1", "AB", "farthest from the others"),
    ("5.2", 4, "gap between the two parts"),
    ("6.1", -0.6, "sign is wrong"),
    ("6.1", 0.78, "not the farthest"),
    ("6.3", 3, "firstSEmax"),
    ("6.3", 4, "largest gap"),
    ("6.2", "a", "pure noise"),
    ("7.1", 0.1, "1 − |r|"),
    ("7.2", lambda s: linkage(s, "average"), "squareform"),
    ("7.2", lambda s: linkage(squareform(s, checks=False), "average"), "imilarit"),
    ("7.2", lambda s: linkage(squareform(1 - s)), "single linkage"),
    ("7.2", lambda s: linkage(squareform(s)), "stopped with ValueError"),
    ("8.1", lambda d, c: divmod(d.argmin(), len(d)), "leave out the diagonal"),
    ("8.1", lambda d, c: max(combinations(c, 2), key=d.__getitem__), "farthest pair"),
    ("8.1", lambda d, c: min(combinations(range(len(d)), 2), key=d.__getitem__), "already merged"),
    ("8.1", lambda d, c: d[d > 0].min(), "1 looks like a distance"),
    ("8.1", lambda d, c: c[0], "numbers of two clusters"),
    ("8.2", lambda points: linkage(points, "single"), "single linkage"),
    ("8.2", lambda points: linkage(points, "weighted"), "weighted linkage"),
    ("8.2", lambda points: linkage(points, "centroid"), "centroid"),
    ("8.3", 200, "O(n²)"),
    ("A.1", dist, "Euclidean"),
    ("A.1", lambda p, q: abs(sum(p - q)), "absolute value"),
    ("A.1", lambda p, q: abs(p - q), "one number"),
    ("A.1", lambda p, q: abs(p - q)[:2].sum(), "every column"),
    ("A.1", 7, "no brackets"),
    ("A.2", lambda x, metric: np.triu(cdist(x, x, metric)), "one half"),
    ("A.2", lambda x, metric: cdist(x, x, metric).astype(int), "decimals are lost"),
    ("A.2", lambda x, metric: cdist(x, x, "cityblock"), "always uses one metric"),
    ("A.2", lambda x, metric: cdist(x.T, x.T, metric), "3 × 3"),
    ("A.2", lambda x, metric: 2 * cdist(x, x, metric), "Cell [0, 1] holds 9"),
    ("A.3", ["single", "ward"], '"ward" gave'),
    ("A.3", ["average"], "there are more"),
    ("A.3", ["singel"], "list of names"),
    ("A.4", "a", "overlap"),
    ("B.1", lambda a, b: cdist(a, b).max(), "complete linkage"),
    ("B.1", lambda a, b: min(map(dist, a, b)), "every point"),
    ("B.2", "a", "ARI is 1"),
    ("B.3", 2, "only the outlier"),
    ("B.4", "a", "best ARI"),
]


@pytest.mark.parametrize(("exercise", "answer", "cause"), MISTAKES)
def test_a_wrong_answer_is_told_its_cause(exercise, answer, cause):
    reply = course.check(exercise, answer)
    assert reply.correct is False
    assert cause in reply.reason


def test_every_exercise_is_tried_with_a_mistake():
    assert {exercise for exercise, *_ in MISTAKES} == set(EXERCISES)


@pytest.mark.parametrize(
    ("exercise", "answer"),
    [
        *[("1.1", six) for six in (6.0, "6", "6,0", "12/2", "۶", np.float32(6))],
        *[("3.3", height) for height in (6.9, 6.92, 6.928, 48**0.5)],
        ("1.2", hc.cluster([2, 12, 5, 20, 10])),
        ("2.2", " B) "),
        *[("5.1", group) for group in ("ed", "D and E", ["D", "E"], {"E", "D"})],
        ("8.1", lambda d, c: list(min(combinations(c[::-1], 2), key=d.__getitem__))),
        ("8.2", lambda points: linkage(points, "average").tolist()),
        ("a.3", "Single, average and centroid linkage"),
        ("A.2", lambda x, metric: [[metric(p, q) for q in x] for p in x]),
    ],
)
def test_a_right_answer_may_be_written_in_many_ways(exercise, answer):
    assert course.check(exercise, answer).correct


@pytest.mark.parametrize("exercise", EXERCISES)
def test_a_strange_answer_gets_a_reply(exercise):
    values = [[], (), {}, [[1], [2, 3]], np.eye(2), np.array(1.5), True, np.nan, 10**400, 1j, "?"]
    for value in values:
        assert not course.check(exercise, value)
        assert not course.check(exercise, lambda *_, value=value: value)
    for blank in (None, ..., "", "..."):
        assert course.check(exercise, blank).correct is None


def test_a_function_that_writes_in_its_matrix_is_marked_fairly():
    def closest_pair(d, clusters):
        np.fill_diagonal(d, np.inf)
        pair = min(combinations(clusters, 2), key=d.__getitem__)
        d[pair] = np.inf
        return pair

    assert course.check("8.1", closest_pair)


def test_a_students_text_stays_text():
    def broken(p, q):
        raise ValueError("<b>$x$")

    assert "&lt;b&gt;$x$" in course.check("A.1", broken)._repr_html_()


def test_an_unknown_exercise_is_an_error():
    with pytest.raises(hc.InputError, match="no exercise called"):
        course.check("9.9", 1)


def test_a_function_that_fails_is_shown_its_own_line():
    def average_linkage(points):
        size = {}
        return size[0] + len(points)

    reason = course.check("8.2", average_linkage).reason
    assert reason.endswith("KeyError: 0\nThe line was: return size[0] + len(points)")


def test_a_number_that_a_slip_gives_too_needs_another_decimal():
    def mark(answer):
        return number(answer, 15.875, why="", hint="", slips={16: "That is the larger cell."})

    assert mark(16).correct is False
    assert "one more decimal" in mark(16).reason
    assert all(map(mark, (15.9, 15.88, "127/8")))


def test_pencil_exercises_need_only_numpy():
    script = """
import sys
sys.modules.update(dict.fromkeys(["scipy", "pandas", "matplotlib", "PIL"]))
from hcteach.course.checking import EXERCISES, check
for exercise in EXERCISES:
    for answer in (3, "single"):
        if exercise != "A.2":  # its answer is a function, which is compared with SciPy
            check(exercise, answer)
print(check("1.2", [("B", "E", 2), ("A", "C", 3), ("AC", "BE", 7.5), ("ABCE", "D", 12.75)]))
"""
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert done.stdout.startswith("Correct."), done.stderr
