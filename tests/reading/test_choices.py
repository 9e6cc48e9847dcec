"""Each way out that an error offers gets past that error, in Python and on the command line."""

import io
import random
import shlex

import numpy as np
import pandas as pd
import pytest
from click.testing import CliRunner

import hcteach as hc
from hcteach.cli import main
from hcteach.reading.class_list import read_class_list
from tests.foreign import english_in
from tests.reading.test_reader import CLEAN, MATRICES, SAME_AS_CLEAN
from tests.reading.test_sources import matlab, workbook

DECIMAL = [{"decimal": ","}, {"decimal": "."}]
POINTS, DISTANCES, SIMILARITIES = ({"kind": k} for k in ("points", "distances", "similarities"))
# A file, the options that it is read with, and the options of each choice.
QUESTIONS = {
    "decimals or thousands": ("a\tb\n1,234\t5\n2,345\t6", {}, DECIMAL),
    "decimals in a matrix": ("\tA\tB\nA\t0\t1,234\nB\t1,234\t0", {}, DECIMAL),
    "one number or two": ("x\n1,5\n2,25", {}, DECIMAL),
    "header or point": ("0,1\n1.5,2.5\n3.5,4.5", {}, [{"header": False}, {"header": True}]),
    "short header": ("name,x\nAsh,1,5\nElm,2,0", {}, [{"header": False}]),
    "distances or points": ("0 1 2\n1 0 3\n2 3 0", {}, [DISTANCES, POINTS]),
    "similarities or points": ("a,b,c\n1,.2,.3\n.2,1,.4\n.3,.4,1", {}, [SIMILARITIES, POINTS]),
    "diagonal of 100": (",A,B\nA,100,80\nB,80,100", {}, [SIMILARITIES, POINTS]),
    "typo on the diagonal": (",A,B,C\nA,0,8,3\nB,8,2,5\nC,3,5,0", {}, [POINTS]),
    "row numbers": ("1\n2 9\n3 5 4", {}, [{"labels": "1"}, {"labels": False}]),
    "column numbers": ("1 2 3\n9 5\n4", {}, [{"header": True}, {"header": False}]),
    "there and back": ("0 4 9\n6 0 2\n7 4 0", {}, [DISTANCES | {"symmetrize": True}, POINTS]),
    "two halves": ("0 4 9\n6 0 2\n7 4 0", DISTANCES, [{"symmetrize": True}]),
    "pairs": ("A,B,5\nA,C,9\nB,C,3", {}, [DISTANCES, POINTS]),
    "description": (
        workbook(About=[["x", "cm", 3], ["y", "kg", 4]], Data=[[1, 2], [3, 5]]).getvalue(),
        {},
        [{"sheet": "About"}, {"sheet": "Data"}],
    ),
    "correlations": ("0.5 -0.2\n0.4", DISTANCES, [SIMILARITIES]),
    "no similarities": (",A,B\nA,0,8\nB,8,0", SIMILARITIES, [DISTANCES]),
    "no matrix": ("1 2\n3 4\n5 6\n7 9", DISTANCES, [POINTS]),
    "no flat matrix": ("10 1 5 9", DISTANCES, [POINTS]),
    "gap": (CLEAN.replace("19.5", ""), {}, [{"drop_missing": True}, {"mixed": True}]),
    "gaps in most rows": ("n,x,y,z\nA,1,,3\nB,2,5,NA\nC,3,4,8", {}, [{"mixed": True}]),
    "empty row": (CLEAN + "Elm,NA,NA", {}, [{"drop_missing": True}]),
    "gap beside a category": (
        "name,x,colour\nAl,1,red\nBo,,red\nCy,4,blue",
        {},
        [{"drop_missing": True}, {"mixed": True}],
    ),
    "typo": (CLEAN.replace("19.5", "19.5o"), {}, [{"drop_missing": True}]),
    "gap and typo": (CLEAN + "Elm,,1\nFir,2,3o", {}, [{"drop_missing": True}]),
    "total or point": (
        CLEAN + "Összes,-3.75,42.75",
        {},
        [{"summaries": True}, {"summaries": False}],
    ),
    "row numbers or measurements": (
        "Blume,a,b\n1,4,3\n2,5,2\n3,2,5\n4,3,3\n5,9,9",
        {},
        [{"columns": ["a", "b"], "labels": "Blume"}, {"columns": ["Blume", "a", "b"]}],
    ),
    "classes or measurements": (
        "Site,a,b\n1,4,3\n2,5,2\n2,2,5\n1,3,3\n1,9,9",
        {},
        [{"columns": ["a", "b"], "groups": "Site"}, {"columns": ["Site", "a", "b"]}],
    ),
    "only ids": ('"id, old id",class\n4,1\n9,2', {}, [{"columns": ["id, old id", "class"]}]),
    "encoding": (
        "n,x\nŁódź,1\nB,2".encode("cp1250"),
        {"encoding": "utf-8"},
        [{"encoding": "cp1250"}],
    ),
    "variables": (
        matlab(X=[[1, 2], [3, 4]], d=[9, 5, 1]).getvalue(),
        {},
        [{"sheet": "X"}, {"sheet": "d"}],
    ),
}


def saved(folder, content):
    path = folder / "data.csv"
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return path


def error_of(call, *args, **options):
    with pytest.raises(hc.InputError) as caught:
        call(*args, **options)
    return caught.value


