"""The distance between every two points: the matrix from which a clustering starts."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike

from hcteach import limits
from hcteach.clustering import encoders
from hcteach.clustering.metrics import GOWER, Metric, MetricLike, prepare
from hcteach.data.dataset import Array, Dataset
from hcteach.data.points import Data
from hcteach.data.widening import rounding_noise
from hcteach.errors import Choice, InputError
from hcteach.language import gettext
from hcteach.progress import progress

BLOCK = 32  # rows compared at a time: few enough to stay in the processor's cache


def distances(data: Data, metric: MetricLike = "euclidean") -> Dataset:
    """The same points, given by their distances. Cluster them, or read `.distances`.

    >>> distances([(0, 0), (3, 4), (3, 0)], "manhattan")
    Manhattan distance: 3 points, given by distances
       A  B  C
    A  0  7  3
    B  7  0  4
    C  3  4  0
    """
    dataset, measure = prepare(data, metric)
    if dataset.distances is not None:
        return dataset
    return Dataset(
        dataset.labels,
        distances=distance_matrix(dataset, measure),
        groups=dataset.groups,
        name=", ".join(filter(None, (dataset.name, measure.title))),
        notes=dataset.notes,
    )


def require_few_enough(data: Dataset) -> None:
    """Refuse a matrix that would not fit in a laptop's memory."""
    if len(data) > limits.TREE_POINTS:
        raise InputError(
            f"There are {len(data):,} points, and the limit is {limits.TREE_POINTS:,}: "
            f"their distances would take {len(data) ** 2 * 8 / 1e9:,.1f} GB.",
            "",
            Choice("Cluster a sample", {"sample": 5000}, code="data.sample(5000)"),
        )


def distance_matrix(data: Dataset, metric: Metric) -> Array:
    """The distance between every two points, as a new square array.

    >>> distance_matrix(*prepare([10, 1, 5])).tolist()
    [[0.0, 9.0, 5.0], [9.0, 0.0, 4.0], [5.0, 4.0, 0.0]]
    """
    require_few_enough(data)
    if data.distances is not None:
        encoders.require_squarable(data.distances.max())
        return data.distances.copy()
    rows, compare = metric.encode(data), metric.formula_for(len(data))
    matrix = np.empty((len(data), len(data)))
    starts = range(0, len(data), BLOCK)
    slow = metric.name in ("own", "nmi") or rows.size * len(rows) > 1e9
    for start in progress(starts, "Measuring distances", len(starts), slow=slow):
        stop = start + BLOCK
        block = compare(rows[start:stop], rows[start:])
        if metric.p != 2:  # Euclidean distances of checked coordinates need no second look
            _mend_or_refuse(block, data.labels[start:], metric)
        matrix[start:stop, start:] = block
        matrix[start:, start:stop] = block.T
    return matrix


def _mend_or_refuse(block: Array, labels: Sequence[str], metric: Metric) -> None:
    """Check that these are distances. The square at its left holds its pairs both ways round."""
    square = block[:, : len(block)]
    to_itself = np.diagonal(square).copy()
    np.fill_diagonal(square, 0)
    if not (block.min() >= 0 and block.max() < 1e150):
        i, j = np.argwhere(~((block >= 0) & (block < 1e150)))[0]
        a, b = labels[min(i, j)], labels[max(i, j)]
        if metric is GOWER:
            raise InputError(
                gettext('"{a}" and "{b}" have no column in which both have a value.', a=a, b=b),
                gettext("Leave one of them out."),
            )
        raise InputError(
            f'With {metric.title}, "{a}" and "{b}" are {block[i, j]:g} apart.',
            "A distance must be a finite number of at least 0.",
        )
    noise = max(rounding_noise(block.max()), 1e-7)
    if (to_itself > noise).any():
        i = int(to_itself.argmax())
        raise InputError(
            f'Your metric puts "{labels[i]}" at {to_itself[i]:g} from itself, not at 0.',
            "If it measures similarity, return 1 minus that.",
        )
    if len(lopsided := np.argwhere(np.abs(square - square.T) > noise)):
        i, j = lopsided[0]
        raise InputError(
            f'Your metric gives {square[i, j]:g} from "{labels[i]}" to "{labels[j]}", but '
            f"{square[j, i]:g} the other way.",
            "A distance must be the same both ways.",
        )
    square[:] = np.minimum(square, square.T)


def cross_distances(data: Dataset, metric: Metric, rows: ArrayLike, others: ArrayLike) -> Array:
    """Only these rows and columns of the distance matrix."""
    rows, others = np.asarray(rows), np.asarray(others)
    if data.distances is not None:
        return np.asarray(data.distances[np.ix_(rows, others)])
    encoded = metric.encode(data)
    return metric.formula_for(len(data))(encoded[rows], encoded[others])
