"""The player on its offline page, with the network off."""

import itertools

import numpy as np
import pytest
from playwright.sync_api import expect

import hcteach as hc
from hcteach.render.page import page as page_of
from tests.browser.driving import colours_of, matrix_of, press, shown
from tests.foreign import english_in

AWKWARD = ["تهران", "Łódź", "Şırnak", "$5_$", "</script>", "<img src=x onerror=alert(1)>"]


@pytest.fixture
def play(offline):
    return lambda *args, **options: offline(hc.step_through(*args, **options).scene)


def partition(values):
    return sorted(tuple(i for i, v in enumerate(values) if v == kind) for kind in set(values))


def cell(player, says):
    return shown(player, "matrix", f'[aria-label^="{says}:"]')


def test_a_merge_has_three_beats(play, page):
    player = play([10, 1, 5, 9])
    assert matrix_of(player)[1][0] == ["0", "9", "5", "1"]

    press(player, "Forward")
    expect(player).to_have_attribute("data-beat", "Find")
    expect(player).to_have_attribute("data-step", "0")
    lit, smallest = shown(player, "matrix", ".s-smallest"), cell(player, "A to D")
    assert lit.locator("rect").get_attribute("x") == smallest.locator("rect").get_attribute("x")
    expect(shown(player, "dendrogram", ".s-branch")).to_have_count(0)

    press(player, "Forward")
    expect(player).to_have_attribute("data-step", "1")
    expect(shown(player, "dendrogram", ".s-height")).to_have_text("1")
    expect(shown(player, "points", ".s-band")).to_have_count(1)
    assert matrix_of(player)[0] == ["A", "B", "C", "D"]

    press(player, "Forward")
    rows = [["0", "8.5", "4.5"], ["8.5", "0", "4"], ["4.5", "4", "0"]]
    assert matrix_of(player) == (["AD", "B", "C"], rows)
    expect(shown(player, "matrix", ".s-changed")).to_have_count(4)
    expect(player.get_by_role("status")).to_contain_text("A and D become one row")


@pytest.mark.parametrize(("motion", "moving"), [("no-preference", True), ("reduce", False)])
def test_merges_are_animated_unless_the_reader_asks_for_calm(play, page, motion, moving):
    page.emulate_media(reduced_motion=motion)
    player = play([10, 1, 5, 9])
    animated = player.evaluate(
        """root => {
            for (const _ of [1, 2]) root.querySelector('[aria-label="Forward"]').click();
            return document.getAnimations().map(a => a.effect.target.getAttribute("class"));
        }"""
    )
    assert ({"s-band", "s-branch"} <= set(animated)) == moving
    assert bool(animated) == moving


def test_keys_clicker_and_slider(play, page):
    player = play(hc.datasets.iris15())
    presses = [
        ("Shift+ArrowRight", 1),
        ("PageDown", 1),
        ("PageDown", 2),
        ("PageUp", 1),
        ("End", 14),
        ("ArrowRight", 14),
        ("Shift+ArrowLeft", 13),
        ("Home", 0),
        ("ArrowLeft", 0),
    ]
    for key, step in presses:
        page.keyboard.press(key)
        expect(player).to_have_attribute("data-step", str(step))
    player.get_by_role("slider").fill("12")
    assert matrix_of(player)[0] == ["Se1 +4", "Ve1 +8", "Vi5"]


def test_play_runs_to_the_end_and_pause_holds(play, page):
    page.clock.install()
    player = play([10, 1, 5, 9])
    press(player, "Play")
    press(player, "Pause")
    paused = player.get_by_role("status").inner_text()
    page.clock.run_for(30_000)
    expect(player.get_by_role("status")).to_have_text(paused)
    player.get_by_label("Speed").select_option("10")
    press(player, "Play")
    page.clock.run_for(2_500)
    assert player.get_attribute("data-step") == "3"
    expect(player.get_by_role("button", name="Play")).to_be_visible()


def test_a_cell_shows_its_arithmetic_and_what_it_measures(play, page):
    player = play([10, 1, 5, 9])
    player.get_by_role("slider").fill("1")
    cell(player, "AD to C").click()
    expect(player.locator(".hcteach-detail")).to_contain_text("(1 × 5 + 1 × 4) / 2 = 4.5")
    assert shown(player, "points", ".s-measure").get_attribute("d").count("M") == 2
    page.keyboard.press("ArrowDown")
    expect(player.locator(".hcteach-detail")).to_contain_text("From B to C: 4")


def test_every_tied_cell_is_marked(play, page):
    player = play([0, 1, 2, 3], "single")
    press(player, "Forward")
    expect(shown(player, "matrix", ".s-smallest")).to_have_count(1)
    expect(shown(player, "matrix", ".s-tied")).to_have_count(2)
    expect(player.get_by_role("status")).to_contain_text("tie")


