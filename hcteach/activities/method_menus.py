"""The explorer's method: a linkage, a metric, and whether to standardize."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, fields, replace
from typing import Any

from hcteach.activities.controls import linkage_menu, metric_menu
from hcteach.clustering.linkages import LinkageLike
from hcteach.clustering.metrics import MetricLike
from hcteach.clustering.runs import Run
from hcteach.data.dataset import Dataset
from hcteach.errors import InputError
from hcteach.scenes.playing import record_run


@dataclass(frozen=True)
class Settings:
    linkage: str  # its id in the menu
    metric: str
    standardize: bool

    def taking(self, options: Mapping[str, Any]) -> "Settings":
        """The method after a way out of an error."""
        return replace(self, **{f.name: options[f.name] for f in fields(self) if f.name in options})

    def scaled(self, data: Dataset) -> Dataset:
        return data.standardized() if self.standardize and data.values is not None else data


class MethodMenus:
    """The two menus, the method that the user has `chosen`, and the one `in_use`.

    The two differ while a table is open that the chosen method cannot cluster.

    >>> from hcteach import datasets
    >>> methods = MethodMenus("ward", "euclidean", standardize=False)
    >>> methods.fit(datasets.animals())
    >>> methods.in_use.metric, methods.chosen.metric
    ('gower', 'euclidean')
    """

    def __init__(self, linkage: LinkageLike, metric: MetricLike, standardize: bool) -> None:
        self.linkages, self.metrics = linkage_menu(linkage), metric_menu(metric)
        self.chosen = self.in_use = Settings(self.linkages.chosen, self.metrics.chosen, standardize)

    def choose(self, options: Mapping[str, Any]) -> None:
        self.chosen, self.in_use = self.chosen.taking(options), self.in_use.taking(options)

    def takes_categories(self, method: Settings) -> bool:
        return self.metrics.things[method.metric].mixed

    def run(self, data: Dataset) -> Run:
        method = self.in_use
        metric = "euclidean" if data.values is None else self.metrics.things[method.metric]
        return record_run(method.scaled(data), self.linkages.things[method.linkage], metric)

    def fit(self, data: Dataset) -> None:
        """Use the method that is most like the chosen one, of those that can cluster the data."""
        for method in self._stand_ins():
            self.in_use = method
            with suppress(InputError):
                self.run(data)
                return
        self.in_use = self.chosen

    def _stand_ins(self) -> Iterator[Settings]:
        chosen = self.chosen
        for standardize in dict.fromkeys([chosen.standardize, False]):
            for linkage in dict.fromkeys([chosen.linkage, "average"]):
                for metric in dict.fromkeys([chosen.metric, "euclidean", "gower"]):
                    yield Settings(linkage, metric, standardize)
