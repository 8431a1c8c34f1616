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
_THREE_CELLS = 0b111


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
def pattern_at(empty: Wide, cell: int) -> int:
    corner = low_word(empty << ROW + 1 >> cell)  # bit 0 is the window's top left cell
    top, middle, bottom = (
        corner & _THREE_CELLS,
        corner >> ROW & _THREE_CELLS,
        corner >> 2 * ROW & _THREE_CELLS,
    )
    return int(_PATTERN[top | middle << 3 | bottom << 6])
