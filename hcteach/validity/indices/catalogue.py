"""All thirty indices, under the names and in the order that R's NbClust made well known."""

from hcteach.validity.indices import centres, pairs, splits, sums_of_squares
from hcteach.validity.indices.rules import Index

_ORDER = """
    kl ch hartigan ccc scott marriot trcovw tracew friedman rubin cindex db silhouette duda
    pseudot2 beale ratkowsky ball ptbiserial gap frey mcclain gamma gplus tau dunn hubert
    sdindex dindex sdbw
"""

INDICES: dict[str, Index] = {
    index.name: index
    for index in sorted(
        (*sums_of_squares.INDICES, *pairs.INDICES, *splits.INDICES, *centres.INDICES),
        key=lambda index: _ORDER.split().index(index.name),
    )
}
