"""Indices made from sums of squares.

W, B and T are the p × p scatter matrices within clusters, between them and in total, with
T = W + B. w is the trace of W: the sum of squares within clusters. One cluster has W = T.

The last three indices test the split from k to k + 1 clusters: was the parent really two clusters?
The parent has m points and the sum of squares J₁. Its two children together have J₂.
"""

from typing import NamedTuple

import numpy as np

from hcteach.validity.gap import RULES, Settings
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


def _kl_gain(c: Cut) -> np.float64:
    before = (c.k - 1) ** (2 / c.p) * c.at(c.k - 1).w
    return np.float64(before - c.k ** (2 / c.p) * c.w)


def _ccc(c: Cut) -> float:
    # Noise fills a box with these sides. Cut it into k cubes, along as many sides (q) as are
    # at least one cube long. u is each side, counted in cubes.
    sides, n = c.evidence.axis_deviations, c.n
    for q in range(min(len(sides), c.k - 1), 0, -1):
        u = sides / np.exp((np.log(sides[:q]).sum() - np.log(c.k)) / q)
        if u[q - 1] >= 1:
            break
    left = ((1 / (n + u[:q])).sum() + (u[q:] ** 2 / (n + u[q:])).sum()) / (u**2).sum()
    expected = 1 - left * (n - c.k) ** 2 / n * (1 + 4 / n)
    surprise = np.log((1 - expected) * c.at(1).w / c.w)
    return float(surprise * np.sqrt(n * q / 2) / (0.001 + expected) ** 1.2)


def _log_det_ratio(c: Cut) -> float:
    return c.at(1).log_det_w - c.log_det_w


def _log_marriot(c: Cut) -> float:
    return float(2 * np.log(c.k) + c.log_det_w)


def _ratkowsky(c: Cut) -> float:
    explained = 1 - np.square(c.offsets).sum(axis=0) / c.evidence.column_scatter
    return float(np.sqrt(np.maximum(explained, 0)).mean() / np.sqrt(c.k))


def _gap_pick(curve: Curve) -> Pick:
    gap = curve.cuts[1].evidence.gap
    return Pick(gap.k, list(gap.values))


class TestedSplit(NamedTuple):
    m: int
    ratio: np.float64  # J₂ / J₁


def _split(c: Cut) -> TestedSplit:
    finer = c.at(c.k + 1)
    before, after = np.square(c.offsets), np.square(finer.offsets)
    parents = np.unique(c.assignments * (finer.k + 1) + finer.assignments) // (finer.k + 1)
    if len(parents) != finer.k:
        raise NoValue(f"the {finer.k} clusters are not nested in the {c.k}, so there is no split")
    rows = c.assignments == np.bincount(parents).argmax()
    return TestedSplit(int(rows.sum()), after[rows].sum() / before[rows].sum())


def _like_one_cloud(c: Cut, _: float) -> bool:
    """Duda and Hart's test: halving one normal cloud would lower J about as much."""
    (m, ratio), p = _split(c), c.p
    return bool(ratio >= 1 - 2 / (np.pi * p) - Z * np.sqrt(2 * (1 - 8 / (np.pi**2 * p)) / (m * p)))


def _with_spare_points(c: Cut) -> TestedSplit:
    found = _split(c)
    if found.m == 2:
        raise NoValue(f"at k = {c.k} the cluster that splits has only two points")
    return found


def _pseudo_t2(c: Cut) -> np.float64:
    m, ratio = _with_spare_points(c)
    return (1 / ratio - 1) * (m - 2)


def _beale(c: Cut) -> float:
    m, ratio = _with_spare_points(c)
    return float((1 / ratio - 1) / ((m - 1) / (m - 2) * 2 ** (2 / c.p) - 1))


def _not_significant(c: Cut, f: float) -> bool:
    from scipy.special import fdtrc  # the upper tail of the F distribution

    return bool(fdtrc(c.p, (_split(c).m - 2) * c.p, max(f, 0)) >= BEALE_LEVEL)


