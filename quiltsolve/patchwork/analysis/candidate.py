"""`Candidate`: a line of a search, checked against the rules and put in a user's terms."""

from dataclasses import dataclass, replace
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

    exact: the margin is proven over every legal placement. Against the Automa it is a mean over the cards.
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
        if self.exact and self.proven and self.margin == round(self.margin):
            return f"margin {self.margin:+.0f}, a proven {self.proven}"
        if self.exact:
            chance = f"a proven {self.proven}" if self.proven else f"win chance {percent(self.win_chance)}"
            return f"mean margin {self.margin:+.2f}, {chance}, exact over all cards"
        if self.proven:
            return f"expected margin {self.margin:+.1f}, a proven {self.proven}"
        return f"expected margin {self.margin:+.1f}, win chance {percent(self.win_chance)}"

    def to_dict(self) -> dict[str, Any]:
        return {
            "move": self.move,
            "margin": self.margin,
            "win_chance": self.win_chance,
            "line": self.line[:],
            "exact": self.exact,
            "proven": self.proven,
        }


def chance_of(engine: Engine, state: State, line: RootMove) -> float:
    """0 or 1 only if that is proven."""
    if line.wins is not None:
        return float(line.wins)
    return round(engine.win_chance(line.points, state), 3)


def percent(chance: float) -> str:
    """Only certainty is 0% or 100%."""
    return f"{chance if chance in (0, 1) else min(max(chance, 0.01), 0.99):.0%}"


def held_below(rival: Candidate, best: Candidate, all_lose: bool) -> Candidate:
    """An estimate from a shorter search is not believed to beat `best`. `all_lose` must be proven."""
    if rival.proven:
        return rival
    margin = min(rival.margin, best.margin)
    if all_lose:
        return replace(rival, margin=margin, win_chance=0.0, proven=OUTCOMES[False])
    return replace(rival, margin=margin, win_chance=min(rival.win_chance, best.win_chance or 1))


def candidate_of(engine: Engine, game: Game, line: RootMove) -> Candidate:
    checked, moves = game.copy(), [write_move(move) for move in line.moves]
    for move in moves:
        try:
            checked.push(move)
        except InputError as error:
            raise RuntimeError(f"the search gave an illegal line: {error}") from None
    chance = chance_of(engine, state_of(game), line)
    return Candidate(moves[0], line.margin, chance, moves, line.exact, OUTCOMES[line.wins])
