"""The tree's own distances: the height at which two points first share a cluster.

They are made a row at a time, so that the correlation needs no second n × n matrix.
"""

import math
from collections.abc import Iterator

import numpy as np

from hcteach.clustering.shape import Ints, sizes_of, starts_of
from hcteach.clustering.ties import TOLERANCE, clearly_below
from hcteach.data.dataset import Array


def rows_of(children: Ints, heights: Array) -> Iterator[tuple[int, Array]]:
    """Each point's row number, and the heights at which it joins every point."""
    # Between every two neighbouring leaves stands the merge that joins them. Any two leaves
    # are joined by the latest of the merges that stand between them.
    n, starts = len(children) + 1, starts_of(children, sizes_of(children))
    steps = starts[children[:, 1]].argsort() + 1
    heights = np.concatenate([[0], heights])
    joined = np.empty(n, dtype=np.intp)
    for place, row in enumerate(starts[:n].argsort().tolist()):
        joined[:place] = np.maximum.accumulate(steps[:place][::-1])[::-1]
        joined[place] = 0
        joined[place + 1 :] = np.maximum.accumulate(steps[place:])
        yield row, heights[joined][starts[:n]]


def correlation(children: Ints, heights: Array, distances: Array) -> float:
    """Pearson's r between the tree's distances and these, over all pairs of points."""
    n, top = len(distances), heights.max()
    if not clearly_below(heights.min(), top):
        return math.nan
    pairs_joined = sizes_of(children)[children].prod(axis=1)
    mean_height = np.average(heights, weights=pairs_joined)
    mean_distance = distances.sum() / (n * (n - 1))
    both = only_tree = only_real = 0.0
    for row, joined_at in rows_of(children, heights):
        # Both are scaled to about 1, so that no square overflows in any unit.
        in_tree = (joined_at[:row] - mean_height) / top
        real = distances[row, :row] / mean_distance - 1
        both += in_tree @ real
        only_tree += in_tree @ in_tree
        only_real += real @ real
    if only_real < (n * TOLERANCE) ** 2:
        return math.nan
    return float(np.clip(both / math.sqrt(only_tree * only_real), -1, 1))
