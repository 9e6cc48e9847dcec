"""The widget that plays a scene in a notebook."""

from collections.abc import Callable
from typing import Any

import anywidget
import traitlets

from hcteach.render.page import pack, script, styles
from hcteach.scenes.scene import Event, Scene
from hcteach.scenes.still import Still, still
from hcteach.widgets.showing import Shown, connect


class Stage(Shown, anywidget.AnyWidget):
    """Plays any scene. `step` and `k` follow the browser, and the browser follows them."""

    _esm = script("widget")
    _css = styles()
    _packed = traitlets.Unicode().tag(sync=True)
    # The browser leads while it plays, so an echo from a slow kernel must not pull it back.
    step = traitlets.Any(0).tag(sync=True, echo_update=False)
    k = traitlets.Any(None).tag(sync=True, echo_update=False)

    def __init__(self, scene: Scene) -> None:
        self.scene = scene
        self._listeners: list[Callable[[Event], None]] = []
        super().__init__()
        self.on_msg(self._heard)
        self.show(scene)

    def show(self, scene: Scene) -> None:
        """Play another scene, from the same step if it has one."""
        self.scene = scene
        k = min(self.k, len(scene.cuts)) if self.k and scene.cuts else None
        first, last = scene.frames[0].step, scene.frames[-1].step
        packed = pack(scene)
        if packed == self._packed:
            self.send("again")  # a point that was dragged to no effect must go back to its place
        with self.hold_sync():
            self._packed = packed
            self.k = None
            self.step = min(max(self.step, first), last)
            self.k = k

    def on_event(self, listener: Callable[[Event], None]) -> None:
        self._listeners.append(listener)

    def picture(self) -> Still:
        scene, step = self.scene, self.step
        if step == scene.frames[0].step:  # nothing has happened yet, which makes a dull picture
            step = scene.poster_step
        return still(scene, scene.frame_of(step), self.k)

    def __repr__(self) -> str:
        return f"<{self.scene.title}>"

    @traitlets.validate("step")
    def _checked_step(self, proposal: Any) -> int:
        return self.scene.frames[self.scene.frame_of(proposal.value)].step

    @traitlets.validate("k")
    def _checked_k(self, proposal: Any) -> int | None:
        if proposal.value is None:
            return None
        self.scene.cut(proposal.value)  # It refuses a k that cannot be shown.
        return int(proposal.value)

    @traitlets.observe("step", "k")
    def _keep_step_and_k_together(self, change: Any) -> None:
        """Only a finished tree can be cut."""
        last = self.scene.frames[-1].step
        if change.name == "k" and self.k is not None:
            self.step = last
        elif self.step != last:
            self.k = None

    def _heard(self, _: object, message: dict[str, Any], __: object) -> None:
        for listener in self._listeners:
            listener(Event(**message))

    # Nothing is sent to the browser until the widget is shown, or put in a box.

    def open(self) -> None:
        pass

    @property
    def model_id(self) -> str:
        connect(self)
        return str(self.comm.comm_id)
