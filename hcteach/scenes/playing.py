"""From data to a run that is small enough to play, and from a run to its scene."""

from collections.abc import Callable
from typing import Any

from hcteach import limits
from hcteach.clustering.divisive import Division
from hcteach.clustering.history import History
from hcteach.clustering.linkages import LinkageLike
from hcteach.clustering.metrics import MetricLike, prepare
from hcteach.clustering.runs import Run, run_on
from hcteach.data.dataset import Dataset
from hcteach.data.points import Data
from hcteach.drawing.scatter import PointsView
from hcteach.errors import InputError
from hcteach.scenes.merging import MergingScene
from hcteach.scenes.splitting import SplittingScene

SCENES: dict[type[Run], Callable[..., MergingScene | SplittingScene]] = {
    History: MergingScene,
    Division: SplittingScene,
}


def refuse_crowd(data: Dataset) -> None:
    """Stop before any work is done on more points than a browser can play."""
    if len(data) > limits.PLAYER_POINTS:
        raise InputError(
            f"The player shows up to {limits.PLAYER_POINTS:,} points, and these data have "
            f"{len(data):,}.\n"
            f"Watch a part with data.sample({limits.PLAYER_POINTS}), or draw the top of the "
            "whole tree with hc.cluster(data).plot(last=30)."
        )


def record_run(data: Data, linkage: LinkageLike, metric: MetricLike, **options: Any) -> Run:
    """Cluster the data and keep every level, unless there are too many points to play."""
    points, measure = prepare(data, metric)
    refuse_crowd(points)
    return run_on(points, measure, linkage, **options)


def lay_out_run(
    run: Run, *, groups: bool = True, editable: bool = False, steady: PointsView | None = None
) -> MergingScene | SplittingScene:
    """The run's layout. Its `scene()` is what plays, and its `points` are what a user edits."""
    return SCENES[type(run)](run, groups=groups, editable=editable, steady=steady)
