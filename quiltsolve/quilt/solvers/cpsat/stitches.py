"""Search with CP-SAT for a quilt that has at least so many stitches."""

from dataclasses import replace

from ortools.sat.python import cp_model

from quiltsolve.quilt.model.board import count_holes
from quiltsolve.quilt.model.problem import Problem, Quilt
from quiltsolve.quilt.solvers.cpsat.model import QuiltModel
from quiltsolve.quilt.solvers.cpsat.solver import read_layer, read_quilt
from quiltsolve.runtime.cpsat import solve
from quiltsolve.runtime.limit import Limit

_LEAST_EFFORT = 0.02  # charged for each shape that is tried


def search(problem: Problem, stitches: int, limit: Limit, seed: int, effort: float) -> Quilt | None:
    """Such a quilt, or None if none exists. Raises `TooHard` if a model needs more than `effort`.

    Colours can only lose stitches, so it first finds a shape whose pips alone would have enough.
    """
    pips_only = _model(problem, stitches, limit, with_colours=False)
    while solver := solve(pips_only.model, limit, seed, effort):
        covered = read_layer(solver, pips_only.pips).keys()
        shaped = replace(problem, gaps=frozenset(problem.board.cells() - covered))
        if count_holes(problem.board, shaped.gaps) >= problem.holes:
            whole = _model(shaped, stitches, limit, with_colours=True)
            if found := solve(whole.model, limit, seed, effort):
                return read_quilt(found, whole)
        if not problem.spare:
            break
        pips_only.model.add_bool_or([pips_only.gaps[cell] for cell in covered])  # another shape
        effort -= max(solver.deterministic_time, _LEAST_EFFORT)
    return None


def _model(problem: Problem, stitches: int, limit: Limit, with_colours: bool) -> QuiltModel:
    quilt = QuiltModel(problem, limit)
    quilt.add_pips()
    if with_colours:
        quilt.add_colours()
    quilt.stitch_together()
    counted: list[cp_model.IntVar] = []
    for pair in problem.touching_pairs():
        limit.check()
        counted.append(quilt.new_stitch(pair))
    quilt.model.add(cp_model.LinearExpr.sum(counted) >= stitches)
    return quilt
