"""The points: where each goes on a flat page, and the bands and badges of their clusters."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from hcteach.clustering.formulas import MANY_POINTS
from hcteach.clustering.metrics import Metric
from hcteach.clustering.pairwise import distance_matrix
from hcteach.clustering.shape import Ints
from hcteach.data.dataset import Array, Dataset
from hcteach.drawing.axes import Scale, x_axis, y_axis, y_axis_room
from hcteach.drawing.dendrogram import Forest
from hcteach.drawing.lettering import badge, heading, label_points, paragraph, shortened, text_width
from hcteach.drawing.marks import FOREVER, OUTLINES, Dot, Line, Mark, Size, Stroke, Text
from hcteach.language import gettext, ngettext, sentences

MOST_LABELLED = 26
AROUND = 15 * np.array([-1j, 1, -1, 1j])  # above a point, beside it, and below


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
    note = gettext(
        "Approximate: a flat map of the distances (classical scaling). Trust the matrix."
    )
    return Projection(classical_scaling(distance_matrix(data, metric)), (), note)


def _projected(values: Array) -> Projection:
    centred = values - values.mean(axis=0)
    directions, spreads, _ = np.linalg.svd(centred, full_matrices=False)
    variances = (spreads / (spreads[0] or 1)) ** 2
    share = variances[:2].sum() / variances.sum() if spreads[0] else 1
    if 0.995 <= share < 1 - 1e-9:
        shown = gettext("This view shows over 99% of the variance.")
    else:
        shown = gettext("This view shows {percent}% of the variance.", percent=f"{100 * share:.0f}")
    used = ngettext("Distances use {n} column.", "Distances use all {n} columns.", values.shape[1])
    axes = gettext("first principal axis"), gettext("second principal axis")
    return Projection(
        _facing_one_way(directions[:, :2] * spreads[:2]), axes, sentences(shown, used)
    )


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
    else:  # Only two axes are needed, and SciPy can find just those.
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


class PointsView:
    """The points' places in a box, and the marks that can be drawn on them.

    A `bare` view has no axes, key or note, for small multiples. With `steady`, the axes of that
    earlier view stay as long as all points fit, so a dragged point remains where it was dropped.
    """

    def __init__(
        self,
        data: Dataset,
        layout: Projection,
        size: Size,
        title: str = "",
        *,
        groups: bool = True,
        labelled: bool = True,
        bare: bool = False,
        margin: float = 0.08,
        steady: "PointsView | None" = None,
    ) -> None:
        self.data, self.layout = data, layout
        self.on_a_line = layout.places.shape[1] == 1
        n, (width, height) = len(data), size
        self.labelled = labelled and n <= MOST_LABELLED
        self.radius = max(1.6, min(5.5, 0.115 * min(width, height) / n**0.5))
        self.badge_radius = 7 if bare else 10
        if bare:
            self.radius = max(self.radius, min(4.5, min(26, 0.1 * width) / n**0.5))

        # Each known group has a shape of its own, if there are shapes enough.
        kinds = list(dict.fromkeys(data.groups or ()))
        if not (groups and 1 < len(kinds) <= 1 + len(OUTLINES)):
            kinds = []
        self.shapes = [kinds.index(group) for group in data.groups or ()] if kinds else [0] * n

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
        self._spots = self.places @ np.array([1, 1j])  # As complex numbers, abs() gives distances.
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
        one_place = (high == low).all()
        per_pixel = max(2 / room[0], 1e9 * span) if one_place else (1 + 2 * margin) * span
        (x0, y0), (x1, y1) = (middle + np.outer([-0.5, 0.5], per_pixel * room)).tolist()
        return Scale(x0, x1, left, right), Scale(y0, y1, bottom, top)

    def _pixels(self, places: Array) -> Array:
        upward = np.zeros(len(places)) if self.on_a_line else places[:, 1]
        return np.column_stack([self.x(places[:, 0]), self.y(upward)])

    def holds(self, places: Array) -> bool:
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

    @cached_property
    def labels(self) -> Sequence[Mark]:
        if not self.labelled:
            return []
        size = 15 if len(self.data) <= 8 else 12
        # The room above a number line is kept for the arches of `span`.
        return label_points(self.places, self.data.labels, self.bounds, size, self.on_a_line)

    def bands(self, forest: Forest, born: Sequence[int], dies: Sequence[int] = ()) -> list[Line]:
        """For each merge, a band across the narrowest gap between its two clusters.

        Bands follow a chain or a spiral arm, where a hull would swallow its neighbours.
        """
        n = len(self.data)
        if self.radius >= 5 and n <= MOST_LABELLED:
            style = "band"
        else:
            style = (
                "mid-band" if self.radius >= 4 else "thin-band" if self.radius >= 2 else "thread"
            )
        starts, sizes = forest.starts, forest.sizes
        spots = self._spots[np.argsort(starts[:n])]  # in the order of the leaves
        bands = []
        for merge, pair in enumerate(forest.children):
            left, right = (spots[starts[part] : starts[part] + sizes[part]] for part in pair)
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

    def badges(self, assignments: Ints) -> list[Mark]:
        """Each cluster's number: near its middle, and clear of the other numbers."""
        numbers, sizes = np.unique(assignments, return_counts=True)
        marks: list[Mark] = []
        taken: list[complex] = []
        # Small clusters go first, since they have the least choice.
        for number in numbers[sizes.argsort(kind="stable")].tolist():
            rows = np.flatnonzero(assignments == number)
            spots, costs = self._badge_spots(rows)
            costs += 999 * (abs(spots[:, None] - taken) < 2 * self.badge_radius + 3).sum(axis=1)
            spot = complex(spots[costs.argmin()])
            taken.append(spot)
            marks += badge(spot.real, spot.imag, number, int(rows[0]), self.badge_radius)
        return marks

    def _badge_spots(self, rows: Ints) -> tuple[NDArray[np.complex128], Array]:
        """Where the badge of these points could stand, and how bad each spot is."""
        members = self._spots[rows]
        off_middle = abs(members - members.mean())
        if self.labelled and len(self._clear_spots[0]):
            # The best clear spot is near these points, and nearer to them than to any others.
            spots, gaps = self._clear_spots
            to_middle = abs(spots - members[off_middle.argmin()])
            return spots, 5 * gaps[rows].min(axis=0) - 4 * gaps.min(axis=0) + 0.2 * to_middle
        if len(rows) >= 20:  # A crowd can spare the few points that its badge hides.
            return members, off_middle
        spots = (members[:, None] + AROUND).ravel()
        costs = (off_middle[:, None] + np.arange(len(AROUND))).ravel()
        hidden = (abs(spots[:, None] - self._spots) < self.badge_radius + 2).sum(axis=1)
        left, top, right, bottom = self.bounds
        inside = (left < spots.real) & (spots.real < right - 6)
        inside &= (top + 6 < spots.imag) & (spots.imag < bottom - 2)
        return spots, costs + 30 * hidden + np.where(inside, 0, 999)

    @cached_property
    def _clear_spots(self) -> tuple[NDArray[np.complex128], Array]:
        """Spots where a badge covers no point or label, and how far each point is from them."""
        (left, top, right, bottom), radius = self.bounds, self.badge_radius
        across = np.arange(left + radius + 1, right - radius, 8)
        down = np.arange(top + radius + 1, bottom - radius, 8)
        spots = (across[:, None] + 1j * down).ravel()
        for label in self.labels:
            if isinstance(label, Text):
                wide, tall = text_width(label.text, label.size) / 2 + radius + 2, radius + 9
                spots = spots[
                    (abs(spots.real - label.x) > wide) | (abs(spots.imag - label.y) > tall)
                ]
        gaps = abs(self._spots[:, None] - spots)
        clear = gaps.min(axis=0) > 2 * radius
        return spots[clear], gaps[:, clear]


def _key(kinds: Sequence[object], width: float) -> list[Dot | Text]:
    """Which shape stands for which known group."""
    marks: list[Dot | Text] = []
    x, y = 8.0, 9.0
    for shape, kind in enumerate(kinds):
        # A bare number would be taken for the number of a cluster.
        name = gettext("group {name}", name=str(kind)) if str(kind).isdigit() else str(kind)
        text = shortened(name, 12, 110)
        room = 28 + text_width(text, 12)
        if x + room > width + 8:
            x, y = 8, y + 16
        marks.append(Dot(x + 6, y, 4.5, shape, style="key"))
        marks.append(Text(x + 16, y, text, 12, "start", style="note"))
        x += room
    return marks
