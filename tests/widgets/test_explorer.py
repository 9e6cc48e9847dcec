"""The explorer's widgets mirror the activity. They are worked here as the browser works them."""

import gc
import random

import ipywidgets
import pytest
from scipy.cluster.hierarchy import linkage

import hcteach as hc
from hcteach.scenes.scene import Scene


def upload(explorer, name, content):
    for first, piece in ((True, content[:5]), (False, content[5:])):
        message = {"name": name, "size": len(content), "first": first, "last": not first}
        explorer.controls.upload._handle_custom_msg(message, [memoryview(piece)])


def ways_out(explorer):
    return [button for button in explorer._ways_out.children if button.layout.display is None]


def test_each_control_changes_the_tree_and_keeps_the_step():
    explorer = hc.explore(hc.datasets.iris15())
    explorer.player.step = 5
    controls = explorer.controls
    controls.dataset.value = "usarrests"
    assert controls.columns.value == ("Murder", "Assault", "UrbanPop", "Rape")
    controls.columns.value = ("Murder", "Rape")
    controls.linkage.value = "complete"
    controls.metric.value = "manhattan"
    controls.scale.value = True
    x = hc.datasets.usarrests().standardized().values[:, [0, 3]]
    assert explorer.tree.heights == pytest.approx(linkage(x, "complete", "cityblock")[:, 2])
    controls.linkage.value = "DIANA"
    assert (explorer.player.tree.divisive, explorer.player.step) == (True, 5)


def test_the_cut_stays_when_the_data_change():
    explorer = hc.explore(hc.datasets.iris15())
    explorer.player.k = 3
    explorer.controls.dataset.value = "usarrests"
    assert (explorer.player.step, explorer.player.k) == (49, 3)


def test_a_forbidden_combination_shows_its_reason_and_its_ways_out_in_place_of_the_player():
    explorer = hc.explore(linkage="ward")
    explorer.player.step = 4
    explorer.controls.metric.value = "manhattan"
    assert "Ward linkage cannot use" in explorer._alert.value
    assert explorer.player.layout.display == "none"
    ways_out(explorer)[1].click()
    assert (explorer.controls.linkage.value, ways_out(explorer)) == ("average", [])
    assert (explorer.player.layout.display, explorer.player.step) == (None, 4)


def test_an_edit_shows_the_finished_tree_and_can_be_undone():
    explorer = hc.explore([0, 2, 5, 9])
    explorer.player._handle_custom_msg({"kind": "delete", "key": "A"}, [])
    assert (explorer.table.labels, explorer.player.step) == (("B", "C", "D"), 2)
    assert explorer.controls.dataset.value == "your data (edited)"
    explorer.controls.undo.click()
    assert (len(explorer.data), explorer.player.step) == (4, 3)
    assert explorer.controls.undo.disabled


def test_the_table_is_shown_as_text_and_read_back():
    explorer = hc.explore([0, 2])
    explorer.controls.typing.value = True
    assert explorer.controls.text.value == "label,x\nA,0\nB,2\n"
    explorer.controls.text.value += "C,7"
    explorer.controls.use.click()
    assert explorer.tree.heights.tolist() == [2, 6]


def test_a_file_with_a_typo_changes_nothing_until_its_row_is_dropped():
    explorer = hc.explore()
    for name in ("<b>.csv", "<b>.csv (2)"):  # the same file opens again
        explorer.controls.dataset.value = "nine points"
        upload(explorer, "<b>.csv", b"name;x\nAsh;1,5\n<i>;2o\nFir;4")
        assert "&lt;i&gt;" in explorer._alert.value
        assert len(explorer.data) == 9
        ways_out(explorer)[0].click()
        assert explorer.controls.dataset.value == name
        assert explorer.data.labels == ("Ash", "Fir")


def test_nothing_piles_up_when_the_controls_change_200_times():
    def census():
        gc.collect()
        everything = gc.get_objects()
        return [sum(isinstance(x, kind) for x in everything) for kind in (ipywidgets.Widget, Scene)]

    def change_controls():
        chance = random.Random(0)
        for _ in range(50):
            controls.dataset.value = chance.choice(["line", "animals", "bacteria", "nine points"])
            controls.linkage.index = chance.randrange(len(controls.linkage.options))
            controls.metric.index = chance.randrange(len(controls.metric.options))
            controls.scale.value = not controls.scale.value
            if explorer.player.layout.display is None:
                assert len(explorer.tree.heights) == len(explorer.table) - 1

    explorer = hc.explore()
    controls = explorer.controls
    change_controls()  # this makes the buttons for ways out, which are then reused
    assert len(explorer._ways_out.children) <= 3
    before = census()
    change_controls()
    assert census() == before
