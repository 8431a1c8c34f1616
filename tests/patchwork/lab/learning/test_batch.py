"""`Batch`, against `Game`."""

import random

import numpy as np
import pytest

from quiltsolve import InputError
from quiltsolve.patchwork import Batch, Game, player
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
            assert tuple(batch.scores()[at]) == game.scores()
            actions.append(chance.choice(list(moves) or [-5]))
            if moves:
                game.push(moves[actions[-1]])
        results += batch.step(actions)
    assert results.tolist() == [1 - 2 * game.winner() for game in games]
    assert batch.winners().tolist() == [game.winner() for game in games]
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


def last_actions(batch):
    return Batch.ACTIONS - 1 - batch.legal[:, ::-1].argmax(axis=1)


def test_a_seed_keeps_its_circles():
    assert Batch(2, seed=1).game(1).circle[:4] == [30, 22, 17, 27]


def test_games_start_from_the_given_positions_in_turn():
    starts = [Game.new(seed, edition="older") for seed in range(3)]
    starts[1].push("advance")
    keys, batch = [start.key() for start in starts], Batch(2, starts=iter(starts))

    def held():
        return [keys.index(batch.game(at).key()) for at in range(2)]

    assert held() == [0, 1] and batch.to_move.tolist() == [0, 1] and batch.game(0).edition == "older"
    batch.reset()
    assert held() == [2, 0]
    batch.reset([True, False], starts=starts[1])
    assert held() == [1, 0]
    with pytest.raises(InputError, match="edition"):
        batch.reset(starts=Game.new(1))


@pytest.mark.parametrize("name", ["greedy", "alphabeta:nodes=30"])
def test_the_opponent_answers_as_that_player_does(name):
    seats, opponent = [0, 1, 1], player(name)
    games = [Game.new(seed) for seed in range(3)]
    batch, rewards = Batch(3, starts=games, opponent=name, seat=seats), np.zeros(3)
    while not all(game.is_over() for game in games):
        actions = last_actions(batch)
        for at, game in enumerate(games):
            while not game.is_over() and game.to_move != seats[at]:
                game.push(opponent(game))
            assert batch.game(at).key() == game.key()
            if not game.is_over():
                game.push(game.move(actions[at]))
        rewards += batch.step(actions)
    assert rewards.tolist() == [1 - 2 * game.winner() for game in games]


def test_the_random_opponent_is_seeded_and_varies():
    first, second = (Batch(50, 1, starts=Game.new(1), opponent="random", seat=1) for _ in range(2))
    assert (first.observations() == second.observations()).all() and (first.to_move == 1).all()
    assert len(np.unique(first.observations(), axis=0)) > 40


def test_an_opponent_that_fails_changes_nothing():
    batch = Batch(2, seed=1, opponent=lambda game: "leather:a1")
    before = batch.observations()
    with pytest.raises(InputError, match="illegal"):
        batch.step([0, 0])
    assert (batch.observations() == before).all()


@pytest.mark.parametrize("kind", [np.array, iter, tuple])
def test_any_iterable_means_its_items(kind):
    def observed(kind):
        starts = kind([Game.new(seed) for seed in range(3)])
        batch = Batch(2, starts=starts, opponent="greedy", seat=kind([1, 0]))
        batch.step(kind([0, 0]))
        batch.reset(kind([False, True]))
        return batch.observations().tolist()

    assert observed(kind) == observed(list)
    with pytest.raises(InputError, match="no position"):
        Batch(2, starts=kind([]))


def test_nothing_that_a_batch_hands_out_changes_later():
    batch, kept = Batch(4, seed=1), []
    for turn in range(80):
        mask = batch.legal if turn % 2 else batch.legal[1:][0]
        handed = mask, batch.to_move, batch.done, batch.winners(), batch.scores(), batch.observations()
        kept += [(array, array.copy()) for array in (*handed, batch.step(batch.legal.argmax(axis=1)))]
        if turn % 10 == 0:
            batch.reset(np.arange(4) == 0)
    assert all((array == copy).all() for array, copy in kept)
