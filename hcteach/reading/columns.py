"""One column of a table: numbers or words, with its gaps and its typos."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from hcteach.data.dataset import Array
from hcteach.data.labels import plain_text
from hcteach.reading.cells import is_gap, is_nearly_a_number, numbers, without_unit

# In this order, so that yes has the code 1, which is "present" to Jaccard's distance.
_TRUTHS = (("false", "true"), ("no", "yes"), ("n", "y"), ("absent", "present"))


@dataclass(frozen=True, eq=False)
class Column:
    name: str
    numbers: Array  # NaN for a gap, and for a cell that is no number
    cells: Sequence[str] | None = None  # as they were written, if they were text
    levels: tuple[str, ...] | None = None  # categories that a DataFrame declared
    ordered: bool = False

    @staticmethod
    def of_text(name: str, cells: Sequence[str], decimal: str) -> "Column":
        return Column(name, numbers(without_unit(cells), decimal), cells)

    @cached_property
    def texts(self) -> Sequence[str]:
        if self.cells is not None:
            return self.cells if self.levels else [plain_text(cell) for cell in self.cells]
        return ["" if np.isnan(x) else str(x).removesuffix(".0") for x in self.numbers.tolist()]

    @cached_property
    def typos(self) -> NDArray[np.intp]:
        """The rows that hold something, but not a finite number."""
        odd = np.flatnonzero(~np.isfinite(self.numbers))
        return odd[[not is_gap(self.texts[i]) for i in odd.tolist()]]

    @cached_property
    def is_numeric(self) -> bool:
        """Whether most cells are numbers or were meant to be. One typo changes nothing."""
        sound = int(np.isfinite(self.numbers).sum())
        if self.levels is not None or sound >= len(self.typos):
            return self.levels is None and sound > 0
        odd = [self.texts[i] for i in self.typos[:100]]
        return sound / len(self.typos) + 2 * sum(map(is_nearly_a_number, odd)) / len(odd) >= 1

    @property
    def is_empty(self) -> bool:
        return not len(self.typos) and bool(np.isnan(self.numbers).all())

    @cached_property
    def is_whole(self) -> bool:
        known = self.numbers[np.isfinite(self.numbers)]
        return self.is_numeric and bool((known == known.round()).all())

    @cached_property
    def variety(self) -> float:
        """The share of the filled cells that are different: 1 for names, little for classes."""
        filled = [text for text in self.texts if text]
        return len(set(filled)) / max(len(filled), len(self.texts) / 2)

    def as_labels(self) -> Sequence[str]:
        """The cells as written: 007 stays 007. But 7.0 is how pandas saves the whole number 7."""
        return [text.removesuffix(".0") for text in self.texts] if self.is_whole else self.texts

    def as_groups(self) -> tuple[Hashable, ...]:
        if self.is_whole and np.isfinite(self.numbers).all():
            return tuple(map(int, self.numbers))
        return tuple(text or "?" for text in self.texts)

    def coded(self) -> tuple[Array, tuple[str, ...]]:
        """The code of each cell, and the category that each code stands for.

        >>> Column.of_text("pet", ["dog", "cat", "", "dog"], ".").coded()
        (array([ 1.,  0., nan,  1.]), ('cat', 'dog'))
        """
        texts = self.texts
        levels = self.levels or tuple(sorted(text for text in set(texts) if not is_gap(text)))
        for pair in _TRUTHS:
            if self.levels is None and {level.lower() for level in levels} <= set(pair):
                texts, levels = [text.lower() for text in texts], pair
        codes = {level: code for code, level in enumerate(levels)}
        return np.array([codes.get(text, np.nan) for text in texts], dtype=float), levels
