"""A clustering in plain words: a caption for each beat of each merge."""

from collections.abc import Callable
from dataclasses import replace
from functools import cached_property
from itertools import combinations

from hcteach.clustering.history import ClusterLike, History, Level
from hcteach.clustering.linkages import WARD, WARD_D
from hcteach.errors import InputError
from hcteach.language import capitalized, gettext, isolated, ngettext, sentences
from hcteach.narration.linkage_sums import LinkageSums
from hcteach.narration.metric_sums import MetricSums
from hcteach.narration.numbers import READABLE, Digits, number
from hcteach.narration.words import Explanation, Section, cell_title, level_heading, with_size
from hcteach.tables import Table
from hcteach.validity.methods import lacks_centres

MOST_LINES = 4  # in the box that explains a cell


class Narrator:
    """Says what happens at each step of a clustering, and where each number came from.

    >>> from hcteach.clustering.runs import record
    >>> narrator = Narrator(record([10, 1, 5, 9]))
    >>> narrator.caption(1)
    'A and D are the closest pair, so they merge into AD at height 1.'
    >>> narrator.cells(1)
    [['0', '8.5', '4.5'], ['8.5', '0', '4'], ['4.5', '4', '0']]
    """

    def __init__(self, history: History) -> None:
        self.history, self.levels, self.n = history, history.levels, len(history.data)
        self._names: dict[int, str] = {}
        self._metric_sums = MetricSums(history.data, history.metric)
        self._linkage_sums = LinkageSums(history, self.name, lambda x: self.spell(x), self.between)
        self._rows: dict[int, dict[int, float]] = {}
        self.digits = Digits(history)
        # One explanation serves a cell in every matrix, so it gives all the digits that any shows.
        self.spell: Callable[[float], str] = self.digits.longest

    def name(self, cluster: int) -> str:
        """A cluster's name, safe to put in a sentence."""
        if cluster not in self._names:
            self._names[cluster] = isolated(self.history.name(cluster))
        return self._names[cluster]

    def between(self, a: int, b: int) -> float:
        """The distance between two clusters that are in one matrix."""
        new, old = max(a, b), min(a, b)
        if new not in self._rows:
            # Cells are asked for by the hundred, and a short row costs no more than one cell.
            ids = self.levels[max(0, new - self.n + 1, self.n - READABLE)].ids
            row = self.history.between(new, ids).tolist() if new in ids else []
            self._rows[new] = dict(zip(ids, row, strict=False))
        known = self._rows[new].get(old)
        return float(self.history.between(a, b)) if known is None else known

    def cells(self, step: int) -> list[list[str]]:
        """The matrix after `step` merges, as it is printed."""
        return self.digits.cells(step)

    def height(self, step: int) -> str:
        """The height of merge `step`, as it is printed."""
        return self.digits.before(step)(self.history.heights[step - 1])

    def opening(self) -> str:
        """The caption of level 0."""
        start = ngettext(
            "The {n} point starts as its own cluster.",
            "Each of the {n} points starts as its own cluster.",
            self.n,
        )
        if self._lacks_centres:
            matrix = gettext(
                "These distances are not Euclidean: no points could have them. So the centres "
                "that {linkage} speaks of do not exist, and its heights are only the results of "
                "a formula.",
                linkage=self.history.linkage.title,
            )
        elif self.history.data.distances is not None:
            matrix = gettext("The matrix holds the distances that were given.")
        else:
            metric = self.history.metric.title
            matrix = gettext("The matrix shows how far apart they are, by {metric}.", metric=metric)
        return sentences(start, matrix)

    def remarks(self) -> tuple[str, ...]:
        """Notes that hold for every step."""
        if self._lacks_centres:
            remark = gettext(
                "These distances are not Euclidean, so the clusters have no real centres. The "
                "formula of {linkage} still runs, but read its heights with care. Single, complete "
                "and average linkage need no centres.",
                linkage=self.history.linkage.title,
            )
        elif self.history.linkage is WARD_D and self.history.metric.name != "sqeuclidean":
            remark = gettext(
                "ward.D does not square the distances, so its heights do not measure a sum of "
                'squares. For Ward\'s own criterion, use the linkage "ward" (ward.D2 in R).'
            )
        else:
            return ()
        return (remark,)

    def find(self, step: int) -> str:
        """First beat: which pair is next, and why."""
        places = self._places(step)
        if step == self.n - 1:
            return gettext("Only {a} and {b} are left. They are {height} apart.", **places)
        if self.levels[step].tied:
            found = gettext("Find the smallest distance: {height}.", **places)
            return sentences(found, self._tie(step))
        return gettext(
            "Find the smallest distance in the matrix. It is {height}, between {a} and {b}.",
            **places,
        )

    def merge(self, step: int) -> str:
        """Second beat: the two clusters join, and the tree grows."""
        merged = gettext(
            "{a} and {b} merge into {new}. In the tree, their branches join at height {height}.",
            **self._places(step),
        )
        if self.history.linkage is not WARD:
            return sentences(merged, self._inversion(step))
        rise = number(self.history.heights[step - 1] ** 2 / 2)
        least = gettext(
            "The sum of squares rises by {rise}, and no merge would add less.", rise=rise
        )
        return sentences(merged, least)

    def update(self, step: int) -> str:
        """Third beat: two rows fold into one."""
        if step == self.n - 1:
            whole = ngettext(
                "One cluster holds the {n} point, so no distances are left.",
                "One cluster holds all {n} points, so no distances are left.",
                self.n,
            )
            return sentences(whole, gettext("The tree is complete. Cut it to get clusters."))
        a, b = map(self.name, self.history.merged[step - 1])
        return gettext(
            "The rows of {a} and {b} become one row, {new}. Each new cell is {meaning}. "
            "No other cell changes.",
            a=a,
            b=b,
            new=self.name(self.n + step - 1),
            meaning=self.history.linkage.meaning,
        )

    def caption(self, step: int) -> str:
        """A whole merge at once."""
        places, inversion = self._places(step), self._inversion(step)
        if step == self.n - 1:
            merged = gettext(
                "{a} and {b} are the last two clusters. They merge at height {height}.", **places
            )
            return sentences(merged, inversion or gettext("The tree is complete."))
        if not self.levels[step].tied:
            merged = gettext(
                "{a} and {b} are the closest pair, so they merge into {new} at height {height}.",
                **places,
            )
        elif inversion:
            merged = gettext(
                "{a} and {b} win a tie, and merge into {new} at height {height}.", **places
            )
        else:
            tie = self._tie(step)
            merged = sentences(tie, gettext("They merge into {new} at height {height}.", **places))
        return sentences(merged, inversion)

    def explain(self, a: int, b: int) -> Explanation:
        """The arithmetic behind the cell of two clusters that are in one matrix."""
        if a == b:
            zero = gettext("The diagonal is always 0: a cluster is no distance from itself.")
            return Explanation(cell_title(self.name(a), self.name(b), number(0)), (zero,))
        if max(a, b) >= self.n:
            return self._linkage_sums.explain(a, b)
        cell = self._metric_sums.explain(a, b, self.spell(self.between(a, b)))
        if self.history.linkage is WARD and len(cell.lines) < MOST_LINES:
            note = gettext(
                "Merging two points raises the sum of squares by half their squared distance, "
                "so Ward's height for them is the distance itself."
            )
            return replace(cell, note=note)
        return cell

    def story(self, step: int) -> list[str]:
        """The captions that lead to this level."""
        if step == 0:
            return [self.opening()]
        return [self.find(step), self.merge(step), self.update(step)]

    def new_cells(self, step: int) -> list[Explanation]:
        """Each cell that had to be worked out at this level."""
        ids, new = self.levels[step].ids, self.n + step - 1
        if step > 0:
            return [self.explain(new, other) for other in ids if other != new]
        if self.history.data.distances is not None:
            return []
        return [self.explain(a, b) for a, b in combinations(ids, 2)]

    def preface(self, largest: int) -> list[str]:
        """What a handout says before its first level."""
        brackets = gettext(
            "In each matrix, [ ] marks the pair that merges next, and ( ) any tied with it."
        )
        if self.n <= largest:
            return [*self.remarks(), brackets]
        later = ngettext(
            "The matrices are shown once {n} cluster is left.",
            "The matrices are shown once {n} clusters are left.",
            largest,
        )
        return [*self.remarks(), brackets, later]

    def section(self, step: int, explain: bool, largest: int) -> Section:
        """One level of a handout."""
        clusters = self.n - step
        heading = level_heading(step, clusters)
        matrix = self._bracketed(step) if 1 < clusters <= largest else None
        if not explain or clusters > largest:
            return Section(heading, [self.caption(step) if step else self.opening()], matrix)
        lines, cells = self.story(step), self.new_cells(step)
        if cells:
            lines += filter(None, [cells[0].rule, cells[0].note])
        return Section(heading, lines, matrix, cells)

    def made(self, cluster: int, method: str) -> str:
        """How a cluster came to have its two parts, for a comparison with another method."""
        tree, merge = self.history.tree, cluster - self.n
        a, b = map(self.name, tree.children[merge].tolist())
        return gettext(
            "{method} made {whole} by merging {a} and {b} at {height}.",
            method=capitalized(method),
            whole=self.name(cluster),
            a=a,
            b=b,
            height=number(tree.heights.item(merge)),
        )

    def _bracketed(self, step: int) -> Table:
        """A level's matrix, with [ ] round the cell that merges next and ( ) round its ties."""
        ids, following = self.levels[step].ids, self.levels[step + 1]
        brackets = dict.fromkeys(following.tie_ids, "({})") | {following.merged_ids: "[{}]"}
        rows = []
        for a, texts in zip(ids, self.cells(step), strict=True):
            cells = [brackets.get((a, b), "{} ").format(x) for b, x in zip(ids, texts, strict=True)]
            rows.append([self.name(a), *cells])
        return Table(["", *(f"{self.name(cluster)} " for cluster in ids)], rows)

    def _places(self, step: int) -> dict[str, str]:
        """What a sentence about this merge can name."""
        a, b = map(self.name, self.history.merged[step - 1])
        cluster = self.n + step - 1
        new, rows = self.name(cluster), self.history.members(cluster)
        # `AD` spells out its points, and so shows its size by itself. `Ohio +2` needs saying.
        labels = self.history.data.labels
        if len(new) != len(rows) or new != "".join(labels[row] for row in rows):
            new = with_size(new, len(rows))
        return {"a": a, "b": b, "new": new, "height": self.height(step)}

    def _tie(self, step: int) -> str:
        level = self.levels[step]
        assert level.merged_ids
        assert level.rival_ids
        winner, rival = (
            gettext("{a} with {b}", a=self.name(a), b=self.name(b))
            for a, b in (level.merged_ids, level.rival_ids)
        )
        # Counting the tied pairs means reading the whole matrix, which is slow when it is large.
        if self.n - step >= READABLE:
            tie = gettext("It is a tie: {pair} would do as well.", pair=rival)
        elif (count := len(level.tie_ids) + 1) > 2:
            tie = ngettext("It is a tie between {n} pair.", "It is a tie between {n} pairs.", count)
        else:
            tie = gettext("It is a tie: {pair}, or {other}.", pair=winner, other=rival)
        if step in self.history.chosen:
            return sentences(tie, gettext("You chose {pair}.", pair=winner))
        return sentences(tie, gettext("Reading row by row, {pair} comes first.", pair=winner))

    def _inversion(self, step: int) -> str:
        if step not in self._inversions:
            return ""
        heights = self.history.heights
        higher = max(heights[c - self.n] for c in self.history.merged[step - 1] if c >= self.n)
        earlier = self.digits.before(step)(higher)
        if self.history.linkage.measures == "centres":
            return gettext(
                "This is an inversion, below the earlier merge at {height}: a new centre can be "
                "nearer to a cluster than both old centres were.",
                height=earlier,
            )
        return gettext(
            "This is an inversion, below the earlier merge at {height}: this rule can put a "
            "cluster nearer than both of its parts were.",
            height=earlier,
        )

    @cached_property
    def _inversions(self) -> frozenset[int]:
        return frozenset(self.history.tree.inversions)

    @cached_property
    def _lacks_centres(self) -> bool:
        history = self.history
        return lacks_centres(history.linkage, history.data, history.metric, history.matrix_at(0))


