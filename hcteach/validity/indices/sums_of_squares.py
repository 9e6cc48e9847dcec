"""Indices made from sums of squares.

W, B and T are the p × p scatter matrices within clusters, between them and in total, with
T = W + B. w is the trace of W: the sum of squares within clusters. One cluster has W = T.

The last three indices test the split from k to k + 1 clusters: was the parent really two clusters?
The parent has m points and the sum of squares J₁. Its two children together have J₂.
"""

from typing import NamedTuple

import numpy as np

from hcteach.language import gettext, gettext_noop
from hcteach.validity.indices.evidence import Cut, NoValue
from hcteach.validity.indices.rules import (
    BENDS_DOWN,
    BENDS_UP,
    LARGEST,
    LARGEST_CHANGE,
    Curve,
    Index,
    Pick,
    Rule,
    best,
    first_that,
)

Z = 3.2  # how many standard errors a split must gain; Milligan and Cooper's choice
BEALE_LEVEL = 0.1


def _kl_gain(cut: Cut) -> np.float64:
    before = (cut.k - 1) ** (2 / cut.p) * cut.at(cut.k - 1).w
    return np.float64(before - cut.k ** (2 / cut.p) * cut.w)


def _ccc(cut: Cut) -> float:
    # Noise fills a box with these sides. Cut it into k cubes, along as many sides (q) as are
    # at least one cube long. u is each side, counted in cubes.
    sides, n = cut.evidence.axis_deviations, cut.n
    for q in range(min(len(sides), cut.k - 1), 0, -1):
        u = sides / np.exp((np.log(sides[:q]).sum() - np.log(cut.k)) / q)
        if u[q - 1] >= 1:
            break
    left = ((1 / (n + u[:q])).sum() + (u[q:] ** 2 / (n + u[q:])).sum()) / (u**2).sum()
    expected = 1 - left * (n - cut.k) ** 2 / n * (1 + 4 / n)
    surprise = np.log((1 - expected) * cut.at(1).w / cut.w)
    return float(surprise * np.sqrt(n * q / 2) / (0.001 + expected) ** 1.2)


def _log_det_ratio(cut: Cut) -> float:
    return cut.at(1).log_det_w - cut.log_det_w


def _log_marriot(cut: Cut) -> float:
    return float(2 * np.log(cut.k) + cut.log_det_w)


def _ratkowsky(cut: Cut) -> float:
    explained = 1 - np.square(cut.offsets).sum(axis=0) / cut.evidence.column_scatter
    return float(np.sqrt(np.maximum(explained, 0)).mean() / np.sqrt(cut.k))


def _gap_pick(curve: Curve) -> Pick:
    gap = curve.cuts[1].evidence.gap
    return Pick(gap.k, list(gap.values))


class TestedSplit(NamedTuple):
    m: int
    ratio: np.float64  # J₂ / J₁


def _split(cut: Cut) -> TestedSplit:
    finer = cut.at(cut.k + 1)
    before, after = np.square(cut.offsets), np.square(finer.offsets)
    parents = np.unique(cut.assignments * (finer.k + 1) + finer.assignments) // (finer.k + 1)
    if len(parents) != finer.k:
        raise NoValue(
            gettext(
                "The clusters at k = {finer} are not nested in those at k = {k}, "
                "so there is no split.",
                finer=finer.k,
                k=cut.k,
            )
        )
    rows = cut.assignments == np.bincount(parents).argmax()
    return TestedSplit(int(rows.sum()), after[rows].sum() / before[rows].sum())


def _like_one_cloud(cut: Cut, _: float) -> bool:
    """Duda and Hart's test: halving one normal cloud would lower J about as much."""
    (m, ratio), p = _split(cut), cut.p
    return bool(ratio >= 1 - 2 / (np.pi * p) - Z * np.sqrt(2 * (1 - 8 / (np.pi**2 * p)) / (m * p)))


