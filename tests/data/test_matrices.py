"""Distances and similarities, in each way that they are written."""

import numpy as np
import pandas as pd
import pytest
from scipy.spatial.distance import pdist, squareform
from sklearn.metrics.pairwise import cosine_similarity

import hcteach as hc

VECTOR = [9, 5, 1, 4, 8, 4]
SQUARE = squareform(VECTOR)


@pytest.mark.parametrize(
    "m",
    [
        SQUARE,
        VECTOR,
        [VECTOR],
        np.triu(SQUARE),
        np.tril(SQUARE),
        np.where(np.tri(4, k=-1), SQUARE, np.nan),
        [[9, 5, 1], [4, 8], [4]],
        [[0, 9, 5, 1], [0, 4, 8], [0, 4], [0]],
        [[], [9], [5, 4], [1, 8, 4]],
        [[0], [9, 0], [5, 4, 0], [1, 8, 4, 0]],
        "9 5 1 / 4 8 / 4",
        "9, 5, 1; 4, 8; 4",
        "9 5 1 4 8 4",
        "9,5,1,4,8,4",
        "[0 9 5 1; 9 0 4 8; 5 4 0 4; 1 8 4 0]",
        str(SQUARE),
        str(SQUARE.tolist()),
        "9 & 5 & 1 \\\\ 4 & 8 \\\\ 4",
        "9,0 5 1 / 4 8,0 / 4",
        "۹ ۵ ۱ / ۴ ۸ / ۴",
        pd.DataFrame(SQUARE),
        pd.DataFrame(SQUARE, columns=list("ABCD")),
        pd.DataFrame(SQUARE, list("ABCD"), list("ABCD"))[list("DBCA")],
        pd.DataFrame(SQUARE, list("ABCD"), list("ABCD")).reset_index(),
        pd.Series(VECTOR),
        hc.from_points(SQUARE),
    ],
    ids=lambda m: " ".join(str(m).split())[:30],
)
def test_every_spelling_is_the_same_matrix(m):
    data = hc.from_distances(m)
    assert (data.distances.tolist(), data.labels) == (SQUARE.tolist(), ("A", "B", "C", "D"))


def test_labels_settle_whether_a_triangle_has_its_diagonal():
    rows = [[0, 0, 5], [0, 5], [5]]  # three points coincide
    assert squareform(hc.from_distances(rows, "pqrs").distances).tolist() == [0, 0, 5, 0, 5, 5]
    assert len(hc.from_distances([0, 0, 5, 0, 5, 5])) == 4


def test_rounding_is_no_asymmetry():
    m = SQUARE + np.triu(SQUARE) * 1e-12 + np.eye(4) * 1e-15
    distances = hc.from_distances(m).distances
    assert squareform(distances) == pytest.approx(VECTOR)  # squareform checks exact symmetry


@pytest.mark.parametrize(
    ("m", "words"),
    [
        ([[0, 3, 1], [4, 0, 2], [1, 2, 0]], "A–B is 3, but its mirror B–A is 4"),
        ([[0, 3, 1], [0, 0, 2], [1, 2, 0]], "A–B is 3, but its mirror B–A is 0"),
        ([[0, 3e-9], [4e-9, 0]], "mirror"),
        ([1, -2, 3], "A–C is -2.*negative"),
        (SQUARE + np.diag([0, 0, 2, 0]), "C–C is 2"),
        ("0 / 9 0 / 5 4 1", "C–C is 1"),
        (SQUARE + np.eye(4), "from_similarities"),
        ([1, np.nan, 3], "A–C has no value"),
        ([1, np.inf, 3], "A–C is infinite"),
        ([1, 2, 3, 4], "3 points have 3 pairs, and 4 have 6"),
        ([[1, 2], [3, 4], [5, 6]], "2, 2, 2 numbers"),
        ("9 5 1 / 4 / 4", "3, 1, 1 numbers"),
        ("9 5 l / 4 8 / 4", '"l"'),
        ([[1, "two"], [3]], "Row 1.*two"),
        ("roads.csv", "hc.read"),
        ([], "no points"),
        ([[0]], "one point"),
        (np.broadcast_to(1.0, (20_001, 20_001)), "20,000"),
        (np.broadcast_to(1.0, 20_001 * 10_000), "20,000"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_fault_names_its_cell(m, words):
    with pytest.raises(hc.InputError, match=words):
        hc.from_distances(m)


def test_similarities_show_their_conversion():
    data = hc.from_similarities([[100, 80, 10], [80, 100, 40], [10, 40, 100]])
    assert squareform(data.distances).tolist() == [20, 90, 60]
    assert "For A–B, 100 − 80 = 20." in repr(data)
    with pytest.raises(hc.InputError, match="A–B is 80, more than the 1"):
        hc.from_similarities("80 10 / 40")
    with pytest.raises(hc.InputError, match=r"B–B is 0\.9"):
        hc.from_similarities([[1, 0.5], [0.5, 0.9]])


def test_the_root_makes_correlations_euclidean():
    columns = hc.datasets.usarrests().standardized().values.T
    data = hc.from_similarities(np.corrcoef(columns), conversion="sqrt")
    assert squareform(data.distances) == pytest.approx(pdist(columns) / 7)
    assert data.similarity(data.distances) == pytest.approx(np.corrcoef(columns))


@pytest.mark.parametrize("seed", range(12))
def test_the_rounding_of_single_precision_leaves_a_matrix_a_matrix(seed):
    random = np.random.default_rng(seed)
    x = (random.random((8, 10 + 40 * seed)) + seed % 4).astype(np.float32)
    x[1] = x[0]  # their distance, too, is 0 but for rounding
    alike = cosine_similarity(x)
    exact = squareform(pdist(x.astype(float), "cosine"))
    for m in (1 - alike, (1 - alike).astype(float), pd.DataFrame(1 - alike)):
        assert hc.from_distances(m).distances == pytest.approx(exact, abs=2e-6)
        with pytest.raises(hc.InputError, match="matrix of distances: it has 0 all along"):
            hc.cluster(m)
    assert hc.from_similarities(alike).distances == pytest.approx(exact, abs=2e-6)


def test_a_tiny_unit_does_not_excuse_a_diagonal():
    with pytest.raises(hc.InputError, match="distance 0 from itself"):
        hc.from_distances((SQUARE + np.eye(4)) * 1e-9)
