"""The queue of things that the solver tries in a position, which is its ply's `tries`.

A mover with a bag has one try for each decision. A mover who really sews goes from the cheap try to the
dear one, and only while each succeeds:

    BAG a patch -> PLAY its likeliest placement
                -> EVERY_PLACEMENT -> SCREEN each -> PLAY it

A try is an item (see `move_list`) with its kind in place of a cost.
"""

from quiltsolve.native.jit import inline, subroutine
from quiltsolve.patchwork.engine.context import Context
from quiltsolve.patchwork.engine.endgame.order import first_placement, order_decisions
from quiltsolve.patchwork.engine.evaluation.shortlist import shortlist
from quiltsolve.patchwork.engine.move_list import cost_in, item_of, move_in
from quiltsolve.patchwork.engine.root import is_allowed, is_excluded
from quiltsolve.patchwork.model.bag import NO_BAG
from quiltsolve.patchwork.model.moves import ADVANCE, ADVANCING, MAX_PLACEMENTS
from quiltsolve.patchwork.model.state import State, bonus_is_open

PLAY = 0  # make a move
BAG = 1  # buy a patch and put it in the bag; the try holds the patch in place of a move
SCREEN = 2  # make a move, and use a bag from then on
EVERY_PLACEMENT = 3  # stands for a SCREEN of each placement of a patch
PUT_OFF = 1 << 30  # marks a try that has gone to the back of the queue


@inline
def try_in(item: int) -> tuple[int, int]:
    """A try's kind and its move."""
    return cost_in(item & ~PUT_OFF), move_in(item)


@inline
def _may_try(context: Context, move: int, ply: int) -> bool:
    return ply > 0 or not is_excluded(context.worker.root, move)


@inline
def plan_tries(
    context: Context, state: State, mine: int, yours: int, cut_node: bool, hint: int, ply: int
) -> int:
    """Queue the first tries, and return how many there are. An expected cut node starts with a real move."""
    tries, decisions = context.worker.stack[ply].tries, context.worker.stack[ply].decisions
    queued = 0
    for i in range(order_decisions(context, state, mine, yours, hint, decisions)):
        patch = move_in(decisions[i])
        if ply == 0 and not is_allowed(context.worker.root, ADVANCING if patch == ADVANCE else patch):
            continue
        if patch == ADVANCE or (cut_node and queued == 0 and mine == NO_BAG):
            move = ADVANCE if patch == ADVANCE else first_placement(context, state, patch)
            if _may_try(context, move, ply):
                tries[queued] = item_of(PLAY, move)
                queued += 1
        if patch != ADVANCE:
            tries[queued] = item_of(BAG, patch)
            queued += 1
    return queued


@subroutine
def follow_up(context: Context, state: State, ply: int, tried: int, queued: int) -> tuple[int, int]:
    """Make the next try a real move, after the last one succeeded with a bag. Returns both counts anew."""
    tries = context.worker.stack[ply].tries
    kind, move = try_in(tries[tried - 1])
    if kind == BAG:  # the other placements wait until each decision has had its likeliest
        tries[queued] = item_of(EVERY_PLACEMENT, move)
        queued += 1
        move = first_placement(context, state, move)
    if _may_try(context, move, ply):
        tried -= 1
        tries[tried] = item_of(PLAY, move) | tries[tried] & PUT_OFF  # once is enough: the queue has an end
    return tried, queued


@subroutine
def queue_placements(context: Context, state: State, patch: int, ply: int, queued: int) -> int:
    """Queue a SCREEN of each placement, the snuggest first; return the length of the queue."""
    scratch, items = context.evaluator.scratch, context.worker.stack[ply].moves
    for i in range(shortlist(scratch, state.mover.quilt, patch, bonus_is_open(state), items, MAX_PLACEMENTS)):
        if _may_try(context, move_in(items[i]), ply):
            context.worker.stack[ply].tries[queued] = item_of(SCREEN, move_in(items[i]))
            queued += 1
    return queued
