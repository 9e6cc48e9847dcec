"""The player with controls round it: change the data or the method, and see the new tree."""

import io
import math
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from typing import Any

from ipywidgets import VBox

from hcteach import limits
from hcteach.activities import edits
from hcteach.clustering.encoders import as_given
from hcteach.clustering.linkages import LINKAGES, LinkageLike, is_diana
from hcteach.clustering.metrics import METRICS, MetricLike, find_metric, minkowski
from hcteach.clustering.own_linkage import as_linkage
from hcteach.clustering.runs import Run
from hcteach.clustering.tree import Tree
from hcteach.data import datasets
from hcteach.data.dataset import Dataset
from hcteach.data.points import Data
from hcteach.errors import InputError
from hcteach.reading.inputs import as_dataset, from_points
from hcteach.reading.reader import read
from hcteach.scenes.playing import record_run
from hcteach.scenes.scene import Event
from hcteach.scenes.still import Still
from hcteach.widgets.explorer_controls import Controls, reveal
from hcteach.widgets.player import Player
from hcteach.widgets.showing import Shown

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
EDITED = " (edited)"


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
    if data is None:
        data = from_points(NINE_POINTS, name="nine points")
    return Explorer(as_dataset(data, mixed=find_metric(metric).mixed), linkage, metric, standardize)


