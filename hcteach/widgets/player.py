"""The player: points, dendrogram and distance matrix, one merge at a time."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from hcteach.clustering.linkages import LinkageLike
from hcteach.clustering.metrics import MetricLike
from hcteach.clustering.runs import Run
from hcteach.clustering.tree import Tree
from hcteach.data.points import Data
from hcteach.files import PathLike
from hcteach.render import export
from hcteach.scenes.playing import lay_out_run, record_run, refuse_crowd
from hcteach.scenes.scene import Scene
from hcteach.widgets.stage import Stage


def step_through(
    data: Data,
    linkage: LinkageLike = "average",
    metric: MetricLike = "euclidean",
    *,
    divisive: bool = False,
    ties: str = "pencil",
    choose: Mapping[int, Any] | None = None,
    groups: bool = True,
    step: int = 0,
    k: int | None = None,
) -> "Player":
    """Watch the points merge, beside the growing dendrogram and the updated matrix.

    `choose={2: ("B", "C")}` takes that pair where step 2 is a tie. `groups=False` hides known
    groups, which otherwise show as marker shapes. The player opens at `step`, or cut at `k`.

    >>> player = step_through([10, 1, 5, 9], linkage="complete")
    >>> player.step = 2
    >>> player.level.clusters
    ((0, 3), (1, 2))
    >>> player.k = 3
    >>> player.assignments.tolist()
    [1, 2, 3, 1]
    """
    run = record_run(data, linkage, metric, divisive=divisive, ties=ties, choose=choose)
    player = Player(run, groups=groups)
    player.step, player.k = step, k
    return player


class Player(Stage):
    """Plays one run. Set or read `step`, the number of merges made, and `k`, the cut."""

    def __init__(self, run: Run, *, groups: bool = True, scene: Scene | None = None) -> None:
        """`scene` is for a caller that has laid the run out already."""
        refuse_crowd(run.data)
        self.run, self._groups = run, groups
        super().__init__(scene or lay_out_run(run, groups=groups).scene())

    @property
    def tree(self) -> Tree:
        return self.run.tree

    @property
    def level(self) -> Any:
        """The level at the present step."""
        return self.run.levels[self.step]

    @property
    def assignments(self) -> NDArray[np.intp]:
        """Each point's cluster as the player now shows it, numbered from 1."""
        return self.tree.cut(k=self.k or len(self.level.clusters))

    def save(self, path: PathLike, *, linkages: Sequence[LinkageLike] = (), **options: Any) -> Path:
        """Write the player to a file, of the kind that the name's ending asks for.

        .html is this player, offline. .gif and .mp4 are films, .pdf has a page for each step,
        .png and .svg are pictures, and .md and .tex hold the worked steps. `linkages` adds more
        runs on the same data. For the `options`, such as `step=` and `k=`, see `export.save`.
        """
        run = self.run
        asked = [linkages] if isinstance(linkages, str) else linkages
        others = [record_run(run.data, other, run.metric, ties=run.ties) for other in asked]
        runs = [run, *(other for other in others if other.tree.method != run.tree.method)]
        # A page or a single picture starts from what the player shows now.
        one_view = export.kind_of(path, handouts=True) in (*export.PAGES, *export.PICTURES)
        if one_view and not options.keys() & {"step", "k"}:
            options |= {"k": self.k} if self.k else {"step": self.step or None}
        return export.save_runs(runs, path, **{"groups": self._groups, **options})

    def __repr__(self) -> str:
        return f"<Player: {self.scene.title}; {len(self.run.data):,} points>"
