"""Principal-variation search with iterative deepening, guided by the learned evaluation.

The evaluation of each move orders it and sets how deeply it is searched: a move that looks worse than
the best, or is one more placement of the same patch, gets less depth until it proves itself.
"""

from quiltsolve.native.jit import inline, kernel, subroutine
from quiltsolve.patchwork.engine.context import Context, count_decisions, is_listed, list_best, out_of_time
from quiltsolve.patchwork.engine.evaluation.placements import (
    REMEMBERED,
    best_placements,
    insert_sorted,
    nth,
    rank_placements,
)
from quiltsolve.patchwork.engine.evaluation.value import INFINITY, POINT, value_after
from quiltsolve.patchwork.engine.table import AT_LEAST, AT_MOST, EXACTLY, Entry, probe, settles, store
from quiltsolve.patchwork.model.patches import ON_OFFER
from quiltsolve.patchwork.model.state import (
    ADVANCE,
    NO_MOVE,
    State,
    bonus_is_open,
    decision_of,
    is_over,
    key_of,
    offered,
    play,
)

PLY = 8  # depths count in eighths of a move
MAX_DEPTH = 120 * PLY
_DEPTH_A_PLACEMENT = 6 * PLY  # each such stretch of depth earns a patch one more placement
_REDUCTION_A_POINT = 3  # for each point that a move's evaluation is below the best
_SECOND_PLACEMENT, _LATER_PLACEMENT = 14, 8  # more reduction; the third placement gets both
_SHARING_DEPTH = 4 * PLY  # below this, a subtree is not worth keeping other threads out of


@inline
def _item(value: int, reduction: int, move: int) -> int:
    """A move with its evaluation, packed so that the best sorts first."""
    return -value << 32 | reduction << 16 | move


@inline
def _unpack(item: int) -> tuple[int, int, int]:
    return -(item >> 32), item >> 16 & 0xFFFF, item & 0xFFFF


@subroutine
def _choose_root_moves(context: Context, state: State, width: int) -> None:
    work, memo = context.work, context.memo
    work.root_moves[0] = ADVANCE
    size = 0 if state.leather_due else 1
    for slot in range(ON_OFFER):
        patch = offered(state, slot)
        if patch >= 0:
            quilt, racing = state.mover.quilt, bonus_is_open(state)
            ranked = rank_placements(context.network, memo, quilt, patch, racing, 3 * width)
            for rank in range(min(ranked, width)):
                work.root_moves[size] = memo.ranked[rank] & 0xFFFF
                size += 1
    work.root_size = size


