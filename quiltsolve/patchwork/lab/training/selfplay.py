"""Games of the engine against itself, as positions with the margin that each should predict."""

from typing import Any, NamedTuple

import numpy as np

from quiltsolve.native.bits import random_below
from quiltsolve.native.jit import inline, kernel, subroutine
from quiltsolve.patchwork.engine.context import Context, new_context
from quiltsolve.patchwork.engine.endgame.mtdf import mtdf
from quiltsolve.patchwork.engine.evaluation import weights
from quiltsolve.patchwork.engine.evaluation.network import new_evaluator
from quiltsolve.patchwork.engine.evaluation.value import HALF_POINT, INFINITY, POINT
from quiltsolve.patchwork.engine.results import Bounds
from quiltsolve.patchwork.engine.search.alphabeta import deepen
from quiltsolve.patchwork.game.file import opening_state
from quiltsolve.patchwork.model.codec import WORDS, read_state, state_words, write_state
from quiltsolve.patchwork.model.moves import ADVANCE, NO_MOVE
from quiltsolve.patchwork.model.patches import LEATHER_SPACES, PATCHES
from quiltsolve.patchwork.model.state import (
    MAX_PLIES,
    State,
    is_over,
    margin,
    outcome,
    play,
    spaces_left,
    typed,
)

_TRUST_IN_FUTURE = 0.55  # the lambda of TD(lambda)
_ADVANCING_ODDS = 5  # one random move in this many advances, besides those that the root offers
_TABLE_WORDS = 1 << 16
_EXACT_SPACES, _SOLVING_NODES = 16, 5000  # so near the end, an exact value costs about as much as a search

# All margins are the mover's.
SAMPLE = np.dtype(
    [
        ("state", np.int64, (WORDS,)),  # see `model.codec`
        ("searched", np.float32),  # the search's margin
        ("target", np.float32),  # what the network should learn: a blend of this search and the later ones
        ("final", np.float32),  # the game's margin, with a tie as half a point
        ("move", np.int16),  # the move played
        ("explored", np.bool_),  # whether chance put it in place of the search's
        ("exact", np.bool_),  # whether the solver has proven `searched`
    ]
)


class SelfPlay(NamedTuple):
    """A piece of work for one worker."""

    weights: bytes
    seed: tuple[int, ...]
    games: int
    nodes: int
    exploring: int  # moves in a hundred that are chosen at random


@inline
def _sign(state: State) -> int:
    """What turns the mover's margin into that of seat 0, and back."""
    return 1 if state.seat == 0 else -1


@inline
def _set_targets(samples: Any, end: State) -> None:
    """Pass the result of a game back through its samples."""
    final = target = _sign(end) * outcome(margin(end)) / 2
    for i in range(len(samples) - 1, -1, -1):
        sample = samples[i]
        sign = _sign(read_state(sample.state))
        # What follows a random move says nothing, and nothing improves on a proof.
        trust = 0.0 if sample.explored or sample.exact else _TRUST_IN_FUTURE
        target = trust * target + (1 - trust) * sign * sample.searched
        sample.target, sample.final = sign * target, sign * final


@subroutine
def _make_exact(context: Context, state: State) -> bool:
    """Replace the search's move and value with the solver's, unless that runs out of nodes."""
    worker, best = context.worker, context.worker.root.moves[0]
    worker.node_limit, worker.stopped, worker.root.ranked = worker.nodes + _SOLVING_NODES, 0, 0
    bounds = mtdf(context, state, best.value // HALF_POINT, Bounds(-INFINITY, INFINITY, NO_MOVE))
    if not worker.stopped:
        best.line[0], best.value = bounds.move, bounds.low * HALF_POINT
    return not worker.stopped


@kernel
def play_game(context: Context, state: State, nodes: int, exploring: int, seed: Any, samples: Any) -> int:
    """Play to the end, with a sample for each position that has no leather due; return how many."""
    worker, root, size = context.worker, context.worker.root, 0
    worker.oldest = worker.generation = worker.generation + 1
    while not is_over(state):
        worker.node_limit, root.length = worker.nodes + nodes, 0
        deepen(context, state, 1)
        exact = spaces_left(state) <= _EXACT_SPACES and _make_exact(context, state)
        move = root.moves[0].line[0]
        if not state.leather_due:
            if random_below(seed, 100) < exploring:
                buying = random_below(seed, _ADVANCING_ODDS) > 0
                move = root.candidates[random_below(seed, root.candidate_count)] if buying else ADVANCE
            sample = samples[size]
            write_state(state, sample.state)
            sample.searched, sample.explored = root.moves[0].value / POINT, move != root.moves[0].line[0]
            sample.move, sample.exact = move, exact
            size += 1
        state = play(state, move)
    _set_targets(samples[:size], state)
    return size


def samples_of(states: list[State], moves: list[int], searched: Any, explored: Any) -> np.ndarray:
    """The samples of a game that was played elsewhere. `states` has the finished position too."""
    turns = zip(states[:-1], moves, searched, explored, strict=True)
    rows = [
        (state_words(state), points, 0, 0, move, by_chance, False)
        for state, move, points, by_chance in turns
        if not state.leather_due
    ]
    samples = np.array(rows, SAMPLE)
    _set_targets(samples.view(np.recarray), states[-1])
    return samples


def play_games(task: SelfPlay) -> tuple[tuple[int, ...], np.ndarray]:
    random = np.random.default_rng(task.seed)
    context = new_context(new_evaluator(weights.from_bytes(task.weights)), np.zeros(_TABLE_WORDS, np.int64))
    samples, size = np.zeros(task.games * MAX_PLIES, SAMPLE), 0
    seed = random.integers(2**63, size=1)
    for _ in range(task.games):
        circle = [*random.permutation(list(PATCHES)[1:]).tolist(), 1]
        start = typed(opening_state(circle, str(random.choice(list(LEATHER_SPACES)))))
        size += play_game(context, start, task.nodes, task.exploring, seed, samples[size:])
    return task.seed, samples[:size].copy()
