"""The rule of thumb that many people play by."""

from quiltsolve.native.jit import kernel, subroutine
from quiltsolve.patchwork.model.bitboard import TIME, snuggest_placement
from quiltsolve.patchwork.model.moves import ADVANCE
from quiltsolve.patchwork.model.patches import LAST_SPACE, ON_OFFER
from quiltsolve.patchwork.model.state import State, offered, patch_points, typed


@subroutine
def choose_greedily(state: State) -> int:
    """Buy the patch with the best `worth.rate` if that beats advancing, and sew it as snugly as possible."""
    quilt, space, box = state.mover.quilt, state.mover.time, state.circle.box
    if state.leather_due:
        return snuggest_placement(quilt, 0)
    best, best_rate = ADVANCE, 1.0  # advancing brings a button a space
    for slot in range(ON_OFFER):
        patch = offered(state, slot)
        if patch > 0:
            rate = patch_points(box, patch, space) / min(TIME[box, patch], LAST_SPACE - space)
            placement = snuggest_placement(quilt, patch) if rate > best_rate else -1
            if placement >= 0:
                best, best_rate = placement, rate
    return best


@kernel
def _greedy_move(state: State) -> int:
    return choose_greedily(state)


def greedy_move(state: State) -> int:
    return _greedy_move(typed(state))
