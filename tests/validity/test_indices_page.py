"""docs/indices.md says what the code does."""

from pathlib import Path

from hcteach.validity.indices import INDICES
from tests.validity.answers import stored, stored_vote

PAGE = (Path(__file__).parents[2] / "docs" / "indices.md").read_text(encoding="utf-8")


def tables_under(heading):
    """The rows of each table in a section, without its header."""
    section = PAGE.split(f"\n## {heading}\n")[1].split("\n## ")[0]
    return [
        [line[2:-2].replace("\\|", "|").split(" | ") for line in block.splitlines()[2:]]
        for block in section.strip().split("\n\n")
        if block.startswith("|")
    ]


def test_the_list_is_that_of_the_records():
    assert tables_under("The list") == [
        [[f"`{i.name}`", i.source, i.idea, i.formula, i.rule.in_words] for i in INDICES.values()]
    ]


def test_every_value_that_differs_from_nbclust_is_listed():
    [rows] = tables_under("Where NbClust differs")
    listed = {name.strip("`"): (theirs, ours) for name, theirs, ours, _ in rows}
    for name, values in stored("nbclust")["usarrests_ward.D2"]["all_index"].items():
        theirs, ours = values[2], stored_vote("usarrests_ward.D2").values[name.lower()][4]
        agree = abs(theirs / ours - 1) < 1e-8
        expected = ("–", "–") if agree else (f"{theirs:.3g}", f"{ours:.3g}")
        assert listed.get(name.lower(), ("–", "–")) == expected, name


def test_the_two_tallies_and_every_vote_that_moves():
    tallies, moves = tables_under("The well-known USArrests tally")
    run, vote = stored("nbclust")["usarrests_kmeans_old"], stored_vote("usarrests_kmeans_old")
    assert {k: int(count) for k, count, _ in tallies} | {"0": 2} == run["votes_all"]
    assert {int(k): int(count) for k, _, count in tallies} == vote.tally

    theirs = {name.lower(): str(k) for name, k in run["best_k"].items()}
    theirs |= dict.fromkeys(["gap", "gamma", "gplus", "tau"], "not asked")
    both = [[f"`{name}`", theirs[name], str(k or "abstains")] for name, k in vote.picks.items()]
    assert [row[:3] for row in moves] == [row for row in both if row[1] != row[2]]
