"""Exploring: change the data or the method, and get the scene of the new tree."""

import io
import math
from collections import deque
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from inspect import signature
from typing import Any, TypeAlias

from hcteach import limits
from hcteach.activities import edits
from hcteach.activities.controls import Alert, Control, linkage_menu, metric_menu
from hcteach.clustering.encoders import as_given
from hcteach.clustering.linkages import LinkageLike
from hcteach.clustering.metrics import MetricLike, find_metric
from hcteach.clustering.tree import Tree
from hcteach.data import datasets
from hcteach.data.dataset import Dataset
from hcteach.data.points import Data
from hcteach.drawing.scatter import PointsView
from hcteach.errors import Choice, InputError
from hcteach.language import gettext
from hcteach.reading.inputs import as_dataset, from_points
from hcteach.reading.reader import read
from hcteach.scenes.playing import lay_out_run, record_run
from hcteach.scenes.scene import Event

NINE_POINTS = [
    (1, 1),
    (2.1, 1.4),
    (1.3, 3),
    (6, 1.2),
    (7.9, 2),
    (6.7, 3.6),
    (3, 7),
    (4.4, 7.6),
    (4.2, 4.7),
]
# The options of an error's ways out that the explorer can apply: to a file or a text that it
# could not read, and to a table that it could not cluster.
READ_OPTIONS = set(signature(read).parameters)
TABLE_OPTIONS = {
    "linkage",
    "metric",
    "standardize",
    "columns",
    "drop_missing",
    "sample",
    "transpose",
}


@dataclass(frozen=True)
class TableName:
    """A table's entry in the menu Data."""

    id: str
    label: str
    edited: bool = False

    def after_editing(self) -> "TableName":
        if self.edited:
            return self
        return TableName(f"{self.id} (edited)", gettext("{name} (edited)", name=self.label), True)


# A table with its name, and with the columns that are chosen if those are not its usual ones.
Version: TypeAlias = tuple[TableName, Dataset, tuple[str, ...] | None]
Reader: TypeAlias = Callable[..., Version]


