"""The points panel: the data, with a band that ties each cluster together."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from hcteach.clustering.formulas import MANY_POINTS
from hcteach.clustering.metrics import Metric
from hcteach.clustering.pairwise import distance_matrix
from hcteach.clustering.tree import Tree
from hcteach.data.dataset import Dataset
from hcteach.drawing.axes import Scale, x_axis, y_axis, y_axis_room
from hcteach.drawing.lettering import heading, label_points, paragraph, shortened, text_width
from hcteach.drawing.marks import FOREVER, OUTLINES, Dot, Line, Mark, Stroke, Text

MOST_LABELLED = 26


class PointsView:
    """The points' places in a panel, and the marks that can be drawn on them.

    A `bare` view has no axes, key or note, for small multiples. With `steady`, the axes of that
    earlier view stay as long as all points fit, so a dragged point remains where it was dropped.
    """

    def __init__(
        self,
        data: Dataset,
        layout: "Projection",
        width: float,
        height: float,
        *,
        title: str = "Points",
        groups: bool = True,
        bare: bool = False,
        margin: float = 0.08,
        steady: "PointsView | None" = None,
    ) -> None:
        self.data, self.layout = data, layout
        self.on_a_line = layout.places.shape[1] == 1
        n = len(data)
        self.radius = max(1.6, min(5.5, 0.115 * min(width, height) / n**0.5))
        kinds = list(dict.fromkeys(data.groups)) if groups and data.groups is not None else []
        kinds = kinds if 1 < len(kinds) <= 1 + len(OUTLINES) else []
        self.shapes = [kinds.index(g) for g in data.groups or ()] if kinds else [0] * n

        # From the bottom up: the note, the key, the axis, and the points in what room is left.
        self.backdrop: list[Mark] = [heading(title, width)]
        bottom = height - 4
        if not bare:
            for footer in (paragraph(layout.note, 8, 8, width - 16), _key(kinds, width)):
                bottom -= footer[-1].y + 8 if footer else 0
                for mark in footer:
                    mark.y += bottom
                self.backdrop += footer
        axes = () if bare else layout.axes
        bottom -= 40 if len(axes) == 2 else 4

        self.x, self.y = self._scales(8, 30, width - 12, bottom, margin)
        if len(axes) == 2:
            self.x, self.y = self._scales(y_axis_room(self.y) + 4, 30, width - 12, bottom, margin)
        if steady and steady.layout.axes == layout.axes and steady.holds(layout.places):
            self.x, self.y = steady.x, steady.y
        self.places = self._pixels(layout.places)
        self.bounds = (self.x.start + 1, self.y.end - 4, width - 2, self.y.start - 1)

        if len(axes) == 2:
            self.backdrop += x_axis(self.x, self.y.start, axes[0])
            self.backdrop += y_axis(self.y, self.x.start, axes[1])
        elif axes:
            self.backdrop += x_axis(self.x, self.y(0.0) + 34, axes[0])
            self.bounds = (2, self.bounds[1], width - 2, self.y(0.0) + 33)

    def _scales(
        self, left: float, top: float, right: float, bottom: float, margin: float
    ) -> tuple[Scale, Scale]:
        """One unit is as long across as upward, so that what looks near is near."""
        places = self.layout.places
        low, high = np.zeros(2), np.zeros(2)
        low[: places.shape[1]], high[: places.shape[1]] = places.min(axis=0), places.max(axis=0)
        room = np.array([right - left, bottom - top])
        middle = (low + high) / 2
        span = max(((high - low) / room).max(), 1e-12 * abs(middle).max())
        per_pixel = (1 + 2 * margin) * span if (high > low).any() else max(2 / room[0], 1e9 * span)
        (x0, y0), (x1, y1) = (middle + np.outer([-0.5, 0.5], per_pixel * room)).tolist()
        return Scale(x0, x1, left, right), Scale(y0, y1, bottom, top)

    def _pixels(self, places: NDArray[np.float64]) -> NDArray[np.float64]:
        upward = np.zeros(len(places)) if self.on_a_line else places[:, 1]
        return np.column_stack([self.x(places[:, 0]), self.y(upward)])

    def holds(self, places: NDArray[np.float64]) -> bool:
        """Whether these places fall inside the axes, and fill enough of them to be seen."""
        x, y = self._pixels(places).T
        inside = (self.x.start <= x) & (x <= self.x.end) & (self.y.end <= y) & (y <= self.y.start)
        return bool(inside.all() and max(np.ptp(x), np.ptp(y)) > 60)

    def values_at(self, x: float, y: float) -> tuple[float, ...]:
        """The data under a pixel, with no more digits than a hand can aim at."""
        digits = int(np.ceil(-np.log10(abs(self.x.value_at(2) - self.x.value_at(0)))))
        values = (round(self.x.value_at(x), digits), round(self.y.value_at(y), digits))
        return values[: self.layout.places.shape[1]]

    def dots(self) -> list[Dot]:
        style = "point" if self.radius > 3 else "speck"
        rows = zip(self.places.tolist(), self.shapes, self.data.labels, strict=True)
        return [
            Dot(x, y, self.radius, shape, style=style, cluster=row, says=label)
            for row, ((x, y), shape, label) in enumerate(rows)
        ]

    def labels(self) -> list[Mark]:
        return list(self._labels)

    @cached_property
    def _labels(self) -> list[Mark]:
        if len(self.data) > MOST_LABELLED:
            return []
        size = 15 if len(self.data) <= 8 else 12
        # The room above a number line is kept for the arches of `span`.
        return label_points(self.places, self.data.labels, self.bounds, size, self.on_a_line)

    @cached_property
    def _clear_spots(self) -> tuple[NDArray[np.complex128], NDArray[np.float64]]:
        """Spots where a badge covers no point or label, and how far each point is from them."""
        left, top, right, bottom = self.bounds
        across, down = np.arange(left + 11, right - 10, 8), np.arange(top + 11, bottom - 10, 8)
        spots = (across[:, None] + 1j * down).ravel()
        for label in self._labels:
            if isinstance(label, Text):
                wide = text_width(label.text, label.size) / 2 + 12
                spots = spots[(abs(spots.real - label.x) > wide) | (abs(spots.imag - label.y) > 19)]
        gaps = abs(self.places @ [[1], [1j]] - spots)
        clear = gaps.min(axis=0) > 20
        return spots[clear], gaps[:, clear]

    def bands(self, tree: Tree, born: Sequence[int], dies: Sequence[int] = ()) -> list[Line]:
        """For each merge, a band across the narrowest gap between its two clusters.

        Bands follow a chain or a spiral arm, where a hull would swallow its neighbours.
        """
        n = len(self.data)
        style = "mid-band" if self.radius >= 4 else "thin-band" if self.radius >= 2 else "thread"
        style = "band" if n <= MOST_LABELLED and self.radius >= 5 else style
        spots = self.places[tree.order] @ [1, 1j]
        first, sizes = tree.starts.tolist(), tree.sizes.tolist()
        bands = []
        for merge, pair in enumerate(tree.children.tolist()):
            left, right = (spots[first[c] : first[c] + sizes[c]] for c in pair)
            i, j = divmod(int(abs(left[:, None] - right).argmin()), len(right))
            a, b = complex(left[i]), complex(right[j])
            middle = ((a.real + b.real) / 2, (a.imag + b.imag) / 2)
            strokes = [[(a.real, a.imag), middle], [(b.real, b.imag), middle]]
            band = Line(strokes, style=style, cluster=n + merge, enter="grow")
            band.born, band.dies = born[merge], dies[merge] if dies else FOREVER
            bands.append(band)
        return bands

    def span(self, start: Sequence[float], end: Sequence[float]) -> Stroke:
        """A stroke between two places. On a number line it arches, to stand clear of the rest."""
        if not self.on_a_line:
            return [start, end]
        along = np.linspace(0, 1, 17)
        lift = 4 * along * (1 - along) * (0.33 * abs(end[0] - start[0]) + 10)
        arch: Stroke = np.c_[start[0] + along * (end[0] - start[0]), start[1] - lift].tolist()
        return arch

    def badge(self, rows: NDArray[np.intp], text: str, cluster: int) -> list[Mark]:
        """A cluster's number, beside the member that is nearest to its middle."""
        places = self.places[rows]
        x, y = places[np.linalg.norm(places - places.mean(axis=0), axis=1).argmin()].tolist()
        if self._labels and len(self._clear_spots[0]):
            spots, gaps = self._clear_spots
            own = gaps[rows].min(axis=0)
            best = (5 * own - 4 * gaps.min(axis=0) + 0.2 * abs(spots - complex(x, y))).argmin()
            x, y = float(spots[best].real), float(spots[best].imag)
        elif len(rows) < 8:
            y -= 15
        return badge(x, y, text, cluster)


