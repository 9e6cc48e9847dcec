"""Putting a widget in a notebook: with a still for readers, and with nothing left behind.

ipywidgets keeps every widget until it is closed, so each rerun of a cell would leave one more
player in the kernel and in the browser. Here a widget connects only when it is shown, and is
disconnected when the cell that showed it runs again. It still works, and can be shown again.
"""

from base64 import b64encode
from collections.abc import Iterator
from dataclasses import dataclass
from html import escape
from itertools import chain
from typing import Any

from anywidget import AnyWidget
from IPython.core.getipython import get_ipython
from IPython.display import display
from ipywidgets import Widget

from hcteach.render import svg
from hcteach.scenes.still import Still

WIDGET = "application/vnd.jupyter.widget-view+json"

_shown_by_cell: dict[str, list[Widget]] = {}


class Shown:
    """For widgets, and boxes of them. It must come before the widget among the base classes."""

    def picture(self) -> Still:
        """What to keep in the notebook for a reader who has no kernel."""
        raise NotImplementedError

    def _ipython_display_(self) -> None:
        kernel = getattr(get_ipython(), "kernel", None)
        if kernel is None:
            print(repr(self))
            return
        family = list(_family(self))
        for widget in family:
            connect(widget)
        if cell := kernel.get_parent().get("metadata", {}).get("cellId"):
            _shown_by_cell.setdefault(cell, []).append(self)
            kernel.shell.events.register("pre_run_cell", _before_cell)

        # anywidget's metadata tells Google Colab where to get the code that shows a player.
        player: Any = next(widget for widget in family if isinstance(widget, AnyWidget))
        bundle, metadata = player._repr_mimebundle_()
        view = bundle[WIDGET] | {"model_id": family[-1].model_id}
        _display({"text/plain": repr(self), WIDGET: view}, metadata=metadata, raw=True)
        # The still comes second, so that the browser shows the player while it is being drawn.
        _display(StillOutput(self.picture()), exclude=["text/plain"])


@dataclass(frozen=True)
class StillOutput:
    """A still in a notebook. Its class in the HTML lets a live player hide it."""

    still: Still

    def _repr_html_(self) -> str:
        # Jupyter shows no bare SVG in a notebook that it does not trust, but it shows an <img>.
        picture = b64encode(svg.document(self.still).encode()).decode()
        return (
            f'<img class="hcteach-still" alt="{escape(self.still.says)}" style="max-width:100%" '
            f'src="data:image/svg+xml;base64,{picture}">'
        )


def _display(output: object, **options: Any) -> None:
    display(output, **options)  # type: ignore[no-untyped-call]


def _family(widget: Any) -> Iterator[Widget]:
    """A widget and all that it holds, such as its children and its layout. Parents come last."""
    for name in widget.keys:
        held = getattr(widget, name)
        for part in held if isinstance(held, tuple | list) else [held]:
            if isinstance(part, Widget):
                yield from _family(part)
    yield widget


def connect(widget: Widget) -> None:
    """Give the widget a line to the browser, if it has none or has lost it."""
    if widget.comm is None:
        widget._model_id = None
        vars(widget).pop("_repr_mimebundle_", None)  # closing had blanked it
        Widget.open(widget)


def _before_cell(info: Any) -> None:
    leaving = [part for shown in _shown_by_cell.pop(info.cell_id, []) for part in _family(shown)]
    others = chain.from_iterable(_shown_by_cell.values())
    staying = {id(part) for shown in others for part in _family(shown)}
    for widget in reversed(leaving):
        if id(widget) not in staying:
            Widget.close(widget)
            if isinstance(widget, Shown):  # ipywidgets 7 blanks the method that shows it again
                vars(widget).pop("_ipython_display_", None)
            _forget_output(widget)


def _forget_output(widget: Widget) -> None:
    """IPython keeps each cell's result as Out[n] and _n, also after n has left the notebook."""
    shell: Any = get_ipython()
    results = shell.history_manager.output_hist
    for count in [count for count, result in results.items() if result is widget]:
        del results[count]
        for names in (shell.user_ns, shell.user_ns_hidden):
            names.pop(f"_{count}", None)
