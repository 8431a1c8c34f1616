"""Games of the search against the Automa, as positions with the margin that each should predict."""

from typing import Any, NamedTuple

import numpy as np

from quiltsolve.native.bits import random_below
from quiltsolve.native.jit import inline, kernel, not_literal
from quiltsolve.patchwork.automa import weights
from quiltsolve.patchwork.automa.context import MAX_STEPS, Context, append, is_up_to_chance, new_context
from quiltsolve.patchwork.automa.expectimax import add_placements, search
from quiltsolve.patchwork.automa.features import MOST_INPUTS
from quiltsolve.patchwork.automa.network import list_inputs, plain_margin
from quiltsolve.patchwork.game.file import opening_state
from quiltsolve.patchwork.model.automa import DECKS, LEVELS, Solo, lead, opening, person_wins, play, typed
from quiltsolve.patchwork.model.moves import ADVANCE
from quiltsolve.patchwork.model.patches import ON_OFFER, PATCHES
from quiltsolve.patchwork.model.state import is_over, offered, spaces_left

_TRUST_IN_FUTURE = 0.7  # the lambda of TD(lambda)
_SHORTLISTED, _KEPT = 10, 2  # placements of each patch
_EXPLORING, _CARELESS = 8, 1  # turns in a hundred with a random move, and with a poor placement too
_CARELESS_SHORTLIST = 60
_TABLE_ENTRIES = 1 << 12

# How often each is played. The hardest level needs the best play.
_LEVELS = [*LEVELS, 5, 5, 5]
_DECKS = ["normal", "normal", "tactical"]
_EDITIONS = ["current"] * 4 + ["older", "halloween"]

SAMPLE = np.dtype(
    [
        ("inputs", np.int16, (MOST_INPUTS,)),
        ("size", np.int16),  # how many of those
        ("spaces_left", np.int16),
        ("plain", np.float32),  # see `network.plain_margin`
        ("searched", np.float32),  # the search's margin
        ("expected", np.float32),  # its margin for the move that followed
        ("target", np.float32),  # what the network should learn
        ("won", np.bool_),
    ]
)


class Practice(NamedTuple):
    """A piece of work for one worker."""

    weights: bytes
    seed: tuple[int, ...]
    games: int
    depth: int
    exploring: bool


@inline
def _set_targets(samples: Any, end: Solo) -> None:
    """Each search learns from what the next one found that it did not expect.

    So neither the luck of a card nor a random move reaches the targets of the positions before it.
    """
    target = float(lead(end))
    for i in range(len(samples) - 1, -1, -1):
        target = samples[i].searched + _TRUST_IN_FUTURE * (target - samples[i].expected)
        samples[i].target, samples[i].won = target, person_wins(end)


@inline
def _list_choices(context: Context, solo: Solo, careless: bool) -> None:
    if not solo.state.leather_due:
        append(context.worker.stack[0], ADVANCE, 0)
    shortlisted, kept = (_CARELESS_SHORTLIST, _CARELESS_SHORTLIST) if careless else (_SHORTLISTED, _KEPT)
    for slot in range(ON_OFFER):
        if offered(solo.state, slot) >= 0:
            add_placements(context, solo, offered(solo.state, slot), shortlisted, kept)


@inline
def _dealt(frame: Any, seed: Any) -> int:
    """The index of a chance move, each as likely as its weight."""
    chosen = cards = 0
    for i in range(frame.size):
        cards += frame.weights[i]
        if random_below(seed, cards) < frame.weights[i]:
            chosen = i
    return chosen


@kernel
def play_game(context: Context, solo: Solo, depth: int, exploring: bool, seed: Any, samples: Any) -> int:
    """Play to the end, with a sample for each position; return how many."""
    worker, frame, size = context.worker, context.worker.stack[0], 0
    while not is_over(solo.state):
        worker.date, frame.size = worker.date + 1, 0
        dice = random_below(seed, 100) if exploring else _EXPLORING
        if not is_up_to_chance(solo):
            _list_choices(context, solo, dice < _CARELESS)
            search(context, solo, not_literal(1), not_literal(0))  # its estimates steer the real search
        value = search(context, solo, depth, not_literal(0))
        if is_up_to_chance(solo):
            chosen = _dealt(frame, seed)
        elif dice < _EXPLORING:
            chosen = random_below(seed, frame.size)
        else:
            chosen = 0
            while frame.margins[chosen] < value.margin:
                chosen += 1

        sample = samples[size]
        sample.size = list_inputs(context.scratch, solo)
        for i in range(sample.size):
            sample.inputs[i] = context.scratch.inputs[i]
        sample.spaces_left, sample.plain = spaces_left(solo.state), plain_margin(solo)
        sample.searched, sample.expected = value.margin, frame.margins[chosen]
        solo, size = play(solo, frame.moves[chosen]), size + 1
    _set_targets(samples[:size], solo)
    return size


def play_games(task: Practice) -> tuple[tuple[int, ...], np.ndarray]:
    random = np.random.default_rng(task.seed)
    context = new_context(weights.from_bytes(task.weights)[0], _TABLE_ENTRIES)
    samples, size = np.zeros(task.games * MAX_STEPS, SAMPLE), 0
    seed = random.integers(2**63, size=1)
    for _ in range(task.games):
        table = opening_state([*random.permutation(list(PATCHES)[1:]).tolist(), 1], random.choice(_EDITIONS))
        start = opening(table, int(random.choice(_LEVELS)), DECKS[random.choice(_DECKS)])
        size += play_game(context, typed(start), task.depth, task.exploring, seed, samples[size:])
    return task.seed, samples[:size].copy()
