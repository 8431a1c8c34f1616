"""The table as kernels see it: a large grid in which each cell holds bitboards of tiles.

Tile number `rank * colours + colour` is one bit; the rank is the pip count less the lowest. A `Wide` is
stored as a row of two words. The plan (see `plans`) narrows where tiles may go.
"""

from typing import Any

import numpy as np

from quiltsolve.native.bits import ONE, Wide, high_word, low_word, wide
from quiltsolve.native.jit import inline
from quiltsolve.quilt.model.position import MAX_PIPS, MAX_TILES

SIDE = 2 * MAX_TILES + 5  # room to grow in any direction; odd, so that a cell's lowest bit is its shade
CELLS = SIDE * SIDE
MIDDLE = SIDE // 2
ROWS, COLUMNS, DIAGONALS = 0, 1, 2
EVERY_TILE = Wide(2**128 - 1)
MAX_MOVES = 1 << 18  # of all positions on a search's path
MAX_GAPS = 8
WEIGHTS = 24
MEMO = 1 << 15

# A plan is a row of numbers: the first and last row, the same for columns, and these.
FULL, TOTAL, GAP, RINGED = 4, 5, 7, 7 + MAX_GAPS
PLAN_SIZE = RINGED + MAX_GAPS

TABLE = np.dtype(
    [
        # The question.
        *((name, np.int64) for name in ("size", "ranks", "lowest_pip", "holes", "rectangle")),
        *((name, np.int64) for name in ("stitch_all", "wrap", "parity", "step_count")),
        ("steps", np.int64, 8),
        *((name, np.int64, 3) for name in ("distinct", "totals", "striped")),
        ("widest", np.int64, MAX_TILES + 1),  # of the rectangles with at least this many rows
        ("share", np.int64, MAX_TILES + 1),  # the largest equal total of at least this many lines
        *((name, np.int64, MAX_TILES) for name in ("rank", "colour")),
        *((name, np.int64, (MAX_TILES, 2)) for name in ("partners", "of_colour")),
        *((name, np.int64, (MAX_PIPS + 1, 2)) for name in ("of_rank", "under_rank")),
        ("of_parity", np.int64, (2, 2)),
        # The stacks.
        ("under", np.int64, MAX_TILES),  # the next tile of the stack, or -1
        *((name, np.int64, (1, 2)) for name in ("left", "showing")),
        # The quilt.
        *((name, np.int64) for name in ("laid", "faults", "key")),  # faults: see `stripe_faults`
        ("history", np.int64, MAX_TILES),  # cells, in the order laid
        ("cell_of", np.int64, MAX_TILES),
        ("box", np.int64, (MAX_TILES + 1, 4)),  # by the number of tiles laid, like a plan's bounds
        ("rim", np.int64, 8 * MAX_TILES),  # every cell that has touched the quilt
        ("rim_size", np.int64, MAX_TILES + 1),
        ("on_shade", np.int64, (2, 2)),
        *((name, np.int64, (2 * SIDE, 2)) for name in ("line_tiles", "line_barred")),
        *((name, np.int64, 2 * SIDE) for name in ("line_sum", "line_count")),
        *((name, np.int64, (CELLS, 2)) for name in ("offer", "barred")),
        ("tile", np.uint8, CELLS),  # its number plus one
        ("touching", np.uint8, CELLS),
        # The plan.
        ("plan", np.int64, PLAN_SIZE),
        ("need_count", np.int64),
        ("need", np.int64, MAX_TILES + 8 * MAX_GAPS),  # the cells that it must cover
        *((name, np.uint8, CELLS) for name in ("needed", "needed_beside")),
        # The searches' memory.
        *((name, np.int64) for name in ("first_move", "nodes", "best_move")),
        *((name, np.uint32, CELLS) for name in ("may", "reach")),
        ("scratch", np.int64, (3, MAX_TILES + 8 * MAX_GAPS)),
        ("beside", np.int64, (16, 2)),
        ("options", np.int64, (8 * MAX_TILES, 2)),  # what each cell of the rim takes
        ("tile_score", np.float64, MAX_TILES),
        ("moves", np.int32, MAX_MOVES),  # cell * MAX_TILES + tile
        ("scores", np.float32, MAX_MOVES),
        ("weights", np.float64, WEIGHTS),
        ("noise", np.float64),
        ("seed", np.int64, 1),
        ("memo_key", np.int64, MEMO),
        ("memo_chance", np.float64, MEMO),
    ],
    align=True,
)
Table = Any


@inline
def get(rows: Any, index: int) -> Wide:
    at = np.uint64(index)  # unsigned, so that numba need not test for a negative index
    return wide(rows[at, 0], rows[at, 1])


@inline
def put(rows: Any, index: int, tiles: Wide) -> None:
    rows[index, 0] = low_word(tiles)
    rows[index, 1] = high_word(tiles)


@inline
def toggle(rows: Any, index: int, tile: int) -> None:
    put(rows, index, get(rows, index) ^ ONE << tile)


@inline
def line_of(cell: int, family: int) -> int:
    """Rows are lines 0 to SIDE - 1, and the columns follow."""
    return cell // SIDE if family == ROWS else SIDE + cell % SIDE


@inline
def along(family: int) -> int:
    return 1 if family == ROWS else SIDE


@inline
def line_length(t: Table, family: int) -> int:
    """The cells of one of the plan's rows or columns."""
    return t.plan[3 - 2 * family] - t.plan[2 - 2 * family] + 1
