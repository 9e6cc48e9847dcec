from functools import partial

import numpy as np
import pytest
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties
from matplotlib.textpath import TextPath

import hcteach as hc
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


@pytest.mark.parametrize("name", ["تهران", "חיפה", "दिल्ली"])
def test_an_older_matplotlib_refuses_letters_that_it_would_misplace(monkeypatch, tmp_path, name):
    monkeypatch.setattr("matplotlib.__version_info__", (3, 10, 0))
    player = hc.step_through(hc.from_points([1, 2, 4], labels=[name, "b", "c"]))
    saves = [partial(player.save, tmp_path / f"a.{kind}") for kind in ("png", "pdf", "gif")]
    plots = [
        partial(plot, ax=Figure().add_subplot()) for plot in (player.tree.plot, player.tree.heatmap)
    ]
    for draw in saves + plots:
        with pytest.raises(hc.InputError, match=rf"(?s)“{name}”.*\.svg.*\.html.*upgrade"):
            draw()
    assert list(tmp_path.iterdir()) == []
    assert name in player.save(tmp_path / "a.svg").read_text(encoding="utf-8")


def test_an_older_matplotlib_draws_letters_that_stand_alone(monkeypatch, tmp_path):
    monkeypatch.setattr("matplotlib.__version_info__", (3, 10, 0))
    player = hc.step_through(hc.from_points([1, 2, 4], labels=["Łódź", "İğdır", "Київ"]))
    assert player.save(tmp_path / "a.png").read_bytes().startswith(b"\x89PNG")
