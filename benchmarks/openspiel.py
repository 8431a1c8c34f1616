"""Our MCTS against OpenSpiel's MCTSBot at equal time. Usage: python -m benchmarks.openspiel

MCTSBot counts simulations, not time, so each move gets as many as filled the time on its last move.
"""

from functools import partial

import numpy as np
import pyspiel
from open_spiel.python.algorithms import mcts

from benchmarks.common import describe_machine, report, timed
from quiltsolve.openspiel import NAME, EngineBot
from quiltsolve.patchwork import Game, best_move
from quiltsolve.runtime.intervals import share_of

SECONDS, GAMES = 0.1, 20


def main() -> None:
    describe_machine()
    ours, chance = EngineBot(SECONDS, search="mcts"), np.random.RandomState(1)
    analysis = best_move(Game.new(seed=1), 1, search="mcts")
    wins = simulations = moves = spent = 0
    for number in range(GAMES):
        game = pyspiel.load_game(NAME, {"seed": 9100 + number // 2})
        theirs = mcts.MCTSBot(game, 2, 20, mcts.RandomRolloutEvaluator(1, chance), random_state=chance)
        state = game.new_initial_state()
        state.legal_actions()  # compile
        while not state.is_terminal():
            if state.current_player() == number % 2:
                state.apply_action(ours.step(state))
                continue
            seconds, root = timed(partial(theirs.mcts_search, state))
            simulations, spent, moves = simulations + root.explore_count, spent + seconds, moves + 1
            theirs.max_simulations = max(round(root.explore_count * SECONDS / seconds), 2)
            state.apply_action(root.best_child().action)
        wins += state.returns()[number % 2] > 0
    figure = (
        f"{analysis.nodes / analysis.seconds:,.0f} leaves judged, MCTSBot {simulations / spent:,.0f} playouts"
    )
    report("a second", figure)
    share = "{:.0%} ({:.0%} to {:.0%})".format(*share_of(wins, GAMES))
    report(f"won of {GAMES} games", f"{share}; MCTSBot took {spent / moves:.3f} s a move")


if __name__ == "__main__":
    main()
