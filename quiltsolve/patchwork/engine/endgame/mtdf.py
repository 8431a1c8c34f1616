"""MTD(f): closing in on the exact value, by asking the solver again and again whether a goal is reached.

Values and goals are in half points (see `state.outcome`). Python and kernels both run these functions.
"""

from quiltsolve.native.jit import not_literal, subroutine
from quiltsolve.patchwork.engine.context import Context
from quiltsolve.patchwork.engine.endgame.solver import Question, prove
from quiltsolve.patchwork.engine.results import Bounds
from quiltsolve.patchwork.model.bag import NO_BAG
from quiltsolve.patchwork.model.state import State


@subroutine
def try_goal(context: Context, state: State, goal: int, known: Bounds) -> Bounds:
    """Add to what is known whether the mover reaches the goal, unless the limit comes first."""
    value = prove(context, Question(state, NO_BAG, NO_BAG, goal, True), not_literal(0))
    if context.worker.stopped:
        return known
    if value >= goal:
        return Bounds(value, known.high, int(context.worker.root.best_move))
    return Bounds(known.low, value, known.move)


@subroutine
def mtdf(context: Context, state: State, guess: int, known: Bounds) -> Bounds:
    """Narrow the bounds until they meet or the limit comes. Each goal is next to the last answer."""
    while known.low < known.high and not context.worker.stopped:
        goal = min(max(guess, known.low + 1), known.high)
        known = try_goal(context, state, goal, known)
        guess = known.low if known.low >= goal else known.high
    return known
