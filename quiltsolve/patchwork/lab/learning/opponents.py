"""The opponent in a `Batch`. It moves until the learner's turn has come, or the game is over."""

from collections.abc import Callable
from typing import Any

import numpy as np

from quiltsolve.native.jit import kernel
from quiltsolve.patchwork.engine.baselines.greedy import choose_greedily
from quiltsolve.patchwork.model.codec import read_state, write_state
from quiltsolve.patchwork.model.enumeration import new_shapes, random_move
from quiltsolve.patchwork.model.state import State, is_over, play

# It takes the rows, the games to move in, and each game's learner's seat.
Opponent = Callable[[np.ndarray, np.ndarray, np.ndarray], None]


@kernel
def _reply(rows: Any, games: Any, seats: Any, is_greedy: bool, seed: Any, shapes: Any) -> None:
    for game in games:
        state = read_state(rows[game])
        while state.seat != seats[game] and not is_over(state):
            state = play(state, choose_greedily(state) if is_greedy else random_move(state, seed, shapes))
        write_state(state, rows[game])


def compiled_opponent(name: str, seed: np.ndarray) -> Opponent:
    """`name` is "greedy" or "random". `seed` is an int64 array of one, and moves on."""
    shapes = new_shapes()
    return lambda rows, games, seats: _reply(rows, games, seats, name == "greedy", seed, shapes)


def called_opponent(after_its_move: Callable[[State], State]) -> Opponent:
    """One that Python asks move by move."""

    def reply(rows: np.ndarray, games: np.ndarray, seats: np.ndarray) -> None:
        for game in games:
            state = read_state(rows[game].tolist())
            while state.seat != seats[game] and not is_over(state):
                state = after_its_move(state)
            write_state(state, rows[game])

    return reply
