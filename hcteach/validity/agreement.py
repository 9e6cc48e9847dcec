"""How far two partitions of the same points agree, and how far two trees do.

Set two trees face to face, with a line from each leaf to its twin, and some lines cross. A flip
changes no cluster and no height, so crossings that a flip can remove say nothing about the trees.
"""

import math
from collections.abc import Hashable, Iterable, Mapping
from dataclasses import replace

import numpy as np

from hcteach.clustering.formulas import nmi
from hcteach.clustering.partition import numbered
from hcteach.clustering.shape import Ints
from hcteach.clustering.ties import clearly_below
from hcteach.clustering.tree import Tree
from hcteach.errors import InputError
from hcteach.language import listed

Labels = Iterable[Hashable]


def cross_table(a: Labels, b: Labels) -> Ints:
    """How many points each cluster of a shares with each of b, in order of first appearance.

    >>> cross_table("xxyy", [1, 1, 1, 2]).tolist()
    [[2, 0], [1, 1]]
    """
    rows, columns = _codes(a, b)
    width = columns.max() + 1
    counts = np.bincount(rows * width + columns, minlength=(rows.max() + 1) * width)
    return counts.reshape(-1, width)


def adjusted_rand(a: Labels, b: Labels) -> float:
    """Hubert and Arabie's adjusted Rand index: 1 for the same clusters, about 0 by chance.

    It counts the pairs of points that are together in both partitions.

    >>> adjusted_rand("xxyy", [2, 2, 1, 1]), adjusted_rand("xxyy", [1, 2, 1, 2])
    (1.0, -0.5)
    """
    rows, columns = _codes(a, b)
    in_a, in_b = _pairs_together(rows), _pairs_together(columns)
    in_both = _pairs_together(rows * len(rows) + columns)
    if in_a == in_b == in_both:
        return 1.0
    # (found − expected) / (most − expected), multiplied out so that all but one step is exact.
    pairs = math.comb(len(rows), 2)
    return 2 * (in_both * pairs - in_a * in_b) / ((in_a + in_b) * pairs - 2 * in_a * in_b)


def normalized_mutual_information(a: Labels, b: Labels) -> float:
    """NMI: how much one partition tells about the other, from 0 (nothing) to 1 (everything).

    >>> normalized_mutual_information("xxyy", [1, 2, 1, 2])
    0.0
    """
    return float(nmi(*_codes(a, b)))


def _pairs_together(codes: Ints) -> int:
    sizes = np.unique(codes, return_counts=True)[1]
    return int((sizes * (sizes - 1)).sum()) // 2


def _codes(a: Labels, b: Labels) -> tuple[Ints, Ints]:
    try:
        rows, columns = (numbered(x.tolist() if isinstance(x, np.ndarray) else x) for x in (a, b))
    except TypeError:
        raise InputError(
            "A partition is a flat list that gives each point's cluster, such as tree.cut(k=3) "
            "or data.groups."
        ) from None
    if len(rows) != len(columns) or not len(rows):
        raise InputError(
            f"One partition has {len(rows):,} points and the other {len(columns):,}.",
            "Each must give the cluster of every point, in the same order.",
        )
    return rows - 1, columns - 1


def same_points(a: Tree, b: Tree) -> Ints:
    """For each row of a's data, the row of b's that has the same label."""
    rows = {label: row for row, label in enumerate(b.data.labels)}
    if strangers := sorted(rows.keys() ^ set(a.data.labels)):
        raise InputError(
            f"The two trees must hold the same points, but only one has {listed(strangers, 5)}.",
            "Grow both from the same data.",
        )
    return np.array([rows[label] for label in a.data.labels])


def shared_clusters(a: Tree, b: Tree) -> dict[int, int]:
    """The clusters of a that b has too, each with its id in b. Single points are left out.

    >>> from hcteach import cluster
    >>> single, complete = (cluster([0, 2, 5, 9], name) for name in ("single", "complete"))
    >>> [single.name(c) for c in shared_clusters(single, complete)]
    ['AB', 'ABCD']
    """
    n = len(a.data)
    # A cluster of b is a span of neighbouring leaves, known by where it starts and by its size.
    spans = zip(b.starts.tolist(), b.sizes.tolist(), strict=True)
    cluster_at = {span: cluster for cluster, span in enumerate(spans)}
    lowest = b.starts[same_points(a, b)].tolist()
    highest, shared = lowest.copy(), {}
    for cluster, (left, right) in enumerate(a.children.tolist(), n):
        lowest.append(min(lowest[left], lowest[right]))
        highest.append(max(highest[left], highest[right]))
        start, size = lowest[-1], highest[-1] - lowest[-1] + 1
        if size == a.sizes[cluster] and (start, size) in cluster_at:
            shared[cluster] = cluster_at[start, size]
    return shared


