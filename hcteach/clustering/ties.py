"""When two distances count as equal, and other orders in which to meet the tied ones."""

from typing import Any

from hcteach.clustering.shape import Ints
from hcteach.data.dataset import generator
from hcteach.errors import look_up

# 0.3 − 0.2 and 0.2 − 0.1 differ in a computer but not on paper, and "pencil" sides with paper.
TOLERANCE = 1e-9
TIE_RULES = {"pencil": TOLERANCE, "exact": 0.0}


def tolerance_of(ties: str) -> float:
    """By what share a distance may exceed the smallest, and still be tied with it."""
    return look_up(ties, TIE_RULES, "tie rule")


def clearly_below(a: Any, b: Any) -> Any:
    """Whether a is lower than b by more than rounding noise.

    >>> clearly_below(0.3 - 0.2, 0.2 - 0.1), clearly_below(1.8, 2)
    (False, True)
    """
    return a + abs(a) * TOLERANCE < b


def level_with(previous: float, height: float) -> float:
    """The height of a merge, without the dip that rounding can put between two tied merges.

    >>> level_with(0.2 - 0.1, 0.3 - 0.2), level_with(2, 1.8)
    (0.1, 1.8)
    """
    return previous if height < previous and not clearly_below(height, previous) else height


def shuffles(n: int, count: int, seed: int) -> list[Ints]:
    """Random orders of n rows. A larger count adds more to the same ones."""
    random = generator(seed)
    return [random.permutation(n) for _ in range(count)]
