"""Gradient descent on the network, on the placement weights and on the win-chance curve."""

from typing import Any

import numpy as np

from quiltsolve.native.jit import inline, kernel, subroutine
from quiltsolve.native.lanes import new_record, row, set_row, total, where_positive
from quiltsolve.patchwork.engine.evaluation.features import quilt_features, table_features, window_edges
from quiltsolve.patchwork.engine.evaluation.network import (
    HIDDEN,
    KNOWN,
    MEMO,
    NETWORK,
    OUTPUT_POINTS,
    WIDTH,
    hidden_layer,
    output_layer,
    phase_of,
    sum_rows,
)
from quiltsolve.patchwork.engine.evaluation.placements import shortlist, stage_of
from quiltsolve.patchwork.engine.evaluation.value import POINT, value_after
from quiltsolve.patchwork.lab.training.positions import read_state
from quiltsolve.patchwork.model.bitboard import cells_of
from quiltsolve.patchwork.model.patches import ON_OFFER
from quiltsolve.patchwork.model.state import State, bonus_is_open, offered, spaces_left

BATCH = 2048
_LAYERS = ("rows", "hidden", "hidden_bias", "output")  # what Adam trains
_WEIGHT_DECAY = 0.02
_COMPARED = 16


def untrained_network(random: np.random.Generator) -> Any:
    """A network that adds nothing to the plain count, and places by the shortest outline."""
    network = new_record(NETWORK)
    network.rows = random.normal(0.002, 0.03, network.rows.shape)
    network.hidden = random.normal(0, WIDTH**-0.5, (2 * WIDTH, HIDDEN))
    network.hidden_bias = 0.1
    network.placement = -0.2 * window_edges()
    network.spread = 0.5, 0.5
    return network


@inline
def _add_to_row(matrix: Any, index: int, lanes: Any) -> None:
    set_row(matrix, index, row(matrix, index) + lanes)


@subroutine
def backpropagate(network: Any, gradient: Any, memo: Any, state: State, target: float) -> float:
    """Add the gradient of half the squared error to `gradient`, and return the error."""
    my_size, mine = quilt_features(state.mover.quilt, memo.features[0])
    your_size, yours = quilt_features(state.other.quilt, memo.features[1])
    me, you, phase = state.mover, state.other, phase_of(state)
    sizes = (
        table_features(state, 0, me, you, mine, yours, memo.features[0], my_size),
        table_features(state, 1, you, me, yours, mine, memo.features[1], your_size),
    )
    for side in range(2):
        lanes = sum_rows(network, memo.features[side], sizes[side])
        set_row(memo.sums, side, where_positive(lanes, lanes))
    hidden = hidden_layer(network, memo, phase)
    error = output_layer(network, state, hidden) - target

    _add_to_row(gradient.output, phase, hidden * (OUTPUT_POINTS * error))
    blame = where_positive(hidden, row(network.output, phase) * (OUTPUT_POINTS * error))
    _add_to_row(gradient.hidden_bias, phase, blame)
    for side in range(2):
        sums = row(memo.sums, side)
        for i in range(WIDTH):
            _add_to_row(gradient.hidden, side * WIDTH + i, blame * memo.sums[side, i])
            memo.sums[side, i] = total(blame * row(network.hidden, side * WIDTH + i))
        passed_back = where_positive(sums, row(memo.sums, side))
        for feature in memo.features[side, : sizes[side]]:
            _add_to_row(gradient.rows, feature, passed_back)
    return error


@kernel
def add_gradients(network: Any, gradient: Any, memo: Any, samples: Any) -> float:
    """Backpropagate every sample; return the sum of the squared errors."""
    loss = 0.0
    for sample in samples:
        loss += backpropagate(network, gradient, memo, read_state(sample.state), sample.target) ** 2
    return loss


