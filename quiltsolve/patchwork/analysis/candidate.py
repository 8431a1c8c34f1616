"""`Candidate`: a line of a search, checked against the rules and put in a user's terms."""

from dataclasses import dataclass
from typing import Any

from quiltsolve.errors import InputError
from quiltsolve.patchwork.engine.engine import Engine
from quiltsolve.patchwork.engine.results import RootMove
from quiltsolve.patchwork.game.game import Game, state_of
from quiltsolve.patchwork.game.notation import Move, write_move
from quiltsolve.patchwork.model.state import State

OUTCOMES = {True: "win", False: "loss", None: None}


@dataclass(frozen=True)
class Candidate:
    """A move and what the engine expects of it, all from the mover's side.

    exact: the margin is proven over every legal placement.
    proven: "win" or "loss" if that much is proven; else None.
    """

    move: Move
    margin: float
    win_chance: float
    line: list[Move]  # begins with `move`
    exact: bool
    proven: str | None

    @property
    def outlook(self) -> str:
        """The margin and the chance in words."""
        if self.exact:
            return f"margin {self.margin:+.0f}, a proven {self.proven}"
        if self.proven:
            return f"expected margin {self.margin:+.1f}, a proven {self.proven}"
        return f"expected margin {self.margin:+.1f}, win chance {min(max(self.win_chance, 0.01), 0.99):.0%}"

    def to_dict(self) -> dict[str, Any]:
        return {
            "move": self.move,
            "margin": self.margin,
            "win_chance": self.win_chance,
            "line": self.line[:],
            "exact": self.exact,
            "proven": self.proven,
        }


def margin_of(line: RootMove) -> float:
    return line.margin


def chance_of(engine: Engine, state: State, line: RootMove) -> float:
    """0 or 1 only if that is proven."""
    if line.wins is not None:
        return float(line.wins)
    return min(max(round(engine.win_chance(line.points, state), 3), 0.001), 0.999)


def candidate_of(engine: Engine, game: Game, line: RootMove) -> Candidate:
    checked, moves = game.copy(), [write_move(move) for move in line.moves]
    for move in moves:
        try:
            checked.push(move)
        except InputError as error:
            raise RuntimeError(f"the search gave an illegal line: {error}") from None
    chance = chance_of(engine, state_of(game), line)
    return Candidate(moves[0], line.margin, chance, moves, line.exact, OUTCOMES[line.wins])
