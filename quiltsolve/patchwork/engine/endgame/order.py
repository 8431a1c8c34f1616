"""The order in which the endgame solver tries things. It changes the solver's speed, never its answer."""

from typing import Any

from quiltsolve.native.bits import hash_wide
from quiltsolve.native.jit import inline, subroutine
from quiltsolve.patchwork.engine.context import Context
from quiltsolve.patchwork.engine.endgame.bag import add_to_bag, can_pack
from quiltsolve.patchwork.engine.evaluation.network import POINTS_A_SPACE
from quiltsolve.patchwork.engine.evaluation.placements import shortlist
from quiltsolve.patchwork.engine.evaluation.value import INFINITY
from quiltsolve.patchwork.engine.ranking import bring_to_front, insert_sorted, item_of, move_in
from quiltsolve.patchwork.model.bitboard import COST, INCOME, SIZE, TIME, empty_cells
from quiltsolve.patchwork.model.moves import ADVANCE, MAX_PLACEMENTS, NO_MOVE
from quiltsolve.patchwork.model.patches import EMPTY_CELL_PENALTY, LAST_SPACE, ON_OFFER
from quiltsolve.patchwork.model.state import State, bonus_is_open, offered, paydays_after


@inline
def _decision_slot(work: Any, state: State) -> int:
    """Positions that differ only in their quilts share a slot, for they mostly share the best decision."""
    salt = state.mover.time << 40 | state.other.time << 32 | state.mover.buttons << 16 | state.other.buttons
    return hash_wide(state.circle.front, salt) & len(work.killers) - 1


@inline
def _placement_slot(work: Any, state: State, patch: int) -> int:
    return hash_wide(state.mover.quilt, patch) & len(work.killers) - 1


@inline
def note_success(work: Any, state: State, decision: int, move: int) -> None:
    work.killers[_decision_slot(work, state)] = decision
    if move < NO_MOVE:
        work.killers[_placement_slot(work, state, decision)] = move


@subroutine
def order_decisions(context: Context, state: State, bag: int, choices: Any) -> int:
    """Put the decisions that the mover's bag has room for in `choices`; return how many."""
    me, size = state.mover, 0
    first = context.work.killers[_decision_slot(context.work, state)]
    for slot in range(ON_OFFER + 1 - state.leather_due):
        patch = offered(state, slot) if slot < ON_OFFER else ADVANCE
        if patch == ADVANCE:
            gain = (1 - POINTS_A_SPACE) * (min(state.other.time + 1, LAST_SPACE) - me.time)
        elif patch == 0 or (patch > 0 and can_pack(context, empty_cells(me.quilt), add_to_bag(bag, patch))):
            gain = EMPTY_CELL_PENALTY * SIZE[patch] + INCOME[patch] * paydays_after(me.time) - COST[patch]
            gain -= POINTS_A_SPACE * min(TIME[patch], LAST_SPACE - me.time)
        else:
            continue
        insert_sorted(choices, size, item_of(-INFINITY if patch == first else -gain, patch))
        size += 1
    return size


@subroutine
def order_placements(context: Context, state: State, patch: int, moves: Any) -> int:
    """Put every placement in `moves`, led by the last to succeed on this quilt."""
    size = shortlist(state.mover.quilt, patch, bonus_is_open(state), moves, MAX_PLACEMENTS)
    killer = context.work.killers[_placement_slot(context.work, state, patch)]
    for i in range(size):
        if move_in(moves[i]) == killer:
            bring_to_front(moves, i)
    return size
