"""The levels: against the definitions, against a pencil, and as a generator."""

import copy
import inspect
import pickle
import tracemalloc

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.spatial.distance import cdist, squareform

import hcteach as hc
from hcteach.clustering import history as history_module
from hcteach.clustering.linkages import LINKAGES
from hcteach.clustering.runs import record
from tests.clustering.by_hand import by_definition, grids, linkages, pairs_of, with_a_pencil

approx = pytest.approx
LINE = [10, 1, 5, 9]


def test_the_levels_of_the_line():
    start, first, second, last = hc.agglomerate(LINE)
    assert (start.step, start.merged, start.height, start.ties) == (0, None, None, ())
    assert squareform(start.distances).tolist() == [9, 5, 1, 4, 8, 4]
    assert (first.clusters, first.merged) == (((0, 3), (1,), (2,)), ((0,), (3,)))
    assert squareform(first.distances).tolist() == [8.5, 4.5, 4]
    assert second.names == ("AD", "BC")
    assert (last.step, last.height, last.distances.tolist()) == (3, 6.5, [[0]])


@given(grids, linkages)
def test_every_matrix_agrees_with_the_definition(data, linkage):
    halved = np.ones(len(data))
    for level in hc.agglomerate(data, linkage):
        halved[list(sum(level.merged or (), ()))] /= 2
        for a, b, cell in pairs_of(level):
            assert cell == approx(by_definition(linkage, data.values, a, b, halved), abs=1e-12)
        assert np.array_equal(level.distances, level.distances.T)
        assert not level.distances.diagonal().any()


def assert_as_with_a_pencil(data, distances, linkage, ties="pencil"):
    expected = with_a_pencil(distances, linkage, 1e-9 if ties == "pencil" else 0)
    levels = record(data, linkage, ties=ties).levels[1:]
    for level, (pair, height, others) in zip(levels, expected, strict=True):
        assert (level.merged, level.tied) == (pair, bool(others))
        assert level.height == approx(height, rel=3e-9)
        if ties == "pencil":
            assert level.ties == others
            assert level.rival_ids == (level.tie_ids[0] if others else None)


@given(grids, linkages, st.sampled_from(["pencil", "exact"]))
def test_merges_and_ties_are_those_of_a_pencil(data, linkage, ties):
    assert_as_with_a_pencil(data, cdist(data.values, data.values), linkage, ties)


@pytest.mark.parametrize("linkage", LINKAGES)
def test_ties_survive_the_shrinking_of_a_large_matrix(linkage):
    x = np.random.default_rng(3).integers(0, 7, (230, 3)) / 10
    assert_as_with_a_pencil(x, cdist(x, x), linkage)


@given(st.lists(st.integers(0, 4), min_size=21, max_size=21), st.sampled_from(list(LINKAGES)[:2]))
def test_a_tie_is_measured_from_the_smallest_cell_and_does_not_chain(steps, linkage):
    distances = squareform(1 + 0.6e-9 * np.array(steps))
    assert_as_with_a_pencil(hc.from_distances(distances), distances, linkage)


@given(grids, linkages, st.sampled_from([0.1, 1 / 3, 1e-30, 2.54e40]))
def test_the_unit_does_not_change_the_tree(data, linkage, unit):
    tree, scaled = hc.cluster(data, linkage), hc.cluster(data.values * unit + unit, linkage)
    assert np.array_equal(tree.children, scaled.children)
    assert tree.inversions == scaled.inversions


@given(grids, linkages, st.randoms())
def test_a_level_is_the_same_in_whatever_order_it_is_read(data, linkage, random):
    seen = [(lv.clusters, lv.distances.copy(), lv.ties) for lv in hc.agglomerate(data, linkage)]
    levels = list(hc.agglomerate(data, linkage))
    random.shuffle(levels)
    for level in levels:
        clusters, distances, ties = seen[level.step]
        assert (level.clusters, level.ties) == (clusters, ties)
        assert np.array_equal(level.distances, distances)


def test_a_large_history_computes_its_first_matrix_again(monkeypatch):
    x = np.random.default_rng(0).normal(size=(130, 2))
    expected = [level.distances for level in hc.agglomerate(x, "ward")]
    monkeypatch.setattr(history_module, "LARGE", 10)
    levels = list(hc.agglomerate(x, "ward"))
    for step in (129, 70, 71, 3, 0, 1):
        assert np.array_equal(levels[step].distances, expected[step])


def test_matrices_are_read_only_and_the_input_is_left_alone():
    given_matrix = squareform([9.0, 5, 1, 4, 8, 4])
    data = hc.from_distances(given_matrix)
    for level in hc.agglomerate(data, "ward"):
        with pytest.raises(ValueError, match="read-only"):
            level.distances[0, 0] = 1
    assert squareform(given_matrix).tolist() == squareform(data.distances).tolist()
    assert squareform(given_matrix).tolist() == [9, 5, 1, 4, 8, 4]


def test_a_level_is_computed_when_it_is_asked_for():
    levels = hc.agglomerate(LINE)
    assert inspect.isgenerator(levels)
    history = next(levels).history
    assert history.merged == []
    next(levels)
    assert len(history.merged) == 1


