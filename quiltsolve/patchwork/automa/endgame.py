"""The exact value of an ending against the Automa, over every card and every legal placement."""

from typing import Any

from quiltsolve.native.jit import inline, kernel, not_literal, subroutine
from quiltsolve.patchwork.automa.context import (
    Context,
    Value,
    backed_up,
    dated,
    is_up_to_chance,
    list_chance_moves,
    must_stop,
    result_of,
    solo_key,
)
from quiltsolve.patchwork.model.automa import Solo, play
from quiltsolve.patchwork.model.bitboard import TIME, has_seven, list_placements
from quiltsolve.patchwork.model.moves import ADVANCE, cells_of
from quiltsolve.patchwork.model.patches import LAST_SPACE, ON_OFFER
from quiltsolve.patchwork.model.state import State, bonus_is_open, is_over, offered


@inline
def _is_last_piece(state: State, patch: int) -> bool:
    """Whether the person can sew nothing after this patch: the token is home, and passes no leather."""
    return state.mover.time + TIME[state.circle.box, patch] >= LAST_SPACE and not state.leather


@inline
def _list_choices(state: State, frame: Any) -> None:
    """Every move, but for the last piece: all that its place can change is the bonus, so one will do."""
    frame.moves[0], size = ADVANCE, 0 if state.leather_due else 1
    for slot in range(ON_OFFER):
        patch = offered(state, slot)
        if patch >= 0:
            first, size = size, list_placements(state.mover.quilt, patch, frame.moves, size)
            if size > first and _is_last_piece(state, patch):
                for i in range(first, size if bonus_is_open(state) else first):
                    if has_seven(state.mover.quilt | cells_of(frame.moves[i])):
                        frame.moves[first] = frame.moves[i]
                size = first + 1
    frame.size = size


@subroutine
def _exact(context: Context, solo: Solo, ply: int) -> Value:
    """The ply's frame gets the value of each move. At ply 0 the caller lists the person's."""
    worker, frame = context.worker, context.worker.stack[ply]
    worker.nodes += 1
    if is_over(solo.state) or must_stop(context):
        return result_of(solo)
    key = dated(context, solo_key(solo))
    entry = context.table[key & len(context.table) - 1]
    if ply and entry.key == key:
        return Value(entry.margin, entry.chance)

    by_chance = is_up_to_chance(solo)
    if by_chance:
        list_chance_moves(solo, frame)
    elif ply:
        _list_choices(solo.state, frame)
    for i in range(frame.size):
        frame.margins[i], frame.chances[i] = _exact(context, play(solo, frame.moves[i]), ply + 1)
        if worker.stopped:
            return result_of(solo)
    value = backed_up(frame, by_chance)
    if ply:
        entry.key, entry.margin, entry.chance = key, value.margin, value.chance
    return value


@kernel
def solve(context: Context, solo: Solo) -> bool:
    """Value the moves in the first frame; return whether that was done within the limit.

    It needs a `worker.date` of its own, for it believes all that the table holds.
    """
    context.worker.stopped = 0
    _exact(context, solo, not_literal(0))
    return not context.worker.stopped
