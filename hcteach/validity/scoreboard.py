"""Several methods on the same points, scored side by side. No score is allowed to pick a winner."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations
from typing import TYPE_CHECKING, Any

import numpy as np

from hcteach.clustering.pairwise import distance_matrix
from hcteach.clustering.partition import numbered
from hcteach.clustering.runs import Run
from hcteach.clustering.shape import Ints
from hcteach.clustering.ties import shuffles
from hcteach.clustering.tree import Tree
from hcteach.data.dataset import Array, Dataset, generator
from hcteach.errors import InputError, whole_number
from hcteach.language import gettext, gettext_noop, joined, ngettext, sentences
from hcteach.tables import Table
from hcteach.validity.agreement import adjusted_rand, cross_table, normalized_mutual_information
from hcteach.validity.lineup import Lineup, MethodLike, find_contender
from hcteach.validity.result import figures
from hcteach.validity.silhouette import silhouette_widths

if TYPE_CHECKING:
    import pandas as pd

MOST_GROUPS = 20  # More than this are names rather than groups.
# Each score's key, which never changes, and its label.
SCORE_LABELS = {
    "ARI": "ARI",
    "NMI": "NMI",
    "silhouette": gettext_noop("silhouette"),
    "cophenetic": gettext_noop("cophenetic"),
}


def usual_k(data: Dataset) -> int:
    """As many clusters as there are known groups, or else three.

    A group under a tenth of the largest, such as an outlier or a bridge, does not count.
    """
    sizes = Counter(data.groups or ()).values()
    largest = max(sizes, default=0)
    known = sum(10 * size >= largest for size in sizes)
    return known if 1 < known <= MOST_GROUPS else min(3, max(2, len(data) - 1))


@dataclass(frozen=True, eq=False)
class Stability:
    """The different partitions that came out. The first is that of the rows as they were given."""

    partitions: tuple[Ints, ...]
    counts: tuple[int, ...]  # how many shuffles gave each
    proven: bool  # no tie can matter here, so no order at all gives another partition


class Shuffles:
    """One run, repeated with its rows in random orders. Nothing is rerun before it is needed.

    A tie goes to the pair that comes first, so the order of the rows can decide the clusters.

    >>> from hcteach.clustering.runs import record
    >>> found = Shuffles(record([0, 3, 4, 2], "complete"), count=20, seed=0).at(k=2)
    >>> [partition.tolist() for partition in found.partitions]
    [[1, 2, 2, 1], [1, 2, 2, 2]]
    """

    def __init__(self, run: Run, count: int, seed: int) -> None:
        self.run, self.count, self.seed = run, count, seed

    def at(self, k: int) -> Stability:
        given = self.run.tree.cut(k)
        if self.settled(k):
            return Stability((given,), (self.count,), proven=True)
        counts = Counter({given.tobytes(): 0})
        counts.update(tree.cut(k).tobytes() for tree in self._reruns)
        # The shuffles can miss an outcome that the tree itself warns of.
        counts.update({cut.tobytes(): 0 for cut in self.run.tree.other_cuts(k)})
        partitions = tuple(np.frombuffer(cut, dtype=given.dtype) for cut in counts)
        return Stability(partitions, tuple(counts.values()), proven=False)

    def trees(self) -> list[Tree]:
        """The given tree, and the shuffled ones unless they must hold the same distances."""
        return [self.run.tree, *([] if self.run.is_settled() else self._reruns)]

    def settled(self, k: int) -> bool:
        """Whether every order of the rows must give the same k clusters."""
        return k in (1, len(self.run.data)) or self.run.is_settled(k)

    @cached_property
    def _reruns(self) -> list[Tree]:
        orders = shuffles(len(self.run.data), self.count, self.seed)  # the same for every method
        return self.run.tree.reordered(orders, self.run.ties)


class Scoreboard:
    """The runs of a line-up, and their scores for any k.

    >>> lineup = Lineup([0, 6, 10, 15], ["complete", "diana"], "euclidean")
    >>> {name: row["sizes"] for name, row in Scoreboard(lineup).scores(k=2).items()}
    {'complete': (1, 3), 'DIANA': (2, 2)}
    """

    def __init__(
        self, lineup: Lineup, *, ties: str = "pencil", shuffles: int = 20, seed: int = 0
    ) -> None:
        self.lineup, self.data = lineup, lineup.data
        self.shuffles = whole_number(shuffles, "shuffles", 1)
        generator(seed)  # refuses a bad seed now, even if nothing will need shuffling
        self.contenders = lineup.run(ties)
        self.runs = {c.name: c.run for c in self.contenders if c.run is not None}
        self._shuffled = {name: Shuffles(run, shuffles, seed) for name, run in self.runs.items()}
        self._scores: dict[int, dict[str, dict[str, Any]]] = {}
        self._matrices: dict[int, Array] = {}
        self.kinds = list(dict.fromkeys(self.data.groups or ()))
        self._known = numbered(self.data.groups or ())
        # The score whose range under shuffling stands in the main table.
        self.headline = "ARI" if self.kinds else "silhouette"

    def run_of(self, method: MethodLike) -> tuple[str, Run]:
        name = find_contender(self.contenders, method).name
        return name, self.runs[name]

    def scores(self, k: int) -> dict[str, dict[str, Any]]:
        """For each method that is defined, its row of the table as numbers."""
        k = self._checked(k)
        if k not in self._scores:
            self._scores[k] = {name: self._row(name, k) for name in self.runs}
        return self._scores[k]

    def _row(self, name: str, k: int) -> dict[str, Any]:
        partitions = self._shuffled[name].at(k).partitions
        spread = [self._score(self.headline, name, partition) for partition in partitions]
        return {
            "sizes": tuple(np.bincount(partitions[0])[1:].tolist()),
            **{score: self._score(score, name, partitions[0]) for score in self._cut_scores},
            "cophenetic": self._cophenetic[name],
            "inversions": len(self.runs[name].tree.inversions),
            "partitions": len(partitions),
            "lowest": min(spread),
            "highest": max(spread),
        }

    @property
    def _cut_scores(self) -> tuple[str, ...]:
        return ("ARI", "NMI", "silhouette") if self.kinds else ("silhouette",)

    def _score(self, score: str, name: str, assignments: Ints) -> float:
        if score != "silhouette":
            agreement = adjusted_rand if score == "ARI" else normalized_mutual_information
            return agreement(self._known, assignments)
        run = self.runs[name]
        if id(run.metric) not in self._matrices:
            self._matrices[id(run.metric)] = distance_matrix(run.data, run.metric)
        return float(silhouette_widths(self._matrices[id(run.metric)], assignments).mean())

    @cached_property
    def _cophenetic(self) -> dict[str, float]:
        return {name: run.tree.cophenetic_correlation() for name, run in self.runs.items()}

    def _checked(self, k: int) -> int:
        return whole_number(k, "k", 1, len(self.data))

    def table(self, k: int) -> Table:
        scores, columns = self.scores(k), [*self._cut_scores, "cophenetic"]
        header = [gettext("method"), gettext("sizes"), *map(score_label, columns)]
        header += [gettext("inversions"), gettext("partitions")]
        header.append(gettext("{score} range", score=score_label(self.headline)))
        rows = []
        for contender in self.contenders:
            cells = [gettext("not defined"), *[""] * (len(header) - 2)]
            if row := scores.get(contender.name):
                cells = [sizes_text(row["sizes"]), *(score_text(row[key]) for key in columns)]
                cells += [str(row["inversions"]), str(row["partitions"])]
                cells.append(range_text([row["lowest"], row["highest"]]))
            rows.append([contender.name, *cells])
        no_winner = gettext(
            "No score names a winner. Silhouette favours round clusters, and the cophenetic "
            "correlation favours average linkage. Look at the pictures."
        )
        notes = [*self._row_order_notes(k), no_winner]
        if len(self.lineup.metrics) > 1:
            notes.append(
                gettext("Silhouette and cophenetic use each method's own metric as the ruler.")
            )
        notes += [f"{c.name}: {c.refusal.cause}" for c in self.contenders if c.refusal]
        title = gettext("{data}, cut at k = {k}", data=self._data_name, k=k)
        return Table(header, rows, title, notes, left=2)

    @property
    def _data_name(self) -> str:
        return self.data.name or ngettext("{n} point", "{n} points", len(self.data))

    def _row_order_notes(self, k: int) -> list[str]:
        scores = self.scores(k)
        if all(shuffled.settled(k) for shuffled in self._shuffled.values()):
            return [
                gettext("No tie matters here, so every order of the rows gives the same clusters.")
            ]
        covered = ngettext(
            "Partitions and ranges cover the given order of the rows, {n} shuffle, "
            "and a few other tied choices.",
            "Partitions and ranges cover the given order of the rows, {n} shuffles, "
            "and a few other tied choices.",
            self.shuffles,
        )
        shaky = [name for name, row in scores.items() if row["partitions"] > 1]
        if not shaky:
            return [sentences(covered, gettext("All gave the same clusters."))]
        changed = gettext(
            "Ties let row order change the clusters of {methods}.", methods=joined(shaky)
        )
        notes = [sentences(covered, changed)]
        overlaps = {
            (a, b): min(x["highest"] - y["lowest"], y["highest"] - x["lowest"])
            for (a, x), (b, y) in combinations(scores.items(), 2)
        }
        widest = max(overlaps, key=overlaps.__getitem__, default=None)
        if widest and overlaps[widest] > 0:
            warning = gettext(
                "Do not rank methods whose {score} ranges overlap, such as {methods}: "
                "the order of the rows decides which comes first.",
                score=score_label(self.headline),
                methods=joined(widest),
            )
            notes.append(warning)
        return notes

    def to_frame(self, k: int) -> "pd.DataFrame":
        import pandas as pd

        frame = pd.DataFrame.from_dict(self.scores(k), orient="index")
        frame = frame.reindex(pd.Index([c.name for c in self.contenders], name="method"))
        if len(self.runs) < len(self.contenders):
            frame["not defined"] = [c.refusal.cause if c.refusal else "" for c in self.contenders]
        ends = {end: f"{end} {self.headline}" for end in ("lowest", "highest")}
        return frame.rename(columns=ends)

    def stability(self, k: int) -> Table:
        """The range of every score over the shuffles."""
        rows = []
        for name, shuffled in self._shuffled.items():
            found = shuffled.at(self._checked(k))
            same = gettext("{some} of {all}", some=found.counts[0], all=self.shuffles)
            if found.proven:
                same = gettext("all: no tie matters")
            ranges = [
                range_text([self._score(score, name, partition) for partition in found.partitions])
                for score in self._cut_scores
            ]
            ranges.append(range_text([tree.cophenetic_correlation() for tree in shuffled.trees()]))
            rows.append([name, str(len(found.partitions)), same, *ranges])
        header = [gettext("method"), gettext("partitions"), gettext("shuffles that agree")]
        header += map(score_label, [*self._cut_scores, "cophenetic"])
        title = gettext(
            "{data}, cut at k = {k}: does it survive the ties?", data=self._data_name, k=k
        )
        return Table(header, rows, title, self._row_order_notes(k))

    def cross_table(self, k: int, method: MethodLike | None = None) -> Table:
        """How the known groups fall into the clusters: of one method, or in short for all."""
        if not self.kinds:
            raise InputError(
                "A cross-table sets the clusters against known groups, and these data have none.",
                "Give them with hc.from_points(x, groups=...) or hc.read(path, groups=...).",
            )
        kinds, groups = [str(kind) for kind in self.kinds], self.data.groups or ()
        if method is not None:
            name, run = self.run_of(method)
            counts = cross_table(groups, run.tree.cut(k)).tolist()
            rows = [[kind, *map(str, row)] for kind, row in zip(kinds, counts, strict=True)]
            header = [gettext("group"), *(gettext("cluster {i}", i=i) for i in range(1, k + 1))]
            title = gettext(
                "{data}, cut at k = {k}: {method}", data=self._data_name, k=k, method=name
            )
            return Table(header, rows, title)
        rows = [
            [name, *map(sizes_text, cross_table(groups, run.tree.cut(k)).tolist())]
            for name, run in self.runs.items()
        ]
        title = gettext(
            "How many points of each known group are in cluster {numbers}",
            numbers=sizes_text(range(1, k + 1)),
        )
        names = [gettext("group {name}", name=kind) if kind.isdigit() else kind for kind in kinds]
        return Table([gettext("method"), *names], rows, title)


def score_label(key: str) -> str:
    return gettext(SCORE_LABELS[key])


def sizes_text(sizes: Sequence[int]) -> str:
    """Counts, one for each cluster.

    >>> sizes_text([50, 99, 1])
    '50/99/1'
    """
    shown = "/".join(map(str, sizes[:10]))
    return shown if len(sizes) <= 10 else f"{shown}/…"


def score_text(score: float) -> str:
    return figures(round(score, 3), ".3f")


def range_text(scores: Sequence[float]) -> str:
    """The lowest and the highest, or one number if they look the same.

    >>> range_text([0.886, 0.642]), range_text([1, 1])
    ('0.642 to 0.886', '1.000')
    """
    lowest, highest = score_text(min(scores)), score_text(max(scores))
    if lowest == highest:
        return lowest
    return gettext("{lowest} to {highest}", lowest=lowest, highest=highest)
