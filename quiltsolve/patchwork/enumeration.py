"""Walking the game tree without judging it: perft and random games."""

import threading
from typing import Any

import numpy as np

from quiltsolve.bits import is_set, random_below
from quiltsolve.clock import new_flag, run_until
from quiltsolve.jit import kernel
from quiltsolve.patchwork.state import (
    MAX_MOVES,
    MAX_PLIES,
    State,
    count_moves,
    is_over,
    list_moves,
    margin,
    play,
    typed,
)


@kernel
def count_sequences(state: State, depth: int, moves: Any, flag: Any) -> int:
    """The number of move sequences of length `depth` >= 2; too few if `flag` is raised on the way."""
    total = 0
    if not is_set(flag):
        for i in range(list_moves(state, moves[depth])):
            child = play(state, moves[depth, i])
            total += count_moves(child) if depth == 2 else count_sequences(child, depth - 1, moves, flag)
    return total


def perft(state: State, depth: int, stop: threading.Event | None = None) -> int:
    if depth < 2:
        return count_moves(state) if depth else 1
    if depth > MAX_PLIES:
        return 0
    state, moves, flag = typed(state), np.empty((depth + 1, MAX_MOVES), np.int16), new_flag()
    count_sequences(state, depth, moves, flag + 1)  # compile here, where Ctrl-C is heard
    return run_until([lambda: count_sequences(state, depth, moves, flag)], flag, None, stop)[0]


@kernel
def play_random_games(start: State, games: int, seed: Any, moves: Any) -> int:
    """Play uniformly random moves to the end, `games` times; return the sum of seat 0's margins."""
    total = 0
    for _ in range(games):
        state = start
        while not is_over(state):
            state = play(state, moves[random_below(seed, list_moves(state, moves))])
        total += margin(state) if state.seat == 0 else -margin(state)
    return total