@inline
def _choose_moves(context: Context, state: State, depth: int, ply: int) -> int:
    """Put the moves worth a search in `work.moves[ply]`: more placements the deeper the search."""
    work, moves = context.work, context.work.moves[ply]
    size = 0
    if ply == 0:
        for move in work.root_moves[: work.root_size]:
            moves[size] = move
            size += not is_listed(work, move)
        return size
    moves[0] = ADVANCE
    size += not state.leather_due
    for slot in range(ON_OFFER):
        patch = offered(state, slot)
        if patch >= 0:
            best = best_placements(
                context.network, context.memo, context.known, state.mover.quilt, patch, bonus_is_open(state)
            )
            for rank in range(min(1 + depth // _DEPTH_A_PLACEMENT, REMEMBERED)):
                moves[size] = nth(best, rank)
                size += moves[size] != NO_MOVE
    return size


@subroutine
def _order_moves(context: Context, state: State, depth: int, ply: int, first: int) -> int:
    """Fill `work.moves[ply]` with items, `first` at the front and the rest best first; return how many."""
    work, moves = context.work, context.work.moves[ply]
    size = _choose_moves(context, state, depth, ply)
    work.nodes += size
    for i in range(size):
        insert_sorted(
            moves,
            i,
            _item(value_after(context.network, context.memo, context.known, state, moves[i]), 0, moves[i]),
        )
    best, seen, seen_twice = _unpack(moves[0])[0], 0, 0
    for i in range(size):
        value, _, move = _unpack(moves[i])
        decision = 1 << decision_of(move) + 1
        reduction = min((best - value) * _REDUCTION_A_POINT // POINT, MAX_DEPTH)
        reduction += _SECOND_PLACEMENT * (seen & decision != 0) + _LATER_PLACEMENT * (
            seen_twice & decision != 0
        )
        seen_twice |= seen & decision
        seen |= decision
        moves[i] = _item(value, reduction, move)
        if move == first:
            for j in range(i, 0, -1):
                moves[j] = moves[j - 1]
            moves[0] = _item(value, 0, move)
    return size


@inline
def _doubt(depth: int) -> int:
    """How far a search of this depth may plausibly move an evaluation."""
    return 3 * POINT + POINT * depth // PLY


@kernel
def search(context: Context, state: State, depth: int, alpha: int, beta: int, ply: int) -> int:
    """The mover's margin in a game that goes on, by a selective search of `depth` > 0.

    A result at or below `alpha` is an upper bound, and one at or above `beta` a lower bound.
    """
    work, busy = context.work, context.shared.busy
    if work.depth and out_of_time(context):
        return 0
    key = key_of(state)
    entry = probe(context.table, work.generation, key)
    if ply and entry.depth >= depth and settles(entry, alpha, beta):
        return entry.value

    size = _order_moves(context, state, depth, ply, entry.move if ply else work.best_move)
    full = depth if state.leather_due and ply else depth - PLY
    best, best_move, bound = -INFINITY, entry.move, AT_MOST
    i, end = 0, size
    while i < end and best < beta:
        value, reduction, move = _unpack(work.moves[ply, i])
        i += 1
        child = play(state, move)
        if full > 0 and not is_over(child) and alpha - _doubt(full) < value < beta + _doubt(full):
            mark, sharing = key ^ move << 20, work.threads > 1 and depth >= _SHARING_DEPTH
            slot = (key + move) & len(busy) - 1
            if sharing and 1 < i <= size and busy[slot] == mark:  # another thread has it: come back later
                work.moves[ply, end] = work.moves[ply, i - 1]
                end += 1
                continue
            if sharing:
                busy[slot] = mark
            # Up to three tries, each only if the last beat alpha: reduced, full depth, full window.
            left = full if i == 1 else full - reduction
            limit = beta if i == 1 else alpha + 1
            while True:
                if left > 0:
                    sign = 1 if child.seat == state.seat else -1
                    low, high = (alpha, limit) if sign > 0 else (-limit, -alpha)
                    value = sign * search(context, child, left, low, high, ply + 1)
                if value <= alpha or work.stopped or (left == full and (limit == beta or value >= beta)):
                    break
                left, limit = full, beta if left == full else limit
            if sharing:
                busy[slot] = 0
            if work.stopped:
                return 0
        best = max(best, value)
        if value > alpha:
            alpha, best_move, bound = value, move, AT_LEAST if value >= beta else EXACTLY
            if ply == 0:
                work.best_move, work.best_value = move, value
    if ply:
        store(context.table, work.generation, key, Entry(bound, depth, best, best_move))
    return best


@subroutine
def _follow_line(context: Context, state: State, rank: int) -> None:
    """Extend a result's line with the table's best moves."""
    line, length = context.work.lines[rank], 0
    while line[length] != NO_MOVE:
        state = play(state, line[length])
        length += 1
        line[length] = probe(context.table, context.work.generation, key_of(state)).move


@kernel
def deepen(context: Context, state: State, top: int) -> None:
    """Search ever deeper for the `top` best moves. The first round ends whatever the clock says."""
    work = context.work
    work.stopped = work.depth = work.found = 0
    work.decisions = count_decisions(state)
    _choose_root_moves(context, state, max(top, work.root_width))
    root = work.depth  # zero, but not a literal
    for depth in range(PLY, MAX_DEPTH, PLY):
        work.listed = 0
        for rank in range(min(top, work.root_size)):
            work.best_move = work.lines[rank, 0] if work.found else NO_MOVE
            work.best_value = -INFINITY
            search(context, state, depth, root - INFINITY, root + INFINITY, root)
            if work.best_value > -INFINITY:  # even a search cut short has tried the old best move first
                list_best(work)
        if work.stopped:
            break
        work.depth, work.found = depth, work.listed
    for rank in range(work.found):
        _follow_line(context, state, rank)
