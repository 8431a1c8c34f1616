"""What the engine is asked about, and what it answers. All is from the mover's side; moves are numbers."""

from typing import NamedTuple, Self

from quiltsolve.patchwork.model.moves import NO_MOVE, decision_of


class Choice(NamedTuple):
    """A move to value or, with no `move`, a decision with its best placement."""

    decision: int
    move: int = NO_MOVE

    @classmethod
    def of(cls, move: int) -> Self:
        return cls(decision_of(move), move)


class Line(NamedTuple):
    """A move, the play expected after it, and the final margin. A tie is half a point for its winner."""

    points: float
    moves: list[int]
    exact: bool = False  # `points` is proven over every legal placement
    wins: bool | None = None  # likewise proven, or None


class Result(NamedTuple):
    lines: list[Line]  # best first
    exact: bool  # every line is
    wins: bool | None  # proven for the position, or for the best of the choices; the first line then wins
    nodes: int
    seconds: float


class Proof(NamedTuple):
    wins: bool | None  # None if the limit came first
    move: int  # a winning one, if there is one
    nodes: int
