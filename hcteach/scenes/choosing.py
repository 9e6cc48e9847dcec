"""The scenes for choosing k: one for each method, and one for all four. A step is a k."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import partial

import numpy as np

from hcteach.drawing.chart import Chart, Curve
from hcteach.drawing.lettering import heading, paragraph, text_width
from hcteach.drawing.marks import FOREVER, Box, Line, Panel, Size
from hcteach.errors import InputError, look_up
from hcteach.language import gettext, gettext_noop, joined, ngettext, sentences
from hcteach.scenes.choosing_clusters import ClustersByK
from hcteach.scenes.scene import USUAL_WIDTH, Detail, Frame, PanelPlan, Scene, Sheet, title_of
from hcteach.scenes.still import Still, alone, still
from hcteach.tables import Table
from hcteach.validity.elbow import Elbow
from hcteach.validity.gap import Gap
from hcteach.validity.indices import INDICES
from hcteach.validity.picks import Picks
from hcteach.validity.result import Result, figures
from hcteach.validity.silhouette import Silhouette
from hcteach.validity.vote import Vote

THIRD, QUARTER = Size(366, 320), Size(275, 170)
PICKERS = {
    "elbow": gettext_noop("the elbow"),
    "silhouette": gettext_noop("the silhouette"),
    "gap": gettext_noop("the gap"),
    "vote": gettext_noop("the vote"),
}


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
    panel = chart_of(result, Size(740, 280) if isinstance(result, Vote) else Size(460, 240))
    return alone(replace(panel, marks=[mark for mark in panel.marks if mark.dies == FOREVER]))


def scene_of(result: Result, index: str | None = None, size: Size | None = None) -> Scene:
    """A result's charts, beside the clustering for whichever k is chosen in them."""
    clusters = ClustersByK(result.candidates)
    about = ", ".join(filter(None, (result.candidates.data.name, result.candidates.title)))
    verdict = sentences(result.verdict(), *result.edge_note())
    if index is not None and not isinstance(result, Vote):
        raise InputError("index= names one of the vote's indices.", "Use it on hc.vote(data).")
    match result:
        case Picks():
            scene = _all_four(result, clusters, size)
            return replace(scene, title=sentences(scene.title, about))
        case Silhouette():
            plan = PanelPlan([{"chart": THIRD, "widths": THIRD, "points": THIRD}], size)
            chart, widths = chart_of(result, plan["chart"]), clusters.widths(result, plan["widths"])
            rows = [[chart, widths, clusters.points(plan["points"])]]
            details = clusters.worked_widths(result)
            scene = _scene(gettext("Silhouette"), clusters, rows, verdict, details)
        case Gap():
            scene = _beside_noise(result, clusters, verdict, size)
        case Vote() if index is not None:
            record = look_up(index, INDICES, "index")
            rows = _beside_points(partial(index_chart, result, record.name), 550, clusters, size)
            rule = gettext("Rule: {rule}.", rule=gettext(record.rule.in_words))
            outcome, remarks = result.outcome(record.name), [gettext(record.idea), rule]
            scene = _scene(record.name, clusters, rows, outcome, remarks=remarks)
        case Vote():
            rows = _beside_points(partial(chart_of, result), 740, clusters, size)
            remarks = list(result.abstainers())
            scene = _scene(gettext("The vote"), clusters, rows, verdict, remarks=remarks)
        case _:
            rows = _beside_points(partial(chart_of, result), 550, clusters, size)
            scene = _scene(gettext("Elbow"), clusters, rows, verdict)
    return replace(scene, title=title_of(scene.title, about))


def _beside_points(
    chart: Callable[[Size], Panel], width: float, clusters: ClustersByK, size: Size | None
) -> list[list[Panel]]:
    plan = PanelPlan([{"chart": Size(width, 340), "points": Size(USUAL_WIDTH - width, 340)}], size)
    return [[chart(plan["chart"]), clusters.points(plan["points"])]]


