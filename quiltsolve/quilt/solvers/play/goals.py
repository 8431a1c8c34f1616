"""Whether the goals are met, or can still be."""

from typing import Any

from quiltsolve.native.bits import NOTHING, Wide, count, lowest, without_lowest
from quiltsolve.native.jit import inline, subroutine
from quiltsolve.quilt.solvers.play.stitching import fits
from quiltsolve.quilt.solvers.play.table import (
    COLUMNS,
    DIAGONALS,
    FULL,
    ROWS,
    SIDE,
    TOTAL,
    Table,
    along,
    get,
    line_length,
)


@subroutine
def breaks_rule(t: Table) -> bool:
    """Whether the quilt has outgrown every rectangle or equal total, or has stripes past mending."""
    box = t.box[t.laid]
    if t.rectangle and box[3] - box[2] + 1 > t.widest[box[1] - box[0] + 1]:
        return True
    for family in range(2):
        first, last = box[2 * family], box[2 * family + 1]
        if t.totals[family]:
            for line in range(first, last + 1):
                if t.line_sum[family * SIDE + line] > t.share[last - first + 1]:
                    return True
    return t.faults > (t.size - t.laid) * (t.striped[ROWS] + t.striped[COLUMNS])


@subroutine
def _holes(t: Table) -> int:
    """By Euler's formula: holes = pieces - tiles + shared edges - 2x2 blocks."""
    piece, holes = t.scratch[0], 0
    for tile in range(t.size):
        piece[tile] = tile
    for tile in range(t.size):
        cell = t.cell_of[tile]
        for family in range(2):
            if t.tile[cell + along(family)]:
                a, b = tile, t.tile[cell + along(family)] - 1
                while piece[a] != a:
                    a = piece[a]
                while piece[b] != b:
                    b = piece[b]
                piece[a] = b
                holes += a == b
        if t.tile[cell + 1] and t.tile[cell + SIDE] and t.tile[cell + SIDE + 1]:
            holes -= 1
    return holes


@subroutine
def _diagonal_repeats(t: Table, square: Any) -> bool:
    for way in range(2 * t.distinct[DIAGONALS]):
        seen = 0
        for at in range(square[1] - square[0] + 1):
            tile = t.tile[square[0] * SIDE + square[2 + way] + at * (SIDE + 1 - 2 * way)] - 1
            if tile >= 0:
                if seen >> t.rank[tile] & 1:
                    return True
                seen |= 1 << t.rank[tile]
    return False


@subroutine
def is_won(t: Table) -> bool:
    """For a quilt whose every tile fitted its cell."""
    if t.laid < t.size or breaks_rule(t) or _diagonal_repeats(t, t.box[t.laid]):
        return False
    return t.holes == 0 or _holes(t) >= t.holes


@inline
def _ranks_of(t: Table, tiles: Wide) -> int:
    ranks = 0
    for rank in range(t.ranks):
        ranks |= (1 if tiles & get(t.of_rank, rank) else 0) << rank
    return ranks


@inline
def _one_apart(t: Table, ranks: int) -> int:
    wrapped = ranks >> (t.ranks - 1) | (ranks & 1) << (t.ranks - 1) if t.wrap else 0
    return ranks << 1 | ranks >> 1 | wrapped


@subroutine
def _spread(t: Table, empty: int) -> None:
    """Grow each empty cell's `reach` to the ranks that some chain of stitches could bring there."""
    growing = True
    while growing:
        growing = False
        for at in range(empty):
            cell, beside = t.scratch[0, at], 0
            for step in range(t.step_count):
                beside |= t.reach[cell + t.steps[step]]
            more = t.may[cell] & _one_apart(t, beside) & ~t.reach[cell]
            t.reach[cell] |= more
            growing |= more != 0


@subroutine
def _ranks_run_short(t: Table, empty: int) -> bool:
    """Hall's condition for each rank, both ways."""
    could, must = t.scratch[1], t.scratch[2]
    for rank in range(t.ranks):
        could[rank], must[rank] = 0, 0
    for at in range(empty):
        ranks = t.reach[t.scratch[0, at]] + 0
        if not ranks:
            return True
        must[lowest(ranks)] += not without_lowest(ranks)
        while ranks:
            could[lowest(ranks)] += 1
            ranks = without_lowest(ranks)
    for rank in range(t.ranks):
        if not must[rank] <= count(get(t.left, 0) & get(t.of_rank, rank)) <= could[rank]:
            return True
    return False


@subroutine
def _line_fails(t: Table, family: int, line: int) -> bool:
    """Whether a line of a full rectangle lacks a pip for its distinct cells, or must miss its total."""
    start = line * SIDE + t.plan[2] if family == ROWS else t.plan[0] * SIDE + line
    union, empty, least, most = 0, 0, 0, 0
    for at in range(line_length(t, family)):
        ranks = t.reach[start + at * along(family)] + 0
        if ranks:
            union |= ranks
            empty += 1
            least += lowest(ranks)
            while without_lowest(ranks):
                ranks = without_lowest(ranks)
            most += lowest(ranks)
    room = t.plan[TOTAL + family] - t.line_sum[family * SIDE + line] - empty * t.lowest_pip
    return (t.distinct[family] != 0 and count(union) < empty) or (
        t.totals[family] != 0 and not least <= room <= most
    )


@subroutine
def is_hopeless(t: Table) -> bool:
    """True only if no order of the tiles left can fulfil the plan."""
    empty, dark, placeable = 0, 0, NOTHING
    for at in range(t.need_count):
        cell = t.need[at]
        t.reach[cell] = 0
        if t.tile[cell]:
            continue
        tiles, shut_in = fits(t, cell), t.laid > 0
        for step in range(t.step_count):
            beside = cell + t.steps[step]
            if not t.tile[beside] and (t.needed[beside] or not t.plan[FULL]):
                shut_in = False
        if shut_in:
            tiles &= get(t.offer, cell)
        if not tiles:
            return True
        placeable |= tiles
        t.may[cell], t.reach[cell] = _ranks_of(t, tiles), _ranks_of(t, tiles & get(t.offer, cell))
        t.scratch[0, empty] = cell
        empty += 1
        dark += cell & 1
    left = get(t.left, 0)
    if dark > count(left & get(t.on_shade, 1)) or empty - dark > count(left & get(t.on_shade, 0)):
        return True
    if not (t.plan[FULL] and t.laid):
        return False
    _spread(t, empty)
    if placeable != left or _ranks_run_short(t, empty) or _diagonal_repeats(t, t.plan):
        return True
    for family in range(2):
        if t.distinct[family] or t.totals[family]:
            for line in range(t.plan[2 * family], t.plan[2 * family + 1] + 1):
                if _line_fails(t, family, line):
                    return True
    return False
