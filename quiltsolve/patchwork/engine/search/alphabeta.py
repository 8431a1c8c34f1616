"""Principal-variation search with iterative deepening, guided by the learned evaluation.

The first move of a position is searched in the full window. Each later one is only tested, with a null window
and the late-move reduction that `movepick` gives it, and is searched in full if it passes.
"""

from typing import Any, NamedTuple

from quiltsolve.native.jit import inline, kernel, not_literal, subroutine
from quiltsolve.patchwork.engine.context import Context, must_stop
from quiltsolve.patchwork.engine.evaluation.value import INFINITY, POINT, value_of
from quiltsolve.patchwork.engine.move_list import move_in
from quiltsolve.patchwork.engine.root import decision_bit, rank_best
from quiltsolve.patchwork.engine.search import tt
from quiltsolve.patchwork.engine.search.corrections import note_result
from quiltsolve.patchwork.engine.search.movepick import (
    MAX_DEPTH,
    PLY,
    add_candidate,
    add_root_favourites,
    choose_candidates,
    pick_first,
    pick_rest,
    pick_root,
)
from quiltsolve.patchwork.engine.search.nodes import set_node
from quiltsolve.patchwork.engine.search.plans import expected_move, make_plans
from quiltsolve.patchwork.model.moves import NO_MOVE
from quiltsolve.patchwork.model.state import State, play


class _Attempt(NamedTuple):
    """One search of a move: how deep, and the top of its window."""

    depth: int
    beta: int


@inline
def _futility_margin(params: Any, depth: int) -> int:
    """A search of this depth is unlikely to bring an evaluation into the window from so far outside."""
    return params.futility_margin + params.futility_slope * depth // PLY if depth > 0 else 0


@inline
def _next_attempt(last: _Attempt, full: _Attempt, value: int, alpha: int) -> _Attempt:
    """A move that beats alpha is tried at full depth, and then in the full window. `last` if it is done."""
    if value <= alpha:
        return last
    if last.depth < full.depth:
        return _Attempt(full.depth, last.beta)
    return full if value < full.beta else last


@subroutine
def search(context: Context, node: Any, depth: int, alpha: int, beta: int, ply: int) -> int:
    """The mover's margin in a game that goes on, by a selective search of `depth` > 0.

    A result at or below `alpha` is an upper bound, and one at or above `beta` a lower bound.
    At ply 0 the best move and its value are also left in `worker.root`.
    """
    worker, frame, busy = context.worker, context.worker.stack[ply], context.shared.busy
    if worker.depth and must_stop(context):
        return 0

    # 1. An earlier search may have the answer, or at least a good first move.
    entry = tt.probe(context.tt, worker.oldest, node.key)
    if ply and entry.depth >= depth and tt.cuts_off(entry, alpha, beta):
        return entry.value
    if ply:
        size, all_picked = pick_first(context, node, frame, depth, entry.move), False
    else:
        size, all_picked = pick_root(context, node, frame, depth, worker.root.best_move), True

    full = _Attempt(depth if node.leather_due and ply else depth - PLY, beta)
    margin = _futility_margin(worker.params, full.depth)
    abdada = worker.threads > 1 and depth >= worker.params.abdada_depth
    best, best_move, bound = -INFINITY, entry.move, tt.UPPER_BOUND
    tried, queued = 0, size
    while best < beta and (tried < queued or not all_picked):
        if tried == queued:
            size = queued = pick_rest(context, node, frame, depth, entry.move, beta + margin)
            all_picked = True
            if tried == queued:
                break
        child = frame.children[move_in(frame.moves[tried])]
        move, value = child.move, child.estimate
        tried += 1

        # 2. Futility pruning: where a search is pointless, the move's evaluation stands.
        if full.depth > 0 and alpha - margin < value < beta + margin and not child.is_over:
            # 3. A move that another thread is searching goes to the back of the queue, once.
            if abdada:
                if 1 < tried <= size and tt.is_busy(busy, node.key, move):
                    frame.moves[queued] = frame.moves[tried - 1]
                    queued += 1
                    continue
                tt.set_busy(busy, node.key, move, True)

            # 4. Search the move, and again with more care for as long as it beats alpha.
            below = max(alpha - value - POINT, 0) * worker.params.window_slope // POINT
            attempt = _Attempt(full.depth - child.reduction - below, beta if tried == 1 else alpha + 1)
            while not worker.stopped:
                if attempt.depth > 0:
                    low, high = (alpha, attempt.beta) if child.sign > 0 else (-attempt.beta, -alpha)
                    value = child.sign * search(context, child, attempt.depth, low, high, ply + 1)
                last, attempt = attempt, _next_attempt(attempt, full, value, alpha)
                if attempt == last:
                    break
            if abdada:
                tt.set_busy(busy, node.key, move, False)
            if worker.stopped:
                return 0

        # 5. Keep the best.
        best = max(best, value)
        if value > alpha:
            alpha, best_move, bound = value, move, tt.LOWER_BOUND if value >= beta else tt.EXACT
            if ply == 0:
                worker.root.best_move, worker.root.best_value = move, value

    if ply:
        note_result(context, node, bound, best)
        tt.store(context.tt, worker.generation, node.key, tt.Entry(bound, depth, best, best_move))
    return best


