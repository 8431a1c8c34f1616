"""The exact endgame solver, over every legal placement.

Trying every placement at every move would end a few spaces from the finish. So the solver first lets
the buyer put the patch *in a bag*: from then on that player sews nothing, and may buy whatever could
be packed together with the bag. That is at least as good as any real placement, and leaves at most
four moves a turn. If even this does not reach the goal, no placement does; only if it does are real
placements tried. Values are in half points (see `state.outcome`).
"""

from typing import NamedTuple

from quiltsolve.native.bits import NOTHING, count, mix
from quiltsolve.native.jit import inline, kernel
from quiltsolve.patchwork.engine.context import Context, must_stop
from quiltsolve.patchwork.engine.endgame.fitting import can_complete_seven, can_pack
from quiltsolve.patchwork.engine.endgame.order import note_success
from quiltsolve.patchwork.engine.endgame.static_bounds import static_bound
from quiltsolve.patchwork.engine.endgame.tries import (
    BAG,
    EVERY_PLACEMENT,
    PLAY,
    PUT_OFF,
    SCREEN,
    follow_up,
    plan_tries,
    queue_placements,
    try_in,
)
from quiltsolve.patchwork.engine.evaluation.value import INFINITY
from quiltsolve.patchwork.engine.search import tt
from quiltsolve.patchwork.model.bag import EMPTY_BAG, NO_BAG, add_to_bag, area_of, patches_of
from quiltsolve.patchwork.model.bitboard import empty_cells
from quiltsolve.patchwork.model.patches import EMPTY_CELL_PENALTY, LEATHER_ID
from quiltsolve.patchwork.model.state import (
    State,
    bonus_is_open,
    is_over,
    key_of,
    margin,
    outcome,
    pay_for,
    play,
    sew,
    spaces_left,
)


class Question(NamedTuple):
    """Whether the mover reaches the goal."""

    state: State
    mine: int  # the mover's bag
    yours: int
    goal: int
    cut_node: bool  # whether yes is the likely answer; it affects only the order of the tries


@inline
def _has_room(context: Context, state: State, bag: int, patch: int) -> bool:
    """Whether the owner of a bag may take a patch. Leather that has no room is taken and lost."""
    if patch == LEATHER_ID:
        return True
    if not patches_of(bag):  # `order_decisions` has seen to it that the patch fits alone
        return True
    return can_pack(context, empty_cells(state.mover.quilt), add_to_bag(bag, patch))


@inline
def _buy_for_bag(context: Context, state: State, bag: int, patch: int) -> tuple[State, int]:
    """The state and the mover's bag after buying a patch without sewing it."""
    empty = empty_cells(state.mover.quilt)
    if area_of(bag) < count(empty):  # or else leather is lost
        bag = add_to_bag(bag, patch)
    earns_bonus = bonus_is_open(state) and can_complete_seven(context, empty, bag)
    return pay_for(sew(state, NOTHING, earns_bonus), patch), bag


@inline
def _question_after(context: Context, question: Question, kind: int, move: int, cut_node: bool) -> Question:
    """What is left to ask after a try, from the side of the player who moves next."""
    state, mine, yours, goal, _ = question
    if kind == BAG:
        child, bag = _buy_for_bag(context, state, mine, move)
    else:
        child, bag = play(state, move), EMPTY_BAG if kind == SCREEN else mine
    cut_node = cut_node and (kind == PLAY or mine != NO_BAG)  # a bag is taken up in the hope of a quick no
    if child.seat == state.seat:
        return Question(child, bag, yours, goal, cut_node)
    return Question(child, yours, bag, 1 - goal, not cut_node)


@kernel
def prove(context: Context, question: Question, ply: int) -> int:
    """A bound on the mover's result: a lower one if it is at least the goal, else an upper one.

    At ply 0, a move that reaches the goal is left in `worker.root.best_move`.
    """
    state, mine, yours, goal, cut_node = question
    worker, tries, busy = context.worker, context.worker.stack[ply].tries, context.shared.busy
    worker.nodes += 1

    # 1. The end of the game, a lead too large to lose, or an earlier search may give the answer.
    if is_over(state):
        return outcome(margin(state) + EMPTY_CELL_PENALTY * (area_of(mine) - area_of(yours)))
    key = key_of(state) ^ mix(mix(mine + 1) ^ yours)
    tt.prefetch_entry(context.tt, key)
    if ply and spaces_left(state) <= worker.params.static_bound_spaces:
        is_decided, bound = static_bound(context, state, mine, yours, goal)
        if is_decided:
            return bound
    entry = tt.probe(context.tt, worker.oldest, key)
    if (ply and tt.cuts_off(entry, goal - 1, goal)) or must_stop(context):
        return entry.value

    abdada = worker.threads > 1 and spaces_left(state) >= worker.params.abdada_spaces
    best, decision = -INFINITY, entry.move
    tried, queued = 0, plan_tries(context, state, mine, yours, cut_node, decision, ply)
    while tried < queued and best < goal:
        item = tries[tried]
        kind, move = try_in(item)
        tried += 1

        # 2. Some tries need no search.
        if kind == EVERY_PLACEMENT:
            queued = queue_placements(context, state, move, ply, queued)
            continue
        if kind == BAG and mine != NO_BAG and not _has_room(context, state, mine, move):
            continue

        # 3. A try that another thread is searching goes to the back of the queue, once.
        if abdada:
            if best > -INFINITY and not item & PUT_OFF and tt.is_busy(busy, key, item):
                tries[queued] = item | PUT_OFF
                queued += 1
                continue
            tt.set_busy(busy, key, item, True)
        reply = _question_after(context, question, kind, move, cut_node)
        value = prove(context, reply, ply + 1)
        value = value if reply.state.seat == state.seat else -value
        if abdada:
            tt.set_busy(busy, key, item, False)
        if worker.stopped:
            return 0

        # 4. For a player who really sews, success with a bag is only a promise.
        if value >= goal and kind != PLAY and mine == NO_BAG:
            tried, queued = follow_up(context, state, ply, tried, queued)
            cut_node = True
            continue
        best, cut_node = max(best, value), False
        if value >= goal:
            decision = note_success(context, state, move, kind == PLAY)
            worker.root.best_move = move if ply == 0 else worker.root.best_move

    if ply and not worker.stopped:  # a packing question cut short may have passed over a try
        bound = tt.LOWER_BOUND if best >= goal else tt.UPPER_BOUND
        tt.store(context.tt, worker.generation, key, tt.Entry(bound, spaces_left(state), best, decision))
    return best
