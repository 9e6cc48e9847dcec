"""A clustering in plain words: a caption for each beat of each merge."""

from collections.abc import Callable
from functools import cached_property
from itertools import combinations

from hcteach.clustering.history import ClusterLike, History, Level
from hcteach.clustering.linkages import WARD, WARD_D
from hcteach.errors import InputError
from hcteach.language import isolated
from hcteach.narration.linkage_sums import LinkageSums
from hcteach.narration.metric_sums import MetricSums
from hcteach.narration.numbers import READABLE, Digits, number
from hcteach.narration.words import Explanation, counted
from hcteach.tables import Table
from hcteach.validity.methods import is_euclidean

WARD_FOR_TWO_POINTS = (
    "Merging two points raises the sum of squares by half their squared distance, "
    "so Ward's height for them is the distance itself."
)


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
        start = f"Each of the {self.n:,} points starts as its own cluster."
        if self._lacks_centres:
            return (
                f"{start} These distances are not Euclidean: no points could have them. So the "
                f"centres that {self.history.linkage.title} speaks of do not exist, and its "
                "heights are only the results of a formula."
            )
        if self.history.data.distances is not None:
            return f"{start} The matrix holds the distances that were given."
        return f"{start} The matrix shows how far apart they are, by {self.history.metric.title}."

    def remarks(self) -> tuple[str, ...]:
        """Notes that hold for every step."""
        title = self.history.linkage.title
        if self._lacks_centres:
            return (
                f"These distances are not Euclidean, so the clusters have no real centres. The "
                f"formula of {title} still runs, but read its heights with care. Single, complete "
                "and average linkage need no centres.",
            )
        if self.history.linkage is WARD_D and self.history.metric.name != "sqeuclidean":
            return (
                "ward.D does not square the distances, so its heights do not measure a sum of "
                'squares. For Ward\'s own criterion, use the linkage "ward" (ward.D2 in R).',
            )
        return ()

    @cached_property
    def _lacks_centres(self) -> bool:
        return lacks_centres(self.history)

    def find(self, step: int) -> str:
        """First beat: which pair is next, and why."""
        pair, height = self._pair(self.history.merged[step - 1]), self.height(step)
        if step == self.n - 1:
            return f"Only {pair} are left. They are {height} apart."
        if self.levels[step].tied:
            return f"Find the smallest distance: {height}. {self._tie(step)}"
        return f"Find the smallest distance in the matrix. It is {height}, between {pair}."

    def merge(self, step: int) -> str:
        """Second beat: the two clusters join, and the tree grows."""
        new = self.n + step - 1
        text = (
            f"{self._pair(self.history.merged[step - 1])} merge into {self._new_cluster(new)}. "
            f"In the tree, their branches join at height {self.height(step)}."
        )
        if self.history.linkage is WARD:
            rise = number(self.history.heights[step - 1] ** 2 / 2)
            return f"{text} The sum of squares rises by {rise}, and no merge would add less."
        return text + self._inversion(step)

    def update(self, step: int) -> str:
        """Third beat: two rows fold into one."""
        if step == self.n - 1:
            return (
                f"One cluster holds all {self.n:,} points, so no distances are left. "
                "The tree is complete. Cut it to get clusters."
            )
        return (
            f"The rows of {self._pair(self.history.merged[step - 1])} become one row, "
            f"{self.name(self.n + step - 1)}. Each new cell is {self.history.linkage.meaning}. "
            "No other cell changes."
        )

    def caption(self, step: int) -> str:
        """A whole merge at once."""
        pair, height = self._pair(self.history.merged[step - 1]), self.height(step)
        inversion = self._inversion(step)
        if step == self.n - 1:
            end = inversion or " The tree is complete."
            return f"{pair} are the last two clusters. They merge at height {height}.{end}"
        merge = f"merge into {self._new_cluster(self.n + step - 1)} at height {height}."
        if not self.levels[step].tied:
            return f"{pair} are the closest pair, so they {merge}{inversion}"
        if inversion:
            return f"{pair} win a tie, and {merge}{inversion}"
        return f"{self._tie(step)} They {merge}"

    def explain(self, a: int, b: int) -> Explanation:
        """The arithmetic behind the cell of two clusters that are in one matrix."""
        distance = self.between(a, b)
        result = self.spell(distance)
        if a == b:
            lines = ["The diagonal is always 0: a cluster is no distance from itself."]
        elif max(a, b) >= self.n:
            lines = self._linkage_sums.lines(max(a, b), min(a, b), distance)
        else:
            lines = self._metric_sums.lines(a, b, result)
            if self.history.linkage is WARD and len(lines) < 4:
                lines.append(WARD_FOR_TWO_POINTS)
        return Explanation(f"From {self.name(a)} to {self.name(b)}: {result}", tuple(lines))

    def _pair(self, pair: tuple[int, int], joint: str = "and") -> str:
        return f"{self.name(pair[0])} {joint} {self.name(pair[1])}"

    def _new_cluster(self, cluster: int) -> str:
        """`AD` shows its size by itself. `Ohio +2` needs saying."""
        name = self.name(cluster)
        if "+" not in name:
            return name
        return f"{name} ({counted(len(self.history.members(cluster)), 'point')})"

    def _tie(self, step: int) -> str:
        level = self.levels[step]
        assert level.merged_ids
        assert level.rival_ids
        winner, rival = (self._pair(pair, "with") for pair in (level.merged_ids, level.rival_ids))
        # Counting the tied pairs means reading the whole matrix, which is slow when it is large.
        if self.n - step >= READABLE:
            tie = f"It is a tie: {rival} would do as well."
        elif (count := len(level.tie_ids) + 1) > 2:
            tie = f"It is a tie between {count} pairs."
        else:
            tie = f"It is a tie: {winner}, or {rival}."
        if step in self.history.chosen:
            return f"{tie} You chose {winner}."
        return f"{tie} Reading row by row, {winner} comes first."

    @cached_property
    def _inversions(self) -> frozenset[int]:
        return frozenset(self.history.tree.inversions)

    def _inversion(self, step: int) -> str:
        if step not in self._inversions:
            return ""
        heights = self.history.heights
        higher = max(heights[c - self.n] for c in self.history.merged[step - 1] if c >= self.n)
        why = (
            "a new centre can be nearer to a cluster than both old centres were"
            if self.history.linkage.measures == "centres"
            else "this rule can put a cluster nearer than both of its parts were"
        )
        earlier = self.digits.before(step)(higher)
        return f" This is an inversion, below the earlier merge at {earlier}: {why}."