def test_pointing_at_a_cluster_lights_it_in_every_panel(play, page):
    player = play([10, 1, 5, 9])
    player.get_by_role("slider").fill("2")
    shown(player, "points", '[aria-label="D"]').hover()
    for panel in ("points", "dendrogram"):
        assert sorted(shown(player, panel, "text.is-lit").all_text_contents()) == ["A", "D"]
    assert shown(player, "matrix", ".s-header.is-lit").all_text_contents() == ["AD", "AD"]
    page.mouse.move(0, 0)
    expect(player.locator(".is-lit")).to_have_count(0)


def test_the_cut_is_dragged_or_typed(play, page):
    data = hc.datasets.iris15()
    tree = hc.cluster(data)
    player = play(data)
    press(player, "End")
    grip = player.locator(".hcteach-grip").bounding_box()
    tick = shown(player, "dendrogram", "text").get_by_text("1.5", exact=True).bounding_box()
    page.mouse.move(grip["x"] + 60, grip["y"] + grip["height"] / 2)
    page.mouse.down()
    page.mouse.move(grip["x"] + 60, tick["y"] + tick["height"] / 2, steps=5)
    page.mouse.up()
    expect(player).to_have_attribute("data-k", "3")
    assert partition(colours_of(player)) == partition(tree.cut(height=1.5).tolist())

    player.get_by_label("Number of clusters").fill("5")
    assert partition(colours_of(player)) == partition(tree.cut(k=5).tolist())
    assert colours_of(player, "dendrogram") == colours_of(player)
    assert len(matrix_of(player)[0]) == 5
    press(player, "Back")
    expect(player).to_have_attribute("data-k", "")


@pytest.mark.parametrize("divisive", [False, True])
def test_the_k_box_and_the_cut_agree_after_every_key(offline, divisive):
    run = hc.step_through(hc.datasets.iris15(), divisive=divisive)
    player = offline(run.scene)
    box = player.get_by_label("Number of clusters")
    typed = {
        "16": "15",
        "15": "15",
        "159": "15",
        "0": "",
        "05": "5",
        "-3": "3",
        "2.5": "2",
        "e": "",
    }
    for keys, k in typed.items():
        box.fill("")
        for key in keys:
            box.press(key)
            assert box.evaluate("box => box.validity.valid"), keys
            assert box.input_value() == player.get_attribute("data-k"), keys
        assert box.input_value() == k
        if k:
            expect(player.get_by_role("status")).to_contain_text(f"{k} clusters")
        if k and int(k) <= 8:  # beyond that, colours repeat
            assert partition(colours_of(player)) == partition(run.tree.cut(k=int(k)).tolist())


def test_too_large_a_k_becomes_the_largest(play, page):
    player = play(hc.datasets.iris())
    box = player.get_by_label("Number of clusters")
    box.press_sequentially("200")
    expect(box).to_have_value("150")
    expect(player).to_have_attribute("data-k", "150")
    box.fill("3")
    box.fill("1000")  # as pasting does
    expect(box).to_have_value("150")
    expect(player).to_have_attribute("data-k", "150")


def test_nothing_moves_from_one_frame_to_the_next(play, page):
    player = play(hc.datasets.iris15(), "ward")
    fixed = player.locator(".hcteach-panel, .hcteach-transport > *, .hcteach-remarks, .s-point")
    measure = "all => JSON.stringify(all.map(element => element.getBoundingClientRect()))"
    start = fixed.evaluate_all(measure)
    for _ in range(42):
        page.keyboard.press("ArrowRight")
        assert fixed.evaluate_all(measure) == start


SMALL = [name for name, make in hc.datasets.BUILT_IN.items() if len(make()) <= 20]


@pytest.mark.parametrize("name", SMALL)
def test_labels_neither_overlap_nor_clip(play, page, name):
    page.emulate_media(reduced_motion="reduce")
    data = hc.datasets.BUILT_IN[name]()
    player = play(data, metric="gower" if data.categories else "euclidean")
    for step in range(len(data)):
        player.get_by_role("slider").fill(str(step))
        for panel in ("points", "dendrogram", "matrix"):
            texts = shown(player, panel, "text:not(.s-ghost *)").evaluate_all(
                """texts => texts.map(text => {
                    const box = text.getBoundingClientRect();
                    const panel = text.ownerSVGElement.getBoundingClientRect();
                    return [text.textContent, box.left - panel.left, box.top - panel.top,
                            panel.right - box.right, panel.bottom - box.bottom, box.toJSON()];
                })"""
            )
            assert [text for text, *margins, _ in texts if min(margins) < -1] == []
            for (first, *_, a), (second, *_, b) in itertools.combinations(texts, 2):
                across = min(a["right"], b["right"]) - max(a["left"], b["left"])
                down = min(a["bottom"], b["bottom"]) - max(a["top"], b["top"])
                assert min(across, down) < 1.5, (step, first, second)


def test_labels_stay_text(play, page):
    player = play(hc.from_points([1, 2, 4, 8, 16, 32], labels=AWKWARD))
    dots = shown(player, "points", ".s-point")
    assert dots.evaluate_all("dots => dots.map(dot => dot.ariaLabel)") == AWKWARD
    assert matrix_of(player)[0][:5] == AWKWARD[:5]
    press(player, "End")
    press(player, "Back")
    expect(player.get_by_role("status")).to_contain_text(AWKWARD[-1])
    expect(page.locator("img")).to_have_count(0)


