"""How many digits each cell of each matrix gets: the same for all, but for a close race."""

from functools import cached_property

import numpy as np

from hcteach.clustering.history import History
from hcteach.clustering.ties import tolerance_of
from hcteach.narration.numbers import Decimals, Spelling

READABLE = 30  # clusters in the largest matrix that anyone reads cell by cell
BY_HAND = 10  # points in the largest problem that anyone works with a pencil


class Digits:
    """Prints the distances of one clustering.

    A cell gets extra digits only in a matrix where it would look tied with the smallest cell.
    In a problem for a pencil, it is told apart from every other cell of its matrix.

    >>> from hcteach import from_distances
    >>> from hcteach.clustering.runs import record
    >>> digits = Digits(record(from_distances([1 / 3, 0.3344444, 2 / 3])))
    >>> digits.cells(0)[0], digits.cells(1)[0]
    (['0', '0.333', '0.334'], ['0', '0.50'])
    """

    def __init__(self, history: History) -> None:
        self.history, self.n = history, len(history.data)
        self._first = max(0, self.n - READABLE)
        self._tolerance = tolerance_of(history.ties)
        self._matrices: dict[int, tuple[Spelling, dict[float, str]]] = {}

    def cells(self, step: int) -> list[list[str]]:
        """The matrix after `step` merges."""
        (_, close), plain = self._matrix(step), self._style.plain
        rows = self.history.matrix_at(step).tolist()
        return [[close.get(x) or plain(x) for x in row] for row in rows]

    def spelling(self, step: int) -> Spelling:
        """Prints any distance as the matrix after `step` merges would."""
        return self._matrix(step)[0]

    def before(self, step: int) -> Spelling:
        """The spelling of the matrix in which merge `step` is found."""
        return self.spelling(step - 1) if step > self._first else self._early_heights

    def longest(self, x: float) -> str:
        """A distance with the most digits that any readable matrix gives it."""
        return self._longest.get(x) or self._style.plain(x)

    @cached_property
    def _style(self) -> Decimals:
        return Decimals.of(self.history.levels[self._first].distances)

    @cached_property
    def _early_heights(self) -> Spelling:
        """No matrix is shown for these merges, so they are told apart from each other."""
        return Spelling(self.history.heights, tolerance=self._tolerance)

    @cached_property
    def _longest(self) -> dict[float, str]:
        longest: dict[float, str] = {}
        for step in range(self._first, self.n - 1):
            for x, text in self._matrix(step)[1].items():
                longest[x] = max(text, longest.get(x, ""), key=len)
        return longest

    def _matrix(self, step: int) -> tuple[Spelling, dict[float, str]]:
        """A matrix's spelling, and the text of those cells that may need extra digits."""
        if step not in self._matrices:
            style, heights = self._style, self.history.heights
            cells, watched = self.history.matrix_at(step), heights[step : step + 1]
            if self.n > BY_HAND and watched:
                cells = cells[cells <= watched[0] + style.last_digit(2 * watched[0])]
            close = np.unique(cells).tolist()
            if self.n <= BY_HAND:
                watched += close
            # An inversion has to show in the digits, too.
            inverted = bool(heights[step:]) and self.history.levels[step + 1].inverted
            spell = Spelling(watched, close + heights[:step] * inverted, self._tolerance, style)
            self._matrices[step] = spell, {x: spell(x) for x in close}
        return self._matrices[step]
