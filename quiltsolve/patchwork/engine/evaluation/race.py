"""How near a quilt is to a 7x7. Cells in pockets of one or two are *stuck*: little can cover them."""

from quiltsolve.native.bits import Wide, count
from quiltsolve.native.jit import inline
from quiltsolve.patchwork.model.bitboard import SEVEN_SQUARES, nearest_seven, neighbours, seven_square
from quiltsolve.patchwork.model.moves import ROW

NO_SEVEN = 7 * 7 + 1  # in place of the cells that a 7x7 lacks, when none will do


@inline
def pockets(empty: Wide) -> tuple[Wide, Wide]:
    """The empty cells in pockets of one cell, and those in pockets of two."""
    left, right, up, down = empty << 1, empty >> 1, empty << ROW, empty >> ROW
    lone = empty & ~(left | right | up | down)
    dead_ends = empty & ~lone & ~(left & right | up & down | (left | right) & (up | down))
    return lone, dead_ends & neighbours(dead_ends)


@inline
def fewest_lacking(empty: Wide, stuck_cells: Wide) -> tuple[int, int, int, int]:
    """The fewest cells that a 7x7 lacks, among those with at most 0, 1, 2 and 3 stuck cells."""
    none = one = two = three = NO_SEVEN
    for index in range(SEVEN_SQUARES):
        square = seven_square(index)
        lacking, stuck = count(empty & square), count(stuck_cells & square)
        none = min(none, lacking if stuck == 0 else NO_SEVEN)
        one = min(one, lacking if stuck <= 1 else NO_SEVEN)
        two = min(two, lacking if stuck <= 2 else NO_SEVEN)
        three = min(three, lacking if stuck <= 3 else NO_SEVEN)
    return none, one, two, three


@inline
def wanted_cells(empty: Wide) -> Wide:
    """The cells that the most promising 7x7 lacks."""
    lone, paired = pockets(empty)
    return nearest_seven(empty, lone | paired)
