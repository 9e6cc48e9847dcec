"""Running a lesson, in a kernel whose widgets show themselves as plain HTML."""

import copy
import os
import subprocess
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

from jupyter_client.kernelspec import NATIVE_KERNEL_NAME, KernelSpecManager
from jupyter_client.manager import AsyncKernelManager
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError, DeadKernelError

from hcteach.course.refresh import KERNEL_SETTINGS
from hcteach.errors import InputError
from hcteach.language import gettext
from hcteach.site.published import Lesson

KERNEL_FLAGS = ["--ext=hcteach.site.capture", "--InlineBackend.figure_formats=retina"]


def run(lesson: Lesson, source: Path) -> list[Any]:
    """The lesson's cells, with their outputs. It runs in its own folder, as it would in Jupyter."""
    notebook = copy.deepcopy(lesson.notebook)
    if all(cell.cell_type != "code" for cell in notebook.cells):
        return list(notebook.cells)
    # Another Python may be registered under the notebook's kernel name. This one has hcteach.
    kernel = AsyncKernelManager(
        kernel_name=NATIVE_KERNEL_NAME, kernel_spec_manager=KernelSpecManager(kernel_dirs=[])
    )
    client = NotebookClient(
        notebook,
        kernel,
        extra_arguments=list(KERNEL_FLAGS),
        store_widget_state=False,
        coalesce_streams=True,
        resources={"metadata": {"path": str((source / lesson.name).parent)}},
    )
    try:
        _execute(client, kernel)
    except (CellExecutionError, DeadKernelError) as error:
        code = [cell for cell in notebook.cells if cell.cell_type == "code" and cell.source.strip()]
        cell = code[client.code_cells_executed - 1]
        what_happened = gettext("Python stopped.")
        if isinstance(error, CellExecutionError):
            what_happened = f"{error.ename}: {error.evalue}"
        where = gettext(
            "{lesson} fails in cell {number}, which begins: {code}",
            lesson=lesson.name,
            number=notebook.cells.index(cell) + 1,
            code=cell.source.strip().splitlines()[0],
        )
        advice = gettext(
            "The site was left as it was. Mend the cell, or tag it {tag} if the error is part of "
            "the lesson.",
            tag="raises-exception",
        )
        raise InputError(where, f"{what_happened}\n{advice}") from None
    return list(notebook.cells)


def _execute(client: NotebookClient, kernel: AsyncKernelManager) -> None:
    # In the main thread, nbclient takes Ctrl+C for itself, and ends in a traceback.
    with ThreadPoolExecutor(1) as worker:
        settings = os.environ | KERNEL_SETTINGS
        job = worker.submit(
            client.execute, env=settings, stderr=subprocess.DEVNULL, cleanup_kc=True
        )
        try:
            job.result()
        except KeyboardInterrupt:
            if process := getattr(kernel.provisioner, "process", None):
                process.kill()
            raise
