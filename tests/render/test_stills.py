import subprocess
import sys
from base64 import b64decode
from io import BytesIO
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image

import hcteach as hc
from hcteach.drawing.marks import Dot, HeatMap
from hcteach.drawing.styles import THEMES, heat_colours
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


def test_pillow_reads_the_heat_map_of_an_svg():
    sheet = still(hc.step_through(hc.datasets.iris()).scene, 40)
    [heat] = [mark for mark in sheet.groups[3][2] if isinstance(mark, HeatMap)]
    source = ElementTree.fromstring(svg.document(sheet)).find(".//{*}image").get("href")
    picture = Image.open(BytesIO(b64decode(source.partition(",")[2])))
    assert (np.asarray(picture.convert("RGB")) == heat_colours()[heat.shades]).all()


def test_pages_and_svg_stills_need_no_heavy_library(tmp_path):
    script = """
import sys
sys.modules.update(dict.fromkeys(["scipy", "pandas", "matplotlib", "PIL"]))
import hcteach as hc
data = hc.datasets.blobs(3, n=400)
mapped = hc.from_distances(abs(data.values - data.values[:, None]).sum(axis=2))
lab = hc.compare(data, ["single", "ward"], shuffles=1)
shown = [hc.step_through(mapped), hc.step_through(data, "diana"), lab]
for i, widget in enumerate([*shown, lab.tanglegram("single", "ward")]):
    widget.save(f"{sys.argv[1]}/{i}.html")
    widget.save(f"{sys.argv[1]}/{i}.svg", step=0)
"""
    subprocess.run([sys.executable, "-c", script, tmp_path], check=True)
    assert len(list(tmp_path.iterdir())) == 8
