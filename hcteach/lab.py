"""Handing out the lessons, and opening them in JupyterLab."""

import os
import re
import secrets
import shutil
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from hcteach.errors import InputError
from hcteach.files import PathLike, replacing

FIRST_LESSON = "01-merging.ipynb"
ANNOUNCEMENTS = "@jupyterlab/apputils-extension:announcements"


def course_folder() -> Path:
    """The original notebooks: inside the package in a wheel, and beside it in a clone."""
    package = Path(__file__).parent
    return (
        package / "notebooks" if (package / "notebooks").is_dir() else package.parent / "notebooks"
    )


def copy_lessons(folder: PathLike, *, solutions: bool = False) -> tuple[list[Path], list[Path]]:
    """Copy the notebooks into `folder`. Returns the files copied, and those already there.

    A file that is already there may hold a student's answers, so it is never replaced.
    """
    course = course_folder()
    copied: list[Path] = []
    kept: list[Path] = []
    for original in sorted(course.rglob("*")):
        name = original.relative_to(course)
        hidden = any(part.startswith((".", "__")) for part in name.parts)
        if hidden or original.is_dir() or (name.parts[0] == "solutions" and not solutions):
            continue
        target = Path(folder).expanduser() / name
        if os.path.lexists(target):
            kept.append(name)
            continue
        try:
            target.parent.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise InputError(
                f'Cannot make the folder "{target.parent}": {error.strerror}.',
                "Choose another one.",
            ) from error
        with replacing(target) as scratch:
            shutil.copyfile(original, scratch)
        copied.append(name)
    return copied, kept


def open_lab(folder: PathLike, flags: Sequence[str] = ()) -> None:
    """Serve `folder` in JupyterLab until the user stops it. `flags` go to Jupyter."""
    from jupyterlab.labapp import LabApp

    def given(setting: str) -> bool:
        return any(re.match(rf"--(\w+\.)?({setting})(=|$)", flag) for flag in flags)

    # Jupyter refuses a setting that is given twice, so each of ours gives way to the user's.
    ours = {
        "ip": "--ip=127.0.0.1",
        "notebook-dir|root_dir": f"--notebook-dir={Path(folder).expanduser().resolve()}",
        "default_url": f"--LabApp.default_url=/lab/tree/{FIRST_LESSON}",
        "allow[-_]root": "--allow-root",
    }
    server = LabApp.initialize_server(  # type: ignore[no-untyped-call]
        argv=[*(flag for setting, flag in ours.items() if not given(setting)), *flags]
    )
    settings = server.web_app.settings
    settings.setdefault("page_config_hook", _without_news)
    # A forgotten settings file may turn the token off. Anyone on this computer could then run
    # code as this user, so only a flag on this command may do that.
    if not server.identity_provider.token and not given("token"):
        token = secrets.token_hex(24)
        server.identity_provider.token = settings["page_config_data"]["token"] = token
        server.identity_provider.token_generated = True
    server.start()


def _without_news(_: object, page: dict[str, Any]) -> dict[str, Any]:
    """Jupyter's news would ask to go online, in a box that covers the player."""
    return page | {"disabledExtensions": [*page.get("disabledExtensions", ()), ANNOUNCEMENTS]}
