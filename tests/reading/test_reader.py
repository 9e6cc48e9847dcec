"""Files as people save them give the clean file's points, or an error that names the cause."""

import io
import json
from pathlib import Path

import numpy as np
import pytest
from scipy.spatial.distance import squareform

import hcteach as hc
from hcteach.reading.inputs import as_dataset

FILES = Path(__file__).parent / "files"
EXPECTED = json.loads((FILES / "expected.json").read_text(encoding="utf-8"))
VALUES = [[1.5, 20.25], [2.0, 19.5], [-7.25, 3.0]]
NAMES = ("Ash", "Birch", "Cedar")
BODY = "Ash,1.5,20.25\nBirch,2,19.5\nCedar,-7.25,3\n"
CLEAN = "name,x,y\n" + BODY


def read(text, **options):
    return hc.read(io.BytesIO(text.encode()), **options)


def refusal(text, **options):
    with pytest.raises(hc.InputError) as caught:
        read(text, **options)
    return str(caught.value)


@pytest.mark.parametrize("name", EXPECTED)
def test_sample_file(name):
    expected = EXPECTED[name]
    if "error_names" in expected:
        with pytest.raises(hc.InputError, match="drop_missing=True") as caught:
            hc.read(FILES / name)
        assert all(f'"{word}"' in str(caught.value) for word in expected["error_names"])
        kept = hc.read(FILES / name, drop_missing=True)
        assert (len(kept), kept.columns) == (4, ("x", "y"))
        assert expected["error_names"][0] in kept.notes[-1]
        return
    data = hc.read(FILES / name)
    if "distances" in expected:
        assert squareform(data.distances).tolist() == expected["distances"]
    else:
        assert data.values.tolist() == expected["values"]
    assert list(data.labels) == expected.get("labels", list("ABCDE"))
    assert (data.groups and list(data.groups)) == expected.get("groups")


SAME_AS_CLEAN = {
    "no header": BODY,
    "old Mac line ends": CLEAN.replace("\n", "\r"),
    "title": "Lab 3\n" + CLEAN,
    "title with a comma": "Lab 3, group 2\n\n" + CLEAN,
    "title and no header": "Lab 3\n" + BODY,
    "export details": "Exported,2024-01-02\nRows,3\nBy,me\nTool,Excel\n\n" + CLEAN,
    "comments": "# trees, 2024\n% more\n" + CLEAN.replace("Birch", "# a, 1\n#remark\nBirch"),
    "header in a comment": "# name,x,y\n" + BODY,
    "sep line": "sep=;\n" + CLEAN.replace(",", ";"),
    "code fence": "```csv\n" + CLEAN + "```\n",
    "markdown": "|name|x|y|\n|:--|--:|---|\n"
    + "".join(f"|{r}|\n" for r in BODY.replace(",", "|").split()),
    "units": "name,x,y\n,cm,kg\n" + BODY,
    "no units": "name,x,y\n,-,-\n" + BODY,
    "units in brackets": "name,x,y\n(text),(cm),(m2)\n" + BODY,
    "names above the names": ",size,size\n" + CLEAN,
    "total": CLEAN + "Total,-3.75,42.75\n",
    "total with no name": CLEAN + ",-3.75,42.75\n",
    "total and mean": CLEAN + "\nSum,-3.75,42.75\nAverage,-1.25,14.25\n",
    "footnote": CLEAN + "\nSource: the forest\nMeasured in May\n",
    "margin": "".join(f",,{row},,\n" for row in CLEAN.split()),
    "spaces": CLEAN.replace(",", "   "),
    "spaces and a title": "Lab 3 results\n" + CLEAN.replace(",", " "),
    "spaces and decimal commas": CLEAN.replace(",", " ").replace(".", ","),
    "R without quotes": "x y\n" + BODY.replace(",", " "),
    "R with commas": '"x","y"\n' + BODY,
    "R with tabs": "x\ty\n" + BODY.replace(",", "\t"),
    "quoted decimal commas": 'name,x,y\nAsh,"1,5","20,25"\nBirch,2,"19,5"\nCedar,"-7,25",3',
    "both marks": "name;x;y\nAsh;1,5;20.25\nBirch;2;19,5\nCedar;-7.25;3",
    "Arabic commas": CLEAN.replace(",", "،"),
    "typographic minus": CLEAN.replace("-", "−"),
    "direction marks": CLEAN.replace("-", "\u200e-"),
    "same unit": "name,x,y\nAsh,1.5 cm,20.25%\nBirch,2 cm,19.5%\nCedar,-7.25 cm,3%",
    "years": "name,2019,2020\n" + BODY,
    "years under any word": "tree,2019,2020\n" + BODY,
    "wavelengths": "sample,400,415.5\n" + BODY,
    "pandas's numbered columns": ",0,1\n" + BODY,
    "names last": "x,y,tree\n1.5,20.25,Ash\n2,19.5,Birch\n-7.25,3,Cedar",
    "id and name": "StudentID,name,x,y\n"
    + "".join(f"{7 * i + 90},{r}\n" for i, r in enumerate(BODY.split())),
    "dates": "name,x,y,day\n"
    + "".join(f"{r},0{i + 1}.02.2024\n" for i, r in enumerate(BODY.split())),
}


