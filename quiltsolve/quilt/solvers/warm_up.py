"""A small question for each compiled search that only a hard question reaches."""

from quiltsolve.quilt.model.parse import parse_problem
from quiltsolve.quilt.model.readings import Rules
from quiltsolve.quilt.solvers.latin.counting import count_sudokus
from quiltsolve.quilt.solvers.schedule import LATIN, LOCAL, attempt
from quiltsolve.runtime.limit import Limit


def load_late_solvers() -> object:
    sudoku = parse_problem(["sudoku"], Rules(corners=True), "4x4")
    count_sudokus(sudoku, {}, [], Limit())
    return [attempt(solver, sudoku, Limit(), seed=0, level=3) for solver in (LOCAL, LATIN)]
