"""The rule of thumb that many people play by."""

from fractions import Fraction

from quiltsolve.native.bits import Wide
from quiltsolve.native.jit import kernel
from quiltsolve.patchwork.model.bitboard import snuggest_placement
from quiltsolve.patchwork.model.patches import ON_OFFER, PATCHES
from quiltsolve.patchwork.model.state import ADVANCE, State, offered
from quiltsolve.patchwork.model.worth import rate

_place = kernel(snuggest_placement)


def greedy_move(state: State) -> int:
    """Buy the patch with the best rate if that beats advancing, and sew it as snugly as possible."""
    quilt = Wide(state.mover.quilt)
    if state.leather_due:
        return _place(quilt, 0)
    best_rate, best = Fraction(1), ADVANCE
    for patch in (offered(state, slot) for slot in range(ON_OFFER)):
        if patch > 0 and rate(PATCHES[patch], state.mover.time) > best_rate and _place(quilt, patch) >= 0:
            best_rate, best = rate(PATCHES[patch], state.mover.time), _place(quilt, patch)
    return best
