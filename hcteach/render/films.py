"""A run of stills as a GIF, an MP4 or the pages of a PDF."""

import math
import shutil
import subprocess
import tempfile
from collections.abc import Iterable, Sequence
from contextlib import suppress
from pathlib import Path

import numpy as np
from PIL import Image

from hcteach.drawing.styles import COLOURS, MIXES, NEUTRAL, THEMES, Rgb, heat_colours, paint
from hcteach.errors import InputError
from hcteach.language import gettext
from hcteach.render.figure import draw, image
from hcteach.scenes.still import Still

# Before it starts again or stops, a film rests on its last frame for this many seconds.
LAST_LOOK = 3


def write_pdf(sheets: Iterable[Still], path: Path, theme: str) -> None:
    from matplotlib.backends.backend_pdf import PdfPages

    # With no date in it, the same pages give the same file.
    with PdfPages(path, metadata={"CreationDate": None}) as pages:
        for sheet in sheets:
            figure = draw(sheet, theme)
            pages.savefig(
                figure, dpi=200, facecolor=figure.get_facecolor(), bbox_inches=figure.bbox_inches
            )


def write_gif(
    sheets: Iterable[Still], path: Path, theme: str, scale: float, seconds: float
) -> None:
    palette = _palette(theme)
    first, *others = (
        image(sheet, theme, scale).quantize(palette=palette, dither=Image.Dither.NONE)
        for sheet in sheets
    )
    durations = [1000 * seconds] * len(others) + [1000 * max(seconds, LAST_LOOK)]
    first.save(path, save_all=True, append_images=others, duration=durations, loop=0)


def _palette(theme: str) -> Image.Image:
    """A GIF has 256 colours. Choosing them anew for each frame would make it flicker."""

    def blends(start: Rgb, end: Rgb, count: int) -> list[Rgb]:
        """Smooth edges need the colours between two paints."""
        return list(np.linspace(start, end, count))

    paper, ink = paint("paper", None, theme), paint("ink", None, theme)
    colours = [paint(name, None, theme) for name in THEMES[theme].paints]
    colours += blends(paper, ink, 20) + blends(paint("glow", None, theme), ink, 6)
    for colour in [*NEUTRAL, *range(COLOURS)]:
        own, tint = paint("own", colour, theme), paint("tint", colour, theme)
        colours += [paint(mix, colour, theme) for mix in MIXES]
        colours += blends(paper, own, 8)[1:-1] + blends(tint, ink, 8)[1:-1]
    colours += list(heat_colours()[np.linspace(0, 255, 256 - len(colours), dtype=int)] / 255)
    palette = Image.new("P", (1, 1))
    palette.putpalette(np.rint(255 * np.array(colours)).astype(np.uint8).tobytes())
    return palette


def find_ffmpeg() -> str:
    program = shutil.which("ffmpeg")
    if program is None:
        raise InputError(
            gettext("An .mp4 needs the program ffmpeg, which is not on this computer's PATH."),
            gettext(
                "Install it from ffmpeg.org, or save a .gif or an .html, which need nothing more."
            ),
        )
    return program


def write_mp4(
    sheets: Iterable[Still], path: Path, theme: str, scale: float, seconds: float
) -> None:
    rate = math.ceil(4 * seconds) / seconds  # Each picture is repeated a whole number of times.
    command: Sequence[str | Path] = [
        *(find_ffmpeg(), "-loglevel", "error", "-y"),  # -y writes over the empty scratch file.
        *("-f", "image2pipe", "-codec", "ppm", "-framerate", str(1 / seconds), "-i", "-"),
        # Slide programs want even sides, this pixel format and a few frames a second.
        "-vf",
        f"crop=trunc(iw/2)*2:trunc(ih/2)*2,fps={rate},tpad=stop_mode=clone:stop_duration={LAST_LOOK}",
        *("-pix_fmt", "yuv420p", "-preset", "veryfast", "-movflags", "+faststart", path),
    ]
    with tempfile.TemporaryFile() as log:
        with (
            suppress(BrokenPipeError),  # ffmpeg has stopped, and its log says why.
            subprocess.Popen(command, stdin=subprocess.PIPE, stderr=log) as ffmpeg,
        ):
            assert ffmpeg.stdin is not None
            for sheet in sheets:
                image(sheet, theme, scale).save(ffmpeg.stdin, "ppm")
        if ffmpeg.wait():
            log.seek(0)
            reason = " ".join(log.read().decode(errors="replace").split())
            raise InputError(
                gettext("ffmpeg could not make the film: {reason}", reason=reason),
                gettext("A .gif or an .html needs no ffmpeg."),
            )
