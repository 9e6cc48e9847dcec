"""A number as a student writes it, and how far its rounding may take it from the true value."""

import math
import re
from dataclasses import dataclass, replace
from decimal import Decimal
from fractions import Fraction
from numbers import Real
from unicodedata import normalize

from hcteach.errors import InputError
from hcteach.language import gettext
from hcteach.reading import cells

LONGEST = 60
# R prints seven digits, so even a program's answer may be this far off.
PRINTED = 1e-6

_PLAIN = r"-?(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d{1,3})?"
_FRACTION = re.compile(rf"(?:(?P<whole>\d+) +)?(?P<top>{_PLAIN}) */ *(?P<bottom>{_PLAIN})")
_ROOT = re.compile(rf"(?:(?P<times>{_PLAIN}) *[*×]? *)?(?:√|sqrt) *\(?(?P<under>{_PLAIN})\)?")
# Decimal commas, the Arabic decimal mark, and the slash and minus of word processors.
_MARKS = str.maketrans({",": ".", "٫": ".", "⁄": "/", "÷": "/", "−": "-"})


@dataclass(frozen=True)
class Written:
    """A value, the text that gave it, and the size of its last digit (0 if it is exact)."""

    value: float
    text: str
    unit: float = 0.0
    in_thousands: bool = False  # whether it may also be 1,200 or 1.200 for twelve hundred

    def equals(self, true: float) -> bool:
        """Is this the value itself, with no rounding that a person would do?"""
        return not differ(self.value, true)

    def fits(self, true: float, *, carried: bool = False) -> bool:
        """Is this `true`, sensibly rounded or cut short?

        `carried` says that `true` comes from earlier results, which were rounded in their turn.

        >>> [read_number(text).fits(49 / 6) for text in ("8.17", "8,2", "8.16", "49/6", "8", "8.3")]
        [True, True, True, True, False, False]
        """
        if self.equals(true) or (self.in_thousands and abs(1000 * self.value - true) <= 0.5):
            return True
        if not self.unit or not self.value:
            return False
        error = self.value - true
        second_digit = _second_digit(self.value)
        if self.unit >= 1:
            # 681 will do for 680.78, but 6 or 7 for 6.5 is likelier to be another linkage.
            return abs(error) <= min(0.5, max(second_digit / 20, abs(true) / 100))
        unit = min(self.unit, second_digit)
        if -unit * (1 - PRINTED) < error <= unit / 2 * (1 + PRINTED):
            return True
        # People work to one or two decimals, however many digits their last division gives.
        by_hand = unit >= second_digit / 2000
        drift = max(unit, min(0.02, second_digit))
        return carried and by_hand and abs(error) < drift * (1 - PRINTED)

    def is_precise(self, true: float) -> bool:
        """Is this `true`, rightly rounded to two decimals or more? Nobody is asked for more.

        >>> [read_number(text).is_precise(49 / 6) for text in ("8.17", "49/6", "8.2", "8.169")]
        [True, True, False, False]
        """
        if self.equals(true) or (self.in_thousands and math.isclose(1000 * self.value, true)):
            return True
        unit = min(self.unit, 0.01, _second_digit(self.value)) if self.value else 0
        return abs(self.value - true) <= unit / 2 * (1 + PRINTED)

    def could_be(self, wrong: float, true: float) -> bool:
        """May this number, which fits `true`, just as well come from the result of a mistake?

        >>> read_number("16").could_be(16, 15.875), read_number("15.9").could_be(16, 15.875)
        (True, False)
        """
        explained = self.fits(wrong) or self.is_rough(wrong)
        return explained and differ(wrong, true) and not self.is_precise(true)

    def is_rough(self, true: float) -> bool:
        """Is this `true` rounded to too few digits?"""
        return bool(self.value) and abs(self.value - true) <= min(self.unit, 1) / 2


def differ(a: float, b: float) -> bool:
    return not math.isclose(a, b, rel_tol=PRINTED)


def _second_digit(value: float) -> float:
    return 10.0 ** (math.floor(math.log10(abs(value))) - 1)


def read_number(given: object) -> Written:
    """The number in `given`. Text is matched against a few patterns and never run as code.

    >>> [read_number(text).value for text in ("6,5", "13/2", "6 1/2", "6½", "۶٫۵", "√42.25")]
    [6.5, 6.5, 6.5, 6.5, 6.5, 6.5]
    """
    try:
        written = _read(given)
    except (ArithmeticError, ValueError):
        written = None
    if written is None or not math.isfinite(written.value):
        raise InputError(
            gettext("{given} is not a number that I can read.", given=quoted(given)),
            gettext("Write one number, such as 6.5, 6,5, 13/2 or sqrt(42)."),
        )
    return written


def quoted(given: object) -> str:
    """What the student gave, short enough for a message."""
    try:
        text = f'"{given}"' if isinstance(given, str) else " ".join(str(given).split())
    except ValueError:  # Python refuses to print a whole number of thousands of digits.
        text = gettext("A huge number")
    return text if len(text) <= LONGEST else text[: LONGEST - 1] + "…"


def _read(given: object) -> Written | None:
    if isinstance(given, bool) or not isinstance(given, str | Real | Decimal):
        return None
    if isinstance(given, Fraction):
        return Written(float(given), str(given))
    typed = str(given).strip()
    if len(typed) > LONGEST:
        return None
    # Normalising spells ½ as 1⁄2, so 6½ needs a space first. It would also turn 2² into 22.
    if re.search("[²³¹⁰-⁹]", typed):
        return None
    text = normalize("NFKC", re.sub("(?=[¼-¾⅐-⅞])", " ", typed)).translate(_MARKS).lower().strip()
    if re.fullmatch(_PLAIN, text):
        number = Decimal(text)
        # A float cannot say how many zeros were meant: 681.0 is taken as 681.
        shown = number if isinstance(given, str) else number.normalize()
        unit = 10.0 ** int(shown.as_tuple().exponent)
        if not isinstance(given, str):
            return Written(float(number), f"{float(number):.7g}", unit)
        return Written(float(number), typed, unit, bool(cells.EITHER_WAY.fullmatch(typed)))
    if cells.is_number(typed):  # in groups of three, as in 1 200 or 1.200,5
        return replace(read_number(cells.number(typed)), text=typed)
    if found := _FRACTION.fullmatch(text):
        whole = float(found["whole"] or 0)
        value = whole + float(found["top"]) / float(found["bottom"])
        # The top of 8.77/3 was rounded, so the fraction is only as exact as a decimal.
        return Written(value, typed, abs(value) / 1e4 if "." in text else 0)
    if found := _ROOT.fullmatch(text):
        return Written(float(found["times"] or 1) * math.sqrt(float(found["under"])), typed)
    return None
