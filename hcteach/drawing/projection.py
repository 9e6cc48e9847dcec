"""Where each point goes on a flat page, and what the reader should know about that."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from hcteach.clustering.formulas import MANY_POINTS
from hcteach.clustering.metrics import Metric
from hcteach.clustering.pairwise import distance_matrix
from hcteach.data.dataset import Dataset

Array = NDArray[np.float64]


@dataclass(frozen=True)
class Projection:
    places: Array
    """One row per point: one column for a number line, two for a plane."""
    axes: tuple[str, ...]
    note: str = ""
    exact: bool = False
    """The places are the data's own numbers, so moving a point edits the data."""


def project(data: Dataset, metric: Metric) -> Projection:
    """The data as they are if they fit on a page, else the flat picture that loses least."""
    values = data.values
    if values is not None and not data.categories and not np.isnan(values).any():
        if values.shape[1] <= 2:
            return Projection(values, data.columns, exact=True)
        # These two compare the shapes of rows, which their places in space do not show.
        if metric.name not in ("correlation", "nmi"):
            return _projected(values)
    note = "Approximate: a flat map of the distances (classical scaling). Trust the matrix."
    return Projection(classical_scaling(distance_matrix(data, metric)), (), note)


def _projected(values: Array) -> Projection:
    centred = values - values.mean(axis=0)
    directions, spreads, _ = np.linalg.svd(centred, full_matrices=False)
    variances = (spreads / (spreads[0] or 1)) ** 2
    share = variances[:2].sum() / variances.sum() if spreads[0] else 1
    shown = "over 99%" if 0.995 <= share < 1 - 1e-9 else f"{share:.0%}"
    note = f"This view shows {shown} of the variance. Distances use all {values.shape[1]} columns."
    places = _facing_one_way(directions[:, :2] * spreads[:2])
    return Projection(places, ("first principal axis", "second principal axis"), note)


def classical_scaling(distances: Array) -> Array:
    """Places in a plane whose distances come close to the given ones.

    >>> places = classical_scaling(np.array([[0.0, 3, 4], [3, 0, 5], [4, 5, 0]]))
    >>> round(float(np.linalg.norm(places[1] - places[2])), 9)
    5.0
    """
    unit = distances.max()
    if not unit:
        return np.zeros((len(distances), 2))
    products = -0.5 * (distances / unit) ** 2
    products -= products.mean(axis=0)
    products -= products.mean(axis=1, keepdims=True)
    if len(products) <= MANY_POINTS:
        sizes, directions = np.linalg.eigh(products)
    else:
        from scipy.sparse.linalg import eigsh

        start = np.random.default_rng(0).normal(size=len(products))
        sizes, directions = eigsh(products, k=2, which="LA", v0=start, tol=1e-6)
    largest = np.argsort(-sizes)[:2]
    return _facing_one_way(unit * directions[:, largest] * np.sqrt(sizes[largest].clip(0)))


def _facing_one_way(places: Array) -> Array:
    """An axis found by algebra may point either way. Put the first point low on both."""
    flat = np.zeros((len(places), 2))
    flat[:, : places.shape[1]] = places
    clear = abs(flat) > 1e-6 * abs(flat).max()
    return np.where(flat[clear.argmax(axis=0), [0, 1]] > 0, -flat, flat)
