"""Fitting the curve that turns an expected margin into a chance to win."""

from typing import Any

import numpy as np

from quiltsolve.patchwork.engine.evaluation.weights import log_odds
from quiltsolve.patchwork.model.codec import read_state
from quiltsolve.patchwork.model.state import spaces_left


def fit_spread(network: Any, samples: np.ndarray) -> None:
    """Choose the curve under which the samples' results are the most likely."""
    from scipy.optimize import minimize

    samples = samples[~samples["exact"]]  # a proven result needs no forecast
    spaces = np.array([spaces_left(read_state(words)) for words in samples["state"].tolist()])
    winners_lead = samples["searched"] * np.sign(samples["final"])

    def surprise(spread: np.ndarray) -> float:
        return np.logaddexp(0, -log_odds(spread, winners_lead, spaces)).mean()

    network.spread = minimize(surprise, [0.5, 0.5], method="Nelder-Mead").x
