"""What to say and draw when a finished tree is cut into k clusters."""

from hcteach.drawing.dendrogram import DendrogramView
from hcteach.drawing.marks import Mark
from hcteach.drawing.scatter import PointsView
from hcteach.narration.numbers import number
from hcteach.scenes.scene import Detail

MOST_DESCRIBED = 20
MOST_BADGES = 8


def cut_details(points: PointsView, dendrogram: DendrogramView) -> dict[int, Detail]:
    """For each small k: the clusters' sizes, and their numbers on the points and on the tree."""
    tree, edges = dendrogram.tree, dendrogram.cut_line().edges
    details = {}
    for k in range(1, min(len(tree.order), MOST_DESCRIBED) + 1):
        members = {c: tree.order[tree.starts[c] :][: tree.sizes[c]] for c in tree.cut_ids(k)}
        # Numbered by first row, as `tree.cut` numbers them.
        clusters = sorted(members, key=lambda cluster: members[cluster].min())

        on_points: list[Mark] = []
        on_tree: list[Mark] = []
        for i, cluster in enumerate(clusters if k <= MOST_BADGES else (), 1):
            on_points += points.badge(members[cluster], str(i), cluster)
            on_tree += dendrogram.badge(cluster, str(i), (edges[k - 1] + edges[k]) / 2)

        sizes = ", ".join(f"{tree.sizes[cluster]:,}" for cluster in clusters)
        lines = [f"Its size is {sizes}." if k == 1 else f"Their sizes are {sizes}."]
        if 1 < k < len(tree.order) and tree.line_for(k) is not None:
            low, high = number(tree.heights[: 1 - k].max()), number(tree.heights[1 - k :].min())
            lines += [f"Any line between heights {low} and {high} gives this cut."] * (low != high)
        title = "The cut leaves one cluster." if k == 1 else f"The cut leaves {k} clusters."
        marks = {"points": on_points, "dendrogram": on_tree}
        details[k] = Detail(title, [*lines, *tree.cut_notes(k)], marks)
    return details
