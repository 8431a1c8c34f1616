"""What a cell of the compiled table takes, and laying and lifting tiles."""

from typing import Any

from quiltsolve.native.bits import NOTHING, ONE, Wide, lowest, mix, without_lowest
from quiltsolve.native.jit import inline, subroutine
from quiltsolve.quilt.model.position import MAX_TILES
from quiltsolve.quilt.solvers.play.table import (
    COLUMNS,
    DIAGONALS,
    EVERY_TILE,
    FULL,
    GAP,
    MAX_GAPS,
    PLAN_SIZE,
    RINGED,
    ROWS,
    SIDE,
    TOTAL,
    Table,
    along,
    get,
    line_length,
    line_of,
    put,
    toggle,
)


@subroutine
def refresh_line(t: Table, family: int, line: int) -> None:
    """Work out which tiles the goals and the plan keep out of a row or column."""
    inside = t.plan[2 * family] <= line - family * SIDE <= t.plan[2 * family + 1]
    barred = NOTHING if inside else EVERY_TILE
    if t.distinct[family] or t.striped[family]:
        rest, colours, seen = get(t.line_tiles, line), NOTHING, 0
        while rest:
            tile = lowest(rest)
            rest = without_lowest(rest)
            if t.distinct[family]:
                barred |= get(t.of_rank, t.rank[tile])
            if not colours & ONE << tile:
                colours |= get(t.of_colour, t.colour[tile])
                seen += 1
        if t.striped[family] and seen >= 2:
            barred |= ~colours
    if t.plan[TOTAL + family] >= 0:
        others = line_length(t, family) - t.line_count[line] - 1 if t.plan[FULL] else 0
        most = t.plan[TOTAL + family] - t.line_sum[line] - (others + 1) * t.lowest_pip
        least = most - others * (t.ranks - 1) if t.plan[FULL] else 0
        barred |= ~get(t.under_rank, min(max(most + 1, 0), t.ranks))
        barred |= get(t.under_rank, min(max(least, 0), t.ranks))
    put(t.line_barred, line, barred)


@subroutine
def _barred_by_position(t: Table, cell: int) -> Wide:
    """What stripes and long diagonals keep out of a cell."""
    barred = NOTHING
    for family in range(2):
        rest = get(t.line_tiles, line_of(cell, family)) if t.striped[family] else NOTHING
        while rest:
            tile = lowest(rest)
            rest = without_lowest(rest)
            apart, colour = abs(t.cell_of[tile] - cell), get(t.of_colour, t.colour[tile])
            if t.plan[FULL] or apart == along(family):
                barred |= colour if apart & 1 else ~colour
    if t.distinct[DIAGONALS] and t.plan[FULL]:
        for way in range(2):
            corner, step = t.plan[0] * SIDE + t.plan[2 + way], SIDE + 1 - 2 * way
            if (cell - corner) % step == 0:
                for at in range(line_length(t, ROWS)):
                    if t.tile[corner + at * step]:
                        barred |= get(t.of_rank, t.rank[t.tile[corner + at * step] - 1])
    return barred


@inline
def fits(t: Table, cell: int) -> Wide:
    """The tiles that could end up in an empty cell."""
    barred = get(t.barred, cell) | get(t.line_barred, line_of(cell, ROWS))
    barred |= get(t.line_barred, line_of(cell, COLUMNS))
    tiles = get(t.left, 0) & get(t.on_shade, cell & 1) & ~barred
    if t.stitch_all and t.touching[cell]:
        tiles &= get(t.offer, cell)
    if t.striped[ROWS] | t.striped[COLUMNS] | t.distinct[DIAGONALS] and tiles:
        tiles &= ~_barred_by_position(t, cell)
    return tiles


@inline
def takes(t: Table, cell: int) -> Wide:
    """The tiles that could be stitched in a cell now, were they face up."""
    if t.tile[cell]:
        return NOTHING
    return fits(t, cell) & get(t.offer, cell) if t.laid else fits(t, cell)


@subroutine
def stripe_faults(t: Table, cell: int, tile: int) -> int:
    """How many more tiles follow one of their own colour in a striped line, with `tile` in the cell."""
    change = 0
    for family in range(2):
        before, after = -1, -1
        rest = get(t.line_tiles, line_of(cell, family)) if t.striped[family] else NOTHING
        while rest:
            other = lowest(rest)
            rest = without_lowest(rest)
            if t.cell_of[other] < cell and (before < 0 or t.cell_of[other] > t.cell_of[before]):
                before = other
            if t.cell_of[other] > cell and (after < 0 or t.cell_of[other] < t.cell_of[after]):
                after = other
        a, b = t.colour[before] if before >= 0 else -1, t.colour[after] if after >= 0 else -2
        change += (a == t.colour[tile]) + (b == t.colour[tile]) - (a == b)
    return change


