"""Moves and positions as learners want them: a fixed set of actions, and a flat observation.

Action 0 advances, 1 to 81 sew leather on a cell, and the rest are `82 + (8 * slot + turn) * 81 + cell`:
the patch's slot on offer, its orientation, and the cell of its bounding box's top left corner.
"""

from typing import Any

from quiltsolve.native.bits import ONE, count, low_word, lowest, without_lowest
from quiltsolve.native.jit import inline, subroutine
from quiltsolve.patchwork.model.bitboard import FIRST_SHAPE, ROW, anchors, empty_cells, patch_of
from quiltsolve.patchwork.model.circle import patch_at, without_first
from quiltsolve.patchwork.model.patches import LAST_SPACE, ON_OFFER, PATCHES, SIDE
from quiltsolve.patchwork.model.state import ADVANCE, Player, State, is_over, offered

CELLS, _TURNS, _PATCHES = SIDE * SIDE, 8, len(PATCHES)
ACTIONS = 1 + CELLS + ON_OFFER * _TURNS * CELLS

_PLAYER = CELLS + 4
_TABLE = 2 * _PLAYER
_CIRCLE = _TABLE + 4
_OFFER = _CIRCLE + _PATCHES
OBSERVATION = _OFFER + ON_OFFER * _PATCHES


@inline
def _first_action(patch: int, slot: int, turn: int) -> int:
    return 1 + CELLS * (1 + _TURNS * slot + turn if patch else 0)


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
        for shape in range(FIRST_SHAPE[patch], FIRST_SHAPE[patch + 1] if patch >= 0 else 0):
            first = _first_action(patch, slot, shape - int(FIRST_SHAPE[patch]))
            found = anchors(empty_cells(state.mover.quilt), shape)
            while found:
                legal[first + lowest(found) - lowest(found) // ROW] = True
                found = without_lowest(found)


@subroutine
def move_of(state: State, action: int) -> int:
    """The move of a legal action."""
    if action == 0:
        return ADVANCE
    block, cell = divmod(action - 1, CELLS)
    shape = (
        int(FIRST_SHAPE[patch_at(state.circle, (block - 1) // _TURNS)]) + (block - 1) % _TURNS if block else 0
    )
    return shape << 7 | cell + cell // SIDE


def action_of(state: State, move: int) -> int:
    if move == ADVANCE:
        return 0
    patch, anchor = patch_of(move), move & 127
    slot = [offered(state, slot) for slot in range(ON_OFFER)].index(patch)
    return _first_action(patch, slot, (move >> 7) - int(FIRST_SHAPE[patch])) + anchor - anchor // ROW


@inline
def _observe_player(player: Player, out: Any, start: int) -> None:
    for cell in range(CELLS):
        out[start + cell] = low_word(player.quilt >> cell + cell // SIDE & ONE)
    out[start + CELLS], out[start + CELLS + 1] = player.buttons / 50, player.income / 25
    out[start + CELLS + 2], out[start + CELLS + 3] = player.time / LAST_SPACE, player.bonus > 0


@subroutine
def observe(state: State, seat: int, out: Any) -> None:
    """Fill `out` with the table as that player sees it."""
    for at in range(OBSERVATION):
        out[at] = 0
    _observe_player(state.mover, out, 0 if seat == state.seat else _PLAYER)
    _observe_player(state.other, out, _PLAYER if seat == state.seat else 0)
    out[_TABLE], out[_TABLE + 1] = seat == state.seat, state.leather_due
    out[_TABLE + 2] = count(state.leather) / 5
    out[_TABLE + 3] = lowest(state.leather) / LAST_SPACE if state.leather else 0
    circle = state.circle
    for place in range(state.circle.size):
        patch = patch_at(circle, 0) - 1
        out[_CIRCLE + patch] = (place + 1) / _PATCHES
        if place < ON_OFFER:
            out[_OFFER + place * _PATCHES + patch] = 1
        circle = without_first(circle)
