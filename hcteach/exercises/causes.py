"""The mistakes that have a name: what a student is told, and what they should revise."""

from dataclasses import dataclass, field

from hcteach.clustering.linkages import AVERAGE, CENTROID, COMPLETE, SINGLE, WEIGHTED, Linkage
from hcteach.clustering.metrics import Metric
from hcteach.narration.words import defined


@dataclass(frozen=True)
class Cause:
    """`key` is a short name that stays the same, for autograders to count."""

    key: str
    says: str = field(repr=False)
    revise: str = field(repr=False)


CLOSEST_MERGES = "Every linkage merges the closest pair: the smallest cell of the whole matrix."

NEWEST = Cause(
    "newest",
    "You let the newest cluster grow. It has no special right: "
    "the smallest cell may be anywhere in the matrix.",
    CLOSEST_MERGES,
)
BY_EYE = Cause(
    "nearest points",
    "Those two clusters hold the nearest two points, and that is enough only under single "
    "linkage. Go by the matrix: it holds the distances under this linkage.",
    CLOSEST_MERGES,
)
SIMILARITIES = Cause(
    "similarities",
    "You took similarities for distances, and merged the least similar pair. "
    "A large similarity means a small distance.",
    "Turn similarities into distances first. The most similar pair merges.",
)
SIMILAR_HEIGHTS = Cause(
    "similarity heights",
    "Your merges are right, but your heights are similarities. A height is a distance.",
    "Turn similarities into distances first.",
)
SQUARE_MATRIX = Cause(
    "square matrix",
    "This is the tree of the matrix's rows, taken as points. SciPy's linkage does that when it is "
    "given a square matrix. Give it squareform(distances).",
    "SciPy's linkage takes points or a flat list of distances, never a square matrix.",
)
STANDARDIZED = Cause(
    "standardized",
    "These numbers come from standardized columns, and the data here is not standardized.",
    "Scaling the columns changes the distances, and so the tree.",
)
HEIGHT_IS_DISTANCE = "A merge's height is the distance between the two clusters, as it stands."
SQUARED = Cause(
    "squared", "Your numbers are the squares of the right ones. Take the roots.", HEIGHT_IS_DISTANCE
)
HALVED = Cause(
    "halved",
    "Your numbers are halved. Biologists draw each branch half as long as the distance, "
    "but a height here is the whole distance.",
    HEIGHT_IS_DISTANCE,
)
STEP_NUMBERS = Cause(
    "step numbers",
    "Your heights are the step numbers 1, 2, 3… They should be the distances that you merged at.",
    HEIGHT_IS_DISTANCE,
)
RISE = Cause(
    "sum of squares",
    "Your numbers are the rise in the sum of squares, as in many books. "
    "Ward's height here is the root of twice that rise.",
    "Ward's height is the root of twice the rise in the sum of squares.",
)
UNSQUARED = Cause(
    "unsquared",
    "You used the update formula on plain distances, as R does unless it is given squares. "
    "The formula needs squared distances, and the root comes last.",
    "Centroid, median and Ward linkage update squared distances.",
)
NEAR_TIE = Cause(
    "near tie",
    "Rounding made two distances look tied, but they are not. Keep more digits.",
    "Keep enough digits to tell the two smallest cells apart.",
)
ROUNDED = Cause(
    "rounded",
    "That is rounded too far. Keep one more digit, or two.",
    "Keep two decimals while you work.",
)
UNDIVIDED = Cause(
    "undivided",
    "That is the sum. A mean needs one more step: divide.",
    "A mean is the sum divided by how many were added.",
)
WRONG_COLUMN = Cause(
    "wrong column",
    "That number belongs to another cell of the new row.",
    "A cell of the new row comes from the two old cells in the same column.",
)
MERGE_HEIGHT = Cause(
    "merge height",
    "That is the distance between the two clusters that have just merged. "
    "This cell is about their distance to a third.",
    "A cell of the new row comes from the two old cells in the same column.",
)


UNCLEAR = "unclear"  # the key of a verdict that cannot tell rounding from a mistake
ANOTHER_DECIMAL = (
    "A common mistake gives that number too. Check your method, and give one more decimal."
)


def farthest(linkage: Linkage) -> Cause:
    why = (
        "Complete linkage uses the farthest points to measure two clusters, "
        "but it still merges the two clusters that are closest."
        if linkage is COMPLETE
        else "The matrix holds distances, not similarities: small means alike."
    )
    return Cause(
        "farthest", f"You chose the farthest pair, the largest cell. {why}", CLOSEST_MERGES
    )


def rule_of(rule: Linkage | Metric) -> str:
    return defined(rule.title, rule.in_words)


def other_linkage(used: Linkage, asked: Linkage) -> Cause:
    revise = rule_of(asked)
    if (asked, used) == (AVERAGE, WEIGHTED):
        says = (
            "You took the plain mean of the two old cells, which is weighted linkage. "
            "In average linkage every point counts, so weigh each cell by its cluster's size."
        )
    elif (asked, used) == (AVERAGE, CENTROID):
        says = (
            f"You measured between the centroids (the means), which is centroid linkage. {revise}"
        )
    elif used in (SINGLE, COMPLETE):
        which = "smaller" if used is SINGLE else "larger"
        says = f"That is {used.title}, which keeps the {which} distance. {revise}"
    else:
        says = f"That is {used.title}. {revise}"
    return Cause(f"{used.name} linkage", says, revise)


def other_metric(used: Metric, asked: Metric) -> Cause:
    revise = rule_of(asked)
    return Cause(f"{used.name} metric", f"Your numbers come from {used.title}. {revise}", revise)
