"""Practising: the student's clicks and answers move a run on, and get the scene of where it is."""

from hcteach.exercises.practice_run import PracticeRun
from hcteach.exercises.questions import PairQuestion
from hcteach.scenes.fill_in import AGAIN, HINT, SHOW, PracticeScene
from hcteach.scenes.scene import Event


class Practising:
    """
    >>> practising = Practising(PracticeRun([10, 1, 5, 9]))
    >>> practising.handle(Event("pick", "cell 0-3"))
    >>> practising.scene.details["reply"].title
    '✓ Right: A and D merge at height 1.'
    """

    def __init__(self, run: PracticeRun) -> None:
        self.run = run
        self.scene = PracticeScene(run).scene()
        self._selected: int | None = None  # the first cluster of a pair that is picked by points

    def handle(self, event: Event) -> None:
        """A second click may arrive after the first has moved the run on. Then it does nothing."""
        run, merges_before = self.run, self.run.made
        selected, self._selected = self._selected, None

        match event.kind, *event.key.replace("-", " ").split():
            case "press", button:
                self._press(button)
            case "answer", new, other if int(new) == run.newest and int(other) in run.blank:
                run.enter(int(other), event.text)
            case "pick", "blank", other if int(other) in run.blank:
                run.turn_to(int(other))
            case "pick", "cell", a, b if self._can_pick(int(a), int(b)):
                run.pick(int(a), int(b))
            case "pick", "cluster", cluster if self._can_pick(int(cluster)):
                if selected is None:
                    self._selected = int(cluster)
                elif selected != int(cluster):
                    run.pick(selected, int(cluster))
        self.scene = PracticeScene(run, self._selected, grows=run.made > merges_before).scene()

    def _press(self, button: str) -> None:
        if button == AGAIN:
            self.run.restart()
        elif button == HINT and self.run.question is not None:
            self.run.hint()
        elif button == SHOW and self.run.hinted:
            self.run.show()

    def _can_pick(self, *clusters: int) -> bool:
        run = self.run
        return isinstance(run.question, PairQuestion) and set(clusters) <= set(run.level.ids)
