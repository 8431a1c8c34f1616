"""The yardstick: plain alpha-beta with a hand-written evaluation and one placement a patch.

Strength is measured against it, so its play must not change; a test pins its node counts.
"""

from typing import Any

from quiltsolve.native.bits import Wide, count, hash_wide
from quiltsolve.native.jit import inline, kernel, not_literal, subroutine
from quiltsolve.patchwork.engine.cache import MISS, cache_get, cache_put
from quiltsolve.patchwork.engine.context import Context, must_stop
from quiltsolve.patchwork.engine.evaluation.value import HALF_POINT, INFINITY, POINT
from quiltsolve.patchwork.engine.move_list import insert_sorted, item_of, move_in
from quiltsolve.patchwork.model.bitboard import empty_cells, neighbours, outline, snuggest_placement
from quiltsolve.patchwork.model.moves import ADVANCE, NO_MOVE
from quiltsolve.patchwork.model.patches import LAST_SPACE, ON_OFFER
from quiltsolve.patchwork.model.state import (
    MAX_PLIES,
    PlayerState,
    State,
    is_over,
    margin,
    offered,
    outcome,
    paydays_after,
    play,
    score,
)

# Each edge of the outline costs a point in 128 for each space still to go, up to this many spaces.
_RAGGED_SPACES, _RAGGED_SHARE = 16, 128


@inline
def _prospects(player: PlayerState) -> int:
    """The final score that a player can hope for."""
    empty = empty_cells(player.quilt)
    spaces = LAST_SPACE - player.time
    usable = count(empty & neighbours(empty))
    certain = score(player) + player.income * paydays_after(player.time) + spaces
    # Time earns more than a button a space only while there is room to sew, and ragged room is worth less.
    ragged = POINT * outline(empty) * min(spaces, _RAGGED_SPACES) // _RAGGED_SHARE
    return POINT * (certain + min(spaces, usable)) - ragged


@inline
def evaluate_plainly(state: State) -> int:
    if is_over(state):
        return outcome(margin(state)) * HALF_POINT
    return _prospects(state.mover) - _prospects(state.other)


@subroutine
def _placement(cache: Any, quilt: Wide, patch: int) -> int:
    """The snuggest placement, or `NO_MOVE`."""
    key = hash_wide(quilt, -1 - patch)
    move = cache_get(cache, key)
    if move == MISS:
        move = snuggest_placement(quilt, patch)
        move = move if move >= 0 else NO_MOVE
        cache_put(cache, key, move)
    return move


@inline
def _order_moves(worker: Any, state: State, ply: int) -> int:
    """Put a move for each decision in the ply's `decisions`: the old best first, then the best first."""
    size = 0
    for slot in range(ON_OFFER + 1):
        move = NO_MOVE
        if slot == ON_OFFER and not state.leather_due:
            move = ADVANCE
        elif slot < ON_OFFER and offered(state, slot) >= 0:
            move = _placement(worker.classic.snuggest, state.mover.quilt, offered(state, slot))
        if move != NO_MOVE:
            child = play(state, move)
            value = evaluate_plainly(child) if child.seat == state.seat else -evaluate_plainly(child)
            cost = -INFINITY if move == worker.root.moves[0].line[ply] else -value
            insert_sorted(worker.stack[ply].decisions, size, item_of(cost, move))
            size += 1
    return size


@subroutine
def search(context: Context, state: State, depth: int, alpha: int, beta: int, ply: int) -> int:
    """The mover's margin `depth` moves ahead, leather not counted, clamped to `alpha`..`beta`.

    Leaves its line in the ply's `moves`, and sets `horizon` if it did not see every line end.
    """
    worker, frame = context.worker, context.worker.stack[ply]
    worker.nodes += 1
    frame.moves[0] = NO_MOVE
    if is_over(state) or (depth == 0 and not state.leather_due):
        worker.classic.horizon |= not is_over(state)
        return min(max(evaluate_plainly(state), alpha), beta)
    if worker.depth and must_stop(context):
        return alpha
    left = depth if state.leather_due else depth - 1
    for i in range(_order_moves(worker, state, ply)):
        move = move_in(frame.decisions[i])
        child = play(state, move)
        if child.seat == state.seat:
            value = search(context, child, left, alpha, beta, ply + 1)
        else:
            value = -search(context, child, left, -beta, -alpha, ply + 1)
        if worker.stopped:
            break
        if value >= beta:
            return beta
        if value > alpha:
            alpha, frame.moves[0] = value, move
            _copy_line(worker.stack[ply + 1].moves, frame.moves[1:])
    return alpha


@inline
def _copy_line(source: Any, target: Any) -> None:
    for i in range(MAX_PLIES):
        target[i] = source[i]
        if source[i] == NO_MOVE:
            break


@kernel
def deepen(context: Context, state: State, top: int) -> None:
    """Search ever deeper for one move, whatever `top` says, until time is up or every line ends the game."""
    worker, best = context.worker, context.worker.root.moves[0]
    worker.stopped = worker.depth = 0
    worker.root.length = worker.classic.horizon = 1
    best.line[:] = NO_MOVE
    alpha, beta, root = not_literal(-INFINITY), not_literal(INFINITY), not_literal(0)
    while worker.classic.horizon and not worker.stopped:
        worker.classic.horizon = 0
        value = search(context, state, worker.depth + 1, alpha, beta, root)
        if value > -INFINITY:  # even an iteration cut short has tried the old best move first
            best.value = value
            _copy_line(worker.stack[0].moves, best.line)
        worker.depth += 1
