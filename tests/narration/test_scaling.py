"""The remark on a column that holds nearly all the variance."""

import numpy as np
import pytest

import hcteach as hc
from hcteach.clustering.metrics import EUCLIDEAN
from hcteach.narration.scaling import one_big_column

PLANTS = hc.from_points(
    [(9100, 1.05, 1.5), (5200, 0.85, 7.5), (9300, 1.45, 7), (6400, 1.1, 0.5), (3300, 1.4, 1)],
    columns=["Output", "Ratio", "Growth"],
)


def remarks(player):
    return " ".join(player.scene.remarks)


def test_every_player_says_so_and_offers_standardizing():
    players = [hc.step_through(PLANTS, linkage) for linkage in ("average", "diana")]
    players += [hc.step_through(PLANTS, metric="minkowski(3)"), hc.compare(PLANTS)]
    for player in players:
        assert remarks(player).count('"Output" holds over 99% of the variance') == 1
        assert "data.standardized()" in remarks(player)


@pytest.mark.parametrize(
    ("data", "metric"),
    [
        (PLANTS.standardized(), "euclidean"),
        (PLANTS.select("Output"), "euclidean"),
        (hc.distances(PLANTS), "euclidean"),
        (hc.datasets.iris15(), "euclidean"),
        ([(1, 5), (20, 5), (70, 5)], "euclidean"),
        *((PLANTS, metric) for metric in ("gower", "mahalanobis", "cosine", "correlation")),
    ],
)
def test_nothing_is_said_where_standardizing_is_no_help(data, metric):
    assert "holds" not in remarks(hc.step_through(data, metric=metric))


@pytest.mark.parametrize("unit", [1e-200, 1, 1e200])
def test_the_share_is_that_of_the_variances_in_any_unit(unit):
    values = hc.datasets.usarrests().values
    variances = np.var(values, axis=0)
    said = one_big_column(hc.from_points(values * unit), EUCLIDEAN)
    assert f'"x2" holds {variances[1] / variances.sum():.0%}' in said
