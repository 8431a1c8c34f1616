"""The yardstick: plain alpha-beta with a hand-written evaluation and one placement a patch.

Strength is measured against it, so its play must not change; a test pins its node counts.
"""

from typing import Any

from quiltsolve.native.bits import Wide, count, hash_wide
from quiltsolve.native.jit import inline, kernel, subroutine
from quiltsolve.patchwork.engine.context import Context, out_of_time
from quiltsolve.patchwork.engine.evaluation.placements import insert_sorted
from quiltsolve.patchwork.engine.evaluation.value import INFINITY, POINT
from quiltsolve.patchwork.model.bitboard import empty_cells, neighbours, outline, snuggest_placement
from quiltsolve.patchwork.model.patches import LAST_SPACE, ON_OFFER
from quiltsolve.patchwork.model.state import (
    ADVANCE,
    MAX_PLIES,
    NO_MOVE,
    Player,
    State,
    is_over,
    margin,
    offered,
    outcome,
    paydays_after,
    play,
    score,
)


@inline
def _prospects(player: Player) -> int:
    """The final score that a player can hope for."""
    empty = empty_cells(player.quilt)
    spaces = LAST_SPACE - player.time
    usable = count(empty & neighbours(empty))
    certain = score(player) + player.income * paydays_after(player.time) + spaces
    # Time earns more than a button a space only while there is room to sew, and ragged room is worth less.
    hoped = min(POINT * spaces, POINT * usable) - outline(empty) * min(spaces, 16) // 8
    return POINT * certain + hoped


@inline
def _evaluate(state: State) -> int:
    if is_over(state):
        return outcome(margin(state)) * (POINT // 2)
    return _prospects(state.mover) - _prospects(state.other)


@subroutine
def _placement(memo: Any, quilt: Wide, patch: int) -> int:
    key = hash_wide(quilt, -1 - patch)
    slot = key & len(memo) - 1
    if (memo[slot] ^ key) >> 16:
        best = snuggest_placement(quilt, patch)
        memo[slot] = key >> 16 << 16 | (best if best >= 0 else NO_MOVE)
    return memo[slot] & 0xFFFF


@inline
def _order_moves(work: Any, state: State, ply: int) -> int:
    size = 0
    for slot in range(ON_OFFER + 1 - state.leather_due):
        patch = offered(state, slot) if slot < ON_OFFER else -1
        move = ADVANCE if slot == ON_OFFER else NO_MOVE
        if patch >= 0:
            move = _placement(work.packings, state.mover.quilt, patch)
        if move != NO_MOVE:
            child = play(state, move)
            value = _evaluate(child) if child.seat == state.seat else -_evaluate(child)
            insert_sorted(
                work.choices[ply], size, -(INFINITY if move == work.lines[0, ply] else value) << 16 | move
            )
            size += 1
    return size


@kernel
def search(context: Context, state: State, depth: int, alpha: int, beta: int, ply: int) -> int:
    """The mover's margin `depth` moves ahead, leather not counted, clamped to `alpha`..`beta`.

    Leaves its line in `work.moves[ply]`, and sets `work.horizon` if it did not see every line end.
    """
    work = context.work
    work.nodes += 1
    work.moves[ply, 0] = NO_MOVE
    if is_over(state) or (depth == 0 and not state.leather_due):
        work.horizon |= not is_over(state)
        return min(max(_evaluate(state), alpha), beta)
    if work.depth and out_of_time(context):
        return alpha
    left = depth - (not state.leather_due)
    for i in range(_order_moves(work, state, ply)):
        move = work.choices[ply, i] & 0xFFFF
        child = play(state, move)
        if child.seat == state.seat:
            value = search(context, child, left, alpha, beta, ply + 1)
        else:
            value = -search(context, child, left, -beta, -alpha, ply + 1)
        if work.stopped:
            break
        if value >= beta:
            return beta
        if value > alpha:
            alpha, work.moves[ply, 0] = value, move
            _copy_line(work.moves[ply + 1], work.moves[ply, 1:])
    return alpha


@inline
def _copy_line(source: Any, target: Any) -> None:
    for i in range(MAX_PLIES):
        target[i] = source[i]
        if source[i] == NO_MOVE:
            break


@kernel
def deepen(context: Context, state: State) -> None:
    """Search one move deeper each round, until time is up or every line reaches the end of the game."""
    work = context.work
    work.stopped = work.depth = 0
    work.found = work.horizon = 1
    work.lines[0, :] = NO_MOVE
    root = work.depth  # zero, but not a literal
    while work.horizon and not work.stopped:
        work.horizon = 0
        value = search(context, state, work.depth + 1, root - INFINITY, root + INFINITY, root)
        if value > -INFINITY:  # even a round cut short has tried the old best move first
            work.values[0] = value
            _copy_line(work.moves[0], work.lines[0])
        work.depth += 1
