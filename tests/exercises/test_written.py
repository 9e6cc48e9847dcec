from decimal import Decimal
from fractions import Fraction

import numpy as np
import pytest

from hcteach.errors import InputError
from hcteach.exercises.written import read_number


@pytest.mark.parametrize(
    "given",
    [
        *("6.5", "6,5", " 6.50 ", "13/2", "13 / 2", "6 1/2", "6½", "۶٫۵", "٦,٥", "۱۳/۲", "0.65E1"),
        *(
            "sqrt(42.25)",
            "√42,25",
            "0.5√169",
            6.5,
            np.float32(6.5),
            Fraction(13, 2),
            Decimal("6.5"),
        ),
    ],
)
def test_every_spelling_of_six_and_a_half(given):
    assert read_number(given).value == 6.5


@pytest.mark.parametrize(
    "given",
    [
        *("", "six", "1/0", "1e999", "nan", "6.5.1", "2²", "√-1", "4 5", "1_0", "9" * 5000),
        *("(5 + 4) / 2", "2**3", "print(1)", None, True, [1], 1j, np.nan, np.inf),
        pytest.param(10**5000, id="huge"),
    ],
    ids=lambda given: repr(given)[:12],
)
def test_anything_else_says_what_form_was_expected(given):
    with pytest.raises(InputError, match="Write one number"):
        read_number(given)


@pytest.mark.parametrize(
    ("true", "fine", "wrong"),
    [
        (49 / 6, ["8.2", "8.17", "8.16", "8.167", 8.166667], ["8", "8.3", "8.18", "8.0", 8.0]),
        (6.5, ["6.50"], ["6", "7", "6.4", "6.6"]),
        (680.7778, ["681", 681.0, "680.8"], ["680", "700", 700.0]),
        (996, [], ["995", "997", 1000.0, "1e3"]),
        (0.0141421, ["0.014", "1.4e-2"], ["0.01", "0", "0.015"]),
        (0.125, ["0.12", "0.13"], ["0.1"]),
        (0, ["0", "0,0"], ["0.01"]),
    ],
)
def test_sensible_rounding(true, fine, wrong):
    assert [given for given in fine + wrong if read_number(given).fits(true)] == fine


@pytest.mark.parametrize(
    ("true", "spellings"),
    [
        (1200, ["1,200", "1.200", "1 200", "1'200", "۱٬۲۰۰", "۱,۲۰۰"]),
        (1200.54, ["1,200.5", "1.200,5", "1 200,54"]),
        (1_200_000, ["1,200,000", "1.200.000"]),
    ],
)
def test_digits_may_stand_in_groups_of_three(true, spellings):
    for given in spellings:
        assert read_number(given).fits(true), given
        assert not read_number(given).fits(true + 1.5), given
