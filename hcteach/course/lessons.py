"""The lessons' exercises. Where the engine can find the right answer, it does."""

import math
from typing import Any

import numpy as np

from hcteach.clustering.divisive import divide
from hcteach.clustering.metrics import prepare
from hcteach.clustering.pairwise import distance_matrix
from hcteach.clustering.runs import cluster
from hcteach.course.kinds import Marker, Reply, choice, function, is_blank, number, tree, words_in
from hcteach.data import datasets
from hcteach.data.dataset import Array
from hcteach.data.points import Data
from hcteach.reading.inputs import from_similarities
from hcteach.validity.gap import first_se_max, global_max, tibshirani

TO_SPLIT = [0, 5, 8, 12, 18]


def _last(points: Data, linkage: str = "average", metric: str = "euclidean") -> float:
    """The height of the last merge. For two points, that is their distance."""
    return float(cluster(points, linkage, metric).heights[-1])


def _mean_of_two(answer: object, a: float, b: float, other: float, name: str) -> Reply:
    points, both = [a, b, other], f"Average linkage uses both A–{name} and B–{name}."
    far, near, right = other - a, other - b, _last(points)
    slips = {
        near: f"That is the nearest pair, B–{name}. {both}",
        far: f"That is the farthest pair, A–{name}. {both}",
        far + near: "That is the sum of the two distances. Their mean is half of it.",
    }
    return number(answer, right, why=f"({far} + {near}) / 2 = {right:g}.", hint=both, slips=slips)


def tree_on_paper(answer: object) -> Reply:
    points = [2, 12, 5, 20, 10]
    if not (isinstance(answer, list | tuple) and any(map(is_blank, answer))):
        return tree(points, answer)
    written = [merge for merge in answer if not is_blank(merge)]
    if len(written) <= 1:
        return Reply(None, "Put a merge in place of each three dots, and run the cell again.")
    return tree(points, written)


def behind_a_height(answer: object) -> Reply:
    irises = datasets.iris15()
    near, far = (_last(irises.take([flower, "Ve5"])) for flower in ("Ve2", "Ve3"))
    hint = "Press Start, then Forward seven times. The box under the matrix gives both distances."
    slips = {
        near: "That is the smaller one, from Ve2 to Ve5. How far was Ve3?",
        (near + far) / 2: f"That is their mean, the height of the merge. {hint}",
        _last(irises.take(["Ve2", "Ve3"])): f"That is from Ve2 to Ve3, inside the cluster. {hint}",
    }
    why = f"Ve5 is {near:.2f} from Ve2 and {far:.2f} from Ve3. The height is their mean."
    return number(answer, far, why=why, hint=hint, slips=slips)


def manhattan_by_hand(answer: object) -> Reply:
    by = {
        metric: _last([(1, 5, 2), (4, 1, 14)], metric=metric)
        for metric in ("manhattan", "euclidean", "sqeuclidean", "maximum")
    }
    signs = "Drop the sign of each difference before you add them."
    slips: dict[float, str] = {
        by["euclidean"]: "That is the straight line. Manhattan distance has no squares or roots.",
        by["sqeuclidean"]: "You added squares. Manhattan distance adds the plain differences.",
        by["maximum"]: "That is the largest difference. Manhattan distance adds all three.",
        **dict.fromkeys([3 - 4 + 12, -3 + 4 - 12], signs),
    }
    return number(answer, by["manhattan"], why="3 + 4 + 12 = 19.", hint=signs, slips=slips)


def matching_by_hand(answer: object) -> Reply:
    pair = datasets.animals().select(["cover", "home", "diet", "young"]).take(["cow", "hen"])
    right = _last(pair, metric="matching")
    slips = {
        _last(
            pair, metric="hamming"
        ): "That is the Hamming count. Divide by the number of columns.",
        1 - right: "That is the share in which they agree: a similarity, not a distance.",
    }
    hint = "Count the columns in which they differ, among cover, home, diet and young."
    return number(answer, right, why="They differ in 3 of the 4 columns.", hint=hint, slips=slips)


