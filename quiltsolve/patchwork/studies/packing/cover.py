"""Exact cover on bitboards, after Knuth's Algorithm X.

The options (see `options`) lie in one array that is used as a stack: each node copies those of its parent
that are still open. A *hole* is a cell that should be covered but is left without a patch.
"""

from typing import Any, NamedTuple

import numpy as np

from quiltsolve.native.bits import NOTHING, ONE, Wide, count, is_set, lowest, without_lowest
from quiltsolve.native.jit import inline, kernel, not_literal, subroutine
from quiltsolve.patchwork.model.bag import area_of
from quiltsolve.patchwork.model.bitboard import (
    BOARD,
    SIZE,
    get_bits,
    keep_free,
    list_placements,
    neighbours,
    put_bits,
)
from quiltsolve.patchwork.model.moves import MAX_PLACEMENTS, cells_of
from quiltsolve.patchwork.model.patches import PATCHES
from quiltsolve.patchwork.studies.packing.options import (
    ITEMS,
    NO_SYMMETRY,
    count_images,
    images_of,
    new_option,
    patch_item,
    patches_in,
    symmetries_of,
)

CUT_SHORT = -1
_MOST_WAYS = 1 << 58  # so that sums cannot overflow

SEARCH = np.dtype(
    [
        ("required", np.int64),  # a bit for each patch that must be sewn; the others may be
        ("fit", np.int64),  # whether sewing the required patches is the whole task
        ("counting", np.int64),
        ("nodes", np.int64),  # how many are left
        ("sewn", np.int64),  # the length of `path`
        ("path", np.int64, (len(PATCHES), 2)),  # the options of the packing that was found
        ("placements", np.int64, MAX_PLACEMENTS),
    ]
)


class _Tally(NamedTuple):
    """How many options each item has, in binary: a word for each digit, with a bit for each item."""

    ones: Wide
    twos: Wide
    fours: Wide
    eights: Wide
    many: Wide  # sixteen or more


@inline
def _tally(options: Any, start: int, end: int) -> _Tally:
    ones, twos, fours, eights, many = NOTHING, NOTHING, NOTHING, NOTHING, NOTHING
    for at in range(start, end):
        carry = get_bits(options, at)
        ones, carry = ones ^ carry, ones & carry
        twos, carry = twos ^ carry, twos & carry
        fours, carry = fours ^ carry, fours & carry
        eights, many = eights ^ carry, many | eights & carry
    return _Tally(ones, twos, fours, eights, many)


@subroutine
def _wasted(empty: Wide, patches: int) -> int:
    """The fewest cells that must stay bare, because no sum of the patches' sizes fills their pocket."""
    sums = ONE
    while patches:
        sums |= sums << SIZE[lowest(patches)]
        patches = without_lowest(patches)
    wasted = 0
    while empty:
        pocket, grown = NOTHING, ONE << lowest(empty)
        while grown != pocket:
            pocket, grown = grown, (grown | neighbours(grown)) & empty
        empty ^= pocket
        size = count(pocket)
        while not sums & ONE << size:
            size -= 1
            wasted += 1
    return wasted


@inline
def _is_hopeless(cells: Wide, coverable: Wide, holes: int) -> bool:
    """Whether the sizes of the patches that still have a place leave too many holes among the cells."""
    patches = patches_in(coverable)
    if count(cells) - holes > area_of(patches):
        return True
    if coverable & BOARD & ~cells:  # a patch may stick out of a pocket, so sums prove nothing
        return False
    return _wasted(cells, patches) > holes


@inline
def _scarcest_item(need: Wide, tally: _Tally) -> Wide:
    """The needed item with the fewest options."""
    scarcest = need & ~tally.many
    if scarcest:
        for digit in (tally.eights, tally.fours, tally.twos, tally.ones):
            if scarcest & ~digit:
                scarcest &= ~digit
    else:
        scarcest = need
    is_last_patch = not without_lowest(need & ~BOARD)
    if scarcest & ~BOARD and (is_last_patch or not scarcest & tally.many):
        scarcest &= ~BOARD  # a patch is better than a cell, for it has no branch that leaves a hole
    return ONE << lowest(scarcest)


@subroutine
def _cover(
    search: Any, options: Any, start: int, end: int, taken: Wide, need: Wide, holes: int, stop: Any
) -> int:
    """The number of ways to cover the items in `need`, but for `holes` cells; or CUT_SHORT.

    The parent's options are `start` to `end`, and those that meet `taken` are now closed. Unless
    counting, it stops at the first way and leaves it in `search.path`.
    """
    if not (need & ~BOARD if search.fit else need):
        return 1
    search.nodes -= 1
    if search.nodes < 0 or is_set(stop):
        return CUT_SHORT

    # A cell that no open option reaches is a hole, and a patch with no open option is a dead end.
    top = keep_free(options, start, end, end, taken)
    tally = _tally(options, end, top)
    coverable = (tally.ones | tally.twos | tally.fours | tally.eights | tally.many) & ITEMS
    holes -= count(need & ~coverable)
    if holes < 0 or need & ~coverable & ~BOARD:
        return 0
    need &= coverable
    if not need:
        return 1
    if _is_hopeless(need & BOARD, coverable, holes):
        return 0

    # Try each option for one item, and last of all, if it is a cell, a hole.
    item, ways = _scarcest_item(need, tally), 0
    may_be_hole = holes > 0 and bool(item & BOARD)
    for at in range(end, top + 1 if may_be_hole else top):
        is_hole = at == top
        option = item if is_hole else get_bits(options, at)
        if not option & item:
            continue
        more = _cover(search, options, end, top, option & ITEMS, need & ~option, holes - is_hole, stop)
        if more == CUT_SHORT:
            return CUT_SHORT
        if more and not search.counting:
            if not is_hole:
                put_bits(search.path, search.sewn, option & ITEMS)
                search.sewn += 1
            return 1
        ways += more * images_of(option)
        if ways > _MOST_WAYS:
            return CUT_SHORT
    return ways


@kernel
def solve(search: Any, options: Any, patches: Any, empty: Wide, target: Wide, holes: int, stop: Any) -> int:
    """The number of ways to sew patches on `empty` that cover `target` but for `holes` cells; or CUT_SHORT.

    The patches are tried in this order. If they only have to fit, the first one breaks the symmetry.
    """
    symmetries = symmetries_of(empty) if search.fit else NO_SYMMETRY
    end, need = 0, target
    for patch in patches:
        required = search.required >> patch & 1
        if required:
            need |= patch_item(patch)
        for at in range(list_placements(~empty, patch, search.placements, 0)):
            cells = cells_of(search.placements[at])
            images = count_images(cells, symmetries) if patch == patches[0] else 1
            if images and (required or bool(cells & target)):
                put_bits(options, end, new_option(cells, patch, images))
                end += 1
    search.sewn = 0
    return _cover(search, options, not_literal(0), end, NOTHING, need, holes, stop)
