"""Games of the engine against itself, as positions with the margin that each should predict."""

from typing import Any, NamedTuple

import numpy as np

from quiltsolve.native.bits import random_below
from quiltsolve.native.jit import kernel
from quiltsolve.patchwork.engine.alphabeta import deepen
from quiltsolve.patchwork.engine.context import Context, new_context
from quiltsolve.patchwork.engine.evaluation import weights
from quiltsolve.patchwork.engine.evaluation.value import POINT
from quiltsolve.patchwork.game import file as gamefile
from quiltsolve.patchwork.lab.training.positions import WORDS, write_state
from quiltsolve.patchwork.model.patches import LEATHER_SPACES, PATCHES
from quiltsolve.patchwork.model.state import ADVANCE, MAX_PLIES, State, is_over, margin, outcome, play, typed

_TRUST_IN_FUTURE = 0.55  # the lambda of TD(lambda)
_TABLE_WORDS = 1 << 16

# All margins are the mover's.
SAMPLE = np.dtype(
    [
        ("state", np.int64, (WORDS,)),
        ("searched", np.float32),
        ("target", np.float32),
        ("final", np.float32),
        ("explored", np.int32),
    ]
)


class Batch(NamedTuple):
    """A piece of work for one worker."""

    weights: bytes
    seed: tuple[int, ...]
    games: int
    nodes: int
    exploring: int  # moves in a hundred that are chosen at random


@kernel
def play_game(context: Context, state: State, nodes: int, exploring: int, seed: Any, samples: Any) -> int:
    """Play to the end, with a sample for each position that has no leather due; return how many."""
    work, size = context.work, 0
    work.generation += 1
    while not is_over(state):
        work.node_limit = work.nodes + nodes
        deepen(context, state, 1)
        move = work.lines[0, 0]
        if not state.leather_due:
            if random_below(seed, 100) < exploring:
                buying = random_below(seed, 5) > 0
                move = work.root_moves[random_below(seed, work.root_size)] if buying else ADVANCE
            sample = samples[size]
            write_state(state, sample.state)
            sample.searched, sample.explored = work.values[0] / POINT, move != work.lines[0, 0]
            sample.final = 1 - 2 * state.seat
            size += 1
        state = play(state, move)

    final = target = (1 - 2 * state.seat) * outcome(margin(state)) / 2  # for seat 0
    for i in range(size - 1, -1, -1):
        sample = samples[i]
        sign = sample.final
        trust = 0.0 if sample.explored else _TRUST_IN_FUTURE  # what follows a random move says nothing
        target = trust * target + (1 - trust) * sign * sample.searched
        sample.target, sample.final = sign * target, sign * final
    return size


def play_batch(batch: Batch) -> np.ndarray:
    random = np.random.default_rng(batch.seed)
    context = new_context(weights.from_bytes(batch.weights), np.zeros(_TABLE_WORDS, np.int64))
    samples, size = np.zeros(batch.games * MAX_PLIES, SAMPLE), 0
    seed = random.integers(2**63, size=1)
    for _ in range(batch.games):
        circle = [*random.permutation(list(PATCHES)[1:]).tolist(), 1]
        start = typed(gamefile.opening_state(circle, str(random.choice(list(LEATHER_SPACES)))))
        size += play_game(context, start, batch.nodes, batch.exploring, seed, samples[size:])
    return samples[:size].copy()
