"""Exploring, with no widgets: events go in, and scenes, controls and alerts come out."""

import io
import json
import random
import re
from dataclasses import asdict
from pathlib import Path

import numpy as np
import openpyxl
import pytest
from scipy.cluster.hierarchy import linkage

import hcteach as hc
from hcteach.activities.exploring import Exploring
from hcteach.activities.loading import RawTable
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


def aimed(exploring, kind, label="A", at=(0, 0)):
    """The event of a click or a drag in the scene that shows at present."""
    view = exploring.points
    return Event(kind, label, x=view.x(at[0]), y=view.y(at[1]), edition=exploring.scene.edition)


def point(exploring, *what, **where):
    exploring.handle(aimed(exploring, *what, **where))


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
    point(exploring, "move", "B", (4, 0))
    point(exploring, "add", at=(7.5, 0))
    point(exploring, "delete", "A")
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
    point(exploring, "delete", "A")
    assert len(exploring.data) == 2
    assert "at least two" in exploring.alert.cause


def test_a_standardized_point_moves_in_its_own_units_and_columns():
    exploring = Exploring([(10, 1, 7), (20, 2, 8), (30, 3, 9)], standardize=True)
    exploring.choose("columns", ("x1", "x3"))
    point(exploring, "move", "A", (0.5, -0.5))
    assert exploring.table.values[0].tolist() == [25, 1, 7.5]


@pytest.mark.parametrize("name", hc.datasets.BUILT_IN)
def test_retyping_a_table_unchanged_changes_nothing(name):
    data = hc.datasets.BUILT_IN[name]()
    back = RawTable.of_table(data).read()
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
    exploring = chosen(dataset="animals", columns=("years",), metric="euclidean")
    press(exploring, "way 0")
    assert set(hc.datasets.animals().labels) - set(exploring.tree.data.labels) == {"trout"}
    assert exploring.table.columns == hc.datasets.animals().columns
    press(exploring, "undo")
    assert "trout" in exploring.data.labels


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
    refused = [two, chosen(columns=()), chosen(dataset="animals", metric="euclidean")]
    refused += [chosen(metric="jaccard"), chosen(linkage="ward", metric="cosine")]
    for exploring in refused:
        assert english_in(*words_of(exploring.alert), apart_from=exploring.table.columns) == set()
    for text in UNREADABLE.values():
        assert english_in(*words_of(typed(text).alert), apart_from=[text]) == set()
    hints = {chosen(dataset=name).hint for name in ("line", "iris15", "five_objects")}
    assert (len(hints), english_in(*hints)) == (3, set())


# The table, and its columns' jobs.

SHOPS = """name,floor,rent,staff,chain
Ash,50,{},2,red
Bay,65,{},3,red
Cap,80,{},7,blue
Dew,42,{},1,blue
Elm,71,12,4,red
Fen,58,19,9,blue
Gum,93,14,5,red
"""


def jobs_of(exploring):
    return dict(zip(exploring.jobs.names, exploring.jobs.jobs, strict=True))


def answer(exploring, label):
    press(exploring, {said: key for key, said in exploring.alert.buttons.items()}[label])


@pytest.mark.parametrize("start", [typed, opened])
def test_the_table_shows_as_it_was_read_and_any_job_can_be_changed(start):
    text = SHOPS.format(11, 17, 13, 20)
    exploring = start(text)
    assert exploring.controls["table"].value
    assert exploring.jobs.rows[0] == ["Ash", "50", "11", "2", "red"]
    first = jobs_of(exploring)
    assert list(first.values()) == ["label", "coordinate", "coordinate", "coordinate", "group"]
    for job in (("staff", "group"), ("rent", "label")):
        exploring.choose("job", job)
    assert exploring.jobs.jobs == ("unused", "coordinate", "label", "group", "unused")
    assert exploring.data.labels[:2] == ("11", "17")
    assert list(map(int, exploring.data.groups)) == [2, 3, 7, 1, 4, 9, 5]
    floors = [[50], [65], [80], [42], [71], [58], [93]]
    assert exploring.tree.heights == pytest.approx(linkage(floors, "average")[:, 2])
    for _ in range(2):
        press(exploring, "undo")
    assert jobs_of(exploring) == first


@pytest.mark.parametrize("name", ["iris15", "animals", "usarrests"])
def test_jobs_change_in_a_table_that_comes_from_no_file(name):
    exploring, data = chosen(dataset=name), hc.datasets.BUILT_IN[name]()
    exploring.choose("job", (data.columns[0], "group"))
    rest = data.select(data.columns[1:])
    assert (exploring.data.labels, exploring.data.categories) == (rest.labels, rest.categories)
    np.testing.assert_array_equal(exploring.data.values, rest.values)
    assert (exploring.data.ordered, exploring.alert) == (rest.ordered, None)


