import re

import pytest
from playwright.sync_api import expect

from hcteach.render.worksheets import write_worksheets
from tests.browser.driving import matrix_of, press, shown


@pytest.mark.parametrize("last_pick", ["mouse", "keys"])
def test_a_whole_run_with_wrong_turns(lab, last_pick):
    player = lab.run("import hcteach as hc\nrun = hc.practice([10, 1, 5, 9], 'single')\nrun")
    reply = player.locator(".hcteach-detail")

    def cell(name):
        return player.locator(f'.s-cell[aria-label^="{name}:"]')

    def answer(name, text):
        expect(player.get_by_role("textbox", name=name)).to_be_focused()
        lab.page.keyboard.type(text)
        lab.page.keyboard.press("Enter")

    expect(player).to_contain_text("Which two clusters merge next?")
    cell("A to B").click()
    expect(reply).to_contain_text("farthest pair")
    expect(shown(player, "dendrogram", ".s-branch")).to_have_count(0)

    player.locator('[data-panel="points"] .s-point[aria-label="A"]').click()
    expect(player).to_contain_text("A is selected")
    player.locator('[data-panel="points"] .s-point[aria-label="D"]').click()
    expect(player).to_have_attribute("data-step", "1")
    answer("AD to B", "9")
    expect(reply).to_contain_text("complete linkage")
    answer("AD to B", "dd")  # in JupyterLab, these two keys delete a cell
    expect(reply).to_contain_text("not a number")
    answer("AD to B", "8,0")
    answer("AD to C", "8/2")
    expect(cell("AD to B")).to_have_text("8")
    assert matrix_of(player) == (["AD", "B", "C"], [list("084"), list("804"), list("440")])

    cell("B to C").click()  # the tied pair that hcteach would not take
    expect(reply).to_contain_text("It was a tie")
    press(player, "Hint")
    expect(reply).to_contain_text("min(d(B, AD), d(C, AD))")
    press(player, "Show me")
    expect(reply).to_contain_text("min(8, 4) = 4")
    expect(cell("AD to BC")).to_be_visible()
    if last_pick == "mouse":
        cell("AD to BC").click()
    else:
        player.press("ArrowUp")  # the last thing that can be picked is the one cell
        player.press("Enter")

    expect(reply).to_contain_text("3 of 6 answers were right the first time")
    expect(reply).to_contain_text("Read again: Every linkage merges the closest pair")
    expect(shown(player, "dendrogram", ".s-branch")).to_have_count(3)
    assert lab.python("print(run.finished, run.summary.answered)") == "True 6"


@pytest.mark.parametrize("paper", ["A4", "Letter"])
def test_each_worksheet_prints_on_one_page(page, tmp_path, paper):
    for options in ({}, {"n": 6}, {"linkage": "ward", "tie": True}, {"linkage": "ward", "n": 6}):
        written = write_worksheets(tmp_path / "s.html", 3, overwrite=True, **options)
        page.goto(written.sheets.as_uri())
        assert len(re.findall(rb"/Type /Page\b", page.pdf(format=paper))) == 3
