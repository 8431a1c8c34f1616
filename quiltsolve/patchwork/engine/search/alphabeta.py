"""Principal-variation search with iterative deepening, guided by the learned evaluation.

The first move of a position is searched in full. Each later one is only tested, with a null window and
the reduced depth that `move_order` gives it, and is searched in full if it passes.
"""

from typing import NamedTuple

from quiltsolve.native.jit import inline, kernel, not_literal, subroutine
from quiltsolve.patchwork.engine.context import Context, must_stop
from quiltsolve.patchwork.engine.evaluation.value import INFINITY, POINT
from quiltsolve.patchwork.engine.search.abdada import claim, is_claimed, release
from quiltsolve.patchwork.engine.search.movepick import (
    MAX_DEPTH,
    PLY,
    add_root_favourites,
    choose_root_moves,
    order_moves,
    trial_in,
)
from quiltsolve.patchwork.engine.search.plans import expected_move, make_plans
from quiltsolve.patchwork.engine.search.root import list_best
from quiltsolve.patchwork.engine.search.tt import AT_LEAST, AT_MOST, EXACTLY, Entry, probe, settles, store
from quiltsolve.patchwork.model.moves import NO_MOVE
from quiltsolve.patchwork.model.state import State, count_decisions, is_over, key_of, play

# A search may move an evaluation by about this much, so one further from the window is not searched.
_DOUBT, _DOUBT_A_PLY = 3 * POINT, POINT
_FIRST_PLANS, _LAST_PLANS = 4 * PLY, 30 * PLY  # a shorter line has too few patches, and few are longer
_CLAIMING_DEPTH = 4 * PLY  # a shallower move is not worth keeping other threads out of


class _Attempt(NamedTuple):
    """One search of a move: how deep, and the top of its window."""

    depth: int
    beta: int


@inline
def _is_in_doubt(value: int, depth: int, alpha: int, beta: int) -> bool:
    """Whether a search of this depth could plausibly bring an evaluation into the window."""
    doubt = _DOUBT + _DOUBT_A_PLY * depth // PLY
    return depth > 0 and alpha - doubt < value < beta + doubt


@inline
def _next_attempt(last: _Attempt, full: _Attempt, value: int, alpha: int) -> _Attempt:
    """A move that beats alpha is tried at full depth, and then in the full window. `last` if it is done."""
    if value <= alpha:
        return last
    if last.depth < full.depth:
        return _Attempt(full.depth, last.beta)
    return full if value < full.beta else last


@kernel
def search(context: Context, state: State, depth: int, alpha: int, beta: int, ply: int) -> int:
    """The mover's margin in a game that goes on, by a selective search of `depth` > 0.

    A result at or below `alpha` is an upper bound, and one at or above `beta` a lower bound.
    At ply 0 the best move and its value are also left in `work`.
    """
    work, trials = context.work, context.work.moves[ply]
    if work.depth and must_stop(context):
        return 0

    # 1. An earlier search may have the answer, or at least a good first move.
    key = key_of(state)
    entry = probe(context.table, work.oldest, key)
    if ply and entry.depth >= depth and settles(entry, alpha, beta):
        return entry.value

    size = order_moves(context, state, depth, ply, entry.move if ply else work.best_move)
    full = _Attempt(depth if state.leather_due and ply else depth - PLY, beta)
    claiming = work.threads > 1 and depth >= _CLAIMING_DEPTH
    best, best_move, bound = -INFINITY, entry.move, AT_MOST
    tried, queued = 0, size
    while tried < queued and best < beta:
        move, value, reduction = trial_in(trials[tried])
        tried += 1
        child = play(state, move)

        # 2. Where a search is pointless, the move's evaluation stands.
        if _is_in_doubt(value, full.depth, alpha, beta) and not is_over(child):
            # 3. A move that another thread has claimed goes to the back of the queue, once.
            if claiming:
                if 1 < tried <= size and is_claimed(context, key, move):
                    trials[queued] = trials[tried - 1]
                    queued += 1
                    continue
                claim(context, key, move)

            # 4. Search the move, and again with more care for as long as it beats alpha.
            attempt = full if tried == 1 else _Attempt(full.depth - reduction, alpha + 1)
            while not work.stopped:
                if attempt.depth > 0 and child.seat == state.seat:
                    value = search(context, child, attempt.depth, alpha, attempt.beta, ply + 1)
                elif attempt.depth > 0:
                    value = -search(context, child, attempt.depth, -attempt.beta, -alpha, ply + 1)
                last, attempt = attempt, _next_attempt(attempt, full, value, alpha)
                if attempt == last:
                    break
            if claiming:
                release(context, key, move)
            if work.stopped:
                return 0

        # 5. Keep the best.
        best = max(best, value)
        if value > alpha:
            alpha, best_move, bound = value, move, AT_LEAST if value >= beta else EXACTLY
            if ply == 0:
                work.best_move, work.best_value = move, value

    if ply:
        store(context.table, work.generation, key, Entry(bound, depth, best, best_move))
    return best


@inline
def search_root(context: Context, state: State, depth: int, first: int) -> bool:
    """Seek the best of `work.root_moves`; return whether `work.best_move` now holds one.

    `first` is the last round's. It is tried first, with plans made along its line.
    """
    work = context.work
    work.best_move, work.best_value = first, -INFINITY
    if _FIRST_PLANS <= work.depth <= _LAST_PLANS and first != NO_MOVE:
        make_plans(context, state, first)
        add_root_favourites(context, state)
    search(context, state, depth, not_literal(-INFINITY), not_literal(INFINITY), not_literal(0))
    return work.best_value > -INFINITY


@subroutine
def follow_line(context: Context, state: State, rank: int) -> None:
    """Extend the first move of a result's line with the table's best moves."""
    line, length = context.work.lines[rank], 0
    while line[length] != NO_MOVE:
        state = play(state, line[length])
        length += 1
        line[length] = expected_move(context, state)


@kernel
def deepen(context: Context, state: State, top: int) -> None:
    """Search ever deeper for the `top` best moves. The first round ends whatever the limit says."""
    work = context.work
    work.stopped = work.depth = work.found = 0
    work.root_decisions = count_decisions(state)
    choose_root_moves(context, state, max(top, work.root_width))
    for depth in range(PLY, MAX_DEPTH, PLY):
        work.listed = 0
        for rank in range(min(top, work.root_size)):
            # A search cut short still counts, for it has compared its move with the last round's.
            if search_root(context, state, depth, work.lines[rank, 0] if work.found else NO_MOVE):
                list_best(work)
        if work.stopped:
            break
        work.depth, work.found = depth, work.listed
    for rank in range(work.found):
        follow_line(context, state, rank)
