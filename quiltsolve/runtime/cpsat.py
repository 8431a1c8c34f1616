"""Running CP-SAT within a limit."""

import math
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait

from ortools.sat.python import cp_model

from quiltsolve.runtime.limit import GaveUp, Limit, TooHard

_POLL_SECONDS = 0.05


def solve(
    model: cp_model.CpModel,
    limit: Limit,
    seed: int = 0,
    effort: float = math.inf,
    *,
    tuned: bool = True,
    on_bound: Callable[[float], None] | None = None,
    watcher: cp_model.CpSolverSolutionCallback | None = None,
) -> cp_model.CpSolver | None:
    """The solver with a solution, the best one if there is an objective; or None if there is none.

    `effort` is in CP-SAT's deterministic seconds, so that a busy machine gives the same answer.
    `watcher` hears of each solution on the way.
    """
    if effort <= 0:
        raise TooHard
    solver = cp_model.CpSolver()
    options = solver.parameters
    options.random_seed = seed % 2**31
    options.num_workers = 1  # repeatable
    options.catch_sigint_signal = False  # Ctrl-C is the caller's
    options.max_deterministic_time = effort
    # By default "optimal" means within 1e-4, of an objective that was rounded to 1e-6.
    options.absolute_gap_limit = options.mip_wanted_precision = options.mip_drop_tolerance = 0
    options.linearization_level = 2
    if tuned:  # on models of tiles, the linear relaxation and a long presolve cost far more than they save
        options.linearization_level = int(model.has_objective())
        options.cp_model_probing_level = 0
        options.symmetry_level = 0
        options.max_presolve_iterations = 1
    solver.best_bound_callback = on_bound
    limit.check()
    with ThreadPoolExecutor(1) as pool:
        running = pool.submit(solver.solve, model, watcher)
        try:
            while not wait([running], _POLL_SECONDS).done:
                limit.check()
        finally:
            while not running.done():  # a request that comes before the solver has started is lost
                solver.stop_search()
                wait([running], _POLL_SECONDS)
    status = running.result()
    if status == cp_model.OPTIMAL:
        return solver
    if status == cp_model.INFEASIBLE:
        return None
    if status in (cp_model.UNKNOWN, cp_model.FEASIBLE):
        raise TooHard
    raise GaveUp(f"CP-SAT ended with no verdict ({solver.status_name(status)}).")
