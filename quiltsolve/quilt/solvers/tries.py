"""Which boards a solver tries in its turn, and with how much effort."""

import itertools
import math
from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import NamedTuple

from quiltsolve.quilt.model.board import Board, Lines
from quiltsolve.quilt.model.goals.primitives import OneOf, Symmetry
from quiltsolve.quilt.model.problem import Problem
from quiltsolve.quilt.solvers import shapes
from quiltsolve.quilt.solvers.beam.boxes import narrow_boxes
from quiltsolve.quilt.solvers.greedy.solver import suits as suits_greedy
from quiltsolve.quilt.solvers.local.boxes import roomy_boxes
from quiltsolve.quilt.solvers.local.boxes import suits as suits_local
from quiltsolve.quilt.solvers.schedule import BEAM, CPSAT, GREEDY, LATIN, LOCAL, SAT, suits_sat

_BOXES_FOR_THE_BEAM = 4
_BOARDS_FOR_SAT = 16
_LOCAL_HANDICAP = 3  # the others do better in a known outline, and find handsomer quilts for the achievements
_LEAST_LATIN_SIDE = 8  # the DFS soon settles a smaller square
_NEAR = 2  # faults


class Try(NamedTuple):
    solver: str
    board: Problem
    level: int


def transposed(board: Problem) -> Problem:
    """The transposed board if that holds just the same quilts, and else the board itself."""
    is_alike = not board.gaps and board.keeps(Symmetry.TRANSPOSE)
    return board.on(Board(*reversed(board.board))) if is_alike else board


class Planner:
    """`free` is the problem of any shape, if the boards are only suggestions for it."""

    def __init__(self, free: Problem | None, is_auto: bool) -> None:
        self._free = free if free and not free.needs_rectangle else None
        self._is_auto = is_auto
        self.covers_all = not self._free or shapes.are_exhaustive(self._free)
        self._faults: dict[tuple[str, Problem], int] = {}

    def came_nearer(self, tried: Try, faults: int | None) -> bool:
        """Note how near a try came. It counts if that is the solver's best so far, or very near."""
        if faults is None:
            return False
        before = min((each for (by, _), each in self._faults.items() if by == tried.solver), default=math.inf)
        self._faults[tried.solver, tried.board] = faults
        return faults < before or faults <= _NEAR

    def tries(self, turns: list[tuple[str, int]], groups: list[list[Problem]]) -> Iterator[Try]:
        """Those of a round. They depend only on what was known at its start, whenever they are read."""
        faults = dict(self._faults)
        return (
            Try(solver, board, its_level)
            for solver, level in turns
            for board, its_level in self._boards(solver, level, groups, faults)
        )

    def _boards(
        self, solver: str, level: int, groups: list[list[Problem]], faults: dict[tuple[str, Problem], int]
    ) -> Iterable[tuple[Problem, int]]:
        boards = itertools.chain(*groups)
        # A small set needs no solver that only finds, since the others soon try every shape.
        large = self._free if self._free and len(self._free.tiles) > shapes.MAX_EXHAUSTIVE_TILES else None
        if solver == GREEDY:  # the published questions all have handsomer quilts
            return [(large, level)] if large and suits_greedy(large) and not large.is_published else []
        if solver == BEAM:
            boxes = itertools.islice(narrow_boxes(large), _BOXES_FOR_THE_BEAM + level) if large else ()
            return ((box, level) for box in boxes)
        if solver == LATIN:
            return [(board, level) for board in boards if _may_be_latin(board)]
        if solver == LOCAL:
            level -= _LOCAL_HANDICAP * (not large or large.is_published)
            outlines = (each for each in boards if not each.spare and not each.board.is_strip)
            suited = filter(suits_local, self._roomy if large else outlines) if level >= 0 else []
            return _graded(sorted(suited, key=lambda box: faults.get((LOCAL, box), 0))[: 2 + level], level)
        if solver == SAT:  # a proof takes every board, so none is favoured
            small = dict.fromkeys(filter(suits_sat, boards)) if self.covers_all else {}
            wide = [
                each
                for each in small
                if each.board <= transposed(each).board or transposed(each) not in small
            ]
            return [(each, level) for each in wide[: _BOARDS_FOR_SAT << level]]
        breadth = 2 if self._is_auto and solver == CPSAT else 2 << level
        return itertools.chain.from_iterable(_graded(group[:breadth], level) for group in groups)

    @cached_property
    def _roomy(self) -> list[Problem]:
        assert self._free
        return roomy_boxes(self._free)


def _graded(boards: list[Problem], level: int) -> list[tuple[Problem, int]]:
    """The earlier ones get the most effort."""
    return [(board, level - rank.bit_length() // 2) for rank, board in enumerate(boards)]


def _may_be_latin(board: Problem) -> bool:
    """Whether a Latin square of pips would do for the goals, and is not more than they need."""
    side = len(board.tiles.pips)
    is_square = board.is_rectangle and board.board == (side, side) and board.rules.neighbours == "one"
    wanted = {Lines.ROWS, Lines.COLUMNS} & {*board.distinct_pips, *board.equal_totals}
    return is_square and side >= _LEAST_LATIN_SIDE and bool(wanted) and not board.has(OneOf)
