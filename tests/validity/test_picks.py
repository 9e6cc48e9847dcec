"""What the four methods conclude together, and the method that they judge by default."""

import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from scipy.cluster.hierarchy import fcluster, linkage
from scipy.spatial.distance import pdist, squareform
from sklearn.metrics import adjusted_rand_score, silhouette_score

import hcteach as hc
from hcteach.validity import methods
from hcteach.validity.picks import choose
from tests.validity.answers import SETS

WAYS = [hc.elbow, hc.silhouette, hc.gap, hc.vote, choose]
ROWS = np.random.default_rng(0).normal(size=(14, 5))
ONE_MINUS_R = hc.from_distances(squareform(pdist(ROWS, "correlation")))
ASSUMES = "assumes that they are"


def test_five_groups_open_at_five_though_the_four_methods_disagree():
    chooser = hc.choose_k(hc.read(Path(__file__).with_name("five_groups.csv")))
    assert chooser.result.picks == {"elbow": 4, "silhouette": 5, "gap": 1, "vote": 10}
    assert chooser.k == 5
    for text in (repr(chooser), repr(chooser.result.gap), chooser.picture().says):
        words = " ".join(text.split())
        assert "the gap is clearly higher at k = 10" in words
        assert "no more clustered" not in words
        assert "no clusters" not in words


def test_a_grid_of_tight_clusters_is_not_called_noise():
    corners = np.indices((3, 3)).reshape(2, -1).T.repeat(4, axis=0)
    result = hc.gap(corners + np.random.default_rng(0).normal(0, 0.03, corners.shape))
    assert result.k == 1
    assert "clearly higher at k = 9" in result.verdict()


def test_noise_is_called_noise():
    choice = choose(hc.datasets.noise(seed=1))
    assert "Up to k = 10, the data looks no more clustered than noise" in choice.gap.verdict()
    assert "The gap finds no clusters" in choice.plot().picture().says


def test_the_gap_of_noise_does_not_rise_clearly():
    gaps = [hc.gap(hc.datasets.noise(n=30, seed=seed), references=20) for seed in range(20)]
    assert [gap.clear_rise for gap in gaps if gap.k == 1 and gap.clear_rise] == []


@pytest.mark.parametrize("seed", range(8))
def test_the_most_picked_k_above_1_wins_and_the_silhouette_settles_a_tie(seed):
    x = np.random.default_rng(seed).integers(0, 7, (20, 2))
    choice = choose(x, k_max=7)
    picks = [k for k in choice.picks.values() if k not in (None, 1)]
    merit = {
        k: (picks.count(k), silhouette_score(x, choice.candidates.assignments(k))) for k in picks
    }
    assert choice.k == max(merit, key=merit.get)
    assert choice.vote.picks["gap"] == choice.gap.k


def test_the_gap_has_one_answer_where_its_rules_differ():
    data = SETS["usarrests"]()
    choice = choose(data)
    assert choice.gap.picks["tibshirani"] == 2
    assert choice.picks["gap"] == hc.gap(data).k == hc.vote(data).picks["gap"] == 4
    assert "gap" in choice.vote.voters(4)


def largest_difference(p, q):
    return np.abs(p - q).max()


@pytest.mark.parametrize(
    ("data", "metric", "distances", "expected"),
    [
        (ROWS, "euclidean", pdist(ROWS), "ward"),
        (hc.from_distances(squareform(pdist(ROWS))), "euclidean", pdist(ROWS), "ward"),
        (ROWS, lambda p, q: np.linalg.norm(p - q), pdist(ROWS), "ward"),
        (ONE_MINUS_R, "euclidean", pdist(ROWS, "correlation"), "average"),
        (ROWS, "manhattan", pdist(ROWS, "cityblock"), "average"),
        (ROWS, largest_difference, pdist(ROWS, "chebyshev"), "average"),
    ],
)
def test_the_default_method_suits_the_distances(data, metric, distances, expected):
    tree = linkage(distances, expected)
    for way in WAYS:
        if way is hc.gap and isinstance(data, hc.Dataset):
            continue  # a matrix has no gap
        result = way(data, metric=metric, k_max=4)
        assert f"{expected} linkage" in repr(result).lower()
        assert not result.candidates.assumptions
        for k in (2, 3, 4):
            theirs = fcluster(tree, k, "maxclust")
            assert adjusted_rand_score(result.candidates.assignments(k), theirs) == 1


def test_a_large_matrix_is_judged_by_a_sample_of_its_points(monkeypatch):
    monkeypatch.setattr(methods, "MOST_TESTED", 8)
    assert "average linkage" in repr(hc.elbow(ONE_MINUS_R))
    assert "Ward linkage" in repr(hc.elbow(hc.distances(ROWS)))


@pytest.mark.parametrize("way", WAYS)
def test_every_form_of_a_result_says_what_ward_assumes(way, tmp_path):
    given = (ROWS, "ward", largest_difference) if way is hc.gap else (ONE_MINUS_R, "ward")
    result = way(*given, k_max=4)
    picture = result.save(tmp_path / "k.svg").read_text("utf-8")
    for form in (repr(result), result._repr_html_(), picture):
        assert "Ward linkage assumes" in form


@pytest.mark.parametrize("method", ["ward", "centroid", "median"])
def test_the_explanations_say_it_too(method):
    choice = hc.choose_k(ONE_MINUS_R, method).result
    assert ASSUMES in repr(choice.silhouette.explain(0))
    assert ASSUMES in repr(choice.vote.explain("dunn"))
    assert ASSUMES not in repr(hc.silhouette(hc.distances(ROWS), method))
    halves = {2: np.arange(len(ROWS)) % 2}
    assert ASSUMES in repr(hc.silhouette(ONE_MINUS_R, method, partitions=halves))


def test_only_the_vote_needs_scipy():
    script = """
import sys
sys.modules["scipy"] = sys.modules["pandas"] = None
import hcteach as hc
import hcteach.validity.picks
from hcteach.validity.lineup import SEVEN, Lineup
from hcteach.validity.scoreboard import Scoreboard

iris = hc.datasets.iris()
print([way(iris, k_max=4).k for way in (hc.elbow, hc.silhouette, hc.gap)])
print(Scoreboard(Lineup(iris, SEVEN, "euclidean")).scores(3)["ward"]["sizes"])
"""
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, check=True)
    ks = [way(hc.datasets.iris(), k_max=4).k for way in (hc.elbow, hc.silhouette, hc.gap)]
    assert done.stdout.decode().splitlines() == [str(ks), "(50, 64, 36)"]
