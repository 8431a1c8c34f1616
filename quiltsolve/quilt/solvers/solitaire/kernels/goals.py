"""Whether the goals are met, or can still be."""

from typing import Any

from quiltsolve.native.bits import NOTHING, Wide, count, lowest, without_lowest
from quiltsolve.native.jit import inline, subroutine
from quiltsolve.quilt.solvers.solitaire.kernels.stitching import fits
from quiltsolve.quilt.solvers.solitaire.kernels.table import (
    COLUMNS,
    DIAGONALS,
    FIRST,
    LAST,
    NO_TILE,
    ROWS,
    SIDE,
    Table,
    along,
    get,
    line_length,
)


@subroutine
def breaks_rule(t: Table) -> bool:
    """Whether the quilt has outgrown every rectangle or equal total, or has stripes past mending."""
    box = t.quilt.box[t.quilt.laid]
    rows, columns = box[ROWS, LAST] - box[ROWS, FIRST] + 1, box[COLUMNS, LAST] - box[COLUMNS, FIRST] + 1
    if t.goals.rectangle and columns > t.goals.widest[rows]:
        return True
    for family in range(2):
        first, last = box[family, FIRST], box[family, LAST]
        if t.goals.totals[family]:
            for line in range(first, last + 1):
                if t.lines.total[family * SIDE + line] > t.goals.share[last - first + 1]:
                    return True
    return t.quilt.faults > (t.tiles.size - t.quilt.laid) * (t.goals.striped[ROWS] + t.goals.striped[COLUMNS])


@subroutine
def _holes(t: Table) -> int:
    """By Euler's formula: holes = pieces - tiles + shared edges - 2x2 blocks."""
    piece, holes = t.domains.piece, 0
    for tile in range(t.tiles.size):
        piece[tile] = tile
    for tile in range(t.tiles.size):
        cell = t.quilt.cell_of[tile]
        for family in range(2):
            if t.quilt.tile[cell + along(family)]:
                a, b = tile, t.quilt.tile[cell + along(family)] - 1
                while piece[a] != a:
                    a = piece[a]
                while piece[b] != b:
                    b = piece[b]
                piece[a] = b
                holes += a == b
        if t.quilt.tile[cell + 1] and t.quilt.tile[cell + SIDE] and t.quilt.tile[cell + SIDE + 1]:
            holes -= 1
    return holes


@subroutine
def _diagonal_repeats(t: Table, square: Any) -> bool:
    """Whether a long diagonal that must not has a pip twice. `square` spans rows and columns like a plan."""
    if not t.goals.distinct_pips[DIAGONALS]:
        return False
    for way in range(2):  # down from the top left corner, then from the top right
        seen, corner = 0, square[ROWS, FIRST] * SIDE + square[COLUMNS, way]
        for at in range(square[ROWS, LAST] - square[ROWS, FIRST] + 1):
            tile = t.quilt.tile[corner + at * (SIDE + 1 - 2 * way)] - 1
            if tile != NO_TILE:
                if seen >> t.tiles.rank[tile] & 1:
                    return True
                seen |= 1 << t.tiles.rank[tile]
    return False


@subroutine
def is_won(t: Table) -> bool:
    """Whether all is laid and the goals are met. Each tile must have been one that `fits` its cell."""
    if t.quilt.laid < t.tiles.size or breaks_rule(t) or _diagonal_repeats(t, t.quilt.box[t.quilt.laid]):
        return False
    return t.goals.holes == 0 or _holes(t) >= t.goals.holes


@inline
def _ranks_of(t: Table, tiles: Wide) -> int:
    ranks = 0
    for rank in range(t.tiles.ranks):
        ranks |= (1 if tiles & get(t.tiles.of_rank, rank) else 0) << rank
    return ranks


@inline
def _one_apart(t: Table, ranks: int) -> int:
    wrapped = ranks >> (t.tiles.ranks - 1) | (ranks & 1) << (t.tiles.ranks - 1) if t.reading.wrap else 0
    return ranks << 1 | ranks >> 1 | wrapped


