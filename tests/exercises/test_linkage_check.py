import numpy as np
import pytest
from scipy.spatial.distance import cdist

import hcteach as hc
from hcteach.exercises.linkage_check import check_linkage


def ward(a, b):
    apart = np.linalg.norm(a.mean(axis=0) - b.mean(axis=0))
    return apart * (2 * len(a) * len(b) / (len(a) + len(b))) ** 0.5


def plain_mean(d_ac, d_bc):
    return (d_ac + d_bc) / 2


@pytest.mark.parametrize(
    ("own", "linkage"),
    [
        (lambda a, b: cdist(a, b).mean(), "average"),
        (lambda distances: distances.max(), "complete"),
        (lambda a, b: np.linalg.norm(a.mean(axis=0) - b.mean(axis=0)), "centroid"),
        (ward, "ward"),
        (plain_mean, "weighted"),
    ],
)
def test_a_right_linkage_agrees_at_every_level_ties_and_duplicates_included(own, linkage):
    data = hc.datasets.iris_petals().take(range(0, 150, 2))
    verdict = check_linkage(data, own, linkage)
    assert (verdict.correct, len(verdict.levels)) == (True, 74)
    assert "at every level" in str(verdict)


def test_a_wrong_cell_is_found_before_it_changes_a_merge():
    verdict = check_linkage(hc.datasets.houses(), plain_mean, "average")
    assert (bool(verdict), verdict.step) == (False, 2)
    assert "your function gives 6, but average linkage gives 6.67" in str(verdict)
    assert "weighted linkage" in str(verdict)


def test_a_forgotten_root_is_named():
    verdict = check_linkage([0, 2, 10], lambda a, b: (a.mean() - b.mean()) ** 2, "centroid")
    assert "squares" in str(verdict)


def test_data_that_cannot_tell_two_linkages_apart_says_so():
    verdict = check_linkage([10, 1, 5, 9], plain_mean, "average")
    assert verdict.correct
    assert "would pass too" in str(verdict)


def test_arguments_in_the_wrong_order():
    with pytest.raises(hc.InputError, match="your function first"):
        check_linkage([0, 2, 10], "average", plain_mean)


def test_rounding_noise_that_breaks_a_tie_does_not_end_the_comparison():
    def wrong_for_large_clusters(distances):
        return np.float32(distances.mean()) * (1 + (distances.size > 200))

    verdict = check_linkage(hc.datasets.iris_petals().take(range(90)), wrong_for_large_clusters)
    assert verdict.step > 40


@pytest.mark.parametrize("points", [[10, 1, 5, 9], [1, 3]])
def test_a_function_of_two_clusters_is_compared_from_level_0(points):
    for wrong in (lambda a, b: 2 * abs(a - b.T).min(), lambda a, b: (abs(a - b.T) ** 2).min()):
        verdict = hc.check_linkage(points, wrong, "single")
        assert (verdict.correct, verdict.step) == (False, 0)
        assert "From A to B your function gives" in str(verdict)
    assert "squares of the right ones" in str(verdict)
