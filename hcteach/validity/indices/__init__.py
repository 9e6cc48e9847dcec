"""Thirty indices that score a partition. Each is a record: source, idea, formula and rule.

`evidence.py` holds the quantities that the formulas share, and `rules.py` the ways to pick k.
The records are in `sums_of_squares.py`, `pairs.py` and `centres.py`, by what they measure.
"""

from hcteach.validity.indices import centres, pairs, sums_of_squares
from hcteach.validity.indices.rules import Index

# The names and the order that R's NbClust made well known.
_ORDER = """
    kl ch hartigan ccc scott marriot trcovw tracew friedman rubin cindex db silhouette duda
    pseudot2 beale ratkowsky ball ptbiserial gap frey mcclain gamma gplus tau dunn hubert
    sdindex dindex sdbw
"""
_RECORDS = {
    index.name: index for index in (*sums_of_squares.INDICES, *pairs.INDICES, *centres.INDICES)
}
INDICES: dict[str, Index] = {name: _RECORDS[name] for name in _ORDER.split()}
