"""The first place where methods part, with the numbers that made them part."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from hcteach.clustering.history import History
from hcteach.clustering.runs import Run
from hcteach.clustering.ties import tolerance_of
from hcteach.language import capitalized, gettext, isolated, joined, sentences
from hcteach.narration.handout import narrator_for
from hcteach.narration.numbers import Spelling, number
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
    names = list(runs)
    first, last = names[0], names[-1]
    said = gettext(
        "{a} and {b} never part: they hold the same clusters at every level.",
        a=capitalized(first),
        b=last,
    )
    return Parting(None, (first, last), said, Table([], []))


def all_partings(runs: Runs, marks: Mapping[str, list[int]]) -> list[Parting]:
    """The first parting of every two linkages, and that of DIANA from any other method."""
    narrators = {name: narrator_for(run) for name, run in runs.items()}
    histories = {name: each.history for name, each in narrators.items() if each.history}
    found = [
        _from_below({name: histories[name] for name in names}, step, marks)
        for step, names in partings({name: marks[name] for name in histories})
    ]
    for name in (name for name in runs if name not in histories):
        for step in reversed(range(len(marks[name]))):
            if others := [other for other in runs if marks[other][step] != marks[name][step]]:
                if not any(parting.methods == (others[0], name) for parting in found):
                    found.append(_from_above({name: runs[name], others[0]: runs[others[0]]}, step))
                break
    return found


def _from_below(runs: Mapping[str, History], step: int, marks: Mapping[str, list[int]]) -> Parting:
    # Until now all made the same merges, so a cluster has the same id in every run.
    chosen = {name: run.merged[step - 1] for name, run in runs.items()}
    pairs = list(dict.fromkeys(chosen.values()))
    any_run = next(iter(runs.values()))
    named = {pair: [isolated(any_run.name(cluster)) for cluster in pair] for pair in pairs}

    rows, said, ties = [], {}, {}
    for name, run in runs.items():
        own = chosen[name]
        rival = next(pair for pair in pairs if pair != own)
        distances = {pair: float(run.between(*pair)) for pair in pairs}
        spell = Spelling([distances[own]], distances.values(), tolerance_of(run.ties))
        texts = {pair: spell(distance) for pair, distance in distances.items()}
        rows.append([name, joined(named[own]), *texts.values()])
        said[name] = gettext(
            "{method} merges {pair} at {height}, before {other_pair} at {other_height}.",
            method=capitalized(name),
            pair=joined(named[own]),
            height=texts[own],
            other_pair=joined(named[rival]),
            other_height=texts[rival],
        )
        if list(texts.values()).count(texts[own]) > 1:
            ties[name] = gettext(
                "For {method} that is a tie, which reading order decided.", method=name
            )

    a, b = (next(name for name in runs if chosen[name] == pair) for pair in pairs[:2])
    caption = sentences(said[a], said[b], ties.pop(a, ""), ties.pop(b, ""))
    notes = [*ties.values(), _when_they_meet(a, b, step, marks, only_two=len(runs) == 2)]
    cells = [gettext("{a} to {b}", a=x, b=y) for x, y in named.values()]
    title = gettext("Merge {step}: the distance that each method sees", step=step)
    numbers = Table([gettext("method"), gettext("merges"), *cells], rows, title, notes, left=2)
    return Parting(step, (a, b), caption, numbers, dict.fromkeys(runs, step))


def _when_they_meet(
    a: str, b: str, step: int, marks: Mapping[str, list[int]], only_two: bool
) -> str:
    last = len(marks[a]) - 1
    again = next(later for later in range(step, last + 1) if marks[a][later] == marks[b][later])
    if again == last and only_two:
        return gettext("From here they hold the same clusters only at the end.")
    if again == last:
        return gettext("From here {a} and {b} hold the same clusters only at the end.", a=a, b=b)
    if only_two:
        return gettext("After merge {step} they hold the same clusters again.", step=again)
    return gettext(
        "After merge {step} {a} and {b} hold the same clusters again.", step=again, a=a, b=b
    )


def _from_above(runs: Runs, step: int) -> Parting:
    """They agree after `step` + 1 merges and at every level above that, but not after `step`."""
    first, second = runs
    n = len(runs[first].data)
    rows, said = [], []
    for name, run in runs.items():
        tree = run.tree
        parts = joined([isolated(tree.name(part)) for part in tree.children[step]])
        rows.append([name, isolated(tree.name(n + step)), parts, number(tree.heights.item(step))])
        said.append(narrator_for(run).made(n + step, name))
    header = [gettext("method"), gettext("cluster"), gettext("its parts"), gettext("height")]
    title = gettext("Read from the top down, they first differ at k = {k}", k=n - step)
    numbers = Table(header, rows, title, left=3)
    return Parting(step, (first, second), sentences(*said), numbers, dict.fromkeys(runs, step + 1))
