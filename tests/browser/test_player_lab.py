"""The player in a real JupyterLab."""

import ipywidgets
import nbformat
import pytest
from nbconvert import HTMLExporter
from playwright.sync_api import expect

import hcteach as hc
from tests.browser.driving import colours_of, matrix_of, press, shown

LINE = "import hcteach as hc\nplayer = hc.step_through([10, 1, 5, 9])\nplayer"


def assert_panels_show(player, level):
    expect(player).to_have_attribute("data-step", str(level.step))
    names, rows = matrix_of(player)
    assert names == list(level.names)
    assert abs(level.distances - [[float(cell) for cell in row] for row in rows]).max() < 0.0051
    assert shown(player, "dendrogram", ".s-branch").count() == level.step
    assert shown(player, "points", ".s-band").count() == level.step
    colours = colours_of(player)
    assert colours_of(player, "dendrogram") == colours
    worn = [{colours[row] for row in cluster} for cluster in level.clusters if len(cluster) > 1]
    assert all(len(colour) == 1 for colour in worn)
    assert len(set().union(*worn)) == len(worn)


def test_lesson_one_steps_to_the_end_and_back(lab, page):
    lab.open("01-merging.ipynb")
    lab.run_all()
    for data, title in ((hc.datasets.line(), "line"), (hc.datasets.iris15(), "iris15")):
        player = page.locator(f'.hcteach-player[data-step][aria-label^="{title}: average"]').first
        levels = list(hc.agglomerate(data))
        assert_panels_show(player, levels[0])
        for level in levels[1:]:
            for _ in ("Find", "Merge", "Update"):
                press(player, "Forward")
            assert_panels_show(player, level)
        for level in levels[-2::-1]:
            page.keyboard.press("Shift+ArrowLeft")
            assert_panels_show(player, level)


def test_step_and_cut_travel_both_ways_and_players_keep_apart(lab, page):
    players = lab.run(LINE, "hc.step_through([10, 1, 5, 9], 'complete')")
    expect(players).to_have_count(2)
    first, second = players.all()
    lab.python("player.step = 2")
    expect(first).to_have_attribute("data-step", "2")
    first.get_by_label("Number of clusters").fill("3")
    lab.python_prints("print(player.step, player.k, player.assignments)", "3 3 [1 2 3 1]")
    lab.python("player.step = 1")
    expect(first).to_have_attribute("data-k", "")
    lab.python("player.k = 2")
    expect(first.get_by_role("status")).to_contain_text("2 clusters")
    expect(second).to_have_attribute("data-step", "0")


def test_it_plays_while_the_kernel_is_busy_and_jupyter_hears_no_keys(lab, page, tmp_path):
    player = lab.run(LINE, "pass").first
    flag = tmp_path / "free"
    page.evaluate(
        """code => { jupyterapp.shell.currentWidget.sessionContext.session.kernel
                         .requestExecute({code}); }""",
        f"import os, time\nwhile not os.path.exists({str(flag)!r}): time.sleep(0.05)",
    )
    player.locator(".hcteach-title").click()
    page.keyboard.type("ddx")
    for key in ("End", "Home", "PageDown", "PageDown"):
        page.keyboard.press(key)
    expect(player).to_have_attribute("data-beat", "Merge")
    expect(page.locator(".jp-Notebook .jp-Cell")).to_have_count(2)

    flag.touch()
    lab.python_prints("print(player.step)", "1")
    expect(player).to_have_attribute("data-beat", "Merge")


def test_a_saved_notebook_keeps_a_picture(lab, page):
    player = lab.run(LINE).first
    expect(player).to_be_visible()
    expect(page.locator(".hcteach-still")).to_be_attached()
    expect(page.locator(".hcteach-still")).to_be_hidden()
    lab.command("docmanager:save")
    name = page.evaluate("jupyterapp.shell.currentWidget.context.path")

    notebook = nbformat.read(lab.folder / name, 4)
    assert "hcteach-still" in notebook.cells[0].outputs[1].data["text/html"]
    assert "widgets" not in notebook.metadata
    assert "data:image/svg+xml;base64" in HTMLExporter().from_notebook_node(notebook)[0]

    lab.stop_kernels()
    lab.open(name)
    expect(page.locator(".hcteach-still")).to_be_visible()

    # A notebook from someone else is not trusted, so Jupyter cleans its outputs.
    notebook.cells[0].source += "  # changed"
    nbformat.write(notebook, lab.folder / f"sent-{name}")
    lab.open(f"sent-{name}")
    assert not page.evaluate("jupyterapp.shell.currentWidget.content.widgets[0].model.trusted")
    expect(page.locator(".hcteach-still")).to_be_visible()
    expect(page.locator(".hcteach-still")).not_to_have_js_property("naturalWidth", 0)
    if ipywidgets.__version__.startswith("7."):  # it also logs each widget that has no kernel
        page.problems = [said for said in page.problems if "widget model not found" not in said]


def test_an_exception_in_the_kernel_is_not_taken_for_output(lab):
    lab.run("x = 1")
    with pytest.raises(AssertionError, match=r"AttributeError.*_gone"):
        lab.python("print(x._gone)")
    lab.python_prints("print(x)", "1")


def test_rerunning_a_cell_leaves_nothing_behind(lab, page):
    count = "print(len(get_ipython().kernel.comm_manager.comms))"
    players = lab.run(LINE, "player")
    expect(players).to_have_count(2)
    before = lab.python(count)
    for _ in range(4):
        lab.run_all()
    assert lab.python(count) == before

    # The second cell alone: the player that it let go of is shown again, and still listens.
    lab.python("other = hc.step_through([1, 2, 4]); player = other")
    for _ in range(2):
        page.evaluate("jupyterapp.shell.currentWidget.content.activeCellIndex = 1")
        lab.command("notebook:run-cell")
    lab.python("other.step = 2")
    expect(players.nth(1)).to_have_attribute("data-step", "2")
    expect(players.first).to_have_attribute("data-step", "0")


def test_interrupting_a_long_call_leaves_the_kernel_usable(lab, page, tmp_path):
    player = lab.run(LINE).first
    started = tmp_path / "started"
    page.evaluate(
        """code => { jupyterapp.shell.currentWidget.sessionContext.session.kernel
                         .requestExecute({code, stop_on_error: false}); }""",
        f"open({str(started)!r}, 'w').close()\n"
        "try: hc.gap(hc.datasets.noise(n=2000), references=1000)\n"
        "except KeyboardInterrupt: outcome = 'interrupted'",
    )
    while not started.exists():
        page.wait_for_timeout(100)
    page.wait_for_timeout(1500)
    lab.command("notebook:interrupt-kernel")
    lab.python_prints("print(outcome, hc.cluster([10, 1, 5, 9]).heights[-1])", "interrupted 6.5")
    lab.python("player.step = 2")
    expect(player).to_have_attribute("data-step", "2")


def test_shift_enter_still_runs_cells_and_leaves_the_player_in_sight(lab, page):
    player = lab.run("print('\\n' * 40)", LINE, "print('\\n' * 40)").first
    active = "jupyterapp.shell.currentWidget.content.activeCellIndex"
    press(player, "Forward")
    page.keyboard.press("Shift+Enter")
    page.wait_for_function(f"{active} === 2")
    expect(player).to_have_attribute("data-beat", "")
    expect(player).to_be_in_viewport(ratio=0.95)
