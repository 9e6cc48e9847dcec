"""The explorer in a notebook. Its widgets only mirror activities/exploring.py."""

from collections.abc import Callable
from dataclasses import asdict
from functools import partial
from html import escape
from typing import Any

import ipywidgets as ui

from hcteach.activities.controls import Alert, Control
from hcteach.activities.exploring import Exploring
from hcteach.clustering.linkages import LinkageLike
from hcteach.clustering.metrics import MetricLike
from hcteach.clustering.tree import Tree
from hcteach.data.dataset import Dataset
from hcteach.data.points import Data
from hcteach.scenes.scene import Event
from hcteach.scenes.still import Still
from hcteach.widgets.explorer_parts import FileOpener, JobsView
from hcteach.widgets.player import Player
from hcteach.widgets.showing import Shown

MESSAGE = (
    '<div role="{role}" class="tex2jax_ignore mathjax_ignore" style="padding:6px 10px;margin:4px 0;'
    'border-left:4px solid {colour};background:{colour}18;line-height:1.5;white-space:pre-wrap">'
    "{text}</div>"
)
AS_ALERT = {"role": "alert", "colour": "#d55e00"}
AS_NOTICE = {"role": "note", "colour": "#0072b2"}
QUIET = "line-height:1.5;color:var(--jp-ui-font-color2,#666)"
AS_WIDE_AS_ITS_WORDS = {"width": "auto"}
WHOLE_LABEL = {"description_width": "initial"}
WRAPPING = {"flex_flow": "row wrap", "grid_gap": "2px 10px", "align_items": "center"}


def explore(
    data: Data | None = None,
    linkage: LinkageLike = "average",
    metric: MetricLike = "euclidean",
    *,
    standardize: bool = False,
) -> "Explorer":
    """Try other data, columns, linkages and metrics, or move the points, and watch the tree.

    >>> explorer = explore([0, 2, 5, 9], linkage="single")
    >>> explorer.tree.heights.tolist()
    [2.0, 3.0, 4.0]
    >>> explorer.controls.linkage.value = "complete"  # as if chosen from the menu
    >>> explorer.tree.heights.tolist()
    [2.0, 4.0, 9.0]
    """
    return Explorer(Exploring(data, linkage, metric, standardize))


class ControlWidgets:
    """A widget for each of the activity's controls, under the control's id."""

    def __init__(self, controls: dict[str, Control]) -> None:
        narrow = {"layout": AS_WIDE_AS_ITS_WORDS}
        self.dataset = ui.Dropdown(style=WHOLE_LABEL, **narrow)
        self.dataset.layout.max_width = "260px"
        self.sheet = ui.Dropdown(style=WHOLE_LABEL, **narrow)
        self.sheet.layout.max_width = "260px"
        self.upload = FileOpener()
        self.typing = ui.ToggleButton(icon="keyboard-o", **narrow)
        self.table = ui.ToggleButton(icon="table", **narrow)
        self.undo = ui.Button(icon="undo", **narrow)
        self.redo = ui.Button(icon="repeat", **narrow)
        self.linkage = ui.Dropdown(style=WHOLE_LABEL, **narrow)
        self.metric = ui.Dropdown(style=WHOLE_LABEL, **narrow)
        self.scale = ui.Checkbox(indent=False, **narrow)
        self.columns = ui.SelectMultiple(
            rows=4, style=WHOLE_LABEL, layout={"width": "220px", "flex": "none"}
        )
        self.columns.tooltip = controls["columns"].tip
        self.text = ui.Textarea(
            rows=8, placeholder=controls["text"].tip, layout={"flex": "1 1 200px", "width": "auto"}
        )
        self.use = ui.Button(button_style="primary", **narrow)
        self.discard = ui.Button(**narrow)


