import csv
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from hcteach.cli import flags_for, main
from hcteach.data.datasets import BUILT_IN
from hcteach.errors import Choice

MARKS = "name,maths,art,class\nAnn,1,10,a\nBob,2,30,a\nCem,8,20,b\nDia,9,60,b\n"


@pytest.fixture(autouse=True)
def marks(tmp_path):
    (tmp_path / "marks.csv").write_text(MARKS)


def heights(text):
    return [float(height) for height in re.findall(r"at height ([\d.]*\d)", text)]


def test_steps_prints_every_matrix_of_the_line(hcteach):
    text = hcteach("steps")
    assert heights(text) == [1, 4, 6.5]
    rows = [line.split() for line in text.splitlines()]
    assert ["A", "0", "9", "5", "[1]"] in rows
    assert ["AD", "0", "8.5", "4.5"] in rows
    assert "×" not in text
    assert "(1 × 5 + 1 × 4) / 2 = 4.5" in hcteach("steps --explain")


def test_a_tie_is_marked_in_the_matrix(hcteach):
    assert re.search(r"AD +0 +8 +\[4\]\nB +8 +0 +\(4\)", hcteach("steps --linkage single"))


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ("--dataset italian_cities --linkage complete", [138, 219, 400, 412, 996]),
        ("--dataset bacteria --linkage WPGMA", [17, 22, 28, 35]),
        ("marks.csv --linkage single --metric cityblock", [16, 17, 37]),
        ("marks.csv --linkage single --columns maths", [1, 1, 6]),
        ("marks.csv --linkage single --columns 3", [10, 10, 30]),
        ("marks.csv --linkage single --columns 2-3 --metric maximum", [10, 10, 30]),
        ("marks.csv --transpose --metric manhattan", [100]),
        ("marks.csv --columns maths --standardize --linkage single", [0.24, 0.24, 1.47]),
        ("marks.csv --columns name,maths --labels none --metric hamming", [2, 2, 2]),
    ],
)
def test_the_options_reach_the_clustering(hcteach, options, expected):
    assert heights(hcteach(f"steps {options}")) == expected


@pytest.mark.parametrize("name", BUILT_IN)
def test_every_built_in_set_runs_to_the_end(hcteach, name):
    metric = "gower" if name == "animals" else "euclidean"
    assert "The tree is complete" in hcteach(f"steps --dataset {name} --metric {metric} --explain")


def test_steps_says_which_columns_it_used(hcteach):
    text = hcteach("steps marks.csv")
    assert "clustered on maths, art" in text
    assert '"class"' in text


def test_large_data_shows_matrices_only_at_the_end(hcteach):
    text = hcteach("steps --dataset iris --largest 5")
    assert len(heights(text)) == 149
    assert len(re.findall(r"\[\d", text)) == 4


def test_a_sample_follows_its_seed(hcteach):
    first, again, other = (hcteach(f"steps --dataset iris --sample 5 --seed {s}") for s in "112")
    assert heights(first) == heights(again) != heights(other)


def test_diana_prints_its_splits(hcteach):
    assert "ABCD splits into BC and AD" in hcteach("steps --linkage diana --explain")


def test_assignments_keep_labels_as_text(hcteach):
    labels = ["=1+1", "@SUM(A1)", "+a", "-2+3", "x;=1", 'Łódź, "PL"']
    with Path("odd.csv").open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows(
            [("name", "x"), *zip(labels, [1, 2, 3, 20, 21, 22], strict=True)]
        )
    hcteach("steps odd.csv -k 2 -o out.csv")
    with Path("out.csv").open(encoding="utf-8-sig", newline="") as file:
        assert list(csv.reader(file)) == [
            ["label", "cluster"],
            *(["'=1+1", "1"], ["'@SUM(A1)", "1"], ["'+a", "1"]),
            *(["'-2+3", "2"], ["x;=1", "2"], ['Łódź, "PL"', "2"]),
        ]


def test_assignments_come_with_the_known_groups(hcteach):
    hcteach("steps marks.csv --columns maths -k 2 -o out.csv")
    assert Path("out.csv").read_text(encoding="utf-8-sig").splitlines()[-1] == '"Dia",2,"b"'


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("steps --linkage avrage", 'Did you mean "average"'),
        ("steps --dataset irs", 'Did you mean "iris"'),
        ("steps --linkage ward --metric manhattan", "Use Euclidean distance: --metric euclidean"),
        ("steps nothing.csv", "nothing.csv"),
        ("steps marks.csv --dataset iris", "not both"),
        ("steps marks.csv --columns math", 'Did you mean "maths"'),
        ("steps --sheet 1", "how to read a FILE"),
        ("steps -k 5", "from 1 to 4"),
        ("steps -o out.csv", "-k"),
        ("steps -k 2 -o out.png", "hcteach export"),
        ("steps marks.csv -k 2 -o ./marks.csv", "file of your data"),
        ("export -o a.doc", ".html"),
        ("export -o a.png --step x", "0,2,5-7"),
        ("export -o a.png --dataset usarrests --step all", "--step 40-49"),
        ("choose-k", "Give a FILE"),
        ("choose-k --dataset iris -o a.doc", ".html"),
    ],
)
def test_a_mistake_gets_a_message_and_changes_no_file(hcteach, command, message):
    assert message in hcteach(command, fails=True)
    assert os.listdir() == ["marks.csv"]
    assert Path("marks.csv").read_text() == MARKS


