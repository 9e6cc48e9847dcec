import json
import re
import shutil
import subprocess
import zlib
from base64 import b64decode
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image, ImageSequence

import hcteach as hc
from hcteach.render import films

LINE = [10, 1, 5, 9]
KINDS = ["html", "png", "svg", "gif", "pdf", "md", "tex"]
needs_ffmpeg = pytest.mark.skipif(not shutil.which("ffmpeg"), reason="ffmpeg is not installed")


@pytest.fixture
def player():
    return hc.step_through(LINE)


def words_of(svg):
    return " ".join(ElementTree.parse(svg).getroot().itertext())


def pages_of(pdf):
    return len(re.findall(rb"/Type /Page\b", pdf.read_bytes()))


def test_a_picture_shows_the_finished_tree_or_what_the_player_shows(player, tmp_path):
    svg = tmp_path / "a.svg"
    assert "Merge 3 of 3" in words_of(player.save(svg))
    player.step = 1
    assert "(1 × 9 + 1 × 8) / 2 = 8.5" in words_of(player.save(svg))
    assert "B and C merge into BC" in words_of(player.save(svg, step=2))
    player.k = 2
    assert "k = 2" in words_of(player.save(svg))


def test_several_steps_make_a_filmstrip(player, tmp_path):
    strip = words_of(player.save(tmp_path / "a.svg", step=[1, 3]))
    assert re.findall(r"Merge (\d) of 3", strip) == ["1", "3"]
    with Image.open(player.save(tmp_path / "a.png", step="all", scale=0.5)) as picture:
        frames = np.array_split(np.asarray(picture), 4)
    assert picture.height > 1.5 * picture.width
    assert all(frame.std() > 10 for frame in frames)


def test_the_dark_theme_and_the_scale(player, tmp_path):
    with Image.open(player.save(tmp_path / "a.PNG", theme="dark", scale=0.5)) as small:
        assert max(small.getpixel((0, 0))) < 50
    with Image.open(player.save(tmp_path / "a.png", scale=1)) as large:
        assert large.width == 2 * small.width


def test_a_pdf_has_a_page_for_each_step_or_each_beat(player, tmp_path):
    assert pages_of(player.save(tmp_path / "a.pdf")) == 4
    assert pages_of(player.save(tmp_path / "a.pdf", step=2, beats=True, k=2)) == 3 + 1


def test_a_gif_plays_every_beat_on_steady_white_paper(player, tmp_path):
    with Image.open(player.save(tmp_path / "a.gif", seconds=0.5, scale=0.5)) as film:
        frames = [(f.convert("RGB"), f.info["duration"]) for f in ImageSequence.Iterator(film)]
    assert [duration for _, duration in frames] == [500] * 9 + [3000]
    assert {frame.getpixel((0, 0)) for frame, _ in frames} == {(255, 255, 255)}
    assert len({frame.tobytes() for frame, _ in frames}) == 10


@needs_ffmpeg
def test_an_mp4_is_one_that_slide_programs_play(player, tmp_path):
    film = player.save(tmp_path / "-a 100%d.mp4", seconds=0.5, scale=0.33)
    told = subprocess.run(["ffmpeg", "-i", film], capture_output=True, text=True).stderr
    assert "yuv420p" in told
    assert "Duration: 00:00:08.0" in told  # ten frames, and three seconds for a last look