class Explorer(Shown, ui.VBox):  # type: ignore[misc]
    """The player, with controls round it. Widgets are reused, so none is ever left behind."""

    def __init__(self, activity: Exploring) -> None:
        self.activity = activity
        self.player = Player(activity.run, scene=activity.scene)
        self.controls = controls = ControlWidgets(activity.controls)
        self._hint = ui.HTML(layout={"flex": "1 1 200px"})
        self._jobs = JobsView()
        self._editor = ui.HBox(
            [controls.text, ui.VBox([controls.use, controls.discard])],
            layout={"flex_flow": "row wrap"},
        )
        self._alert = ui.HTML()
        self._ways_out = ui.HBox(layout=WRAPPING)
        rows = [
            [controls.dataset, controls.sheet, controls.upload, controls.typing, controls.table],
            [controls.linkage, controls.metric, controls.scale, controls.undo, controls.redo],
        ]
        menus = ui.VBox([ui.HBox(row, layout=WRAPPING) for row in rows])
        bar = ui.HBox([menus, controls.columns, self._hint], layout=WRAPPING)
        super().__init__([bar, self._editor, self._alert, self._ways_out, self._jobs, self.player])
        self.add_class("hcteach-explorer")
        self._mirror()

        for name, widget in vars(controls).items():
            if isinstance(widget, ui.Button):
                widget.on_click(lambda _, name=name: self._press(name))
            elif widget.has_trait("value"):
                widget.observe(partial(self._chosen, name), "value")
        controls.upload.on_file(partial(self._tell, activity.open_file))
        self._jobs.on_msg(lambda _, job, __: self._tell(activity.choose, "job", job))
        self.player.on_event(self._edited)

    @property
    def table(self) -> Dataset:
        """The points with all edits and all their columns."""
        return self.activity.table

    @property
    def data(self) -> Dataset:
        """The edited points, in the chosen columns, standardized if the box is ticked."""
        return self.activity.data

    @property
    def tree(self) -> Tree:
        return self.activity.tree

    def picture(self) -> Still:
        return self.player.picture()

    def __repr__(self) -> str:
        return f"<Explorer: {self.player.scene.title}; {len(self.table):,} points>"

    # From the widgets to the activity.

    def _chosen(self, name: str, change: Any) -> None:
        if not self._mirroring:
            self._tell(self.activity.choose, name, change.new)

    def _press(self, button: str) -> None:
        self._tell(self.activity.handle, Event("press", button))

    def _edited(self, event: Event) -> None:
        scene = self.player.scene
        self._tell(self.activity.handle, event)
        if self.player.scene is scene:  # The browser waits for an answer, even if nothing changed.
            self.player.show(scene)

    def _tell(self, method: Callable[..., None], *arguments: object) -> None:
        activity, player = self.activity, self.player
        activity.step = step = player.step
        method(*arguments)
        if activity.scene is not player.scene:
            with player.hold_sync():
                player.run = activity.run
                player.show(activity.scene)
                if activity.step != step:
                    player.step = activity.step
        self._mirror()

    # From the activity to the widgets.

    def _mirror(self) -> None:
        activity = self.activity
        self._mirroring = True
        try:
            for name, control in activity.controls.items():
                _match(getattr(self.controls, name), control)
        finally:
            self._mirroring = False
        self._hint.value = f'<div style="{QUIET}">{escape(activity.hint)}</div>'
        if activity.alert:
            self._show_alert(activity.alert, AS_ALERT)
        else:
            self._show_alert(activity.notice or Alert("", "", {}), AS_NOTICE)
        self._jobs.show(asdict(activity.jobs) if activity.showing_table else None)
        _reveal(self.controls.sheet, not self.controls.sheet.disabled)
        _reveal(self._editor, activity.typing)
        _reveal(self.player, activity.has_tree)

    def _show_alert(self, alert: Alert, look: dict[str, str]) -> None:
        text = escape("\n".join(filter(None, [alert.cause, alert.advice])))
        self._alert.value = MESSAGE.format(text=text, **look)
        _reveal(self._alert, bool(text))
        while len(self._ways_out.children) < len(alert.buttons):
            button = ui.Button(layout={"width": "auto", "height": "auto", "max_width": "100%"})
            button.on_click(lambda pressed: self._press(pressed.key))
            self._ways_out.children += (button,)
        for button in self._ways_out.children[len(alert.buttons) :]:
            _reveal(button, False)
        for button, key in zip(self._ways_out.children, alert.buttons, strict=False):
            button.key, button.description = key, alert.buttons[key]
            _reveal(button, True)


def _match(widget: Any, control: Control) -> None:
    widget.description, widget.disabled = control.label, not control.enabled
    options = tuple((label, key) for key, label in control.options.items())
    if options != getattr(widget, "options", ()):
        # The browser must get the options with the old choice cleared, and only then the new one.
        with widget.hold_sync():
            widget.options = options
    if control.value is not None:
        widget.value = control.value


def _reveal(widget: ui.DOMWidget, shown: bool) -> None:
    widget.layout.display = None if shown else "none"
