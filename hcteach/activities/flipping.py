"""Flipping the branches of two trees that stand face to face."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from hcteach.clustering.shape import with_own_rows
from hcteach.clustering.tree import Tree
from hcteach.errors import InputError, look_up, whole_number
from hcteach.language import gettext
from hcteach.scenes.facing_trees import RESET, SIDES, UNTANGLE, TangleScene
from hcteach.scenes.playing import refuse_crowd
from hcteach.scenes.scene import Event, Scene
from hcteach.validity.agreement import same_points, untangled
from hcteach.validity.scoreboard import usual_k


class Flipping:
    """`left` and `right` are the two trees as they stand, and `scene` shows them.

    >>> from hcteach import cluster
    >>> tree = cluster([10, 1, 5, 9])
    >>> flipping = Flipping(tree, tree)
    >>> flipping.handle(Event("pick", "right 1"))
    >>> flipping.right.order.tolist()
    [3, 0, 1, 2]
    """

    def __init__(
        self, left: Tree, right: Tree, k: int | None = None, untangle: bool = True
    ) -> None:
        if not (isinstance(left, Tree) and isinstance(right, Tree)):
            raise InputError(
                "A tanglegram takes trees, as in",
                'hc.tanglegram(hc.cluster(data, "single"), hc.cluster(data, "complete")).',
            )
        refuse_crowd(left.data)
        k = usual_k(left.data) if k is None else whole_number(k, "k", 1, len(left.data))
        right = _with_the_rows_of(left, right)
        if untangle:
            left, right = untangled(left, right)
        self._at_first = left, right
        self._layout = TangleScene(left, right, k)
        self._show(self._at_first)

    def handle(self, event: Event) -> None:
        if event.kind == "pick":
            side, step = event.key.split()
            self.flip(side, int(step))
        elif event.key == UNTANGLE:
            self.untangle()
        elif event.key == RESET:
            self._show(self._at_first)

    def flip(self, side: str, *branches: int | Sequence[int | str]) -> None:
        trees = [self.left, self.right]
        which = look_up(side, {name: i for i, name in enumerate(SIDES)}, "side")
        trees[which] = trees[which].flipped(*branches)
        self._show(trees, gettext("Flipped: no cluster and no height has changed."))

    def untangle(self) -> None:
        self._show(untangled(self.left, self.right), gettext("Untangled."))

    def fixed_scene(self) -> Scene:
        """The trees as they stand, for a page or a picture that has no Python to flip them."""
        return self._layout.scene(self.left, self.right, live=False)

    def _show(self, trees: Sequence[Tree], news: str = "") -> None:
        self.left, self.right = trees
        self.scene = self._layout.scene(self.left, self.right, news)


def _with_the_rows_of(model: Tree, tree: Tree) -> Tree:
    """Points are matched by their labels, so two trees may list their rows in any order."""
    n, rows = len(model.data), same_points(model, tree)
    if (rows == np.arange(n)).all():
        return tree
    children = with_own_rows(tree.children, rows.argsort())
    return replace(tree, data=tree.data.take(rows), children=children, regrow=None)
