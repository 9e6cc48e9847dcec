"""The charts for choosing k: the elbow, the silhouette, the gap and the vote."""

from collections.abc import Sequence

from hcteach.drawing.chart import Chart, Curve
from hcteach.drawing.lettering import heading, paragraph, text_width
from hcteach.drawing.marks import Box, Line, Panel
from hcteach.narration.words import counted
from hcteach.validity.elbow import Elbow
from hcteach.validity.gap import Gap
from hcteach.validity.result import Result, figures
from hcteach.validity.silhouette import Silhouette
from hcteach.validity.vote import Vote

Size = tuple[float, float]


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
