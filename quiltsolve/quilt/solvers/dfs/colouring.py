"""Colouring a grid of pips that another solver has found."""

from dataclasses import replace

from quiltsolve.quilt.model.board import Board, Cell
from quiltsolve.quilt.model.goals.constraints import Pinned
from quiltsolve.quilt.model.problem import Problem, Quilt
from quiltsolve.quilt.proof.outlines import wrong_shape
from quiltsolve.quilt.solvers.dfs.solver import search
from quiltsolve.runtime.limit import Limit


def coloured(problem: Problem, pips: dict[Cell, int], limit: Limit, seed: int, effort: int) -> Quilt | None:
    """A win with these pips that meets all the goals, or None if there is none. It may raise `TooHard`."""
    board = problem.board
    if problem.spare:
        rows, columns = zip(*pips, strict=True)
        top, left = min(rows), min(columns)
        board = Board(max(rows) - top + 1, max(columns) - left + 1)
        pips = {(row - top, column - left): pip for (row, column), pip in pips.items()}
    pinned = replace(
        problem,
        goals=(*problem.goals, *(Pinned(cell, None, pip) for cell, pip in pips.items())),
        board=board,
        gaps=frozenset(board.cells()) - set(pips),
        covered=frozenset(),
    )
    return None if wrong_shape(pinned) else search(pinned, limit, seed, effort)
