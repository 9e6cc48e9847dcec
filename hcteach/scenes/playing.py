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
from hcteach.drawing.marks import Size
from hcteach.drawing.scatter import PointsView
from hcteach.errors import Choice, InputError
from hcteach.language import gettext
from hcteach.scenes.merging import MergingScene
from hcteach.scenes.splitting import SplittingScene
from hcteach.scenes.three_panels import RunScene

SCENES: dict[type[Run], Callable[..., RunScene]] = {
    History: MergingScene,
    Division: SplittingScene,
}


def refuse_crowd(data: Dataset) -> None:
    """Stop before any work is done on more points than a browser can play."""
    if len(data) > limits.PLAYER_POINTS:
        most = limits.PLAYER_POINTS
        raise InputError(
            gettext(
                "The player shows up to {most} points, and these data have {n}.",
                n=len(data),
                most=most,
            ),
            "",
            Choice(gettext("Watch a sample"), {"sample": most}, code=f"data.sample({most})"),
            Choice(
                gettext("Draw the top of the whole tree"), code="hc.cluster(data).plot(last=30)"
            ),
        )


def record_run(data: Data, linkage: LinkageLike, metric: MetricLike, **options: Any) -> Run:
    """Cluster the data and keep every level, unless there are too many points to play."""
    points, measure = prepare(data, metric)
    refuse_crowd(points)
    return run_on(points, measure, linkage, **options)


def lay_out_run(
    run: Run,
    *,
    groups: bool = True,
    editable: bool = False,
    steady: PointsView | None = None,
    size: Size | None = None,
) -> RunScene:
    """The run's layout. Its `scene()` is what plays, and its `points` are what a user edits."""
    return SCENES[type(run)](run, groups=groups, editable=editable, steady=steady, size=size)
