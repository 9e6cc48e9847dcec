"""No caption, explanation or handout keeps a word of English in another language."""

from itertools import combinations

import numpy as np
import pytest

import hcteach as hc
from hcteach.clustering.divisive import Division
from hcteach.clustering.linkages import LINKAGES
from hcteach.clustering.metrics import METRICS, prepare
from hcteach.clustering.runs import record, run_on
from hcteach.narration.handout import handout
from hcteach.narration.narrator import Narrator
from hcteach.narration.parting import all_partings, first_parting
from hcteach.narration.split_narrator import SplitNarrator
from hcteach.validity.agreement import fingerprints
from tests.foreign import Foreign, english_in

TIES, INVERSION = [0, 1, 2, 3, 10, 11], [(0, 0), (2, 0), (1, 1.8), (9, 9)]
NOT_EUCLIDEAN = hc.from_distances([1, 1, 5])
OWN = [lambda t: t.d_ac / 9, lambda a, b: abs(a.sum() - b.sum()), lambda distances: distances.max()]


def told(history):
    narrator = Narrator(history)
    steps = range(1, narrator.n)
    sections = [narrator.section(step, explain=True, largest=8) for step in (0, *steps)]
    captions = [*map(narrator.caption, steps), *map(narrator.find, steps)]
    return [*narrator.preface(8), *captions, *map(str, [*sections, narrator.explain(0, 0)])]


@pytest.mark.parametrize("linkage", [*LINKAGES, *OWN])
def test_every_linkage(foreign, linkage):
    sets = [TIES, INVERSION, range(40), *([NOT_EUCLIDEAN] if linkage in LINKAGES else [])]
    for data in sets:
        assert english_in(*told(record(data, linkage))) == set()
    assert english_in(*told(record(TIES, "single", choose={1: ("B", "C")}))) == set()


@pytest.mark.parametrize("metric", METRICS)
@pytest.mark.parametrize("columns", [2, 10])
def test_every_metric(foreign, metric, columns):
    values = np.random.default_rng(0).normal(size=(12, columns))
    if metric in ("hamming", "matching", "jaccard"):
        values = (values > 0) * 1
    narrator = Narrator(record(values, metric=metric))
    cells = [str(narrator.explain(a, b)) for a, b in combinations(range(12), 2)]
    assert english_in(narrator.opening(), *cells) == set()


def test_categories_and_gaps(foreign):
    animals = hc.datasets.animals()
    own = [*animals.labels, *animals.columns, *map(str, animals.categories.values())]
    cells = Narrator(record(animals, metric="gower")).new_cells(0)
    assert english_in(*map(str, cells), apart_from=own) == set()


@pytest.mark.parametrize("data", [TIES, [0, 6, 10, 15], [1, 1, 1], range(70)])
def test_diana(foreign, data):
    division = Division(*prepare(data))
    narrator = SplitNarrator(division)
    said = [narrator.opening(), *narrator.remarks(), narrator.distance(0, 1)]
    for level in division.levels[1:]:
        said += [narrator.caption(level.step), level.explain()]
        for shown in map(narrator.round, level.moves[:3]):
            said += [narrator.move(shown), narrator.averages(shown, 0)]
    assert english_in(*map(str, said)) == set()


@pytest.mark.parametrize("method", ["ward", "diana"])
def test_a_handout(foreign, method):
    sections = handout(run_on(*prepare(TIES), method), k=3)
    assert english_in(*map(str, sections)) == set()


@pytest.mark.parametrize("data", [[10, 1, 5, 9], [0, 1, 3, 20, 22.5], [0, 6, 10, 15], [0, 1, 9]])
def test_partings(foreign, data):
    methods = ["single", "complete", "average", "diana"]
    runs = {name.upper(): run_on(*prepare(data), name) for name in methods}
    found = all_partings(runs, fingerprints({name: run.tree for name, run in runs.items()}))
    found += [first_parting({a: runs[a], b: runs[b]}) for a, b in combinations(runs, 2)]
    assert english_in(*map(str, found)) == set()


def test_a_narrator_keeps_no_words_of_an_earlier_language(monkeypatch):
    narrator = Narrator(record(TIES))
    assert "Euclidean" in str(narrator.explain(0, 1))
    monkeypatch.setattr("hcteach.language.catalogue", Foreign())
    assert english_in(str(narrator.explain(0, 1))) == set()
