"""Search with CaDiCaL. It proposes grids of pips, and learns of each why it is no win."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

from pysat.solvers import Cadical195

from quiltsolve.quilt.model.board import Cell, count_holes
from quiltsolve.quilt.model.goals.constraints import ColoursApart, Stitches
from quiltsolve.quilt.model.goals.primitives import Stitched
from quiltsolve.quilt.model.problem import Problem, Quilt
from quiltsolve.quilt.solvers.dfs.colouring import coloured
from quiltsolve.quilt.solvers.sat.formula import PipFormula
from quiltsolve.runtime.limit import Limit, TooHard

_CONFLICTS_AN_EFFORT = 4_000
_CONFLICTS_A_SLICE = 1_000  # between looks at the clock, since nothing can interrupt CaDiCaL
_CONFLICTS_A_GRID = 50  # charged for each one that it proposes
_CONFLICTS_A_COLOURING = 500
_COLOURING_EFFORT = 8


def search(problem: Problem, limit: Limit, seed: int, effort: float) -> Quilt | None:
    """A winning quilt, or None if none exists. Raises `TooHard` if `effort` settles neither."""
    formula, left = PipFormula(problem), effort * _CONFLICTS_AN_EFFORT
    # In the main thread, PySAT would take Ctrl-C for itself.
    with Cadical195(bootstrap_with=formula.clauses) as solver, ThreadPoolExecutor(1) as aside:
        while solver.accum_stats()["conflicts"] < left:
            limit.check()
            solver.conf_budget(_CONFLICTS_A_SLICE)
            if (satisfied := aside.submit(solver.solve_limited).result()) is None:
                continue
            if not satisfied:
                return None
            true = set(solver.get_model())
            pips = {
                cell: pip for cell in formula.pips for pip, by in formula.pips[cell].items() if by in true
            }
            left -= _CONFLICTS_A_GRID
            if not (lessons := _lessons(problem, formula, pips)):
                if quilt := _with_colours(problem, pips, limit, seed):
                    return quilt
                lessons, left = (
                    [[-formula.pips[cell][pip] for cell, pip in pips.items()]],
                    left - _CONFLICTS_A_COLOURING,
                )
            solver.append_formula(lessons)
    raise TooHard


def _lessons(problem: Problem, formula: PipFormula, pips: dict[Cell, int]) -> list[list[int]]:
    """Clauses that hold for every win but not for these pips, if they fall apart or lack holes."""
    left, clauses = set(pips), []
    while left:
        piece = [min(left)]
        left.remove(piece[0])
        for cell in piece:
            partners = problem.stitchable[pips[cell]]
            joined = [other for other in formula.stitches[cell] if other in left and pips[other] in partners]
            left.difference_update(joined)
            piece += joined
        if len(piece) < len(pips):
            ways_out = formula.ways_out(set(piece))
            clauses += [[-formula.covered[cell], *ways_out] for cell in {piece[0], piece[-1]}]
    if count_holes(problem.board, frozenset(problem.board.cells()).difference(pips)) < problem.holes:
        clauses.append([-formula.covered[cell] for cell in pips])
    return clauses


def _with_colours(problem: Problem, pips: dict[Cell, int], limit: Limit, seed: int) -> Quilt | None:
    """None only if no colours make these pips a win."""
    if not problem.has(Stitched):
        return coloured(problem, pips, limit, seed, _COLOURING_EFFORT)
    # The DFS cannot count stitches, but none is lost if touching tiles differ in colour.
    goals = [goal for goal in problem.goals if not isinstance(goal, Stitches)]
    if quilt := coloured(
        replace(problem, goals=(*goals, ColoursApart())), pips, limit, seed, _COLOURING_EFFORT
    ):
        return quilt
    raise TooHard
