"""The methods in a comparison: every linkage under every metric, run on the same points."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any, TypeAlias

from hcteach.clustering.linkages import LINKAGES, Linkage, LinkageLike, is_diana
from hcteach.clustering.metrics import Metric, MetricLike, find_metric, prepare
from hcteach.clustering.own_linkage import as_linkage
from hcteach.clustering.runs import Run, run_on
from hcteach.clustering.ties import tolerance_of
from hcteach.data.dataset import Dataset
from hcteach.data.labels import distinct
from hcteach.data.points import Data
from hcteach.errors import InputError, look_up
from hcteach.progress import progress

SEVEN = ("single", "complete", "average", "weighted", "centroid", "median", "ward")

# A method's name in the table, a linkage, or a linkage with its metric.
MethodLike: TypeAlias = LinkageLike | tuple[LinkageLike, MetricLike]


@dataclass(frozen=True, eq=False)
class Contender:
    """One linkage under one metric. It has a run, or else the reason why it cannot have one."""

    name: str
    linkage: Linkage | None  # None for DIANA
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
        pairs = [(i, linkage) for i in range(len(self.metrics)) for linkage in self.linkages]
        names = distinct(self._name(linkage, self.metrics[i]) for i, linkage in pairs)
        contenders = []
        for name, (i, linkage) in zip(names, progress(pairs, "Clustering"), strict=True):
            try:
                run = _run(self._prepared[i], linkage, ties)
                contenders.append(Contender(name, linkage, self.metrics[i], run))
            except InputError as error:
                contenders.append(Contender(name, linkage, self.metrics[i], refusal=error))
        refusals = [contender.refusal for contender in contenders if contender.refusal]
        if len(refusals) == len(contenders):
            raise refusals[0]
        return contenders

    def _name(self, linkage: Linkage | None, metric: Metric) -> str:
        name = "DIANA" if linkage is None else linkage.name if linkage.built_in else linkage.title
        return f"{name} ({_metric_name(metric)})" if len(self.metrics) > 1 else name


def find_contender(contenders: Sequence[Contender], method: MethodLike) -> Contender:
    """The contender that `method` stands for, which must have a run."""
    names = {contender.name: contender for contender in contenders}
    found = [c for name, c in names.items() if name.casefold() == str(method).strip().casefold()]
    if not found:
        linkage, *metric = method if isinstance(method, tuple) else (method,)
        try:
            wanted = _linkage(linkage)
        except InputError:
            look_up(method, names, "method in this comparison")
            raise
        found = [
            contender
            for contender in contenders
            if getattr(contender.linkage, "name", None) == getattr(wanted, "name", None)
            and all(_metric_name(find_metric(m)) == _metric_name(contender.metric) for m in metric)
        ]
    found = [contender for contender in found if contender.run] or found[:1]
    if len(found) > 1:
        raise InputError(f'That fits {len(found)} methods. Name one, such as "{found[0].name}".')
    contender = found[0] if found else look_up(method, names, "method in this comparison")
    if contender.refusal:
        raise contender.refusal
    return contender


def _metric_name(metric: Metric) -> str:
    return f"minkowski {metric.p:g}" if metric.name == "minkowski" else metric.name


def _several(given: Any, what: str) -> list[Any]:
    several = list(given) if isinstance(given, Iterable) and not isinstance(given, str) else [given]
    if not several:
        raise InputError(f"{what} is empty. Name at least one, or leave {what} out.")
    return several


def _linkage(linkage: LinkageLike) -> Linkage | None:
    try:
        return None if is_diana(linkage) else as_linkage(linkage)
    except InputError:
        if isinstance(linkage, str):  # the same complaint, but with DIANA among the choices
            look_up(linkage, dict.fromkeys([*LINKAGES, "diana"]), "linkage")
        raise


def _run(prepared: tuple[Dataset, Metric] | InputError, linkage: Linkage | None, ties: str) -> Run:
    if isinstance(prepared, InputError):
        raise prepared
    return run_on(*prepared, linkage or "diana", ties=ties)