class Exploring:
    """Events come in through `choose`, `handle` and `open_file`. What to show then stands in
    `controls`, `alert`, `hint`, `scene` and `step`.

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

    table: Dataset  # the points with all edits
    columns: tuple[str, ...]  # those that are chosen
    points: PointsView  # where the scene has drawn them

    def __init__(
        self,
        data: Data | None = None,
        linkage: LinkageLike = "average",
        metric: MetricLike = "euclidean",
        standardize: bool = False,
    ) -> None:
        if data is None:
            data = from_points(NINE_POINTS, name=gettext("nine points"))
            name = TableName("nine points", data.name)
        else:
            data = as_dataset(data, mixed=find_metric(metric).mixed)
            name = TableName(data.name or "your data", data.name or gettext("your data"))
        self.linkages, self.metrics = linkage_menu(linkage), metric_menu(metric)
        self.standardize = bool(standardize) and data.values is not None
        self.typing, self.text = False, ""
        self.step = 0  # whoever plays the scene keeps this up to date

        self._own_tables = {name.id: (name, data)}
        self._undo: deque[Version] = deque(maxlen=100)
        self._refusal: InputError | None = None  # why the present choices give no tree
        self._take(name, data)
        self._cluster()
        self._report(None)

    # What to show.

    @property
    def data(self) -> Dataset:
        """What is clustered: the chosen columns of `table`, standardized if the box is ticked."""
        if self.table.values is None:
            return self.table
        chosen = self.table.select(self.columns)
        return chosen.standardized() if self.standardize else chosen

    @property
    def has_tree(self) -> bool:
        """If not, `run` and `scene` belong to some earlier choice, and must not be shown."""
        return self._refusal is None

    @property
    def tree(self) -> Tree:
        if self._refusal:
            raise self._refusal
        return self.run.tree

    @property
    def controls(self) -> dict[str, Control]:
        """Every control, by its id."""
        tables = {name.id: name.label for name, _ in self._own_tables.values()}
        tables |= {name: name for name in datasets.BUILT_IN if name not in tables}
        has_columns = self.table.values is not None
        return {
            "dataset": Control(gettext("Data"), self._name.id, tables),
            "upload": Control(gettext("Open a file")),
            "typing": Control(gettext("Type or paste"), self.typing),
            "undo": Control(gettext("Undo"), enabled=bool(self._undo)),
            "linkage": Control(gettext("Linkage"), self.linkages.chosen, self.linkages.labels),
            "metric": Control(
                gettext("Metric"), self.metrics.chosen, self.metrics.labels, has_columns
            ),
            "scale": Control(gettext("Standardize"), self.standardize, enabled=has_columns),
            "columns": Control(
                gettext("Columns"),
                self.columns,
                {column: column for column in self.table.columns},
                has_columns,
                gettext(
                    "Drag over the columns to cluster on, or click them with Ctrl or ⌘ held down"
                ),
            ),
            "text": Control(
                "", self.text, tip=gettext("Paste cells from a spreadsheet, or type 10, 1, 5, 9")
            ),
            "use": Control(gettext("Use these numbers")),
        }

    @property
    def alert(self) -> Alert | None:
        if self._error is None:
            return None
        buttons = {key: way.label for key, way in self._ways_out.items()}
        return Alert(self._error.cause, self._error.advice, buttons)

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
        """The control with this id has got a new value."""
        match control:
            case "text":
                self.text = value
                return
            case "typing":
                self.typing = value
                self._fill_text()
                return
            case "dataset" if value in self._own_tables:
                self._take(*self._own_tables[value])
            case "dataset":
                self._take(TableName(value, value), datasets.BUILT_IN[value]())
            case "columns":
                self.columns = tuple(value)
            case "linkage":
                self.linkages.chosen = value
            case "metric":
                self.metrics.chosen = value
            case "scale":
                self.standardize = value
        self._refresh()

    def handle(self, event: Event) -> None:
        """A button was pressed, or a point was added, moved or deleted."""
        match event.kind, event.key:
            case (("add" | "move" | "delete"), _) if event.row < len(self.table):
                self._edit_point(event)
            case "press", "use":
                self._load(self._read_text, {})
            case "press", "undo" if self._undo:
                finish = self.step == self._last_step
                self._take(*self._undo.pop())
                self._refresh(steady=True, finish=finish)
            case "press", key if key in self._ways_out:
                self._go_on(self._ways_out[key].options)

    def open_file(self, name: str, content: bytes) -> None:
        def read_file(**how: Any) -> Version:
            data = read(io.BytesIO(content), **how)
            return TableName(name, name), from_points(data, name=name, mixed=True), None

        self._load(read_file, {})

    # New data.

    def _load(self, reader: Reader, options: Mapping[str, Any]) -> None:
        """Data that cannot be read change nothing, and the typed text stays to be corrected."""
        if options.get("mixed") and not self.metrics.thing.mixed:
            options = {"metric": "gower", **options}  # it takes the gaps and categories that stay
        how = {
            "mixed": self.metrics.things[options.get("metric", self.metrics.chosen)].mixed,
            "at_most": None if "sample" in options else limits.PLAYER_POINTS,
            **{key: value for key, value in options.items() if key in READ_OPTIONS},
        }
        try:
            name, data, columns = reader(**how)
            data = edits.reshaped(data, options)
        except InputError as error:
            self._report(error, again=lambda more: self._load(reader, {**options, **more}))
        else:
            self._set_method(options)
            self._change(name, data, None if options.get("transpose") else columns)

    def _read_text(self, **how: Any) -> Version:
        data = edits.retyped(self.table, self.text, **how)
        if data.columns == self.table.columns:
            return self._name.after_editing(), data, self.columns
        return TableName("typed data", gettext("typed data")), data, None

    def _edit_point(self, event: Event) -> None:
        try:
            if event.kind == "delete":
                table = edits.deleted(self.table, event.row)
            elif event.kind == "move":
                table = edits.moved(self.table, event.row, self._place(event))
            else:
                table = edits.added(self.table, self._place(event))
        except InputError as error:
            self._report(error)
        else:
            self._change(self._name.after_editing(), table, self.columns, steady=True)

    def _place(self, event: Event) -> dict[str, float]:
        """The values under the pointer, in the table's own units."""
        values = self.points.values_at(event.x, event.y)
        place = dict(zip(self.run.data.columns, values, strict=False))
        if self.standardize:
            for name, z in place.items():
                column = as_given(self.table.select(name))
                mean, spread = float(column.mean()), float(column.std(ddof=1))
                place[name] = round(mean + z * spread, 2 - math.floor(math.log10(spread)))
        return place

    # Errors, and their ways out.

    def _report(
        self, error: InputError | None, again: Callable[[Mapping[str, Any]], None] | None = None
    ) -> None:
        """Show this error, or none. `again` repeats a reading that failed, with more options."""
        known = TABLE_OPTIONS | READ_OPTIONS if again else TABLE_OPTIONS
        self._error, self._go_on = error, again or self._apply
        self._ways_out: dict[str, Choice] = {
            f"way {i}": way
            for i, way in enumerate(error.ways_out if error else ())
            if way.options and known.issuperset(way.options)
        }

    def _apply(self, options: Mapping[str, Any]) -> None:
        """Take a way out of an error that the present table gave."""
        self._set_method(options)
        self.columns = tuple(options.get("columns", self.columns))
        try:
            table = edits.reshaped(self.table, options, self.columns)
        except InputError as error:
            self._report(error)
            return
        if table is self.table:
            self._refresh()
        else:
            columns = None if options.get("transpose") else self.columns
            self._change(self._name.after_editing(), table, columns)

    def _set_method(self, options: Mapping[str, Any]) -> None:
        self.linkages.chosen = options.get("linkage", self.linkages.chosen)
        self.metrics.chosen = options.get("metric", self.metrics.chosen)
        self.standardize = options.get("standardize", self.standardize)

    # What follows from a change.

    def _change(
        self,
        name: TableName,
        table: Dataset,
        columns: tuple[str, ...] | None = None,
        steady: bool = False,
    ) -> None:
        """Go on with another table, in a way that Undo takes back."""
        self._undo.append((self._name, self.table, self.columns))
        self._take(name, table, columns)
        # Before the first merge there is no tree in which to see the change.
        self._refresh(steady, finish=self.step in (0, self._last_step))

    def _take(self, name: TableName, data: Dataset, columns: tuple[str, ...] | None = None) -> None:
        """Make this the table. Columns of categories that were set aside can be chosen too."""
        whole = data.with_categories or data
        if len(whole) != len(data):  # in a transposed table, the categories are more rows
            whole = data
        self._name, self.table = name, replace(whole, groups=data.groups)
        self.columns = data.columns if columns is None else columns
        if name.id in self._own_tables or name.id not in datasets.BUILT_IN:
            self._own_tables[name.id] = name, data
        self._fill_text()

    def _fill_text(self) -> None:
        if self.typing:
            self.text = edits.as_text(self.table)

    def _refresh(self, steady: bool = False, finish: bool = False) -> None:
        try:
            self._cluster(steady)
        except InputError as error:
            self._refusal = error
        else:
            self._refusal = None
            self.step = self._last_step if finish else min(self.step, self._last_step)
        self._report(self._refusal)

    def _cluster(self, steady: bool = False) -> None:
        """`steady` keeps the axes, if the points fit them."""
        metric = "euclidean" if self.table.values is None else self.metrics.thing
        run = record_run(self.data, self.linkages.thing, metric)
        layout = lay_out_run(run, editable=True, steady=self.points if steady else None)
        self.run, self.scene = run, layout.scene()
        self.points = layout.points

    @property
    def _last_step(self) -> int:
        return len(self.run.data) - 1
