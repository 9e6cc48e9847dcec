"""Exploring, with no widgets: events go in, and scenes, controls and alerts come out."""

import json
import re
from dataclasses import asdict

import numpy as np
import pytest
from scipy.cluster.hierarchy import linkage

import hcteach as hc
from hcteach.activities import edits
from hcteach.activities.exploring import Exploring
from hcteach.scenes.scene import Event
from tests.foreign import english_in

PYTHON = re.compile(r"\w=|\bhc\.|\w\(\)|\bdata\.\w|[a-z]_[a-z]|\b(True|False|None)\b|--\w")
UNREADABLE = {
    "a gap": "name,x,y\nA,1,2\nB,,4\nC,5,1",
    "a typo": "name,x,y\nA,1,2\nB,3o,4\nC,5,1\nD,7,2",
    "a header of numbers": "thing,1,2,3\nAsh,4,7,1\nElm,5,2,8",
    "commas of two kinds": "1,5\n2\n3,5",
    "thousands or decimals": "x y\n1,234 2\n3,456 7",
    "an uneven matrix": ",A,B,C\nA,0,1,2\nB,3,0,4\nC,2,4,0",
    "too many rows": "x,y\n" + "".join(f"{i * i % 101},{i % 37}\n" for i in range(3001)),
    "one row": "x,y\n1,2",
    "a short row": "x,y,z\n1,2,3\n4,5\n6,7,8",
    "nothing": " ",
}


def point(exploring, kind, row=0, at=(0, 0)):
    view = exploring.points
    exploring.handle(Event(kind, row=row, x=view.x(at[0]), y=view.y(at[1])))


def press(exploring, button):
    exploring.handle(Event("press", button))


def typed(text, exploring=None):
    exploring = exploring or Exploring()
    exploring.choose("text", text)
    press(exploring, "use")
    return exploring


def opened(text):
    exploring = Exploring()
    exploring.open_file("1.csv", text.encode())
    return exploring


def chosen(**values):
    exploring = Exploring()
    for control, value in values.items():
        exploring.choose(control, value)
    return exploring


def words_of(alert):
    return [alert.cause, alert.advice, *alert.buttons.values()]


def assert_every_button_works(start):
    """Each button gives a tree, or another question from which buttons lead to a tree."""

    def leads_to_a_tree(presses, seen):
        exploring = start()
        for button in presses:
            press(exploring, button)
        alert = exploring.alert
        if alert is None:
            return len(exploring.tree.heights) == len(exploring.data) - 1
        assert not PYTHON.search(" ".join(words_of(alert))), alert
        return alert not in seen and any(
            leads_to_a_tree([*presses, button], [*seen, alert]) for button in alert.buttons
        )

    first = start().alert
    assert not PYTHON.search(" ".join(words_of(first))), first
    for button, label in first.buttons.items():
        assert leads_to_a_tree([button], [first]), (first, label)


def test_each_control_changes_the_tree_and_keeps_the_step():
    exploring = Exploring(hc.datasets.iris15())
    exploring.step = 5
    exploring.choose("dataset", "usarrests")
    exploring.choose("columns", ("Murder", "Rape"))
    exploring.choose("linkage", "complete")
    exploring.choose("metric", "manhattan")
    exploring.choose("scale", True)
    x = hc.datasets.usarrests().standardized().values[:, [0, 3]]
    assert exploring.tree.heights == pytest.approx(linkage(x, "complete", "cityblock")[:, 2])
    exploring.choose("linkage", "DIANA")
    assert (exploring.tree.divisive, exploring.step) == (True, 5)


def test_a_forbidden_combination_says_why_in_place_of_the_tree():
    exploring = Exploring(linkage="ward")
    exploring.step = 4
    exploring.choose("metric", "manhattan")
    assert "Ward linkage cannot use" in exploring.alert.cause
    assert (exploring.has_tree, exploring.hint) == (False, "")
    with pytest.raises(hc.InputError, match="Ward"):
        _ = exploring.tree
    exploring.choose("linkage", "single")
    assert (exploring.has_tree, exploring.alert, exploring.step) == (True, None, 4)
    with pytest.raises(hc.InputError, match="Ward"):
        Exploring(linkage="ward", metric="manhattan")


def test_points_are_moved_added_deleted_and_restored():
    exploring = Exploring([0, 2, 5, 9], linkage="single")
    point(exploring, "move", 1, (4, 0))
    point(exploring, "add", at=(7.5, 0))
    point(exploring, "delete", 0)
    assert exploring.data.values.ravel().tolist() == [4, 5, 9, 7.5]
    assert exploring.data.labels == ("B", "C", "D", "E")
    assert (exploring.tree.heights.tolist(), exploring.step) == ([1, 1.5, 2.5], 3)
    exploring.choose("dataset", "iris15")
    exploring.choose("dataset", "your data (edited)")
    assert exploring.data.labels == ("B", "C", "D", "E")
    for _ in range(3):
        press(exploring, "undo")
    assert exploring.data.values.ravel().tolist() == [0, 2, 5, 9]
    assert not exploring.controls["undo"].enabled


def test_the_last_two_points_stay():
    exploring = Exploring([1, 2])
    point(exploring, "delete", 0)
    assert len(exploring.data) == 2
    assert "at least two" in exploring.alert.cause


def test_a_standardized_point_moves_in_its_own_units_and_columns():
    exploring = Exploring([(10, 1, 7), (20, 2, 8), (30, 3, 9)], standardize=True)
    exploring.choose("columns", ("x1", "x3"))
    point(exploring, "move", 0, (0.5, -0.5))
    assert exploring.table.values[0].tolist() == [25, 1, 7.5]


