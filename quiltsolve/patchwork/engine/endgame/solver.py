"""The exact endgame solver, over every legal placement.

Trying every placement at every move would end a few spaces from the finish. So the solver first lets
the buyer put the patch *in a bag*: from then on that player sews nothing, and may buy whatever could
be packed together with the bag. That is at least as good as any real placement, and leaves at most
four moves a turn. If even this does not reach the goal, no placement does; only if it does are real
placements tried. Values are in half points (see `state.outcome`).
"""

from typing import Any

from quiltsolve.native.bits import NOTHING, count, mix
from quiltsolve.native.jit import inline, kernel, subroutine
from quiltsolve.patchwork.engine.context import Context, must_stop
from quiltsolve.patchwork.engine.endgame.bag import add_to_bag, area_of, can_cover
from quiltsolve.patchwork.engine.endgame.order import (
    note_success,
    order_decisions,
    order_placements,
)
from quiltsolve.patchwork.engine.evaluation.placements import likeliest_placement
from quiltsolve.patchwork.engine.evaluation.value import INFINITY
from quiltsolve.patchwork.engine.ranking import move_in
from quiltsolve.patchwork.engine.root import is_passed_over, is_wanted
from quiltsolve.patchwork.engine.table import AT_LEAST, AT_MOST, Entry, probe, settles, store
from quiltsolve.patchwork.model.bitboard import SEVEN_SQUARES, empty_cells, seven_square
from quiltsolve.patchwork.model.moves import ADVANCE, ADVANCING, NO_MOVE
from quiltsolve.patchwork.model.patches import EMPTY_CELL_PENALTY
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

_INTO_BAG = NO_MOVE


@subroutine
def _buy_for_bag(context: Context, state: State, bag: int, patch: int) -> tuple[State, int]:
    """The state and the mover's bag after buying a patch without sewing it."""
    empty = empty_cells(state.mover.quilt)
    if area_of(bag) < count(empty):  # or else leather is lost
        bag = add_to_bag(bag, patch)
    earns_bonus = False
    if bonus_is_open(state):
        for index in range(SEVEN_SQUARES):
            earns_bonus = earns_bonus or can_cover(context, empty, bag, seven_square(index))
    return pay_for(sew(state, NOTHING, earns_bonus), patch), bag


@inline
def _first_tries(context: Context, state: State, decision: int, hopeful: bool, moves: Any) -> int:
    """What to try before all placements: the bag, led by one real placement where that may well do."""
    moves[0] = moves[1] = ADVANCE if decision == ADVANCE else _INTO_BAG
    if hopeful and decision != ADVANCE:
        moves[0] = likeliest_placement(context.evaluator, state, decision)
        return 2
    return 1


@kernel
def prove(context: Context, state: State, mine: int, yours: int, goal: int, ply: int) -> int:
    """A bound on the mover's result: a lower one if it is at least `goal`, else an upper one.

    `mine` and `yours` are the two bags. At ply 0, a move that reaches the goal is left in `work.best_move`.
    """
    work = context.work
    work.nodes += 1
    if is_over(state):
        return outcome(margin(state) + EMPTY_CELL_PENALTY * (area_of(mine) - area_of(yours)))
    key = key_of(state) ^ mix(mix(mine + 1) ^ yours)
    entry = probe(context.table, work.generation, key)
    if (ply and settles(entry, goal - 1, goal)) or must_stop(context):
        return entry.value

    best, moves = -INFINITY, work.moves[ply]
    for i in range(order_decisions(context, state, mine, work.decisions[ply])):
        if best >= goal:
            break
        decision = move_in(work.decisions[ply, i])
        if ply == 0 and not is_wanted(work, ADVANCING if decision == ADVANCE else decision):
            continue
        tried, size = 0, _first_tries(context, state, decision, i == 0 and mine == 0, moves)
        while tried < size and best < goal and not work.stopped:
            move = move_in(moves[tried])
            tried += 1
            if move == _INTO_BAG:
                child, bag = _buy_for_bag(context, state, mine, decision)
            elif ply == 0 and is_passed_over(work, move):
                continue
            else:
                child, bag = play(state, move), mine
            if child.seat == state.seat:
                value = prove(context, child, bag, yours, goal, ply + 1)
            else:
                value = -prove(context, child, yours, bag, 1 - goal, ply + 1)
            if move == _INTO_BAG and mine == 0 and value >= goal:  # promising, but not yet a proof
                tried, size = 0, order_placements(context, state, decision, moves)
                continue
            best = max(best, value)
            if value >= goal:
                note_success(work, state, decision, move)
                work.best_move = move if ply == 0 else work.best_move
    if ply and not work.stopped:
        bound = AT_LEAST if best >= goal else AT_MOST
        store(context.table, work.generation, key, Entry(bound, spaces_left(state), best, NO_MOVE))
    return best
