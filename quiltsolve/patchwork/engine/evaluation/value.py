"""The value of a move without looking ahead, as the searches use it."""

from quiltsolve.native.jit import inline, subroutine
from quiltsolve.patchwork.engine.cache import MISS, cache_get, cache_put
from quiltsolve.patchwork.engine.evaluation.features import GAIN, POINTS_A_SPACE
from quiltsolve.patchwork.engine.evaluation.network import Evaluator, predict
from quiltsolve.patchwork.engine.evaluation.placements import likeliest_placement
from quiltsolve.patchwork.model.moves import ADVANCE
from quiltsolve.patchwork.model.patches import LAST_SPACE, LEATHER_ID
from quiltsolve.patchwork.model.state import State, is_over, key_of, margin, outcome, play

POINT = 16  # searches count in sixteenths of a point
HALF_POINT = POINT // 2
INFINITY = 32000

_MOST_POINTS = 1000.0  # whatever a weights file says, values stay short of `INFINITY`
_BIAS = 1 << 15  # a cache holds no negative answers


@inline
def plain_gain(state: State, patch: int) -> int:
    """The points that buying a patch, or `ADVANCE`, gains by the rule of thumb. It takes no network."""
    box, time = state.circle.box, state.mover.time
    if patch == ADVANCE:
        return (1 - POINTS_A_SPACE) * (min(state.other.time + 1, LAST_SPACE) - time)
    return int(GAIN[box, time, patch])


@inline
def _fresh_value(evaluator: Evaluator, state: State) -> int:
    seat = state.seat
    while state.leather_due:
        state = play(state, likeliest_placement(evaluator, state, LEATHER_ID))
    if is_over(state):
        value = outcome(margin(state)) * HALF_POINT
    else:
        points = min(max(predict(evaluator, state), -_MOST_POINTS), _MOST_POINTS)
        value = int(POINT * points + (_BIAS + 0.5)) - _BIAS
    return value if state.seat == seat else -value


@subroutine
def _note_value(evaluator: Evaluator, state: State, key: int) -> int:
    value = _fresh_value(evaluator, state)
    cache_put(evaluator.caches.values, key, value + _BIAS)
    return value


@inline
def value_by_key(evaluator: Evaluator, state: State, key: int) -> int:
    """`value_of`, for a caller who has the position's key."""
    biased = cache_get(evaluator.caches.values, key)
    return _note_value(evaluator, state, key) if biased == MISS else biased - _BIAS


@subroutine
def value_of(evaluator: Evaluator, state: State) -> int:
    """The final margin that the mover can expect. Any leather that is due is sewn first."""
    return value_by_key(evaluator, state, key_of(state))


@inline
def value_after(evaluator: Evaluator, state: State, move: int) -> int:
    """The final margin that the mover can expect after `move`."""
    child = play(state, move)
    value = value_of(evaluator, child)
    return value if child.seat == state.seat else -value
