import json
import zlib
from base64 import b64decode

import pytest

import hcteach as hc
from hcteach.drawing.marks import Line, Text
from hcteach.scenes.scene import Event

LINE = [10, 1, 5, 9]


def do(widget, kind, key, text=""):
    widget._move(Event(kind, key, text))


def sent(widget):
    """All that the browser knows."""
    return json.loads(zlib.decompress(b64decode(widget._packed)))


def leaves(widget):
    marks = widget.scene.rows[0][1].marks
    labels = [mark for mark in marks if isinstance(mark, Text) and mark.style == "label"]
    return "".join(label.text for label in sorted(labels, key=lambda label: label.x))


def test_the_leaves_move_only_for_merges_already_made():
    widget = hc.practice(hc.datasets.five_objects())
    assert leaves(widget) == "ABCDE"
    do(widget, "pick", "cell 2-4")
    assert leaves(widget) == "ABCED"
    branches = [m for m in widget.scene.rows[0][1].marks if m.style == "branch"]
    assert [type(branch) for branch in branches] == [Line]


def test_the_browser_gets_the_same_whatever_the_future_holds():
    """Single and complete agree on the first merge here, and on nothing after it."""
    seen = []
    for linkage in ("single", "complete", "average", "weighted"):
        widget = hc.practice(hc.datasets.five_objects(), linkage)
        before = sent(widget)
        do(widget, "pick", "cell 2-4")
        seen.append(json.dumps([before, sent(widget)]).replace(linkage, ""))
    assert len(set(seen)) == 1


def test_the_still_holds_no_answer():
    widget = hc.practice(LINE)
    marks = [mark for _, _, group in widget.picture().groups for mark in group]
    assert not {"smallest", "tied", "branch", "band", "new-branch"} & {m.style for m in marks}
    assert "Which two" in widget.picture().says


def test_two_points_pick_a_pair_and_a_second_click_lets_go():
    widget = hc.practice(LINE)
    for point in (1, 1, 3):
        do(widget, "pick", f"cluster {point}")
    assert "D is selected" in widget.scene.frames[0].caption
    do(widget, "pick", "cluster 0")
    assert (widget.step, widget.run.history.merged[0]) == (1, (0, 3))


def test_a_click_or_an_enter_that_comes_twice_counts_once():
    widget = hc.practice(LINE)
    for move in [("pick", "cell 0-3"), ("answer", "4 1", "8.5"), ("answer", "4 2", "4.5")]:
        do(widget, *move)
        do(widget, *move)
    do(widget, "press", "show")
    assert (widget.summary.right_first_time, widget.summary.answered) == (3, 3)


@pytest.mark.parametrize(
    "data", [[1, 2], [3, 3, 3], hc.datasets.iris15(), hc.problem(1, 4, "median", inversion=True)]
)
def test_asking_for_help_at_every_turn_reaches_the_end(data):
    widget = hc.practice(data)
    while not widget.finished:
        if widget.run.made in (0, 1) or widget.run.narrator.n < 15:
            do(widget, "press", list(widget.scene.buttons)[-1])
        else:
            widget.run.show()
    assert widget.summary.right_first_time == 0
    do(widget, "press", "again")
    assert (widget.step, widget.summary.answered) == (0, 0)
