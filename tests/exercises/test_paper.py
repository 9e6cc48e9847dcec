from itertools import combinations

import numpy as np
import pytest

from hcteach.clustering.linkages import COMPLETE, LINKAGES
from hcteach.exercises.paper import Paper


@pytest.mark.parametrize("n", [6, 230])  # past 200 rows, the matrix drops those crossed out
@pytest.mark.parametrize("linkage", ["single", "average", "centroid"])
def test_the_closest_and_the_largest_cell_after_any_merges(n, linkage):
    random = np.random.default_rng(n)
    # No points have these distances, so centroid linkage takes some squares below zero.
    upper = np.triu(random.integers(0, 9, (n, n)), 1).astype(float)
    paper, ids = Paper(upper + upper.T, LINKAGES[linkage]), list(range(n))
    while len(ids) > 1:
        rows = [paper.row(cluster)[i:] for i, cluster in enumerate(ids)]
        cells = np.concatenate(rows)
        first = int((cells <= cells.min() * (1 + 1e-9)).argmax())
        assert paper.closest() == list(combinations(ids, 2))[first]
        assert paper.largest() == cells.max()
        i, j = sorted(random.choice(len(ids), 2, replace=False))
        paper.merge(ids.pop(j), ids[i])
        ids[i] = paper.newest


def test_a_wrong_cell_can_win_or_hide_the_winner():
    distances = np.array([[0.0, 1, 5], [1, 0, 4], [5, 4, 0]])
    paper = Paper(distances, COMPLETE)
    assert paper.closest() == (0, 1)
    paper.write(1, 0, 9)
    assert paper.closest() == (1, 2)
    paper.write(2, 0, 0.5)
    assert (paper.closest(), paper.smallest()) == ((0, 2), 0.5)
    assert distances[0].tolist() == [0, 1, 5]
