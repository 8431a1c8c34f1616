"""The solvers, and how they take turns.

Every solver is a function `search(problem, limit, seed, effort)`. It returns a quilt, or None if there is
none, and raises `TooHard` once its effort is spent. The solvers take turns by a schedule, in rounds.
"""

import itertools
import sys
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from importlib import import_module
from typing import NamedTuple

from quiltsolve.quilt.model.problem import Problem, Quilt
from quiltsolve.runtime.limit import Limit

# As an answer's `method` names them.
DFS, GREEDY, BEAM, LOCAL, LATIN, CPSAT, SAT = "dfs", "greedy", "sweep", "local", "latin", "cpsat", "sat"
PROVERS = (DFS, CPSAT, SAT)  # the others can only find
EVER = sys.maxsize

_MOST_LAG = 2  # so a solver that seems stuck still gets a sixteenth of its effort
_MOST_PIPS_FOR_SAT = 5_000  # cells times pip counts; beyond it, one slice of its search keeps Ctrl-C waiting


class Turn(NamedTuple):
    """A solver's place in a schedule. Its level is the round less the handicap, and its effort 4 ** level."""

    solver: str
    rounds: range = range(EVER)
    handicap: int = 0


class Schedule:
    """Rounds of turns. A solver falls a level behind for each round in which it stalls and a rival does not.

    Rivals are those of one of the `leagues`. Any method but "auto" has every turn to itself.
    """

    def __init__(self, method: str, turns: Sequence[Turn], leagues: Collection[Collection[str]] = ()) -> None:
        self._turns, self._leagues = turns if method == "auto" else [Turn(method)], leagues
        self._lags = Counter[str]()
        self._progress: dict[str, bool] = {}

    def note(self, solver: str, progress: bool) -> None:
        """How one of its tries went."""
        self._progress[solver] = progress or self._progress.get(solver, False)

    def rounds(self) -> Iterator[list[tuple[str, int]]]:
        """Each turn's solver and level."""
        for number in itertools.count():
            resting = self._learn()
            yield [
                (turn.solver, number - turn.handicap - self._lags[turn.solver])
                for turn in self._turns
                if number in turn.rounds and turn.solver not in resting
            ]

    def _learn(self) -> list[str]:
        """Returns those that have just fallen behind. They would only repeat their last turn."""
        progress, self._progress, resting = self._progress, {}, []
        for league in self._leagues:
            played = [solver for solver in league if solver in progress]
            for solver in played:
                if progress[solver]:
                    self._lags[solver] = max(self._lags[solver] - 1, 0)
                elif any(progress[rival] for rival in played) and self._lags[solver] < _MOST_LAG:
                    self._lags[solver] += 1
                    resting.append(solver)
        return resting


def suits_sat(board: Problem) -> bool:
    return len(board.cells) * len(board.tiles.pips) <= _MOST_PIPS_FOR_SAT


def attempt(solver: str, problem: Problem, limit: Limit, seed: int, level: int) -> Quilt | None:
    """One solver's try on one board."""
    limit.check()
    folder = "beam" if solver == BEAM else solver
    search = import_module(f"{__package__}.{folder}.solver").search  # each is slow to load
    return search(problem, limit, seed if solver == CPSAT else seed + level, effort=4**level)
