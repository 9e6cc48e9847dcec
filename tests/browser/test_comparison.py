from playwright.sync_api import expect

import hcteach as hc
from tests.browser.driving import colours_of, press, shown


def caption(player):
    return player.locator(".hcteach-caption")


def test_all_methods_step_together_and_jump_to_where_they_part(offline, tmp_path):
    lab = hc.compare(hc.datasets.houses(), ["single", "complete"], ["euclidean"], k=2)
    player = offline(lab.save(tmp_path / "houses.html"))
    expect(player).to_have_attribute("data-k", "2")
    press(player, "Start")
    press(player, "Forward")
    assert [shown(player, f"tree-{i}", ".s-branch").count() for i in (0, 1)] == [1, 1]
    assert colours_of(player, "points-0") == colours_of(player, "points-1")

    press(player, "single ≠ complete")
    expect(player).to_have_attribute("data-step", "2")
    expect(caption(player)).to_contain_text("Single merges AB and C at 3, before C and D at 4.")
    expect(player.get_by_role("row", name="complete C and D 5 4")).to_be_visible()
    (a, b, c, d), (a2, b2, c2, d2) = (colours_of(player, f"points-{i}") for i in (0, 1))
    assert a == b == c == a2 == b2 != c2 == d2 != d


def test_one_k_cuts_every_tree_and_changes_the_tables(offline, page, tmp_path):
    lab = hc.compare(hc.datasets.iris_petals(), shuffles=3)
    player = offline(lab.save(tmp_path / "petals.html"))
    expect(player.get_by_role("row", name="single 50/99/1 0.566")).to_be_visible()
    assert colours_of(player, "points-2") == colours_of(player, "points-4")  # average, centroid
    assert len({colours_of(player, f"points-{i}")[0] for i in range(8)}) == 1  # setosa
    k = player.get_by_label("Number of clusters")
    assert k.bounding_box()["y"] + k.bounding_box()["height"] < page.viewport_size["height"]

    k.fill("5")
    expect(player.get_by_text("iris petals, cut at k = 5")).to_be_visible()
    expect(player.get_by_text("iris petals, cut at k = 3")).to_be_hidden()
    for i, colouring in enumerate(lab.scene.colourings):
        painted = shown(player, f"points-{i}", ".s-speck").evaluate_all(
            "dots => dots.map(dot => Number(dot.dataset.colour))"
        )
        assert painted == colouring.at(145)[:150]


def test_on_a_phone_each_dendrogram_stands_under_its_points(offline, page):
    page.set_viewport_size({"width": 400, "height": 800})
    player = offline(hc.compare(hc.datasets.houses(), ["single", "complete"]).scene)
    names = ("points-0", "tree-0", "points-1", "tree-1")
    tops = [player.locator(f'[data-panel="{name}"]').bounding_box()["y"] for name in names]
    assert tops == sorted(set(tops))


def test_labels_stay_text(offline, tmp_path):
    nasty = ["</script>", "<img src=x onerror=alert(1)>", "$5_$", "علی"]
    data = hc.from_points([0, 2, 5, 9], labels=nasty, groups=nasty[:2] * 2)
    player = offline(hc.compare(data, ["single", "complete"]).save(tmp_path / "nasty.html"))
    expect(player.get_by_role("columnheader", name=nasty[1], exact=True)).to_be_visible()
    assert player.locator("img").count() == 0


def test_dianas_splinter_group_forms_point_by_point(offline):
    player = offline(hc.step_through([0, 6, 10, 15], "diana").scene)
    for _ in range(3):
        press(player, "Forward")
    expect(caption(player)).to_contain_text("B is 6.5 from the rest, but only 6")
    assert shown(player, "points", ".s-badge").count() == 2
    shown(player, "matrix", '[aria-label="C, gain: −5.5"]').click()
    expect(player.locator(".hcteach-detail")).to_contain_text("To B, D: (4 + 5) / 2 = 4.5")

    player.press("Shift+ArrowRight")
    expect(player).to_have_attribute("data-step", "1")
    a, b, c, d = colours_of(player)
    assert a == b != c == d
    assert shown(player, "dendrogram", ".s-branch").count() == 1
    player.get_by_label("Number of clusters").fill("3")
    assert len(set(colours_of(player))) == 3


def test_in_jupyterlab_python_follows_the_comparison_and_flips_the_tanglegram(lab):
    players = lab.run(
        "import hcteach as hc\nlab = hc.compare([0, 2, 5, 9], ['single', 'complete'])\nlab",
        "tangle = lab.tanglegram('complete', 'complete')\ntangle",
    )
    expect(players).to_have_count(2)
    comparison, tangle = players.all()
    press(comparison, "single ≠ complete")
    lab.python_prints("print(lab.step, lab.k)", "2 None")

    shown(tangle, "right", '[aria-label="Flip ABCD"]').click()
    expect(caption(tangle)).to_contain_text("4 crossings")
    lab.python_prints("print(tangle.right.order.tolist())", "[2, 3, 0, 1]")
    press(tangle, "Undo all flips")
    expect(caption(tangle)).to_contain_text("0 crossings")


def test_a_tree_that_no_level_line_cuts_says_so_and_draws_none(offline, tmp_path):
    lab = hc.compare(hc.datasets.spiral(), ["single", "median"], k=2)
    player = offline(lab.save(tmp_path / "spiral.html"))
    single, median = (player.locator(f"[data-panel=tree-{i}] .hcteach-cut") for i in (0, 1))
    expect(single.locator(".s-cut")).not_to_have_css("display", "none")
    expect(median.locator(".s-cut")).to_have_css("display", "none")
    expect(median.get_by_text("no level line gives this cut")).to_be_visible()
