import numpy as np
import pytest
from matplotlib.font_manager import FontProperties
from matplotlib.textpath import TextPath

from hcteach.render.figure import outline


@pytest.mark.parametrize("text", ["√(2 × 54) ≈ 10.39", "Se1 +3", "İğdır", "علی رضا", "e\u0301"])
@pytest.mark.parametrize("bold", [False, True])
def test_remembered_letters_stand_where_matplotlib_would_put_them(text, bold):
    font = FontProperties(family=["DejaVu Sans"], weight="bold" if bold else "normal")
    theirs = TextPath((0, 0), text, size=1, prop=font)
    ours, width = outline(text, bold)
    drawn = theirs.codes != theirs.CLOSEPOLY
    assert np.abs(ours.vertices - theirs.vertices)[drawn].max() < 0.03
    assert width == pytest.approx(theirs.get_extents().x1, abs=0.2)


def test_a_space_has_width_and_no_ink():
    path, width = outline(" ", False)
    assert len(path) == 0
    assert 0.2 < width < 0.4
