"""How a search lists its best few moves: it finds the best, lists it, and searches the root again without it.

Each decision is listed once before any is listed twice, so that the list is not all one patch.
"""

from typing import Any

from quiltsolve.native.jit import inline, subroutine
from quiltsolve.patchwork.engine.context import ANY_DECISION
from quiltsolve.patchwork.model.moves import NO_MOVE, decision_of


@inline
def is_wanted(work: Any, decision: int) -> bool:
    """Whether the root may try a decision at all. A caller can ask about just one."""
    return work.wanted_decision == ANY_DECISION or work.wanted_decision == decision


@subroutine
def is_passed_over(work: Any, move: int) -> bool:
    """Whether the root must leave out `move` while it seeks the next one to list."""
    if work.wanted_move != NO_MOVE:
        return move != work.wanted_move
    wants_new_decision = work.listed < work.root_decisions
    for listed in work.listed_moves[: work.listed]:
        if listed == move or (wants_new_decision and decision_of(listed) == decision_of(move)):
            return True
    return False


@inline
def list_best(work: Any) -> None:
    """Enter `work.best_move` as the next move of the result.

    Time may run out before the rest of the list is renewed, so the rest must stay free of repeats. Where
    it holds the new move or its decision, it gets the move that the new one replaces.
    """
    rank, moves, values = work.listed, work.lines[:, 0], work.values
    for later in range(rank + 1, work.found):
        same_decision = decision_of(moves[later]) == decision_of(work.best_move)
        if moves[later] == work.best_move or (same_decision and later < work.root_decisions):
            moves[later], moves[rank] = moves[rank], moves[later]
            values[later], values[rank] = values[rank], values[later]
    work.listed_moves[rank] = work.lines[rank, 0] = work.best_move
    work.lines[rank, 1] = NO_MOVE
    work.values[rank] = work.best_value
    work.listed += 1
