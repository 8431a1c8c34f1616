"""What a search thread works with, and the form in which every search leaves its result."""

from typing import Any, NamedTuple

import numpy as np

from quiltsolve.native.bits import is_set
from quiltsolve.native.jit import inline, subroutine
from quiltsolve.native.lanes import new_record
from quiltsolve.patchwork.engine.evaluation.network import KNOWN, MEMO
from quiltsolve.patchwork.model.bitboard import MAX_PLACEMENTS, count_placements
from quiltsolve.patchwork.model.patches import ON_OFFER
from quiltsolve.patchwork.model.state import MAX_PLIES, NO_MOVE, State, decision_of, offered

MAX_TOP = 20
NO_LIMIT = 1 << 62

WORK = np.dtype(
    [
        ("thread", np.int64),
        ("threads", np.int64),
        ("generation", np.int64),
        ("nodes", np.int64),
        ("node_limit", np.int64),
        ("stopped", np.int64),
        ("depth", np.int64),
        ("horizon", np.int64),
        ("free_node", np.int64),
        # The result: `found` moves, each with its value and its line, which ends with NO_MOVE.
        ("found", np.int64),
        ("values", np.int64, (MAX_TOP,)),
        ("lines", np.int64, (MAX_TOP, MAX_PLIES + 1)),
        # The root, while the move after the `listed` ones is sought.
        ("decisions", np.int64),
        ("listed", np.int64),
        ("listed_moves", np.int64, (MAX_TOP,)),
        ("best_move", np.int64),
        ("best_value", np.int64),
        ("root_width", np.int64),  # placements a patch
        ("root_size", np.int64),
        ("root_moves", np.int64, (ON_OFFER * MAX_TOP + 1,)),
        # A row for each ply.
        ("moves", np.int64, (MAX_PLIES + 1, MAX_PLACEMENTS + 1)),
        ("choices", np.int64, (MAX_PLIES + 1, ON_OFFER + 1)),
        ("path", np.int64, (MAX_PLIES + 1,)),
        ("killers", np.int16, (1 << 16,)),
        ("packings", np.int64, (1 << 19,)),
    ]
)


class Context(NamedTuple):
    network: Any
    memo: Any
    known: Any
    work: Any  # a `WORK` record
    shared: Any  # a `SHARED` record
    table: Any


# What the threads of one search tell each other.
SHARED = np.dtype([("flag", np.int64, (8,)), ("busy", np.int64, (1 << 12,))])


def new_context(network: Any, table: np.ndarray, shared: Any = None, known: Any = None) -> Context:
    work = new_record(WORK)
    work.threads, work.node_limit, work.root_width = 1, NO_LIMIT, 4
    shared = new_record(SHARED) if shared is None else shared
    known = new_record(KNOWN) if known is None else known
    return Context(network, new_record(MEMO), known, work, shared, table)


@inline
def out_of_time(context: Context) -> bool:
    """Whether the search must end. From then on `work.stopped` is set and results mean nothing."""
    work = context.work
    if work.nodes >= work.node_limit or is_set(context.shared.flag):
        work.stopped = 1
    return work.stopped != 0


@subroutine
def count_decisions(state: State) -> int:
    """How many choices the mover has, placements aside."""
    total = 0 if state.leather_due else 1
    for slot in range(ON_OFFER):
        patch = offered(state, slot)
        total += patch >= 0 and count_placements(state.mover.quilt, patch) > 0
    return total


@subroutine
def is_listed(work: Any, move: int) -> bool:
    """Whether the root passes over `move`. Each decision is listed once before any is listed twice."""
    for listed in work.listed_moves[: work.listed]:
        if listed == move or (work.listed < work.decisions and decision_of(listed) == decision_of(move)):
            return True
    return False


@inline
def list_best(work: Any) -> None:
    """Enter the root's best move as the next one of the result.

    The rest of an older result stays usable, should time run out: the ousted move takes the place of
    the one with the new move's decision, or of the new move itself.
    """
    rank, moves, values = work.listed, work.lines[:, 0], work.values
    for later in range(rank + 1, work.found):
        same_decision = later < work.decisions and decision_of(moves[later]) == decision_of(work.best_move)
        if same_decision or moves[later] == work.best_move:
            moves[later], moves[rank] = moves[rank], moves[later]
            values[later], values[rank] = values[rank], values[later]
    work.listed_moves[rank] = work.lines[rank, 0] = work.best_move
    work.lines[rank, 1] = NO_MOVE
    work.values[rank] = work.best_value
    work.listed += 1
