"""A quilt as a bitboard, and where patches fit on it.

Cell (row, column) is bit `10 * row + column`. The tenth bit of a row is never a cell, so a shifted
shape cannot wrap round unnoticed. `moves` says what shapes, anchors and placements are.

         a  b  c  d  e  f  g  h  i
    1    0  1  2  3  4  5  6  7  8   (9)
    2   10 11 12 13 14 15 16 17 18  (19)
        ...
    9   80 81 82 83 84 85 86 87 88  (89)
"""

from collections.abc import Iterable
from typing import Any

import numpy as np

from quiltsolve.native.bits import NOTHING, Wide, count, high_word, low_word, lowest, wide, without_lowest
from quiltsolve.native.jit import inline, instruction
from quiltsolve.patchwork.model.moves import (
    FIRST_SHAPE,
    MAX_PLACEMENTS,
    ROW,
    SHAPE_BITS,
    SHAPES,
    cells_of,
    placement_of,
)
from quiltsolve.patchwork.model.patches import BOXES, PIECES, SIDE, Cell


def from_cells(cells: Iterable[Cell]) -> Wide:
    return Wide(sum({1 << ROW * row + column for row, column in cells}))


def to_cells(bits: Wide) -> list[Cell]:
    return [divmod(bit, ROW) for bit in range(SIDE * ROW) if bits >> bit & 1]


def square(top: int, left: int, side: int) -> Wide:
    return from_cells((top + row, left + column) for row in range(side) for column in range(side))


BOARD = square(0, 0, SIDE)
SEVEN = square(0, 0, 7)
SEVEN_SQUARES = 9  # the places where a 7x7 can lie
_CELLS_A_STUCK_ONE = 3  # a cell that little can cover sets a 7x7 back by about this many more

# Tables by patch id, with leather as patch 0. Price tags go by the box first.
COST = np.array([[patch.cost for patch in box] for box in BOXES])
TIME = np.array([[patch.time for patch in box] for box in BOXES])
INCOME = np.array([[patch.income for patch in box] for box in BOXES])
SIZE = np.array([patch.size for patch in PIECES])


@inline
def empty_cells(quilt: Wide) -> Wide:
    return BOARD & ~quilt


@inline
def get_bits(rows: Any, at: int) -> Wide:
    """A bitboard from an int64 array with two columns."""
    return wide(rows[at, 0], rows[at, 1])


@inline
def put_bits(rows: Any, at: int, bits: Wide) -> None:
    rows[at, 0], rows[at, 1] = low_word(bits), high_word(bits)


@inline
def keep_free(rows: Any, start: int, end: int, top: int, taken: Wide) -> int:
    """A packer's step: copy those of `rows[start:end]` that avoid `taken` to `top`, and return the top."""
    for at in range(start, end):
        bits = get_bits(rows, at)
        put_bits(rows, top, bits)
        top += not bits & taken  # an `if` here would be a branch that the processor cannot predict
    return top


@inline
def anchors(empty: Wide, shape: int) -> Wide:
    """Every anchor at which the shape lies wholly on empty cells."""
    found = BOARD
    bits = int(SHAPE_BITS[shape])
    while bits:
        found &= empty >> lowest(bits)
        bits = without_lowest(bits)
    return found


@inline
def count_placements(quilt: Wide, patch: int) -> int:
    total = 0
    for shape in range(FIRST_SHAPE[patch], FIRST_SHAPE[patch + 1]):
        total += count(anchors(empty_cells(quilt), shape))
    return total


@inline
def list_placements(quilt: Wide, patch: int, out: Any, size: int) -> int:
    """Append every placement of the patch to `out[:size]`, and return the new size."""
    for shape in range(FIRST_SHAPE[patch], FIRST_SHAPE[patch + 1]):
        found = anchors(empty_cells(quilt), shape)
        while found:
            out[size] = placement_of(shape, lowest(found))
            size += 1
            found = without_lowest(found)
    return size


def placements_on(quilt: int, patch: int) -> list[int]:
    """`list_placements`, for Python."""
    found = [0] * MAX_PLACEMENTS
    return found[: list_placements(quilt, patch, found, 0)]


def fitting_patches(empty: Wide) -> int:
    """A bit for each patch id that fits somewhere on the empty cells."""
    return sum({1 << patch for shape, (patch, _) in enumerate(SHAPES) if anchors(empty, shape)})


def _emit_fitting_patches(builder: Any, empty: Any) -> Any:
    # Unrolled over all shapes, so that shifts are constant and shapes that start alike share their ANDs.
    from llvmlite import ir

    word = ir.IntType(64)
    found = word(0)
    for piece in PIECES:
        anywhere = ir.VectorType(word, 2)(None)
        for bits in (bits for patch, bits in SHAPES if patch == piece.id):
            here = builder.bitcast(empty, anywhere.type)
            for bit in bits[1:]:
                shifted = builder.lshr(empty, empty.type(bit - bits[0]))
                here = builder.and_(here, builder.bitcast(shifted, anywhere.type))
            anywhere = builder.or_(anywhere, here)
        fits = builder.icmp_unsigned("!=", builder.bitcast(anywhere, empty.type), empty.type(0))
        found = builder.or_(found, builder.shl(builder.zext(fits, word), word(piece.id)))
    return found


instruction(fitting_patches, int, (Wide,), _emit_fitting_patches)


@inline
def has_seven(quilt: Wide) -> bool:
    """Whether some 7x7 square is wholly covered."""
    run = quilt & quilt >> 1
    run &= run >> 2
    run &= run >> 3  # cells that start seven in a row
    run &= run >> ROW
    run &= run >> 2 * ROW
    return bool(run & run >> 3 * ROW)


@inline
def seven_square(index: int) -> Wide:
    """One of the 7x7 squares, counted row by row."""
    return SEVEN << ROW * (index // 3) + index % 3


@inline
def nearest_seven(empty: Wide, stuck: Wide = NOTHING) -> Wide:
    """The cells that the most nearly covered 7x7 lacks, where those that are `stuck` count for more."""
    nearest, least = empty, (1 + _CELLS_A_STUCK_ONE) * SIDE * SIDE
    for index in range(SEVEN_SQUARES):
        square = seven_square(index)
        distance = count(empty & square) + _CELLS_A_STUCK_ONE * count(stuck & square)
        if distance < least:
            nearest, least = empty & square, distance
    return nearest


@inline
def neighbours(cells: Wide) -> Wide:
    """The bits that share an edge with one of the cells."""
    return cells << 1 | cells >> 1 | cells << ROW | cells >> ROW


@inline
def outline(empty: Wide) -> int:
    """How many edges of empty cells touch the rim or something sewn."""
    return 2 * (count(empty & ~(empty >> 1)) + count(empty & ~(empty >> ROW)))


@inline
def snuggest_placement(quilt: Wide, patch: int) -> int:
    """The first placement whose edges touch the most rim and cloth, or -1 if the patch fits nowhere."""
    empty = empty_cells(quilt)
    best, shortest = -1, 4 * SIDE * SIDE
    for shape in range(FIRST_SHAPE[patch], FIRST_SHAPE[patch + 1]):
        found = anchors(empty, shape)
        while found:
            placement = placement_of(shape, lowest(found))
            length = outline(empty & ~cells_of(placement))
            if length < shortest:
                best, shortest = placement, length
            found = without_lowest(found)
    return best
