"""Intervals and the sequential test. The unit is the pair of games on one circle, not the game."""

import math
from collections.abc import Sequence
from statistics import fmean
from typing import NamedTuple

from quiltsolve.runtime.intervals import Estimate, share_of

_SPRT_ERROR = 0.05
SPRT_BOUND = math.log((1 - _SPRT_ERROR) / _SPRT_ERROR)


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