def _with_spare_points(cut: Cut) -> TestedSplit:
    found = _split(cut)
    if found.m == 2:
        raise NoValue(gettext("At k = {k} the cluster that splits has only two points.", k=cut.k))
    return found


def _pseudo_t2(cut: Cut) -> np.float64:
    m, ratio = _with_spare_points(cut)
    return (1 / ratio - 1) * (m - 2)


def _beale(cut: Cut) -> float:
    m, ratio = _with_spare_points(cut)
    return float((1 / ratio - 1) / ((m - 1) / (m - 2) * 2 ** (2 / cut.p) - 1))


def _not_significant(cut: Cut, f: float) -> bool:
    from scipy.special import fdtrc  # the upper tail of the F distribution

    return bool(fdtrc(cut.p, (_split(cut).m - 2) * cut.p, max(f, 0)) >= BEALE_LEVEL)


INDICES = (
    Index(
        name="kl",
        source=gettext_noop("Krzanowski and Lai 1988"),
        idea=gettext_noop("Going to k clusters should gain much more than going on to k + 1."),
        formula=gettext_noop(
            "|g(k) / g(k + 1)|, where g(k) = (k − 1)^(2/p) w(k − 1) − k^(2/p) w(k)"
        ),
        rule=LARGEST,
        value=lambda cut: abs(_kl_gain(cut) / _kl_gain(cut.at(cut.k + 1))),
    ),
    Index(
        name="ch",
        source=gettext_noop("Caliński and Harabasz 1974"),
        idea=gettext_noop(
            "The variance between clusters should be large beside the variance within them."
        ),
        formula=gettext_noop("(tr B / (k − 1)) / (w / (n − k))"),
        rule=LARGEST,
        value=lambda cut: (cut.at(1).w - cut.w) / (cut.k - 1) / (cut.w / (cut.n - cut.k)),
    ),
    Index(
        name="hartigan",
        source=gettext_noop("Hartigan 1975"),
        idea=gettext_noop(
            "Add clusters for as long as one more lowers the sum of squares by a large share."
        ),
        formula=gettext_noop("(w(k) / w(k + 1) − 1) (n − k − 1)"),
        rule=first_that(
            gettext_noop("the first k with a value of 10 or less"), lambda _, value: value <= 10
        ),
        value=lambda cut: (cut.w / cut.at(cut.k + 1).w - 1) * (cut.n - cut.k - 1),
    ),
    Index(
        name="ccc",
        source=gettext_noop("Sarle 1983"),
        idea=gettext_noop(
            "The clusters should explain more variance (R²) than cubes cut from a box of noise."
        ),
        formula=gettext_noop(
            "ln((1 − E) / (1 − R²)) √(n q / 2) / (0.001 + E)^1.2, "
            "where E is the R² of a box cut along q of its sides"
        ),
        rule=LARGEST,
        value=_ccc,
    ),
    Index(
        name="scott",
        source=gettext_noop("Scott and Symons 1971"),
        idea=gettext_noop(
            "Look for a jump in how well k normal clusters of one shape fit the points."
        ),
        formula=gettext_noop("n ln(det T / det W)"),
        rule=LARGEST_CHANGE,
        value=lambda cut: cut.n * _log_det_ratio(cut),
    ),
    Index(
        name="marriot",
        source=gettext_noop("Marriott 1971"),
        idea=gettext_noop("In noise, det W falls as 1 / k². Real clusters make it fall faster."),
        formula=gettext_noop("k² det W"),
        rule=best(
            gettext_noop("the smallest value"), lambda curve, k: -_log_marriot(curve.cuts[k])
        ),
        value=lambda cut: np.exp(_log_marriot(cut)),
    ),
    Index(
        name="trcovw",
        source=gettext_noop("Milligan and Cooper 1985"),
        idea=gettext_noop("Look for a sharp fall in the variance within clusters."),
        formula=gettext_noop("w / (n − k)"),
        rule=LARGEST_CHANGE,
        value=lambda cut: cut.w / (cut.n - cut.k),
    ),
    Index(
        name="tracew",
        source=gettext_noop("Milligan and Cooper 1985"),
        idea=gettext_noop("Look for the sharpest bend in the elbow curve."),
        formula=gettext_noop("w"),
        rule=BENDS_UP,
        value=lambda cut: cut.w,
    ),
    Index(
        name="friedman",
        source=gettext_noop("Friedman and Rubin 1967"),
        idea=gettext_noop(
            "Look for a jump in how far apart the centres are, in units of the clusters' spread."
        ),
        formula=gettext_noop("tr(W⁻¹ B)"),
        rule=LARGEST_CHANGE,
        value=lambda cut: np.trace(np.linalg.solve(cut.scaled_w, cut.at(1).scaled_w)) - cut.p,
    ),
    Index(
        name="rubin",
        source=gettext_noop("Friedman and Rubin 1967"),
        idea=gettext_noop(
            "Look for where the volume of the data, over that of a cluster, stops rising fast."
        ),
        formula=gettext_noop("det T / det W"),
        rule=BENDS_DOWN,
        value=lambda cut: np.exp(_log_det_ratio(cut)),
    ),
    Index(
        name="ratkowsky",
        source=gettext_noop("Ratkowsky and Lance 1978"),
        idea=gettext_noop("Few clusters should explain much of the variance of every column."),
        formula=gettext_noop("the mean over columns j of √(Bⱼⱼ / Tⱼⱼ), divided by √k"),
        rule=LARGEST,
        value=_ratkowsky,
    ),
    Index(
        name="ball",
        source=gettext_noop("Ball and Hall 1965"),
        idea=gettext_noop("Look for a sharp fall in the sum of squares of an average cluster."),
        formula=gettext_noop("w / k"),
        rule=LARGEST_CHANGE,
        value=lambda cut: cut.w / cut.k,
    ),
    Index(
        name="gap",
        source=gettext_noop("Tibshirani, Walther and Hastie 2001"),
        idea=gettext_noop(
            "The clusters should be tighter than those that the same method finds in noise."
        ),
        formula=gettext_noop("the mean of ln w over 50 samples of noise, minus ln w"),
        rule=Rule(gettext_noop("the first k within one error bar of the first peak"), _gap_pick),
        value=lambda cut: cut.evidence.gap.values[cut.k],
    ),
    Index(
        name="duda",
        source=gettext_noop("Duda and Hart 1973"),
        idea=gettext_noop(
            "Stop when the next split gains no more than halving one normal cloud would."
        ),
        formula=gettext_noop("J₂ / J₁"),
        rule=first_that(
            gettext_noop(
                "the first k with a value of at least 1 − 2/(πp) − 3.2 √(2 (1 − 8/(π²p)) / (mp))"
            ),
            _like_one_cloud,
        ),
        value=lambda cut: _split(cut).ratio,
    ),
    Index(
        name="pseudot2",
        source=gettext_noop("Duda and Hart 1973"),
        idea=gettext_noop(
            "The test of duda on the scale of a t² statistic, so that this test votes twice."
        ),
        formula=gettext_noop("(J₁ / J₂ − 1) (m − 2)"),
        rule=first_that(gettext_noop("the first k that passes the test of duda"), _like_one_cloud),
        value=_pseudo_t2,
    ),
    Index(
        name="beale",
        source=gettext_noop("Beale 1969"),
        idea=gettext_noop(
            "Stop when an F test finds that the next split gains no more than chance would."
        ),
        formula=gettext_noop("(J₁ / J₂ − 1) / ((m − 1) / (m − 2) × 2^(2/p) − 1)"),
        rule=first_that(
            gettext_noop("the first k with a p-value of at least 0.1, under F(p, (m − 2) p)"),
            _not_significant,
        ),
        value=_beale,
    ),
)
