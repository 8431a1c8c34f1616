"""Does each level beat the one below, but not always? Usage: python -m benchmarks.patchwork_levels [LEVEL...]

Levels count nodes, so the figures do not depend on the machine. No level was tuned on these circles.
"""

import argparse
import itertools

from benchmarks.common import report
from quiltsolve.patchwork import LEVELS, match

SEED, LEAST, MOST = 26, 0.65, 0.85
GAMES, SLOW_GAMES = 400, {"expert": 200, "best": 20}


def measure(level: str, below: str, games: int, workers: int | None) -> None:
    found = match(level, below, games=games, seed=SEED, workers=workers)
    share, low, high = found.win_share
    scores = " to ".join(f"{score:.0f}" for score in found.mean_scores or [])
    figure = f"{share:.0%} of {found.games} games (95%: {low:.0%} to {high:.0%}), mean score {scores}"
    report(f"{level} against {below}", figure, f"{LEAST:.0%} to {MOST:.0%}", LEAST <= (share or 0) <= MOST)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("levels", nargs="*", help="by default all but the weakest")
    parser.add_argument("--games", type=int)
    parser.add_argument("--workers", type=int)
    options = parser.parse_args()
    if unknown := set(options.levels) - set(list(LEVELS)[1:]):
        parser.error(f"no level lies below {', '.join(unknown)}")
    for below, level in itertools.pairwise(LEVELS):
        if level in (options.levels or LEVELS):
            measure(level, below, options.games or SLOW_GAMES.get(level, GAMES), options.workers)
