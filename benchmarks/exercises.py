"""Worksheets for a large class, marking, and a move in a practice run."""

import tempfile
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from scipy.cluster.hierarchy import linkage

import hcteach as hc
from benchmarks.harness import Row, best_of
from hcteach.render.worksheets import write_worksheets
from hcteach.scenes.scene import Event


def measure() -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as folder:
        sheets = partial(write_worksheets, Path(folder, "sheets.html"), 300, overwrite=True)
        for work, job in {
            "5 points": sheets,
            "8 points, centroid, with a tie and an inversion": partial(
                sheets, n=8, linkage="centroid", tie=True, inversion=True
            ),
        }.items():
            took = best_of(job, repeat=1)
            yield Row(f"300 worksheets and keys, {work}", took, target="under 30 s", met=took < 30)

    for n in (6, 150, 3000):
        data = hc.datasets.blobs(2, n=n)
        assert data.values is not None
        answers = {
            "right": linkage(data.values, "average"),
            "wrong": linkage(data.values, "weighted"),
        }
        for kind, answer in answers.items():
            marking = partial(hc.check, data, answer)
            yield Row(f"Marking a {kind} answer, n = {n:,}", best_of(marking, 1 if n > 150 else 3))

    for data in (hc.datasets.five_objects(), hc.datasets.iris15()):
        wrong_pick = partial(hc.practice(data)._pass_on, Event("pick", "cell 0-1"))
        yield Row(
            f"Practice: from a click to the new picture, n = {len(data)}", best_of(wrong_pick)
        )