def test_all_levels_take_quadratic_memory():
    n = 400
    x = np.random.default_rng(0).normal(size=(n, 2))
    hc.cluster(x)
    tracemalloc.start()
    levels = list(hc.agglomerate(x))
    assert sum(len(level.distances) for level in levels) == n * (n + 1) // 2
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 8 * (8 * n**2)  # a matrix for each level would take 133 × (8 n²) bytes


def test_a_level_can_be_copied_and_pickled_in_mid_run():
    levels = hc.agglomerate(LINE)
    _, level = next(levels), next(levels)
    for twin in copy.deepcopy(level), pickle.loads(pickle.dumps(level)):
        assert twin.clusters == level.clusters
        assert twin.history.tree.heights.tolist() == [1, 4, 6.5]


def test_a_history_goes_on_after_an_interrupt():
    calls = []

    def rule(d_ac, d_bc):
        calls.append(1)
        if len(calls) == 3:
            raise KeyboardInterrupt
        return max(d_ac, d_bc)

    history = next(hc.agglomerate(LINE, rule)).history
    with pytest.raises(KeyboardInterrupt):
        history.reach(3)
    assert history.tree.heights.tolist() == [1, 4, 9]


@pytest.mark.parametrize("pair", [("B", "C"), ("C", "B"), ((1,), (2,)), (1, 2), "BC"])
def test_the_other_tied_pair_can_be_chosen(pair):
    level = list(hc.agglomerate(LINE, "single", choose={2: pair}))[2]
    assert (level.merged, level.ties) == (((1,), (2,)), (((0, 3), (2,)),))


def test_a_choice_is_found_after_the_matrix_has_shrunk():
    tree = hc.cluster(np.arange(300), "single", choose={250: (298, 299)})
    assert tree.children[249].tolist() == [298, 299]


def test_a_choice_changes_what_follows():
    tree = hc.cluster([0, 3, 4, 2], "complete", choose={1: ("B", "D")})
    assert tree.cut(k=2).tolist() == [1, 2, 2, 2]


@settings(max_examples=30)
@given(grids, linkages)
def test_any_run_of_tied_choices_is_accepted(data, linkage):
    choose = {}
    for step in range(1, len(data)):
        level = record(data, linkage, choose=choose).levels[step]
        choose[step] = (level.merged, *level.ties)[-1]
    assert [lv.merged for lv in hc.agglomerate(data, linkage, choose=choose)][1:] == [
        *choose.values()
    ]


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ({"choose": {2: ("AD", "B")}}, "AD and B cannot merge at step 2: they are 8.5 apart"),
        ({"choose": {2: ("A", "B")}}, "no cluster 'A'. It has AD, B, C"),
        ({"choose": {2: ("B", "B")}}, "with itself"),
        ({"choose": {4: ("B", "C")}}, "from 1 to 3"),
        ({"choose": {2: 5}}, "needs two clusters"),
        ({"choose": ("B", "C")}, "choose="),
        ({"linkage": "avrage"}, 'Did you mean "average"'),
        ({"metric": "manhatan"}, 'Did you mean "manhattan"'),
        ({"linkage": "Ward.D3"}, 'Did you mean "ward.D"'),
        ({"ties": "exakt"}, 'Did you mean "exact"'),
        ({"linkage": "ward", "metric": "manhattan"}, "Ward linkage cannot use Manhattan distance"),
        ({"linkage": "centroid", "metric": "sqeuclidean"}, "Centroid linkage cannot use"),
        ({"linkage": "median", "metric": "minkowski(3)"}, "Median linkage cannot use"),
    ],
)
@pytest.mark.parametrize("call", [hc.agglomerate, hc.cluster])
def test_the_call_itself_refuses_bad_options(call, arguments, words):
    with pytest.raises(hc.InputError, match=words):
        call(LINE, **arguments)


@pytest.mark.parametrize(
    ("data", "words"),
    [
        ([], "no points"),
        ([3], "one point"),
        ([[1, 2], [3, np.nan]], 'Row 2.*column "y"'),
        ([[1, 2], [np.inf, 4]], 'Row 2.*column "x"'),
        ([[1, 2], [3]], "Row 2"),
        ([[1, 2], [3, "four"], [5, 6]], "four"),
        ([1e200, -1e200, 0], "too large"),
        ([1e-200, 3e-200, 0], "too small"),
        (np.zeros(20_001), r"limit is 20,000(.|\n)*data.sample"),
    ],
)
def test_the_call_itself_refuses_bad_data(data, words):
    with pytest.raises(hc.InputError, match=words):
        hc.agglomerate(data)


def test_a_level_prints_enough_digits_to_show_which_cell_is_smallest():
    assert "1.000001" in repr(next(hc.agglomerate([0, 1, 2.000001])))
    assert "That was a tie: B and C" in repr(list(hc.agglomerate(LINE, "single"))[2])
    assert "first 15 of 150" in repr(next(hc.agglomerate(hc.datasets.iris())))
