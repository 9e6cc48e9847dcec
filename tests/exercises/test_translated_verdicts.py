"""No verdict, hint or problem keeps a word of English in another language."""

import random

import pytest

import hcteach as hc
from hcteach.clustering.linkages import LINKAGES
from hcteach.clustering.metrics import EUCLIDEAN, METRICS
from hcteach.exercises import causes
from hcteach.exercises.practice_run import PracticeRun
from tests.exercises.students import RULES, by_hand, farthest, grow_newest
from tests.foreign import Foreign, english_in

LINE = [10, 1, 5, 9]


def test_every_cause(foreign):
    every = [cause for cause in vars(causes).values() if isinstance(cause, causes.Cause)]
    assert len(every) > 10
    every += [causes.other_metric(used, EUCLIDEAN) for used in METRICS.values()]
    for asked in LINKAGES.values():
        every.append(causes.farthest(asked))
        every += [causes.other_linkage(used, asked) for used in LINKAGES.values()]
    for cause in every:
        assert english_in(cause.name, cause.says, cause.revise) == set()


def test_verdicts_on_right_wrong_and_unfinished_answers(foreign):
    keys = set()
    for seed in range(150):
        chance = random.Random(seed)
        data = hc.distances([chance.randrange(12) for _ in range(7)])
        used, asked = chance.choice(list(RULES)), chance.choice(["single", "average"])
        pick = chance.choice([None, None, farthest, grow_newest])
        answer = by_hand(data.distances, chance.choice([used, asked]), pick)
        answer = [(a, b, round(height, 1)) for a, b, height in answer][: chance.choice([3, 6, 6])]
        verdict = hc.check(data, answer, asked)
        keys.add(verdict.cause)
        assert english_in(str(verdict)) == set()
    assert keys >= {None, "farthest", "newest", "weighted linkage"}


def test_a_verdict_speaks_the_language_of_the_moment(monkeypatch):
    verdict = hc.check(LINE, [("A", "D", 1), ("B", "C", 4), ("AD", "BC", 9)])
    monkeypatch.setattr("hcteach.language.catalogue", Foreign())
    assert verdict.cause == "complete linkage"
    assert english_in(str(verdict)) == set()


@pytest.mark.parametrize(
    "answer",
    [7, [("A", "D")], [("A", "X", 1)], [("A", "A", 1)], [("AB", "C", 1)], [("A", "D", "?")]],
)
def test_an_answer_that_cannot_be_read(foreign, answer):
    with pytest.raises(hc.InputError) as caught:
        hc.check(LINE, answer)
    assert english_in(str(caught.value), apart_from=["and at merge height"]) == set()  # examples
    assert english_in(caught.value.cause) == set()


@pytest.mark.parametrize("linkage", LINKAGES)
def test_a_problem_and_a_whole_practice_run(foreign, linkage):
    inversion = linkage in ("centroid", "median")
    task = hc.problem(1, 5, linkage, tie=True, inversion=inversion)
    run, said = PracticeRun(task), [task.task]
    while run.question:
        said.append(run.question.asks)
        if run.blank:
            other = run.blank[0]
            replies = [run.enter(other, text) for text in ("?", "999", "998")]
            replies += [run.hint(), run.enter(other, run.question.distance)]
        else:
            ids = run.level.ids
            replies = [run.hint(), run.pick(ids[0], ids[-1])]
            if replies[-1].tone == "wrong":
                replies.append(run.pick(*run.history.merged[run.made]))
        said += [line for reply in replies for line in (reply.title, *reply.lines)]
    assert english_in(*said, str(run.summary())) == set()


@pytest.mark.parametrize("points", [LINE, [0, 2, 5, 9]])
@pytest.mark.parametrize("own", [lambda d_ac, d_bc: (d_ac + d_bc) / 2, lambda a, b: 1])
def test_a_students_linkage(foreign, points, own):
    verdict = hc.check_linkage(points, own)
    assert english_in(str(verdict), apart_from=[*LINKAGES, "hc.datasets.iris15()"]) == set()