def _beside_noise(gap: Gap, clusters: ClustersByK, verdict: str, size: Size | None) -> Scene:
    chart, points = Size(550, 200), Size(550, 280)
    plan = PanelPlan([{"log-w": chart, "gap": chart}, {"points": points, "noise": points}], size)
    noise = ClustersByK(gap.reference, beside=clusters)
    above = [log_w_chart(gap, plan["log-w"]), gap_chart(gap, plan["gap"])]
    of_data = clusters.points(plan["points"], gettext("The data"))
    of_noise = noise.points(plan["noise"], gettext("One of the samples of noise"))
    below = [of_data, replace(of_noise, name="reference", colouring=1)]
    scene = _scene(gettext("Gap statistic"), clusters, [above, below], verdict)
    return replace(scene, colourings=[clusters.colouring, noise.colouring])


def _all_four(choice: Picks, clusters: ClustersByK, size: Size | None) -> Scene:
    tall = {"points": Size(420, 270), "dendrogram": Size(405, 270), "widths": Size(275, 270)}
    plan = PanelPlan([tall, dict.fromkeys(choice.results, QUARTER)], size)
    rows = plan.arranged(
        clusters.points(plan["points"]),
        clusters.dendrogram(plan["dendrogram"]),
        clusters.widths(choice.silhouette, plan["widths"]),
        *(
            chart_of(result, plan[name]) if result else _no_gap(choice.why_no_gap, plan[name])
            for name, result in choice.results.items()
        ),
    )
    details = clusters.worked_widths(choice.silhouette)
    details |= {str(k): _scores(choice, k) for k in clusters.ks}
    title, why = gettext("How many clusters?"), choice.table(width=10_000)
    scene = _scene(title, clusters, rows, choice.verdict(), details, choice.picks)
    scene.sheets = [Sheet(Table(why.header, why.rows, notes=choice.vote.abstainers(), left=3))]
    return scene


def _no_gap(why: str, size: Size) -> Panel:
    """Stands where the gap's chart cannot, and says why."""
    title = gettext("No gap")
    lines = paragraph(why, 8, 48, size.width - 24, 13)
    return Panel("gap", *size, [heading(title, size.width), *lines], title)


def _scores(choice: Picks, k: int) -> Detail:
    scores = [gettext("Sum of squares {value}", value=figures(choice.elbow.values[k]))]
    if k > 1:
        scores.append(
            gettext("mean silhouette {value}", value=f"{choice.silhouette.values[k]:.3f}")
        )
    if choice.gap:
        scores.append(gettext("gap {value}", value=_gap_text(choice.gap, k)))
    votes = gettext("No votes.")
    if voters := [name for name, pick in choice.vote.picks.items() if pick == k]:
        names = ", ".join(voters)
        votes = ngettext(
            "{n} vote: {indices}.", "{n} votes: {indices}.", len(voters), indices=names
        )
    return Detail(gettext("The scores at k = {k}", k=k), [f"{', '.join(scores)}.", votes])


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
        if k == 1:
            said = [ngettext("One cluster of {n} point.", "One cluster of {n} points.", n)]
        else:
            sizes = joined([f"{size:,}" for size in np.bincount(found.partitions[k])[1:]])
            said = [
                ngettext(
                    "{n} cluster, of {sizes} points.",
                    "{n} clusters, of {sizes} points.",
                    k,
                    sizes=sizes,
                )
            ]
        if pickers := [gettext(PICKERS[name]) for name, pick in (picks or {}).items() if pick == k]:
            said.append(gettext("Picked by {methods}.", methods=joined(pickers)))
        if found.tree:
            said += found.tree.cut_notes(k)
        caption, label = f"{sentences(*said)}\n{verdict}", gettext("k = {k}", k=k)
        frames.append(Frame(k, n - k, caption, label, detail=str(k) if str(k) in details else ""))
    hint = gettext("Select a point's bar to see where its silhouette comes from.")
    return Scene(
        title=title,
        rows=rows,
        frames=frames,
        colourings=[clusters.colouring],
        details=details,
        remarks=[*remarks, *found.notes, *found.data.notes],
        hint=hint if details else "",
        colour_singles=True,
    )


