"""The table as the solitaire's kernels see it: a large grid, on which the quilt grows from the middle.

A cell is one number, `row * SIDE + column`. A tile is one number too, `rank * colours + colour`, where its
rank is its pip count less the lowest. So a set of tiles is a 128-bit word, stored as a row of two int64.

The table is one record with a part for each job. Kernels call it `t`.
"""

from typing import Any

import numpy as np

from quiltsolve.native.bits import ONE, Wide, high_word, low_word, wide
from quiltsolve.native.jit import inline
from quiltsolve.quilt.limits import MAX_PLAYED_HOLES, MAX_PLAYED_PIPS, MAX_PLAYED_TILES

MAX_TILES = MAX_PLAYED_TILES
SIDE = 2 * MAX_TILES + 5  # room to grow in any direction; odd, so that a cell's lowest bit is its shade
CELLS = SIDE * SIDE
MIDDLE = SIDE // 2
ROWS, COLUMNS, DIAGONALS = 0, 1, 2  # the families of lines
FIRST, LAST = 0, 1  # the ends of a span of rows or of columns
EVERY_TILE = Wide(2**128 - 1)
NO_TILE = -1
NO_TOTAL = -1
MAX_STEPS = 8  # from a cell to those that touch it
MAX_GAPS = MAX_PLAYED_HOLES
MAX_NEEDED = MAX_TILES + MAX_STEPS * MAX_GAPS
MAX_MOVES = 1 << 18  # of all positions on a search's path
WEIGHTS = 24
MEMO = 1 << 15


def _part(**fields: Any) -> np.dtype:
    """A record type from its fields' types."""
    return np.dtype(list(fields.items()), align=True)


def _numbers(*shape: int, kind: Any = np.int64) -> np.dtype:
    return np.dtype((kind, shape))


def _tile_sets(count: int) -> np.dtype:
    """Read them with `get`, and write them with `put`."""
    return _numbers(count, 2)


_NUMBER = _FLAG = np.int64

TILES = _part(
    size=_NUMBER,
    ranks=_NUMBER,
    lowest_pip=_NUMBER,
    rank=_numbers(MAX_TILES),
    colour=_numbers(MAX_TILES),
    partners=_tile_sets(MAX_TILES),  # by tile: those that can be stitched to it
    of_colour=_tile_sets(MAX_TILES),
    of_rank=_tile_sets(MAX_PLAYED_PIPS + 1),
    under_rank=_tile_sets(MAX_PLAYED_PIPS + 1),
    of_parity=_tile_sets(2),
)

READING = _part(
    stitch_all=_FLAG,
    wrap=_FLAG,
    parity=_FLAG,  # the odd pips lie on one shade of a checkerboard
    step_count=_NUMBER,
    steps=_numbers(MAX_STEPS),
)

# The problem's primitives. Those on lines have a flag for each family.
GOALS = _part(
    holes=_NUMBER,
    rectangle=_FLAG,
    apart=_FLAG,
    distinct_pips=_numbers(3),
    distinct_colours=_numbers(3),
    totals=_numbers(3),
    striped=_numbers(3),
    by_position=_FLAG,  # some goal depends on where in its lines a cell lies
    widest=_numbers(MAX_TILES + 1),  # of the rectangles with at least this many rows
    share=_numbers(MAX_TILES + 1),  # the largest equal total of at least this many lines
)

STACKS = _part(
    under=_numbers(MAX_TILES),  # by tile: the next of its stack, or NO_TILE
    left=_tile_sets(1),
    showing=_tile_sets(1),
)

QUILT = _part(
    laid=_NUMBER,
    faults=_NUMBER,  # see `stripe_faults`
    key=_NUMBER,  # a hash of which tile lies where
    history=_numbers(MAX_TILES),  # cells, in the order laid
    cell_of=_numbers(MAX_TILES),
    box=_numbers(MAX_TILES + 1, 2, 2),  # by the number of tiles laid, family and end
    rim=_numbers(MAX_STEPS * MAX_TILES),  # every cell that has touched the quilt
    rim_size=_numbers(MAX_TILES + 1),  # by the number of tiles laid
    on_shade=_tile_sets(2),  # the tiles that may lie on each shade
    offer=_tile_sets(CELLS),  # the tiles that the neighbours allow to be stitched there
    tile=_numbers(CELLS, kind=np.uint8),  # its number plus one
    touching=_numbers(CELLS, kind=np.uint8),  # how many tiles
)