@pytest.mark.parametrize("form", SAME_AS_CLEAN)
def test_every_form_gives_the_clean_points(form):
    data = read(SAME_AS_CLEAN[form])
    assert (data.values.tolist(), data.labels) == (VALUES, NAMES)


@pytest.mark.parametrize(
    ("text", "values"),
    [
        ("10, 1, 5, 9", [[10], [1], [5], [9]]),
        ("10 1 5 9", [[10], [1], [5], [9]]),
        ("10,1,5,9", [[10], [1], [5], [9]]),
        ("[10, 1, 5, 9]", [[10], [1], [5], [9]]),
        ("10\n1\n5", [[10], [1], [5]]),
        ("Petal length\n1.5\n2", [[1.5], [2]]),
        ("1,5\n2,3\n4,4", [[1, 5], [2, 3], [4, 4]]),
        ("x,y\n1,5\n2,3\n3,9\n4,1\n5,2", [[1, 5], [2, 3], [3, 9], [4, 1], [5, 2]]),
        ("1 5\n2 3\n3 9\n4 1\n5 2", [[1, 5], [2, 3], [3, 9], [4, 1], [5, 2]]),
        ("(0, 0), (2, 0), (1, 1.8)", [[0, 0], [2, 0], [1, 1.8]]),
        ("[0 0; 2 0; 1 1.8]", [[0, 0], [2, 0], [1, 1.8]]),
        ("[[0, 0],\n [2, 0],\n [1, 1.8]]", [[0, 0], [2, 0], [1, 1.8]]),
        ("My data\n4 5 6\n7 8 1", [[4, 5, 6], [7, 8, 1]]),
        ("Lab 3\n4 5 6\n7 8 1", [[4, 5, 6], [7, 8, 1]]),
        ("x y\n1 5 6\n2 8 1", [[5, 6], [8, 1]]),
        ("1,5 20,25\n2,0 19,5", [[1.5, 20.25], [2, 19.5]]),
        ("n,x\nPlot 12,5\nPlot 13,7", [[5], [7]]),
        ("a;b\n1,234;2,345\n3,456;4,567", [[1.234, 2.345], [3.456, 4.567]]),
        ("a;b\n1.234;2.345\n3.456;4.567", [[1.234, 2.345], [3.456, 4.567]]),
        ("a;b\n1.234;2,5\n950;1.200,75", [[1234, 2.5], [950, 1200.75]]),
        ("a;b\n1 234;2,5\n950;1\xa0200,75", [[1234, 2.5], [950, 1200.75]]),
        ('a,b\n"1,234",2.5\n950,"$1"\n4,3', None),
        ('a,b\n"1,234",2.5\n"1,000,000",3', [[1234, 2.5], [1e6, 3]]),
        ('a,b\n"$1,234.50",1\n$3.25,7', [[1234.5, 1], [3.25, 7]]),
        ("# name: x\n# type: matrix\n# rows: 2\n 1 2\n 3 4\n\n", [[1, 2], [3, 4]]),
        (",0,1\n0,1.5,2\n1,3,4\n2,5,6", [[1.5, 2], [3, 4], [5, 6]]),
        ("r,x\nPoor,1\nGood,9\nAverage,3", [[1], [9], [3]]),
        ("age,kg\n20,5\n21,6\n22,5\n23,7", [[20, 5], [21, 6], [22, 5], [23, 7]]),
        ("X,Y,Z,W\n1,5,2,3\n2,3,3,3", [[1, 5, 2, 3], [2, 3, 3, 3]]),
        ("X,a\n1,5\n2,3\n3,9", [[5], [3], [9]]),
        ("1,Ash,1.5\n2,Elm,3", [[1.5], [3]]),
        ("A,1,2,3\nB,4,6,5", [[1, 2, 3], [4, 6, 5]]),
        ("% fat,% sugar\n1.5,2\n3,4", [[1.5, 2], [3, 4]]),
    ],
)
def test_typed_and_local_numbers(text, values):
    if values is None:
        assert '"$1"' in refusal(text)
    else:
        assert read(text).values.tolist() == values


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("", ["empty"]),
        ("name,x,y\n", ["no rows"]),
        ("name,x,y\nAsh,1,2", ["only one row"]),
        (CLEAN.replace("1.5", "abc"), ["Line 2", "Ash", '"x"', "abc"]),
        (CLEAN.replace("1.5,20.25", "abc,def"), ["Line 2", "Ash", "abc"]),
        (CLEAN.replace("1.5,20.25", ","), ["Line 2", "Ash", "no value"]),
        (BODY.replace("1.5", "abc"), ["Line 1", "Ash", "abc"]),
        (BODY.replace("1.5,20.25", "NA,NA"), ["Line 1", "Ash", "no value"]),
        ("1O\n2\n3", ["Line 1", "1O"]),
        ("x\nabc\n2\n3", ["Line 2", "abc"]),
        ("name,x,y\nAsh,1,2\nElm,3,4o", ["Elm", '"y"', "4o"]),
        ("name,x,y\nAsh,1,2o\nElm,3,4", ["Ash", '"y"', "2o"]),
        ("name,x\nAsh,abc\nElm,3\nFir,4", ["Ash", '"x"', "abc"]),
        (CLEAN.replace("19.5", "inf"), ["Birch", "inf"]),
        ("name,x\nAsh,1\nElm,1e999\nFir,3", ["Elm", "1e999"]),
        (CLEAN.replace("19.5", "#DIV/0!"), ["Birch", "#DIV/0!"]),
        (CLEAN.replace("19.5", "1_9"), ["Birch", "1_9"]),
        ("n,x,y\nA,(1.5),1\nB,(2.5),2\nC,3,4", ["(1.5)", '"x"']),
        ("n,w\nA,5 kg\nB,7 kg\nC,300 g", ["300 g"]),
        (CLEAN + "name,x,y\n" + BODY, ["Line 5", '"x"']),
        (CLEAN + "Elm\n", ["Line 5", "Elm", "no value"]),
        (CLEAN.replace("Birch", '"Birch'), ["Line 3", "quotation"]),
        (CLEAN.replace("19.5", "19,5"), ["Line 3", "4 cell"]),
        ("name,x,y\nAsh,1,5,20,25\nElm,2,0,19,5", ["Line 2", "comma"]),
        ("name,x\nAsh,1,5\nElm,2,0", ["Line 2", "comma"]),
        ("Ohio 1 2\nNew York 3 4\nUtah 5 6", ["Line 2", "quotes"]),
        ("Ohio 1 2\nIowa 4\nUtah 5 6\nIdaho 7 7", ["Line 2", "NA"]),
        ("x\n1,5\n2,25", ['"1,5"', "decimal="]),
        ("a\tb\n1,234\t5\n2,345\t6", ['"1,234"', "decimal="]),
        ("a;b\n1.200;5\n950;6", ['"1.200"', "decimal="]),
        ("0,1\n1.5,2.5\n3.5,4.5", ["header=True"]),
        ("pupil,1,2,3,4,5,6\nAl,5,5,4,3,5,2\nBo,2,3,3,4,5,1", ["header=True"]),
        ("0 1 2\n1 0 3\n2 3 0", ['kind="distances"', 'kind="points"']),
        ("a,b,c\n1,.2,.3\n.2,1,.4\n.3,.4,1", ['kind="similarities"']),
        ('"","V1","V2","V3"\n"1",0,1,2\n"2",1,0,3\n"3",2,3,0', ['kind="distances"']),
        ("name\nAsh\nElm", ["No column"]),
        ("#\n# name: a\n 1 2\n 3 4\n# name: b\n 5 6", ["several variables"]),
    ],
)
def test_a_fault_is_named(text, words):
    message = refusal(text)
    assert [word for word in words if word not in message] == [], message


