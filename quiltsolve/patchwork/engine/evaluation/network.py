"""The network that predicts the mover's final margin.

Each player's features select rows that are summed and rectified. The two sums feed one hidden layer,
and the output corrects a plain count of points.
"""

from typing import Any

import numpy as np

from quiltsolve.native.bits import Wide, hash_wide
from quiltsolve.native.jit import inline, subroutine
from quiltsolve.native.lanes import Lanes, row, set_row, total, where_positive
from quiltsolve.patchwork.engine.evaluation.features import (
    FEATURES,
    MAX_ACTIVE,
    QUILT_FEATURES,
    Summary,
    quilt_features,
    table_features,
)
from quiltsolve.patchwork.model.state import Player, State, paydays_after, score

WIDTH = 128
HIDDEN = 32
PHASES = 8
FILL_STAGES = 5
OUTPUT_POINTS = 8.0  # so that the weights stay near 1

NETWORK = np.dtype(
    [
        ("rows", np.float32, (FEATURES, WIDTH)),
        ("hidden", np.float32, (2 * WIDTH, HIDDEN)),
        ("hidden_bias", np.float32, (PHASES, HIDDEN)),
        ("output", np.float32, (PHASES, HIDDEN)),
        ("placement", np.float32, (2 * FILL_STAGES, QUILT_FEATURES)),  # see `placements`
        ("spread", np.float32, (2,)),  # see `weights.win_chance`
    ]
)

_QUILTS = 1 << 14
_RANKINGS = 1 << 17
_VALUES = 1 << 16

# One thread's scratch space, and what it has worked out with one network. Key 0 marks a free slot.
MEMO = np.dtype(
    [
        ("quilt_sums", np.float32, (_QUILTS, WIDTH)),
        ("sums", np.float32, (2, WIDTH)),
        ("quilts", np.int64, (_QUILTS, 4)),  # key and summary
        ("features", np.int64, (2, MAX_ACTIVE)),
        ("ranked", np.int64, (64,)),
    ]
)

# What all threads have worked out with one network. No lock is needed: a torn entry matches no key.
KNOWN = np.dtype(
    [
        ("rankings", np.int64, (_RANKINGS, 2)),  # key ^ placements, and the four placements
        ("values", np.int64, (_VALUES,)),  # 48 bits of key and 16 of value
    ]
)


@inline
def phase_of(state: State) -> int:
    return (state.mover.time + state.other.time) // 14


@inline
def plain_points(player: Player) -> int:
    """The score with the income still to come, less two points for each space of time spent."""
    return score(player) + player.income * paydays_after(player.time) - 2 * player.time


@inline
def sum_rows(network: Any, features: Any, size: int) -> Lanes:
    lanes = row(network.rows, features[0])
    for i in range(1, size):
        lanes += row(network.rows, features[i])
    return lanes


@inline
def hidden_layer(network: Any, memo: Any, phase: int) -> Lanes:
    """The hidden layer's output for the two rectified sums in `memo.sums`."""
    mover = row(network.hidden_bias, phase)
    other = mover * 0.0
    for i in range(WIDTH):
        mover += row(network.hidden, i) * memo.sums[0, i]
        other += row(network.hidden, WIDTH + i) * memo.sums[1, i]
    return where_positive(mover + other, mover + other)


@inline
def output_layer(network: Any, state: State, hidden: Lanes) -> float:
    correction = OUTPUT_POINTS * total(hidden * row(network.output, phase_of(state)))
    return plain_points(state.mover) - plain_points(state.other) + correction


@subroutine
def _learn_quilt(network: Any, memo: Any, quilt: Wide, slot: int) -> None:
    size, summary = quilt_features(quilt, memo.features[0])
    set_row(memo.quilt_sums, slot, sum_rows(network, memo.features[0], size))
    memo.quilts[slot, 1], memo.quilts[slot, 2] = summary


@inline
def _recall_quilt(network: Any, memo: Any, quilt: Wide, side: int) -> Summary:
    """Put the sum of the quilt's rows in `memo.sums[side]`."""
    key = hash_wide(quilt, 1)
    slot = key & _QUILTS - 1
    if memo.quilts[slot, 0] != key:
        _learn_quilt(network, memo, quilt, slot)
        memo.quilts[slot, 0] = key
    set_row(memo.sums, side, row(memo.quilt_sums, slot))
    return Summary(memo.quilts[slot, 1], memo.quilts[slot, 2])


@subroutine
def predict(network: Any, memo: Any, state: State) -> float:
    """The mover's expected final margin, in a game that goes on and has no leather due."""
    me, mine = state.mover, _recall_quilt(network, memo, state.mover.quilt, 0)
    you, yours = state.other, _recall_quilt(network, memo, state.other.quilt, 1)
    for side in range(2):
        size = table_features(state, side, me, you, mine, yours, memo.features[0], 0)
        lanes = row(memo.sums, side) + sum_rows(network, memo.features[0], size)
        set_row(memo.sums, side, where_positive(lanes, lanes))
        me, mine, you, yours = you, yours, me, mine
    return output_layer(network, state, hidden_layer(network, memo, phase_of(state)))
