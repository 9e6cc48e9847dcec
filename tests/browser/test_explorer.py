"""hc.explore in JupyterLab, worked with the mouse."""

from itertools import pairwise
from pathlib import Path
from statistics import median

from playwright.sync_api import expect

from tests.browser.driving import shown

FILES = Path(__file__).parents[1] / "reading" / "files"


def dots(player):
    return shown(player, "points", ".s-point")


def centre(dot):
    box = dot.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def drag(page, start, end):
    page.mouse.move(*start)
    page.mouse.down()
    page.mouse.move(*end, steps=3)
    page.mouse.up()


def test_exploring(lab, page):
    player = lab.run("import hcteach as hc\nexplorer = hc.explore([0, 2, 5, 9])\nexplorer")
    explorer = page.locator(".hcteach-explorer")
    alert = explorer.get_by_role("alert")
    values = "print(explorer.data.values.ravel().round().tolist())"

    # A control keeps the step. A forbidden pair of choices says why.
    player.press("End")
    lab.python_prints("print(explorer.player.step)", "3")
    explorer.get_by_label("Linkage", exact=True).select_option("ward")
    expect(player).to_contain_text("Ward linkage")
    explorer.get_by_label("Metric", exact=True).select_option("manhattan")
    expect(alert).to_contain_text("Ward linkage cannot use")
    expect(player).to_be_hidden()
    explorer.get_by_label("Linkage", exact=True).select_option("single")
    expect(player).to_contain_text("single linkage, Manhattan distance", ignore_case=True)
    expect(player).to_have_attribute("data-step", "3")

    # Drag B from 2 to 4, add a point at 7, delete A.
    (zero, y), (nine, _) = centre(dots(player).nth(0)), centre(dots(player).nth(3))
    at = [(zero + (nine - zero) * value / 9, y) for value in range(10)]
    drag(page, at[2], at[4])
    lab.python_prints(values, "[0.0, 4.0, 5.0, 9.0]")
    page.mouse.click(*at[7])
    expect(dots(player)).to_have_count(5)
    expect(player).to_have_attribute("data-step", "4")
    drag(page, at[0], (zero, y - 60))  # off the line, which changes no value
    expect(player.locator(".s-point[transform]")).to_have_count(0)
    page.mouse.dblclick(*at[0])
    expect(dots(player)).to_have_count(4)
    lab.python_prints(values, "[4.0, 5.0, 9.0, 7.0]")
    explorer.get_by_role("button", name="Undo").click()
    expect(dots(player)).to_have_count(5)

    explorer.get_by_role("button", name="Type or paste").click()
    explorer.locator("textarea").fill("10, 1, 5")
    explorer.get_by_role("button", name="Use these numbers").click()
    lab.python_prints(values, "[10.0, 1.0, 5.0]")

    def open_file(name):
        with page.expect_file_chooser() as chooser:
            explorer.get_by_role("button", name="Open a file").click()
        chooser.value.set_files(FILES / name)

    open_file("excel_polish.csv")
    expect(player).to_contain_text("Łódź")
    open_file("typo_in_number.csv")
    expect(alert).to_contain_text("19.5o")
    explorer.get_by_role("button", name="Leave out such rows").click()
    expect(dots(player)).to_have_count(4)
    explorer.get_by_label("Columns").select_option("y")
    lab.python_prints("print(explorer.data.columns)", "('y',)")


def test_nothing_piles_up_in_the_page(lab, page):
    player = lab.run("import hcteach as hc\nexplorer = hc.explore([0, 2, 5, 9])\nexplorer")
    session = page.context.new_cdp_session(page)

    def after_changes(n, last):
        lab.python(
            f"for name in ['single', 'ward'] * {n // 2}: explorer.controls.linkage.value = name"
        )
        # Only a linkage that has not been shown before proves that the page has caught up.
        lab.python(f"explorer.controls.linkage.value = {last!r}")
        expect(player).to_contain_text(f"{last} linkage", ignore_case=True)
        for _ in range(3):  # what the last frame still held goes in a later round
            page.wait_for_timeout(300)
            session.send("HeapProfiler.collectGarbage")
        return session.send("Memory.getDOMCounters")

    # JupyterLab itself may add about 130 listeners, once. A leak would grow in every round.
    rounds = [(2, "median"), (200, "centroid"), (200, "weighted"), (200, "complete")]
    counts = [after_changes(n, last) for n, last in rounds]
    expect(player).to_have_count(1)
    for kind, bound in (("jsEventListeners", 100), ("nodes", 1000)):
        assert median(after[kind] - before[kind] for before, after in pairwise(counts)) < bound