def test_options_settle_what_is_ambiguous():
    assert read("x\n1,5\n2,25", decimal=",").values.tolist() == [[1.5], [2.25]]
    assert read("x\n1,5\n2,25", decimal=".").values.tolist() == [[1, 5], [2, 25]]
    assert read("a\tb\n1,234\t5\n2,345\t6", decimal=".").values[0, 0] == 1234
    assert len(read("0,1\n1.5,2.5\n3.5,4.5", header=True)) == 2
    assert len(read("0,1\n1.5,2.5\n3.5,4.5", header=False)) == 3
    assert read("0 1 2\n1 0 3\n2 3 0", kind="points").values.shape == (3, 3)
    assert read("0 1 2\n1 0 3\n2 3 0", kind="distances").distances[1, 2] == 3
    assert read("9 5 1 4 8 4", kind="distances").distances[1, 3] == 8


def test_options_choose_the_columns():
    text = "id,a,b,c,class\n1,5,6,7,1\n2,8,9,3,2"
    data = read(text, columns=["B", 0], labels="a", groups="c")
    assert (data.columns, data.labels, data.groups) == (("b", "id"), ("5", "8"), (7, 3))
    plain = read(text, labels=False, groups=False)
    assert (plain.columns, plain.labels, plain.groups) == (("a", "b", "c"), ("A", "B"), None)
    assert read(text, columns=["3-4"], labels="2").columns == ("b", "c")
    assert read("name,2019,2020\n" + BODY, columns="2020").columns == ("2020",)
    assert "from 1 to 5, not 9" in refusal(text, columns="9")
    assert 'Did you mean "class"' in refusal(text, columns=["clas"])


