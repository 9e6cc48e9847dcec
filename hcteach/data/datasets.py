"""The built-in sets: classic data, worked examples from textbooks, and made-up shapes."""

import csv
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from importlib.resources import files

import numpy as np

from hcteach import limits
from hcteach.data.dataset import Array, Dataset, generator
from hcteach.data.matrices import of_distances
from hcteach.data.points import of_coordinates
from hcteach.errors import InputError, whole_number
from hcteach.language import gettext, gettext_noop

# Counted from 1: five of each species, as R draws them after set.seed(1234).
IRIS15_ROWS = (28, 16, 22, 37, 44, 97, 59, 55, 88, 66, 104, 134, 139, 122, 126)
# By the number of arms, the bridge and the outlier.
SPIRAL_NAMES = {
    (2, False, False): gettext_noop("two spirals"),
    (2, True, False): gettext_noop("two spirals with a bridge"),
    (2, False, True): gettext_noop("two spirals with an outlier"),
    (2, True, True): gettext_noop("two spirals with a bridge and an outlier"),
    (3, False, False): gettext_noop("three spirals"),
    (3, True, False): gettext_noop("three spirals with a bridge"),
    (3, False, True): gettext_noop("three spirals with an outlier"),
    (3, True, True): gettext_noop("three spirals with a bridge and an outlier"),
}


def line() -> Dataset:
    """The points 10, 1, 5 and 9: small enough to cluster in your head."""
    return of_coordinates([10, 1, 5, 9], name=gettext("line"))


def houses() -> Dataset:
    """Four houses on one road, on which single and complete linkage disagree."""
    return of_coordinates([0, 2, 5, 9], columns=["km"], name=gettext("houses"))


def iris() -> Dataset:
    """150 flowers of three species, measured in centimetres. This is R's version."""
    header, *rows = _bundled("iris.csv")
    values = np.array([row[:4] for row in rows], dtype=float)
    data = of_coordinates(values, columns=header[:4], groups=[row[4] for row in rows], name="iris")
    return data.noting(gettext("Measured by E. Anderson (1935), published by R. A. Fisher (1936)."))


def iris15(*, seed: int | None = None) -> Dataset:
    """Five irises of each species: Se1 to Se5, Ve1 to Ve5, Vi1 to Vi5. A seed draws others."""
    rows = np.array(IRIS15_ROWS) - 1
    if seed is not None:
        random = generator(seed)
        rows = np.concatenate([start + random.permutation(50)[:5] for start in (0, 50, 100)])
    drawn = iris().take(rows.tolist())
    labels = tuple(f"{species}{i}" for species in ("Se", "Ve", "Vi") for i in range(1, 6))
    note = gettext("Rows {rows} of iris.", rows=", ".join(drawn.labels))
    return replace(drawn, labels=labels, name="iris15").noting(note)


def iris_petals() -> Dataset:
    """The length and width of the petals of all 150 irises. Many distances tie."""
    return replace(iris().select([2, 3]), name=gettext("iris petals"))


def usarrests() -> Dataset:
    """Arrests per 100,000 people, and the urban percentage, in the US states in 1973.

    The columns have very different ranges: use `usarrests().standardized()`.
    """
    header, *rows = _bundled("usarrests.csv")
    values = np.array([row[1:] for row in rows], dtype=float)
    data = of_coordinates(values, [row[0] for row in rows], columns=header[1:], name="USArrests")
    return data.noting(gettext("From D. R. McNeil, Interactive Data Analysis (1977), as in R."))


def five_objects() -> Dataset:
    """A textbook matrix with no ties, on which the linkages disagree."""
    data = of_distances([[9, 3, 6, 11], [7, 5, 10], [9, 2], [8]], name=gettext("five objects"))
    return data.noting(
        gettext("From Johnson and Wichern, Applied Multivariate Statistical Analysis.")
    )


def italian_cities() -> Dataset:
    """Kilometres between six cities. The newest cluster is not the next to grow."""
    rows = [[662, 877, 255, 412, 996], [295, 468, 268, 400], [754, 564, 138], [219, 869], [669]]
    data = of_distances(rows, ["BA", "FI", "MI", "NA", "RM", "TO"], name=gettext("Italian cities"))
    return data.noting(
        gettext("Kilometres between Bari, Florence, Milan, Naples, Rome and Turin."),
        gettext("From A Tutorial on Clustering Algorithms."),
    )


def bacteria() -> Dataset:
    """Distances between the 5S ribosomal RNA of five bacteria: the usual example of UPGMA."""
    data = of_distances([[17, 21, 31, 23], [30, 34, 21], [28, 39], [43]], name=gettext("bacteria"))
    return data.noting(
        "A Bacillus subtilis, B Bacillus stearothermophilus, C Lactobacillus viridescens, "
        "D Acholeplasma modicum, E Micrococcus luteus.",
        gettext("As in Wikipedia's articles on UPGMA and WPGMA."),
    )


