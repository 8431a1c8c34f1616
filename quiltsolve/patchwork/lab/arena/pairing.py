"""The games between two players, as they come in."""

from quiltsolve.patchwork.lab.arena import statistics
from quiltsolve.patchwork.lab.arena.results import MatchGame


class Pairing:
    """`gains` are the two Elo gains of the sequential test, if there is one."""

    def __init__(self, players: tuple[int, int], gains: tuple[float, float] | None) -> None:
        self.players, self._gains = players, gains
        self.test = statistics.sprt([], *gains) if gains else None
        self._games: dict[int, dict[int, MatchGame]] = {}  # by circle, then by number
        self._leading_scores: list[float] = []

    def has(self, circle: int, number: int) -> bool:
        return number in self._games.get(circle, {})

    def add(self, circle: int, result: MatchGame) -> None:
        self._games.setdefault(circle, {})[result.number] = result
        # The test reads the circles in their order and stops at a gap, so the workers' pace cannot sway it.
        while self._gains and not self.is_decided and (pair := self._pair(len(self._leading_scores))):
            self._leading_scores.append(self.score(pair))
            self.test = statistics.sprt(self._leading_scores, *self._gains)

    @property
    def is_decided(self) -> bool:
        return self.test is not None and self.test.verdict != "undecided"

    def pairs(self) -> list[list[MatchGame]]:
        """The games that count: both of each circle that has both, up to the one that decided the test."""
        circles = range(len(self._leading_scores)) if self.is_decided else sorted(self._games)
        return [pair for circle in circles if (pair := self._pair(circle))]

    def score(self, pair: list[MatchGame]) -> float:
        """The first player's share of a circle's two games."""
        return sum(result.winner == self.players[0] for result in pair) / 2

    def _pair(self, circle: int) -> list[MatchGame] | None:
        games = self._games.get(circle, {})
        return [games[number] for number in sorted(games)] if len(games) == 2 else None
