"""What makes a win in Psychedelic Quilt.

Two tiles that touch are *stitched* if they differ in colour and are one pip apart. The first tile is free,
and each later one needs a stitch to the quilt. A win uses every tile. So some deal allows a layout exactly if
its stitches connect it. On a known deal, each tile must also be on top of its colour's stack at its turn.
"""

import heapq
from collections import Counter
from collections.abc import Sequence
from typing import Any, NamedTuple

from quiltsolve.quilt.proof.checkers.goal_checker import Finished
from quiltsolve.quilt.proof.checkers.outline import Cell, around
from quiltsolve.quilt.proof.checkers.question import Question

Quilt = dict[Cell, Any]


def one_apart(a: int, b: int, tiles: Any, rules: Any) -> bool:
    return abs(a - b) == 1 or (rules.wrap and a != b and {a, b} == {tiles.pips[0], tiles.pips[-1]})


def stitchable(a: Any, b: Any, tiles: Any, rules: Any) -> bool:
    return a.colour != b.colour and one_apart(a.pip, b.pip, tiles, rules)


class Examined(NamedTuple):
    """The first fault, or else an order in which the tiles can be stitched."""

    fault: str | None
    order: list[Cell]


def examine(quilt: Quilt, tiles: Any, rules: Any) -> Examined:
    """Is the quilt a win?"""
    fault = _tile_fault(quilt, tiles) or _touching_fault(quilt, tiles, rules)
    if fault:
        return Examined(fault, [])
    order = _stitch_from(min(quilt), quilt, tiles, rules)
    if len(order) < len(quilt):
        return Examined(_pieces_fault(quilt, tiles, rules), [])
    return Examined(None, order)


def examine_answer(question: Question, quilt: Quilt) -> Examined:
    """Is the quilt a win that answers the question? With a start or a deal, it must be in the order laid."""
    tiles, rules, outline = question.tiles, question.rules, question.outline
    found = examine(quilt, tiles, rules)
    if found.fault:
        return found
    placed = quilt
    if outline and list(quilt) != outline.cells:  # pins and chosen groups name its cells, so move it there
        top, left = map(min, zip(*quilt, strict=True))
        down, across = outline.rows[0] - top, outline.columns[0] - left
        placed = {(row + down, column + across): tile for (row, column), tile in quilt.items()}
        if placed.keys() != set(outline.cells):
            shape = "has another outline than the pattern" if outline.gaps else f"is no {outline} rectangle"
            return Examined(f"Its layout wins, but {shape}.", [])
    finished = Finished(placed, rules.corners, outline)
    if missing := dict.fromkeys(goal.name for goal in question.goals if not finished.meets(goal)):
        return Examined(f"Its layout wins, but does not earn {', '.join(missing)}.", [])
    if not (question.start or question.stacks):
        return found
    fault = play_fault(quilt, question.start, question.stacks, tiles, rules)
    return Examined(fault, [] if fault else list(quilt))


def play_fault(
    quilt: Quilt, start: Quilt, stacks: Sequence[Sequence[Any]] | None, tiles: Any, rules: Any
) -> str | None:
    """Replay a quilt in the order of its keys. It must begin with `start`, wherever that lies."""
    table: Quilt = {}
    turns = list(quilt.items())
    where = {tile: cell for cell, tile in turns[: len(start)]}
    if set(where) != set(start.values()):
        return "It does not begin with the tiles that are laid."
    if len({(where[tile][0] - row, where[tile][1] - column) for (row, column), tile in start.items()}) > 1:
        return "It moves a tile that is laid."
    piles = {stack[0].colour: list(stack) for stack in stacks or []}
    for cell, tile in turns:
        if piles and piles[tile.colour].pop(0) != tile:
            return f"{tile} is not face up at its turn."
        beside = (table[at] for at in around(cell, rules.corners) if at in table)
        if table and not any(stitchable(tile, other, tiles, rules) for other in beside):
            return f"{tile} has no stitch at its turn."
        table[cell] = tile
    return None


def _named(cell: Cell, quilt: Quilt) -> str:
    return f"{quilt[cell]} (row {cell[0] + 1}, column {cell[1] + 1})"


def _tile_fault(quilt: Quilt, tiles: Any) -> str | None:
    wanted, used = dict.fromkeys(tiles), Counter(quilt.values())
    if len(quilt) == len(wanted) and used.keys() == wanted.keys():
        return None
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


def _touching_fault(quilt: Quilt, tiles: Any, rules: Any) -> str | None:
    if rules.neighbours == "all":
        for cell in sorted(quilt):
            for other in around(cell, rules.corners):
                if (
                    cell < other
                    and other in quilt
                    and not stitchable(quilt[cell], quilt[other], tiles, rules)
                ):
                    return (
                        f"{_named(cell, quilt)} touches {_named(other, quilt)} but cannot be stitched to it."
                    )
    return None


def _stitch_from(start: Cell, quilt: Quilt, tiles: Any, rules: Any) -> list[Cell]:
    """All that can be stitched on from `start`, always taking the first playable cell in reading order."""
    order, playable, unseen = [], [start], quilt.keys() - {start}
    while playable:
        cell = heapq.heappop(playable)
        order.append(cell)
        for other in unseen.intersection(around(cell, rules.corners)):
            if stitchable(quilt[cell], quilt[other], tiles, rules):
                unseen.remove(other)
                heapq.heappush(playable, other)
    return order


def _pieces_fault(quilt: Quilt, tiles: Any, rules: Any) -> str:
    parts, left = [], set(quilt)
    while left:
        parts.append(_stitch_from(min(left), quilt, tiles, rules))
        left -= set(parts[-1])
    smallest = min(parts, key=len)
    return (
        f"The quilt falls into {len(parts)} pieces with no stitch between them. "
        f"The smallest holds {_named(smallest[0], quilt)}."
    )
