"""The site in a browser: from a folder with the network off, and from a plain web server."""

import shutil
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import unquote

import nbformat
import pytest
from playwright.sync_api import expect

from hcteach.lab import course_folder
from hcteach.site.building import build_site
from tests.browser.driving import matrix_of, press
from tests.site.notebooks import code, text, write

NAMES = ["<img src=x onerror=alert(1)>", "</script>", "$a$"]


@pytest.fixture(scope="module")
def course(browser, tmp_path_factory):
    return build_site(tmp_path_factory.mktemp("course"))


@pytest.fixture(scope="module")
def own(browser, tmp_path_factory):
    """A lecturer's lesson, with every widget that needs a kernel."""
    folder = tmp_path_factory.mktemp("own")
    write(
        folder / "lessons/week 1.ipynb",
        text(r"# Week 1" + "\n" + r"$$\frac{top}{bottom}$$"),
        text("Press Shift + Enter.", "jupyter-only"),
        code("import hcteach as hc, ipywidgets\nhouses = [0, 2, 5, 9]"),
        code("hc.explore(houses, linkage='single', metric='manhattan')"),
        code("hc.practice(houses)"),
        code("hc.tanglegram(hc.cluster(houses))"),
        code("hc.step_through(houses, k=3)"),
        code(f"data = hc.from_points([1, 2, 4], labels={NAMES})"),
        code("display(data, hc.step_through(data))"),
        code("ipywidgets.IntSlider()"),
    )
    return build_site(folder / "site", folder / "lessons").index.with_name("week 1.html")


def visit(page, path):
    page.context.set_offline(True)
    page.goto(path.as_uri())
    players = page.locator(".hcteach-player[data-step]")
    expect(players).to_have_count(page.locator(".hcteach-embed").count())
    return players


def test_a_student_plays_lesson_1_with_the_network_off(page, course):
    visit(page, course.index)
    page.get_by_role("link", name="1. Merging").click()
    first, second = (page.locator(".hcteach-player[data-step]").nth(i) for i in (0, 1))
    for _ in range(3):
        press(first, "Forward")
    expect(first).to_have_attribute("data-step", "1")
    expect(second).to_have_attribute("data-step", "0")
    assert matrix_of(first) == (
        ["AD", "B", "C"],
        [["0", "8.5", "4.5"], ["8.5", "0", "4"], ["4.5", "4", "0"]],
    )


def test_every_page_of_the_course_works_and_fits_a_phone(page, course):
    assert course.notes == []
    notebooks = sorted(course_folder().glob("*.ipynb"))
    page.set_viewport_size({"width": 360, "height": 740})
    for notebook, following in zip(notebooks, [*notebooks[1:], None], strict=True):
        players = visit(page, course.index.with_name(f"{notebook.stem}.html"))
        # The notebook keeps a picture with no text for each player.
        outputs = [o for cell in nbformat.read(notebook, 4).cells for o in cell.get("outputs", ())]
        assert players.count() == sum("text/plain" not in o.data for o in outputs if "data" in o)
        assert page.evaluate("document.documentElement.scrollWidth") == 360, notebook.name
        assert page.evaluate("[...document.images].every(image => image.naturalWidth)")
        assert "$" not in "".join(page.locator(".prose").all_inner_texts())
        links = page.locator("a[href]").evaluate_all("all => all.map(a => a.getAttribute('href'))")
        files = {unquote(link.partition("#")[0]) for link in links if ":" not in link} - {""}
        assert [name for name in files if not (course.index.parent / name).is_file()] == []
        assert following is None or f"{following.stem}.html" in files
    assert not (course.index.parent / "solutions").exists()


def test_widgets_that_need_a_kernel_show_what_they_can_and_say_the_rest(page, own):
    players = visit(page, own)
    explorer, practice, tanglegram, cut = (players.nth(i) for i in range(4))
    explorer.press("End")
    press(explorer, "complete")
    expect(explorer.locator(".hcteach-title")).to_contain_text("complete linkage, Manhattan")
    expect(explorer).to_have_attribute("data-step", "3")
    tabs = explorer.locator(".hcteach-tabs button").all_inner_texts()
    assert tabs == ["single", "complete", "average", "weighted", "ward.D"]
    for player in (explorer, practice, tanglegram):
        expect(
            player.locator('[data-action^="pick"], .hcteach-buttons *, .is-editable')
        ).to_have_count(0)
    assert matrix_of(practice)[1][0] == ["0", "2", "5", "9"]
    expect(cut).to_have_attribute("data-k", "3")
    expect(page.get_by_role("link", name="open this lesson in Jupyter")).to_have_count(4)
    expect(page.get_by_text("Shift + Enter")).to_have_count(0)


def test_formulas_are_drawn_and_names_stay_text(page, own):
    visit(page, own)
    top, bottom = (part.bounding_box() for part in page.locator("mfrac > *").all())
    assert top["y"] + top["height"] <= bottom["y"]
    assert page.locator(".output td:first-child").all_inner_texts() == NAMES
    expect(page.locator("img")).to_have_count(0)


def test_page_and_players_share_one_theme(page, own):
    page.emulate_media(color_scheme="dark")
    player = visit(page, own).first
    for theme, paper in [("dark", "rgb(21, 25, 31)"), ("light", "rgb(255, 255, 255)")]:
        expect(page.locator("body")).to_have_css("background-color", paper)
        expect(player).to_have_attribute("data-theme", theme)
        page.locator("#theme").click()
    page.locator("#theme").click()
    expect(visit(page, own).first).to_have_attribute("data-theme", "light")


def test_one_page_alone_plays_from_a_web_server(page, own, tmp_path):
    shutil.copy(own, tmp_path / "lesson.html")
    handler = partial(SimpleHTTPRequestHandler, directory=tmp_path)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            page.goto(f"http://127.0.0.1:{server.server_port}/lesson.html")
            player = page.locator(".hcteach-player[data-step]").first
            press(player, "End")
            expect(player).to_have_attribute("data-step", "3")
        finally:
            server.shutdown()
