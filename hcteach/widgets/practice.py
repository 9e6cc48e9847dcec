"""The player that asks before it shows."""

from hcteach.activities.practising import Practising
from hcteach.clustering.linkages import LinkageLike
from hcteach.clustering.metrics import MetricLike
from hcteach.data.points import Data
from hcteach.exercises.practice_run import PracticeRun, Summary
from hcteach.exercises.problems import Problem
from hcteach.scenes.scene import Event
from hcteach.widgets.stage import Stage


def practice(
    data: Data | Problem, linkage: LinkageLike | None = None, metric: MetricLike = "euclidean"
) -> "Practice":
    """Run the algorithm yourself: pick each pair, fill in each new row, and hear what went wrong.

    The linkage is "average" unless you name another or `data` is a problem, which has its own.

    >>> practice([10, 1, 5, 9], linkage="single")
    <Practice: single linkage, Euclidean distance; 4 points>
    """
    return Practice(PracticeRun(data, linkage, metric))


class Practice(Stage):
    """Shows a practice run. What each move does is in activities/practising.py."""

    def __init__(self, run: PracticeRun) -> None:
        self.run, self.activity = run, Practising(run)
        super().__init__(self.activity.scene)
        self.on_event(self._pass_on)

    @property
    def finished(self) -> bool:
        return self.run.question is None

    @property
    def summary(self) -> Summary:
        """How many answers were right the first time, and what to revise."""
        return self.run.summary()

    def __repr__(self) -> str:
        return f"<{self.scene.title}; {len(self.run.history.data)} points>"

    def _pass_on(self, event: Event) -> None:
        self.activity.handle(event)
        self.show(self.activity.scene)
