"""What can be optimised. Each aim gives a quilt a score, and a higher score is better."""

from abc import ABC, abstractmethod
from dataclasses import replace
from typing import ClassVar

from quiltsolve.quilt.model.board import Board, count_holes
from quiltsolve.quilt.model.goals.constraints import Holes
from quiltsolve.quilt.model.problem import Problem, Quilt
from quiltsolve.quilt.proof import ceilings
from quiltsolve.quilt.proof.checkers.goal_checker import Finished
from quiltsolve.quilt.proof.checkers.measures import area_of, stitches_in
from quiltsolve.quilt.solvers.beam.route import Reward
from quiltsolve.quilt.solvers.portfolio import attempt
from quiltsolve.runtime.limit import Limit


class Aim(ABC):
    name: ClassVar[str]
    sign: ClassVar[int] = 1  # a quilt's value is its score times this
    varies_in_a_box: ClassVar[bool] = True
    reward: ClassVar[Reward | None] = None  # what a sweep should seek
    solvers: ClassVar[tuple[str, ...]] = ("dfs", "cpsat")  # those that can rule a score out

    @abstractmethod
    def score(self, problem: Problem, quilt: Quilt) -> int: ...

    @abstractmethod
    def ceiling(self, problem: Problem, box: Board) -> int:
        """No quilt with this bounding box scores more."""

    @abstractmethod
    def reach(
        self, score: int, solver: str, problem: Problem, limit: Limit, seed: int, level: int
    ) -> Quilt | None:
        """A quilt on the problem's board that scores as much, or None if there is none. Raises `TooHard`."""


class MostHoles(Aim):
    name = reward = "holes"

    def score(self, problem: Problem, quilt: Quilt) -> int:
        return Finished(quilt, problem.rules.corners).holes

    def ceiling(self, problem: Problem, box: Board) -> int:
        return (
            ceilings.most_holes(problem, box) if problem.is_free else count_holes(problem.board, problem.gaps)
        )

    def reach(
        self, score: int, solver: str, problem: Problem, limit: Limit, seed: int, level: int
    ) -> Quilt | None:
        return attempt(solver, replace(problem, goals=(*problem.goals, Holes(score))), limit, seed, level)


class MostStitches(Aim):
    name = reward = "stitches"
    solvers = ("cpsat",)

    def score(self, problem: Problem, quilt: Quilt) -> int:
        return stitches_in(quilt, problem.tiles, problem.rules)

    def ceiling(self, problem: Problem, box: Board) -> int:
        most = ceilings.most_stitches(problem, box)
        return most if problem.is_free else min(most, len(problem.touching_pairs()))

    def reach(
        self, score: int, solver: str, problem: Problem, limit: Limit, seed: int, level: int
    ) -> Quilt | None:
        from quiltsolve.quilt.solvers.cpsat import stitches as cpsat_stitches

        return cpsat_stitches.search(problem, score, limit, seed, effort=4.0**level)


class LeastArea(Aim):
    name = "area"
    sign = -1
    varies_in_a_box = False

    def score(self, problem: Problem, quilt: Quilt) -> int:
        return -area_of(quilt)

    def ceiling(self, problem: Problem, box: Board) -> int:
        return -box.rows * box.columns

    def reach(
        self, score: int, solver: str, problem: Problem, limit: Limit, seed: int, level: int
    ) -> Quilt | None:
        return attempt(solver, problem, limit, seed, level)
