"""Which rows and columns of a table are clustered: what is decided, and what is asked."""

import io
import os
import random
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import hcteach as hc
from hcteach import limits
from hcteach.reading.class_list import read_class_list
from hcteach.reading.inputs import as_dataset
from tests.reading.test_reader import read, refusal

SETS = Path(hc.__file__).parent / "data" / "sets"
MARKS = "Name,Maths,Art\nAnn,4,3\nBob,5,2\nCy,2,5\nDi,3,3\n"
VALUES = [[4, 3], [5, 2], [2, 5], [3, 3]]
TREES = ["Ash", "Elm", "Oak", "Fir", "Yew", "Box", "Lime", "Pine", "Plum", "Pear", "Teak", "Palm"]
HEADS = ["height", "Weight", "Hours", "Index", "age", "Target", "Price", "Mark", "score", "Rain"]
ROUNDS = int(os.environ.get("FUZZ_ROUNDS", 600))


def answers(text, **options):
    """The reading that each choice gives."""
    with pytest.raises(hc.InputError) as caught:
        read(text, **options)
    return [read(text, **options | choice.options) for choice in caught.value.choices]


def measurements(chance):
    """Columns of whole and decimal numbers of many sizes, never as many as the rows."""
    n = chance.choice([3, 4, 5, 6, 8, 12, 40])
    columns = []
    for _ in range(chance.choice([p for p in range(1, 7) if p not in (n - 1, n)])):
        low, high = chance.choice([(0, 10), (0, 100), (-50, 50), (150, 200), (0, 5000)])
        digits = chance.choice([None, None, 1, 2, 4])
        columns.append([round(chance.uniform(low, high), digits) for _ in range(n)])
    return [list(row) for row in zip(*columns, strict=True)]


def clean_table(seed):
    chance = random.Random(seed)
    values = measurements(chance)
    n, p = np.shape(values)
    names = chance.choice([None, [f"p{i}" for i in range(n)], (TREES * 4)[:n] if n < 13 else None])
    rows = [[*names[i : i + 1], *row] if names else row for i, row in enumerate(values)]
    if chance.random() < 0.6:
        rows.insert(0, ["Tree"] * bool(names) + chance.sample(HEADS, p))
    separator = chance.choice(",;\t ")
    return "".join(separator.join(map(str, row)) + "\n" for row in rows), values, names


def test_a_clean_table_is_read_exactly_with_no_question():
    for seed in range(ROUNDS):
        text, values, names = clean_table(seed)
        data = read(text)
        assert data.values.tolist() == values, text
        assert names is None or list(data.labels) == names, text


