"""Reading an answer, in any of its forms, as a list of merges."""

import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from numbers import Integral, Real
from typing import Any

import numpy as np

from hcteach.clustering.history import Level
from hcteach.clustering.shape import Ints, with_own_rows
from hcteach.clustering.tree import Tree
from hcteach.data.dataset import Dataset
from hcteach.data.labels import positions
from hcteach.errors import InputError
from hcteach.exercises.written import Written, quoted, read_number
from hcteach.language import gettext, gettext_noop, ngettext, sentences

FORMS = {
    gettext_noop(
        "a list of merges: {example}"
    ): '[("A", "D", 1), ("B", "C", 4), ("AD", "BC", 6.5)]',
    gettext_noop("the words of a worksheet's key: {example}"): (
        '["A and D at 1", "B and C at 4", "AD and BC at 6.5"]'
    ),
    gettext_noop("the matrix that SciPy's or MATLAB's linkage returns"): "",
    gettext_noop("R's two results: {example}"): (
        '{"merge": [[-1, -4], [-2, -3], [1, 2]], "height": [1, 4, 6.5]}'
    ),
}
SEPARATORS = r"[\s,;+/&|\-–_∪(){}\[\]،]"
_IN_WORDS = re.compile(
    r"(?:(?:merge \d+:|\(\d+\)|\d+[.)]) (?!and ))?(?P<pair>.+) at (?:height )?(?P<height>.+?)\.?",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class WrittenMerge:
    """One line of an answer: the ids of two clusters, and the height as it was written."""

    step: int
    a: int
    b: int
    height: Written
    of_points: bool  # both are single points, so no earlier result went into the height


class Clusters:
    """The clusters that an answer has made so far.

    A student may call one "AD", "MI+TO", "{a, d}", ("A", "D") or "Ohio +11".
    """

    def __init__(self, data: Dataset) -> None:
        self.data = data
        self.members = {row: [row] for row in range(len(data))}
        self._holder = list(range(len(data)))
        self._made = len(data)
        self._rows = {label: row for row, label in enumerate(data.labels)}
        # "a" stands for A only if the data tells no two labels apart by their case.
        self._any_case = len({label.lower() for label in data.labels}) == len(data)
        if self._any_case:
            self._rows = {label.lower(): row for label, row in self._rows.items()}

    def name(self, cluster: int) -> str:
        return self.data.name_of(self.members[cluster])

    def merge(self, a: int, b: int) -> None:
        rows = self.members[self._made] = sorted(self.members.pop(a) + self.members.pop(b))
        for row in rows:
            self._holder[row] = self._made
        self._made += 1

    def find(self, given: object) -> int:
        """The id of the cluster that `given` names in full."""
        if isinstance(given, str | Real):
            text = self._folded(given)
            if text not in self._rows:
                shown = [c for c in self.members if self.name(c) == str(given).strip()]
                if len(shown) == 1:
                    return shown[0]
            rows = self._spelt_out(given)
        elif isinstance(given, Collection) and getattr(given, "shape", None) != ():
            rows = [row for part in given for row in self._member(part)]
        else:
            rows = []
        if not rows:
            raise self._unknown(given)
        cluster = self._holder[rows[0]]
        if sorted(rows) != self.members[cluster]:
            raise InputError(
                gettext(
                    "There is no cluster {given} at that step: the merges before it leave {names}.",
                    given=quoted(given),
                    names=self._listed(),
                ),
                gettext("Name a cluster by all of its points."),
            )
        return cluster

    def _member(self, part: object) -> list[int]:
        """Inside a tuple, a whole number is a row counted from 0, as in `level.merged`."""
        if isinstance(part, Integral) and 0 <= int(part) < len(self.data):
            return [int(part)]
        if isinstance(part, str):
            return self._spelt_out(part)
        raise self._unknown(part)

    def _spelt_out(self, given: object) -> list[int]:
        text = self._folded(given)
        if text in self._rows:
            return [self._rows[text]]
        rows = []
        for found in self._pieces.finditer(text):
            if found["other"]:
                raise self._unknown(given)
            if found["label"]:
                rows.append(self._rows[found["label"]])
        return rows

    @cached_property
    def _pieces(self) -> re.Pattern[str]:
        labels = "|".join(map(re.escape, sorted(self._rows, key=len, reverse=True)))
        return re.compile(f"(?P<label>{labels})|{SEPARATORS}|(?P<other>.)", re.DOTALL)

    def _folded(self, given: object) -> str:
        if isinstance(given, Real) and (given < -1e18 or not given < 1e18):
            raise self._unknown(given)
        text = str(given).strip() if isinstance(given, str) else str(given).removesuffix(".0")
        return text.lower() if self._any_case else text

    def _listed(self) -> str:
        in_order = sorted(self.members, key=lambda cluster: self.members[cluster][0])
        return ", ".join(map(self.name, in_order[:12])) + (", …" if len(in_order) > 12 else "")

    def _unknown(self, given: object) -> InputError:
        return InputError(
            gettext(
                "{given} names no cluster. The clusters at that step are {names}.",
                given=quoted(given),
                names=self._listed(),
            )
        )


def read_answer(answer: object, data: Dataset) -> list[WrittenMerge]:
    """The merges of an answer, which may stop before the end.

    >>> from hcteach.data.datasets import line
    >>> answer = [("a", "d", "1"), ("C", "D+A", "4,5")]
    >>> [(m.a, m.b, m.height.value) for m in read_answer(answer, line())]
    [(0, 3, 1.0), (2, 4, 4.5)]
    """
    n = len(data)
    rows, by_id = _rows(answer, data)
    if len(rows) > n - 1:
        raise InputError(
            ngettext(
                "The answer has too many merges: {n} point needs {merges}.",
                "The answer has too many merges: {n} points need {merges}.",
                n,
                merges=n - 1,
            ),
            gettext("Check that the answer belongs to this data."),
        )
    clusters = Clusters(data)
    merges = []
    for step, (first, second, height) in enumerate(rows, start=1):
        try:
            a, b = (_alive(x, clusters) if by_id else clusters.find(x) for x in (first, second))
            if a == b:
                name = clusters.name(a)
                raise InputError(gettext("{cluster} cannot merge with itself.", cluster=name))
            merges.append(WrittenMerge(step, a, b, read_number(height), max(a, b) < n))
        except InputError as error:
            where = gettext("Look at merge {step} of the answer.", step=step)
            raise _unreadable(sentences(where, error.cause), error.advice) from None
        clusters.merge(a, b)
    return merges


def _unreadable(cause: str, advice: str = "") -> InputError:
    """The error for an answer in no known form. It lists the forms."""
    forms = [gettext(form, example=example) for form, example in FORMS.items()]
    choices = "\n  ".join([gettext("Give the answer in one of these forms:"), *forms])
    return InputError(cause, "\n".join(filter(None, [advice, choices])))


def _rows(answer: Any, data: Dataset) -> tuple[list[list[Any]], bool]:
    """Rows of (cluster, cluster, height), and whether the clusters are SciPy's ids."""
    n = len(data)
    if isinstance(answer, Tree):
        return _relabelled(answer.data, answer.children, answer.heights.tolist(), data), True
    if isinstance(answer, Mapping) and {"merge", "height"} <= answer.keys():
        return _numbered(_side_by_side(answer["merge"], answer["height"]), n), True
    if hasattr(answer, "merge") and hasattr(answer, "height") and not hasattr(answer, "columns"):
        return _numbered(_side_by_side(answer.merge, answer.height), n), True
    if isinstance(answer, str) and re.search(r"\sat\s", answer, re.IGNORECASE):
        lines = re.sub(r"(?i)( at .+?)[,;] ", r"\1\n", answer).splitlines()
        answer = [line for line in lines if line.strip()]
    # One more than the levels of the data is enough to see that an answer is too long.
    items = _listed(islice(answer, n + 1) if isinstance(answer, Iterator) else answer)
    if items is None:
        raise _unreadable(
            gettext("{given} is not an answer that I can read.", given=quoted(answer))
        )
    if items and all(isinstance(item, Level) for item in items):
        return _of_levels(items, data), True
    if len(items) == 2 and _is_merge_table(items[0]):
        return _numbered(_side_by_side(*items), n), True
    rows = [_of_words(x, data) if isinstance(x, str) else _listed(x) or [] for x in items]
    if rows and all(len(row) == 4 and _all_numbers(row) for row in rows):
        return [row[:3] for row in rows], True
    for step, (row, item) in enumerate(zip(rows, items, strict=True), start=1):
        if len(row) != 3:
            raise _unreadable(
                gettext(
                    "Merge {step} of the answer is {given}, but a merge is two clusters and a "
                    "height.",
                    step=step,
                    given=quoted(item),
                )
            )
    if rows and all(_all_numbers(row[:2]) for row in rows) and not _are_names(rows, n):
        return _numbered(rows, n), True
    if any(isinstance(cluster, Real) for row in rows for cluster in row[:2]):
        # If 3 is the point called 3, then (1, 2) holds names too, and not rows.
        rows = [[_as_names(a), _as_names(b), height] for a, b, height in rows]
    return rows, False


def _of_words(text: str, data: Dataset) -> list[Any]:
    """The two clusters and the height in "2. A and C at 3", or nothing if it has another form."""
    if found := _IN_WORDS.fullmatch(" ".join(text.split())):
        pair = found["pair"]
        # The "and" of Trinidad and Tobago joins no clusters.
        labels = [re.escape(label) for label in data.labels if " and " in label.lower()]
        for word in re.finditer("|".join([*labels, "( and )"]), pair, re.IGNORECASE):
            if word[1]:
                return [pair[: word.start()], pair[word.end() :], found["height"]]
    return []


def _of_levels(levels: Sequence[Level], data: Dataset) -> list[list[Any]]:
    levels = [level for level in levels if level.step]
    for step, level in enumerate(levels, start=1):
        if level.step != step:
            raise InputError(
                f"Level {step} is missing from the answer. A generator gives each level only once.",
                "Give a new hc.agglomerate(...), or keep its levels with list(...).",
            )
    if not levels:
        return []
    pairs = np.array([level.merged_ids for level in levels])
    return _relabelled(levels[0].history.data, pairs, [level.height for level in levels], data)


def _relabelled(own: Dataset, pairs: Ints, heights: list[Any], data: Dataset) -> list[list[Any]]:
    """The merges of a run on `own`, whose points may stand in another order than the data's."""
    if len(own) != len(data):
        raise InputError(
            f"The answer clusters {len(own):,} points, and the data has {len(data):,}.",
            "Check that the answer belongs to this data.",
        )
    if set(own.labels) == set(data.labels):
        pairs = with_own_rows(pairs, positions(own.labels, data.labels, "point"))
    return [[*pair, height] for pair, height in zip(pairs.tolist(), heights, strict=True)]


def _as_names(cluster: object) -> object:
    parts = _listed(cluster)
    return cluster if parts is None else [quoted(x) if isinstance(x, Real) else x for x in parts]


def _are_names(rows: list[list[Any]], n: int) -> bool:
    """Points may be named by numbers. But only ids are negative, or each used exactly once."""
    used = sorted(x for row in rows for x in row[:2])
    return used[0] >= 0 and used not in (list(range(2 * n - 2)), list(range(1, 2 * n - 1)))


def _numbered(rows: list[list[Any]], n: int) -> list[list[Any]]:
    """SciPy's ids, from R's (points are negative), MATLAB's (from 1) or scikit-learn's."""
    least = min((x for row in rows for x in row[:2]), default=0)

    def convert(x: float) -> float:
        if least < 0:
            return -1 if x == 0 or x < -n else -x - 1 if x < 0 else n + x - 1
        return x - 1 if least > 0 and len(rows) == n - 1 else x

    return [[convert(a), convert(b), height] for a, b, height in rows]


def _side_by_side(merge: object, height: object) -> list[list[Any]]:
    pairs, heights = _listed(merge) or [], _listed(height)
    if heights is None:
        heights = [height]  # R has no scalars, so its JSON writes a lone height without brackets.
    if not _is_merge_table(pairs) or len(pairs) != len(heights):
        raise _unreadable(
            gettext(
                "R's merge needs two numbers in each row, and height needs one number for each "
                "row of merge."
            )
        )
    return [[*(_listed(pair) or []), h] for pair, h in zip(pairs, heights, strict=True)]


def _is_merge_table(given: object) -> bool:
    pairs = [_listed(pair) or [] for pair in _listed(given) or []]
    return bool(pairs) and all(len(pair) == 2 and _all_numbers(pair) for pair in pairs)


def _alive(given: Any, clusters: Clusters) -> int:
    if given not in clusters.members:
        raise InputError(
            gettext("A number stands for a cluster that does not exist at that step."),
            ngettext(
                "Check that the answer belongs to this data, which has {n} point.",
                "Check that the answer belongs to this data, which has {n} points.",
                len(clusters.data),
            ),
        )
    return int(given)


def _all_numbers(row: Sequence[object]) -> bool:
    return all(isinstance(x, Real) and not isinstance(x, bool) for x in row)


def _listed(given: Any) -> list[Any] | None:
    """The items of a list, a tuple, an array or a table, or None for anything else."""
    if hasattr(given, "to_numpy"):
        given = given.to_numpy()
    if isinstance(given, np.ndarray):
        return list(np.asarray(given)) if given.ndim else None
    if isinstance(given, Sequence | Iterator) and not isinstance(given, str | bytes):
        return list(given)
    return None
