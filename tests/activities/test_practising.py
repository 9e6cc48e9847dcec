import json
import zlib
from base64 import b64decode

import pytest

import hcteach as hc
from hcteach.activities.practising import Practising
from hcteach.drawing.marks import Line, Text
from hcteach.exercises.practice_run import PracticeRun
from hcteach.render.page import pack
from hcteach.scenes.scene import Event
from hcteach.scenes.still import still

LINE = [10, 1, 5, 9]


def practise(*setting):
    return Practising(PracticeRun(*setting))


def do(practising, kind, key, text=""):
    practising.handle(Event(kind, key, text))


def sent(practising):
    """All that the browser knows."""
    return json.loads(zlib.decompress(b64decode(pack(practising.scene))))


def leaves(practising):
    marks = practising.scene.rows[0][1].marks
    labels = [mark for mark in marks if isinstance(mark, Text) and mark.style == "label"]
    return "".join(label.text for label in sorted(labels, key=lambda label: label.x))


def test_the_leaves_move_only_for_merges_already_made():
    practising = practise(hc.datasets.five_objects())
    assert leaves(practising) == "ABCDE"
    do(practising, "pick", "cell 2-4")
    assert leaves(practising) == "ABCED"
    branches = [m for m in practising.scene.rows[0][1].marks if m.style == "branch"]
    assert [type(branch) for branch in branches] == [Line]


def test_the_browser_gets_the_same_whatever_the_future_holds():
    """Single and complete agree on the first merge here, and on nothing after it."""
    seen = []
    for linkage in ("single", "complete", "average", "weighted"):
        practising = practise(hc.datasets.five_objects(), linkage)
        before = sent(practising)
        do(practising, "pick", "cell 2-4")
        seen.append(json.dumps([before, sent(practising)]).replace(linkage, ""))
    assert len(set(seen)) == 1


def test_the_still_holds_no_answer():
    practising = practise(LINE)
    marks = [mark for _, _, group in still(practising.scene, 0).groups for mark in group]
    assert not {"smallest", "tied", "branch", "band", "new-branch"} & {m.style for m in marks}
    assert "Which two" in still(practising.scene, 0).says


def test_two_points_pick_a_pair_and_a_second_click_lets_go():
    practising = practise(LINE)
    for point in (1, 1, 3):
        do(practising, "pick", f"cluster {point}")
    assert "D is selected" in practising.scene.frames[0].caption
    do(practising, "pick", "cluster 0")
    assert (practising.scene.frames[0].step, practising.run.history.merged[0]) == (1, (0, 3))


def test_a_click_or_an_enter_that_comes_twice_counts_once():
    practising = practise(LINE)
    for move in [("pick", "cell 0-3"), ("answer", "4 1", "8.5"), ("answer", "4 2", "4.5")]:
        do(practising, *move)
        do(practising, *move)
    do(practising, "press", "show")
    assert (practising.run.summary().right_first_time, practising.run.summary().answered) == (3, 3)


@pytest.mark.parametrize(
    "data", [[1, 2], [3, 3, 3], hc.datasets.iris15(), hc.problem(1, 4, "median", inversion=True)]
)
def test_asking_for_help_at_every_turn_reaches_the_end(data):
    practising = practise(data)
    while practising.run.question is not None:
        if practising.run.made in (0, 1) or practising.run.narrator.n < 15:
            do(practising, "press", list(practising.scene.buttons)[-1])
        else:
            practising.run.show()
    assert practising.run.summary().right_first_time == 0
    do(practising, "press", "again")
    assert (practising.scene.frames[0].step, practising.run.summary().answered) == (0, 0)
