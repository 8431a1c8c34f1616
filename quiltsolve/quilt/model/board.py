"""The geometry of a rectangle of cells."""

import math
from enum import Enum
from typing import NamedTuple

from quiltsolve.quilt.model.readings import Rules, touching_steps

Cell = tuple[int, int]
Pair = tuple[Cell, Cell]


class Lines(Enum):
    """A family of lines. The value is what one of them is called."""

    ROWS = "row"
    COLUMNS = "column"
    DIAGONALS = "long diagonal"
    BOXES = "box"

    @property
    def plural(self) -> str:
        """The name that people type."""
        return self.name.lower()


class Board(NamedTuple):
    rows: int
    columns: int

    def __str__(self) -> str:
        return f"{self.rows}x{self.columns}"

    @property
    def is_strip(self) -> bool:
        return min(self) == 1

    def fits_in(self, other: "Board") -> bool:
        return self.rows <= other.rows and self.columns <= other.columns

    @property
    def sudoku_box(self) -> "Board":
        """On a square, the squarest box with as many cells as a row, and no taller than it is wide."""
        height = max(rows for rows in range(1, math.isqrt(self.rows) + 1) if self.rows % rows == 0)
        return Board(height, self.rows // height)

    def cells(self) -> list[Cell]:
        return [(row, column) for row in range(self.rows) for column in range(self.columns)]

    def lines(self, family: Lines) -> list[list[Cell]]:
        """Only a square has diagonals and boxes."""
        rows, columns = range(self.rows), range(self.columns)
        if family is Lines.ROWS:
            return [[(row, column) for column in columns] for row in rows]
        if family is Lines.COLUMNS:
            return [[(row, column) for row in rows] for column in columns]
        if family is Lines.DIAGONALS:
            return [list(zip(rows, way, strict=True)) for way in (columns, columns[::-1])]
        box = self.sudoku_box
        return [
            [(top + row, left + column) for row, column in box.cells()]
            for top in rows[:: box.rows]
            for left in columns[:: box.columns]
        ]

    def touching_pairs(self, rules: Rules) -> list[Pair]:
        return [
            ((row, column), (row + down, column + across))
            for row, column in self.cells()
            for down, across in touching_steps(rules)
            if row + down < self.rows and 0 <= column + across < self.columns
        ]


def shade(cell: Cell) -> int:
    """The cell's shade on a checkerboard: 0 like the top left cell, or 1."""
    return sum(cell) % 2


def find_holes(board: Board, gaps: frozenset[Cell]) -> list[list[Cell]]:
    """The groups of gaps, joined along edges or at corners, that do not reach the board's rim."""
    left, holes = set(gaps), []
    while left:
        group = [left.pop()]
        for row, column in group:
            beside = left & {(row + down, column + across) for down in (-1, 0, 1) for across in (-1, 0, 1)}
            left -= beside
            group += beside
        if all(0 < row < board.rows - 1 and 0 < column < board.columns - 1 for row, column in group):
            holes.append(group)
    return holes


def count_holes(board: Board, gaps: frozenset[Cell]) -> int:
    return len(find_holes(board, gaps))


def boards_of(cells: int) -> list[Board]:
    """Every rectangle of that size: the squarest first, and a wide one before a tall one."""
    boards = (Board(rows, cells // rows) for rows in range(1, cells + 1) if cells % rows == 0)
    return sorted(boards, key=lambda board: (max(board), board.rows))
