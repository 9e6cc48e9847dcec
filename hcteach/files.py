"""Writing a file so that a failure leaves the old one whole."""

import os
import secrets
import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from hcteach.errors import InputError
from hcteach.language import gettext

PathLike = str | os.PathLike[str]


@contextmanager
def replacing(path: PathLike) -> Iterator[Path]:
    """An empty scratch file with the same ending, which becomes `path` if the block finishes.

    It lies beside `path`, so a new file gets the permissions that are usual in that folder.
    A file that is replaced keeps its own.
    """
    target = Path(path).expanduser().resolve()
    if not target.parent.is_dir():
        raise InputError(
            gettext('There is no folder "{folder}".', folder=target.parent),
            gettext("Make it, or save somewhere else."),
        )
    scratch = target.parent / f".hcteach-{secrets.token_hex(8)}{Path(path).suffix}"
    try:
        # The old file may be private, so its successor is too while it is being written.
        scratch.touch(0o600 if target.exists() else 0o666, exist_ok=False)
        try:
            yield scratch
            if target.exists():
                _copy_permissions(target, scratch)
            scratch.replace(target)
        finally:
            scratch.unlink(missing_ok=True)
    except OSError as error:
        raise InputError(
            gettext('Cannot write "{path}": {reason}.', path=path, reason=error.strerror or error),
            gettext("Close it if another program has it open, or save under another name."),
        ) from error


def _copy_permissions(old: Path, new: Path) -> None:
    """Copy as much as is allowed: only root may give a file away, and a USB stick has no owners."""
    if sys.platform == "win32":
        return  # There a file takes its permissions from its folder.
    before = old.stat()
    with suppress(OSError):
        os.chown(new, -1, before.st_gid)
        os.chown(new, before.st_uid, -1)
    with suppress(OSError):
        shutil.copystat(old, new)  # Unlike copymode, it brings Linux's access lists along.
        os.utime(new)  # It also brings the old date.
