"""`count`: how many pip grids can be coloured into a win."""

import threading
from collections.abc import Iterable
from dataclasses import asdict, dataclass
from typing import Any

from quiltsolve.errors import InputError
from quiltsolve.quilt.ask.possible import DEFAULT_SECONDS
from quiltsolve.quilt.model.achievements import Achievement
from quiltsolve.quilt.model.problem import FreeQuestion, Question, names_in, pose, squarest_board
from quiltsolve.quilt.model.readings import AS_WRITTEN, Rules
from quiltsolve.quilt.proof.arguments import refute, refute_every_shape, wrong_shape
from quiltsolve.quilt.solvers import shapes as frames
from quiltsolve.runtime.limit import read_limit


@dataclass(frozen=True)
class Count:
    """`pip_grids` is None if the count did not finish; `at_least` is how far it came."""

    pip_grids: int | None
    at_least: int

    def to_dict(self) -> dict[str, Any]:
        return asdict(self) if self.pip_grids is None else {"pip_grids": self.pip_grids}


def _boards(question: Question | FreeQuestion) -> list[Question]:
    if isinstance(question, Question):
        return [question]
    if refute_every_shape(question, counting=True):
        return []
    if question.needs_rectangle:
        return frames.rectangles(question)
    if len(question.tiles) > frames.MAX_EXHAUSTIVE_TILES:
        raise InputError(
            f"a count over every shape takes at most {frames.MAX_EXHAUSTIVE_TILES} tiles; "
            f"give a rectangle, such as --shape {squarest_board(question.tiles)}"
        )
    return frames.rectangles(question) + frames.boxes(question)


def count(
    *achievements: str | Achievement | Iterable[str | Achievement],
    rules: Rules = AS_WRITTEN,
    tiles: str = "nestortiles",
    shape: tuple[int, int] | str | None = None,
    time_limit: float = DEFAULT_SECONDS,
    stop: threading.Event | None = None,
) -> Count:
    """Count the grids, turns and mirror images apart. The arguments are those of `possible`."""
    limit, total = read_limit(time_limit, stop), 0
    for question in _boards(pose(names_in(achievements), rules, tiles, shape)):
        if not (question.is_rectangle and (wrong_shape(question) or refute(question))):
            with limit.paused():
                from quiltsolve.quilt.solvers.grid.solver import count_grids
            found, finished = count_grids(question, limit)
            total += found
            if not finished:
                return Count(None, total)
    return Count(total, total)
