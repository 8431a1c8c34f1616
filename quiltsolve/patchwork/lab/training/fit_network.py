"""Fitting the network to samples, by gradient descent with Adam."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from quiltsolve.native.bits import lowest, without_lowest
from quiltsolve.native.jit import inline, kernel, subroutine
from quiltsolve.native.lanes import new_record, positive_lanes, row, set_row, total, where_positive
from quiltsolve.patchwork.engine.evaluation.features import (
    Summary,
    circle_inputs,
    outline_weights,
    position_inputs,
    quilt_inputs,
)
from quiltsolve.patchwork.engine.evaluation.network import (
    HIDDEN,
    NETWORK,
    OUTPUT_POINTS,
    SCRATCH,
    WIDTH,
    hidden_layer,
    output_layer,
    phase_of,
    sum_rows,
)
from quiltsolve.patchwork.engine.evaluation.placements import POINTS_AN_EDGE
from quiltsolve.patchwork.engine.evaluation.snugness import describe
from quiltsolve.patchwork.model.codec import read_state
from quiltsolve.patchwork.model.state import State, bonus_is_open, paydays_after

SAMPLES_A_STEP = 2048
_LAYERS = ("rows", "hidden", "hidden_bias", "output")
_WEIGHT_DECAY = 0.02
_WARM_UP_STEPS = 50
_REPORTED_STEPS = 100

_BETA1, _BETA2 = 0.9, 0.998
_EPSILON = np.float32(1)  # gradients are sums over a step's samples, so it is large
_TINY = np.float32(1e-20)  # keeps the averages of unused inputs from sinking into slow subnormal numbers


def untrained_network(random: np.random.Generator) -> Any:
    """A network that adds nothing to the plain count, and places by the shortest outline."""
    network = new_record(NETWORK)
    network.rows = random.normal(0.002, 0.03, network.rows.shape)
    network.hidden = random.normal(0, WIDTH**-0.5, (2 * WIDTH, HIDDEN))
    network.hidden_bias = 0.1
    network.placement = -POINTS_AN_EDGE * outline_weights()
    network.spread = 0.5, 0.5
    return network


@inline
def _add_to_row(matrix: Any, index: int, lanes: Any) -> None:
    set_row(matrix, index, row(matrix, index) + lanes)


@subroutine
def _add_others(scratch: Any, state: State, side: int, mine: Summary, yours: Summary, size: int) -> int:
    """Append the side's other inputs to those of its quilt."""
    inputs, paydays = scratch.inputs[side], paydays_after(state.other.time if side else state.mover.time)
    size = circle_inputs(state.circle, mine.fits, paydays, inputs, size)
    return position_inputs(state, side, mine, yours, scratch.snugness[side], inputs, size)


@inline
def _list_inputs(scratch: Any, state: State) -> tuple[int, int]:
    """Put both players' inputs in `scratch.inputs`, and return how many each has."""
    racing = bonus_is_open(state)
    my_size, mine = quilt_inputs(state.mover.quilt, racing, scratch.inputs[0])
    your_size, yours = quilt_inputs(state.other.quilt, racing, scratch.inputs[1])
    describe(state.mover.quilt, racing, scratch.snugness, 0)
    describe(state.other.quilt, racing, scratch.snugness, 1)
    return (
        _add_others(scratch, state, 0, mine, yours, my_size),
        _add_others(scratch, state, 1, yours, mine, your_size),
    )


@subroutine
def backpropagate(network: Any, gradient: Any, scratch: Any, state: State, target: float) -> float:
    """Add the gradient of half the squared error to `gradient`, and return the error."""
    sizes, phase = _list_inputs(scratch, state), phase_of(state)
    for side in range(2):
        lanes = sum_rows(network.rows, scratch.inputs[side], sizes[side])
        set_row(scratch.sums, side, where_positive(lanes, lanes))
    hidden = hidden_layer(network, scratch, phase)
    error = output_layer(network, state, hidden) - target

    # Each layer's gradient, from the output back to the rows.
    _add_to_row(gradient.output, phase, hidden * (OUTPUT_POINTS * error))
    hidden_gradient = where_positive(hidden, row(network.output, phase) * (OUTPUT_POINTS * error))
    _add_to_row(gradient.hidden_bias, phase, hidden_gradient)
    for side in range(2):
        positive = positive_lanes(row(scratch.sums, side))  # no other sum has had any effect
        while positive:
            lane = lowest(positive)
            _add_to_row(gradient.hidden, side * WIDTH + lane, hidden_gradient * scratch.sums[side, lane])
            scratch.sums[side, lane] = total(hidden_gradient * row(network.hidden, side * WIDTH + lane))
            positive = without_lowest(positive)
        passed_back = row(scratch.sums, side)
        for active in scratch.inputs[side, : sizes[side]]:
            _add_to_row(gradient.rows, active, passed_back)
    return error


@kernel
def add_gradients(network: Any, gradient: Any, scratch: Any, samples: Any) -> float:
    """Backpropagate every sample; return the sum of the squared errors."""
    loss = 0.0
    for sample in samples:
        loss += backpropagate(network, gradient, scratch, read_state(sample.state), sample.target) ** 2
    return loss


@kernel
def _adam_step(values: Any, gradient: Any, mean: Any, square: Any, rate: float) -> None:
    step, kept = np.float32(rate), np.float32(1 - rate * _WEIGHT_DECAY)
    for i in range(len(values)):
        mean[i] += np.float32(1 - _BETA1) * (gradient[i] - mean[i]) + _TINY
        square[i] += np.float32(1 - _BETA2) * (gradient[i] * gradient[i] - square[i]) + _TINY
        values[i] = kept * values[i] - step * mean[i] / (np.sqrt(square[i]) + _EPSILON)
        gradient[i] = 0


def _batches(samples: np.ndarray, random: np.random.Generator) -> Iterator[np.ndarray]:
    """No sample comes twice before all have come, since a repeat is soon learned by heart."""
    order = np.zeros(0, np.int64)
    while True:
        while len(order) < SAMPLES_A_STEP:
            order = np.concatenate([order, random.permutation(len(samples))])
        yield samples.take(order[:SAMPLES_A_STEP])
        order = order[SAMPLES_A_STEP:]


def fit_network(
    network: Any, samples: np.ndarray, steps: int, rate: float, random: np.random.Generator
) -> float:
    """Run Adam, with a learning rate that rises to `rate` and falls to zero; return the last RMS error."""
    gradient, scratch = new_record(NETWORK), new_record(SCRATCH)
    layers = [(network[name].ravel(), gradient[name].ravel()) for name in _LAYERS]
    moments = [np.zeros((2, len(values)), np.float32) for values, _ in layers]
    losses = []
    for step, batch in zip(range(steps), _batches(samples, random), strict=False):
        losses.append(add_gradients(network, gradient, scratch, batch) / SAMPLES_A_STEP)
        unbiased = (1 - _BETA2 ** (step + 1)) ** 0.5  # the average starts too low
        now = rate * unbiased * min((step + 1) / _WARM_UP_STEPS, 1) * (1 - step / steps)
        for (values, layer_gradient), (mean, square) in zip(layers, moments, strict=True):
            _adam_step(values, layer_gradient, mean, square, now)
    return float(np.mean(losses[-_REPORTED_STEPS:]) ** 0.5)
