"""What cells mean, alone and in a column: numbers as countries write them, gaps, or words."""

import math
import re
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cache, cached_property
from itertools import filterfalse, islice

import numpy as np
from numpy.typing import NDArray

from hcteach.data.dataset import Array
from hcteach.data.labels import plain_text
from hcteach.errors import Choice, InputError
from hcteach.language import gettext

GAPS = frozenset({"", "na", "n/a", "#n/a", "nan", "<na>", "null", "?", "-", "–", "—", "."})

# Python reads Persian and other digits by itself, but not their signs, nor direction marks.
_SIGNS = str.maketrans("−–－٫．٬’\xa0\u202f\u2009", "---..''   ", "\u200e\u200f\u061c")
_NUMBER = re.compile(
    r"[-+]?(?:(?:\d+(?:[.,]\d*)?|[.,]\d+)(?:e[-+]?\d+)?"
    r"|[1-9۱-۹١-٩]\d{0,2}(?P<thousands>[ ',.])\d{3}(?:(?P=thousands)\d{3})*"
    r"(?:(?!(?P=thousands))[.,]\d+)?)",
    re.IGNORECASE,
)
# 1,234 is a little over one in Poland, and over a thousand in England.
_TWO_WAYS = r"[-+−]?[1-9۱-۹١-٩]\d{0,2}[.,]\d{3}"
EITHER_WAY = re.compile(_TWO_WAYS)
_CURRENCY = "$¢-¥₠-₿"
_WITH_UNIT = re.compile(
    rf"(?P<sign>[-+−]?)(?P<before>[A-Z]{{0,2}}[{_CURRENCY}]|(?:USD|EUR|GBP|CHF|PLN|INR|Rs\.?|kr\.?)\s)?\s?"
    r"(?P<number>[-+−]?[.,]?\d(?:[\d.,٫٬'’\s]{0,30}\d)?)"
    # 7a, 4th and 3 May are names, and 1O is a typo.
    r"(?P<after>(?!st$|nd$|rd$|th$|\s?(?!Euro)[A-Z][a-z]{2}|[a-eABoO]$)"
    rf"\s?(?:[%‰٪°℃℉{_CURRENCY}]|[^\W\d_])(?:[^\d\s]{{0,9}}|[a-z/]{{0,4}}m[23]))?"
)
# A spreadsheet writes these in its own language.
_TRUTH_VALUES = {
    **dict.fromkeys(["false", "fałsz", "yanlış", "yanliş", "falsch", "faux", "falso"], "0"),
    **dict.fromkeys(["true", "prawda", "doğru", "wahr", "vrai", "verdadero"], "1"),
}
_NEARLY = re.compile(r"[(<>~≈±'][-+]?\d+([.,]\d+)?\)?|[-+]?\d+[.,]\d+\D|\d+-|[-+]?inf|#\S+[!?]")


def is_gap(cell: str) -> bool:
    return cell.lower() in GAPS


def is_number(cell: str) -> bool:
    return not math.isnan(number(cell))


def is_nearly_a_number(cell: str) -> bool:
    """Whether the cell was surely meant as a number, like `19.5o`, `<0.1` or `#DIV/0!`."""
    return _NEARLY.fullmatch(cell.lower()) is not None


def number(cell: str, decimal: str = ".") -> float:
    """The number in a cell, or NaN. `decimal` settles only what can be read both ways.

    >>> number("7,25"), number("۷٫۲۵"), number("1 234,5"), number("1,234"), number("1,234", ",")
    (7.25, 7.25, 1234.5, 1234.0, 1.234)
    """
    text = cell if cell.isascii() else cell.translate(_SIGNS)
    match = _NUMBER.fullmatch(text)
    if match is None:
        return math.nan
    thousands = match["thousands"]
    if EITHER_WAY.fullmatch(cell):
        thousands = "," if decimal == "." else "."
    return float((text.replace(thousands, "") if thousands else text).replace(",", "."))


