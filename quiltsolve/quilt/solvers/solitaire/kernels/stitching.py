"""What a cell of the compiled table takes, and laying and lifting tiles."""

from typing import Any

from quiltsolve.native.bits import NOTHING, ONE, Wide, lowest, mix, without_lowest
from quiltsolve.native.jit import inline, subroutine
from quiltsolve.quilt.solvers.solitaire.kernels.table import (
    COLUMNS,
    DIAGONALS,
    EVERY_TILE,
    FIRST,
    LAST,
    MAX_GAPS,
    NO_TILE,
    NO_TOTAL,
    ROWS,
    SIDE,
    Table,
    along,
    get,
    line_length,
    line_of,
    move_cell,
    move_of,
    move_tile,
    put,
    toggle,
)


@subroutine
def refresh_line(t: Table, family: int, line: int) -> None:
    """Work out which tiles the goals and the plan keep out of a row or column."""
    inside = t.plan.span[family, FIRST] <= line - family * SIDE <= t.plan.span[family, LAST]
    barred = NOTHING if inside else EVERY_TILE
    if t.goals.distinct_pips[family] | t.goals.distinct_colours[family] | t.goals.striped[family]:
        rest, colours, seen = get(t.lines.tiles, line), NOTHING, 0
        while rest:
            tile = lowest(rest)
            rest = without_lowest(rest)
            if t.goals.distinct_pips[family]:
                barred |= get(t.tiles.of_rank, t.tiles.rank[tile])
            if not colours & ONE << tile:
                colours |= get(t.tiles.of_colour, t.tiles.colour[tile])
                seen += 1
        if t.goals.distinct_colours[family]:
            barred |= colours
        if t.goals.striped[family] and seen >= 2:
            barred |= ~colours
    if t.plan.total[family] != NO_TOTAL:
        others = line_length(t, family) - t.lines.count[line] - 1 if t.plan.full else 0
        most = t.plan.total[family] - t.lines.total[line] - (others + 1) * t.tiles.lowest_pip
        least = most - others * (t.tiles.ranks - 1) if t.plan.full else 0
        barred |= ~get(t.tiles.under_rank, min(max(most + 1, 0), t.tiles.ranks))
        barred |= get(t.tiles.under_rank, min(max(least, 0), t.tiles.ranks))
    put(t.lines.barred, line, barred)


@subroutine
def _barred_by_position(t: Table, cell: int) -> Wide:
    """What its neighbours' colours, stripes and long diagonals keep out of a cell."""
    barred = NOTHING
    if t.goals.apart:
        for step in range(t.reading.step_count):
            tile = t.quilt.tile[cell + t.reading.steps[step]] - 1
            if tile != NO_TILE:
                barred |= get(t.tiles.of_colour, t.tiles.colour[tile])
    for family in range(2):
        rest = get(t.lines.tiles, line_of(cell, family)) if t.goals.striped[family] else NOTHING
        while rest:
            tile = lowest(rest)
            rest = without_lowest(rest)
            apart, colour = abs(t.quilt.cell_of[tile] - cell), get(t.tiles.of_colour, t.tiles.colour[tile])
            if t.plan.full or apart == along(family):
                barred |= colour if apart & 1 else ~colour
    if t.goals.distinct_pips[DIAGONALS] and t.plan.full:
        for way in range(2):
            corner, step = t.plan.span[ROWS, FIRST] * SIDE + t.plan.span[COLUMNS, way], SIDE + 1 - 2 * way
            if (cell - corner) % step == 0:
                for at in range(line_length(t, ROWS)):
                    if t.quilt.tile[corner + at * step]:
                        barred |= get(t.tiles.of_rank, t.tiles.rank[t.quilt.tile[corner + at * step] - 1])
    return barred


@inline
def fits(t: Table, cell: int) -> Wide:
    """The tiles that could end up in an empty cell."""
    barred = get(t.search.barred, cell) | get(t.lines.barred, line_of(cell, ROWS))
    barred |= get(t.lines.barred, line_of(cell, COLUMNS))
    tiles = get(t.stacks.left, 0) & get(t.quilt.on_shade, cell & 1) & ~barred
    if t.reading.stitch_all and t.quilt.touching[cell]:
        tiles &= get(t.quilt.offer, cell)
    if t.goals.by_position and tiles:
        tiles &= ~_barred_by_position(t, cell)
    return tiles


@inline
def takes(t: Table, cell: int) -> Wide:
    """The tiles that could be stitched in a cell now, were they face up."""
    if t.quilt.tile[cell]:
        return NOTHING
    return fits(t, cell) & get(t.quilt.offer, cell) if t.quilt.laid else fits(t, cell)


@subroutine
def stripe_faults(t: Table, cell: int, tile: int) -> int:
    """How the quilt's faults change if `tile` is laid in the cell.

    A fault is two tiles of one colour with no tile between them in a striped line. A later tile may mend it.
    """
    change = 0
    for family in range(2):
        before, after = -1, -1
        rest = get(t.lines.tiles, line_of(cell, family)) if t.goals.striped[family] else NOTHING
        while rest:
            other = lowest(rest)
            rest = without_lowest(rest)
            if t.quilt.cell_of[other] < cell and (
                before < 0 or t.quilt.cell_of[other] > t.quilt.cell_of[before]
            ):
                before = other
            if t.quilt.cell_of[other] > cell and (
                after < 0 or t.quilt.cell_of[other] < t.quilt.cell_of[after]
            ):
                after = other
        a, b = t.tiles.colour[before] if before >= 0 else -1, t.tiles.colour[after] if after >= 0 else -2
        change += (a == t.tiles.colour[tile]) + (b == t.tiles.colour[tile]) - (a == b)
    return change


