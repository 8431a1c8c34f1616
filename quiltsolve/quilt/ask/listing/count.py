"""`count`: how many pip grids can be coloured into a win."""

import threading
from dataclasses import dataclass
from typing import Any

from quiltsolve.errors import InputError
from quiltsolve.files.values import flattened
from quiltsolve.quilt.ask.parameters import DEFAULT_SECONDS, Drawing, Goals, Size
from quiltsolve.quilt.model.parse import parse_problem, squarest_board
from quiltsolve.quilt.model.problem import Problem
from quiltsolve.quilt.model.readings import AS_WRITTEN, Rules
from quiltsolve.quilt.proof.arguments import refute_every_shape
from quiltsolve.quilt.solvers import shapes
from quiltsolve.quilt.solvers.presolve import refute_board
from quiltsolve.runtime.limit import read_limit


@dataclass(frozen=True)
class Count:
    """`pip_grids` is None if the count did not finish; `at_least` is how far it came."""

    pip_grids: int | None
    at_least: int
    note: str = ""

    def __str__(self) -> str:
        return f"{self._in_words()} {self.note}".strip()

    def _in_words(self) -> str:
        if self.pip_grids is None:
            return f"Unknown: the count did not finish. There are at least {self.at_least:,} pip grids."
        grids = "1 pip grid" if self.pip_grids == 1 else f"{self.pip_grids:,} pip grids"
        return f"{grids} can be coloured into a win."

    def to_dict(self) -> dict[str, Any]:
        so_far = {"at_least": self.at_least} if self.pip_grids is None else {}
        return {"pip_grids": self.pip_grids} | so_far | ({"note": self.note} if self.note else {})


def every_board(problem: Problem) -> list[Problem]:
    """Boards that hold each of the problem's quilts just once between them."""
    if not problem.is_free:
        boards = [problem]
    elif refute_every_shape(problem, counting=True):
        boards = []
    elif problem.needs_rectangle:
        boards = shapes.rectangles(problem)
    elif shapes.are_exhaustive(problem):
        boards = shapes.rectangles(problem) + shapes.boxes(problem)
    else:
        raise InputError(
            f"going through every shape takes at most {shapes.MAX_EXHAUSTIVE_TILES} tiles; give a pattern, "
            f"a box to stay within, or a rectangle, such as --shape {squarest_board(problem.tiles)}",
            kind="too-many-shapes",
            field="shape",
        )
    return [board for board in boards if not refute_board(board)]


def count(
    *achievements: Goals,
    rules: Rules = AS_WRITTEN,
    tiles: str | None = None,
    shape: Size | None = None,
    pattern: Drawing | None = None,
    within: Size | None = None,
    time_limit: float = DEFAULT_SECONDS,
    stop: threading.Event | None = None,
) -> Count:
    """Count the grids, turns and mirror images apart. The arguments are those of `possible`."""
    from quiltsolve.quilt.solvers.dfs.solver import count_grids

    limit, total = read_limit(time_limit, stop), 0
    problem = parse_problem(flattened(achievements), rules, tiles, shape, pattern=pattern, within=within)
    for board in every_board(problem):
        found, finished = count_grids(board, limit)
        total += found
        if not finished:
            return Count(None, total, problem.note)
    return Count(total, total, problem.note)
