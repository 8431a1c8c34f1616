"""Which method tries which plan for a known deal or a quilt under way, and for how long."""

import contextlib
import itertools
from collections.abc import Sequence
from typing import NamedTuple

from quiltsolve.quilt.model.board import Board
from quiltsolve.quilt.model.position import Position, Quilt
from quiltsolve.quilt.solvers.play.arguments import boards_for, refute_position
from quiltsolve.quilt.solvers.play.plans import (
    Plan,
    exact_plans,
    is_rectangular,
    likely_plans,
    rectangle_plans,
)
from quiltsolve.runtime.limit import GaveUp, Limit, TooHard

_SHORT_RUN = 100  # nodes
_NOISE = (0.3, 1.0, 0.1, 3.0)
_DFS_HEAD_START = 1_000_000  # nodes before CP-SAT's first turn


class Outcome(NamedTuple):
    verdict: str
    method: str
    reason: str = ""  # unless the search speaks for itself
    quilt: Quilt | None = None  # in the order laid


def settle(position: Position, method: str, limit: Limit, seed: int) -> Outcome:
    if reason := refute_position(position, counting=method == "auto"):
        return Outcome("impossible", "argument", reason)
    boards = boards_for(position.question, counting=method == "auto")
    solver = "cpsat" if method == "cpsat" else "dfs"
    try:
        if method == "cpsat":
            return _by_cpsat_alone(position, boards, limit, seed)
        return _by_dfs(position, boards, limit, seed, with_cpsat=method == "auto")
    except GaveUp as error:
        return Outcome("unknown", solver, str(error))


def _plans_to_try(position: Position, boards: Sequence[Board], exact: list[Plan]) -> list[Plan]:
    # A win of any shape is easier to lay, and to look at, if it is compact.
    tidy = [] if position.question.achievements else rectangle_plans(position, boards[:2])[:4]
    return list(dict.fromkeys([*tidy, *likely_plans(position, boards), *exact]))


def _by_dfs(
    position: Position, boards: Sequence[Board], limit: Limit, seed: int, with_cpsat: bool
) -> Outcome:
    """Restart with fresh noise. Run n is as long as the largest power of 4 that divides n."""
    with limit.paused():
        from quiltsolve.quilt.solvers.play.open_stacks import LOST, WON
        from quiltsolve.quilt.solvers.play.runner import Runner

        exact = exact_plans(position, boards)
        plans = _plans_to_try(position, boards, exact)
        runner = Runner(position, boards, plans, seed)
    if runner.setting.spoilt:
        return Outcome("impossible", "dfs", "The tiles that are laid break a rule of the goal already.")
    spent, cpsat_turns = 0, 0
    for sweep in itertools.count(1):
        length = 4 ** (((sweep & -sweep).bit_length() - 1) // 2)
        for plan in [*plans[: 8 + sweep], *[plan for plan in plans[8 + sweep :] if not plan.full][-1:]]:
            result = runner.run(plan, _SHORT_RUN * length, _NOISE[sweep % len(_NOISE)], limit)
            if result == WON:
                return Outcome("possible", "dfs", quilt=runner.setting.quilt())
            if result == LOST:
                plans.remove(plan)
            spent += _SHORT_RUN * length
        if set(plans).isdisjoint(exact):
            break
        if with_cpsat and is_rectangular(position.question) and spent > _DFS_HEAD_START * 4**cpsat_turns:
            if quilt := _cpsat_round(position, plans, limit, seed, 4.0**cpsat_turns):
                return Outcome("possible", "cpsat", quilt=quilt)
            if not plans:
                return Outcome("impossible", "cpsat")
            cpsat_turns += 1
    return Outcome("impossible", "dfs")


def _cpsat_round(
    position: Position, plans: list[Plan], limit: Limit, seed: int, effort: float
) -> Quilt | None:
    """Try the plans until one is too hard, and remove those that are ruled out."""
    from quiltsolve.quilt.solvers.play import cpsat

    with contextlib.suppress(TooHard):
        while plans:
            if quilt := cpsat.search(position, plans[0], limit, seed, effort):
                return quilt
            plans[:] = [plan for plan in plans[1:] if position.laid or plan.board != plans[0].board]
    return None


def _by_cpsat_alone(position: Position, boards: Sequence[Board], limit: Limit, seed: int) -> Outcome:
    plans = [] if position.question.holes else rectangle_plans(position, boards)
    if quilt := _cpsat_round(position, plans, limit, seed, float("inf")):
        return Outcome("possible", "cpsat", quilt=quilt)
    if plans or not is_rectangular(position.question):
        raise GaveUp("With a deal or a quilt under way CP-SAT tries only full rectangles. Use --method auto.")
    return Outcome("impossible", "cpsat")
