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


def open_file(page, path):
    with page.expect_file_chooser() as chooser:
        page.get_by_role("button", name="Open a file").click()
    chooser.value.set_files(path)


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

    open_file(page, FILES / "excel_polish.csv")
    expect(player).to_contain_text("Łódź")
    open_file(page, FILES / "typo_in_number.csv")
    expect(alert).to_contain_text("19.5o")
    explorer.get_by_role("button", name="Leave out such rows").click()
    expect(dots(player)).to_have_count(4)
    explorer.get_by_label("Columns").select_option("y")
    lab.python_prints("print(explorer.data.columns)", "('y',)")


def test_clicks_mean_what_the_user_saw(lab, page, tmp_path):
    player = lab.run("import hcteach as hc\nexplorer = hc.explore()\nexplorer")
    labels = "print(*explorer.data.labels)"
    expect(dots(player)).to_have_count(9)
    player.scroll_into_view_if_needed()

    # Words are no place for a new point.
    for words in (".s-label", ".s-title", "text"):
        page.mouse.click(*centre(shown(player, "points", words).first))

    # The kernel stays busy until both double clicks are made.
    go = tmp_path / "go"
    page.evaluate(
        "code => void jupyterapp.shell.currentWidget.sessionContext.session.kernel"
        ".requestExecute({code})",
        f"import os, time\nwhile not os.path.exists({str(go)!r}): time.sleep(0.05)",
    )
    page.mouse.dblclick(*centre(dots(player).nth(0)))
    page.mouse.dblclick(*centre(shown(player, "points", ".s-label").filter(has_text="D")))
    expect(player).to_contain_text("Python has not answered")
    go.touch()
    lab.python_prints(labels, "B C E F G H I")
    expect(dots(player)).to_have_count(7)
    expect(player).not_to_contain_text("Python has not answered")

    # With no Python behind it, a dragged point goes back to its numbers.
    page.evaluate("() => jupyterapp.shell.currentWidget.sessionContext.restartKernel()")
    x, y = centre(dots(player).first)
    drag(page, (x, y), (x + 40, y - 40))
    expect(player).to_contain_text("run the cell again")
    expect(player.locator(".s-point[transform]")).to_have_count(0)


def test_files_of_any_size_and_the_jobs_of_their_columns(lab, page, tmp_path):
    player = lab.run("import hcteach as hc\nexplorer = hc.explore()\nexplorer")
    explorer = page.locator(".hcteach-explorer")
    large, huge, small = (tmp_path / f"{name}.csv" for name in ("large", "huge", "small"))
    large.write_text("x,y\n" + "".join(f"{i}.5,{i * i}{' ' * 50_000}\n" for i in range(220)))
    with huge.open("wb") as stream:
        stream.truncate(101_000_000)
    small.write_text("name,kg,cm\n<b>Rex,30,60\nTom,5,25\nFox,10,40")

    open_file(page, large)
    expect(dots(player).or_(shown(player, "points", ".s-speck"))).to_have_count(220)
    open_file(page, huge)
    expect(explorer.get_by_role("alert")).to_contain_text("the limit is 100 MB")
    open_file(page, small)
    table = explorer.locator(".hcteach-jobs")
    expect(table).to_contain_text("<b>Rex")

    table.get_by_label("cm").select_option("label")
    expect(table.get_by_label("name")).to_have_value("unused")
    lab.python_prints("print(*explorer.data.labels)", "60 25 40")
    table.get_by_label("kg").select_option("group")  # which would leave nothing to cluster
    expect(explorer.get_by_role("alert")).to_be_visible()
    expect(table.get_by_label("kg")).to_have_value("coordinate")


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
