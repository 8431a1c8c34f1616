"""Shares with their 95% intervals."""

import math
from typing import NamedTuple

Z = 1.959964


class Estimate(NamedTuple):
    """A figure and its 95% interval. None stands for no bound."""

    value: float | None
    low: float | None
    high: float | None


def wilson(share: float, trials: float) -> Estimate:
    centre = (share + Z**2 / (2 * trials)) / (1 + Z**2 / trials)
    reach = Z * math.sqrt(share * (1 - share) / trials + Z**2 / (4 * trials**2)) / (1 + Z**2 / trials)
    return Estimate(share, centre - reach if share > 0 else 0.0, centre + reach if share < 1 else 1.0)


def share_of(successes: int, trials: int) -> Estimate:
    return wilson(successes / trials, trials) if trials else Estimate(None, None, None)
