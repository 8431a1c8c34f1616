"""The network that predicts the person's final margin against the Automa, and the chance that follows.

the inputs -> sum of their rows (WIDTH) -> hidden layer (HIDDEN) -> correction of a plain count
"""

from typing import Any

import numpy as np

from quiltsolve.native.bits import Wide, hash_wide, low_word, lowest, without_lowest
from quiltsolve.native.jit import inline, subroutine
from quiltsolve.native.lanes import BYTE_LANES, positive_lanes, row, set_row, total, where_positive
from quiltsolve.patchwork.automa.features import INPUTS, MOST_INPUTS, POINTS_A_SPACE, solo_inputs
from quiltsolve.patchwork.engine.evaluation.features import Summary, quilt_inputs
from quiltsolve.patchwork.engine.evaluation.network import sum_rows
from quiltsolve.patchwork.engine.evaluation.snugness import describe
from quiltsolve.patchwork.model.automa import Solo, lead, sides
from quiltsolve.patchwork.model.patches import EMPTY_CELL_PENALTY, LAST_SPACE
from quiltsolve.patchwork.model.state import bonus_is_open, paydays_after

WIDTH, HIDDEN = 64, 32  # a word has a bit for each lane of the sum
OUTPUT_POINTS = 8.0  # the worth of an output of 1
LEAST_CHANCE = 0.001  # 0 and 1 are for proofs

NETWORK = np.dtype(
    [
        ("rows", np.float32, (INPUTS, WIDTH)),
        ("hidden", np.float32, (WIDTH, HIDDEN)),
        ("hidden_bias", np.float32, (1, HIDDEN)),
        ("output", np.float32, (1, HIDDEN)),
        ("spread", np.float32, (2,)),  # see `win_chance`
    ]
)

_QUILT_SLOTS = 1 << 13
_MOST_SHAPES = 8  # of one patch

# The working space, and the quilts that have been studied.
SCRATCH = np.dtype(
    [
        ("quilt_sums", np.float32, (_QUILT_SLOTS, WIDTH)),
        ("snugness", np.uint8, (_QUILT_SLOTS, BYTE_LANES)),
        ("quilts", np.int64, (_QUILT_SLOTS, 4)),  # the key and the summary
        ("sums", np.float32, (1, WIDTH)),
        ("prices", np.uint8, (2, BYTE_LANES)),  # this and the next are for `shortlist`
        ("shape_prices", np.uint8, (_MOST_SHAPES, BYTE_LANES)),
        ("inputs", np.int64, (MOST_INPUTS,)),
    ]
)


@inline
def plain_margin(solo: Solo) -> float:
    """The lead, with the income and leather still due and a rough worth for both tokens' time."""
    person, token = sides(solo.state)
    due = person.income * paydays_after(person.time) + EMPTY_CELL_PENALTY * solo.state.leather_due
    automas_pace = (solo.automa.level - 1) / 6
    return (
        lead(solo)
        + due
        + POINTS_A_SPACE * (LAST_SPACE - person.time)
        - automas_pace * (LAST_SPACE - token.time)
    )


@subroutine
def _study_quilt(network: Any, scratch: Any, quilt: Wide, racing: bool, slot: int) -> None:
    size, summary = quilt_inputs(quilt, racing, scratch.inputs)
    set_row(scratch.quilt_sums, slot, sum_rows(network.rows, scratch.inputs, size))
    scratch.quilts[slot, 1], scratch.quilts[slot, 2], scratch.quilts[slot, 3] = summary
    describe(quilt, racing, scratch.snugness, slot)


@subroutine
def predict(network: Any, scratch: Any, solo: Solo) -> float:
    """The person's expected final margin, in a game that goes on."""
    quilt, racing = sides(solo.state)[0].quilt, bonus_is_open(solo.state)
    key = hash_wide(quilt, 1 + racing)
    slot = key & _QUILT_SLOTS - 1
    if scratch.quilts[slot, 0] != key:
        _study_quilt(network, scratch, quilt, racing, slot)
        scratch.quilts[slot, 0] = key
    summary = Summary(scratch.quilts[slot, 1], scratch.quilts[slot, 2], scratch.quilts[slot, 3])
    size = solo_inputs(solo, summary, scratch.snugness[slot], scratch.inputs, 0)
    sums = row(scratch.quilt_sums, slot) + sum_rows(network.rows, scratch.inputs, size)
    set_row(scratch.sums, 0, sums)

    hidden, positive = row(network.hidden_bias, 0), low_word(positive_lanes(sums))
    while positive:
        hidden += row(network.hidden, lowest(positive)) * scratch.sums[0, lowest(positive)]
        positive = without_lowest(positive)
    return plain_margin(solo) + OUTPUT_POINTS * total(where_positive(hidden, hidden) * row(network.output, 0))


@inline
def list_inputs(scratch: Any, solo: Solo) -> int:
    """Put all of a position's inputs in `scratch.inputs`, and return how many. It evicts one quilt."""
    quilt, racing = sides(solo.state)[0].quilt, bonus_is_open(solo.state)
    size, summary = quilt_inputs(quilt, racing, scratch.inputs)
    scratch.quilts[0, 0] = 0
    describe(quilt, racing, scratch.snugness, 0)
    return solo_inputs(solo, summary, scratch.snugness[0], scratch.inputs, size)


@inline
def win_chance(network: Any, points: float, spaces_left: int) -> float:
    """A logistic curve of the expected margin, which grows steeper as the game runs out."""
    log_odds = abs(points) / (network.spread[0] + network.spread[1] * np.sqrt(spaces_left))
    odds = 1 + log_odds / 64
    for _ in range(6):  # unlike `exp`, this gives the same bits on every processor
        odds *= odds
    against = max(1 / (1 + odds), LEAST_CHANCE)
    return 1 - against if points > 0 else against
