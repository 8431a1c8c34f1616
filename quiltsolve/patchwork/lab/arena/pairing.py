"""The games between two players, as they come in."""

from quiltsolve.patchwork.lab.arena.results import MatchGame
from quiltsolve.patchwork.lab.arena.statistics import SequentialTest


def margin_of(pair: list[MatchGame]) -> float | None:
    """The first player's mean lead in a circle's two games; None after a forfeit."""
    leads = [result.scores[0] - result.scores[1] for result in pair if result.scores]
    return sum(leads) / 2 if len(leads) == 2 else None


class Pairing:
    def __init__(self, players: tuple[int, int], test: SequentialTest | None) -> None:
        self.players, self.test = players, test
        self._games: dict[int, dict[int, MatchGame]] = {}  # by circle, then by number

    def has(self, circle: int, number: int) -> bool:
        return number in self._games.get(circle, {})

    def add(self, circle: int, result: MatchGame) -> None:
        self._games.setdefault(circle, {})[result.number] = result
        # The test reads the circles in their order and stops at a gap, so the workers' pace cannot sway it.
        while self.test and not self.is_decided and (pair := self._pair(self.test.state.pairs)):
            if (value := margin_of(pair) if self.test.on_margin else self.score(pair)) is None:
                break  # to skip a forfeit would favour a player who crashes when behind
            self.test.add(value)

    @property
    def is_decided(self) -> bool:
        return self.test is not None and self.test.state.verdict != "undecided"

    def pairs(self) -> list[list[MatchGame]]:
        """The games that count: both of each circle that has both, up to the one that decided the test."""
        circles = range(self.test.state.pairs) if self.test and self.is_decided else sorted(self._games)
        return [pair for circle in circles if (pair := self._pair(circle))]

    def score(self, pair: list[MatchGame]) -> float:
        """The first player's share of a circle's two games."""
        return sum(result.winner == self.players[0] for result in pair) / 2

    def _pair(self, circle: int) -> list[MatchGame] | None:
        games = self._games.get(circle, {})
        return [games[number] for number in sorted(games)] if len(games) == 2 else None
