"""Walking the game tree without judging it: perft and random games."""

import threading
from typing import Any

import numpy as np

from quiltsolve.native.bits import (
    count,
    high_word,
    is_set,
    low_word,
    lowest,
    random_below,
    wide,
    without_lowest,
)
from quiltsolve.native.jit import inline, kernel
from quiltsolve.patchwork.model.bitboard import FIRST_SHAPE, anchors, empty_cells
from quiltsolve.patchwork.model.patches import ON_OFFER
from quiltsolve.patchwork.model.state import (
    ADVANCE,
    MAX_MOVES,
    MAX_PLIES,
    State,
    count_moves,
    is_over,
    list_moves,
    margin,
    offered,
    play,
    typed,
)
from quiltsolve.runtime.clock import new_flag, run_until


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


@inline
def random_move(state: State, seed: Any, shapes: Any) -> int:
    """The move of `list_moves` at a random index, found without listing them. `shapes` is `new_shapes()`."""
    empty, size, total = empty_cells(state.mover.quilt), 0, 0 if state.leather_due else 1
    for slot in range(ON_OFFER):
        patch = offered(state, slot)
        for shape in range(FIRST_SHAPE[patch], FIRST_SHAPE[patch + 1] if patch >= 0 else 0):
            found = anchors(empty, shape)
            shapes[size, 0], shapes[size, 1] = low_word(found), high_word(found)
            shapes[size, 2], shapes[size, 3] = shape, total
            size, total = size + 1, total + count(found)
    index = random_below(seed, total)
    if index == 0 and not state.leather_due:
        return ADVANCE
    size -= 1
    while shapes[size, 3] > index:
        size -= 1
    found = wide(shapes[size, 0], shapes[size, 1])
    for _ in range(index - shapes[size, 3]):
        found = without_lowest(found)
    return int(shapes[size, 2]) << 7 | lowest(found)


def new_shapes() -> np.ndarray:
    """For each shape on offer: its anchors in two words, the shape, and the index of its first move."""
    return np.zeros((8 * ON_OFFER, 4), np.int64)


@kernel
def play_random_games(start: State, games: int, seed: Any, shapes: Any) -> int:
    """Play uniformly random moves to the end, `games` times; return the sum of seat 0's margins."""
    total = 0
    for _ in range(games):
        state = start
        while not is_over(state):
            state = play(state, random_move(state, seed, shapes))
        total += margin(state) if state.seat == 0 else -margin(state)
    return total
