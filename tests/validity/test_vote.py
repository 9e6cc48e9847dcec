from itertools import combinations, product
from math import dist

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.spatial.distance import cdist
from sklearn.metrics import calinski_harabasz_score, davies_bouldin_score

import hcteach as hc
from hcteach.validity.candidates import candidates
from hcteach.validity.indices import INDICES, evidence, pairs
from tests.clustering.test_kmeans import grids
from tests.validity.answers import SETS, floats, stored, stored_vote

RUNS = stored("nbclust")
SAME_VALUES_AND_RULE = "kl ch scott tracew ratkowsky ball ptbiserial gamma gplus dunn sdindex sdbw"
NEED_DETERMINANTS = {"scott", "marriot", "friedman", "rubin"}
NEED_ONLY_DISTANCES = {index.name for index in pairs.INDICES}


@pytest.mark.parametrize("run", RUNS)
def test_values_are_the_published_ones(run):
    expected = {
        name.lower(): v for name, v in (RUNS[run]["all_index"] | RUNS[run]["textbook"]).items()
    }
    assert list(expected) == list(INDICES)
    del expected["gap"]  # NbClust's is broken; test_gap.py compares ours with clusGap
    for name, values in expected.items():
        ours = list(stored_vote(run).values[name].values())
        assert ours == pytest.approx(floats(values), rel=1e-8, nan_ok=True), name


@pytest.mark.parametrize("run", RUNS)
def test_where_values_and_rule_agree_with_nbclust_so_does_the_pick(run):
    theirs = {name.lower(): k for name, k in RUNS[run]["best_k"].items()}
    picks = stored_vote(run).picks
    for name in SAME_VALUES_AND_RULE.split():
        assert picks[name] == theirs[name], name
    assert picks["frey"] == (theirs["frey"] if theirs["frey"] > 1 else None)


def test_hartigan_marriot_and_the_split_tests_follow_their_own_rules():
    picks = stored_vote("usarrests_ward.D2").picks
    assert (picks["hartigan"], picks["marriot"]) == (4, 10)  # 16.6, then 6.2; the smallest
    picks = stored_vote("iris_ward.D2").picks
    assert picks["duda"] == picks["pseudot2"] == RUNS["iris_ward.D2"]["best_k"]["Duda"]


def test_scikit_learn_agrees():
    x = hc.datasets.moons().values
    result = hc.vote(x, "average", k_max=5)
    for k in range(2, 6):
        labels = result.candidates.assignments(k)
        assert result.values["ch"][k] == pytest.approx(calinski_harabasz_score(x, labels))
        assert result.values["db"][k] == pytest.approx(davies_bouldin_score(x, labels))


@given(grids.filter(lambda points: len(set(points)) > 1))
def test_comparisons_are_counted_as_by_hand_in_any_unit(points):
    found = candidates(hc.from_points(np.array(points) * 0.1), "average", k_max=2)
    labels = found.partitions[2]
    sides = {True: [], False: []}
    for i, j in combinations(range(len(points)), 2):
        sides[labels[i] == labels[j]].append(round(dist(points[i], points[j]) ** 2))
    counts = evidence.Evidence(found).cuts()[2].pairs
    assert counts.agree == sum(a < b for a, b in product(sides[True], sides[False]))
    assert counts.disagree == sum(a > b for a, b in product(sides[True], sides[False]))


@settings(max_examples=25)
@given(grids.filter(lambda points: len(set(points)) > 1), st.sampled_from(["single", "kmeans"]))
def test_every_index_votes_in_range_or_says_why_not(points, method):
    result = hc.vote(hc.from_points(points), method, k_max=5)
    for name, k in result.picks.items():
        assert (k is None) == bool(result.abstentions.get(name))
        assert k is None or k in result.candidates.ks or (name, k) == ("gap", 1)
    assert sum(result.tally.values()) + len(result.abstentions) == 30
    assert result.verdict() in str(result)


@pytest.mark.parametrize(
    "change", [lambda x: x * 1000 + 77, lambda x: x / 1e40, lambda x: x * 1e60]
)
def test_units_and_origin_move_no_vote(change):
    x = SETS["usarrests"]().values
    before, after = stored_vote("usarrests_ward.D2").picks, hc.vote(change(x)).picks
    assert after == before


def test_a_constant_column_changes_nothing():
    x = SETS["usarrests"]().values
    plain, padded = hc.vote(x), hc.vote(np.column_stack([x, np.full(50, 0.1)]))
    assert padded.picks == plain.picks
    for name in INDICES.keys() - {"gap"}:
        assert padded.values[name] == pytest.approx(plain.values[name]), name


