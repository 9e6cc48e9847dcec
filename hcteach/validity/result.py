"""What the four ways of choosing k share: a k, the clustering behind it, and a picture."""

from base64 import b64encode
from collections.abc import Mapping
from dataclasses import dataclass
from html import escape
from math import isinf, isnan
from pathlib import Path
from typing import TYPE_CHECKING, Any

from hcteach.clustering.partition import different_points
from hcteach.clustering.shape import Ints
from hcteach.clustering.ties import TOLERANCE
from hcteach.errors import InputError
from hcteach.files import PathLike
from hcteach.language import gettext
from hcteach.tables import Tabular
from hcteach.validity.candidates import Candidates

if TYPE_CHECKING:
    from hcteach.widgets.chooser import Chooser


@dataclass(frozen=True, eq=False, repr=False)
class Result(Tabular):
    """`.k` is the number of clusters chosen, or None when the method finds no answer."""

    candidates: Candidates
    k: int | None

    @property
    def assignments(self) -> Ints:
        """The cluster of each point, for the k chosen."""
        if self.k is None:
            raise InputError("No k was chosen. Choose one: result.candidates.assignments(k).")
        return self.candidates.assignments(self.k)

    def verdict(self) -> str:
        """The answer and its reason, in a sentence or two."""
        raise NotImplementedError

    def shown_k(self, k: int | None) -> int:
        """The k that a picture opens at: this one if it was tried, or else the one chosen."""
        return int(self.candidates.assignments((self.k or 1) if k is None else k).max())

    def plot(self, k: int | None = None, *, index: str | None = None) -> "Chooser":
        """The charts, beside the clustering for any k that you click.

        For a vote, `index="hubert"` shows the curve of that index.
        """
        from hcteach.widgets.chooser import Chooser

        return Chooser(self, k, index)

    def save(self, path: PathLike, k: int | None = None, **options: Any) -> Path:
        """Write what `plot` shows: as an offline page (.html), or a picture (.png, .svg, .pdf)."""
        return self.plot(k, index=options.pop("index", None)).save(path, **options)

    def _repr_html_(self) -> str:
        from hcteach.render.svg import document
        from hcteach.scenes.choosing import glance

        picture = glance(self)
        source = f"data:image/svg+xml;base64,{b64encode(document(picture).encode()).decode()}"
        image = f'<img alt="{escape(picture.says)}" style="max-width:100%" src="{source}">'
        return image + super()._repr_html_()

    def edge_note(self) -> tuple[str, ...]:
        """A warning, if the k chosen is the last one tried and a larger one is possible."""
        found = self.candidates
        room = min(len(found.data) - 1, different_points(found.data, found.ks[-1] + 1))
        if self.k != found.ks[-1] or self.k == room or len(found.ks) == 1:
            return ()
        return (gettext("No k above {k} was tried, and one might do better still.", k=self.k),)


def arrow_at(k: int, chosen: int | None) -> str:
    """The last cell of a table's row for k."""
    return "←" if k == chosen else ""


def first_largest(values: Mapping[int, float]) -> int:
    """The k with the largest value. Of several that are tied, the smallest.

    >>> first_largest({2: 0.3, 3: 0.1 + 0.2, 4: 0.1})
    2
    """
    top = max(values.values())
    least = top if isinf(top) else top - TOLERANCE * abs(top)
    return min(k for k, value in values.items() if value >= least)


def figures(value: float, style: str = ".4g") -> str:
    """A value for a table.

    >>> figures(725375.07), figures(-0.25), figures(float("inf")), figures(float("nan"))
    ('725375', '-0.25', '∞', '–')
    """
    if isnan(value):
        return "–"
    if style == ".4g" and 1e4 <= abs(value) < 1e9:
        style = ".0f"
    return format(value + 0.0, style).replace("inf", "∞")
