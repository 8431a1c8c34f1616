"""Tune the solitaire's policy. Usage: python -m benchmarks.quilt_policy ROUNDS [STYLE...]

The cross-entropy method: play many variations of the weights on the same deals and move to the mean of the
best. It starts from the shipped weights and overwrites them.
"""

import json
import sys
from pathlib import Path

import numpy as np

from quiltsolve.quilt import Game
from quiltsolve.quilt.solitaire.game import problem_of
from quiltsolve.quilt.solvers.solitaire import setting
from quiltsolve.quilt.solvers.solitaire.arguments import boards_for
from quiltsolve.quilt.solvers.solitaire.kernels import hidden_stacks
from quiltsolve.quilt.solvers.solitaire.plans import likely_plans
from quiltsolve.runtime.workers import open_workers

GOALS = {
    "full": ["rectangle", "large-square"],
    "full-totals": ["magic-rectangle"],
    "full-distinct": ["sudoku"],
    "free": [],
    "free-holes": ["ghost"],
    "free-totals": ["magic-rows"],
    "free-stripes": ["candy-striped"],
}
VARIATIONS, BEST, TABLES, DEALS = 40, 10, 12, 16


def tables(style: str, first_seed: int) -> list[tuple[setting.Setting, np.ndarray]]:
    found = []
    for seed in range(first_seed, first_seed + TABLES):
        goals = GOALS[style]
        # A plain win with ten colours is too easy to learn from.
        game = Game.new(goals[seed % len(goals)], seed=seed) if goals else Game.new(tiles="5x6", seed=seed)
        problem = problem_of(game)
        boards = boards_for(problem)
        table = setting.Setting(problem, boards, [stack[:1] for stack in problem.waiting()])
        plans = likely_plans(problem, boards)[:3]
        found.append((table, table.records([plans[seed % len(plans)]])))
    return found


def tune(task: tuple[str, int]) -> tuple[str, list[float], float]:
    style, rounds = task
    chance, centre = np.random.default_rng(rounds), np.array(setting.shipped_weights()[style])
    for turn in range(rounds):
        spread = (0.25 + 0.2 * np.abs(centre)) * (1.3 - turn / rounds)
        trials = centre + spread * chance.standard_normal((VARIATIONS, len(centre)))
        tallies = np.zeros((VARIATIONS, 1, 3))
        for number, (table, plan) in enumerate(tables(style, 10**6 + turn * TABLES)):
            for weights, tally in zip(trials, tallies, strict=True):
                table.table["policy"]["weights"][:] = weights
                first = (turn * TABLES + number) * DEALS
                hidden_stacks.sample(
                    table.table, plan, np.array([hidden_stacks.NO_MOVE]), first, DEALS, tally
                )
        centre = trials[np.argsort(-tallies[:, 0, hidden_stacks.REWARD])[:BEST]].mean(axis=0)
    return style, centre.round(2).tolist(), tallies[:, 0, hidden_stacks.WINS].mean() / (TABLES * DEALS)


def main() -> None:
    if len(sys.argv) < 2 or not sys.argv[1].isdigit() or not set(sys.argv[2:]) <= set(GOALS):
        raise SystemExit(f"{__doc__}\nStyles: {', '.join(GOALS)}")
    weights = dict(setting.shipped_weights())
    with open_workers() as workers:
        for style, tuned, wins in workers.run(
            tune, [(each, int(sys.argv[1])) for each in sys.argv[2:] or GOALS]
        ):
            weights[style] = tuned
            print(f"{style}: the last round's variations won {wins:.1%}", flush=True)
    lines = ",\n".join(f' "{style}": {json.dumps(row)}' for style, row in weights.items())
    Path(setting.__file__).with_name("policy.json").write_text(f"{{\n{lines}\n}}\n")


if __name__ == "__main__":
    main()
