"""What the explorer holds, and how each change leads to a new tree or to a question."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any

from hcteach import limits
from hcteach.activities import edits
from hcteach.activities.loading import READ_OPTIONS, RawTable, Version, load, with_jobs
from hcteach.activities.method_menus import MethodMenus
from hcteach.activities.shelf import Shelf
from hcteach.clustering.linkages import LinkageLike
from hcteach.clustering.metrics import MetricLike, find_metric
from hcteach.clustering.tree import Tree
from hcteach.data.dataset import Dataset
from hcteach.data.points import Data
from hcteach.drawing.scatter import PointsView
from hcteach.errors import Choice, InputError
from hcteach.language import gettext, sentences
from hcteach.reading.inputs import as_dataset, from_points
from hcteach.scenes.playing import lay_out_run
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
# The options of an error's ways out that the explorer can apply to a table that it has read.
METHOD_OPTIONS = {"linkage", "metric", "standardize"}
TABLE_OPTIONS = METHOD_OPTIONS | {"columns", "drop_missing", "sample", "transpose"}


class Workbench:
    """The tables, the method and the tree. `Exploring` puts the controls on it."""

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
            key, label = "nine points", data.name
        else:
            data = as_dataset(data, mixed=find_metric(metric).mixed)
            key, label = data.name or "your data", data.name or gettext("your data")
        self.shelf = Shelf(key, label, Version.of(data))
        self.methods = MethodMenus(linkage, metric, bool(standardize) and data.values is not None)
        self.typing = self.showing_table = False
        self.step = 0  # whoever plays the scene keeps this up to date

        self._draft: str | None = None  # text that is typed, but not yet used
        self._pictures = edits.Pictures()
        self._refusal: InputError | None = None  # why the present choices give no tree
        self._cluster()
        self._report(None)

    @property
    def version(self) -> Version:
        return self.shelf.entry.version

    @property
    def table(self) -> Dataset:
        """The points with all edits, and all their columns."""
        return self.version.table

    @property
    def data(self) -> Dataset:
        """What is clustered: the chosen columns of `table`, standardized if the box is ticked."""
        return self.methods.in_use.scaled(self.version.data)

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
    def text(self) -> str:
        if self._draft is not None:
            return self._draft
        return edits.as_text(self.table) if self.typing else ""

    # New data.

    def _use_text(self, **answers: Any) -> None:
        """Under its old header the text is an edit of the table. Any other text is new data."""
        old, text = self.version, self.text

        def again(more: Mapping[str, Any]) -> None:
            self._use_text(**{**answers, **more})

        def add(version: Version) -> None:
            self._draft = None
            self.shelf.add("typed data", gettext("typed data"), version)

        def edit(version: Version) -> None:
            self._draft = None
            same = version.table.columns == old.table.columns and "columns" not in answers
            drop = old.drop_missing or version.drop_missing
            self.shelf.edit(Version(version.table, (old if same else version).columns, drop))

        if edits.has_header_of(self.table, text):
            source = RawTable.of_table(self.table, text).told(at_most=limits.PLAYER_POINTS)
            self._load(source, edit, answers, again)
        else:
            self._read_anew(RawTable(text), add, again, **answers)

    def _read_anew(
        self,
        source: RawTable,
        keep: Callable[[Version], None],
        again: Callable[[Mapping[str, Any]], None] | None = None,
        **answers: Any,
    ) -> None:
        """New data start from the method that the user chose, not from a stand-in for it."""
        methods = self.methods

        def keep_with_chosen_method(version: Version) -> None:
            methods.in_use, self.showing_table = methods.chosen, True
            keep(version)

        mixed = methods.takes_categories(methods.chosen)
        source = source.told(mixed=mixed, at_most=limits.PLAYER_POINTS)
        self._load(source, keep_with_chosen_method, answers, again)

    def _load(
        self,
        source: RawTable,
        keep: Callable[[Version], None],
        answers: Mapping[str, Any] = {},
        again: Callable[[Mapping[str, Any]], None] | None = None,
    ) -> None:
        """Data that cannot be read change nothing. `answers` are the ways out taken so far."""

        def load_again(more: Mapping[str, Any]) -> None:
            self._load(source, keep, {**answers, **more})

        methods, options = self.methods, dict(answers)
        if options.get("mixed") and not methods.takes_categories(methods.chosen):
            options.setdefault("metric", "gower")  # it takes the gaps and categories that stay
        if "metric" in options:
            options.setdefault("mixed", methods.takes_categories(methods.chosen.taking(options)))
        if "sample" in options:
            options["at_most"] = None
        try:
            version = load(source.told(**options))
        except InputError as error:
            open_now = self.version.source and self.version.source.content
            if isinstance(source.content, bytes) and source.content is not open_now:
                # The table and the tree below the question are still those of the old data.
                about = gettext('The file "{name}" is not open yet.', name=source.name)
                error = InputError(sentences(about, error.cause), error.advice, *error.ways_out)
            self._report(error, again or load_again)
        else:
            methods.choose(options)
            self._change(keep, version)

    def _give_jobs(self, jobs: Mapping[str, str]) -> None:
        changed = with_jobs(self.version, jobs)
        if isinstance(changed, RawTable):
            self._load(changed, self.shelf.reread)
        else:
            self.shelf.reread(changed)
            self._refresh()

    def _edit_point(self, event: Event) -> None:
        try:
            table = self._pictures.edited(self.table, self.shelf.entry.origin, event)
        except InputError as error:
            self._report(error)
            return
        if table is not self.table:
            self._change(self.shelf.edit, self.version.edited(table), steady=True)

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
        """Change the method or the present table, by a control or by a way out of an error."""
        self.methods.choose(options)
        version = self.version
        if "columns" in options:
            jobs = dict.fromkeys(version.columns, "unused")
            self._give_jobs(jobs | dict.fromkeys(options["columns"], "coordinate"))
        elif "drop_missing" in options:
            source = version.source and version.source.told(drop_missing=True)
            self._change(self.shelf.reread, replace(version, drop_missing=True, source=source))
        elif options.keys() & {"sample", "transpose"}:
            self._reshape(options)
        else:
            self._refresh()

    def _reshape(self, options: Mapping[str, Any]) -> None:
        try:
            if "transpose" in options:
                version = Version.of(edits.reshaped(self.version.data, options))
            else:
                version = self.version.edited(edits.reshaped(self.table, options))
        except InputError as error:
            self._report(error)
        else:
            self._change(self.shelf.edit, version)

    # What follows from a change.

    def _change(
        self, keep: Callable[[Version], None], version: Version, steady: bool = False
    ) -> None:
        # Before the first merge there is no tree in which to see the change.
        finish = self.step in (0, self._last_step)
        keep(version)
        self._refresh(steady, finish)

    def _go_to(self, move: Callable[[], None], steady: bool = False) -> None:
        """Go to another table on the shelf. Other data get a method that suits them."""
        origin, finish = self.shelf.entry.origin, steady and self.step == self._last_step
        move()
        if self.shelf.entry.origin == origin:
            self._refresh(steady, finish)
            return
        self.methods.in_use = self.methods.chosen
        self._refresh(finish=finish)
        if self._refusal and self.version.columns:
            self.methods.fit(self.table.select(self.version.columns))
            self._refresh(finish=finish)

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
        data = self.version.data
        run = self.methods.run(data)
        layout = lay_out_run(run, editable=True, steady=self.points if steady else None)
        unscaled = data if self.methods.in_use.standardize else None
        edition = self._pictures.add(
            edits.Picture(self.shelf.entry.origin, layout.points, unscaled)
        )
        self.run, self.scene = run, replace(layout.scene(), edition=edition)
        self.points = layout.points

    @property
    def _last_step(self) -> int:
        return len(self.run.data) - 1
