"""Running cells in a real kernel of this Python, with no browser."""

from nbclient import NotebookClient
from nbformat.v4 import new_code_cell, new_notebook


def outputs_of(*sources, folder="."):
    """Each cell's outputs. An exception in a cell fails the test."""
    notebook = new_notebook(cells=[new_code_cell(source) for source in sources])
    NotebookClient(
        notebook, coalesce_streams=True, resources={"metadata": {"path": str(folder)}}
    ).execute()
    return [cell.outputs for cell in notebook.cells]
