"""The network that predicts the mover's final margin.

Each player's inputs (see `features`) select rows of weights, which are summed and rectified. The two
sums feed one hidden layer, and the output corrects a plain count of points:

    the mover's inputs -> sum of rows (WIDTH) -+
                                               +-> hidden layer (HIDDEN) -> correction
    the other's inputs -> sum of rows (WIDTH) -+

The hidden layer's bias and the output's weights depend on the *phase*: how far the tokens have come.

Reading the weights is what takes the time. So a search sums rows that are rounded to 16-bit integers, and
the hidden layer skips the sums that are not positive, which is most of them.
"""

from typing import Any, NamedTuple

import numpy as np

from quiltsolve.native.bits import Wide, hash_wide, high_word, low_word, lowest, without_lowest
from quiltsolve.native.jit import inline, subroutine
from quiltsolve.native.lanes import (
    BYTE_LANES,
    Lanes,
    as_floats,
    new_record,
    positive_lanes,
    prefetch,
    row,
    set_row,
    total,
    where_positive,
)
from quiltsolve.patchwork.engine.evaluation.features import (
    INPUTS,
    MAX_ACTIVE,
    POINTS_A_SPACE,
    QUILT_INPUTS,
    Summary,
    circle_inputs,
    position_inputs,
    quilt_inputs,
)
from quiltsolve.patchwork.engine.evaluation.snugness import describe
from quiltsolve.patchwork.model.circle import Circle
from quiltsolve.patchwork.model.state import PlayerState, State, bonus_is_open, paydays_after, score

WIDTH = 128
HIDDEN = 32
PHASES, _SPACES_A_PHASE = 8, 14
FILL_STAGES, FLAW_A_POINT = 5, 1024  # see `placements`
OUTPUT_POINTS = 8.0  # the worth of an output of 1, so that the weights stay near 1

NETWORK = np.dtype(
    [
        ("rows", np.float32, (INPUTS, WIDTH)),
        ("hidden", np.float32, (2 * WIDTH, HIDDEN)),
        ("hidden_bias", np.float32, (PHASES, HIDDEN)),
        ("output", np.float32, (PHASES, HIDDEN)),
        ("placement", np.float32, (2 * FILL_STAGES, QUILT_INPUTS)),  # see `placements`
        ("spread", np.float32, (2,)),  # see `weights.win_chance`
    ]
)

_QUILT_SLOTS, _CIRCLE_SLOTS = 1 << 14, 1 << 11
_NO_INPUT = INPUTS
_LANES_A_CACHE_LINE = 32
_MOST_SHAPES = 8  # of one patch
_STEPS_A_UNIT = 1024  # of a rounded row; sums must stay within 32, and trained ones reach about 10

# One thread's working space, and the quilts and circles that it has studied.
SCRATCH = np.dtype(
    [
        ("quilt_sums", np.int16, (_QUILT_SLOTS, WIDTH)),
        ("circle_sums", np.int16, (_CIRCLE_SLOTS, WIDTH)),
        ("circles", np.int64, (_CIRCLE_SLOTS,)),  # the keys
        ("snugness", np.uint8, (_QUILT_SLOTS, BYTE_LANES)),
        ("sums", np.float32, (2, WIDTH)),
        ("quilts", np.int64, (_QUILT_SLOTS, 4)),  # the key and the summary
        # For `shortlist`: a price map with room to shift it, and the prices of each shape.
        ("prices", np.uint8, (2, BYTE_LANES)),
        ("shape_prices", np.uint8, (_MOST_SHAPES, BYTE_LANES)),
        ("inputs", np.int64, (2, MAX_ACTIVE)),
        ("ranked", np.int64, (64,)),
    ]
)

# What all threads have worked out with one network.
CACHES = np.dtype(
    [
        ("rows", np.int16, (INPUTS + 1, WIDTH)),  # rounded, and a row of zeros
        ("placement", np.int32, (2 * FILL_STAGES, QUILT_INPUTS)),  # rounded
        ("best", np.int64, (1 << 17, 2)),  # see `placements.best_placements`
        ("values", np.int64, (1 << 18,)),  # see `value.value_by_key`
    ]
)


class Evaluator(NamedTuple):
    """A network with the memory that it works in. Each thread has its own."""

    network: Any
    scratch: Any
    caches: Any


def new_caches(network: Any) -> Any:
    caches, limits = new_record(CACHES), np.iinfo(np.int16)
    caches.rows[:INPUTS] = np.rint(_STEPS_A_UNIT * network.rows).clip(limits.min, limits.max)
    caches.placement = np.rint(FLAW_A_POINT * network.placement)
    return caches


def new_evaluator(network: Any, caches: Any = None) -> Evaluator:
    return Evaluator(network, new_record(SCRATCH), new_caches(network) if caches is None else caches)


@inline
def phase_of(state: State) -> int:
    return (state.mover.time + state.other.time) // _SPACES_A_PHASE


@inline
def plain_points(player: PlayerState) -> int:
    """The score with the income still to come, less the worth of the time spent."""
    return score(player) + player.income * paydays_after(player.time) - POINTS_A_SPACE * player.time


