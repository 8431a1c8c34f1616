"""Intervals, ratings and the sequential test. The unit is the pair of games on one circle, not the game."""

import math
from collections.abc import Mapping, Sequence
from statistics import fmean
from typing import NamedTuple

import numpy as np

from quiltsolve.runtime.intervals import Estimate, Z, share_of

_ELO = 400 / math.log(10)  # for each unit of log-odds
_SPRT_ERROR = 0.05
SPRT_BOUND = math.log((1 - _SPRT_ERROR) / _SPRT_ERROR)
_MADE_UP_SCORES, _MADE_UP_MARGINS = (0, 0.5, 1), (-10, 0, 10)
_FEWEST_MARGINS = 20  # they have no bounds, so fewer do not tell their spread


def independent_games(pairs: Sequence[float]) -> float:
    """How many independent games the pairs' scores (0, 0.5 or 1) are worth, to judge by their spread."""
    share = fmean(pairs)
    if share in (0, 1):
        return len(pairs)
    # One made-up pair of the widest spread keeps a run of split pairs from looking certain.
    widest = share * (1 - share)
    variance = (sum((pair - share) ** 2 for pair in pairs) + widest) / len(pairs)
    return len(pairs) * widest / variance


def win_share(pairs: Sequence[float]) -> Estimate:
    return share_of(round(2 * sum(pairs)), 2 * len(pairs), independent_games(pairs) if pairs else None)


def elo(share: Estimate) -> Estimate:
    return Estimate(*(400 * math.log10(p / (1 - p)) if p is not None and 0 < p < 1 else None for p in share))


def ratings(players: int, pairs: Mapping[tuple[int, int], Sequence[float]]) -> list[Estimate]:
    """Elo ratings with a mean of 0 that make the results likeliest (the Bradley-Terry model).

    `pairs` holds the first player's scores for every two players. Each player also gets one made-up
    drawn game, shared among the opponents, so that a clean sweep has a finite rating.
    """
    from scipy.optimize import minimize
    from scipy.special import expit, log_expit

    if not any(pairs.values()):
        return [Estimate(None, None, None)] * players
    # A row for each pairing, which picks out the difference of its two strengths.
    versus = np.array([np.eye(players)[first] - np.eye(players)[second] for first, second in pairs])
    real = np.array([independent_games(scores) if scores else 0 for scores in pairs.values()])
    shares = np.array([fmean(scores) if scores else 0 for scores in pairs.values()])
    made_up = 1 / (players - 1)
    games, wins = real + made_up, real * shares + made_up / 2

    def surprise(strengths: np.ndarray) -> tuple[float, np.ndarray]:
        """Minus the log-likelihood, and its gradient."""
        leads = versus @ strengths
        value = -(wins @ log_expit(leads) + (games - wins) @ log_expit(-leads))
        return value, versus.T @ (games * expit(leads) - wins)

    strengths = minimize(surprise, np.zeros(players), jac=True).x
    leads = versus @ strengths
    information = versus.T * (games * expit(leads) * expit(-leads)) @ versus
    # Only differences are known, so the matrix is singular. `level` fixes the mean for the inversion.
    level = np.full((players, players), 1 / players)
    reaches = Z * _ELO * np.sqrt(np.diag(np.linalg.inv(information + level) - level))
    values = _ELO * (strengths - strengths.mean())
    return [Estimate(*row) for row in np.stack([values, values - reaches, values + reaches], 1).tolist()]


class Sprt(NamedTuple):
    """The state of the sequential test."""

    ratio: float  # the log-likelihood ratio
    pairs: int  # how many it used
    verdict: str  # "better", "not better" or "undecided"


class SequentialTest:
    """Wald's test between two means, in the normal approximation. It takes one value for each pair."""

    def __init__(self, worse: float, better: float, on_margin: bool) -> None:
        self._worse, self._better, self.on_margin = worse, better, on_margin
        self.state = Sprt(0.0, 0, "undecided")
        self._total = self._squares = 0.0

    @classmethod
    def of_elo(cls, worse: float, better: float) -> "SequentialTest":
        return cls(1 / (1 + 10 ** (-worse / 400)), 1 / (1 + 10 ** (-better / 400)), on_margin=False)

    def add(self, value: float) -> None:
        seen, worse, better = self.state.pairs + 1, self._worse, self._better
        self._total, self._squares = self._total + value, self._squares + value**2
        # Made-up pairs keep the variance sane at the start.
        made_up = _MADE_UP_MARGINS if self.on_margin else _MADE_UP_SCORES
        count, total = seen + len(made_up), self._total + sum(made_up)
        variance = (self._squares + sum(each**2 for each in made_up)) / count - (total / count) ** 2
        ratio = (better - worse) * (2 * self._total - seen * (worse + better)) / (2 * variance)
        is_clear = abs(ratio) >= SPRT_BOUND and (seen >= _FEWEST_MARGINS or not self.on_margin)
        verdict = ("better" if ratio > 0 else "not better") if is_clear else "undecided"
        self.state = Sprt(ratio, seen, verdict)
