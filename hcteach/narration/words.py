"""The shapes that explanations take, and the few sentences that several of them use."""

from collections.abc import Sequence
from dataclasses import dataclass

from hcteach.clustering.linkages import Linkage
from hcteach.clustering.metrics import EUCLIDEAN, GOWER, Metric
from hcteach.language import capitalized, gettext, ngettext
from hcteach.tables import Table, Tabular


@dataclass(frozen=True, repr=False)
class Explanation(Tabular):
    """Where a number came from: a title, then a few lines of words and arithmetic."""

    title: str
    working: tuple[str, ...]
    # These two hold for other cells too, so a list of cells gives them once.
    rule: str = ""
    note: str = ""
    update: str = ""  # the linkage's sum by itself, with no words

    @property
    def lines(self) -> tuple[str, ...]:
        return tuple(filter(None, [self.rule, *self.working, self.note]))

    def table(self) -> Table:
        return Table([], [], self.title, self.lines)


@dataclass(frozen=True)
class Section:
    """One step of a handout: a few lines, then the new cells worked out, then a table."""

    heading: str
    lines: Sequence[str]
    table: Table | None = None
    cells: Sequence[Explanation] = ()

    def text(self) -> list[str]:
        """The lines, then each cell with its working indented under it."""
        lines = list(self.lines)
        for cell in self.cells:
            lines += [cell.title, *(f"    {line}" for line in cell.working)]
        return lines

    def __str__(self) -> str:
        table = [] if self.table is None else [str(self.table)]
        return "\n".join([self.heading, *self.text(), *table])


def cell_title(a: str, b: str, distance: str) -> str:
    return gettext("From {a} to {b}: {distance}", a=a, b=b, distance=distance)


def with_size(name: str, size: int) -> str:
    return ngettext("{name} ({n} point)", "{name} ({n} points)", size, name=name)


def level_heading(step: int, clusters: int) -> str:
    return ngettext("Level {step}: {n} cluster", "Level {step}: {n} clusters", clusters, step=step)


def rule_of(rule: Linkage | Metric) -> str:
    """The sentence that says what a linkage or a metric is.

    >>> from hcteach.clustering.metrics import MAXIMUM
    >>> rule_of(MAXIMUM)
    'Maximum distance: the largest difference in any one column.'
    """
    term = capitalized(rule.title)
    if rule is EUCLIDEAN or rule is GOWER:  # their meanings have a colon of their own
        return gettext("{term} is {meaning}.", term=term, meaning=rule.meaning)
    return gettext("{term}: {meaning}.", term=term, meaning=rule.meaning)
