"""The shape of a quilt's empty space, seen through a 3x3 window round each empty cell.

A window is nine bits, set where a cell is empty. Windows that are turns or mirror images of each other
show the same *pattern*, and patterns are numbered in the order of their smallest windows.

    0 1 2
    3 4 5
    6 7 8
"""

import numpy as np

from quiltsolve.native.bits import Wide, low_word
from quiltsolve.native.jit import inline
from quiltsolve.patchwork.model.moves import ROW

_CENTRE, _BESIDE_CENTRE = 4, (1, 3, 5, 7)
_NINE_CELLS = (1 << 9) - 1
_WINDOW = 0b111 * (1 | 1 << ROW | 1 << 2 * ROW)  # as it lies on a quilt
_GAP = ROW - 3  # between its rows
_GATHER = 1 << 2 * _GAP | 1 << _GAP | 1  # multiplying by this closes the gaps

# A word is faster than a `Wide`, so windows are read from three bands of three rows each.
BANDS, BAND_CELLS = (0, 3 * ROW, 6 * ROW), (1 << 3 * ROW) - 1


def _smallest_views() -> np.ndarray:
    """For each window, the smallest of its turns and mirror images. The centre counts as empty."""
    grid = np.arange(9).reshape(3, 3)
    views = np.array([np.rot90(side, turns).ravel() for side in (grid, grid.T) for turns in range(4)])
    windows = np.arange(1 << 9) | 1 << _CENTRE
    bits = windows[None, :, None] >> views[:, None, :] & 1
    return (bits @ (1 << np.arange(9))).min(axis=0)


_examples, _patterns = np.unique(_smallest_views(), return_inverse=True)
_PATTERN = _patterns.astype(np.int16)
PATTERNS = len(_examples)
# For each pattern, how many of the centre's four edges touch cloth or the rim.
WALLS = sum(1 - (_examples >> bit & 1) for bit in _BESIDE_CENTRE)


@inline
def shore(empty: Wide) -> Wide:
    """The empty cells whose window is not all empty."""
    open_row = empty & empty << 1 & empty >> 1
    return empty & ~(open_row & open_row << ROW & open_row >> ROW)


@inline
def band_at(empty: Wide, start: int) -> int:
    """One of the `BANDS` as a word, with all that its windows see. Bit 0 is the first window's top left."""
    return low_word(empty << ROW + 1 >> start)


@inline
def pattern_at(band: int, cell: int) -> int:
    """The pattern round a cell, which is counted from the start of its band."""
    return int(_PATTERN[(band >> cell & _WINDOW) * _GATHER >> 2 * _GAP & _NINE_CELLS])