def test_a_collinear_column_stops_only_the_determinants():
    x = SETS["usarrests"]().values
    result = hc.vote(np.column_stack([x, x[:, 0] - 2 * x[:, 1]]))
    singular = {name for name, why in result.abstentions.items() if "singular" in why}
    assert singular == NEED_DETERMINANTS
    assert "a column follows from the others" in str(result)
    assert np.isfinite(list(result.values["ccc"].values())).all()


def test_more_columns_than_points():
    x = np.random.default_rng(0).normal(size=(12, 40)) + np.repeat([0, 4], 6)[:, None]
    result = hc.vote(x, k_max=5)
    assert result.k == 2
    assert result.abstentions.keys() >= NEED_DETERMINANTS


def test_a_matrix_leaves_the_indices_that_need_only_distances():
    x = SETS["usarrests"]().values
    result, with_points = hc.vote(hc.from_distances(cdist(x, x))), stored_vote("usarrests_ward.D2")
    assert {name for name, k in result.picks.items() if k} == NEED_ONLY_DISTANCES
    assert all(result.picks[name] == with_points.picks[name] for name in NEED_ONLY_DISTANCES)
    assert "coordinates" in result.abstentions["ch"]


def test_splits_that_are_not_nested_are_not_tested():
    halves, thirds = np.arange(12) // 6, np.arange(12) // 4
    result = hc.vote(np.arange(12) ** 1.1, partitions={2: halves, 3: thirds})
    for name in ("duda", "pseudot2", "beale"):
        assert "not nested" in result.abstentions[name]


def test_plots_abstain_and_edges_are_marked():
    result = stored_vote("usarrests_ward.D2")
    assert result.picks["hubert"] is result.picks["dindex"] is None
    assert "by eye" in result.abstentions["hubert"]
    assert {"sdbw", "ch", "ball"} <= set(result.at_edge)
    assert "kl" not in result.at_edge
    assert "sdbw*" in str(result)


def test_a_tie_is_announced_and_goes_to_the_smaller_k():
    real = stored_vote("usarrests_ward.D2")
    tied = type(real)(**vars(real) | {"k": 2, "tally": {2: 9, 3: 1, 4: 9}})
    assert (tied.winners, tied.margin) == ((2, 4), 0)
    assert "A tie: k = 2 and k = 4" in str(tied)
    counts = sorted(real.tally.values())
    assert real.margin == counts[-1] - counts[-2]


def test_one_partition_has_values_but_no_contest():
    iris = hc.datasets.iris()
    result = hc.vote(iris, partitions={3: iris.groups})
    assert result.values["ch"][3] == pytest.approx(
        calinski_harabasz_score(iris.values, iris.groups)
    )
    assert result.picks["ch"] is None


def test_past_its_limit_an_index_abstains_and_the_rest_go_on(monkeypatch):
    monkeypatch.setattr(evidence, "FULL_MATRIX_POINTS", 10)
    result = hc.vote(hc.datasets.iris15(), k_max=4)
    assert "at most 10 points" in result.abstentions["gamma"]
    assert result.picks["silhouette"] == 2


def test_a_gap_that_cannot_run_does_not_stop_the_others():
    data = hc.datasets.iris15()
    tree = hc.cluster(data, "average", "manhattan")
    result = hc.vote(data, "ward", "manhattan", partitions={k: tree.cut(k=k) for k in range(2, 6)})
    assert "Ward" in result.abstentions["gap"]
    assert result.picks["silhouette"] == 2


@pytest.mark.parametrize("method", ["complete", "diana", "pam"])
def test_the_picks_are_the_same_in_another_unit_when_several_partitions_are_perfect(method):
    for seed in range(3):
        points = np.random.default_rng(seed).integers(0, 4, (11, 1 + seed % 2))
        assert hc.vote(points * 0.1, method).picks == hc.vote(points, method).picks


def test_the_way_out_of_ward_with_another_metric_names_the_right_option():
    with pytest.raises(hc.InputError, match='use average linkage: method="average"'):
        hc.vote([1, 2, 4, 8], "ward", "manhattan")


def test_a_value_exactly_on_a_threshold_falls_the_same_way_in_any_unit():
    line, grid = np.arange(11), np.indices((3, 2)).reshape(2, -1).T
    units = (1, 0.1, 0.7, 2.54)
    assert len({hc.vote(line * unit + 0.3, "kmeans").picks["frey"] for unit in units}) == 1
    assert len({hc.elbow(grid * unit + 0.3, "pam").k for unit in units}) == 1


def test_a_page_has_one_row_for_each_k_and_a_terminal_wraps_it():
    result = hc.vote([1, 2, 3, 11, 12, 13, 21, 22, 23], k_max=5)
    assert result._repr_html_().count("<tr>") == 1 + len(result.tally)
    assert ", ".join(result.voters(3)) not in repr(result)
    assert "No vote from hubert, dindex. The answer is a plot" in repr(result)
