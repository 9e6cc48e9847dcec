"""The explorer in a notebook. Its widgets only mirror activities/exploring.py."""

from collections.abc import Callable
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
from hcteach.widgets.player import Player
from hcteach.widgets.showing import Shown

ALERT = (
    "border-left:4px solid #d55e00;background:#d55e0018;padding:6px 10px;margin:4px 0;"
    "line-height:1.5;white-space:pre-wrap"
)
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
        self.upload = ui.FileUpload(**narrow)
        self.typing = ui.ToggleButton(icon="keyboard-o", **narrow)
        self.undo = ui.Button(icon="undo", **narrow)
        self.linkage = ui.Dropdown(style=WHOLE_LABEL, **narrow)
        self.metric = ui.Dropdown(style=WHOLE_LABEL, **narrow)
        self.scale = ui.Checkbox(indent=False, **narrow)
        self.columns = ui.SelectMultiple(
            rows=4, style=WHOLE_LABEL, layout={"width": "220px", "flex": "none"}
        )
        self.columns.tooltip = controls["columns"].tip
        self.text = ui.Textarea(rows=8, placeholder=controls["text"].tip, layout={"flex": "1"})
        self.use = ui.Button(button_style="primary", **narrow)


class Explorer(Shown, ui.VBox):  # type: ignore[misc]
    """The player, with controls round it. Widgets are reused, so none is ever left behind."""

    def __init__(self, activity: Exploring) -> None:
        self.activity = activity
        self.player = Player(activity.run, scene=activity.scene)
        self.controls = controls = ControlWidgets(activity.controls)
        self._hint = ui.HTML(layout={"flex": "1 1 200px"})
        self._editor = ui.HBox([controls.text, controls.use])
        self._alert = ui.HTML()
        self._ways_out = ui.HBox(layout=WRAPPING)
        rows = [
            [controls.dataset, controls.upload, controls.typing, controls.undo],
            [controls.linkage, controls.metric, controls.scale],
        ]
        menus = ui.VBox([ui.HBox(row, layout=WRAPPING) for row in rows])
        bar = ui.HBox([menus, controls.columns, self._hint], layout=WRAPPING)
        super().__init__([bar, self._editor, self._alert, self._ways_out, self.player])
        self.add_class("hcteach-explorer")
        self._mirror()

        for name, control in activity.controls.items():
            if control.value is not None:
                getattr(controls, name).observe(partial(self._chosen, name), "value")
        controls.use.on_click(lambda _: self._press("use"))
        controls.undo.on_click(lambda _: self._press("undo"))
        controls.upload.observe(self._uploaded, "value")
        self.player.on_event(partial(self._tell, activity.handle))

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

    def _uploaded(self, change: Any) -> None:
        files = change.new
        if isinstance(files, dict):  # as ipywidgets 7 gives them
            files = [{"name": name, **file} for name, file in files.items()]
        for file in files:
            # Emptied, so that the same file can be opened again.
            self.controls.upload.set_trait("value", type(change.new)())
            self._tell(self.activity.open_file, file["name"], bytes(file["content"]))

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
        self._show_alert(activity.alert or Alert("", "", {}))
        _reveal(self._editor, activity.typing)
        _reveal(self.player, activity.has_tree)

    def _show_alert(self, alert: Alert) -> None:
        text = escape("\n".join(filter(None, [alert.cause, alert.advice])))
        self._alert.value = f'<div role="alert" style="{ALERT}">{text}</div>'
        _reveal(self._alert, bool(text))
        while len(self._ways_out.children) < len(alert.buttons):
            button = ui.Button(layout=AS_WIDE_AS_ITS_WORDS)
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
