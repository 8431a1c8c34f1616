"""The local search itself: Metropolis moves, with weights that rise on the rules that stay broken."""

import math

from quiltsolve.native.bits import random_below
from quiltsolve.native.jit import inline, kernel, subroutine
from quiltsolve.quilt.solvers.local.table import NONE, ROOTS, Table, add_excess, faults_of, lay_or_lift

_RANK_STEP = 16  # leaves room for tiles that are laid in between
_UNRANKED = 1 << 40
_MOVES_A_TILE = 8  # in a sweep
_FINE = 1 << 30
_SAME_ROW, _SAME_COLUMN, _SAME_COLOUR, _IN_HAND = range(4)


@inline
def _rank_anew(table: Table) -> None:
    """Breadth first from random tiles, so that each piece has one root."""
    size, roots = len(table.cells), 0
    for cell in table.cells:
        if cell != NONE:
            table.ranks[cell], table.supports[cell] = _UNRANKED, 0
    first, head, tail = random_below(table.seed, size), 0, 0
    for tile in range(size):
        root = table.cells[(first + tile) % size]
        if root != NONE and table.ranks[root] == _UNRANKED:
            table.ranks[root], table.queue[tail] = tail * _RANK_STEP, root
            roots, tail = roots + 1, tail + 1
        while head < tail:
            cell = table.queue[head]
            head += 1
            for way in range(table.facts.directions):
                other = cell + table.offsets[way]
                if table.tiles[other] != NONE and table.stitches[table.tiles[cell], table.tiles[other]]:
                    if table.ranks[other] == _UNRANKED:
                        table.ranks[other], table.queue[tail] = tail * _RANK_STEP, other
                        tail += 1
                    table.supports[other] += table.ranks[other] > table.ranks[cell]
    add_excess(table, ROOTS, roots - 1 - table.rules[ROOTS].excess)


@subroutine
def _rank_for(table: Table, cell: int, tile: int) -> int:
    """Just above its lowest stitched neighbour. `_UNRANKED` or more if the tile may not lie here."""
    if not (table.may_have_pip[cell, table.pips[tile]] and table.may_have_colour[cell, table.colours[tile]]):
        return _UNRANKED
    lowest = _UNRANKED
    for way in range(table.facts.directions):
        other = cell + table.offsets[way]
        beside = table.tiles[other]
        if beside != NONE and beside != tile:
            if table.stitches[tile, beside]:
                lowest = min(lowest, table.ranks[other])
            elif table.facts.every_pair or (
                table.facts.apart and table.colours[beside] == table.colours[tile]
            ):
                return _UNRANKED
    return lowest + 1


@subroutine
def _note(table: Table, steps: int, cell: int, tile: int, rank: int, sign: int) -> float:
    step = table.steps[steps]
    step[0], step[1], step[2], step[3] = cell, tile, rank, sign
    return lay_or_lift(table, cell, tile, rank, sign)


@subroutine
def _some_tile(table: Table, pip: int, cell: int) -> int:
    """One with this pip count, for the cell. A move within a line, or within a colour, breaks fewer rules."""
    colours, wish = table.facts.colours, random_below(table.seed, 4)
    if wish == _SAME_COLOUR and table.tiles[cell] != NONE:
        return pip * colours + table.colours[table.tiles[cell]]
    colour = random_below(table.seed, colours)
    for _ in range(colours if wish != _SAME_COLOUR else 0):
        at = table.cells[pip * colours + colour]
        if (
            at == NONE
            if wish == _IN_HAND
            else at != NONE and at != cell and table.lines[at, wish] == table.lines[cell, wish]
        ):
            break
        colour = colour + 1 if colour + 1 < colours else 0
    return pip * colours + colour


@subroutine
def _try_move(table: Table) -> None:
    """Lift a tile, or lay one beside it. One that was there takes the other's place, or goes in hand."""
    chosen = random_below(table.seed, len(table.cells))
    cell, new, origin, way = (
        table.cells[chosen],
        NONE,
        NONE,
        random_below(table.seed, table.facts.directions + 1),
    )
    if cell == NONE or (way == table.facts.directions and table.supports[cell] == 0):
        return  # a root stays, so the table is never bare
    if way < table.facts.directions:
        cell += table.offsets[way]
        new = _some_tile(table, table.partners[table.pips[chosen], random_below(table.seed, 2)], cell)
        origin = table.cells[new]
        if origin == cell or _rank_for(table, cell, new) >= _UNRANKED:
            return
    old, steps, change = table.tiles[cell], 0, 0.0
    for at, tile in ((cell, old), (origin, new)):
        if at != NONE and tile != NONE:
            change += _note(table, steps, at, tile, table.ranks[at], -1)
            steps += 1
    for at, tile in ((cell, new), (origin, old)):
        rank = _UNRANKED if at == NONE or tile == NONE else _rank_for(table, at, tile)
        if rank < _UNRANKED:
            change += _note(table, steps, at, tile, rank, 1)
            steps += 1
    if change > 0 and random_below(table.seed, _FINE) >= _FINE * math.exp(-change):
        for undone in range(steps - 1, -1, -1):
            step = table.steps[undone]
            lay_or_lift(table, step[0], step[1], step[2], -step[3])


@kernel
def sweep(table: Table, sweeps: int, rise: float, decay: float) -> bool:
    """Whether no fault is left. After each sweep, broken rules gain weight, and all lose a little."""
    for _ in range(sweeps):
        _rank_anew(table)
        for _ in range(_MOVES_A_TILE * len(table.cells)):
            if table.facts.faults == 0:
                return True
            _try_move(table)
        table.facts.fewest_faults = min(table.facts.fewest_faults, table.facts.faults)
        for at in range(len(table.rules)):
            rule = table.rules[at]
            gain = rise * rule.least_weight * min(faults_of(rule), 3)
            rule.weight += gain - decay * (rule.weight - rule.least_weight)
    return table.facts.faults == 0
