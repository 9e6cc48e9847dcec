"""The finished tree: its heights, its cuts, and how well it keeps the distances."""

import math
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from numbers import Real
from typing import TYPE_CHECKING

import numpy as np

from hcteach.clustering import cophenetic, exchange, shape
from hcteach.clustering.metrics import Metric
from hcteach.clustering.pairwise import distance_matrix
from hcteach.clustering.shape import Ints, Pair, frozen
from hcteach.clustering.ties import TOLERANCE, clearly_below, shuffles
from hcteach.data.dataset import Array, Dataset
from hcteach.data.labels import positions
from hcteach.errors import InputError, whole_number
from hcteach.language import gettext, listed
from hcteach.progress import progress
from hcteach.tables import Table, Tabular

if TYPE_CHECKING:
    from matplotlib.axes import Axes

SHOWN_MERGES = 20


@dataclass(frozen=True, eq=False, repr=False)
class Tree(Tabular):
    """Every merge, from the first to the last.

    >>> from hcteach import cluster
    >>> cluster([10, 1, 5, 9])
    4 points: average linkage, Euclidean distance
    step  merges  with  height  size
    1     A       D          1     2
    2     B       C          4     2
    3     AD      BC       6.5     4
    """

    data: Dataset
    children: Ints  # a row for each merge, left then right; see shape.py
    heights: Array
    method: str
    metric: Metric
    divisive: bool = False
    # Grows the children and heights again, given an order of the rows, their matrix in that
    # order, and a tie rule. It is None if no tie came up, since then the order changes nothing.
    regrow: Callable[[Ints, Array, str], tuple[Ints, Array]] | None = None
    # For each step at which another pair was as close, that pair.
    tied_pairs: Mapping[int, Pair] = field(default_factory=dict)

    def __post_init__(self) -> None:
        self.children.setflags(write=False)
        self.heights.setflags(write=False)

    @property
    def title(self) -> str:
        return gettext("{method}, {metric}", method=self.method, metric=self.metric.title)

    @property
    def tied_steps(self) -> tuple[int, ...]:
        """The merges at which another pair was as close."""
        return tuple(self.tied_pairs)

    @cached_property
    def sizes(self) -> Ints:
        """How many points each cluster holds."""
        return frozen(shape.sizes_of(self.children))

    @cached_property
    def starts(self) -> Ints:
        """Where each cluster begins in `order`."""
        return frozen(shape.starts_of(self.children, self.sizes))

    @cached_property
    def parents(self) -> Ints:
        """The cluster into which each cluster merges."""
        return frozen(shape.parents_of(self.children))

    @cached_property
    def order(self) -> Ints:
        """The points' rows as the leaves stand, from left to right."""
        return frozen(self.starts[: len(self.data)].argsort())

    def members(self, cluster: int) -> tuple[int, ...]:
        """The sorted rows of a cluster's points."""
        start = self.starts[cluster]
        return tuple(np.sort(self.order[start : start + self.sizes[cluster]]).tolist())

    def name(self, cluster: int) -> str:
        return self.data.name_of(self.members(cluster))

    @cached_property
    def inversions(self) -> tuple[int, ...]:
        """The steps that merge lower than one of their own two parts was made."""
        parts = np.concatenate([np.zeros(len(self.data)), self.heights])[self.children]
        return tuple((np.flatnonzero(clearly_below(self.heights, parts.max(axis=1))) + 1).tolist())

    def cut(self, k: int | None = None, *, height: float | None = None) -> Ints:
        """Each point's cluster, numbered from 1 by first row.

        `k` undoes the last k − 1 merges. `height` keeps the clusters that are complete at or
        below that height.

        >>> from hcteach import cluster
        >>> tree = cluster([1, 4, 5], "single")
        >>> tree.cut(k=2).tolist(), tree.cut(height=1).tolist(), tree.cut(height=0.9).tolist()
        ([1, 2, 2], [1, 2, 2], [1, 2, 3])
        """
        if (k is None) == (height is None):
            raise InputError(
                "Give either k or height, as in tree.cut(k=3) or tree.cut(height=2.5)."
            )
        if k is not None:
            return shape.cut_assignments(self.children, whole_number(k, "k", 1, len(self.data)))
        if not isinstance(height, Real) or not height >= 0:
            raise InputError(f"height must be a number of at least 0, not {height!r}.")
        return shape.assignments_of(self.children, ~clearly_below(float(height), self._complete_at))

    def cut_ids(self, k: int) -> list[int]:
        """The ids of the k clusters of a cut, in the order in which `cut` numbers them."""
        n = len(self.data)
        undone = self.children[n - k :].ravel().tolist()
        ids = [cluster for cluster in undone if cluster < 2 * n - k] or [2 * n - 2]
        return sorted(ids, key=self.first_rows.item)

    @cached_property
    def first_rows(self) -> Ints:
        """Each cluster's first row, which gives its place in reading order."""
        first = list(range(len(self.data)))
        for left, right in self.children.tolist():
            first.append(min(first[left], first[right]))
        return frozen(np.array(first))

    @cached_property
    def _complete_at(self) -> Array:
        """The highest merge inside each cluster. Only after an inversion is that not its last."""
        highest = [0.0] * len(self.data)
        for (left, right), height in zip(
            self.children.tolist(), self.heights.tolist(), strict=True
        ):
            highest.append(max(height, highest[left], highest[right]))
        return np.array(highest[len(self.data) :])

    def line_for(self, k: int) -> float | None:
        """The height of a level line that has this cut's merges below it and the others above."""
        line = self.lines.item(whole_number(k, "k", 1, len(self.data)) - 1)
        return None if math.isnan(line) else line

    @cached_property
    def lines(self) -> Array:
        """`line_for` every k from 1 to n, with NaN where there is none."""
        kept = np.maximum.accumulate(np.append(0, self.heights))[::-1]
        undone = np.minimum.accumulate(self.heights[::-1])
        apart = kept[1:] * (1 + 3 * TOLERANCE) < undone
        return np.append(kept[0] * 1.05, np.where(apart, (kept[1:] + undone) / 2, np.nan))

    def cut_notes(self, k: int) -> tuple[str, ...]:
        """What to know before trusting the cut into k clusters."""
        notes = []
        if self.decided_by_tie(k):
            notes.append(
                gettext("A tie decided this cut: another tied choice gives other clusters.")
            )
        if self.line_for(k) is None:
            notes.append(self._why_no_line(len(self.data) - k))
        return tuple(notes)

    def _why_no_line(self, made: int) -> str:
        if not made:
            return gettext("No level line gives this cut: it parts points that are at distance 0.")
        kept, undone = self.heights[:made].max(), self.heights[made:].min()
        if clearly_below(undone, kept):
            return gettext(
                "No level line gives this cut: it keeps a merge at {kept} and undoes a lower one "
                "at {undone}.",
                kept=f"{kept:.4g}",
                undone=f"{undone:.4g}",
            )
        return gettext(
            "No level line gives this cut: it keeps one merge at {kept} and undoes another at the "
            "same height.",
            kept=f"{kept:.4g}",
        )

    def decided_by_tie(self, k: int) -> bool:
        """Whether another tied choice is known to give other clusters."""
        return next(self.other_cuts(k), None) is not None

    def other_cuts(self, k: int) -> Iterator[Ints]:
        """Other clusters that a tied choice is known to give. Some may come more than once.

        A tie at the last merge that the cut keeps gives some for certain. Whether an earlier tie
        matters is found by a few reruns, which can miss a rare outcome.
        """
        ours, last = self.cut(k), len(self.data) - k
        if last in self.tied_pairs:
            children = self.children.copy()
            children[last - 1] = self.tied_pairs[last]
            yield shape.cut_assignments(children, k)
        for rival in self._rivals:
            if ((theirs := rival.cut(k)) != ours).any():
                yield theirs

    @cached_property
    def _rivals(self) -> list["Tree"]:
        """The rows backwards, then shuffled: often for a few points, never for thousands."""
        n = len(self.data)
        if self.regrow is None:
            return []
        return self.reordered([np.arange(n)[::-1], *shuffles(n, min(20, 600 // n), seed=0)])

    def reordered(self, orders: Sequence[Ints], ties: str = "pencil") -> list["Tree"]:
        """The trees that come of taking the rows in these orders. Each point keeps its own row.

        The first tied pair in reading order merges, so another order makes other choices.
        """
        if self.regrow is None:
            return [self] * len(orders)
        known = self._regrown
        new = [order for order in orders if (ties, order.tobytes()) not in known]
        # For a single order there is no need to hold two matrices, which may be huge.
        whole = distance_matrix(self.data, self.metric) if len(new) > 1 else None
        for order in progress(new, f"Shuffling for {self.method}", slow=len(self.data) > 200):
            if whole is None:
                distances = distance_matrix(self.data.take(order), self.metric)
            else:
                distances = whole[order].take(order, axis=1)
            children, heights = self.regrow(order, distances, ties)
            children = shape.with_own_rows(children, order)
            known[ties, order.tobytes()] = replace(
                self, children=children, heights=heights, regrow=None, tied_pairs={}
            )
        return [known[ties, order.tobytes()] for order in orders]

    @cached_property
    def _regrown(self) -> dict[tuple[str, bytes], "Tree"]:
        return {}

    def cophenetic(self) -> Array:
        """The square matrix of the heights at which every two points first share a cluster.

        >>> from hcteach import cluster
        >>> cluster([1, 4, 5], "single").cophenetic().tolist()
        [[0.0, 3.0, 3.0], [3.0, 0.0, 1.0], [3.0, 1.0, 0.0]]
        """
        matrix = np.empty((len(self.data), len(self.data)))
        for row, heights in cophenetic.rows_of(self.children, self.heights):
            matrix[row] = heights
        return matrix

    def cophenetic_correlation(self) -> float:
        """The correlation of the tree's distances with the real ones. NaN if either is constant."""
        distances = distance_matrix(self.data, self.metric)
        return cophenetic.correlation(self.children, self.heights, distances)

    @property
    def coefficient(self) -> float:
        """The agglomerative or divisive coefficient: near 1 when points join long before the end.

        It is the mean of 1 − (height at which a point first merges) / (height of the tree).
        """
        first_merges = self.heights[np.nonzero(self.children < len(self.data))[0]]
        top = self.heights.max()
        return float(1 - first_merges.mean() / top) if top else math.nan

    def flipped(self, *branches: int | Sequence[int | str]) -> "Tree":
        """The same tree with left and right swapped at these merges, or at all if none is given.

        Name a merge by its step, or by points: ("A", "C") is the merge that first joins them.

        >>> from hcteach import cluster
        >>> tree = cluster([10, 1, 5, 9])
        >>> tree.order.tolist(), tree.flipped(3).order.tolist(), tree.flipped("AD").order.tolist()
        ([0, 3, 1, 2], [1, 2, 0, 3], [3, 0, 1, 2])
        """
        children = self.children.copy()
        for step in [self._step_of(branch) for branch in branches] or range(1, len(self.data)):
            children[step - 1] = children[step - 1, ::-1]
        return replace(self, children=children)

    def _step_of(self, branch: int | Sequence[int | str]) -> int:
        n = len(self.data)
        if not isinstance(branch, Iterable):
            return whole_number(branch, "The step to flip", 1, n - 1)
        if isinstance(branch, str):
            steps = {self.name(n + step - 1): step for step in range(1, n)}
            if branch not in steps:
                raise InputError(
                    f'No merge makes a cluster called "{branch}". The last are '
                    f"{listed(list(steps)[::-1])}.",
                    "Give one of them, a step, or two points.",
                )
            return steps[branch]
        places = self.starts[positions(branch, self.data.labels, "point")]
        if len(places) < 2:
            raise InputError('Name a merge by two points that it joins, such as ("A", "C").')
        holds = (self.starts <= places.min()) & (places.max() < self.starts + self.sizes)
        return int(holds.argmax()) - n + 1

    def to_scipy(self) -> Array:
        """SciPy's linkage matrix: the two clusters, the height and the size of each merge."""
        return np.column_stack([self.children, self.heights, self.sizes[len(self.data) :]])

    def to_r(self) -> exchange.RTree:
        """The `merge`, `height` and `order` of R's `hclust`."""
        return exchange.r_tree(self.children, self.heights, self.order, self.data.labels)

    def to_newick(self) -> str:
        """The tree as text for phylogenetics tools. Each point is as deep as the last height.

        >>> from hcteach import cluster
        >>> cluster([10, 1, 5, 9]).to_newick()
        '((A:1,D:1):5.5,(B:4,C:4):2.5);'
        """
        return exchange.newick(self.children, self.heights, self.data.labels)

    def plot(
        self,
        k: int | None = None,
        *,
        height: float | None = None,
        last: int | None = None,
        ax: "Axes | None" = None,
    ) -> "Axes":
        """The dendrogram, coloured by a cut. `last=30` draws only the top of a large tree."""
        from hcteach.render.tree_plot import plot_tree

        return plot_tree(self, k=k, height=height, last=last, ax=ax)

    def heatmap(self, *, ax: "Axes | None" = None) -> "Axes":
        """The distances between the points, in the order of the leaves."""
        from hcteach.render.tree_plot import plot_heatmap

        return plot_heatmap(self, ax=ax)

    def table(self) -> Table:
        n = len(self.data)
        first = max(1, n - SHOWN_MERGES)
        rows = [
            [
                str(step),
                *map(self.name, self.children[step - 1]),
                f"{self.heights[step - 1]:.6g}",
                str(self.sizes[n + step - 1]),
            ]
            for step in range(first, n)
        ]
        notes = list(self.data.notes)
        if first > 1:
            notes.append(f"These are the last {SHOWN_MERGES} of {n - 1:,} merges.")
        if self.tied_steps:
            steps = listed([str(step) for step in self.tied_steps])
            notes.append(f"Ties (another pair was as close), at step: {steps}.")
        if self.inversions:
            steps = listed([str(step) for step in self.inversions])
            notes.append(f"Inversions (a merge lower than one of its parts), at step: {steps}.")
        title = f"{self.data.name or f'{n:,} points'}: {self.title}"
        return Table(["step", "merges", "with", "height", "size"], rows, title, notes, left=3)
