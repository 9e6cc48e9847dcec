"""Drawing on the points what a cell of the matrix measures."""

from itertools import product

import numpy as np
from numpy.typing import NDArray

from hcteach.clustering.history import History
from hcteach.drawing.marks import Dot, Line, Mark
from hcteach.drawing.scatter import PointsView
from hcteach.language import gettext

MOST_PAIRS = 60
"""More lines than this would hide the points, so an even spread of them stands for all."""


class Measures:
    """The marks for the cells of every level from `first_level` on."""

    def __init__(self, history: History, view: PointsView, first_level: int) -> None:
        self.history, self.view = history, view
        self.n = len(history.data)
        self.first_level = first_level
        self.places: list[list[float]] = view.places.tolist()
        self._members: dict[int, NDArray[np.intp]] = {}
        self._deciding: dict[tuple[int, int], tuple[float, int, int]] = {}

        # Median linkage puts a new centre midway between the old ones, whatever their sizes.
        tree = history.tree
        weights = [1] * len(tree.sizes) if history.linkage.name == "median" else tree.sizes.tolist()
        self.centres = [complex(x, y) for x, y in self.places]
        for a, b in tree.children.tolist():
            pull = weights[b] / (weights[a] + weights[b])
            self.centres.append(self.centres[a] + pull * (self.centres[b] - self.centres[a]))

    def between(self, a: int, b: int) -> tuple[list[Mark], list[str]]:
        """The marks for the distance between two clusters, and anything to add about them."""
        kind = self.history.linkage.measures
        if max(a, b) < self.n:
            return self._pair(a, b), []
        if kind in ("nearest", "farthest"):
            return self._pair(*self._deciding_pair(a, b)[1:]), []
        if kind == "centres":
            ends = [(centre.real, centre.imag) for centre in (self.centres[a], self.centres[b])]
            line = Line([self.view.span(*ends)], style="measure")
            return [line, *(Dot(x, y, 5, 6, style="centre") for x, y in ends)], []

        left, right = self._members_of(a).tolist(), self._members_of(b).tolist()
        total = len(left) * len(right)
        if total <= MOST_PAIRS:
            pairs, said = list(product(left, right)), []
        else:
            # Stepping by the golden ratio spreads the picks evenly over the second cluster too.
            shares = [(i / MOST_PAIRS, i * 0.618 % 1) for i in range(MOST_PAIRS)]
            pairs = [(left[int(p * len(left))], right[int(q * len(right))]) for p, q in shares]
            said = [
                gettext("The picture shows {shown} of the {n} pairs.", shown=MOST_PAIRS, n=total)
            ]
        strokes = [self.view.span(self.places[p], self.places[q]) for p, q in pairs]
        return [Line(strokes, style="measure" if total <= 4 else "measures")], said

    def _pair(self, p: int, q: int) -> list[Mark]:
        ends = self.places[p], self.places[q]
        rings = [Dot(x, y, self.view.radius + 2.5, style="ring") for x, y in ends]
        return [Line([self.view.span(*ends)], style="measure"), *rings]

    def _members_of(self, cluster: int) -> NDArray[np.intp]:
        if cluster not in self._members:
            self._members[cluster] = np.array(self.history.members(cluster))
        return self._members[cluster]

    def _deciding_pair(self, a: int, b: int) -> tuple[float, int, int]:
        """The nearest or the farthest pair, after a score that is lowest for that pair."""
        a, b = sorted((a, b))
        if (a, b) not in self._deciding:
            if b >= self.n + self.first_level:  # the cells of b's two parts are known already
                parts = self.history.tree.children[b - self.n].tolist()
                best = min(self._deciding_pair(a, part) for part in parts)
            else:
                left, right = self._members_of(a), self._members_of(b)
                sign = 1 if self.history.linkage.measures == "nearest" else -1
                scores = sign * self.history.between(left[:, None], right)
                i, j = divmod(int(scores.argmin()), len(right))
                best = float(scores[i, j]), int(left[i]), int(right[j])
            self._deciding[a, b] = best
        return self._deciding[a, b]
