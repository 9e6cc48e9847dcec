import random
import re

import numpy as np
import pandas as pd
import pytest
from scipy.cluster.hierarchy import linkage
from sklearn.cluster import AgglomerativeClustering

import hcteach as hc

LINE = hc.datasets.line()
SCIPY = linkage(LINE.values, "average")
MERGE, HEIGHT = [[-1, -4], [-2, -3], [1, 2]], [1, 4, 6.5]
FORMS = {
    "names": [("A", "D", 1), ("B", "C", 4), ("AD", "BC", 6.5)],
    "loosely typed": [["d", " a", "1,0"], ["C", "{B}", "4"], ["C + B", "(D, A)", "13/2"]],
    "tuples of names": [("A", "D", 1), ("B", "C", 4), (("A", "D"), {"B", "C"}, 6.5)],
    "rows": [((0,), (3,), 1), ((1,), (2,), 4), ((0, 3), (1, 2), 6.5)],
    "a key's words": ["A and D at 1", "B and C at 4", "AD and BC at 6.5"],
    "a key's list": "1. A and D at 1\n 2. B and C at 4\n\n3. AD and BC at 6,5\n",
    "a key's other way": "(1) A and D at 1, (2) B and C at 4, (3) AD and BC at 6.5.",
    "a sheet's words": ["Merge 1: a and d at height 1", ("B", "C", 4), "A, D AND B, C AT 6 1/2"],
    "scipy": SCIPY,
    "scipy as lists": SCIPY.tolist(),
    "scipy as a frame": pd.DataFrame(SCIPY),
    "scipy without sizes": SCIPY[:, :3],
    "matlab": SCIPY[:, :3] + [1, 1, 0],
    "r": {"merge": MERGE, "height": HEIGHT, "order": [1, 4, 2, 3]},
    "r as a pair": (np.array(MERGE), np.array(HEIGHT)),
    "r side by side": np.c_[MERGE, HEIGHT],
    "to_r": hc.cluster(LINE).to_r(),
    "tree": hc.cluster(LINE),
    "levels": list(hc.agglomerate(LINE)),
}


@pytest.mark.parametrize("form", FORMS)
def test_every_form_of_one_answer(form):
    assert hc.check(LINE, FORMS[form]).correct
    assert hc.check(LINE, FORMS[form], "complete").step == 3


def test_a_generator_of_levels_and_scikit_learns_results():
    assert hc.check(LINE, hc.agglomerate(LINE))
    model = AgglomerativeClustering(linkage="average", compute_distances=True).fit(LINE.values)
    assert hc.check(LINE, (model.children_, model.distances_))


def test_three_points_tell_two_merges_from_rs_two_results():
    assert hc.check([0, 2, 10], ([[-1, -2], [-3, 1]], [2, 9]))
    assert hc.check([0, 2, 10], [("A", "B", 2), ("AB", "C", 9)])
    assert hc.check([0, 2], {"merge": [[-1, -2]], "height": 2})


@pytest.mark.parametrize("pair", ["MI+TO", "MI/TO", "to, mi", "MITO", "MI +1", ("MI", "TO")])
def test_clusters_of_longer_names(pair):
    answer = [("MI", "TO", 138), ("NA", "RM", 219), ("BA", "NA RM", 255)]
    answer += [("FI", "BA-NA-RM", 268), (pair, "BA +3", 295)]
    assert hc.check(hc.datasets.italian_cities(), answer, "single")


@pytest.mark.parametrize(
    "labels",
    [
        ["New York", "York", "New", "a+b"],
        ["Trinidad and Tobago", "at", "Man at Work", "Rock and Roll"],
        ["a", "A", "b", "B"],
        [28, 16, 2, 8],
        ["علی", "Ş", "İ", "ı"],
    ],
)
def test_awkward_labels(labels):
    a, b, c, d = labels
    answer = [(a, d, 1), (b, c, 4), (f"{a}, {d}", f"{b}, {c}", 6.5)]
    assert hc.check(hc.from_points([10, 1, 5, 9], labels=labels), answer)
    in_words = [f"{first} and {second} at {height}" for first, second, height in answer]
    assert hc.check(hc.from_points([10, 1, 5, 9], labels=labels), in_words)


@pytest.mark.parametrize(
    ("answer", "says"),
    [
        (None, "not an answer"),
        ("A D 1", "not an answer"),
        ([("A", "D")], "two clusters and a height"),
        (["A with D at 1"], "two clusters and a height"),
        ("A and X at 1", '"X" names no cluster'),
        ([("A", "X", 1)], '"X" names no cluster'),
        ([("A", "A", 1)], "with itself"),
        ([("A", "D", 1), ("A", "C", 4)], "leave AD, B, C"),
        ([("A", "D", "one")], "not a number"),
        ([[0, 9, 1, 2]], "does not exist"),
        ([[0, 3, 1, 2], [0, 1, 4, 2]], "does not exist"),
        ({"merge": MERGE, "height": [1]}, "one number for each"),
    ],
)
def test_a_malformed_answer_says_what_was_expected(answer, says):
    with pytest.raises(hc.InputError, match=re.escape(says)) as raised:
        hc.check(LINE, answer)
    assert '[("A", "D", 1)' in str(raised.value)


def test_an_answer_to_other_data():
    with pytest.raises(hc.InputError, match="4 points need 3"):
        hc.check(LINE, linkage(np.c_[range(6)]))


def test_nothing_typed_is_run(tmp_path):
    code = f"open({str(tmp_path / 'ran')!r}, 'w')"
    for answer in (code, [(code, "D", 1)], [("A", "D", code)]):
        with pytest.raises(hc.InputError):
            hc.check(LINE, answer)
    assert list(tmp_path.iterdir()) == []


def test_fuzz_gives_a_verdict_or_an_input_error():
    chance = random.Random(0)
    atoms = [*"ABCDx+,/ .-(√½۴e", "AD", "BC", "", None, True, b"A", 1j, {}, (), np.array(1.0)]
    atoms += [*range(-5, 8), 0.5, 1e308, -1e308, 5e-324, np.nan, np.inf, 10**400, np.int8(-128)]

    def anything(depth=2):
        if chance.random() < 0.2:
            return "".join(chance.choices("0123456789ABCD+-,./e√ ", k=chance.randrange(6)))
        if depth and chance.random() < 0.3:
            return [anything(depth - 1) for _ in range(chance.randrange(5))]
        return chance.choice(atoms)

    def mutated(thing):
        if chance.random() < 0.07:
            return anything()
        if isinstance(thing, dict):
            return {key: mutated(part) for key, part in thing.items()}
        return [mutated(part) for part in thing] if isinstance(thing, list | tuple) else thing

    starts = [FORMS["names"], FORMS["rows"], SCIPY.tolist(), FORMS["r"], FORMS["matlab"].tolist()]
    outcomes = set()
    for _ in range(3000):
        rule = chance.choice(["single", "average", "ward"])
        try:
            verdict = hc.check(LINE, mutated(chance.choice(starts)), rule)
            outcomes.add(str(verdict).split()[0])
        except hc.InputError:
            outcomes.add("refused")
    assert outcomes == {"Correct:", "Wrong", "Unfinished", "refused"}
