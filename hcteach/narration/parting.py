"""The first place where methods part, with the numbers that made them part."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import cast

from hcteach.clustering.divisive import Division
from hcteach.clustering.history import History
from hcteach.clustering.runs import Run
from hcteach.clustering.ties import tolerance_of
from hcteach.language import capitalized, isolated
from hcteach.narration.numbers import Spelling, number
from hcteach.narration.split_narrator import SplitNarrator
from hcteach.tables import Table, Tabular
from hcteach.validity.agreement import fingerprints, partings

Runs = Mapping[str, Run]


@dataclass(frozen=True, repr=False)
class Parting(Tabular):
    """Where methods first hold different clusters. `step` is None if they never do.

    >>> from hcteach.clustering.runs import record
    >>> runs = {name: record([0, 2, 5, 9], name) for name in ("single", "complete")}
    >>> first_parting(runs).numbers
    Merge 2: the distance that each method sees
    method    merges    AB to C  C to D
    single    AB and C        3       4
    complete  C and D         5       4
    From here they hold the same clusters only at the end.
    """

    step: int | None  # merges made, so there are n − step clusters
    methods: tuple[str, str]  # two that part here
    caption: str
    numbers: Table
    # For each method, the merge of its tree that shows the difference, counted from 1.
    merges: Mapping[str, int] = field(default_factory=dict)

    def table(self) -> Table:
        return replace(self.numbers, notes=[self.caption, *self.numbers.notes])


def first_parting(runs: Runs) -> Parting:
    """Where two methods part: from the bottom up, or from the top down if one of them is DIANA."""
    found = all_partings(runs, fingerprints({name: run.tree for name, run in runs.items()}))
    if found:
        return found[0]
    first, *_, last = (*runs, *runs)
    said = (
        f"{capitalized(first)} and {last} never part: they hold the same clusters at every level."
    )
    return Parting(None, (first, last), said, Table([], []))


def all_partings(runs: Runs, marks: Mapping[str, list[int]]) -> list[Parting]:
    """The first parting of every two linkages, and that of DIANA from any other method."""
    histories = {name: run for name, run in runs.items() if isinstance(run, History)}
    found = [
        _from_below({name: histories[name] for name in names}, step, marks)
        for step, names in partings({name: marks[name] for name in histories})
    ]
    for name in (name for name in runs if name not in histories):
        for step in reversed(range(len(marks[name]))):
            if others := [other for other in runs if marks[other][step] != marks[name][step]]:
                if not any(p.methods == (others[0], name) for p in found):
                    found.append(_from_above({n: runs[n] for n in (name, others[0])}, step))
                break
    return found


def _from_below(runs: Mapping[str, History], step: int, marks: Mapping[str, list[int]]) -> Parting:
    # Until now all made the same merges, so a cluster has the same id in every run.
    chosen = {name: run.merged[step - 1] for name, run in runs.items()}
    pairs = list(dict.fromkeys(chosen.values()))
    any_run = next(iter(runs.values()))
    named = {pair: [isolated(any_run.name(cluster)) for cluster in pair] for pair in pairs}

    rows, said, ties = [], {}, []
    for name, run in runs.items():
        own = chosen[name]
        distances = {pair: float(run.between(*pair)) for pair in pairs}
        spell = Spelling([distances[own]], distances.values(), tolerance_of(run.ties))
        texts = {pair: spell(distance) for pair, distance in distances.items()}
        rows.append([name, " and ".join(named[own]), *texts.values()])
        rival = pairs[own == pairs[0]]
        said[name] = (
            f"{capitalized(name)} merges {' and '.join(named[own])} at {texts[own]}, "
            f"before {' and '.join(named[rival])} at {texts[rival]}."
        )
        if list(texts.values()).count(texts[own]) > 1:
            ties.append(name)

    a, b = (next(name for name in runs if chosen[name] == pair) for pair in pairs[:2])
    tie = "For {} that is a tie, which reading order decided."
    caption = " ".join([said[a], said[b], *(tie.format(name) for name in (a, b) if name in ties)])
    notes = [tie.format(name) for name in ties if name not in (a, b)]
    who = "they" if len(runs) == 2 else f"{a} and {b}"
    again = next(s for s in range(step, len(marks[a])) if marks[a][s] == marks[b][s])
    if again == len(marks[a]) - 1:
        notes.append(f"From here {who} hold the same clusters only at the end.")
    else:
        notes.append(f"After merge {again:,} {who} hold the same clusters again.")
    header = ["method", "merges", *(" to ".join(named[pair]) for pair in pairs)]
    title = f"Merge {step:,}: the distance that each method sees"
    numbers = Table(header, rows, title, notes, left=2)
    return Parting(step, (a, b), caption, numbers, dict.fromkeys(runs, step))


def _from_above(runs: Runs, step: int) -> Parting:
    """They agree after `step` + 1 merges and at every level above that, but not after `step`."""
    rows, said = [], []
    for name, run in runs.items():
        tree, n = run.tree, len(run.data)
        whole, height = isolated(tree.name(n + step)), number(float(tree.heights[step]))
        parts = " and ".join(isolated(tree.name(part)) for part in tree.children[step])
        if isinstance(run, History):
            said.append(f"{capitalized(name)} made {whole} by merging {parts} at {height}.")
        else:
            said.append(f"{name} splits {whole}, of diameter {height}, into {parts}.")
            narrator = SplitNarrator(division := cast(Division, run))
            shown = narrator.round(division.levels[n - 1 - step].moves[0])
            first, average = narrator.name(shown.move.rest[shown.best]), shown.to_rest[shown.best]
            said.append(f"Point {first}, on average {average} from the others, left first.")
        rows.append([name, whole, parts, height])
    title = f"Read from the top down, they first differ at k = {n - step:,}"
    numbers = Table(["method", "cluster", "its parts", "height"], rows, title, left=3)
    first, second = runs
    return Parting(step, (first, second), " ".join(said), numbers, dict.fromkeys(runs, step + 1))
