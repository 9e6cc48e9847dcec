from itertools import permutations

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import hcteach as hc
from hcteach.clustering.partition import numbered
from hcteach.scenes.playing import record_run
from hcteach.validity.lineup import SEVEN
from hcteach.validity.scoreboard import Shuffles

grids = st.lists(st.tuples(st.integers(0, 3), st.integers(0, 3)), min_size=3, max_size=5)


def shuffles(data, linkage, count=20, seed=0):
    return Shuffles(record_run(data, linkage, "euclidean"), count, seed)


@settings(max_examples=30)
@given(grids, st.sampled_from([*SEVEN, "diana"]))
def test_against_every_order_of_the_rows(points, linkage):
    data = hc.from_points(points)
    orders = list(permutations(range(len(data))))
    trees = [hc.cluster(data.take(rows), linkage) for rows in orders]
    shuffled = shuffles(data, linkage)
    for k in range(1, len(data) + 1):
        possible = {
            tuple(numbered(tree.cut(k=k)[np.argsort(rows)].tolist()))
            for rows, tree in zip(orders, trees, strict=True)
        }
        found = shuffled.at(k)
        partitions = [tuple(partition) for partition in found.partitions]
        assert partitions[0] == tuple(trees[0].cut(k=k))
        assert len(set(partitions)) == len(partitions)
        assert set(partitions) <= possible
        assert sum(found.counts) == 20
        assert len(possible) == 1 or not found.proven


def test_on_iris_petals_complete_and_ward_change_and_single_cannot():
    petals = hc.datasets.iris_petals()
    assert shuffles(petals, "single").at(3).proven
    assert len(shuffles(petals, "complete").at(3).partitions) > 1
    assert len(shuffles(petals, "ward").at(3).partitions) > 1


@pytest.mark.parametrize("linkage", ["average", "diana"])
def test_without_a_tie_nothing_is_rerun(linkage):
    shuffled = shuffles(hc.datasets.usarrests().standardized(), linkage)
    assert shuffled.at(4).proven
    assert "_reruns" not in vars(shuffled)


def test_a_linkage_of_points_is_shuffled_with_its_points():
    def farthest(a, b):
        return abs(a[:, None] - b).max()

    own, built_in = (shuffles([0, 3, 4, 2], linkage).at(2) for linkage in (farthest, "complete"))
    assert own.counts == built_in.counts
    assert np.array_equal(own.partitions, built_in.partitions)


def test_the_seed_alone_decides_the_shuffles():
    def counts(seed):
        return shuffles(np.arange(12), "complete", seed=seed).at(5).counts

    assert counts(1) == counts(1) != counts(2)


def test_compare_counts_the_partition_that_cut_notes_warns_of():
    petals = hc.datasets.iris_petals()
    assert "A tie decided" in hc.cluster(petals, "average", "manhattan").cut_notes(3)[0]
    lab = hc.compare(petals, ["average"], ["manhattan"], k=3)
    assert lab.to_frame()["partitions"].tolist() == [2]
    assert "same clusters" not in str(lab.stability())


@settings(max_examples=60)
@given(grids, st.sampled_from([*SEVEN, "diana"]))
def test_however_few_the_shuffles_they_never_deny_a_known_tie(points, linkage):
    shuffled = shuffles(points, linkage, count=1)
    for k in range(1, len(points) + 1):
        partitions = shuffled.at(k).partitions
        assert len(partitions) > 1 or not shuffled.run.tree.decided_by_tie(k)
        assert {partition.max() for partition in partitions} == {k}
