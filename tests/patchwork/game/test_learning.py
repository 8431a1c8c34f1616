"""`Batch` and the OpenSpiel game, against `Game`."""

import random

import numpy as np
import pyspiel
import pytest

from quiltsolve import InputError
from quiltsolve.openspiel import NAME, EngineBot, to_game
from quiltsolve.patchwork import Batch, Game
from quiltsolve.patchwork.game.encoding import action_of, observe
from quiltsolve.patchwork.game.game import state_of
from quiltsolve.patchwork.game.notation import read_move


@pytest.mark.parametrize("edition", ["current", "older"])
def test_a_batch_plays_as_game_does(edition):
    batch, chance = Batch(6, seed=1, edition=edition), random.Random(1)
    games = [Game.new(circle=batch.game(at).circle, edition=edition) for at in range(6)]
    results, seen = np.zeros(6), np.zeros(Batch.OBSERVATION, np.float32)
    while not batch.done.all():
        actions = []
        for at, game in enumerate(games):
            moves = {action_of(state_of(game), read_move(move)): move for move in game.legal_moves()}
            assert sorted(moves) == np.flatnonzero(batch.legal[at]).tolist() and len(moves) == len(
                game.legal_moves()
            )
            observe(state_of(game), game.to_move, seen)
            assert (batch.observations()[at] == seen).all()
            assert (batch.game(at).players, batch.to_move[at]) == (game.players, game.to_move)
            actions.append(chance.choice(list(moves) or [-5]))
            if moves:
                game.push(moves[actions[-1]])
        results += batch.step(actions)
    assert results.tolist() == [1 - 2 * game.winner() for game in games]
    batch.reset(np.arange(6) < 2)
    assert batch.done.tolist() == [False] * 2 + [True] * 4


def test_the_observation_is_laid_out_as_documented():
    game, seen = Game.new(seed=1), np.zeros(Batch.OBSERVATION)
    game.push("15:a2,a3,a4,b4,a5")
    observe(state_of(game), 0, seen)
    assert np.flatnonzero(seen[:81]).tolist() == [9, 18, 27, 28, 36]
    assert seen[[81, 82, 83, 170, 173]].tolist() == [2 / 50, 1 / 25, 4 / 53, 0, 26 / 53]
    assert (seen[174 + 14], seen[174 + 21], seen[207 + 21]) == (0, 1 / 33, 1)


@pytest.mark.parametrize("actions", [[0], [0, 1], [0, -2026], [0, 2026], [0.0, 0.0]])
def test_a_bad_step_changes_nothing(actions):
    batch = Batch(2, seed=1)
    with pytest.raises(InputError):
        batch.step(actions)
    assert batch.to_move.tolist() == [0, 0]


@pytest.mark.parametrize("parameters", [{}, {"seed": 3, "edition": "older"}])
def test_openspiel_accepts_the_game(parameters):
    game = pyspiel.load_game(NAME, parameters)
    pyspiel.random_sim_test(game, num_sims=2, serialize=True, verbose=False)
    assert game.new_initial_state().is_chance_node() == (not parameters)


def test_the_bot_beats_random_play():
    state, bot, chance = (
        pyspiel.load_game(NAME, {"seed": 1}).new_initial_state(),
        EngineBot(nodes=300),
        random.Random(1),
    )
    while not state.is_terminal():
        state.apply_action(
            bot.step(state) if state.current_player() else chance.choice(state.legal_actions())
        )
    assert (state.returns(), to_game(state).winner()) == ([-1, 1], 1)