@pytest.mark.parametrize("name", ["Id", "student_id", "CustomerID", "No.", "Lp.", "ردیف", "", "#"])
def test_a_column_that_names_rows_is_never_a_coordinate(name):
    data = read(f"{name},a,b\n17,1.5,2\n4,3,4\n230,5,6.5")
    assert (data.columns, data.labels) == (("a", "b"), ("17", "4", "230"))


@pytest.mark.parametrize("name", ["acid", "index", "grid", "class size", "name length"])
def test_a_measurement_with_a_similar_name_is_kept(name):
    assert read(f"{name},b\n1.5,2\n3,4\n3,6").columns == (name, "b")


def test_row_numbers_and_classes_are_found_without_telling_names():
    rows = [f"{i + 1},{i * 7 % 5}.5,{i * 3 % 7}.25,{i // 4 + 1}" for i in range(12)]
    assert "may number the rows" in refusal("\n".join(rows))
    headless = read("\n".join(rows), labels=0)
    assert (headless.values.shape, headless.groups[::4]) == ((12, 2), (1, 2, 3))
    assert read("\n".join(["Sample,a,b,Species", *rows])).columns == ("a", "b")
    assert 'labels="Flower"' in refusal("\n".join(["Flower,a,b,Species", *rows]))


def test_a_dataset_shows_what_it_set_aside():
    text = "id,name,x,colour,shape,class\n1,Al,5,red,o,1\n2,Bo,6,red,v,1\n3,Cy,9,blue,v,2"
    shown = repr(read(text))
    assert "clustered on x\n" in shown
    assert "Set aside: id (names the rows), colour (text), shape (text)." in shown
    assert as_dataset(read(text), mixed=True).columns == ("x", "colour", "shape")
    assert as_dataset(read(text).take([2, 0]), mixed=True).values.tolist() == [[9, 0, 1], [5, 1, 0]]


def test_gower_accepts_gaps_but_not_typos():
    assert np.isnan(hc.read(FILES / "missing_cell.csv", mixed=True).values[2, 0])
    with pytest.raises(hc.InputError, match=r"19\.5o"):
        hc.read(FILES / "typo_in_number.csv", mixed=True)


def test_a_table_of_words_is_categories():
    data = read("animal,cover,flies\ncat,fur,No\nhen,feathers,no\nowl,feathers,YES")
    assert data.categories == {"cover": ("feathers", "fur"), "flies": ("no", "yes")}
    assert data.values.tolist() == [[1, 0], [0, 0], [0, 1]]
    assert read(",a,b\n0,red,big\n1,red,small\n2,blue,big").columns == ("a", "b")
    assert len(read("red,big\nred,small\nblue,big")) == 3