def lacks_centres(history: History) -> bool:
    """Whether the linkage speaks of centres, on distances that no points could have."""
    if not (history.linkage.squared and history.linkage.built_in) or history.metric.p == 2:
        return False
    return not is_euclidean(history.levels[0].distances)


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
            'A distance is between two clusters. Name both, as in level.explain("AD", "B"), '
            "or neither."
        )
    if len(level.ids) <= READABLE:
        sums = arithmetic(narrator, step)
    else:
        first, second = level.names[:2]
        sums = [f'For the arithmetic of one cell, try level.explain("{first}", "{second}").']
    return Explanation(heading(step, len(level.ids)), (*story(narrator, step), *sums))


def heading(step: int, clusters: int) -> str:
    return f"Level {step}: {counted(clusters, 'cluster')}"


def story(narrator: Narrator, step: int) -> list[str]:
    """The captions that lead to this level."""
    if step == 0:
        return [narrator.opening()]
    return [narrator.find(step), narrator.merge(step), narrator.update(step)]


def arithmetic(narrator: Narrator, step: int) -> list[str]:
    """Each cell that is new at this level, worked out. The rule they share is given once."""
    if step == narrator.n - 1 or (step == 0 and narrator.history.data.distances is not None):
        return []  # No cell is left, or the cells were given.
    ids, new = narrator.levels[step].ids, narrator.n + step - 1
    pairs = [(new, other) for other in ids if other != new] if step else combinations(ids, 2)
    cells = [narrator.explain(a, b) for a, b in pairs]
    rule, *rest = cells[0].lines
    shared = [rule, *(line for line in rest if line == WARD_FOR_TWO_POINTS)]
    lines = shared.copy()
    for cell in cells:
        lines += [cell.title, *(f"    {line}" for line in cell.lines if line not in shared)]
    return lines


def matrix(narrator: Narrator, step: int) -> Table:
    """The matrix of a level, with [ ] round the cell that merges next and ( ) round its ties."""
    level = narrator.levels[step]
    following = narrator.levels[step + 1]
    brackets = dict.fromkeys(following.tie_ids, "({})") | {following.merged_ids: "[{}]"}
    names = [isolated(name) for name in level.names]
    rows = [
        [
            name,
            *(brackets.get((a, b), "{} ").format(x) for b, x in zip(level.ids, row, strict=True)),
        ]
        for a, name, row in zip(level.ids, names, narrator.cells(step), strict=True)
    ]
    return Table(["", *(f"{name} " for name in names)], rows)
