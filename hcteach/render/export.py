"""Saving a scene as a page, a picture, a film, slides or a handout."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from inspect import signature
from numbers import Real
from pathlib import Path
from typing import Any, Literal, TypeAlias

from hcteach import limits
from hcteach.clustering.runs import Run
from hcteach.drawing.marks import Line
from hcteach.drawing.styles import THEMES
from hcteach.errors import Choice, InputError, look_up, whole_number
from hcteach.files import PathLike, replacing
from hcteach.language import gettext, sentences
from hcteach.narration.handout import handout
from hcteach.progress import progress
from hcteach.render import documents, page, svg
from hcteach.scenes.playing import lay_out_run
from hcteach.scenes.scene import Scene
from hcteach.scenes.still import Still, caption_room, still

Steps: TypeAlias = int | Iterable[int] | Literal["all"] | None

PAGES, PICTURES, FILMS = (".html", ".htm"), (".png", ".svg"), (".gif", ".mp4")
HANDOUTS = {".md": documents.markdown, ".tex": documents.latex}


def kind_of(path: PathLike, *, handouts: bool = False) -> str:
    """The ending of `path`, if it is one that can be written."""
    kinds = [PAGES[0], *FILMS, ".pdf", *PICTURES, *(HANDOUTS if handouts else ())]
    kind = Path(path).suffix.lower()
    if kind not in (*kinds, *PAGES):
        raise InputError(
            gettext(
                'Cannot save this as "{name}". The ending of the name chooses the kind of file.',
                name=Path(path).name,
            ),
            gettext("Use one of: {endings}.", endings=", ".join(kinds)),
        )
    return kind


def save_runs(
    runs: Sequence[Run], path: PathLike, step: Steps = None, *, groups: bool = True, **options: Any
) -> Path:
    """Like `save`, for whole clusterings. These can also be written as worked steps."""
    kind, last = kind_of(path, handouts=True), len(runs[0].data) - 1
    if kind in HANDOUTS:
        signature(save).bind(runs, path, **options)  # It refuses a misspelt option.
        steps = _chosen(step, range(last + 1))
        text = HANDOUTS[kind](handout(run, steps, k=options.get("k")) for run in runs)
        with replacing(path) as scratch:
            scratch.write_text(text, encoding="utf-8")
        return Path(path)
    if kind in PICTURES and step is None and options.get("k") is None:
        step = last
    return save([lay_out_run(run, groups=groups).scene() for run in runs], path, step, **options)


def save(
    scenes: Scene | Sequence[Scene],
    path: PathLike,
    step: Steps = None,
    *,
    k: int | None = None,
    theme: str = "light",
    scale: float | None = None,
    seconds: float | None = None,
    beats: bool = False,
) -> Path:
    """Write the kind of file that the ending of `path` names. If that fails, an old file stays.

    step: where a page opens, or which steps to show: one, several, or "all".
        Several steps in a .png or .svg make a filmstrip.
    k: show the finished tree, cut into k clusters.
    theme: "light" or "dark". A page follows its reader's choice.
    scale: dots to a pixel, in a .png, .gif or .mp4.
    seconds: how long a film shows each frame.
    beats: give Find, Merge and Update a picture each, as a film always does.
    """
    scenes = [scenes] if isinstance(scenes, Scene) else scenes
    kind = kind_of(path)
    theme = look_up(theme, {name: name for name in THEMES}, "theme")
    scale = _within(scale, "scale", 0.25, 4) or {".gif": 1, ".mp4": 1.6}.get(kind, 2)
    seconds = _within(seconds, "seconds", 0.1, 60)
    if kind == ".mp4":
        from hcteach.render.films import find_ffmpeg

        find_ffmpeg()  # If it is missing, say so before the long work.
    with replacing(path) as scratch:
        if kind in PAGES:
            scratch.write_text(_page(scenes, step, k), encoding="utf-8")
        elif kind in PICTURES:
            sheet = _filmstrip(_stills(scenes, kind, step, k, beats))
            _write_picture(sheet, scratch, kind, theme, scale)
        else:
            sheets = _stills(scenes, kind, step, k, beats or kind in FILMS)
            _write_film(sheets, scratch, kind, theme, scale, seconds)
    return Path(path)


def _within(value: float | None, name: str, least: float, most: float) -> float | None:
    if value is not None and not (isinstance(value, Real) and least <= value <= most):
        raise InputError(f"{name} must be a number from {least} to {most}, not {value!r}.")
    return value


def _chosen(step: Steps, steps: Sequence[int]) -> Sequence[int]:
    """The steps that were asked for. None means all of them."""
    if step is None or (isinstance(step, str) and step == "all"):
        return steps
    asked = step if isinstance(step, Iterable) and not isinstance(step, str) else [step]
    chosen = [whole_number(one, "step", steps[0], steps[-1]) for one in asked]
    if not chosen:
        raise InputError(
            gettext("No step was chosen."),
            gettext("The steps run from {first} to {last}.", first=steps[0], last=steps[-1]),
        )
    return chosen


def _page(scenes: Sequence[Scene], step: Steps, k: int | None) -> str:
    first = scenes[0]
    if k is not None:
        first.cut(k)  # It refuses a k that cannot be shown.
    return page.page(scenes, None if step is None else _chosen(step, _steps_of(first))[0], k)


def _steps_of(scene: Scene) -> list[int]:
    return [frame.step for frame in scene.frames if frame.rest]


def _stills(
    scenes: Sequence[Scene], kind: str, step: Steps, k: int | None, beats: bool
) -> list[Still]:
    """The pictures that a file of this kind shows, all of one size."""
    shots: list[tuple[Scene, int, int | None]] = []  # each with its frame, and its cut
    for scene in scenes:
        if step is not None or kind not in PICTURES:
            steps = _chosen(step, _steps_of(scene))
        else:
            steps = [scene.poster_step] if k is None else []
        told = scene if beats else _with_whole_captions(scene)
        leading_to = dict(_beats(scene))
        for one in steps:
            frames = leading_to[one] if beats else leading_to[one][-1:]
            shots += [(told, frame, None) for frame in frames]
        if k is not None:
            shots.append((scene, 0, k))
    most = limits.STRIP_STEPS if kind in PICTURES else limits.FILM_PICTURES
    if len(shots) > most:
        last = scenes[0].frames[-1].step
        raise InputError(
            gettext(
                "That would be {n} pictures, and a {ending} holds up to {most}.",
                n=len(shots),
                ending=kind,
                most=most,
            ),
            gettext("An .html holds them all."),
            Choice(gettext("Choose some steps"), {"step": range(max(last - 9, 1), last + 1)}),
        )
    room = max(caption_room(scene, [frame]) for scene, frame, _ in shots)
    sheets = [
        still(scene, frame, cut, room)
        for scene, frame, cut in progress(shots, gettext("Laying out"))
    ]
    width, height = max(s.width for s in sheets), max(s.height for s in sheets)
    return [replace(sheet, width=width, height=height) for sheet in sheets]


def _beats(scene: Scene) -> Iterator[tuple[int, range]]:
    """Each step, with the frames that lead up to it. It rests in the last of them."""
    start = 0
    for i, frame in enumerate(scene.frames):
        if frame.rest:
            yield frame.step, range(start, i + 1)
            start = i + 1


def _with_whole_captions(scene: Scene) -> Scene:
    """One picture of a step must also say what its earlier beats said."""
    frames = list(scene.frames)
    for _, beats in _beats(scene):
        if 1 < len(beats) <= 3:
            caption = sentences(*(frames[i].caption for i in beats))
            frames[beats[-1]] = replace(frames[beats[-1]], caption=caption, beat="")
    return replace(scene, frames=frames)


def _filmstrip(sheets: Sequence[Still]) -> Still:
    """The pictures one below the other."""
    width, height = sheets[0].width, sheets[0].height
    groups = [
        (x, y + place * height, marks)
        for place, sheet in enumerate(sheets)
        for x, y, marks in sheet.groups
    ]
    rules = [[(0, place * height), (width, place * height)] for place in range(1, len(sheets))]
    groups += [(0, 0, [Line([rule], style="axis")]) for rule in rules]
    return Still(width, height * len(sheets), groups, " ".join(sheet.says for sheet in sheets))


def _write_picture(sheet: Still, path: Path, kind: str, theme: str, scale: float) -> None:
    if kind == ".svg":
        path.write_text(svg.document(sheet, theme), encoding="utf-8")
    else:
        from hcteach.render.figure import image

        image(sheet, theme, scale).save(path, "png")


def _write_film(
    sheets: Sequence[Still], path: Path, kind: str, theme: str, scale: float, seconds: float | None
) -> None:
    from hcteach.render import films

    drawn = progress(sheets, gettext("Drawing"))
    if kind == ".pdf":
        films.write_pdf(drawn, path, theme)
    else:
        # A short film leaves time to read each caption. A long one is there to be watched.
        seconds = seconds or (2 if len(sheets) <= 60 else max(0.1, round(30 / len(sheets), 1)))
        write = films.write_gif if kind == ".gif" else films.write_mp4
        write(drawn, path, theme, scale, seconds)
