"""Choosing k, beside R's NbClust and clusGap. R is used if `Rscript` is on the PATH."""

import shutil
import subprocess
import tempfile
import tracemalloc
from collections.abc import Iterator
from pathlib import Path

import numpy as np

import hcteach as hc
from benchmarks.harness import Row, best_of
from hcteach.clustering.kmeans import best_runs
from hcteach.clustering.partition import centres_and_offsets
from hcteach.data.dataset import Array
from hcteach.validity.gap import RULES

R_SECONDS = 60  # NbClust at n = 500 takes minutes. It is stopped, and the figure is a lower bound.
NOISE_SEEDS = 100

NBCLUST = """
pdf(NULL); library(NbClust)
took <- system.time(capture.output(
  NbClust(x, min.nc = 2, max.nc = 10, method = "ward.D2", index = "alllong")))
cat(took[["elapsed"]])
"""
CLUSGAP = """
library(cluster)
cat(min(replicate(3, system.time(
  clusGap(x, kmeans, K.max = 10, B = 50, d.power = 2, nstart = 25, verbose = FALSE))[["elapsed"]])))
"""
KMEANS = """
set.seed(1)
sets <- split.data.frame(x, (seq_len(nrow(x)) - 1) %/% 50)
sums <- function(s) sapply(2:10, function(k) kmeans(s, k, nstart = 25)$tot.withinss)
cat(mean(sapply(sets, sums)))
"""


def in_r(script: str, x: Array, peer: str) -> tuple[str, float | None]:
    """What to call the peer, and the number that the script prints for the table x."""
    if not (rscript := shutil.which("Rscript")):
        return f"{peer}: R is not installed", None
    with tempfile.TemporaryDirectory() as folder:
        np.savetxt(Path(folder, "x.txt"), x)
        Path(folder, "run.R").write_text(f'x <- as.matrix(read.table("x.txt"))\n{script}')
        try:
            done = subprocess.run(
                [rscript, "run.R"], cwd=folder, capture_output=True, text=True, timeout=R_SECONDS
            )
        except subprocess.TimeoutExpired:
            return f"{peer}, stopped unfinished", R_SECONDS
    if done.returncode:
        missing = "there is no package" in done.stderr
        return f"{peer}: {'the package is not installed' if missing else 'R failed'}", None
    return peer, float(done.stdout)


def race(work: str, ours: float, peer: tuple[str, float | None], times: int) -> Row:
    name, theirs = peer
    met = None if theirs is None else theirs >= times * ours
    return Row(work, ours, name, theirs, f"{times} times as fast", met)


def as_good(work: str, ours: float, sets: Array) -> Row:
    name, theirs = in_r(KMEANS, np.vstack(list(sets)), "R's kmeans, 25 starts")
    met = None if theirs is None else ours <= theirs * 1.001
    return Row(
        f"mean sum of squares, k = 2..10, {work}", ours, name, theirs, "as low, to 0.1%", met, ""
    )


def points(n: int) -> Array:
    """Three overlapping clouds in four columns."""
    random = np.random.default_rng(n)
    return random.normal(size=(n, 4)) + 3 * random.normal(size=(3, 4))[np.arange(n) % 3]


def measure() -> Iterator[Row]:
    for x, times in ((hc.datasets.iris().values, 20), (points(500), 50)):
        ours = best_of(lambda x=x: hc.vote(x))
        yield race(
            f"30 indices, Ward, k = 2..10, n = {len(x)}", ours, in_r(NBCLUST, x, "NbClust"), times
        )

    arrests = hc.datasets.usarrests().standardized().values
    ours = best_of(lambda: hc.gap(arrests, "kmeans"))
    work = "gap, k-means, USArrests, 25 starts, 50 references"
    yield race(work, ours, in_r(CLUSGAP, arrests, "clusGap"), 2)

    sums = [hc.kmeans(arrests, k, seed=s).sum_of_squares for s in range(30) for k in range(2, 11)]
    yield as_good("USArrests, 30 seeds", float(np.mean(sums)), np.stack([arrests] * 30))
    noise = np.random.default_rng(0).random((50, 50, 4)) * [6, 4, 3, 2]
    sums = [
        np.square(centres_and_offsets(x, row + 1)[1]).sum()
        for rows in best_runs(noise, range(2, 11), np.random.default_rng(1), quick=True)
        for x, row in zip(noise, rows, strict=True)
    ]
    yield as_good("50 reference samples", float(np.mean(sums)), noise)

    large = points(3000)
    took = best_of(lambda: hc.vote(large), repeat=1)
    tracemalloc.start()  # in a run of its own, because tracing is slow
    hc.vote(large)
    peak = tracemalloc.get_traced_memory()[1] / 1e9
    tracemalloc.stop()
    yield Row("30 indices, Ward, n = 3,000", took, target="under 30 s", met=took < 30)
    yield Row("the same, peak memory allocated", peak, target="under 2 GB", met=peak < 2, unit="GB")
    many = points(20_000)
    yield Row("CLARA, k = 3, n = 20,000", best_of(lambda: hc.clara(many, 3)))

    for method in ("ward", "kmeans"):
        picks = [
            hc.gap(np.random.default_rng(seed).random((50, 2)), method, seed=seed).picks
            for seed in range(NOISE_SEEDS)
        ]
        for rule in RULES:
            share = 100 * np.mean([pick[rule] == 1 for pick in picks])
            work = f"gap gives 1 on {NOISE_SEEDS} squares of 50 uniform points: {method}, {rule}"
            yield Row(work, float(share), unit="%")
