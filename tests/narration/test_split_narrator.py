import re

from hypothesis import given
from hypothesis import strategies as st

import hcteach as hc
from hcteach.clustering.divisive import Division
from hcteach.clustering.metrics import prepare
from hcteach.narration.split_narrator import SplitNarrator


def rounds(data, step=1):
    division = Division(*prepare(data))
    narrator = SplitNarrator(division)
    return narrator, [narrator.round(move) for move in division.levels[step].moves]


def test_the_first_split_of_0_6_10_15_in_words():
    narrator, (first, second, last) = rounds([0, 6, 10, 15])
    assert narrator.find(1).endswith("Its diameter is 15, the distance from A to D.")
    assert narrator.move(first).startswith("A is the farthest from the others: 10.33 on average.")
    assert narrator.averages(second, 0).lines == (
        "To C, D: (4 + 9) / 2 = 6.5",
        "To A: 6",
        "Gain: 6.5 − 6 = 0.5, the largest, so it leaves.",
    )
    assert narrator.move(last).endswith("C comes closest, with a gain of −2.")
    assert "Point A is farthest from the others and leaves, and 1 follows." in narrator.caption(1)


def test_ties_are_announced():
    narrator, (first, *_) = rounds([0.1, 0.2, 0.3])
    assert "It ties with C, and comes first in reading order." in narrator.move(first)
    assert "A tie" in SplitNarrator(Division(*prepare([0, 1, 10, 11]))).find(2)


def test_a_narrow_win_never_looks_like_a_tie():
    _, (first, second, *_) = rounds([0, 10, 19.99999])
    assert first.to_rest[0] != first.to_rest[2]
    assert second.gains[0].startswith("−")
    assert second.to_rest[0] != second.to_splinter[0]


@given(st.lists(st.integers(0, 30).map(lambda x: x / 7), min_size=3, max_size=12))
def test_the_printed_numbers_justify_each_move_and_the_sums_check(x):
    narrator, shown_rounds = rounds(x)
    for shown in shown_rounds:
        printed = [float(text.replace("−", "-")) for text in shown.gains or shown.to_rest]
        winners = [i for i, value in enumerate(printed) if value == max(printed)]
        assert winners == sorted([shown.best, *shown.rivals])
        if shown.gains:
            assert (max(printed) > 0) == (shown.move.point is not None)
        line = narrator.averages(shown, shown.best).lines[0]
        if worked := re.search(r"\((.*)\) / (\d+) [=≈] (.*)", line):
            mean = sum(map(float, worked[1].split(" + "))) / int(worked[2])
            assert abs(mean - float(worked[3])) <= 0.005


def test_a_long_split_is_explained_in_a_short_table():
    level = list(hc.divide(hc.datasets.iris()))[1]
    table = level.explain()
    assert len(table.rows) == 30
    assert table.notes[-1] == f"These are the first 30 of {len(level.split[0]) + 1} rounds."
