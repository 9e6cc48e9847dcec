"""The names of points and columns: made, cleaned, and looked up."""

import re
import unicodedata
from collections import Counter
from collections.abc import Hashable, Iterable, Sequence
from string import ascii_uppercase

import numpy as np

from hcteach.errors import InputError, look_up, whole_number
from hcteach.language import gettext, gettext_noop, ngettext

_SPAN = re.compile(r" *(\d{1,9})(?:[-–:](\d{1,9}))? *")
_CONTROL_CODES = re.compile(r"\x1b\[[\d;]*m|[\x00-\x1f\x7f-\x9f\ud800-\udfff\ufeff\ufffe\uffff]")
_TERMS = {
    "point": gettext_noop("point"),
    "column": gettext_noop("column"),
    "sheet": gettext_noop("sheet"),
    "variable": gettext_noop("variable"),
}


def default_labels(n: int) -> tuple[str, ...]:
    """A, B, C…, or 1, 2, 3… when the alphabet is too short."""
    return tuple(ascii_uppercase[:n] if n <= len(ascii_uppercase) else map(str, range(1, n + 1)))


def one_each(items: Iterable[object], n: int, name: str, of: str = "points") -> list[Hashable]:
    """`items` as a list of plain Python values, if there are exactly n."""
    if not isinstance(items, Iterable):
        raise InputError(f"{name} must be a list with one entry for each of the {n} {of}.")
    plain = [item.item() if isinstance(item, np.generic) else item for item in items]
    if len(plain) != n:
        raise InputError(f"There are {n} {of} but {len(plain)} {name}. Give one for each.")
    return [item if isinstance(item, Hashable) else str(item) for item in plain]


def plain_text(text: str) -> str:
    """One line, with one spelling for each accented letter and no codes that a terminal obeys."""
    if not (text.isascii() and text.isprintable()):
        text = _CONTROL_CODES.sub("", " ".join(unicodedata.normalize("NFC", text).split()))
    return text.strip()


def short(text: str) -> str:
    """A cell, cut to fit in a sentence."""
    text = plain_text(text[:200])
    return text if len(text) <= 40 else f"{text[:39]}…"


def distinct(names: Iterable[object]) -> tuple[str, ...]:
    """Names that tell their owners apart. An empty one becomes its place, counted from 1.

    >>> distinct(["Ali", "Eva", "Ali", ""])
    ('Ali', 'Eva', 'Ali (2)', '4')
    """
    texts = [plain_text(str(name)) or str(place) for place, name in enumerate(names, 1)]
    taken = set(texts)
    if len(taken) == len(texts):
        return tuple(texts)
    seen: Counter[str] = Counter()
    for i, text in enumerate(texts):
        seen[text] += 1
        if seen[text] > 1:
            while f"{text} ({seen[text]})" in taken:
                seen[text] += 1
            texts[i] = f"{text} ({seen[text]})"
    return tuple(texts)


def positions(wanted: Iterable[int | str], names: Sequence[str], what: str) -> list[int]:
    """Where these are among `names`. An int counts from 0, and "3" or "3-4" from 1, as people do.

    >>> positions(["d", 0, "2-3"], ["a", "b", "c", "d"], "column")
    [3, 0, 1, 2]
    """
    places = {name: i for i, name in enumerate(names)}
    term = gettext(_TERMS[what])
    the_place = gettext("The place of a {what}", what=term)
    index: list[int] = []
    for item in wanted:
        if not isinstance(item, str):
            index.append(whole_number(item, the_place, 0, len(names) - 1))
        elif item in places:
            index.append(places[item])
        elif what != "point" and (span := _SPAN.fullmatch(item)):
            first = whole_number(int(span[1]), the_place, 1, len(names))
            last = whole_number(
                int(span[2] or first), gettext("The end of the range"), first, len(names)
            )
            index += range(first - 1, last)
        else:
            index.append(look_up(item, places, term))
    for i, count in Counter(index).items():
        if count > 1:
            raise InputError(
                ngettext(
                    'The {what} "{name}" is chosen {n} time.',
                    'The {what} "{name}" is chosen {n} times.',
                    count,
                    what=term,
                    name=names[i],
                ),
                gettext("Choose it once."),
            )
    return index
