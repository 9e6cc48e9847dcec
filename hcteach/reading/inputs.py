"""From what a Python call is given to a Dataset: numbers, a DataFrame, or typed text.

Plain numbers go straight to `hcteach.data`. The modules that read text are imported only for text.
"""

import os
import sys
from collections.abc import Iterable, Mapping, Sized
from typing import Any

import numpy as np

from hcteach.data.dataset import Dataset, require_two_points, selecting
from hcteach.data.matrices import (
    matrix_of_pairs,
    may_be_pairs,
    of_distances,
    of_similarities,
    refuse_a_matrix,
)
from hcteach.data.points import (
    Data,
    of_coordinates,
    refuse_gaps,
    refuse_infinity,
    while_clustering,
    with_names,
    without_gaps,
)
from hcteach.errors import Choice, InputError
from hcteach.language import gettext, listed, ngettext


def as_dataset(data: Data, *, mixed: bool = False) -> Dataset:
    """The door for every `data` argument. `mixed` lets categories and gaps through."""
    if not isinstance(data, Dataset):
        _refuse_what_is_no_points(data)  # before a column 0, 1, 2 is taken for row numbers
        try:
            data = from_points(data, mixed=mixed)
        except InputError as error:
            ways = map(while_clustering, error.ways_out)
            raise InputError(error.cause, error.advice, *ways) from None
        if data.values is not None and not data.categories:
            refuse_a_matrix(data.values)
    if mixed:
        return data.with_categories or data
    _refuse_categories(data)
    refuse_gaps(data)
    return data


def from_points(
    x: Data,
    labels: Iterable[object] | None = None,
    *,
    columns: Iterable[object] | None = None,
    groups: Iterable[object] | None = None,
    name: str = "",
    mixed: bool = False,
    drop_missing: bool = False,
) -> Dataset:
    """Points from a row of coordinates each. A flat list is points on a line.

    `labels` and `columns` name the rows and the columns. `groups` are known classes.
    `mixed=True` keeps categories and gaps, for Gower's distance.

    >>> from_points([(0, 0), (3, 4)], labels=["home", "school"])
    2 points, clustered on x, y
            x  y
    home    0  0
    school  3  4
    """
    if isinstance(x, str | bytes | os.PathLike):
        raise InputError(
            f"The data is the text {str(x)[:60]!r}, not a table of points.",
            "",
            Choice("Read a file", code="hc.read(path)"),
            Choice("Take a typed matrix", code="hc.from_distances(text)"),
            Choice("Take a built-in set", code="hc.datasets.iris15()"),
        )
    if callable(x):
        raise InputError("The data is a function. Call it, as in hc.datasets.iris15().")
    data = x if isinstance(x, Dataset) else _tabulate(x, mixed, drop_missing)
    data = with_names(data, labels, columns=columns, groups=groups, name=name)
    refuse_infinity(data)
    if drop_missing:
        return without_gaps(data)
    if not mixed:
        refuse_gaps(data, reading=True)
    return data


def from_distances(
    m: Data | str,
    labels: Iterable[object] | None = None,
    *,
    name: str = "",
    symmetrize: bool = False,
) -> Dataset:
    """Points known only by the distances between them.

    `m` is a square matrix, either triangle, a flat `pdist` vector, a list of pairs, or text as
    on a board. `symmetrize=True` averages each cell with its mirror.

    >>> from_distances("9 5 1 / 4 8 / 4")
    4 points, given by distances
       A  B  C  D
    A  0  9  5  1
    B  9  0  4  8
    C  5  4  0  4
    D  1  8  4  0
    """
    return of_distances(*_numbers_and_labels(m, labels), name=name, symmetrize=symmetrize)


def from_similarities(
    m: Data | str,
    labels: Iterable[object] | None = None,
    *,
    conversion: str = "subtract",
    name: str = "",
    symmetrize: bool = False,
) -> Dataset:
    """Points known by how alike they are. The result says how that became a distance.

    "subtract" takes each similarity from that of a point with itself. "sqrt" is the root of twice
    that, which turns correlations and cosines into Euclidean distances.

    >>> from_similarities("0.9 0.2 / 0.4")
    3 points, given by distances
         A    B    C
    A    0  0.1  0.8
    B  0.1    0  0.6
    C  0.8  0.6    0
    Similarities became distances: distance = 1 − similarity. For A–B, 1 − 0.9 = 0.1.
    """
    return of_similarities(
        *_numbers_and_labels(m, labels, similar=True),
        conversion=conversion,
        name=name,
        symmetrize=symmetrize,
    )


