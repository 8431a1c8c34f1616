"""Whether all of a bag can still be sewn on a quilt, in any order.

The search keeps a list of *options* for each patch: the placements that are still free, as bitboards.
It sews the patch with the fewest, and strikes out the options that overlap. Leather fits anywhere, so
it is only counted. Once the search must stop, its answers mean nothing and are not cached.
"""

from typing import Any

from quiltsolve.native.bits import NOTHING, Wide, count, hash_wide, lowest, without_lowest
from quiltsolve.native.jit import inline, subroutine
from quiltsolve.patchwork.engine.cache import MISS, cache_get, cache_put
from quiltsolve.patchwork.engine.context import Context, dated, must_stop
from quiltsolve.patchwork.model.bag import area_of, leather_of, patches_of
from quiltsolve.patchwork.model.bitboard import (
    SEVEN_SQUARES,
    anchors,
    fitting_patches,
    get_bits,
    keep_free,
    nearest_seven,
    neighbours,
    put_bits,
    seven_square,
)
from quiltsolve.patchwork.model.moves import FIRST_SHAPE, cells_of, placement_of


@inline
def _shortest_list(starts: Any, lists: int) -> int:
    shortest = 0
    for i in range(1, lists):
        if starts[i + 1] - starts[i] < starts[shortest + 1] - starts[shortest]:
            shortest = i
    return shortest


@inline
def _strike_out(packer: Any, lists: int, sewn: int, cells: Wide) -> Wide:
    """Copy all lists but `sewn`, less the options that overlap `cells`, for the next step of the search.

    Returns the cells that some option still covers, or nothing if a patch has no option left.
    """
    starts, next_starts = packer.starts[lists], packer.starts[lists - 1]
    reached, end, copied = NOTHING, starts[lists], 0
    for i in range(lists):
        if i != sewn:
            next_starts[copied] = end
            end = keep_free(packer.options, starts[i], starts[i + 1], end, cells)
            if end == next_starts[copied]:
                return NOTHING
            copied += 1
    next_starts[copied] = end
    for at in range(starts[lists], end):
        reached |= get_bits(packer.options, at)
    return reached


@subroutine
def _can_sew_all(context: Context, lists: int, area: int, wanted: Wide, leather: int) -> bool:
    """Whether one option of each list can be sewn, so that at most `leather` of the wanted cells stay empty.

    List `i` is `packer.options[starts[i]:starts[i + 1]]`, where `starts` is `packer.starts[lists]`.
    Its patches have `area` cells in all.
    """
    packer, starts = context.worker.packer, context.worker.packer.starts[lists]
    sewn = _shortest_list(starts, lists)
    for at in range(starts[sewn], starts[sewn + 1]):
        cells = get_bits(packer.options, at)
        area_left, still_wanted = area - count(cells), wanted & ~cells
        if count(still_wanted) > area_left + leather:
            continue
        if lists == 1:
            return True
        reached = _strike_out(packer, lists, sewn, cells)
        if count(reached) >= area_left and count(still_wanted & ~reached) <= leather:
            context.worker.nodes += 1
            if must_stop(context):
                return False
            if _can_sew_all(context, lists - 1, area_left, still_wanted, leather):
                return True
    return False


@subroutine
def _can_sew(context: Context, empty: Wide, bag: int, wanted: Wide) -> bool:
    """Whether the bag, whose area is known to fit, can be sewn so that it covers the wanted cells."""
    packer, patches, leather = context.worker.packer, patches_of(bag), leather_of(bag)
    spare = area_of(bag) - count(wanted)  # how many of its cells may go elsewhere
    if spare < 0 or count(wanted & ~neighbours(empty)) > leather:
        return False
    if not patches:
        return True
    lists, end = count(patches), 0
    starts = packer.starts[lists]
    context.worker.nodes += lists
    for i in range(lists):
        patch, patches, starts[i] = lowest(patches), without_lowest(patches), end
        for shape in range(FIRST_SHAPE[patch], FIRST_SHAPE[patch + 1]):
            found = anchors(empty, shape)
            while found:
                cells = cells_of(placement_of(shape, lowest(found)))
                put_bits(packer.options, end, cells)
                end += count(cells & ~wanted) <= spare
                found = without_lowest(found)
        if end == starts[i]:
            return False
    starts[lists] = end
    return _can_sew_all(context, lists, area_of(bag) - leather, wanted, leather)


@inline
def _cached(context: Context, key: int, answer: bool) -> bool:
    if not context.worker.stopped:
        cache_put(context.shared.packings, key, int(answer))
    return answer


@subroutine
def can_pack(context: Context, empty: Wide, bag: int) -> bool:
    """Whether all of the bag fits on the empty cells at once."""
    if area_of(bag) > count(empty):
        return False
    # Leather and lone cells make no difference now. Without them, more questions share a key.
    key = dated(context, hash_wide(empty & neighbours(empty), patches_of(bag)))
    known = cache_get(context.shared.packings, key)
    if known != MISS:
        return known == 1
    return _cached(context, key, _can_sew(context, empty, bag, NOTHING))


@subroutine
def can_complete_seven(context: Context, empty: Wide, bag: int) -> bool:
    """Whether all of the bag fits on the empty cells at once, in a way that completes a 7x7."""
    if not count(nearest_seven(empty)) <= area_of(bag) <= count(empty):
        return False
    key = dated(context, hash_wide(empty, bag))  # the bag is in use, so this is no key of `can_pack`
    known = cache_get(context.shared.packings, key)
    if known != MISS:
        return known == 1
    for index in range(SEVEN_SQUARES):
        if _can_sew(context, empty, bag, empty & seven_square(index)):
            return _cached(context, key, True)
    return _cached(context, key, False)


@subroutine
def patches_that_fit(context: Context, empty: Wide) -> int:
    """`fitting_patches`, cached."""
    key = hash_wide(empty, 1)
    slot = context.worker.packer.fits[key & len(context.worker.packer.fits) - 1]
    if slot[0] != key:
        slot[0], slot[1] = key, fitting_patches(empty)
    return slot[1]
