"""An IPython extension for the kernel that runs a lesson: widgets leave a player for the page."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from typing import Any

from IPython.display import display

from hcteach.clustering.linkages import LINKAGES
from hcteach.clustering.runs import Run
from hcteach.course.kinds import Reply
from hcteach.drawing.marks import Panel
from hcteach.errors import InputError
from hcteach.render.page import embed
from hcteach.scenes.playing import lay_out_run, record_run
from hcteach.scenes.scene import Scene
from hcteach.site.outputs import PLAYER, VERDICT
from hcteach.widgets.explorer import Explorer
from hcteach.widgets.practice import Practice
from hcteach.widgets.stage import Stage
from hcteach.widgets.tanglegram import Tanglegram

MOST_POINTS_FOR_TABS = 300  # each tab is a whole run, and the page must stay small


def load_ipython_extension(shell: Any) -> None:
    formatter = shell.display_formatter
    formatter.ipython_display_formatter.for_type(Stage, _show)
    formatter.ipython_display_formatter.for_type(Explorer, _show)
    formatter.mimebundle_formatter.for_type(Reply, lambda reply: {VERDICT: [reply.correct]})


def _show(widget: Stage | Explorer) -> None:
    html, lacks = without_kernel(widget)
    display({PLAYER: {"html": html, "lacks": lacks}}, raw=True)  # type: ignore[no-untyped-call]


def without_kernel(widget: Stage | Explorer) -> tuple[str, str]:
    """The widget's player, and what it lacks: "", or a key of `outputs.NEEDS_JUPYTER`."""
    match widget:
        case Practice():
            # Only the question: a run to play would hand out the answer to a set problem.
            scene = replace(_without_listeners(widget.scene), hint="")
            return embed([scene]), "practising"
        case Tanglegram():
            return embed([widget.activity.fixed_scene()]), "flipping"
        case Explorer():
            player = widget.player
            html = embed(list(_under_each_linkage(player.run)), player.step, player.k)
            return html, "exploring"
    return embed([_without_listeners(widget.scene)], widget.step, widget.k), ""


def _under_each_linkage(run: Run) -> Iterator[Scene]:
    """The run, then a tab for each other linkage, in the place of the explorer's menu."""
    yield lay_out_run(run).scene()
    for linkage in LINKAGES if len(run.data) <= MOST_POINTS_FOR_TABS else ():
        with suppress(InputError):  # Ward's, for one, needs Euclidean distance
            other = record_run(run.data, linkage, run.metric)
            if other.tree.method != run.tree.method:
                yield lay_out_run(other).scene()


def _without_listeners(scene: Scene) -> Scene:
    """The scene without the controls that only Python could answer."""

    def quiet(panel: Panel) -> Panel:
        marks = [
            replace(mark, action="") if mark.action.startswith(("pick ", "ask ")) else mark
            for mark in panel.marks
        ]
        return replace(panel, marks=marks, editable=None)

    return replace(scene, buttons={}, rows=[list(map(quiet, row)) for row in scene.rows])
