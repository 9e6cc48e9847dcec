"""Small pieces of English that captions and explanations share."""

from dataclasses import dataclass

from hcteach.language import capitalized
from hcteach.tables import Table, Tabular


@dataclass(frozen=True, repr=False)
class Explanation(Tabular):
    """Where a number came from: a title, then a few lines of words and arithmetic."""

    title: str
    lines: tuple[str, ...]

    def table(self) -> Table:
        return Table([], [], self.title, self.lines)


def counted(n: int, noun: str) -> str:
    """A number with its noun.

    >>> counted(1, "column"), counted(1200, "point")
    ('1 column', '1,200 points')
    """
    return f"{n:,} {noun}{'s' * (n != 1)}"


def defined(term: str, meaning: str) -> str:
    """A capitalized that says what a linkage or a metric is.

    >>> defined("cosine distance", "1 minus a cosine"), defined("it", "a line: the shortest way")
    ('Cosine distance: 1 minus a cosine.', 'It is a line: the shortest way.')
    """
    return f"{capitalized(term)}{' is' if ':' in meaning else ':'} {meaning}."
