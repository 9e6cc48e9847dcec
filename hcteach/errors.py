"""The one error that users can cause, and the checks that many calls share."""

import difflib
from collections.abc import Mapping
from dataclasses import dataclass, field
from numbers import Integral
from typing import Any, TypeVar

from hcteach.language import gettext, gettext_noop, sentences

T = TypeVar("T")


@dataclass(frozen=True)
class Choice:
    """A way out of an error, as data. Python prints its `options` as keywords, a command prints
    them as flags, and the explorer offers a button. Each leaves out what it cannot do.

    If the call that failed takes no such keywords, `code` is what to type in Python instead.

    >>> print(Choice("Use Gower distance", {"metric": "gower"}))
    Use Gower distance: metric="gower"
    >>> print(Choice("Cluster a sample", {"sample": 500}, code="data.sample(500)"))
    Cluster a sample: data.sample(500)
    """

    label: str
    options: Mapping[str, Any] = field(default_factory=dict)
    code: str = ""

    def __str__(self) -> str:
        keywords = ", ".join(f"{name}={_typed(value)}" for name, value in self.options.items())
        return f"{self.label}: {self.code or keywords}"


def _typed(value: object) -> str:
    """A value as the manual writes it, with text in double quotes."""
    if isinstance(value, list):
        return f"[{', '.join(map(_typed, value))}]"
    return f'"{repr(value)[1:-1]}"' if isinstance(value, str) and '"' not in value else repr(value)


class InputError(ValueError):
    """The data or an option cannot be used.

    `cause` says what is wrong, and `advice` why or what to do. Neither names a keyword or a flag
    if the error can reach the explorer or a command: `ways_out` hold those.

    >>> error = InputError("Row 2 has a gap.", "Fill it in.", Choice("Drop it", {"drop": True}))
    >>> print(error)
    Row 2 has a gap.
    Fill it in.
    Drop it: drop=True
    """

    def __init__(self, cause: str, advice: str = "", *ways_out: Choice) -> None:
        super().__init__(cause, advice, *ways_out)
        self.cause, self.advice, self.ways_out = cause, advice, ways_out

    @property
    def choices(self) -> tuple[Choice, ...]:
        """The ways out that need only the same call again, with `**choice.options` added."""
        return tuple(choice for choice in self.ways_out if not choice.code)

    def __str__(self) -> str:
        return "\n".join(filter(None, [self.cause, self.advice, *map(str, self.ways_out)]))


def look_up(word: object, choices: Mapping[str, T], what: str) -> T:
    """The choice that `word` names, in any letter case.

    >>> look_up("avrage", {"single": 1, "average": 2}, "linkage")
    Traceback (most recent call last):
    hcteach.errors.InputError: There is no linkage called "avrage". Did you mean "average"?
    Choose from: single, average.
    """
    spellings = {name.casefold(): name for name in choices}
    typed = str(word).strip().casefold()
    if typed in spellings:
        return choices[spellings[typed]]
    nearest = difflib.get_close_matches(typed, spellings, n=1)
    cause = gettext('There is no {what} called "{word}".', what=what, word=str(word))
    if nearest:
        cause = sentences(cause, gettext('Did you mean "{name}"?', name=spellings[nearest[0]]))
    raise InputError(cause, gettext("Choose from: {names}.", names=", ".join(choices)))


def whole_number(value: object, name: str, least: int, most: int | None = None) -> int:
    """`value` as an int, if it is a whole number in the range.

    >>> whole_number(0, "k", 1, 4)
    Traceback (most recent call last):
    hcteach.errors.InputError: k must be a whole number from 1 to 4, not 0.
    """
    if isinstance(value, Integral) and not isinstance(value, bool):
        number = int(value)
        if least <= number and (most is None or number <= most):
            return number
        value = number
    if most is None:
        cause = gettext_noop("{name} must be a whole number of at least {least}, not {value}.")
    else:
        cause = gettext_noop("{name} must be a whole number from {least} to {most}, not {value}.")
    raise InputError(gettext(cause, name=name, least=str(least), most=str(most), value=repr(value)))