def test_a_column_of_one_word_is_no_grouping():
    assert read("x,state\n1,checked\n5,checked").groups is None


def test_labels_stay_as_written():
    assert read("id,x\n7.0,1\n008,2").labels == ("7", "008")
    data = read("name,x\nNA,1\n007,2\n=1+1,3\nNA,4\n#5,5")
    assert data.labels == ("NA", "007", "=1+1", "NA (2)", "#5")


@pytest.mark.parametrize(
    ("encoding", "names"),
    [
        ("cp1250", ["Łódź", "Gdańsk", "Poznań", "Białystok", "Częstochowa"]),
        ("cp1254", ["İzmir", "Muğla", "Şırnak", "Çorum", "Eskişehir"]),
        ("cp1252", ["Orléans", "Besançon", "Nîmes", "Sète", "Béziers"]),
        ("cp1251", ["Москва", "Казань", "Самара", "Пермь", "Тверь"]),
        ("cp1256", ["تهران", "مشهد", "اصفهان", "قم", "همدان"]),
        ("utf-16-le", ["Łódź", "Gdańsk", "Poznań", "Radom", "Opole"]),
        ("utf-8", ["Zoë", "Al", "Bo", "Cy", "Di"]),
    ],
)
def test_encodings(encoding, names):
    raw = "name;x\r\n".encode(encoding) + "".join(f"{n};1,5\r\n" for n in names).encode(encoding)
    assert list(hc.read(io.BytesIO(raw)).labels) == names
    assert list(hc.read(io.BytesIO(raw), encoding=encoding).labels) == names


def test_an_accent_far_down_a_file_is_not_garbled():
    text = "name,x\n" + "".join(f"point {i},{i}.5\n" for i in range(15_000)) + "Łódź,1\n"
    assert read(text).labels[-1] == "Łódź"


@pytest.mark.parametrize(
    ("options", "word"),
    [
        ({"encoding": "klingon"}, "klingon"),
        ({"decimal": ";"}, "decimal"),
        ({"kind": "distance"}, "distances"),
        ({"header": 0}, "header"),
        ({"sheet": "a"}, "no sheets"),
        ({"labels": 7}, "0 to 2"),
        ({"at_most": 2}, "sample"),
    ],
)
def test_a_bad_option_is_named(options, word):
    assert word in refusal(CLEAN, **options)


def test_a_path_that_is_no_file(tmp_path):
    for path in (tmp_path / "absent.csv", tmp_path, "a\0b"):
        with pytest.raises(hc.InputError, match="Cannot read"):
            hc.read(path)


MATRICES = {
    "square": ",A,B,C,D\nA,0,9,5,1\nB,9,0,4,8\nC,5,4,0,4\nD,1,8,4,0",
    "title and corner": "Roads\n\nkm;A;B;C;D\nA;0;9,0;5;1\nB;9;0;4;8\nC;5;4;0;4\nD;1;8;4;0",
    "no corner": "A B C D\nA 0 9 5 1\nB 9 0 4 8\nC 5 4 0 4\nD 1 8 4 0",
    "upper": ",A,B,C,D\nA,0,9,5,1\nB,,0,4,8\nC,,,0,4\nD,,,,0",
    "upper, no diagonal": ",A,B,C,D\nA,,9,5,1\nB,,,4,8\nC,,,,4\nD,,,,",
    "upper between spaces": "  A B C D\nA 0 9 5 1\nB   0 4 8\nC     0 4\nD       0",
    "upper, trimmed": "  B C D\nA 9 5 1\nB   4 8\nC     4",
    "lower, no diagonal": ",A,B,C,D\nA\nB,9\nC,5,4\nD,1,8,4",
    "as R prints it": "  A B C\nB 9\nC 5 4\nD 1 8 4",
    "dashes": "  A B C D\nA - 9 5 1\nB 9 - 4 8\nC 5 4 - 4\nD 1 8 4 -",
    "empty diagonal": ",A,B,C,D\nA,,9,5,1\nB,9,,4,8\nC,5,4,,4\nD,1,8,4,",
    "columns in another order": ",D,B,C,A\nA,1,9,5,0\nB,8,0,4,9\nC,4,4,0,5\nD,0,8,4,1",
    "names at the side only": "A 0\nB 9 0\nC 5 4 0\nD 1 8 4 0",
    "PHYLIP": "A\nB 9\nC 5 4\nD 1 8 4",
    "names on top only": "A,B,C,D\n0\n9,0\n5,4,0\n1,8,4,0",
    "bare lower": "9\n5 4\n1 8 4",
    "bare lower with commas": "9\n5,4\n1,8,4",
    "slashes": "9 5 1 / 4 8 / 4",
    "slashes and names": "A/B 9/C 5 4/D 1 8 4",
    "slashes at the ends of lines": "9 5 1 /\n4 8 /\n4",
    "semicolons": "9, 5, 1; 4, 8; 4",
    "LaTeX": "9 & 5 & 1 \\\\\n4 & 8 \\\\\n4",
    "bare upper": "9 5 1\n4 8\n4",
    "with a margin": ",,,A,B,C,D\n,,A,0\n,,B,9,0\n,,C,5,4,0\n,,D,1,8,4,0",
}


