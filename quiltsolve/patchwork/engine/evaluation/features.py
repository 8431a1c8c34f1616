"""What the evaluation sees: a position as a list of *inputs* for each player.

A *feature*, such as the player's income, has an input for each value that it can take, and each input
selects one row of the network's weights. Quilt features depend on the quilt alone, so the sum of their
rows is memoised. Position features are all the rest.
"""

from typing import Any, NamedTuple

import numpy as np

from quiltsolve.native.bits import Wide, count, lowest, without_lowest
from quiltsolve.native.jit import inline, subroutine
from quiltsolve.patchwork.engine.evaluation.windows import PATTERNS, WALLS, pattern_at, shore
from quiltsolve.patchwork.model.bitboard import (
    COST,
    SEVEN_SQUARES,
    empty_cells,
    fitting_patches,
    neighbours,
    seven_square,
)
from quiltsolve.patchwork.model.circle import patch_at
from quiltsolve.patchwork.model.moves import ROW
from quiltsolve.patchwork.model.patches import INCOME_SPACES, LAST_SPACE, ON_OFFER, PATCHES, SIDE
from quiltsolve.patchwork.model.state import PlayerState, State, paydays_after


class Feature(NamedTuple):
    first: int  # its first input
    levels: int  # how many values it tells apart; higher ones count as the highest
    kinds: int  # how many separate sets of levels it has


_declared: list[Feature] = []


def _count_inputs() -> int:
    return sum(feature.levels * feature.kinds for feature in _declared)


def _declare(levels: int, kinds: int = 1) -> Feature:
    _declared.append(Feature(_count_inputs(), levels, kinds))
    return _declared[-1]


_CELLS = SIDE * SIDE
_IDS = len(PATCHES) + 1
_ALL_PATCHES = sum(1 << patch for patch in PATCHES)
_NO_SEVEN = 7 * 7 + 1  # in place of the cells that a 7x7 lacks, when none will do
_MY_BONUS, _THEIR_BONUS = _NO_SEVEN + 1, _NO_SEVEN + 2
# A cell's ring, from 0 at the rim to 2 in the middle, decides how many of the 7x7 squares hold it.
_RING = np.array([min(r, c, SIDE - 1 - r, SIDE - 1 - c, 2) for r in range(SIDE) for c in range(ROW)], np.int8)
# The nearest patches of the circle each have their own weights; farther ones share them.
_SLOT_GROUP = np.array([0, 1, 2, 3, 4, 5, 6, 6, 6, 7, 7, 7], np.int8)
_TOO_DEAR = 8  # and the next two: the groups of patches on offer that the player cannot pay for

# The order is that of the rows in a weights file, so add a feature at the end of its list.
_WINDOW = _declare(PATTERNS, kinds=3)  # round each empty cell on a shore, by ring
_MISFIT = _declare(_IDS)  # each patch that fits nowhere
_LACKING = _declare(_NO_SEVEN + 1, kinds=4)  # cells to the nearest 7x7, by how many may lie in tiny pockets
_EMPTY = _declare(_CELLS + 1)
_PAIRS = _declare(5)  # pockets of two cells
QUILT_INPUTS = _count_inputs()

_TIME = _declare(LAST_SPACE + 1)
_GAP = _declare(15, kinds=2)  # between the tokens, for the mover and for the other player
_BUTTONS = _declare(24, kinds=len(INCOME_SPACES) + 1)  # by paydays left
_INCOME = _declare(25)
_THEIR_BUTTONS = _declare(16)
_THEIR_INCOME = _declare(25)
_THEIR_EMPTY = _declare(_CELLS + 1)
_RACE = _declare(_THEIR_BONUS + 1)  # who holds the bonus, or else the cells that their 7x7 lacks
_TO_LEATHER = _declare(8, kinds=6)  # from the leading token, by leather patches left
_COMING = _declare(_IDS, kinds=_TOO_DEAR + ON_OFFER)  # each of the next patches that fits, by slot group
INPUTS = _count_inputs()

MAX_ACTIVE = 160  # more inputs than a player ever has at once


class Summary(NamedTuple):
    """What the position features need to know of a quilt."""

    fits: int  # a bit for each patch id that fits
    lacking: int  # cells missing from the nearest 7x7 that one leather patch could still save


