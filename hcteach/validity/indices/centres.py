"""Indices that set the size of the clusters against the distances between their centres."""

from itertools import combinations

import numpy as np

from hcteach.data.dataset import Array
from hcteach.language import gettext_noop
from hcteach.validity.indices.evidence import Cut
from hcteach.validity.indices.rules import BY_EYE, SMALLEST, Index


def _radii(cut: Cut) -> Array:
    """Each point's distance to its centre, as a column."""
    return np.asarray(np.linalg.norm(cut.offsets, axis=1, keepdims=True))


def _davies_bouldin(cut: Cut) -> float:
    spread = cut.cluster_means(_radii(cut))
    overlap = (spread + spread.T) / cut.centre_distances
    np.fill_diagonal(overlap, 0)
    return float(overlap.max(axis=1).mean())


def _hubert(cut: Cut) -> float:
    pairs, own = cut.evidence.pairs, cut.assignments - 1
    of_centres = cut.centre_distances[own[pairs.rows], own[pairs.columns]]
    of_centres -= of_centres.mean()
    covariance = of_centres @ pairs.distances / len(of_centres)
    return float(covariance / (of_centres.std() * (pairs.deviation or np.nan)))


def _variance_lengths(cut: Cut) -> Array:
    """For each cluster, the length of the vector of its columns' variances."""
    return np.asarray(np.linalg.norm(cut.cluster_means(np.square(cut.offsets)), axis=1))


def _scattering(cut: Cut) -> float:
    return float(_variance_lengths(cut).mean() / _variance_lengths(cut.at(1))[0])


def _crowding(cut: Cut) -> float:
    apart = cut.centre_distances
    closest = apart[np.triu_indices(cut.k, 1)].min()
    return float(apart.max() / closest * (1 / apart.sum(axis=1)).sum())


def _sd(cut: Cut) -> float:
    return _crowding(cut.at(cut.evidence.found.ks[-1])) * _scattering(cut) + _crowding(cut)


def _s_dbw(cut: Cut) -> float:
    reach = np.sqrt(_variance_lengths(cut).sum()) / cut.k
    members = [cut.evidence.x[cut.assignments == number] for number in range(1, cut.k + 1)]
    ratios = []
    for i, j in combinations(range(cut.k), 2):
        points, a, b = np.vstack([members[i], members[j]]), cut.centres[i], cut.centres[j]
        at_a, at_b, midway = (
            (np.linalg.norm(points - spot, axis=1) < reach).sum() for spot in (a, b, (a + b) / 2)
        )
        # With no point near either centre there is no density to compare with.
        ratios.append(midway / max(at_a, at_b) if at_a or at_b else 0)
    return _scattering(cut) + float(np.mean(ratios))


INDICES = (
    Index(
        name="db",
        source=gettext_noop("Davies and Bouldin 1979"),
        idea=gettext_noop(
            "Each cluster should be small beside its distance to the cluster most like it."
        ),
        formula=gettext_noop(
            "the mean over clusters i of the largest (rᵢ + rⱼ) / d(centre i, centre j), "
            "where r is the mean distance to the centre"
        ),
        rule=SMALLEST,
        value=_davies_bouldin,
    ),
    Index(
        name="hubert",
        source=gettext_noop("Hubert and Arabie 1985"),
        idea=gettext_noop(
            "The distance between two points should be like that between their centres."
        ),
        formula=gettext_noop("the correlation, over pairs, of those two distances"),
        rule=BY_EYE,
        value=_hubert,
    ),
    Index(
        name="sdindex",
        source=gettext_noop("Halkidi, Vazirgiannis and Batistakis 2000"),
        idea=gettext_noop(
            "Clusters should have little variance (Scat) and centres that do not crowd (Dis)."
        ),
        formula=gettext_noop(
            "Dis(k_max) Scat(k) + Dis(k), where Scat is the mean of ‖variances in a cluster‖ / "
            "‖variances in the data‖, and Dis = (d_max / d_min) Σᵢ 1 / Σⱼ d(centre i, centre j)"
        ),
        rule=SMALLEST,
        value=_sd,
    ),
    Index(
        name="dindex",
        source=gettext_noop("Lebart, Morineau and Piron 2000"),
        idea=gettext_noop(
            "Points should be near their centres; look for where that stops improving."
        ),
        formula=gettext_noop("the mean distance from a point to its centre"),
        rule=BY_EYE,
        value=lambda cut: _radii(cut).mean(),
    ),
    Index(
        name="sdbw",
        source=gettext_noop("Halkidi and Vazirgiannis 2001"),
        idea=gettext_noop(
            "Clusters should have little variance, and few points should lie midway between two."
        ),
        formula=gettext_noop(
            "Scat + the mean over pairs of clusters of (points near their midpoint) / "
            "(points near the busier centre)"
        ),
        rule=SMALLEST,
        value=_s_dbw,
    ),
)
