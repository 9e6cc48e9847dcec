"""The gap statistic (Tibshirani, Walther and Hastie, 2001): are the clusters tighter than noise's?

Points spread evenly through a box around the data have no clusters. Cluster many such reference
samples just as the data was. The gap at k is their mean log W minus the data's log W, where W is
the spread within clusters. Of the methods here, only this one can answer "one cluster".
"""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, replace
from itertools import pairwise

import numpy as np

from hcteach import limits
from hcteach.clustering.linkages import LinkageLike
from hcteach.clustering.metrics import MetricLike
from hcteach.data.dataset import Array, Dataset, generator
from hcteach.data.points import Data
from hcteach.errors import InputError, look_up, whole_number
from hcteach.language import gettext, gettext_noop, ngettext, sentences
from hcteach.progress import progress
from hcteach.tables import Table
from hcteach.validity.candidates import Candidates, Supplied, candidates
from hcteach.validity.result import Result, figures, first_largest

ByK = Mapping[int, float]

REFERENCES = 50
CLEARLY = 2  # error bars on each side. With one, a tenth of the samples of noise would rise.


def tibshirani(gaps: ByK, errors: ByK) -> int:
    """The first k whose gap is within one error bar of the next gap, or above it.

    >>> gaps = {1: 0.30, 2: 0.32, 3: 0.60, 4: 0.62, 5: 0.61}
    >>> errors = dict.fromkeys(gaps, 0.03)
    >>> tibshirani(gaps, errors), first_se_max(gaps, errors), global_max(gaps, errors)
    (1, 3, 4)
    """
    steps = pairwise(gaps)
    return next((k for k, then in steps if gaps[k] >= gaps[then] - errors[then]), max(gaps))


def first_se_max(gaps: ByK, errors: ByK) -> int:
    """The first k whose gap is within one error bar of the first peak."""
    peak = next((k for k, then in pairwise(gaps) if gaps[k] >= gaps[then]), max(gaps))
    return min(k for k in gaps if gaps[k] >= gaps[peak] - errors[peak])


def global_max(gaps: ByK, errors: ByK) -> int:
    """The k with the largest gap."""
    return first_largest(gaps)


@dataclass(frozen=True)
class GapRule:
    pick: Callable[[ByK, ByK], int]
    verdict: str


RULES = {
    "firstSEmax": GapRule(
        first_se_max,
        gettext_noop(
            "The rule {rule} picks k = {k}, the first k within one error bar of the first peak."
        ),
    ),
    "tibshirani": GapRule(
        tibshirani,
        gettext_noop(
            "The rule {rule} picks k = {k}, the first k that k + 1 does not beat by an error bar."
        ),
    ),
    "globalmax": GapRule(
        global_max, gettext_noop("The rule {rule} picks k = {k}, the k with the largest gap.")
    ),
}
BOXES = ("principal", "columns")
_OTHER_SPELLINGS = {
    "tibs2001semax": "tibshirani",
    "max": "globalmax",
    "maximum": "globalmax",
    "scaledpca": "principal",
    "pca": "principal",
    "original": "columns",
}


@dataclass(frozen=True)
class GapSettings:
    rule: str = "firstSEmax"
    box: str = "principal"
    references: int = REFERENCES
    power: int = 2

    @classmethod
    def checked(cls, rule: str, box: str, references: int, power: int) -> "GapSettings":
        rule, box = (_OTHER_SPELLINGS.get(str(word).casefold(), word) for word in (rule, box))
        return cls(
            look_up(rule, {name: name for name in RULES}, "gap rule"),
            look_up(box, {name: name for name in BOXES}, "box"),
            whole_number(references, "references", 2, limits.GAP_REFERENCES),
            whole_number(power, "power", 1, 2),
        )


