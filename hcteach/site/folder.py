"""Writing the site into a folder that may hold other people's files.

A list in the folder keeps the fingerprint of each file that was written. Only a file that still
has its fingerprint is ever replaced or removed.
"""

import json
import os
from collections.abc import Iterable, Mapping
from contextlib import suppress
from hashlib import sha256
from pathlib import Path, PurePosixPath

from hcteach.errors import InputError
from hcteach.files import replacing
from hcteach.language import gettext, listed, ngettext
from hcteach.site.published import is_solution

RECORD = ".hcteach-site.json"


class SiteFolder:
    def __init__(self, path: Path) -> None:
        self.path = path
        nearest = next(folder for folder in (path, *path.parents) if os.path.lexists(folder))
        if not nearest.is_dir() or not os.access(nearest, os.W_OK):
            raise InputError(
                gettext(
                    '"{path}" is not a folder that you can write in. Choose another.', path=nearest
                )
            )
        self._written: dict[PurePosixPath, list[str]] = {}
        if os.path.lexists(path / RECORD):
            try:
                stored = json.loads((path / RECORD).read_bytes())
                self._written = {PurePosixPath(name): list(stored[name]) for name in stored}
            except (OSError, ValueError, TypeError) as error:
                raise InputError(
                    gettext(
                        '"{path}" is damaged, so it is not known which files there belong to the '
                        "site.",
                        path=path / RECORD,
                    ),
                    gettext("Build into a new folder."),
                ) from error

    def refuse_clashes(self, names: Iterable[PurePosixPath], solutions: bool) -> None:
        """Stop if writing these files would destroy another, or leave a solution in sight."""
        taken = [name for name in names if self._is_foreign(name)]
        if not solutions:
            taken += [
                name for name in self._written if is_solution(name) and self._is_foreign(name)
            ]
        if taken:
            paths = [f'"{self.path / name}"' for name in taken]
            raise InputError(
                ngettext(
                    "{paths} is in the way: the site did not write it, or it has been changed "
                    "since.",
                    "{paths} are in the way: the site did not write them, or they have been "
                    "changed since.",
                    len(paths),
                    paths=listed(paths, 1),
                ),
                ngettext(
                    "Nothing was written. Move it, or choose another folder.",
                    "Nothing was written. Move them, or choose another folder.",
                    len(paths),
                ),
            )

    def write(self, files: Mapping[PurePosixPath, bytes]) -> list[str]:
        """Write the files, and remove what is left of an earlier build. Returns notes."""
        prints = {name: [sha256(content).hexdigest()] for name, content in files.items()}
        # The list holds old and new at first, so that a build that is cut short can be repeated.
        both = {n: self._written.get(n, []) + prints.get(n, []) for n in {*self._written, *prints}}
        self._record(both)
        for name, content in files.items():
            self._put(name, content)
        notes = []
        for name in sorted(both.keys() - prints.keys()):
            if self._is_foreign(name):
                notes.append(
                    gettext(
                        "{file} is no longer part of the site. You changed it, so it stays.",
                        file=name,
                    )
                )
                continue
            (self.path / name).unlink(missing_ok=True)
            for parent in name.parents[:-1]:
                with suppress(OSError):  # it still holds something
                    (self.path / parent).rmdir()
        self._record(prints)
        return notes

    def _is_foreign(self, name: PurePosixPath) -> bool:
        path = self.path / name
        if name.is_absolute() or path.resolve() != path:  # a link could lead anywhere
            return True
        if not path.is_file():
            return path.exists() or any((self.path / parent).is_file() for parent in name.parents)
        return sha256(path.read_bytes()).hexdigest() not in self._written.get(name, ())

    def _record(self, prints: dict[PurePosixPath, list[str]]) -> None:
        text = json.dumps({str(name): prints[name] for name in sorted(prints)}, indent=1)
        self._put(PurePosixPath(RECORD), text.encode())
        self._written = prints

    def _put(self, name: PurePosixPath, content: bytes) -> None:
        path = self.path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        with replacing(path) as scratch:
            scratch.write_bytes(content)