def badge(x: float, y: float, text: str, cluster: int) -> list[Mark]:
    """A number in a ring, so that colour is not all that tells clusters apart."""
    return [Dot(x, y, 10, style="badge", cluster=cluster), Text(x, y, text, style="title")]


def _key(kinds: Sequence[object], width: float) -> list[Dot | Text]:
    """Which shape stands for which known group."""
    marks: list[Dot | Text] = []
    x, y = 8.0, 9.0
    for shape, kind in enumerate(kinds):
        # A bare number would be taken for the number of a cluster.
        text = shortened(f"group {kind}" if str(kind).isdigit() else str(kind), 12, 110)
        room = 28 + text_width(text, 12)
        if x + room > width + 8:
            x, y = 8, y + 16
        marks.append(Dot(x + 6, y, 4.5, shape, style="key"))
        marks.append(Text(x + 16, y, text, 12, "start", style="note"))
        x += room
    return marks


Array = NDArray[np.float64]


@dataclass(frozen=True)
class Projection:
    places: Array
    """One row per point: one column for a number line, two for a plane."""
    axes: tuple[str, ...]
    note: str = ""
    exact: bool = False
    """The places are the data's own numbers, so moving a point edits the data."""


def project(data: Dataset, metric: Metric) -> Projection:
    """The data as they are if they fit on a page, else the flat picture that loses least."""
    values = data.values
    if values is not None and not data.categories and not np.isnan(values).any():
        if values.shape[1] <= 2:
            return Projection(values, data.columns, exact=True)
        # These two compare the shapes of rows, which their places in space do not show.
        if metric.name not in ("correlation", "nmi"):
            return _projected(values)
    note = "Approximate: a flat map of the distances (classical scaling). Trust the matrix."
    return Projection(classical_scaling(distance_matrix(data, metric)), (), note)


