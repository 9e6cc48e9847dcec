"""Numbers of any precision as float64, without losing their ties."""

from typing import Any

import numpy as np

from hcteach.data.dataset import Array


def widened(x: Any) -> Array:
    """A new float64 array, from an array or a pandas column of numbers.

    In single precision 0.1 is 0.100000001, and a plain conversion would keep that last 1. If all
    the numbers are short decimals stored in this way, they become those decimals again.

    >>> widened(np.float32([0.1, 0.2])).tolist()
    [0.1, 0.2]
    """
    if hasattr(x, "to_numpy"):
        values = np.array(x.to_numpy(dtype=float, na_value=np.nan))
    else:
        values = np.array(x, dtype=float, order="C")
    if x.dtype.kind != "f" or getattr(x.dtype, "itemsize", 8) >= 8:
        return values
    narrow = np.dtype(f"f{x.dtype.itemsize}")
    sure = np.finfo(narrow).precision  # so many digits always survive, and one more often does
    rounded = np.isfinite(values) & (values != np.trunc(values))
    stored = values[rounded]
    powers = np.floor(np.log10(np.abs(stored)))
    decimals = np.full_like(stored, np.nan)
    for digits in (sure + 1, sure):
        scale = 10.0 ** (digits - 1 - powers)
        short = np.round(stored * scale) / scale
        np.copyto(decimals, short, where=short.astype(narrow) == stored)
    if not np.isnan(decimals).any():
        values[rounded] = decimals
    return values


def rounding_noise(largest: float, share: float = 1e-6) -> float:
    """How far rounding may have moved a cell of a matrix whose largest cell is given.

    That is a `share` of the largest cell. But a distance such as 1 − cos keeps the error of the
    1, however small it is itself, and in single precision that error reaches a few millionths.
    """
    return max(share * largest, min(4e-6, largest / 100))
