"""Indices that test the split from k to k + 1 clusters: was the parent really two clusters?

The parent has m points and the sum of squares J₁. Its two children together have J₂.
"""

from typing import NamedTuple

import numpy as np
from scipy.special import fdtrc

from hcteach.validity.indices.evidence import Cut, NoValue
from hcteach.validity.indices.rules import Index, first_that

Z = 3.2  # how many standard errors a split must gain; Milligan and Cooper's choice
BEALE_LEVEL = 0.1


class TestedSplit(NamedTuple):
    m: int
    ratio: np.float64  # J₂ / J₁


def split(c: Cut) -> TestedSplit:
    finer = c.at(c.k + 1)
    before, after = np.square(c.offsets), np.square(finer.offsets)
    parents = np.unique(c.assignments * (finer.k + 1) + finer.assignments) // (finer.k + 1)
    if len(parents) != finer.k:
        raise NoValue(f"the {finer.k} clusters are not nested in the {c.k}, so there is no split")
    rows = c.assignments == np.bincount(parents).argmax()
    return TestedSplit(int(rows.sum()), after[rows].sum() / before[rows].sum())


def _like_one_cloud(c: Cut, _: float) -> bool:
    """Duda and Hart's test: halving one normal cloud would lower J about as much."""
    (m, ratio), p = split(c), c.p
    return bool(ratio >= 1 - 2 / (np.pi * p) - Z * np.sqrt(2 * (1 - 8 / (np.pi**2 * p)) / (m * p)))


def _with_spare_points(c: Cut) -> TestedSplit:
    found = split(c)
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
    return bool(fdtrc(c.p, (split(c).m - 2) * c.p, max(f, 0)) >= BEALE_LEVEL)


INDICES = (
    Index(
        name="duda",
        source="Duda and Hart 1973",
        idea="Stop when the next split gains no more than halving one normal cloud would.",
        formula="J₂ / J₁",
        rule=first_that(
            "the first k with a value of at least 1 − 2/(πp) − 3.2 √(2 (1 − 8/(π²p)) / (mp))",
            _like_one_cloud,
        ),
        value=lambda c: split(c).ratio,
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
