"""Shares and means with their 95% intervals."""

import importlib
import math
from collections.abc import Sequence
from statistics import NormalDist, fmean, stdev
from typing import NamedTuple

CONFIDENCE = 0.95
Z = NormalDist().inv_cdf((1 + CONFIDENCE) / 2)  # the interval's reach, in standard errors


class Estimate(NamedTuple):
    """A figure and its 95% interval. None stands for no bound."""

    value: float | None
    low: float | None
    high: float | None


def load_scipy() -> None:
    """It takes most of a second. A long run calls this first, so that its figures follow Ctrl-C at once."""
    importlib.import_module("scipy.stats")


def share_of(successes: int, trials: int, independent: float | None = None) -> Estimate:
    """Wilson's interval. Trials that depend on each other are worth `independent` ones."""
    if not trials:
        return Estimate(None, None, None)
    from scipy.stats import binomtest

    # scipy counts whole trials. The interval depends only on Z squared over their number, so Z is scaled.
    reach = Z if independent is None else Z * math.sqrt(trials / independent)
    level = 2 * NormalDist().cdf(reach) - 1
    low, high = binomtest(int(successes), trials).proportion_ci(level, "wilson")
    return Estimate(successes / trials, float(low), float(high))


def mean_of(values: Sequence[float]) -> Estimate:
    """Student's interval."""
    if len(values) < 2:
        return Estimate(values[0] if len(values) else None, None, None)
    from scipy.stats import t

    error = stdev(values) / math.sqrt(len(values))
    centre, reach = fmean(values), error * float(t.ppf((1 + CONFIDENCE) / 2, len(values) - 1))
    return Estimate(centre, centre - reach, centre + reach)
