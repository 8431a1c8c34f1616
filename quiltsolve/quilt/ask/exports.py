"""A question for solvers of your own: as an OR-Tools model, or as a DIMACS formula."""

import threading
from dataclasses import replace
from typing import Any

from quiltsolve.errors import InputError
from quiltsolve.files.values import flattened, read_seed
from quiltsolve.quilt.ask.answers.answer import Answer
from quiltsolve.quilt.ask.answers.answering import answer_from, extended
from quiltsolve.quilt.ask.answers.pictures import layout_for
from quiltsolve.quilt.ask.parameters import DEFAULT_SECONDS, Drawing, Goals, Size
from quiltsolve.quilt.model.board import Cell
from quiltsolve.quilt.model.goals.primitives import Trait
from quiltsolve.quilt.model.layout import Layout
from quiltsolve.quilt.model.parse import need_outline, parse_problem
from quiltsolve.quilt.model.problem import Problem, Quilt
from quiltsolve.quilt.model.readings import AS_WRITTEN, Rules
from quiltsolve.quilt.model.tiles import Tile
from quiltsolve.quilt.proof.dimacs import to_dimacs
from quiltsolve.quilt.proof.finding import Finding
from quiltsolve.quilt.proof.judge import checked_order
from quiltsolve.quilt.proof.outlines import wrong_shape
from quiltsolve.quilt.solvers.presolve import refute_board
from quiltsolve.runtime.limit import GaveUp, Limit, read_limit

MAX_MODEL_TILES = 400


class CpSatModel:
    """A question as an OR-Tools model, to which you can add constraints. It holds every winning layout.

    model: the `CpModel`.
    pip, colour: for each (row, column) that holds a tile, an integer variable. Colour A is 0.
    """

    def __init__(self, problem: Problem) -> None:
        from quiltsolve.quilt.solvers.cpsat.model import QuiltModel

        self._problem, misfit = problem, wrong_shape(problem)
        # An outline that does not suit the goals may not even have their lines.
        quilt = QuiltModel(replace(problem, goals=()) if misfit else problem, Limit())
        quilt.add_pips()
        quilt.add_colours(break_symmetry=False)
        quilt.stitch_together()
        if misfit:
            quilt.model.add_bool_or([])
        self.model = quilt.model
        self.pip: dict[Cell, Any] = quilt.as_numbers(Trait.PIP)
        self.colour: dict[Cell, Any] = quilt.as_numbers(Trait.COLOUR)

    def _quilt(self, solver: Any) -> Quilt:
        return {
            cell: Tile(solver.value(self.colour[cell]), solver.value(pip)) for cell, pip in self.pip.items()
        }

    def layout(self, solver: Any) -> Layout:
        """The checked layout in your own `CpSolver` after it has found one, or in a solution callback."""
        if not solver.response_proto.solution:
            raise InputError("the solver holds no solution; look at the status that its solve() returned")
        quilt = self._quilt(solver)
        checked_order(self._problem, quilt)
        return layout_for(self._problem, quilt)

    def solve(
        self,
        time_limit: float = DEFAULT_SECONDS,
        *,
        seed: int | None = None,
        stop: threading.Event | None = None,
    ) -> Answer:
        """Solve the model as it is now. With an objective, the reason says whether the layout is best."""
        from quiltsolve.quilt.solvers.cpsat.solver import Latest
        from quiltsolve.runtime.cpsat import solve

        problem, limit, seed = self._problem, read_limit(time_limit, stop), read_seed(seed)
        if fault := self.model.validate():
            raise InputError(f"OR-Tools refuses the model: {fault.splitlines()[0]}")
        if refutation := refute_board(problem):
            return answer_from(problem, Finding(ruled_out={problem: refutation}), limit)
        latest, proof = Latest(self._quilt), "It is proven best for the objective."
        try:
            solve(self.model, limit, seed, watcher=latest)
        except GaveUp as error:
            if not latest.quilt:
                return answer_from(problem, Finding(method="cpsat", unsettled=str(error)), limit)
            proof = "The search was cut short, so there may be a better one for the objective."
        if latest.quilt:
            answer = answer_from(problem, Finding(latest.quilt, "cpsat"), limit)
            return extended(answer, proof) if self.model.has_objective() else answer
        reason = "This rests on search alone. CP-SAT rules out every layout, with all that was added."
        answer = answer_from(problem, Finding(method="cpsat", ruled_out={problem: "cpsat"}), limit, reason)
        return replace(answer, _evidence=None)  # a certificate cannot hold what was added


def cpsat_model(
    *achievements: Goals,
    rules: Rules = AS_WRITTEN,
    tiles: str | None = None,
    shape: Size | None = None,
    pattern: Drawing | None = None,
    within: Size | None = None,
) -> CpSatModel:
    """The model of a question whose outline is known. The arguments are those of `possible`."""
    problem = parse_problem(flattened(achievements), rules, tiles, shape, pattern=pattern, within=within)
    need_outline(problem, "a CP-SAT model")
    if len(problem.tiles) > MAX_MODEL_TILES:
        message = (
            f"a CP-SAT model takes at most {MAX_MODEL_TILES} tiles, and the set has {len(problem.tiles)}"
        )
        raise InputError(message, kind="range", field="tiles")
    return CpSatModel(problem)


def dimacs(
    *achievements: Goals,
    rules: Rules = AS_WRITTEN,
    tiles: str | None = None,
    shape: Size | None = None,
    pattern: Drawing | None = None,
    within: Size | None = None,
    break_symmetry: bool = False,
) -> str:
    """A question whose outline is known, as CNF for any SAT solver. It holds every winning layout.

    break_symmetry: give the first cell the first colour, unless a pin tells colours apart. That keeps the
    verdict and every grid of pips.
    """
    problem = parse_problem(flattened(achievements), rules, tiles, shape, pattern=pattern, within=within)
    return to_dimacs(problem, break_symmetry)
