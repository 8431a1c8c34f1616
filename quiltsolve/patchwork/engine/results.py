"""What the engine is asked about, and what it answers. All is from the mover's side; moves are numbers."""

from collections.abc import Sequence
from typing import NamedTuple, Self

from quiltsolve.patchwork.engine.evaluation.value import INFINITY
from quiltsolve.patchwork.model.bitboard import placements_on
from quiltsolve.patchwork.model.moves import NO_MOVE, decision_of
from quiltsolve.patchwork.model.state import State

WIN = 1  # in half points, the least result that wins


class Choice(NamedTuple):
    """A move to value or, with no `move`, a decision with its best placement."""

    decision: int
    move: int = NO_MOVE

    @classmethod
    def of(cls, move: int) -> Self:
        return cls(decision_of(move), move)


Choices = Sequence[Choice]


def every_placement(state: State, patch: int) -> list[Choice]:
    return [Choice.of(move) for move in placements_on(state.mover.quilt, patch)]


class Bounds(NamedTuple):
    """What is proven, in half points: the value is from `low` to `high`, and `move` reaches `low`."""

    low: int = -INFINITY
    high: int = INFINITY
    move: int = NO_MOVE

    @property
    def exact(self) -> bool:
        return self.low == self.high

    @property
    def wins(self) -> bool | None:
        return True if self.low >= WIN else False if self.high < WIN else None


UNBOUNDED = Bounds()


class RootMove(NamedTuple):
    """A move with its value, its line, and what is proven of it over every legal placement."""

    points: float  # the final margin, where a tie is half a point for its winner
    moves: list[int]  # the move, and the play expected after it
    bounds: Bounds = UNBOUNDED
    wins: bool | None = None

    @property
    def exact(self) -> bool:
        return self.bounds.exact

    @property
    def margin(self) -> float:
        """The points without the half that breaks a tie, and never at odds with a proof."""
        if self.exact:
            return float(int(self.points))
        return round(self.points, 2) if self.wins in (None, self.points > 0) else 0.0

    def within(self, bounds: Bounds) -> "RootMove":
        """Held to what is proven of the best of some moves, this among them. A proven win gives its move."""
        moves = [bounds.move] if bounds.wins and bounds.move != self.moves[0] else self.moves
        own = bounds if bounds.move == moves[0] else Bounds(high=bounds.high)
        return RootMove(min(max(self.points, bounds.low / 2), bounds.high / 2), moves, own, bounds.wins)

    def below(self, best: "RootMove") -> "RootMove":
        """An estimate has had less search than the position's best move, so it is not believed to beat it."""
        if self.exact:
            return self
        capped = self._replace(points=min(self.points, best.points, best.margin))
        return capped.within(Bounds(high=best.bounds.high))


def in_order(lines: list[RootMove], best_first: bool) -> list[RootMove]:
    """The one order of root moves: the best, and then the others by their margins.

    With `best_first` the search has chosen the first. Otherwise all had equal search, and a proven win leads.
    """
    best = lines[0] if best_first else max(lines, key=lambda line: (bool(line.wins), line.points))
    others = [line.below(best) if best_first else line for line in lines if line is not best]
    return [best, *sorted(others, key=lambda line: (-line.margin, -line.points))]


class Result(NamedTuple):
    lines: list[RootMove]  # `in_order`
    nodes: int
    seconds: float

    @property
    def exact(self) -> bool:
        return all(line.exact for line in self.lines)

    @property
    def wins(self) -> bool | None:
        """What is proven of the position, or of the best of the choices. If it wins, the first line does."""
        verdicts = {line.wins for line in self.lines}
        return True if True in verdicts else None if None in verdicts else False


class Proof(NamedTuple):
    wins: bool | None  # None if the limit came first
    move: int  # a winning one, if there is one
    nodes: int
