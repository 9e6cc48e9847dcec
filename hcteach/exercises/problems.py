"""Small whole-number problems, fit for pencil and paper.

A seed must give the same problem for ever, so nothing here may change: not the ranges, not the
order of the draws, not the tests that a draw must pass. The numbers come from a hash, which no
version of Python or NumPy can alter, and every test has a margin far above rounding noise.
"""

import hashlib
import math
import struct
import unicodedata
from dataclasses import dataclass
from itertools import combinations
from numbers import Integral, Real

import numpy as np

from hcteach import limits
from hcteach.clustering.agglomerative import merges
from hcteach.clustering.linkages import LINKAGES, Linkage, LinkageLike
from hcteach.clustering.metrics import EUCLIDEAN
from hcteach.clustering.own_linkage import as_linkage
from hcteach.clustering.pairwise import distance_matrix
from hcteach.clustering.shape import Ints
from hcteach.data.dataset import Dataset
from hcteach.data.labels import default_labels
from hcteach.errors import Choice, InputError, look_up, whole_number
from hcteach.exercises.marking import Exercise
from hcteach.language import gettext, ngettext, sentences
from hcteach.tables import Table, Tabular

MOST_DRAWS = 10_000
FORMS = {"matrix": "matrix", "points": "points", "line": "line"}
# Numbers that are not tied differ by this much, so two decimals always tell them apart. It is
# far from every simple fraction, so no difference can fall on it.
MARGIN = math.pi / 60
TIED = 1e-7


@dataclass(frozen=True, repr=False)
class Problem(Exercise, Tabular):
    """An exercise to work by hand, with the seed and the options that made it."""

    seed: str
    tie: bool = False
    form: str | None = None
    inversion: bool = False
    separates: bool = False

    @property
    def call(self) -> str:
        """The Python that makes this problem again.

        >>> print(problem("Week 3", separates=True).call)
        hc.problem(seed='week 3', n=5, linkage='average', form='matrix', separates=True)
        """
        # Print hides loose accents and reorders right-to-left text, so those are spelled in codes.
        legible = not any(unicodedata.bidirectional(c) in ("R", "AL", "NSM") for c in self.seed)
        seed = repr(self.seed) if legible else ascii(self.seed)
        asked = {"tie": self.tie, "inversion": self.inversion, "separates": self.separates}
        flags = "".join(f", {name}=True" for name, wanted in asked.items() if wanted)
        return (
            f"hc.problem(seed={seed}, n={len(self.data)}, linkage={self.linkage.name!r}, "
            f"form={self.form!r}{flags})"
        )

    @property
    def task(self) -> str:
        if self.data.values is None:
            task = ngettext(
                "Cluster this {n} point with {linkage}.",
                "Cluster these {n} points with {linkage}.",
                len(self.data),
                linkage=self.linkage.title,
            )
        else:
            task = ngettext(
                "Cluster this {n} point with {linkage} and Euclidean distance.",
                "Cluster these {n} points with {linkage} and Euclidean distance.",
                len(self.data),
                linkage=self.linkage.title,
            )
        ties = gettext("If two pairs tie, take either.") if self.tie else ""
        return sentences(task, gettext("Give each merge and its height."), ties)

    def table(self) -> Table:
        given = self.data.table()
        return Table(given.header, given.rows, self.task)


def problem(
    seed: int | str = 0,
    n: int = 5,
    linkage: LinkageLike = "average",
    *,
    form: str | None = None,
    tie: bool = False,
    inversion: bool = False,
    separates: bool = False,
) -> Problem:
    """A problem of `n` points. The seed is a whole number or any text, such as a student's id.

    `form` is "matrix", "points" (in the plane) or "line". By default, the linkages that work
    with centres get points, and the others a matrix. There is no tie and no inversion unless
    you ask for one. With `separates`, single and complete linkage give different trees.

    >>> problem(seed=7, n=4)
    Cluster these 4 points with average linkage. Give each merge and its height.
        A   B   C   D
    A   0  12  13  15
    B  12   0   9   5
    C  13   9   0   8
    D  15   5   8   0
    """
    n = whole_number(n, "n", 3, limits.PROBLEM_POINTS)
    rule = as_linkage(linkage)
    form = look_up(form or ("points" if rule.squared else "matrix"), FORMS, "form")
    _refuse_the_impossible(n, rule, form, inversion, separates)
    text, tie, inversion = seed_text(seed), bool(tie), bool(inversion)
    for attempt in range(MOST_DRAWS):
        data = _draw(f"{text}|{n}|{form}|{attempt}", n, form, rule.squared, inversion)
        if data is None or _fair_tree(data, rule, int(tie), inversion) is None:
            continue
        if not separates or _separates(data, tie):
            return Problem(data, rule, text, tie, form, inversion, bool(separates))
    raise InputError(
        ngettext(
            "No problem of {n} point with all that you asked for turned up in {draws} draws.",
            "No problem of {n} points with all that you asked for turned up in {draws} draws.",
            n,
            draws=MOST_DRAWS,
        ),
        gettext("Ask for less at once, or try another number of points or another form."),
    )


def seed_text(seed: object) -> str:
    """One spelling for each seed, so that a student may type an id as it comes.

    >>> {seed_text(seed) for seed in (407, 407.0, " 407 ", "۴۰۷")}, seed_text("S12")
    ({'407'}, 's12')
    """
    if isinstance(seed, Integral) or (isinstance(seed, Real) and float(seed).is_integer()):
        return str(int(seed))  # type: ignore[call-overload]
    if not isinstance(seed, str):
        raise InputError(f"A seed is a whole number or text, such as a student's id, not {seed!r}.")
    text = " ".join(unicodedata.normalize("NFKC", seed).casefold().split())
    return "".join(str(unicodedata.decimal(letter, letter)) for letter in text)


