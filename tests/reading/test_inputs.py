"""Lists, arrays and DataFrames as data."""

import subprocess
import sys

import numpy as np
import pandas as pd
import pytest
from scipy.spatial.distance import squareform

import hcteach as hc
from hcteach.reading.inputs import as_dataset

SQUARE = squareform([1, 2, 3, 1.5, 2.7, 0.15])


def refusal(data, **options):
    with pytest.raises(hc.InputError) as caught:
        as_dataset(data, **options)
    return str(caught.value)


@pytest.mark.parametrize(
    "x",
    [
        [10, 1, 5],
        (10, 1, 5),
        np.array([[10], [1], [5]]),
        iter([10, 1, 5]),
        pd.Series([10, 1, 5]),
        ["10", 1, 5.0],
    ],
)
def test_a_flat_list_is_points_on_a_line(x):
    data = as_dataset(x)
    assert (data.values.tolist(), data.labels) == ([[10], [1], [5]], ("A", "B", "C"))


def test_more_than_26_points_are_numbered():
    assert as_dataset(range(26)).labels[-1] == "Z"
    assert as_dataset(range(27)).labels[::26] == ("1", "27")


def test_the_users_array_is_copied_and_stays_writable():
    x = np.array([[1.0], [2.0]])
    data = as_dataset(x)
    x[0] = 9
    assert data.values[0, 0] == 1
    assert not data.values.flags.writeable


@pytest.mark.parametrize(
    ("data", "words"),
    [
        ([], ["no points"]),
        ([[1, 2]], ["only one point"]),
        (5, ["5"]),
        (None, ["None"]),
        ("marks.csv", ["hc.read"]),
        (hc.datasets.iris, ["Call it"]),
        ({"A": (1, 2), "B": (3, 4)}, ["dictionary"]),
        ([[1, 2], [3], [4, 5]], ["Row 2 has 1"]),
        ([[], []], ["shape"]),
        (np.zeros((2, 2, 2)), ["(2, 2, 2)"]),
        ([1j, 2], ["real numbers"]),
        ([[1, 2], [3, np.nan], [5, 6]], ["Row 2", '"y"', "drop_missing=True"]),
        ([[1, 2], [3, None], [5, 6]], ["Row 2", '"y"', "drop_missing=True"]),
        (np.ma.masked_equal([1, 2, 3], 2), ["Row 2"]),
        ([[1, 2], [-np.inf, 4]], ["Row 2", '"x"', "infinite"]),
        ([[1, 2], [3, "four"], [5, 6]], ["Row 2", '"y"', "four"]),
        (pd.DataFrame({"a": [1, "2o", 3], "b": [1, 2, 5]}), ["Row 2", '"a"', "2o"]),
        (pd.DataFrame({"a": pd.array([1, None], "Int64")}, ["p", "q"]), ['"q"', '"a"']),
        (pd.DataFrame(index=range(3)), ["no columns"]),
        ([["red", "big"], ["red", "small"]], ["categories", "gower"]),
        (hc.datasets.animals(), ["cover", "gower"]),
        (hc.datasets.animals().select([0, 1]).transposed(), ["cover", "nmi"]),
        (SQUARE, ["from_distances", "from_points"]),
        ([(0, 1, 2), (5, 0, 3), (4, 7, 0)], ["symmetrize=True", "from_points"]),
        (np.triu(SQUARE), ["from_distances"]),
        (SQUARE + np.eye(4, k=1) * [0, 1, 0, 0], ["from_distances"]),
        (SQUARE + np.eye(4), ["from_similarities", "from_points"]),
        (pd.DataFrame(SQUARE, list("pqrs"), list("pqrs")), ["from_distances"]),
        (
            pd.DataFrame(
                abs(np.subtract.outer(*[range(5)] * 2)), columns=["aa", "bb", "cc", "dd", "ee"]
            ),
            ["from_distances"],
        ),
    ],
)
def test_bad_input_is_named(data, words):
    message = refusal(data)
    assert [word for word in words if word not in message] == [], message


@pytest.mark.parametrize(
    "points", [[(0, 1), (1, 0)], np.zeros((3, 3)), [(0, 1, 0), (5, 0, 0), (4, 7, 0)]]
)
def test_points_that_are_square_by_chance_are_points(points):
    assert as_dataset(points).values.tolist() == np.array(points).tolist()


def test_from_points_takes_even_a_matrix_for_points():
    assert as_dataset(hc.from_points(SQUARE)).values.shape == (4, 4)


def test_labels_and_groups_follow_their_rows_when_gaps_are_dropped():
    data = hc.from_points([1, None, 3, "x", 5], "pqrst", groups=np.arange(5), drop_missing=True)
    assert (data.labels, data.groups) == (("p", "r", "t"), (0, 2, 4))
    assert "q, s" in data.notes[-1]
    with pytest.raises(hc.InputError, match="3 points but 2 labels"):
        hc.from_points([1, 2, 3], ["a", "b"])


def test_names_row_numbers_and_classes_of_a_frame_are_no_coordinates():
    frame = pd.DataFrame(
        {"Unnamed: 0": [4, 8, 9], "name": ["Al", "Bo", "Cy"], "w": [1.5, 2, 3], "target": [0, 0, 1]}
    )
    data = as_dataset(frame)
    assert (data.columns, data.labels, data.groups) == (("w",), ("Al", "Bo", "Cy"), (0, 0, 1))
    assert as_dataset(frame[frame.w > 1.5]).labels == ("Bo", "Cy")
    assert as_dataset(frame.set_index("name")).labels == ("Al", "Bo", "Cy")


def test_a_frame_with_ranks_and_gaps_is_the_built_in_animals():
    animals = hc.datasets.animals()
    frame = pd.DataFrame(
        [[animals.cell(i, j) for j in range(6)] for i in range(8)], animals.labels, animals.columns
    )
    frame["size"] = pd.Categorical(frame["size"], ["small", "medium", "large"], ordered=True)
    data = as_dataset(frame, mixed=True)
    assert (data.columns, data.labels, data.ordered) == (animals.columns, animals.labels, {"size"})
    assert data.table().rows == animals.table().rows


def test_lists_and_text_files_load_neither_pandas_nor_scipy():
    script = (
        "import io, sys, hcteach as hc; hc.datasets.iris(); hc.from_distances('1 2 / 3');"
        "hc.read(io.BytesIO(b'1,2\\n3,4')); print({'pandas', 'scipy'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "set()"


def test_a_list_of_numbers_loads_nothing_that_reads_text():
    script = (
        "import sys, hcteach as hc; hc.cluster([10, 1, 5, 9]); hc.from_distances([9, 5, 4]);"
        "print(*(name for name in sys.modules if name.startswith('hcteach.reading.')))"
    )
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert loaded == ["hcteach.reading.inputs"]
