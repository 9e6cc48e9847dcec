"""A triangle or a list of pairs is read rightly or asked about, and is never taken for points."""

import io
import random

import numpy as np
import pandas as pd
import pytest
from scipy.spatial.distance import squareform

import hcteach as hc
from tests.reading.test_choices import error_of


def read(text, **options):
    return hc.read(io.StringIO(text), **options)


def triangle(chance, n, lower, diagonal, names, sides):
    """Random distances of one digit, and their rows with the given names on the given sides."""
    largest = chance.choice([3, 9])
    square = squareform([chance.randint(1, largest) for _ in range(n * (n - 1) // 2)])
    rows = [
        [str(d) for d in (square[i, : i + diagonal] if lower else square[i, i + 1 - diagonal :])]
        for i in range(n)
    ]
    if "side" in sides:
        keeps_empty = chance.random() < 0.5
        rows = [[names[i], *row] for i, row in enumerate(rows) if row or keeps_empty]
    rows = [row for row in rows if row]
    return square, [list(names[:n]), *rows] if "top" in sides else rows


def typed(chance, rows):
    between_cells, between_rows = chance.choice([(" ", " / "), (" ", "\n"), ("\t", "\n")])
    return between_rows.join(map(between_cells.join, rows))


def readings(call, text, **options):
    """The matrix that is read, or those that the choices lead to."""
    try:
        return [call(text, **options).distances]
    except hc.InputError as error:
        choices, others = error.choices, [way.code for way in error.ways_out if way.code]
    return [
        *(m for choice in choices for m in readings(call, text, **options, **choice.options)),
        *(eval(code, {"hc": hc, "m": text}).distances for code in others),
    ]


NAMINGS = [
    ("", ""),
    *((names, sides) for names in ("ABCDEFG", "1234567") for sides in ("side", "top", "top side")),
]


@pytest.mark.parametrize("call", [hc.from_distances, read])
@pytest.mark.parametrize(("names", "sides"), NAMINGS)
def test_a_typed_triangle_is_never_silently_wrong(call, names, sides):
    chance, asked = random.Random(0), 0
    for _ in range(300):
        n, lower, diagonal = chance.randint(3, 7), chance.randint(0, 1), chance.randint(0, 1)
        square, rows = triangle(chance, n, lower, diagonal, names, sides)
        text = typed(chance, rows)
        found = readings(call, text)
        assert any(np.array_equal(square, m) for m in found), text
        asked += len(found) > 1
    if not names.isdigit():
        assert asked < (1 if names else 10)


@pytest.mark.parametrize("call", [hc.from_distances, read])
@pytest.mark.parametrize(("names", "sides"), NAMINGS)
def test_a_short_row_blames_its_own_line(call, names, sides):
    chance = random.Random(1)
    for _ in range(200):
        n, lower, diagonal = chance.randint(5, 7), chance.randint(0, 1), chance.randint(0, 1)
        _, rows = triangle(chance, n, lower, diagonal, names, sides)
        long = [i for i, row in enumerate(rows) if len(row) > 2 and (i or "top" not in sides)]
        i = chance.choice(long)
        del rows[i][chance.randrange(1, len(rows[i]))]
        text = typed(chance, rows)
        assert error_of(call, text).cause.startswith(f"Line {i + 1} has"), text


@pytest.mark.parametrize("call", [hc.from_distances, read])
@pytest.mark.parametrize(
    ("text", "distances", "labels"),
    [
        ("5 2 4 / 2 4 / 4", [5, 2, 4, 2, 4, 4], "ABCD"),
        ("3 / 3 1 / 1 1 2", [3, 3, 1, 1, 1, 2], "ABCD"),
        ("1 2 3 / 4 5 / 6", [1, 2, 3, 4, 5, 6], "ABCD"),
        ("0 / 1 0 / 2 1 0", [1, 2, 1], "ABC"),
        ("9 5 / 4", [9, 5, 4], "ABC"),
        ("B 9 / C 5 4", [9, 5, 4], "ABC"),
        ("2 9 / 3 5 4", [9, 5, 4], "123"),
        ("P 9 5 1 / Q 4 8 / R 4", [9, 5, 1, 4, 8, 4], "PQR?"),
    ],
)
def test_a_triangle_with_one_reading_gets_no_question(call, text, distances, labels):
    data = call(text)
    assert (squareform(data.distances).tolist(), data.labels) == (distances, tuple(labels))


@pytest.mark.parametrize("text", ["1 0 9 5\n2 9 0 4\n3 5 4 0", "1 2 3\n0 9 5\n9 0 4\n5 4 0"])
def test_a_square_may_be_numbered_on_one_side(text):
    for data in (hc.from_distances(text), read(text, kind="distances")):
        assert (squareform(data.distances).tolist(), data.labels) == ([9, 5, 4], tuple("123"))


@pytest.mark.parametrize("call", [hc.from_distances, read])
@pytest.mark.parametrize(("text", "row"), [("9 5 1 / 4 / 4", 2), ("9 / 5 4 / 1 8", 3)])
def test_a_short_row_among_three_is_named(call, text, row):
    assert error_of(call, text).cause.startswith(f"Row {row} has")


def test_named_similarities_may_have_any_top():
    text = "A 8 5 2 / B 8 3 / C 8"
    for data in (hc.from_similarities(text), read(text, kind="similarities")):
        assert squareform(data.distances).tolist() == [3, 6, 5]


def test_pairs_in_an_index_keep_their_names():
    series = pd.DataFrame(PAIRS[::-1]).set_index([0, 1])[2]
    data = hc.from_distances(series).take(list("PQRS"))
    assert squareform(data.distances).tolist() == [5, 9, 4, 3, 7, 1]


def test_a_short_row_of_a_list_is_named():
    assert (
        "Row 3 has 2 numbers" in error_of(hc.from_distances, [[9], [5, 4], [1, 8], [1] * 4]).cause
    )


PAIRS = [("P", "Q", 5), ("P", "R", 9), ("P", "S", 4), ("Q", "R", 3), ("Q", "S", 7), ("R", "S", 1)]
NUMBERED = [("PQRS".index(a) + 1, "PQRS".index(b) + 1, d) for a, b, d in PAIRS]
NO_POINTS = {
    "out of 100": ([[100, 80, 20], [80, 100, 35], [20, 35, 100]], [20, 80, 65]),
    "there and back": ([[0, 4, 9], [6, 0, 2], [7, 4, 0]], [5, 8, 3]),
    "pairs": (PAIRS, [5, 9, 4, 3, 7, 1]),
    "pairs both ways": (PAIRS + [(b, a, d) for a, b, d in PAIRS], [5, 9, 4, 3, 7, 1]),
    "numbered pairs": (NUMBERED, [5, 9, 4, 3, 7, 1]),
}


@pytest.mark.parametrize("form", [list, np.array, pd.DataFrame])
@pytest.mark.parametrize("case", NO_POINTS)
def test_a_matrix_in_python_is_not_clustered_as_points(case, form):
    rows, distances = NO_POINTS[case]
    m = form(rows)
    first, *_, last = error_of(hc.cluster, m).ways_out
    assert squareform(eval(first.code, {"hc": hc, "m": m}).distances).tolist() == distances
    assert len(eval(last.code, {"hc": hc, "m": m})) == len(rows)


@pytest.mark.parametrize("header", [False, ["from", "to", "km"]])
@pytest.mark.parametrize("case", NO_POINTS)
def test_a_matrix_in_a_file_is_not_read_as_points(case, header):
    rows, distances = NO_POINTS[case]
    text = pd.DataFrame(rows).to_csv(header=header, index=False)
    first, *others = error_of(read, text).choices
    assert squareform(read(text, **first.options).distances).tolist() == distances
    assert [len(read(text, **choice.options)) for choice in others] == [len(rows)]


def test_a_missing_pair_is_named():
    text = "\n".join(f"{a},{b},{d}" for a, b, d in PAIRS[:-1])
    assert "R–S has no value" in error_of(read, text).cause


def test_a_grid_of_heights_is_points():
    grid = [(x, y, 2 * x + y) for x in range(5) for y in range(5)]
    assert hc.cluster(grid).data.values.shape == (25, 3)


def test_a_triangle_out_of_100_is_asked_about():
    text = "100 / 80 100 / 20 35 100"
    for data in (read(text, **error_of(read, text).choices[0].options), hc.from_similarities(text)):
        assert squareform(data.distances).tolist() == [20, 80, 65]


@pytest.mark.parametrize("mark", ["x", "X", "-", "NA"])
@pytest.mark.parametrize("form", ["* 9 5\n9 * 4\n5 4 *", "* 9 5\n* 4\n*", "*\n9 *\n5 4 *"])
def test_a_matrix_may_cross_out_its_diagonal(mark, form):
    text = form.replace("*", mark)
    for data in hc.from_distances(text), read(text, kind="distances"):
        assert squareform(data.distances).tolist() == [9, 5, 4]


@pytest.mark.parametrize("call", [read, hc.from_distances])
def test_a_square_with_an_empty_diagonal_may_have_numbers_for_names(call):
    text = ",9,5,1\n9,,4,8\n5,4,,4\n1,8,4,"
    with pytest.raises(hc.InputError, match='"9 5 1" at the edge') as caught:
        call(text)
    named, bare = (call(text, **choice.options) for choice in caught.value.choices)
    assert (named.labels, squareform(named.distances).tolist()) == (("9", "5", "1"), [4, 8, 4])
    assert squareform(bare.distances).tolist() == [9, 5, 1, 4, 8, 4]


@pytest.mark.parametrize("between", ["-", "–", ""])
def test_a_pair_may_be_named_in_one_cell(between):
    text = f"pair,km\nA{between}B,9\nA{between}C,5\nB{between}C,4"
    with pytest.raises(hc.InputError, match="list of pairs"):
        read(text)
    for data in read(text, kind="distances"), hc.from_distances(text):
        assert (data.labels, squareform(data.distances).tolist()) == (("A", "B", "C"), [9, 5, 4])


def test_an_x_in_the_corner_alone_is_no_diagonal():
    assert hc.from_distances("x 1 2 3\n1 0 9 5\n2 9 0 4\n3 5 4 0").labels == ("1", "2", "3")
