"""A partition: each point assigned to one of k clusters, with no tree behind it."""

from collections.abc import Hashable, Iterable
from dataclasses import dataclass

import numpy as np

from hcteach.clustering.shape import Ints
from hcteach.data.dataset import Array, Dataset
from hcteach.errors import InputError, whole_number
from hcteach.language import listed
from hcteach.tables import Tabular


@dataclass(frozen=True, eq=False, repr=False)
class Partition(Tabular):
    """What k-means, PAM and CLARA return. Clusters are numbered from 1 by their first row."""

    data: Dataset
    assignments: Ints

    @property
    def k(self) -> int:
        return int(self.assignments.max())

    @property
    def sizes(self) -> Ints:
        return np.bincount(self.assignments)[1:]

    def _cluster_rows(self) -> list[list[str]]:
        """The number, the first members and the size of each cluster, for a table."""
        labels = np.array(self.data.labels)
        return [
            [str(number), listed(labels[self.assignments == number].tolist(), 3), str(size)]
            for number, size in enumerate(self.sizes, 1)
        ]


def numbered(labels: Iterable[Hashable]) -> Ints:
    """The same clusters, numbered from 1 in the order in which they first appear.

    >>> numbered(["b", "a", "b", "c"]).tolist()
    [1, 2, 1, 3]
    """
    numbers: dict[Hashable, int] = {}
    return np.array([numbers.setdefault(label, len(numbers) + 1) for label in labels])


def centres_and_offsets(values: Array, assignments: Ints) -> tuple[Array, Array]:
    """The mean of each cluster, and each point's offset from the mean of its own.

    >>> centres, offsets = centres_and_offsets(np.array([[1.0], [3], [9]]), np.array([1, 1, 2]))
    >>> centres.ravel().tolist(), offsets.ravel().tolist()
    ([2.0, 9.0], [-1.0, 1.0, 0.0])
    """
    members = assignments == np.arange(1, assignments.max() + 1)[:, None]
    # Measured from a member, equal points have an offset of exactly 0, not of rounding noise.
    anchors = values[members.argmax(axis=1)]
    shifted = values - anchors[assignments - 1]
    means = members @ shifted / members.sum(axis=1, keepdims=True)
    return anchors + means, shifted - means[assignments - 1]


def different_points(data: Dataset, enough: int) -> int:
    """How many points remain when duplicates count once. The count stops at `enough`."""
    rows = data.values if data.values is not None else data.distances
    assert rows is not None
    seen = set()
    for row in rows:
        seen.add((row + 0.0).tobytes())  # adding 0.0 turns −0.0 into 0.0
        if len(seen) == enough:
            break
    return len(seen)


def checked_k(k: object, data: Dataset) -> int:
    """k, if the data can be put in that many clusters without parting equal points."""
    k = whole_number(k, "k", 1, len(data))
    if (different := different_points(data, k)) < k:
        raise InputError(
            f"Only {different} of the {len(data)} points differ from each other, "
            f"so they cannot form {k} clusters.",
            f"Use a k from 1 to {different}.",
        )
    return k
