"""Workbooks, MATLAB files, and the limits on size."""

import datetime
import io
import zipfile

import numpy as np
import openpyxl
import pytest
from scipy.io import savemat

import hcteach as hc
from tests.reading.test_reader import FILES, NAMES, VALUES


def workbook(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        page = book.create_sheet(name)
        for row in rows:
            page.append(row)
    book.save(stream := io.BytesIO())
    return io.BytesIO(stream.getvalue())


def matlab(**variables):
    savemat(stream := io.BytesIO(), variables, do_compression=True)
    return io.BytesIO(stream.getvalue())


def test_the_first_sheet_with_a_table_is_read_and_the_others_are_named():
    sheets = {"Blank": [["Lab 3"], ["by me"]], "May": [["x"], [1], [2]], "June": [["x"], [5], [7]]}
    data = hc.read(workbook(**sheets))
    assert data.values.tolist() == [[1], [2]]
    assert "Blank, May, June" in data.notes[-1]
    for sheet in ("june", 2):
        assert hc.read(workbook(**sheets), sheet=sheet).values.tolist() == [[5], [7]]
    with pytest.raises(hc.InputError, match='Did you mean "June"'):
        hc.read(workbook(**sheets), sheet="Jun")


def test_numbers_stored_as_text_do_not_change_the_true_numbers():
    day = datetime.date(2024, 5, 1)
    rows = [["name", "x", "day"], ["Ash", 1.234, day], ["Elm", "2,5", day], ["Fir", 0.1 + 0.2, day]]
    data = hc.read(workbook(Sheet=rows))
    assert data.values.ravel() == pytest.approx([1.234, 2.5, 0.3], rel=1e-15)


def test_a_formula_with_no_stored_result_is_a_gap():
    with pytest.raises(hc.InputError, match=r'"Elm".*no value in column "x"'):
        hc.read(workbook(Sheet=[["name", "x"], ["Ash", 1], ["Elm", "=B2+1"], ["Fir", 3]]))


def test_a_matlab_matrix_with_its_classes():
    species = np.array([["a"], ["a"], ["b"]], dtype=object)
    data = hc.read(matlab(meas=[[1.234, 2], [3, 4], [5, 7]], species=species, k=3))
    assert (data.values.tolist(), data.groups) == ([[1.234, 2], [3, 4], [5, 7]], ("a", "a", "b"))


def test_several_matlab_matrices_need_a_choice():
    variables = {"X": [[1, 2], [3, 4]], "d": [9, 5, 1, 4, 8, 4]}
    with pytest.raises(hc.InputError, match="X, d"):
        hc.read(matlab(**variables))
    assert hc.read(matlab(**variables), sheet="d", kind="distances").distances[0, 1] == 9


@pytest.mark.parametrize(
    ("raw", "words"),
    [
        (b"PK\x03\x04 broken", "workbook cannot be opened"),
        (b"\xd0\xcf\x11\xe0 old", "without a password"),
        (b"MATLAB 7.3 MAT-file".ljust(124) + b"\x00\x02IM" + bytes(400), "-v7"),
        (matlab(X=np.eye(9)).getvalue()[:150], "MATLAB"),
        (matlab(s={"a": 1}).getvalue(), "no plain matrix"),
        (b"\x89PNG\r\n\x1a\n" + bytes(50), "format PNG"),
        (bytes(range(256)), "not a text file"),
    ],
    ids=["zip", "xls", "hdf5", "cut short", "struct", "picture", "bytes"],
)
def test_a_file_of_another_kind_is_named(raw, words):
    with pytest.raises(hc.InputError, match=words):
        hc.read(io.BytesIO(raw))


def test_a_file_past_the_limit_is_refused(tmp_path):
    with (tmp_path / "big.csv").open("wb") as file:
        file.truncate(100_000_001)
    with pytest.raises(hc.InputError, match="limit is 100 MB"):
        hc.read(tmp_path / "big.csv")


def test_files_that_unpack_past_the_limit_are_refused(monkeypatch):
    monkeypatch.setattr("hcteach.limits.FILE_BYTES", 10**6)
    stream = workbook(Sheet=[[1], [2]])
    with zipfile.ZipFile(stream, "a", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/padding.xml", bytes(2 * 10**6))
    for packed in (stream, matlab(X=np.zeros((1000, 250)))):
        packed.seek(0)
        with pytest.raises(hc.InputError, match="unpacks to over 2 MB"):
            hc.read(packed)


def test_the_first_row_of_a_matlab_matrix_is_a_point():
    rows = [[1900, 1950], [3.5, 4], [5, 7], [1908.5, 1961]]
    assert hc.read(matlab(X=rows)).values.tolist() == rows


def test_the_sheets_are_kept_with_what_was_read():
    data = hc.read(workbook(Cover=[["Lab"]], May=[["x"], [1], [2]]))
    assert (data.as_read.sheets, data.as_read.sheet) == (("Cover", "May"), "May")


def test_an_error_in_a_sheet_is_named_with_its_line():
    with pytest.raises(hc.InputError, match=r"Line 5.*#DIV/0!"):
        hc.read(workbook(Sheet=[[], [], [None, "x"], [None, 1], [None, "#DIV/0!"], [None, 3]]))


@pytest.mark.parametrize("far", ["Z500000", "XFD1048576"])
def test_a_sheet_that_spans_too_many_cells_is_refused(far):
    book = openpyxl.Workbook()
    book.active["A1"] = book.active[far] = 1
    book.save(stream := io.BytesIO())
    with pytest.raises(hc.InputError, match=r"limit(.|\n)*the table alone"):
        hc.read(io.BytesIO(stream.getvalue()))


@pytest.mark.parametrize("name", ["trees.xls", "trees.ods"])
def test_other_kinds_of_workbook(name):
    data = hc.read(FILES / name)
    assert (data.values.tolist(), data.labels) == (VALUES, NAMES)
