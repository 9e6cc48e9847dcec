"""What holds for every scene: it fills the size that it is given, in the reader's language."""

from dataclasses import replace
from functools import partial

import numpy as np
import pytest
from scipy.spatial.distance import pdist

import hcteach as hc
from hcteach.drawing.marks import Box, Dot, HeatMap, Line, Size, Text
from hcteach.exercises.practice_run import PracticeRun
from hcteach.scenes.choosing import scene_of
from hcteach.scenes.facing_trees import TangleScene
from hcteach.scenes.fill_in import PracticeScene
from hcteach.scenes.playing import lay_out_run, record_run
from hcteach.scenes.side_by_side import ComparingScene
from hcteach.validity.indices import INDICES
from hcteach.validity.lineup import Lineup
from hcteach.validity.picks import choose
from hcteach.validity.scoreboard import Scoreboard
from tests.foreign import english_in


def points(n, columns=3):
    """Three known groups, with ties, and with no English of their own."""
    groups = np.arange(n) % 3
    values = np.random.default_rng(0).integers(0, 6, (n, columns)) + 4 * groups[:, None]
    return hc.from_points(values, groups=groups + 1, columns=list("XYZ")[:columns])


def played(data, linkage, size):
    return lay_out_run(record_run(data, linkage, "euclidean"), size=size).scene()


def compared(data, linkages, metrics, size):
    board = Scoreboard(Lineup(data, linkages, metrics), shuffles=3)
    return ComparingScene(board, 3, size=size).scene()


def tangled(data, size):
    left, right = hc.cluster(data, "single"), hc.cluster(data, "ward")
    return TangleScene(left, right, 3, size).scene(left, right)


def practised(answers, size):
    run = PracticeRun(points(5, 2), "average", "euclidean")
    for _ in range(answers):
        if run.question:
            run.show()
    if run.question:
        run.hint()
    return PracticeScene(run, held=None if answers else 0, size=size).scene()


def chosen(method, data, *arguments, size, index=None):
    return scene_of(method(data, *arguments, k_max=4), index, size)


MAPPED = hc.from_distances([[0, 1, 1, 4], [1, 0, 5, 4], [1, 5, 0, 3], [4, 4, 3, 0]])
SCENES = {
    "merging a line": partial(played, points(4, 1), "single"),
    "merging a matrix": partial(played, MAPPED, "centroid"),
    "merging fifteen": partial(played, points(15), "ward"),
    "merging a crowd": partial(played, points(200), "average"),
    "splitting a few": partial(played, points(6, 2), "diana"),
    "splitting twelve": partial(played, points(12), "diana"),
    "splitting a crowd": partial(played, points(40), "diana"),
    "comparing": partial(compared, points(30), ["single", "complete", "diana"], "euclidean"),
    "comparing metrics": partial(compared, points(8), ["ward", "single"], ["euclidean", "maximum"]),
    "comparing a matrix": partial(compared, MAPPED, ["ward", "single"], "euclidean"),
    "two small trees": partial(tangled, points(12)),
    "two large trees": partial(tangled, points(80)),
    "picking a pair": partial(practised, 0),
    "filling a row": partial(practised, 2),
    "finished": partial(practised, 99),
    "choosing": partial(chosen, choose, points(15)),
    "choosing by k-means": partial(chosen, choose, points(40), "kmeans"),
    "choosing with no gap": partial(
        chosen, choose, hc.from_distances(pdist(points(9).values, "cityblock"))
    ),
    "elbow": partial(chosen, hc.elbow, points(15)),
    "silhouette": partial(chosen, hc.silhouette, points(15)),
    "gap": partial(chosen, hc.gap, points(15)),
    "vote": partial(chosen, hc.vote, points(15)),
    "one index": partial(chosen, hc.vote, points(15), index="dunn"),
}
every_scene = pytest.mark.parametrize("make", SCENES.values(), ids=SCENES)


def marks_of(scene, panel):
    """The panel's own marks, and all that can be laid over it."""
    overlays = [*scene.details.values(), *scene.cuts.values()]
    return [*panel.marks, *(mark for each in overlays for mark in each.marks.get(panel.name, ()))]


def corners(mark):
    match mark:
        case Line(strokes):
            return [place for stroke in strokes for place in stroke]
        case Box(x, y, width, height):
            return [(x, y), (x + width, y + height)]
        case HeatMap(x, y, side):
            return [(x, y), (x + side, y + side)]
        case Dot(x, y) | Text(x, y):
            return [(x, y)]


@every_scene
@pytest.mark.parametrize("size", [Size(800, 360), Size(1024, 640), Size(1900, 850)])
def test_the_panels_fill_the_size_and_the_marks_stay_in_them(make, size):
    scene = make(size=size)
    for row in scene.rows:
        assert sum(panel.width for panel in row) == pytest.approx(size.width)
    assert sum(row[0].height for row in scene.rows) == pytest.approx(size.height)
    for panel in (panel for row in scene.rows for panel in row):
        for mark in marks_of(scene, panel):
            for x, y in corners(mark):
                assert -0.01 <= x <= panel.width + 0.01, (panel.name, mark)
                assert -0.01 <= y <= panel.height + 0.01, (panel.name, mark)


@every_scene
def test_a_size_changes_only_the_drawing(make):
    usual, large = make(size=None), make(size=Size(1900, 850))
    assert sum(panel.width for panel in usual.rows[0]) == pytest.approx(1100, abs=2)
    assert large.frames == usual.frames
    assert [replace(cut, marks={}) for cut in large.cuts.values()] == [
        replace(cut, marks={}) for cut in usual.cuts.values()
    ]


@every_scene
def test_every_word_is_translated(foreign, make):
    scene = make(size=Size(4000, 900))  # So much room that no name is shortened.
    said = [scene.title, scene.hint, *scene.remarks, *scene.jumps]
    said += [*scene.beats.values(), *scene.buttons.values()]
    said += [text for frame in scene.frames for text in (frame.caption, frame.label)]
    said += [text for detail in scene.details.values() for text in (detail.title, *detail.lines)]
    said += [cut.caption for cut in scene.cuts.values()]
    said += [repr(sheet.table) for sheet in scene.sheets]
    for panel in (panel for row in scene.rows for panel in row):
        said += [panel.says, panel.cut_line.note if panel.cut_line else ""]
        for mark in marks_of(scene, panel):
            said += [mark.says, getattr(mark, "text", "")]
    # What a user types in Python stays as it is, but for a capital at the start of a sentence.
    typed = ["Single single Complete complete Ward ward average euclidean maximum metric linkage"]
    typed += ["firstSEmax globalmax tibshirani", *INDICES]
    assert english_in(*said, apart_from=typed) == set()


def test_practice_and_k_means_colour_one_set_of_marks_from_a_table():
    scene = SCENES["choosing by k-means"](size=None)
    [table] = scene.colourings
    assert sum(mark.style in ("point", "speck") for mark in scene.rows[0][0].marks) == 40
    assert [len(set(table.at(frame.level))) for frame in scene.frames] == [1, 2, 3, 4]
    # Five points and the one cluster made so far: nothing stands in for the merges to come.
    assert len(SCENES["filling a row"](size=None).colourings[0].at(0)) == 6
