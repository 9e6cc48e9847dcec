"""Where the player's marks are, checked against the data and the tree."""

import itertools

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.spatial.distance import cdist, pdist

import hcteach as hc
from hcteach.clustering.linkages import LINKAGES
from hcteach.clustering.runs import record
from hcteach.drawing.marks import Box, Dot, HeatMap, Line, Text
from hcteach.drawing.matrix import cell_key
from hcteach.scenes.merging import MergingScene
from hcteach.scenes.still import still

coordinate = st.integers(0, 4)
grids = st.lists(st.tuples(coordinate, coordinate), min_size=2, max_size=19)


def drawn(scene, step, panel, *styles):
    marks = still(scene, scene.frame_of(step)).groups[1 + panel][2]
    return [mark for mark in marks if mark.style in styles]


def words(view):
    return " ".join(mark.text for mark in view.backdrop if isinstance(mark, Text))


@settings(max_examples=25)
@given(grids, st.sampled_from(list(LINKAGES)))
def test_each_resting_frame_shows_its_level(points, linkage):
    run = record(hc.from_points(points), linkage)
    laid_out = MergingScene(run)
    scene = laid_out.scene()
    for level in run.levels:
        branches = drawn(scene, level.step, 1, "branch", "new-branch")
        tops = [laid_out.dendrogram.up.value_at(branch.strokes[0][1][1]) for branch in branches]
        assert tops == pytest.approx(run.tree.heights[: level.step], abs=1e-9)
        if level.step >= laid_out.first_numbered:
            cells = [float(cell.text) for cell in drawn(scene, level.step, 2, "cell", "mirror")]
            assert cells == pytest.approx(level.distances.ravel(), abs=0.051)


@pytest.mark.parametrize(
    "points",
    [[1, 1], [[0, 0]] * 20, [1e-12, 2e-12, 4e-12], [1e12, 1e12 + 1, 1e12 + 5], [1e90, -1e90, 0]],
)
def test_extreme_data_stay_inside_their_panels(points):
    for panel in MergingScene(record(points)).scene().rows[0]:
        for mark in panel.marks:
            if isinstance(mark, Dot | Text | Box):
                assert 0 <= mark.x <= panel.width
                assert 0 <= mark.y <= panel.height


def test_two_columns_are_drawn_at_equal_scale():
    data = hc.datasets.iris_petals()
    view = MergingScene(record(data)).points
    scale = pdist(view.places).max() / pdist(data.values).max()
    assert pdist(view.places) == pytest.approx(scale * pdist(data.values))


def test_one_column_is_a_number_line():
    view = MergingScene(record([10, 1, 5, 9])).points
    assert len(set(view.places[:, 1])) == 1
    assert [view.values_at(*place) for place in view.places] == [(10,), (1,), (5,), (9,)]


def test_a_projection_says_what_it_shows():
    from sklearn.decomposition import PCA

    data = hc.datasets.usarrests().standardized()
    share = PCA(2).fit(data.values).explained_variance_ratio_.sum()
    said = words(MergingScene(record(data)).points)
    assert f"{share:.0%} of the variance. Distances use all 4 columns." in said


@pytest.mark.parametrize("n", [6, 320, 520])
def test_a_matrix_is_mapped_and_called_approximate(n):
    distances = pdist(np.random.default_rng(1).normal(size=(n, 2)))
    view = MergingScene(record(hc.from_distances(distances))).points
    assert pdist(view.layout.places) == pytest.approx(distances, abs=1e-5)
    assert "Approximate" in words(view)


@pytest.mark.parametrize("linkage", ["single", "complete", "centroid", "median"])
def test_the_line_drawn_for_a_cell_is_as_long_as_the_cell_says(linkage):
    run = record(np.random.default_rng(2).normal(size=(40, 2)), linkage)
    laid_out = MergingScene(run)
    details, x = laid_out.scene().details, laid_out.points.x
    for level in run.levels[laid_out.first_numbered :]:
        for a, b in itertools.combinations(level.ids, 2):
            line = details[cell_key(a, b)].marks["points"][0]
            assert isinstance(line, Line)
            length = pdist(line.strokes[0])[0] / (x(1.0) - x(0.0))
            assert length == pytest.approx(run.between(a, b))


def test_the_heat_map_holds_the_distances_between_clusters():
    data = hc.datasets.blobs(3, n=200)
    scene = MergingScene(record(data, "complete")).scene()
    [heat] = [mark for mark in drawn(scene, 170, 2, "target") if isinstance(mark, HeatMap)]
    assignments = hc.cluster(data, "complete").cut(k=30)
    members = [data.values[assignments == assignments[point]] for point in heat.points]
    farthest = np.array([[cdist(a, b).max() for b in members] for a in members[:20]])
    farthest[assignments[heat.points[:20]][:, None] == assignments[heat.points]] = 0
    expected = (255 * farthest / pdist(data.values[heat.points]).max()).clip(0, 255)
    assert heat.shades[:20] == pytest.approx(expected, abs=0.51)


def test_a_label_does_not_sit_between_two_points():
    view = MergingScene(record([(0, 0), (2, 0), (1, 1.8), (5, 5), (5, 4), (7, 1)])).points
    for label in view.labels:
        own, other = np.sort(cdist([(label.x, label.y)], view.places)[0])[:2]
        assert other > 1.2 * own


def test_known_groups_are_shapes():
    data = hc.datasets.iris15()
    assert MergingScene(record(data)).points.shapes == [0] * 5 + [1] * 5 + [2] * 5
    assert set(MergingScene(record(data), groups=False).points.shapes) == {0}


def test_an_inversion_is_drawn_as_it_is_and_explained():
    scene = MergingScene(record([(0, 0), (2, 0), (1, 1.8)], "centroid")).scene()
    first, second = (branch.strokes[0][1][1] for branch in drawn(scene, 2, 1, "branch"))
    assert second > first  # y runs downward
    assert any("inversion" in frame.caption for frame in scene.frames)


def test_a_cut_that_no_line_gives_says_so():
    scene = MergingScene(record([0, 1, 2, 3], "single")).scene()
    assert "No level line" in scene.cuts[2].caption


@settings(max_examples=40)
@given(grids, st.sampled_from(["single", "average", "centroid", "median"]))
def test_a_cut_line_is_drawn_only_where_it_crosses_k_stems(points, linkage):
    run = record(points, linkage)
    scene, n = MergingScene(run).scene(), len(points)
    for k in range(2, n + 1):
        marks = still(scene, 0, k).groups[2][2]
        lines = [mark.strokes[0][0][1] for mark in marks if mark.style == "cut"]
        assert len(lines) == (run.tree.line_for(k) is not None)
        assert bool(lines) != any("no level line" in getattr(mark, "text", "") for mark in marks)
        branches = [mark.strokes[0] for mark in marks if mark.style == "branch"]
        stems = [(b[i][1], b[i + 1][1]) for b in branches for i in (0, 2)]
        for y in lines:
            assert sum(min(ends) < y < max(ends) for ends in stems) == k
