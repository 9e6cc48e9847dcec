"""Whole trees: against the textbooks, SciPy and R."""

import subprocess
import sys

import numpy as np
import pytest
from scipy.cluster import hierarchy
from scipy.spatial.distance import pdist, squareform

import hcteach as hc
from hcteach.clustering import agglomerative, closest
from hcteach.clustering.linkages import LINKAGES
from tests.clustering.by_hand import from_r, r_set

approx = pytest.approx
R_TREES = [
    pytest.param(name, metric, linkage, answer, id=f"{name}-{metric}-{linkage}")
    for name, by_metric in from_r("hclust").items()
    for metric, by_linkage in by_metric.items()
    for linkage, answer in by_linkage.items()
]


@pytest.mark.parametrize(
    ("name", "linkage", "heights"),
    [
        ("line", "single", [1, 4, 4]),
        ("line", "complete", [1, 4, 9]),
        ("line", "average", [1, 4, 6.5]),
        ("five_objects", "single", [2, 3, 5, 6]),
        ("five_objects", "complete", [2, 5, 9, 11]),
        ("five_objects", "average", [2, 5, 7, 8.1667]),
        ("five_objects", "ward", [2, 5, 8.3467, 11.3725]),
        ("italian_cities", "single", [138, 219, 255, 268, 295]),
        ("italian_cities", "complete", [138, 219, 400, 412, 996]),
        ("italian_cities", "average", [138, 219, 333.5, 347.5, 680.778]),
        ("bacteria", "UPGMA", [17, 22, 28, 33]),
        ("bacteria", "WPGMA", [17, 22, 28, 35]),
        ("bacteria", "Complete", [17, 23, 28, 43]),
    ],
)
def test_worked_examples(name, linkage, heights):
    assert hc.cluster(getattr(hc.datasets, name)(), linkage).heights == approx(heights, rel=1e-5)


@pytest.mark.parametrize(
    ("name", "linkage", "ties", "sizes"),
    [
        ("iris", "single", "pencil", [50, 98, 2]),
        ("iris", "complete", "pencil", [50, 72, 28]),
        ("iris", "average", "pencil", [50, 64, 36]),
        ("iris", "ward", "pencil", [50, 64, 36]),
        ("iris_petals", "single", "pencil", [50, 99, 1]),
        ("iris_petals", "average", "pencil", [50, 46, 54]),
        ("iris_petals", "centroid", "pencil", [50, 46, 54]),
        ("iris_petals", "complete", "pencil", [50, 64, 36]),
        ("iris_petals", "ward", "pencil", [50, 72, 28]),
        ("iris_petals", "complete", "exact", [50, 71, 29]),
        ("iris_petals", "ward", "exact", [50, 46, 54]),
    ],
)
def test_three_clusters_of_irises(name, linkage, ties, sizes):
    tree = hc.cluster(getattr(hc.datasets, name)(), linkage, ties=ties)
    assert np.bincount(tree.cut(k=3))[1:].tolist() == sizes


@pytest.mark.parametrize(
    ("linkage", "height"), [("single", 8), ("centroid", 9), ("ward", 10.392), ("ward.D", 11.333)]
)
def test_the_scale_of_the_last_height(linkage, height):
    assert hc.cluster([0, 2, 10], linkage).heights[-1] == approx(height, abs=1e-3)


def test_a_matrix_is_not_taken_for_points():
    matrix = squareform([1, 2, 3, 1.5, 2.7, 0.15])
    with pytest.raises(hc.InputError, match=r"from_distances(.|\n)*from_points"):
        hc.cluster(matrix)
    assert hc.cluster(hc.from_distances(matrix), "complete").heights.tolist() == [0.15, 1, 3]


def test_decimals_tie_as_they_do_on_paper():
    level = list(hc.agglomerate([0.1, 0.2, 0.3], "single"))[1]
    assert (level.merged, level.ties) == (((0,), (1,)), (((1,), (2,)),))
    assert list(hc.agglomerate([0.1, 0.2, 0.3], "single", ties="exact"))[1].merged == ((1,), (2,))


