import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.optimize import linear_sum_assignment

import hcteach as hc
from hcteach.drawing.colours import best_pairing, colour_partitions, colour_tree

coordinate = st.integers(0, 4)


@pytest.mark.parametrize("different_scores", [2, 5, 1000])
def test_the_best_pairing_scores_as_much_as_scipys(different_scores):
    random = np.random.default_rng(0)
    for _ in range(300):
        rows = random.integers(1, 12)
        scores = random.integers(different_scores, size=(rows, rows + random.integers(4))) / 7
        columns = best_pairing(scores)
        assert len(set(columns)) == rows
        best = scores[linear_sum_assignment(scores, maximize=True)].sum()
        assert scores[range(rows), columns].sum() == pytest.approx(best)


@given(st.lists(st.tuples(coordinate, coordinate), min_size=2, max_size=40))
def test_neighbours_differ_and_the_larger_part_keeps_its_colour(points):
    tree, n = hc.cluster(hc.from_points(points)), len(points)
    colouring = colour_tree(tree)
    for k in range(1, n + 1):
        colours = np.array(colouring.at(n - k))[tree.order]
        assignments = tree.cut(k=k)[tree.order]
        assert ((np.diff(colours) != 0) == (np.diff(assignments) != 0)).all()
        assert k > 8 or len(set(colours)) == k
    for parent, parts in enumerate(tree.children, n):
        assert (
            colouring.colours[max(parts, key=tree.sizes.__getitem__)] == colouring.colours[parent]
        )


def test_partitions_that_are_not_nested_keep_the_colours_that_they_can():
    partitions = {2: np.array([1, 1, 1, 2, 2, 2]), 3: np.array([1, 1, 2, 2, 3, 3])}
    assert colour_partitions(partitions) == {2: [0, 1], 3: [0, 2, 1]}
