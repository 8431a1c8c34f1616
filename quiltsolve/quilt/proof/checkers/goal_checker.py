"""The plain checker of goals: each achievement and condition, said once more as simply as possible.

It shares no logic with the constraints' lowering or with the solvers, so that a mistake there cannot hide.
"""

from collections.abc import Callable
from functools import cached_property
from typing import Any

from quiltsolve.quilt.model.tiles import Tile

Cell = tuple[int, int]
Line = list[Tile]

EDGES = [(-1, 0), (0, -1), (0, 1), (1, 0)]
CORNERS = [(-1, -1), (-1, 1), (1, -1), (1, 1)]


class Finished:
    """A winning quilt, as its goals see it."""

    def __init__(self, quilt: dict[Cell, Tile], corners: bool) -> None:
        self.quilt, self.corners = quilt, corners
        self.rows_at = sorted({row for row, _ in quilt})
        self.columns_at = sorted({column for _, column in quilt})
        self.is_rectangle = len(quilt) == len(self.rows_at) * len(self.columns_at)
        colours = {tile.colour for tile in quilt.values()}
        self.is_square = self.is_rectangle and len(self.rows_at) == len(self.columns_at) == len(colours)

    def _tiles(self, groups: Any) -> list[Line]:
        lines = ([self.quilt[cell] for cell in group if cell in self.quilt] for group in groups)
        return [line for line in lines if line]

    @cached_property
    def rows(self) -> list[Line]:
        return self._tiles([(row, column) for column in self.columns_at] for row in self.rows_at)

    @cached_property
    def columns(self) -> list[Line]:
        return self._tiles([(row, column) for row in self.rows_at] for column in self.columns_at)

    @property
    def diagonals(self) -> list[Line]:
        ways = (self.columns_at, self.columns_at[::-1])
        return self._tiles(zip(self.rows_at, way, strict=True) for way in ways)

    @property
    def boxes(self) -> list[Line]:
        side = len(self.rows_at)
        width = min(width for width in range(1, side + 1) if side % width == 0 and width * width >= side)
        boxes: dict[Cell, list[Cell]] = {}
        for down, row in enumerate(self.rows_at):
            for across, column in enumerate(self.columns_at):
                boxes.setdefault((down // (side // width), across // width), []).append((row, column))
        return self._tiles(boxes.values())

    def families(self, condition: Any) -> list[list[Line]]:
        """The lines of each kind that a condition names."""
        return [
            self._tiles(family) if isinstance(family, tuple) else getattr(self, family.name.lower())
            for family in condition.lines
        ]

    def lines(self, condition: Any) -> list[Line]:
        return [line for family in self.families(condition) for line in family]

    @cached_property
    def holes(self) -> int:
        """Count the groups of empty cells within a margin round the quilt; one group is the outside."""
        empty = {
            (row, column)
            for row in range(self.rows_at[0] - 1, self.rows_at[-1] + 2)
            for column in range(self.columns_at[0] - 1, self.columns_at[-1] + 2)
        } - set(self.quilt)
        groups = 0
        while empty:
            groups += 1
            reached = [empty.pop()]
            while reached:
                row, column = reached.pop()
                for down, across in EDGES + CORNERS:
                    if (other := (row + down, column + across)) in empty:
                        empty.remove(other)
                        reached.append(other)
        return groups - 1


def _no_pip_twice(lines: list[Line]) -> bool:
    return all(len({tile.pip for tile in line}) == len(line) for line in lines)


def _no_colour_twice(lines: list[Line]) -> bool:
    return all(len({tile.colour for tile in line}) == len(line) for line in lines)


def _one_total(lines: list[Line]) -> bool:
    return len({sum(tile.pip for tile in line) for line in lines}) <= 1


def _alternate(lines: list[Line]) -> bool:
    rows = ([tile.colour for tile in line] for line in lines if len(line) > 1)
    return all(colours[0] != colours[1] and colours[2:] == colours[:-2] for colours in rows)


def _is_latin(win: Finished) -> bool:
    return win.is_square and _no_pip_twice(win.rows + win.columns)


# The 13 achievements. Whether a square has the right size is for the caller to say.
ACHIEVED: dict[str, Callable[[Finished], bool]] = {
    "rectangle": lambda win: win.is_rectangle,
    "magic-rows": lambda win: _one_total(win.rows),
    "magic-columns": lambda win: _one_total(win.columns),
    "magic-rectangle": lambda win: win.is_rectangle and _one_total(win.rows) and _one_total(win.columns),
    "small-square": lambda win: win.is_square,
    "baby-sudoku": _is_latin,
    "magic-sudoku": lambda win: _is_latin(win) and _no_pip_twice(win.diagonals),
    "large-square": lambda win: win.is_square,
    "sudoku": _is_latin,
    "mind-wrecking-sudoku": lambda win: _is_latin(win) and _no_pip_twice(win.diagonals),
    "candy-striped": lambda win: _alternate(win.rows),
    "donut": lambda win: win.holes >= 1,
    "ghost": lambda win: win.holes >= 2,
}
SIDES = {
    **dict.fromkeys(["small-square", "baby-sudoku", "magic-sudoku"], 5),
    **dict.fromkeys(["large-square", "sudoku", "mind-wrecking-sudoku"], 6),
}


def _equal_totals(win: Finished, condition: Any) -> bool:
    if "diagonals" in condition.name:  # as in a magic square; they go with the first other kind of line
        others = [family for family in condition.lines if family.name != "DIAGONALS"]
        if not _one_total(win.diagonals + (getattr(win, others[0].name.lower()) if others else [])):
            return False
    return all(map(_one_total, win.families(condition)))


def _colours_apart(win: Finished, condition: Any) -> bool:
    for (row, column), tile in win.quilt.items():
        for down, across in EDGES + CORNERS if win.corners else EDGES:
            other = win.quilt.get((row + down, column + across))
            if other is not None and other.colour == tile.colour:
                return False
    return True


def _symmetric(win: Finished, condition: Any) -> bool:
    rows, columns = win.rows_at[0] + win.rows_at[-1], win.columns_at[0] + win.columns_at[-1]
    if condition.by == "mirror":
        return all((row, columns - column) in win.quilt for row, column in win.quilt)
    return all((rows - row, columns - column) in win.quilt for row, column in win.quilt)


def _pinned(win: Finished, pin: Any) -> bool:
    tile = win.quilt.get(pin.cell)
    return tile is not None and pin.colour in (None, tile.colour) and pin.pip in (None, tile.pip)


# Each kind of constraint.
HOLDS: dict[str, Callable[[Finished, Any], bool]] = {
    "distinct-pips": lambda win, condition: _no_pip_twice(win.lines(condition)),
    "distinct-colours": lambda win, condition: _no_colour_twice(win.lines(condition)),
    "equal-totals": _equal_totals,
    "striped": lambda win, condition: _alternate(win.lines(condition)),
    "holes": lambda win, condition: win.holes >= condition.at_least,
    "colours-apart": _colours_apart,
    "symmetric": _symmetric,
    "full": lambda win, full: win.is_square if full.square else win.is_rectangle,
    "within": lambda win, within: len(win.rows_at) <= within.box[0] and len(win.columns_at) <= within.box[1],
    "pin": _pinned,
    "pip-among": lambda win, among: win.quilt[among.cell].pip in among.pips,
}
