"""The levels of a clustering, and the record from which any of them can be built.

The distance between two clusters never changes. So it is enough to keep the points' matrix and
each new cluster's row: n² numbers, where a copy of every level's matrix would take n³.
"""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from typing import TYPE_CHECKING, Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from hcteach.clustering.closest import cells_in_new_rows
from hcteach.clustering.linkages import SINGLE
from hcteach.clustering.recipe import Merge, Recipe
from hcteach.clustering.shape import Cluster, Ints, Pair, assignments_in, frozen, in_r_order
from hcteach.clustering.ties import clearly_below, level_with, tolerance_of
from hcteach.clustering.tree import Tree
from hcteach.data.dataset import Array
from hcteach.errors import InputError, whole_number
from hcteach.language import listed
from hcteach.tables import Table, Tabular

if TYPE_CHECKING:
    from hcteach.narration.words import Explanation

ClusterLike: TypeAlias = str | int | Sequence[int]  # its name, or its rows
ChosenPairs: TypeAlias = Mapping[int, Sequence[ClusterLike]]  # for some steps, the pair to merge

SHOWN_CLUSTERS = 15
LARGE = 5000  # past this many points, their matrix is computed again rather than kept twice


@dataclass(frozen=True, repr=False)
class Level(Tabular):
    """The state after `step` merges. It stays true when the clustering moves on.

    >>> from hcteach import agglomerate
    >>> level = list(agglomerate([10, 1, 5, 9]))[1]
    >>> level.clusters, level.merged, level.height
    (((0, 3), (1,), (2,)), ((0,), (3,)), 1.0)
    >>> level
    Level 1: A and D merged at 1
         AD    B    C
    AD    0  8.5  4.5
    B   8.5    0    4
    C   4.5    4    0
    """

    history: "History"
    step: int

    @cached_property
    def ids(self) -> tuple[int, ...]:
        return tuple(self.history.ids_at(self.step).tolist())

    @cached_property
    def clusters(self) -> tuple[Cluster, ...]:
        """The clusters in reading order: a merged cluster takes the place of its first member."""
        members = self.history.members_of
        return tuple([members[cluster] for cluster in self.history.ids_at(self.step).tolist()])

    @property
    def assignments(self) -> Ints:
        """Each point's cluster, numbered from 1 in reading order."""
        return assignments_in(self.clusters)

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(map(self.history.data.name_of, self.clusters))

    @property
    def distances(self) -> Array:
        """The square, read-only matrix between `clusters`, in the units of the heights."""
        return self.history.matrix_at(self.step)

    @property
    def merged(self) -> tuple[Cluster, Cluster] | None:
        """The two clusters whose merge made this level."""
        return self.merged_ids and self._members(self.merged_ids)

    @property
    def merged_ids(self) -> Pair | None:
        return self.history.merged[self.step - 1] if self.step else None

    @property
    def height(self) -> float | None:
        """How far apart they were."""
        return self.history.heights[self.step - 1] if self.step else None

    @property
    def ties(self) -> tuple[tuple[Cluster, Cluster], ...]:
        """The other pairs that were as close, in reading order."""
        return tuple(map(self._members, self.tie_ids))

    @property
    def tie_ids(self) -> tuple[Pair, ...]:
        if not self.tied:
            return ()
        ids = self.history.ids_at(self.step - 1)
        rows, columns = Level(self.history, self.step - 1).closest_cells()
        pairs = zip(ids[rows].tolist(), ids[columns].tolist(), strict=True)
        return tuple(pair for pair in pairs if pair != self.merged_ids)

    @property
    def rival_ids(self) -> Pair | None:
        """The first of `tie_ids`, which is known without reading the matrix."""
        return self.history.rivals[self.step - 1] if self.step else None

    @property
    def tied(self) -> bool:
        return self.rival_ids is not None

    @property
    def inverted(self) -> bool:
        """Whether this merge is lower than one of its own two parts was made."""
        n, heights = len(self.history.data), self.history.heights
        parts = [heights[part - n] for part in self.merged_ids or () if part >= n]
        return any(clearly_below(self.height, part) for part in parts)

    def closest_cells(self) -> tuple[Ints, Ints]:
        """The rows and columns of the pairs that may merge next, in reading order."""
        distances = self.distances
        above = ~np.tri(len(distances), dtype=bool)
        limit = distances.min(where=above, initial=np.inf) * (1 + tolerance_of(self.history.ties))
        rows, columns = (above & (distances <= limit)).nonzero()
        return rows, columns

    def index(self, cluster: ClusterLike) -> int:
        """Where a cluster stands in `clusters`. Give its name, or its points' rows.

        >>> from hcteach import agglomerate
        >>> level = list(agglomerate([10, 1, 5, 9]))[1]
        >>> level.index("AD"), level.index("DA"), level.index((2,))
        (0, 0, 2)
        """
        names, labels = self.names, self.history.data.labels
        if isinstance(cluster, str):
            if cluster.strip() in names:
                return names.index(cluster.strip())
            rows = [labels.index(letter) if letter in labels else -1 for letter in cluster]
        else:
            rows = list(cluster) if isinstance(cluster, Iterable) else [cluster]
        for i, members in enumerate(self.clusters):
            if len(rows) == len(members) and all(row in rows for row in members):
                return i
        raise InputError(
            f"Level {self.step} has no cluster {cluster!r}. It has {listed(names, 15)}.",
            "Give a cluster's name, or its rows counted from 0.",
        )

    def explain(self, a: ClusterLike | None = None, b: ClusterLike | None = None) -> "Explanation":
        """The arithmetic behind the cell for clusters a and b."""
        from hcteach.narration.narrator import explain_level

        return explain_level(self, a, b)

    def table(self) -> Table:
        names = self.names[:SHOWN_CLUSTERS]
        ids = np.array(self.ids[:SHOWN_CLUSTERS])
        cells = self.history.between(ids[:, None], ids)
        digits = _digits_to_tell_apart(np.unique(cells))
        rows = [
            [name, *(f"{cell:.{digits}g}" for cell in row)]
            for name, row in zip(names, cells, strict=True)
        ]
        title = f"Level {self.step}: every point is its own cluster"
        if self.merged_ids:
            a, b = map(self.history.name, self.merged_ids)
            title = f"Level {self.step}: {a} and {b} merged at {self.height:.{digits}g}"
        notes = []
        if self.rival_ids:
            a, b = map(self.history.name, self.rival_ids)
            notes.append(f"That was a tie: {a} and {b} were as close.")
        if len(self.ids) > SHOWN_CLUSTERS:
            notes.append(f"These are the first {SHOWN_CLUSTERS} of {len(self.ids):,} clusters.")
        return Table(["", *names], rows, title, notes)

    def _members(self, pair: Pair) -> tuple[Cluster, Cluster]:
        return self.history.members(pair[0]), self.history.members(pair[1])