# The charts.


def frame_ks(result: Result) -> Sequence[int]:
    """The k of each frame."""
    return (1, *result.candidates.ks)


def _tips(values: Curve) -> dict[int, str]:
    return {k: figures(value) for k, value in values.items()}


def elbow_chart(elbow: Elbow, size: Size) -> Panel:
    ks, curve = frame_ks(elbow), elbow.values
    title = gettext("Elbow: k = {k}", k=elbow.k) if elbow.k else gettext("No elbow")
    chart = Chart(ks, [0, *curve.values()], size, title, gettext("sum of squares"))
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
    means, title = silhouette.values, gettext("Silhouette: k = {k}", k=silhouette.k)
    chart = Chart(
        frame_ks(silhouette), [0, *means.values()], size, title, gettext("mean silhouette")
    )
    chart.curve(means)
    chart.ring(means, silhouette.k)
    return chart.panel("silhouette", _tips(means))


def gap_chart(gap: Gap, size: Size) -> Panel:
    ends = [gap.values[k] + side * error for k, error in gap.errors.items() for side in (-1, 1)]
    chart = Chart(
        frame_ks(gap), ends, size, gettext("Gap: k = {k}", k=gap.k), gettext("gap ± error")
    )
    chart.error_bars(gap.values, gap.errors)
    chart.curve(gap.values)
    chart.ring(gap.values, gap.k)
    return chart.panel("gap", {k: _gap_text(gap, k) for k in gap.errors})


def _gap_text(gap: Gap, k: int) -> str:
    return f"{figures(gap.values[k], '.3f')} ± {gap.errors[k]:.3f}"


def log_w_chart(gap: Gap, size: Size) -> Panel:
    """The two curves whose distance is the gap."""
    both = [*gap.log_w.values(), *gap.expected.values()]
    chart = Chart(frame_ks(gap), both, size, gettext("Spread within clusters"), "log W")
    gaps = [
        [chart.place(k, gap.log_w[k]), chart.place(k, mean)] for k, mean in gap.expected.items()
    ]
    chart.marks.append(Line(gaps, style="axis"))
    chart.curve(gap.expected, dashed=True)
    chart.curve(gap.log_w)
    chart.note(gettext("dashed: noise"), line=0)
    chart.note(gettext("solid: the data"), line=1)
    chart.note(gettext("between them: the gap"), line=2)
    return chart.panel("log-w", _tips(gap.log_w))


def tally_chart(vote: Vote, size: Size) -> Panel:
    """A brick for each vote, with the index's name on it if there is room."""
    winners = [str(k) for k in vote.winners]
    if not vote.k:
        title = gettext("No votes")
    elif len(winners) == 1:
        title = gettext("Vote: k = {k}", k=winners[0])
    else:
        title = gettext(
            "Vote: k = {some} or {last}", some=", ".join(winners[:-1]), last=winners[-1]
        )
    # At least 7, so that the axis counts in whole votes.
    chart = Chart(frame_ks(vote), [0, 7, *vote.tally.values()], size, title, gettext("votes"))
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
        chart.note(gettext("faint: at an edge"), line=-1.5 if len(winners) == 1 else 0)
    tips = {
        k: ngettext(
            "{n} vote ({indices})", "{n} votes ({indices})", n, indices=", ".join(vote.voters(k))
        )
        for k, n in vote.tally.items()
    }
    return chart.panel("vote", tips)


def index_chart(vote: Vote, name: str, size: Size) -> Panel:
    values, k = vote.values[name], vote.picks[name]
    if k:
        title = gettext("{index}: k = {k}", index=name, k=k)
    else:
        title = gettext("{index} abstains", index=name)
    chart = Chart(frame_ks(vote), values.values(), size, title, name)
    chart.curve(values)
    chart.ring(values, k)
    return chart.panel("index", _tips(values))
