import json
import pickle
from fractions import Fraction
from itertools import combinations
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx  # noqa: PT013
from scipy.cluster import hierarchy
from scipy.spatial.distance import pdist, squareform

import hcteach as hc
from hcteach.clustering.divisive import Division, split_tree
from hcteach.clustering.metrics import prepare

REFERENCE = Path(__file__).parents[1] / "reference"
DIANA, AGNES, INPUTS = (
    json.loads((REFERENCE / f"{name}.json").read_text()) for name in ("diana", "agnes", "inputs")
)
SETS = {**INPUTS["x"], "iris": hc.datasets.iris(), "iris_petal": hc.datasets.iris_petals()}

grids = st.lists(st.tuples(st.integers(0, 4), st.integers(0, 4)), min_size=2, max_size=12)


def splits_of(data, **options):
    return [(level.split, level.height) for level in hc.divide(data, **options) if level.step]


def splits_in_r(name):
    return [
        (
            tuple(tuple(row - 1 for row in split[part]) for part in ("splinter", "rest")),
            split["height"],
        )
        for split in DIANA[name]["splits"]
    ]


def by_pencil(d):
    """DIANA from its definition, in exact fractions. `max` takes the first of equals."""

    def mean(row, others):
        others = [other for other in others if other != row]
        return sum(Fraction(d[row][other]) for other in others) / max(len(others), 1)

    def diameter(rows):
        return max(d[a][b] for a, b in combinations(rows, 2))

    clusters, splits = [list(range(len(d)))], []
    while clusters := sorted(cluster for cluster in clusters if len(cluster) > 1):
        rest, splinter = max(clusters, key=diameter), []
        height = diameter(rest)
        while len(rest) > 1:
            gain, row = max((mean(row, rest) - mean(row, splinter), -row) for row in rest)
            if splinter and gain <= 0:
                break
            rest.remove(-row)
            splinter.append(-row)
        clusters.append(sorted(splinter))
        splits.append(((tuple(sorted(splinter)), tuple(rest)), height))
    return splits


@pytest.mark.parametrize("name", [name for name in DIANA if DIANA[name]["tie_free"]])
def test_the_splits_and_the_leaves_are_those_of_r(name):
    assert splits_of(SETS[name]) == [(split, approx(height)) for split, height in splits_in_r(name)]
    tree = hc.cluster(SETS[name], divisive=True)
    assert (tree.order + 1).tolist() == DIANA[name]["order"]
    assert tree.coefficient == approx(DIANA[name]["coefficient"])
    assert tree.cophenetic_correlation() == approx(DIANA[name]["cophenetic_cor"])


@pytest.mark.parametrize("name", ["iris", "iris_petal"])
def test_exact_ties_give_rs_splits_on_tied_data(name):
    assert dict(splits_of(SETS[name], ties="exact")) == approx(dict(splits_in_r(name)))
    assert hc.cluster(SETS[name], "diana", ties="exact").coefficient == approx(
        DIANA[name]["coefficient"]
    )


@pytest.mark.parametrize("name", DIANA)
def test_cuts_that_no_tie_decides_are_rs(name):
    tree = hc.cluster(SETS[name], "DIANA")
    for k in DIANA[name]["stable_k"]:
        assert tree.cut(k=k).tolist() == DIANA[name]["cutree"][str(k)]


@pytest.mark.parametrize("name", AGNES)
def test_agglomerative_coefficients_are_those_of_agnes(name):
    for linkage, answer in AGNES[name].items():
        if answer["tie_free"]:
            assert hc.cluster(SETS[name], linkage).coefficient == approx(answer["coefficient"])


def test_splitting_and_merging_disagree_on_0_6_10_15():
    assert hc.cluster([0, 6, 10, 15], divisive=True).cut(k=2).tolist() == [1, 1, 2, 2]
    for linkage in ("single", "complete", "average"):
        assert hc.cluster([0, 6, 10, 15], linkage).cut(k=2).tolist() == [1, 2, 2, 2]