def _digits_to_tell_apart(ascending: Array) -> int:
    """Enough significant digits so that only ties look tied."""
    apart = ascending[np.append(True, clearly_below(ascending[:-1], ascending[1:]))]
    digits = min(9, max(4, len(f"{ascending[-1]:.0f}")))
    while len({f"{x:.{digits}g}" for x in apart}) < len(apart):
        digits += 1
    return digits


def _tied_pair(level: Level, pair: Sequence[ClusterLike]) -> Pair:
    """The ids of the pair that a user chose, if it is among the closest at this level."""
    step = level.step + 1
    if not isinstance(pair, Collection) or len(pair) != 2:
        raise InputError(f'Step {step} needs two clusters, such as ("B", "C"), not {pair!r}.')
    i, j = sorted(map(level.index, pair))
    names, distances = level.names, level.distances
    if i == j:
        raise InputError(f"At step {step}, {names[i]} cannot merge with itself.")
    rows, columns = level.closest_cells()
    if not ((rows == i) & (columns == j)).any():
        closest = [f"{names[a]} and {names[b]}" for a, b in zip(rows[:4], columns[:4], strict=True)]
        raise InputError(
            f"{names[i]} and {names[j]} cannot merge at step {step}: they are "
            f"{distances[i, j]:.10g} apart, and the smallest distance is "
            f"{distances[rows[0], columns[0]]:.10g}.",
            f"Only a closest pair can be chosen: {'; '.join(closest)}.",
        )
    return level.ids[i], level.ids[j]