# For each row and column; see `line_of`.
LINES = _part(
    tiles=_tile_sets(2 * SIDE),
    barred=_tile_sets(2 * SIDE),
    total=_numbers(2 * SIDE),
    count=_numbers(2 * SIDE),
)

# A `plans.Plan`.
PLAN = _part(
    span=_numbers(2, 2),  # by family and end
    full=_FLAG,
    total=_numbers(2),  # by family: of each line, or NO_TOTAL
    gaps=_numbers(MAX_GAPS),  # cell 0, which no quilt reaches, stands for none
    ringed=_numbers(MAX_GAPS),  # by gap: whether it needs a tile on all 8 sides
)

# The cells that the plan in force must cover.
NEEDS = _part(
    count=_NUMBER,
    cells=_numbers(MAX_NEEDED),
    needed=_numbers(CELLS, kind=np.uint8),
    beside=_numbers(CELLS, kind=np.uint8),  # how many needed cells touch this one
)

# The working memory of `goals.py`. A set of ranks is a bit mask.
DOMAINS = _part(
    empty=_numbers(MAX_NEEDED),  # the needed cells that have no tile yet
    may=_numbers(CELLS, kind=np.uint32),  # the ranks that fit a cell
    reach=_numbers(CELLS, kind=np.uint32),  # those of them that stitches could bring there
    could=_numbers(MAX_PLAYED_PIPS),  # by rank: how many cells could take it
    must=_numbers(MAX_PLAYED_PIPS),  # and how many can take no other
    piece=_numbers(MAX_TILES),  # by tile: another of the same piece
)

POLICY = _part(
    weights=_numbers(WEIGHTS, kind=np.float64),
    noise=np.float64,
    options=_tile_sets(MAX_STEPS * MAX_TILES),  # what each cell of the rim takes
    tile_score=_numbers(MAX_TILES, kind=np.float64),
    # For each empty, needed neighbour of the cell that is being scored:
    fitting=_tile_sets(MAX_STEPS),
    offered=_tile_sets(MAX_STEPS),
    pool=_numbers(MAX_STEPS),  # how many tiles are left for its shade
    empties=_numbers(MAX_STEPS),  # how many empty neighbours it would keep
)

SEARCH = _part(
    nodes=_NUMBER,
    first_move=_NUMBER,  # where the present position's moves begin
    best_move=_NUMBER,
    seed=_numbers(1),
    barred=_tile_sets(CELLS),  # by a gap of the plan, or because the move has failed
    moves=_numbers(MAX_MOVES, kind=np.int32),
    scores=_numbers(MAX_MOVES, kind=np.float32),
    memo_key=_numbers(MEMO),
    memo_chance=_numbers(MEMO, kind=np.float64),
)

TABLE = _part(
    tiles=TILES,
    reading=READING,
    goals=GOALS,
    stacks=STACKS,
    plan=PLAN,
    lines=LINES,
    policy=POLICY,
    quilt=QUILT,
    needs=NEEDS,
    domains=DOMAINS,
    search=SEARCH,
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
def move_of(cell: int, tile: int) -> int:
    return cell * MAX_TILES + tile


@inline
def move_cell(move: int) -> int:
    return move // MAX_TILES


@inline
def move_tile(move: int) -> int:
    return move % MAX_TILES


@inline
def line_of(cell: int, family: int) -> int:
    """Rows are lines 0 to SIDE - 1, and the columns follow."""
    return cell // SIDE if family == ROWS else SIDE + cell % SIDE


@inline
def along(family: int) -> int:
    """The step from one cell of a line to the next."""
    return 1 if family == ROWS else SIDE


@inline
def line_length(t: Table, family: int) -> int:
    """The cells of one of the plan's rows or columns."""
    return t.plan.span[1 - family, LAST] - t.plan.span[1 - family, FIRST] + 1
