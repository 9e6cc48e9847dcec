from itertools import combinations, product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx  # noqa: PT013
from scipy.cluster import hierarchy
from sklearn import metrics

import hcteach as hc
from hcteach.validity import agreement
from hcteach.validity.agreement import crossings, untangled

pairs_of_labels = st.lists(st.tuples(st.integers(0, 3), st.sampled_from("xyz")), min_size=1)
lines = st.lists(st.integers(0, 12), min_size=2, max_size=9)


@given(pairs_of_labels)
def test_scores_are_scikit_learns(pairs):
    a, b = zip(*pairs, strict=True)
    assert agreement.adjusted_rand(a, b) == approx(metrics.adjusted_rand_score(a, b))
    assert agreement.normalized_mutual_information(a, b) == approx(
        metrics.normalized_mutual_info_score(a, b)
    )
    expected = [[pairs.count((x, y)) for y in dict.fromkeys(b)] for x in dict.fromkeys(a)]
    assert agreement.cross_table(a, b).tolist() == expected


def test_counting_the_pairs_of_many_points_does_not_overflow():
    a, b = np.random.default_rng(0).integers(0, 2, (2, 200_000))
    assert agreement.adjusted_rand(a, a | b) == approx(metrics.adjusted_rand_score(a, a | b))


@pytest.mark.parametrize(("a", "b"), [([1, 2], [1]), ([], []), (None, [1]), ([[1], [2]], [1, 2])])
def test_what_is_no_pair_of_partitions_is_refused(a, b):
    with pytest.raises(hc.InputError, match="partition"):
        agreement.adjusted_rand(a, b)


@given(lines)
def test_shared_clusters_are_those_with_the_same_members(x):
    a, b = hc.cluster(x, "single"), hc.cluster(x, "diana")
    ids = range(len(x), 2 * len(x) - 1)
    expected = {i: j for i, j in product(ids, ids) if a.members(i) == b.members(j)}
    assert agreement.shared_clusters(a, b) == expected


def test_trees_correlate_as_scipys_cophenetic_distances_do_whatever_the_row_order():
    data = hc.datasets.usarrests()
    a, b = (hierarchy.cophenet(hierarchy.linkage(data.values, m)) for m in ("single", "ward"))
    backwards = hc.cluster(data.take(range(49, -1, -1)), "ward")
    found = agreement.tree_correlation(hc.cluster(data, "single"), backwards)
    assert found == approx(np.corrcoef(a, b)[0, 1])
    assert np.isnan(
        agreement.tree_correlation(hc.cluster([1, 2, 3], "single"), hc.cluster([1, 2, 3]))
    )


@given(lines)
def test_untangling_only_flips_and_leaves_no_flip_that_helps(x):
    a, b = hc.cluster(x, "single"), hc.cluster(x, "diana")
    pairs = combinations(range(len(x)), 2)
    opposed = sum((a.starts[i] < a.starts[j]) != (b.starts[i] < b.starts[j]) for i, j in pairs)
    assert crossings(a, b) == opposed

    left, right = untangled(a, b)
    assert (left.cophenetic() == a.cophenetic()).all()
    assert (right.cophenetic() == b.cophenetic()).all()
    assert crossings(left, right) <= opposed
    for step in range(1, len(x)):
        assert crossings(left.flipped(step), right) >= crossings(left, right)
        assert crossings(left, right.flipped(step)) >= crossings(left, right)