class Explorer(Shown, VBox):  # type: ignore[misc]
    """`table` holds the points with all edits, and `data` the part of it that is clustered."""

    def __init__(
        self, data: Dataset, linkage: LinkageLike, metric: MetricLike, standardize: bool
    ) -> None:
        self.controls = c = Controls()
        self._tables: dict[str, Dataset] = {}  # the user's own, by their names in the menu
        self._earlier: deque[tuple[str, Dataset, tuple[str, ...]]] = deque(maxlen=100)
        self._retry: Callable[[], None] | None = None
        self._listening = True
        self._refusal = ""

        self._linkages: dict[str, LinkageLike] = {**LINKAGES, "DIANA": "diana"}
        self._metrics = {m.name: m for m in METRICS.values() if m.name != "minkowski"}
        self._metrics["minkowski(3)"] = minkowski(3)  # with p = 2 it is only Euclidean again
        own = "diana" if is_diana(linkage) else as_linkage(linkage)
        _offer(c.linkage, self._linkages, own, getattr(own, "name", ""))
        _offer(c.metric, self._metrics, found := find_metric(metric), found.title)
        c.scale.value = bool(standardize) and data.values is not None
        self._take(data.name or "your data", data)

        self.player = Player(self._record(), editable=True)
        super().__init__([c.bar, c.editor, c.problem, c.drop, self.player])
        self.add_class("hcteach-explorer")
        self._describe()

        c.dataset.observe(self._choose_dataset, "value")
        for control in (c.columns, c.linkage, c.metric, c.scale):
            control.observe(self._choose_method, "value")
        c.upload.observe(self._open_file, "value")
        c.typing.observe(lambda _: self._fill_editor(), "value")
        c.use.on_click(self._use_text)
        c.drop.on_click(lambda _: self._retry and self._retry())
        c.undo.on_click(self._undo)
        self.player.on_event(self._edit_point)

    @property
    def data(self) -> Dataset:
        """The edited points, in the chosen columns, standardized if the box is ticked."""
        if self.table.values is None:
            return self.table
        chosen = self.table.select(self.controls.columns.value)
        return chosen.standardized() if self.controls.scale.value else chosen

    @property
    def tree(self) -> Tree:
        if self._refusal:  # the player still holds the tree of some earlier choice
            raise InputError(self._refusal)
        return self.player.tree

    def picture(self) -> Still:
        return self.player.picture()

    def __repr__(self) -> str:
        return f"<Explorer: {self.player.scene.title}; {len(self.table):,} points>"

    # What the user does.

    def _choose_dataset(self, change: Any) -> None:
        if self._listening:
            name = change.new
            self._take(name, self._tables.get(name) or datasets.BUILT_IN[name]())
            self._refresh()

    def _choose_method(self, _: object) -> None:
        if self._listening:
            self._refresh()

    def _open_file(self, change: Any) -> None:
        for file in change.new:
            self.controls.upload.value = ()  # so that the same file, corrected, opens again

            def parse(drop_missing: bool, file: Any = file) -> Dataset:
                stream = io.BytesIO(file["content"])
                data = read(
                    stream,
                    mixed=self._mixed,
                    drop_missing=drop_missing,
                    at_most=limits.PLAYER_POINTS,
                )
                return from_points(data, name=file["name"], mixed=True)

            self._load(parse, typed=False)

    def _use_text(self, _: object) -> None:
        def parse(drop_missing: bool) -> Dataset:
            text = self.controls.text.value
            return edits.retyped(
                self.table,
                text,
                mixed=self._mixed,
                drop_missing=drop_missing,
                at_most=limits.PLAYER_POINTS,
            )

        self._load(parse, typed=True)

    def _load(
        self, parse: Callable[[bool], Dataset], typed: bool, drop_missing: bool = False
    ) -> None:
        """Data that cannot be read change nothing, and the typed text stays to be corrected."""
        try:
            data = parse(drop_missing)
        except InputError as error:
            self._retry = partial(self._load, parse, typed, drop_missing=True)
            self.controls.complain(str(error), offer_to_drop="drop_missing" in str(error))
            return
        self._retry = None
        if typed and data.columns == self.table.columns:
            self._change(self._edited_name(), data, self.controls.columns.value)
        else:
            self._change("typed data" if typed else data.name, data, None)

    def _edit_point(self, event: Event) -> None:
        if event.kind not in ("add", "move", "delete") or event.row >= len(self.table):
            return
        try:
            if event.kind == "delete":
                table = edits.deleted(self.table, event.row)
            elif event.kind == "move":
                table = edits.moved(self.table, event.row, self._place(event))
            else:
                table = edits.added(self.table, self._place(event))
        except InputError as error:
            self.controls.complain(str(error))
        else:
            self._change(self._edited_name(), table, self.controls.columns.value, steady=True)

    def _undo(self, _: object) -> None:
        if self._earlier:
            finished = self._finished()
            self._take(*self._earlier.pop())
            self._refresh(steady=True, finish=finished)

    # What follows from it.

    def _change(
        self, name: str, table: Dataset, columns: tuple[str, ...] | None, steady: bool = False
    ) -> None:
        self._earlier.append((self._name, self.table, self.controls.columns.value))
        # Before the first merge there is no tree in which to see the change.
        finish = self.player.step == 0 or self._finished()
        self._take(name, table, columns)
        self._refresh(steady, finish)

    def _take(self, name: str, data: Dataset, columns: tuple[str, ...] | None = None) -> None:
        """Make this the table, and set the controls to match."""
        whole = data.with_categories or data
        whole = whole if len(whole) == len(data) else data  # transposed, categories are more rows
        self._name, self.table = name, replace(whole, groups=data.groups)
        # A built-in set is kept only if the user gave one of that name, such as a sample of it.
        if name not in datasets.BUILT_IN or not self._tables or name in self._tables:
            self._tables[name] = data
        c = self.controls
        with self._quietly():
            _set(c.dataset, tuple(dict.fromkeys([*self._tables, *datasets.BUILT_IN])), name)
            _set(c.columns, whole.columns, data.columns if columns is None else columns)
        for control in (c.columns, c.metric, c.scale):
            control.disabled = data.values is None
        c.undo.disabled = not self._earlier
        self._fill_editor()

    def _record(self) -> Run:
        c = self.controls
        metric = "euclidean" if self.table.values is None else self._metrics[c.metric.value]
        return record_run(self.data, self._linkages[c.linkage.value], metric)

    def _refresh(self, steady: bool = False, finish: bool = False) -> None:
        try:
            run = self._record()
        except InputError as error:
            self._refusal = str(error)
        else:
            self._refusal = ""
            with self.player.hold_sync():
                self.player.show_run(run, steady=steady)
                if finish:
                    self.player.step = len(run.data) - 1
        self._describe()

    def _describe(self) -> None:
        # An old tree under new settings would pass for theirs, so the reason takes its place.
        self.controls.complain(self._refusal)
        reveal(self.player, not self._refusal)
        hint = "To move points by hand, choose one or two columns of numbers."
        if self.player.points.layout.exact:
            hint = "Drag a point to move it, click to add one, double-click one to delete it."
        elif self.table.values is None:
            hint = "To change a distance, use Type or paste."
        self.controls.advise("" if self._refusal else hint)

    def _fill_editor(self) -> None:
        c = self.controls
        reveal(c.editor, c.typing.value)
        if c.typing.value:
            c.text.value = edits.as_text(self.table)

    def _place(self, event: Event) -> dict[str, float]:
        """The values under the pointer, in the table's own units."""
        shown = self.player.run.data.columns
        place = dict(zip(shown, self.player.points.values_at(event.x, event.y), strict=False))
        if self.controls.scale.value:
            for name, z in place.items():
                column = as_given(self.table.select(name))
                mean, spread = float(column.mean()), float(column.std(ddof=1))
                place[name] = round(mean + z * spread, 2 - math.floor(math.log10(spread)))
        return place

    @property
    def _mixed(self) -> bool:
        return self._metrics[self.controls.metric.value].mixed

    def _finished(self) -> bool:
        return bool(self.player.step == len(self.player.run.data) - 1)

    def _edited_name(self) -> str:
        return self._name.removesuffix(EDITED) + EDITED

    @contextmanager
    def _quietly(self) -> Iterator[None]:
        self._listening = False
        try:
            yield
        finally:
            self._listening = True


def _offer(menu: Any, choices: dict[str, Any], chosen: object, name: str) -> None:
    """Fill a menu. The user's own linkage or metric joins the built-in ones."""
    known = next((key for key, choice in choices.items() if choice == chosen), None)
    if known is None:
        known = f"{name} (yours)" if name in choices else name
        choices[known] = chosen
    _set(menu, tuple(choices), known)


def _set(menu: Any, options: tuple[str, ...], value: object) -> None:
    with menu.hold_sync():
        if menu.options != options:
            menu.options = options
        menu.value = value