def test_a_frame_of_measurements_is_read_as_its_values():
    for seed in range(ROUNDS // 3):
        chance = random.Random(seed)
        values = measurements(chance)
        frame = pd.DataFrame(values, columns=chance.sample(HEADS, len(values[0])))
        if seed % 2:
            frame.insert(0, "Day", range(1, len(frame) + 1))
        assert as_dataset(frame).values.tolist() == frame.values.tolist(), frame


@pytest.mark.parametrize("name", ["iris", "usarrests"])
def test_the_file_of_a_built_in_set_reads_as_that_set(name):
    built_in = getattr(hc.datasets, name)()
    assert hc.read(SETS / f"{name}.csv").values.tolist() == built_in.values.tolist()


def test_a_row_that_begins_like_a_comment_is_a_point_but_no_student(tmp_path):
    text = "% urban;77;8,5\nGDP;4;2\n# from the atlas; 2020\n# of cars;48;3\nBirths;9;1"
    assert read(text).labels == ("% urban", "GDP", "# of cars", "Births")
    assert read("n DE FR\nGDP 4 2\n% urban 77 81\n# see page 4").labels == ("GDP", "% urban")
    assert len(read("n,DE,FR\n% urban,77,81\n# of cars,48,39")) == 2
    assert read("x,y\n1,2\n# 3,4\n5,7").values.tolist() == [[1, 2], [5, 7]]
    path = tmp_path / "class.csv"
    path.write_text("Name,ID\nAnn Lee,4071\n# Bob Roy,4072\nCy Dee,4073")
    assert [student.name for student in read_class_list(path, 9).students] == ["Ann Lee", "Cy Dee"]


@pytest.mark.parametrize(
    "header", ["Land,2023,2022", ",7,3", '"dose","20","5"', "dose,10 mg,20 mg", "Country,5,2"]
)
def test_a_header_of_numbers_that_has_one_reading(header):
    assert read(MARKS.replace("Name,Maths,Art", header)).values.tolist() == VALUES


@pytest.mark.parametrize(
    "text",
    [
        "Land,2023\nPeru,1.8\nChad,7.1\nIran,3.2",
        "Land,2023,2022\nPeru,1800,1900\nChad,2100,620\nIran,320,270",
        "Firm,5,10,20\nAsh,1.5,2.5,3.3\nElm,3.5,1.5,4.1\nOak,2.2,1.1,6.1",
        "leaf,400,450,620\na,0.1,0.2,0.5\nb,0.3,0.1,0.2\nc,0.4,0.4,0.1",
    ],
)
def test_a_first_row_unlike_the_others_is_asked_about(text):
    assert [len(data) for data in answers(text)] == [4, 3]


@pytest.mark.parametrize(
    "rows",
    ["Total,14,13", ",14,13", "Mean,3.5,3.25\nSD,1.29,1.26", "Min,2,2\nMax,5,5\nŚrednia,3.5,3.3"],
)
def test_summaries_that_their_names_and_numbers_prove_are_left_out(rows):
    data = read(MARKS + rows)
    assert data.values.tolist() == VALUES
    assert "line 6" in data.notes[-1]
    assert len(read(MARKS + rows, summaries=False)) == 5 + rows.count("\n")


@pytest.mark.parametrize(
    "rows",
    [
        "Összesen,14,13",
        "Keskiarvo,3.5,3.25",
        "平均,3.5,3.25\n標準偏差,1.29,1.26",
        "All,3.7,3.1",
        "Total,90,80",
        "Mean,3.5,3.25\nCV,37,39",
    ],
)
def test_other_summaries_are_asked_about(rows):
    without, whole = answers(MARKS + rows)
    assert (without.values.tolist(), len(whole)) == (VALUES, 5 + rows.count("\n"))


def test_a_point_with_no_name_near_the_mean_is_a_point():
    assert len(read(MARKS + ",4,9")) == 5


def test_totals_on_top_and_between_the_rows():
    on_top = "Land,a,b\nWelt,147,133\nPeru,41,32\nChad,52,21\nIran,23,50\nFiji,31,30"
    assert answers(on_top)[0].labels == ("Peru", "Chad", "Iran", "Fiji")
    between = "k,a,b\nAnn,41,3\nBob,5,22\nNord,46,25\nCy,2,57\nDi,33,3\nSüd,35,60\nAlle,81,85"
    assert answers(between)[0].labels == ("Ann", "Bob", "Cy", "Di")


@pytest.mark.parametrize("text", ["0,0\n2,0\n0,2\n2,2\n1,1", "A,1,1\nB,2,2\nC,3,3\nD,6,6"])
def test_a_homework_point_at_the_mean_or_the_sum_is_a_point(text):
    assert len(read(text)) == text.count("\n") + 1


@pytest.mark.parametrize(
    "form",
    ["{} zł", "{}°C", "{} °F", "{}kg", "{} km/h", "{} m²", "{} years", "R$ {}", "USD {}", "{} €"],
)
def test_a_unit_that_a_column_shares(form):
    cells = [form.format(number) for number in ("4 500,5", "-12", "7,25")]
    data = read("n;w;v\n" + "".join(f"p{i};{cell};1\n" for i, cell in enumerate(cells)))
    assert data.values[:, 0].tolist() == [4500.5, -12, 7.25]


@pytest.mark.parametrize("names", ["7a 8a 9a", "4th 5th 6th", "1B 2B 3B", "12F 3G 7H"])
def test_names_that_begin_with_a_digit_have_no_unit(names):
    assert read("n,x\n{},1\n{},5\n{},3".format(*names.split())).labels == tuple(names.split())


@pytest.mark.parametrize(
    ("cells", "values"),
    [
        ('"$1,200" -$3 $5', [1200, -3, 5]),
        ("$1.2M $3M $5M", [1.2, 3, 5]),
        ("1.5V 3V 9V", [1.5, 3, 9]),
    ],
)
def test_dollars_and_units_of_one_letter(cells, values):
    assert read("n,w\nA,{}\nB,{}\nC,{}".format(*cells.split())).values[:, 0].tolist() == values


def test_a_column_of_several_units_is_refused():
    assert '"5 kg"' in refusal("n,w,v\nA,5 kg,1\nB,300 g,2\nC,2 lb,7")


def test_true_and_false_are_one_and_zero():
    assert read("h,smokes\n1.5,TRUE\n2,false\n7,True").values[:, 1].tolist() == [1, 0, 1]
    assert read("h,class\n1.5,True\n2,False\n7,True").groups == ("True", "False", "True")
    frame = pd.DataFrame({"h": [1.5, 2, 7], "smokes": [True, False, True]})
    for data in (frame, frame.values):
        assert as_dataset(data).values.tolist() == [[1.5, 1], [2, 0], [7, 1]]


def test_each_column_has_one_decimal_mark():
    data = read("a\tb\n68.351\t1.5\n3.645.000\t2.125")
    assert data.values.tolist() == [[68351, 1.5], [3645000, 2.125]]
    assert [data.values[0, 0] for data in answers("a\tb\n68.351\t1\n950\t2")] == [68351, 68.351]


WINES = [f"{i // 4 + 1},{i * 7 % 5}.5,{i * 3 % 7}.25" for i in range(12)]
DOUBTS = {
    "counts": "Blume,a,b\n1,4,3\n2,5,2\n3,2,5\n4,3,3",
    "student numbers": "Neptun,a,b\n104233,4,3\n587120,5,2\n930021,2,5\n417766,3,3",
    "beside names": "Name,Neptun,a,b\nAl,407123,4,3\nBo,407555,5,2\nCy,398001,2,5\nDi,411009,3,3",
    "called a number": "Startnummer,a,b\n17,4,3\n4,5,2\n230,2,5",
    "coded places": "Site,a,b\n1,4,3\n2,5,2\n2,2,5\n1,3,3",
    "classes": "\n".join(["Sorte,a,b", *WINES]),
}


@pytest.mark.parametrize("doubt", DOUBTS)
def test_a_column_that_may_be_no_measurement_is_asked_about(doubt):
    without, whole = answers(DOUBTS[doubt])
    assert (without.columns, len(whole.columns)) == (("a", "b"), 3)


def test_a_question_about_a_wide_table_gives_ranges():
    text = "\n".join(f"{row},{','.join([row[2:]] * 5)}" for row in WINES)
    assert 'columns=["2-13"], groups="x1"' in refusal(text)
    assert [len(data.columns) for data in answers(text)] == [12, 13]


def test_large_measurements_are_no_student_numbers():
    assert (
        len(read("City,People,Area\nA,407123,4\nB,907555,5\nC,198001,2\nD,611009,3").columns) == 2
    )
    assert len(read("Price,Rooms\n407000,4\n415000,5\n398000,2\n411500,3").columns) == 2


def test_a_place_that_lands_on_the_classes_is_asked_about():
    iris = hc.datasets.iris()
    rows = [",".join(map(str, [*row, i // 50 + 1])) for i, row in enumerate(iris.values)]
    for header in ("", "a,b,c,d,Species\n", "a,b,c,d,Art\n"):
        petals, as_typed = answers(header + "\n".join(rows), columns=[3, 4])
        assert petals.values.tolist() == iris.values[:, 2:].tolist()
        assert as_typed.values[0].tolist() == [0.2, 1]


def test_a_column_that_is_named_is_used_or_refused():
    text = "id,name,zip,x,class\n1,Al,90210,5,1\n2,Bo,10001,6,1\n3,Cy,10001,9,2"
    for name in ("id", "name", "zip", "x", "class"):
        assert read(text, columns=[name]).columns == (name,)
    frame = pd.DataFrame({"id": [1, 2, 3], "a": [5, 6, 9], "b": [7, 7, 1]})
    assert hc.from_points(frame, columns=["b", "a"]).values[0].tolist() == [7, 5]
    assert hc.from_points(frame, columns=["u", "v"]).columns == ("u", "v")
    with pytest.raises(hc.InputError, match="set aside: id"):
        hc.from_points(frame, columns=["id", "a"])


@pytest.mark.parametrize(
    ("text", "shapes"),
    [
        (DOUBTS["student numbers"], [(4, 2), (4, 3)]),
        (DOUBTS["beside names"], [(4, 2), (4, 3)]),
        (DOUBTS["classes"], [(12, 2), (12, 3)]),
        (MARKS + "All,14,13", [(4, 2), (5, 2)]),
        ("Name,a,b\nWelt,147,133\nAl,41,32\nBo,52,21\nCy,23,50\nDi,31,30", [(4, 2), (5, 2)]),
        ("id,class\n4,1\n9,2", [(2, 2)]),
    ],
)
@pytest.mark.parametrize("indexed", [False, True])
def test_the_code_that_a_frame_is_offered_works(text, shapes, indexed):
    frame = pd.read_csv(io.StringIO(text), index_col=0 if indexed and "Name" in text else None)
    with pytest.raises(hc.InputError) as caught:
        hc.cluster(frame)
    found = [as_dataset(eval(way.code, {"hc": hc, "data": frame})) for way in caught.value.ways_out]
    assert [data.values.shape for data in found] == shapes
    assert "Name" not in text or all("Cy" in data.labels for data in found)


@pytest.mark.parametrize(
    "text",
    [
        MARKS.replace("5,2", "5,2,,out of six"),
        MARKS.replace("5,2", "5,2,was ill"),
        MARKS.replace("Art", "Art,,Notes").replace("4,3", "4,3,,pass mark,3"),
        MARKS + ",,,,checked in May\n",
        "".join(f"{'see p. 4' * (i == 2)},,{row}\n" for i, row in enumerate(MARKS.split())),
    ],
)
def test_notes_beside_a_table(text):
    data = read(text)
    assert (data.values.tolist(), data.columns) == (VALUES, ("Maths", "Art"))
    assert data.notes[-1].startswith("Not part of the table")


def test_the_jobs_as_read_can_be_given_back():
    text = "id,name,x,colour,y,class\n1,Al,5,red,2,1\n2,Bo,6,red,4,1\n3,Cy,9,blue,4,2"
    as_read = read(text).as_read
    assert as_read.jobs == ("unused", "label", "coordinate", "unused", "coordinate", "group")
    assert as_read.rows[0] == ("1", "Al", "5", "red", "2", "1")
    assert read(text).select("y").as_read.jobs[2] == "unused"
    changed = read(text, columns=["id", "class"], labels="x", groups=False).as_read
    assert changed.jobs == ("coordinate", "unused", "label", "unused", "unused", "coordinate")


def test_too_many_rows_are_refused(monkeypatch):
    monkeypatch.setattr(limits, "FILE_LINES", 50)
    for text in ("1,2\n" * 51, "1 " * 51, f"[{'1;' * 60}1]"):
        assert "over 50 rows" in refusal(text)
    assert len(read("1,2\n" * 50)) == 50


@pytest.mark.parametrize("how", ["sum", "mean"])
def test_both_margins_of_a_pivot_table_are_left_out(how):
    long = pd.read_csv(io.StringIO(MARKS)).melt("Name")
    pivot = long.pivot_table("value", "Name", "variable", how, margins=True)[
        ["Maths", "Art", "All"]
    ]
    from_file = read(pivot.to_csv(), summaries=True)
    assert from_file.values.tolist() == VALUES
    assert "Set aside: All (sums up the others)." in from_file.notes
    assert read(pivot.to_csv(), summaries=True, columns=["All"]).columns == ("All",)
    with pytest.raises(hc.InputError) as caught:
        hc.from_points(pivot)
    assert eval(caught.value.ways_out[0].code, {"data": pivot}).to_numpy().tolist() == VALUES


@pytest.mark.parametrize(
    ("yes", "no"), [("PRAWDA", "FAŁSZ"), ("DOĞRU", "YANLIŞ"), ("WAHR", "FALSCH")]
)
def test_a_spreadsheet_may_translate_true_and_false(yes, no):
    data = read(f"name;ok;x\nAnn;{yes};1,5\nBob;{no};7\nCy;{yes};4")
    assert data.values.tolist() == [[1, 1.5], [0, 7], [1, 4]]
