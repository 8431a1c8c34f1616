"""How fast Patchwork is to use from Python. Usage: python -m benchmarks.patchwork_library"""

import random
import time

import numpy as np
import pyspiel

from benchmarks.common import describe_machine, report, timed
from quiltsolve.openspiel import NAME
from quiltsolve.patchwork import Batch, Game, match

MATCH_GAMES, BATCH_GAMES = 1000, 2000


def any_move(game: Game) -> str:
    """It lists every legal move at every turn, as most simple bots do."""
    return random.choice(game.legal_moves())


def function_against_greedy() -> None:
    match(any_move, "greedy", games=2, workers=0)  # compile
    seconds, _ = timed(lambda: match(any_move, "greedy", games=MATCH_GAMES, seed=1, workers=1))
    rate = 60 * MATCH_GAMES / seconds
    report("a function against greedy, one worker", f"{rate:,.0f} games a minute", "500", rate >= 500)


def random_actions(batch: Batch, chance: np.random.Generator) -> np.ndarray:
    """One of each game's legal actions, all equally likely."""
    games, actions = np.divmod(np.flatnonzero(batch.legal), Batch.ACTIONS)
    counts = np.bincount(games, minlength=len(batch))
    picks = counts.cumsum() - counts + (chance.random(len(batch)) * counts).astype(int)
    return actions.take(picks, mode="clip")


def batch_against_openspiel() -> None:
    """Both replay the same random games, chosen beforehand, and find the legal actions at every step."""
    starts, chance = [Game.new(seed) for seed in range(BATCH_GAMES)], np.random.default_rng(1)
    batch, script, lengths = Batch(BATCH_GAMES, starts=starts), [], np.zeros(BATCH_GAMES, int)
    while not batch.done.all():
        lengths += ~batch.done
        script.append(random_actions(batch, chance))
        batch.step(script[-1])

    rounds, ours = 20, 0.0
    for _ in range(rounds):
        batch.reset()
        began = time.process_time()
        for actions in script:
            batch.step(actions)
        ours += (time.process_time() - began) / rounds

    states = [pyspiel.load_game(NAME, {"seed": seed}).new_initial_state() for seed in range(BATCH_GAMES)]
    games = [column[:length].tolist() for column, length in zip(np.transpose(script), lengths, strict=True)]
    states[0].legal_actions()  # compile
    began = time.process_time()
    for state, actions in zip(states, games, strict=True):
        for action in actions:
            state.legal_actions()
            state.apply_action(action)
    theirs = time.process_time() - began

    assert [state.returns()[1] > 0 for state in states] == batch.winners().astype(bool).tolist()
    moves = lengths.sum()
    figure = f"{moves / ours:,.0f} steps a second, OpenSpiel {moves / theirs:,.0f}: {theirs / ours:.0f}x"
    report("Batch", figure, "100x", theirs >= 100 * ours)


def length_of_random_games() -> None:
    batch, chance, lengths = Batch(50_000, seed=1), np.random.default_rng(1), np.zeros(50_000)
    while not batch.done.all():
        lengths += ~batch.done
        batch.step(random_actions(batch, chance))
    reach = 1.96 * lengths.std() / len(batch) ** 0.5
    report("moves in a random game", f"{lengths.mean():.2f} +/- {reach:.2f}; Wolf and Zeitz found 42.82")


def main() -> None:
    describe_machine()
    function_against_greedy()
    batch_against_openspiel()
    length_of_random_games()


if __name__ == "__main__":
    main()
