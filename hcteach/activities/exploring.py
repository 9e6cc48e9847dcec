"""Exploring: change the data or the method, and get the scene of the new tree."""

from functools import partial
from typing import Any

from hcteach.activities.controls import Alert, Control, JobsTable, jobs_table
from hcteach.activities.loading import RawTable
from hcteach.activities.workbench import Workbench
from hcteach.errors import InputError
from hcteach.language import gettext
from hcteach.narration.scaling import one_big_column
from hcteach.reading.sources import refuse_large
from hcteach.scenes.scene import Event


class Exploring(Workbench):
    """Events come in through `choose`, `handle` and `open_file`. What to show then stands in
    `controls`, `jobs`, `alert`, `notice`, `hint`, `scene` and `step`.

    >>> exploring = Exploring([0, 2, 5, 9], "ward")
    >>> exploring.choose("metric", "manhattan")
    >>> exploring.alert.cause
    'Ward linkage cannot use Manhattan distance.'
    >>> exploring.alert.buttons["way 1"]
    'Keep the metric, and use average linkage'
    >>> exploring.handle(Event("press", "way 1"))
    >>> exploring.scene.title
    'average linkage, Manhattan distance'
    """

    # What to show.

    @property
    def controls(self) -> dict[str, Control]:
        """Every control, by its id."""
        shelf, methods, method = self.shelf, self.methods, self.methods.in_use
        shown, has_columns = self.version.as_read, self.table.values is not None
        jobs = zip(shown.names, shown.jobs, strict=False)
        columns = {name: name for name, job in jobs if job in ("coordinate", "unused")}
        sheets = {sheet: sheet for sheet in shown.sheets if len(shown.sheets) > 1}
        return {
            "dataset": Control(gettext("Data"), shelf.entry.id, shelf.labels),
            "sheet": Control(
                gettext("Sheet"), shown.sheet if sheets else None, sheets, enabled=bool(sheets)
            ),
            "upload": Control(gettext("Open a file")),
            "typing": Control(gettext("Type or paste"), self.typing),
            "table": Control(gettext("Table"), self.showing_table),
            "undo": Control(gettext("Undo"), enabled=bool(shelf.done)),
            "redo": Control(gettext("Redo"), enabled=bool(shelf.undone)),
            "linkage": Control(gettext("Linkage"), method.linkage, methods.linkages.labels),
            "metric": Control(
                gettext("Metric"), method.metric, methods.metrics.labels, has_columns
            ),
            "scale": Control(gettext("Standardize"), method.standardize, enabled=has_columns),
            "columns": Control(
                gettext("Columns"),
                self.version.columns,
                columns,
                has_columns,
                gettext(
                    "Drag over the columns to cluster on, or click them with Ctrl or ⌘ held down"
                ),
            ),
            "text": Control(
                "", self.text, tip=gettext("Paste cells from a spreadsheet, or type 10, 1, 5, 9")
            ),
            "use": Control(gettext("Use these numbers")),
            "discard": Control(gettext("Discard my typing"), enabled=self._draft is not None),
        }

    @property
    def jobs(self) -> JobsTable:
        caption = self.run.data.summary() if self.has_tree else ""
        return jobs_table(self.version.as_read, len(self.table), caption)

    @property
    def alert(self) -> Alert | None:
        """Why something could not be done."""
        if self._error is None:
            return None
        buttons = {key: way.label for key, way in self._ways_out.items()}
        return Alert(self._error.cause, self._error.advice, buttons)

    @property
    def notice(self) -> Alert | None:
        """What is worth knowing about the tree that shows."""
        if self._error:
            return None
        if self.version.could_be_distances:
            said = gettext("These numbers were read as the coordinates of points.")
            return Alert(said, "", {"distances": gettext("Read them as distances")})
        if self.methods.in_use != self.methods.chosen:
            said = gettext(
                "The method that you chose does not suit these data, so this is used: {method}.",
                method=self.tree.title,
            )
            return Alert(said, "", {})
        if said := one_big_column(self.run.data, self.run.metric):
            return Alert(said, "", {"standardize": gettext("Standardize the columns")})
        return None

    @property
    def hint(self) -> str:
        if not self.has_tree:
            return ""
        if self.points.layout.exact:
            return gettext(
                "Drag a point to move it, click to add one, double-click one to delete it."
            )
        if self.table.values is None:
            return gettext("To change a distance, use Type or paste.")
        return gettext("To move points by hand, choose one or two columns of numbers.")

    # What the user does.

    def choose(self, control: str, value: Any) -> None:
        """The control with this id has got a new value. For "job", that is a column and its job."""
        source = self.version.source
        match control:
            case "text":
                self._draft = value
            case "typing":
                self.typing = value
            case "table":
                self.showing_table = value
            case "dataset":
                self._go_to(partial(self.shelf.open, value))
            case "sheet" if source:
                self._read_anew(
                    RawTable(source.content, source.name), self.shelf.reread, sheet=value
                )
            case "job":
                self._give_jobs(dict([value]))
            case "columns":
                self._apply({"columns": value})
            case "linkage" | "metric":
                self._apply({control: value})
            case "scale":
                self._apply({"standardize": value})

    def handle(self, event: Event) -> None:
        """A button was pressed, or a point was added, moved or deleted."""
        source = self.version.source
        match event.kind, event.key:
            case (("add" | "move" | "delete"), _):
                self._edit_point(event)
            case "press", "use":
                self._use_text()
            case "press", "discard":
                self._draft = None
            case "press", "undo" if self.shelf.done:
                self._go_to(self.shelf.undo, steady=True)
            case "press", "redo" if self.shelf.undone:
                self._go_to(self.shelf.redo, steady=True)
            case "press", "standardize":
                self._apply({"standardize": True})
            case "press", "distances" if source and self.version.could_be_distances:
                self._load(source.told(kind="distances"), self.shelf.reread)
            case "press", key if key in self._ways_out:
                self._go_on(self._ways_out[key].options)

    def open_file(self, name: str, content: bytes, size: int = 0) -> None:
        """A browser sends only the `size` of a file that is too large to read."""
        try:
            refuse_large(size)
        except InputError as error:
            self._report(error)
            return
        self._read_anew(RawTable(content, name), partial(self.shelf.add, name, name))