class History:
    """The merges made so far. `reach` makes more. Clusters are given by their ids."""

    def __init__(self, recipe: Recipe, choose: ChosenPairs | None = None) -> None:
        self.recipe = recipe
        self.data, self.metric = recipe.data, recipe.metric
        self.linkage, self.ties = recipe.linkage, recipe.ties
        n = len(self.data)
        self.merged: list[Pair] = []  # each of these lists has an entry for each merge
        self.heights: list[float] = []
        self.rivals: list[Pair | None] = []
        self.chosen: dict[int, Pair] = {}
        self.first_rows = np.arange(2 * n - 1)  # each cluster's first member
        self._merged_away_at = np.full(2 * n - 1, n)
        self._leads_until = np.full(n, n)  # the step at which a point stops being a first member
        self.members_of = Members(n, self.merged)
        self._between_points: Array | None = frozen(recipe.first_matrix())
        self._new_rows = NewRows(n)
        self._recent: dict[int, Array] = {}
        self._merges: Iterator[Merge] | None = None
        # A bad choice or a bad linkage of the user's is refused by the call, not levels later.
        self._choose({} if choose is None else choose)
        if not self.linkage.built_in:
            self.reach(1)

    def _choose(self, choose: ChosenPairs) -> None:
        if not isinstance(choose, Mapping):
            raise InputError('choose gives a step its pair, as in choose={2: ("B", "C")}.')
        steps = [whole_number(step, "A step in choose", 1, len(self.data) - 1) for step in choose]
        for step in sorted(steps):
            self.chosen[step] = _tied_pair(self.reach(step - 1), choose[step])

    def reach(self, step: int) -> Level:
        """The level after this many merges. The merge loop runs as far as that needs."""
        n = len(self.data)
        while (made := len(self.merged)) < step:
            # An error or an interrupt ends a generator. Without it we start anew on the next call.
            loop, self._merges = self._merges or self._start(), None
            (a, b), height, rival, new_row, columns = next(loop)
            height = level_with(self.heights[made - 1], height) if made else height
            self.first_rows[n + made] = self.first_rows.item(a)
            self._merged_away_at[a] = self._merged_away_at[b] = made + 1
            self._leads_until[self.first_rows.item(b)] = made + 1
            row = np.sqrt(new_row) if self.linkage.squared else new_row
            self._new_rows.keep(made, row, columns, self.first_rows)
            # The next line replaces whatever an interrupted turn left, and the last one commits.
            self.heights[made:], self.rivals[made:] = [height], [rival]
            self.merged.append((a, b))
            self._merges = loop if made + 2 < n else None
        return Level(self, step)

    def finished(self) -> "History":
        """This history, with every merge made."""
        self.reach(len(self.data) - 1)
        return self

    def _start(self) -> Iterator[Merge]:
        if len(self.data) > LARGE:
            self._between_points = None
            self._recent.clear()
            distances = self.recipe.first_matrix()
        else:
            distances = self._points().copy()
        return islice(self.recipe.start(distances, self.chosen), len(self.merged), None)

    def _points(self) -> Array:
        if self._between_points is None:
            self._between_points = frozen(self.recipe.first_matrix())
        return self._between_points

    def __getstate__(self) -> dict[str, Any]:
        return {**vars(self), "_merges": None}  # a running loop cannot be pickled or copied

    @cached_property
    def levels(self) -> Sequence[Level]:
        return tuple(map(self.reach, range(len(self.data))))

    @cached_property
    def tree(self) -> Tree:
        self.finished()
        return self.recipe.tree(in_r_order(self.merged), np.array(self.heights), self.rivals)

    def is_settled(self, k: int | None = None) -> bool:
        """Whether no order of the rows can change the k clusters or, with no k, the heights."""
        # Below a level line, single linkage's clusters are the points that shorter distances
        # chain together. The order of the merges plays no part in that.
        if self.linkage is SINGLE and (k is None or self.tree.line_for(k) is not None):
            return True
        # Another order adds up in another order, and with exact ties the last digit counts.
        kept = len(self.data) - (k or 1)
        return tolerance_of(self.ties) > 0 and all(step > kept for step in self.tree.tied_steps)

    def members(self, cluster: int) -> Cluster:
        """The sorted rows of a cluster's points."""
        return self.members_of[cluster]

    def name(self, cluster: int) -> str:
        return self.data.name_of(self.members(cluster))

    def ids_at(self, step: int) -> Ints:
        """The clusters after this many merges, in reading order."""
        alive = (self._merged_away_at[: len(self.data) + step] > step).nonzero()[0]
        return alive[self.first_rows[alive].argsort(kind="stable")]

    def between(self, a: ArrayLike, b: ArrayLike) -> Any:
        """The distance between clusters that share a level. `a` and `b` may be arrays of ids."""
        n = len(self.data)
        newer, older = np.maximum(a, b), np.minimum(a, b)
        distances = self._new_rows.read(np.maximum(newer - n, 0), self.first_rows[older])
        if np.any(points := newer < n):
            distances = np.where(points, self._points()[newer * points, older * points], distances)
        return np.where(newer == older, 0.0, distances)[()]

    def matrix_at(self, step: int) -> Array:
        """The read-only matrix after this many merges."""
        if step == 0:
            return self._points()
        if step not in self._recent:
            before = self._points() if step == 1 else self._recent.get(step - 1)
            matrix = self._assemble(step) if before is None else self._fold(before, step)
            # People compare a level with the one before it, so two are kept.
            self._recent = dict([*self._recent.items(), (step, frozen(matrix))][-2:])
        return self._recent[step]

    def _assemble(self, step: int) -> Array:
        ids = self.ids_at(step)
        matrix = np.empty((len(ids), len(ids)))
        for start in range(0, len(ids), 64):
            matrix[start : start + 64] = self.between(ids[start : start + 64, None], ids)
        return matrix

    def _fold(self, before: Array, step: int) -> Array:
        """As on paper: copy the last matrix without B, and write AB's distances over A's."""
        places = (self._leads_until > step).nonzero()[0]
        a, b = places.searchsorted(self.first_rows.take(self.merged[step - 1])).tolist()
        matrix = np.empty((len(places), len(places)))
        matrix[:b, :b], matrix[:b, b:] = before[:b, :b], before[:b, b + 1 :]
        matrix[b:, :b], matrix[b:, b:] = before[b + 1 :, :b], before[b + 1 :, b + 1 :]
        matrix[a] = matrix[:, a] = self._new_rows.read(step - 1, places)
        matrix[a, a] = 0
        return matrix


