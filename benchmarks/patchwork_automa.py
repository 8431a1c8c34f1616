"""How often the engine beats the Automa: python -m benchmarks.patchwork_automa [--table] [--nodes N]

By default it plays the ladder's rung: level 5 and the normal deck, at 0.1 s a move. Nothing else may run
beside that. `--table` plays every level and deck by nodes, so its figures do not depend on the machine.
The seeds are used for nothing else.
"""

import argparse
import itertools
import statistics
from typing import NamedTuple

from scipy.stats import binomtest

from benchmarks.common import describe_machine, report
from quiltsolve.patchwork import Game, best_move
from quiltsolve.runtime.workers import open_workers

FIRST_SEED, GAMES, SECONDS, TARGET = 28_000_000, 400, 0.1, 0.75
TABLE_GAMES, TABLE_NODES = 200, 2000


class Fixture(NamedTuple):
    seed: int
    level: int
    deck: str
    nodes: int | None


def play(fixture: Fixture) -> tuple[bool, int]:
    """Whether the engine wins, and its margin."""
    game = Game.new(fixture.seed, automa=fixture.level, deck=fixture.deck)
    game.deal()
    while not game.is_over():
        moves = game.legal_moves()
        seconds = None if fixture.nodes else SECONDS
        game.push(best_move(game, seconds, nodes=fixture.nodes).move if moves[1:] else moves[0])
        game.deal()
    own, automas = game.scores()
    return game.winner() == 0, own - automas


def measure(level: int, deck: str, games: int, nodes: int | None, workers: int | None) -> tuple[float, str]:
    """The win share, and the figures with their 95% intervals."""
    with open_workers(workers) as pool:
        fixtures = [Fixture(FIRST_SEED + number, level, deck, nodes) for number in range(games)]
        wins, margins = zip(*pool.run(play, fixtures), strict=True)
    low, high = binomtest(sum(wins), games).proportion_ci(method="wilson")
    error = 1.96 * statistics.stdev(margins) / games**0.5
    share, margin = sum(wins) / games, statistics.fmean(margins)
    return share, f"{share:.1%} ({low:.1%} to {high:.1%}), margin {margin:+.1f} ± {error:.1f}, {games} games"


def rung(games: int | None, nodes: int | None = None, workers: int | None = None) -> None:
    share, figure = measure(5, "normal", games or GAMES, nodes, workers)
    report("the Automa, level 5, normal deck", figure, f"{TARGET:.0%}", share >= TARGET)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--table", action="store_true")
    for option in ("--games", "--nodes", "--workers"):
        parser.add_argument(option, type=int)
    options = parser.parse_args()
    describe_machine()
    if options.table:
        for deck, level in itertools.product(("normal", "tactical"), range(1, 6)):
            games, nodes = options.games or TABLE_GAMES, options.nodes or TABLE_NODES
            report(f"level {level}, {deck} deck", measure(level, deck, games, nodes, options.workers)[1])
    else:
        rung(options.games, options.nodes, options.workers)
