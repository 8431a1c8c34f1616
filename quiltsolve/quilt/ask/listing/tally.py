"""A count as a weighted sum of pieces, which are counted here or on workers."""

import math
import threading
from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from typing import NamedTuple

from quiltsolve.quilt.model.board import Board
from quiltsolve.quilt.model.goals.constraints import Within
from quiltsolve.quilt.model.goals.primitives import Symmetry
from quiltsolve.quilt.model.problem import Problem
from quiltsolve.quilt.solvers.counting import Grids
from quiltsolve.quilt.solvers.dfs.pieces import Piece
from quiltsolve.quilt.solvers.dfs.symmetry import turns_and_mirrors
from quiltsolve.runtime.limit import Limit
from quiltsolve.runtime.workers import Workers

_GRACE = 0.3  # seconds for the workers to report how far they came


def terms_of(boards: list[Problem], up_to_symmetry: bool) -> list[tuple[Grids, Fraction]] | None:
    """What to count, with its weight. None if no such sum gives the number of symmetry classes.

    By Burnside's lemma that is the mean, over the turns and mirrors, of the grids that each leaves alone.
    It takes a question to which all turns of the outline are alike.
    """
    sizes, terms = {each.board for each in boards}, []
    for each in boards:
        board = replace(each, goals=tuple(goal for goal in each.goals if not isinstance(goal, Within)))
        rows, columns = board.board
        has_twin = rows != columns and Board(columns, rows) in sizes
        is_twin_alike = has_twin and board.keeps(Symmetry.TRANSPOSE)
        if is_twin_alike and rows < columns:
            continue
        if not up_to_symmetry:
            terms.append((Grids(board), Fraction(1 + is_twin_alike)))
            continue
        turns = len(turns_and_mirrors(board))
        if has_twin != is_twin_alike or turns < len(turns_and_mirrors(replace(board, goals=()))):
            return None
        terms += [(Grids(board, turn), Fraction(1, turns)) for turn in range(turns)]
    return terms


class _Task(NamedTuple):
    key: str
    grids: Grids
    piece: Piece
    seconds: float


def _count(task: _Task) -> tuple[str, int, bool]:
    return task.key, *task.grids.count_piece(task.piece, Limit(task.seconds))


class _Deadline(threading.Event):
    def __init__(self, limit: Limit) -> None:
        super().__init__()
        self._limit = limit

    def is_set(self) -> bool:
        return self._limit.stopped or self._limit.left() < -_GRACE


class Tally:
    """`counted` holds the count of each finished piece, perhaps from an earlier run."""

    def __init__(self, counted: dict[str, int]) -> None:
        self.counted, self.pieces = counted, 0
        self._open: dict[str, tuple[Grids, Piece, Fraction]] = {}
        self._begun: dict[str, int] = {}
        self._sum = self._glimpsed = Fraction(0)

    @property
    def left(self) -> int:
        return len(self._open)

    @property
    def at_least(self) -> int:
        return math.ceil(max(self._sum, self._glimpsed))

    def add(self, grids: Grids, weight: Fraction, limit: Limit) -> None:
        """Count these grids at once, or note their pieces. Raises `GaveUp` at the limit."""
        found, pieces = grids.count_or_split(limit)
        self._glimpsed += weight * found
        self._sum += weight * found if pieces is None else 0
        for piece in pieces or []:
            key = f"{grids.board.board}/{grids.turn}/{','.join(map(str, piece.values.values()))}"
            self._open[key] = grids, piece, weight * piece.weight
            self.pieces += 1
            if key in self.counted:
                self._record(key, self.counted[key], True)

    def _record(self, key: str, found: int, finished: bool) -> None:
        before = self._begun.get(key, 0)
        self._begun[key] = max(found, before)
        self._sum += self._open[key][2] * (self._begun[key] - before)
        if finished:
            self.counted[key] = found
            del self._open[key]

    def count_here(self, limit: Limit) -> Iterator[None]:
        """Yields after each piece."""
        for key, (grids, piece, _) in list(self._open.items()):
            if limit.stopped or limit.left() <= 0:
                return
            self._record(key, *grids.count_piece(piece, limit))
            yield

    def count_on(self, workers: Workers, limit: Limit) -> Iterator[None]:
        """Yields after each piece."""
        waiting = list(self._open.items())
        tasks = (
            _Task(key, grids, piece, limit.left()) for key, (grids, piece, _) in waiting if limit.left() > 0
        )
        for result in workers.run(_count, tasks, _Deadline(limit)):
            self._record(*result)
            yield
