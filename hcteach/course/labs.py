"""The checks of labs A and B."""

import math
from collections.abc import Callable
from functools import cache
from typing import Any

import numpy as np

from hcteach.clustering.runs import cluster
from hcteach.course.kinds import Marker, Reply, choice, function, number, words_in, wrong_number
from hcteach.data import datasets
from hcteach.data.dataset import Array
from hcteach.validity.lineup import SEVEN, Lineup
from hcteach.validity.scoreboard import Scoreboard

Measure = Callable[[Array, Array], float]


def own_metric(answer: object) -> Reply:
    def judge(result: object, p: Array, q: Array) -> str:
        size = np.abs(p - q)
        signs = "Take the absolute value of each difference before you add."
        slips = {
            math.dist(p, q): "That is Euclidean distance.",
            (size**2).sum(): "Do not square the differences.",
            size.max(): "That is the largest difference. Add them all.",
            size.mean(): "That is the mean of the differences. Add them.",
            **dict.fromkeys([(p - q).sum(), (q - p).sum()], signs),
            size[:2].sum(): "Use every column, not only the first two.",
        }
        return wrong_number(result, size.sum(), slips, f"{p.tolist()} and {q.tolist()}")

    pairs = [([1, 7], [4, 3]), ([1.5, 0.2], [1.5, 0.2]), ([1, 5, 2], [4, 1, 14])]
    cases = [(np.array(p, dtype=float), np.array(q, dtype=float)) for p, q in pairs]
    return function(answer, cases, judge, "That is Manhattan distance, for any number of columns.")


def own_matrix(answer: object) -> Reply:
    from scipy.spatial import distance  # the reply promises SciPy's matrices

    def judge(result: Any, points: Array, metric: Measure) -> str:
        right, n = distance.cdist(points, points, metric), len(points)
        try:
            matrix = np.array(result, dtype=float)
        except (TypeError, ValueError):
            return "Return a table of numbers: a NumPy array, or a list of rows of one length."
        if matrix.shape != right.shape:
            return f"{n} points need a {n} × {n} matrix. Yours has the shape {matrix.shape}."
        if np.allclose(matrix, right):
            return ""
        if any(np.allclose(matrix, half(right)) for half in (np.triu, np.tril)):
            return "Only one half is filled. Cell [j, i] must hold the same number as cell [i, j]."
        if np.allclose(matrix, np.trunc(right)):
            return "The decimals are lost. Start from an array of floats: np.zeros((n, n))."
        if any(np.allclose(matrix, distance.cdist(points, points, m)) for m in metrics):
            return "It always uses one metric. Call the `metric` that the function is given."
        i, j = np.argwhere(~np.isclose(matrix, right))[0]
        return f"Cell [{i}, {j}] holds {matrix[i, j]:.4g}, but the metric gives {right[i, j]:.4g}."

    metrics: list[Any] = [distance.cityblock, distance.euclidean]
    points = np.array([[1.4, 0.2], [4.7, 1.4], [6.0, 2.5], [4.5, 1.5], [1.4, 0.2]])
    cases = [(points[:n], metric) for n in (3, 5) for metric in metrics]
    return function(answer, cases, judge, "It gives the same matrices as SciPy.")


@cache
def _partitions() -> dict[str, int]:
    """How many different cuts into three each linkage gave in the lab's shuffles."""
    scores = Scoreboard(Lineup(datasets.iris_petals(), SEVEN, "euclidean")).scores(k=3)
    return {name: row["partitions"] for name, row in scores.items()}


def steady_linkages(answer: object) -> Reply:
    given = words_in(answer) - {"linkage"}
    if not given or not given <= set(SEVEN):
        return Reply(False, f"Give a list of names in quotes, from: {', '.join(SEVEN)}.")
    for name, count in _partitions().items():
        if name in given and count > 1:
            return Reply(False, f'"{name}" gave {count} different partitions of the same flowers.')
    if any(count == 1 and name not in given for name, count in _partitions().items()):
        return Reply(False, "Those are steady, but there are more. Look for one partition only.")
    return Reply(True, "For the other linkages, the order of the rows decides the clusters.")


def own_single_linkage(answer: object) -> Reply:
    def judge(result: object, first: Array, second: Array) -> str:
        differences = np.abs(first[:, None] - second)
        pairs = np.linalg.norm(differences, axis=2)
        means = math.dist(first.mean(axis=0), second.mean(axis=0))
        slips = {
            pairs.max(): "That is the farthest pair, which is complete linkage.",
            pairs.mean(): "That is the mean of the pairs, which is average linkage.",
            means: "That is the distance between the means, which is centroid linkage.",
            pairs.min() ** 2: "Take the square root.",
            differences.sum(axis=2).min(): "Use Euclidean distance.",
            pairs.diagonal().min(): "Try every point of one set with every point of the other.",
        }
        return wrong_number(result, pairs.min(), slips, f"{first.tolist()} and {second.tolist()}")

    first, second = np.array([[0.0, 0], [2, 1]]), np.array([[5.0, 5], [9, 2], [8, 8]])
    cases = [(first, second[:2]), (second, first), (first, 1000 * second)]
    return function(answer, cases, judge, "That is single linkage, straight from its definition.")


def cut_round_an_outlier(answer: object) -> Reply:
    spoilt = datasets.spiral(outlier=True)
    grown, groups = cluster(spoilt, "single"), spoilt.groups or ()

    def pure(k: int) -> bool:
        return len(set(zip(grown.cut(k), groups, strict=True))) == k

    right = next(filter(pure, range(1, len(spoilt))))
    slips: dict[float, str] = {
        right - 1: "That cut parts only the outlier from the rest. The arms are still joined.",
        right + 1: "That parts the arms, but it breaks one of them too. A smaller k will do.",
    }
    why = "The outlier takes one cluster. The two arms are unharmed, one level lower."
    return number(answer, right, why=why, hint="Try k = 2, 3, 4 in the player.", slips=slips)


EXERCISES: dict[str, Marker] = {
    "A.1": own_metric,
    "A.2": own_matrix,
    "A.3": steady_linkages,
    "A.4": choice(
        "b",
        a="Their ARI ranges overlap. In another order of the rows, Ward beats complete.",
        b="Single linkage's ARI never changes, and average linkage's stays far above it.",
        c="Those sizes belong to one order of the rows. The five shuffles gave others.",
    ),
    "B.1": own_single_linkage,
    "B.2": choice(
        "c",
        a="Single linkage found the arms exactly: its ARI is 1.",
        b="The score is computed correctly. Think about what a and b measure on a long arm.",
        c="Silhouette asks whether a cluster is compact. An arm is connected, but not compact.",
    ),
    "B.3": cut_round_an_outlier,
    "B.4": choice(
        "b",
        a="That worked for the outlier. Look at the best ARI of all the cuts with a bridge.",
        b="The bridge joins the arms before they are complete, and a merge is never undone.",
        c="Average linkage cuts across the arms, with or without the bridge.",
    ),
}
