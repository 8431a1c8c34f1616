"""Search with CP-SAT: the pips first, because they hold nearly all the difficulty, and then the colours."""

import math
from collections import defaultdict, deque
from collections.abc import Callable
from dataclasses import replace

from ortools.sat.python import cp_model

from quiltsolve.quilt.model.board import Cell, Pair, count_holes
from quiltsolve.quilt.model.goals.primitives import Stitched
from quiltsolve.quilt.model.problem import Problem, Quilt
from quiltsolve.quilt.model.tiles import Tile
from quiltsolve.quilt.solvers.cpsat.model import OneHot, QuiltModel
from quiltsolve.runtime.cpsat import solve
from quiltsolve.runtime.limit import Limit, TooHard

_COLOURING_EFFORT = 2.0
_LEAST_EFFORT = 0.02  # charged for each shape that is tried


class Latest(cp_model.CpSolverSolutionCallback):
    """Keeps the last quilt that CP-SAT has found, so that a search that is cut short loses nothing."""

    def __init__(self, read: Callable[[cp_model.CpSolverSolutionCallback], Quilt]) -> None:
        super().__init__()
        self._read = read
        self.quilt: Quilt | None = None

    def on_solution_callback(self) -> None:
        self.quilt = self._read(self)


def search(problem: Problem, limit: Limit, seed: int, effort: float = math.inf) -> Quilt | None:
    """A winning quilt, or None if none exists. Raises `TooHard` if a model needs more than `effort`."""
    quilt = _model(problem, limit, with_colours=False)
    # A pip grid that would win if colours did not matter. Without one, no quilt wins.
    while solver := solve(quilt.model, limit, seed, effort):
        pips = read_layer(solver, quilt.pips)
        shaped = replace(problem, gaps=frozenset(problem.board.cells()) - set(pips), covered=frozenset())
        if count_holes(problem.board, shaped.gaps) >= problem.holes:
            if not problem.has(Stitched) and (colours := _colour_quickly(shaped, pips, limit, seed)):
                return {cell: Tile(colours[cell], pips[cell]) for cell in pips}
            if found := search_jointly(shaped, limit, seed, effort):
                return found
        if not problem.spare:
            break
        quilt.model.add_bool_or([gap for cell, gap in quilt.gaps.items() if cell in pips])  # another shape
        effort -= max(solver.deterministic_time, _LEAST_EFFORT)
    return None


def search_jointly(problem: Problem, limit: Limit, seed: int, effort: float = math.inf) -> Quilt | None:
    """Like `search`, with pips and colours in one model, on a board with no cell to spare."""
    quilt = _model(problem, limit, with_colours=True)
    solver = solve(quilt.model, limit, seed, effort)
    return None if solver is None else read_quilt(solver, quilt)


def _model(problem: Problem, limit: Limit, with_colours: bool) -> QuiltModel:
    quilt = QuiltModel(problem, limit)
    quilt.add_pips()
    if with_colours:
        quilt.add_colours()
    quilt.stitch_together()
    for stitched in problem.each(Stitched):
        quilt.count_stitches(stitched.at_least)
    return quilt


def _colour_quickly(
    problem: Problem, pips: dict[Cell, int], limit: Limit, seed: int
) -> dict[Cell, int] | None:
    """Colours that make a win of the pip grid. None only means that a short try found none."""
    quilt = QuiltModel(problem, limit)
    quilt.add_colours(pips)
    pairs = problem.touching_pairs()
    if not problem.every_pair_is_stitched:
        stitchable = problem.stitchable
        pairs = _spanning_tree([(a, b) for a, b in pairs if pips[b] in stitchable[pips[a]]], min(pips))
    quilt.stitch(pairs)
    try:
        solver = solve(quilt.model, limit, seed, _COLOURING_EFFORT)
    except TooHard:
        return None
    return None if solver is None else read_layer(solver, quilt.colours)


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


def read_quilt(solver: cp_model.CpSolver, quilt: QuiltModel) -> Quilt:
    colours, pips = read_layer(solver, quilt.colours), read_layer(solver, quilt.pips)
    return {cell: Tile(colours[cell], pips[cell]) for cell in pips}


def read_layer(solver: cp_model.CpSolver, layer: dict[Cell, OneHot]) -> dict[Cell, int]:
    """The value of each cell that is no gap."""
    return {
        cell: value
        for cell, choice in layer.items()
        for value, here in choice.items()
        if solver.boolean_value(here)
    }
