"""What goes onto the site, what stays off it, and what is never touched."""

import json
import subprocess
import sys

import nbformat
import pytest
from bs4 import BeautifulSoup
from click.testing import CliRunner

from hcteach import InputError
from hcteach.cli import main
from hcteach.site.building import build_site
from hcteach.site.folder import RECORD
from tests.foreign import english_in
from tests.site.notebooks import code, contents, text, write


@pytest.fixture
def lessons(tmp_path):
    folder = tmp_path / "lessons"
    write(folder / "week 2.ipynb", text("# Two\n## Question: why?\n## Summary"))
    write(folder / "week 10.ipynb", text("# Ten\n[answers](solutions/week%202.ipynb)"))
    write(folder / "solutions/week 2.ipynb", text("# Solved\nSECRET [on](../week%2010.ipynb)"))
    return folder


@pytest.fixture
def site(tmp_path):
    return tmp_path / "public" / "course"


def soup(path):
    return BeautifulSoup(path.read_text(encoding="utf-8"), "html.parser")


def links(path, selector):
    return [(link.get_text(), link.get("href")) for link in soup(path).select(selector)]


def test_the_index_and_the_neighbours_follow_the_numbers_in_the_names(lessons, site):
    built = build_site(site, lessons, title="Stats <b> & co")
    assert links(built.index, ".lessons a") == [
        ("Two", "week%202.html"),
        ("Why?", "week%202.html#Question%3A-why%3F"),
        ("Ten", "week%2010.html"),
    ]
    assert soup(built.index).h1.text == "Stats <b> & co"
    assert links(site / "week 2.html", "nav a") == [("NextTen", "week%2010.html")]
    assert links(site / "week 10.html", "nav a") == [("PreviousTwo", "week%202.html")]


def test_nothing_private_is_published(lessons, site):
    for name in ("exam/paper", "week 2 Solutions", "lab_answers", "Untitled1", "_draft", ".old"):
        write(lessons / f"{name}.ipynb", text("SECRET"))
    for name in ("marks.csv", ".token", "solutions/key.txt", "../outside.txt"):
        (lessons / name).write_text("SECRET")
    (lessons / "link.txt").symlink_to(lessons.parent / "outside.txt")
    stale = code("x = 1")
    stale.outputs = [nbformat.v4.new_output("stream", text="SECRET")]
    linked = (".token", "solutions/key.txt", "../outside.txt", "link.txt", "exam/paper.ipynb")
    write(
        lessons / "week 3.ipynb",
        text(" ".join(f"[a]({name})" for name in linked)),
        text("SECRET", "solution"),
        text("SECRET", "remove-cell"),
        code("hidden = 'SECRET'; print(len(hidden) * 111)", "remove-input"),
        code("import sys; print(hidden, file=sys.stderr)"),
        code("print(hidden)", "remove-output"),
        code("1 / 0", "raises-exception"),
        stale,
    )
    built = build_site(site, lessons)
    assert [name for name, content in contents(site).items() if b"SECRET" in content] == []
    assert [page.title for page in built.pages] == ["Two", "week 3", "Ten"]
    printed = [output.text for output in soup(site / "week 3.html").select(".output")]
    assert printed == ["666", "ZeroDivisionError: division by zero"]
    assert "Left out lab_answers.ipynb, whose name says that it holds solutions." in built.notes
    nbformat.validate(nbformat.read(site / "week 3.ipynb", as_version=4))


@pytest.mark.parametrize(
    "name", ["labsolutions", "hwanswers", "EXAMANSWERS", "lecturesolution", "hw1SoLuTiOn"]
)
def test_solution_or_answer_anywhere_in_a_name_keeps_the_file_private(lessons, site, name):
    write(lessons / f"{name}.ipynb", text("SECRET"))
    (lessons / name).mkdir()
    files = [f"{name}.pdf", f"{name}/week1.txt", f"{name}.svg"]
    for file in files:
        (lessons / file).write_text("SECRET")
    write(lessons / "a.ipynb", text("[a]({}) [b]({}) ![c]({})".format(*files)))

    build_site(site, lessons, solutions=True)
    assert {f"{name}.html", f"{name}.ipynb", *files[:2]} <= contents(site).keys()
    assert soup(site / "a.html").select(".prose img[src]")

    built = build_site(site, lessons)
    assert [file for file, content in contents(site).items() if b"SECRET" in content] == []
    assert not soup(site / "a.html").select(".prose img[src]")
    assert built.notes == [
        f"Left out {name}.ipynb, whose name says that it holds solutions.",
        *(
            f"a.ipynb: {file} is left out, as its name says that it holds solutions."
            for file in files
        ),
    ]


def test_solutions_come_when_asked_and_go_again(lessons, site):
    build_site(site, lessons, solutions=True)
    assert links(site / "week 10.html", ".prose a") == [("answers", "solutions/week%202.html")]
    assert links(site / "solutions/week 2.html", ".prose a") == [("on", "../week%2010.html")]
    build_site(site, lessons)
    assert not (site / "solutions").exists()
    assert links(site / "week 10.html", ".prose a") == [("answers", None)]


def test_an_edited_solution_is_neither_removed_nor_left_in_sight_unnoticed(lessons, site):
    build_site(site, lessons, solutions=True)
    (site / "solutions/week 2.html").write_text("mine")
    with pytest.raises(InputError, match=r"week 2\.html.* is in the way"):
        build_site(site, lessons)


