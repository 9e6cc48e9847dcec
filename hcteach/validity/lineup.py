"""The methods in a comparison: every linkage under every metric, run on the same points."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any, TypeAlias

from hcteach.clustering.linkages import Linkage, LinkageLike
from hcteach.clustering.metrics import Metric, MetricLike, find_metric, prepare
from hcteach.clustering.runs import Run, run_on
from hcteach.clustering.ties import tolerance_of
from hcteach.data.dataset import Dataset
from hcteach.data.labels import distinct
from hcteach.data.points import Data
from hcteach.errors import InputError, look_up
from hcteach.language import gettext
from hcteach.progress import progress
from hcteach.validity.methods import OTHER_METHODS, find_method

SEVEN = ("single", "complete", "average", "weighted", "centroid", "median", "ward")
BESIDE_LINKAGES = ("diana",)  # the other methods that a comparison takes

# A method's name in the table, a linkage, or a linkage with its metric.
MethodLike: TypeAlias = LinkageLike | tuple[LinkageLike, MetricLike]


@dataclass(frozen=True, eq=False)
class Contender:
    """One linkage under one metric. It has a run, or else the reason why it cannot have one."""

    name: str  # the key of its scores, and what a user types: the same in every language
    linkage: Linkage | str  # as `find_method` gives it
    metric: Metric
    run: Run | None = None
    refusal: InputError | None = None


class Lineup:
    """The contenders, a row for each metric. Making one checks the names, and runs nothing."""

    def __init__(
        self,
        data: Data,
        linkages: Iterable[LinkageLike] | LinkageLike,
        metrics: Iterable[MetricLike] | MetricLike,
    ) -> None:
        self.linkages = [_linkage(linkage) for linkage in _several(linkages, "linkages")]
        self.metrics = [find_metric(metric) for metric in _several(metrics, "metrics")]
        self._prepared: list[tuple[Dataset, Metric] | InputError] = []
        for metric in self.metrics:
            try:
                self._prepared.append(prepare(data, metric))
            except InputError as error:
                self._prepared.append(error)
        usable = [found[0] for found in self._prepared if not isinstance(found, InputError)]
        self.data = usable[0] if usable else prepare(data, self.metrics[0])[0]  # which raises

    def __len__(self) -> int:
        return len(self.linkages) * len(self.metrics)

    def run(self, ties: str) -> list[Contender]:
        tolerance_of(ties)
        pairs = [(row, linkage) for row in range(len(self.metrics)) for linkage in self.linkages]
        names = distinct(self._name(linkage, self.metrics[row]) for row, linkage in pairs)
        under_way = progress(pairs, gettext("Clustering"))
        contenders = [
            self._contender(name, linkage, row, ties)
            for name, (row, linkage) in zip(names, under_way, strict=True)
        ]
        refusals = [contender.refusal for contender in contenders if contender.refusal]
        if len(refusals) == len(contenders):
            raise refusals[0]
        return contenders

    def _contender(self, name: str, linkage: Linkage | str, row: int, ties: str) -> Contender:
        metric, prepared = self.metrics[row], self._prepared[row]
        if isinstance(prepared, InputError):
            return Contender(name, linkage, metric, refusal=prepared)
        try:
            return Contender(name, linkage, metric, run_on(*prepared, linkage, ties=ties))
        except InputError as error:
            return Contender(name, linkage, metric, refusal=error)

    def _name(self, linkage: Linkage | str, metric: Metric) -> str:
        name = _linkage_name(linkage)
        return f"{name} ({_metric_name(metric)})" if len(self.metrics) > 1 else name


def find_contender(contenders: Sequence[Contender], method: MethodLike) -> Contender:
    """The contender that `method` stands for, which must have a run."""
    by_name = {contender.name: contender for contender in contenders}
    typed = str(method).strip().casefold()
    found = [contender for contender in contenders if contender.name.casefold() == typed]
    found = found or _made_of(contenders, method)
    found = [contender for contender in found if contender.run] or found[:1]
    if len(found) > 1:
        raise InputError(f'That fits {len(found)} methods. Name one, such as "{found[0].name}".')
    contender = found[0] if found else look_up(method, by_name, "method in this comparison")
    if contender.refusal:
        raise contender.refusal
    return contender


def _made_of(contenders: Sequence[Contender], method: MethodLike) -> list[Contender]:
    """The contenders that have this linkage, or this pair of linkage and metric."""
    linkage, *metrics = method if isinstance(method, tuple) else (method,)
    try:
        wanted = _linkage_name(_linkage(linkage))
    except InputError:
        return []
    return [
        contender
        for contender in contenders
        if _linkage_name(contender.linkage) == wanted
        and all(_metric_name(find_metric(m)) == _metric_name(contender.metric) for m in metrics)
    ]


def _linkage_name(linkage: Linkage | str) -> str:
    if isinstance(linkage, str):
        return OTHER_METHODS[linkage]
    return linkage.name if linkage.built_in else linkage.label.format(name=linkage.name)


def _metric_name(metric: Metric) -> str:
    return f"minkowski {metric.p:g}" if metric.name == "minkowski" else metric.name


def _several(given: Any, what: str) -> list[Any]:
    several = list(given) if isinstance(given, Iterable) and not isinstance(given, str) else [given]
    if not several:
        raise InputError(f"{what} is empty. Name at least one, or leave {what} out.")
    return several


def _linkage(linkage: LinkageLike) -> Linkage | str:
    return find_method(linkage, BESIDE_LINKAGES, gettext("linkage"))
