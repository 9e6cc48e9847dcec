"""What a reader should know about a whole clustering, before trusting its heights."""

from hcteach.clustering.history import History
from hcteach.validity.methods import is_euclidean


def lacks_centres(history: History) -> bool:
    """Whether the linkage speaks of centres, on distances that no points could have."""
    if not (history.linkage.squared and history.linkage.built_in) or history.metric.p == 2:
        return False
    return not is_euclidean(history.levels[0].distances)
