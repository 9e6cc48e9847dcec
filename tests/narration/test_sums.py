"""Every printed sum gives its printed result, and that result is the cell's."""

import re
from decimal import Decimal
from itertools import combinations

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import hcteach as hc
from hcteach.clustering.linkages import LINKAGES
from hcteach.clustering.runs import record
from hcteach.narration.narrator import Narrator
from tests.narration.calculator import check_sums

NUMERIC = "euclidean sqeuclidean manhattan maximum minkowski(3) mahalanobis cosine correlation"


def is_longer(text, cell):
    """Whether `text` is this cell with the further digits that some other matrix needs."""
    unit = Decimal(10) ** Decimal(cell).as_tuple().exponent
    return len(text) > len(cell) and abs(Decimal(text) - Decimal(cell)) <= unit / 2


def check_every_cell(history):
    narrator, done = Narrator(history), set()
    for level in history.levels:
        cells = narrator.cells(level.step)
        for (i, a), (j, b) in combinations(enumerate(level.ids), 2):
            if (a, b) not in done:
                done.add((a, b))
                explanation = narrator.explain(a, b)
                assert 2 <= len(explanation.lines) <= 4
                result = check_sums(explanation.lines)[-1]
                assert explanation.title.endswith(f": {result}")
                assert result == cells[i][j] or is_longer(result, cells[i][j])


def lines(data, step, a, b, **options):
    return record(data, **options).levels[step].explain(a, b).lines


@pytest.mark.parametrize(
    ("linkage", "arithmetic"),
    [
        ("single", "min(5, 4) = 4"),
        ("complete", "max(5, 4) = 5"),
        ("average", "(1 × 5 + 1 × 4) / 2 = 4.5"),
        ("weighted", "(5 + 4) / 2 = 4.5"),
        ("centroid", "√((1 × 5² + 1 × 4² − 1 × 1 × 1² / 2) / 2) = 4.5"),
        ("median", "√((5² + 4² − 1² / 2) / 2) = 4.5"),
        ("ward", "√((2 × 5² + 2 × 4² − 1 × 1²) / 3) ≈ 5.20"),
        ("ward.D", "(2 × 5 + 2 × 4 − 1 × 1) / 3 ≈ 5.67"),
    ],
)
def test_each_linkage_on_the_line(linkage, arithmetic):
    assert lines([10, 1, 5, 9], 1, "AD", "C", linkage=linkage)[-1].endswith(arithmetic)


def test_ward_shows_the_sums_of_squares_and_how_the_rise_becomes_the_height():
    # 0, 2 and 10 have the mean 4, so their sum of squares is 16 + 4 + 36. That of 0 and 2 is 2.
    _, rise, height, _ = lines([0, 2, 10], 1, "AB", "C", linkage="ward")
    assert rise.endswith("56 − (2 + 0) = 54")
    assert height.endswith("√(2 × 54) ≈ 10.39")


@settings(max_examples=80)
@given(
    st.lists(st.tuples(st.integers(-3, 3), st.integers(-3, 3)), min_size=2, max_size=7),
    st.sampled_from(list(LINKAGES)),
    st.sampled_from([1, 0.1, 1 / 3, 1e-7, 12345.678, 1e12]),
)
def test_every_linkage_checks_out_on_a_calculator(points, linkage, unit):
    check_every_cell(record(hc.from_points(unit * np.array(points)), linkage))


@pytest.mark.parametrize("metric", [*NUMERIC.split(), "gower", "nmi"])
@pytest.mark.parametrize(("columns", "shift"), [(3, 0), (4, 1e6), (5, 0), (9, 0)])
def test_every_metric_checks_out_on_a_calculator(metric, columns, shift):
    points = np.random.default_rng(columns).normal(shift, size=(11, columns))
    check_every_cell(record(points, metric=metric))


@pytest.mark.parametrize("unit", [1, 1e-200, 1e200])
def test_cosine_checks_out_in_any_unit(unit):
    check_every_cell(record(unit * np.array([[1, 1], [2, 2], [1, 3]]), metric="cosine"))


def test_a_long_sum_is_shortened_and_says_so():
    assert lines([[0] * 100, [1] * 100], 0, "A", "B")[1:] == (
        "√((0 − 1)² + (0 − 1)² + (0 − 1)² + 97) = 10",
        "The last term stands for the other 97 columns.",
    )


