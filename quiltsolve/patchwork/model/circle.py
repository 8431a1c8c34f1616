"""The circle of patches, as a queue of 6-bit ids that starts at the pawn."""

from collections.abc import Iterable
from typing import NamedTuple

from quiltsolve.native.bits import NOTHING, Wide, low_word, wide
from quiltsolve.native.jit import inline

_PER_WORD = 21


class Circle(NamedTuple):
    front: Wide  # the first 21 patches
    back: Wide
    size: int


@inline
def patch_at(circle: Circle, slot: int) -> int:
    """The id of the patch `slot` places past the pawn (under 21), or 0 if the circle is shorter."""
    return low_word(circle.front >> 6 * slot) & 63


@inline
def without_first(circle: Circle) -> Circle:
    carried = wide(low_word(circle.back) & 63, 0) << 6 * (_PER_WORD - 1)
    return Circle(circle.front >> 6 | carried, circle.back >> 6, circle.size - 1)


@inline
def with_last(circle: Circle, patch: int) -> Circle:
    front, back, size = circle
    if size < _PER_WORD:
        return Circle(front | wide(patch, 0) << 6 * size, back, size + 1)
    return Circle(front, back | wide(patch, 0) << 6 * (size - _PER_WORD), size + 1)


@inline
def take(circle: Circle, patch: int) -> Circle:
    """Move the pawn to `patch`, which must be in the circle, and remove the patch."""
    while patch_at(circle, 0) != patch:
        circle = with_last(without_first(circle), patch_at(circle, 0))
    return without_first(circle)


def pack(patches: Iterable[int]) -> Circle:
    circle = Circle(NOTHING, NOTHING, 0)
    for patch in patches:
        circle = with_last(circle, patch)
    return circle


def unpack(circle: Circle) -> list[int]:
    ids = circle.front | circle.back << 6 * _PER_WORD
    return [ids >> 6 * slot & 63 for slot in range(circle.size)]