def _projected(values: Array) -> Projection:
    centred = values - values.mean(axis=0)
    directions, spreads, _ = np.linalg.svd(centred, full_matrices=False)
    variances = (spreads / (spreads[0] or 1)) ** 2
    share = variances[:2].sum() / variances.sum() if spreads[0] else 1
    shown = "over 99%" if 0.995 <= share < 1 - 1e-9 else f"{share:.0%}"
    note = f"This view shows {shown} of the variance. Distances use all {values.shape[1]} columns."
    places = _facing_one_way(directions[:, :2] * spreads[:2])
    return Projection(places, ("first principal axis", "second principal axis"), note)


def classical_scaling(distances: Array) -> Array:
    """Places in a plane whose distances come close to the given ones.

    >>> places = classical_scaling(np.array([[0.0, 3, 4], [3, 0, 5], [4, 5, 0]]))
    >>> round(float(np.linalg.norm(places[1] - places[2])), 9)
    5.0
    """
    unit = distances.max()
    if not unit:
        return np.zeros((len(distances), 2))
    products = -0.5 * (distances / unit) ** 2
    products -= products.mean(axis=0)
    products -= products.mean(axis=1, keepdims=True)
    if len(products) <= MANY_POINTS:
        sizes, directions = np.linalg.eigh(products)
    else:
        from scipy.sparse.linalg import eigsh

        start = np.random.default_rng(0).normal(size=len(products))
        sizes, directions = eigsh(products, k=2, which="LA", v0=start, tol=1e-6)
    largest = np.argsort(-sizes)[:2]
    return _facing_one_way(unit * directions[:, largest] * np.sqrt(sizes[largest].clip(0)))


def _facing_one_way(places: Array) -> Array:
    """An axis found by algebra may point either way. Put the first point low on both."""
    flat = np.zeros((len(places), 2))
    flat[:, : places.shape[1]] = places
    clear = abs(flat) > 1e-6 * abs(flat).max()
    return np.where(flat[clear.argmax(axis=0), [0, 1]] > 0, -flat, flat)
