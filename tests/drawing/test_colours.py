import numpy as np
import pytest
from scipy.optimize import linear_sum_assignment

from hcteach.drawing.colours import best_pairing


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