@dataclass(frozen=True, eq=False, repr=False)
class Gap(Result):
    """`.values[k]` is the gap and `.errors[k]` its error bar. `.picks` has each rule's k.

    `.log_w` is the data's curve, `.expected` the references' mean, `.reference` one of them.
    """

    k: int
    values: dict[int, float]
    errors: dict[int, float]
    log_w: dict[int, float]
    expected: dict[int, float]
    picks: dict[str, int]
    reference: Candidates
    settings: GapSettings

    @classmethod
    def of(cls, found: Candidates, settings: GapSettings) -> "Gap":
        if found.coordinates is None:
            raise InputError(
                gettext(
                    "The gap draws random points in a box around the data, so it needs coordinates."
                ),
                gettext("Use the silhouette or the elbow, which need only distances."),
            )
        references = _references(found, settings)
        curves = []
        for reference in progress(references, gettext("Reference samples"), settings.references):
            curves.append(list(reference.spreads(settings.power).values()))
        spreads = found.spreads(settings.power)
        with np.errstate(divide="ignore", invalid="ignore"):
            # Clusters of equal points have W = 0, which no noise can match: the gap is infinite.
            observed, logs = np.log(list(spreads.values())), np.log(curves)
            deviations = logs.std(axis=0) * np.sqrt(1 + 1 / settings.references)
        if not np.isfinite(logs).all():
            raise InputError(
                gettext(
                    "Under {metric}, even random points fall on top of each other here, "
                    "so the gap has nothing to compare with.",
                    metric=found.metric.title,
                ),
                gettext("Use the silhouette."),
            )
        gaps, errors, log_w, expected = (
            dict(zip(spreads, column.tolist(), strict=True))
            for column in (logs.mean(axis=0) - observed, deviations, observed, logs.mean(axis=0))
        )
        picks = {name: rule.pick(gaps, errors) for name, rule in RULES.items()}
        k, last = picks[settings.rule], replace(reference)  # a copy, without its cached matrix
        return cls(found, k, gaps, errors, log_w, expected, picks, last, settings)

    @property
    def clear_rise(self) -> int | None:
        """The k with the largest gap, of those whose gap is clearly above that of k = 1."""
        top = self.values[1] + CLEARLY * self.errors[1]
        above = {k: gap for k, gap in self.values.items() if gap - CLEARLY * self.errors[k] > top}
        return first_largest(above) if above else None

    def verdict(self) -> str:
        rule = self.settings.rule
        said = [gettext(RULES[rule].verdict, rule=rule, k=self.k)]
        if self.k == 1 and (rise := self.clear_rise):
            said.append(
                gettext("But it stops early: the gap is clearly higher at k = {k}.", k=rise)
            )
        elif self.k == 1:
            last = max(self.values)
            said.append(
                gettext("Up to k = {k}, the data looks no more clustered than noise.", k=last)
            )
        others = ", ".join(f"{name} {k}" for name, k in self.picks.items() if name != rule)
        return sentences(*said, gettext("The other rules pick: {picks}.", picks=others))

    def table(self) -> Table:
        found = self.candidates
        curves = (self.log_w, self.expected, self.values, self.errors)
        rows = [
            [
                str(k),
                *(figures(curve[k], ".3f") for curve in curves),
                ", ".join(name for name, pick in self.picks.items() if pick == k),
            ]
            for k in self.values
        ]
        noise = self._about_the_noise()
        if found.supplied:
            advice = gettext(
                "Pass {code} to name the method that made your partitions.", code="method="
            )
            noise = sentences(noise, advice)
        notes = [self.verdict(), *self.edge_note(), noise, *found.notes]
        header = ["k", "log W", gettext("in noise"), gettext("gap"), gettext("error")]
        header.append(gettext("picked by"))
        title = gettext("Gap statistic: {method}", method=found.title)
        return Table(header, rows, title, notes, left=0)

    def _about_the_noise(self) -> str:
        n, method = self.settings.references, self.candidates.method.title
        if self.settings.box == "columns":
            return ngettext(
                "The noise: {n} sample from a box along the columns, clustered by {method}.",
                "The noise: {n} samples from a box along the columns, each clustered by {method}.",
                n,
                method=method,
            )
        return ngettext(
            "The noise: {n} sample from a box along the data's principal axes, "
            "clustered by {method}.",
            "The noise: {n} samples from a box along the data's principal axes, "
            "each clustered by {method}.",
            n,
            method=method,
        )


def gap(
    data: Data,
    method: LinkageLike | None = None,
    metric: MetricLike = "euclidean",
    *,
    k_max: int = 10,
    partitions: Supplied | None = None,
    rule: str = "firstSEmax",
    box: str = "principal",
    references: int = REFERENCES,
    power: int = 2,
    seed: int = 0,
) -> Gap:
    """The k at which the clusters are most clearly tighter than those found in noise.

    `power=1` sums distances in W, where the default sums their squares. With `partitions`,
    `method` clusters the reference samples.

    >>> gap([1, 2, 3, 4, 101, 102, 103, 104], k_max=4).k
    2
    >>> gap([1, 2, 3, 4, 5, 6, 7, 8], k_max=4).k
    1
    """
    settings = GapSettings.checked(rule, box, references, power)
    return Gap.of(candidates(data, method, metric, k_max, partitions, seed), settings)


def _references(found: Candidates, settings: GapSettings) -> Iterator[Candidates]:
    """Samples of noise of the data's size, each clustered for the same values of k."""
    data, method, values = found.data, found.method, found.coordinates
    assert values is not None
    centre = values.mean(axis=0)
    axes = None
    if settings.box == "principal":
        axes = np.linalg.svd(values - centre, full_matrices=False)[2]
        # An axis may point either way. Fix that, so that a seed means the same everywhere.
        axes *= np.sign(axes @ np.sqrt(np.arange(2, axes.shape[1] + 2)))[:, None]
    along = values - centre if axes is None else (values - centre) @ axes.T
    # A stream of its own: data made from the same seed must not be its own reference.
    [random] = generator(method.seed).spawn(1)

    def draw() -> Array:
        points = random.uniform(along.min(axis=0), along.max(axis=0), along.shape)
        return np.asarray(centre + (points if axes is None else points @ axes))

    noise = Dataset(data.labels, values, columns=data.columns, name=gettext("reference sample"))
    batch = method.batch_size(len(data), found.ks[-1])
    for done in range(0, settings.references, batch):
        tables = [draw() for _ in range(min(batch, settings.references - done))]
        for table, made in zip(tables, method.run_on_each(noise, tables, found.ks), strict=True):
            partitions = {1: found.partitions[1], **made}
            yield Candidates(replace(noise, values=table), method, partitions, found.ks)
