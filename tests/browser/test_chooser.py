import pytest
from playwright.sync_api import expect

import hcteach as hc
from tests.browser.driving import shown
from tests.validity.answers import SETS
from tests.validity.test_picks import ONE_MINUS_R


def click_k(player, panel, k):
    player.locator(f'[data-panel="{panel}"] [data-action="goto {k}"]').click()
    expect(player).to_have_attribute("data-step", str(k))


def painted(player, panel="points"):
    """The colour of each point, by its name."""
    return dict(
        shown(player, panel, ".s-point, .s-speck").evaluate_all(
            "dots => dots.map(dot => [dot.ariaLabel, getComputedStyle(dot).fill])"
        )
    )


@pytest.mark.parametrize("method", ["ward", "kmeans"])
def test_choosing_k_in_any_chart_shows_that_clustering(offline, tmp_path, method):
    data = SETS["usarrests"]()
    chooser = hc.choose_k(data, method)
    player = offline(chooser.save(tmp_path / "k.html"))
    expect(player).to_have_attribute("data-step", str(chooser.k))
    clicks = {"elbow": 4, "silhouette": 3, "gap": 1, "vote": 7}
    for panel, k in (clicks | {"dendrogram": 2} if method == "ward" else clicks).items():
        click_k(player, panel, k)
        colours = [painted(player)[label] for label in data.labels]
        assignments = chooser.result.candidates.assignments(k)
        assert len(set(zip(colours, assignments, strict=True))) == len(set(colours)) == k
        expect(player.locator(".hcteach-detail")).to_contain_text(f"The scores at k = {k}")
        assert shown(player, "widths", ".s-bar").count() == (50 if k > 1 else 0)
    player.press("ArrowRight")
    expect(player).to_have_attribute("data-step", str(k + 1))


def test_a_bar_shows_its_arithmetic_and_labels_stay_text(offline):
    labels = ["</script>", "$5_$", "<b>C", "علی"]
    result = hc.silhouette(hc.from_points([10, 1, 5, 9], labels=labels))
    player = offline(result.plot().scene)
    click_k(player, "silhouette", 2)
    shown(player, "widths", '.s-bar[data-action="detail 2 2"]').click()
    expect(player.locator(".hcteach-detail")).to_contain_text("The silhouette of <b>C")
    expect(player.locator(".hcteach-detail")).to_contain_text("(4.5 − 4) / 4.5 = 0.111")
    assert set(painted(player)) == set(labels)


def test_python_and_the_notebook_agree_on_k(lab):
    player = lab.run("import hcteach as hc\nchooser = hc.choose_k(hc.datasets.iris15())\nchooser")
    expect(player).to_have_attribute("data-step", lab.python("print(chooser.k)"))
    click_k(player, "gap", 4)
    lab.python_prints("print(chooser.k, chooser.assignments.max())", "4 4")
    click_k(player, "vote", 10)
    lab.python_prints("print(chooser.k)", "10")
    lab.python("chooser.k = 6")
    expect(player).to_have_attribute("data-step", "6")
    assert len(set(painted(player).values())) == 6


def test_a_page_says_what_ward_assumes(offline, tmp_path):
    player = offline(hc.choose_k(ONE_MINUS_R, "ward").save(tmp_path / "k.html"))
    expect(player.locator(".hcteach-remarks")).to_contain_text("Ward linkage assumes")
