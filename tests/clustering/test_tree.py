"""The finished tree: cuts, cophenetic distances, flips and exports."""

import math
import pickle
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from scipy.cluster import hierarchy
from scipy.spatial.distance import pdist, squareform

import hcteach as hc
from tests.clustering.by_hand import grids, linkages

approx = pytest.approx
TRIANGLE = [(0, 0), (2, 0), (1, 1.8)]


def clusters_of(assignments):
    numbers = range(1, assignments.max() + 1)
    return tuple(tuple(np.flatnonzero(assignments == c).tolist()) for c in numbers)


@given(grids, linkages)
def test_a_cut_gives_the_level_with_k_clusters(data, linkage):
    tree = hc.cluster(data, linkage)
    for level in hc.agglomerate(data, linkage):
        k = len(data) - level.step
        assert clusters_of(tree.cut(k=k)) == level.clusters
        assert level.inverted == (level.step in tree.inversions)
        assert level.step == 0 or level.height == tree.heights[level.step - 1]
        if (line := tree.line_for(k)) is not None:
            assert clusters_of(tree.cut(height=line)) == level.clusters


@given(grids, linkages)
def test_a_cut_at_a_height_and_the_cophenetic_distances_are_scipys(data, linkage):
    tree = hc.cluster(data, linkage)
    z = tree.to_scipy()
    assert hierarchy.is_valid_linkage(z)
    assert tree.order.tolist() == hierarchy.leaves_list(z).tolist()
    assert np.array_equal(tree.cophenetic(), squareform(hierarchy.cophenet(z)))
    for height in tree.heights:
        theirs = hierarchy.fcluster(z, height * (1 + 1e-10), "distance")
        assert set(clusters_of(tree.cut(height=height))) == set(clusters_of(theirs))


def test_a_cut_keeps_merges_at_exactly_its_height():
    assert hc.cluster([1, 4, 5], "single").cut(height=1).tolist() == [1, 2, 2]
    assert hc.cluster([0.1, 0.4, 0.9], "single").cut(height=0.3).tolist() == [1, 1, 2]


def test_an_inversion_is_kept_as_it_is():
    tree = hc.cluster(TRIANGLE, "centroid")
    assert tree.heights == approx([2, 1.8])
    assert tree.inversions == (2,)
    assert tree.cut(k=2).tolist() == [1, 1, 2]
    assert tree.cut(height=1.9).tolist() == [1, 2, 3]
    assert "undoes a lower one at 1.8" in tree.cut_notes(2)[0]
    assert "Inversions" in repr(tree)


@pytest.mark.parametrize("ties", ["pencil", "exact"])
@pytest.mark.parametrize("linkage", ["single", "complete", "average", "weighted", "ward"])
def test_rounding_noise_is_never_an_inversion(linkage, ties):
    tree = hc.cluster(hc.datasets.iris_petals(), linkage, ties=ties)
    assert tree.inversions == ()
    assert hierarchy.is_monotonic(tree.to_scipy())


def test_a_cut_that_an_early_tie_decided_is_flagged():
    tree = hc.cluster([0, 3, 4, 2], "complete")
    assert tree.cut(k=2).tolist() == [1, 2, 2, 1]
    assert tree.cut_notes(2) == (
        "A tie decided this cut: another tied choice gives other clusters.",
    )


@pytest.mark.parametrize("ties", ["pencil", "exact"])
def test_only_the_ties_that_matter_are_flagged(ties):
    petals = hc.datasets.iris_petals()
    flagged = {
        linkage: hc.cluster(petals, linkage, ties=ties).decided_by_tie(3)
        for linkage in ("single", "average", "complete", "ward")
    }
    assert flagged == {"single": False, "average": False, "complete": True, "ward": True}
    assert hc.cluster([10, 1, 5, 9], ties=ties).cut_notes(2) == ()