def tree_correlation(a: Tree, b: Tree) -> float:
    """The correlation between two trees' cophenetic distances. NaN if either's are all equal.

    >>> from hcteach import cluster
    >>> round(tree_correlation(cluster([0, 2, 5, 9], "single"), cluster([0, 2, 5, 9])), 2)
    1.0
    """
    rows = same_points(a, b)
    if not all(clearly_below(tree.heights.min(), tree.heights.max()) for tree in (a, b)):
        return math.nan
    pairs = np.tri(len(rows), k=-1, dtype=bool)
    ours, theirs = a.cophenetic()[pairs], b.cophenetic()[np.ix_(rows, rows)][pairs]
    return float(np.corrcoef(ours / ours.max(), theirs / theirs.max())[0, 1])


def fingerprints(trees: Mapping[str, Tree]) -> dict[str, list[int]]:
    """For each tree, a number for each level. Two are equal exactly if the clusters are.

    >>> from hcteach import cluster
    >>> marks = fingerprints({name: cluster([0, 2, 5, 9], name) for name in ("single", "complete")})
    >>> [a == b for a, b in zip(*marks.values())]
    [True, True, False, True]
    """
    # A set is kept as the bits of a whole number: a cluster's rows, and then a level's clusters.
    bit_of: dict[int, int] = {}
    found = {}
    for name, tree in trees.items():
        rows = [1 << row for row in range(len(tree.data))]
        bits, levels = [0] * len(rows), [0]  # the points left alone follow from the other clusters
        for left, right in tree.children.tolist():
            rows.append(rows[left] | rows[right])
            bits.append(bit_of.setdefault(rows[-1], 1 << len(bit_of)))
            levels.append(levels[-1] ^ bits[left] ^ bits[right] ^ bits[-1])
        found[name] = levels
    return found


def families(marks: Mapping[str, list[int]], step: int) -> list[list[str]]:
    """The methods, grouped by the clusters that they hold after `step` merges."""
    groups: dict[int, list[str]] = {}
    for name, levels in marks.items():
        groups.setdefault(levels[step], []).append(name)
    return list(groups.values())


def partings(marks: Mapping[str, list[int]]) -> list[tuple[int, list[str]]]:
    """Each step at which methods that had made all the same merges part, and those methods."""
    found = []
    together = [list(marks)] if len(marks) > 1 else []
    for step in range(len(next(iter(marks.values()), ()))):
        still_together = []
        for names in together:
            groups = families({name: marks[name] for name in names}, step)
            if len(groups) > 1:
                found.append((step, names))
            still_together += [group for group in groups if len(group) > 1]
        together = still_together
    return found


def crossings(a: Tree, b: Tree) -> int:
    """How many pairs of points stand in opposite orders in the two trees.

    >>> from hcteach import cluster
    >>> tree = cluster([10, 1, 5, 9])
    >>> crossings(tree, tree), crossings(tree, tree.flipped("AD")), crossings(tree, tree.flipped())
    (0, 1, 6)
    """
    return int(_crossings_by_merge(a, b).sum())


def untangled(a: Tree, b: Tree) -> tuple[Tree, Tree]:
    """The same trees, flipped in turn until no flips of just one of them remove a crossing.

    >>> from hcteach import cluster
    >>> tree = cluster([10, 1, 5, 9])
    >>> crossings(*untangled(tree, tree.flipped("AD", "BC")))
    0
    """
    while True:
        before = a, b
        b = _facing(b, a)
        a = _facing(a, b)
        if a is before[0] and b is before[1]:
            return a, b


def _facing(tree: Tree, other: Tree) -> Tree:
    # Whether two lines cross depends on one merge alone: the one that joins their two points.
    pairs = tree.sizes[tree.children].prod(axis=1)
    worse = 2 * _crossings_by_merge(tree, other) > pairs
    if not worse.any():
        return tree
    return replace(tree, children=np.where(worse[:, None], tree.children[:, ::-1], tree.children))


def _crossings_by_merge(tree: Tree, other: Tree) -> Ints:
    """For each merge, the crossings between lines from its left part and from its right part."""
    ends = other.starts[same_points(tree, other)][tree.order]
    starts, sizes = tree.starts.tolist(), tree.sizes.tolist()
    counts = []
    for left, right in tree.children.tolist():
        start, middle, stop = starts[left], starts[right], starts[right] + sizes[right]
        # Each part's ends were sorted when that part was made.
        counts.append(ends[middle:stop].searchsorted(ends[start:middle]).sum())
        ends[start:stop].sort(kind="stable")
    return np.array(counts)