PETS = pd.DataFrame(
    {"coat": ["fur", "fur", "scales"], "swims": ["no", "yes", "yes"], "barks": ["no", "yes", "no"]},
    index=["cat", "dog", "fish"],
)


@pytest.mark.parametrize(
    ("metric", "words", "end"),
    [
        ("hamming", "2 of 3 columns: swims (no, yes), barks (no, yes).", "So the distance is 2."),
        ("matching", "2 of 3 columns", "2 / 3 ≈ 0.67"),
        ("jaccard", "3 features. They share 1", "2 / 3 ≈ 0.67"),
        ("gower", "coat (fur, fur): 0; swims (no, yes): 1", "(0 + 1 + 1) / 3 ≈ 0.67"),
    ],
)
def test_categories_are_compared_by_name(metric, words, end):
    _, comparison, arithmetic = lines(PETS, 0, "cat", "dog", metric=metric)
    assert words in comparison
    assert arithmetic == end


def test_gower_says_which_column_a_gap_left_out():
    animals = hc.datasets.animals()
    assert "left out for a gap: years" in lines(animals, 0, "cat", "trout", metric="gower")[1]
    check_every_cell(record(animals, metric="gower"))


def test_sums_with_nothing_to_divide_by():
    assert "Neither" in lines([[0, 0], [0, 0], [1, 0]], 0, "A", "B", metric="jaccard")[1]
    assert "constant" in lines([[1, 1], [2, 2], [1, 0]], 0, "A", "B", metric="nmi")[1]


def test_a_supplied_distance_is_not_given_a_sum():
    assert lines(hc.datasets.five_objects(), 0, "A", "B") == (
        "This distance was given, not computed: it is 9.",
    )


def test_a_users_metric():
    told = lines([1, 4, 9], 0, "A", "B", metric=lambda a, b: abs(a[0] - b[0]) * 2)
    assert told[-1] == "For A and B it returns 6."


@pytest.mark.parametrize(
    ("linkage", "end"),
    [
        (lambda t: t.d_ac + t.d_bc, "your rule returns 9."),
        (lambda a, b: abs(a.sum() - b.sum()), "C (1 point), it returns 14."),
        (lambda distances: distances.max(), "the 2 × 1 distances from AD to C, it returns 5."),
        (
            hc.Linkage("sum", worked="{d_ac} + {d_bc}", update=lambda t: t.d_ac + t.d_bc),
            "5 + 4 = 9",
        ),
    ],
)
def test_a_users_linkage(linkage, end):
    assert lines([10, 1, 5, 9], 1, "AD", "C", linkage=linkage)[-1].endswith(end)


def test_a_sum_uses_the_very_numbers_of_the_sentence_before_it():
    history = record(hc.datasets.iris15())
    narrator = Narrator(history)
    for step in range(1, 14):
        a, b = history.merged[step - 1]
        for c in set(history.levels[step].ids) - {14 + step}:
            *_, sentence, arithmetic = narrator.explain(14 + step, c).lines
            named = re.findall(r"was (\d+(?:\.\d+)?)", sentence)
            assert named == re.findall(r"× ([\d.]+)", arithmetic)
            for old, typed in zip((a, b), named, strict=True):
                assert len(typed) >= len(narrator.spell(float(history.between(old, c))))


def test_centroid_linkage_names_the_means_if_there_are_any():
    triangle = [(0, 0), (2, 0), (1, 1.8)]
    told = lines(triangle, 1, "AB", "C", linkage="centroid")
    assert told[1] == "The mean of AB is (1, 0). That of C is (1, 1.8)."
    told = lines(hc.distances(triangle), 1, "AB", "C", linkage="centroid")
    assert not any("The mean of" in line for line in told)


@pytest.mark.parametrize("seed", [None, *range(5)])
def test_the_printed_means_are_as_far_apart_as_the_cell_says(seed):
    run = record(hc.datasets.iris15(seed=seed), "centroid")
    narrator = Narrator(run)
    for level in run.levels[1:-1]:
        new = max(level.ids)
        for other in set(level.ids) - {new}:
            said = narrator.explain(new, other)
            [line] = [line for line in said.lines if line.startswith("The mean of")]
            a, b = (np.array(mean.split(", "), float) for mean in re.findall(r"\((.*?)\)", line))
            cell = said.title.rpartition(" ")[2]
            decimals = len(cell.partition(".")[2])
            assert round(np.linalg.norm(a - b), decimals) == float(cell), said
