"""The Dataset: named points, given by their coordinates or by the distances between them."""

from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from hcteach.data.labels import positions
from hcteach.errors import Choice, InputError, whole_number
from hcteach.language import gettext, listed, ngettext
from hcteach.tables import Table, Tabular

Array = NDArray[np.float64]

LONGEST_SPELT_NAME = 8
SHOWN_ROWS, SHOWN_COLUMNS = 15, 15


@dataclass(frozen=True)
class AsRead:
    """A table as it stood in its source, and the job that each of its columns was given."""

    names: tuple[str, ...]
    jobs: tuple[str, ...]  # for each column: "coordinate", "label", "group" or "unused"
    rows: tuple[tuple[str, ...], ...]  # the first few
    sheets: tuple[str, ...] = ()  # of a workbook
    sheet: str | None = None  # the one that was read

    def without(self, columns: set[str]) -> "AsRead":
        pairs = zip(self.names, self.jobs, strict=True)
        return replace(
            self, jobs=tuple("unused" if name in columns else job for name, job in pairs)
        )


@dataclass(frozen=True, eq=False, repr=False)
class Dataset(Tabular):
    """What is clustered. Make one with `read`, `from_points` or `from_distances`.

    >>> from hcteach import from_points
    >>> from_points([10, 1, 5, 9])
    4 points, clustered on x
        x
    A  10
    B   1
    C   5
    D   9
    """

    labels: tuple[str, ...]
    values: Array | None = None  # a row for each point; NaN is a gap
    distances: Array | None = None  # given instead of values
    similarity: Callable[[Array], Array] | None = None  # undoes `from_similarities`
    columns: tuple[str, ...] = ()
    groups: tuple[Hashable, ...] | None = None  # known classes: shown, never clustered on
    name: str = ""
    notes: tuple[str, ...] = ()
    # A column of categories holds the codes 0, 1, ... of these names.
    categories: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    ordered: frozenset[str] = frozenset()
    category_rows: frozenset[str] = frozenset()  # rows that hold codes, after `transposed`
    # The same points with the columns of categories that were set aside, for gower and its kin.
    with_categories: "Dataset | None" = None
    as_read: AsRead | None = None  # if the points come from the columns of a table

    def __post_init__(self) -> None:
        require_two_points(len(self.labels))
        for array in (self.values, self.distances):
            if array is not None:
                array.setflags(write=False)

    def __len__(self) -> int:
        return len(self.labels)

    def name_of(self, rows: Sequence[int]) -> str:
        """What people call the cluster of these rows, which come sorted.

        >>> from hcteach import datasets
        >>> datasets.line().name_of((0, 3)), datasets.usarrests().name_of((34, 40, 41))
        ('AD', 'Ohio +2')
        """
        if len(rows) == 1 or (len(rows) <= LONGEST_SPELT_NAME and self._lettered):
            return "".join(self.labels[row] for row in rows)
        return f"{self.labels[rows[0]]} +{len(rows) - 1}"

    @cached_property
    def _lettered(self) -> bool:
        return all(len(label) == 1 and label.isascii() and label.isalpha() for label in self.labels)

    def standardized(self) -> "Dataset":
        """Each column of numbers with mean 0 and standard deviation 1 (dividing by n − 1).

        >>> from hcteach import from_points
        >>> from_points([10, 20, 30]).standardized().values.ravel().tolist()
        [-1.0, 0.0, 1.0]
        """
        values = self._coordinates().copy()
        for j, (name, column) in enumerate(zip(self.columns, values.T, strict=True)):
            if name in self.categories:
                continue
            known = column[~np.isnan(column)]
            size = np.abs(known).max(initial=0)
            # 0.1 + 0.2 and 0.3 differ in the last bit only, which is no spread to divide by.
            if size == 0 or np.ptp(known / size) < 1e-14:
                raise InputError(
                    gettext(
                        'Column "{name}" has the same value in every row, so it cannot be scaled.',
                        name=name,
                    ),
                    gettext("It adds nothing to the distances."),
                    *self.ways_without(j),
                )
            # A power of two changes no digit, and keeps the squares of huge numbers finite.
            exponent = -np.frexp(size)[1]
            known = np.ldexp(known, exponent)
            column[:] = (np.ldexp(column, exponent) - known.mean()) / known.std(ddof=1)
        note = gettext("Standardized: each column of numbers has mean 0 and standard deviation 1.")
        return replace(
            self,
            values=values,
            notes=self.notes if note in self.notes else (*self.notes, note),
            with_categories=self._likewise(Dataset.standardized),
        )

    def transposed(self) -> "Dataset":
        """The columns as points, to cluster variables with "correlation" or "nmi".

        >>> from hcteach import datasets
        >>> datasets.usarrests().transposed().labels
        ('Murder', 'Assault', 'UrbanPop', 'Rape')
        """
        values = self._coordinates()
        if len(self.columns) < 2 and self.with_categories is not None:
            return self.with_categories.transposed()
        if len(self.columns) < 2:
            raise InputError(
                gettext("Transposing makes a point of each column, so it needs two or more.")
            )
        return Dataset(
            labels=self.columns,
            values=np.ascontiguousarray(values.T),
            columns=self.labels,
            name=self.name and gettext("columns of {name}", name=self.name),
            notes=(*self.notes, gettext("Transposed: each point is a column of the table.")),
            category_rows=frozenset(self.categories),
            with_categories=self._likewise(Dataset.transposed),
        )

    def sample(self, n: int, *, seed: int = 0) -> "Dataset":
        """`n` points drawn at random. They keep their labels and their order."""
        n = whole_number(n, gettext("The size of the sample"), 2, len(self))
        rows = generator(seed).choice(len(self), n, replace=False)
        note = gettext(
            "A sample of {n} of the {total} points (seed {seed}).",
            n=n,
            total=len(self),
            seed=str(seed),
        )
        return self.take(sorted(rows)).noting(note)

    def take(self, rows: Iterable[int | str]) -> "Dataset":
        """These points, in this order. Give their labels, or their rows counted from 0.

        >>> from hcteach import datasets
        >>> datasets.line().take([3, "A"]).labels
        ('D', 'A')
        """
        index = positions(rows, self.labels, "point")
        return replace(
            self,
            labels=tuple(self.labels[i] for i in index),
            values=None if self.values is None else self.values[index],
            distances=None if self.distances is None else self.distances[np.ix_(index, index)],
            groups=self.groups and tuple(self.groups[i] for i in index),
            with_categories=self._likewise(lambda whole: whole.take(self.labels[i] for i in index)),
        )

    def select(self, columns: Iterable[int | str] | int | str) -> "Dataset":
        """Only these columns. Give their names, or their places counted from 0.

        >>> from hcteach import datasets
        >>> datasets.iris().select([2, "Petal.Width"]).columns
        ('Petal.Length', 'Petal.Width')
        """
        wanted = (
            [columns]
            if isinstance(columns, str) or not isinstance(columns, Iterable)
            else list(columns)
        )
        values = self._coordinates()
        whole = self.with_categories
        if whole is not None and not set(wanted).isdisjoint(set(whole.columns) - {*self.columns}):
            return whole.select(
                c if isinstance(c, str) else self.select(c).columns[0] for c in wanted
            )
        index = positions(wanted, self.columns, "column")
        if not index:
            raise InputError(
                gettext("Choose at least one column of: {names}.", names=listed(self.columns))
            )
        names = tuple(self.columns[i] for i in index)
        return replace(
            self,
            values=np.ascontiguousarray(values[:, index]),
            columns=names,
            categories={name: self.categories[name] for name in names if name in self.categories},
            ordered=self.ordered.intersection(names),
            with_categories=None,
            as_read=self.as_read and self.as_read.without({*self.columns} - {*names}),
        )

    def ways_without(self, column: int) -> list[Choice]:
        """The way out of an error that one column causes, if there are other columns."""
        others = [name for j, name in enumerate(self.columns) if j != column]
        label = gettext('Leave out the column "{name}"', name=self.columns[column])
        return [selecting(label, others)] if others else []

    def noting(self, *notes: str) -> "Dataset":
        """The same points, with more sentences under their table."""
        return replace(
            self,
            notes=(*self.notes, *notes),
            with_categories=self._likewise(lambda whole: whole.noting(*notes)),
        )

    def summary(self) -> str:
        """One line that says what is clustered."""
        if self.columns:
            summary = ngettext(
                "{n} point, clustered on {names}",
                "{n} points, clustered on {names}",
                len(self),
                names=listed(self.columns),
            )
        else:
            summary = ngettext(
                "{n} point, given by distances", "{n} points, given by distances", len(self)
            )
        return f"{self.name}: {summary}" if self.name else summary

    def cell(self, row: int, column: int) -> str:
        """One value as people read it: a number, the name of a category, or "?" for a gap."""
        value = self._coordinates()[row, column]
        if np.isnan(value):
            return "?"
        names = self.categories.get(self.columns[column])
        return f"{value:.10g}" if names is None else names[int(value)]

    def table(self) -> Table:
        names = self.columns or self.labels
        shown_rows, shown_columns = _ends(len(self), SHOWN_ROWS), _ends(len(names), SHOWN_COLUMNS)

        def text(row: int | None, column: int | None) -> str:
            if row is None or column is None:
                return "…"
            if self.distances is not None:
                return f"{self.distances[row, column]:.6g}"
            return self.cell(row, column)

        sides = [self.labels] if self.groups is None else [self.labels, self.groups]
        header = ["", gettext("(group)")][: len(sides)]
        header += ["…" if j is None else names[j] for j in shown_columns]
        rows = [
            ["…" if i is None else str(side[i]) for side in sides]
            + [text(i, j) for j in shown_columns]
            for i in shown_rows
        ]
        return Table(header, rows, self.summary(), self.notes, left=len(sides))

    def _coordinates(self) -> Array:
        if self.values is None:
            raise InputError(
                gettext("These points are given only by their distances, so they have no columns."),
                gettext("Use the table from which the distances were computed."),
            )
        return self.values

    def _likewise(self, change: "Callable[[Dataset], Dataset]") -> "Dataset | None":
        return None if self.with_categories is None else change(self.with_categories)


def generator(seed: int) -> np.random.Generator:
    """Random numbers that depend on the seed alone."""
    return np.random.default_rng(whole_number(seed, "seed", 0))


def selecting(label: str, columns: list[str]) -> Choice:
    """The way out of an error that keeps only these columns."""
    code = f"data.select({columns})" if len(columns) <= 8 else "data.select([...])"
    return Choice(label, {"columns": columns}, code)


def require_two_points(n: int) -> None:
    if n < 2:
        raise InputError(
            gettext("There is only one point, and clustering needs at least two.")
            if n
            else gettext("There are no points, and clustering needs at least two."),
            "",
            Choice(gettext("Give a row for each point"), code="[[0, 0], [3, 4]]"),
            Choice(gettext("Give a flat list, for points on a line"), code="[10, 1, 5]"),
        )


def _ends(n: int, most: int) -> list[int | None]:
    """0 to n − 1, or only both ends with None between them."""
    return list(range(n)) if n <= most else [*range(5), None, *range(n - 3, n)]
