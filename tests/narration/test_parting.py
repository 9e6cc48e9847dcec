from itertools import combinations

from hypothesis import given
from hypothesis import strategies as st

from hcteach import agglomerate, from_points
from hcteach.narration.parting import all_partings, first_parting
from hcteach.scenes.playing import record_run
from hcteach.validity.agreement import fingerprints
from hcteach.validity.lineup import SEVEN

grids = st.lists(st.tuples(st.integers(0, 5), st.integers(0, 5)), min_size=2, max_size=9)


def runs(data, *linkages):
    return {name: record_run(data, name, "euclidean") for name in linkages}


def test_single_and_complete_part_over_the_four_houses():
    parting = first_parting(runs([0, 2, 5, 9], "single", "complete"))
    assert parting.step == 2
    assert parting.caption == (
        "Single merges AB and C at 3, before C and D at 4. "
        "Complete merges C and D at 4, before AB and C at 5."
    )


def test_a_parting_that_a_tie_made_says_so():
    parting = first_parting(runs([10, 1, 5, 9], "single", "average"))
    assert parting.caption.endswith("For single that is a tie, which reading order decided.")


def test_methods_that_only_take_merges_in_another_order_meet_again():
    parting = first_parting(runs([0, 1, 3, 20, 22.5], "single", "complete"))
    assert "After merge 3 they hold the same clusters again." in repr(parting)


def test_methods_may_never_part():
    parting = first_parting(runs([0, 1, 10], "single", "ward"))
    assert parting.step is None
    assert repr(parting).startswith("Single and ward never part")


def test_diana_is_compared_from_the_top_down():
    parting = first_parting(runs([0, 6, 10, 15], "average", "diana"))
    assert parting.step == 2
    assert parting.numbers.rows == [
        ["diana", "ABCD", "AB and CD", "15"],
        ["average", "ABCD", "A and BCD", "10.33"],
    ]


@given(grids)
def test_every_pairs_first_different_level_is_among_the_partings(points):
    data = from_points(points)
    seven = runs(data, *SEVEN)
    levels = {name: [level.clusters for level in agglomerate(data, name)] for name in SEVEN}
    marks = fingerprints({name: run.tree for name, run in seven.items()})
    found = all_partings(seven, marks)
    for a, b in combinations(SEVEN, 2):
        same = [x == y for x, y in zip(levels[a], levels[b], strict=True)]
        assert same == [x == y for x, y in zip(marks[a], marks[b], strict=True)]
        step = None if all(same) else same.index(False)
        assert first_parting({a: seven[a], b: seven[b]}).step == step
        assert step is None or any(p.step == step and {a, b} <= set(p.merges) for p in found)
