"""Rows that sum up the others. The numbers show them, in any language."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from decimal import Decimal

import numpy as np

from hcteach.data.dataset import Array
from hcteach.data.labels import short
from hcteach.errors import Choice, InputError
from hcteach.language import gettext, listed, ngettext
from hcteach.reading.cells import Column, label_shape
from hcteach.reading.roles import says, says_mean, says_total

MOST_ROWS = 8  # of summaries, at either end of a table
MOST_COLUMNS = 20  # more add no evidence that is needed
# A match that is less likely than this is no accident. Points with no names get more benefit.
UNLIKELY, VERY_UNLIKELY = 1.5e-3, 1e-6
_OTHER_WORDS = r"all|overall|mean|median|sd|std( ?dev)?|(.+ )?sub ?total|(durch)?schnitt|promedio"


@dataclass(frozen=True)
class Summaries:
    rows: list[int]
    names: list[str]
    sure: bool  # whether the names and the numbers agree

    def has_a_column(self, table: Sequence[Column]) -> bool:
        """Whether the last column sums up the others too. A pivot table gives both one name."""
        return sum(column.is_numeric for column in table) > 2 and table[-1].name in self.names

    def question(self) -> InputError:
        cause = ngettext(
            "The row {names} may be a point, or a total or mean of the others.",
            "The rows {names} may be points, or totals or means of the others.",
            len(self.rows),
            names=listed([f'"{short(name)}"' for name in self.names]),
        )
        return InputError(
            cause,
            "",
            Choice(gettext("Leave out totals and means"), {"summaries": True}),
            Choice(gettext("Every row is a point"), {"summaries": False}),
        )


def find_summaries(table: Sequence[Column]) -> Summaries:
    """The rows that look like subtotals, or like totals, means or spreads at either end."""
    numeric = [column.numbers for column in table if column.is_numeric][:MOST_COLUMNS]
    if not numeric:
        return Summaries([], [], sure=True)
    values = np.column_stack(numeric)
    values[~(np.abs(values) < 1e150)] = np.nan  # so that squares are finite
    # Row numbers can have the word "Total" under them.
    words = next((c for c in table if len(c.typos) and (c is table[0] or not c.is_numeric)), None)
    names = list(words.texts) if words else [""] * len(values)
    # A, B, C or p1, p2, p3 to the end: no name stands out.
    shapes = set(map(label_shape, names[:MOST_ROWS] + names[-MOST_ROWS:]))
    in_series = len(shapes) == 1 and shapes.isdisjoint({"word", "capital word"})
    limit = VERY_UNLIKELY if in_series or not words else UNLIKELY

    found = _subtotals(values, limit)
    sure = not found
    for step in (1, -1):
        rest = np.delete(np.arange(len(values)), found)[::step]
        called = [says_total(names[row]) or says_mean(names[row]) for row in rest[-MOST_ROWS:]]
        # A first row is a summary less often than a last one.
        count, certain = _at_the_end(values[rest], called, limit if step == 1 else limit / 100)
        rows = rest[len(rest) - count :].tolist()
        only_unnamed = count == names.count("") and not any(names[row] for row in rows)
        found, sure = found + rows, sure and (certain or only_unnamed)
    # The word alone is a reason to ask: a total may cover rows that the table does not show.
    for row in {0, *range(len(values))[-MOST_ROWS:]}.difference(found):
        if says_total(names[row]) or (row and says(_OTHER_WORDS, names[row])):
            found, sure = [*found, row], False
    found = sorted(found) if len(values) - len(found) >= 2 else []
    shown = [names[row] or " ".join(f"{x:g}" for x in values[row]) for row in found]
    return Summaries(found, shown, sure)


def _at_the_end(values: Array, called: list[bool], limit: float) -> tuple[int, bool]:
    """How many last rows sum up those above, and whether their names confirm it."""
    best, least = (0, True), limit
    values = np.asfortranarray(values)  # columns are summed much faster so
    for count in range(1, min(MOST_ROWS, len(values) - 2) + 1):
        above, last = values[:-count], values[-count:]
        total = np.nansum(above, axis=0)
        mean = total / np.maximum(np.isfinite(above).sum(axis=0), 1)
        chances = np.array(
            [
                min(_chance(row, total, above, _as_large), _chance(row, mean, above, _as_near))
                for row in last
            ]
        )
        named = bool((np.isfinite(chances) & called[-count:]).any())
        if not named and (len(above) < 3 or np.isinf(chances).all()):
            continue
        chances = np.minimum(chances, [_as_other_statistic(row, above) for row in last])
        known = np.isfinite(chances)
        chance = np.minimum(chances[known], 0.9).prod() * (VERY_UNLIKELY**2 if named else 1)
        if (known.all() or (named and known[0])) and chance < least:
            best, least = (count, named and bool(known.all())), chance
    return best


def _subtotals(values: Array, limit: float) -> list[int]:
    """The rows that each add up the run above them, if such runs make up the table."""
    found: list[int] = []
    start, chance = 0, 1.0
    total = np.zeros(values.shape[1])
    for i, row in enumerate(np.nan_to_num(values[:1000])):
        if i > start and (abs(row - total) <= 1e-9 * abs(row)).all() and row.any():
            chance *= _chance(row, total, values[start:i], _as_large) if i > start + 1 else 1
            found, start, total = [*found, i], i + 1, total * 0
        else:
            total = total + row
    return found if len(found) > 1 and start >= len(values) - 1 and chance < limit / 10 else []


def _as_other_statistic(row: Array, others: Array) -> float:
    """A spread, a quartile, an extreme or a count. It counts only beside a sum or a mean."""
    enough = np.isfinite(others).sum(axis=0) > 1
    row, others = row[enough], others[:, enough]
    if not enough.any():
        return np.inf
    count = np.isfinite(others).sum(axis=0)
    variance = np.nanvar(others, axis=0, ddof=1)
    spreads = [variance, variance**0.5, np.nanstd(others, axis=0), (variance / count) ** 0.5]
    statistics = [count, *spreads, *np.nanpercentile(others, [0, 25, 50, 75, 100], axis=0)]
    return min(len(statistics) * _chance(row, each, others, _as_near) for each in statistics)


def _chance(
    row: Array, expected: Array, others: Array, by_accident: Callable[[Array, Array], Array]
) -> float:
    """How likely a point is to agree with `expected` as this row does. Infinite if it does not.

    Half of the cells may differ, as a column of rates does in a row of totals.
    """
    rounding = np.minimum(_last_digit(row), 1) * 0.51 + 1e-9 * np.abs(row)
    agree, filled = np.abs(row - expected) <= rounding, np.isfinite(row)
    if not agree.any() or 2 * agree.sum() < filled.sum():
        return np.inf
    chances = np.minimum(by_accident(row[agree], others[:, agree]), 1)
    return float(chances.prod() * 30.0 ** (filled & ~agree).sum())


def _as_large(row: Array, others: Array) -> Array:
    """For each cell, roughly how likely a point is to hit one value so far above the others."""
    size = np.maximum(np.abs(row), 1e-150)
    largest = np.abs(np.nan_to_num(others)).max(axis=0)
    chances = np.minimum(largest / size, 1) ** len(others) * _last_digit(row) / size
    return np.where(largest > 0, chances, 1)


def _as_near(row: Array, others: Array) -> Array:
    """For each cell, roughly how likely a point is to hit one value among the others."""
    spread = np.fmax.reduce(others) - np.fmin.reduce(others)
    chances: Array = 8 * _last_digit(row) / np.fmax(spread, 1e-150)
    # A fraction under whole numbers is a sign in itself.
    fraction = (row % 1 > 0) & ~(others % 1 > 0).any(axis=0)
    repeats: Array = (others == row).mean(axis=0)
    return np.where(fraction, np.minimum(chances, 1) / 50, np.fmax(chances, repeats))


def _last_digit(row: Array) -> Array:
    """What the last digit of each number is worth.

    >>> _last_digit(np.array([3.25, 14, 500])).tolist()
    [0.01, 1.0, 100.0]
    """
    digits = [Decimal(f"{x:.10g}").normalize().as_tuple() for x in np.nan_to_num(row)]
    return np.array([10.0 ** int(each.exponent) for each in digits])