class Members(dict[int, Cluster]):
    """Each cluster's rows, worked out when they are first asked for."""

    def __init__(self, n: int, merged: list[Pair]) -> None:
        super().__init__((row, (row,)) for row in range(n))
        self.n, self.merged = n, merged

    def __missing__(self, cluster: int) -> Cluster:
        rows: list[int] = []
        parts = [cluster]
        while parts:
            part = parts.pop()
            if part in self:
                rows += self[part]
            else:
                parts += self.merged[part - self.n]
        self[cluster] = tuple(sorted(rows))
        return self[cluster]


class NewRows:
    """The row that each merge wrote, end to end. The rows get shorter as the matrix shrinks."""

    def __init__(self, n: int) -> None:
        self.cells = np.zeros(cells_in_new_rows(n))
        self.starts = np.zeros(n, dtype=np.intp)
        # For each size that the matrix has had: a cluster's column, by its first point's row.
        self.layouts = np.zeros((n.bit_length(), n), dtype=np.intp)
        self.layout_of = np.zeros(n, dtype=np.intp)

    def keep(self, merge: int, row: Array, ids: Ints, first_rows: Ints) -> None:
        start, layout = self.starts.item(merge), len(row).bit_length() - 1
        self.starts[merge + 1] = end = start + len(row)
        self.cells[start:end] = row
        self.layout_of[merge] = layout
        if merge == 0 or layout != self.layout_of.item(merge - 1):
            self.layouts[layout, first_rows[ids]] = np.arange(len(row))

    def read(self, merge: Any, first_row: Any) -> Any:
        return self.cells[self.starts[merge] + self.layouts[self.layout_of[merge], first_row]]
