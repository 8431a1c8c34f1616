"""Exact cover on bitboards, after Knuth's Algorithm X.

An *option* is one 128-bit word: the cells of a placement, a bit for its patch, and in the top two bits
the logarithm of how many mirror images it stands for. A node keeps the options that are still open.
"""

from typing import Any

import numpy as np

from quiltsolve.native.bits import (
    NOTHING,
    ONE,
    Wide,
    count,
    high_word,
    is_set,
    low_word,
    lowest,
    wide,
    without_lowest,
)
from quiltsolve.native.jit import inline, kernel, subroutine
from quiltsolve.patchwork.model.bitboard import (
    BOARD,
    MAX_PLACEMENTS,
    ROW,
    SIZE,
    cells_of,
    list_placements,
    neighbours,
)
from quiltsolve.patchwork.model.patches import PATCHES, SIDE

PATCH_BIT = SIDE * ROW  # of patch 0
CUT_SHORT = -1
_IMAGES_BIT = 126
_ITEMS = Wide((1 << _IMAGES_BIT) - 1)
_MOST_WAYS = 1 << 58  # so that sums cannot overflow

SEARCH = np.dtype(
    [
        *((name, np.int64) for name in ("fit", "counting", "nodes", "sewn")),
        ("path", np.int64, (len(PATCHES), 2)),
        ("placements", np.int64, MAX_PLACEMENTS),
    ]
)


@inline
def _get(options: Any, at: int) -> Wide:
    return wide(options[at, 0], options[at, 1])


@inline
def _put(options: Any, at: int, option: Wide) -> None:
    options[at, 0], options[at, 1] = low_word(option), high_word(option)


@inline
def _area(patches: Wide) -> int:
    area, ids = 0, low_word(patches >> PATCH_BIT)
    while ids:
        area += SIZE[lowest(ids)]
        ids = without_lowest(ids)
    return area


@subroutine
def _wasted(empty: Wide, patches: Wide) -> int:
    """The fewest cells that must stay bare, because no sum of the patches' sizes fills their pocket."""
    sums, ids = ONE, low_word(patches >> PATCH_BIT)
    while ids:
        sums |= sums << SIZE[lowest(ids)]
        ids = without_lowest(ids)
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


@kernel
def _cover(s: Any, options: Any, start: int, end: int, taken: Wide, need: Wide, holes: int, stop: Any) -> int:
    """The number of ways to cover the items in `need`, but for `holes` cells; or CUT_SHORT.

    The parent's options are `start` to `end`, and those that meet `taken` are now closed. Unless
    counting, it stops at the first way and leaves it in `path`.
    """
    if not (need & ~BOARD if s.fit else need):
        return 1
    s.nodes -= 1
    if s.nodes < 0 or is_set(stop):
        return CUT_SHORT
    last = end
    for at in range(start, end):
        option = _get(options, at)
        _put(options, last, option)
        last += not option & taken
    # Count each item's options in binary, all items at once, up to 16.
    ones, twos, fours, eights, many = NOTHING, NOTHING, NOTHING, NOTHING, NOTHING
    for at in range(end, last):
        carry = _get(options, at)
        ones, carry = ones ^ carry, ones & carry
        twos, carry = twos ^ carry, twos & carry
        fours, carry = fours ^ carry, fours & carry
        eights, many = eights ^ carry, many | eights & carry
    coverable = (ones | twos | fours | eights | many) & _ITEMS
    holes -= count(need & ~coverable)
    if holes < 0 or need & ~coverable & ~BOARD:
        return 0
    need &= coverable
    if not need:
        return 1
    if count(need & BOARD) - holes > _area(coverable):
        return 0
    if not coverable & BOARD & ~need and _wasted(need & BOARD, coverable) > holes:
        return 0
    scarcest = need
    for plane in (many, eights, fours, twos, ones):
        if scarcest & ~plane:
            scarcest &= ~plane
        elif plane == many:
            break
    if scarcest & ~BOARD and (not scarcest & many or not without_lowest(need & ~BOARD)):
        scarcest &= ~BOARD  # a patch has no branch that leaves a hole
    item, ways = ONE << lowest(scarcest), 0
    for at in range(end, last + (holes > 0 and bool(item & BOARD))):
        option = _get(options, at) if at < last else item
        if option & item:
            more = _cover(s, options, end, last, option & _ITEMS, need & ~option, holes - (at == last), stop)
            if more == CUT_SHORT:
                return CUT_SHORT
            if more and not s.counting:
                _put(s.path, s.sewn, option & _ITEMS)
                s.sewn += at < last
                return 1
            ways += more << low_word(option >> _IMAGES_BIT)
            if ways > _MOST_WAYS:
                return CUT_SHORT
    return ways


@subroutine
def _turned(cells: Wide, way: int) -> Wide:
    """One of the 8 turns and mirror images of the quilt."""
    image = NOTHING
    while cells:
        row, column = divmod(lowest(cells), ROW)
        cells = without_lowest(cells)
        row, column = SIDE - 1 - row if way & 1 else row, SIDE - 1 - column if way & 2 else column
        image |= ONE << (ROW * column + row if way & 4 else ROW * row + column)
    return image


@subroutine
def _images(cells: Wide, symmetries: int) -> int:
    """How many placements this one stands for; 0 if another stands for it."""
    same = 0
    for way in range(8):
        if symmetries >> way & 1:
            differing = cells ^ _turned(cells, way)
            if differing and not cells & ONE << lowest(differing):
                return 0
            same += not differing
    return count(symmetries) // same


@kernel
def solve(s: Any, options: Any, patches: Any, empty: Wide, target: Wide, holes: int, stop: Any) -> int:
    """Like `_cover`, with the patches tried in this order. To fit, the first one breaks the symmetry."""
    symmetries = 1
    for way in range(1, 8 if s.fit else 1):
        symmetries |= (_turned(empty, way) == empty) << way
    end, need = 0, target
    for patch in patches:
        need |= ONE << PATCH_BIT + patch if s.fit else NOTHING
        for at in range(list_placements(~empty, patch, s.placements, 0)):
            cells = cells_of(s.placements[at])
            images = _images(cells, symmetries) if patch == patches[0] else 1
            if images and cells & target:
                _put(options, end, cells | ONE << PATCH_BIT + patch | wide(lowest(images), 0) << _IMAGES_BIT)
                end += 1
    s.sewn = 0
    return _cover(s, options, s.sewn, end, empty ^ empty, need, holes, stop)
