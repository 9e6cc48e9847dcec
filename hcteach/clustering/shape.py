"""What follows from a tree's branching alone. Nothing here recurses, so any depth works.

A tree over n points is an array `children` with a row for each merge. As in SciPy, the points
are the clusters 0 to n − 1, and the merge in row i makes the cluster n + i.
"""

from collections.abc import Sequence
from typing import Any, TypeAlias, TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

Ints: TypeAlias = NDArray[np.intp]
Pair: TypeAlias = tuple[int, int]
Cluster: TypeAlias = tuple[int, ...]  # the sorted rows of its points, counted from 0
A = TypeVar("A", bound=NDArray[Any])


def frozen(array: A) -> A:
    """The array, made read-only, so that no caller can change a result for the others."""
    array.setflags(write=False)
    return array


def in_r_order(children: ArrayLike) -> Ints:
    """Left and right as R draws them: a point before a cluster, and the older cluster first."""
    return np.sort(np.asarray(children, dtype=np.intp), axis=1)


def sizes_of(children: Ints) -> Ints:
    """How many points each cluster holds.

    >>> sizes_of(np.array([[0, 2], [1, 3]])).tolist()
    [1, 1, 1, 2, 3]
    """
    sizes = [1] * (len(children) + 1)
    for left, right in children.tolist():
        sizes.append(sizes[left] + sizes[right])
    return np.array(sizes)


def starts_of(children: Ints, sizes: Ints) -> Ints:
    """Where each cluster's leftmost point stands among the leaves."""
    n, size = len(children) + 1, sizes.tolist()
    starts = [0] * (2 * n - 1)
    for parent, (left, right) in reversed(list(enumerate(children.tolist(), n))):
        starts[left] = starts[parent]
        starts[right] = starts[parent] + size[left]
    return np.array(starts)


def parents_of(children: Ints) -> Ints:
    """The cluster into which each cluster merges. The last gets a number that no cluster has.

    >>> parents_of(np.array([[0, 2], [1, 3]])).tolist()
    [3, 4, 3, 4, 5]
    """
    n = len(children) + 1
    parents = np.full(2 * n - 1, 2 * n - 1)
    parents[children] = n + np.arange(n - 1)[:, None]
    return parents


def assignments_of(children: Ints, kept: int | NDArray[np.bool_]) -> Ints:
    """Each point's cluster when only some merges are made: the first few, or those marked."""
    n = len(children) + 1
    made = np.arange(n - 1)[slice(kept) if isinstance(kept, int) else kept]
    top = np.arange(2 * n - 1)
    top[children[made]] = n + made[:, None]
    # Each round doubles how far every cluster has looked up the tree.
    for _ in range(n.bit_length()):
        top = top[top]
    _, first_rows, which = np.unique(top[:n], return_index=True, return_inverse=True)
    return first_rows.argsort().argsort()[which] + 1


def assignments_in(clusters: Sequence[Cluster]) -> Ints:
    """Each point's cluster, numbered from 1 in the order of this list.

    >>> assignments_in([(0, 2), (1,)]).tolist()
    [1, 2, 1]
    """
    assignments = np.empty(sum(map(len, clusters)), dtype=np.intp)
    for number, rows in enumerate(clusters, 1):
        assignments[list(rows)] = number
    return assignments


def cut_assignments(children: Ints, k: int) -> Ints:
    """Each point's cluster with the last k − 1 merges undone, numbered from 1 by first row.

    >>> cut_assignments(np.array([[0, 2], [1, 3]]), k=2).tolist()
    [1, 2, 1]
    """
    return assignments_of(children, len(children) + 1 - int(k))


def with_own_rows(children: Ints, order: ArrayLike) -> Ints:
    """The merges of points that were taken in this order, with each given back its own row.

    >>> with_own_rows(np.array([[0, 1], [2, 3]]), order=np.array([2, 0, 1])).tolist()
    [[2, 0], [1, 3]]
    """
    n = np.size(order)
    return np.concatenate([order, np.arange(n, 2 * n - 1)])[children]
