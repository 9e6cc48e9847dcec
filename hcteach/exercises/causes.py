"""The mistakes that have a name: what a student is told, and what they should revise."""

from dataclasses import dataclass, field

from hcteach.clustering.linkages import AVERAGE, CENTROID, COMPLETE, SINGLE, WEIGHTED, Linkage
from hcteach.clustering.metrics import Metric
from hcteach.language import gettext, gettext_noop
from hcteach.narration.words import rule_of


@dataclass(frozen=True)
class Cause:
    """`key` is a short name that stays the same in every language, for autograders to count."""

    key: str
    message: str = field(repr=False, compare=False)
    lesson: str = field(default="", repr=False, compare=False)

    @property
    def name(self) -> str:
        return gettext(self.key)

    @property
    def says(self) -> str:
        """What the student is told."""
        return gettext(self.message)

    @property
    def revise(self) -> str:
        """The rule to read again."""
        return gettext(self.lesson)


@dataclass(frozen=True, kw_only=True)
class OtherRule(Cause):
    """The student used one linkage or metric, and was asked for another."""

    used: Linkage | Metric = field(repr=False, compare=False)
    asked: Linkage | Metric = field(repr=False, compare=False)

    @property
    def name(self) -> str:
        return self.used.title

    @property
    def says(self) -> str:
        return gettext(self.message, used=self.used.title, rule=self.revise)

    @property
    def revise(self) -> str:
        return rule_of(self.asked)


CLOSEST_MERGES = gettext_noop(
    "Every linkage merges the closest pair: the smallest cell of the whole matrix."
)

NEWEST = Cause(
    gettext_noop("newest"),
    gettext_noop(
        "You let the newest cluster grow. It has no special right: "
        "the smallest cell may be anywhere in the matrix."
    ),
    CLOSEST_MERGES,
)
BY_EYE = Cause(
    gettext_noop("nearest points"),
    gettext_noop(
        "Those two clusters hold the nearest two points, and that is enough only under single "
        "linkage. Go by the matrix: it holds the distances under this linkage."
    ),
    CLOSEST_MERGES,
)
SIMILARITIES = Cause(
    gettext_noop("similarities"),
    gettext_noop(
        "You took similarities for distances, and merged the least similar pair. "
        "A large similarity means a small distance."
    ),
    gettext_noop("Turn similarities into distances first. The most similar pair merges."),
)
SIMILAR_HEIGHTS = Cause(
    gettext_noop("similarity heights"),
    gettext_noop(
        "Your merges are right, but your heights are similarities. A height is a distance."
    ),
    gettext_noop("Turn similarities into distances first."),
)
SQUARE_MATRIX = Cause(
    gettext_noop("square matrix"),
    gettext_noop(
        "This is the tree of the matrix's rows, taken as points. SciPy's linkage does that when "
        "it is given a square matrix. Give it squareform(distances)."
    ),
    gettext_noop(
        "SciPy's linkage takes points or a flat list of distances, never a square matrix."
    ),
)
STANDARDIZED = Cause(
    gettext_noop("standardized"),
    gettext_noop(
        "These numbers come from standardized columns, and the data here is not standardized."
    ),
    gettext_noop("Scaling the columns changes the distances, and so the tree."),
)
HEIGHT_IS_DISTANCE = gettext_noop(
    "A merge's height is the distance between the two clusters, as it stands."
)
SQUARED = Cause(
    gettext_noop("squared"),
    gettext_noop("Your numbers are the squares of the right ones. Take the roots."),
    HEIGHT_IS_DISTANCE,
)
HALVED = Cause(
    gettext_noop("halved"),
    gettext_noop(
        "Your numbers are halved. Biologists draw each branch half as long as the distance, "
        "but a height here is the whole distance."
    ),
    HEIGHT_IS_DISTANCE,
)
STEP_NUMBERS = Cause(
    gettext_noop("step numbers"),
    gettext_noop(
        "Your heights are the step numbers 1, 2, 3… "
        "They should be the distances that you merged at."
    ),
    HEIGHT_IS_DISTANCE,
)
RISE = Cause(
    gettext_noop("sum of squares"),
    gettext_noop(
        "Your numbers are the rise in the sum of squares, as in many books. "
        "Ward's height here is the root of twice that rise."
    ),
    gettext_noop("Ward's height is the root of twice the rise in the sum of squares."),
)
UNSQUARED = Cause(
    gettext_noop("unsquared"),
    gettext_noop(
        "You used the update formula on plain distances, as R does unless it is given squares. "
        "The formula needs squared distances, and the root comes last."
    ),
    gettext_noop("Centroid, median and Ward linkage update squared distances."),
)
NEAR_TIE = Cause(
    gettext_noop("near tie"),
    gettext_noop("Rounding made two distances look tied, but they are not. Keep more digits."),
    gettext_noop("Keep enough digits to tell the two smallest cells apart."),
)
ROUNDED = Cause(
    gettext_noop("rounded"),
    gettext_noop("That is rounded too far. Keep one more digit, or two."),
    gettext_noop("Keep two decimals while you work."),
)
UNDIVIDED = Cause(
    gettext_noop("undivided"),
    gettext_noop("That is the sum. A mean needs one more step: divide."),
    gettext_noop("A mean is the sum divided by how many were added."),
)
SAME_COLUMN = gettext_noop("A cell of the new row comes from the two old cells in the same column.")
WRONG_COLUMN = Cause(
    gettext_noop("wrong column"),
    gettext_noop("That number belongs to another cell of the new row."),
    SAME_COLUMN,
)
MERGE_HEIGHT = Cause(
    gettext_noop("merge height"),
    gettext_noop(
        "That is the distance between the two clusters that have just merged. "
        "This cell is about their distance to a third."
    ),
    SAME_COLUMN,
)


UNCLEAR = "unclear"  # the key of a verdict that cannot tell rounding from a mistake
ANOTHER_DECIMAL = gettext_noop(
    "A common mistake gives that number too. Check your method, and give one more decimal."
)


def farthest(linkage: Linkage) -> Cause:
    if linkage is COMPLETE:
        message = gettext_noop(
            "You chose the farthest pair, the largest cell. Complete linkage uses the farthest "
            "points to measure two clusters, but it still merges the two clusters that are closest."
        )
    else:
        message = gettext_noop(
            "You chose the farthest pair, the largest cell. "
            "The matrix holds distances, not similarities: small means alike."
        )
    return Cause(gettext_noop("farthest"), message, CLOSEST_MERGES)


def other_linkage(used: Linkage, asked: Linkage) -> Cause:
    if asked is AVERAGE and used is WEIGHTED:
        message = gettext_noop(
            "You took the plain mean of the two old cells, which is weighted linkage. "
            "In average linkage every point counts, so weigh each cell by its cluster's size."
        )
    elif asked is AVERAGE and used is CENTROID:
        message = gettext_noop(
            "You measured between the centroids (the means), which is centroid linkage. {rule}"
        )
    elif used is SINGLE:
        message = gettext_noop("That is single linkage, which keeps the smaller distance. {rule}")
    elif used is COMPLETE:
        message = gettext_noop("That is complete linkage, which keeps the larger distance. {rule}")
    else:
        message = gettext_noop("That is {used}. {rule}")
    return OtherRule(f"{used.name} linkage", message, used=used, asked=asked)


def other_metric(used: Metric, asked: Metric) -> Cause:
    message = gettext_noop("Your numbers come from {used}. {rule}")
    return OtherRule(f"{used.name} metric", message, used=used, asked=asked)