def _refuse_the_impossible(
    n: int, rule: Linkage, form: str, inversion: bool, separates: bool
) -> None:
    if not rule.built_in:
        raise InputError(f"Problems are made for the built-in linkages: {', '.join(LINKAGES)}.")
    if inversion and rule.name not in ("centroid", "median"):
        raise InputError(
            gettext(
                "Under {linkage} a merge is never lower than the one before, so no problem has an "
                "inversion.",
                linkage=rule.title,
            ),
            "",
            Choice(gettext("Use centroid linkage"), {"linkage": "centroid"}),
            Choice(gettext("Use median linkage"), {"linkage": "median"}),
        )
    if inversion and form == "line":
        raise InputError(
            gettext(
                "On a line, merging moves a centre away from all the other clusters, so no problem "
                "has an inversion."
            ),
            "",
            Choice(gettext("Use points in the plane"), {"form": "points"}),
            Choice(gettext("Use a matrix"), {"form": "matrix"}),
        )
    if separates and n == 3:
        raise InputError(
            gettext(
                "The first merge is the same under every linkage, and with 3 points it decides the "
                "tree."
            ),
            gettext("To separate single from complete takes 4 points or more."),
            Choice(gettext("Use 4 points"), {"n": 4}),
        )


def _draw(key: str, n: int, form: str, squared: bool, inversion: bool) -> Dataset | None:
    """Whole numbers that depend on the key alone, or None if they make no fair problem."""
    digest = hashlib.shake_256(key.encode(errors="surrogatepass")).digest(12 * n)
    draws = np.array(struct.unpack(f">{3 * n}I", digest), dtype=np.int64).reshape(n, 3)
    labels = default_labels(n)
    if form == "points":
        plane = draws[:, :2] % (2 * n + 3)
        if inversion:
            plane = _with_a_triangle(plane, draws[:, 2])
        distinct = len(set(map(tuple, plane.tolist()))) == n
        return Dataset(labels, plane.astype(float), columns=("x", "y")) if distinct else None

    # Centres mean something only if real points have these distances, as those on a line do.
    if form == "line" or (squared and not inversion):
        line = draws[:, :1] % (n * n + 10)
        if len(set(line.ravel().tolist())) < n:
            return None
        if form == "line":
            return Dataset(labels, line.astype(float), columns=("x",))
        return Dataset(labels, distances=np.abs(line - line.T).astype(float))

    # The distances of hidden points in space. Rounding them up keeps the triangle inequality.
    hidden = draws % (n * n // 2 + 8)
    lift = n**3 + 30 if squared else 0
    matrix = 1 + np.floor(np.sqrt(np.square(hidden[:, None] - hidden).sum(axis=2) + lift))
    np.fill_diagonal(matrix, 0)
    if squared:
        gram = matrix[0, 1:, None] ** 2 + matrix[0, 1:] ** 2 - matrix[1:, 1:] ** 2
        if np.linalg.eigvalsh(gram)[0] < MARGIN:
            return None
    return Dataset(labels, distances=matrix)


def _with_a_triangle(plane: Ints, draws: Ints) -> Ints:
    """Three of the points moved into a nearly equilateral triangle: the shape that inverts."""
    a, b, c = np.argsort(draws, kind="stable")[:3]
    side = np.array([3 + draws[a] % 4, draws[b] % 7 - 3])
    upright = np.array([-side[1], side[0]])
    plane[b] = plane[a] + side
    plane[c] = plane[a] + (8 * side + 15 * upright + draws[c] % 16) // 16
    plane -= np.minimum(plane.min(axis=0), 0)
    return plane


def _fair_tree(data: Dataset, rule: Linkage, ties: int, inversion: bool) -> set[object] | None:
    """The tree's clusters, if it has the ties and the inversion asked for, and no close call."""
    distances = distance_matrix(data, EUCLIDEAN)
    members = [frozenset({row}) for row in range(len(data))]
    cells = {pair: distances.item(pair) for pair in combinations(range(len(data)), 2)}
    inverted, before = False, 0.0
    # Thousands of draws may be tried, so this reads the loop itself and builds no levels.
    for (a, b), height, rival, new_row, columns in merges(distances, rule, "pencil", {}):
        gaps = sorted(cell - height for cell in cells.values() if cell - height < MARGIN)[1:]
        ties -= len(gaps)
        drop, before = before - height, height
        inverted |= drop > TIED
        too_close = any(gap >= TIED for gap in gaps) or TIED < drop < MARGIN
        if too_close or ties < 0 or inverted > inversion:
            return None
        # A tie is worth asking about only if one merge rules the other out.
        if rival and not {a, b} & set(rival):
            return None
        cells = {pair: cell for pair, cell in cells.items() if a not in pair and b not in pair}
        for other, cell in zip(columns.tolist(), new_row.tolist(), strict=True):
            if cell < math.inf:
                cells[other, len(members)] = math.sqrt(cell) if rule.squared else cell
        members.append(members[a] | members[b])
    return set(members) if ties == 0 and inverted == inversion else None


def _separates(data: Dataset, tie: bool) -> bool:
    """Whether single and complete give different trees, with no tie unless one was asked for."""
    trees = []
    for linkage in (LINKAGES["single"], LINKAGES["complete"]):
        trees.append(
            _fair_tree(data, linkage, 0, False) or (tie and _fair_tree(data, linkage, 1, False))
        )
    return all(trees) and trees[0] != trees[1]
