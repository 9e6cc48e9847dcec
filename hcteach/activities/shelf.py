"""The tables in the explorer's menu Data, with Undo and Redo."""

from collections import deque
from dataclasses import dataclass, replace
from itertools import count

from hcteach.activities.loading import Version
from hcteach.data import datasets
from hcteach.language import gettext

MOST_UNDONE = 100


@dataclass(frozen=True)
class Entry:
    id: str
    label: str
    origin: str  # the id of the table that this is an edited copy of, or else its own
    version: Version


class Shelf:
    """Nothing leaves the shelf, and an edit never changes an original: it makes a copy.

    >>> line = Version.of(datasets.line())
    >>> shelf = Shelf("mine", "mine", line)
    >>> for _ in range(2):
    ...     shelf.open("mine")
    ...     shelf.edit(line)
    >>> list(shelf.labels)[:3]
    ['mine', 'mine (edited)', 'mine (edited) (2)']
    """

    def __init__(self, key: str, label: str, version: Version) -> None:
        self.entry = Entry(key, label, key, version)  # the one that is open
        self._entries = {key: self.entry}
        # Each change is the entry before it and the entry after it.
        self.done: deque[tuple[Entry, Entry]] = deque(maxlen=MOST_UNDONE)
        self.undone: list[tuple[Entry, Entry]] = []

    @property
    def labels(self) -> dict[str, str]:
        """The user's own tables, and then the built-in ones."""
        entries = list(self._entries.values())
        own = {e.id: e.label for e in entries if e is entries[0] or e.id not in datasets.BUILT_IN}
        return own | {name: name for name in datasets.BUILT_IN if name not in own}

    def open(self, key: str) -> None:
        built_in = key not in self._entries
        self._put(
            Entry(key, key, key, Version.of(datasets.BUILT_IN[key]()))
            if built_in
            else self._entries[key]
        )

    def add(self, key: str, label: str, version: Version) -> None:
        key, label = self._unused(key, label)
        self._change(Entry(key, label, key, version))

    def reread(self, version: Version) -> None:
        """The same table, with other jobs for its columns or from another sheet."""
        self._change(replace(self.entry, version=version))

    def edit(self, version: Version) -> None:
        entry = self.entry
        if entry.id == entry.origin:
            label = gettext("{name} (edited)", name=entry.label)
            entry = Entry(*self._unused(f"{entry.id} (edited)", label), entry.origin, version)
        self._change(replace(entry, version=version))

    def undo(self) -> None:
        self.undone.append(self.done.pop())
        self._put(self.undone[-1][0])

    def redo(self) -> None:
        self.done.append(self.undone.pop())
        self._put(self.done[-1][1])

    def _change(self, entry: Entry) -> None:
        self.done.append((self.entry, entry))
        self.undone.clear()
        self._put(entry)

    def _put(self, entry: Entry) -> None:
        self.entry = self._entries[entry.id] = entry

    def _unused(self, key: str, label: str) -> tuple[str, str]:
        taken = self.labels
        if key not in taken:
            return key, label
        n = next(n for n in count(2) if f"{key} ({n})" not in taken)
        return f"{key} ({n})", f"{label} ({n})"