@subroutine
def _account(t: Table, cell: int, tile: int, sign: int) -> None:
    """Bring all that follows from the cell's tile up to date, after it is laid (1) or lifted (-1)."""
    toggle(t.left, 0, tile)
    toggle(t.showing, 0, tile)
    if t.under[tile] >= 0:
        toggle(t.showing, 0, t.under[tile])
    t.key ^= mix(cell * MAX_TILES + tile)
    t.laid += sign
    if t.striped[ROWS] | t.striped[COLUMNS]:
        t.faults += sign * stripe_faults(t, cell, tile)
    for family in range(2):
        line = line_of(cell, family)
        toggle(t.line_tiles, line, tile)
        t.line_sum[line] += sign * (t.lowest_pip + t.rank[tile])
        t.line_count[line] += sign
        refresh_line(t, family, line)
    for step in range(t.step_count):
        beside = cell + t.steps[step]
        t.touching[beside] += sign
        offer = EVERY_TILE if t.stitch_all and t.touching[beside] else NOTHING
        for back in range(t.step_count):
            other = t.tile[beside + t.steps[back]] - 1
            if other >= 0:
                offer = offer & get(t.partners, other) if t.stitch_all else offer | get(t.partners, other)
        put(t.offer, beside, offer)


@subroutine
def lay(t: Table, move: int) -> None:
    """Lay a face-up tile, and turn up the one under it."""
    cell, tile, laid = move // MAX_TILES, move % MAX_TILES, t.laid
    size = t.rim_size[laid]
    for step in range(t.step_count):
        if not t.touching[cell + t.steps[step]] and not t.tile[cell + t.steps[step]]:
            t.rim[size] = cell + t.steps[step]
            size += 1
    t.rim_size[laid + 1] = size
    for family in range(2):
        at = line_of(cell, family) - family * SIDE
        t.box[laid + 1, 2 * family] = min(at, t.box[laid, 2 * family]) if laid else at
        t.box[laid + 1, 2 * family + 1] = max(at, t.box[laid, 2 * family + 1]) if laid else at
    if t.parity and not laid:
        put(t.on_shade, cell & 1, get(t.of_parity, t.rank[tile] & 1))
        put(t.on_shade, ~cell & 1, get(t.of_parity, ~t.rank[tile] & 1))
    t.history[laid], t.cell_of[tile], t.tile[cell] = cell, cell, tile + 1
    _account(t, cell, tile, 1)


@subroutine
def lift(t: Table) -> None:
    """Take back the last tile."""
    cell = t.history[t.laid - 1]
    tile = t.tile[cell] - 1
    t.tile[cell] = 0
    _account(t, cell, tile, -1)
    if not t.laid:
        put(t.on_shade, 0, EVERY_TILE)
        put(t.on_shade, 1, EVERY_TILE)


@inline
def _need(t: Table, cell: int) -> None:
    if not t.needed[cell]:
        t.needed[cell], t.need[t.need_count] = 1, cell
        t.need_count += 1
        for step in range(t.step_count):
            t.needed_beside[cell + t.steps[step]] += 1


@subroutine
def follow(t: Table, plan: Any) -> None:
    """Drop the plan in force for another."""
    for at in range(t.need_count):
        t.needed[t.need[at]], t.reach[t.need[at]] = 0, 0
        for step in range(t.step_count):
            t.needed_beside[t.need[at] + t.steps[step]] = 0
    t.need_count = 0
    for gap in range(MAX_GAPS):
        put(t.barred, t.plan[GAP + gap], NOTHING)
    for at in range(PLAN_SIZE):
        t.plan[at] = plan[at]
    for gap in range(MAX_GAPS):
        put(t.barred, plan[GAP + gap], EVERY_TILE)  # cell 0, which no quilt reaches, stands for none
        for around in range(9 * plan[RINGED + gap]):
            if around != 4:
                _need(t, plan[GAP + gap] + (around // 3 - 1) * SIDE + around % 3 - 1)
    if plan[FULL]:
        for row in range(plan[0], plan[1] + 1):
            for column in range(plan[2], plan[3] + 1):
                _need(t, row * SIDE + column)
    for line in range(2 * SIDE):
        refresh_line(t, line // SIDE, line)
