"""Where a cell of the first matrix came from: each metric's sum, with the real numbers."""

import math
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from hcteach.clustering.formulas import entropies, gower_terms
from hcteach.clustering.metrics import Metric
from hcteach.data.dataset import Array, Dataset
from hcteach.language import gettext, gettext_noop, isolated, listed, ngettext, sentences
from hcteach.narration.numbers import in_full, number, worked
from hcteach.narration.words import Explanation, cell_title, rule_of

# A longer sum shows its first few terms, and one number for all the others.
LONGEST_SUM, FIRST_TERMS = 4, 3
LONGEST_LIST = 8

# By whether the rows were centred, and whether they were scaled.
ADD_UP_PRODUCTS = {
    (False, False): gettext_noop("Add up the products: {sum}"),
    (True, False): gettext_noop("Subtract from each its own mean, and add up the products: {sum}"),
    (False, True): gettext_noop(
        "Add up the products (each divided by its largest value, which keeps the angle): {sum}"
    ),
    (True, True): gettext_noop(
        "Subtract from each its own mean, and add up the products (each divided by its largest "
        "value, which keeps the angle): {sum}"
    ),
}


@dataclass(frozen=True)
class ColumnSum:
    """A sum with one term for each column: as text, and as a calculator would do it."""

    term: str
    of_column: Callable[[float, float], float]
    whole: str = "{}"
    of_terms: Callable[[Iterable[float]], float] = math.fsum
    finish: Callable[[float], float] = float
    joint: str = " + "

    def lines(self, a: list[float], b: list[float], result: str) -> list[str]:
        shown = len(a) if len(a) <= LONGEST_SUM else FIRST_TERMS
        operands = a[:shown] + b[:shown]
        if shown < len(a):
            operands.append(self.of_terms(map(self.of_column, a[shown:], b[shown:])))

        def write(x: list[str]) -> str:
            terms = map(self.term.format, x[:shown], x[shown : 2 * shown])
            return self.whole.format(self.joint.join([*terms, *x[2 * shown :]]))

        def calculate(x: list[float]) -> float:
            terms = map(self.of_column, x[:shown], x[shown : 2 * shown])
            return self.finish(self.of_terms([*terms, *x[2 * shown :]]))

        lines = [worked(write, calculate, operands, result)]
        if shown < len(a):
            lines.append(
                ngettext(
                    "The last term stands for the other {n} column.",
                    "The last term stands for the other {n} columns.",
                    len(a) - shown,
                )
            )
        return lines


SQUARES = ColumnSum("({} − {})²", lambda a, b: (a - b) ** 2)
STRAIGHT_LINE = ColumnSum(SQUARES.term, SQUARES.of_column, "√({})", finish=math.sqrt)
DIFFERENCES = ColumnSum("|{} − {}|", lambda a, b: abs(a - b))
LARGEST = ColumnSum(DIFFERENCES.term, DIFFERENCES.of_column, "max({})", max, joint=", ")
PRODUCTS = ColumnSum("{} × {}", lambda a, b: a * b)