def test_an_errors_advice_is_a_flag_that_works(hcteach):
    Path("gap.csv").write_text(MARKS.replace("30", ""))
    assert "--drop-missing" in hcteach("steps gap.csv", fails=True)
    assert len(heights(hcteach("steps gap.csv --drop-missing"))) == 2
    assert len(heights(hcteach("steps gap.csv --metric gower"))) == 3


@pytest.mark.parametrize(
    ("command", "flags"),
    [
        ("steps --linkage ward --metric manhattan", ["--metric euclidean", "--linkage average"]),
        ("steps marks.csv --columns class,art", ["--metric gower", "--columns art"]),
        ("steps --dataset animals --columns years", ["--drop-missing"]),
        ("steps --dataset animals --columns 1-5", ["--metric gower"]),
        ("steps --dataset animals --columns 1-3 --transpose", ["--metric nmi"]),
        ("steps flat.csv --standardize", ["--columns 'x 1,z'"]),
        ("steps marks.csv --sheet May", []),
        ("steps --dataset bacteria --standardize", []),
        ("steps long.csv", ["--sample 2"]),
    ],
)
def test_a_way_out_is_printed_as_flags_that_work(hcteach, monkeypatch, command, flags):
    Path("flat.csv").write_text("x 1,y,z\n1,5,2\n3,5,9\n4,5,1")
    if "long.csv" in command:
        Path("long.csv").write_text("x\n1.5\n2\n7")
        monkeypatch.setattr("hcteach.limits.TREE_POINTS", 2)
    message = hcteach(command, fails=True)
    assert re.findall(r": (--.*)", message) == flags
    assert not re.search(r"\w=|\w\(", message)
    for flag in flags:
        assert "The tree is complete" in hcteach(f"{command} {flag}")


def test_a_way_out_may_lead_to_the_next_fault(hcteach):
    assert "--metric gower\n" in hcteach("steps --dataset animals", fails=True)
    assert "--columns years\n" in hcteach("steps --dataset animals", fails=True)
    assert "--drop-missing" in hcteach("steps --dataset animals --columns years", fails=True)


def test_a_flag_is_printed_only_by_a_command_that_has_it():
    way = Choice("Use PAM", {"method": "pam"}, code="hc.pam(data, k)")
    assert flags_for(way, main.commands["choose-k"]) == ["--method", "pam"]
    assert flags_for(way, main.commands["steps"]) == []


def test_export_passes_on_its_options(hcteach):
    assert "clustered on maths, art" in hcteach("export marks.csv -o a.svg --step 0,2-3")
    assert re.findall(r">Merge (\d) of 3", Path("a.svg").read_text(encoding="utf-8")) == ["2", "3"]
    hcteach("export -o a.html --linkage single,complete --linkage ward -k 2")
    html = Path("a.html").read_text(encoding="utf-8")
    assert re.findall(r'<data title="(\w+)"', html) == ["single", "complete", "ward"]
    assert 'data-start-k="2"' in html


def test_choose_k_finds_three_far_groups_and_saves_a_page(hcteach):
    rows = [f"{x + i % 3},{y + i // 3}" for x, y in [(0, 0), (50, 0), (25, 40)] for i in range(6)]
    Path("three.csv").write_text("\n".join(["x,y", *rows]))
    text = hcteach("choose-k three.csv --k-max 5 -o a.html")
    assert re.search(r"silhouette +3 ", text)
    assert "hcteach-embed" in Path("a.html").read_text(encoding="utf-8")


def test_choose_k_uses_ward_on_a_matrix_that_is_not_euclidean_only_if_told_to(hcteach):
    Path("hub.csv").write_text(",A,B,C,D\nA,0,1,1,1\nB,1,0,2,2\nC,1,2,0,2\nD,1,2,2,0")
    assert "How many clusters? average linkage" in hcteach("choose-k hub.csv")
    assert "Ward linkage assumes" in hcteach("choose-k hub.csv --method ward")
    assert "How many clusters? Ward linkage" in hcteach("choose-k --dataset iris15")


def test_output_survives_an_old_windows_code_page():
    done = subprocess.run(
        [sys.executable, "-m", "hcteach", "steps", "--explain", "--linkage", "ward"],
        env=os.environ | {"PYTHONIOENCODING": "cp1252"},
        capture_output=True,
        check=True,
    )
    assert "√(2 × 13.5) ≈ 5.20" in done.stdout.decode("utf-8")


def test_a_reader_that_stops_early_gets_no_traceback():
    command = [sys.executable, "-m", "hcteach", "steps", "--dataset", "iris", "--explain"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.close()
        assert process.stderr.read() == b""
