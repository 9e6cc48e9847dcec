from xml.etree import ElementTree

import pytest

import hcteach as hc
from hcteach.drawing.marks import Dot
from hcteach.drawing.styles import THEMES
from hcteach.render import figure, svg
from hcteach.scenes.still import still


def test_an_svg_keeps_labels_as_text():
    labels = ["</svg>", "a&b", "$5_$", "تهران", "bell\x07"]
    scene = hc.step_through(hc.from_points([1, 2, 4, 8, 16], labels=labels)).scene
    root = ElementTree.fromstring(svg.document(still(scene, 0)))
    assert set(labels[:4]) <= {text.text for text in root.findall(".//{*}text")}


@pytest.mark.parametrize("theme", THEMES)
def test_a_png_paints_each_point_in_its_clusters_colour(theme):
    player = hc.step_through([10, 1, 5, 9], k=2)
    sheet = player.picture()
    picture = figure.image(sheet, theme)
    left, top, marks = sheet.groups[1]
    dots = [mark for mark in marks if isinstance(mark, Dot) and mark.style == "point"]
    painted = ["#" + bytes(picture.getpixel((left + dot.x, top + dot.y))).hex() for dot in dots]
    first, second = THEMES[theme].palette[:2]
    assert painted == [first, second, second, first]
