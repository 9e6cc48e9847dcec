import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.cluster import hierarchy

import hcteach as hc
from hcteach.clustering.runs import record
from hcteach.drawing.dendrogram import DendrogramView, Forest
from hcteach.drawing.marks import Size

coordinate = st.integers(0, 4)


@pytest.mark.parametrize("root", ["top", "left", "right"])
def test_whichever_way_it_faces_the_branches_are_scipys(root):
    tree = hc.cluster(hc.datasets.iris15())
    view = DendrogramView(Forest.of(tree), tree.data.labels, Size(500, 300), root=root)
    pixels = np.array([branch.strokes[0] for branch in view.branches()])
    across, up = pixels.T if root == "top" else pixels.T[::-1]
    theirs = hierarchy.dendrogram(tree.to_scipy(), no_plot=True)
    order = np.array(theirs["dcoord"])[:, 1].argsort()
    assert view.across.value_at(across.T) == pytest.approx(
        (np.array(theirs["icoord"]) - 5)[order] / 10
    )
    assert view.up.value_at(up.T) == pytest.approx(np.array(theirs["dcoord"])[order])


@given(st.lists(st.tuples(coordinate, coordinate), min_size=2, max_size=12))
def test_an_unfinished_forest_keeps_each_cluster_together_in_the_order_given(points):
    run, n = record(hc.from_points(points)), len(points)
    for level in run.levels:
        forest = Forest(n, run.merged[: level.step], run.heights[: level.step], level.ids)
        assert sorted(forest.across[:n]) == list(range(n))
        assert (np.diff(level.assignments[forest.across[:n].argsort()]) >= 0).all()
        assert forest.corners[:, 1, 1].tolist() == run.heights[: level.step]
