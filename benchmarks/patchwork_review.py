"""Does the review find the move that threw a close game? Usage: python -m benchmarks.patchwork_review

The games lie in close_games.jsonl, each with the moves that turn a proven win into a proven loss. Add
`--find` to play and prove them anew, `--games N` to review only the first few, or `--effort default|page`.
"""

import argparse
import itertools
import json
import time
from pathlib import Path
from statistics import fmean
from typing import Any

from benchmarks.common import describe_machine, report, timed
from quiltsolve.files.atomic import write_atomically
from quiltsolve.patchwork import Game, best_move, review
from quiltsolve.patchwork.analysis.best_move import read_settings
from quiltsolve.patchwork.engine.engine import Engine
from quiltsolve.patchwork.game.game import state_of
from quiltsolve.patchwork.studies.review.review import DEFAULT_NODES, QUICK_NODES
from quiltsolve.runtime.limit import Limit
from quiltsolve.runtime.workers import open_workers

STORED = Path(__file__).with_name("close_games.jsonl")
EFFORTS = {"default": DEFAULT_NODES, "page": QUICK_NODES}
GAMES, MOST_SECONDS, WORKERS = 50, 15, 2
PLAYING_NODES, CLOSE, PROOF_NODES = 1000, 5, 2_000_000


def close_game(seed: int) -> Game | None:
    game = Game.new(seed)
    while not game.is_over():
        game.push(best_move(game, nodes=PLAYING_NODES).move)
    first, second = game.scores()
    return game if abs(first - second) <= CLOSE else None


def thrown_wins(engine: Engine, game: Game) -> list[int]:
    """The numbers of the moves, as far back as each position can be proven by itself."""
    winner, found = game.winner(), []
    for at in reversed(range(len(game.moves))):
        if game.movers[at] != winner:
            wins = engine.prove(state_of(game.at(at)), Limit(nodes=PROOF_NODES)).wins
            if wins is None:
                break
            if wins:
                winner = game.movers[at]
                found.append(at + 1)
    return sorted(found)


def find() -> None:
    engine, lines = Engine(read_settings()), []
    for seed in itertools.count():
        game = close_game(seed)
        if game and (thrown := thrown_wins(engine, game)):
            lines.append(json.dumps({"format": 1, "seed": seed, "thrown": thrown, "game": game.to_dict()}))
            print(f"seed {seed}: moves {thrown}", flush=True)
        if len(lines) == GAMES:
            return write_atomically(STORED, "\n".join(lines) + "\n")


def reviewed(task: tuple[dict[str, Any], int]) -> dict[str, Any]:
    case, effort = task
    game = Game.from_dict(case["game"])
    review(game, nodes=1)  # compile, or load the cache
    processor = time.process_time()
    seconds, found = timed(lambda: review(game, nodes=effort))
    turning = {remark.number: remark for remark in found.turning_points}
    return {
        "seed": case["seed"],
        "seconds": seconds,
        "processor": time.process_time() - processor,
        "found": all(number in turning for number in case["thrown"]),
        "proven": all(number in turning and turning[number].threw_a_win for number in case["thrown"]),
    }


def measure(games: int, efforts: list[str]) -> None:
    describe_machine()
    cases = [json.loads(line) for line in STORED.read_text().splitlines()][:games]
    review(Game.from_dict(cases[0]["game"]), nodes=1)  # so that the workers find a cache
    with open_workers(WORKERS) as workers:
        for name in efforts:
            rows = list(workers.run(reviewed, [(case, EFFORTS[name]) for case in cases]))
            missed = sorted(row["seed"] for row in rows if not row["found"])
            figure = (
                f"{len(rows) - len(missed)} of {len(rows)}; {sum(row['proven'] for row in rows)} with proof"
            )
            if missed:
                figure += f"; missed seeds {missed}"
            report(f"{name} effort: turning points", figure, "all", not missed)
            longest = max(row["seconds"] for row in rows)
            mean, processor = (fmean(row[key] for row in rows) for key in ("seconds", "processor"))
            figure = f"mean {mean:.1f} ({processor:.1f} of a processor), longest {longest:.1f}"
            report(f"{name} effort: seconds a game", figure, f"under {MOST_SECONDS}", longest < MOST_SECONDS)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--find", action="store_true")
    parser.add_argument("--games", type=int, default=GAMES)
    parser.add_argument("--effort", choices=EFFORTS)
    options = parser.parse_args()
    if options.find:
        find()
    else:
        measure(options.games, [options.effort] if options.effort else list(EFFORTS))
