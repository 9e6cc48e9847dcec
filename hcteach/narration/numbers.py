"""Printing numbers so that a student can trust them.

Two promises are kept here. Distances that are not tied never look tied, and a printed sum gives
its printed result on a calculator.

Every distance that a caption shows is written by `_written` or `in_full`, and read back
by `value_of`.
"""

import math
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterable, Sequence
from functools import cache, cached_property, lru_cache

import numpy as np

from hcteach.clustering.history import History
from hcteach.clustering.ties import tolerance_of
from hcteach.data.dataset import Array

# A float holds 17 digits, so no number needs more than this many extra ones.
MOST_EXTRA = 17
NOISE = 1e-11
READABLE = 30  # clusters in the largest matrix that anyone reads cell by cell
BY_HAND = 10  # points in the largest problem that anyone works with a pencil


@lru_cache(maxsize=4096)  # Each coordinate and each cell turns up in many sums.
def number(x: float, extra: int = 0) -> str:
    """`x` as people write it: whole if it is short, otherwise to about two decimals.

    Only a rounded number ends in a zero after the point.

    >>> [number(x) for x in (4.0, 0.1 + 0.2, 0.125, 49 / 6, 4.00001, 1 / 300, 1e20 / 3)]
    ['4', '0.3', '0.125', '8.17', '4.00', '0.0033', '3.33e+19']
    >>> number(49 / 6, extra=2)
    '8.1667'
    """
    if x == 0 or not math.isfinite(x):
        return "0" if x == 0 else str(x)
    # Short numbers are shown whole, which also spares the reader a 0.125 that became 0.12.
    return _written(x, _usual_decimals(x) + extra, spare=2)


def _written(x: float, decimals: int, spare: int) -> str:
    """`x` rounded to `decimals`, or all of it if that takes at most `spare` more."""
    power, whole = _power(x), round(x, decimals + spare)
    exact = abs(whole - x) <= NOISE * abs(x) and (decimals + power < 9 or whole == x)
    if exact:
        x, decimals = whole, decimals + spare
    text = f"{x:.{decimals}f}" if -5 < power < 9 else f"{x:.{decimals + power}e}"
    if not exact or "." not in text:
        return text
    digits, e, exponent = text.partition("e")
    return digits.rstrip("0").rstrip(".") + e + exponent


def in_full(x: float) -> str:
    """`x` with every digit that it has."""
    return repr(float(x)).removesuffix(".0")


def with_minus(text: str) -> str:
    """A printed number, with the minus of arithmetic in place of Python's hyphen.

    >>> with_minus("-2e-09"), with_minus("2e-09")
    ('−2e-09', '2e-09')
    """
    return f"−{text[1:]}" if text.startswith("-") else text


def value_of(text: str) -> float:
    """What a calculator makes of a printed number."""
    return float(text.replace("−", "-"))


def _power(x: float) -> int:
    return math.floor(math.log10(abs(x)))


def _usual_decimals(x: float) -> int:
    """Two decimals, but more for small numbers and fewer for large ones."""
    power = _power(x)
    if power < 0:
        return 1 - power
    return 2 - power if power >= 9 else max(0, min(2, 4 - power))


