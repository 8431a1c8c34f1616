"""The strength ladder. Usage: python -m benchmarks.patchwork_ladder FOLDER [RUNG...]

Games are kept in FOLDER, so a run can be stopped and resumed. All rungs take about three hours on two
cores, and nothing else may run beside them. The seeds below are used for nothing else.
"""

import json
import sys
from pathlib import Path
from typing import Any, NamedTuple

from benchmarks.common import describe_machine, report
from quiltsolve.patchwork import Game, best_move, match
from quiltsolve.runtime.workers import open_workers


class Rung(NamedTuple):
    first: str
    second: str
    games: int
    target: float  # a win share; 0.5 means that the whole interval must lie above it
    seed: int


RUNGS = {
    "classic-greedy": Rung("classic", "greedy", 100, 0.95, 9001),
    "mcts-greedy": Rung("mcts", "greedy", 100, 0.9, 9002),
    "greedy": Rung("alphabeta", "greedy", 400, 0.99, 9003),
    "classic": Rung("alphabeta", "classic", 400, 0.8, 9004),
    "mcts-classic": Rung("mcts", "classic", 400, 0.6, 9005),
    "mcts": Rung("alphabeta", "mcts", 400, 0.5, 9006),
    "slow-classic": Rung("alphabeta", "classic:time=1", 400, 0.6, 9007),
    "time": Rung("alphabeta:time=0.4", "alphabeta", 400, 0.5, 9008),
    "threads": Rung("alphabeta:threads=2", "alphabeta", 800, 0.5, 9010),  # a small edge needs more games
}


def climb(name: str, folder: Path) -> None:
    first, second, games, target, seed = RUNGS[name]
    summary = match(
        first, second, games=games, seconds=0.1, seed=seed, out=folder / f"{name}.jsonl"
    ).to_dict()
    share, margin = summary["win_share"], summary["margin"]
    figure = "{value:.1%} ({low:.1%} to {high:.1%}), ".format(**share)
    figure += "margin {value:+.1f} ({low:+.1f} to {high:+.1f}), ".format(**margin)
    figure += "scores {:.1f} and {:.1f}".format(*summary["mean_scores"])
    met = share["low"] > 0.5 if target == 0.5 else share["value"] >= target
    report(f"{first} v {second}", figure, "clearly above 50%" if target == 0.5 else f"{target:.0%}", met)


def games_of(name: str, folder: Path) -> list[dict[str, Any]]:
    climb(name, folder)
    return [json.loads(line) for line in (folder / f"{name}.jsonl").read_text().splitlines()]


def _is_proven(task: tuple[dict[str, Any], int]) -> bool | None:
    played, space = task
    game = Game.from_dict({**played, "moves": []})
    for move in played["moves"]:
        if min(player.time for player in game.players) >= space:
            return best_move(game, seconds=1).exact
        game.push(move)
    return None


def endgames(folder: Path) -> None:
    """How often `best --time 1` is exact at the first position with both tokens on a space or past it."""
    games = [line["game"] for line in games_of("classic", folder)]
    with open_workers() as workers:
        for space in (44, 41, 38, 35):
            found = [x for x in workers.run(_is_proven, [(game, space) for game in games]) if x is not None]
            share = sum(found) / len(found)
            met = share >= 0.95 if space == 44 else None
            report(f"exact within 1 s from space {space}", f"{share:.1%} of {len(found)}", "95%", met)


def calibration(folder: Path) -> None:
    """The engines' unproven win chances in their games against each other, beside what happened."""
    bins: list[list[tuple[float, bool]]] = [[] for _ in range(5)]
    for line in games_of("mcts", folder):
        game = Game.from_dict({**line["game"], "moves": []})
        for move, chance in zip(line["game"]["moves"], line["win_chances"], strict=True):
            if chance is not None and 0 < chance < 1:
                bins[int(5 * chance)].append((chance, game.to_move ^ line["number"] % 2 == line["winner"]))
            game.push(move)
    for index, forecasts in enumerate(bins):
        said, won = (sum(column) / len(forecasts) for column in zip(*forecasts, strict=True))
        report(
            f"win chance {20 * index}-{20 * index + 20}%",
            f"said {said:.1%}, won {won:.1%} of {len(forecasts)}",
        )


def main() -> None:
    extras = {"endgames": endgames, "calibration": calibration}
    names = sys.argv[2:] or [*RUNGS, *extras]
    if len(sys.argv) < 2 or not set(names) <= {*RUNGS, *extras}:
        raise SystemExit(f"{__doc__}\nRungs: {', '.join([*RUNGS, *extras])}")
    folder = Path(sys.argv[1])
    folder.mkdir(parents=True, exist_ok=True)
    describe_machine()
    for name in names:
        extras[name](folder) if name in extras else climb(name, folder)


if __name__ == "__main__":
    main()
