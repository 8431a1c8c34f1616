"""The root moves, as kernels keep them. Every search leaves its answer here.

To find several moves (MultiPV), a search finds the best, ranks it, and searches the root again without it.
Each decision is ranked once before any is ranked twice, so that the list is not all one patch.
"""

from collections.abc import Sequence
from typing import Any

import numpy as np

from quiltsolve.native.jit import inline, subroutine
from quiltsolve.patchwork.model.moves import ADVANCING, MAX_PLACEMENTS, NO_MOVE, decision_of
from quiltsolve.patchwork.model.patches import PIECES
from quiltsolve.patchwork.model.state import DECISIONS, MAX_PLIES

MAX_TOP = 20  # the most moves that a search ranks
ALL_DECISIONS = (1 << len(PIECES) + 1) - 1

ROOT_MOVE = np.dtype(
    [
        ("value", np.int64),
        ("line", np.int64, (MAX_PLIES + 1,)),  # it starts with the move, and ends with NO_MOVE
        # Where the move stands for a choice: that, and the answer of the iteration in progress.
        *((name, np.int64) for name in ("decision", "only_move", "next_move", "next_value")),
    ]
)
ROOT = np.dtype(
    [
        ("moves", ROOT_MOVE, (MAX_PLACEMENTS,)),
        ("length", np.int64),
        ("evaluation", np.int64),  # of the root itself, by alpha-beta
        # What the root may try now: a bit for each decision, and one move or NO_MOVE for any.
        ("decisions", np.int64),
        ("only_move", np.int64),
        ("ranked", np.int64),  # how many of `moves` it must leave out
        ("distinct", np.int64),  # how many of `moves` must differ in their decisions
        # What it has found so far.
        ("best_move", np.int64),
        ("best_value", np.int64),
        # The few that alpha-beta chooses from.
        ("candidates", np.int64, (DECISIONS * MAX_TOP,)),
        ("candidate_count", np.int64),
    ]
)


@inline
def decision_bit(decision: int) -> int:
    return 1 << decision - ADVANCING


def restrict(root: Any, choices: Sequence[Any] = (), ranked: Sequence[int] = ()) -> None:
    """Let the root try only one named move or some decisions (all if none), less the moves `ranked`."""
    root.decisions = sum({decision_bit(choice.decision) for choice in choices}) or ALL_DECISIONS
    root.only_move = choices[0].move if choices else NO_MOVE
    root.ranked, root.moves["line"][: len(ranked), 0] = len(ranked), ranked


@inline
def is_allowed(root: Any, decision: int) -> bool:
    return root.decisions & decision_bit(decision) != 0


@subroutine
def is_excluded(root: Any, move: int) -> bool:
    """Whether the root must leave out a move of an allowed decision."""
    if root.only_move != NO_MOVE:
        return move != root.only_move
    for rank in range(root.ranked):
        other = root.moves[rank].line[0]
        if other == move or (root.ranked < root.distinct and decision_of(other) == decision_of(move)):
            return True
    return False


@inline
def rank_best(root: Any) -> None:
    """Enter `root.best_move` as the next root move.

    Time may run out before the rest of the list is renewed, so the rest must stay free of repeats. Where
    it holds the new move or its decision, it gets the move that the new one replaces.
    """
    here = root.moves[root.ranked]
    for rank in range(root.ranked + 1, root.length):
        later = root.moves[rank]
        same_decision = decision_of(later.line[0]) == decision_of(root.best_move)
        if later.line[0] == root.best_move or (same_decision and rank < root.distinct):
            later.line[0], here.line[0] = here.line[0], later.line[0]
            later.value, here.value = here.value, later.value
    here.value, here.line[0], here.line[1] = root.best_value, root.best_move, NO_MOVE
    root.ranked += 1
