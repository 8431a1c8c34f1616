"""Points lost a move against perfect play: python -m benchmarks.patchwork_regret [PLAYER]

The positions in `patchwork_regret.json` come from circles that training never sees. Each has its exact
value, and those of the moves that have been met so far; any other move is solved on the spot. The limits
are in nodes, so the figures do not depend on the machine.
"""

import argparse
import json
from pathlib import Path
from typing import Any

from benchmarks.common import report
from quiltsolve.patchwork import Game, best_move, player
from quiltsolve.runtime.intervals import mean_of

STORED = Path(__file__).with_suffix(".json")
FIRST_SEED, GAMES, PLAYING_NODES = 9_200_000, 1280, 3000
SPACES = range(24, 40)  # left to the two tokens together
SOLVING_NODES = 10_000_000
NODES, TARGET = 100_000, 0.05


def exact_value(game: Game, move: str | None = None) -> tuple[str, float] | None:
    """The best move, or the one given, with the mover's margin; a tie is half a point for its winner."""
    after, sign = game.copy(), 1
    if move:
        after.push(move)
        sign = 1 if after.to_move == game.to_move else -1
    found = best_move(after, nodes=SOLVING_NODES)
    if not found.exact:
        return None
    return move or found.move, sign * (found.margin or found.win_chance - 0.5)


def new_position(number: int) -> dict[str, Any] | None:
    """A position with a choice from a quick game of the engine, unless the solver cannot value it."""
    game, spaces = Game.new(FIRST_SEED + number), SPACES[number % len(SPACES)]
    while (left := sum(53 - each.time for each in game.players)) > spaces or len(game.legal_moves()) == 1:
        game.push(best_move(game, nodes=PLAYING_NODES).move)
    best = exact_value(game) if left in SPACES else None
    return best and {"seed": FIRST_SEED + number, "moves": " ".join(game.moves), "values": dict([best])}


def save(positions: list[dict[str, Any]]) -> None:
    lines = ",\n".join(json.dumps(position) for position in positions)
    STORED.write_text(f'{{"format": 1, "positions": [\n{lines}\n]}}\n')


def measure(name: str, positions: list[dict[str, Any]]) -> None:
    choose, losses = player(name, nodes=NODES), []
    for position in positions:
        game, values = Game.new(position["seed"]), position["values"]
        for move in position["moves"].split():
            game.push(move)
        move = choose(game)
        if move not in values:
            solved = exact_value(game, move)
            values[move] = solved and solved[1]
        if values[move] is not None:
            losses.append(max(value for value in values.values() if value is not None) - values[move])
    lost = mean_of(losses)
    report("points lost a move", "{:.3f} ({:.3f} to {:.3f})".format(*lost), f"{TARGET}", lost.value <= TARGET)
    report("wrong moves", f"{sum(loss > 0 for loss in losses)} of {len(losses)}")
    report("moves too hard to value, left out", str(len(positions) - len(losses)))


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("player", nargs="?", default="alphabeta", help="as in a match")
    parser.add_argument("--store", action="store_true", help="keep the values of the moves that were solved")
    parser.add_argument("--renew", action="store_true", help="make and store the positions afresh")
    given = parser.parse_args()
    if given.renew:
        save([position for position in map(new_position, range(GAMES)) if position])
    positions = json.loads(STORED.read_text())["positions"]
    measure(given.player, positions)
    if given.store or given.renew:
        save(positions)


if __name__ == "__main__":
    main()