def test_a_change_of_job_keeps_the_edits():
    exploring = opened(SHOPS.format(11, 17, 13, 20))
    exploring.choose("columns", ("floor", "rent"))
    point(exploring, "move", "Ash", (55, 15))
    exploring.choose("job", ("staff", "group"))
    assert exploring.data.values[0].tolist() == [55, 15]
    assert int(exploring.data.groups[2]) == 7


def test_the_last_coordinate_cannot_be_given_away():
    exploring = opened("name,x\nA,1\nB,4\nC,6")
    exploring.choose("job", ("x", "group"))
    assert not PYTHON.search(" ".join(words_of(exploring.alert)))
    assert exploring.data.columns == ("x",)


@pytest.mark.parametrize("start", [typed, opened])
@pytest.mark.parametrize("cells", [("", "", "", ""), ("", "1o", "", "")])
def test_a_gap_costs_its_row_only_while_its_column_is_used(start, cells):
    exploring = start(SHOPS.format(*cells))
    answer(exploring, "Leave out such rows")
    assert len(exploring.tree.order) == 3
    exploring.choose("columns", ("floor", "staff"))
    assert len(exploring.tree.order) == 7
    exploring.choose("job", ("rent", "coordinate"))
    assert exploring.tree.data.labels == ("Elm", "Fen", "Gum")


def test_rows_with_gaps_come_back_after_an_edit_too():
    exploring = opened(SHOPS.format("", "", "", ""))
    answer(exploring, "Leave out such rows")
    exploring.choose("columns", ("floor", "rent"))
    point(exploring, "move", "Fen", (60, 15))
    exploring.choose("columns", ("floor",))
    assert exploring.data.values.ravel().tolist() == [50, 65, 80, 42, 71, 60, 93]


def test_a_sheet_can_be_chosen():
    book, stream = openpyxl.Workbook(), io.BytesIO()
    book.remove(book.active)
    for title, heights in (("spring", (1, 4, 6)), ("autumn", (2, 8, 9))):
        sheet = book.create_sheet(title)
        for row in [("tree", title), *zip(("Ash", "Elm", "Fir"), heights, strict=True)]:
            sheet.append(row)
    book.save(stream)
    exploring = Exploring()
    assert not exploring.controls["sheet"].enabled
    exploring.open_file("trees.xlsx", stream.getvalue())
    if exploring.alert:
        press(exploring, "way 0")
    assert list(exploring.controls["sheet"].options) == ["spring", "autumn"]
    exploring.choose("sheet", "autumn")
    assert exploring.data.values.ravel().tolist() == [2, 8, 9]
    assert exploring.controls["sheet"].value == "autumn"


FILES = sorted(
    path
    for path in (Path(__file__).parents[1] / "reading").rglob("*.*")
    if path.suffix not in (".py", ".pyc", ".json", ".md")
)


@pytest.mark.parametrize("path", FILES, ids=lambda path: path.name)
def test_a_file_opens_as_read_gives_it_or_asks_with_buttons_that_work(path):
    def start():
        exploring.open_file("mine", path.read_bytes())
        return exploring

    exploring = Exploring([1, 2])
    if start().alert:
        assert_every_button_works(start)
    else:
        data = hc.read(path)
        assert (exploring.data.labels, exploring.data.groups) == (data.labels, data.groups)
        np.testing.assert_array_equal(exploring.data.values, data.values)
        np.testing.assert_array_equal(exploring.data.distances, data.distances)


@pytest.mark.parametrize(
    "text",
    [
        "9 5 1 / 4 8 / 4",
        "9 5 1; 4 8; 4",
        "9, 5, 1; 4, 8; 4",
        "9 5 1 /\n4 8 /\n4",
        "0 9 5 / 9 0 4 / 5 4 0",
        "0 9 5; 9 0 4; 5 4 0",
        "0 9 5\n9 0 4\n5 4 0",
        "0 & 9 & 5 \\\\\n9 & 0 & 4 \\\\\n5 & 4 & 0",
        "P 0 / Q 9 0 / R 5 4 0",
        "9\n5 4\n1 8 6",
        "9 5 1 4 8 4",
        "9 5 / 4",
        "- 9 5\n9 - 4\n5 4 -",
        "[[0, 9, 5], [9, 0, 4], [5, 4, 0]]",
        "0 9 / 9 0",
    ],
)
def test_pasted_text_takes_all_that_from_distances_takes(text):
    wanted, exploring = hc.from_distances(text), typed(text)
    if asked := exploring.alert or exploring.notice:
        press(exploring, next(iter(asked.buttons)))
    assert exploring.data.labels == wanted.labels
    np.testing.assert_array_equal(exploring.data.distances, wanted.distances)


def test_a_file_that_is_too_large_is_refused_by_its_size():
    exploring = Exploring()
    exploring.open_file("huge.csv", b"", 10**9)
    assert "1,000 MB" in exploring.alert.cause


# No work is lost.


