import re

import openpyxl
import pytest
from bs4 import BeautifulSoup

import hcteach as hc
from hcteach.clustering.linkages import LINKAGES
from hcteach.render.worksheets import write_worksheets
from tests.foreign import english_in


def sections(path):
    return BeautifulSoup(path.read_text(encoding="utf-8"), "html.parser").select("section")


def test_each_key_answers_the_matrix_printed_on_its_sheet(tmp_path):
    written = write_worksheets(tmp_path / "week1", 6)
    assert sorted(path.name for path in tmp_path.iterdir()) == ["week1-keys.html", "week1.html"]
    matrices = set()
    for sheet, key in zip(sections(written.sheets), sections(written.keys), strict=True):
        first, *later = sheet.select("table")
        printed = tuple(float(cell.text) for cell in first.select("td:not(.mirror)"))
        answer = [re.split(" and | at ", item.text) for item in key.select("li")]
        assert hc.check(hc.from_distances(printed), answer).correct
        matrices.add(printed)
        assert [len(table.select("tr")) - 1 for table in later] == [4, 3, 2]
        assert {cell.text for table in later for cell in table.select("td, th")} == {"", "0"}
        assert not sheet.select(".smallest, .s-branch, .sum")
        assert len(key.select(".s-branch")) == 4
        assert len(key.select(".sum")) == 6
    assert len(matrices) == 6


def assert_each_key_rebuilds_its_problem(written):
    for task, key in zip(written.problems, sections(written.keys), strict=True):
        printed = key.select_one("code").text
        answer = [re.split(" and | at ", item.text) for item in key.select("li")]
        again = eval(printed.removesuffix(".check(answer)"), {"hc": hc})
        assert (repr(again), again.seed) == (repr(task), task.seed)
        assert eval(printed, {"hc": hc, "answer": answer}).correct


@pytest.mark.parametrize(
    "options",
    [
        *({"linkage": name} for name in LINKAGES),
        *({"form": form} for form in ("matrix", "points", "line")),
        {"n": 7},
        {"tie": True},
        {"separates": True},
        {"linkage": "centroid", "inversion": True},
        {"seed": "Week 3"},
        {"n": 6, "linkage": "median", "form": "matrix", "inversion": True, "separates": True},
    ],
    ids=str,
)
def test_what_a_key_prints_rebuilds_its_problem(tmp_path, options):
    assert_each_key_rebuilds_its_problem(write_worksheets(tmp_path / "s.html", 6, **options))


def test_a_key_rebuilds_its_problem_whatever_the_name(tmp_path):
    names = ["O'Neil", 'Jo "JJ" \\n <b>', "İpek", "Strauß", "مریم حسن‌زاده", "۴۰۷", "Eva", "Eva", ""]
    assert_each_key_rebuilds_its_problem(write_worksheets(tmp_path / "s.html", names, seed="W 3"))


@pytest.mark.parametrize(
    ("students", "says"),
    [
        (["Ann", "Bob", "Cy"], "Wrote 3 worksheets, from Ann to Cy."),
        (["Ann"], "Wrote 1 worksheet, for Ann."),
        (2, "Wrote 2 worksheets."),
    ],
)
def test_the_count_comes_with_the_first_and_last_name(tmp_path, students, says):
    assert repr(write_worksheets(tmp_path / "s.html", students)).splitlines()[0] == says


def test_a_workbooks_other_sheets_are_named_and_can_be_chosen(tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["Ann"])
    book.create_sheet("Tuesday").append(["Bob"])
    book.save(tmp_path / "class.xlsx")
    assert "Tuesday" in repr(write_worksheets(tmp_path / "a.html", tmp_path / "class.xlsx"))
    chosen = write_worksheets(tmp_path / "b.html", tmp_path / "class.xlsx", sheet="Tuesday")
    assert [student.name for student in chosen.students] == ["Bob"]


def test_the_key_gives_both_ways_through_a_tie(tmp_path):
    written = write_worksheets(tmp_path / "s.html", 4, linkage="centroid", tie=True)
    for task, key in zip(written.problems, sections(written.keys), strict=True):
        first = [re.split(" and | at ", item.text) for item in key.select("li")]
        other = re.findall(r"\(\d\) (\w+) and (\w+) at (\d+(?:\.\d+)?)", key.text)
        verdict = task.check(first[: 4 - len(other)] + other)
        assert (verdict.correct, len(verdict.ties)) == (True, 1)


def test_a_students_problem_follows_their_id_and_the_seed(tmp_path):
    (tmp_path / "class.csv").write_text("name,id,mark\nEva,4071,77.7\nEva,4072,88.8")
    written = write_worksheets(tmp_path / "a.html", tmp_path / "class.csv")
    assert [repr(task) for task in written.problems] == [repr(hc.problem(i)) for i in (4071, 4072)]
    assert "77.7" not in "".join(sheet.text for sheet in sections(written.sheets))
    fresh = write_worksheets(tmp_path / "b.html", tmp_path / "class.csv", seed="Week 3")
    assert repr(fresh.problems[0]) == repr(hc.problem("week 3/4071")) != repr(written.problems[0])


def test_names_stay_text_and_namesakes_get_different_problems(tmp_path):
    names = ["<script>alert(1)</script>", "{{ 7 * 7 }} $5_$", "علی رضایی", "Eva", "Eva"]
    written = write_worksheets(tmp_path / "s.html", names, title="</title><b>")
    for path in (written.sheets, written.keys):
        assert not re.search("<script|</title><b>", path.read_text(encoding="utf-8"))
        for name, section in zip(names, sections(path), strict=True):
            assert name in [isolated.text for isolated in section.select("bdi")]
    assert len({repr(task) for task in written.problems}) == 5


def test_nothing_is_overwritten_or_half_written(tmp_path):
    (tmp_path / "s-keys.html").write_text("last week's")
    for options, says in [
        ({}, "there already"),
        ({"keys": tmp_path / "s.html"}, "file of their own"),
        ({"keys": tmp_path / "k.pdf"}, "print it"),
        ({"keys": tmp_path / "missing/k.html"}, "no folder"),
        ({"overwrite": True, "inversion": True}, "inversion"),
    ]:
        with pytest.raises(hc.InputError, match=says):
            write_worksheets(tmp_path / "s.html", 2, **options)
    assert [path.read_text() for path in tmp_path.iterdir()] == ["last week's"]


@pytest.mark.parametrize("students", [0, 10**9, 2.5, []])
def test_a_class_of_no_sensible_size(tmp_path, students):
    with pytest.raises(hc.InputError, match="students"):
        write_worksheets(tmp_path / "s.html", students)


@pytest.mark.parametrize("options", [{"linkage": "ward", "tie": True}, {}])
@pytest.mark.parametrize("students", [2, ["A", "B"]])
def test_sheets_and_keys_are_translated(foreign, tmp_path, students, options):
    written = write_worksheets(tmp_path / "s.html", students, **options)
    assert english_in(str(written), apart_from=[str(written.keys)]) == set()
    for path in (written.sheets, written.keys):
        page = BeautifulSoup(path.read_text(encoding="utf-8"), "html.parser")
        for code in page.select("style, code"):
            code.decompose()
        assert english_in(page.get_text(" ")) == set()