@subroutine
def _search_root(context: Context, state: State, depth: int, first: int) -> bool:
    """Seek the best of the root's candidates; return whether `root.best_move` now holds one.

    `first` is the last iteration's. It is tried first, with plans made along its line.
    """
    worker, root = context.worker, context.worker.root
    root.best_move, root.best_value = first, -INFINITY
    if worker.params.first_plan_depth <= worker.depth <= worker.params.last_plan_depth and first != NO_MOVE:
        make_plans(context, state, first)
        add_root_favourites(context, state)
    set_node(context, worker.root_node, state)
    search(context, worker.root_node, depth, not_literal(-INFINITY), not_literal(INFINITY), not_literal(0))
    return root.best_value > -INFINITY


@inline
def _find_best(context: Context, state: State, depth: int, top: int) -> None:
    """An iteration of MultiPV. One cut short still counts, for it has tried the old best move first."""
    worker, root = context.worker, context.worker.root
    if not worker.depth:
        choose_candidates(context, state, max(top, worker.root_width))
    root.ranked = 0
    for rank in range(min(top, root.candidate_count)):
        if _search_root(context, state, depth, root.moves[rank].line[0] if root.length else NO_MOVE):
            rank_best(root)
    root.length = max(root.length, root.ranked)


@inline
def _compare_choices(context: Context, state: State, depth: int) -> None:
    """An iteration that searches each choice in turn. To be fair, it counts only if it finishes them all."""
    worker, root = context.worker, context.worker.root
    for each in root.moves[: root.length]:
        root.decisions, root.only_move = decision_bit(each.decision), each.only_move
        first = each.line[0] if worker.depth else NO_MOVE
        choose_candidates(context, state, worker.root_width)
        add_candidate(root, first)  # it may have come from a plan
        _search_root(context, state, depth, first)
        each.next_move, each.next_value = root.best_move, root.best_value
    if not worker.stopped:
        for each in root.moves[: root.length]:
            each.line[0], each.value = each.next_move, each.next_value


@inline
def _follow_line(context: Context, state: State, line: Any) -> None:
    """Extend a line's first move with the table's best moves."""
    length = 0
    while line[length] != NO_MOVE:
        state = play(state, line[length])
        length += 1
        line[length] = expected_move(context, state)


@kernel
def deepen(context: Context, state: State, top: int) -> None:
    """Value the choices in `root.moves`, or if there are none, find the `top` best moves.

    The first iteration ends whatever the limit says. With a `top` of 0, only `root.evaluation` is set.
    """
    worker, root = context.worker, context.worker.root
    root.evaluation = value_of(context.evaluator, state)
    if not top:
        return
    worker.stopped = worker.depth = 0
    has_choices = root.length > 0
    for depth in range(PLY, MAX_DEPTH, PLY):
        if has_choices:
            _compare_choices(context, state, depth)
        else:
            _find_best(context, state, depth, top)
        if worker.stopped:
            break
        worker.depth = depth
    for each in root.moves[: root.length]:
        _follow_line(context, state, each.line)
