"""Which moves alpha-beta tries in a position, in what order, and how deeply.

Each move is evaluated first. One that looks worse than the best, or is one more placement of the same
patch, gets a late-move reduction until it proves itself. A favourite (see `favourites`) is tried
besides the ranked placements, and does not count as one more.
"""

from typing import Any

from quiltsolve.native.jit import inline, subroutine
from quiltsolve.patchwork.engine.cache import prefetch_answer
from quiltsolve.patchwork.engine.context import Context
from quiltsolve.patchwork.engine.evaluation.placements import (
    CACHED_PLACEMENTS,
    best_placements,
    nth,
    prefetch_placements,
    rank_placements,
)
from quiltsolve.patchwork.engine.evaluation.value import POINT, value_after
from quiltsolve.patchwork.engine.move_list import bring_to_front, cost_in, insert_sorted, item_of, move_in
from quiltsolve.patchwork.engine.root import decision_bit, is_allowed, is_excluded
from quiltsolve.patchwork.engine.search.favourites import favourite_placement
from quiltsolve.patchwork.engine.search.tt import prefetch_entry
from quiltsolve.patchwork.model.moves import ADVANCE, ADVANCING, NO_MOVE, decision_of
from quiltsolve.patchwork.model.patches import ON_OFFER
from quiltsolve.patchwork.model.state import State, key_of, offered, play

PLY = 8  # depths count in eighths of a move
MAX_DEPTH = 120 * PLY

_REDUCTION_BITS = 16


@inline
def _scored(move: int, value: int, reduction: int) -> int:
    """A move as an item (see `move_list`), whose cost is minus its value and then its reduction."""
    return item_of(-value << _REDUCTION_BITS | reduction, move)


@inline
def scored_in(item: int) -> tuple[int, int, int]:
    cost = cost_in(item)
    return move_in(item), -(cost >> _REDUCTION_BITS), cost & (1 << _REDUCTION_BITS) - 1


@subroutine
def choose_candidates(context: Context, state: State, width: int) -> None:
    """Fill `root.candidates` with advancing and the `width` best placements of each patch, if allowed."""
    root, ranked = context.worker.root, context.evaluator.scratch.ranked
    shortlisted = min(context.worker.params.root_shortlist * width, len(ranked))
    root.candidate_count = 0
    if root.only_move != NO_MOVE:
        add_candidate(root, root.only_move)
        return
    if is_allowed(root, ADVANCING) and not state.leather_due:
        add_candidate(root, ADVANCE)
    for slot in range(ON_OFFER):
        patch = offered(state, slot)
        if patch >= 0 and is_allowed(root, patch):
            for rank in range(min(rank_placements(context.evaluator, state, patch, shortlisted), width)):
                add_candidate(root, move_in(ranked[rank]))


@subroutine
def add_candidate(root: Any, move: int) -> None:
    """Add a move to `root.candidates`, unless it is `NO_MOVE`, is there already, or there is no room."""
    for i in range(root.candidate_count):
        if root.candidates[i] == move:
            return
    if move != NO_MOVE and root.candidate_count < len(root.candidates):
        root.candidates[root.candidate_count] = move
        root.candidate_count += 1


@subroutine
def add_root_favourites(context: Context, state: State) -> None:
    root = context.worker.root
    for slot in range(ON_OFFER):
        patch = offered(state, slot)
        if patch >= 0 and is_allowed(root, patch) and root.only_move == NO_MOVE:
            add_candidate(root, favourite_placement(context, state.mover.quilt, patch))


@inline
def _choose_moves(context: Context, state: State, depth: int, ply: int) -> int:
    """Put the moves worth a search in the ply's `moves`, and return how many there are."""
    root, moves = context.worker.root, context.worker.stack[ply].moves
    size = 0
    if ply == 0:
        for move in root.candidates[: root.candidate_count]:
            if not is_excluded(root, move):
                moves[size] = move
                size += 1
        return size

    placements = min(1 + depth // context.worker.params.placement_depth, CACHED_PLACEMENTS)
    if not state.leather_due:
        moves[0], size = ADVANCE, 1
    for slot in range(ON_OFFER):
        patch = offered(state, slot)
        if patch >= 0:
            best = best_placements(context.evaluator, state, patch)
            favourite = favourite_placement(context, state.mover.quilt, patch)
            if favourite != NO_MOVE:
                moves[size] = favourite
                size += 1
            for rank in range(placements):
                if nth(best, rank) != NO_MOVE and nth(best, rank) != favourite:
                    moves[size] = nth(best, rank)
                    size += 1
    return size


@inline
def _prefetch(context: Context, child: State, may_search: bool) -> None:
    """Ask early for the memory that a child will need, or a third of the time would go on waiting."""
    key = key_of(child)
    prefetch_answer(context.evaluator.caches.values, key)
    if may_search:
        prefetch_entry(context.tt, key)
        prefetch_placements(context.evaluator, child)


@subroutine
def order_moves(context: Context, state: State, depth: int, ply: int, first: int) -> int:
    """Fill the ply's `moves` with scored moves, `first` and then the best first; return how many."""
    items, params = context.worker.stack[ply].moves, context.worker.params
    size = _choose_moves(context, state, depth, ply)
    context.worker.nodes += size
    for i in range(size):
        _prefetch(context, play(state, items[i]), depth > PLY)
    for i in range(size):
        insert_sorted(items, i, _scored(items[i], value_after(context.evaluator, state, items[i]), 0))

    _, best, _ = scored_in(items[0])
    seen = seen_twice = 0  # a bit for each decision
    for i in range(size):
        move, value, _ = scored_in(items[i])
        decision = decision_bit(decision_of(move))
        reduction = min((best - value) * params.reduction_slope // POINT, MAX_DEPTH)
        if seen & decision and move != favourite_placement(context, state.mover.quilt, decision_of(move)):
            reduction += params.later_reduction if seen_twice & decision else params.second_reduction
            seen_twice |= decision
        seen |= decision
        items[i] = _scored(move, value, reduction)
        if move == first:
            bring_to_front(items, i)
    return size
