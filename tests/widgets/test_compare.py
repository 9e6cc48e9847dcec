from itertools import combinations

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pytest import approx  # noqa: PT013
from scipy.cluster import hierarchy
from scipy.spatial.distance import pdist
from sklearn import metrics

import hcteach as hc
from hcteach.drawing.marks import Text
from hcteach.validity.lineup import SEVEN

grids = st.lists(st.tuples(st.integers(0, 5), st.integers(0, 5)), min_size=2, max_size=10)


@pytest.fixture(scope="module")
def petals():
    return hc.compare(hc.datasets.iris_petals())


def panel(lab, name):
    return next(panel for row in lab.scene.rows for panel in row if panel.name == name)


def words(lab, name, step=0):
    texts = [m for m in panel(lab, name).marks if isinstance(m, Text) and m.born <= step < m.dies]
    return " ".join(text.text for text in texts)


def test_the_table_agrees_with_scikit_learn_and_scipy(petals):
    data, frame = hc.datasets.iris_petals(), petals.to_frame()
    assert petals.scene.title == "iris petals: 7 methods side by side, Euclidean distance"
    assert tuple(frame.index) == SEVEN
    assert frame.loc["single", "sizes"] == (50, 99, 1)
    assert frame.loc["ward", "sizes"] == (50, 72, 28)
    for name, tree in petals.trees.items():
        cut, row = tree.cut(k=3), frame.loc[name]
        assert row["ARI"] == approx(metrics.adjusted_rand_score(data.groups, cut))
        assert row["NMI"] == approx(metrics.normalized_mutual_info_score(data.groups, cut))
        assert row["silhouette"] == approx(metrics.silhouette_score(data.values, cut))
        assert row["cophenetic"] == approx(
            hierarchy.cophenet(tree.to_scipy(), pdist(data.values))[0]
        )
        assert (row["inversions"] > 0) == (name in ("centroid", "median"))
        assert row["lowest ARI"] <= row["ARI"] <= row["highest ARI"]


def test_a_ranking_that_row_order_made_is_called_out_everywhere(petals):
    partitions = petals.to_frame()["partitions"]
    assert partitions["single"] == 1 < min(partitions["complete"], partitions["ward"])
    assert "Do not rank methods whose ARI ranges overlap" in repr(petals)
    assert "best" not in repr(petals).lower()
    assert "shuffled" in words(petals, "points-1", 147)
    assert "shuffled" not in words(petals, "points-0", 147)
    single, complete, *_ = petals.stability().rows
    assert single[:3] == ["single", "1", "all: no tie matters"]
    assert all(" to " in scores for scores in complete[3:])


def test_the_cross_table(petals):
    assert petals.cross_table("UPGMA").rows == [
        ["setosa", "50", "0", "0"],
        ["versicolor", "0", "45", "5"],
        ["virginica", "0", "1", "49"],
    ]
    assert petals.cross_table(k=2).rows[0] == ["single", "50/0", "0/50", "0/50"]


@pytest.mark.parametrize("arms", [2, 3])
def test_only_single_linkage_finds_the_spirals_and_silhouette_does_not_say_so(arms):
    frame = hc.compare(hc.datasets.spiral(arms)).to_frame()
    assert frame.loc["single", "ARI"] == 1
    assert frame["ARI"].drop("single").max() < 0.3
    assert frame["silhouette"].idxmin() == "single"


@pytest.mark.parametrize("flaw", ["bridge", "outlier"])
def test_a_bridge_or_an_outlier_breaks_single_linkage_at_the_opening_cut(flaw):
    lab = hc.compare(hc.datasets.spiral(**{flaw: True}), "single")
    assert lab.k == 2
    assert lab.to_frame().loc["single", "ARI"] < 0.3


def test_an_undefined_combination_says_why_in_its_place():
    rows = [[1, 2, 3], [5, 5, 5], [3, 2, 1], [0, 2, 9]]
    lab = hc.compare(rows, ["ward", "diana"], ["euclidean", "manhattan", "correlation"])
    assert list(lab.trees) == ["ward (euclidean)", "DIANA (euclidean)", "DIANA (manhattan)"]
    assert "Not defined. Ward linkage cannot use Manhattan distance." in words(lab, "points-2")
    assert "Not defined." in words(lab, "points-5")
    assert lab.table().rows[2][:2] == ["ward (manhattan)", "not defined"]
    assert np.isnan(lab.to_frame().loc["ward (manhattan)", "silhouette"])
    assert lab.parting(("diana", "cityblock"), "ward").methods[0] == "DIANA (manhattan)"


