"""Correction history: how far searches have found the evaluation to be wrong in positions that look alike.

Positions *look alike* if they differ only in their quilts. Most of what the network misses is who will get
which patches, and that is much the same in all of them. So one placement's search improves the estimates
of the others, and of all that follows them.
"""

from quiltsolve.native.bits import hash_wide
from quiltsolve.native.jit import inline
from quiltsolve.patchwork.engine.cache import MISS, cache_get, cache_put, prefetch_answer
from quiltsolve.patchwork.engine.context import Context, dated
from quiltsolve.patchwork.engine.evaluation.value import value_of
from quiltsolve.patchwork.engine.search import tt
from quiltsolve.patchwork.model.state import PlayerState, State, play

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
def prefetch_correction(context: Context, state: State) -> None:
    prefetch_answer(context.shared.corrections, likeness(context, state))


@inline
def _correction(context: Context, state: State) -> int:
    biased = cache_get(context.shared.corrections, likeness(context, state))
    return 0 if biased == MISS else biased - _BIAS


@inline
def estimate_after(context: Context, state: State, move: int) -> int:
    """The corrected evaluation of a move, which counts as a node."""
    context.worker.nodes += 1
    child = play(state, move)
    correction = _correction(context, child) * context.worker.params.correction_percent // 100
    value = value_of(context.evaluator, child) + correction
    return value if child.seat == state.seat else -value


@inline
def note_result(context: Context, state: State, bound: int, value: int) -> None:
    """Move the correction as little as it takes to agree with a search's result."""
    error = min(max(value - value_of(context.evaluator, state), -_MOST), _MOST)
    if bound & (tt.LOWER_BOUND if error > _correction(context, state) else tt.UPPER_BOUND):
        cache_put(context.shared.corrections, likeness(context, state), error + _BIAS)
