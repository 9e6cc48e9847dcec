"""The scenes for choosing k: one for each method, and one for all four. A step is a k."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np

from hcteach.drawing.marks import FOREVER, Panel
from hcteach.errors import InputError, look_up
from hcteach.narration.words import counted
from hcteach.scenes import choosing_charts as charts
from hcteach.scenes.choosing_clusters import ClustersByK
from hcteach.scenes.scene import Detail, Frame, Scene, Sheet
from hcteach.scenes.still import Still, alone, still
from hcteach.tables import Table
from hcteach.validity.elbow import Elbow
from hcteach.validity.gap import Gap
from hcteach.validity.indices import INDICES
from hcteach.validity.picks import Picks
from hcteach.validity.result import Result, figures
from hcteach.validity.silhouette import Silhouette
from hcteach.validity.vote import Vote

HALF, THIRD = (550, 340), (366, 320)
CLICK_A_BAR = "Select a point's bar to see where its silhouette comes from."


def chart_of(result: Result, size: charts.Size) -> Panel:
    """The one chart that tells most about a method's result."""
    match result:
        case Elbow():
            return charts.elbow_chart(result, size)
        case Silhouette():
            return charts.silhouette_chart(result, size)
        case Gap():
            return charts.gap_chart(result, size)
        case Vote():
            return charts.tally_chart(result, size)
    raise TypeError(result)


def glance(result: Result) -> Still:
    """The chart that a notebook shows above a result's table."""
    if isinstance(result, Picks):
        scene = scene_of(result)
        return still(scene, scene.frame_of(result.k))
    panel = chart_of(result, (740, 280) if isinstance(result, Vote) else (460, 240))
    return alone(replace(panel, marks=[mark for mark in panel.marks if mark.dies == FOREVER]))


def scene_of(result: Result, index: str | None = None) -> Scene:
    """A result's charts, beside the clustering for whichever k is chosen in them."""
    clusters = ClustersByK(result.candidates)
    if index is not None:
        if not isinstance(result, Vote):
            raise InputError("index= names one of the vote's indices. Use it on hc.vote(data).")
        record = look_up(index, INDICES, "index")
        rows = [[charts.index_chart(result, record.name, HALF), clusters.points(HALF)]]
        remarks = [record.idea, f"Rule: {record.rule.in_words}."]
        return _scene(record.name, clusters, rows, result.outcome(record.name), remarks=remarks)

    verdict = " ".join([result.verdict(), *result.edge_note()])
    match result:
        case Picks():
            return _all_four(result, clusters)
        case Silhouette():
            row = [chart_of(result, THIRD), clusters.widths(result, THIRD), clusters.points(THIRD)]
            return _scene("Silhouette", clusters, [row], verdict, clusters.worked_widths(result))
        case Gap():
            size, noise = (550, 280), ClustersByK(result.reference, beside=clusters)
            rows = [
                [charts.log_w_chart(result, (550, 200)), chart_of(result, (550, 200))],
                [
                    clusters.points(size, title="The data"),
                    noise.points(size, "reference", "One of the samples of noise"),
                ],
            ]
            scene = _scene("Gap statistic", clusters, rows, verdict)
            if noise.colouring:
                rows[1][1].colouring = len(scene.colourings)
                scene.colourings = [*scene.colourings, noise.colouring]
            return scene
        case Vote():
            rows = [[chart_of(result, (740, 340)), clusters.points((360, 340))]]
            return _scene("The vote", clusters, rows, verdict, remarks=result.abstainers())
    return _scene("Elbow", clusters, [[chart_of(result, HALF), clusters.points(HALF)]], verdict)


def _all_four(choice: Picks, clusters: ClustersByK) -> Scene:
    small, tall = (275, 170), 270
    above = [
        clusters.points((420, tall)),
        clusters.dendrogram((405, tall)),
        clusters.widths(choice.silhouette, (275, tall)),
    ]
    below = [
        chart_of(result, small)
        if result
        else charts.words_panel(name, "No gap", choice.why_no_gap, small)
        for name, result in choice.results.items()
    ]
    details = clusters.worked_widths(choice.silhouette)
    details |= {str(k): _scores(choice, k) for k in clusters.ks}
    scene = _scene(
        "How many clusters?", clusters, [above, below], choice.verdict(), details, choice.picks
    )
    why = choice.table(width=10_000)
    scene.sheets = [Sheet(Table(why.header, why.rows, notes=choice.vote.abstainers(), left=3))]
    return scene


def _scores(choice: Picks, k: int) -> Detail:
    scores = [f"sum of squares {figures(choice.elbow.values[k])}"]
    if k > 1:
        scores.append(f"mean silhouette {choice.silhouette.values[k]:.3f}")
    if gap := choice.gap:
        scores.append(f"gap {figures(gap.values[k], '.3f')} ± {gap.errors[k]:.3f}")
    voters = [name for name, pick in choice.vote.picks.items() if pick == k]
    votes = f"{counted(len(voters), 'vote')}: {', '.join(voters)}." if voters else "No votes."
    return Detail(f"The scores at k = {k}", [f"{', '.join(scores).capitalize()}.", votes])


def _scene(
    title: str,
    clusters: ClustersByK,
    rows: list[list[Panel]],
    verdict: str,
    details: Mapping[str, Detail] | None = None,
    picks: Mapping[str, int | None] | None = None,
    remarks: Sequence[str] = (),
) -> Scene:
    found, details = clusters.found, details or {}
    n, frames = len(found.data), []
    for k in clusters.ks:
        sizes = [f"{size:,}" for size in np.bincount(found.partitions[k])[1:]]
        said = [
            f"{k} clusters, of {_and(sizes)} points." if k > 1 else f"One cluster of {n:,} points."
        ]
        if pickers := [f"the {name}" for name, pick in (picks or {}).items() if pick == k]:
            said.append(f"Picked by {_and(pickers)}.")
        said += found.tree.cut_notes(k) if found.tree else ()
        detail = str(k) if str(k) in details else ""
        frames.append(
            Frame(k, f"{' '.join(said)}\n{verdict}", f"k = {k}", merges=n - k, detail=detail)
        )
    about = ", ".join(filter(None, (found.data.name, found.title)))
    return Scene(
        title=f"{title} {about}" if title.endswith("?") else f"{title}: {about}",
        rows=rows,
        frames=frames,
        colourings=[clusters.colouring] if clusters.colouring else (),
        details=details,
        remarks=[*remarks, *found.notes, *found.data.notes],
        hint=CLICK_A_BAR if details else "",
        colour_singles=True,
    )


def _and(words: Sequence[str]) -> str:
    return " and ".join(filter(None, (", ".join(words[:-1]), words[-1])))