@pytest.mark.parametrize("question", QUESTIONS)
def test_reading_goes_on_with_each_choice(tmp_path, question):
    content, given, expected = QUESTIONS[question]
    path = saved(tmp_path, content)
    error = error_of(hc.read, path, **given)
    assert [choice.options for choice in error.choices] == expected
    assert "=" not in error.cause + error.advice
    for choice in error.choices:
        assert len(hc.read(path, **(given | choice.options))) >= 2


@pytest.mark.parametrize("question", QUESTIONS)
def test_a_command_goes_on_with_each_flag_that_it_prints(tmp_path, question):
    content, given, expected = QUESTIONS[question]
    command = ["steps", str(saved(tmp_path, content)), *(f"--{k}={v}" for k, v in given.items())]
    lines = CliRunner().invoke(main, command).stderr.splitlines()
    printed = [shlex.split(line[line.index(": --") + 1 :]) for line in lines if ": --" in line]
    assert len(printed) == len(expected)
    for flags in printed:
        result = CliRunner().invoke(main, [*command, *flags])
        assert "The tree is complete" in result.stdout, result.stderr


def error_or_none(raw, **options):
    try:
        hc.read(io.BytesIO(raw), **options)
    except hc.InputError as error:
        return error
    return None


def test_no_choice_leads_back_to_its_own_error():
    chance, asked = random.Random(0), 0
    texts = [*SAME_AS_CLEAN.values(), *MATRICES.values()]
    texts += [content for content, _, _ in QUESTIONS.values() if isinstance(content, str)]
    for _ in range(1500):
        text = chance.choice(texts)
        at = chance.randrange(len(text))
        raw = (text[:at] + chance.choice(["", *"07,.;x \n"]) + text[at + 1 :]).encode()
        error = error_or_none(raw)
        for choice in error.choices if error else ():
            asked += 1
            later = error_or_none(raw, **choice.options)
            assert later is None or later.cause != error.cause, (raw, choice)
    assert asked > 300


def test_a_sheet_of_a_text_file_can_be_taken_back(tmp_path):
    path = saved(tmp_path, CLEAN)
    (choice,) = error_of(hc.read, path, sheet="May").choices
    assert len(hc.read(path, **choice.options)) == 3


@pytest.mark.parametrize("gap", [np.nan, None], ids=["numbers", "objects"])
@pytest.mark.parametrize("call", [hc.from_points, hc.cluster])
@pytest.mark.parametrize("form", [list, pd.DataFrame])
def test_a_gap_offers_the_keywords_of_the_call_that_failed(form, call, gap):
    data = form([[1, 2], [3, gap], [5, 7]])
    error = error_of(call, data)
    assert len(error.ways_out) == 2
    assert len(error.choices) == (2 if call is hc.from_points else 1)
    for choice in error.choices:
        call(data, **choice.options)


@pytest.mark.parametrize(
    ("call", "data"),
    [
        (hc.from_points, pd.DataFrame({"id": [4, 9], "class": [1, 2]})),
        (hc.from_points, [["1,234", 1], ["2,345", 2]]),
        (hc.from_distances, "1,234\t2,345\n3,456"),
        (hc.from_distances, [[1, 0.5], [0.5, 1]]),
        (hc.cluster, [[0, 1, 2], [1, 0, 3], [2, 3, 0]]),
    ],
)
def test_a_keyword_of_read_is_not_offered_to_a_call_that_lacks_it(call, data):
    assert error_of(call, data).choices == ()


@pytest.mark.parametrize(
    "text", ["Hallgato,ID\nAnn Lee,4071\nBob Roy,4072", "Name,Tutor\nAnn Lee,Dr Ay\n,Bob Roy"]
)
def test_a_class_list_goes_on_with_each_choice(tmp_path, text):
    path = saved(tmp_path, text)
    (choice,) = error_of(read_class_list, path, 10).choices
    assert read_class_list(path, 10, **choice.options).students[1].name == "Bob Roy"


def test_a_long_class_list_is_refused_as_students(tmp_path, foreign):
    path = saved(tmp_path, "Ann Lee\n" * 300)
    assert error_of(read_class_list, path, 10).ways_out == ()


@pytest.mark.parametrize("question", sorted(set(QUESTIONS) - {"encoding"}))
def test_a_question_is_translated(tmp_path, question, foreign):
    content, given, _ = QUESTIONS[question]
    error = error_of(hc.read, saved(tmp_path, content), **given)
    words = [error.cause, error.advice, *(way.label for way in error.ways_out)]
    assert (
        english_in(*words, apart_from=[content if isinstance(content, str) else "About Data"])
        == set()
    )


def test_what_a_dataset_says_of_itself_is_translated(foreign):
    rows = [["Lab"], ["id", "name", "x", "y", "note", "class"]]
    rows += [[i, f"P{i}", i * i, i % 3 or None, "ab"[i % 2], i % 2] for i in range(1, 9)]
    data = hc.read(workbook(May=rows, June=[]), drop_missing=True)
    shown = [
        data,
        data.sample(4).standardized().transposed(),
        hc.from_similarities("0.9 0.2 / 0.4"),
    ]
    assert english_in(*map(repr, shown), apart_from=[str(rows[:2]), "May June"]) == set()
    built_in = [make() for make in hc.datasets.BUILT_IN.values()]
    said = [text for data in built_in for text in (data.name, *data.notes)]
    proper = {"iris", "USArrests", "Bacillus", "subtilis", "stearothermophilus", "Lactobacillus"}
    proper |= {"viridescens", "Acholeplasma", "modicum", "Micrococcus", "luteus"}
    assert english_in(*said) == proper
