import numpy as np
import pytest

import hcteach as hc
from hcteach.drawing.marks import Box, Dot, Text
from hcteach.scenes.choosing import scene_of
from hcteach.scenes.still import still
from hcteach.validity.picks import choose
from tests.validity.answers import SETS


def marks_at(scene, k, panel):
    """What a panel shows for k, with its colours settled."""
    names = [panel.name for row in scene.rows for panel in row]
    return still(scene, scene.frame_of(k)).groups[1 + names.index(panel)][2]


def styled(marks, *styles):
    return [mark for mark in marks if mark.style in styles]


@pytest.fixture(scope="module", params=["ward", "diana", "kmeans"])
def choice(request):
    return choose(hc.datasets.iris15(), request.param, k_max=6)


@pytest.mark.parametrize("k", range(2, 7))
def test_a_cluster_has_one_colour_in_every_panel(choice, k):
    scene, labels = scene_of(choice), choice.candidates.data.labels
    colours = []
    for panel, style in (("points", "point"), ("dendrogram", "point"), ("widths", "bar")):
        by_name = {m.says.split(":")[0]: m.colour for m in styled(marks_at(scene, k, panel), style)}
        colours.append([by_name[label] for label in labels])
    assert colours[0] == colours[1] == colours[2]
    pairs = set(zip(colours[0], choice.candidates.assignments(k), strict=True))
    assert len(pairs) == len(set(colours[0])) == k


def test_each_chart_rings_its_pick_and_lights_the_k_on_show(choice):
    scene = scene_of(choice)
    for name in ("elbow", "silhouette", "gap"):
        marks = marks_at(scene, 5, name)
        columns = {mark.action: mark for mark in styled(marks, "target")}
        [ring], [lit] = styled(marks, "ring"), styled(marks, "highlight")
        picked = columns[f"goto {choice.picks[name]}"]
        assert ring.x == pytest.approx(picked.x + picked.width / 2)
        assert lit.x == columns["goto 5"].x


def test_the_tally_has_a_named_brick_for_each_vote():
    vote = hc.vote(SETS["usarrests"]())
    marks = marks_at(scene_of(vote), 2, "vote")
    columns = styled(marks, "target")
    bricks = styled(marks, "brick", "pale-brick")
    stacks = {b.text: sum(column.x < b.x for column in columns) for b in bricks}
    assert stacks == {name: k for name, k in vote.picks.items() if k}
    assert {b.text for b in bricks if b.style == "pale-brick"} == set(vote.at_edge)


def test_bars_are_as_long_as_the_silhouettes():
    result = hc.silhouette([10, 1, 5, 9])
    bars = {m.says[0]: m.width for m in styled(marks_at(scene_of(result), 2, "widths"), "bar")}
    s = result.widths[2].s
    assert [bars[name] / bars["A"] for name in "ABCD"] == pytest.approx(s / s[0])


def test_the_noise_is_drawn_in_the_box_round_the_data():
    scene = scene_of(hc.gap(SETS["usarrests"](), references=2))
    data, noise = (
        np.array([(dot.x, dot.y) for dot in styled(marks_at(scene, 3, name), "point")])
        for name in ("points", "reference")
    )
    assert noise.shape == data.shape
    assert (data.min(axis=0) <= noise.min(axis=0)).all()
    assert (noise.max(axis=0) <= data.max(axis=0)).all()
    assert len({dot.colour for dot in styled(marks_at(scene, 3, "reference"), "point")}) == 3


@pytest.mark.parametrize(
    ("data", "options"),
    [
        ([1, 2, 4], {}),
        ([1] * 4 + [4] * 3, {"method": "pam"}),
        (hc.from_points(np.eye(6)), {}),
        (hc.datasets.italian_cities(), {}),
        (hc.datasets.animals(), {"method": "average", "metric": "gower"}),
        (hc.datasets.iris15(), {"method": "centroid", "k_max": 14}),
        (hc.datasets.iris15(), {"partitions": {3: hc.datasets.iris15().groups}}),
    ],
)
def test_awkward_data_is_drawn_inside_its_panels(data, options):
    choice = choose(data, **options)
    for result in filter(None, [choice, *choice.results.values()]):
        for panel in (panel for row in scene_of(result).rows for panel in row):
            for mark in (m for m in panel.marks if isinstance(m, Box | Dot | Text)):
                assert 0 <= mark.x <= panel.width, mark
                assert 0 <= mark.y <= panel.height, mark


@pytest.mark.parametrize("method", ["ward", "clara"])
def test_of_very_many_points_a_sample_is_drawn(monkeypatch, method):
    monkeypatch.setattr("hcteach.limits.PLAYER_POINTS", 40)
    marks = marks_at(scene_of(hc.silhouette(hc.datasets.blobs(3, n=300), method)), 3, "points")
    assert len(styled(marks, "point")) == 40
    assert len({dot.colour for dot in styled(marks, "point")}) == 3
    assert any("40 of the 300" in mark.text for mark in marks if isinstance(mark, Text))


def test_a_crowded_tree_still_shows_the_clusters_under_it():
    scene = scene_of(choose(hc.datasets.blobs(3, n=600), "kmeans", k_max=3))
    assert len({box.colour for box in styled(marks_at(scene, 3, "dendrogram"), "strip")}) == 3
