from itertools import combinations

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import hcteach as hc
from hcteach.clustering.linkages import LINKAGES
from hcteach.clustering.runs import record
from hcteach.narration.narrator import Narrator
from hcteach.validity.methods import is_euclidean

LINE = [10, 1, 5, 9]
TRIANGLE = [(0, 0), (2, 0), (1, 1.8)]


def narrate(*arguments, **options):
    return Narrator(record(*arguments, **options))


def captions(narrator):
    beats = narrator.find, narrator.merge, narrator.update, narrator.caption
    return [narrator.opening(), *(beat(step) for step in range(1, narrator.n) for beat in beats)]


def test_the_three_beats_name_the_pair_the_height_and_the_rule():
    narrator = narrate(LINE)
    assert narrator.find(1).endswith("It is 1, between A and D.")
    assert narrator.merge(2) == (
        "B and C merge into BC. In the tree, their branches join at height 4."
    )
    assert "become one row, BC. Each new cell is the mean distance" in narrator.update(2)
    assert "The tree is complete" in narrator.update(3)


def test_a_tie_is_announced_with_both_pairs_and_the_rule_that_decides():
    narrator = narrate(LINE, "single")
    for text in narrator.find(2), narrator.caption(2):
        assert "tie: AD with C, or B with C. Reading row by row, AD with C comes first." in text
    assert "tie" not in narrator.caption(1)
    assert "a tie between 3 pairs" in narrate([0, 1, 2, 3]).find(1)
    assert "tie: 2 with 3 would do as well" in narrate(range(100)).caption(1)


def test_a_chosen_pair_is_not_said_to_come_first():
    text = narrate(LINE, "single", choose={2: ("B", "C")}).find(2)
    assert text.endswith("You chose B with C.")


def test_an_inversion_is_explained_and_rounding_noise_is_not_one():
    narrator = narrate(TRIANGLE, "centroid")
    for text in narrator.merge(2), narrator.caption(2):
        assert "height 1.8. This is an inversion, below the earlier merge at 2" in text
    assert not any("inversion" in text for text in captions(narrate([0.1, 0.2, 0.3], "single")))


def test_a_tiny_inversion_shows_in_the_digits():
    narrator = narrate([(0, 0), (2, 0), (1, 1.99999123)], "centroid")
    assert float(narrator.height(2)) < float(narrator.height(1))


@pytest.mark.parametrize("linkage", LINKAGES)
def test_only_linkages_with_centres_warn_of_a_matrix_that_is_not_euclidean(linkage):
    detour = narrate(hc.from_distances([1, 1, 5]), linkage)
    warns = linkage in ("centroid", "median", "ward")
    assert ("not Euclidean" in detour.opening()) == warns
    assert ("not Euclidean" in " ".join(detour.remarks())) == warns
    assert "not Euclidean" not in narrate(hc.from_distances([3, 4, 5]), linkage).opening()


def test_the_triangle_inequality_is_not_enough_to_be_euclidean():
    star = np.array([[0, 1, 1, 1], [1, 0, 2, 2], [1, 2, 0, 2], [1, 2, 2, 0]])
    assert not is_euclidean(star)
    for unit in (1e-6, 1, 1e6):
        assert is_euclidean(unit * record(hc.datasets.iris()).levels[0].distances)


@pytest.mark.parametrize("linkage", LINKAGES)
def test_captions_fit_under_the_player(linkage):
    for data in hc.datasets.iris15(), hc.datasets.italian_cities(), hc.datasets.usarrests():
        assert max(map(len, captions(narrate(data, linkage)))) <= 250


nudged = st.builds(
    lambda whole, place: whole + 10.0**-place / 3, st.integers(0, 4), st.integers(1, 12)
)


@settings(max_examples=60)
@given(st.lists(nudged, min_size=3, max_size=13), st.sampled_from(list(LINKAGES)))
def test_a_cell_looks_like_the_smallest_only_if_it_is_tied_with_it(points, linkage):
    narrator = narrate(points, linkage)
    for before, level in zip(narrator.levels, narrator.levels[1:], strict=False):
        cells = narrator.cells(before.step)
        for (i, a), (j, b) in combinations(enumerate(before.ids), 2):
            looks_tied = float(cells[i][j]) <= float(narrator.height(level.step))
            assert looks_tied == ((a, b) in (level.merged_ids, *level.tie_ids))


def test_a_small_problem_keeps_all_its_cells_apart():
    assert narrate(hc.from_distances([1, 7.3333331, 7.3333339])).cells(0)[2][:2] == [
        "7.333333",
        "7.333334",
    ]


@pytest.mark.parametrize("metric", ["euclidean", "correlation", "gower"])
def test_only_a_cell_that_would_look_like_the_smallest_gets_extra_digits(metric):
    narrator = narrate(np.random.default_rng(1).normal(size=(14, 9)), metric=metric)
    for level, smallest in zip(narrator.levels, narrator.history.heights, strict=False):
        upper = np.triu_indices(len(level.ids), 1)
        cells, texts = level.distances[upper], np.array(narrator.cells(level.step))[upper]
        alike = cells.round(2) == round(smallest, 2)
        for x, text, close in zip(cells, texts, alike, strict=True):
            assert (text != f"{x:.2f}") == (close and alike.sum() > 1)


def test_a_large_matrix_keeps_its_smallest_cell_apart_too():
    narrator = narrate([0, 1.00012345, 2.00034567, *range(10, 400, 10)])
    cells = narrator.cells(0)
    assert float(cells[0][1]) < float(cells[1][2])


def test_a_persian_name_is_fenced_off_from_the_numbers_beside_it():
    narrator = narrate(hc.from_points([0, 1, 5], labels=["علی", "Łucja", "x"]))
    assert narrator.caption(1).startswith("\u2068علی\u2069 and Łucja are")
