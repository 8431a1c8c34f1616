"""A part-laid quilt that may break rules, and what laying or lifting one tile does to its faults.

Each rule has a count of *faults* and a weight. Whether the quilt is one piece is told locally: each tile has
a *rank*, and one with no stitch to a tile of lower rank is a *root*. There are no more pieces than roots.
"""

from typing import Any, NamedTuple

import numpy as np

from quiltsolve.native.jit import inline, subroutine

NONE = -1  # no tile, no cell or no rule

# The first rules. One for each pip count follows, whose faults are its tiles in hand, and then the lines.
ROOTS, TWINS, HOLES, STITCHES, IN_HAND = range(5)
# The kinds of rule for a line.
DISTINCT_PIPS, DISTINCT_COLOURS, STRIPED, TOTAL = range(4)

FACTS = np.dtype(
    [
        (name, np.int64)
        for name in ("colours", "lowest_pip", "directions", "every_pair", "apart", "faults", "fewest_faults")
    ]
)
RULE = np.dtype(
    [
        ("kind", np.int64),
        ("excess", np.int64),  # the faults, if it is above 0
        ("is_exact", np.int64),  # then a lack is a fault too
        ("length", np.int64),  # of a striped line, in tiles
        ("weight", np.float64),
        ("least_weight", np.float64),
    ]
)


class Table(NamedTuple):
    """Cells are numbered row by row, with an empty rim. A tile is its pip's number x colours + its colour."""

    facts: Any  # a `FACTS` record
    offsets: Any  # the eight directions, edges first
    lines: Any  # cell: its row and its column
    pips: Any  # tile: the number of its pip count
    colours: Any  # tile
    partners: Any  # pip: the two that stitch to it, which may be the same
    stitches: Any  # tile, tile: whether they stitch
    may_have_pip: Any  # cell, pip
    may_have_colour: Any  # cell, colour
    twins: Any  # cell: the one that must be covered with it, which may be itself
    rules_at: Any  # cell: the rules of its lines
    rules: Any  # a `RULE` for each
    uses: Any  # rule, value: how often its line has it. For a striped line, its covered cells in order
    tiles: Any  # cell
    cells: Any  # tile
    ranks: Any  # cell
    supports: Any  # cell: its stitches to tiles of lower rank
    queue: Any  # room for ranking
    steps: Any  # room for a move: cell, tile, rank, and 1 to lay or -1 to lift
    seed: Any


@inline
def faults_of(rule: Any) -> int:
    return max(rule.excess, -rule.excess * rule.is_exact)


@inline
def add_excess(table: Table, rule: int, change: int) -> float:
    """Returns the change in the weighted faults."""
    before = faults_of(table.rules[rule])
    table.rules[rule].excess += change
    faults = faults_of(table.rules[rule]) - before
    table.facts.faults += faults
    return faults * table.rules[rule].weight


@inline
def _stripe_change(table: Table, rule: int, cell: int, sign: int) -> int:
    """Each tile is at fault if it has the colour of the one before, or not that of the one before that."""
    line, length = table.uses[rule], table.rules[rule].length
    if sign > 0:
        at = length
        while at and line[at - 1] > cell:
            line[at] = line[at - 1]
            at -= 1
        line[at] = cell
    else:
        for at in range(length - 1):
            line[at] = line[at + (line[at] >= cell)]
    table.rules[rule].length = length + sign
    faults, last, last_but_one = 0, NONE, NONE
    for at in range(length + sign):
        colour = table.colours[table.tiles[line[at]]]
        faults += colour == last or (at > 1 and colour != last_but_one)
        last, last_but_one = colour, last
    return faults - table.rules[rule].excess


@inline
def _line_change(table: Table, rule: int, cell: int, tile: int, sign: int) -> int:
    kind = table.rules[rule].kind
    if kind == TOTAL:
        return sign * (table.facts.lowest_pip + table.pips[tile])
    if kind == STRIPED:
        return _stripe_change(table, rule, cell, sign)
    value = table.pips[tile] if kind == DISTINCT_PIPS else table.colours[tile]
    table.uses[rule, value] += sign
    return sign if table.uses[rule, value] > (sign > 0) else 0


@inline
def _holes_gained(table: Table, cell: int) -> int:
    """By Euler's formula, a quilt has at least 1 - tiles + pairs side by side - 2x2 blocks holes."""
    gained, tiles = -1, table.tiles
    for way in range(4):
        step, turned = table.offsets[way], table.offsets[(way + 1) % 4]
        if tiles[cell + step] != NONE:
            gained += tiles[cell + turned] == NONE or tiles[cell + step + turned] == NONE
    return gained


@subroutine
def lay_or_lift(table: Table, cell: int, tile: int, rank: int, sign: int) -> float:
    """Lay the tile if `sign` is 1, or lift it if that is -1. Returns the change in the weighted faults."""
    table.tiles[cell], table.cells[tile] = (tile, cell) if sign > 0 else (NONE, NONE)
    stitches = supports = adopted = 0
    for way in range(table.facts.directions):
        other = cell + table.offsets[way]
        if table.tiles[other] != NONE and table.stitches[tile, table.tiles[other]]:
            stitches += 1
            supports += table.ranks[other] < rank
            if table.ranks[other] > rank:
                table.supports[other] += sign
                adopted += table.supports[other] == (sign > 0)
    table.ranks[cell], table.supports[cell] = rank, supports
    change = add_excess(table, ROOTS, sign * ((supports == 0) - adopted))
    change += add_excess(table, IN_HAND + table.pips[tile], -sign)
    if table.rules[STITCHES].weight:
        change += add_excess(table, STITCHES, -sign * stitches)
    if table.rules[HOLES].weight:
        change += add_excess(table, HOLES, -sign * _holes_gained(table, cell))
    if table.twins[cell] != cell:
        change += add_excess(table, TWINS, sign if table.tiles[table.twins[cell]] == NONE else -sign)
    for at in range(table.rules_at.shape[1]):
        rule = table.rules_at[cell, at]
        if rule != NONE:
            change += add_excess(table, rule, _line_change(table, rule, cell, tile, sign))
    return change
