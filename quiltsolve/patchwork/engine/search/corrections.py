"""Correction history: how far searches have found the evaluation to be wrong in positions that look alike.

Positions *look alike* if they differ only in their quilts. Most of what the network misses is who will get
which patches, and that is much the same in all of them. So one placement's search improves the estimates
of the others, and of all that follows them.
"""

from typing import Any

from quiltsolve.native.bits import hash_wide
from quiltsolve.native.jit import inline
from quiltsolve.patchwork.engine.cache import MISS, cache_get, cache_put
from quiltsolve.patchwork.engine.context import Context, dated
from quiltsolve.patchwork.engine.search import tt
from quiltsolve.patchwork.model.state import PlayerState, State

_MOST, _BIAS = 1 << 10, 1 << 15  # of a correction; a cache holds no negative answers


@inline
def _numbers(player: PlayerState) -> int:
    return player.buttons << 16 | player.income << 9 | player.time << 3 | player.bonus


@inline
def likeness(context: Context, state: State) -> int:
    """The key that look-alike positions share."""
    numbers = _numbers(state.mover) << 32 | _numbers(state.other) << 4 | state.circle.box << 1
    return dated(context, hash_wide(state.circle.front, numbers | state.leather_due))


@inline
def _correction(context: Context, node: Any) -> int:
    biased = cache_get(context.shared.corrections, node.likeness)
    return 0 if biased == MISS else biased - _BIAS


@inline
def corrected(context: Context, node: Any) -> int:
    return node.evaluation + _correction(context, node) * context.worker.params.correction_percent // 100


@inline
def note_result(context: Context, node: Any, bound: int, value: int) -> None:
    """Move the correction as little as it takes to agree with a search's result."""
    error = min(max(value - node.evaluation, -_MOST), _MOST)
    if bound & (tt.LOWER_BOUND if error > _correction(context, node) else tt.UPPER_BOUND):
        cache_put(context.shared.corrections, node.likeness, error + _BIAS)