def unequal_parts(answer: object) -> Reply:
    slips = {
        (10 + 2) / 2: "That is the plain mean of the two old cells, which is weighted linkage. "
        "In average linkage P counts three times, once for each of its points.",
        (10 + 3 * 2) / 4: "The sizes are the wrong way round. It is P that has three points.",
        (3 * 10 + 2) / 2: "You added four distances, so divide by 4.",
        2: "That is the smaller cell, which is single linkage.",
        10: "That is the larger cell, which is complete linkage.",
    }
    hint = "Multiply each old cell by its cluster's size. Then divide by the total size."
    return number(answer, (3 * 10 + 2) / 4, why="(3 × 10 + 1 × 2) / 4 = 8.", hint=hint, slips=slips)


def ward_by_hand(answer: object) -> Reply:
    points = [1, 3, 8]
    right = _last(points, "ward")
    slips = {
        right**2 / 2: "That is the rise in the sum of squares. The height is √(2 × rise).",
        right**2: "That is twice the rise. Now take the square root.",
        right / math.sqrt(2): "That is the root of the rise. Double the rise first.",
        math.sqrt(2 * 26): "You used the whole sum of squares. Subtract what AB had before.",
        _last(points, "centroid"): "That is the distance between the means: centroid linkage.",
        _last(points, "ward.D"): "That is R's ward.D, which forgets to square the distances.",
    }
    why = "The sum of squares rises from 2 to 26, and √(2 × 24) ≈ 6.93."
    hint = "Find the sum of squares of 1, 3 and 8 around their mean. Subtract that of 1 and 3."
    return number(answer, right, why=why, hint=hint, slips=slips)


def clusters_at_a_height(answer: object) -> Reply:
    right = int(cluster(datasets.italian_cities()).cut(height=300).max())
    alone = "A city that has not merged yet is a cluster too."
    slips: dict[float, str] = {6 - right: f"That counts only the merges below the line. {alone}"}
    hint = f"Count the vertical branches that a horizontal line at 300 crosses. {alone}"
    return number(answer, right, why="MI with TO, NA with RM, BA, and FI.", hint=hint, slips=slips)


def cophenetic_by_eye(answer: object) -> Reply:
    pair = datasets.italian_cities().take(["FI", "TO"])
    cities = cluster(datasets.italian_cities())
    heights = cities.cophenetic()[cities.data.labels.index("FI")]
    right = float(heights[cities.data.labels.index("TO")])
    slips = {
        _last(pair): "That is their real distance. Now find the bar that first joins them.",
        round(right, -1): "That is the right bar. Now take its exact height from the table.",
        float(heights.max()): "That is the top of the tree. They share a cluster before that.",
    }
    why = "Florence joins Milan and Turin at 347.5. The tree gives that one height for both."
    hint = "Go up from FI and from TO until the two paths meet. Read that height in the table."
    return number(answer, right, why=why, hint=hint, slips=slips)


def leaf_orders(answer: object) -> Reply:
    slips: dict[float, str] = {
        math.factorial(6): "That is every order of six cities. But branches may not cross.",
        2**6: "Six points make only five merges.",
        **dict.fromkeys([5, 2 * 5], "The flips can be combined. Each one doubles the count."),
    }
    hint = "Each merge can be drawn in two ways, whatever you do with the others."
    return number(answer, 2**5, why="Five merges, two ways each: 2⁵ = 32.", hint=hint, slips=slips)


def splinter_group(answer: object) -> Reply:
    stay, leave = ({"abcde"[row] for row in part} for part in list(divide(TO_SPLIT))[1].clusters)
    given = set("".join(words_in(answer)))
    if given == leave:
        return Reply(True, "E leaves first, and D follows: it is 6 from E and 7.67 from the rest.")
    if not given or not given <= stay | leave:
        return Reply(False, 'Give the letters of the points in quotes, such as "AB".')
    if given == stay:
        return Reply(False, "The split is right, but those are the points that stay.")
    if "e" not in given:
        return Reply(False, "Start with the point that is farthest from the others on average.")
    if given < leave:
        return Reply(False, "E does leave first. Is another point nearer to E than to the rest?")
    return Reply(False, "Too many. A point moves only if the splinter group is nearer on average.")


