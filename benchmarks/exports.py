"""Saving the fifteen irises, beside matplotlib's own way to make an animation."""

import tempfile
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import numpy as np
from matplotlib.animation import FuncAnimation, PillowWriter
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from PIL import Image
from scipy.cluster.hierarchy import dendrogram

import hcteach as hc
from benchmarks.harness import Row, best_of
from hcteach.render.figure import draw
from hcteach.scenes.still import caption_room, still


def with_ordinary_artists(player, path: Path) -> None:
    """What a lecturer would write: clear three axes and draw them again, for every frame."""
    frames, levels, tree = player.scene.frames, player.run.levels, player.tree.to_scipy()
    data = player.run.data
    figure = Figure((11, 5.5), dpi=100)
    FigureCanvasAgg(figure)
    axes = points, branches, matrix = figure.subplots(1, 3)

    def redraw(frame) -> None:
        level = levels[frame.step]
        for ax in axes:
            ax.clear()
        points.scatter(*data.values[:, :2].T, c=player.tree.cut(k=len(level.clusters)))
        for label, place in zip(data.labels, data.values[:, :2], strict=True):
            points.annotate(label, place)
        dendrogram(tree, labels=data.labels, color_threshold=level.height or 0, ax=branches)
        matrix.imshow(level.distances)
        matrix.set_xticks(range(len(level.names)), level.names, rotation=90)
        matrix.set_yticks(range(len(level.names)), level.names)
        for (i, j), distance in np.ndenumerate(level.distances):
            matrix.text(j, i, f"{distance:.2f}", ha="center", va="center", size=7)
        figure.suptitle(frame.caption, size=9)

    FuncAnimation(figure, redraw, frames, init_func=list).save(path, PillowWriter())


def with_our_drawing(player, path: Path) -> None:
    """The harder comparison: FuncAnimation gets our own frames, and our quick way to draw them."""
    scene = player.scene
    frames = range(len(scene.frames))
    room = caption_room(scene, frames)
    figure = draw(still(scene, 0, room=room))

    def redraw(frame: int) -> None:
        (marks,) = figure.artists
        marks.sheet = still(scene, frame, room=room)

    FuncAnimation(figure, redraw, frames, init_func=list).save(path, PillowWriter())


def measure() -> Iterator[Row]:
    player = hc.step_through(hc.datasets.iris15())
    with tempfile.TemporaryDirectory() as folder:
        gif = Path(folder, "iris15.gif")
        ours = best_of(partial(player.save, gif), repeat=2)
        with Image.open(gif) as film:
            work = f"GIF of iris15, {film.n_frames} frames"
        for peer, animate in [
            ("`FuncAnimation`, with ordinary artists", with_ordinary_artists),
            ("`FuncAnimation`, given our own drawing code", with_our_drawing),
        ]:
            theirs = best_of(partial(animate, player, gif), repeat=1)
            yield Row(work, ours, peer, theirs, "twice as fast", 2 * ours <= theirs)
        for kind in ("html", "png", "svg", "pdf", "mp4", "md", "tex"):
            save = partial(player.save, gif.with_suffix(f".{kind}"))
            try:
                yield Row(f"iris15 as .{kind}", best_of(save, repeat=1))
            except hc.InputError as error:  # no ffmpeg
                print(error)
