"""Rounding is allowed, but it must not let a wrong method through."""

import random
from itertools import product

import numpy as np
import pytest
from scipy.spatial.distance import pdist, squareform

import hcteach as hc
from hcteach.exercises.practice_run import PracticeRun
from tests.exercises.students import RULES, by_hand


def pairs(answer):
    return [merge[:2] for merge in answer]


def heights(answer):
    return np.array([merge[2] for merge in answer])


def rounded(matrix, linkage, decimals):
    return by_hand(matrix, linkage, note=lambda step, pair, d: round(d, decimals))


def test_weighted_linkage_does_not_pass_for_rounded_average_linkage():
    def check(last):
        start = [("C", "E", 6), ("CE", "D", 8), ("A", "B", 9)]
        return hc.problem(seed=16).check([*start, ("AB", "CDE", last)])

    verdict = check(15.4)
    assert (verdict.correct, verdict.step, verdict.cause) == (False, 4, "unclear")
    assert "needs another decimal" in str(verdict)
    assert "weighted linkage" in str(verdict)
    assert check(15.38).cause == "weighted linkage"
    assert all(map(check, (15.33, "46/3")))


def honest_answers(matrix, linkage):
    """Two decimals: in every cell, in the first matrix, in the new rows, or only at the end."""
    for first, later in product((2, 12), repeat=2):
        answer = by_hand(
            matrix, linkage, note=lambda step, _, d, a=first, b=later: round(d, b if step else a)
        )
        yield [(a, b, round(height, 2)) for a, b, height in answer]


def last_merges(matrix, linkage):
    """Those of honest students who round some cells to two decimals, and keep the others whole."""
    chance = random.Random(0)
    for _ in range(1000):
        *_, (a, b, height) = by_hand(
            matrix, linkage, note=lambda step, pair, d: round(d, chance.choice([2, 12]))
        )
        yield a, b, round(height, 2)


@pytest.mark.parametrize("asked", RULES)
def test_another_linkage_passes_only_with_the_numbers_of_an_honest_student(asked):
    tried = passed = 0
    for seed in range(60):
        task = hc.problem(seed, 5 + seed % 2, asked, form="points" if seed % 3 == 0 else None)
        data = task.data
        matrix = data.distances if data.values is None else squareform(pdist(data.values))
        exact = by_hand(matrix, asked)
        honest = [exact, *honest_answers(matrix, asked)]
        assert all(map(task.check, honest)), seed
        for used, decimals in product(RULES, (0, 1, 2, 12)):
            wrong = by_hand(matrix, used)
            if pairs(wrong) != pairs(exact) or abs(heights(wrong) - heights(exact)).max() > 0.7:
                continue
            parted = ~np.isclose(heights(wrong), heights(exact))
            at_the_end = [(a, b, round(height, decimals)) for a, b, height in wrong]
            for answer in (at_the_end, rounded(matrix, used, decimals or 1)):
                agrees = np.isclose(heights(answer), [heights(each) for each in honest])
                if (parted & ~agrees.any(axis=0)).any():
                    tried += 1
                    if task.check(answer):
                        assert answer[-1] in last_merges(matrix, asked), (seed, used, answer)
                        passed += 1
    assert passed < tried / 50


def test_practice_asks_for_another_decimal_and_counts_no_wrong_try():
    run = PracticeRun(hc.problem(3, linkage="weighted"))
    while getattr(run.question, "distance", None) != 15.875:
        run.show()
    other, before = run.blank[0], run.summary().right_first_time
    reply = run.enter(other, "16")
    assert (reply.tone, run.blank[0]) == ("help", other)
    assert "one more decimal" in reply.lines[0]
    assert run.enter(other, "15.88").tone == "right"
    assert run.summary().right_first_time == before + 1


@pytest.mark.parametrize("asked", RULES)
def test_practice_takes_no_cell_of_another_rule_and_every_honest_one(asked):
    slips = {"single", "complete", "average", "weighted"} - {asked}
    for seed in range(40):
        run = PracticeRun(hc.problem(seed, 5, asked))
        while run.question:
            level = run.history.levels[run.made]
            screen = run.narrator.cells(run.made)
            run.pick(*(merged := run.history.merged[run.made]))
            for other in list(run.blank):
                i, j, k = map(level.ids.index, (*merged, other))
                sizes = [len(level.clusters[x]) for x in (i, j, k)]
                terms = [float(screen[i][k]), float(screen[j][k]), float(screen[i][j]), *sizes]
                honest = RULES[asked](*terms)
                true = RULES[asked](*level.distances[[i, j, i], [k, k, j]], *sizes)
                for used, decimals in product(sorted(slips), (0, 1, 2)):
                    slip = RULES[used](*terms)
                    typed = f"{slip:.{decimals}f}"
                    if all(
                        abs(x - y) > 0.00501 for x in (slip, float(typed)) for y in (honest, true)
                    ):
                        assert run.enter(other, typed).tone != "right", (seed, used, typed)
                assert run.enter(other, f"{[honest, true][seed % 2]:.2f}").tone == "right", seed
