"""Menus, buttons and messages as plain data, for a notebook or a web page to show."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Generic, TypeVar

from hcteach.clustering.linkages import LINKAGES, LinkageLike, is_diana
from hcteach.clustering.metrics import METRICS, Metric, MetricLike, find_metric, minkowski
from hcteach.clustering.own_linkage import as_linkage
from hcteach.data.dataset import AsRead
from hcteach.data.labels import short
from hcteach.language import gettext, gettext_noop

T = TypeVar("T")

# In English, a linkage or a metric stands in its menu as it is typed in Python.
SHORT_NAMES = {
    gettext_noop("single"),
    gettext_noop("complete"),
    gettext_noop("average"),
    gettext_noop("weighted"),
    gettext_noop("centroid"),
    gettext_noop("median"),
    gettext_noop("ward"),
    gettext_noop("ward.D"),
    gettext_noop("euclidean"),
    gettext_noop("sqeuclidean"),
    gettext_noop("manhattan"),
    gettext_noop("maximum"),
    gettext_noop("mahalanobis"),
    gettext_noop("cosine"),
    gettext_noop("correlation"),
    gettext_noop("hamming"),
    gettext_noop("matching"),
    gettext_noop("jaccard"),
    gettext_noop("gower"),
    gettext_noop("nmi"),
    gettext_noop("minkowski(3)"),
}


@dataclass(frozen=True)
class Control:
    """A menu, a box or a button. Labels are for people. Values and ids are the same in every
    language."""

    label: str
    value: Any = None  # a button has none
    options: Mapping[str, str] = field(default_factory=dict)  # a menu's ids, and their labels
    enabled: bool = True
    tip: str = ""


@dataclass(frozen=True)
class Alert:
    """What is wrong, what to do about it, and the buttons that would do it."""

    cause: str
    advice: str
    buttons: Mapping[str, str]  # each button's id, and its label


@dataclass(frozen=True)
class JobsTable:
    """The first rows of a table, under a menu of jobs for each column. A matrix has no jobs."""

    names: Sequence[str]
    jobs: Sequence[str]
    rows: Sequence[Sequence[str]]
    options: Mapping[str, str]  # each job's id, and its label
    caption: str


def jobs_table(shown: AsRead, points: int, caption: str) -> JobsTable:
    options = {
        "coordinate": gettext("coordinate"),
        "label": gettext("label"),
        "group": gettext("group"),
        "unused": gettext("unused"),
    }
    rows = [[short(cell) for cell in row] for row in shown.rows]
    if points > len(rows):
        rows.append(["…"] * len(shown.names))
    return JobsTable(shown.names, shown.jobs, rows, options, caption)


@dataclass
class Menu(Generic[T]):
    """The things to choose from and their labels, by id, and the id of the one that is chosen."""

    things: dict[str, T]
    labels: dict[str, str]
    chosen: str

    @property
    def thing(self) -> T:
        return self.things[self.chosen]


def linkage_menu(linkage: LinkageLike) -> Menu[LinkageLike]:
    """
    >>> linkage_menu("upgma").chosen
    'average'
    """
    linkages: dict[str, LinkageLike] = {**LINKAGES, "DIANA": "diana"}
    if is_diana(linkage):
        return _menu(linkages, "diana", "DIANA")
    found = as_linkage(linkage)
    return _menu(linkages, found, found.name)


def metric_menu(metric: MetricLike) -> Menu[Metric]:
    metrics = {m.name: m for m in METRICS.values() if m.name != "minkowski"}
    metrics["minkowski(3)"] = minkowski(3)  # with p = 2 it is only Euclidean again
    found = find_metric(metric)
    return _menu(metrics, found, found.title)


def _menu(things: dict[str, T], chosen: T, name: str) -> Menu[T]:
    """If `chosen` is the user's own, it joins the built-in things under `name`."""
    labels = {key: gettext(key) if key in SHORT_NAMES else key for key in things}
    for key, thing in things.items():
        if thing == chosen:
            return Menu(things, labels, key)
    key, label = name, name
    if name in things:
        key, label = f"{name} (yours)", gettext("{name} (yours)", name=name)
    return Menu(things | {key: chosen}, labels | {key: label}, key)
