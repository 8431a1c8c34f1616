"""Monte Carlo tree search, with the learned evaluation in place of random playouts.

A step down the tree decides first (advance, or which patch) and places second. A patch starts with its
best placement and gains more as it is visited (progressive widening). Each node keeps both the mean of
its samples and the minimax value of its subtree, and is judged by a blend of the two.

Threads share one tree without locks. Each takes new nodes from its own slice of the array, and a lost
update is put right by the next visit.
"""

import math
from typing import Any

import numpy as np

from quiltsolve.native.bits import publish
from quiltsolve.native.jit import inline, kernel, subroutine
from quiltsolve.patchwork.engine.context import Context, must_stop
from quiltsolve.patchwork.engine.evaluation.placements import (
    CACHED_PLACEMENTS,
    best_placements,
    likeliest_placement,
    nth,
    rank_placements,
)
from quiltsolve.patchwork.engine.evaluation.value import INFINITY, value_after
from quiltsolve.patchwork.engine.move_list import move_in
from quiltsolve.patchwork.engine.root import is_excluded, rank_best
from quiltsolve.patchwork.model.moves import ADVANCE, NO_MOVE, patch_of
from quiltsolve.patchwork.model.patches import ON_OFFER
from quiltsolve.patchwork.model.state import DECISIONS, State, is_over, offered, play

# Values are those of the player who made `move`. Node 0 is the root, so 0 also means "none".
NODE = np.dtype(
    [
        ("decisions", np.int32),  # the first of the replies, which lie side by side
        ("placement", np.int32),  # the next placement of the same patch; or 0 for none yet, or _NO_MORE
        ("visits", np.int32),
        ("mean", np.float32),
        ("minimax", np.int16),
        ("move", np.int16),
        ("is_last", np.int8),  # of the replies side by side
        ("same_mover", np.int8),
        ("visitor", np.int8),  # 1 + the thread that is below this node now
    ],
    align=True,
)

_NO_MORE = -1
_MOST_VISITS = 2**31 - 1000  # a node counts them in an int32


@subroutine
def _new_node(context: Context, tree: Any, state: State, move: int) -> int:
    worker = context.worker
    node = tree[worker.mcts.free_node]
    node.decisions = node.placement = node.visitor = node.is_last = 0
    node.move, node.visits, node.same_mover = move, 1, play(state, move).seat == state.seat
    node.mean = node.minimax = value_after(context.evaluator, state, move)
    worker.nodes += 1
    worker.mcts.free_node += 1
    return worker.mcts.free_node - 1


@inline
def _has_room(context: Context, tree: Any) -> bool:
    worker = context.worker
    return worker.mcts.free_node + DECISIONS <= len(tree) * (worker.thread + 1) // worker.threads


@inline
def _first_move(context: Context, state: State, slot: int) -> int:
    """The likeliest move of a decision (slots 0 to 2, or 3 to advance), or `NO_MOVE`."""
    if slot == ON_OFFER:
        return NO_MOVE if state.leather_due else ADVANCE
    patch = offered(state, slot)
    return likeliest_placement(context.evaluator, state, patch) if patch >= 0 else NO_MOVE


@subroutine
def _expand(context: Context, tree: Any, at: int, state: State) -> None:
    first = context.worker.mcts.free_node
    for slot in range(DECISIONS):
        move = _first_move(context, state, slot)
        if move != NO_MOVE:
            _new_node(context, tree, state, move)
    tree[context.worker.mcts.free_node - 1].is_last = 1
    publish()
    tree[at].decisions = first


@inline
def _is_tried(tree: Any, first: int, move: int) -> bool:
    """Whether the chain of placements that starts at node `first` holds `move`."""
    at = first
    while at > 0 and tree[at].move != move:
        at = tree[at].placement
    return at > 0


@subroutine
def _widen(context: Context, tree: Any, first: int, last: int, state: State, rank: int) -> None:
    """Chain the best placement that the decision `first` has not tried, if any, after its `last`."""
    evaluator, patch, move = context.evaluator, patch_of(tree[first].move), NO_MOVE
    if rank < CACHED_PLACEMENTS:
        move = nth(best_placements(evaluator, state, patch), rank)
    else:
        most = context.worker.params.widening_shortlist
        for item in evaluator.scratch.ranked[: rank_placements(evaluator, state, patch, most)]:
            if not _is_tried(tree, first, move_in(item)):
                move = move_in(item)
                break
    added = _NO_MORE if move == NO_MOVE else _new_node(context, tree, state, move)
    publish()
    tree[last].placement = added


@inline
def _worth(node: Any) -> float:
    return (node.mean + node.minimax) / 2


@inline
def _appeal(params: Any, node: Any) -> float:
    return _worth(node) - (params.virtual_loss if node.visitor else 0)


@inline
def _decide(params: Any, tree: Any, at: int, root_log: float) -> int:
    """The decision with the highest upper confidence bound, its placements taken together."""
    chosen, highest, first = 0, -math.inf, tree[at].decisions
    if tree[first].is_last:
        return first
    while first:
        visits, best, child = 0, -math.inf, first
        while child > 0:
            visits += tree[child].visits
            best, child = max(best, _appeal(params, tree[child])), tree[child].placement
        bound = best + params.decision_exploration * root_log / math.sqrt(visits)
        if bound > highest:
            chosen, highest = first, bound
        first = 0 if tree[first].is_last else first + 1
    return chosen


