"""Any run in words, step by step, for a terminal, Markdown or LaTeX to set out."""

from collections.abc import Iterator, Sequence
from itertools import chain
from typing import Protocol

from hcteach.clustering.divisive import Division
from hcteach.clustering.history import History
from hcteach.clustering.runs import Run
from hcteach.clustering.tree import Tree
from hcteach.language import capitalized, gettext, isolated, listed, ngettext
from hcteach.narration.narrator import Narrator
from hcteach.narration.split_narrator import SplitNarrator
from hcteach.narration.words import Section
from hcteach.tables import Table

LARGEST = 20  # clusters in the widest matrix that fits a page


class RunNarrator(Protocol):
    """What can be said of any run, whether it merges or splits."""

    @property
    def history(self) -> History | None:
        """The record of each level's matrix, if the run has such matrices."""

    def preface(self, largest: int) -> list[str]:
        """What a handout says before its first level."""

    def section(self, step: int, explain: bool, largest: int) -> Section:
        """One level of a handout. With more than `largest` clusters to show, only its caption."""

    def made(self, cluster: int, method: str) -> str:
        """How a cluster came to have its two parts. `method` is what to call the run."""


def narrator_for(run: Run) -> RunNarrator:
    """The one place that gives each kind of run its narrator."""
    match run:
        case History():
            return Narrator(run)
        case Division():
            return SplitNarrator(run)
    raise TypeError(f"No narrator knows a {type(run).__name__}.")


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
    data, narrator = run.data, narrator_for(run)
    about = [f"{data.summary()}.", *data.notes, *narrator.preface(largest)]
    steps = range(len(data)) if steps is None else steps
    levels = (narrator.section(step, explain, largest) for step in steps)
    cut = [] if k is None else [_cut(run.tree, k)]
    return chain([Section(capitalized(run.tree.title), about)], levels, cut)


def _cut(tree: Tree, k: int) -> Section:
    members: dict[int, list[str]] = {}
    for label, cluster in zip(tree.data.labels, tree.cut(k=k).tolist(), strict=True):
        members.setdefault(cluster, []).append(isolated(label))
    rows = [[str(cluster), listed(labels), str(len(labels))] for cluster, labels in members.items()]
    table = Table([gettext("cluster"), gettext("points"), gettext("size")], rows, left=2)
    heading = ngettext("The tree, cut into {n} cluster", "The tree, cut into {n} clusters", k)
    return Section(heading, tree.cut_notes(k), table)
