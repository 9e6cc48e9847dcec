"""What every notebook promises. nbval runs them, and compares what they print."""

import re

import nbformat
import pytest

from hcteach.course.checking import EXERCISES
from hcteach.course.refresh import VARIES
from tests.course.notebooks import LESSONS, SOLUTIONS, cells, exercise_cells, replies


def each(paths):
    return pytest.mark.parametrize("path", paths, ids=lambda p: f"{p.parent.name}/{p.stem}")


def test_every_check_has_one_exercise_and_one_solution():
    assert [path.name for path in SOLUTIONS] == [path.name for path in LESSONS]
    for paths in (LESSONS, SOLUTIONS):
        assert [number for path in paths for number in exercise_cells(path)] == list(EXERCISES)


@each(SOLUTIONS)
def test_every_solution_passes_its_check(path):
    found = replies(path)
    assert found
    assert {number: reply for number, reply in found.items() if not reply.correct} == {}


@each(LESSONS)
def test_an_unanswered_exercise_says_so(path):
    found = replies(path)
    assert found
    for reply in found.values():
        assert reply.correct is None
        assert not reply
        assert repr(reply).startswith("Not answered yet.")


@each([path for path in LESSONS if not path.name.startswith("lab")])
def test_a_lesson_asks_before_it_tells(path):
    prose = "\n".join(cell.source for cell in cells(path, "markdown"))
    beats = re.findall(r"^#+ (Question|Predict|Play|Explain)\b", prose, re.MULTILINE)
    assert beats
    assert beats == ["Question", "Predict", "Play", "Explain"] * (len(beats) // 4)


@each(LESSONS + SOLUTIONS)
def test_a_notebook_is_small_and_reads_with_no_kernel(path):
    assert path.stat().st_size < 600_000
    assert "jupyter.widget" not in path.read_text(encoding="utf-8")
    nbformat.validate(nbformat.read(path, 4))
    code = cells(path, "code")
    assert [cell.execution_count for cell in code] == list(range(1, len(code) + 1))
    for cell in code:
        assert all(
            out.output_type != "error" and out.get("name") != "stderr" for out in cell.outputs
        )
        if re.search(
            r"^hc\.(step_through|explore|practice|choose_k|tanglegram)\(", cell.source, re.M
        ):
            text, picture = (output.data for output in cell.outputs[-2:])
            assert set(text) == {"text/plain", "text/html"}
            assert set(picture) == {"image/png"} or "hcteach-still" in picture["text/html"]


@each(LESSONS + SOLUTIONS)
def test_only_timings_escape_nbval(path):
    for cell in cells(path, "code"):
        assert "NBVAL" not in cell.source
        tags = [tag for tag in cell.metadata.get("tags", ()) if tag.startswith("nbval")]
        assert tags == [VARIES] * ("timeit(" in cell.source)


@each(LESSONS + SOLUTIONS)
def test_links_stay_among_the_notebooks_that_a_student_is_given(path):
    for cell in cells(path, "markdown"):
        for target in re.findall(r"\]\(([^)]+)\)", cell.source):
            assert (path.parent / target).resolve() in [lesson.resolve() for lesson in LESSONS]
