"""`tanglegram`: two trees face to face, with branches to flip."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from hcteach.activities.flipping import Flipping
from hcteach.clustering.tree import Tree
from hcteach.files import PathLike
from hcteach.render import export
from hcteach.scenes.scene import Event
from hcteach.scenes.still import Still, still
from hcteach.validity.agreement import crossings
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
    return Tanglegram(Flipping(left, left if right is None else right, k, untangle))


class Tanglegram(Stage):
    """`left` and `right` are the two trees, with their branches as they now stand."""

    def __init__(self, activity: Flipping) -> None:
        self.activity = activity
        super().__init__(activity.scene)
        self.on_event(self._pass_on)

    @property
    def left(self) -> Tree:
        return self.activity.left

    @property
    def right(self) -> Tree:
        return self.activity.right

    @property
    def crossings(self) -> int:
        return crossings(self.left, self.right)

    def flip(self, side: str, *branches: int | Sequence[int | str]) -> None:
        """Flip branches of the "left" or "right" tree, named as for `Tree.flipped`."""
        self.activity.flip(side, *branches)
        self.show(self.activity.scene)

    def untangle(self) -> None:
        """Flip branches until no flips on just one side would remove a crossing."""
        self.activity.untangle()
        self.show(self.activity.scene)

    def save(self, path: PathLike, **options: Any) -> Path:
        """Write the tanglegram as it stands: a page, or a picture."""
        return export.save(self.activity.fixed_scene(), path, **options)

    def picture(self) -> Still:
        return still(self.activity.fixed_scene(), 0)

    def _pass_on(self, event: Event) -> None:
        self.activity.handle(event)
        self.show(self.activity.scene)

    def __repr__(self) -> str:
        return (
            f"<Tanglegram: {self.left.title} | {self.right.title}. {self.scene.frames[0].caption}>"
        )