@given(grids, st.sampled_from([1, 0.1, 1 / 3, 1e-30, 7e30]))
def test_ties_and_duplicates_go_as_with_a_pencil_in_any_unit(points, unit):
    expected = by_pencil(squareform(pdist(points, "cityblock")).tolist())
    found = splits_of(hc.from_points(unit * np.array(points)), metric="manhattan")
    assert found == [(split, approx(unit * height, rel=1e-9, abs=0)) for split, height in expected]


@given(st.integers(0, 999), st.integers(2, 14))
def test_a_matrix_need_not_obey_the_triangle_inequality(seed, n):
    matrix = squareform(np.random.default_rng(seed).integers(0, 9, n * (n - 1) // 2))
    assert splits_of(hc.from_distances(matrix)) == by_pencil(matrix.tolist())


@pytest.mark.parametrize("ratio", [3, 10**5])
def test_far_outliers_do_not_swamp_the_sums_of_the_points_that_they_leave(ratio):
    x = np.r_[np.random.default_rng(0).random(12), float(ratio) ** np.arange(1, 20)]
    matrix = abs(x[:, None] - x)
    assert splits_of(hc.from_distances(matrix)) == by_pencil(matrix.tolist())


@given(grids)
def test_levels_and_tree_tell_one_story(points):
    division = Division(*prepare(hc.from_points(points)))
    tree, distances = division.tree, squareform(pdist(points))
    assert hierarchy.is_valid_linkage(tree.to_scipy())
    assert hierarchy.is_monotonic(tree.to_scipy())
    assert (division.levels[0].height, division.levels[0].split) == (None, None)
    for level in division.levels:
        cut = tree.cut(k=level.step + 1)
        assert level.clusters == tuple(tuple(np.flatnonzero(cut == i)) for i in np.unique(cut))
        assert level.diameters == approx([distances[np.ix_(c, c)].max() for c in level.clusters])


@given(grids)
def test_each_move_holds_the_averages_of_the_definition(points):
    distances = squareform(pdist(points))
    for level in list(hc.divide(hc.from_points(points)))[1:]:
        moves = level.moves
        assert sorted(m.point for m in moves if m.point is not None) == list(level.split[0])
        for move in moves:
            to_rest = distances[np.ix_(move.rest, move.rest)].sum(axis=1) / (len(move.rest) - 1)
            assert move.to_rest == approx(to_rest)
            if move.splinter:
                assert move.to_splinter == approx(
                    distances[np.ix_(move.rest, move.splinter)].mean(1)
                )
            if move.point is None:
                assert move.gains.max() <= 1e-9
            else:
                assert move.gains[move.rest.index(move.point)] == approx(move.gains.max())


def test_a_chain_deeper_than_pythons_stack():
    children, heights = split_tree(np.zeros((1500, 1500)))
    assert children[-1].tolist() == [0, 2997]
    assert not heights.any()


def test_a_cut_that_a_tie_decided_says_so_even_after_pickling():
    tree = pickle.loads(pickle.dumps(hc.cluster([0, 1, 2], divisive=True)))
    assert tree.decided_by_tie(2)
    assert not hc.cluster([0, 1, 5], divisive=True).decided_by_tie(2)
    assert [level.tied for level in hc.divide([0, 1, 2])] == [False, True, False]


def test_any_metric_will_do():
    animals = hc.datasets.animals()
    gower = next(hc.agglomerate(animals, metric="gower")).distances
    assert splits_of(animals, metric="gower") == splits_of(hc.from_distances(gower))
    assert splits_of([0, 6, 10, 15], metric=lambda a, b: 2 * abs(a - b).sum())[0][1] == 30


@pytest.mark.parametrize(
    ("data", "options", "complaint"),
    [
        ([1], {}, "one point"),
        ([1, 2], {"metric": "euclid an"}, "metric"),
        ([1, 2], {"ties": "x"}, "tie"),
    ],
)
def test_the_call_itself_refuses_bad_input(data, options, complaint):
    with pytest.raises(hc.InputError, match=complaint):
        hc.divide(data, **options)


def test_divisive_is_another_name_for_diana():
    assert hc.cluster([0, 6, 10, 15], "Divisive").cut(k=2).tolist() == [1, 1, 2, 2]