class Decimals:
    """The decimals that the cells of a matrix share. With none, each is printed as by `number`.

    >>> [Decimals(2).plain(x) for x in (0.9296, 0.037, 1 / 300, 0.5, 0.125)]
    ['0.93', '0.04', '0.0033', '0.5', '0.125']
    """

    def __init__(self, shared: int | None = None) -> None:
        self._shared = shared or 0
        # With these decimals, a number outside the range would get no digit, or more than five.
        self._least: float = 10.0**-shared if shared else 0
        self._most: float = self._least * 1e5
        self.plain: Callable[[float], str] = cache(self.text)

    @staticmethod
    def of(matrix: Array) -> "Decimals":
        """Short numbers are best shown whole. Once some cells must be rounded, all are alike."""
        cells = np.unique(matrix[matrix > 0]).tolist()
        if all(abs(value_of(number(x)) - x) <= NOISE * x for x in cells):
            return Decimals()
        decimals = max(2, _usual_decimals(cells[len(cells) // 2]))
        return Decimals(decimals if decimals <= 4 else None)

    def decimals(self, x: float) -> int:
        return self._shared if self._least <= x < self._most else _usual_decimals(x)

    def last_digit(self, x: float) -> float:
        """What the last printed digit of `x` is worth."""
        return 10.0 ** -self.decimals(x) if x else 0

    def text(self, x: float, extra: int = 0) -> str:
        if not self._least <= x < self._most:
            return number(x, extra)
        # A final 5 stays, so that nobody has to decide which way it goes.
        decimals = self._shared + extra
        half = abs(x * 10**decimals % 1 - 0.5) < 1e-6
        return _written(x, decimals, spare=half)


class Spelling:
    """Prints distances, adding digits only where two that differ would look the same.

    Each of the `heights` is told apart from all other numbers, since a height is the smallest
    cell of its matrix. Two `cells` that are both far from winning may share a rounded value.

    >>> spell = Spelling(heights=[1 / 3], cells=[0.3344444, 2 / 3])
    >>> spell(1 / 3), spell(0.3344444), spell(2 / 3)
    ('0.333', '0.334', '0.67')
    """

    def __init__(
        self,
        heights: Iterable[float],
        cells: Iterable[float] = (),
        tolerance: float = 1e-9,
        style: Decimals | None = None,
    ) -> None:
        self._style = style or Decimals()
        self._heights = sorted(set(heights))
        self._everything = sorted({*self._heights, *cells})
        self._tolerance = tolerance
        self._known: dict[float, str] = {}

    def __call__(self, x: float) -> str:
        if x not in self._known:
            self._known[x] = self._spell(x)
        return self._known[x]

    def _spell(self, x: float) -> str:
        slack = self._tolerance * abs(x)
        rivals = self._heights
        at = bisect_left(rivals, x - slack)
        if at < len(rivals) and rivals[at] <= x + slack:
            # Tied numbers must look tied, so they all borrow the digits of one height.
            x, rivals = rivals[at], self._everything
        below, above = bisect_left(rivals, x - slack), bisect_right(rivals, x + slack)
        neighbours = rivals[max(below - 1, 0) : below] + rivals[above : above + 1]
        if x == 0:
            return "0"
        usual = self._style.decimals(x)
        for extra in range(MOST_EXTRA):
            decimals = usual + extra
            if round(x, decimals) not in [round(other, decimals) for other in neighbours]:
                break
        # Past a dozen digits only rounding noise is left, and Python prints that most briefly.
        return self._style.text(x, extra) if extra < 10 else in_full(x)


def worked(
    write: Callable[[list[str]], str],
    calculate: Callable[[list[float]], float],
    operands: Sequence[float],
    result: str,
) -> str:
    """A sum and its result, with operands just long enough for a calculator to agree.

    `write` makes the text from the printed operands, and `calculate` does what the text says.

    >>> worked(" + ".join, sum, [1, 2.5], "3.5")
    '1 + 2.5 = 3.5'
    >>> worked(" + ".join, sum, [1 / 3, 1 / 3], "0.67")  # 0.33 + 0.33 would give 0.66
    '0.333 + 0.333 ≈ 0.67'
    """
    texts, ending = checked(calculate, operands, result)
    signed = [
        f"({with_minus(text)})" if x < 0 else text for x, text in zip(operands, texts, strict=True)
    ]
    return write(signed) + ending


def checked(
    calculate: Callable[[list[float]], float],
    operands: Sequence[float],
    result: str,
    spell: Callable[[float], str] | None = None,
) -> tuple[list[str], str]:
    """The printed operands for `worked`, and the end of its sum, such as " ≈ 0.67".

    An operand never gets fewer digits than `spell` has given it elsewhere.
    """
    target = value_of(result)
    digits, _, exponent = result.partition("e")
    printed = len(digits.partition(".")[2]) - int(exponent or 0)
    decimals = max(printed, min(2, _usual_decimals(target or 1)))
    # Just under a half, so that the reader never has to decide which way a final 5 goes.
    allowed = 0.4999 * 10.0**-decimals
    texts = shortest = list(map(spell or number, operands))
    for extra in range(1, MOST_EXTRA + 1):
        typed = list(map(value_of, texts))
        try:
            error = abs(calculate(typed) - target)
        except (ArithmeticError, ValueError):
            error = math.inf  # Rounding made a divisor zero, or a square negative.
        if error <= allowed and not _look_alike(operands, typed):
            break
        texts = [max(number(x, extra), s, key=len) for x, s in zip(operands, shortest, strict=True)]
    sign = "=" if error <= NOISE * abs(target) else "≈"
    return texts, f" {sign} {with_minus(result)}"


def _look_alike(operands: Sequence[float], typed: list[float]) -> bool:
    """Whether rounding has made two different operands the same."""
    different = len(set(typed))
    return different < len(set(operands)) and different < len({f"{x:.9g}" for x in operands})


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
            inverted = step < self.n - 1 and self.history.levels[step + 1].inverted
            earlier = heights[:step] if inverted else []
            spell = Spelling(watched, close + earlier, self._tolerance, style)
            self._matrices[step] = spell, {x: spell(x) for x in close}
        return self._matrices[step]
