"""Where a cell of a later matrix came from: the linkage's update, with the real numbers."""

import math
import re
from collections.abc import Callable
from functools import cached_property, lru_cache
from typing import Any

import numpy as np

from hcteach.clustering.history import History
from hcteach.clustering.linkages import CENTROID, WARD, Terms
from hcteach.language import gettext, sentences
from hcteach.narration.numbers import checked, number, with_minus, worked
from hcteach.narration.words import Explanation, cell_title, rule_of, with_size

OLD_CELLS = ("d_ac", "d_bc", "d_ab")
# A formula's text, cut at each {field} and at each sum of sizes such as ({n_a} + {n_b}).
_pieces = lru_cache(re.compile(r"(\(\{n_\w\}(?: \+ \{n_\w\})+\)|\{\w+\})").split)
_fields_in = lru_cache(re.compile(r"\w+").findall)
MOST_COORDINATES = 4  # of a mean that is written out


class LinkageSums:
    """Explains the distance from a merged cluster to another cluster."""

    def __init__(
        self,
        history: History,
        name: Callable[[int], str],
        spell: Callable[[float], str],
        between: Callable[[int, int], float],
    ) -> None:
        self.history, self.linkage = history, history.linkage
        self.name, self.spell, self.between = name, spell, between
        self._sizes: list[int] = history.tree.sizes.tolist()

    def explain(self, first: int, second: int) -> Explanation:
        """The linkage in words, then its arithmetic. At least one of the two came of a merge."""
        linkage, name, sizes = self.linkage, self.name, self._sizes
        new, c = max(first, second), min(first, second)
        distance = self.between(new, c)
        result = self.spell(distance)
        title, rule = cell_title(name(first), name(second), result), rule_of(linkage)
        if linkage.of_points or linkage.of_distances:
            return Explanation(title, (self._own_function(new, c, result),), rule)

        merge = new - len(self.history.data)
        a, b = self.history.merged[merge]
        d_ac, d_bc = self.between(a, c), self.between(b, c)
        terms = Terms(d_ac, d_bc, self.history.heights[merge], sizes[a], sizes[b], sizes[c])
        update, shown = self._update(terms, result)
        if linkage is WARD:
            last = gettext(
                "From the old cells of {a} and {b}: {sum}", a=name(a), b=name(b), sum=update
            )
            working = (*self._rise(new, c, distance), last)
        else:
            working = (*self._means(new, c, result), self._old_cells(a, b, c, shown), update)
        return Explanation(title, working, rule, update=update)

    def _old_cells(self, a: int, b: int, c: int, shown: dict[str, str]) -> str:
        """The numbers that go into the update."""
        names = {"a": self.name(a), "b": self.name(b)}
        said = [
            gettext(
                "{a} was {d_ac} from {c}, and {b} was {d_bc}.", c=self.name(c), **names, **shown
            )
        ]
        # A user's rule has no formula to say what it uses, so it may use anything.
        formula = self.linkage.worked
        if not formula or "{d_ab}" in formula:
            said.append(gettext("{a} and {b} were {d_ab} apart.", **names, **shown))
        if not formula or "{n_a}" in formula:
            said.append(gettext("Their sizes are {a} and {b}.", a=self._sizes[a], b=self._sizes[b]))
        return sentences(*said)

    def _means(self, a: int, b: int, result: str) -> list[str]:
        """Centroid linkage's formula never needs the means, but a reader wants to see them."""
        history, values = self.history, self.history.data.values
        if self.linkage is not CENTROID or history.metric.name != "euclidean":
            return []
        if values is None or values.shape[1] > MOST_COORDINATES:
            return []

        def mean(cluster: int) -> list[float]:
            rows = values[list(history.members(cluster))]
            centre = rows.mean(axis=0)
            centre[abs(centre) < 1e-13 * abs(rows).max(axis=0)] = 0  # 0.1 + 0.2 − 0.3 is not 0
            return list(centre.tolist())

        def point(texts: list[str]) -> str:
            text = ", ".join(map(with_minus, texts))
            return f"({text})" if len(texts) > 1 else text

        # The means get enough digits for the distance between them to be the cell.
        p = values.shape[1]
        texts, _ = checked(lambda x: math.dist(x[:p], x[p:]), mean(a) + mean(b), result)
        said = gettext(
            "The mean of {a} is {first}. That of {b} is {second}.",
            a=self.name(a),
            b=self.name(b),
            first=point(texts[:p]),
            second=point(texts[p:]),
        )
        return [said]

    def _rise(self, a: int, b: int, distance: float) -> list[str]:
        """The rise in the sum of squares if a and b merge, and the height that it becomes."""
        rise, apart = distance**2 / 2, [self._sums_of_squares[x] for x in (a, b)]
        change = worked(
            lambda x: "{} − ({} + {})".format(*x),
            lambda x: x[0] - (x[1] + x[2]),
            [rise + sum(apart), *apart],
            number(rise),
        )
        height = worked(
            lambda x: f"√(2 × {x[0]})", lambda x: math.sqrt(2 * x[0]), [rise], self.spell(distance)
        )
        return [
            gettext(
                "The rise is the sum of squares together, minus the two apart: {sum}", sum=change
            ),
            gettext("As a height: {sum}", sum=height),
        ]

    @cached_property
    def _sums_of_squares(self) -> list[float]:
        """For each cluster, the squared distances from its points to its mean, added up."""
        sums = [0.0] * len(self.history.data)
        for (a, b), height in zip(self.history.merged, self.history.heights, strict=True):
            sums.append(sums[a] + sums[b] + height**2 / 2)
        return sums

    def _update(self, terms: Terms, result: str) -> tuple[str, dict[str, str]]:
        """The sum, and each old distance as the sum prints it."""
        linkage, fields = self.linkage, terms._asdict()
        shown = {field: self.spell(fields[field]) for field in OLD_CELLS}
        if not linkage.worked:
            return gettext("From these, your rule returns {result}.", result=result), shown
        pieces = _pieces(linkage.worked)
        used = [field for field in OLD_CELLS if f"{{{field}}}" in pieces]
        power, mark = (2, "²") if linkage.squared else (1, "")

        def calculate(distances: list[float]) -> float:
            typed: dict[str, Any] = fields | {
                field: d**power for field, d in zip(used, distances, strict=True)
            }
            if not linkage.built_in:  # A user's rule may count on the arrays that the engine gives.
                typed |= {field: np.array([typed[field]]) for field in ("d_ac", "d_bc", "n_c")}
            return math.pow(np.asarray(linkage.update(Terms(**typed))).item(), 1 / power)

        def fill(piece: str) -> str:
            names = _fields_in(piece)
            if len(names) > 1:  # Students add the sizes in their heads, so "(1 + 1)" becomes "2".
                return str(sum([fields[size] for size in names]))
            if names[0] in shown:
                return shown[names[0]] + mark
            return str(fields.get(names[0], piece))

        texts, ending = checked(calculate, [fields[field] for field in used], result, self.spell)
        shown.update(zip(used, texts, strict=True))
        parts = list(pieces)
        parts[1::2] = map(fill, pieces[1::2])
        text = "".join(parts)
        return (f"√({text})" if linkage.squared else text) + ending, shown

    def _own_function(self, a: int, b: int, result: str) -> str:
        if self.linkage.of_points:
            first, second = (with_size(self.name(x), self._sizes[x]) for x in (a, b))
            return gettext(
                "Given {a} and {b}, it returns {result}.", a=first, b=second, result=result
            )
        return gettext(
            "Given the {rows} × {columns} distances from {a} to {b}, it returns {result}.",
            rows=self._sizes[a],
            columns=self._sizes[b],
            a=self.name(a),
            b=self.name(b),
            result=result,
        )