INDICES = (
    Index(
        name="kl",
        source="Krzanowski and Lai 1988",
        idea="Going to k clusters should gain much more than going on to k + 1.",
        formula="|g(k) / g(k + 1)|, where g(k) = (k − 1)^(2/p) w(k − 1) − k^(2/p) w(k)",
        rule=LARGEST,
        value=lambda c: abs(_kl_gain(c) / _kl_gain(c.at(c.k + 1))),
    ),
    Index(
        name="ch",
        source="Caliński and Harabasz 1974",
        idea="The variance between clusters should be large beside the variance within them.",
        formula="(tr B / (k − 1)) / (w / (n − k))",
        rule=LARGEST,
        value=lambda c: (c.at(1).w - c.w) / (c.k - 1) / (c.w / (c.n - c.k)),
    ),
    Index(
        name="hartigan",
        source="Hartigan 1975",
        idea="Add clusters for as long as one more lowers the sum of squares by a large share.",
        formula="(w(k) / w(k + 1) − 1) (n − k − 1)",
        rule=first_that("the first k with a value of 10 or less", lambda _, value: value <= 10),
        value=lambda c: (c.w / c.at(c.k + 1).w - 1) * (c.n - c.k - 1),
    ),
    Index(
        name="ccc",
        source="Sarle 1983",
        idea="The clusters should explain more variance (R²) than cubes cut from a box of noise.",
        formula=(
            "ln((1 − E) / (1 − R²)) √(n q / 2) / (0.001 + E)^1.2, "
            "where E is the R² of a box cut along q of its sides"
        ),
        rule=LARGEST,
        value=_ccc,
    ),
    Index(
        name="scott",
        source="Scott and Symons 1971",
        idea="Look for a jump in how well k normal clusters of one shape fit the points.",
        formula="n ln(det T / det W)",
        rule=LARGEST_CHANGE,
        value=lambda c: c.n * _log_det_ratio(c),
    ),
    Index(
        name="marriot",
        source="Marriott 1971",
        idea="In noise, det W falls as 1 / k². Real clusters make it fall faster.",
        formula="k² det W",
        rule=best("the smallest value", lambda curve, k: -_log_marriot(curve.cuts[k])),
        value=lambda c: np.exp(_log_marriot(c)),
    ),
    Index(
        name="trcovw",
        source="Milligan and Cooper 1985",
        idea="Look for a sharp fall in the variance within clusters.",
        formula="w / (n − k)",
        rule=LARGEST_CHANGE,
        value=lambda c: c.w / (c.n - c.k),
    ),
    Index(
        name="tracew",
        source="Milligan and Cooper 1985",
        idea="Look for the sharpest bend in the elbow curve.",
        formula="w",
        rule=BENDS_UP,
        value=lambda c: c.w,
    ),
    Index(
        name="friedman",
        source="Friedman and Rubin 1967",
        idea="Look for a jump in how far apart the centres are, in units of the clusters' spread.",
        formula="tr(W⁻¹ B)",
        rule=LARGEST_CHANGE,
        value=lambda c: np.trace(np.linalg.solve(c.scaled_w, c.at(1).scaled_w)) - c.p,
    ),
    Index(
        name="rubin",
        source="Friedman and Rubin 1967",
        idea="Look for where the volume of the data, over that of a cluster, stops rising fast.",
        formula="det T / det W",
        rule=BENDS_DOWN,
        value=lambda c: np.exp(_log_det_ratio(c)),
    ),
    Index(
        name="ratkowsky",
        source="Ratkowsky and Lance 1978",
        idea="Few clusters should explain much of the variance of every column.",
        formula="the mean over columns j of √(Bⱼⱼ / Tⱼⱼ), divided by √k",
        rule=LARGEST,
        value=_ratkowsky,
    ),
    Index(
        name="ball",
        source="Ball and Hall 1965",
        idea="Look for a sharp fall in the sum of squares of an average cluster.",
        formula="w / k",
        rule=LARGEST_CHANGE,
        value=lambda c: c.w / c.k,
    ),
    Index(
        name="gap",
        source="Tibshirani, Walther and Hastie 2001",
        idea="The clusters should be tighter than those that the same method finds in noise.",
        formula="the mean of ln w over 50 samples of noise, minus ln w",
        rule=Rule(RULES[Settings().rule].in_words, _gap_pick),
        value=lambda c: c.evidence.gap.values[c.k],
    ),
    Index(
        name="duda",
        source="Duda and Hart 1973",
        idea="Stop when the next split gains no more than halving one normal cloud would.",
        formula="J₂ / J₁",
        rule=first_that(
            "the first k with a value of at least 1 − 2/(πp) − 3.2 √(2 (1 − 8/(π²p)) / (mp))",
            _like_one_cloud,
        ),
        value=lambda c: _split(c).ratio,
    ),
    Index(
        name="pseudot2",
        source="Duda and Hart 1973",
        idea="The test of duda on the scale of a t² statistic, so that this test votes twice.",
        formula="(J₁ / J₂ − 1) (m − 2)",
        rule=first_that("the first k that passes the test of duda", _like_one_cloud),
        value=_pseudo_t2,
    ),
    Index(
        name="beale",
        source="Beale 1969",
        idea="Stop when an F test finds that the next split gains no more than chance would.",
        formula="(J₁ / J₂ − 1) / ((m − 1) / (m − 2) × 2^(2/p) − 1)",
        rule=first_that(
            "the first k with a p-value of at least 0.1, under F(p, (m − 2) p)", _not_significant
        ),
        value=_beale,
    ),
)
