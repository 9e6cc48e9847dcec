"""Two parts of the explorer that ipywidgets lacks."""

from collections.abc import Callable
from typing import Any

import anywidget
import traitlets

from hcteach import limits
from hcteach.render.page import STATIC, script


class FileOpener(anywidget.AnyWidget):
    """A button that sends a file in pieces, since Jupyter drops any message of over 10 MB."""

    _esm = script("opener")
    description = traitlets.Unicode().tag(sync=True)
    disabled = traitlets.Bool().tag(sync=True)
    most_bytes = traitlets.Int(limits.FILE_BYTES).tag(sync=True)

    def on_file(self, listener: Callable[[str, bytes, int], None]) -> None:
        """The listener gets a name, the content and the size. Too large a file has no content."""
        pieces: list[bytes] = []

        def heard(_: object, message: dict[str, Any], buffers: list[memoryview]) -> None:
            if message["first"]:
                pieces.clear()
            pieces.extend(map(bytes, buffers))
            if message["last"]:
                content = b"".join(pieces)
                pieces.clear()
                listener(message["name"], content, message["size"])

        self.on_msg(heard)


class JobsView(anywidget.AnyWidget):
    """Shows a `JobsTable`. Its message is a column's name, and the job that the user gave it."""

    _esm = script("jobs")
    _css = (STATIC / "explorer.css").read_text(encoding="utf-8")
    table = traitlets.Any(None).tag(sync=True)

    def show(self, table: dict[str, Any] | None) -> None:
        if table == self.table:
            self.send("again")  # a menu whose job was refused must go back
        self.table = table