def test_a_tie_at_the_cut_is_flagged_without_any_rerun():
    tree = replace(hc.cluster([10, 1, 5, 9], "single"), regrow=None)
    assert tree.tied_steps == (2,)
    assert [tree.decided_by_tie(k) for k in (1, 2, 3, 4)] == [False, True, False, False]


def test_a_cut_between_equal_heights_has_no_level_line():
    tree = hc.cluster([0, 1, 2, 3], "single")
    assert tree.cut(k=2).tolist() == [1, 1, 1, 2]
    assert tree.line_for(2) is None
    assert "No level line gives this cut" in tree.cut_notes(2)[-1]


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ({"k": 0}, "from 1 to 4"),
        ({"k": 5}, "from 1 to 4"),
        ({"k": 2.5}, "whole number"),
        ({}, "either k or height"),
        ({"k": 2, "height": 1}, "either k or height"),
        ({"height": math.nan}, "at least 0"),
        ({"height": "2"}, "at least 0"),
    ],
)
def test_a_bad_cut_is_refused(arguments, words):
    with pytest.raises(hc.InputError, match=words):
        hc.cluster([10, 1, 5, 9]).cut(**arguments)


def test_cophenetic_correlation():
    x = np.random.default_rng(1).normal(size=(60, 3))
    tree = hc.cluster(x, "median")
    assert tree.cophenetic_correlation() == approx(hierarchy.cophenet(tree.to_scipy(), pdist(x))[0])
    for constant in [1, 2], [0, 0, 0], hc.from_distances([0.3] * 6):
        assert math.isnan(hc.cluster(constant, "ward.D").cophenetic_correlation())


@given(grids, linkages)
def test_a_flip_changes_only_the_order_of_the_leaves(data, linkage):
    tree = hc.cluster(data, linkage)
    assert tree.flipped().order.tolist() == tree.order.tolist()[::-1]
    for step in range(1, len(data)):
        flipped = tree.flipped(step)
        assert flipped.order.tolist() != tree.order.tolist()
        assert np.array_equal(flipped.cophenetic(), tree.cophenetic())
        assert np.array_equal(flipped.cut(k=step), tree.cut(k=step))
        assert np.array_equal(tree.flipped(step, step).order, tree.order)


def test_a_branch_is_named_by_its_step_its_name_or_its_points():
    tree = hc.cluster([10, 1, 5, 9])
    for branch in 3, "ABCD", ("A", "C"), (3, 1):
        assert tree.flipped(branch).to_newick() == "((B:4,C:4):2.5,(A:1,D:1):5.5);"
    for branch, words in (4, "from 1 to 3"), ("AB", "ABCD, BC, AD"), (("A",), "two points"):
        with pytest.raises(hc.InputError, match=words):
            tree.flipped(branch)


def test_newick_keeps_labels_as_text():
    data = hc.from_points([0, 1, 3, 7], labels=["a_b", "it's", "(x:1,y);[z]", "Łódź"])
    assert hc.cluster(data, "single").to_newick() == (
        "('Łódź':4,('(x:1,y);[z]':2,('a_b':1,'it''s':1):1):2);"
    )


def test_nothing_recurses_on_the_depth():
    n = 1500
    x = np.arange(n) ** 2
    tree = pickle.loads(pickle.dumps(hc.cluster(x, "single")))
    assert tree.cut(k=2).tolist() == tree.cut(height=2 * n - 4).tolist() == [1] * (n - 1) + [2]
    assert tree.to_newick().count("(") == n - 1
    assert tree.cophenetic()[0, -1] == tree.to_r().height[-1] == 2 * n - 3
    assert list(hc.agglomerate(x, "single"))[-1].clusters == (tuple(range(n)),)
    assert "last 20 of 1,499 merges" in repr(tree)


@pytest.mark.parametrize("metric", ["hamming", "minkowski(3)"])
def test_a_pickled_tree_can_still_rerun_its_ties(metric):
    tree = pickle.loads(pickle.dumps(hc.cluster([0, 3, 4, 2], "complete", metric)))
    assert tree.decided_by_tie(2)
