"""What a kernel sends when it shows a widget."""

from base64 import b64decode
from xml.etree import ElementTree

from bs4 import BeautifulSoup

from hcteach.widgets.showing import WIDGET
from tests.kernel import outputs_of

# All that anywidget asks of Colab's own module.
COLAB = """
import sys, types
colab = sys.modules["google.colab.output"] = types.SimpleNamespace()
colab._widgets = types.SimpleNamespace(_installed_url=None)
colab.enable_custom_widget_manager = lambda: setattr(colab._widgets, "_installed_url", "manager.js")
"""
# JupyterLab sends the cell's id with each request, and nbclient does not.
IN_ONE_CELL = """
import types
kernel = get_ipython().kernel
def run_cell(widget):
    get_ipython().events.trigger("pre_run_cell", types.SimpleNamespace(cell_id="one"))
    kernel.get_parent()["metadata"]["cellId"] = "one"
    display(widget)
"""


def test_a_widget_comes_with_a_still_in_which_names_stay_text():
    [[view, still]] = outputs_of(
        "import hcteach as hc\nhc.step_through(hc.from_points([1, 5], labels=['<b>', '\"&']))"
    )
    assert set(view.data) == {"text/plain", WIDGET}
    [picture] = BeautifulSoup(still.data["text/html"], "html.parser").find_all()
    kind, content = picture["src"].split(",")
    assert kind == "data:image/svg+xml;base64"
    assert {"<b>", '"&'} <= set(ElementTree.fromstring(b64decode(content)).itertext())


def test_colab_is_told_which_widget_manager_to_load():
    _, player, explorer = outputs_of(
        COLAB, "import hcteach as hc\nhc.step_through([1, 5])", "hc.explore()"
    )
    for view, _ in (player, explorer):
        assert view.metadata == {
            WIDGET: {"colab": {"custom_widget_manager": {"url": "manager.js"}}}
        }


def test_running_a_cell_again_closes_all_its_widgets_and_they_can_be_shown_again():
    *_, closed, again = outputs_of(
        IN_ONE_CELL,
        "import hcteach as hc\nexplorer = hc.explore(linkage='ward')\nrun_cell(explorer)",
        "explorer.controls.metric.value = 'cosine'  # this adds buttons",
        "run_cell(None)\nprint(explorer.comm, explorer._ways_out.children[0].comm)",
        "run_cell(explorer)",
    )
    assert closed[-1].text == "None None\n"
    assert [set(output.data) for output in again] == [{"text/plain", WIDGET}, {"text/html"}]
