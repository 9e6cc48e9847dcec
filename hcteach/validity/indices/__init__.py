"""Thirty indices that score a partition. Each is a record: source, idea, formula and rule.

`evidence.py` holds the quantities that the formulas share, and `rules.py` the ways to pick k.
The records are in `sums_of_squares.py`, `pairs.py`, `splits.py` and `centres.py`, by what they measure,
and `catalogue.py` lists them.
"""
