"""Which bounding boxes suit the beam."""

import math
from collections.abc import Iterator

from quiltsolve.quilt.model.board import Board, Lines
from quiltsolve.quilt.model.goals.primitives import Symmetry
from quiltsolve.quilt.model.problem import Problem
from quiltsolve.quilt.proof.ceilings import can_span
from quiltsolve.quilt.solvers.presolve import refute_board

_WIDTHS = range(3, 11)
_BEST_WIDTH = 6
_MOST_CELLS_A_TILE = 4


def awkwardness(problem: Problem, board: Board) -> float:
    """Lower for a box that is narrow, and leaves as much room as the beam needs in this reading."""
    rules = problem.rules
    fullness = 0.75 if rules.neighbours == "one" else 0.37 if rules.corners else 0.66
    cost = 3 * abs(math.log(len(problem.tiles) / (board.rows * board.columns) / fullness))
    too_wide = min(board) - _BEST_WIDTH
    cost += 0.1 * (too_wide if too_wide > 0 else too_wide**2)
    if (
        problem.stitches_flip_parity and not rules.corners and sum(board) % 2
    ):  # a half turn would change the shades
        cost += 1
    across = Lines.ROWS if board.columns <= board.rows else Lines.COLUMNS
    if problem.striped and across not in problem.striped:  # long stripes are hard to colour
        cost += 2
    return cost


def narrow_boxes(problem: Problem) -> Iterator[Problem]:
    """Boxes for a problem of free shape, the most promising first."""
    size, boards = len(problem.tiles), []
    for width in _WIDTHS:
        for length in range(max(width, size // width + 1), _MOST_CELLS_A_TILE * size // width + 1):
            boards.append(Board(length, width))
            if length != width and not problem.keeps(Symmetry.TRANSPOSE):
                boards.append(Board(width, length))
    boards.sort(key=lambda board: awkwardness(problem, board))
    boxes = (problem.on(board) for board in boards if board.fits_in(problem.within or board))
    return (
        box for box in boxes if can_span(problem, box.board) and box.totals_divide and not refute_board(box)
    )