def test_the_frame_and_the_notes_are_translated(tmp_path, site, foreign):
    lessons = tmp_path / "lessons"
    for name in ("1", "2", "_3", "solutions/4"):
        write(lessons / f"{name}.ipynb", text("# 1\n[5](6.csv) ![7](8.png) $\\nosuch$"))
    built = build_site(site, lessons, solutions=True)
    own = ["hcteach lab", "ipynb csv png solutions nosuch"]
    for name in ("index.html", "1.html", "2.html"):
        page = soup(site / name)
        labels = [tag["aria-label"] for tag in page.select("[aria-label]")]
        assert english_in(page.get_text(" "), *labels, apart_from=own) == set()
    assert len(built.notes) == 10
    assert english_in(*built.notes, apart_from=own) == set()
    assert [href for _, href in links(site / "1.html", ".ready a, footer a")] == [
        "#in-jupyter",
        "1.ipynb",
    ]


def test_an_answer_left_in_a_lesson_stops_the_build(lessons, site):
    write(lessons / "a.ipynb", code("from hcteach import course"), code("course.check('1.1', 6)"))
    result = CliRunner().invoke(main, ["site", str(site), "--from", str(lessons)])
    assert result.exit_code == 1
    assert "Cell 2 of a.ipynb holds the right answer" in result.output
    assert "--solutions" in result.output
    assert not site.exists()


def test_a_failing_cell_is_named_and_the_old_site_stays(lessons, site):
    build_site(site, lessons)
    before = contents(site)
    write(lessons / "z.ipynb", text("# Z"), code(""), code("x = 1"), code("y = 2\nprint(z)"))
    with pytest.raises(InputError, match=r"z.ipynb fails in cell 4, which begins: y = 2\nNameEr"):
        build_site(site, lessons)
    assert contents(site) == before


@pytest.mark.parametrize(
    "name", ["index.html", "week 2.html", "week 10.ipynb", "data/x.csv", "data"]
)
def test_another_file_in_the_way_stops_the_build(lessons, site, name):
    write(lessons / "a.ipynb", text("[data](data/x.csv)"))
    for path in (lessons / "data/x.csv", site / name):
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(str(path))
    before = contents(site)
    with pytest.raises(InputError, match="is in the way"):
        build_site(site, lessons)
    assert contents(site) == before


def test_a_second_build_replaces_and_removes_only_its_own_files(lessons, site):
    build_site(site, lessons)
    first = contents(site)
    build_site(site, lessons)
    assert contents(site) == first

    (site / "timetable.html").write_text("mine")
    (site / "week 10.ipynb").write_text("mine")
    (lessons / "week 10.ipynb").unlink()
    write(lessons / "week 2.ipynb", text("# New"))
    built = build_site(site, lessons)
    assert soup(site / "week 2.html").h1.text == "New"
    assert not (site / "week 10.html").exists()
    assert (site / "timetable.html").read_text() == (site / "week 10.ipynb").read_text() == "mine"
    assert built.notes[-1].startswith("week 10.ipynb is no longer part of the site")

    (site / "index.html").write_text("mine")
    with pytest.raises(InputError, match="changed since"):
        build_site(site, lessons)


def test_the_list_of_written_files_cannot_reach_out_of_the_folder(lessons, site):
    build_site(site, lessons)
    outside = site.parent / "copy.html"
    outside.write_bytes((site / "index.html").read_bytes())
    listed = json.loads((site / RECORD).read_text())
    listed |= dict.fromkeys(["../copy.html", str(outside)], listed["index.html"])
    (site / RECORD).write_text(json.dumps(listed))
    build_site(site, lessons)
    assert outside.exists()
    (site / RECORD).write_text("{")
    with pytest.raises(InputError, match="damaged"):
        build_site(site, lessons)


def test_bad_folders_are_refused_with_the_cause(lessons, site, tmp_path):
    for folder, source, cause in [
        (site, tmp_path / "none", "There is no folder"),
        (site, tmp_path, "no notebook to publish"),
        (lessons, lessons, "a folder of its own"),
        (tmp_path, lessons, "a folder of its own"),
        (lessons / "week 2.ipynb/site", lessons, "not a folder that you can write in"),
    ]:
        with pytest.raises(InputError, match=cause):
            build_site(folder, source)


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such signal.")
def test_ctrl_c_stops_the_build_at_once_and_with_no_traceback(lessons, site):
    press = "import os, signal; os.kill(os.getppid(), signal.SIGINT)"
    write(lessons / "a.ipynb", code(f"{press}; signal.pause()"))
    start = "import signal; signal.signal(signal.SIGINT, signal.default_int_handler)"
    command = [sys.executable, "-c", f"{start}; from hcteach.cli import main; main()"]
    command += ["site", str(site), "--from", str(lessons)]
    done = subprocess.run(command, capture_output=True, text=True, timeout=120)
    assert (done.returncode, done.stderr.strip()) == (1, "Aborted!")
    assert not site.exists()


@pytest.mark.parametrize("content", [b"", b"<html>", b"[]", b"{}", b"\xff\xfe", b'{"nbformat": 4}'])
def test_a_damaged_notebook_is_named(lessons, site, content):
    (lessons / "bad.ipynb").write_bytes(content)
    with pytest.raises(InputError, match=r"Cannot read .*bad\.ipynb"):
        build_site(site, lessons)
