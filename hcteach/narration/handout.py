"""A whole run, worked step by step, for a terminal, Markdown or LaTeX to set out."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import cast

from hcteach.clustering.divisive import Division
from hcteach.clustering.history import History
from hcteach.clustering.runs import Run
from hcteach.clustering.tree import Tree
from hcteach.language import capitalized, isolated, listed
from hcteach.narration.narrator import Narrator, arithmetic, heading, matrix, story
from hcteach.narration.split_narrator import SplitNarrator, explain_split
from hcteach.narration.words import counted
from hcteach.tables import Table

LARGEST = 20  # clusters in the widest matrix that fits a page
BRACKETS = "In each matrix, [ ] marks the pair that merges next, and ( ) any tied with it."


@dataclass(frozen=True)
class Section:
    """One step. A line that is indented works out the line above it."""

    heading: str
    lines: Sequence[str]
    table: Table | None = None

    def __str__(self) -> str:
        table = [] if self.table is None else [str(self.table)]
        return "\n".join([self.heading, *self.lines, *table])


def handout(
    run: Run,
    steps: Sequence[int] | None = None,
    *,
    k: int | None = None,
    explain: bool = True,
    largest: int = LARGEST,
) -> Iterator[Section]:
    """What is clustered, each level, and any cut. A level too large to read gets only a caption.

    >>> from hcteach.clustering.runs import record
    >>> *_, level_1 = handout(record([10, 1, 5, 9]), steps=[1], explain=False)
    >>> print(level_1)
    Level 1: 3 clusters
    A and D are the closest pair, so they merge into AD at height 1.
         AD     B     C
    AD    0   8.5   4.5
    B   8.5     0    [4]
    C   4.5     4     0
    """
    data = run.data
    cut = [] if k is None else [_cut(run.tree, k)]
    steps = range(len(data)) if steps is None else steps
    about = [f"{data.summary()}.", *data.notes]
    if isinstance(run, Division):
        splits = SplitNarrator(run)
        about += splits.remarks()
        worked = (_split(run, splits, step, explain and len(data) <= largest) for step in steps)
    else:
        narrator = Narrator(cast(History, run))
        about += [*narrator.remarks(), BRACKETS]
        if len(data) > largest:
            about.append(f"The matrices are shown once {largest} clusters are left.")
        worked = (_merge(narrator, step, explain, len(data) - step <= largest) for step in steps)
    return chain([Section(capitalized(run.tree.title), about)], worked, cut)


def _cut(tree: Tree, k: int) -> Section:
    members: dict[int, list[str]] = {}
    for label, cluster in zip(tree.data.labels, tree.cut(k=k).tolist(), strict=True):
        members.setdefault(cluster, []).append(isolated(label))
    rows = [[str(cluster), listed(labels), str(len(labels))] for cluster, labels in members.items()]
    table = Table(["cluster", "points", "size"], rows, left=2)
    return Section(f"The tree, cut into {counted(k, 'cluster')}", tree.cut_notes(k), table)


def _merge(narrator: Narrator, step: int, explain: bool, readable: bool) -> Section:
    lines = [narrator.caption(step) if step else narrator.opening()]
    if readable and explain:
        lines = [*story(narrator, step), *arithmetic(narrator, step)]
    clusters = narrator.n - step
    table = matrix(narrator, step) if readable and clusters > 1 else None
    return Section(heading(step, clusters), lines, table)


def _split(division: Division, narrator: SplitNarrator, step: int, explain: bool) -> Section:
    title = heading(step, step + 1)
    if not (step and explain):
        return Section(title, [narrator.caption(step) if step else narrator.opening()])
    worked = explain_split(division.levels[step])
    table = Table(worked.header, worked.rows, left=worked.left) if worked.rows else None
    return Section(title, [worked.title, *worked.notes], table)
