"""The exact endgame solver, over every legal placement.

Trying every placement at every move would end a few spaces from the finish. So the solver first lets
the buyer put the patch *in a bag*: from then on that player sews nothing, and may buy whatever could
be packed together with the bag. That is at least as good as any real placement, and leaves at most
four moves a turn. If even this does not reach the goal, no placement does; only if it does are real
placements tried. Values are in half points (see `state.outcome`).
"""

from quiltsolve.bits import NOTHING, count, mix
from quiltsolve.jit import inline, kernel, subroutine
from quiltsolve.patchwork.bitboard import COST, INCOME, MAX_PLACEMENTS, SIZE, TIME, empty_cells, seven_square
from quiltsolve.patchwork.evaluation.placements import insert_sorted, shortlist
from quiltsolve.patchwork.evaluation.value import INFINITY, POINT
from quiltsolve.patchwork.patches import EMPTY_CELL_PENALTY, LAST_SPACE, ON_OFFER
from quiltsolve.patchwork.search.context import Context, count_decisions, is_listed, list_best, out_of_time
from quiltsolve.patchwork.search.packing import add_to_bag, area_of, can_cover, can_pack
from quiltsolve.patchwork.search.table import AT_LEAST, AT_MOST, Entry, probe, settles, store
from quiltsolve.patchwork.state import (
    ADVANCE,
    NO_MOVE,
    State,
    bonus_is_open,
    is_over,
    key_of,
    margin,
    offered,
    outcome,
    pay_for,
    paydays_after,
    play,
    sew,
    spaces_left,
)

_ADVANCING = 63  # stands for a patch id


@subroutine
def _order_decisions(context: Context, state: State, bag: int, ply: int, first: int) -> int:
    """Put the mover's possible decisions in the low bits of `work.choices[ply]`, likeliest best first."""
    me, choices, tuning = state.mover, context.work.choices[ply], context.work.tuning
    size = 0
    for slot in range(ON_OFFER + 1 - state.leather_due):
        patch = offered(state, slot) if slot < ON_OFFER else _ADVANCING
        if patch == _ADVANCING:
            gain = (4 - tuning[8]) * (min(state.other.time + 1, LAST_SPACE) - me.time)
        elif patch == 0 or (patch > 0 and can_pack(context, empty_cells(me.quilt), add_to_bag(bag, patch))):
            gain = 4 * (EMPTY_CELL_PENALTY * SIZE[patch] + INCOME[patch] * paydays_after(me.time) - COST[patch])
            gain -= tuning[8] * min(TIME[patch], LAST_SPACE - me.time)
        else:
            continue
        insert_sorted(choices, size, -(INFINITY if patch == first else gain) << 8 | patch)
        size += 1
    return size


@subroutine
def _buy_for_bag(context: Context, state: State, bag: int, patch: int) -> tuple[State, int]:
    """The state and the mover's bag after buying a patch without sewing it."""
    empty = empty_cells(state.mover.quilt)
    if area_of(bag) < count(empty):  # or else leather is lost
        bag = add_to_bag(bag, patch)
    earns_bonus = False
    for index in range(9 if bonus_is_open(state) else 0):
        earns_bonus = earns_bonus or can_cover(context, empty, bag, seven_square(index))
    return pay_for(sew(state, NOTHING, earns_bonus), patch), bag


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
    if (ply and settles(entry, goal - 1, goal)) or out_of_time(context):
        return entry.value

    best, best_decision = -INFINITY, entry.move
    for i in range(_order_decisions(context, state, mine, ply, entry.move)):
        decision, moves = work.choices[ply, i] & 63, work.moves[ply]
        # Try -1 is the bag; tries from 0 on are real moves.
        moves[0], tried, size = ADVANCE, 0 if decision == _ADVANCING else -1, 1
        while tried < size and best < goal and not work.stopped:
            move = moves[tried] & 0xFFFF if tried >= 0 else NO_MOVE
            tried += 1
            if move == NO_MOVE:
                child, bag = _buy_for_bag(context, state, mine, decision)
            elif ply == 0 and is_listed(work, move):
                continue
            else:
                child, bag = play(state, move), mine
            if child.seat == state.seat:
                value = prove(context, child, bag, yours, goal, ply + 1)
            else:
                value = -prove(context, child, yours, bag, 1 - goal, ply + 1)
            if move == NO_MOVE:
                if mine == 0 and value >= goal:
                    size = shortlist(state.mover.quilt, decision, bonus_is_open(state), moves, MAX_PLACEMENTS)
                    continue
                size = 0
            best = max(best, value)
            if value >= goal:
                best_decision = decision
                work.best_move = move if ply == 0 else work.best_move
        if best >= goal or work.stopped:
            break
    if ply and not work.stopped:
        bound = AT_LEAST if best >= goal else AT_MOST
        store(context.table, work.generation, key, Entry(bound, spaces_left(state), best, best_decision))
    return best


@subroutine
def _exact_value(context: Context, state: State, guess: int) -> int:
    """Close in on the value from `guess` (MTD(f)), and leave a move that reaches it in `work.best_move`."""
    none = context.work.stopped  # zero, but not a literal
    low, high, move = -INFINITY, INFINITY, NO_MOVE
    while low < high and not context.work.stopped:
        goal = max(guess, low + 1)
        guess = prove(context, state, none, none, goal, none)
        if guess >= goal:
            low, move = guess, context.work.best_move
        else:
            high = guess
    context.work.best_move = move
    return low


@kernel
def solve(context: Context, state: State, top: int, guess: int) -> None:
    """Find the `top` best moves and their exact values; `work.found` stays 0 if time runs out first."""
    work = context.work
    work.stopped = work.found = work.listed = 0
    work.decisions = count_decisions(state)
    while work.listed < top:
        guess = _exact_value(context, state, guess)
        if work.stopped:
            return
        work.best_value = guess * (POINT // 2)
        list_best(work)
    work.found, work.listed = top, 0
    for rank in range(top):
        line, length = work.lines[rank], 0
        now, value = state, work.values[rank] // (POINT // 2)
        while line[length] != NO_MOVE:
            child = play(now, line[length])
            now, value = child, value if child.seat == now.seat else -value
            length += 1
            line[length] = NO_MOVE
            if not is_over(now):
                prove(context, now, work.listed, work.listed, value, work.listed)
                line[length] = NO_MOVE if work.stopped else work.best_move