def test_editing_the_original_again_leaves_the_first_copy_alone():
    exploring = Exploring([0, 2, 5, 9])
    point(exploring, "move", "A", (1, 0))
    point(exploring, "move", "B", (3, 0))
    exploring.choose("dataset", "your data")
    point(exploring, "add", at=(7, 0))
    press(exploring, "undo")
    assert exploring.data.values.ravel().tolist() == [0, 2, 5, 9]
    press(exploring, "redo")
    assert exploring.data.values.ravel().tolist() == [0, 2, 5, 9, 7]
    assert not exploring.controls["redo"].enabled
    exploring.choose("dataset", "your data (edited)")
    assert exploring.data.values.ravel().tolist() == [1, 3, 5, 9]


def test_new_text_and_a_file_of_the_same_name_replace_nothing():
    exploring = typed("8, 3, 4, 1", typed("10, 1, 5, 9"))
    for text in (b"x\n1\n5", b"x\n2\n7"):
        exploring.open_file("1.csv", text)
    firsts = []
    for name in list(exploring.controls["dataset"].options)[1:5]:
        exploring.choose("dataset", name)
        firsts.append(exploring.data.values[0, 0])
    assert firsts == [10, 8, 1, 2]


@pytest.mark.parametrize("seed", range(3))
def test_undo_and_redo_walk_back_and_forth_through_every_edit(seed):
    chance, exploring = random.Random(seed), Exploring([0, 2, 5, 9, 11, 14])
    states = [exploring.table]
    for _ in range(4):
        kind, label = chance.choice(["add", "move", "delete"]), chance.choice(states[-1].labels)
        point(exploring, kind, label, (chance.randrange(14), 0))
        states.append(exploring.table)
    for button, wanted in (("undo", states[-2::-1]), ("redo", states[1:])):
        for table in wanted:
            press(exploring, button)
            assert exploring.table is table
        assert not exploring.controls[button].enabled


def test_events_that_waited_for_a_busy_kernel_mean_what_the_user_saw():
    exploring = Exploring([0, 2, 5, 9, 100])
    waiting = [aimed(exploring, "delete", label) for label in "AEA"]
    waiting += [aimed(exploring, "move", "D", (50, 0)), aimed(exploring, "move", "E", (60, 0))]
    for event in waiting:  # Without E the axes change, and a pixel stands for another value.
        exploring.handle(event)
    assert exploring.data.labels == ("B", "C", "D")
    assert exploring.data.values.ravel().tolist() == [2, 5, 50]

    late = aimed(exploring, "delete", "B")
    exploring.choose("dataset", "line")
    exploring.handle(late)
    assert "B" in exploring.data.labels


def test_typed_text_stays_until_it_is_used_or_discarded():
    exploring = Exploring([0, 2])
    exploring.choose("typing", True)
    point(exploring, "add", at=(1, 0))
    assert exploring.text == "label,x\nA,0\nB,2\nC,1\n"
    exploring.choose("text", "4, 8, 15")
    point(exploring, "delete", "C")
    press(exploring, "undo")
    for control, value in (("typing", False), ("typing", True), ("dataset", "your data")):
        exploring.choose(control, value)
    assert exploring.controls["text"].value == "4, 8, 15"
    press(exploring, "discard")
    assert exploring.text == "label,x\nA,0\nB,2\n"


# What the explorer says by itself.


@pytest.mark.parametrize("method", [("average", "euclidean"), ("ward", "cosine")])
def test_every_built_in_set_opens_on_a_tree(method):
    exploring = chosen(linkage=method[0], metric=method[1])
    for name in hc.datasets.BUILT_IN:
        exploring.choose("dataset", name)
        assert (name, exploring.alert) == (name, None)


def test_a_stand_in_method_is_named_and_lasts_only_as_long_as_its_data():
    exploring = chosen(linkage="complete", dataset="animals")
    assert "complete linkage, Gower distance" in exploring.notice.cause
    assert exploring.controls["metric"].value == "gower"
    exploring.choose("dataset", "iris15")
    assert (exploring.tree.title, exploring.notice) == (
        "complete linkage, Euclidean distance",
        None,
    )


def test_one_big_column_is_pointed_out_with_a_button_that_standardizes():
    exploring = opened("plant,output,ratio\nAsh,9100,1.05\nBay,5200,0.85\nCap,9300,1.45")
    assert '"output" holds over 99%' in exploring.notice.cause
    assert not PYTHON.search(" ".join([*words_of(exploring.notice), *exploring.scene.remarks]))
    press(exploring, "standardize")
    assert (exploring.controls["scale"].value, exploring.notice) == (True, None)
    assert exploring.data.values.std(axis=0, ddof=1) == pytest.approx([1, 1])


def test_notices_and_the_table_are_translated(foreign):
    for exploring in (chosen(dataset="animals"), chosen(dataset="usarrests"), typed("9 5 1")):
        jobs, own = exploring.jobs, [*exploring.table.columns, exploring.table.name]
        words = [*words_of(exploring.notice), *jobs.names, *jobs.options.values(), jobs.caption]
        assert english_in(*words, apart_from=own) == set()
