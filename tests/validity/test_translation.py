"""All that choosing k and comparing show can be translated, and no key changes with the words."""

import numpy as np
import pytest

import hcteach as hc
from hcteach.validity.gap import RULES
from hcteach.validity.indices import INDICES
from hcteach.validity.lineup import SEVEN, Lineup
from hcteach.validity.picks import choose
from hcteach.validity.scoreboard import Scoreboard
from tests.foreign import english_in

X = np.random.default_rng(0).normal(size=(14, 3))
GRID = np.indices((3, 3)).reshape(2, -1).T
HALVES = {k: np.arange(14) * k // 14 for k in (2, 3, 6)}
# What users type stays as it is.
TYPED = [*INDICES, *RULES, "method", "k_max"]


def own_rule(d_ac, d_bc):
    return max(d_ac, d_bc)


@pytest.mark.parametrize(
    ("data", "options"),
    [
        (X, {}),
        (X, {"method": "kmeans", "k_max": 2}),
        (X, {"method": "pam", "metric": "manhattan"}),
        (X, {"partitions": HALVES, "k_max": 3}),
        (X, {"partitions": HALVES, "method": "ward", "metric": "manhattan"}),
        (np.c_[X, X[:, 0] - X[:, 1]], {}),
        (X.T, {}),
        (hc.distances(X, "manhattan"), {"method": "ward"}),
        ([0.1] * 5 + [0.7] * 6 + [1.4] * 7, {}),
        (GRID, {"method": "single"}),
    ],
)
def test_every_way_of_choosing_k_is_translated(foreign, data, options):
    choice = choose(data, **{"k_max": 5, **options})
    shown = [choice, *filter(None, choice.results.values()), choice.silhouette.explain(0)]
    shown += [*map(choice.vote.explain, INDICES), *INDICES.values()]
    assert english_in(*map(repr, shown), apart_from=TYPED) == set()
    assert english_in(repr(choice), apart_from=[*RULES, "k_max"]) == set()
    assert list(choice.picks) == ["elbow", "silhouette", "gap", "vote"]
    assert list(choice.vote.picks) == list(choice.vote.values) == list(INDICES)


@pytest.mark.parametrize("rule", RULES)
def test_every_rule_of_the_gap_is_translated(foreign, rule):
    result = hc.gap(X, k_max=3, rule=rule, box="columns", references=3)
    assert english_in(repr(result), apart_from=list(RULES)) == set()
    assert list(result.picks) == ["firstSEmax", "tibshirani", "globalmax"]


@pytest.mark.parametrize(
    ("data", "options", "ways_out"),
    [
        ([1, 1, 1], {}, []),
        ([1, 2], {}, []),
        (np.arange(300), {"k_max": 200}, [{"k_max": 100}]),
        (np.arange(20_001), {}, [{"sample": 20_000}]),
        (
            X,
            {"method": "kmeans", "metric": "manhattan"},
            [{"metric": "euclidean"}, {"method": "pam"}],
        ),
    ],
)
def test_an_error_is_translated_and_has_its_ways_out_as_data(foreign, data, options, ways_out):
    with pytest.raises(hc.InputError) as caught:
        hc.silhouette(data, **options)
    error = caught.value
    assert english_in(error.cause, error.advice, *(way.label for way in error.ways_out)) == set()
    assert [way.options for way in error.ways_out] == ways_out
    for choice in error.choices:
        assert hc.silhouette(data, **{**options, **choice.options}).k >= 2


@pytest.mark.parametrize("data", [X, GRID, hc.from_points(GRID, groups=[1, 1, 2] * 3)])
def test_the_tables_of_a_comparison_are_translated(foreign, data):
    board = Scoreboard(Lineup(data, [*SEVEN, "diana"], ["euclidean", "manhattan"]), shuffles=3)
    tables = [board.table(3), board.stability(3)]
    if board.kinds:
        tables += [board.cross_table(3), board.cross_table(3, ("ward", "euclidean"))]
    assert english_in(*map(repr, tables), apart_from=[*SEVEN, "euclidean", "manhattan"]) == set()


def test_the_keys_of_a_comparison_stay_in_english(foreign):
    board = Scoreboard(Lineup(X, ["ward", "diana", own_rule], ["euclidean", "manhattan"]))
    frame = board.to_frame(2)
    assert list(frame.index[:3]) == [
        "ward (euclidean)",
        "DIANA (euclidean)",
        'your "own_rule" linkage (euclidean)',
    ]
    assert list(frame.columns) == [
        *("sizes", "silhouette", "cophenetic", "inversions", "partitions"),
        *("lowest silhouette", "highest silhouette", "not defined"),
    ]