def test_without_ffmpeg_the_message_offers_a_gif(player, tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(hc.InputError, match=r"(?s)needs the program ffmpeg.*\.gif"):
        player.save(tmp_path / "a.mp4")
    assert list(tmp_path.iterdir()) == []


@pytest.mark.skipif(not shutil.which("false"), reason="needs a program that fails at once")
def test_an_ffmpeg_that_fails_is_reported(player, tmp_path, monkeypatch):
    monkeypatch.setattr(films, "find_ffmpeg", lambda: shutil.which("false"))
    with pytest.raises(hc.InputError, match="ffmpeg could not make the film"):
        player.save(tmp_path / "a.mp4")
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize("kind", ["gif", "pdf", pytest.param("mp4", marks=needs_ffmpeg)])
def test_an_interrupted_export_leaves_the_old_file_whole(player, tmp_path, monkeypatch, kind):
    def stop_at_the_second(draw):
        turns = iter([draw])

        def drawn(*arguments):
            for turn in turns:
                return turn(*arguments)
            raise KeyboardInterrupt

        return drawn

    monkeypatch.setattr(films, "draw", stop_at_the_second(films.draw))
    monkeypatch.setattr(films, "image", stop_at_the_second(films.image))
    old = tmp_path / f"a.{kind}"
    old.write_text("last week's")
    with pytest.raises(KeyboardInterrupt):
        player.save(old)
    assert old.read_text() == "last week's"
    assert list(tmp_path.iterdir()) == [old]


def test_a_page_carries_each_linkage_once_and_opens_where_the_player_is(player, tmp_path):
    player.step = 2
    page = player.save(tmp_path / "a.html", linkages=["single", "UPGMA", "ward"])
    html = page.read_text(encoding="utf-8")
    assert re.findall(r'<data title="(\w+)"', html) == ["average", "single", "ward"]
    assert 'data-start-step="2"' in html


@pytest.mark.parametrize(
    ("data", "divisive", "steps", "beats", "last_step"),
    [
        ([0, 6, 10], True, 3, 7, "BC splits into B and C"),
        ([3, 3], False, 2, 4, "A and B merge into AB"),
    ],
)
def test_diana_and_the_smallest_data_save_too(tmp_path, data, divisive, steps, beats, last_step):
    player = hc.step_through(data, divisive=divisive)
    saved = {kind: player.save(tmp_path / f"a.{kind}", scale=1) for kind in KINDS}
    html, md, tex = (saved[kind].read_text(encoding="utf-8") for kind in ("html", "md", "tex"))

    (packed,) = re.findall(r'<data title=".*?" value="(.*?)"', html)
    frames = json.loads(zlib.decompress(b64decode(packed)))["frames"]
    assert len(frames) == beats
    for words in (str(frames), words_of(saved["svg"]), md, tex):
        assert last_step in words
    assert md.count("## Level") == tex.count(r"\subsection*{Level") == steps
    assert pages_of(saved["pdf"]) == steps

    size = ElementTree.parse(saved["svg"]).getroot().attrib
    with Image.open(saved["png"]) as picture:
        assert picture.size == (int(size["width"]), int(size["height"]))
        panels = np.array_split(np.asarray(picture.convert("L"))[picture.height // 4 :], 3, axis=1)
    assert all(panel.min() < 100 < np.median(panel) for panel in panels)  # ink on paper in each
    with Image.open(saved["gif"]) as film:
        assert len({f.convert("RGB").tobytes() for f in ImageSequence.Iterator(film)}) == beats


@pytest.mark.parametrize(
    ("name", "options", "message"),
    [
        ("a.docx", {}, r"\.html, \.gif, \.mp4, \.pdf, \.png, \.svg, \.md, \.tex"),
        ("a", {}, "ending"),
        ("nowhere/a.html", {}, "no folder"),
        *((f"a.{kind}", {"step": 4}, "from 0 to 3") for kind in KINDS),
        *((f"a.{kind}", {"k": 5}, "from 1 to 4") for kind in KINDS),
        ("a.png", {"step": []}, "No step"),
        ("a.png", {"step": "last"}, "from 0 to 3"),
        ("a.png", {"theme": "blue"}, "light, dark"),
        ("a.png", {"scale": 1000}, "scale"),
        ("a.gif", {"seconds": 0}, "seconds"),
    ],
)
def test_a_bad_request_is_refused_and_writes_nothing(player, tmp_path, name, options, message):
    with pytest.raises(hc.InputError, match=message):
        player.save(tmp_path / name, **options)
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize("kind", ["png", "md"])
def test_a_misspelt_option_is_not_ignored(player, tmp_path, kind):
    with pytest.raises(TypeError, match="stpe"):
        player.save(tmp_path / f"a.{kind}", stpe=2)


def test_a_long_export_shows_its_progress(player, tmp_path, monkeypatch, capsys):
    monkeypatch.setattr("hcteach.progress.QUIET_SECONDS", 0)
    player.save(tmp_path / "a.pdf", step=[0, 1])
    assert re.search(r"Drawing.*/2", capsys.readouterr().err)


def test_too_long_a_filmstrip_is_refused_with_a_way_out_that_works(tmp_path):
    player = hc.step_through(hc.datasets.usarrests())
    with pytest.raises(hc.InputError, match=r"(?s)50 pictures.*step=range\(40, 50\)"):
        player.save(tmp_path / "a.svg", step="all")
    assert "Merge 40 of 49" in words_of(player.save(tmp_path / "a.svg", step=range(40, 50)))
