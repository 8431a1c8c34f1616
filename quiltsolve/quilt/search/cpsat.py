"""Search with CP-SAT: the pips first, because they hold nearly all the difficulty, and then the colours."""

from collections import defaultdict, deque
from concurrent.futures import ThreadPoolExecutor, wait

from ortools.sat.python import cp_model

from quiltsolve.quilt.board import Cell, Pair
from quiltsolve.quilt.question import Question
from quiltsolve.quilt.search.budget import Budget, GaveUp
from quiltsolve.quilt.search.cpsat_model import OneHot, QuiltModel
from quiltsolve.quilt.tiles import Tile

_POLL_SECONDS = 0.05
# For the quick colouring, in CP-SAT's deterministic seconds, so that a busy machine gives the same layout.
_COLOURING_EFFORT = 2.0


def search(question: Question, budget: Budget, seed: int) -> dict[Cell, Tile] | None:
    """A winning quilt, or None if none exists. Raises `GaveUp` if the budget ends first."""
    pips = _find_pips(question, budget, seed)
    if pips is None:
        return None
    colours = _colour_quickly(question, pips, budget, seed)
    if colours is None:  # says nothing about other pip grids
        return search_jointly(question, budget, seed)
    return {cell: Tile(colours[cell], pips[cell]) for cell in pips}


def search_jointly(question: Question, budget: Budget, seed: int) -> dict[Cell, Tile] | None:
    """Like `search`, with pips and colours in one model."""
    quilt = QuiltModel(question, budget)
    quilt.add_pips()
    quilt.add_colours()
    quilt.stitch_together()
    solver = _solve(quilt, budget, seed)
    if solver is None:
        return None
    colours, pips = _read(solver, quilt.colours), _read(solver, quilt.pips)
    return {cell: Tile(colours[cell], pips[cell]) for cell in pips}


def _find_pips(question: Question, budget: Budget, seed: int) -> dict[Cell, int] | None:
    """A pip grid that would win if colours did not matter. Without one, no quilt wins."""
    quilt = QuiltModel(question, budget)
    quilt.add_pips()
    quilt.stitch_together()
    solver = _solve(quilt, budget, seed)
    return None if solver is None else _read(solver, quilt.pips)


def _colour_quickly(
    question: Question, pips: dict[Cell, int], budget: Budget, seed: int
) -> dict[Cell, int] | None:
    """Colours that make a win of the pip grid. None only means that a short try found none."""
    quilt = QuiltModel(question, budget)
    quilt.add_colours(pips)
    pairs = question.board.touching_pairs(question.rules)
    if not question.every_pair_is_stitched:
        stitchable = question.stitchable
        pairs = _spanning_tree([(a, b) for a, b in pairs if pips[b] in stitchable[pips[a]]])
    quilt.stitch(pairs)
    solver = _solve(quilt, budget, seed, effort=_COLOURING_EFFORT)
    return None if solver is None else _read(solver, quilt.colours)


def _spanning_tree(pairs: list[Pair]) -> list[Pair]:
    partners = defaultdict(list)
    for a, b in pairs:
        partners[a].append(b)
        partners[b].append(a)
    tree, seen, queue = [], {(0, 0)}, deque([(0, 0)])
    while queue:
        cell = queue.popleft()
        for other in partners[cell]:
            if other not in seen:
                seen.add(other)
                queue.append(other)
                tree.append((cell, other))
    return tree


def _solve(
    quilt: QuiltModel, budget: Budget, seed: int, effort: float | None = None
) -> cp_model.CpSolver | None:
    """The solver with a solution, or None if there is none or `effort` did not suffice."""
    solver = cp_model.CpSolver()
    options = solver.parameters
    options.random_seed = seed % 2**31
    options.num_workers = 1  # repeatable
    options.catch_sigint_signal = False  # Ctrl-C is the caller's
    # On these models the linear relaxation and a long presolve cost far more than they save.
    options.linearization_level = 0
    options.cp_model_probing_level = 0
    options.symmetry_level = 0
    options.max_presolve_iterations = 1
    if effort is not None:
        options.max_deterministic_time = effort
    budget.check()
    with ThreadPoolExecutor(1) as pool:
        running = pool.submit(solver.solve, quilt.model)
        try:
            while not wait([running], _POLL_SECONDS).done:
                budget.check()
        finally:
            while not running.done():  # a request that comes before the solver has started is lost
                solver.stop_search()
                wait([running], _POLL_SECONDS)
    status = running.result()
    if status in (cp_model.OPTIMAL, cp_model.FEASIBLE):
        return solver
    if status == cp_model.INFEASIBLE or (status == cp_model.UNKNOWN and effort is not None):
        return None
    raise GaveUp(f"CP-SAT ended with no verdict ({solver.status_name(status)}).")


def _read(solver: cp_model.CpSolver, layer: dict[Cell, OneHot]) -> dict[Cell, int]:
    return {
        cell: next(value for value, here in choice.items() if solver.boolean_value(here))
        for cell, choice in layer.items()
    }
