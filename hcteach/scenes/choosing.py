"""The scenes for choosing k: one for each method, and one for all four. A step is a k."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np

from hcteach.drawing.chart import Chart, Curve
from hcteach.drawing.lettering import heading, paragraph, text_width
from hcteach.drawing.marks import FOREVER, Box, Line, Panel, Size
from hcteach.errors import InputError, look_up
from hcteach.narration.words import counted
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


def chart_of(result: Result, size: Size) -> Panel:
    """The one chart that tells most about a method's result."""
    match result:
        case Elbow():
            return elbow_chart(result, size)
        case Silhouette():
            return silhouette_chart(result, size)
        case Gap():
            return gap_chart(result, size)
        case Vote():
            return tally_chart(result, size)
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
        rows = [[index_chart(result, record.name, HALF), clusters.points(HALF)]]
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
                [log_w_chart(result, (550, 200)), chart_of(result, (550, 200))],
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
        chart_of(result, small) if result else words_panel(name, "No gap", choice.why_no_gap, small)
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


def frame_ks(result: Result) -> Sequence[int]:
    """The k of each frame."""
    return (1, *result.candidates.ks)


def _tips(values: Curve) -> dict[int, str]:
    return {k: figures(value) for k, value in values.items()}


def elbow_chart(elbow: Elbow, size: Size) -> Panel:
    ks, curve = frame_ks(elbow), elbow.values
    title = f"Elbow: k = {elbow.k}" if elbow.k else "No elbow"
    chart = Chart(ks, [0, *curve.values()], size, title, "sum of squares")
    # The elbow is where the curve hangs farthest below this straight line.
    ends = [chart.place(k, curve[k]) for k in (ks[0], ks[-1])]
    strokes = [ends]
    if elbow.k:
        (left, high), (right, low) = ends
        x, y = chart.place(elbow.k, curve[elbow.k])
        strokes.append([(x, y), (x, high + (low - high) * (x - left) / (right - left))])
    chart.marks.append(Line(strokes, style="guide"))
    chart.curve(curve)
    chart.ring(curve, elbow.k)
    return chart.panel("elbow", _tips(curve))


def silhouette_chart(silhouette: Silhouette, size: Size) -> Panel:
    means, title = silhouette.values, f"Silhouette: k = {silhouette.k}"
    chart = Chart(frame_ks(silhouette), [0, *means.values()], size, title, "mean silhouette")
    chart.curve(means)
    chart.ring(means, silhouette.k)
    return chart.panel("silhouette", _tips(means))


def gap_chart(gap: Gap, size: Size) -> Panel:
    ends = [gap.values[k] + side * error for k, error in gap.errors.items() for side in (-1, 1)]
    chart = Chart(frame_ks(gap), ends, size, f"Gap: k = {gap.k}", "gap ± error")
    chart.error_bars(gap.values, gap.errors)
    chart.curve(gap.values)
    chart.ring(gap.values, gap.k)
    tips = {k: f"{figures(gap.values[k], '.3f')} ± {error:.3f}" for k, error in gap.errors.items()}
    return chart.panel("gap", tips)


def log_w_chart(gap: Gap, size: Size) -> Panel:
    """The two curves whose distance is the gap."""
    both = [*gap.log_w.values(), *gap.expected.values()]
    chart = Chart(frame_ks(gap), both, size, "Spread within clusters", "log W")
    gaps = [
        [chart.place(k, gap.log_w[k]), chart.place(k, mean)] for k, mean in gap.expected.items()
    ]
    chart.marks.append(Line(gaps, style="axis"))
    chart.curve(gap.expected, dashed=True)
    chart.curve(gap.log_w)
    for line, text in enumerate(("dashed: noise", "solid: the data", "between them: the gap")):
        chart.note(text, line)
    return chart.panel("log-w", _tips(gap.log_w))


def tally_chart(vote: Vote, size: Size) -> Panel:
    """A brick for each vote, with the index's name on it if there is room."""
    title = f"Vote: k = {' or '.join(map(str, vote.winners))}" if vote.k else "No votes"
    # At least 7, so that the axis counts in whole votes.
    chart = Chart(frame_ks(vote), [0, 7, *vote.tally.values()], size, title, "votes")
    height, width = chart.y(0.0) - chart.y(1.0), 0.9 * chart.pitch
    letters = min(12, height - 3, (width - 4) / text_width("ratkowsky", 1))
    for k in vote.tally:
        names = [name for name, pick in vote.picks.items() if pick == k]
        for i, name in enumerate(sorted(names, key=lambda name: name in vote.at_edge), 1):
            style = "pale-brick" if name in vote.at_edge else "brick"
            corner = chart.x(k) - width / 2, chart.y(float(i))
            text = name if letters >= 9 else ""
            chart.marks.append(Box(*corner, width, height, text, letters, style=style))
    if vote.at_edge:
        chart.note("faint: at an edge", -1.5 * (len(vote.winners) == 1))
    tips = {k: f"{counted(n, 'vote')} ({', '.join(vote.voters(k))})" for k, n in vote.tally.items()}
    return chart.panel("vote", tips)


def index_chart(vote: Vote, name: str, size: Size) -> Panel:
    values, k = vote.values[name], vote.picks[name]
    title = f"{name}: k = {k}" if k else f"{name} abstains"
    chart = Chart(frame_ks(vote), values.values(), size, title, name)
    chart.curve(values)
    chart.ring(values, k)
    return chart.panel("index", _tips(values))


def words_panel(name: str, title: str, text: str, size: Size) -> Panel:
    """Stands where a chart cannot, and says why."""
    return Panel(name, *size, [heading(title, size[0]), *paragraph(text, 8, 48, size[0] - 24, 13)])