def explain_level(
    level: Level, a: ClusterLike | None = None, b: ClusterLike | None = None
) -> Explanation:
    """Where the cell of clusters `a` and `b` came from. Without them, how the level came about.

    >>> from hcteach.clustering.runs import record
    >>> explain_level(record([10, 1, 5, 9]).levels[1], "AD", "C")
    From AD to C: 4.5
    Average linkage: the mean distance over all pairs that take one point from each cluster.
    A was 5 from C, and D was 4. Their sizes are 1 and 1.
    (1 × 5 + 1 × 4) / 2 = 4.5
    """
    narrator, step = Narrator(level.history), level.step
    if a is not None and b is not None:
        return narrator.explain(level.ids[level.index(a)], level.ids[level.index(b)])
    if a is not None or b is not None:
        raise InputError(
            "A distance is between two clusters.",
            'Name both, as in level.explain("AD", "B"), or neither.',
        )
    if len(level.ids) <= READABLE:
        lines = narrator.section(step, explain=True, largest=READABLE).text()
    else:
        call = 'level.explain("{}", "{}")'.format(*level.names[:2])
        one_cell = gettext("For the arithmetic of one cell, try {call}.", call=call)
        lines = [*narrator.story(step), one_cell]
    return Explanation(level_heading(step, len(level.ids)), tuple(lines))