def numbers(cells: Sequence[str], decimal: str = ".") -> Array:
    """`number` for a whole column."""
    text = "\n".join(cells)
    if "_" not in text and (decimal == "." or "." not in text):
        plain = cells if decimal == "." else [cell.replace(",", ".") for cell in cells]
        try:
            return np.fromiter(map(float, plain), float, len(cells))
        except ValueError:
            pass  # not all plain numbers: look at each different cell once
    known = {cell: number(cell, decimal) for cell in set(cells)}
    return np.fromiter(map(known.__getitem__, cells), float, len(cells))


def unit_of(cell: str) -> tuple[str, str]:
    """The unit of a cell, if it has one, and the cell without it. True and False are 1 and 0.

    >>> unit_of("-$12.50"), unit_of("4 500,00 zł"), unit_of("5.5°C"), unit_of("4th")
    (('$', '-12.50'), ('zł', '4 500,00'), ('°C', '5.5'), ('', '4th'))
    """
    if cell.lower() in _TRUTH_VALUES:
        return "true or false", _TRUTH_VALUES[cell.lower()]
    match = _WITH_UNIT.fullmatch(cell)
    if not match or not is_number(bare := match["sign"] + match["number"]):
        return "", cell
    return f"{match['before'] or ''}{match['after'] or ''}".strip(), bare


def is_numeric(cell: str) -> bool:
    """Whether the cell is a number, with or without a unit, or was surely meant as one."""
    return is_number(unit_of(cell)[1]) or is_nearly_a_number(cell)


def _has_clear_unit(cell: str) -> bool:
    """5 g and $5 are amounts, but 12F may be a seat."""
    return bool(unit_of(cell)[0]) and not re.fullmatch(r"\d+[a-zA-Z]", cell)


def without_unit(cells: Sequence[str]) -> Sequence[str]:
    """The cells without a unit that most of them carry. One with another unit is no number.

    >>> without_unit(["5 kg", "7 kg", "300 g"])
    ['5', '7', '300 g']
    """
    units = [unit_of(cell)[0] for cell in islice(filterfalse(is_gap, cells), 15)]
    unit = max(units, key=units.count, default="")
    if not unit or 2 * units.count(unit) <= len(units):
        return cells

    def bare(cell: str) -> str:
        own, rest = unit_of(cell)
        if own == unit:
            return rest
        return f"{cell} (no unit)" if is_number(cell) else cell

    return [bare(cell) for cell in cells]


def label_shape(label: str) -> str:
    """What the labels of one table tend to share.

    >>> [label_shape(label) for label in ("A", "p12", "thing", "New York")]
    ['letter', 'p#', 'word', 'capital word']
    """
    if label[-1:].isdigit():
        return label.rstrip("0123456789") + "#"
    if len(label) == 1:
        return "letter"
    return "capital word" if label[:1].isupper() else "word"


def _first(pattern: str, text: str) -> re.Match[str] | None:
    return re.search(rf"^(?:{pattern})$", text, re.MULTILINE)


def _marks_shown(text: str) -> list[str]:
    """The decimal marks that these lines prove: 7,25 and 3.645.000 each prove a comma."""

    def shows(mark: str, other: str) -> bool:
        decimals = rf"(?!{_TWO_WAYS}$)[-+−]?[\d\xa0\u202f '{other}]{{0,30}}[{mark}]\d+([eE].?\d+)?"
        thousands = rf"[-+−]?[1-9]\d{{0,2}}(?:[{other}]\d{{3}}){{2,}}"
        return bool(
            (mark in text and _first(decimals, text)) or (other in text and _first(thousands, text))
        )

    return [mark for mark, other in (",.", ".,") if shows(mark, other)]


def decimal_mark(columns: Iterable[Sequence[str]], separator: str = "") -> str:
    """The decimal mark of a table, judged by those of its numbers that can be read only one way.

    >>> decimal_mark([["1,234", "7,25"]]), decimal_mark([["68.351", "3.645.000"]])
    (',', ',')
    """
    texts = ["\n".join(column) for column in columns]
    text = "\n".join(texts)
    marks = _marks_shown(text)
    if len(marks) == 1:
        return marks[0]
    doubt = _first(_TWO_WAYS if marks else _TWO_WAYS.replace("[.,]", ","), text)
    if separator == ";" and doubt and not marks:
        return ","  # spreadsheets write semicolons because the comma is taken
    if separator != "," and not doubt:
        # 950 beside 1.200 is how German counts look.
        counts = (
            t for t in texts if "." in t and _first(r"\d+" if separator == ";" else r"\d{3}", t)
        )
        doubt = next(filter(None, (_first(_TWO_WAYS, t) for t in counts)), None)
    if doubt:
        raise InputError(
            gettext(
                '"{cell}" can be read in two ways: its mark may start the decimals, or group the '
                "thousands.",
                cell=doubt[0],
            ),
            "",
            Choice(gettext("A comma starts the decimals"), {"decimal": ","}),
            Choice(gettext("A point starts the decimals"), {"decimal": "."}),
        )
    return "."


