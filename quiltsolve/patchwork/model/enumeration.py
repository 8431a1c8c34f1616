"""Walking the game tree without judging it: perft and random games."""

import threading
from typing import Any

import numpy as np

from quiltsolve.native.bits import count, is_set, lowest, random_below, without_lowest
from quiltsolve.native.jit import inline, kernel
from quiltsolve.patchwork.model.bitboard import anchors, empty_cells, get_bits, put_bits
from quiltsolve.patchwork.model.moves import ADVANCE, FIRST_SHAPE, placement_of
from quiltsolve.patchwork.model.patches import ON_OFFER
from quiltsolve.patchwork.model.state import (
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

# The columns of `new_shapes`: a shape's anchors in two words, the shape, and the index of its first move.
_SHAPE, _FIRST, _COLUMNS = 2, 3, 4
_SHAPES_A_PATCH = 8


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
        if patch < 0:
            continue
        for shape in range(FIRST_SHAPE[patch], FIRST_SHAPE[patch + 1]):
            found = anchors(empty, shape)
            put_bits(shapes, size, found)
            shapes[size, _SHAPE], shapes[size, _FIRST] = shape, total
            size, total = size + 1, total + count(found)
    index = random_below(seed, total)
    if index == 0 and not state.leather_due:
        return ADVANCE
    at = size - 1
    while shapes[at, _FIRST] > index:
        at -= 1
    found = get_bits(shapes, at)
    for _ in range(index - shapes[at, _FIRST]):
        found = without_lowest(found)
    return placement_of(int(shapes[at, _SHAPE]), lowest(found))


def new_shapes() -> np.ndarray:
    """Working space for `random_move`, with a row for each shape on offer."""
    return np.zeros((_SHAPES_A_PATCH * ON_OFFER, _COLUMNS), np.int64)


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
