"""Valuing several choices fairly: alpha-beta searches each in turn, to the same depth, round after round."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from quiltsolve.native.jit import kernel
from quiltsolve.patchwork.engine.context import ANY_DECISION, MAX_TOP, Context
from quiltsolve.patchwork.engine.results import Choice
from quiltsolve.patchwork.engine.search.alphabeta import follow_line, search_root
from quiltsolve.patchwork.engine.search.movepick import MAX_DEPTH, PLY, add_root_move, choose_root_moves
from quiltsolve.patchwork.model.moves import NO_MOVE
from quiltsolve.patchwork.model.state import State

# A choice, with its best move and value from the last whole round and from the round in progress.
RIVAL = np.dtype(
    [(name, np.int64) for name in ("decision", "wanted", "move", "value", "next_move", "next_value")]
)


def new_rivals(choices: Sequence[Choice]) -> np.ndarray:
    rivals = np.zeros(len(choices), RIVAL)
    rivals["decision"], rivals["wanted"] = zip(*choices, strict=True)
    rivals["move"] = NO_MOVE
    return rivals


@kernel
def compare(context: Context, state: State, rivals: Any) -> None:
    """Set each rival's move and value. The first `MAX_TOP` also get their lines, as the search's result."""
    work = context.work
    work.stopped = work.depth = work.listed = 0
    for depth in range(PLY, MAX_DEPTH, PLY):
        for rival in rivals:
            work.wanted_decision, work.wanted_move = rival.decision, rival.wanted
            choose_root_moves(context, state, work.root_width)
            add_root_move(work, rival.move)  # it may have come from a plan
            search_root(context, state, depth, rival.move)
            rival.next_move, rival.next_value = work.best_move, work.best_value
        if work.stopped:
            break
        for rival in rivals:
            rival.move, rival.value = rival.next_move, rival.next_value
        work.depth = depth

    work.wanted_decision, work.wanted_move = ANY_DECISION, NO_MOVE
    work.found = min(len(rivals), MAX_TOP)
    for rank in range(work.found):
        work.lines[rank, 0], work.values[rank] = rivals[rank].move, rivals[rank].value
        follow_line(context, state, rank)
