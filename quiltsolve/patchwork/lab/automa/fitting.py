"""Fitting the Automa's network to samples with Adam, and its curve of win chances to results."""

from typing import Any

import numpy as np

from quiltsolve.native.lanes import new_record
from quiltsolve.patchwork.automa.features import INPUTS, MOST_INPUTS
from quiltsolve.patchwork.automa.network import NETWORK, OUTPUT_POINTS, WIDTH

_SAMPLES_A_STEP, _WARM_UP_STEPS = 1024, 20
_BETA1, _BETA2, _EPSILON, _WEIGHT_DECAY = 0.9, 0.995, 1e-3, 0.02
_TINY = 1e-20  # keeps the averages of unused inputs from sinking into slow subnormal numbers
_LAYERS = ("rows", "hidden", "hidden_bias", "output")
_LEAST_SPREAD = 0.01


def untrained_network(random: np.random.Generator) -> Any:
    """A network that adds nothing to the plain count."""
    network = new_record(NETWORK)
    network.rows = random.normal(0.002, 0.02, network.rows.shape)
    network.hidden = random.normal(0, WIDTH**-0.5, network.hidden.shape)
    network.hidden_bias, network.spread = 0.1, (0.2, 0.4)
    return network


def _as_matrix(samples: np.ndarray) -> Any:
    """A sparse row for each sample, with a 1 for each of its inputs."""
    from scipy.sparse import csr_array

    inputs = samples["inputs"][np.arange(MOST_INPUTS, dtype=np.int16) < samples["size"][:, None]]
    starts = np.concatenate([[0], np.cumsum(samples["size"])]).astype(np.int32)
    return csr_array(
        (np.ones(len(inputs), np.float32), inputs.astype(np.int32), starts), (len(samples), INPUTS)
    )


def backpropagate(network: Any, samples: np.ndarray) -> tuple[np.ndarray, dict[str, np.ndarray]]:
    """Each sample's error in points, and each layer's gradient of half the mean squared error."""
    inputs = _as_matrix(samples)
    sums = np.maximum(inputs @ network.rows, 0)
    hidden = np.maximum(sums @ network.hidden + network.hidden_bias, 0)
    errors = samples["plain"] + OUTPUT_POINTS * (hidden @ network.output[0]) - samples["target"]

    at_output = OUTPUT_POINTS / len(samples) * errors[:, None]
    at_hidden = at_output * network.output * (hidden > 0)
    at_sums = at_hidden @ network.hidden.T * (sums > 0)
    return errors, {
        "output": at_output.T @ hidden,
        "hidden_bias": at_hidden.sum(axis=0, keepdims=True),
        "hidden": sums.T @ at_hidden,
        "rows": inputs.T @ at_sums,
    }


def fit_network(
    network: Any, samples: np.ndarray, draws: int, rate: float, random: np.random.Generator
) -> float:
    """Learn from that many random samples, at a rate that rises to `rate` and falls; return the RMS error."""
    steps, loss = draws // _SAMPLES_A_STEP + 1, 0.0
    moments = {name: np.zeros((2, *network[name].shape), np.float32) for name in _LAYERS}
    for step in range(steps):
        drawn = samples.take(random.integers(len(samples), size=_SAMPLES_A_STEP))
        errors, gradients = backpropagate(network, drawn)
        loss += float(np.mean(errors**2)) / steps
        now = rate * min((step + 1) / _WARM_UP_STEPS, 1) * (1 - step / steps)
        for name, gradient in gradients.items():
            (mean, square), values = moments[name], network[name]
            mean += (1 - _BETA1) * (gradient - mean) + _TINY
            square += (1 - _BETA2) * (gradient * gradient - square) + _TINY
            values *= 1 - now * _WEIGHT_DECAY
            values -= now * mean / (np.sqrt(square / (1 - _BETA2 ** (step + 1))) + _EPSILON)
    return loss**0.5


def fit_spread(network: Any, samples: np.ndarray) -> None:
    """Choose the curve under which the samples' results are the most likely."""
    from scipy.optimize import minimize

    leads, roots = np.where(samples["won"], 1.0, -1.0) * samples["searched"], np.sqrt(samples["spaces_left"])

    def surprise(spread: np.ndarray) -> float:
        return np.logaddexp(0, -leads / (spread[0] + spread[1] * roots)).mean()

    network.spread = minimize(surprise, [0.2, 0.4], method="Nelder-Mead", bounds=[(_LEAST_SPREAD, 10)] * 2).x