@inline
def _place(context: Context, tree: Any, first: int, state: State, root_log: float) -> int:
    """The decision's placement with the highest bound. One more is added for next time, if it is due."""
    params, chosen, highest, child = context.worker.params, first, -math.inf, first
    visits = tried = last = 0
    while child > 0:
        node = tree[child]
        if tried or node.placement > 0:  # a lone placement needs no bound
            bound = _appeal(params, node) + params.placement_exploration * root_log / math.sqrt(node.visits)
            if bound > highest:
                chosen, highest = child, bound
        visits, tried, last, child = visits + node.visits, tried + 1, child, node.placement
    is_due = child != _NO_MORE and tree[first].move != ADVANCE and visits > params.widening * tried**3
    if is_due and _has_room(context, tree):
        _widen(context, tree, first, last, state, tried)
    return chosen


@inline
def _best_reply(tree: Any, at: int) -> int:
    """The minimax value of an expanded node, for the player to move there."""
    best, first = -INFINITY, tree[at].decisions
    while True:
        child = first
        while child > 0:
            best, child = max(best, tree[child].minimax), tree[child].placement
        if tree[first].is_last:
            return best
        first += 1


@subroutine
def _play_out(context: Context, state: State, plies: int) -> int:
    """The mover's margin after both sides make their likeliest moves for a while."""
    seat, value = state.seat, 0
    for _ in range(plies):
        best, best_move = -INFINITY, NO_MOVE
        for slot in range(DECISIONS):
            move = _first_move(context, state, slot)
            if move != NO_MOVE:
                context.worker.nodes += 1
                value = value_after(context.evaluator, state, move)
                if value > best:
                    best, best_move = value, move
        value, state = best if state.seat == seat else -best, play(state, best_move)
        if is_over(state):
            break
    return value


@inline
def _back_up(tree: Any, path: Any, plies: int, changed: bool) -> None:
    """Count the leaf's value as a sample all along its path. Minimax values move only if `changed`."""
    sample = int(tree[path[plies]].minimax)
    for step in range(plies, 0, -1):
        node = tree[path[step]]
        if step < plies:
            sign = 1 if node.same_mover else -1
            sample *= sign
            if changed:
                node.minimax = sign * _best_reply(tree, path[step])
        node.visits += 1
        node.mean += (sample - node.mean) / node.visits
        node.visitor = 0
    tree[0].visits += 1


@subroutine
def _simulate(context: Context, tree: Any, state: State) -> None:
    worker, at, ply, free_node = context.worker, 0, 0, context.worker.mcts.free_node
    while tree[at].decisions:
        root_log = math.sqrt(math.log(tree[at].visits + 1))
        at = _place(context, tree, _decide(worker.params, tree, at, root_log), state, root_log)
        state = play(state, int(tree[at].move))
        ply += 1
        worker.mcts.path[ply], tree[at].visitor = at, worker.thread + 1
    worker.nodes += 1
    leaf, before = tree[at], tree[at].minimax
    if not is_over(state):
        if _has_room(context, tree):
            _expand(context, tree, at, state)
            value = _best_reply(tree, at)
        else:  # the tree is full, so look further ahead without keeping anything
            value = _play_out(context, state, leaf.visits)
        leaf.minimax = value if leaf.same_mover else -value
    _back_up(
        tree,
        worker.mcts.path,
        ply,
        worker.threads > 1 or worker.mcts.free_node != free_node or leaf.minimax != before,
    )


@subroutine
def _surest_reply(context: Context, tree: Any, at: int) -> int:
    """The reply with the best lower confidence bound that the root has not ranked, or 0."""
    chosen, highest, first = 0, -math.inf, tree[at].decisions
    while first:
        child = first
        while child > 0:
            bound = _worth(tree[child]) - context.worker.params.caution / math.sqrt(tree[child].visits)
            if bound > highest and not (at == 0 and is_excluded(context.worker.root, int(tree[child].move))):
                chosen, highest = child, bound
            child = tree[child].placement
        first = 0 if tree[first].is_last else first + 1
    return chosen


@subroutine
def _report(context: Context, tree: Any, top: int) -> None:
    root = context.worker.root
    for _ in range(top):
        at = _surest_reply(context, tree, 0)
        if not at:
            break
        root.best_move, root.best_value = tree[at].move, round(_worth(tree[at]))
        line, length = root.moves[root.ranked].line, 1
        rank_best(root)
        while tree[at].decisions:
            at = _surest_reply(context, tree, at)
            line[length], line[length + 1] = tree[at].move, NO_MOVE
            length += 1
    root.length = root.ranked


@subroutine
def _plant(context: Context, tree: Any, state: State, top: int) -> None:
    """Expand the root, with `top` placements of each patch."""
    _expand(context, tree, 0, state)
    for first in range(tree[0].decisions, context.worker.mcts.free_node):
        last = first
        for rank in range(1, top):
            if tree[first].move != ADVANCE and last > 0:
                _widen(context, tree, first, last, state, rank)
                last = tree[last].placement


@kernel
def grow(context: Context, state: State, top: int, tree: Any) -> None:
    """Simulate until time is up. `tree[0]` must be zeroed first; thread 0 plants it and reports."""
    worker = context.worker
    worker.stopped = 0
    worker.mcts.free_node = len(tree) * worker.thread // worker.threads + 1
    if worker.thread == 0:
        _plant(context, tree, state, top)
    while not must_stop(context) and tree[0].visits < _MOST_VISITS:
        if tree[0].decisions:
            _simulate(context, tree, state)
    if worker.thread == 0:
        _report(context, tree, top)
