"""A move as one small number.

A *shape* is one way to turn and flip a patch. A *placement* is a shape with its *anchor*, the bit of the
quilt (see `bitboard`) that lies under the top left corner of the shape's bounding box:

    14             7 6           0
    |     shape     |   anchor    |

A move is a placement or `ADVANCE`. Its *decision* is what it chooses, the placement aside: a patch id
(0 for leather) or `ADVANCING`.
"""

import numpy as np

from quiltsolve.native.bits import Wide, wide
from quiltsolve.native.jit import inline
from quiltsolve.patchwork.model.patches import PIECES, SIDE, orientations

ROW = SIDE + 1  # bits from one row of a quilt to the next
MAX_PLACEMENTS = 448  # of one patch

_ANCHOR_BITS = 7
_ANCHOR_MASK = (1 << _ANCHOR_BITS) - 1
MOVE_BITS = 16  # the room for a move where it is packed with other numbers
MOVE_MASK = (1 << MOVE_BITS) - 1

ADVANCE = 0x7FFF  # no shape has so high a number
NO_MOVE = 0x7FFE
ADVANCING = -1

# Each shape's patch and bits, with the anchor at bit 0. A patch's shapes lie side by side, from its first.
SHAPES = [(piece.id, [ROW * r + c for r, c in cells]) for piece in PIECES for cells in orientations(piece)]
SHAPE_PATCH = np.array([patch for patch, _ in SHAPES])
SHAPE_BITS = np.array([sum(1 << bit for bit in bits) for _, bits in SHAPES])
FIRST_SHAPE = np.searchsorted(SHAPE_PATCH, np.arange(len(PIECES) + 1))


@inline
def placement_of(shape: int, anchor: int) -> int:
    return shape << _ANCHOR_BITS | anchor


@inline
def shape_of(placement: int) -> int:
    return placement >> _ANCHOR_BITS


@inline
def anchor_of(placement: int) -> int:
    return placement & _ANCHOR_MASK


@inline
def patch_of(placement: int) -> int:
    return int(SHAPE_PATCH[shape_of(placement)])


@inline
def cells_of(placement: int) -> Wide:
    return wide(SHAPE_BITS[shape_of(placement)], 0) << anchor_of(placement)


@inline
def decision_of(move: int) -> int:
    return ADVANCING if move == ADVANCE else patch_of(move)
