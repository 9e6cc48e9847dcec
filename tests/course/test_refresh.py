import nbformat
from click.testing import CliRunner
from nbformat.v4 import new_code_cell, new_notebook

from hcteach.course.refresh import VARIES, main


def saved(path, *cells):
    nbformat.write(new_notebook(cells=list(cells)), path)
    return path


def test_a_player_is_stored_as_text_and_a_picture_and_twice_gives_the_same_bytes(tmp_path):
    path = saved(
        tmp_path / "lesson.ipynb",
        new_code_cell("import hcteach as hc, time\nhc.step_through([10, 1, 5, 9])"),
        new_code_cell("ax = hc.cluster([10, 1, 5, 9]).plot()"),
        new_code_cell("print(time.time())", metadata={"tags": [VARIES]}),
        new_code_cell(
            "from tqdm.auto import tqdm\nfor _ in tqdm('a', delay=0.01): time.sleep(0.2)"
        ),
    )
    assert "lesson.ipynb: refreshed" in CliRunner().invoke(main, [str(tmp_path)]).output
    first = path.read_bytes()
    assert "lesson.ipynb: unchanged" in CliRunner().invoke(main, [str(path)]).output
    assert path.read_bytes() == first

    notebook = nbformat.read(path, 4)
    player, plot, timing, progress = (cell.outputs for cell in notebook.cells)
    assert [set(output.data) for output in player] == [{"text/plain", "text/html"}, {"text/html"}]
    assert "data:image/svg+xml" in player[1].data["text/html"]
    assert "Run the cell" in player[0].data["text/html"]
    assert "4 points" in player[0].data["text/plain"]
    assert "image/png" in plot[0].data
    assert float(timing[0].text) > 0
    assert progress == []
    assert "widgets" not in notebook.metadata


def test_a_notebook_that_fails_is_left_as_it_was(tmp_path):
    path = saved(tmp_path / "broken.ipynb", new_code_cell("print(1)"), new_code_cell("1 / 0"))
    before = path.read_bytes()
    result = CliRunner().invoke(main, [str(path)])
    assert result.exit_code == 1
    assert "division by zero" in result.output
    assert path.read_bytes() == before


def test_a_still_of_many_marks_is_stored_as_a_small_png(tmp_path):
    cell = new_code_cell("import hcteach as hc\nhc.step_through(hc.datasets.iris())")
    path = saved(tmp_path / "lesson.ipynb", cell)
    assert CliRunner().invoke(main, [str(path)]).exit_code == 0
    assert set(nbformat.read(path, 4).cells[0].outputs[1].data) == {"image/png"}
    assert path.stat().st_size < 100_000
