"""Whether a bag of pieces can still be sewn on a quilt, in any order. The endgame solver asks.

A *bag* is one number. A packing question's key also names the 7x7 square that must be covered, if any:

    54    48 47          40 39                       0
    | square | leather count | a bit for each patch id |

When the search runs out of time the answers mean nothing, and are not memoised.
"""

from quiltsolve.native.bits import ONE, Wide, count, hash_wide, lowest, without_lowest
from quiltsolve.native.jit import inline, kernel
from quiltsolve.patchwork.engine.context import Context, must_stop
from quiltsolve.patchwork.engine.memo import FORGOTTEN, recall, remember
from quiltsolve.patchwork.model.bitboard import (
    SIZE,
    anchors,
    fitting_patches,
    neighbours,
)
from quiltsolve.patchwork.model.moves import FIRST_SHAPE, cells_of, placement_of

ONE_LEATHER = 1 << 40
_PATCHES = ONE_LEATHER - 1
_SQUARE_AT = 48


@inline
def add_to_bag(bag: int, patch: int) -> int:
    return bag + (1 << patch if patch else ONE_LEATHER)


@inline
def area_of(bag: int) -> int:
    area, patches = bag // ONE_LEATHER, bag & _PATCHES
    while patches:
        area += SIZE[lowest(patches)]
        patches = without_lowest(patches)
    return area


@inline
def _largest(patches: int) -> int:
    """Ids rise with size."""
    while without_lowest(patches):
        patches = without_lowest(patches)
    return lowest(patches)


@inline
def _remember(context: Context, key: int, answer: bool) -> bool:
    if not context.work.stopped:
        remember(context.shared.packings, key, int(answer))
    return answer


@kernel
def can_pack(context: Context, empty: Wide, bag: int) -> bool:
    """Whether all of the bag fits on the empty cells at once."""
    patches = bag & _PATCHES
    if area_of(bag) > count(empty):
        return False
    empty &= neighbours(empty)
    key = hash_wide(empty, patches)
    known = recall(context.shared.packings, key) if patches else 1
    if known != FORGOTTEN:
        return known == 1
    context.work.nodes += 1
    if area_of(patches) > count(empty) or patches & ~fitting_patches(empty) or must_stop(context):
        return _remember(context, key, False)
    patch = _largest(patches)
    for shape in range(FIRST_SHAPE[patch], FIRST_SHAPE[patch + 1]):
        found = anchors(empty, shape)
        while found:
            if can_pack(context, empty & ~cells_of(placement_of(shape, lowest(found))), patches ^ 1 << patch):
                return _remember(context, key, True)
            found = without_lowest(found)
    return _remember(context, key, False)


@kernel
def can_cover(context: Context, empty: Wide, bag: int, square: Wide) -> bool:
    """Whether all of the bag fits on the empty cells at once, in a way that leaves none in `square`."""
    wanted = empty & square
    if count(wanted) > area_of(bag) or count(wanted & ~neighbours(empty)) > bag // ONE_LEATHER:
        return False
    if not can_pack(context, empty, bag):
        return False
    key = hash_wide(empty, bag | (lowest(square) + 1) << _SQUARE_AT)
    known = recall(context.shared.packings, key) if wanted else 1
    if known != FORGOTTEN:
        return known == 1
    context.work.nodes += 1
    cell = ONE << lowest(wanted)
    if bag >= ONE_LEATHER and can_cover(context, empty & ~cell, bag - ONE_LEATHER, square):
        return _remember(context, key, True)
    patches = bag & _PATCHES
    while patches and not must_stop(context):
        patch = lowest(patches)
        for shape in range(FIRST_SHAPE[patch], FIRST_SHAPE[patch + 1]):
            found = anchors(empty, shape)
            while found:
                cells = cells_of(placement_of(shape, lowest(found)))
                if cells & cell and can_cover(context, empty & ~cells, bag ^ 1 << patch, square):
                    return _remember(context, key, True)
                found = without_lowest(found)
        patches = without_lowest(patches)
    return _remember(context, key, False)
