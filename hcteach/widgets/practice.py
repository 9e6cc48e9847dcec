"""The player that asks before it shows."""

from hcteach.clustering.linkages import LinkageLike
from hcteach.clustering.metrics import MetricLike
from hcteach.data.points import Data
from hcteach.exercises.practice_run import PracticeRun, Summary
from hcteach.exercises.problems import Problem
from hcteach.exercises.questions import PairQuestion
from hcteach.scenes.fill_in import AGAIN, HINT, SHOW, PracticeScene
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
    """Passes the student's moves to a run, and shows where it then stands."""

    def __init__(self, run: PracticeRun) -> None:
        self.run = run
        self._held: int | None = None
        super().__init__(PracticeScene(run).scene())
        self.on_event(self._move)

    @property
    def finished(self) -> bool:
        return self.run.question is None

    @property
    def summary(self) -> Summary:
        """How many answers were right the first time, and what to revise."""
        return self.run.summary()

    def __repr__(self) -> str:
        return f"<{self.scene.title}; {len(self.run.history.data)} points>"

    def _move(self, event: Event) -> None:
        """A second click may arrive after the first has moved the run on. Then it does nothing."""
        run, before = self.run, self.run.made
        held, self._held = self._held, None
        what, *words = event.key.replace("-", " ").split()
        ids = [int(word) for word in words if word.isdecimal()]
        picking = isinstance(run.question, PairQuestion)
        picking = picking and set(ids) <= set(run.history.levels[run.made].ids)

        if event.kind == "press" and event.key == AGAIN:
            run.restart()
        elif event.kind == "press" and event.key == HINT and not self.finished:
            run.hint()
        elif event.kind == "press" and event.key == SHOW and run.hinted:
            run.show()
        elif event.kind == "answer" and what == str(run.newest) and ids[0] in run.blank:
            run.enter(ids[0], event.text)
        elif what == "blank" and ids[0] in run.blank:
            run.turn_to(ids[0])
        elif what == "cell" and picking:
            run.pick(*ids)
        elif what == "cluster" and picking and held is None:
            self._held = ids[0]
        elif what == "cluster" and picking and held is not None and held != ids[0]:
            run.pick(held, ids[0])
        self.show(PracticeScene(run, self._held, grows=run.made > before).scene())
