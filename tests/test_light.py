"""What a class needs most works with NumPy alone, as it must where Python runs in a browser."""

import subprocess
import sys
import tomllib
from pathlib import Path

import pytest
from packaging.requirements import Requirement

from tests.course.notebooks import SOLUTIONS, exercise_cells
from tests.kernel import outputs_of

PROJECT = tomllib.loads((Path(__file__).parents[1] / "pyproject.toml").read_text(encoding="utf-8"))
HEAVY = ["scipy", "pandas", "matplotlib", "PIL"]
JUPYTER = ["IPython", "ipywidgets", "anywidget", "traitlets", "jinja2", "click"]


def without(packages):
    """Code after which these packages cannot be imported."""
    return f"import sys\nsys.modules.update(dict.fromkeys({packages}))\nimport hcteach as hc\n"


def write_points(folder, n):
    rows = [f"p{i},{i * i % 101 + 200 * (i % 2)},{i * 7 % 53},{i % 5}" for i in range(n)]
    (folder / "points.csv").write_text("\n".join(["name,x,y,z", *rows]))


@pytest.mark.parametrize("n", [4, 300])
def test_the_tools_work_in_a_kernel_without_the_heavy_packages(n, tmp_path):
    write_points(tmp_path, n)
    shown = [
        "hc.step_through(data)",
        "hc.step_through(data, step=1)",
        "hc.step_through(data, 'diana', k=2)",
        "hc.step_through(hc.from_distances(hc.distances(data)))",
        "hc.compare(data, shuffles=2)",
        "hc.practice(data.sample(min(len(data), 15)))",
        "explorer = hc.explore(data)\nexplorer",
    ]
    printed = {
        "print(len(data), data.columns)": f"{n} ('x', 'y', 'z')",
        "explorer.controls.metric.value = 'manhattan'\nprint(len(explorer.tree.order))": f"{n}",
        "print(hc.step_through(data).save('page.html').name)": "page.html",
        "print(hc.kmeans(data, 2).assignments[:4])": "[1 2 1 2]",
        "print(bool(hc.check(data, merges)), bool(hc.check(data, merges, 'single')))": "True False",
    }
    start = f"{without(HEAVY)}data = hc.read('points.csv')\nmerges = hc.cluster(data).to_scipy()\n"
    _, *outputs = outputs_of(start, *shown, *printed, folder=tmp_path)
    for _, still in outputs[: len(shown)]:
        assert "data:image/svg+xml" in still.data["text/html"]
    assert [cell[-1].text.strip() for cell in outputs[len(shown) :]] == list(printed.values())
    assert "hcteach-embed" in (tmp_path / "page.html").read_text(encoding="utf-8")


def test_the_pencil_exercises_are_marked_without_the_heavy_packages():
    lessons = [path for path in SOLUTIONS if "01" <= path.name < "08"]
    script = f"{without(HEAVY + JUPYTER)}from hcteach import course\n"
    solutions = [source for path in lessons for source in exercise_cells(path).values()]
    by_pencil = [source for source in solutions if "def " not in source]  # the others are programs
    assert len(by_pencil) >= 18
    for source in by_pencil:
        *work, check = source.splitlines()
        script += "\n".join([*work, f"assert {check}\n"])
    subprocess.run([sys.executable, "-c", script], check=True)


def test_the_activities_need_no_jupyter(tmp_path):
    write_points(tmp_path, 300)
    script = """
from hcteach.activities.exploring import Exploring
from hcteach.activities.flipping import Flipping
from hcteach.activities.practising import Practising
from hcteach.exercises.practice_run import PracticeRun
from hcteach.render.page import pack

exploring = Exploring()
exploring.open_file("points.csv", open("points.csv", "rb").read())
assert len(exploring.tree.order) == 300
flipping = Flipping(exploring.tree, hc.cluster(exploring.data, "single"))
for activity in (exploring, flipping, Practising(PracticeRun([10, 1, 5, 9]))):
    assert pack(activity.scene)
"""
    code = without(HEAVY + JUPYTER) + script
    subprocess.run([sys.executable, "-c", code], check=True, cwd=tmp_path)


def test_only_a_browser_is_spared_jupyter_and_the_heavy_packages():
    def asked_of(platform):
        wanted = map(Requirement, PROJECT["project"]["dependencies"])
        return {
            r.name for r in wanted if not r.marker or r.marker.evaluate({"sys_platform": platform})
        }

    assert asked_of("emscripten") == {"chardet", "lazy-loader", "numpy", "python-calamine", "tqdm"}
    for platform in ("linux", "darwin", "win32"):
        assert len(asked_of(platform)) == len(PROJECT["project"]["dependencies"])
        assert "jupyterlab" in asked_of(platform)