@pytest.mark.parametrize("form", MATRICES)
def test_a_matrix_reads_the_same_from_a_file_and_from_text(form):
    for data in (read(MATRICES[form]), hc.from_distances(MATRICES[form])):
        assert squareform(data.distances).tolist() == [9, 5, 1, 4, 8, 4]
        assert data.labels == ("A", "B", "C", "D")


def test_a_matrix_with_numbered_or_mangled_names():
    assert read(",1,2,3\n1,0,9,5\n2,9,0,4\n3,5,4,0").distances[0].tolist() == [0, 9, 5]
    from_r = read('"","New.York","Ohio"\n"New York",0,7\n"Ohio",7,0')
    assert (from_r.labels, from_r.distances[0, 1]) == (("New York", "Ohio"), 7)


def test_a_file_of_correlations_shows_its_conversion():
    data = read(",a,b,c\na,1,0.75,-0.5\nb,0.75,1,0\nc,-0.5,0,1")
    assert squareform(data.distances).tolist() == [0.25, 1.5, 1]
    assert "1 − similarity" in repr(data)


def test_a_faulty_matrix_names_the_cell():
    square = MATRICES["square"]
    assert "B–C is 3, but its mirror C–B is 4" in refusal(square.replace("0,4,8", "0,3,8"))
    assert '("B") of the matrix has "4o" in column "C"' in refusal(square.replace("4,8", "4o,8"))
    assert "C–C is 2" in refusal(square.replace("4,0,4", "4,2,4"))


@pytest.mark.parametrize("first", ["thing,1,2,3", "Thing,1,2,3", "Week,0,1,2", "dose,10,20,30"])
def test_a_first_row_that_may_be_a_header_of_numbers_is_asked_about(first):
    text = f"{first}\nAsh,4,7,1\nElm,5,2,8\nOak,9,9,3\n"
    assert "header=True" in refusal(text)
    assert read(text, header=True).labels == ("Ash", "Elm", "Oak")
    assert len(read(text, header=False)) == 4


@pytest.mark.parametrize("labels", ["A B C", "p1 p2 p3"])
def test_a_first_row_with_a_label_like_the_others_is_a_point(labels):
    assert len(read("{},1,2,3\n{},4,7,1\n{},5,2,8".format(*labels.split()))) == 3


@pytest.mark.parametrize(
    "name", ["Zip", "postcode", "Postal Code", "phone_number", "kod pocztowy", "کد پستی"]
)
def test_a_column_of_codes_is_no_coordinate(name):
    text = f"name,{name},age\nAnn,90210,31\nBob,10001,45\nCy,10001,27"
    assert read(text).columns == ("age",)
    assert f"Set aside: {name} (codes)." in read(text).notes
    assert read(text, columns=[name]).columns == (name,)


def test_zeros_in_front_show_a_code_and_counts_are_not_codes():
    text = "name,area,mobile,lines of code\nAnn,02134,0,1200\nBob,10001,1,450\nCy,10001,1,2700"
    assert read(text).columns == ("mobile", "lines of code")


def test_dates_written_as_numbers_are_not_coordinates(tmp_path):
    path = tmp_path / "visits.csv"
    path.write_text(
        "name,seen,people\nA,20040112,20040112\nB,20050301,19500000\nC,20031120,20031199"
    )
    assert hc.read(path).columns == ("people",)
    assert hc.read(path, columns=["seen", "people"]).values[0].tolist() == [20040112] * 2
