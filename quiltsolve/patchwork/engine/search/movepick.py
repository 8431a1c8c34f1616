"""Which moves alpha-beta tries in a position, in what order, and how deeply.

Moves come in stages, since evaluating them is most of the work: the table's move, and only if that does not
cut off, the rest. One that looks worse than the best, or is one more placement of the same patch, gets a
late-move reduction until it proves itself. A favourite (see `favourites`) is tried besides the ranked
placements, and does not count as one more.
"""

from typing import Any

from quiltsolve.native.bits import count
from quiltsolve.native.jit import inline, subroutine
from quiltsolve.patchwork.engine.context import Context
from quiltsolve.patchwork.engine.evaluation.placements import (
    CACHED_PLACEMENTS,
    best_placements,
    nth,
    prefetch_placements,
    rank_placements,
)
from quiltsolve.patchwork.engine.evaluation.value import INFINITY, POINT, plain_gain
from quiltsolve.patchwork.engine.move_list import bring_to_front, cost_in, insert_sorted, item_of, move_in
from quiltsolve.patchwork.engine.root import decision_bit, is_allowed, is_excluded
from quiltsolve.patchwork.engine.search.favourites import favourite_placement
from quiltsolve.patchwork.engine.search.nodes import estimate, set_child
from quiltsolve.patchwork.model.codec import read_state
from quiltsolve.patchwork.model.moves import ADVANCE, ADVANCING, NO_MOVE, decision_of
from quiltsolve.patchwork.model.patches import ON_OFFER
from quiltsolve.patchwork.model.state import State, offered

PLY = 8  # depths count in eighths of a move
MAX_DEPTH = 120 * PLY

_RANKS = 4  # that add to a reduction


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
def _list_decisions(state: State, items: Any) -> int:
    """Put the patches on offer and `ADVANCE` in `items`, by their plain gains; return how many there are."""
    size = 0
    for slot in range(ON_OFFER + 1):
        patch = offered(state, slot) if slot < ON_OFFER else -1 if state.leather_due else ADVANCE
        if patch >= 0:
            insert_sorted(items, size, item_of(-plain_gain(state, patch), patch))
            size += 1
    return size


@inline
def _placements_to_try(params: Any, state: State, depth: int) -> int:
    """More on a crowded quilt, where the ranking errs most: it cannot see which patches are coming."""
    crowding = max(count(state.mover.quilt) - params.crowded_cells, 0)
    return min(1 + (depth + crowding * params.crowded_depth) // params.placement_depth, CACHED_PLACEMENTS)


@inline
def _choose_moves(context: Context, state: State, patch: int, depth: int, size: int) -> int:
    """Append a decision's moves that are worth a search to `worker.chosen[:size]`, and return its size."""
    moves = context.worker.chosen
    if patch == ADVANCE:
        moves[size] = ADVANCE
        return size + 1
    moves[size] = favourite = favourite_placement(context, state.mover.quilt, patch)
    size += favourite != NO_MOVE
    best = best_placements(context.evaluator, state, patch)
    for rank in range(_placements_to_try(context.worker.params, state, depth)):
        if nth(best, rank) != NO_MOVE and nth(best, rank) != favourite:
            moves[size] = nth(best, rank)
            size += 1
    return size


@subroutine
def _add_children(context: Context, node: Any, frame: Any, size: int, depth: int, enough: int) -> bool:
    """Add the first `size` moves of `worker.chosen`, or stop at one that is worth `enough` and say so."""
    start = end = frame.child_count
    for move in context.worker.chosen[:size]:
        if not start or move != frame.children[0].move:
            set_child(context, frame.children[end], node, move, depth > PLY)
            end += 1
    for index in range(start, end):
        frame.child_count += 1
        item = item_of(-estimate(context, frame.children[index]), index)
        if frame.children[index].estimate >= enough:
            frame.moves[0] = item
            return True
        insert_sorted(frame.moves, index, item)
    return False


@inline
def pick_first(context: Context, node: Any, frame: Any, depth: int, first: int) -> int:
    """Start the frame's `moves` with an earlier search's best, if there is one; return how many they are."""
    frame.child_count = 0
    if first != NO_MOVE:
        context.worker.chosen[0] = first
        _add_children(context, node, frame, 1, depth, INFINITY)
    return frame.child_count


@inline
def _set_reductions(context: Context, state: State, frame: Any, first: int) -> None:
    """Give the sorted moves their late-move reductions, and bring `first` to the front."""
    params, items, best = context.worker.params, frame.moves, -cost_in(frame.moves[0])
    seen = seen_twice = 0  # a bit for each decision
    for i in range(frame.child_count):
        child = frame.children[move_in(items[i])]
        patch = decision_of(child.move)
        decision = decision_bit(patch)
        reduction = (best - child.estimate) * params.reduction_slope // POINT
        reduction += params.rank_reduction * min(i, _RANKS)
        if seen & decision and child.move != favourite_placement(context, state.mover.quilt, patch):
            reduction += params.later_reduction if seen_twice & decision else params.second_reduction
            seen_twice |= decision
        seen |= decision
        child.reduction = 0 if child.move == first else reduction
        if child.move == first:
            bring_to_front(items, i)


@subroutine
def pick_root(context: Context, node: Any, frame: Any, depth: int, first: int) -> int:
    """Put the root's candidates in the frame's `moves`, and return how many there are."""
    root, size = context.worker.root, 0
    for move in root.candidates[: root.candidate_count]:
        context.worker.chosen[size] = move
        size += not is_excluded(root, move)
    frame.child_count = 0
    _add_children(context, node, frame, size, depth, INFINITY)
    _set_reductions(context, read_state(node.state), frame, first)
    return size


@subroutine
def pick_rest(context: Context, node: Any, frame: Any, depth: int, first: int, enough: int) -> int:
    """Add the other moves to those of `pick_first`, the best first, and return how many there are in all.

    Decisions are evaluated in the order of their plain gains. A move that is worth `enough` ends the list.
    """
    state, picked = read_state(node.state), frame.child_count
    prefetch_placements(context.evaluator, state)
    decisions, size = _list_decisions(state, frame.decisions), 0
    for i in range(decisions):
        size = _choose_moves(context, state, move_in(frame.decisions[i]), depth, size)
        # Moves that are added together wait for memory together, but a likely cutoff spares the rest.
        if i + 1 == decisions or (size and node.evaluation >= enough):
            if _add_children(context, node, frame, size, depth, enough):
                frame.moves[picked] = frame.moves[0]
                return picked + 1
            size = 0
    if depth > PLY or state.leather_due or picked:
        _set_reductions(context, state, frame, first)
    return frame.child_count
