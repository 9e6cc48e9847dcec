"""`choose_k`: four ways of choosing k, linked to the tree and the points."""

from pathlib import Path
from typing import Any

import traitlets

from hcteach.clustering.linkages import LinkageLike
from hcteach.clustering.metrics import MetricLike
from hcteach.clustering.shape import Ints
from hcteach.data.points import Data
from hcteach.files import PathLike
from hcteach.render import export
from hcteach.scenes.choosing import scene_of
from hcteach.scenes.still import Still, still
from hcteach.validity.candidates import Supplied
from hcteach.validity.picks import choose
from hcteach.validity.result import Result
from hcteach.widgets.stage import Stage


def choose_k(
    data: Data,
    method: LinkageLike | None = None,
    metric: MetricLike = "euclidean",
    *,
    k_max: int = 10,
    partitions: Supplied | None = None,
    seed: int = 0,
) -> "Chooser":
    """The elbow, the silhouette, the gap and the vote. Click a k in any of them to see it.

    >>> chooser = choose_k([1, 2, 4, 5, 101, 102, 103, 104], k_max=5)
    >>> chooser.k, chooser.result.gap.k
    (2, 2)
    >>> chooser.k = 3
    >>> chooser.assignments.tolist()
    [1, 1, 2, 2, 3, 3, 3, 3]
    """
    return Chooser(choose(data, method, metric, k_max=k_max, partitions=partitions, seed=seed))


class Chooser(Stage):
    """Shows a `result`. Set or read `k`, the number of clusters on show."""

    # In the player, k cuts a finished tree. These clusters need not come from a tree, so here
    # every k has a frame of its own, and k is another name for the step.
    k = traitlets.Any(None)

    def __init__(self, result: Result, k: int | None = None, index: str | None = None) -> None:
        self.result = result
        super().__init__(scene_of(result, index))
        self.k = result.shown_k(k)

    @property
    def assignments(self) -> Ints:
        """Each point's cluster as now shown, numbered from 1."""
        return self.result.candidates.assignments(self.k)

    def picture(self) -> Still:
        return still(self.scene, self.scene.frame_of(self.k))

    def save(self, path: PathLike, k: int | None = None, **options: Any) -> Path:
        """Write an offline page (.html) or a picture (.png, .svg, .pdf), at the k on show.

        A film (.gif, .mp4) runs through every k. The options are those of `render.export.save`.
        """
        shown = self.k if k is None else self.result.shown_k(k)
        options.setdefault("step", None if export.kind_of(path) in export.FILMS else shown)
        return export.save(self.scene, path, **options)

    def __repr__(self) -> str:
        return repr(self.result)

    @traitlets.validate("k")
    def _checked_k(self, proposal: Any) -> int:
        return self.result.shown_k(self.step if proposal.value is None else proposal.value)

    @traitlets.observe("step", "k")
    def _keep_step_and_k_together(self, change: Any) -> None:
        self.step = self.k = change.new
