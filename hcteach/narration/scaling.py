"""Noticing that one column, in its large units, decides the distances almost alone."""

import numpy as np

from hcteach.clustering.metrics import Metric
from hcteach.data.dataset import Dataset
from hcteach.language import gettext, isolated, sentences

NEARLY_ALL = 0.95
# These add up differences as they stand. The other metrics scale the data, or only count.
UNSCALED = {"euclidean", "sqeuclidean", "manhattan", "maximum", "minkowski"}


def one_big_column(data: Dataset, metric: Metric) -> str:
    """What to say if one column holds nearly all the variance. Otherwise, nothing.

    >>> from hcteach import datasets
    >>> from hcteach.clustering.metrics import EUCLIDEAN
    >>> one_big_column(datasets.usarrests(), EUCLIDEAN)[:50]
    'The column "Assault" holds 96% of the variance, so'
    >>> one_big_column(datasets.usarrests().standardized(), EUCLIDEAN)
    ''
    """
    if data.values is None or metric.name not in UNSCALED:
        return ""
    ranges = np.ptp(data.values, axis=0)
    # A column with no spread cannot be standardized, so there would be nothing to offer.
    if len(ranges) < 2 or not ranges.all():
        return ""
    variances = ((data.values - data.values[0]) / ranges.max()).var(axis=0)
    share = variances.max() / variances.sum()
    if share < NEARLY_ALL:
        return ""
    name = isolated(data.columns[variances.argmax()])
    if share >= 0.995:
        holds = gettext(
            'The column "{name}" holds over 99% of the variance, so the others hardly count.',
            name=name,
        )
    else:
        holds = gettext(
            'The column "{name}" holds {percent}% of the variance, so the others hardly count.',
            name=name,
            percent=f"{100 * share:.0f}",
        )
    return sentences(holds, gettext("Standardizing gives every column the same weight."))


def scaling_remarks(data: Dataset, metric: Metric) -> list[str]:
    """The same for a player, which has no button for it."""
    if said := one_big_column(data, metric):
        return [said, gettext("To try it, cluster {code}.", code="data.standardized()")]
    return []