@kernel
def _adam_step(values: Any, gradient: Any, mean: Any, square: Any, rate: float) -> None:
    step, kept = np.float32(rate), np.float32(1 - rate * _WEIGHT_DECAY)
    for i in range(len(values)):
        # The tiny terms keep the averages of unused features from sinking into slow subnormal numbers.
        mean[i] += np.float32(0.1) * (gradient[i] - mean[i]) + np.float32(1e-20)
        square[i] += np.float32(0.002) * (gradient[i] * gradient[i] - square[i]) + np.float32(1e-20)
        values[i] = kept * values[i] - step * mean[i] / (np.sqrt(square[i]) + np.float32(1))
        gradient[i] = 0


def fit_network(
    network: Any, samples: np.ndarray, steps: int, rate: float, random: np.random.Generator
) -> float:
    """Run Adam, with a learning rate that rises to `rate` and falls to zero; return the last RMS error."""
    gradient, memo = new_record(NETWORK), new_record(MEMO)
    layers = [(network[name].ravel(), gradient[name].ravel()) for name in _LAYERS]
    moments = [np.zeros((2, len(values)), np.float32) for values, _ in layers]
    losses = []
    for step in range(steps):
        batch = samples.take(random.integers(len(samples), size=BATCH))
        losses.append(add_gradients(network, gradient, memo, batch) / BATCH)
        settled = (1 - 0.998 ** (step + 1)) ** 0.5
        now = rate * settled * min((step + 1) / 50, 1) * (1 - step / steps)
        for (values, slopes), (mean, square) in zip(layers, moments, strict=True):
            _adam_step(values, slopes, mean, square, now)
    return float(np.mean(losses[-100:]) ** 0.5)


@subroutine
def _imitate(
    network: Any, memo: Any, known: Any, state: State, patch: int, rate: float, lists: Any, errors: Any
) -> None:
    """One step towards placement scores that differ from each other as the network's values do."""
    quilt, racing = state.mover.quilt, bonus_is_open(state)
    size, stage = shortlist(quilt, patch, racing, lists[_COMPARED], _COMPARED), stage_of(quilt, racing)
    mean = 0.0
    for i in range(size):
        placement = lists[_COMPARED, i] & 0xFFFF
        errors[i] = -value_after(network, memo, known, state, placement) / POINT
        lists[i, 0] = quilt_features(quilt | cells_of(placement), lists[i, 1:])[0]
        for feature in lists[i, 1 : lists[i, 0] + 1]:
            errors[i] += network.placement[stage, feature]
        mean += errors[i] / size
    for i in range(size):
        for feature in lists[i, 1 : lists[i, 0] + 1]:
            network.placement[stage, feature] -= rate * (errors[i] - mean)


@kernel
def _fit_placements(network: Any, memo: Any, known: Any, samples: Any, lists: Any, errors: Any) -> None:
    for i in range(len(samples)):
        state = read_state(samples[i].state)
        for slot in range(ON_OFFER + 1):
            patch = offered(state, slot) if slot < ON_OFFER else 0
            if patch > 0 or (patch == 0 and state.leather and state.mover.time >= 20):
                _imitate(network, memo, known, state, patch, 0.001 * (1 - i / len(samples)), lists, errors)


def fit_placements(network: Any, samples: np.ndarray) -> None:
    memo = new_record(MEMO)
    lists = np.zeros((_COMPARED + 1, memo.features.shape[1] + 1), np.int64)
    _fit_placements(network, memo, new_record(KNOWN), samples, lists, np.zeros(_COMPARED))


def fit_spread(network: Any, samples: np.ndarray) -> None:
    """Choose the win-chance curve under which the samples' results are the most likely."""
    root = np.sqrt([spaces_left(read_state(words)) for words in samples["state"].tolist()])
    lead = samples["searched"] * np.sign(samples["final"])

    def surprise(spread: np.ndarray) -> float:
        return np.logaddexp(0, -lead / np.maximum(spread[0] + spread[1] * root, 0.25)).mean()

    best = np.array([0.5, 0.5])
    for step in 0.5 ** np.repeat(np.arange(1, 9), 4):
        best = min((best + step * np.array([a, b / 8]) for a in (-1, 0, 1) for b in (-1, 0, 1)), key=surprise)
    network.spread = best
