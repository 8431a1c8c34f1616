"""Counting sudokus pip by pip: each pip count takes one *placement*, a bitboard with a cell in each line.

A grid that is one piece can always be coloured. Take a tree of stitches, and colour one pip count after
another. By Hall's theorem that fails only if a tile is stitched to every tile of a pip count, or every tile
of one to a single tile. But in a Latin square a cell touches at most three cells of one pip count.
"""

from typing import Any, NamedTuple

from quiltsolve.native.jit import inline, kernel, subroutine

DEPTH, FOUND = range(2)


class Counter(NamedTuple):
    """Cells are the bits of one int64, row by row."""

    placements: Any  # pip, number: those that it may take, and then zeros
    tried: Any  # pip: how many of them
    laid: Any  # pip: the one that it has
    reached: Any  # pip: room for a flood
    progress: Any  # DEPTH, FOUND
    side: int
    corners: bool
    all_but_last_column: int
    all_but_last_row: int


@inline
def _beside(counter: Counter, cells: int) -> int:
    sideways = (cells & counter.all_but_last_column) << 1 | cells >> 1 & counter.all_but_last_column
    cells |= sideways if counter.corners else 0
    return sideways | cells << counter.side | cells >> counter.side & counter.all_but_last_row


@subroutine
def _reaches_all(counter: Counter, top: int, start: int) -> bool:
    """Whether stitches join every tile up to the pip `top` to the cells `start` of that pip."""
    reached, laid = counter.reached, counter.laid
    for pip in range(top):
        reached[pip] = 0
    reached[top], grown = start, True
    while grown:
        grown, whole = False, True
        for pip in range(top, -1, -1):
            partners = (reached[pip - 1] if pip else 0) | (reached[pip + 1] if pip < top else 0)
            new = laid[pip] & _beside(counter, partners) & ~reached[pip]
            reached[pip] |= new
            grown, whole = grown or new != 0, whole and reached[pip] == laid[pip]
        if whole:
            return True
    return False


@kernel
def count_on(counter: Counter, nodes: int) -> bool:
    """Go on for so many nodes. Returns whether the count is finished."""
    pip, last = counter.progress[DEPTH], counter.side - 1
    while pip >= 0 and nodes > 0:
        nodes -= 1
        taken, at = 0, counter.tried[pip]
        for lower in range(pip):
            taken |= counter.laid[lower]
        while counter.placements[pip, at] & taken:
            at += 1
        cells = counter.laid[pip] = counter.placements[pip, at]
        counter.tried[pip] = at + 1 if cells else 0
        if not cells:
            pip -= 1
        elif pip == last:
            counter.progress[FOUND] += _reaches_all(counter, pip, cells & -cells)
        elif _reaches_all(counter, pip, cells):  # a part that misses this pip has no way out
            pip += 1
    counter.progress[DEPTH] = pip
    return pip < 0
