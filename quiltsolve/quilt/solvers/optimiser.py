"""The best quilt for an objective, and a bound that no quilt can beat.

Every quilt has a bounding box, and each box has a *ceiling*: a score that nothing in it beats. Counting gives
the first ceilings, and each search that finds no quilt lowers one. The bound is the highest that is left.
"""

import contextlib
import itertools
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from quiltsolve.quilt.model.board import Board, Lines, boards_of
from quiltsolve.quilt.model.goals.primitives import Symmetry
from quiltsolve.quilt.model.problem import Problem, Quilt
from quiltsolve.quilt.proof.ceilings import can_span
from quiltsolve.quilt.proof.checkers.measures import span_of
from quiltsolve.quilt.proof.finding import Finding
from quiltsolve.quilt.solvers.beam import solver as beam
from quiltsolve.quilt.solvers.beam.boxes import awkwardness
from quiltsolve.quilt.solvers.local.boxes import suits as suits_local
from quiltsolve.quilt.solvers.objectives import Objective
from quiltsolve.quilt.solvers.presolve import refute_board
from quiltsolve.quilt.solvers.schedule import BEAM, LOCAL, PROVERS, SAT, Schedule, attempt, suits_sat
from quiltsolve.runtime.limit import GaveUp, Limit, TooHard

_BOXES_TO_CLIMB = 6


class Optimum(NamedTuple):
    finding: Finding
    score: int
    ceiling: int
    open_boxes: list[Board]  # those that may hold a better quilt


def optimise(
    problem: Problem, objective: Objective, first: Finding, method: str, limit: Limit, seed: int
) -> Optimum:
    """Improve on the quilt of `first` until none can be better, or until the limit."""
    optimiser = _Optimiser(problem, objective, first, limit, seed)
    schedule = Schedule(method, objective.schedule, [(BEAM, LOCAL, *PROVERS)])
    with contextlib.suppress(GaveUp):
        for number, turns in enumerate(schedule.rounds()):
            if not optimiser.open_boxes():
                break
            for solver, level in turns:
                before = optimiser.score, dict(optimiser.ceilings)
                if solver == BEAM:
                    optimiser.improve(level)
                elif solver == LOCAL:
                    optimiser.climb(level)
                elif solver == SAT:
                    optimiser.lower_the_bound(level)
                else:
                    optimiser.prove(solver, level, patience=2 * number + 2)
                schedule.note(solver, before != (optimiser.score, optimiser.ceilings))
    ceiling = max([optimiser.score, *optimiser.ceilings.values()])
    return Optimum(optimiser.best, optimiser.score, ceiling, optimiser.open_boxes())


def _every_box(problem: Problem) -> Iterator[Board]:
    """The bounding box of any quilt, or of its transpose if that is as good."""
    if not problem.is_free:
        yield problem.frame[1]
        return
    size, transposing = len(problem.tiles), problem.keeps(Symmetry.TRANSPOSE)
    largest, sides = problem.within or Board(size, size), range(1, size + 1)
    for box in (
        boards_of(size) if problem.needs_rectangle else map(Board._make, itertools.product(sides, sides))
    ):
        lines = {Lines.ROWS: box.rows, Lines.COLUMNS: box.columns}
        shared = all(problem.pip_total % lines[family] == 0 for family in problem.equal_totals)
        if shared and box.fits_in(largest) and can_span(problem, box):
            if box.rows <= box.columns or not transposing:
                yield box


class _Optimiser:
    def __init__(
        self, problem: Problem, objective: Objective, first: Finding, limit: Limit, seed: int
    ) -> None:
        assert first.quilt
        self._problem, self._objective, self._limit, self._seed = problem, objective, limit, seed
        self.best = Finding(first.quilt, first.method)
        self.score = objective.score(problem, first.quilt)
        self._span = span_of(first.quilt)
        self.ceilings = {box: objective.ceiling(problem, box) for box in _every_box(problem)}

    def open_boxes(self) -> list[Board]:
        """Those that may hold a better quilt: the highest ceiling first, and then the squarest."""
        boxes = (box for box, ceiling in self.ceilings.items() if ceiling > self.score)
        return sorted(boxes, key=lambda box: (-self.ceilings[box], max(box)))

    def _unrefuted(self, boxes: list[Board]) -> Iterator[tuple[Board, Problem]]:
        """The boxes that are still open when their turn comes, each with its problem."""
        for box in boxes:
            self._limit.check()
            problem = self._problem.on(box) if self._problem.is_free else self._problem
            if self.ceilings[box] > self.score and refute_board(problem):
                self.ceilings[box] = self.score
            if self.ceilings[box] > self.score:
                yield box, problem

    def _offer(self, quilt: Quilt, method: str) -> None:
        score = self._objective.score(self._problem, quilt)
        if score > self.score:
            self.best, self.score, self._span = Finding(quilt, method), score, span_of(quilt)

    def improve(self, level: int) -> None:
        """Look in the boxes that promise most, in those that suit the beam, and round the best one so far."""

        def distance(box: Board) -> int:
            return abs(box.rows - self._span[0]) + abs(box.columns - self._span[1])

        tried = set()
        for order in (None, lambda box: awkwardness(self._problem, box), distance):
            boxes = [box for box in self.open_boxes() if box not in tried]
            for box, problem in itertools.islice(
                self._unrefuted(sorted(boxes, key=order) if order else boxes), 3
            ):
                tried.add(box)
                for quilt in beam.quilts(
                    problem, self._limit, self._seed + level, 4**level / 2, self._objective.reward
                ):
                    self._offer(quilt, BEAM)

    def climb(self, level: int) -> None:
        """Ask the local search for one more, in the boxes that promise most."""
        for box, problem in itertools.islice(self._unrefuted(self.open_boxes()), _BOXES_TO_CLIMB):
            with contextlib.suppress(TooHard):
                while self.ceilings[box] > self.score and suits_local(problem):
                    self._try(self.score + 1, box, problem, LOCAL, level)

    def lower_the_bound(self, level: int) -> None:
        """Ask the SAT solver about the highest ceiling, until that is too hard."""
        with contextlib.suppress(TooHard):
            while highest := next(self._unrefuted(self.open_boxes()), None):
                box, problem = highest
                if not suits_sat(problem):
                    return
                self._try(self.ceilings[box], box, problem, SAT, level)

    def prove(self, solver: str, level: int, patience: int) -> None:
        """Close the open boxes in turn, until more than `patience` have been too hard."""
        for box, problem in self._unrefuted(self.open_boxes()):
            with contextlib.suppress(TooHard):  # from below: the next better quilt
                while self.ceilings[box] > self.score:
                    self._try(self.score + 1, box, problem, solver, level)
            with contextlib.suppress(TooHard):  # from above: the next lower ceiling
                while self._objective.reward and self.ceilings[box] > self.score + 1:
                    self._try(self.ceilings[box], box, problem, solver, level)
            if self.ceilings[box] > self.score:
                if (patience := patience - 1) < 0:
                    return

    def _try(self, score: int, box: Board, problem: Problem, solver: str, level: int) -> None:
        problem = replace(problem, goals=(*problem.goals, *self._objective.demands(score)))
        if quilt := attempt(solver, problem, self._limit, self._seed, level):
            self._offer(quilt, solver)
        else:
            self.ceilings[box] = score - 1
