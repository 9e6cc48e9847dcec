"""A progress bar for work that keeps people waiting."""

from collections.abc import Iterable
from typing import TypeVar

T = TypeVar("T")

QUIET_SECONDS = 1.5  # work that ends sooner shows no bar


def progress(
    items: Iterable[T], doing: str, total: int | None = None, *, slow: bool = True
) -> Iterable[T]:
    """The items, with a bar if they take long. Work that cannot be `slow` skips even the import."""
    if not slow:
        return items
    from tqdm import tqdm  # not its notebook bar, which leaves widgets behind at every call

    return tqdm(items, doing, total, delay=QUIET_SECONDS, leave=False)
