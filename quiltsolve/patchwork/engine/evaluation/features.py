"""What the evaluation sees: a position as a list of feature numbers for each player.

Quilt features depend on the quilt alone, so their sum is memoised. Table features are all the rest.
"""

from typing import Any, NamedTuple

import numpy as np

from quiltsolve.native.bits import Wide, count, low_word, lowest, without_lowest
from quiltsolve.native.jit import inline, subroutine
from quiltsolve.patchwork.model.bitboard import (
    COST,
    ROW,
    empty_cells,
    fitting_patches,
    neighbours,
    seven_square,
)
from quiltsolve.patchwork.model.patches import LAST_SPACE, ON_OFFER, SIDE
from quiltsolve.patchwork.model.state import Player, State, paydays_after


def _window_classes() -> np.ndarray:
    """A number for each 3x3 window round an empty cell, the same for its turns and mirror images."""
    views = []
    for cells in ([0, 1, 2, 3, 4, 5, 6, 7, 8], [0, 3, 6, 1, 4, 7, 2, 5, 8]):
        for _ in range(4):
            cells = [cells[i] for i in (2, 5, 8, 1, 4, 7, 0, 3, 6)]
            views.append(cells)
    bits = (np.arange(512)[:, None] | 16) >> np.array(views)[:, None, :] & 1
    smallest = (bits @ 2 ** np.arange(8, -1, -1)).min(axis=0).tolist()
    order = sorted(set(smallest))
    return np.array([order.index(window) for window in smallest], np.int16)


def _starts(first: int, *sizes: int) -> list[int]:
    return [first + sum(sizes[:i]) for i in range(len(sizes) + 1)]


_WINDOW_CLASS = _window_classes()
_CLASSES = int(_WINDOW_CLASS.max()) + 1
# How far a cell is from the rim decides how many of the 7x7 squares hold it.
_RING = np.array(
    [min(r, c, SIDE - 1 - r, SIDE - 1 - c, 2) for r in range(SIDE) for c in range(ROW)], np.int16
)
_IDS = 34
_ALL_IDS = (1 << _IDS) - 2
_NEVER = 50  # more cells than a 7x7 can lack
# The nearest patches each have their own weights; farther ones share them.
_SLOT_GROUP = np.array([0, 1, 2, 3, 4, 5, 6, 6, 6, 7, 7, 7], np.int16)
_GROUPS = 8

_WINDOW, _NO_FIT, _LACKING, _EMPTY, _PAIRS, QUILT_FEATURES = _starts(0, 3 * _CLASSES, _IDS, 4 * 51, 82, 5)
(_TIME, _GAP, _CASH, _INCOME, _THEIR_CASH, _THEIR_INCOME, _THEIR_EMPTY, _RACE, _LEATHER, _PATCH, FEATURES) = (
    _starts(QUILT_FEATURES, 54, 2 * 15, 10 * 24, 25, 16, 25, 82, 53, 6 * 8, (_GROUPS + ON_OFFER) * _IDS)
)
MAX_ACTIVE = 160


class Summary(NamedTuple):
    """What the table features need to know of a quilt."""

    fits: int  # a bit for each patch id that fits
    lacking: int  # cells missing from the nearest 7x7 that one leather patch could still save


@inline
def _pockets(empty: Wide) -> tuple[Wide, Wide]:
    """The empty cells in pockets of one cell, and those in pockets of two."""
    left, right, up, down = empty << 1, empty >> 1, empty << ROW, empty >> ROW
    lone = empty & ~(left | right | up | down)
    ends = empty & ~lone & ~(left & right | up & down | (left | right) & (up | down))
    return lone, ends & neighbours(ends)


@subroutine
def quilt_features(quilt: Wide, out: Any) -> tuple[int, Summary]:
    """Write the quilt's features to `out`; return how many there are, and its summary."""
    empty = empty_cells(quilt)
    lone, paired = _pockets(empty)
    out[0] = _EMPTY + count(empty)
    out[1] = _PAIRS + min(count(paired) // 2, 4)

    # The fewest cells that a 7x7 lacks, among those with at most 0, 1, 2 and 3 cells in tiny pockets.
    none = one = two = three = _NEVER
    for index in range(9):
        square = seven_square(index)
        lacking, stuck = count(empty & square), count((lone | paired) & square)
        none = min(none, lacking if stuck == 0 else _NEVER)
        one = min(one, lacking if stuck <= 1 else _NEVER)
        two = min(two, lacking if stuck <= 2 else _NEVER)
        three = min(three, lacking if stuck <= 3 else _NEVER)
    out[2] = _LACKING + none
    out[3] = _LACKING + 51 + one
    out[4] = _LACKING + 102 + two
    out[5] = _LACKING + 153 + three
    size = 6

    open_row = empty & empty << 1 & empty >> 1
    shore = empty & ~(open_row & open_row << ROW & open_row >> ROW)
    while shore:
        cell = lowest(shore)
        around = low_word(empty << ROW + 1 >> cell)
        window = around & 0o7 | around >> 7 & 0o70 | around >> 14 & 0o700
        out[size] = _WINDOW + _CLASSES * _RING[cell] + _WINDOW_CLASS[window]
        size += 1
        shore = without_lowest(shore)

    fits = fitting_patches(empty)
    misfits = _ALL_IDS & ~fits
    while misfits:
        out[size] = _NO_FIT + lowest(misfits)
        size += 1
        misfits = without_lowest(misfits)
    return size, Summary(fits, one)


@inline
def table_features(
    state: State, side: int, me: Player, you: Player, mine: Summary, yours: Summary, out: Any, size: int
) -> int:
    """Append the features of `me`, who is the mover if `side` is 0, to `out[:size]`; return the new size."""
    to_leather = lowest(state.leather | 1 << LAST_SPACE + 8) - state.other.time
    out[size] = _TIME + me.time
    out[size + 1] = _GAP + 15 * side + min(state.other.time - state.mover.time, 14)
    out[size + 2] = _CASH + 24 * paydays_after(me.time) + min(me.buttons, 23)
    out[size + 3] = _INCOME + min(me.income, 24)
    out[size + 4] = _THEIR_CASH + min(you.buttons, 15)
    out[size + 5] = _THEIR_INCOME + min(you.income, 24)
    out[size + 6] = _THEIR_EMPTY + count(empty_cells(you.quilt))
    out[size + 7] = _RACE + (51 if me.bonus else 52 if you.bonus else yours.lacking)
    out[size + 8] = _LEATHER + 8 * count(state.leather) + min(to_leather, 7)
    size += 9
    ahead = state.circle.front
    for slot in range(min(state.circle.size, len(_SLOT_GROUP))):
        patch = low_word(ahead) & 63
        too_dear = slot < ON_OFFER and COST[patch] > me.buttons
        out[size] = _PATCH + _IDS * (_GROUPS + slot if too_dear else _SLOT_GROUP[slot]) + patch
        size += mine.fits >> patch & 1
        ahead >>= 6
    return size


def window_edges() -> np.ndarray:
    """For each quilt feature, how many edges it adds to the outline."""
    edges = np.zeros(QUILT_FEATURES, np.float32)
    for window in range(512):
        walls = sum(not window >> bit & 1 for bit in (1, 3, 5, 7))
        edges[_WINDOW + _WINDOW_CLASS[window] : _NO_FIT : _CLASSES] = walls
    return edges
