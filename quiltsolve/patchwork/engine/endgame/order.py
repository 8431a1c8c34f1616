"""The order in which the endgame solver tries things. It changes the solver's speed, never its answer.

Here a decision is a patch id or `ADVANCE`. A *killer* has last succeeded in a look-alike position.
"""

from typing import Any

from quiltsolve.native.bits import count, lowest, without_lowest
from quiltsolve.native.jit import inline, subroutine
from quiltsolve.patchwork.engine.cache import cache_get, cache_put
from quiltsolve.patchwork.engine.context import Context
from quiltsolve.patchwork.engine.endgame.fitting import patches_that_fit
from quiltsolve.patchwork.engine.evaluation.placements import likeliest_placement
from quiltsolve.patchwork.engine.evaluation.value import INFINITY, POINT, plain_gain, value_after, value_of
from quiltsolve.patchwork.engine.move_list import insert_sorted, item_of, move_in
from quiltsolve.patchwork.engine.search.corrections import likeness
from quiltsolve.patchwork.engine.search.favourites import favourite_placement, note_favourite
from quiltsolve.patchwork.model.bag import area_of, patches_of
from quiltsolve.patchwork.model.bitboard import SIZE, empty_cells
from quiltsolve.patchwork.model.moves import ADVANCE, NO_MOVE, cells_of, patch_of
from quiltsolve.patchwork.model.patches import LEATHER_ID, ON_OFFER
from quiltsolve.patchwork.model.state import State, offered, pay_for, sew, spaces_left


@inline
def note_success(context: Context, state: State, move: int, is_played: bool) -> int:
    """Note a move, or a patch for the bag, that has reached the goal. Returns its decision."""
    decision = move
    if is_played and move != ADVANCE:
        decision = patch_of(move)
        note_favourite(context, state.mover.quilt, move)
    cache_put(context.shared.killers, likeness(context, state), decision)
    return decision


@inline
def first_placement(context: Context, state: State, patch: int) -> int:
    favourite = favourite_placement(context, state.mover.quilt, patch)
    return favourite if favourite != NO_MOVE else likeliest_placement(context.evaluator, state, patch)


@subroutine
def _sew_bag(context: Context, state: State, bag: int) -> State:
    """The state with the mover's bag sewn as well as comes easily, so that the network can judge it."""
    patches = patches_of(bag)
    while patches:
        move = likeliest_placement(context.evaluator, state, lowest(patches))
        if move != NO_MOVE:
            state = sew(state, cells_of(move), False)
        patches = without_lowest(patches)
    return state


@inline
def _swap_sides(state: State) -> State:
    return State(state.other, state.mover, 1 - state.seat, state.circle, state.leather, state.leather_due)


@subroutine
def _order_by_network(context: Context, state: State, mine: int, yours: int, first: int, items: Any) -> None:
    state = _swap_sides(_sew_bag(context, _swap_sides(_sew_bag(context, state, mine)), yours))
    for i in range(len(items)):
        patch = move_in(items[i])
        move = ADVANCE if patch == ADVANCE else likeliest_placement(context.evaluator, state, patch)
        if move != NO_MOVE:
            value = value_after(context.evaluator, state, move)
        else:  # a cleverer packing may have room for it, so give it half the points for its cells
            value = _value_unsewn(context, state, patch) + SIZE[patch] * POINT
        insert_sorted(items, i, item_of(-value - (POINT if patch == first else 0), patch))
    context.worker.nodes += len(items)


@inline
def _value_unsewn(context: Context, state: State, patch: int) -> int:
    child = pay_for(state, patch)
    value = value_of(context.evaluator, child)
    return value if child.seat == state.seat else -value


@subroutine
def order_decisions(context: Context, state: State, mine: int, yours: int, hint: int, items: Any) -> int:
    """Put the mover's decisions in `items`, and return how many there are. `hint` goes first, if it is one.

    A patch is left out only if it is too large for the room beside the bag, or fits nowhere even alone.
    """
    if state.leather_due:
        items[0] = LEATHER_ID
        return 1
    empty = empty_cells(state.mover.quilt)
    fits, room = patches_that_fit(context, empty), count(empty) - area_of(mine)
    first = hint if hint != NO_MOVE else cache_get(context.shared.killers, likeness(context, state))
    size = 0
    for slot in range(ON_OFFER + 1):
        patch = offered(state, slot) if slot < ON_OFFER else ADVANCE
        if patch == ADVANCE or (patch >= 0 and fits >> patch & 1 and SIZE[patch] <= room):
            insert_sorted(
                items, size, item_of(-INFINITY if patch == first else -plain_gain(state, patch), patch)
            )
            size += 1
    if size > 1 and hint == NO_MOVE and spaces_left(state) >= context.worker.params.network_spaces:
        _order_by_network(context, state, mine, yours, first, items[:size])
    return size
