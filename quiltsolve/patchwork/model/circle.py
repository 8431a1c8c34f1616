"""The circle of patches, as a queue of ids that starts at the pawn.

A patch's *slot* is its place in the queue. The first 21 slots lie in `front`, and the rest in `back`:

    125    120       11      6 5       0
    | slot 20 |  ...  | slot 1 | slot 0 |
"""

from collections.abc import Iterable
from typing import NamedTuple

from quiltsolve.native.bits import NOTHING, Wide, low_word, wide
from quiltsolve.native.jit import inline

_ID_BITS = 6
_ID_MASK = (1 << _ID_BITS) - 1
FRONT_SLOTS = 21


class Circle(NamedTuple):
    front: Wide
    back: Wide
    size: int
    box: int  # whose price tags the patches carry (see `patches`)


@inline
def patch_at(circle: Circle, slot: int) -> int:
    """The id of the patch in a slot of the front, or 0 if the circle is shorter."""
    return low_word(circle.front >> _ID_BITS * slot) & _ID_MASK


@inline
def without_first(circle: Circle) -> Circle:
    carried = wide(low_word(circle.back) & _ID_MASK, 0) << _ID_BITS * (FRONT_SLOTS - 1)
    return Circle(circle.front >> _ID_BITS | carried, circle.back >> _ID_BITS, circle.size - 1, circle.box)


@inline
def with_last(circle: Circle, patch: int) -> Circle:
    front, back, size, box = circle
    if size < FRONT_SLOTS:
        return Circle(front | wide(patch, 0) << _ID_BITS * size, back, size + 1, box)
    return Circle(front, back | wide(patch, 0) << _ID_BITS * (size - FRONT_SLOTS), size + 1, box)


@inline
def take(circle: Circle, patch: int) -> Circle:
    """Move the pawn to `patch`, which must be in the circle, and remove the patch."""
    while patch_at(circle, 0) != patch:
        circle = with_last(without_first(circle), patch_at(circle, 0))
    return without_first(circle)


def circle_of(patches: Iterable[int], box: int) -> Circle:
    circle = Circle(NOTHING, NOTHING, 0, box)
    for patch in patches:
        circle = with_last(circle, patch)
    return circle


def patches_in(circle: Circle) -> list[int]:
    ids = circle.front | circle.back << _ID_BITS * FRONT_SLOTS
    return [ids >> _ID_BITS * slot & _ID_MASK for slot in range(circle.size)]
