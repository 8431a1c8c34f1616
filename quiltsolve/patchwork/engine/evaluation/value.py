"""The value of a move without looking ahead, as the searches use it."""

from typing import Any

from quiltsolve.native.jit import subroutine
from quiltsolve.patchwork.engine.evaluation.network import predict
from quiltsolve.patchwork.engine.evaluation.placements import best_placements, nth
from quiltsolve.patchwork.model.state import State, bonus_is_open, is_over, key_of, margin, outcome, play

POINT = 16  # searches count in sixteenths of a point
INFINITY = 32000


@subroutine
def value_after(network: Any, memo: Any, known: Any, state: State, move: int) -> int:
    """The final margin that the mover can expect after `move`, and after sewing any leather it brings."""
    child = state
    while True:
        child = play(child, move)
        if not child.leather_due:
            break
        move = nth(best_placements(network, memo, known, child.mover.quilt, 0, bonus_is_open(child)), 0)
    if is_over(child):
        value = outcome(margin(child)) * (POINT // 2)
    else:
        key = key_of(child)
        slot = key & len(known.values) - 1
        entry = known.values[slot]
        if (entry ^ key) >> 16:
            points = min(max(predict(network, memo, child), -1000.0), 1000.0)
            known.values[slot] = entry = key >> 16 << 16 | int(POINT * points + 32768.5)
        value = (entry & 0xFFFF) - 32768
    return value if child.seat == state.seat else -value
