import copy
import pickle
import random

import pyspiel
import pytest
from open_spiel.python.algorithms import minimax

from quiltsolve.openspiel import NAME, EngineBot, load_game, to_game
from quiltsolve.patchwork import Game, best_move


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


def test_minimax_takes_a_seeded_game_and_agrees_with_the_solver():
    game = pyspiel.load_game(NAME, {"seed": 1})
    state, chance = game.new_initial_state(), random.Random(1)
    while min(player.time for player in to_game(state).players) < 50:
        state.apply_action(chance.choice(state.legal_actions()))
    proven = best_move(to_game(state), nodes=100_000)
    assert proven.exact and minimax.alpha_beta_search(game, state)[0] == 2 * proven.win_chance - 1


@pytest.mark.parametrize("seed", [0, 2**31, 2**63 - 1])
def test_any_seed_gives_the_circle_of_game_new(seed):
    game = pickle.loads(pickle.dumps(load_game(seed, edition="older")))
    assert game.get_type().chance_mode == pyspiel.GameType.ChanceMode.DETERMINISTIC
    for each in (game, pyspiel.load_game(str(game))):
        assert to_game(each.new_initial_state()).key() == Game.new(seed, edition="older").key()


def test_the_bot_can_be_pickled_and_copied():
    state, bot = load_game(1).new_initial_state(), EngineBot(nodes=20, search="mcts")
    assert pickle.loads(pickle.dumps(bot)).step(state) == copy.deepcopy(bot).step(state) == bot.step(state)


def test_nothing_that_is_handed_out_changes_later():
    state, kept = load_game(1).new_initial_state(), []
    for _ in range(5):
        handed = state.observation_tensor(0), state.legal_actions_mask(), to_game(state)
        kept += [(each, copy.deepcopy(each)) for each in handed]
        state.apply_action(state.legal_actions()[-1])
    assert all(each == then for each, then in kept)
