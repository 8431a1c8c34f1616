"""What can be optimised. Each objective gives a quilt a score, and a higher score is better."""

from abc import ABC, abstractmethod
from typing import ClassVar

from quiltsolve.quilt.model.board import Board, count_holes
from quiltsolve.quilt.model.goals.constraints import Constraint, Holes, Stitches
from quiltsolve.quilt.model.problem import Problem, Quilt
from quiltsolve.quilt.proof import ceilings
from quiltsolve.quilt.proof.checkers.goal_checker import Finished
from quiltsolve.quilt.proof.checkers.measures import area_of, stitches_in
from quiltsolve.quilt.solvers.beam.route import Reward
from quiltsolve.quilt.solvers.schedule import BEAM, CPSAT, DFS, EVER, LOCAL, SAT, Turn


class Objective(ABC):
    name: ClassVar[str]
    sign: ClassVar[int] = 1  # a quilt's value is its score times this
    reward: ClassVar[Reward | None] = None  # what the beam should seek, if it varies within a box
    schedule: ClassVar[tuple[Turn, ...]] = (
        Turn(SAT, range(1, EVER)),
        Turn(LOCAL, range(1, EVER)),
        Turn(BEAM),
        Turn(DFS, range(4)),
        Turn(DFS, range(4, EVER, 2)),
        Turn(CPSAT, range(5, EVER, 2), 3),
    )

    @abstractmethod
    def score(self, problem: Problem, quilt: Quilt) -> int: ...

    @abstractmethod
    def ceiling(self, problem: Problem, box: Board) -> int:
        """No quilt with this bounding box scores more."""

    def demands(self, score: int) -> list[Constraint]:
        """What makes a quilt score as much, in a box whose ceiling allows it."""
        return []


class MostHoles(Objective):
    name = reward = "holes"

    def score(self, problem: Problem, quilt: Quilt) -> int:
        return Finished(quilt, problem.rules.corners).holes

    def ceiling(self, problem: Problem, box: Board) -> int:
        return (
            ceilings.most_holes(problem, box) if problem.is_free else count_holes(problem.board, problem.gaps)
        )

    def demands(self, score: int) -> list[Constraint]:
        return [Holes(score)]


class MostStitches(Objective):
    name = reward = "stitches"
    schedule = (Turn(LOCAL, range(1, EVER)), Turn(BEAM), Turn(SAT), Turn(CPSAT, range(3, EVER), 3))

    def score(self, problem: Problem, quilt: Quilt) -> int:
        return stitches_in(quilt, problem.tiles, problem.rules)

    def ceiling(self, problem: Problem, box: Board) -> int:
        most = ceilings.most_stitches(problem, box)
        return most if problem.is_free else min(most, len(problem.touching_pairs()))

    def demands(self, score: int) -> list[Constraint]:
        return [Stitches(score)]


class LeastArea(Objective):
    name = "area"
    sign = -1

    def score(self, problem: Problem, quilt: Quilt) -> int:
        return -area_of(quilt)

    def ceiling(self, problem: Problem, box: Board) -> int:
        return -box.rows * box.columns
