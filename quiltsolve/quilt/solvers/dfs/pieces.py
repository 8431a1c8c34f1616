"""A whole search of a board, cut into independent pieces, of which only one of each symmetry class is run.

A piece fixes the values along the board's first line. The search then goes on line by line: a part of the
quilt that is cut off shows as soon as the next line closes it in, while choosing the most constrained cell
leaves it a way out until the grid is nearly full. On large sudokus that saves nine nodes in ten.
"""

from typing import NamedTuple

from quiltsolve.quilt.model.board import Cell
from quiltsolve.quilt.model.problem import Problem
from quiltsolve.quilt.solvers.dfs import tree
from quiltsolve.quilt.solvers.dfs.search import NO_LIMIT, Search, Style
from quiltsolve.quilt.solvers.dfs.symmetry import CellMap, renumberings, turns_and_mirrors

_MOST_STARTS = 2_500
_NODES_A_START = 4


class Piece(NamedTuple):
    values: dict[Cell, int]
    weight: int  # how many pieces it stands for, itself included


def line_by_line(problem: Problem) -> Style:
    """Across the short side, so that few cells are exposed at any time."""
    return "rows" if problem.board.columns <= problem.board.rows else "columns"


def pieces_of(search: Search, problem: Problem, turns: list[CellMap] | None = None) -> list[Piece]:
    """They fix as much of the first line, from its middle outwards, as keeps their number down.

    turns: the symmetries of the cells to use, by default all.
    """
    axis = int(line_by_line(problem) == "columns")
    first = min(cell[axis] for cell in problem.cells)
    line = [cell for cell in problem.cells if cell[axis] == first]
    cells: list[Cell] = []
    starts: list[tuple[int, ...]] = [()]
    for margin in reversed(range((len(line) + 1) // 2)):
        wider = line[margin : len(line) - margin]
        if (found := _starts(search, wider)) is None:
            break
        cells, starts = wider, found
    orders = [
        [cells.index(turn[cell]) for cell in cells]
        for turn in turns or turns_and_mirrors(problem)
        if {turn[cell] for cell in cells} == set(cells)
    ]
    images, pieces = renumberings(problem), []
    for start in starts:
        # If propagation has struck out the first of a class, none of that class has a solution.
        alike = {tuple(image[start[at]] for at in order) for order in orders for image in images}
        if start == min(alike):
            pieces.append(Piece(dict(zip(cells, start, strict=True)), len(alike)))
    return pieces


def _starts(search: Search, cells: list[Cell]) -> list[tuple[int, ...]] | None:
    """Each way to fill these cells that propagation allows, or None if there are too many."""
    search.restart_on(cells)
    found: list[tuple[int, ...]] = []
    while (status := search.run(_MOST_STARTS * _NODES_A_START)) == tree.FOUND and len(found) < _MOST_STARTS:
        found.append(search.values_in(cells))
    search.restart("fewest", NO_LIMIT)
    return found if status == tree.EXHAUSTED else None