def columns_of_text(
    names: Sequence[str], columns: Sequence[Sequence[str]], decimal: str | None, separator: str = ""
) -> "list[Column]":
    """Each column has one decimal mark: the one that it proves, or else that of the table."""
    bare = [without_unit(cells) for cells in columns]
    of_table = cache(lambda: decimal_mark(bare, separator))

    def mark(cells: Sequence[str], unit: str) -> str:
        text = "\n".join(cells)
        if "," not in text and "." not in text:
            return "."
        own = _marks_shown(text)
        if len(own) == 1:
            return own[0]
        in_english = unit in ("$", "£") and separator == ","
        return of_table() if _first(_TWO_WAYS, text) and not in_english else "."

    return [
        Column(name, numbers(plain, decimal or mark(plain, unit_of(cells[0])[0])), cells)
        for name, plain, cells in zip(names, bare, columns, strict=True)
    ]


# In this order, so that yes has the code 1, which is "present" to Jaccard's distance.
_TRUTHS = (("false", "true"), ("no", "yes"), ("n", "y"), ("absent", "present"))


@dataclass(frozen=True, eq=False)
class Column:
    name: str
    numbers: Array  # NaN for a gap, and for a cell that is no number
    cells: Sequence[str] | None = None  # as they were written, if they were text
    levels: tuple[str, ...] | None = None  # categories that a DataFrame declared
    ordered: bool = False

    def without(self, rows: list[int]) -> "Column":
        kept = np.delete(np.arange(len(self.numbers)), rows)
        cells = self.cells and [self.cells[i] for i in kept.tolist()]
        return replace(self, numbers=self.numbers[kept], cells=cells)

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
        meant = 2 * sum(map(is_nearly_a_number, odd)) + sum(map(_has_clear_unit, odd))
        return sound / len(self.typos) + meant / len(odd) >= 1

    @property
    def is_empty(self) -> bool:
        return not len(self.typos) and bool(np.isnan(self.numbers).all())

    @cached_property
    def is_whole(self) -> bool:
        known = self.numbers[np.isfinite(self.numbers)]
        return len(known) > 0 and self.is_numeric and bool((known == known.round()).all())

    @cached_property
    def variety(self) -> float:
        """The share of the filled cells that are different: 1 for names, little for classes."""
        filled = [text for text in self.texts if text]
        return len(set(filled)) / max(len(filled), len(self.texts) / 2)

    def as_labels(self) -> Sequence[str]:
        """The cells as written: 007 stays 007. But 7.0 is how pandas saves the whole number 7."""
        return [text.removesuffix(".0") for text in self.texts] if self.is_whole else self.texts

    def as_groups(self) -> tuple[Hashable, ...]:
        if self.is_whole and np.isfinite(self.numbers).all() and is_number(self.texts[0]):
            return tuple(map(int, self.numbers))
        return tuple(text or "?" for text in self.texts)

    def coded(self) -> tuple[Array, tuple[str, ...]]:
        """The code of each cell, and the category that each code stands for.

        >>> columns_of_text(["pet"], [["dog", "cat", "", "dog"]], ".")[0].coded()
        (array([ 1.,  0., nan,  1.]), ('cat', 'dog'))
        """
        texts = self.texts
        levels = self.levels or tuple(sorted(text for text in set(texts) if not is_gap(text)))
        for pair in _TRUTHS:
            if self.levels is None and {level.lower() for level in levels} <= set(pair):
                texts, levels = [text.lower() for text in texts], pair
        codes = {level: code for code, level in enumerate(levels)}
        return np.array([codes.get(text, np.nan) for text in texts], dtype=float), levels
