"""One level in words: its story, its new cells, and its matrix."""

from itertools import combinations

from hcteach.clustering.history import ClusterLike, Level
from hcteach.errors import InputError
from hcteach.language import isolated
from hcteach.narration.digits import READABLE
from hcteach.narration.narrator import WARD_FOR_TWO_POINTS, Narrator
from hcteach.narration.words import Explanation, counted
from hcteach.tables import Table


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
