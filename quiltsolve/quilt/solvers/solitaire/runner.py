"""Running the open-stack search on one plan at a time, within a limit."""

import time
from collections.abc import Sequence

from quiltsolve.native.jit import is_loaded
from quiltsolve.quilt.model.board import Board
from quiltsolve.quilt.model.problem import Problem
from quiltsolve.quilt.solvers.solitaire.kernels.open_stacks import attempt
from quiltsolve.quilt.solvers.solitaire.plans import Plan
from quiltsolve.quilt.solvers.solitaire.setting import Setting
from quiltsolve.runtime import clock
from quiltsolve.runtime.limit import Limit

_UNWATCHED_NODES = 20_000  # a shorter run is over too soon to need a clock


class Runner:
    """Making one loads or compiles the search."""

    def __init__(self, problem: Problem, boards: Sequence[Board], plans: list[Plan], seed: int) -> None:
        self.setting, self._stop = Setting(problem, boards, problem.waiting(), seed), clock.new_flag()
        self._records = dict(zip(plans, self.setting.records(plans), strict=True))
        if plans and not is_loaded(attempt):
            attempt(Setting(problem, boards, []).table, self._records[plans[0]], 0, 0.0, self._stop)

    def run(self, plan: Plan, nodes: int, noise: float, limit: Limit) -> int:
        """The result of `attempt`."""
        limit.check()
        arguments = (self.setting.table, self._records[plan], nodes, noise, self._stop)
        if nodes < _UNWATCHED_NODES:
            return attempt(*arguments)
        deadline = time.perf_counter() + limit.left()
        [result] = clock.run_until([lambda: attempt(*arguments)], self._stop, deadline, limit.stop)
        self._stop[0] = 0
        return result
