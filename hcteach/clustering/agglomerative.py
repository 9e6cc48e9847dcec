"""Agglomerative clustering: every point starts alone, and the closest two clusters merge.

`merges` is the whole algorithm. To follow it further, read linkages.py for the update rules, and
closest.py for the matrix and its smallest cell.
"""

from collections.abc import Iterator, Mapping

from hcteach.clustering.closest import Matrix, closest_pair
from hcteach.clustering.history import ChosenPairs, History, Level
from hcteach.clustering.linkages import Linkage, LinkageLike
from hcteach.clustering.metrics import MetricLike, prepare
from hcteach.clustering.recipe import Merge, Recipe
from hcteach.clustering.shape import Pair
from hcteach.data.dataset import Array
from hcteach.data.points import Data


def merges(
    distances: Array, linkage: Linkage, ties: str, chosen: Mapping[int, Pair]
) -> Iterator[Merge]:
    """Find, merge, update. Repeat until one cluster is left."""
    matrix = Matrix(distances, linkage.squared, ties)
    for step in range(1, len(distances)):
        # Find the two closest clusters, in rows a and b. A rival is a pair that ties with them.
        a, b, rival = closest_pair(matrix, chosen.get(step))

        # Merge them. The distance between them is the height of the merge.
        pair, height = matrix.ids_of(a, b), matrix.distance(a, b)

        # Update: the linkage gives the new cluster its row, which replaces the two old rows.
        new_row, columns = linkage.update(matrix.terms(a, b)), matrix.ids
        matrix.replace(a, b, new_row)

        yield Merge(pair, height, rival, new_row, columns)


def agglomerate(
    data: Data,
    linkage: LinkageLike = "average",
    metric: MetricLike = "euclidean",
    *,
    ties: str = "pencil",
    choose: ChosenPairs | None = None,
) -> Iterator[Level]:
    """The n levels, from n clusters down to one. Each is computed when you ask for it.

    >>> for level in agglomerate([10, 1, 5, 9]):
    ...     print(level.names, level.height)
    ('A', 'B', 'C', 'D') None
    ('AD', 'B', 'C') 1.0
    ('AD', 'BC') 4.0
    ('ABCD',) 6.5

    Distances within a relative 1e-9 are tied, and the first tied pair in reading order merges.
    `ties="exact"` compares bit for bit, as R does. `choose` takes another tied pair at a step:

    >>> [level.names for level in agglomerate([10, 1, 5, 9], "single")][2]
    ('ACD', 'B')
    >>> [level.names for level in agglomerate([10, 1, 5, 9], "single", choose={2: ("B", "C")})][2]
    ('AD', 'BC')
    """
    # The history runs `merges` a step at a time, and writes down what each step changes.
    history = History(Recipe.of(merges, *prepare(data, metric), linkage, ties), choose)
    return (history.reach(step) for step in range(len(history.data)))
