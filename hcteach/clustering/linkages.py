"""Linkages: how far apart two clusters are. Each is a record, with its rule in words.

When A and B merge, the distance from AB to any other cluster C follows from numbers that the
matrix already holds (Lance and Williams, 1967). That holds for all eight linkages here.

The rules multiply first and divide last, as R does, so that `ties="exact"` rounds as R rounds.
"""

from collections.abc import Callable
from dataclasses import astuple, dataclass
from typing import Any, Literal, NamedTuple, TypeAlias

import numpy as np

from hcteach.errors import InputError, look_up
from hcteach.language import gettext, gettext_noop


class Terms(NamedTuple):
    """What a rule knows when A and B merge. The engine gives it every C at once, as arrays."""

    d_ac: Any
    d_bc: Any
    d_ab: float
    n_a: float
    n_b: float
    n_c: Any
    # Which clusters these are, by their ids. No rule in this file needs to know.
    a: int = -1
    b: int = -1
    c: Any = None


@dataclass(frozen=True, repr=False)
class Linkage:
    """A rule for the distance between two clusters.

    >>> AVERAGE.update(Terms(d_ac=5, d_bc=4, d_ab=1, n_a=1, n_b=1, n_c=1))
    4.5
    """

    name: str
    in_words: str = gettext_noop("the number that your rule returns")
    worked: str = ""  # the update, for printing with the real numbers
    update: Callable[[Terms], Any] = NotImplemented
    squared: bool = False  # whether the rule takes and gives squared distances
    measures: Literal["nearest", "farthest", "all", "centres", "other"] = "other"
    # In place of `update`, a user's function of the two clusters' points or of their distances.
    of_points: Callable[[Any, Any], Any] | None = None
    of_distances: Callable[[Any], Any] | None = None
    label: str = gettext_noop("{name} linkage")

    @property
    def title(self) -> str:
        return gettext(self.label, name=self.name)

    @property
    def meaning(self) -> str:
        """`in_words`, in the reader's language."""
        return gettext(self.in_words)

    @property
    def built_in(self) -> bool:
        return LINKAGES.get(self.name) is self

    def __repr__(self) -> str:
        return f"{self.title}: {self.meaning}"

    def __reduce__(self) -> Any:
        # pickle cannot store a lambda, so a built-in linkage is stored as its name.
        return (named_linkage, (self.name,)) if self.built_in else (Linkage, astuple(self))


LinkageLike: TypeAlias = str | Linkage | Callable[..., Any]

SINGLE = Linkage(
    name="single",
    label=gettext_noop("single linkage"),
    in_words=gettext_noop("the distance between the nearest two points, one from each cluster"),
    worked="min({d_ac}, {d_bc})",
    update=lambda t: np.minimum(t.d_ac, t.d_bc),
    measures="nearest",
)
COMPLETE = Linkage(
    name="complete",
    label=gettext_noop("complete linkage"),
    in_words=gettext_noop("the distance between the farthest two points, one from each cluster"),
    worked="max({d_ac}, {d_bc})",
    update=lambda t: np.maximum(t.d_ac, t.d_bc),
    measures="farthest",
)
AVERAGE = Linkage(
    name="average",
    label=gettext_noop("average linkage"),
    in_words=gettext_noop("the mean distance over all pairs that take one point from each cluster"),
    worked="({n_a} × {d_ac} + {n_b} × {d_bc}) / ({n_a} + {n_b})",
    # d_ac already speaks for n_a points, so it counts n_a times.
    update=lambda t: (t.n_a * t.d_ac + t.n_b * t.d_bc) / (t.n_a + t.n_b),
    measures="all",
)
WEIGHTED = Linkage(
    name="weighted",
    label=gettext_noop("weighted linkage"),
    in_words=gettext_noop(
        "the mean of the distances to the two parts that merged, whatever their sizes"
    ),
    worked="({d_ac} + {d_bc}) / 2",
    update=lambda t: (t.d_ac + t.d_bc) / 2,
    measures="all",
)
CENTROID = Linkage(
    name="centroid",
    label=gettext_noop("centroid linkage"),
    in_words=gettext_noop("the distance between the two clusters' means"),
    worked="({n_a} × {d_ac} + {n_b} × {d_bc} − {n_a} × {n_b} × {d_ab} / ({n_a} + {n_b}))"
    " / ({n_a} + {n_b})",
    # The new mean lies between the old two, so it is nearer to C than their average distance.
    update=lambda t: (
        (t.n_a * t.d_ac + t.n_b * t.d_bc - t.n_a * t.n_b * t.d_ab / (t.n_a + t.n_b))
        / (t.n_a + t.n_b)
    ),
    squared=True,
    measures="centres",
)
MEDIAN = Linkage(
    name="median",
    label=gettext_noop("median linkage"),
    in_words=gettext_noop(
        "the distance between two centres, each halfway between those of its two parts"
    ),
    worked="({d_ac} + {d_bc} − {d_ab} / 2) / 2",
    update=lambda t: (t.d_ac + t.d_bc - t.d_ab / 2) / 2,
    squared=True,
    measures="centres",
)
WARD = Linkage(
    name="ward",
    label=gettext_noop("Ward linkage"),
    in_words=gettext_noop(
        "the root of twice the rise in the sum of squares that merging the two would cause"
    ),
    worked="(({n_a} + {n_c}) × {d_ac} + ({n_b} + {n_c}) × {d_bc} − {n_c} × {d_ab})"
    " / ({n_a} + {n_b} + {n_c})",
    update=lambda t: (
        ((t.n_a + t.n_c) * t.d_ac + (t.n_b + t.n_c) * t.d_bc - t.n_c * t.d_ab)
        / (t.n_a + t.n_b + t.n_c)
    ),
    squared=True,
    measures="centres",
)
WARD_D = Linkage(
    name="ward.D",
    label=gettext_noop("ward.D linkage"),
    in_words=gettext_noop(
        "Ward's update applied to distances that are not squared, as in R's ward.D"
    ),
    worked=WARD.worked,
    update=WARD.update,
)

LINKAGES = {
    linkage.name: linkage
    for linkage in (SINGLE, COMPLETE, AVERAGE, WEIGHTED, CENTROID, MEDIAN, WARD, WARD_D)
}
OTHER_SPELLINGS = {
    "upgma": AVERAGE,
    "wpgma": WEIGHTED,
    "mcquitty": WEIGHTED,
    "upgmc": CENTROID,
    "wpgmc": MEDIAN,
    "ward.d2": WARD,
}


def named_linkage(name: str) -> Linkage:
    """The record for a name in any tool's spelling.

    >>> named_linkage("UPGMA").name, named_linkage("ward.D2").name
    ('average', 'ward')
    """
    if is_diana(name):
        raise InputError("DIANA splits clusters, and this call merges them. Use hc.divide(data).")
    return OTHER_SPELLINGS.get(str(name).strip().casefold()) or look_up(name, LINKAGES, "linkage")


def is_diana(method: object) -> bool:
    """Whether a name, given where a linkage could stand, asks for divisive clustering."""
    return isinstance(method, str) and method.strip().casefold() in ("diana", "divisive")