def height_of_a_split(answer: object) -> Reply:
    hint = "DIANA draws a split at the diameter of the cluster that it splits."
    slips: dict[float, str] = {
        12 - 8: f"That is the gap between the two parts. {hint}",
        8: "That is the diameter of one part. Take the diameter before the split.",
    }
    right = _last(TO_SPLIT, "diana")
    return number(answer, right, why="It is the distance from A to E.", hint=hint, slips=slips)


def silhouette_by_hand(answer: object) -> Reply:
    a, b = 2, 5
    slips = {
        (a - b) / b: "The sign is wrong. It is b − a, so that a well-placed point is above 0.",
        (b - a) / a: "Divide by the larger of a and b. A silhouette is never above 1.",
        b - a: "That is b − a. Now divide by the larger of a and b.",
        (9 - a) / 9: "b is the mean distance to the nearest other cluster, not the farthest.",
        (7 - a) / 7: "b uses only the nearest other cluster. Do not average the two.",
    }
    hint = "a is for the point's own cluster, and b for the nearest other one."
    why = "(5 − 2) / 5 = 0.6."
    return number(answer, (b - a) / b, why=why, hint=hint, slips=slips)


def gap_rule(answer: object) -> Reply:
    gaps = {1: 0.30, 2: 0.32, 3: 0.60, 4: 0.62, 5: 0.61}
    errors = dict.fromkeys(gaps, 0.03)
    hint = "Start at k = 1. Is Gap(1) at least Gap(2) − 0.03?"
    slips: dict[float, str] = {
        first_se_max(gaps, errors): f"That is what firstSEmax picks. {hint}",
        global_max(gaps, errors): f"That is the largest gap. {hint}",
    }
    why = "0.30 ≥ 0.32 − 0.03, so the rule stops at once, and never sees the jump at k = 3."
    return number(answer, tibshirani(gaps, errors), why=why, hint=hint, slips=slips)


def opposite_columns(answer: object) -> Reply:
    r, hint = -0.9, "The distance is 1 − r. Take care with the two minus signs."
    slips = {1 - abs(r): f"That is 1 − |r|. {hint}", 1 - r**2: f"That is 1 − r². {hint}"}
    why = "It is almost 2, the largest possible, although each column predicts the other well."
    return number(answer, 1 - r, why=why, hint=hint, slips=slips)


def ten_times_the_points(answer: object) -> Reply:
    hint = "With O(n³), ten times the points take 10 × 10 × 10 times as long."
    slips: dict[float, str] = {
        2 * 10: f"That would be O(n). {hint}",
        2 * 10**2: f"That would be O(n²), like the chain. {hint}",
        10**3: "That is how many times slower it gets. It started at 2 seconds.",
    }
    why = "That is over half an hour. The chain would slow down only 100 times."
    return number(answer, 2 * 10**3, why=why, hint=hint, slips=slips)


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
    "1.1": lambda answer: _mean_of_two(answer, 0, 2, 7, "C"),
    "1.2": tree_on_paper,
    "1.3": behind_a_height,
    "2.1": manhattan_by_hand,
    "2.2": choice(
        "b",
        a="That column then counts for more, as length did in millimetres. Merges can change.",
        b="Every distance grows ten times, so the smallest is still the smallest.",
        c="That shrinks each column by a different amount. It changed the states' clusters.",
    ),
    "2.3": matching_by_hand,
    "3.1": lambda answer: _mean_of_two(answer, 0, 2, 9, "D"),
    "3.2": unequal_parts,
    "3.3": ward_by_hand,
    "4.1": leaf_orders,
    "4.2": clusters_at_a_height,
    "4.3": cophenetic_by_eye,
    "5.1": splinter_group,
    "5.2": height_of_a_split,
    "6.1": silhouette_by_hand,
    "6.2": choice(
        "c",
        a="The silhouette has a best k for every data set. It had one for pure noise.",
        b="A silhouette of 0.4 does not rule clusters out. The states scored about the same.",
        c="A score means little until you know what noise would score.",
    ),
    "6.3": gap_rule,
    "7.1": opposite_columns,
    "7.2": tree_from_similarities,
    "8.1": closest_pair,
    "8.2": whole_algorithm,
    "8.3": ten_times_the_points,
}
