"""Search with CP-SAT: the pips first, because they hold nearly all the difficulty, and then the colours."""

import math
from collections import defaultdict, deque
from concurrent.futures import ThreadPoolExecutor, wait
from dataclasses import replace

from ortools.sat.python import cp_model

from quiltsolve.quilt.board import Cell, Pair, count_holes
from quiltsolve.quilt.question import Question
from quiltsolve.quilt.search.budget import Budget, GaveUp, TooHard
from quiltsolve.quilt.search.cpsat_model import OneHot, QuiltModel
from quiltsolve.quilt.tiles import Tile

_POLL_SECONDS = 0.05
# Effort is in CP-SAT's deterministic seconds, so that a busy machine gives the same layout.
_COLOURING_EFFORT = 2.0
_LEAST_EFFORT = 0.02  # charged for each shape that is tried


def search(
    question: Question, budget: Budget, seed: int, effort: float = math.inf
) -> dict[Cell, Tile] | None:
    """A winning quilt, or None if none exists. Raises `TooHard` if a model needs more than `effort`."""
    quilt = QuiltModel(question, budget)
    quilt.add_pips()
    quilt.stitch_together()
    # A pip grid that would win if colours did not matter. Without one, no quilt wins.
    while solver := _solve(quilt, budget, seed, effort):
        pips = _read(solver, quilt.pips)
        shaped = replace(question, gaps=frozenset(question.board.cells()) - set(pips), covered=frozenset())
        if count_holes(question.board, shaped.gaps) >= question.holes:
            if colours := _colour_quickly(shaped, pips, budget, seed):
                return {cell: Tile(colours[cell], pips[cell]) for cell in pips}
            if found := search_jointly(shaped, budget, seed, effort):
                return found
        if not question.spare:
            break
        quilt.model.add_bool_or([gap for cell, gap in quilt.gaps.items() if cell in pips])  # another shape
        effort -= max(solver.deterministic_time, _LEAST_EFFORT)
    return None


def search_jointly(
    question: Question, budget: Budget, seed: int, effort: float = math.inf
) -> dict[Cell, Tile] | None:
    """Like `search`, with pips and colours in one model, on a board with no cell to spare."""
    quilt = QuiltModel(question, budget)
    quilt.add_pips()
    quilt.add_colours()
    quilt.stitch_together()
    solver = _solve(quilt, budget, seed, effort)
    if solver is None:
        return None
    colours, pips = _read(solver, quilt.colours), _read(solver, quilt.pips)
    return {cell: Tile(colours[cell], pips[cell]) for cell in pips}


def _colour_quickly(
    question: Question, pips: dict[Cell, int], budget: Budget, seed: int
) -> dict[Cell, int] | None:
    """Colours that make a win of the pip grid. None only means that a short try found none."""
    quilt = QuiltModel(question, budget)
    quilt.add_colours(pips)
    pairs = question.touching_pairs()
    if not question.every_pair_is_stitched:
        stitchable = question.stitchable
        pairs = _spanning_tree([(a, b) for a, b in pairs if pips[b] in stitchable[pips[a]]], min(pips))
    quilt.stitch(pairs)
    try:
        solver = _solve(quilt, budget, seed, _COLOURING_EFFORT)
    except TooHard:
        return None
    return None if solver is None else _read(solver, quilt.colours)


def _spanning_tree(pairs: list[Pair], root: Cell) -> list[Pair]:
    partners = defaultdict(list)
    for a, b in pairs:
        partners[a].append(b)
        partners[b].append(a)
    tree, seen, queue = [], {root}, deque([root])
    while queue:
        cell = queue.popleft()
        for other in partners[cell]:
            if other not in seen:
                seen.add(other)
                queue.append(other)
                tree.append((cell, other))
    return tree


def _solve(quilt: QuiltModel, budget: Budget, seed: int, effort: float) -> cp_model.CpSolver | None:
    """The solver with a solution, or None if there is none."""
    if effort <= 0:
        raise TooHard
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
    if status == cp_model.INFEASIBLE:
        return None
    if status == cp_model.UNKNOWN:
        raise TooHard
    raise GaveUp(f"CP-SAT ended with no verdict ({solver.status_name(status)}).")


def _read(solver: cp_model.CpSolver, layer: dict[Cell, OneHot]) -> dict[Cell, int]:
    """The value of each cell that is no gap."""
    return {
        cell: value
        for cell, choice in layer.items()
        for value, here in choice.items()
        if solver.boolean_value(here)
    }
