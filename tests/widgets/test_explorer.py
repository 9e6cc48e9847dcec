"""The explorer, worked from Python through the same controls that the browser sets."""

import datetime
import gc
import random

import numpy as np
import pytest
from ipywidgets import Widget
from scipy.cluster.hierarchy import linkage

import hcteach as hc
from hcteach.activities import edits
from hcteach.scenes.scene import Scene


def point(explorer, kind, row=0, at=(0, 0)):
    view = explorer.player.points
    explorer.player._handle_custom_msg(
        {"kind": kind, "row": row, "x": view.x(at[0]), "y": view.y(at[1])}, []
    )


def upload(explorer, name, content):
    file = {"name": name, "type": "", "size": len(content), "content": memoryview(content)}
    explorer.controls.upload.value = [{**file, "last_modified": datetime.datetime.now()}]


def type_in(explorer, text):
    explorer.controls.text.value = text
    explorer.controls.use.click()


def test_each_control_changes_the_tree_and_keeps_the_step():
    explorer = hc.explore(hc.datasets.iris15())
    explorer.player.step = 5
    controls = explorer.controls
    controls.dataset.value = "usarrests"
    controls.columns.value = ("Murder", "Rape")
    controls.linkage.value = "complete"
    controls.metric.value = "manhattan"
    controls.scale.value = True
    x = hc.datasets.usarrests().standardized().values[:, [0, 3]]
    assert explorer.tree.heights == pytest.approx(linkage(x, "complete", "cityblock")[:, 2])
    controls.linkage.value = "DIANA"
    assert (explorer.tree.divisive, explorer.player.step) == (True, 5)


def test_a_forbidden_combination_says_why_in_place_of_the_tree():
    explorer = hc.explore(linkage="ward")
    explorer.player.step = 4
    explorer.controls.metric.value = "manhattan"
    assert "Ward linkage cannot use" in explorer.controls.problem.value
    assert explorer.player.layout.display == "none"
    with pytest.raises(hc.InputError, match="Ward"):
        _ = explorer.tree
    explorer.controls.linkage.value = "single"
    assert (explorer.player.layout.display, explorer.player.step) == (None, 4)
    with pytest.raises(hc.InputError, match="Ward"):
        hc.explore(linkage="ward", metric="manhattan")


def test_points_are_moved_added_deleted_and_restored():
    explorer = hc.explore([0, 2, 5, 9], linkage="single")
    point(explorer, "move", 1, (4, 0))
    point(explorer, "add", at=(7.5, 0))
    point(explorer, "delete", 0)
    assert explorer.data.values.ravel().tolist() == [4, 5, 9, 7.5]
    assert explorer.data.labels == ("B", "C", "D", "E")
    assert (explorer.tree.heights.tolist(), explorer.player.step) == ([1, 1.5, 2.5], 3)
    explorer.controls.dataset.value = "iris15"
    explorer.controls.dataset.value = "your data (edited)"
    assert explorer.data.labels == ("B", "C", "D", "E")
    for _ in range(3):
        explorer.controls.undo.click()
    assert explorer.data.values.ravel().tolist() == [0, 2, 5, 9]
    assert explorer.controls.undo.disabled


def test_the_last_two_points_stay():
    explorer = hc.explore([1, 2])
    point(explorer, "delete", 0)
    assert len(explorer.data) == 2
    assert "at least two" in explorer.controls.problem.value


def test_a_standardized_point_moves_in_its_own_units_and_columns():
    explorer = hc.explore([(10, 1, 7), (20, 2, 8), (30, 3, 9)], standardize=True)
    explorer.controls.columns.value = ("x1", "x3")
    point(explorer, "move", 0, (0.5, -0.5))
    assert explorer.table.values[0].tolist() == [25, 1, 7.5]


@pytest.mark.parametrize("name", hc.datasets.BUILT_IN)
def test_retyping_a_table_unchanged_changes_nothing(name):
    data = hc.datasets.BUILT_IN[name]()
    back = edits.retyped(data, edits.as_text(data), mixed=False, drop_missing=False, at_most=999)
    np.testing.assert_array_equal(back.values, data.values)
    np.testing.assert_array_equal(back.distances, data.distances)
    for field in ("labels", "columns", "groups", "categories", "ordered"):
        assert getattr(back, field) == getattr(data, field)


def test_typed_numbers_and_a_typed_matrix():
    explorer = hc.explore()
    type_in(explorer, "10, 1, 5, 9")
    assert explorer.tree.heights.tolist() == [1, 4, 6.5]
    explorer.controls.metric.value = "manhattan"
    type_in(explorer, "9\n5 4\n1 8 6")
    assert explorer.tree.heights.tolist() == [1, 4, 7]
    assert explorer.controls.metric.disabled


def test_a_file_with_a_typo_changes_nothing_until_its_row_is_dropped():
    explorer = hc.explore()
    upload(explorer, "<b>.csv", b"name;x\nAsh;1,5\n<i>;2o\nFir;4")
    assert "&lt;i&gt;" in explorer.controls.problem.value
    assert len(explorer.data) == 9
    explorer.controls.drop.click()
    assert (explorer.controls.dataset.value, explorer.data.labels) == ("<b>.csv", ("Ash", "Fir"))


def test_columns_that_were_set_aside_can_be_chosen():
    explorer = hc.explore()
    upload(explorer, "pets.csv", b"name,kg,kind\nRex,30,dog\nTom,5,cat\nFox,10,dog")
    assert explorer.data.columns == ("kg",)
    explorer.controls.metric.value = "gower"
    explorer.controls.columns.value = ("kg", "kind")
    assert explorer.tree.heights == pytest.approx([0.4, 0.8])


def test_the_users_own_metric_joins_the_menu():
    def doubled(a, b):
        return 2 * abs(a - b).sum()

    explorer = hc.explore([0, 2, 5], "single", doubled)
    explorer.controls.linkage.value = "complete"
    assert explorer.tree.heights.tolist() == [4, 10]


def test_nothing_piles_up_when_the_controls_change_200_times():
    def census():
        gc.collect()
        return [sum(isinstance(x, kind) for x in gc.get_objects()) for kind in (Widget, Scene)]

    explorer = hc.explore()
    controls, chance = explorer.controls, random.Random(0)
    before = census()
    for _ in range(50):
        controls.dataset.value = chance.choice(["line", "animals", "bacteria", "nine points"])
        controls.linkage.value = chance.choice(controls.linkage.options)
        controls.metric.value = chance.choice(controls.metric.options)
        controls.scale.value = not controls.scale.value
        if explorer.player.layout.display is None:
            assert len(explorer.tree.heights) == len(explorer.table) - 1
    assert census() == before


@pytest.mark.parametrize(
    ("text", "advice"),
    [
        ("name,x,y\nA,1,2\nB,,4\nC,5,1", "with the button below"),
        ("thing,1,2,3\nAsh,4,7,1\nElm,5,2,8", "a row of words"),
        ("1,5\n2\n3,5", "write 1.5"),
        ("x y\n1,234 2\n3,456 7", "Write it as"),
    ],
)
def test_advice_names_what_can_be_done_in_the_explorer(text, advice):
    explorer = hc.explore()
    type_in(explorer, text)
    said = explorer.controls.problem.value.partition(">")[2]
    assert advice in said
    assert "=" not in said