@settings(max_examples=30)
@given(grids)
def test_equal_clusters_share_a_colour_and_a_methods_own_do_not(points):
    lab = hc.compare(hc.from_points(points), ["single", "complete", "diana"], shuffles=1)
    n = len(points)
    for k in range(1, min(n, 8) + 1):
        worn = []
        for tree, colouring in zip(lab.trees.values(), lab.scene.colourings, strict=True):
            cut, colours = tree.cut(k=k), colouring.at(n - k)
            worn.append(
                {tuple(np.flatnonzero(cut == c)): colours[row] for row, c in enumerate(cut)}
            )
            assert len(set(worn[-1].values())) == k
        for a, b in combinations(worn, 2):
            assert all(a[cluster] == b[cluster] for cluster in a.keys() & b.keys())


def test_similar_clusters_and_the_known_groups_share_colours(petals):
    known = [mark.colour for mark in panel(petals, "points-7").marks if mark.says]
    for name in ("complete", "average", "ward"):
        colours = petals.scene.colourings[SEVEN.index(name)].at(147)
        assert [colours[row] for row in (0, 60, 100)] == [known[row] for row in (0, 60, 100)]


def test_a_matrix_that_no_points_could_have_is_pointed_out():
    detour = hc.from_distances([[0, 1, 1], [1, 0, 5], [1, 5, 0]])
    assert "with care: centroid, median, ward." in " ".join(hc.compare(detour).scene.remarks)


def test_methods_that_share_a_name_are_told_apart():
    lab = hc.compare(
        [0, 2, 5, 9], lambda distances: distances.max(), ["minkowski(3)", "minkowski(4)"]
    )
    assert list(lab.trees) == ["your linkage (minkowski 3)", "your linkage (minkowski 4)"]


def test_jumping_to_the_parting_shows_its_numbers():
    lab = hc.compare(hc.datasets.houses(), ["single", "complete"])
    parting = lab.jump_to_parting("single", "complete")
    assert (lab.step, lab.k) == (2, None)
    assert lab.scene.jumps == {"single ≠ complete": 2}
    assert parting.caption in lab.scene.frames[2].caption


@pytest.mark.parametrize(
    "data",
    [[1, 2], [5, 5, 5], hc.datasets.italian_cities(), np.arange(40), [[0, 1], [0, 2], [0, 9]]],
)
def test_awkward_data_can_be_cut_anywhere_and_drawn(data):
    lab = hc.compare(data, [*SEVEN, "diana"], shuffles=2)
    n = len(lab.scene.frames)
    for k in (1, n):
        lab.k = k
        assert [len(sizes) for sizes in lab.to_frame()["sizes"]] == [k] * 8
        assert f"k = {k}" in repr(lab.stability())
        assert f"leaves {'each method ' * (k <= 20)}{k} cluster" in lab.picture().says


def test_it_saves_what_is_on_screen(tmp_path):
    lab = hc.compare(hc.datasets.houses(), ["single", "complete"], k=2)
    assert 'data-start-k="2"' in lab.save(tmp_path / "a.html").read_text(encoding="utf-8")
    assert "3/1 · silhouette" in lab.save(tmp_path / "a.svg").read_text(encoding="utf-8")
    assert lab.save(tmp_path / "a.png", step=1).read_bytes().startswith(b"\x89PNG")


@pytest.mark.parametrize(
    ("call", "complaint"),
    [
        (lambda: hc.compare([1, 2, 4], ["dianna"]), 'Did you mean "diana"'),
        (lambda: hc.compare([1, 2, 4], metrics=["manhatan"]), 'Did you mean "manhattan"'),
        (lambda: hc.compare([1, 2, 4], []), "linkages is empty"),
        (lambda: hc.compare([1, 2, 4], "ward", "manhattan"), "Ward linkage cannot"),
        (lambda: hc.compare([1, np.nan, 4]), "row"),
        (lambda: hc.compare([1, 2, 4], k=4), "from 1 to 3"),
        (lambda: hc.compare([1, 2, 4], shuffles=0), "shuffles"),
        (lambda: hc.compare([1, 2, 4], seed=-1), "seed"),
        (lambda: hc.compare([1, 2, 4], ties="coin"), "tie rule"),
        (lambda: hc.compare(np.arange(3001)), "data.sample"),
        (lambda: hc.compare(np.arange(3000), metrics=["euclidean", "maximum"]), "room for 9"),
        (lambda: hc.compare([1, 2, 4]).cross_table(), "known groups"),
        (lambda: hc.compare([1, 2, 4], "single").parting("single", "ward"), "Choose from: single"),
        (
            lambda: hc.compare([1, 2], "single", ["euclidean", "maximum"]).parting("single", "x"),
            "fits 2 methods",
        ),
    ],
)
def test_bad_input_names_its_cause(call, complaint):
    with pytest.raises(hc.InputError, match=complaint):
        call()
