"""The search's data, and bitboards of any length.

One search serves twice: first a *layer* of pips is laid on the board, then a layer of colours on the
pips. A layer keeps a bitboard (a *plane*) for each value, of the cells that may still take it. Value 0
is a gap. A bitboard is a row of int64 words, with a spare bit after each row of the board.
"""

from typing import Any, NamedTuple

import numpy as np

from quiltsolve.native.bits import count, low_word, wide
from quiltsolve.native.jit import inline

GAP = 0

FACTS = np.dtype(
    [
        (name, np.int64)
        for name in (
            "values",  # not counting the gap
            "words",
            "directions",  # 4 or 8; direction d ^ 1 is the opposite of d
            "is_colours",  # any two values stitch; otherwise only neighbouring ones do
            "lowest_pip",
            "wrap",
            "every_pair",  # every touching pair must be a stitch
            "parity",  # the odd pips lie on one shade of the checkerboard
            "holes",
            "lone_tile",  # the whole quilt is one tile, which needs no stitch
            "twin_values",  # values may be interchangeable; see `tree._back_up`
            "apart",  # of colours: touching tiles differ even where they are no stitch
            "in_turn",  # of colours: they are all interchangeable, so the lowest pips take them in order
            "allowed_flaws",  # pieces beyond the first or, with `every_pair`, pairs that are no stitch
            "flaws",
            "groups",
            "fixed_groups",  # of colours: the groups that do not depend on the pips
            "in_order",  # follow `Layer.order` and `wishes`; otherwise go where choice is least
            "depth",
            "nodes",
        )
    ]
)

# The kinds of rule for a group of cells.
COUNTED = 0  # each value comes up from `least` to `most` times, and gaps likewise
UNIFORM = 1  # the cells hold one value
TOGETHER = 2  # the cells are all gaps, or none is

# In place of a rule's pip total.
ANY_TOTAL = -1
AS_OTHER = -2  # whatever the group `other` adds up to


class Rule(NamedTuple):
    kind: int = COUNTED
    least: int = 0
    most: int = 1
    least_gaps: int = 0
    most_gaps: int = 0
    total: int = ANY_TOTAL
    other: int = 0


RULE = np.dtype([(name, np.int64) for name in Rule._fields])

# The rows of `Layer.boards`.
CELLS, RIM, DARK, UNDECIDED, SURE, REGION, REACHED = range(7)
BOARDS = 7


class Layer(NamedTuple):
    facts: Any  # a `FACTS` record
    stack: Any  # depth, value, word: the planes at each depth
    choices: Any  # depth: the cell and the value being tried
    boards: Any
    offsets: Any  # the eight directions, in bits
    edges: Any  # direction, word: the cells that may stitch that way
    links: Any  # the same, as far as their values still allow
    partners: Any  # value, word: the cells that may hold a value that stitches to this one
    groups: Any  # group, word
    rules: Any  # a `RULE` for each group
    order: Any  # the cells, as bits
    wishes: Any  # bit: the value to try first when following the order
    failures: Any  # bit: how often a choice for that cell has failed
    seed: Any


@inline
def shifted(boards: Any, board: int, word: int, offset: int) -> int:
    """A word of the cells whose neighbour `offset` bits on is in `boards[board]`."""
    at = word + (offset >> 6)
    low = boards[board, at] if 0 <= at < boards.shape[1] else 0
    high = boards[board, at + 1] if -1 <= at < boards.shape[1] - 1 else 0
    return low_word(wide(low, high) >> (offset & 63))


@inline
def holds(boards: Any, board: int, cell: int) -> bool:
    if not 0 <= cell < 64 * boards.shape[1]:
        return False
    return boards[board, cell >> 6] >> (cell & 63) & 1 != 0


@inline
def size_of(boards: Any, board: int) -> int:
    total = 0
    for word in range(boards.shape[1]):
        total += count(boards[board, word])
    return total


@inline
def copy_boards(source: Any, target: Any) -> None:
    for board in range(source.shape[0]):
        for word in range(source.shape[1]):
            target[board, word] = source[board, word]
