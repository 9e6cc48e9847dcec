"""Indices that set the distances within clusters against those between. They need no coordinates.

Of the N pairs of points, Nw lie within a cluster and Nb between two. Compare each within
distance with each between distance: s₊ times it is the smaller, and s₋ times the larger.
"""

import numpy as np

from hcteach.clustering.ties import TOLERANCE
from hcteach.language import gettext, gettext_noop
from hcteach.validity.indices.evidence import Abstain, Cut
from hcteach.validity.indices.rules import LARGEST, SMALLEST, Curve, Index, Pick, Rule, first_that


def _rise(before: np.float64, after: np.float64) -> np.float64:
    """after − before, but 0 for rounding noise, which would make a vote depend on the unit."""
    return after - before if abs(after - before) > TOLERANCE * after else np.float64(0)


def _c_index(cut: Cut) -> float:
    distances, count = cut.evidence.pairs.distances, cut.pairs.n_within
    least, most = distances[:count].mean(), distances[-count:].mean()
    if not cut.evidence.pairs.deviation:
        return np.nan
    return float(_rise(least, cut.pairs.mean_within) / (most - least))


def _point_biserial(cut: Cut) -> float:
    pairs, deviation = cut.pairs, cut.evidence.pairs.deviation
    balance = np.sqrt(pairs.n_within * pairs.n_between) / (pairs.n_within + pairs.n_between)
    return float((pairs.mean_between - pairs.mean_within) * balance / (deviation or np.nan))


def _tau(cut: Cut) -> float:
    pairs = cut.pairs
    scale = np.sqrt(pairs.comparisons * pairs.n_within * pairs.n_between)
    return float((pairs.agree - pairs.disagree) / scale)


def _frey(cut: Cut) -> np.float64:
    now, then = cut.pairs, cut.at(cut.k + 1).pairs
    return _rise(now.mean_between, then.mean_between) / _rise(now.mean_within, then.mean_within)


def _frey_pick(curve: Curve) -> Pick:
    below, among = first_that("", lambda _, value: value < 1 - TOLERANCE).pick(curve)
    if below - 1 not in among:
        raise Abstain(
            gettext("The value is already below 1 at k = {k}, and no k comes before.", k=below)
        )
    return Pick(below - 1, among[:-1])


INDICES = (
    Index(
        name="cindex",
        source=gettext_noop("Hubert and Levin 1976"),
        idea=gettext_noop(
            "The distances within clusters should be the smallest distances there are."
        ),
        formula=gettext_noop(
            "(S − S_min) / (S_max − S_min), where S sums the within distances, "
            "and S_min and S_max the Nw smallest and largest of all"
        ),
        rule=SMALLEST,
        value=_c_index,
    ),
    Index(
        name="silhouette",
        source=gettext_noop("Rousseeuw 1987"),
        idea=gettext_noop(
            "Each point should be nearer to its own cluster (a) than to the next one (b)."
        ),
        formula=gettext_noop(
            "the mean over points of (b − a) / max(a, b), with 0 for a point that is alone"
        ),
        rule=LARGEST,
        value=lambda cut: cut.evidence.silhouette.values[cut.k],
    ),
    Index(
        name="ptbiserial",
        source=gettext_noop("Milligan 1980"),
        idea=gettext_noop("A long distance should go with being in different clusters."),
        formula=gettext_noop(
            "the correlation, over pairs, of the distance with 0 for within and 1 for between"
        ),
        rule=LARGEST,
        value=_point_biserial,
    ),
    Index(
        name="frey",
        source=gettext_noop("Frey and Van Groenewoud 1972"),
        idea=gettext_noop(
            "Compare what one more cluster does to the distances between clusters and within."
        ),
        formula=gettext_noop(
            "the change from k to k + 1 in the mean between distance, over that in the within"
        ),
        rule=Rule(gettext_noop("the k before the first value below 1"), _frey_pick),
        value=_frey,
    ),
    Index(
        name="mcclain",
        source=gettext_noop("McClain and Rao 1975"),
        idea=gettext_noop("Distances within clusters should be small beside those between them."),
        formula=gettext_noop("the mean within distance / the mean between distance"),
        rule=SMALLEST,
        value=lambda cut: cut.pairs.mean_within / cut.pairs.mean_between,
    ),
    Index(
        name="gamma",
        source=gettext_noop("Baker and Hubert 1975"),
        idea=gettext_noop(
            "A distance within a cluster should be shorter than a distance between two."
        ),
        formula=gettext_noop("(s₊ − s₋) / (s₊ + s₋)"),
        rule=LARGEST,
        value=lambda cut: np.divide(
            cut.pairs.agree - cut.pairs.disagree, cut.pairs.agree + cut.pairs.disagree
        ),
    ),
    Index(
        name="gplus",
        source=gettext_noop("Rohlf 1974"),
        idea=gettext_noop(
            "A distance within a cluster should seldom be longer than a distance between two."
        ),
        formula=gettext_noop("s₋ / (N (N − 1) / 2)"),
        rule=SMALLEST,
        value=lambda cut: cut.pairs.disagree / cut.pairs.comparisons,
    ),
    Index(
        name="tau",
        source=gettext_noop("Rohlf 1974"),
        idea=gettext_noop("The rank of a distance should go with being in different clusters."),
        formula=gettext_noop("(s₊ − s₋) / √(Nw Nb N (N − 1) / 2)"),
        rule=LARGEST,
        value=_tau,
    ),
    Index(
        name="dunn",
        source=gettext_noop("Dunn 1974"),
        idea=gettext_noop(
            "Even the narrowest gap between clusters should be wide beside the widest cluster."
        ),
        formula=gettext_noop("the smallest between distance / the largest within distance"),
        rule=LARGEST,
        value=lambda cut: cut.pairs.smallest_between / cut.pairs.largest_within,
    ),
)
