"""ARFF, Orange's .tab and PHYLIP, and the formats that are only named."""

import gzip
import io
import pickle
import textwrap
import zipfile

import numpy as np
import pytest
from scipy.io import arff
from scipy.spatial.distance import pdist, squareform

import hcteach as hc
from hcteach.reading.inputs import as_dataset
from tests.reading.test_reader import read, refusal

ARFF = """% 3 stones, 1 beach
@RELATION 'some stones'
@attribute 'long side' REAL
@attribute hour integer
@attribute shade {1,2}
@attribute kind {3, 1, 2}

@DATA
1900,1,1,3
% a remark
1.234,2,2,3
4.2,3,1,1
4.6,4,2,2
"""


def test_arff_agrees_with_scipy():
    theirs, _ = arff.loadarff(io.StringIO(ARFF))
    data = read(ARFF)
    assert data.columns == ("long side", "hour")
    assert data.values.tolist() == [[row[0], row[1]] for row in theirs]
    assert data.groups == tuple(int(row[3]) for row in theirs)


def test_arff_with_names_gaps_and_sparse_rows():
    head = "@relation r\n@attribute n string\n@attribute x real\n@attribute c {a,b}\n@data\n"
    data = read(head + "'New York, NY', 1.5, b\n{0 Rome}\n'O\\'Hare' ? a", drop_missing=True)
    assert (data.labels, data.groups) == (("New York, NY", "Rome"), ("b", "a"))
    assert data.values.tolist() == [[1.5], [0]]
    assert "Line 7" in refusal(head + "Oslo,1,a\nRome,2")


def test_declared_categories_are_kept_for_gower():
    head = "@relation r\n@attribute x real\n@attribute s {1,2,3}\n@attribute class {a,b}\n@data\n"
    text = head + "1,1,a\n2,3,b\n5,2,a"
    assert read(text).columns == ("x",)
    for data in (read(text, mixed=True), as_dataset(read(text), mixed=True)):
        assert (data.columns, list(data.categories)) == (("x", "s"), ["s"])


def test_options_overrule_what_a_format_declares():
    assert read(ARFF, groups="hour").columns == ("long side",)
    assert read(ARFF, columns=np.array([1, 2])).columns == ("hour", "shade")


@pytest.mark.parametrize("flags", ["meta\t\t\tignore\tclass", "m\t\t\ti\tc"])
def test_orange_says_what_each_column_is_for(flags):
    head = f"n\tx\ty\tz\tkind\nstring\tc\tcontinuous\tc\t1 2\n{flags}\n"
    data = read(head + "ant\t1\t5\t7\t1\nbee\t2\t3\t9\t2\n")
    assert (data.labels, data.groups) == (("ant", "bee"), (1, 2))
    assert data.values.tolist() == [[1, 5], [2, 3]]


def test_orange_may_leave_its_third_row_empty():
    assert read("x\ty\nc\tc\n\n1\t5\n2\t3").values.tolist() == [[1, 5], [2, 3]]


@pytest.mark.parametrize("width", [40, 500], ids=["wrapped", "long"])
@pytest.mark.parametrize("shape", ["square", "lower", "lower with diagonal", "upper"])
@pytest.mark.parametrize("name", ["Taxon{}", "Sample {}", "A_rather_long_name_{}", "{}"])
def test_phylip(name, shape, width):
    square = squareform(pdist(np.random.default_rng(0).random((9, 2))).round(4))
    names, lines = [name.format(7 * i + 3) for i in range(9)], ["    9"]
    for i, row in enumerate(square):
        part = {"square": row, "lower": row[:i], "upper": row[i + 1 :]}.get(shape, row[: i + 1])
        line = " ".join([names[i].ljust(10), *(f"{d:.4f}" for d in part)])
        lines += textwrap.wrap(line, width, subsequent_indent=" ")
    for data in (read("\n".join(lines)), hc.from_distances("\n".join(lines))):
        assert (data.distances.tolist(), list(data.labels)) == (square.tolist(), names)


def test_a_short_row_of_phylip_blames_its_line():
    assert "Line 5 has 2" in refusal("5\nOak\nElm 1\nFir 4 4\nYew 5 2\nBox 6 6 3 3")


@pytest.mark.parametrize("text", ["3\nAsh 1 2\nElm 3 4\nOak 5 7", "2\n1.5\n2.5", "2\n0.5\n1\n7"])
def test_a_first_line_of_one_number_does_not_make_points_a_matrix(text):
    assert read(text).distances is None


def written(write):
    write(stream := io.BytesIO())
    return stream.getvalue()


def archive(stream):
    with zipfile.ZipFile(stream, "w") as packed:
        packed.writestr("points.csv", "1,2\n3,4")


NOT_READ = {
    "JSON": b'[{"x": 1, "y": 2}, {"x": 3, "y": 4}]',
    "HTML": b"<!DOCTYPE html>\n<p>1,2",
    "NEXUS": b"#NEXUS\nbegin distances;",
    "FASTA": b">oak\nACGTACGTACGT\n>elm\nACGTACGTACGA\n",
    "Newick": b"((A:1,B:1):2,C:3);\n",
    "gzip": gzip.compress(b"1,2\n3,4"),
    "pickle": pickle.dumps([[1, 2], [3, 4]]),
    "NumPy": written(lambda stream: np.save(stream, np.eye(3))),
    "ZIP": written(archive),
}


@pytest.mark.parametrize("name", NOT_READ)
def test_a_format_that_is_not_read_is_named(name):
    with pytest.raises(hc.InputError, match=f"format {name}.*does not read"):
        hc.read(io.BytesIO(NOT_READ[name]))