@subroutine
def _spread(t: Table, empty: int) -> None:
    """Grow each empty cell's `reach` to the ranks that some chain of stitches could bring there."""
    growing = True
    while growing:
        growing = False
        for at in range(empty):
            cell, beside = t.domains.empty[at], 0
            for step in range(t.reading.step_count):
                beside |= t.domains.reach[cell + t.reading.steps[step]]
            more = t.domains.may[cell] & _one_apart(t, beside) & ~t.domains.reach[cell]
            t.domains.reach[cell] |= more
            growing |= more != 0


@subroutine
def _ranks_run_short(t: Table, empty: int) -> bool:
    """Whether some rank has more tiles left than cells that could take it, or fewer than cells that must."""
    could, must = t.domains.could, t.domains.must
    for rank in range(t.tiles.ranks):
        could[rank], must[rank] = 0, 0
    for at in range(empty):
        ranks = t.domains.reach[t.domains.empty[at]] + 0  # as an int64
        if not ranks:
            return True
        must[lowest(ranks)] += not without_lowest(ranks)
        while ranks:
            could[lowest(ranks)] += 1
            ranks = without_lowest(ranks)
    for rank in range(t.tiles.ranks):
        if not must[rank] <= count(get(t.stacks.left, 0) & get(t.tiles.of_rank, rank)) <= could[rank]:
            return True
    return False


@subroutine
def _line_fails(t: Table, family: int, line: int) -> bool:
    """Whether a line of a full rectangle lacks a pip for its distinct cells, or must miss its total."""
    start = (
        line * SIDE + t.plan.span[COLUMNS, FIRST]
        if family == ROWS
        else t.plan.span[ROWS, FIRST] * SIDE + line
    )
    union, empty, least, most = 0, 0, 0, 0
    for at in range(line_length(t, family)):
        ranks = t.domains.reach[start + at * along(family)] + 0  # as an int64
        if ranks:
            union |= ranks
            empty += 1
            least += lowest(ranks)
            while without_lowest(ranks):
                ranks = without_lowest(ranks)
            most += lowest(ranks)
    room = t.plan.total[family] - t.lines.total[family * SIDE + line] - empty * t.tiles.lowest_pip
    return (t.goals.distinct_pips[family] != 0 and count(union) < empty) or (
        t.goals.totals[family] != 0 and not least <= room <= most
    )


@subroutine
def is_hopeless(t: Table) -> bool:
    """True only if no order of the tiles left can fulfil the plan."""
    empty, dark, placeable = 0, 0, NOTHING
    for at in range(t.needs.count):
        cell = t.needs.cells[at]
        t.domains.reach[cell] = 0
        if t.quilt.tile[cell]:
            continue
        tiles, shut_in = fits(t, cell), t.quilt.laid > 0
        for step in range(t.reading.step_count):
            beside = cell + t.reading.steps[step]
            if not t.quilt.tile[beside] and (t.needs.needed[beside] or not t.plan.full):
                shut_in = False
        if shut_in:
            tiles &= get(t.quilt.offer, cell)
        if not tiles:
            return True
        placeable |= tiles
        t.domains.may[cell], t.domains.reach[cell] = (
            _ranks_of(t, tiles),
            _ranks_of(t, tiles & get(t.quilt.offer, cell)),
        )
        t.domains.empty[empty] = cell
        empty += 1
        dark += cell & 1
    left = get(t.stacks.left, 0)
    if dark > count(left & get(t.quilt.on_shade, 1)) or empty - dark > count(left & get(t.quilt.on_shade, 0)):
        return True
    if not (t.plan.full and t.quilt.laid):
        return False
    _spread(t, empty)
    if placeable != left or _ranks_run_short(t, empty) or _diagonal_repeats(t, t.plan.span):
        return True
    for family in range(2):
        if t.goals.distinct_pips[family] or t.goals.totals[family]:
            for line in range(t.plan.span[family, FIRST], t.plan.span[family, LAST] + 1):
                if _line_fails(t, family, line):
                    return True
    return False
