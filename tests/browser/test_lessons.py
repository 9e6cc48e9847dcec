"""A student works through a lesson in JupyterLab."""

from playwright.sync_api import expect

from tests.browser.driving import matrix_of, press


def answer(page, exercise, text):
    """Types `text` in place of the three dots, runs the cell, and returns its output."""
    cell = page.locator(".jp-CodeCell", has_text=f'course.check("{exercise}"')
    cell.locator(".cm-line").first.click()
    for key in ("End", "Shift+Home"):
        page.keyboard.press(key)
    page.keyboard.type(f"answer = {text}")
    page.keyboard.press("Shift+Enter")
    return cell.locator(".jp-OutputArea")


def test_the_lesson_on_linkages_reads_then_plays_then_marks(lab, page):
    lab.open("03-linkages.ipynb")
    expect(page.locator(".jp-OutputArea img")).to_have_count(3)
    lab.run_all()
    players = page.locator(".hcteach-player[data-step]")
    expect(players).to_have_count(3)

    houses = players.first
    for _ in ("Find", "Merge", "Update"):
        press(houses, "Forward")
    expect(houses).to_have_attribute("data-beat", "Update")
    assert matrix_of(houses)[1][0] == ["0", "3", "7"]
    page.get_by_label("Linkage", exact=True).select_option("complete")
    expect(houses).to_contain_text("houses: complete linkage")
    assert matrix_of(houses)[1][0] == ["0", "5", "9"]

    expect(answer(page, "3.1", 7)).to_contain_text("Not right yet. That is the nearest pair")
    expect(answer(page, "3.1", 8)).to_contain_text("Correct.")