def _refuse_what_is_no_points(x: Any) -> None:
    if _is_pandas(x) and (x := np.asarray(x)).dtype.kind in "iuf":
        refuse_a_matrix(x)
    if matrix_of_pairs(x):
        raise may_be_pairs()


def _numbers_and_labels(
    m: Any, labels: Iterable[object] | None, similar: bool = False
) -> tuple[Any, Iterable[object] | None]:
    """A matrix may bring names of its own. The given `labels` overrule them."""
    found: Iterable[object] | None = None
    if isinstance(m, Dataset):
        m, found = (m.values if m.distances is None else m.distances), m.labels
    elif isinstance(m, str) or _is_pandas(m):
        from hcteach.reading.written_matrix import rows_and_names

        labels = list(labels) if isinstance(labels, Iterable) else labels
        m, found = rows_and_names(m, len(labels) if isinstance(labels, list) else None, similar)
    return m, found if labels is None else labels


def _refuse_categories(data: Dataset) -> None:
    rows = sorted(data.category_rows.intersection(data.labels))
    if not (rows or data.categories):
        return
    if rows:
        ways = [
            Choice(gettext("Compare them by the information that they share"), {"metric": "nmi"})
        ]
    else:
        ways = [Choice(gettext("Use Gower distance"), {"metric": "gower"})]
        if numeric := [name for name in data.columns if name not in data.categories]:
            ways.append(selecting(gettext("Keep only the numbers"), numeric))
    names = listed([*data.categories, *rows])
    raise InputError(
        gettext("These hold categories, not measurements: {names}.", names=names),
        gettext("Use a metric that compares categories: gower, matching, hamming or nmi."),
        *ways,
    )


def _is_pandas(x: object) -> bool:
    """Whether x is a DataFrame or a Series, without paying for the import of pandas."""
    pandas = sys.modules.get("pandas")
    return pandas is not None and isinstance(x, pandas.DataFrame | pandas.Series)


def _tabulate(x: Any, mixed: bool, drop_missing: bool) -> Dataset:
    """Numbers go straight in, gaps and all. Anything else is sorted out column by column."""
    if not _is_pandas(x) and not isinstance(x, Mapping):
        x = _rectangle(x)
        if x.dtype.kind in "biuf":
            return of_coordinates(x)
    from hcteach.reading.frames import from_frame

    return from_frame(x, mixed=mixed, drop_missing=drop_missing)


def _rectangle(x: Any) -> np.ndarray:
    if not isinstance(x, Iterable) or getattr(x, "ndim", 1) == 0:
        raise InputError(f"The data must be a list, an array or a table of points, not {x!r}.")
    if hasattr(x, "toarray"):
        x = x.toarray()
    elif np.ma.isMaskedArray(x):
        x = np.ma.filled(x if x.dtype.kind == "f" else x.astype(float), np.nan)
    elif not hasattr(x, "__array__"):
        x = list(x)
    require_two_points(len(x))
    try:
        array = np.asarray(x)
    except ValueError:
        sizes = [len(row) if isinstance(row, Sized) else 1 for row in x]
        odd = next((i for i, size in enumerate(sizes) if size != sizes[0]), None)
        if odd is None:
            raise InputError(
                "Each point must be a flat row of values, with no lists inside."
            ) from None
        raise InputError(
            ngettext(
                "Row {row} has {n} value, but row 1 has {first}.",
                "Row {row} has {n} values, but row 1 has {first}.",
                sizes[odd],
                row=str(odd + 1),
                first=sizes[0],
            ),
            gettext("Every point needs one value for each column."),
        ) from None
    if array.ndim > 2 or array.size == 0 or array.dtype.kind in "cmMV":
        raise InputError(
            f"The data has the shape {array.shape} and the type {array.dtype}.",
            "Give a row for each point and a column for each measurement, in real numbers.",
        )
    return array.reshape(len(array), -1)
