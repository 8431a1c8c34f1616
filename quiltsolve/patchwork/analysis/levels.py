"""The engine as an opponent, at five levels."""

import threading

from quiltsolve.errors import InputError
from quiltsolve.files.values import choose
from quiltsolve.patchwork.analysis.best_move import best_move
from quiltsolve.patchwork.engine.baselines.greedy import greedy_move
from quiltsolve.patchwork.game.game import Game, state_of
from quiltsolve.patchwork.game.notation import Move, write_move

# Nodes a move. The beginner does not search: it follows the rule of thumb.
LEVELS = {"beginner": 0, "easy": 20, "medium": 1000, "strong": 100_000, "best": 2_000_000}


def read_level(level: object) -> str:
    """A level's name, from that or from its number, counted from 1."""
    numbered = {str(number): name for number, name in enumerate(LEVELS, 1)}
    return numbered.get(str(level).strip()) or choose(level, LEVELS, "level")


def engine_move(game: Game, level: str | int, stop: threading.Event | None = None) -> Move:
    """The engine's move at a level, given by its name or its number."""
    if nodes := LEVELS[read_level(level)]:
        return best_move(game, nodes=nodes, stop=stop).move
    if game.is_over():
        raise InputError("the game is over, so there is no move to find")
    return write_move(greedy_move(state_of(game)))
