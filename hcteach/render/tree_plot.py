"""A finished tree on ordinary matplotlib axes, which users can go on drawing on."""

from typing import Any

import numpy as np
from matplotlib import pyplot
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.colors import LinearSegmentedColormap
from matplotlib.transforms import ScaledTranslation

from hcteach.clustering.pairwise import distance_matrix
from hcteach.clustering.tree import Tree
from hcteach.drawing.colours import colour_tree
from hcteach.drawing.dendrogram import Forest
from hcteach.drawing.lettering import shortened, text_width, wrapped
from hcteach.drawing.styles import ALONE, HEAT, paint
from hcteach.errors import InputError, whole_number
from hcteach.language import gettext, ngettext
from hcteach.render.figure import font_families, refuse_unshaped
from hcteach.scenes.scene import title_of

SMALLEST_LABEL = 6  # points
MOST_BADGES = 12
MOST_HEAT_ROWS = 1000


def plot_tree(
    tree: Tree,
    k: int | None = None,
    height: float | None = None,
    last: int | None = None,
    ax: Axes | None = None,
) -> Axes:
    """The dendrogram, coloured by a cut at `k` or `height`. `last` shows only the last merges.

    Leaves stand at x = 0, 1, 2…, and y is the height.
    """
    n = len(tree.order)
    hidden = 0 if last is None else max(0, n - 1 - whole_number(last, "last", 1))
    assignments = None if k is None and height is None else tree.cut(k=k, height=height)
    count = 0 if assignments is None else int(assignments.max())
    if count > n - hidden:
        raise InputError(
            f"The last {last} merges cannot show {count} clusters.",
            f"Use last={count - 1} or more.",
        )
    own_figure = ax is None
    if ax is None:
        ax = pyplot.figure(figsize=(min(11, max(6.4, (n - hidden) / 5)), 4.8)).add_subplot()

    forest = Forest.of(tree, hidden)
    leaves = sorted(tree.cut_ids(n - hidden), key=forest.starts.__getitem__)
    colours = colour_tree(tree).at(n - count) if count else [ALONE] * (2 * n - 1)
    inks = [paint("own", colour) for colour in colours[n + hidden :]]
    width = 1.8 if len(leaves) <= 60 else 0.9
    ax.add_collection(LineCollection(list(forest.corners), colors=inks, linewidths=width))

    top = float(tree.heights.max()) or 1
    ax.set(xlim=(-0.7, len(leaves) - 0.3), ylim=(min(0, tree.heights.min()), 1.06 * top))
    ax.spines[["top", "right", "bottom"]].set_visible(False)
    ax.set_ylabel(gettext("height"))
    ax.locator_params(axis="y", nbins=6)
    notes = tree.cut_notes(count) if k is not None else ()
    if assignments is not None:
        line = tree.line_for(count) if height is None else height
        if line is not None and count > 1:
            ax.axhline(line, color=paint("ink"), linestyle=(0, (5, 4)), linewidth=1)
        for number, cluster in enumerate(tree.cut_ids(count) if count <= MOST_BADGES else (), 1):
            ring = {"boxstyle": "circle", "fc": "white", "ec": paint("own", colours[cluster])}
            x, y = forest.across[cluster], max(forest.heights[cluster], min(line or top / 2, top))
            ax.text(x, y, str(number), ha="center", va="center", size=8, bbox=ring)

    below = _name_leaves(ax, [tree.name(cluster) for cluster in leaves])
    shown = [gettext("k = {k}", k=count)] if count else []
    if hidden:
        shown.append(ngettext("last {n} merge", "last {n} merges", n - 1 - hidden))
    _title(ax, tree, *shown)
    said = [] if below else [ngettext("{n} leaf", "{n} leaves", len(leaves))]
    said += [line for note in notes for line in wrapped(note, 10.5, _width(ax))]
    if said:
        ax.set_xlabel("\n".join(said), size=9, labelpad=below + 6, parse_math=False)
    if own_figure:
        inches = ax.figure.bbox.height / ax.figure.dpi
        ax.figure.subplots_adjust(0.1, (below + 16 + 12 * len(said)) / 72 / inches, 0.98, 0.88)
    return ax


def plot_heatmap(tree: Tree, ax: Axes | None = None) -> Axes:
    """The distances between points, in the order of the leaves. Clusters show as dark squares."""
    n = len(tree.order)
    rows = tree.order[np.linspace(0, n - 1, min(n, MOST_HEAT_ROWS)).round().astype(int)]
    distances = distance_matrix(tree.data, tree.metric)[np.ix_(rows, rows)]
    if ax is None:
        ax = pyplot.figure(figsize=(6.4, 5.4), layout="constrained").add_subplot()
    shades = LinearSegmentedColormap.from_list("hcteach", HEAT)
    image = ax.imshow(distances, shades, vmin=0, interpolation="nearest")
    ax.figure.colorbar(image, ax=ax, label=gettext("distance"), shrink=0.85)

    size = min(10, 0.8 * min(ax.bbox.size) * 72 / ax.figure.dpi / n)
    names = [shortened(tree.data.labels[row], 1, 10) for row in rows] if size >= 4.3 else []
    refuse_unshaped(*names)
    style = _as_text(size)
    ax.set_yticks(range(len(names)), names, **style)
    upright = any(len(name) > 1 for name in names)
    ax.set_xticks(range(len(names)), names, rotation=90 if upright else 0, **style)
    ax.tick_params(length=0)
    if len(rows) < n:
        ax.set_xlabel(gettext("{shown} of {n} points", shown=len(rows), n=n))
    elif not names:
        ax.set_xlabel(ngettext("{n} point", "{n} points", n))
    _title(ax, tree, gettext("in leaf order"))
    return ax


def _as_text(size: float) -> dict[str, Any]:
    """Settings under which a user's words stay words: `$5_$` is not a formula."""
    return {"size": size, "parse_math": False, "usetex": False, "family": font_families()}


def _width(ax: Axes) -> float:
    """In points."""
    return ax.bbox.width * 72 / ax.figure.dpi


def _title(ax: Axes, tree: Tree, *shown: str) -> None:
    lines = wrapped(", ".join([title_of(tree.data.name, tree.title), *shown]), 12, _width(ax))
    refuse_unshaped(*lines)
    # Giving y spares matplotlib a search for what the title might run into.
    ax.set_title("\n".join(lines), y=1, **_as_text(11))


def _name_leaves(ax: Axes, names: list[str]) -> float:
    """Write the leaves' names if they fit, and return the points of room that they take."""
    pitch = _width(ax) / len(names)
    size = min(10, 0.9 * pitch)
    ax.set_xticks([])
    if size < SMALLEST_LABEL:
        return 0
    names = [shortened(name, size, 90) for name in names]
    refuse_unshaped(*names)
    longest = 1.15 * max(text_width(name, size) for name in names)
    upright = longest > pitch - 2
    under = ax.get_xaxis_transform() + ScaledTranslation(0, -5 / 72, ax.figure.dpi_scale_trans)
    style: dict[str, Any] = {**_as_text(size), "transform": under}
    for x, name in enumerate(names):
        ax.text(x, 0, name, ha="center", va="top", rotation=90 if upright else 0, **style)
    return longest if upright else size
