"""The four ways of choosing k, run on the same partitions and set side by side."""

import textwrap
from dataclasses import dataclass
from statistics import multimode

from hcteach.clustering.linkages import LinkageLike
from hcteach.clustering.metrics import MetricLike
from hcteach.data.points import Data
from hcteach.errors import InputError
from hcteach.language import gettext, gettext_noop, sentences
from hcteach.tables import Table
from hcteach.validity.candidates import Supplied, candidates
from hcteach.validity.elbow import Elbow
from hcteach.validity.gap import Gap
from hcteach.validity.indices.evidence import Evidence
from hcteach.validity.result import Result, first_largest
from hcteach.validity.silhouette import Silhouette
from hcteach.validity.vote import Vote

# The key of each way in `.picks`, which never changes, and its label.
WAY_LABELS = {
    "elbow": gettext_noop("elbow"),
    "silhouette": gettext_noop("silhouette"),
    "gap": gettext_noop("gap"),
    "vote": gettext_noop("vote"),
}


@dataclass(frozen=True, eq=False, repr=False)
class Picks(Result):
    """`.k` is the k above 1 that most of the four pick; in a tie, the one with the best
    silhouette. Without coordinates there is no gap, and `.gap` is None."""

    k: int
    elbow: Elbow
    silhouette: Silhouette
    gap: Gap | None
    vote: Vote
    why_no_gap: str

    @property
    def results(self) -> dict[str, Result | None]:
        return {name: getattr(self, name) for name in WAY_LABELS}

    @property
    def picks(self) -> dict[str, int | None]:
        return {name: result.k if result else None for name, result in self.results.items()}

    def verdict(self) -> str:
        ks = sorted({k for k in self.picks.values() if k})
        if len(ks) == 1:
            return gettext("Every method that has an answer picks k = {k}.", k=ks[0])
        if self.gap and self.gap.k == 1 and self.gap.clear_rise:
            return gettext(
                "The gap's rule stops at k = 1, but the gap is clearly higher at k = {k}. "
                "Look at each clustering before you choose.",
                k=self.gap.clear_rise,
            )
        if 1 in ks:
            return gettext(
                "The gap finds no clusters. The others cannot pick k = 1, even for pure noise."
            )
        return gettext(
            "The methods disagree, as they often do. Look at each clustering before you choose."
        )

    def table(self, width: int = 78) -> Table:
        rows = []
        for name, result in self.results.items():
            why = sentences(result.verdict(), *result.edge_note()) if result else self.why_no_gap
            first, *more = textwrap.wrap(why, width)
            rows.append([gettext(WAY_LABELS[name]), str(self.picks[name] or "–"), first])
            rows += [["", "", line] for line in more]
        title = gettext("How many clusters? {method}", method=self.candidates.title)
        notes = [self.verdict(), *self.candidates.notes]
        return Table([gettext("method"), "k", gettext("why")], rows, title, notes, left=3)


def choose(
    data: Data,
    method: LinkageLike | None = None,
    metric: MetricLike = "euclidean",
    *,
    k_max: int = 10,
    partitions: Supplied | None = None,
    seed: int = 0,
) -> Picks:
    """The elbow, the silhouette, the gap and the vote. The data is clustered only once.

    >>> choose([1, 2, 3, 4, 101, 102, 103, 104], k_max=5).picks
    {'elbow': 2, 'silhouette': 2, 'gap': 2, 'vote': 2}
    """
    found = candidates(data, method, metric, k_max, partitions, seed)
    evidence = Evidence(found)
    elbow, silhouette, outcome = Elbow.of(found), evidence.silhouette, evidence.gap_or_why_not
    gap, why_no_gap = (None, outcome.cause) if isinstance(outcome, InputError) else (outcome, "")
    vote = Vote.of(evidence)
    picks = [result.k for result in (elbow, silhouette, gap, vote) if result]
    # Only the gap can find one cluster, and one method does not overrule the others.
    most_picked = multimode(k for k in picks if k and k > 1)
    k = first_largest({k: silhouette.values[k] for k in most_picked})
    return Picks(found, k, elbow, silhouette, gap, vote, why_no_gap)
