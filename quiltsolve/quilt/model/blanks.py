"""What the blanks of a pattern mean: gaps in an outline, or the open cells of a puzzle.

The marks are the same, so the number of tiles decides. Only one of the two gives each tile a cell.
"""

import math
from collections import Counter

from quiltsolve.errors import InputError
from quiltsolve.quilt.limits import MAX_TILES
from quiltsolve.quilt.model.board import Board, Cell
from quiltsolve.quilt.model.pattern import ZERO
from quiltsolve.quilt.model.tiles import TileSet
from quiltsolve.quilt.notation.grids import Grid
from quiltsolve.quilt.notation.names import Written

_OPEN = Written(None, None)
_LARGEST_SIDE = math.isqrt(MAX_TILES)


def shown_set(
    grid: Grid, usual: TileSet, full: Board | None, is_full: bool, is_square: bool
) -> TileSet | None:
    """The set that a pattern shows by its size and its pips, unless it suits the `usual` one.

    full: the quilt's shape, if the question gives it. is_full, is_square: whether the goals ask for such.
    """
    area = math.prod(grid.shape)
    pips = [tile.pip for tile in grid.cells.values() if tile.pip is not None]
    from_zero = _counts_from_zero(grid)
    if not from_zero and (_is_outline(grid, usual, is_full) or _places(grid, usual, full, is_square)):
        return None
    if is_square and not from_zero:
        side = math.isqrt(area) if grid.shape[0] == 1 else max(grid.shape)
        if side <= _LARGEST_SIDE and _places(grid, square := TileSet(side, range(1, side + 1)), full, True):
            return square
    if not pips or len(pips) < len(grid.cells):
        return None
    span = range(0 if from_zero else 1, max(pips) + 1)
    size = math.prod(full) if full else area if is_full and not _is_whole_set(grid) else len(pips)
    return TileSet(size // len(span), span) if span and size % len(span) == 0 else None


def _is_whole_set(grid: Grid) -> bool:
    """Whether the pips fill a rectangle, and each comes up equally often."""
    counts = Counter(tile.pip for tile in grid.cells.values())
    return _fills_its_box(grid) and len(set(counts.values())) == 1 and min(counts.values()) > 1


def _counts_from_zero(grid: Grid) -> bool:
    """Whether 0 is a pip count: it is pinned as one, or is no commoner than the others in a whole grid."""
    counts = Counter(tile.pip for tile in grid.cells.values())
    return any(tile.pip == 0 and tile != ZERO for tile in grid.cells.values()) or (
        0 in counts and counts == dict.fromkeys(range(len(counts)), counts[0])
    )


def _fills_its_box(grid: Grid) -> bool:
    return math.prod(max(axis) - min(axis) + 1 for axis in zip(*grid.cells, strict=True)) == len(grid.cells)


def _is_outline(grid: Grid, tiles: TileSet, is_full: bool) -> bool:
    return len(grid.cells) == len(tiles) and (not is_full or _fills_its_box(grid))


def _places(grid: Grid, tiles: TileSet, full: Board | None, is_square: bool) -> list[tuple[Board, Cell]]:
    """Each rectangle with a cell for each tile that holds the grid, and where in it the grid begins."""
    (rows, columns), (above, below, left, right) = grid.shape, grid.margins
    wanted = full or (Board(tiles.colours, tiles.colours) if is_square else None)
    if not wanted and rows * columns == len(tiles):
        return [(Board(rows, columns), (0, 0))]
    boards = [wanted] if wanted else [Board(above + rows + below, left + columns + right)]
    if wanted and rows == 1 and not wanted.is_strip:  # all its rows on one line
        boards.append(Board(1, len(tiles)))
    return [
        (board, (down, across))
        for board in boards
        if math.prod(board) == len(tiles)
        for down in range(max(board.rows - rows - below, 0), min(above, board.rows - rows) + 1)
        for across in range(max(board.columns - columns - right, 0), min(left, board.columns - columns) + 1)
    ]


def read_blanks(grid: Grid, tiles: TileSet, full: Board | None, is_square: bool) -> Grid:
    """The grid with its blanks as gaps, or as open cells if only that gives each tile a cell."""
    zeros = set() if 0 in tiles.pips else {cell for cell, tile in grid.cells.items() if tile == ZERO}
    cells = {cell: _OPEN if cell in zeros else tile for cell, tile in grid.cells.items()}
    places = _places(grid, tiles, full, is_square)
    if not places:
        if len(cells) - len(zeros) == len(tiles):
            cells = {cell: tile for cell, tile in cells.items() if cell not in zeros}
        return grid._replace(cells=cells)
    if len(places) > 1:
        raise InputError(
            "the pattern's blank rows or columns could lie on either side of it; write . in its first cell "
            "and in its last, if they are open"
        )
    if grid.short_row:
        raise InputError(f"the pattern, {grid.short_row}: the row is short; write . for each open cell")
    [(board, (down, across))] = places
    pins = [cells.get((row - down, column - across), _OPEN) for row, column in board.cells()]
    board = full or (Board(tiles.colours, tiles.colours) if is_square else board)
    return Grid(board, dict(zip(board.cells(), pins, strict=True)))


def how_read(typed: Grid, read: Grid, tiles: TileSet, is_full: bool, is_shown: bool) -> str:
    """Where the blanks could have meant something else: what they were taken for, and how to ask otherwise.

    is_shown: whether the set is the one that the pattern shows.
    """
    zeros = sum(tile == ZERO for tile in typed.cells.values())
    has_dots, has_gaps = len(typed.cells) < math.prod(typed.shape), len(read.cells) < math.prod(read.shape)
    notes = []
    if has_gaps and is_shown:
        notes.append(
            f"The blanks were read as gaps, which leaves {len(tiles)} tiles. To ask with them as open cells, "
            f"write ? for each and name the set, or give the shape {Board(*read.shape)}."
        )
    elif has_dots and not has_gaps and not is_full:
        notes.append(
            "The blanks were read as open cells, since the set fills them all. To ask with them as gaps, "
            f"name a set of {len(typed.cells)} tiles."
        )
    if zeros and 0 in tiles.pips:
        if zeros > tiles.colours or not (
            has_dots or _counts_from_zero(typed) or _OPEN in typed.cells.values()
        ):
            notes.append("Each 0 was read as a pip count, since the set has it. Write ? for an open cell.")
    elif zeros and (has_dots or not is_full or zeros <= tiles.colours):
        what = "a gap" if len(read.cells) < len(typed.cells) else "an open cell"
        notes.append(f"Each 0 was read as {what}, since the set has no such pip count. A piecepack has.")
    if read.shape[0] == 1 and is_shown and len(tiles) > 9 and math.isqrt(len(tiles)) ** 2 == len(tiles):
        side = math.isqrt(len(tiles))
        notes.append(f"The line was read as one row. For a square, give the shape {side}x{side}.")
    return " ".join(notes)
