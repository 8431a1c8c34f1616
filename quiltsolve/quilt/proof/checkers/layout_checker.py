"""The plain checker of the rules: what makes a win, said once more as simply as possible.

It shares no logic with the solvers, the bitboards or the definitions, so that a mistake there cannot hide.
"""

import heapq
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from quiltsolve.quilt.model.readings import Rules
from quiltsolve.quilt.model.tiles import Tile, TileSet
from quiltsolve.quilt.proof.checkers.goal_checker import CORNERS, EDGES

Cell = tuple[int, int]
Quilt = dict[Cell, Tile]


class Examined(NamedTuple):
    """The first fault, or else an order in which the tiles can be stitched."""

    fault: str | None
    order: list[Cell]


def examine(quilt: Quilt, tiles: TileSet, rules: Rules) -> Examined:
    """Is the quilt a win?"""
    fault = _tile_fault(quilt, tiles) or _touching_fault(quilt, tiles, rules)
    if fault:
        return Examined(fault, [])
    order = _stitch_from(min(quilt), quilt, tiles, rules)
    if len(order) < len(quilt):
        return Examined(_pieces_fault(quilt, tiles, rules), [])
    return Examined(None, order)


def play_fault(
    quilt: Quilt, start: Quilt, stacks: Sequence[Sequence[Tile]] | None, tiles: TileSet, rules: Rules
) -> str | None:
    """Replay a quilt in the order of its keys. It must begin with `start`, wherever that lies."""
    table: Quilt = {}
    turns = list(quilt.items())
    where = {tile: cell for cell, tile in turns[: len(start)]}
    if set(where) != set(start.values()):
        return "It does not begin with the tiles that are laid."
    if len({(where[tile][0] - row, where[tile][1] - column) for (row, column), tile in start.items()}) > 1:
        return "It moves a tile that is laid."
    piles = [list(stack) for stack in stacks or []]
    for cell, tile in turns:
        if piles and piles[tile.colour].pop(0) != tile:
            return f"{tile} is not face up at its turn."
        if table and not any(
            stitchable(tile, table[at], tiles, rules) for at in _touching(cell, table, rules)
        ):
            return f"{tile} has no stitch at its turn."
        table[cell] = tile
    return None


def _named(cell: Cell, quilt: Quilt) -> str:
    return f"{quilt[cell]} (row {cell[0] + 1}, column {cell[1] + 1})"


def _tile_fault(quilt: Quilt, tiles: TileSet) -> str | None:
    wanted, used = dict.fromkeys(tiles), Counter(quilt.values())
    for cell, tile in sorted(quilt.items()):
        if tile not in wanted:
            return f"{_named(cell, quilt)} is not in the set of {tiles}."
        if used[tile] > 1:
            return f"{_named(cell, quilt)} is used {used[tile]} times, but the set holds each tile once."
    missing = [str(tile) for tile in wanted if tile not in used]
    if missing:
        more = f" and {len(missing) - 6} more" if len(missing) > 6 else ""
        return f"A win uses every tile of the set, but the quilt lacks {', '.join(missing[:6])}{more}."
    return None


def _touching(cell: Cell, quilt: Quilt, rules: Rules) -> list[Cell]:
    steps = EDGES + CORNERS if rules.corners else EDGES
    return [other for down, across in steps if (other := (cell[0] + down, cell[1] + across)) in quilt]


def stitchable(a: Tile, b: Tile, tiles: TileSet, rules: Rules) -> bool:
    if a.colour == b.colour or a.pip == b.pip:
        return False
    return abs(a.pip - b.pip) == 1 or (rules.wrap and {a.pip, b.pip} == {tiles.pips[0], tiles.pips[-1]})


def _touching_fault(quilt: Quilt, tiles: TileSet, rules: Rules) -> str | None:
    if rules.neighbours == "all":
        for cell in sorted(quilt):
            for other in _touching(cell, quilt, rules):
                if not stitchable(quilt[cell], quilt[other], tiles, rules):
                    return (
                        f"{_named(cell, quilt)} touches {_named(other, quilt)} but cannot be stitched to it."
                    )
    return None


def _stitch_from(start: Cell, quilt: Quilt, tiles: TileSet, rules: Rules) -> list[Cell]:
    """All that can be stitched on from `start`, always taking the first playable cell in reading order."""
    order, playable, unseen = [], [start], quilt.keys() - {start}
    steps = EDGES + CORNERS if rules.corners else EDGES
    while playable:
        row, column = cell = heapq.heappop(playable)
        order.append(cell)
        for down, across in steps:
            other = row + down, column + across
            if other in unseen and stitchable(quilt[cell], quilt[other], tiles, rules):
                unseen.remove(other)
                heapq.heappush(playable, other)
    return order


def _pieces_fault(quilt: Quilt, tiles: TileSet, rules: Rules) -> str:
    pieces, left = [], set(quilt)
    while left:
        pieces.append(_stitch_from(min(left), quilt, tiles, rules))
        left -= set(pieces[-1])
    smallest = min(pieces, key=len)
    return (
        f"The quilt falls into {len(pieces)} pieces with no stitch between them. "
        f"The smallest holds {_named(smallest[0], quilt)}."
    )
