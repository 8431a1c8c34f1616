"""The memory that a search thread works in. Kernels cannot allocate, so all of it is made here."""

from typing import Any, NamedTuple

import numpy as np

from quiltsolve.native.bits import is_set
from quiltsolve.native.jit import inline
from quiltsolve.native.lanes import new_record
from quiltsolve.patchwork.engine.evaluation.network import Evaluator
from quiltsolve.patchwork.model.moves import MAX_PLACEMENTS, NO_MOVE
from quiltsolve.patchwork.model.state import DECISIONS, MAX_MOVES, MAX_PLIES

MAX_TOP = 20  # the most moves that a search lists
NO_LIMIT = 1 << 62
ANY_DECISION = -2
NARROW_ROOT, WIDE_ROOT = 4, 8  # how many placements of each patch alpha-beta tries at the root
BEAM_WIDTH, BEAM_STEPS = 24, 7  # see `plans`
_MOST_SEWN = 22  # more patches than fit on one quilt
_DATE_AT = 40  # above the bits of a key that choose its slot

# One thread's own.
WORK = np.dtype(
    [
        ("thread", np.int64),
        ("threads", np.int64),
        ("generation", np.int64),  # of what this search finds out
        ("oldest", np.int64),  # the oldest generation that it believes
        ("nodes", np.int64),
        ("node_limit", np.int64),
        ("stopped", np.int64),
        ("depth", np.int64),  # of the last round that was finished
        # The result: `found` moves, each with its value and its line, which ends with NO_MOVE.
        ("found", np.int64),
        ("values", np.int64, (MAX_TOP,)),
        ("lines", np.int64, (MAX_TOP, MAX_PLIES + 1)),
        # The root, while the best move after the `listed` ones is sought (see `root`).
        ("wanted_decision", np.int64),  # the only one to try, or ANY_DECISION
        ("wanted_move", np.int64),  # the only one to try, or NO_MOVE for any
        ("root_decisions", np.int64),
        ("listed", np.int64),
        ("listed_moves", np.int64, (MAX_TOP,)),
        ("best_move", np.int64),
        ("best_value", np.int64),
        ("root_width", np.int64),
        ("root_size", np.int64),
        ("root_moves", np.int64, (DECISIONS * MAX_TOP,)),
        # A row for each ply, which is a move's distance from the root.
        ("moves", np.int64, (MAX_PLIES + 1, MAX_PLACEMENTS + 1)),
        ("decisions", np.int64, (MAX_PLIES + 1, DECISIONS)),
        # For `plans`.
        ("beam_items", np.int64, (BEAM_STEPS + 1, BEAM_WIDTH)),
        ("beam_quilts", np.int64, (BEAM_STEPS + 1, BEAM_WIDTH, 2)),
        # For MCTS: the next unused node of the tree, and the nodes from the root to the leaf.
        ("free_node", np.int64),
        ("path", np.int64, (MAX_PLIES + 1,)),
        # For `classic`: whether some line was cut off before the end of the game, and a memo.
        ("horizon", np.int64),
        ("snuggest", np.int64, (1 << 19,)),
        # For the exact solver: see `endgame.tries` and `endgame.fitting`.
        ("tries", np.int64, (MAX_PLIES + 1, 2 * (MAX_MOVES + 2 * DECISIONS))),
        ("options", np.int64, (_MOST_SEWN * _MOST_SEWN * MAX_PLACEMENTS // 2, 2)),
        ("option_starts", np.int64, (_MOST_SEWN, _MOST_SEWN)),
        ("fits", np.int64, (1 << 12, 2)),
    ]
)

# What the threads of one search tell each other.
SHARED = np.dtype(
    [
        ("flag", np.int64, (8,)),  # the first word ends the search; the rest fill its cache line
        ("claims", np.int64, (1 << 12,)),  # see `claims`
        # Memos (see `memo`) whose keys are `dated`.
        ("favourites", np.int64, (1 << 16,)),  # see `favourites`
        ("killers", np.int64, (1 << 16,)),  # see `endgame.order`
        ("packings", np.int64, (1 << 18,)),  # see `endgame.fitting`
    ]
)


class Context(NamedTuple):
    evaluator: Evaluator
    work: Any  # a `WORK` record
    shared: Any  # a `SHARED` record
    table: Any  # see `table`


def new_context(evaluator: Evaluator, table: np.ndarray, shared: Any = None) -> Context:
    work = new_record(WORK)
    work.threads, work.node_limit, work.root_width = 1, NO_LIMIT, NARROW_ROOT
    work.wanted_decision, work.wanted_move = ANY_DECISION, NO_MOVE
    return Context(evaluator, work, new_record(SHARED) if shared is None else shared, table)


@inline
def dated(context: Context, key: int) -> int:
    """The key for a memo that affects the count of nodes, and so is forgotten along with the table."""
    return key ^ context.work.oldest << _DATE_AT


@inline
def must_stop(context: Context) -> bool:
    """Whether the search has reached its limit. From then on `work.stopped` is set, and values are void."""
    work = context.work
    if work.nodes >= work.node_limit or is_set(context.shared.flag):
        work.stopped = 1
    return work.stopped != 0
