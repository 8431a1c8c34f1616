"""Counting the pip grids of a board that can be coloured into a win: at once, or piece by piece."""

import contextlib
from typing import NamedTuple

from quiltsolve.quilt.model.board import Cell
from quiltsolve.quilt.model.problem import Problem
from quiltsolve.quilt.solvers.dfs import tree
from quiltsolve.quilt.solvers.dfs.pieces import Piece, line_by_line, pieces_of
from quiltsolve.quilt.solvers.dfs.search import NO_LIMIT, Search
from quiltsolve.quilt.solvers.dfs.solver import COLOUR_CLASH_NODES, cannot_be_coloured
from quiltsolve.quilt.solvers.dfs.symmetry import orbits, turns_and_mirrors
from quiltsolve.quilt.solvers.latin.counting import count_sudokus, is_plain_sudoku
from quiltsolve.runtime.limit import GaveUp, Limit

_NODES_AT_ONCE = 20_000


class Grids(NamedTuple):
    """Those of a board that one of its `turns_and_mirrors` leaves as they are. For number 0, that is all."""

    board: Problem
    turn: int = 0

    @property
    def _alike(self) -> list[list[Cell]]:
        return orbits(turns_and_mirrors(self.board)[self.turn]) if self.turn else []

    def _counter(self, limit: Limit) -> Search:
        counter = Search(self.board, limit, 0, alike=self._alike)
        counter.progress.counting = True
        return counter

    def count_or_split(self, limit: Limit) -> tuple[int, list[Piece] | None]:
        """How many a short run finds; and unless those are all, the pieces that hold them all."""
        counter = self._counter(limit)
        if cannot_be_coloured(counter, self.board, COLOUR_CLASH_NODES):
            return 0, None
        finished = counter.run(_NODES_AT_ONCE) == tree.EXHAUSTED
        found = int(counter.progress.coloured) * len(counter.copies)
        turns = turns_and_mirrors(self.board)[: 1 if self.turn else None]  # the others may not keep the set
        return found, None if finished else pieces_of(counter, self.board, turns)

    def count_piece(self, piece: Piece, limit: Limit) -> tuple[int, bool]:
        """How many were found in the piece itself, and whether those are all."""
        if is_plain_sudoku(self.board):
            return count_sudokus(self.board, piece.values, self._alike, limit)
        counter, finished = self._counter(limit), False
        counter.restart_from(piece.values, line_by_line(self.board))
        with contextlib.suppress(GaveUp):
            finished = counter.run(NO_LIMIT) == tree.EXHAUSTED
        return int(counter.progress.coloured), finished
