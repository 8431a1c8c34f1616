"""The DFS and CP-SAT for a known deal or a quilt under way. They share the plans that are still open."""

import math

from quiltsolve.quilt.model.play.stitches import at_origin
from quiltsolve.quilt.model.problem import Problem, Quilt
from quiltsolve.quilt.solvers.solitaire.arguments import boards_for
from quiltsolve.quilt.solvers.solitaire.plans import (
    exact_plans,
    is_rectangular,
    likely_plans,
    rectangle_plans,
)
from quiltsolve.runtime.limit import GaveUp, Limit, TooHard

_FIRST_PLANS = 8  # each restart takes in one more
_SHORT_RUN = 100  # nodes
_NOISE = (0.3, 1.0, 0.1, 3.0)
_NODES_AN_EFFORT = 1_000_000


class OpenStacks:
    """`is_spoilt`: the tiles that are laid break a rule of the goal."""

    def __init__(self, problem: Problem, method: str, limit: Limit, seed: int) -> None:
        boards = boards_for(problem, counting=method == "auto")
        self._cpsat_alone, self.is_spoilt, self._restarts, self._nodes = method == "cpsat", False, 0, 0
        if self._cpsat_alone:
            self._plans = [] if problem.holes else rectangle_plans(problem, boards)
            return
        with limit.paused():
            from quiltsolve.quilt.solvers.solitaire.runner import Runner

            self._exact = exact_plans(problem, boards)
            # A win of any shape is easier to lay, and to look at, if it is compact.
            tidy = [] if problem.goals else rectangle_plans(problem, boards[:2])[:4]
            self._plans = list(dict.fromkeys([*tidy, *likely_plans(problem, boards), *self._exact]))
            self._runner = Runner(problem, boards, self._plans, seed)
        self.is_spoilt = self._runner.setting.spoilt

    def attempt(self, solver: str, problem: Problem, limit: Limit, seed: int, level: int) -> Quilt | None:
        if solver == "dfs":
            return self._dfs(limit, 4**level)
        return self._cpsat(problem, limit, seed, math.inf if self._cpsat_alone else 4**level)

    def _dfs(self, limit: Limit, effort: int) -> Quilt | None:
        """Restart with fresh noise. Run n is as long as the largest power of 4 that divides n."""
        from quiltsolve.quilt.solvers.solitaire.kernels.open_stacks import LOST, WON

        while not set(self._plans).isdisjoint(self._exact):
            if self._nodes > _NODES_AN_EFFORT * effort:
                raise TooHard
            self._restarts = run = self._restarts + 1
            nodes = _SHORT_RUN * 4 ** (((run & -run).bit_length() - 1) // 2)
            early, late = self._plans[: _FIRST_PLANS + run], self._plans[_FIRST_PLANS + run :]
            loosest = [plan for plan in late if not plan.full][-1:]  # only it can prove a free shape lost
            for plan in early + loosest:
                result = self._runner.run(plan, nodes, _NOISE[run % len(_NOISE)], limit)
                if result == WON:
                    return at_origin(self._runner.setting.quilt())
                if result == LOST:
                    self._plans.remove(plan)
                self._nodes += nodes
        return None

    def _cpsat(self, problem: Problem, limit: Limit, seed: int, effort: float) -> Quilt | None:
        if not (self._cpsat_alone or is_rectangular(problem)):
            raise TooHard
        from quiltsolve.quilt.solvers.solitaire import cpsat

        while self._plans:
            first, *rest = self._plans
            if quilt := cpsat.search(problem, first, limit, seed, effort):
                return quilt
            self._plans = [plan for plan in rest if problem.laid or plan.board != first.board]
        if not is_rectangular(problem):
            raise GaveUp(
                "With a deal or a quilt under way CP-SAT tries only full rectangles. Use the method auto."
            )
        return None
