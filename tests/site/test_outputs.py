from pathlib import Path, PurePosixPath

from bs4 import BeautifulSoup
from nbformat.v4 import new_code_cell, new_output

import hcteach as hc
from hcteach.site.markup import Markup
from hcteach.site.outputs import NEEDS_JUPYTER, PLAYER, cells_as_html
from hcteach.widgets.showing import StillOutput
from tests.foreign import english_in


def page_of(*bundles):
    outputs = [new_output("display_data", bundle) for bundle in bundles]
    cell = new_code_cell("x", outputs=outputs)
    markup = Markup(PurePosixPath("lesson.ipynb"), Path(), [], solutions=False)
    return BeautifulSoup("".join(cells_as_html([cell], markup)), "html.parser")


def test_a_still_keeps_its_picture_on_a_page():
    html = StillOutput(hc.step_through([10, 1, 5, 9]).picture())._repr_html_()
    assert page_of({"text/html": html}).img["src"] == BeautifulSoup(html, "html.parser").img["src"]


def test_what_needs_jupyter_is_said_in_the_readers_language_with_a_link(foreign):
    page = page_of(*({PLAYER: {"html": "", "lacks": lack}} for lack in NEEDS_JUPYTER))
    assert len(page.select('.needs-jupyter a[href="#in-jupyter"]')) == len(NEEDS_JUPYTER)
    assert english_in(page.text) == set()
