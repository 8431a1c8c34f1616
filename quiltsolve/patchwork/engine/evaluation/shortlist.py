"""A patch's snuggest placements: those that leave the shortest outline round the empty cells.

A price map (see `snugness`) puts placements in that order too, and prices all anchors of a shape at once.
So only the cheapest few are looked at one by one.
"""

from typing import Any

from quiltsolve.native.bits import NOTHING, Wide, count, lowest, without_lowest
from quiltsolve.native.jit import inline, subroutine
from quiltsolve.native.lanes import (
    FULL_BYTE,
    Lanes,
    bytes_from,
    bytes_up_to,
    bytes_where,
    capped_sum,
    least_byte,
    lesser,
    row,
    set_row,
)
from quiltsolve.patchwork.engine.evaluation.snugness import price_map
from quiltsolve.patchwork.engine.move_list import item_of, keep_least
from quiltsolve.patchwork.model.bitboard import SIZE, empty_cells, nearest_seven, outline
from quiltsolve.patchwork.model.moves import FIRST_SHAPE, SHAPE_BITS, cells_of, placement_of

_SEVEN_EDGES = 20  # completing the 7x7 is worth this much outline
_OUTLINE_A_BARE_EDGE = 2  # it adds an edge, where one that touches takes an edge away
_ANY_PRICE = FULL_BYTE - 1


@inline
def _price_shapes(scratch: Any, prices: Lanes, patch: int) -> Lanes:
    """Put each shape's price at every anchor in `scratch.shape_prices`; return the least for each anchor."""
    cheapest = bytes_where(~NOTHING, FULL_BYTE)
    set_row(scratch.prices, 0, prices)
    set_row(scratch.prices, 1, cheapest)
    for shape in range(FIRST_SHAPE[patch], FIRST_SHAPE[patch + 1]):
        here, bits = bytes_where(NOTHING, 0), int(SHAPE_BITS[shape])
        while bits:
            here = capped_sum(here, bytes_from(scratch.prices, lowest(bits)))
            bits = without_lowest(bits)
        set_row(scratch.shape_prices, shape - FIRST_SHAPE[patch], here)
        cheapest = lesser(cheapest, here)
    return cheapest


@inline
def _price_limit(cheapest: Lanes, most: int) -> int:
    """A price that the `most` cheapest placements do not pass."""
    if count(bytes_up_to(cheapest, _ANY_PRICE)) < most:
        return _ANY_PRICE
    limit = least_byte(cheapest)
    while count(bytes_up_to(cheapest, limit)) < most:
        limit += 1
    return limit


@subroutine
def shortlist(scratch: Any, quilt: Wide, patch: int, racing: bool, items: Any, most: int) -> int:
    """Put the `most` snuggest placements in `items` (see `move_list`), and return how many there are.

    While `racing` for the bonus, each cell that the nearest 7x7 still lacks counts as one more edge.
    """
    empty = empty_cells(quilt)
    wanted = nearest_seven(empty) if racing else NOTHING
    cheapest = _price_shapes(scratch, price_map(empty, _OUTLINE_A_BARE_EDGE, wanted, 1), patch)
    may_complete = racing and count(wanted) <= SIZE[patch]  # which prices know nothing of
    limit = _ANY_PRICE if may_complete else _price_limit(cheapest, most)
    size = 0
    for shape in range(FIRST_SHAPE[patch], FIRST_SHAPE[patch + 1]):
        found = bytes_up_to(row(scratch.shape_prices, shape - FIRST_SHAPE[patch]), limit)
        while found:
            placement = placement_of(shape, lowest(found))
            left = empty & ~cells_of(placement)
            lacking = count(wanted & left)
            item = item_of(outline(left) + (lacking + _SEVEN_EDGES if lacking else 0), placement)
            size = keep_least(items, size, most, item)
            found = without_lowest(found)
    return size
