"""Moves and positions as learners want them: a fixed set of actions, and a flat observation.

Action 0 advances, 1 to 81 sew leather on a cell, and the rest are `82 + (8 * slot + turn) * 81 + cell`:
the patch's slot on offer, its orientation, and the cell of its bounding box's top left corner.
"""

from typing import Any

import numpy as np

from quiltsolve.native.bits import ONE, count, low_word, lowest, without_lowest
from quiltsolve.native.jit import inline, subroutine
from quiltsolve.patchwork.model.bitboard import anchors, empty_cells
from quiltsolve.patchwork.model.circle import patch_at, without_first
from quiltsolve.patchwork.model.moves import (
    ADVANCE,
    FIRST_SHAPE,
    ROW,
    anchor_of,
    patch_of,
    placement_of,
    shape_of,
)
from quiltsolve.patchwork.model.patches import LAST_SPACE, ON_OFFER, PATCHES, SIDE
from quiltsolve.patchwork.model.state import PlayerState, State, is_over, offered

CELLS, _TURNS, _PATCHES = SIDE * SIDE, 8, len(PATCHES)
_FIRST_LEATHER_ACTION = 1
_FIRST_PATCH_ACTION = _FIRST_LEATHER_ACTION + CELLS
ACTIONS = _FIRST_PATCH_ACTION + ON_OFFER * _TURNS * CELLS

# Where the parts of an observation begin. The observer's comes first.
_OPPONENT = CELLS + 4
_TABLE = 2 * _OPPONENT
_CIRCLE = _TABLE + 4
_OFFER = _CIRCLE + _PATCHES
OBSERVATION = _OFFER + ON_OFFER * _PATCHES

# What the counts are divided by, to bring them near 1.
_MANY_BUTTONS, _HIGH_INCOME, _ALL_LEATHER = 50, 25, 5


@inline
def _cell_of(bit: int) -> int:
    return bit - bit // ROW


@inline
def _bit_of(cell: int) -> int:
    return cell + cell // SIDE


@inline
def _first_action(patch: int, slot: int, shape: int) -> int:
    """The action that sews this shape with its corner on cell 0."""
    if patch == 0:
        return _FIRST_LEATHER_ACTION
    turn = shape - int(FIRST_SHAPE[patch])
    return _FIRST_PATCH_ACTION + (_TURNS * slot + turn) * CELLS


@subroutine
def mark_actions(state: State, legal: Any) -> None:
    """Fill `legal` with a Boolean for each action."""
    for action in range(ACTIONS):
        legal[action] = False
    if is_over(state):
        return
    legal[0] = not state.leather_due
    for slot in range(ON_OFFER):
        patch = offered(state, slot)
        if patch < 0:
            continue
        for shape in range(FIRST_SHAPE[patch], FIRST_SHAPE[patch + 1]):
            first = _first_action(patch, slot, shape)
            found = anchors(empty_cells(state.mover.quilt), shape)
            while found:
                legal[first + _cell_of(lowest(found))] = True
                found = without_lowest(found)


@subroutine
def move_of(state: State, action: int) -> int:
    """The move of a legal action."""
    if action == 0:
        return ADVANCE
    if action < _FIRST_PATCH_ACTION:
        return placement_of(int(FIRST_SHAPE[0]), _bit_of(action - _FIRST_LEATHER_ACTION))
    block, cell = divmod(action - _FIRST_PATCH_ACTION, CELLS)
    slot, turn = divmod(block, _TURNS)
    return placement_of(int(FIRST_SHAPE[patch_at(state.circle, slot)]) + turn, _bit_of(cell))


def action_of(state: State, move: int) -> int:
    """The action of a legal move."""
    if move == ADVANCE:
        return 0
    slot = [offered(state, slot) for slot in range(ON_OFFER)].index(patch_of(move))
    return _first_action(patch_of(move), slot, shape_of(move)) + _cell_of(anchor_of(move))


def legal_mask(state: State) -> np.ndarray:
    legal = np.empty(ACTIONS, bool)
    mark_actions(state, legal)
    return legal


@inline
def _observe_player(player: PlayerState, out: Any, start: int) -> None:
    for cell in range(CELLS):
        out[start + cell] = low_word(player.quilt >> _bit_of(cell) & ONE)
    out[start + CELLS], out[start + CELLS + 1] = player.buttons / _MANY_BUTTONS, player.income / _HIGH_INCOME
    out[start + CELLS + 2], out[start + CELLS + 3] = player.time / LAST_SPACE, player.bonus > 0


@subroutine
def observe(state: State, seat: int, out: Any) -> None:
    """Fill `out` with the table as that player sees it."""
    for at in range(OBSERVATION):
        out[at] = 0
    _observe_player(state.mover, out, 0 if seat == state.seat else _OPPONENT)
    _observe_player(state.other, out, _OPPONENT if seat == state.seat else 0)
    out[_TABLE], out[_TABLE + 1] = seat == state.seat, state.leather_due
    out[_TABLE + 2] = count(state.leather) / _ALL_LEATHER
    out[_TABLE + 3] = lowest(state.leather) / LAST_SPACE if state.leather else 0
    circle = state.circle
    for place in range(state.circle.size):
        patch = patch_at(circle, 0) - 1
        out[_CIRCLE + patch] = (place + 1) / _PATCHES
        if place < ON_OFFER:
            out[_OFFER + place * _PATCHES + patch] = 1
        circle = without_first(circle)