@inline
def _add(inputs: Any, size: int, feature: Feature, level: int, kind: int = 0) -> int:
    """Append a feature's input to `inputs[:size]`, and return the new size."""
    inputs[size] = feature.first + feature.levels * kind + min(level, feature.levels - 1)
    return size + 1


@inline
def _pockets(empty: Wide) -> tuple[Wide, Wide]:
    """The empty cells in pockets of one cell, and those in pockets of two."""
    left, right, up, down = empty << 1, empty >> 1, empty << ROW, empty >> ROW
    lone = empty & ~(left | right | up | down)
    dead_ends = empty & ~lone & ~(left & right | up & down | (left | right) & (up | down))
    return lone, dead_ends & neighbours(dead_ends)


@inline
def _lacking(empty: Wide, pocketed: Wide) -> tuple[int, int, int, int]:
    """The fewest cells that a 7x7 lacks, among those with at most 0, 1, 2 and 3 cells in tiny pockets."""
    none = one = two = three = _NO_SEVEN
    for index in range(SEVEN_SQUARES):
        square = seven_square(index)
        lacking, stuck = count(empty & square), count(pocketed & square)
        none = min(none, lacking if stuck == 0 else _NO_SEVEN)
        one = min(one, lacking if stuck <= 1 else _NO_SEVEN)
        two = min(two, lacking if stuck <= 2 else _NO_SEVEN)
        three = min(three, lacking if stuck <= 3 else _NO_SEVEN)
    return none, one, two, three


@subroutine
def quilt_inputs(quilt: Wide, inputs: Any) -> tuple[int, Summary]:
    """Write the quilt's inputs to `inputs`; return how many there are, and its summary."""
    empty = empty_cells(quilt)
    lone, paired = _pockets(empty)
    size = _add(inputs, 0, _EMPTY, count(empty))
    size = _add(inputs, size, _PAIRS, count(paired) // 2)

    lacking = _lacking(empty, lone | paired)
    for stuck in range(_LACKING.kinds):
        size = _add(inputs, size, _LACKING, lacking[stuck], stuck)

    cells = shore(empty)
    while cells:
        size = _add(inputs, size, _WINDOW, pattern_at(empty, lowest(cells)), _RING[lowest(cells)])
        cells = without_lowest(cells)

    fits = fitting_patches(empty)
    misfits = _ALL_PATCHES & ~fits
    while misfits:
        size = _add(inputs, size, _MISFIT, lowest(misfits))
        misfits = without_lowest(misfits)
    return size, Summary(fits, lacking[1])


@inline
def position_inputs(
    state: State,
    side: int,
    me: PlayerState,
    you: PlayerState,
    mine: Summary,
    yours: Summary,
    inputs: Any,
    size: int,
) -> int:
    """Append the inputs of `me`, who is the mover if `side` is 0, to `inputs[:size]`; return the new size."""
    race = _MY_BONUS if me.bonus else _THEIR_BONUS if you.bonus else yours.lacking
    to_leather = lowest(state.leather) - state.other.time if state.leather else LAST_SPACE
    size = _add(inputs, size, _TIME, me.time)
    size = _add(inputs, size, _GAP, state.other.time - state.mover.time, side)
    size = _add(inputs, size, _BUTTONS, me.buttons, paydays_after(me.time))
    size = _add(inputs, size, _INCOME, me.income)
    size = _add(inputs, size, _THEIR_BUTTONS, you.buttons)
    size = _add(inputs, size, _THEIR_INCOME, you.income)
    size = _add(inputs, size, _THEIR_EMPTY, count(empty_cells(you.quilt)))
    size = _add(inputs, size, _RACE, race)
    size = _add(inputs, size, _TO_LEATHER, to_leather, count(state.leather))

    for slot in range(len(_SLOT_GROUP)):
        patch = patch_at(state.circle, slot)
        too_dear = slot < ON_OFFER and COST[patch] > me.buttons
        _add(inputs, size, _COMING, patch, _TOO_DEAR + slot if too_dear else _SLOT_GROUP[slot])
        size += (mine.fits & _ALL_PATCHES) >> patch & 1  # keep it if it fits; a branch would be mispredicted
    return size


def outline_weights() -> np.ndarray:
    """For each quilt input, how many edges it adds to the outline of the empty cells."""
    edges = np.zeros(QUILT_INPUTS, np.float32)
    edges[_WINDOW.first : _WINDOW.first + _WINDOW.kinds * PATTERNS] = np.tile(WALLS, _WINDOW.kinds)
    return edges
