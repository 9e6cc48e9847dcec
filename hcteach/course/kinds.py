"""The kinds of exercise: a number, a choice, a set of names, a tree, a function.

Each takes an answer, and replies with a verdict and its reason. The reply to a wrong answer
names the mistake, but leaves the right answer for the student to find.
"""

import copy
import re
import traceback
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from html import escape
from numbers import Real
from typing import Any, TypeAlias

import numpy as np

from hcteach.data.points import Data
from hcteach.errors import InputError
from hcteach.exercises.causes import ANOTHER_DECIMAL
from hcteach.exercises.marking import check
from hcteach.exercises.written import quoted, read_number


@dataclass(frozen=True, repr=False)
class Reply:
    """`correct` is None while there is no answer. Only a right answer counts as true."""

    correct: bool | None
    reason: str

    def __bool__(self) -> bool:
        return self.correct is True

    def __repr__(self) -> str:
        return f"{self._verdict} {self.reason}"

    def _repr_html_(self) -> str:
        colour = {True: "#009e73", False: "#d55e00", None: "#888"}[self.correct]
        style = f"border-left:4px solid {colour};padding:0.3em 0.8em;white-space:pre-wrap"
        return (
            f'<div class="tex2jax_ignore mathjax_ignore" style="{style}">'
            f"<b>{self._verdict}</b> {escape(self.reason)}</div>"
        )

    @property
    def _verdict(self) -> str:
        return {True: "Correct.", False: "Not right yet.", None: "Not answered yet."}[self.correct]


Marker: TypeAlias = Callable[[Any], Reply]

UNANSWERED = Reply(None, "Put your answer in place of the three dots, and run the cell again.")
UNWRITTEN = Reply(None, "Write your code in place of the three dots. It must return its result.")


def is_blank(answer: object) -> bool:
    if isinstance(answer, str):
        return not answer.strip(". …")
    return answer is None or answer is ...


def number(
    answer: object, right: float, *, why: str, hint: str, slips: Mapping[float, str]
) -> Reply:
    """Mark a number. `slips` holds what common mistakes give, each with its cause.

    >>> number("7,0", 8, why="", hint="Use both pairs.", slips={7: "That is the nearest pair."})
    Not right yet. That is the nearest pair.
    """
    if isinstance(answer, tuple):  # which is what Python makes of 2,5
        return Reply(False, "Write one number. Python needs a point, not a comma: 2.5.")
    try:
        given = read_number(answer)
    except InputError:
        return Reply(False, "The answer is one number, such as 3 or 2.5.")
    if given.fits(right):
        if any(given.could_be(slip, right) for slip in slips):
            return Reply(False, f"That is close. {ANOTHER_DECIMAL}")
        return Reply(True, why)
    if right % 1 and given.is_rough(right):
        hint = f"That is close, but give more decimals. {hint}"
    return Reply(False, next((cause for value, cause in slips.items() if given.fits(value)), hint))


def choice(right: str, **replies: str) -> Marker:
    """An exercise with lettered answers, and what to say to each.

    >>> choice("b", a="Look again.", b="Just so.")("(B)")
    Correct. Just so.
    """

    def mark(answer: object) -> Reply:
        letter = str(answer).strip("(). ").lower()
        if letter not in replies:
            return Reply(False, f'Give one letter in quotes, from "a" to "{max(replies)}".')
        return Reply(letter == right, replies[letter])

    return mark


def words_in(answer: object) -> set[str]:
    """The words of a text or of a list, in lower case.

    >>> words_in(["Single", "ward"]) == words_in("ward and single")
    True
    """
    parts = answer if isinstance(answer, list | tuple | set | frozenset) else [answer]
    return set(re.findall(r"\w+", " ".join(map(str, parts)).lower())) - {"and"}


def tree(data: Data, merges: object) -> Reply:
    """Mark a whole tree, made with average linkage."""
    try:
        verdict = check(data, merges)
    except InputError as error:
        return Reply(False, str(error))
    reasons = "\n".join(verdict.table().notes)
    return Reply(verdict.correct, reasons or "Every merge and every height is right.")


def function(
    answer: object, cases: Iterable[Sequence[Any]], judge: Callable[..., str], why: str
) -> Reply:
    """Call a student's function on each case. `judge(result, *case)` says what is wrong, or ""."""
    if not callable(answer):
        return Reply(False, "Give the function itself: its name, with no brackets after it.")
    for case in cases:
        try:
            # A copy, because a function may write in the matrix that it is given.
            result = answer(*copy.deepcopy(case))
        except Exception as error:
            return Reply(False, _where_it_stopped(error))
        if result is None or result is ...:
            return UNWRITTEN
        try:
            fault = judge(result, *case)
        except (TypeError, OverflowError):
            fault = f"Your function returns {quoted(result)}, which is not what the task asks for."
        if fault:
            return Reply(False, fault)
    return Reply(True, why)


def _where_it_stopped(error: Exception) -> str:
    """The error and the student's own line. Alone, "KeyError: 0" gives nothing to look at."""
    stopped = f"Your function stopped with {type(error).__name__}: {error}"
    theirs = traceback.extract_tb(error.__traceback__)[1:]  # the first frame is our call
    if theirs and theirs[0].line:
        return f"{stopped}\nThe line was: {theirs[0].line}"
    return stopped


def wrong_number(result: object, right: float, slips: Mapping[float, str], given: str) -> str:
    """For a judge: what is wrong with the number that a function returned for `given`."""
    if not isinstance(result, Real):
        return f"For {given} your function returns {quoted(result)}. It must return one number."
    if np.isclose(float(result), right):
        return ""
    found = f"For {given} your function gives {float(result):.4g}, but it should give {right:.4g}."
    for value, cause in slips.items():
        if np.isclose(float(result), value):
            return f"{found} {cause}"
    return found
