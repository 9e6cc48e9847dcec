import numpy as np
import pytest

import hcteach as hc
from hcteach.drawing.marks import Box


def alive(scene, name, frame, style):
    (panel,) = (panel for panel in scene.rows[0] if panel.name == name)
    return [m for m in panel.marks if m.style == style and m.born <= frame < m.dies]


def test_a_split_takes_a_frame_for_each_round():
    scene = hc.step_through([0, 6, 10, 15], divisive=True).scene
    beats = ["", "Find", "Splinter", "Splinter", "Splinter", "Split", *["Find", "Split"] * 2]
    assert [frame.beat for frame in scene.frames] == beats
    assert [len(alive(scene, "points", f, "badge")) for f in range(6)] == [0, 0, 1, 2, 2, 0]
    averages = [m.text for m in alive(scene, "matrix", 3, "cell") if m.born == 3]
    assert averages == ["6.5", "6", "+0.5", "4.5", "10", "−5.5", "7", "15", "−8"]


def test_the_tree_grows_downward_as_the_bands_break():
    scene = hc.step_through(hc.datasets.iris15(), "diana").scene
    for step in range(15):
        frame = scene.frame_of(step)
        branches = alive(scene, "dendrogram", frame, "branch")
        assert [branch.cluster for branch in branches] == list(range(29 - step, 29))
        assert len(alive(scene, "points", frame, "band")) == 14 - step


def test_a_point_that_leaves_already_wears_the_splinter_groups_colour():
    player = hc.step_through([0, 5, 7, 8, 17, 18, 19], "diana")
    # Here the splinter group is the larger part, which would usually keep the old colour.
    assert player.run.levels[1].split == ((0, 1, 2, 3), (4, 5, 6))
    scene = player.scene
    for step in range(1, 7):
        frame = scene.frame_of(step)
        splinter, rest = player.run.levels[step].split
        before, after = (scene.colourings[0].at(6 - s) for s in (step - 1, step))
        assert after[rest[0]] == before[rest[0]] != after[splinter[0]]
        assert {m.colour for m in alive(scene, "points", frame - 1, "badge")} <= {
            after[splinter[0]]
        }


@pytest.mark.parametrize(
    "data", [[1, 2], [3, 3, 3], hc.datasets.italian_cities(), hc.datasets.iris15(), np.arange(16)]
)
def test_every_frame_and_every_number_has_its_explanation(data):
    scene = hc.step_through(data, "diana").scene
    boxes = [m for m in scene.rows[0][2].marks if isinstance(m, Box) and m.action]
    keys = {m.action.removeprefix("detail ") for m in boxes} | {f.detail for f in scene.frames}
    assert keys - {""} == set(scene.details)
    assert max(len(frame.caption) for frame in scene.frames) <= 230


def test_python_reads_the_level_and_the_cut():
    player = hc.step_through(hc.datasets.iris(), "diana", step=2)
    assert player.level.step == 2
    assert player.assignments.tolist() == player.tree.cut(k=3).tolist()
    assert len(player.scene.frames) == 150


@pytest.mark.parametrize("options", [{"linkage": "ward"}, {"choose": {1: ("A", "B")}}])
def test_options_for_merging_are_refused(options):
    with pytest.raises(hc.InputError, match="DIANA's own rule"):
        hc.step_through([1, 2, 3], divisive=True, **options)
