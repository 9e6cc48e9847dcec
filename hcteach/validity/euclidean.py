"""Are these straight-line distances? Only then does a cluster have a centre, as Ward's needs."""

import numpy as np

from hcteach.clustering.metrics import Metric
from hcteach.clustering.pairwise import distance_matrix
from hcteach.data.dataset import Array, Dataset

MOST_TESTED = 5_000  # the test takes n³ steps, so of more points it sees a sample


def is_euclidean(distances: Array) -> bool:
    """Whether some points, in any number of dimensions, have these straight-line distances.

    >>> is_euclidean(np.array([[0, 3, 4], [3, 0, 5], [4, 5, 0]]))
    True
    >>> is_euclidean(np.array([[0, 1, 1], [1, 0, 5], [1, 5, 0]]))  # a detour beats the road
    False
    """
    squares = (distances / (distances.max() or 1)) ** 2
    means = squares.mean(axis=0)
    # Such points would have these dot products, and a matrix of dot products has no negative
    # eigenvalue (Schoenberg, 1935). Cholesky's method finds that out faster than `eigvalsh`.
    products = (means + means[:, None] - means.mean() - squares) / 2
    products[np.diag_indices_from(products)] += 1e-9 * len(products)
    try:
        np.linalg.cholesky(products)
    except np.linalg.LinAlgError:
        return False
    return True


def has_centres(data: Dataset, metric: Metric) -> bool:
    """Whether the distances are Euclidean. Only a matrix or a user's function needs the test."""
    if metric.name not in ("supplied", "own"):
        return metric.p == 2
    tested = data.sample(MOST_TESTED) if len(data) > MOST_TESTED else data
    return is_euclidean(distance_matrix(tested, metric))
