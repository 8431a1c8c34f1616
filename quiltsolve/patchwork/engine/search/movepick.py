"""Which moves alpha-beta tries in a position, in what order, and how deeply.

Moves come in stages, since evaluating them is most of the work: the table's move, and only if that does not
cut off, the rest. One that looks worse than the best, or is one more placement of the same patch, gets a
late-move reduction until it proves itself. A favourite (see `favourites`) is tried besides the ranked
placements, and does not count as one more.
"""

from typing import Any

from quiltsolve.native.jit import inline, subroutine
from quiltsolve.patchwork.engine.cache import prefetch_answer
from quiltsolve.patchwork.engine.context import Context
from quiltsolve.patchwork.engine.evaluation.network import prefetch_quilt
from quiltsolve.patchwork.engine.evaluation.placements import (
    CACHED_PLACEMENTS,
    best_placements,
    nth,
    prefetch_placements,
    rank_placements,
)
from quiltsolve.patchwork.engine.evaluation.value import POINT, plain_gain
from quiltsolve.patchwork.engine.move_list import bring_to_front, cost_in, insert_sorted, item_of, move_in
from quiltsolve.patchwork.engine.root import decision_bit, is_allowed, is_excluded
from quiltsolve.patchwork.engine.search.corrections import estimate_after, prefetch_correction
from quiltsolve.patchwork.engine.search.favourites import favourite_placement
from quiltsolve.patchwork.engine.search.tt import prefetch_entry
from quiltsolve.patchwork.model.moves import ADVANCE, ADVANCING, NO_MOVE, decision_of
from quiltsolve.patchwork.model.patches import ON_OFFER
from quiltsolve.patchwork.model.state import State, key_of, offered, play

PLY = 8  # depths count in eighths of a move
MAX_DEPTH = 120 * PLY

_REDUCTION_BITS = 16
_RANKS = 4  # that add to a reduction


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
def _choose_moves(context: Context, state: State, depth: int, ply: int, moves: Any) -> int:
    """Put the moves worth a search in `moves`, and return how many there are."""
    root, size = context.worker.root, 0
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


@subroutine
def _prefetch(context: Context, state: State, move: int, may_search: bool) -> None:
    """Ask early for the memory that a move will need, or a third of the time would go on waiting."""
    child = play(state, move)
    key = key_of(child)
    prefetch_answer(context.evaluator.caches.values, key)
    prefetch_correction(context, child)
    prefetch_quilt(context.evaluator.scratch, child, state.seat)
    if may_search:
        prefetch_entry(context.tt, key)
        prefetch_placements(context.evaluator, child)


@inline
def pick_first(context: Context, state: State, depth: int, ply: int, first: int) -> int:
    """Start the ply's `moves` with an earlier search's best, if there is one; return how many they are."""
    if first == NO_MOVE or ply == 0:
        return 0
    _prefetch(context, state, first, depth > PLY)
    context.worker.stack[ply].moves[0] = _scored(first, estimate_after(context, state, first), 0)
    return 1


@inline
def _set_reductions(context: Context, state: State, items: Any, size: int, first: int) -> None:
    """Give the sorted moves their late-move reductions, and bring `first` to the front."""
    params, (_, best, _) = context.worker.params, scored_in(items[0])
    seen = seen_twice = 0  # a bit for each decision
    for i in range(size):
        move, value, _ = scored_in(items[i])
        decision = decision_bit(decision_of(move))
        reduction = min((best - value) * params.reduction_slope // POINT, MAX_DEPTH)
        reduction += params.rank_reduction * min(i, _RANKS)
        if seen & decision and move != favourite_placement(context, state.mover.quilt, decision_of(move)):
            reduction += params.later_reduction if seen_twice & decision else params.second_reduction
            seen_twice |= decision
        seen |= decision
        items[i] = _scored(move, value, 0 if move == first else reduction)
        if move == first:
            bring_to_front(items, i)


@subroutine
def pick_rest(context: Context, state: State, depth: int, ply: int, first: int, enough: int) -> int:
    """Add the other moves to those of `pick_first`, the best first, and return how many there are in all.

    They are evaluated in the order of their plain gains. One that is worth `enough` ends the list.
    """
    frame, picked = context.worker.stack[ply], 0 if first == NO_MOVE or ply == 0 else 1
    items, chosen = frame.moves, frame.chosen
    count = _choose_moves(context, state, depth, ply, chosen)
    for i in range(count):
        move = chosen[i]
        _prefetch(context, state, move, depth > PLY)
        gain = plain_gain(state, ADVANCE if move == ADVANCE else decision_of(move))
        insert_sorted(chosen, i, item_of(i - gain * count, move))
    size = picked
    for i in range(count):
        move = move_in(chosen[i])
        if move != first or not picked:
            value = estimate_after(context, state, move)
            if value >= enough:
                items[picked] = _scored(move, value, 0)
                return picked + 1
            insert_sorted(items, size, _scored(move, value, 0))
            size += 1
    _set_reductions(context, state, items, size, first)
    return size
