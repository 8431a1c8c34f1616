"""The parity argument for equal totals in both rows and columns. It holds for any shape in a bounding box.

Where the odd pips fill one shade of a checkerboard, they lie on two of the four *sub-lattices* that every
other row and every other column make. Counting those by rows and by columns must agree.
"""

from quiltsolve.quilt.model.board import Board, Lines
from quiltsolve.quilt.model.problem import Problem
from quiltsolve.quilt.proof.finding import Refutation
from quiltsolve.quilt.proof.outlines import CHECKERBOARD

_COUNTING = (
    "Add up every other row from the top, and then the columns that cross those rows on the shade of the "
    "even pips. That counts each odd tile once, and each even tile twice or not at all. So the sum must "
    "differ from the total of the odd pips by a multiple of 4."
)


def _applies(problem: Problem) -> bool:
    both_ways = {Lines.ROWS, Lines.COLUMNS} <= set(problem.equal_totals)
    return both_ways and problem.parity_follows_shade and problem.totals_divide and not problem.board.is_strip


def _odd_total(problem: Problem) -> int:
    return problem.tiles.colours * sum(pip for pip in problem.tiles.pips if pip % 2)


def _sums(problem: Problem, box: Board) -> list[int]:
    """What the counting comes to if the odd pips have the shade of the top left cell, and if the other."""
    row_total, column_total = problem.pip_total // box.rows, problem.pip_total // box.columns
    rows = (box.rows + 1) // 2 * row_total
    return [rows + box.columns // 2 * column_total, rows + (box.columns + 1) // 2 * column_total]


def _shades(problem: Problem, box: Board) -> list[int]:
    return [shade for shade, got in enumerate(_sums(problem, box)) if (got - _odd_total(problem)) % 4 == 0]


def shades_for_odd_pips(problem: Problem) -> list[int]:
    """Those shades of the problem's board that this argument leaves to the odd pips."""
    if not _applies(problem):
        return [0, 1]
    (top, left), box = problem.frame
    return sorted((shade + top + left) % 2 for shade in _shades(problem, box))


def lattice(problem: Problem) -> Refutation | None:
    """Neither shade of the board will do for the odd pips."""
    if shades_for_odd_pips(problem):
        return None
    _, box = problem.frame
    sums = _sums(problem, box)
    reason = (
        f"{CHECKERBOARD} {_COUNTING} But each row has {problem.pip_total // box.rows} pips and each column "
        f"{problem.pip_total // box.columns}, so the sum is {' or '.join(map(str, sorted(set(sums))))}, "
        f"and the odd pips total {_odd_total(problem)}."
    )
    marked = [cell for row in problem.groups(Lines.ROWS)[::2] for cell in row]
    return Refutation("lattice", reason, board=problem.board, marked=marked)
