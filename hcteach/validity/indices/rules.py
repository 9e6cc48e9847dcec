"""The record of an index, and the rules that turn its values into a vote."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from math import isnan, nan
from typing import NamedTuple, SupportsFloat

from hcteach.language import gettext, gettext_noop
from hcteach.validity.indices.evidence import Abstain, Cut, NoValue
from hcteach.validity.result import first_largest

Values = Mapping[int, float]


@dataclass(frozen=True)
class Curve:
    """An index at each k judged. Where it has no value there is NaN, and a reason."""

    values: Values
    reasons: Mapping[int, str]
    cuts: Mapping[int, Cut]


class Pick(NamedTuple):
    k: int
    among: Sequence[int]  # every k that the rule could have picked


@dataclass(frozen=True)
class Rule:
    in_words: str
    pick: Callable[[Curve], Pick]  # raises Abstain if it cannot decide


@dataclass(frozen=True)
class Index:
    """One way to score a partition. In `formula`, the letters are those of `evidence.Cut`.

    `name` is the same in every language. The other texts are translated when they are shown.
    """

    name: str
    source: str
    idea: str
    formula: str
    rule: Rule
    value: Callable[[Cut], SupportsFloat]

    @property
    def title(self) -> str:
        return gettext("{index} ({source})", index=self.name, source=gettext(self.source))

    def description(self) -> list[str]:
        """Its idea, its formula and its rule."""
        return [
            gettext(self.idea),
            gettext("Formula: {formula}.", formula=gettext(self.formula)),
            gettext("Rule: {rule}.", rule=gettext(self.rule.in_words)),
        ]

    def __repr__(self) -> str:
        return "\n".join([self.title, *self.description()])


def best(in_words: str, score: Callable[[Curve, int], float]) -> Rule:
    """The rule that picks the k with the largest score, among those that have one."""

    def pick(curve: Curve) -> Pick:
        scores = {k: score(curve, k) for k in curve.values}
        scores = {k: value for k, value in scores.items() if not isnan(value)}
        if len(scores) < 2:
            too_few = gettext("More values of k are needed to compare.")
            raise Abstain(next(iter(curve.reasons.values()), too_few))
        if first_largest(scores) == first_largest({k: -value for k, value in scores.items()}):
            raise Abstain(gettext("Every k has the same score."))
        return Pick(first_largest(scores), list(scores))

    return Rule(in_words, pick)


def first_that(in_words: str, passes: Callable[[Cut, float], bool]) -> Rule:
    """The rule that goes up from the smallest k, and stops at the first that passes a test."""

    def pick(curve: Curve) -> Pick:
        for k, value in curve.values.items():
            if k in curve.reasons:
                raise Abstain(curve.reasons[k])
            if passes(curve.cuts[k], value):
                return Pick(k, list(curve.values))
        raise Abstain(gettext("No k up to {k} passes the test.", k=max(curve.values)))

    return Rule(in_words, pick)


def _change(curve: Curve, k: int) -> float:
    return curve.values.get(k, nan) - curve.values.get(k - 1, nan)


def _bend(curve: Curve, k: int) -> float:
    return _change(curve, k + 1) - _change(curve, k)


def _by_eye(curve: Curve) -> Pick:
    raise Abstain(gettext("The answer is a plot, to be read by eye."))


LARGEST = best(gettext_noop("the largest value"), lambda curve, k: curve.values[k])
SMALLEST = best(gettext_noop("the smallest value"), lambda curve, k: -curve.values[k])
LARGEST_CHANGE = best(
    gettext_noop("the largest change from k − 1"), lambda curve, k: abs(_change(curve, k))
)
BENDS_UP = best(gettext_noop("the largest second difference"), _bend)
BENDS_DOWN = best(gettext_noop("the smallest second difference"), lambda curve, k: -_bend(curve, k))
BY_EYE = Rule(gettext_noop("a bend in its plot, read by eye"), _by_eye)


def measure(index: Index, cuts: Mapping[int, Cut], ks: Sequence[int]) -> tuple[Values, Pick | str]:
    """An index's value at each k, and its pick or the reason why it abstains."""
    values, reasons, objection = dict.fromkeys(ks, nan), {}, ""
    for k in ks:
        try:
            values[k] = float(index.value(cuts[k]))
            if isnan(values[k]):
                raise NoValue(gettext("The formula gives 0 / 0 at k = {k}.", k=k))
        except NoValue as why:
            reasons[k] = str(why)
            if isinstance(why, Abstain):
                objection = objection or str(why)
    try:
        return values, objection or index.rule.pick(Curve(values, reasons, cuts))
    except Abstain as why:
        return values, str(why)
