"""The shape of a metric: rings of places that are equally far from the centre."""

from collections.abc import Sequence

import numpy as np

from hcteach.clustering import encoders
from hcteach.clustering.metrics import MetricLike, find_metric, prepare
from hcteach.data.dataset import Array
from hcteach.data.points import Data
from hcteach.errors import InputError
from hcteach.language import gettext, gettext_noop
from hcteach.reading.inputs import as_dataset

RADII = (1, 2)
TITLES = {
    "euclidean": gettext_noop("Euclidean"),
    "manhattan": gettext_noop("Manhattan"),
    "maximum": gettext_noop("maximum"),
    "minkowski": gettext_noop("Minkowski (p = {p})"),
    "mahalanobis": gettext_noop("Mahalanobis"),
}


def ring(data: Data, metric: MetricLike) -> Array:
    """The steps from the mean that have length 1, one for each degree of a full turn.

    >>> ring([(0, 0), (1, 3), (2, 1)], "manhattan")[[0, 45]].round(2).tolist()
    [[1.0, 0.0], [0.5, 0.5]]
    """
    dataset, measure = prepare(data, metric)
    if len(dataset.columns) != 2 or measure.name not in TITLES:
        raise InputError(
            f"Rings need points with two columns, and one of these metrics: {', '.join(TITLES)}."
        )
    angles = np.radians(np.arange(361))
    steps = np.column_stack([np.cos(angles), np.sin(angles)])
    # These metrics encode by a linear map. The points reveal it, and the steps go through it too.
    values, encoded = encoders.as_given(dataset), measure.encode(dataset)
    linear = np.eye(2)
    if measure.encode is encoders.whitened:
        linear = np.linalg.lstsq(values - values.mean(axis=0), encoded)[0]
    return np.asarray(steps / measure.compare(steps @ linear, np.zeros((1, 2))))


def plot_rings(data: Data, metrics: Sequence[MetricLike]) -> None:
    """For each metric, the points with rings at distance 1 and 2 from their mean."""
    from matplotlib import pyplot

    from hcteach.drawing.styles import paint

    rings = [ring(data, metric) for metric in metrics]
    values = encoders.as_given(as_dataset(data))
    centre = values.mean(axis=0)
    figure = pyplot.figure(figsize=(2 * len(metrics), 2.4), layout="constrained")
    panels = figure.subplots(1, len(metrics), sharex=True, sharey=True, squeeze=False)[0]
    for ax, metric, unit in zip(panels, metrics, rings, strict=True):
        ax.scatter(*values.T, s=7, color="0.6", linewidths=0)
        ax.plot(*centre, "+", color=paint("ink"))
        for radius in RADII:
            ax.plot(*(centre + radius * unit).T, color=paint("own", 0))
        measure = find_metric(metric)
        ax.set_title(gettext(TITLES[measure.name], p=measure.detail), size=11)
        ax.set_aspect("equal")
