"""The metrics: against SciPy, R's daisy and scikit-learn."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.spatial.distance import pdist, squareform
from sklearn.metrics import normalized_mutual_info_score

import hcteach as hc
from hcteach.clustering.metrics import METRICS, minkowski, prepare
from hcteach.clustering.pairwise import cross_distances, distance_matrix
from tests.clustering.by_hand import from_r, r_set

approx = pytest.approx
X = np.random.default_rng(0).normal(size=(150, 5)) * [1, 10, 100, 1, 1] + 3
BITS = (np.random.default_rng(0).random((150, 6)) < 0.3).astype(int)


def distances(data, metric):
    return squareform(distance_matrix(*prepare(data, metric)))  # it checks the symmetry too


@pytest.mark.parametrize(
    ("ours", "theirs", "options"),
    [
        *((name, name, {}) for name in ("euclidean", "sqeuclidean", "cosine", "correlation")),
        *((name, name, {}) for name in ("cityblock", "chebyshev", "mahalanobis", "minkowski")),
        ("Manhattan", "cityblock", {}),
        ("maximum", "chebyshev", {}),
        ("minkowski(3)", "minkowski", {"p": 3}),
        ("Minkowski p=1.5", "minkowski", {"p": 1.5}),
        (minkowski(0.5), "minkowski", {"p": 0.5}),
        ("minkowski(inf)", "chebyshev", {}),
        (minkowski(1e9), "chebyshev", {}),
        (lambda a, b: np.abs(a - b).sum(), "cityblock", {}),
    ],
)
@pytest.mark.parametrize("n", [12, 150])
def test_numeric_metrics_are_scipys(ours, theirs, options, n):
    np.testing.assert_allclose(distances(X[:n], ours), pdist(X[:n], theirs, **options), rtol=1e-8)


@pytest.mark.parametrize("name", ["line", "iris15", "iris15_old"])
def test_numeric_metrics_are_those_of_r(name):
    for metric, expected in from_r("inputs")["distances"][name].items():
        assert distances(r_set(name), metric) == approx(expected)


def test_categories_are_compared_as_in_r():
    answers = from_r("categorical")
    animals = hc.datasets.animals()
    nominal = animals.select(answers["nominal"])
    assert distances(nominal, "hamming").tolist() == answers["hamming"]
    assert distances(nominal, "matching").tolist() == answers["simple_matching"]
    assert distances(animals, "gower") == approx(answers["gower"])
    for linkage, answer in answers["trees"]["gower"].items():
        assert hc.cluster(animals, linkage, "gower").heights == approx(answer["height"])


def test_jaccard_ignores_what_both_points_lack():
    np.testing.assert_allclose(distances(BITS, "jaccard"), pdist(BITS > 0, "jaccard"))
    words = pd.DataFrame(np.where(BITS, "Yes", "no"), columns=list("abcdef"))
    assert np.array_equal(distances(words, "jaccard"), distances(BITS, "jaccard"))
    cat_and_cow = hc.datasets.animals().select(["cover", "home", "diet"]).take(["cat", "cow"])
    assert distances(cat_and_cow, "jaccard") == [2 / 4]


def test_gower_counts_a_constant_column_as_agreement():
    assert distances([[1, 0], [1, 1], [1, 4]], "gower").tolist() == [1 / 8, 1 / 2, 3 / 8]


@settings(max_examples=40)
@given(st.lists(st.tuples(*[st.integers(-2, 4)] * 3), min_size=4, max_size=30))
def test_nmi_of_discrete_columns_is_scikit_learns(rows):
    columns = np.array(rows).T
    data, metric = prepare(hc.from_points(rows).transposed(), "nmi")
    expected = 1 - pdist(columns, lambda a, b: normalized_mutual_info_score(a, b))
    assert distances(data, metric) == approx(expected, abs=1e-12)
    assert "bins" not in " ".join(data.notes)


def test_nmi_bins_measurements_and_says_so():
    a, b, noise = np.random.default_rng(0).normal(size=(3, 500))
    table = hc.from_points(np.column_stack([a, b, np.exp(a), b + noise / 9]), columns="abcd")
    tree = hc.cluster(table.transposed(), metric="nmi")
    assert tree.cut(k=2).tolist() == [1, 2, 1, 2]
    assert tree.heights[0] == 0
    assert tree.heights[-1] > 0.9
    assert "10 bins of about equal count: a, b, c, d" in repr(tree)
    assert hc.cluster(tree.data, metric="nmi").data.notes == tree.data.notes


@pytest.mark.parametrize("metric", ["cosine", "correlation"])
def test_rows_of_one_shape_are_tied_at_zero(metric):
    rows = np.outer([0.1, 0.7, 3, 1e5], [1.1, 2.3, 0.7])
    assert not distances(rows, metric).any()


def test_mahalanobis_ignores_units_and_keeps_duplicates_at_zero():
    x = np.vstack([X, X[:1]])
    stretched = distances(x * [1e-20, 1, 1e20, 1, 1], "mahalanobis")
    np.testing.assert_allclose(stretched, distances(x, "mahalanobis"))
    assert squareform(stretched)[0, -1] == 0


@pytest.mark.parametrize("name", METRICS)
def test_a_block_of_distances_is_that_of_the_whole_matrix(name):
    data, metric = prepare(BITS if METRICS[name].mixed else X, name)
    rows, others = [7, 149, 0], [0, 80, 81, 7]
    expected = distance_matrix(data, metric)[np.ix_(rows, others)]
    assert cross_distances(data, metric, rows, others) == approx(expected)


@pytest.mark.parametrize(
    ("data", "metric", "words"),
    [
        ([(1, 2, 3), (5, 5, 5), (3, 2, 1)], "correlation", r'Row 2 \("B"\) is constant'),
        ([(1, 2), (0.3, 0.1 + 0.2)], "correlation", "Row 2.*constant"),
        ([1, 2, 3], "correlation", "one column"),
        ([(1, 2), (0, 0)], "cosine", "Row 2.*all zeros"),
        ([(1, 0.1), (2, 0.1), (4, 0.1)], "mahalanobis", 'Column "y" is constant'),
        (np.c_[X, X[:, 0] - X[:, 1]], "mahalanobis", 'Column "x6" can be computed.*singular'),
        (X[:4], "mahalanobis", "more points than columns"),
        (X, "jaccard", "Row 1.*present"),
        (X, "minkowski(0)", "above 0"),
        (hc.datasets.animals(), "hamming", 'trout.*"years"'),
        (hc.datasets.animals(), "nmi", "transposed"),
        (hc.datasets.animals().transposed(), "gower", 'metric="nmi"'),
        (hc.datasets.animals(), "euclidean", "gower"),
        ([(1, np.nan), (np.nan, 2), (3, 3)], "gower", '"A" and "B" have no column'),
        (hc.datasets.bacteria(), "manhattan", "given by their distances"),
        ([1, 2, 4], lambda a, b: a - b, '"A" and "B" are -1 apart'),
        ([1, 2, 4], lambda a, b: np.nan, "nan apart"),
        ([1, 2, 4], lambda a, b: None, "`return` missing"),
        ([(1, 2), (3, 4)], lambda a, b: abs(a - b), "one number"),
        ([1, 2, 4], lambda a, b: max(a[0] - b[0], 0), "same both ways"),
        ([1, 2, 4], lambda a, b: 1 / (1 + abs(a - b)), "similarity"),
    ],
)
def test_what_a_metric_cannot_measure_is_named(data, metric, words):
    with pytest.raises(hc.InputError, match=words):
        hc.agglomerate(data, metric=metric)


@pytest.mark.parametrize("metric", ["hamming", "matching", "jaccard"])
@pytest.mark.parametrize(
    "words",
    [
        ["ACGT", "ACGA", "TTTT"],
        ["ACGT", "ACGT", "ACG"],
        ["0101", "0111", "1000"],
        pd.DataFrame({"name": ["a", "b", "c"], "sequence": ["ACGT", "ACGA", "TTTT"]}),
    ],
)
def test_a_word_for_each_point_is_not_silently_one_cell(words, metric):
    with pytest.raises(hc.InputError, match="give each letter a column"):
        hc.distances(words, metric)


def test_both_ways_out_for_words_work():
    words = ["ACGT", "ACGA", "TTTT"]
    assert distances([list(w) for w in words], "hamming").tolist() == [1, 3, 4]
    assert distances(words, "gower").tolist() == [1, 1, 1]


def test_gower_counts_two_falses_as_a_match_like_daisy_with_symm():
    table = pd.DataFrame(
        {"a": [False, False, True, True], "b": [False, False, False, True], "x": [1, 2, 5, 9]}
    )
    # daisy(table, "gower", type = list(symm = c("a", "b")))
    from_daisy = [0.04166667, 0.5, 1, 0.45833333, 0.95833333, 0.5]
    assert distances(table, "gower") == approx(from_daisy)


def test_a_metric_of_ones_own_may_round_like_single_precision():
    def cosine(a, b):
        a, b = np.float32(a), np.float32(b)
        return 1 - a @ b / (np.linalg.norm(a) * np.linalg.norm(b))

    x = np.random.default_rng(0).random((20, 50))[[*range(20), *range(20)]]
    assert distances(x, cosine) == approx(pdist(x, "cosine"), abs=1e-6)
