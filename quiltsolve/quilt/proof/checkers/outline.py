"""The cells of a quilt: their lines, their holes, and which of them touch."""

from collections.abc import Callable, Collection, Iterable
from functools import cached_property, lru_cache
from itertools import product
from typing import Any

Cell = tuple[int, int]  # row and column
Line = list[Cell]

EDGES = [(-1, 0), (0, -1), (0, 1), (1, 0)]
CORNERS = [(-1, -1), (-1, 1), (1, -1), (1, 1)]


@lru_cache(maxsize=4096)  # a listing checks thousands of quilts on the same cells
def around(cell: Cell, corners: bool) -> tuple[Cell, ...]:
    row, column = cell
    return tuple((row + down, column + across) for down, across in (EDGES + CORNERS if corners else EDGES))


def pieces(items: Iterable[Any], linked: Callable[[Any], Iterable[Any]]) -> list[list[Any]]:
    """The items in groups, such that no link leads from one group to another."""
    left, groups = set(items), []
    while left:
        group = [min(left)]
        left.remove(group[0])
        for item in group:
            reached = [other for other in linked(item) if other in left]
            left.difference_update(reached)
            group += reached
        groups.append(group)
    return groups


class Outline:
    """The cells of a bounding box, less its gaps."""

    def __init__(self, rows: range, columns: range, gaps: Collection[Cell] = ()) -> None:
        self.rows, self.columns, self.gaps = rows, columns, gaps
        self.size = len(rows) * len(columns) - len(gaps)

    def __str__(self) -> str:
        return f"{len(self.rows)}x{len(self.columns)}"

    def __contains__(self, cell: Cell) -> bool:
        return cell[0] in self.rows and cell[1] in self.columns and cell not in self.gaps

    @cached_property
    def cells(self) -> list[Cell]:
        return [cell for cell in product(self.rows, self.columns) if cell not in self.gaps]

    def touching(self, corners: bool) -> list[tuple[Cell, Cell]]:
        return [(a, b) for a in self.cells for b in around(a, corners) if a < b and b in self]

    def lines(self, family: Any) -> list[Line]:
        """The lines of a named family, or groups that are given cell by cell. Gaps are skipped."""
        rows, columns = self.rows, self.columns
        if family == "rows":
            family = [[(row, column) for column in columns] for row in rows]
        elif family == "columns":
            family = [[(row, column) for row in rows] for column in columns]
        elif family == "diagonals":
            family = [list(zip(rows, way, strict=True)) for way in (columns, columns[::-1])]
        elif family == "boxes":  # as in a sudoku: the squarest with as many cells as a row, lying flat
            side = len(rows)
            wide = min(width for width in range(1, side + 1) if side % width == 0 and width * width >= side)
            high = side // wide
            family = [
                [(top + down, left + across) for down in range(high) for across in range(wide)]
                for top in rows[::high]
                for left in columns[::wide]
            ]
        covered = set(self.cells)
        return [line for group in family if (line := [cell for cell in group if cell in covered])]

    @property
    def holes(self) -> int:
        """A hole is a group of empty cells that cannot reach the outside, not even through a corner."""
        groups = pieces(self.gaps, lambda cell: around(cell, corners=True))
        return sum(
            all(r in self.rows[1:-1] and c in self.columns[1:-1] for r, c in group) for group in groups
        )

    def twin(self, cell: Cell, by: str) -> Cell:
        """Where a "mirror", which swaps left and right, or a "half-turn" takes the cell."""
        row = cell[0] if by == "mirror" else self.rows[0] + self.rows[-1] - cell[0]
        return row, self.columns[0] + self.columns[-1] - cell[1]


class Surroundings(Outline):
    """The cells that so many more tiles can reach from the box of a start, which stays where it lies."""

    def __init__(self, box: Outline, steps: int, corners: bool) -> None:
        def away(at: int, span: range) -> int:
            return max(span[0] - at, 0, at - span[-1])

        rows, columns = (range(span[0] - steps, span[-1] + steps + 1) for span in (box.rows, box.columns))
        too_far = {(r, c) for r in rows for c in columns if away(r, box.rows) + away(c, box.columns) > steps}
        super().__init__(rows, columns, () if corners else too_far)


def outline_of(cells: Collection[Cell]) -> Outline:
    rows, columns = (range(min(axis), max(axis) + 1) for axis in zip(*cells, strict=True))
    return Outline(rows, columns, set(product(rows, columns)).difference(cells))