def test_top_down_and_bottom_up_can_disagree():
    points = [0, 6, 10, 15]
    for tree in hc.cluster(points, divisive=True), hc.cluster(points, "DIANA"):
        assert tree.cut(k=2).tolist() == [1, 1, 2, 2]
    for linkage in "single", "complete", "average":
        assert hc.cluster(points, linkage).cut(k=2).tolist() == [1, 2, 2, 2]
    with pytest.raises(hc.InputError, match="takes no linkage"):
        hc.cluster(points, "ward", divisive=True)


@pytest.mark.parametrize("linkage", [name for name in LINKAGES if name != "ward.D"])
@pytest.mark.parametrize(("n", "p"), [(2, 1), (17, 1), (101, 2), (450, 3), (130, 40)])
def test_tie_free_trees_are_scipys(linkage, n, p):
    x = np.random.default_rng(n).normal(size=(n, p))
    expected = hierarchy.linkage(x, linkage)
    assert hc.cluster(x, linkage).to_scipy() == approx(expected)
    assert hc.cluster(hc.from_distances(pdist(x)), linkage).to_scipy() == approx(expected)


def assert_same_as_r(tree, answer):
    ours = tree.to_r()
    assert ours.merge.tolist() == answer["merge"]
    assert ours.order.tolist() == answer["order"]
    assert ours.height == approx(answer["height"], rel=1e-9)
    assert tree.cophenetic_correlation() == approx(answer["cophenetic_cor"])
    for k, assignments in answer["cutree"].items():
        assert tree.cut(k=int(k)).tolist() == assignments


@pytest.mark.parametrize(("name", "metric", "linkage", "answer"), R_TREES)
def test_trees_are_those_of_r(name, metric, linkage, answer):
    tree = hc.cluster(r_set(name), linkage, metric)
    for k in answer["stable_k"]:
        assert tree.cut(k=k).tolist() == answer["cutree"][str(k)]
    if answer["tie_free"]:
        assert_same_as_r(tree, answer)
    elif metric == "euclidean":
        assert_same_as_r(hc.cluster(r_set(name), linkage, ties="exact"), answer)


def test_agglomerative_coefficients_are_those_of_r():
    answers = [
        (hc.cluster(r_set(name), linkage).coefficient, answer["coefficient"])
        for name, by_linkage in from_r("agnes").items()
        for linkage, answer in by_linkage.items()
        if answer["tie_free"]
    ]
    ours, theirs = zip(*answers, strict=True)
    assert ours == approx(theirs)


N = 300
HARD = {
    "all equal": np.zeros(N),
    "grid": np.indices((20, 15)).reshape(2, -1).T,
    "chain": np.arange(N) ** 2,
    "chain, backwards": np.arange(N)[::-1] ** 2,
    "star, centre last": np.diag(np.linspace(2, 1, N))[:, :-1],
    "200 columns": np.random.default_rng(0).normal(size=(N, 200)),
}


@pytest.mark.parametrize("linkage", LINKAGES)
@pytest.mark.parametrize("name", HARD)
def test_hard_inputs_read_only_a_few_rows_for_each_merge(name, linkage, monkeypatch):
    reads = []

    class Counting(np.ndarray):
        def __getitem__(self, index):
            reads.append(index)
            return np.asarray(self)[index]

    def counting_search(matrix, chosen):
        cells, matrix.cells = matrix.cells, matrix.cells.view(Counting)
        found = closest.closest_pair(matrix, chosen)
        matrix.cells = cells
        return found

    monkeypatch.setattr(agglomerative, "closest_pair", counting_search)
    hc.cluster(HARD[name], linkage)
    assert N - 1 <= len(reads) < 12 * N  # reading the whole matrix each time makes 150 × N


def test_a_small_clustering_loads_no_heavy_library():
    code = (
        "import sys, hcteach as hc; list(hc.agglomerate(hc.datasets.iris15())); "
        "print(hc.cluster([10, 1, 5, 9]), {'scipy', 'pandas', 'matplotlib'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).endswith("set()\n")
