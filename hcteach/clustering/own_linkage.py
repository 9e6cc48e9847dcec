"""A user's function as a linkage. It is called for one pair of clusters at a time."""

import inspect
import math
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from itertools import combinations, count
from types import SimpleNamespace
from typing import Any, TypeAlias

import numpy as np

from hcteach.clustering.formulas import one_number
from hcteach.clustering.linkages import Linkage, LinkageLike, Terms, named_linkage
from hcteach.clustering.metrics import EUCLIDEAN, Metric
from hcteach.clustering.pairwise import distance_matrix, require_few_enough
from hcteach.data.dataset import Array, Dataset
from hcteach.errors import InputError
from hcteach.language import gettext_noop
from hcteach.progress import progress

Rows: TypeAlias = list[int]
Measure: TypeAlias = Callable[[Rows, Rows], Any]

TERMS = ("d_ac", "d_bc", "d_ab", "n_a", "n_b", "n_c")
FORMS = f"""A linkage of your own is a function in one of these forms:
  lambda a, b: ...        a and b hold the points of two clusters, a row for each
  lambda distances: ...   the table of distances from one cluster's points to the other's
  lambda d_ac, d_bc: ...  an update rule, with any of {", ".join(TERMS)}
  lambda t: ...           the same rule, reading t.d_ac, t.n_a and so on"""


def as_linkage(linkage: LinkageLike) -> Linkage:
    """The record for whatever a user gave as a linkage."""
    if isinstance(linkage, Linkage):
        return linkage
    return from_function(linkage) if callable(linkage) else named_linkage(linkage)


def from_function(function: Callable[..., Any]) -> Linkage:
    """The record for a function. Its parameters tell which of the `FORMS` it has.

    >>> from hcteach import cluster
    >>> cluster([10, 1, 5, 9], lambda d_ac, d_bc: max(d_ac, d_bc)).heights.tolist()
    [1.0, 4.0, 9.0]
    >>> cluster([10, 1, 5, 9], lambda a, b: abs(a.mean() - b.mean())).heights.tolist()
    [1.0, 4.0, 6.5]
    """
    name = getattr(function, "__name__", "").removesuffix("_linkage")
    if name.isidentifier():
        linkage = Linkage(name, label=gettext_noop('your "{name}" linkage'))
    else:
        linkage = Linkage("own", label=gettext_noop("your linkage"))
    try:
        parameters = inspect.signature(function).parameters.values()
    except ValueError:
        raise InputError("The parameters of this function cannot be read.", FORMS) from None
    names = [each.name for each in parameters if each.default is each.empty or each.name in TERMS]
    if names and set(names) <= set(TERMS):
        return replace(linkage, update=lambda t: function(**{n: getattr(t, n) for n in names}))
    if names == ["distances"]:
        return replace(linkage, of_distances=function)
    if len(names) == 1:
        return replace(linkage, update=function)
    if len(names) == 2 and not set(names) & set(TERMS):
        return replace(linkage, of_points=function)
    raise InputError(f"Your function takes ({', '.join(names)}).", FORMS)


def first_matrix(data: Dataset, linkage: Linkage, metric: Metric) -> Array:
    """The matrix of level 0. A function of two clusters also measures clusters of one point."""
    if linkage.update is not NotImplemented:
        return distance_matrix(data, metric)
    require_few_enough(data)
    measure = _measure(data, linkage, metric)
    matrix = np.zeros((len(data), len(data)))
    pairs = combinations(range(len(data)), 2)
    for i, j in progress(pairs, "Measuring distances", math.comb(len(data), 2), slow=True):
        matrix[i, j] = matrix[j, i] = _ask(measure, data, [i], [j])
    return matrix


def for_one_run(data: Dataset, linkage: Linkage, metric: Metric) -> Linkage:
    """The linkage with an update that gives a whole row at once, as the merge loop expects."""
    if linkage.built_in:
        return linkage
    members = {row: [row] for row in range(len(data))}
    new_ids = count(len(data))
    measure = _measure(data, linkage, metric) if linkage.update is NotImplemented else None

    def update(t: Terms) -> Array:
        merged = sorted(members.pop(t.a) + members.pop(t.b))
        new_row = np.zeros(len(t.c))
        for i, c in enumerate(t.c.tolist()):
            if c in members:
                rule = measure or partial(_by_rule, linkage, t, i)
                new_row[i] = _ask(rule, data, merged, members[c])
        members[next(new_ids)] = merged
        return new_row

    return replace(linkage, update=update)


def _by_rule(linkage: Linkage, t: Terms, i: int, merged: Rows, c: Rows) -> Any:
    # Plain numbers, so that min() and `if` work. Not a tuple, or np.mean(t) would seem to work.
    numbers = t.d_ac.item(i), t.d_bc.item(i), t.d_ab, int(t.n_a), int(t.n_b), len(c)
    terms: Any = SimpleNamespace(**dict(zip(TERMS, numbers, strict=True)))
    return linkage.update(terms)


def _measure(data: Dataset, linkage: Linkage, metric: Metric) -> Measure:
    of_points, of_distances, values = linkage.of_points, linkage.of_distances, data.values
    if of_distances is not None:
        distances = distance_matrix(data, metric)
        return lambda a, b: of_distances(distances[np.ix_(a, b)])
    if of_points is None:
        raise InputError("This Linkage has no update rule.", FORMS)
    if values is None or metric is not EUCLIDEAN:
        raise InputError(
            f"A function of two clusters measures their coordinates by itself, so it cannot use "
            f"{metric.title}.",
            FORMS,
        )
    return lambda a, b: of_points(values[a], values[b])


def _ask(measure: Measure, data: Dataset, a: Rows, b: Rows) -> float:
    """The distance between two clusters, if the user's function gives one."""
    try:
        answer = measure(a, b)
    except (AttributeError, TypeError, ValueError) as error:
        # These are what a function raises when it expects the arguments of another form.
        raise InputError(
            f"Your linkage failed between {data.name_of(a)} and {data.name_of(b)}: {error}", FORMS
        ) from error
    distance = one_number(answer, "linkage")
    if not -1e-12 < distance < math.inf:
        raise InputError(
            f"Your linkage gave {distance:g} between {data.name_of(a)} and {data.name_of(b)}.",
            "A distance must be a finite number of at least 0.",
        )
    return max(distance, 0.0)
