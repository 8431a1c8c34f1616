import copy

import numpy as np
import pytest
from pettingzoo.test import api_test, render_test, seed_test

from quiltsolve import InputError
from quiltsolve.patchwork import Game, player
from quiltsolve.pettingzoo import env


# PettingZoo gives these to every environment with an action mask, except its own.
@pytest.mark.filterwarnings(
    "ignore:Observation is not a NumPy array", "ignore:Observation space for each agent"
)
def test_pettingzoos_own_checks():
    api_test(env(), num_cycles=60)
    seed_test(env, num_cycles=60)
    render_test(env)


def test_it_plays_as_game_does():
    table, game, greedy, rewards = env(edition="older"), Game.new(3, edition="older"), player("greedy"), {}
    table.reset(seed=3)
    for agent in table.agent_iter():
        seen, rewards[agent], over, _, info = table.last()
        if over:
            table.step(None)
            continue
        assert agent == f"player_{game.to_move}" and info["score"] == game.scores()[game.to_move]
        assert (seen["observation"] == game.observation()).all()
        assert seen["action_mask"].sum() == len(game.legal_moves())
        assert not table.observe(f"player_{1 - game.to_move}")["action_mask"].any()
        table.step(np.int64(game.action(greedy(game))))
        game.push(greedy(game))
    assert rewards == {f"player_{game.winner()}": 1, f"player_{1 - game.winner()}": -1}


def test_a_start_and_an_illegal_action():
    table, start = env(), Game.new(1)
    start.push("advance")
    table.reset(options={"start": start})
    with pytest.raises(InputError, match="illegal"):
        table.step(1)
    assert table.game == start and table.agent_selection == "player_1"


def test_nothing_that_is_handed_out_changes_later():
    table, kept = env(), []
    table.reset(seed=1)
    for _ in table.agent_iter():
        seen, _, over, _, info = table.last()
        handed = [table.agents, table.rewards, table.terminations, table.truncations, table.infos, info]
        kept += [(each, copy.deepcopy(each)) for each in (*handed, *seen.values())]
        table.step(None if over else seen["action_mask"].argmax())
    assert all(np.array_equal(each, then) for each, then in kept)
