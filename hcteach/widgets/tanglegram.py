"""`tanglegram`: two trees face to face, with branches to flip."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np

from hcteach.clustering.tree import Tree
from hcteach.errors import InputError, look_up, whole_number
from hcteach.files import PathLike
from hcteach.render import export
from hcteach.scenes.facing_trees import RESET, SIDES, UNTANGLE, TangleScene
from hcteach.scenes.playing import refuse_crowd
from hcteach.scenes.scene import Event, Scene
from hcteach.scenes.still import Still, still
from hcteach.validity.agreement import crossings, same_points, untangled
from hcteach.validity.scoreboard import usual_k
from hcteach.widgets.stage import Stage


def tanglegram(
    left: Tree, right: Tree | None = None, *, k: int | None = None, untangle: bool = True
) -> "Tanglegram":
    """Two trees of the same points, with a line that joins each point's two leaves.

    With one tree, both sides show it: flip a branch, and see that only the order changes.
    Colours show the cut into `k` clusters. `untangle=False` leaves the branches as they are.

    >>> from hcteach import cluster
    >>> tangle = tanglegram(cluster([10, 1, 5, 9]))
    >>> tangle.flip("right", "AD")
    >>> tangle.right.order.tolist(), tangle.crossings
    ([3, 0, 1, 2], 1)
    """
    right = left if right is None else right
    if not (isinstance(left, Tree) and isinstance(right, Tree)):
        raise InputError(
            "A tanglegram takes trees, as in\n"
            'hc.tanglegram(hc.cluster(data, "single"), hc.cluster(data, "complete")).'
        )
    refuse_crowd(left.data)
    n = len(left.data)
    k = usual_k(left.data) if k is None else whole_number(k, "k", 1, n)
    # Points are matched by their labels, so the two trees may list their rows in any order.
    rows = same_points(left, right)
    children = np.r_[rows.argsort(), n : 2 * n - 1][right.children]
    if (rows != np.arange(n)).any():
        right = replace(right, data=right.data.take(rows), children=children, regrow=None)
    return Tanglegram(*(untangled(left, right) if untangle else (left, right)), k)


class Tanglegram(Stage):
    """`left` and `right` are the two trees, with their branches as they now stand."""

    def __init__(self, left: Tree, right: Tree, k: int) -> None:
        self.left, self.right = self._at_first = left, right
        self._laid_out = TangleScene(left, right, k)
        super().__init__(self._laid_out.scene(left, right))
        self.on_event(self._answer)

    @property
    def crossings(self) -> int:
        return crossings(self.left, self.right)

    def flip(self, side: str, *branches: int | Sequence[int | str]) -> None:
        """Flip branches of the "left" or "right" tree, named as for `Tree.flipped`."""
        trees = [self.left, self.right]
        which = look_up(side, {name: i for i, name in enumerate(SIDES)}, "side")
        trees[which] = trees[which].flipped(*branches)
        self._stand(trees, "Flipped: no cluster and no height has changed.")

    def untangle(self) -> None:
        """Flip branches until no flips on just one side would remove a crossing."""
        self._stand(untangled(self.left, self.right), "Untangled.")

    def save(self, path: PathLike, **options: Any) -> Path:
        """Write the tanglegram as it stands: a page, or a picture."""
        return export.save(self.fixed_scene(), path, **options)

    def fixed_scene(self) -> Scene:
        """The trees as they stand, for a page or a picture that has no kernel to flip them."""
        return self._laid_out.scene(self.left, self.right, live=False)

    def picture(self) -> Still:
        return still(self.fixed_scene(), 0)

    def _stand(self, trees: Sequence[Tree], news: str) -> None:
        self.left, self.right = trees
        self.show(self._laid_out.scene(self.left, self.right, news))

    def _answer(self, event: Event) -> None:
        if event.kind == "pick":
            side, step = event.key.split()
            self.flip(side, int(step))
        elif event.key == UNTANGLE:
            self.untangle()
        elif event.key == RESET:
            self._stand(self._at_first, "")

    def __repr__(self) -> str:
        return (
            f"<Tanglegram: {self.left.title} | {self.right.title}. {self.scene.frames[0].caption}>"
        )
