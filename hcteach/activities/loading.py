"""From a file or typed text to the explorer's table, and again when a column gets another job."""

import io
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property
from inspect import signature
from typing import Any

import numpy as np

from hcteach.activities import edits
from hcteach.data.dataset import AsRead, Dataset
from hcteach.data.matrices import read_as
from hcteach.data.points import with_names, without_gaps
from hcteach.errors import InputError
from hcteach.reading.reader import read

READ_OPTIONS = set(signature(read).parameters)
SHOWN_ROWS = 5


@dataclass(frozen=True)
class RawTable:
    """A file's bytes or typed text, and all that has been settled about how to read it."""

    content: bytes | str
    name: str = ""
    options: Mapping[str, Any] = field(default_factory=dict)
    written_from: Dataset | None = None  # the table that the text began as

    @staticmethod
    def of_table(table: Dataset, text: str | None = None) -> "RawTable":
        """A table as `edits.as_text` writes it, or that text after some retyping."""
        text = edits.as_text(table) if text is None else text
        if table.values is None:
            return RawTable(text, table.name)
        count = len(table.columns)
        options = {
            "columns": range(1, count + 1),
            "labels": 0,
            "groups": count + 1 if table.groups else False,
            "header": True,
            "summaries": False,
            "decimal": ".",
            "kind": "points",
            "mixed": True,
        }
        return RawTable(text, table.name, options, table)

    def told(self, **options: Any) -> "RawTable":
        return replace(self, options={**self.options, **options})

    def read(self) -> Dataset:
        content, how = self.content, {k: v for k, v in self.options.items() if k in READ_OPTIONS}
        if isinstance(content, str):
            content, how["encoding"] = content.encode(errors="replace"), "utf-8"
        data = read(io.BytesIO(content), **how)
        if self.written_from is not None:
            data = edits.in_the_old_order(data, self.written_from)
        return with_names(data, name=self.name)

    @cached_property
    def could_be_distances(self) -> bool:
        """Whether typed text, which nobody has called points, would also make a matrix."""
        if isinstance(self.content, str) and "kind" not in self.options:
            with suppress(InputError):
                return bool(self.told(kind="distances").read())
        return False


@dataclass(frozen=True)
class Version:
    """A table with all its rows and columns, and which of them are clustered."""

    table: Dataset
    columns: tuple[str, ...]
    drop_missing: bool = False  # only a gap in one of `columns` costs a row
    source: RawTable | None = None  # an edited table has none
    whole: bool = True  # if not, the source holds more than the table does

    @staticmethod
    def of(data: Dataset, source: RawTable | None = None) -> "Version":
        """Columns of categories that were set aside can be chosen too."""
        table = data.with_categories or data
        if len(table) != len(data):  # in a transposed table, the categories are more rows
            table = data
        table = replace(table, groups=data.groups, as_read=data.as_read)
        return Version(table, data.columns, source=source, whole=not (source and data.columns))

    @property
    def data(self) -> Dataset:
        if self.table.values is None:
            return self.table
        chosen = self.table.select(self.columns)
        return without_gaps(chosen) if self.drop_missing else chosen

    @property
    def as_read(self) -> AsRead:
        """The table to show, with the jobs that its columns have at present."""
        table = self.table
        shown = table.as_read if self.source else None
        if shown is None or not shown.names:
            header, *rows = edits.as_rows(table.take(range(min(len(table), SHOWN_ROWS))))
            jobs = ["label", *("unused" for _ in table.columns), *(["group"] * bool(table.groups))]
            shown = replace(
                shown or AsRead((), (), ()),
                names=tuple(header),
                jobs=tuple(jobs) if table.columns else (),
                rows=tuple(map(tuple, rows)),
            )
        chosen = set(self.columns)
        jobs = [
            "coordinate" if name in chosen else "unused" if job == "coordinate" else job
            for name, job in zip(shown.names, shown.jobs, strict=False)
        ]
        return replace(shown, jobs=tuple(jobs), rows=shown.rows[:SHOWN_ROWS])

    @property
    def could_be_distances(self) -> bool:
        return bool(self.columns and self.source and self.source.could_be_distances)

    def edited(self, table: Dataset) -> "Version":
        return Version(table, self.columns, self.drop_missing)


def load(source: RawTable) -> Version:
    """What the source holds. Unused columns and rows with gaps are kept too, where that can be."""
    try:
        data = source.read()
    except InputError as error:
        as_matrix = read_as("distances", in_a_file=True)
        offered = [way.options for way in error.ways_out]
        if as_matrix.options not in offered and source.could_be_distances:
            raise InputError(error.cause, error.advice, as_matrix, *error.ways_out) from None
        raise
    if source.options.keys() & {"sample", "transpose"}:
        data = edits.reshaped(data, source.options)
        return Version.of(data, None if "transpose" in source.options else source)
    if data.as_read and data.columns:
        with suppress(InputError):  # such as a typo in a column that is not used
            jobs = _as_options(data.as_read.names, data.as_read.jobs, "coordinate", "unused")
            table = source.told(**jobs, drop_missing=False).read()
            version = Version(table, data.columns, "drop_missing" in source.options, source)
            if _same_points(version.data, data):
                return version
    return Version.of(data, source)


def with_jobs(version: Version, changes: Mapping[str, str]) -> Version | RawTable:
    """The version in which these columns have these jobs, or the source to load for it."""
    shown = version.as_read
    before = dict(zip(shown.names, shown.jobs, strict=True))
    # One column at most holds the labels, and one the groups.
    taken = {"label", "group"}.intersection(changes.values())
    jobs = [changes.get(name, "unused" if job in taken else job) for name, job in before.items()]
    options = _as_options(shown.names, jobs, "coordinate")
    only_columns = {*changes.values(), *map(before.get, changes)} <= {"coordinate", "unused"}
    if only_columns and (version.whole or not options["columns"]):
        return replace(version, columns=tuple(options["columns"]))
    source = version.source or RawTable.of_table(version.table)
    return source.told(**options, **({"drop_missing": True} if version.drop_missing else {}))


def _as_options(names: Sequence[str], jobs: Sequence[str], *used: str) -> dict[str, Any]:
    """What makes `read` give these jobs, with the `used` ones as the columns."""
    holder = dict(zip(jobs, names, strict=True))
    return {
        "columns": [name for name, job in zip(names, jobs, strict=True) if job in used],
        "labels": holder.get("label", False),
        "groups": holder.get("group", False),
        "kind": "points",
        "mixed": True,
    }


def _same_points(a: Dataset, b: Dataset) -> bool:
    assert a.values is not None
    assert b.values is not None
    return a.labels == b.labels and np.array_equal(a.values, b.values, equal_nan=True)
