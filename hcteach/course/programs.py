"""The lessons' exercises whose answer is a function."""

from typing import Any

import numpy as np

from hcteach.clustering.metrics import prepare
from hcteach.clustering.pairwise import distance_matrix
from hcteach.course.kinds import Marker, Reply, function, tree
from hcteach.data import datasets
from hcteach.data.dataset import Array
from hcteach.reading.inputs import from_similarities


def tree_from_similarities(answer: object) -> Reply:
    def judge(merges: object, similarity: Array) -> str:
        reply = tree(from_similarities(similarity), merges)
        return "" if reply else f"I tried {len(similarity)} columns, A, B, C…\n{reply.reason}"

    # Sixteenths are exact in binary, so SciPy finds these matrices perfectly symmetric.
    upper = np.zeros((5, 5))
    upper[np.triu_indices(5, 1)] = np.array([7, 13, 10, 2, 9, 11, 4, 6, 14, 8]) / 16
    whole = upper + upper.T + np.eye(5)
    why = "SciPy now gets distances, as a flat list, and gives the same tree as hcteach."
    return function(answer, [(whole[:4, :4],), (whole,)], judge, why)


def closest_pair(answer: object) -> Reply:
    def judge(pair: Any, d: Array, clusters: list[int]) -> str:
        if isinstance(pair, float):
            return f"{pair:g} looks like a distance. Return the numbers of two clusters: (a, b)."
        numbers = list(pair) if isinstance(pair, tuple | list | np.ndarray) else []
        if len(numbers) != 2 or not all(isinstance(x, int | np.integer) for x in numbers):
            return f"Return the numbers of two clusters, as in (0, 3). You returned {pair!r}."
        a, b = map(int, numbers)
        told = f"For clusters {clusters} you returned ({a}, {b})."
        if a == b:
            return f"{told} Every cluster is 0 from itself, so leave out the diagonal."
        if a not in clusters or b not in clusters:
            return f"{told} Both must be in that list. The others have already merged."
        cells = [d[i, j] for i in clusters for j in clusters if i < j]
        if d[a, b] == min(cells):
            return ""
        if d[a, b] == max(cells):
            return f"{told} That is the farthest pair. Every linkage merges the closest."
        return f"{told} They are {d[a, b]:g} apart, but another pair is only {min(cells):g} apart."

    line, five = (distance_matrix(*prepare(x)) for x in (datasets.line(), datasets.five_objects()))
    cases = [(line, [0, 1, 2, 3]), (five, [0, 1, 2, 3, 4]), (five, [1, 3, 4]), (1e6 * five, [0, 1])]
    return function(answer, cases, judge, "It finds the closest pair in every matrix that I tried.")


def whole_algorithm(answer: object) -> Reply:
    def judge(merges: object, points: list[tuple[int, ...]]) -> str:
        reply = tree(points, merges)
        return "" if reply else f"I tried the points {points}, named A, B, C…\n{reply.reason}"

    cases = [
        [(10,), (1,), (5,), (9,)],
        [(0,), (1,), (3,), (10,), (30,)],  # one cluster grows, so the sizes matter
        [(0, 0), (0, 6), (8, 3), (20, 4), (21, 9), (13, 17)],  # not a line: average is not centroid
    ]
    why = "Your trees have the same merges and heights as the engine's."
    return function(answer, [(points,) for points in cases], judge, why)


EXERCISES: dict[str, Marker] = {
    "7.2": tree_from_similarities,
    "8.1": closest_pair,
    "8.2": whole_algorithm,
}
