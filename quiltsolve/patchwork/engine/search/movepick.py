"""Which moves alpha-beta tries in a position, in what order, and how deeply.

Each move is evaluated first. One that looks worse than the best, or is one more placement of the same
patch, is *reduced*: it gets less depth until it proves itself. A favourite (see `favourites`) is tried
besides the ranked placements, and does not count as one more.
"""

from typing import Any, NamedTuple

from quiltsolve.native.jit import inline, subroutine
from quiltsolve.patchwork.engine.cache import prefetch_answer
from quiltsolve.patchwork.engine.context import Context
from quiltsolve.patchwork.engine.evaluation.placements import (
    REMEMBERED,
    best_placements,
    nth,
    prefetch_placements,
    rank_placements,
)
from quiltsolve.patchwork.engine.evaluation.value import POINT, value_after
from quiltsolve.patchwork.engine.move_list import bring_to_front, cost_in, insert_sorted, item_of, move_in
from quiltsolve.patchwork.engine.search.favourites import favourite_placement
from quiltsolve.patchwork.engine.search.root import is_passed_over, is_wanted
from quiltsolve.patchwork.engine.search.tt import prefetch_entry
from quiltsolve.patchwork.model.moves import ADVANCE, ADVANCING, NO_MOVE, decision_of
from quiltsolve.patchwork.model.patches import ON_OFFER
from quiltsolve.patchwork.model.state import State, key_of, offered, play

PLY = 8  # depths count in eighths of a move
MAX_DEPTH = 120 * PLY

_DEPTH_A_PLACEMENT = 6 * PLY  # each such stretch of depth earns a patch one more placement
_REDUCTION_A_POINT = 3  # for each point that a move's evaluation is below the best
_SECOND_PLACEMENT, _LATER_PLACEMENT = 17, 26  # reductions
_ROOT_SHORTLIST = 3  # placements that are scored for each one that the root keeps
_REDUCTION_BITS = 16


class Trial(NamedTuple):
    """A move to try. As an item (see `ranking`), its cost is minus its value and then its reduction."""

    move: int
    value: int
    reduction: int


@inline
def _item(trial: Trial) -> int:
    return item_of(-trial.value << _REDUCTION_BITS | trial.reduction, trial.move)


@inline
def trial_in(item: int) -> Trial:
    cost = cost_in(item)
    return Trial(move_in(item), -(cost >> _REDUCTION_BITS), cost & (1 << _REDUCTION_BITS) - 1)


@subroutine
def choose_root_moves(context: Context, state: State, width: int) -> None:
    """Fill `work.root_moves` with advancing and the `width` best placements of each patch, if wanted."""
    work = context.work
    if work.wanted_move != NO_MOVE:
        work.root_moves[0], work.root_size = work.wanted_move, 1
        return
    work.root_moves[0] = ADVANCE
    work.root_size = 1 if is_wanted(work, ADVANCING) and not state.leather_due else 0
    for slot in range(ON_OFFER):
        patch = offered(state, slot)
        if patch >= 0 and is_wanted(work, patch):
            ranked = rank_placements(context.evaluator, state, patch, _ROOT_SHORTLIST * width)
            for item in context.evaluator.scratch.ranked[: min(ranked, width)]:
                work.root_moves[work.root_size] = move_in(item)
                work.root_size += 1


@subroutine
def add_root_move(work: Any, move: int) -> None:
    """Add a move to `work.root_moves`, unless it is `NO_MOVE`, is there already, or there is no room."""
    for other in work.root_moves[: work.root_size]:
        if other == move:
            return
    if move != NO_MOVE and work.root_size < len(work.root_moves):
        work.root_moves[work.root_size] = move
        work.root_size += 1


@subroutine
def add_root_favourites(context: Context, state: State) -> None:
    work = context.work
    for slot in range(ON_OFFER):
        patch = offered(state, slot)
        if patch >= 0 and is_wanted(work, patch) and work.wanted_move == NO_MOVE:
            add_root_move(work, favourite_placement(context, state.mover.quilt, patch))


@inline
def _choose_moves(context: Context, state: State, depth: int, ply: int) -> int:
    """Put the moves worth a search in `work.moves[ply]`, and return how many there are."""
    work, moves = context.work, context.work.moves[ply]
    size = 0
    if ply == 0:
        for move in work.root_moves[: work.root_size]:
            if not is_passed_over(work, move):
                moves[size] = move
                size += 1
        return size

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
            for rank in range(min(1 + depth // _DEPTH_A_PLACEMENT, REMEMBERED)):
                if nth(best, rank) != NO_MOVE and nth(best, rank) != favourite:
                    moves[size] = nth(best, rank)
                    size += 1
    return size


@inline
def _prefetch(context: Context, child: State, may_search: bool) -> None:
    """Ask early for the memory that a child will need, or a third of the time would go on waiting."""
    key = key_of(child)
    prefetch_answer(context.evaluator.memos.values, key)
    if may_search:
        prefetch_entry(context.table, key)
        prefetch_placements(context.evaluator, child)


@subroutine
def order_moves(context: Context, state: State, depth: int, ply: int, first: int) -> int:
    """Fill `work.moves[ply]` with trials, `first` at the front and the rest best first; return how many."""
    items = context.work.moves[ply]
    size = _choose_moves(context, state, depth, ply)
    context.work.nodes += size
    for i in range(size):
        _prefetch(context, play(state, items[i]), depth > PLY)
    for i in range(size):
        insert_sorted(items, i, _item(Trial(items[i], value_after(context.evaluator, state, items[i]), 0)))

    best = trial_in(items[0]).value
    seen = seen_twice = 0  # a bit for each decision
    for i in range(size):
        move, value, _ = trial_in(items[i])
        decision = 1 << decision_of(move) - ADVANCING
        reduction = min((best - value) * _REDUCTION_A_POINT // POINT, MAX_DEPTH)
        if seen & decision and move != favourite_placement(context, state.mover.quilt, decision_of(move)):
            reduction += _LATER_PLACEMENT if seen_twice & decision else _SECOND_PLACEMENT
            seen_twice |= decision
        seen |= decision
        items[i] = _item(Trial(move, value, reduction))
        if move == first:
            bring_to_front(items, i)
    return size
