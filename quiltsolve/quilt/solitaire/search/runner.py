"""Running the open-stack search on one plan at a time, within a budget."""

import time
from collections.abc import Sequence

from quiltsolve import clock
from quiltsolve.budget import Budget
from quiltsolve.quilt.board import Board
from quiltsolve.quilt.solitaire.position import Position
from quiltsolve.quilt.solitaire.search.open_stacks import attempt
from quiltsolve.quilt.solitaire.search.plans import Plan
from quiltsolve.quilt.solitaire.search.setting import Setting

_UNWATCHED_NODES = 20_000  # a shorter run is over too soon to need a clock


class Runner:
    """Making one loads or compiles the search."""

    def __init__(self, position: Position, boards: Sequence[Board], plans: list[Plan], seed: int) -> None:
        self.setting, self._stop = Setting(position, boards, position.waiting(), seed), clock.new_flag()
        self._rows = dict(zip(plans, self.setting.rows(plans), strict=True))
        if plans and not attempt.signatures:  # type: ignore[attr-defined]
            attempt(Setting(position, boards, []).table, self._rows[plans[0]], 0, 0.0, self._stop)

    def run(self, plan: Plan, nodes: int, noise: float, budget: Budget) -> int:
        """The result of `attempt`."""
        budget.check()
        arguments = (self.setting.table, self._rows[plan], nodes, noise, self._stop)
        if nodes < _UNWATCHED_NODES:
            return attempt(*arguments)
        deadline = time.perf_counter() + budget.left()
        [result] = clock.run_until([lambda: attempt(*arguments)], self._stop, deadline, budget.stop)
        self._stop[0] = 0
        return result