def animals() -> Dataset:
    """A made-up table for Gower's distance: four categories, a rank, a number and a gap.

    For "hamming" and "matching", take `animals().select(["cover", "home", "diet", "young"])`.
    """
    categories = {
        "cover": ("fur", "skin", "feathers", "scales"),
        "home": ("land", "water", "air"),
        "diet": ("meat", "plants", "mixed"),
        "young": ("live", "eggs"),
        "size": ("small", "medium", "large"),
    }
    header, *rows = _bundled("animals.csv")
    values = [
        [
            categories[column].index(cell) if column in categories else float(cell or "nan")
            for column, cell in zip(header[1:], row[1:], strict=True)
        ]
        for row in rows
    ]
    data = of_coordinates(values, [row[0] for row in rows], columns=header[1:])
    return replace(
        data, name=gettext("animals"), categories=categories, ordered=frozenset({"size"})
    )


def _bundled(name: str) -> list[list[str]]:
    text = files("hcteach.data").joinpath("sets", name).read_text(encoding="utf-8")
    return list(csv.reader(text.splitlines()))


def spiral(
    arms: int = 2, *, n: int = 150, bridge: bool = False, outlier: bool = False, seed: int = 0
) -> Dataset:
    """Arms that wind round each other. Single linkage follows them; the others cut across.

    `bridge` adds five points between two arms, and `outlier` one far away. Either is enough
    to spoil single linkage's cut into `arms` clusters.
    """
    arms = whole_number(arms, "arms", 2, 3)
    sizes = _shares(whole_number(n, "n", 35 * arms, limits.MADE_UP_POINTS), arms)
    # The radius grows by 1 from each arm to the next, which is over twice the step along an arm.
    inner, outer = 0.7, 3.7

    def at(radius: Array, angle: Array | float) -> Array:
        return np.column_stack([radius * np.cos(angle), radius * np.sin(angle)])

    def angle_of(radius: Array | float, arm: int) -> Array | float:
        return 2 * np.pi * (radius - inner + arm) / arms

    parts = {}
    random = generator(seed)
    for arm, size in enumerate(sizes):
        radius = np.sqrt(np.linspace(inner**2, outer**2, size))  # even steps along the arm
        jitter = random.uniform(-0.06, 0.06, (size, 2))
        parts[f"arm {arm + 1}"] = at(radius, angle_of(radius, arm)) + jitter
    if bridge:
        start = outer - 1.5
        parts["bridge"] = at(start + np.linspace(0, 1, 7)[1:-1], angle_of(start, 1))
    if outlier:
        parts["outlier"] = np.array([[outer + 1, outer]])
    name = gettext(SPIRAL_NAMES[arms, bool(bridge), bool(outlier)])
    return _grouped(list(parts.values()), list(parts), name)


def blobs(k: int = 3, *, n: int = 60, spread: float = 1.0, seed: int = 0) -> Dataset:
    """`k` round clouds on a ring, with neighbouring centres 8 apart."""
    k = whole_number(k, "k", 1, 100)
    sizes = _shares(whole_number(n, "n", max(k, 2), limits.MADE_UP_POINTS), k)
    if not (isinstance(spread, int | float) and 0 <= spread < np.inf):
        raise InputError(f"spread must be a number of at least 0, not {spread!r}.")
    random = generator(seed)
    radius = 4 / np.sin(np.pi / k) if k > 1 else 0
    angles = 2 * np.pi * np.arange(k) / k
    clouds = [
        radius * np.array([np.cos(angle), np.sin(angle)]) + spread * random.normal(size=(size, 2))
        for angle, size in zip(angles, sizes, strict=True)
    ]
    return _grouped(clouds, [f"blob {i + 1}" for i in range(k)], gettext("blobs"))


def moons(*, n: int = 80, seed: int = 0) -> Dataset:
    """Two half circles, each reaching into the hollow of the other."""
    random = generator(seed)
    halves = []
    for side, size in zip(
        (1, -1), _shares(whole_number(n, "n", 4, limits.MADE_UP_POINTS), 2), strict=True
    ):
        angles = np.linspace(0, np.pi, size)
        arc = np.column_stack([np.cos(angles) - 0.5, np.sin(angles) - 0.25])
        halves.append(side * arc + random.uniform(-0.07, 0.07, (size, 2)))
    return _grouped(halves, ["upper moon", "lower moon"], gettext("moons"))


def noise(*, n: int = 60, seed: int = 0) -> Dataset:
    """Points spread uniformly over a square. They have no clusters, yet they get a tree."""
    points = generator(seed).uniform(0, 10, (whole_number(n, "n", 2, limits.MADE_UP_POINTS), 2))
    return of_coordinates(points.round(4), name=gettext("uniform noise"))


def _shares(n: int, parts: int) -> list[int]:
    return [n // parts + (i < n % parts) for i in range(parts)]


def _grouped(parts: Sequence[Array], names: Sequence[str], name: str) -> Dataset:
    groups = np.repeat(names, [len(part) for part in parts])
    # Rounding hides the last bits of sin and cos, which differ between machines.
    return of_coordinates(np.vstack(parts).round(4), groups=groups, name=name)


BUILT_IN: dict[str, Callable[[], Dataset]] = {
    "line": line,
    "houses": houses,
    "iris15": iris15,
    "iris": iris,
    "iris_petals": iris_petals,
    "usarrests": usarrests,
    "five_objects": five_objects,
    "italian_cities": italian_cities,
    "bacteria": bacteria,
    "animals": animals,
    "spiral": spiral,
    "spiral3": partial(spiral, arms=3),
    "blobs": blobs,
    "moons": moons,
    "noise": noise,
}
