"""Run notebooks, and store the outputs that a reader with no kernel needs.

    python -m hcteach.course.refresh notebooks

A second run gives the same bytes, so a change in a notebook is a change in the course.
"""

import os
from base64 import b64decode, b64encode
from collections.abc import Iterator, Sequence
from html import escape
from io import BytesIO
from pathlib import Path
from typing import Any

import click
import nbformat
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError
from PIL import Image

from hcteach.files import replacing
from hcteach.widgets.showing import WIDGET, StillOutput

KERNEL_SETTINGS = {
    "MPLBACKEND": "module://matplotlib_inline.backend_inline",
    # Only a slow computer shows a progress bar. Jupyter's bar ignores TQDM_DISABLE, so it waits.
    "TQDM_MININTERVAL": "86400",
}
# nbval's tag for a cell that prints timings. Clear the cell's output to have it measured again.
VARIES = "nbval-ignore-output"
LARGEST_SVG = 100_000  # in bytes. A still of thousands of marks is far smaller as a PNG.


def refresh(path: Path) -> bool:
    """Run one notebook and store it. Returns whether it changed. An error leaves it as it was."""
    before = path.read_bytes()
    notebook = nbformat.reads(before.decode(), as_version=4)  # type: ignore[no-untyped-call]
    client = NotebookClient(
        notebook,
        extra_arguments=["--ext=hcteach.course.refresh"],
        record_timing=False,
        store_widget_state=False,
        coalesce_streams=True,
        resources={"metadata": {"path": str(path.parent)}},
    )
    kept = [(c, c.outputs) for c in notebook.cells if VARIES in c.metadata.get("tags", ())]
    client.execute(env=os.environ | KERNEL_SETTINGS)
    for cell, outputs in kept:
        cell.outputs = outputs or cell.outputs
    tidy(notebook)
    after = f"{nbformat.writes(notebook)}\n".encode()  # type: ignore[no-untyped-call]
    if after != before:
        with replacing(path) as scratch:
            scratch.write_bytes(after)
    return after != before


def load_ipython_extension(shell: Any) -> None:
    """In the kernel that runs a notebook, give each large still a PNG as well."""
    from hcteach.render.figure import png

    def png_if_large(output: StillOutput) -> bytes | None:
        return png(output.still) if len(output._repr_html_()) > LARGEST_SVG else None

    shell.display_formatter.formatters["image/png"].for_type(StillOutput, png_if_large)


def tidy(notebook: Any) -> None:
    """Drop whatever needs a kernel, or depends on the computer that ran the notebook."""
    notebook.metadata.pop("widgets", None)
    notebook.metadata.language_info = {"name": "python", "pygments_lexer": "ipython3"}
    for cell in notebook.cells:
        if cell.cell_type != "code":
            continue
        cell.metadata.pop("execution", None)
        for bundle in (output.data for output in cell.outputs if "data" in output):
            if bundle.pop(WIDGET, None):
                bundle["text/html"] = _in_place_of_a_widget(bundle["text/plain"])
            if "image/png" in bundle:
                bundle.pop("text/html", None)  # the same picture again
                bundle["image/png"] = _compact(bundle["image/png"])


def _in_place_of_a_widget(text: str) -> str:
    """A still looks just like the player, so say why clicking it does nothing."""
    note = "<p><em>This is a stored picture. Run the cell in Jupyter to make it move.</em></p>"
    is_only_a_name = text.startswith("<")  # such as <Player: ...>, where others print a table
    return note if is_only_a_name else f"<pre>{escape(text)}</pre>{note}"


def _compact(picture: str) -> str:
    """The picture in 256 colours: a third of the size, and it looks the same."""
    packed = BytesIO()
    with Image.open(BytesIO(b64decode(picture))) as image:
        few = image.convert("RGB").quantize(method=Image.Quantize.MAXCOVERAGE)
    few.save(packed, "png", optimize=True)
    return b64encode(packed.getvalue()).decode()


def notebooks_in(paths: Sequence[Path]) -> Iterator[Path]:
    for path in paths:
        found = sorted(path.rglob("*.ipynb")) if path.is_dir() else [path]
        yield from (file for file in found if file.parent.name != ".ipynb_checkpoints")


@click.command()
@click.argument("paths", nargs=-1, required=True, type=click.Path(exists=True, path_type=Path))
def main(paths: Sequence[Path]) -> None:
    """Run the notebooks in PATHS (files or folders), and store their outputs."""
    for path in notebooks_in(paths):
        try:
            click.echo(f"{path}: {'refreshed' if refresh(path) else 'unchanged'}")
        except (CellExecutionError, ValueError) as error:
            raise click.ClickException(f"{path} was left as it was.\n{error}") from None


if __name__ == "__main__":
    main()
