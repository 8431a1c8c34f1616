"""Intervals and the sequential test. The unit is the pair of games on one circle, not the game."""

import math
from collections.abc import Sequence
from statistics import fmean, stdev
from typing import NamedTuple

from quiltsolve.runtime.intervals import Estimate, Z, wilson

_SPRT_ERROR = 0.05
SPRT_BOUND = math.log((1 - _SPRT_ERROR) / _SPRT_ERROR)


def win_share(pairs: Sequence[float]) -> Estimate:
    """Wilson's interval, for the number of independent games that the pairs (0, 0.5 or 1) are worth."""
    if not pairs:
        return Estimate(None, None, None)
    share = fmean(pairs)
    games = float(len(pairs))
    if 0 < share < 1:
        # One made-up pair of the widest spread keeps a run of split pairs from looking certain.
        widest = share * (1 - share)
        games *= widest / ((sum((pair - share) ** 2 for pair in pairs) + widest) / len(pairs))
    return wilson(share, games)


def elo(share: Estimate) -> Estimate:
    return Estimate(*(400 * math.log10(p / (1 - p)) if p is not None and 0 < p < 1 else None for p in share))


def _student(freedom: int) -> float:
    """The 97.5% point of Student's t: exact for the first few degrees of freedom, then by its series."""
    if freedom <= 4:
        return (12.706, 4.303, 3.182, 2.776)[freedom - 1]
    return Z + 2.3723 / freedom + 2.8225 / freedom**2 + 2.5558 / freedom**3


def mean(values: Sequence[float]) -> Estimate:
    if len(values) < 2:
        return Estimate(values[0] if values else None, None, None)
    centre, reach = fmean(values), _student(len(values) - 1) * stdev(values) / math.sqrt(len(values))
    return Estimate(centre, centre - reach, centre + reach)


class Sprt(NamedTuple):
    ratio: float  # the log-likelihood ratio
    pairs: int  # how many it used
    verdict: str  # "better", "not better" or "undecided"


def sprt(pairs: Sequence[float], worse_elo: float, better_elo: float) -> Sprt:
    """Wald's test between two Elo gains, in the normal approximation, up to the pair that decides it."""
    worse, better = (1 / (1 + 10 ** (-gain / 400)) for gain in (worse_elo, better_elo))
    ratio = total = squares = 0.0
    for seen, pair in enumerate(pairs, 1):
        total, squares = total + pair, squares + pair**2
        # A made-up pair of each kind keeps the variance sane at the start.
        variance = (squares + 1.25) / (seen + 3) - ((total + 1.5) / (seen + 3)) ** 2
        ratio = (better - worse) * (2 * total - seen * (worse + better)) / (2 * variance)
        if abs(ratio) >= SPRT_BOUND:
            return Sprt(ratio, seen, "better" if ratio > 0 else "not better")
    return Sprt(ratio, len(pairs), "undecided")
