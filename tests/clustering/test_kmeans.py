from itertools import product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.cluster import KMeans

import hcteach as hc
from hcteach.clustering.kmeans import best_runs
from tests.validity.answers import SETS, stored

grids = st.lists(st.tuples(st.integers(0, 4), st.integers(0, 4)), min_size=3, max_size=9)


def sum_of_squares(x, labels):
    return sum(np.square(x[labels == c] - x[labels == c].mean(axis=0)).sum() for c in set(labels))


@pytest.mark.parametrize("name", ["usarrests", "iris"])
def test_25_starts_come_close_to_the_best_of_20000_in_r(name):
    best = stored("elbow_silhouette")[name]["kmeans"]
    for k in range(1, 11):
        result = hc.kmeans(SETS[name](), k)
        assert result.sum_of_squares == pytest.approx(
            best["wss"][k - 1], rel=1e-9 if k <= 5 else 0.02
        )
        if k <= 5:
            assert len(set(zip(result.assignments, best["labels"][k - 1], strict=True))) == k


def test_no_worse_than_scikit_learn():
    x = np.random.default_rng(1).normal(size=(200, 3))
    ours = sum(hc.kmeans(x, k).sum_of_squares for k in (3, 6, 9))
    assert ours <= sum(KMeans(k, n_init=25, random_state=0).fit(x).inertia_ for k in (3, 6, 9))


def test_the_quick_search_is_nearly_as_good_as_the_full_one():
    sets = np.random.default_rng(2).random((20, 50, 4))

    def total(quick):
        [rows] = best_runs(sets, [7], np.random.default_rng(0), quick=quick)
        return sum(map(sum_of_squares, sets, rows))

    assert total(False) <= total(True) <= total(False) * 1.003


@given(grids, st.data())
def test_there_are_k_clusters_and_no_single_move_improves_them(points, data):
    x, k = np.array(points, dtype=float), data.draw(st.integers(1, len(set(points))))
    result = hc.kmeans(hc.from_points(x), k, starts=2)
    assert list(dict.fromkeys(result.assignments)) == list(range(1, k + 1))
    assert result.sum_of_squares == pytest.approx(sum_of_squares(x, result.assignments), abs=1e-12)
    for row, cluster in product(range(len(x)), range(1, k + 1)):
        moved = result.assignments.copy()
        moved[row] = cluster
        assert sum_of_squares(x, moved) >= result.sum_of_squares - 1e-9


@pytest.mark.parametrize(("scale", "shift"), [(10, 0), (1e-6, 0), (1, 1e6)])
def test_units_and_origin_do_not_matter(scale, shift):
    x = hc.datasets.iris().values
    assert (hc.kmeans(x * scale + shift, 4).assignments == hc.kmeans(x, 4).assignments).all()


@pytest.mark.parametrize("far", [[1e12], [1e12, 1e12 + 1, 1e12 + 2] * 3])
def test_wild_points_do_not_blur_the_rest(far):
    result = hc.kmeans([1, 2, 3, 11, 12, 13, *far], 3)
    assert result.assignments.tolist() == [1, 1, 1, 2, 2, 2] + [3] * len(far)


def test_the_seed_decides_and_global_state_is_left_alone():
    x = hc.datasets.noise()
    before = np.random.get_state()[1].copy()  # noqa: NPY002
    one, again, other = (hc.kmeans(x, 9, starts=1, seed=s).sum_of_squares for s in (1, 1, 2))
    assert one == again != other
    assert (np.random.get_state()[1] == before).all()  # noqa: NPY002


@pytest.mark.parametrize(
    ("data", "k", "words"),
    [
        ([1, 2, 3], 0, "from 1 to 3"),
        ([1, 2, 3], 4, "from 1 to 3"),
        ([1, 1, 2, 2], 3, "Only 2 of the 4"),
        (hc.datasets.five_objects(), 2, "Use PAM"),
    ],
)
def test_what_cannot_be_done_is_refused(data, k, words):
    with pytest.raises(hc.InputError, match=words):
        hc.kmeans(data, k)


@pytest.mark.parametrize("unit", [1e-95, 1e95])
def test_the_clusters_are_the_same_in_the_most_extreme_units(unit):
    points = np.random.default_rng(0).normal(size=(40, 3))
    assert (hc.kmeans(points * unit, 5).assignments == hc.kmeans(points, 5).assignments).all()
