"""Files that invite a wrong reading are read rightly, at once or after a question."""

import json
from pathlib import Path

import numpy as np
import pytest
from scipy.spatial.distance import squareform

import hcteach as hc

FILES = Path(__file__).parent / "misread"
EXPECTED = json.loads((FILES / "expected.json").read_text(encoding="utf-8"))


def readings(path, **options):
    """The reading of a file, or those to which its questions lead. No answer is a dead end."""
    try:
        return [hc.read(path, **options)]
    except hc.InputError as error:
        if not error.choices:
            raise
        return [data for way in error.choices for data in readings(path, **options | way.options)]


def is_right(data, expected):
    if len(data) != expected["points"]:
        return False
    if "sorted_distances" in expected:
        return data.distances is not None and np.allclose(
            sorted(squareform(data.distances)), expected["sorted_distances"]
        )
    return data.values is not None and data.values[0].tolist() == expected["first_row"]


@pytest.mark.parametrize("name", EXPECTED)
def test_misread_file(name):
    path, expected = FILES / name, EXPECTED[name]
    if "error_names" in expected:
        with pytest.raises(hc.InputError) as caught:
            hc.read(path)
        assert all(word in caught.value.cause for word in expected["error_names"])
        return
    found = readings(path) if expected["may_ask"] else [hc.read(path)]
    assert any(is_right(data, expected) for data in found), found
