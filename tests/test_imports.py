"""Imports point one way, so that the source can be read from the first room to the last."""

import ast
import re
import subprocess
import sys
from collections import Counter
from graphlib import TopologicalSorter
from pathlib import Path

import pytest

PACKAGE = Path(__file__).parents[1] / "hcteach"
ROOMS = [
    *("language", "errors", "limits", "tables", "files", "progress"),
    *("data", "reading", "clustering", "validity", "narration", "exercises"),
    *("drawing", "scenes", "render", "activities", "widgets"),
    *("course", "lab", "site", "cli", "__main__"),
]
# A result may offer to draw or explain itself. It fetches the later room only when asked.
CONVENIENCE = re.compile(r"plot\w*|heatmap|save|explain|replay|_repr_\w+_")
SOURCES = sorted(set(PACKAGE.rglob("*.py")) - {PACKAGE / "__init__.py"})


def rooms_imported(node):
    """The rooms that the code under `node` imports, apart from the allowed exceptions."""
    if isinstance(node, ast.FunctionDef) and CONVENIENCE.fullmatch(node.name):
        return
    if isinstance(node, ast.If) and ast.unparse(node.test) == "TYPE_CHECKING":
        return
    modules = []
    if isinstance(node, ast.Import):
        modules = [alias.name for alias in node.names]
    elif isinstance(node, ast.ImportFrom):
        assert node.level == 0, "Imports are absolute."
        modules = [f"{node.module}.{alias.name}" for alias in node.names]
    for module in modules:
        package, room, *_ = [*module.split("."), ""]
        if package == "hcteach":
            yield room
    for child in ast.iter_child_nodes(node):
        yield from rooms_imported(child)


def test_no_file_imports_from_a_later_room():
    wrong = {}
    for source in SOURCES:
        name = source.relative_to(PACKAGE)
        allowed = ROOMS[: ROOMS.index(name.parts[0].removesuffix(".py")) + 1]
        used = set(rooms_imported(ast.parse(source.read_text(encoding="utf-8"))))
        if later := used.difference(allowed):
            wrong[str(name)] = later
    assert wrong == {}


def test_the_check_sees_an_import_inside_a_function_but_not_inside_plot():
    code = "def cut():\n from hcteach.render import a\ndef plot():\n from hcteach.widgets import b"
    assert list(rooms_imported(ast.parse(code))) == ["render"]


def test_no_files_import_each_other_even_for_their_types():
    def name_of(source):
        return ".".join(source.relative_to(PACKAGE.parent).with_suffix("").parts)

    modules, needs = set(map(name_of, SOURCES)), {}
    for source in SOURCES:
        room = source.relative_to(PACKAGE).parts[0]
        nodes = ast.walk(ast.parse(source.read_text(encoding="utf-8")))
        imports = [node for node in nodes if isinstance(node, ast.ImportFrom)]
        named = {node.module for node in imports}
        named |= {f"{node.module}.{alias.name}" for node in imports for alias in node.names}
        # Between the rooms, the test above holds the order.
        needs[name_of(source)] = {
            module
            for module in named & modules
            if module.split(".")[1] == room or room.endswith(".py")
        }
    assert len(list(TopologicalSorter(needs).static_order())) == len(modules)


def test_no_two_files_and_no_two_classes_share_a_name():
    names = Counter(source.name for source in SOURCES if source.name != "__init__.py")
    for source in SOURCES:
        body = ast.parse(source.read_text(encoding="utf-8")).body
        names.update(node.name for node in body if isinstance(node, ast.ClassDef))
    assert [name for name, count in names.items() if count > 1] == []


@pytest.mark.parametrize(
    ("code", "also_absent"),
    [
        ("import hcteach", ["numpy"]),
        ("import hcteach as hc; hc.cluster(hc.datasets.iris()).cut(k=3)", []),
        ("from hcteach.cli import main; main(['steps', '--explain'], standalone_mode=False)", []),
    ],
)
def test_clustering_does_not_wait_for_pictures_or_jupyter(code, also_absent):
    script = f"{code}\nimport sys; print(*sys.modules, file=sys.stderr)"
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, check=True)
    heavy = {"matplotlib", "pandas", "IPython", "ipywidgets", "jupyterlab", "scipy.stats"}
    assert set(done.stderr.decode().split()) & {*heavy, *also_absent} == set()