class MetricSums:
    """Explains the distance between two points of `data`."""

    def __init__(self, data: Dataset, metric: Metric) -> None:
        self.data, self.metric = data, metric

    def explain(self, i: int, j: int, result: str) -> Explanation:
        """The metric in words, then its arithmetic for rows i and j, which ends in `result`."""
        title = cell_title(self._label(i), self._label(j), result)
        if self.data.distances is not None:
            given = gettext("This distance was given, not computed: it is {result}.", result=result)
            return Explanation(title, (given,))
        return Explanation(title, tuple(self._arithmetic(i, j, result)), rule_of(self.metric))

    @cached_property
    def _arithmetic(self) -> Callable[[int, int, str], list[str]]:
        return {
            **dict.fromkeys(["euclidean", "sqeuclidean", "manhattan"], self._differences),
            **dict.fromkeys(["maximum", "minkowski"], self._differences),
            "mahalanobis": self._whitened,
            **dict.fromkeys(["cosine", "correlation"], self._angle),
            **dict.fromkeys(["hamming", "matching"], self._mismatches),
            "jaccard": self._features,
            "gower": self._shares,
            "nmi": self._information,
        }.get(self.metric.name, self._returned)

    @cached_property
    def _encoded(self) -> Array:
        return self.metric.encode(self.data)

    @cached_property
    def _values(self) -> Array:
        assert self.data.values is not None
        return self.data.values

    @cached_property
    def _formula(self) -> ColumnSum:
        if self.metric.name == "sqeuclidean":
            return SQUARES
        p = self.metric.p
        if p == 1 or len(self.data.columns) == 1:
            return DIFFERENCES
        if self.metric.name == "maximum":
            return LARGEST
        if p is None or p == 2:
            return STRAIGHT_LINE
        return ColumnSum(
            term=f"{DIFFERENCES.term}^{in_full(p)}",
            of_column=lambda a, b: math.pow(abs(a - b), p),
            whole=f"({{}})^(1/{in_full(p)})",
            finish=lambda total: math.pow(total, 1 / p),
        )

    def _label(self, row: int) -> str:
        return isolated(self.data.labels[row])

    def _returned(self, i: int, j: int, result: str) -> list[str]:
        a, b = self._label(i), self._label(j)
        return [gettext("For {a} and {b} it returns {result}.", a=a, b=b, result=result)]

    def _differences(self, i: int, j: int, result: str) -> list[str]:
        return self._formula.lines(self._encoded[i].tolist(), self._encoded[j].tolist(), result)

    def _whitened(self, i: int, j: int, result: str) -> list[str]:
        arithmetic, *rest = self._differences(i, j, result)
        return [gettext("In those new coordinates: {sum}", sum=arithmetic), *rest]

    def _angle(self, i: int, j: int, result: str) -> list[str]:
        a, b = self._values[i], self._values[j]
        centred = self.metric.name == "correlation"
        if centred:
            a, b = a - a.mean(), b - b.mean()
        scaled = not all(1e-70 < abs(row).max() < 1e70 for row in (a, b))
        if scaled:  # or their squares would not fit in a float
            a, b = a / abs(a).max(), b / abs(b).max()
        sums = [float(a @ b), float(a @ a), float(b @ b)]
        products, *rest = PRODUCTS.lines(a.tolist(), b.tolist(), number(sums[0]))
        arithmetic = worked(
            lambda x: "1 − {} / √({} × {})".format(*x),
            lambda x: 1 - x[0] / math.sqrt(x[1] * x[2]),
            sums,
            result,
        )
        return [
            gettext(ADD_UP_PRODUCTS[centred, scaled], sum=products),
            *rest,
            gettext("Under the root go their two sums of squares: {sum}", sum=arithmetic),
        ]

    def _mismatches(self, i: int, j: int, result: str) -> list[str]:
        p = len(self.data.columns)
        differ = np.flatnonzero(self._encoded[i] != self._encoded[j]).tolist()
        if differ:
            line = ngettext(
                "They differ in {some} of {n} column: {details}.",
                "They differ in {some} of {n} columns: {details}.",
                p,
                some=len(differ),
                details=listed([self._both_values(i, j, c) for c in differ], LONGEST_SUM),
            )
        else:
            line = ngettext(
                "They differ in 0 of {n} column.", "They differ in 0 of {n} columns.", p
            )
        if self.metric.name == "hamming":
            return [line, gettext("So the distance is {result}.", result=result)]
        return [line, _share(len(differ), p, result)]

    def _both_values(self, i: int, j: int, column: int) -> str:
        a, b = (isolated(self.data.cell(row, column)) for row in (i, j))
        return f"{isolated(self.data.columns[column])} ({a}, {b})"

    def _features(self, i: int, j: int, result: str) -> list[str]:
        owners = self._encoded[i] + self._encoded[j]
        both, one = int((owners == 2).sum()), int((owners == 1).sum())
        if both + one == 0:
            return [gettext("Neither point has any feature, so the distance counts as 0.")]
        either = ngettext(
            "At least one of them has {n} feature.",
            "At least one of them has {n} features.",
            both + one,
        )
        shared = gettext(
            "They share {both}, which leaves {one} that only one has.", both=both, one=one
        )
        return [sentences(either, shared), _share(one, both + one, result)]

    def _shares(self, i: int, j: int, result: str) -> list[str]:
        terms = gower_terms(self._encoded[i], self._encoded[j])
        known = np.flatnonzero(~np.isnan(terms)).tolist()
        shown = known if len(known) <= LONGEST_LIST else known[:FIRST_TERMS]
        operands = terms[shown].tolist()
        parts = [self._one_share(i, j, column, float(terms[column])) for column in shown]
        if rest := known[len(shown) :]:
            operands.append(float(terms[rest].sum()))
            parts.append(
                ngettext(
                    "the other {n} column: {sum}",
                    "the other {n} columns together: {sum}",
                    len(rest),
                    sum=number(operands[-1]),
                )
            )
        if gaps := [isolated(self.data.columns[c]) for c in np.flatnonzero(np.isnan(terms))]:
            parts.append(
                gettext("left out for a gap: {columns}", columns=listed(gaps, FIRST_TERMS))
            )
        mean = worked(
            lambda x: f"({' + '.join(x)}) / {len(known)}",
            lambda x: math.fsum(x) / len(known),
            operands,
            result,
        )
        return ["; ".join(parts), mean]

    def _one_share(self, i: int, j: int, column: int, term: float) -> str:
        name = self.data.columns[column]
        if term == 0 or (name in self.data.categories and name not in self.data.ordered):
            return f"{self._both_values(i, j, column)}: {number(term)}"
        values = self._values[:, column]
        arithmetic = worked(
            lambda x: "|{} − {}| / {}".format(*x),
            lambda x: abs(x[0] - x[1]) / x[2],
            [float(values[i]), float(values[j]), float(np.nanmax(values) - np.nanmin(values))],
            number(term),
        )
        if name in self.data.ordered:
            both = self._both_values(i, j, column)
            return gettext("{values}, by rank: {sum}", values=both, sum=arithmetic)
        return f"{isolated(name)}: {arithmetic}"

    def _information(self, i: int, j: int, result: str) -> list[str]:
        bits = [abs(float(h)) for h in entropies(self._encoded[i], self._encoded[j])]
        if bits[2] == 0:
            return [gettext("Both are constant. They agree perfectly, so the distance is 0.")]
        return [
            gettext(
                "Entropy in bits: {first} for {a}, {second} for {b}, and {both} for the two "
                "together. What they share is the first two minus the third.",
                a=self._label(i),
                b=self._label(j),
                first=number(bits[0]),
                second=number(bits[1]),
                both=number(bits[2]),
            ),
            worked(
                lambda x: "1 − ({0} + {1} − {2}) / (({0} + {1}) / 2)".format(*x),
                lambda x: 1 - (x[0] + x[1] - x[2]) / ((x[0] + x[1]) / 2),
                bits,
                result,
            ),
        ]


def _share(part: int, whole: int, result: str) -> str:
    return worked(" / ".join, lambda x: x[0] / x[1], [part, whole], result)