@subroutine
def _account(t: Table, cell: int, tile: int, sign: int) -> None:
    """Bring all that follows from the cell's tile up to date, after it is laid (1) or lifted (-1)."""
    toggle(t.stacks.left, 0, tile)
    toggle(t.stacks.showing, 0, tile)
    if t.stacks.under[tile] != NO_TILE:
        toggle(t.stacks.showing, 0, t.stacks.under[tile])
    t.quilt.key ^= mix(move_of(cell, tile))
    t.quilt.laid += sign
    if t.goals.striped[ROWS] | t.goals.striped[COLUMNS]:
        t.quilt.faults += sign * stripe_faults(t, cell, tile)
    for family in range(2):
        line = line_of(cell, family)
        toggle(t.lines.tiles, line, tile)
        t.lines.total[line] += sign * (t.tiles.lowest_pip + t.tiles.rank[tile])
        t.lines.count[line] += sign
        refresh_line(t, family, line)
    for step in range(t.reading.step_count):
        beside = cell + t.reading.steps[step]
        t.quilt.touching[beside] += sign
        offer = EVERY_TILE if t.reading.stitch_all and t.quilt.touching[beside] else NOTHING
        for back in range(t.reading.step_count):
            other = t.quilt.tile[beside + t.reading.steps[back]] - 1
            if other != NO_TILE:
                offer = (
                    offer & get(t.tiles.partners, other)
                    if t.reading.stitch_all
                    else offer | get(t.tiles.partners, other)
                )
        put(t.quilt.offer, beside, offer)


@subroutine
def lay(t: Table, move: int) -> None:
    """Lay a face-up tile, and turn up the one under it."""
    cell, tile, laid = move_cell(move), move_tile(move), t.quilt.laid
    size = t.quilt.rim_size[laid]
    for step in range(t.reading.step_count):
        if (
            not t.quilt.touching[cell + t.reading.steps[step]]
            and not t.quilt.tile[cell + t.reading.steps[step]]
        ):
            t.quilt.rim[size] = cell + t.reading.steps[step]
            size += 1
    t.quilt.rim_size[laid + 1] = size
    for family in range(2):
        at = line_of(cell, family) - family * SIDE
        t.quilt.box[laid + 1, family, FIRST] = min(at, t.quilt.box[laid, family, FIRST]) if laid else at
        t.quilt.box[laid + 1, family, LAST] = max(at, t.quilt.box[laid, family, LAST]) if laid else at
    if t.reading.parity and not laid:
        put(t.quilt.on_shade, cell & 1, get(t.tiles.of_parity, t.tiles.rank[tile] & 1))
        put(t.quilt.on_shade, ~cell & 1, get(t.tiles.of_parity, ~t.tiles.rank[tile] & 1))
    t.quilt.history[laid], t.quilt.cell_of[tile], t.quilt.tile[cell] = cell, cell, tile + 1
    _account(t, cell, tile, 1)


@subroutine
def lift(t: Table) -> None:
    """Take back the last tile."""
    cell = t.quilt.history[t.quilt.laid - 1]
    tile = t.quilt.tile[cell] - 1
    t.quilt.tile[cell] = 0
    _account(t, cell, tile, -1)
    if not t.quilt.laid:
        put(t.quilt.on_shade, 0, EVERY_TILE)
        put(t.quilt.on_shade, 1, EVERY_TILE)


@inline
def _need(t: Table, cell: int) -> None:
    if not t.needs.needed[cell]:
        t.needs.needed[cell], t.needs.cells[t.needs.count] = 1, cell
        t.needs.count += 1
        for step in range(t.reading.step_count):
            t.needs.beside[cell + t.reading.steps[step]] += 1


@subroutine
def follow(t: Table, plan: Any) -> None:
    """Drop the plan in force for another."""
    for at in range(t.needs.count):
        t.needs.needed[t.needs.cells[at]], t.domains.reach[t.needs.cells[at]] = 0, 0
        for step in range(t.reading.step_count):
            t.needs.beside[t.needs.cells[at] + t.reading.steps[step]] = 0
    t.needs.count = 0
    for gap in range(MAX_GAPS):
        put(t.search.barred, t.plan.gaps[gap], NOTHING)
    t.plan = plan
    for gap in range(MAX_GAPS):
        put(t.search.barred, plan.gaps[gap], EVERY_TILE)
        if plan.ringed[gap]:
            for down in range(-1, 2):
                for across in range(-1, 2):
                    if down or across:
                        _need(t, plan.gaps[gap] + down * SIDE + across)
    if plan.full:
        for row in range(plan.span[ROWS, FIRST], plan.span[ROWS, LAST] + 1):
            for column in range(plan.span[COLUMNS, FIRST], plan.span[COLUMNS, LAST] + 1):
                _need(t, row * SIDE + column)
    for line in range(2 * SIDE):
        refresh_line(t, line // SIDE, line)
