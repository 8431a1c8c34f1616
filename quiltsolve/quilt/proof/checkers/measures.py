"""Plain measures of a finished quilt. Like the checkers, they share no logic with the solvers."""

from quiltsolve.quilt.model.readings import Rules
from quiltsolve.quilt.model.tiles import Tile, TileSet
from quiltsolve.quilt.proof.checkers.layout_checker import stitchable
from quiltsolve.quilt.proof.checkers.outline import CORNERS, EDGES, Cell


def stitches_in(quilt: dict[Cell, Tile], tiles: TileSet, rules: Rules) -> int:
    """How many pairs of tiles touch and are stitchable."""
    ends = 0
    for (row, column), tile in quilt.items():
        for down, across in EDGES + CORNERS if rules.corners else EDGES:
            other = quilt.get((row + down, column + across))
            if other is not None and stitchable(tile, other, tiles, rules):
                ends += 1
    return ends // 2


def span_of(quilt: dict[Cell, Tile]) -> tuple[int, int]:
    """The rows and the columns of the bounding box."""
    rows, columns = zip(*quilt, strict=True)
    return max(rows) - min(rows) + 1, max(columns) - min(columns) + 1


def area_of(quilt: dict[Cell, Tile]) -> int:
    rows, columns = span_of(quilt)
    return rows * columns