@inline
def sum_rows(rows: Any, inputs: Any, size: int) -> Lanes:
    lanes = row(rows, inputs[0])
    for i in range(1, size):
        lanes += row(rows, inputs[i])
    return lanes


@inline
def hidden_layer(network: Any, scratch: Any, phase: int) -> Lanes:
    """The hidden layer's output for the two sums in `scratch.sums`, of which only positive lanes count."""
    lanes = row(network.hidden_bias, phase)
    for side in range(2):
        positive = positive_lanes(row(scratch.sums, side))
        for half in range(2):  # a word at a time is faster than a `Wide`
            word = high_word(positive) if half else low_word(positive)
            while word:
                lane = 64 * half + lowest(word)
                lanes += row(network.hidden, WIDTH * side + lane) * scratch.sums[side, lane]
                word = without_lowest(word)
    return where_positive(lanes, lanes)


@inline
def output_layer(network: Any, state: State, hidden: Lanes) -> float:
    correction = OUTPUT_POINTS * total(hidden * row(network.output, phase_of(state)))
    return plain_points(state.mover) - plain_points(state.other) + correction


@subroutine
def _study_quilt(evaluator: Evaluator, quilt: Wide, racing: bool, slot: int) -> None:
    scratch = evaluator.scratch
    size, summary = quilt_inputs(quilt, racing, scratch.inputs[0])
    set_row(scratch.quilt_sums, slot, sum_rows(evaluator.caches.rows, scratch.inputs[0], size))
    scratch.quilts[slot, 1], scratch.quilts[slot, 2], scratch.quilts[slot, 3] = summary
    describe(quilt, racing, scratch.snugness, slot)


@inline
def _key_and_slot(quilt: Wide, racing: bool, seat: int) -> tuple[int, int]:
    """Each seat has its own slots, so neither quilt can evict the other."""
    key = hash_wide(quilt, 1 + racing)
    return key, key & _QUILT_SLOTS - 2 | seat


@inline
def _prefetch_row(sums: Any, slot: int) -> None:
    for lane in range(0, WIDTH, _LANES_A_CACHE_LINE):
        prefetch(sums[slot], lane)


@inline
def prefetch_quilt(scratch: Any, state: State, seat: int) -> None:
    quilt = state.mover.quilt if state.seat == seat else state.other.quilt
    _, slot = _key_and_slot(quilt, bonus_is_open(state), seat)
    prefetch(scratch.quilts[slot], 0)
    prefetch(scratch.snugness[slot], 0)
    _prefetch_row(scratch.quilt_sums, slot)


@inline
def _slot_of(evaluator: Evaluator, quilt: Wide, racing: bool, seat: int) -> int:
    """Where `scratch` holds the quilt."""
    key, slot = _key_and_slot(quilt, racing, seat)
    if evaluator.scratch.quilts[slot, 0] != key:
        _study_quilt(evaluator, quilt, racing, slot)
        evaluator.scratch.quilts[slot, 0] = key
    return slot


@inline
def _summary_in(scratch: Any, slot: int) -> Summary:
    return Summary(scratch.quilts[slot, 1], scratch.quilts[slot, 2], scratch.quilts[slot, 3])


@inline
def _circle_slot(evaluator: Evaluator, circle: Circle, fits: int, paydays: int) -> int:
    """Where `scratch` holds the sum of the circle's rows."""
    scratch = evaluator.scratch
    key = hash_wide(circle.front, (fits << 4 | paydays) << 4 | circle.box)
    slot = key & _CIRCLE_SLOTS - 1
    _prefetch_row(scratch.circle_sums, slot)
    if scratch.circles[slot] != key:
        scratch.inputs[1, 0] = _NO_INPUT  # so that there is a row to sum
        size = circle_inputs(circle, fits, paydays, scratch.inputs[1], 1)
        set_row(scratch.circle_sums, slot, sum_rows(evaluator.caches.rows, scratch.inputs[1], size))
        scratch.circles[slot] = key
    return slot


@subroutine
def predict(evaluator: Evaluator, state: State) -> float:
    """The mover's expected final margin, in a game that goes on and has no leather due."""
    network, scratch, caches = evaluator
    slot = _slot_of(evaluator, state.mover.quilt, bonus_is_open(state), state.seat)
    other_slot = _slot_of(evaluator, state.other.quilt, bonus_is_open(state), 1 - state.seat)
    for side in range(2):
        mine, yours = _summary_in(scratch, slot), _summary_in(scratch, other_slot)
        paydays = paydays_after(state.other.time if side else state.mover.time)
        circle_slot = _circle_slot(evaluator, state.circle, mine.fits, paydays)
        size = position_inputs(state, side, mine, yours, scratch.snugness[slot], scratch.inputs[0], 0)
        lanes = sum_rows(caches.rows, scratch.inputs[0], size)
        lanes += row(scratch.quilt_sums, slot) + row(scratch.circle_sums, circle_slot)
        set_row(scratch.sums, side, as_floats(lanes) * (1 / _STEPS_A_UNIT))
        slot, other_slot = other_slot, slot
    return output_layer(network, state, hidden_layer(network, scratch, phase_of(state)))