@pytest.mark.parametrize("name", hc.datasets.BUILT_IN)
def test_retyping_a_table_unchanged_changes_nothing(name):
    data = hc.datasets.BUILT_IN[name]()
    back = edits.retyped(data, edits.as_text(data))
    np.testing.assert_array_equal(back.values, data.values)
    np.testing.assert_array_equal(back.distances, data.distances)
    for field in ("labels", "columns", "groups", "categories", "ordered"):
        assert getattr(back, field) == getattr(data, field)


def test_typed_numbers_and_a_typed_matrix():
    exploring = typed("10, 1, 5, 9")
    assert exploring.tree.heights.tolist() == [1, 4, 6.5]
    exploring.choose("metric", "manhattan")
    typed("9\n5 4\n1 8 6", exploring)
    assert exploring.tree.heights.tolist() == [1, 4, 7]
    assert not exploring.controls["metric"].enabled


def test_a_way_out_reads_the_text_as_it_stands_when_the_button_is_pressed():
    exploring = typed(UNREADABLE["a gap"])
    exploring.choose("text", UNREADABLE["a gap"] + "\nD,8,8")
    press(exploring, "way 0")
    assert exploring.data.labels == ("A", "C", "D")


def test_columns_that_were_set_aside_can_be_chosen():
    exploring = opened("name,kg,kind\nRex,30,dog\nTom,5,cat\nFox,10,dog")
    assert exploring.data.columns == ("kg",)
    exploring.choose("metric", "gower")
    exploring.choose("columns", ("kg", "kind"))
    assert exploring.tree.heights == pytest.approx([0.4, 0.8])


def test_the_users_own_metric_joins_the_menu():
    def doubled(a, b):
        return 2 * abs(a - b).sum()

    exploring = Exploring([0, 2, 5], "single", doubled)
    exploring.choose("linkage", "complete")
    assert exploring.tree.heights.tolist() == [4, 10]


@pytest.mark.parametrize("start", [typed, opened])
@pytest.mark.parametrize("text", UNREADABLE.values(), ids=UNREADABLE)
def test_unreadable_data_change_nothing_and_every_way_out_works(start, text):
    assert len(start(text).data) == 9
    assert_every_button_works(lambda: start(text))


@pytest.mark.parametrize("fault", list(UNREADABLE)[:7])
def test_a_question_about_the_data_has_a_button(fault):
    assert typed(UNREADABLE[fault]).alert.buttons


@pytest.mark.parametrize("dataset", ["line", "iris15", "animals", "five_objects"])
@pytest.mark.parametrize("method", ["average", "ward"])
def test_every_way_out_of_a_refused_metric_works(dataset, method):
    for metric in Exploring().controls["metric"].options:
        values = {"dataset": dataset, "linkage": method, "metric": metric}
        if chosen(**values).alert:
            assert_every_button_works(lambda values=values: chosen(**values))


def test_one_question_may_lead_to_another():
    exploring = typed("0 1 2\n1 0 3\n2 3.5 0")
    assert "looks like a matrix" in exploring.alert.cause
    press(exploring, "way 0")
    assert "its mirror C–B is 3.5" in exploring.alert.cause


def test_a_table_of_words_is_taken_and_asks_for_a_metric():
    text = "name,kind,size\nRex,dog,big\nTom,cat,small\nFox,dog,small"
    assert typed(text).table.labels == ("Rex", "Tom", "Fox")
    assert typed(text).alert.buttons
    assert_every_button_works(lambda: typed(text))


def test_keeping_the_gaps_chooses_a_metric_that_takes_them():
    exploring = typed(UNREADABLE["a gap"])
    press(exploring, "way 1")
    assert (exploring.controls["metric"].value, len(exploring.tree.order)) == ("gower", 3)


def test_leaving_out_rows_of_the_present_table_is_an_edit_that_can_be_undone():
    exploring = chosen(dataset="animals", columns=("years",))
    press(exploring, "way 0")
    assert set(hc.datasets.animals().labels) - set(exploring.tree.data.labels) == {"trout"}
    assert exploring.table.columns == hc.datasets.animals().columns
    press(exploring, "undo")
    assert "trout" in exploring.table.labels


def test_no_columns_and_a_column_that_cannot_be_scaled_are_explained():
    def constant():
        exploring = Exploring([(1, 5), (2, 5), (4, 5)])
        exploring.choose("scale", True)
        return exploring

    assert_every_button_works(lambda: chosen(columns=()))
    assert_every_button_works(constant)
    assert constant().alert.buttons


def test_controls_are_plain_data_with_the_same_ids_in_every_language(request):
    def controls():
        exploring = Exploring([(0, 1), (2, 2), (5, 4)])
        point(exploring, "delete")
        return json.loads(json.dumps({k: asdict(c) for k, c in exploring.controls.items()}))

    english = controls()
    request.getfixturevalue("foreign")
    translated = controls()
    for name, control in translated.items():
        assert control["value"] == english[name]["value"]
        assert list(control["options"]) == list(english[name]["options"])
        words = [control["label"], control["tip"], *control["options"].values()]
        assert english_in(*words, apart_from=hc.datasets.BUILT_IN) == set()


def test_hints_and_alerts_are_translated(foreign):
    two = Exploring([1, 2])
    point(two, "delete")
    refused = [two, chosen(columns=()), chosen(dataset="animals")]
    refused += [chosen(metric="jaccard"), chosen(linkage="ward", metric="cosine")]
    for exploring in refused:
        assert english_in(*words_of(exploring.alert), apart_from=exploring.table.columns) == set()
    for text in UNREADABLE.values():
        assert english_in(*words_of(typed(text).alert), apart_from=[text]) == set()
    hints = {chosen(dataset=name).hint for name in ("line", "iris15", "five_objects")}
    assert (len(hints), english_in(*hints)) == (3, set())
