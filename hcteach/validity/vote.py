"""The vote: thirty indices each pick a k, or say why they cannot. The most votes win."""

import textwrap
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, replace

import numpy as np

from hcteach.clustering.linkages import LinkageLike
from hcteach.clustering.metrics import MetricLike
from hcteach.data.points import Data
from hcteach.errors import look_up
from hcteach.language import gettext, joined, ngettext, sentences
from hcteach.progress import progress
from hcteach.tables import Table
from hcteach.validity.candidates import Supplied, candidates
from hcteach.validity.indices import INDICES
from hcteach.validity.indices.evidence import Evidence
from hcteach.validity.indices.rules import Pick, measure
from hcteach.validity.result import Result, arrow_at, figures


@dataclass(frozen=True, eq=False, repr=False)
class Vote(Result):
    """`.values["ch"][k]` is an index's value (NaN if it has none), and `.picks["ch"]` its vote.

    The pick of an index that abstains is None, and `.abstentions` has its reason. `.at_edge`
    names those whose pick is the first or the last k that their rule could have picked.
    """

    values: dict[str, Mapping[int, float]]
    picks: dict[str, int | None]
    abstentions: dict[str, str]
    at_edge: tuple[str, ...]
    tally: dict[int, int]  # the votes for each k that has any

    @classmethod
    def of(cls, evidence: Evidence) -> "Vote":
        found, cuts = evidence.found, evidence.cuts()
        values, outcomes = {}, {}
        # Clusters of equal points make many formulas divide by 0. ∞ is then a fair score.
        with np.errstate(all="ignore"):
            for index in progress(INDICES.values(), gettext("Indices")):
                values[index.name], outcomes[index.name] = measure(index, cuts, found.ks)
        cuts.clear()  # they point at each other, which would keep the sorted pairs in memory
        votes = {name: pick for name, pick in outcomes.items() if isinstance(pick, Pick)}
        tally = dict(sorted(Counter(pick.k for pick in votes.values()).items()))
        return cls(
            found,
            max(tally, key=tally.__getitem__, default=None),
            values,
            {name: votes[name].k if name in votes else None for name in INDICES},
            {name: why for name, why in outcomes.items() if isinstance(why, str)},
            tuple(name for name, (k, among) in votes.items() if k in (among[0], among[-1])),
            tally,
        )

    @property
    def winners(self) -> tuple[int, ...]:
        """Every k with the most votes. If there are several, `.k` is the smallest."""
        return tuple(k for k, count in self.tally.items() if count == max(self.tally.values()))

    @property
    def margin(self) -> int:
        """How many more votes the winner has than the next k; 0 in a tie."""
        first, second, *_ = [*sorted(self.tally.values(), reverse=True), 0, 0]
        return first - second

    def voters(self, k: int) -> list[str]:
        """The indices that picked k. A star marks a pick at the edge of the range."""
        names = [name for name, pick in self.picks.items() if pick == k]
        return [f"{name}*" if name in self.at_edge else name for name in names]

    def abstainers(self) -> list[str]:
        """A note for each reason to abstain, with the indices that give it."""
        names: dict[str, list[str]] = {}
        for name, why in self.abstentions.items():
            names.setdefault(why, []).append(name)
        return [
            sentences(gettext("No vote from {indices}.", indices=", ".join(who)), why)
            for why, who in names.items()
        ]

    def verdict(self) -> str:
        if self.k is None:
            return gettext("No index could vote.")
        votes, total = self.tally[self.k], sum(self.tally.values())
        if self.margin == 0:
            return ngettext(
                "A tie: {tied} each get {votes} of the {n} vote. The smallest, {k}, is taken.",
                "A tie: {tied} each get {votes} of the {n} votes. The smallest, {k}, is taken.",
                total,
                tied=joined([f"k = {k}" for k in self.winners]),
                votes=votes,
                k=self.k,
            )
        return ngettext(
            "k = {k} wins with {votes} of the {n} vote, by a margin of {margin}.",
            "k = {k} wins with {votes} of the {n} votes, by a margin of {margin}.",
            total,
            k=self.k,
            votes=votes,
            margin=self.margin,
        )

    def explain(self, name: str) -> Table:
        """One index: its source, idea, formula and rule, its values, and its vote.

        >>> vote([1, 2, 11, 12, 21, 22], k_max=4).explain("dunn")
        dunn (Dunn 1974)
        k   value
        2  0.8182
        3       9  ←
        4       1
        Even the narrowest gap between clusters should be wide beside the widest cluster.
        Formula: the smallest between distance / the largest within distance.
        Rule: the largest value.
        It votes for k = 3.
        """
        index = look_up(name, INDICES, "index")
        pick, values = self.picks[index.name], self.values[index.name]
        rows = [[str(k), figures(value), arrow_at(k, pick)] for k, value in values.items()]
        notes = [*index.description(), self.outcome(index.name), *self.candidates.assumptions]
        return Table(["k", gettext("value"), ""], rows, index.title, notes, left=0)

    def outcome(self, name: str) -> str:
        """How one index voted, or why it did not."""
        k = self.picks[name]
        if k is None:
            return sentences(gettext("It abstains."), self.abstentions[name])
        if name in self.at_edge:
            return gettext("It votes for k = {k}, at the edge of the range tried.", k=k)
        return gettext("It votes for k = {k}.", k=k)

    def __repr__(self) -> str:
        """A browser wraps a long list of names inside its cell. In a terminal we have to."""
        table, rows = self.table(), []
        for k, count, names in table.rows:
            first, *more = textwrap.wrap(names, 70)
            rows += [[k, count, first], *(["", "", line] for line in more)]
        return repr(replace(table, rows=rows))

    def table(self) -> Table:
        rows = [[str(k), str(count), ", ".join(self.voters(k))] for k, count in self.tally.items()]
        notes = [self.verdict(), *self.edge_note()]
        if self.at_edge:
            notes.append(
                gettext("* At the edge of the range: the first or last k that this index can pick.")
            )
        notes += self.abstainers()
        found = self.candidates
        if found.coordinates is not None and found.metric.name not in ("euclidean", "sqeuclidean"):
            notes.append(
                gettext("The indices that use means and sums of squares measure straight lines.")
            )
        if found.supplied and "gap" not in self.abstentions:
            noise = gettext(
                "{index} clustered its noise by {method}; {code} changes that.",
                index="gap",
                method=found.method.title,
                code="method=",
            )
            notes.append(noise)
        title = gettext("The vote of 30 indices: {method}", method=found.title)
        header = ["k", gettext("votes"), gettext("indices")]
        return Table(header, rows, title, [*notes, *found.notes], left=3)


def vote(
    data: Data,
    method: LinkageLike | None = None,
    metric: MetricLike = "euclidean",
    *,
    k_max: int = 10,
    partitions: Supplied | None = None,
    seed: int = 0,
    ties: str = "pencil",
) -> Vote:
    """Let thirty indices choose among k = 2 to `k_max`.

    `ties="exact"` compares distances bit for bit, as R does, in the tree and in the indices.

    >>> result = vote([1, 2, 3, 11, 12, 13, 21, 22, 23], k_max=5)
    >>> result.k, result.picks["ch"], result.picks["hubert"]
    (3, 3, None)
    """
    return Vote.of(Evidence(candidates(data, method, metric, k_max, partitions, seed, ties)))
