"""The memory that a search against the Automa works in, and what both searches ask of a position."""

from typing import Any, NamedTuple

import numpy as np

from quiltsolve.native.bits import count, is_set, lowest, mix, without_lowest
from quiltsolve.native.jit import inline, subroutine
from quiltsolve.native.lanes import new_array, new_record
from quiltsolve.patchwork.automa.network import SCRATCH
from quiltsolve.patchwork.model.automa import (
    AUTOMA,
    BUDGET,
    CARD,
    HIGHEST_BUDGET,
    SHOWING,
    Solo,
    lead,
    person_wins,
    possible_cards,
    sides,
    with_budget,
)
from quiltsolve.patchwork.model.patches import LAST_SPACE
from quiltsolve.patchwork.model.state import MAX_MOVES, MAX_PLIES, key_of
from quiltsolve.runtime.clock import new_flag
from quiltsolve.runtime.limit import NO_LIMIT

MAX_STEPS = MAX_PLIES + LAST_SPACE + 2  # each card may be followed by a budget
MOST_SHORTLISTED = 64
_DATE_AT = 40  # above the bits of a key that choose its slot


class Value(NamedTuple):
    """What the person can expect: each with the play that is best for it."""

    margin: float
    chance: float  # to win


# The moves of one position. A chance move's weight is the number of cards that it stands for.
FRAME = np.dtype(
    [
        ("size", np.int64),
        ("moves", np.int64, (MAX_MOVES,)),
        ("weights", np.int64, (MAX_MOVES,)),
        ("margins", np.float64, (MAX_MOVES,)),
        ("chances", np.float64, (MAX_MOVES,)),
    ]
)
ENTRY = np.dtype([("key", np.int64), ("depth", np.int64), ("margin", np.float64), ("chance", np.float64)])

WORKER = np.dtype(
    [
        ("nodes", np.int64),
        ("node_limit", np.int64),
        ("stopped", np.int64),
        ("date", np.int64),  # of this search; what earlier ones have cached is not believed
        ("depth", np.int64),  # of the last iteration that was finished
        ("fair", np.int64),  # whether all root moves get the same depth
        ("root", FRAME),  # the moves asked about, with the values of that iteration
        ("stack", FRAME, (MAX_STEPS,)),
        ("shortlist", np.int64, (MOST_SHORTLISTED,)),
        ("placements", np.int64, (1 << 14, 2)),  # a key, and the best few in one word
        ("estimates", ENTRY, (1 << 15,)),
    ]
)


class Context(NamedTuple):
    network: Any
    scratch: Any
    worker: Any
    table: Any  # of `ENTRY`; its length is a power of two
    flag: Any


def new_context(network: Any, entries: int) -> Context:
    worker = new_record(WORKER)
    worker.node_limit, worker.date = NO_LIMIT, 1
    table = new_array(entries, np.dtype((np.record, ENTRY)))
    return Context(network, new_record(SCRATCH), worker, table, new_flag())


@inline
def must_stop(context: Context) -> bool:
    """Whether the search has reached its limit. From then on `worker.stopped` is set, and values are void."""
    if context.worker.nodes >= context.worker.node_limit or is_set(context.flag):
        context.worker.stopped = 1
    return context.worker.stopped != 0


@inline
def dated(context: Context, key: int) -> int:
    return key ^ context.worker.date << _DATE_AT


@subroutine
def solo_key(solo: Solo) -> int:
    """A hash of all that the person's prospects depend on, within one game."""
    automa, deck = solo.automa, 0
    if sides(solo.state)[AUTOMA].time < LAST_SPACE:
        deck = (automa.unseen << 4 | automa.budget - SHOWING) << 2 | automa.aside
    return key_of(solo.state) ^ mix((deck << 1 | solo.state.seat) << 16 | lead(solo) & 0xFFFF)


@inline
def result_of(solo: Solo) -> Value:
    return Value(float(lead(solo)), 1.0 if person_wins(solo) else 0.0)


@inline
def is_up_to_chance(solo: Solo) -> bool:
    return solo.state.seat == AUTOMA or solo.automa.budget == SHOWING


@inline
def append(frame: Any, move: int, weight: int) -> None:
    frame.moves[frame.size], frame.weights[frame.size], frame.margins[frame.size] = move, weight, 0.0
    frame.size += 1


@subroutine
def list_chance_moves(solo: Solo, frame: Any) -> None:
    """Every card that may turn up or, before the person's move, every budget that may show."""
    frame.size, cards = 0, possible_cards(solo.automa)
    if solo.state.seat == AUTOMA:
        while cards:
            append(frame, CARD + lowest(cards), 1)
            cards = without_lowest(cards)
    else:
        for budget in range(HIGHEST_BUDGET + 1):
            if with_budget(cards, budget):
                append(frame, BUDGET + budget, count(with_budget(cards, budget)))


@subroutine
def backed_up(frame: Any, by_chance: bool) -> Value:
    """The mean of a frame's values at a chance node, and else the best. A sure win stays exactly 1."""
    margin, chance, cards = (0.0, 0.0, 0) if by_chance else (-np.inf, 0.0, 1)
    for i in range(frame.size):
        if by_chance:
            weight = frame.weights[i]
            margin, chance = margin + weight * frame.margins[i], chance + weight * frame.chances[i]
            cards += weight
        else:
            margin, chance = max(margin, frame.margins[i]), max(chance, frame.chances[i])
    return Value(margin / cards, chance / cards)