def test_it_fits_a_laptop_and_stacks_on_a_phone(play, page):
    page.set_viewport_size({"width": 1366, "height": 650})  # 768, less the browser's own bars
    player = play(hc.datasets.iris15())
    overflow = "[document.body.scrollWidth - innerWidth, document.body.scrollHeight - innerHeight]"
    assert max(page.evaluate(overflow)) <= 0
    page.set_viewport_size({"width": 390, "height": 800})
    boxes = [panel.bounding_box() for panel in player.locator(".hcteach-panel").all()]
    assert all(a["y"] + a["height"] <= b["y"] + 1 for a, b in itertools.pairwise(boxes))
    assert page.evaluate(overflow)[0] <= 0


def test_themes_and_full_screen(play, page):
    page.emulate_media(color_scheme="dark")
    player = play([10, 1, 5, 9])
    expect(player).to_have_css("background-color", "rgb(21, 25, 31)")
    press(player, "Light or dark")
    expect(player).to_have_css("background-color", "rgb(255, 255, 255)")
    press(player, "Full screen")
    expect(page.locator(".hcteach-player:fullscreen")).to_have_count(1)
    page.keyboard.press("PageDown")
    expect(player).to_have_attribute("data-beat", "Find")


def test_tabs_switch_linkage_and_keep_the_step(offline):
    scenes = [hc.step_through([10, 1, 5, 9], name).scene for name in ("single", "complete")]
    player = offline(*scenes)
    player.get_by_role("slider").fill("1")
    assert matrix_of(player)[1][0] == ["0", "8", "4"]
    press(player, "complete")
    expect(player.locator(".hcteach-title")).to_contain_text("complete")
    assert matrix_of(player)[1][0] == ["0", "9", "5"]


def test_a_heat_map_shows_the_level_and_gives_way_to_numbers(play, page):
    data = hc.datasets.usarrests()
    player = play(data)
    player.get_by_role("slider").fill("30")
    greens = player.locator("canvas").evaluate(
        "c => [...c.getContext('2d').getImageData(0, 0, 50, 50).data.filter((_, i) => i % 4 == 1)]"
    )
    level, tree = list(hc.agglomerate(data))[30], hc.cluster(data)
    rows = tree.cut(k=20)[tree.order] - 1
    assert np.corrcoef(greens, level.distances[np.ix_(rows, rows)].ravel())[0, 1] > 0.99
    press(player, "Last ten")
    expect(player.locator("canvas")).to_be_hidden()
    assert len(matrix_of(player)[0]) == 11


def test_thin_branches_take_their_clusters_colours_and_light_up(play, page):
    player = play(hc.datasets.spiral(), "single")
    player.get_by_label("Number of clusters").fill("2")
    twigs = shown(player, "dendrogram", ".s-twig").evaluate_all(
        """paths => paths.map(path =>
            [getComputedStyle(path).stroke, path.getAttribute("d").split("M").length - 1])"""
    )
    branches = {colour: count for colour, count in twigs if count}
    assert sorted(branches.values()) == [1, 74, 74]
    assert set(colours_of(player)) < set(branches)

    strip = player.locator('[data-panel="dendrogram"] [data-style="strip"]').bounding_box()
    page.mouse.move(strip["x"] + 20, strip["y"] + 4)
    expect(shown(player, "points", ".is-lit[data-cluster]")).to_have_count(75)


def test_three_thousand_points_play(play, page):
    player = play(hc.datasets.blobs(3, n=3000))
    press(player, "Play")
    page.wait_for_function("document.querySelector('.hcteach-player').dataset.step > 20")
    player.get_by_role("slider").fill("2997")
    assert len(set(colours_of(player))) == len(matrix_of(player)[0]) == 3


def test_the_page_for_fifteen_irises_is_small():
    assert len(page_of([hc.step_through(hc.datasets.iris15()).scene]).encode()) < 300_000


def test_the_controls_get_every_word_from_python(foreign, play, page):
    player = play([0, 1, 2, 3], "single")
    read_all = """root => [root, ...root.querySelectorAll("*")].flatMap(element => [
        element.children.length ? "" : element.textContent,
        ...["title", "aria-label", "aria-description", "aria-valuetext"].map(
            name => element.getAttribute(name) ?? ""),
    ]).concat(root.innerText)"""
    said = [page.locator("noscript").text_content()]
    for key in ("Space", "Space", "End"):
        page.keyboard.press(key)
        said += player.evaluate(read_all)
    player.get_by_role("spinbutton").fill("2")  # No level line gives this cut.
    said += player.evaluate(read_all)
    assert english_in(*said) == set()
    assert {"Паусе", "Форшард", "↕ драг то цут"} <= set(said)
    controls = player.locator("button, input, select")
    assert all(controls.evaluate_all("all => all.map(control => control.ariaLabel)"))
