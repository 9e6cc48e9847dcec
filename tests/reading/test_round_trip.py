"""Any table reads back from any supported form, and any bytes give a result or an InputError."""

import contextlib
import csv
import io
import os
import random
from pathlib import Path

import numpy as np
import openpyxl
import pandas as pd
import pytest
from scipy.io import savemat
from scipy.spatial.distance import squareform

import hcteach as hc
from tests.reading.test_reader import MATRICES, SAME_AS_CLEAN

NAMES = ["Ash", "New York", "O'Neil", "Smith, J", 'say "hi"', "Łódź", "تهران", "=1+1", "a;b", "E5"]
PERSIAN = str.maketrans("0123456789.", "۰۱۲۳۴۵۶۷۸۹٫")


def random_table(chance):
    n, p = chance.randint(2, 9), chance.randint(1, 5)
    digits = chance.choice([1, 2, 4, 12])
    scale = chance.choice([1e-7, 1, 1, 100, 1e5])
    values = [[round(chance.uniform(-9, 9), digits) * scale for _ in range(p)] for _ in range(n)]
    return chance.sample(NAMES, n), [f"v{j}" for j in range(p)], values


def as_text(chance, labels, columns, values):
    separator = chance.choice(",;\t |")
    spell = chance.choice(
        [str, lambda x: str(x).replace(".", ","), lambda x: str(x).translate(PERSIAN)]
    )
    rows = [[label, *map(spell, row)] for label, row in zip(labels, values, strict=True)]
    if chance.random() < 0.7:
        rows.insert(0, ["name", *columns])
    if chance.random() < 0.3:
        rows.insert(chance.randint(1, len(rows)), [])
    stream = io.StringIO()
    ending = chance.choice(["\n", "\r\n"])
    stream.write(chance.choice(["", "", "Measurements" + ending * 2, "# made on 1 May" + ending]))
    quoting = chance.choice([csv.QUOTE_MINIMAL, csv.QUOTE_ALL])
    csv.writer(stream, delimiter=separator, lineterminator=ending, quoting=quoting).writerows(rows)
    return stream.getvalue().encode(chance.choice(["utf-8", "utf-8-sig", "utf-16"]))


def as_workbook(chance, labels, columns, values):
    book = openpyxl.Workbook()
    margin = [None] * chance.randint(0, 2)
    book.active.append([*margin, "name", *columns])
    for label, row in zip(labels, values, strict=True):
        book.active.append([*margin, label, *row])
        book.active.cell(book.active.max_row, len(margin) + 1).data_type = "s"
    book.save(stream := io.BytesIO())
    return stream.getvalue()


def as_matlab(chance, labels, columns, values):
    variables = {"X": np.array(values), "names": np.array(labels, dtype=object)}
    savemat(stream := io.BytesIO(), variables, do_compression=chance.random() < 0.5)
    return stream.getvalue()


def as_pandas_writes_it(chance, labels, columns, values):
    return pd.DataFrame(values, labels, columns).to_csv(sep=chance.choice(",;\t")).encode()


@pytest.mark.parametrize(
    ("write", "tables"),
    [(as_text, 600), (as_workbook, 20), (as_matlab, 40), (as_pandas_writes_it, 60)],
)
def test_a_table_reads_back_the_same(write, tables):
    for seed in range(tables):
        chance = random.Random(seed)
        labels, columns, values = random_table(chance)
        raw = write(chance, labels, columns, values)
        data = hc.read(io.BytesIO(raw))
        assert list(data.labels) == labels, raw
        np.testing.assert_allclose(data.values, values, rtol=1e-15, err_msg=repr(raw))


def test_a_matrix_reads_back_the_same():
    for seed in range(300):
        chance = random.Random(seed)
        n = chance.randint(3, 8)
        labels = chance.sample(NAMES, n)
        square = squareform([chance.randint(0, 12) / 4 for _ in range(n * (n - 1) // 2)])
        shown = chance.choice([np.greater, np.greater_equal, np.less, np.less_equal, np.not_equal])
        stream = io.StringIO()
        writer = csv.writer(stream, delimiter=chance.choice(",;\t"))
        writer.writerow([chance.choice(["", "km"]), *labels])
        for i, label in enumerate(labels):
            writer.writerow([label, *(square[i, j] if shown(i, j) else "" for j in range(n))])
        data = hc.read(io.BytesIO(stream.getvalue().encode()))
        assert list(data.labels) == labels, stream.getvalue()
        assert data.distances.tolist() == square.tolist(), stream.getvalue()


PIECES = [
    *',;\t "\n\n/|#%-.[]()0019eA',
    "NA",
    "1e999",
    "\0",
    "۵",
    "²",
    "name",
    "Total",
    "mean",
    "id",
]


def damaged(chance, text):
    letters = list(text)
    for _ in range(chance.randint(1, 6)):
        start = chance.randint(0, len(letters))
        stop = start + chance.choice([0, 0, 1, 1, 3, 12, 60])
        letters[start:stop] = chance.choices(PIECES, k=chance.randint(0, 2))
    return "".join(letters)


@pytest.mark.filterwarnings("error")
def test_damaged_text_gives_a_result_or_an_input_error():
    rounds = int(os.environ.get("FUZZ_ROUNDS", 2500))
    chance = random.Random(0)
    originals = [*SAME_AS_CLEAN.values(), *MATRICES.values(), "[1 2; 3 4]", "9 5 1 / 4 8 / 4", ""]
    options = [{}, {}, {"mixed": True}, {"drop_missing": True}, {"header": True}]
    options += [{"header": False}, {"kind": "similarities"}, {"decimal": ","}, {"columns": [1]}]
    results = 0
    for _ in range(rounds):
        text, chosen = damaged(chance, chance.choice(originals)), chance.choice(options)
        with contextlib.suppress(hc.InputError):
            data = hc.read(io.BytesIO(text.encode()), encoding="utf-8", **chosen)
            assert len(set(data.labels)) == len(data) > 1, text
            assert data.summary() in repr(data)
            results += 1
        with contextlib.suppress(hc.InputError):
            distances = hc.from_distances(text).distances
            assert np.isfinite(distances).all(), text
            assert (distances == distances.T).all(), text
    assert results > rounds / 10


def test_damaged_files_give_a_result_or_an_input_error():
    chance = random.Random(0)
    outcomes = set()
    for path in sorted((Path(__file__).parent / "files").glob("*.*[vtx]")):
        for _ in range(12):
            raw = bytearray(path.read_bytes())
            raw[chance.randrange(len(raw))] = chance.randrange(256)
            try:
                outcomes.add(type(hc.read(io.BytesIO(raw))))
            except hc.InputError as error:
                outcomes.add(type(error))
    assert outcomes == {hc.Dataset, hc.InputError}
