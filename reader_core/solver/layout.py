"""Laying the inputs out column by column, which is the faster order in products."""

import numpy as np

from .._validation import Floats

FEWEST_ROWS = 512  # In a band: shorter runs are slow to write.
BAND = 2**16  # Numbers that stay in the processor's cache.


def with_ones(x: Floats) -> Floats:
    """Return a column-major copy of ``x``, after a first column of ones."""
    n, pixels = x.shape
    z = np.empty((n, 1 + pixels), order="F")
    z[:, 0] = 1
    # Turning a large row-major array all at once would miss the cache at every entry.
    rows = max(FEWEST_ROWS, BAND // pixels) if x.strides[0] > x.strides[1] else n
    for first in range(0, n, rows):
        z[first : first + rows, 1:] = x[first : first + rows]
    return z
