"""The plain checker: the rules and the 13 achievements, said once more as simply as possible.

It shares no logic with the solvers, the bitboards or the definitions, so that a mistake there cannot hide.
"""

from collections import Counter
from collections.abc import Sequence
from typing import Any, NamedTuple

from quiltsolve.quilt.model.readings import Rules
from quiltsolve.quilt.model.tiles import Tile, TileSet

Cell = tuple[int, int]
Quilt = dict[Cell, Tile]

_EDGES = [(-1, 0), (0, -1), (0, 1), (1, 0)]
_CORNERS = [(-1, -1), (-1, 1), (1, -1), (1, 1)]


class Findings(NamedTuple):
    """For a win, its stitching order and achievements. Otherwise the first fault."""

    fault: str | None
    order: list[Cell]
    achievements: list[str]


def examine(quilt: Quilt, tiles: TileSet, rules: Rules, *, any_square: bool = False) -> Findings:
    """Judge a quilt. With `any_square`, the square achievements take the size that the quilt has."""
    fault = _tile_fault(quilt, tiles) or _touching_fault(quilt, tiles, rules)
    if fault:
        return Findings(fault, [], [])
    order = _stitch_from(min(quilt), quilt, tiles, rules)
    if len(order) < len(quilt):
        return Findings(_pieces_fault(quilt, tiles, rules), [], [])
    return Findings(None, order, _earned(quilt, tiles, any_square))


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
    wanted = [Tile(colour, pip) for colour in range(tiles.colours) for pip in tiles.pips]
    used = Counter(quilt.values())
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
    steps = _EDGES + _CORNERS if rules.corners else _EDGES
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
    order, playable, seen = [], {start}, {start}
    while playable:
        cell = min(playable)
        playable.remove(cell)
        order.append(cell)
        for other in _touching(cell, quilt, rules):
            if other not in seen and stitchable(quilt[cell], quilt[other], tiles, rules):
                seen.add(other)
                playable.add(other)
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


def _earned(quilt: Quilt, tiles: TileSet, any_square: bool) -> list[str]:
    cells = sorted(quilt)
    rows = [[quilt[cell] for cell in cells if cell[0] == row] for row in sorted({r for r, _ in cells})]
    columns = [[quilt[cell] for cell in cells if cell[1] == at] for at in sorted({c for _, c in cells})]
    side = len(rows)
    rectangle = len(quilt) == len(rows) * len(columns)
    square = rectangle and side == len(columns) == tiles.colours
    latin = square and all(_no_pip_twice(line) for line in rows + columns)
    diagonal = (
        latin
        and _no_pip_twice([rows[i][i] for i in range(side)])
        and _no_pip_twice([rows[i][side - 1 - i] for i in range(side)])
    )
    small, large = any_square or side == 5, any_square or side == 6
    holes = _holes(quilt)
    earned = {
        "rectangle": rectangle,
        "magic-rows": _one_total(rows),
        "magic-columns": _one_total(columns),
        "magic-rectangle": rectangle and _one_total(rows) and _one_total(columns),
        "small-square": small and square,
        "baby-sudoku": small and latin,
        "magic-sudoku": small and diagonal,
        "large-square": large and square,
        "sudoku": large and latin,
        "mind-wrecking-sudoku": large and diagonal,
        "candy-striped": all(_alternates(row) for row in rows),
        "donut": holes >= 1,
        "ghost": holes >= 2,
    }
    return [name for name, holds in earned.items() if holds]


def meets(quilt: Quilt, goal: Any) -> bool:
    """Whether a win has all that a user's own achievement asks for."""
    cells = sorted(quilt)
    rows, columns = sorted({row for row, _ in cells}), sorted({column for _, column in cells})
    full = len(quilt) == len(rows) * len(columns)
    if (goal.rectangle and not full) or (goal.square and not (full and len(rows) == len(columns))):
        return False
    lines = {
        "ROWS": [[quilt[cell] for cell in cells if cell[0] == row] for row in rows],
        "COLUMNS": [[quilt[cell] for cell in cells if cell[1] == column] for column in columns],
    }
    if goal.square:
        lines["DIAGONALS"] = [
            [quilt[at] for at in zip(rows, way, strict=True)] for way in (columns, columns[::-1])
        ]
    return (
        _holes(quilt) >= goal.holes
        and all(_one_total(lines[family.name]) for family in goal.equal_totals)
        and all(_no_pip_twice(line) for family in goal.distinct_pips for line in lines[family.name])
        and all(_alternates(line) for family in goal.striped for line in lines[family.name])
    )


def unearned(quilt: Quilt, found: Findings, goals: Sequence[Any]) -> list[str]:
    return [
        g.name for g in goals if not (g.name in found.achievements if g._is_published else meets(quilt, g))
    ]


def _no_pip_twice(line: list[Tile]) -> bool:
    return len({tile.pip for tile in line}) == len(line)


def _one_total(lines: list[list[Tile]]) -> bool:
    return len({sum(tile.pip for tile in line) for line in lines}) == 1


def _alternates(row: list[Tile]) -> bool:
    colours = [tile.colour for tile in row]
    return len(row) == 1 or (colours[0] != colours[1] and colours[2:] == colours[:-2])


def _holes(quilt: Quilt) -> int:
    """Count the groups of empty cells within a margin round the quilt; one group is the outside."""
    rows, columns = [row for row, _ in quilt], [column for _, column in quilt]
    empty = {
        (row, column)
        for row in range(min(rows) - 1, max(rows) + 2)
        for column in range(min(columns) - 1, max(columns) + 2)
    } - set(quilt)
    groups = 0
    while empty:
        groups += 1
        reached = [empty.pop()]
        while reached:
            row, column = reached.pop()
            for down, across in _EDGES + _CORNERS:
                if (other := (row + down, column + across)) in empty:
                    empty.remove(other)
                    reached.append(other)
    return groups - 1
