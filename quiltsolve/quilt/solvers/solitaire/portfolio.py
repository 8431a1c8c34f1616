"""Which method tries which plan for a known deal or a quilt under way, and for how long."""

import contextlib
import itertools
from collections.abc import Sequence

from quiltsolve.quilt.model.board import Board
from quiltsolve.quilt.model.play.stitches import at_origin
from quiltsolve.quilt.model.problem import Problem, Quilt
from quiltsolve.quilt.proof.finding import Finding, Refutation
from quiltsolve.quilt.solvers.solitaire.arguments import boards_for, refute_position
from quiltsolve.quilt.solvers.solitaire.plans import (
    Plan,
    exact_plans,
    is_rectangular,
    likely_plans,
    rectangle_plans,
)
from quiltsolve.runtime.limit import GaveUp, Limit, TooHard

_SPOILT = "The tiles that are laid break a rule of the goal already."
_FIRST_PLANS = 8  # in the first sweep; each sweep takes in one more
_SHORT_RUN = 100  # nodes
_NOISE = (0.3, 1.0, 0.1, 3.0)
_DFS_HEAD_START = 1_000_000  # nodes before CP-SAT's first turn


def settle_play(problem: Problem, method: str, limit: Limit, seed: int) -> Finding:
    if reason := refute_position(problem, counting=method == "auto"):
        return Finding(argument=Refutation("deal", reason, {}))
    boards = boards_for(problem, counting=method == "auto")
    solver = "cpsat" if method == "cpsat" else "dfs"
    try:
        if method == "cpsat":
            return _by_cpsat_alone(problem, boards, limit, seed)
        return _by_dfs(problem, boards, limit, seed, with_cpsat=method == "auto")
    except GaveUp as error:
        return Finding(method=solver, unsettled=str(error))


def _plans_to_try(problem: Problem, boards: Sequence[Board], exact: list[Plan]) -> list[Plan]:
    # A win of any shape is easier to lay, and to look at, if it is compact.
    tidy = [] if problem.goals else rectangle_plans(problem, boards[:2])[:4]
    return list(dict.fromkeys([*tidy, *likely_plans(problem, boards), *exact]))


def _by_dfs(problem: Problem, boards: Sequence[Board], limit: Limit, seed: int, with_cpsat: bool) -> Finding:
    """Restart with fresh noise. Run n is as long as the largest power of 4 that divides n."""
    with limit.paused():
        from quiltsolve.quilt.solvers.solitaire.kernels.open_stacks import LOST, WON
        from quiltsolve.quilt.solvers.solitaire.runner import Runner

        exact = exact_plans(problem, boards)
        plans = _plans_to_try(problem, boards, exact)
        runner = Runner(problem, boards, plans, seed)
    if runner.setting.spoilt:
        return Finding(method="dfs", argument=Refutation("start", _SPOILT, {}))
    spent, cpsat_turns = 0, 0
    for sweep in itertools.count(1):
        length = 4 ** (((sweep & -sweep).bit_length() - 1) // 2)
        early, late = plans[: _FIRST_PLANS + sweep], plans[_FIRST_PLANS + sweep :]
        loosest = [plan for plan in late if not plan.full][-1:]  # only it can prove a free shape lost
        for plan in early + loosest:
            result = runner.run(plan, _SHORT_RUN * length, _NOISE[sweep % len(_NOISE)], limit)
            if result == WON:
                return Finding(at_origin(runner.setting.quilt()), "dfs")
            if result == LOST:
                plans.remove(plan)
            spent += _SHORT_RUN * length
        if set(plans).isdisjoint(exact):
            break
        if with_cpsat and is_rectangular(problem) and spent > _DFS_HEAD_START * 4**cpsat_turns:
            if quilt := _cpsat_round(problem, plans, limit, seed, 4.0**cpsat_turns):
                return Finding(quilt, "cpsat")
            if not plans:
                return Finding(method="cpsat")
            cpsat_turns += 1
    return Finding(method="dfs")


def _cpsat_round(problem: Problem, plans: list[Plan], limit: Limit, seed: int, effort: float) -> Quilt | None:
    """Try the plans until one is too hard, and remove those that are ruled out."""
    from quiltsolve.quilt.solvers.solitaire import cpsat

    with contextlib.suppress(TooHard):
        while plans:
            if quilt := cpsat.search(problem, plans[0], limit, seed, effort):
                return quilt
            plans[:] = [plan for plan in plans[1:] if problem.laid or plan.board != plans[0].board]
    return None


def _by_cpsat_alone(problem: Problem, boards: Sequence[Board], limit: Limit, seed: int) -> Finding:
    plans = [] if problem.holes else rectangle_plans(problem, boards)
    if quilt := _cpsat_round(problem, plans, limit, seed, float("inf")):
        return Finding(quilt, "cpsat")
    if plans or not is_rectangular(problem):
        raise GaveUp(
            "With a deal or a quilt under way CP-SAT tries only full rectangles. Use the method auto."
        )
    return Finding(method="cpsat")
