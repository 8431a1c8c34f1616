"""`possible` with `maximise` or `minimise`: the best layout, its value and a proven bound."""

from dataclasses import replace

from quiltsolve.errors import InputError
from quiltsolve.files.values import choose
from quiltsolve.quilt.ask.answers.answer import Answer
from quiltsolve.quilt.ask.answers.answering import answer_from
from quiltsolve.quilt.ask.answers.reasons import explain, listed
from quiltsolve.quilt.model.problem import Problem
from quiltsolve.quilt.proof.finding import Finding
from quiltsolve.quilt.solvers.objectives import LeastArea, MostHoles, MostStitches, Objective
from quiltsolve.runtime.limit import Limit

MAX_TILES = 200  # each of the bounding boxes gets a bound, and they grow with the square of this

_TO_MAXIMISE: dict[str, Objective] = {
    objective.name: objective for objective in (MostHoles(), MostStitches())
}
_TO_MINIMISE: dict[str, Objective] = {objective.name: objective for objective in (LeastArea(),)}
_UNITS = {"holes": ("hole", "holes"), "stitches": ("stitch", "stitches"), "area": ("cell", "cells")}


def read_objective(maximise: object, minimise: object, problem: Problem, method: str) -> Objective | None:
    """What a user's arguments ask to optimise, if anything."""
    if maximise is not None and minimise is not None:
        raise InputError("give one thing to maximise or to minimise, not both")
    if maximise is not None:
        objective = _TO_MAXIMISE[choose(maximise, _TO_MAXIMISE, "thing to maximise")]
    elif minimise is not None:
        objective = _TO_MINIMISE[choose(minimise, _TO_MINIMISE, "thing to minimise")]
    else:
        return None
    asked = f"{'maximising' if objective.sign > 0 else 'minimising'} {objective.name}"
    if problem.is_under_way:
        raise InputError(f"{asked} does not work with {'a deal' if problem.stacks else 'a quilt under way'}")
    if len(problem.tiles) > MAX_TILES:
        raise InputError(f"{asked} takes up to {MAX_TILES} tiles, and the set has {len(problem.tiles):,}")
    if method not in ("auto", *(turn.solver for turn in objective.schedule)):
        raise InputError(f"{asked} needs the method auto or {objective.schedule[-1].solver}, not {method}")
    return objective


def best_answer(
    problem: Problem, objective: Objective, first: Finding, method: str, limit: Limit, seed: int
) -> Answer:
    """`first` holds some quilt that answers the problem."""
    from quiltsolve.quilt.solvers.optimiser import optimise  # numpy is slow to load

    finding, score, ceiling, boxes = optimise(problem, objective, first, method, limit, seed)
    value, bound = objective.sign * score, objective.sign * ceiling
    one, many = _UNITS[objective.name]
    has = (
        f"{'It has' if objective.sign > 0 else 'Its bounding box has'} {value} {one if value == 1 else many}"
    )
    if value == bound:
        proof = f"which is proven the {'most' if objective.sign > 0 else 'fewest'}."
    else:
        ended = "was stopped" if limit.stopped else "ran out of time"
        beyond = "more" if objective.sign > 0 else "fewer"
        proof = f"the best found before the search {ended}; {beyond} than {bound} is proven impossible."
        proof += f" Still open: a better quilt that spans {listed(boxes)}." * problem.is_free
    reason = f"{has}, {proof} {explain(problem, finding, limit)}"
    return replace(answer_from(problem, finding, limit, reason), value=value, bound=bound)
