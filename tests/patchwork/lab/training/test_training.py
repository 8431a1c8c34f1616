import numpy as np
import pytest

from quiltsolve.native.lanes import new_record
from quiltsolve.patchwork import train
from quiltsolve.patchwork.engine.evaluation import weights
from quiltsolve.patchwork.engine.evaluation.network import NETWORK, SCRATCH
from quiltsolve.patchwork.game.game import state_of
from quiltsolve.patchwork.game.notation import read_move
from quiltsolve.patchwork.lab.training.fit_network import add_gradients, fit_network, untrained_network
from quiltsolve.patchwork.lab.training.fit_spread import fit_spread
from quiltsolve.patchwork.lab.training.selfplay import SelfPlay, play_games, samples_of
from quiltsolve.patchwork.model.codec import read_state
from quiltsolve.patchwork.model.state import (
    MAX_MOVES,
    count_moves,
    is_over,
    list_moves,
    margin,
    outcome,
    play,
    spaces_left,
    typed,
)
from tests.patchwork.reference import random_game


@pytest.fixture(scope="module")
def samples():
    return play_games(SelfPlay(weights.shipped(), (1,), games=60, nodes=50, exploring=10))[1]


def minimax(state):
    if is_over(state):
        return outcome(margin(state)) / 2
    moves = [0] * MAX_MOVES
    children = [play(state, move) for move in moves[: list_moves(state, moves)]]
    return max(minimax(child) * (1 if child.seat == state.seat else -1) for child in children)


def test_targets_are_from_the_movers_side(samples):
    assert np.corrcoef(samples["target"], samples["final"])[0, 1] > 0.5
    assert 0 < samples["explored"].mean() < 0.12


def test_a_game_played_elsewhere_gets_the_same_samples():
    game = random_game(5)
    states = [state_of(game.at(at)) for at in range(len(game.moves) + 1)]
    moves, searched = [*map(read_move, game.moves)], np.arange(len(game.moves), dtype=float)
    found = samples_of(states, moves, searched, searched == 3)
    kept = [at for at, state in enumerate(states[:-1]) if not state.leather_due]
    assert len(kept) < len(moves) and found["searched"].tolist() == kept
    assert [read_state(row) for row in found["state"].tolist()] == [states[at] for at in kept]
    lead = game.scores()[0] - game.scores()[1]
    assert lead and found["final"].tolist() == [-lead if states[at].seat else lead for at in kept]
    assert found["target"][3] == 3  # what follows a random move says nothing
    assert found["target"][-1] == pytest.approx(0.55 * found["final"][-1] + 0.45 * kept[-1])


def test_endings_are_labelled_with_their_minimax_values(samples):
    endings = [(sample, typed(read_state(sample["state"].tolist()))) for sample in samples[samples["exact"]]]
    assert len(endings) > len(samples) / 10 and all(
        sample["target"] == sample["searched"] for sample, _ in endings
    )
    small = [
        (sample, state) for sample, state in endings if spaces_left(state) <= 4 and count_moves(state) < 9
    ]
    assert len(small) > 20
    assert [sample["target"] for sample, _ in small] == [minimax(state) for _, state in small]


@pytest.mark.parametrize("layer", ["rows", "hidden", "hidden_bias", "output"])
def test_gradients_match_finite_differences(samples, layer):
    network, scratch, few = weights.from_bytes(weights.shipped()), new_record(SCRATCH), samples[10:30]
    gradient, spare = new_record(NETWORK), new_record(NETWORK)
    add_gradients(network, gradient, scratch, few)
    at = np.unravel_index(abs(gradient[layer]).argmax(), gradient[layer].shape)
    losses = []
    for step in (2e-4, -4e-4):
        network[layer][at] += step
        losses.append(add_gradients(network, spare, scratch, few) / 2)
    assert (losses[0] - losses[1]) / 4e-4 == pytest.approx(gradient[layer][at], rel=0.05)


def test_fitting_lowers_the_error(samples):
    random = np.random.default_rng(0)
    network = untrained_network(random)
    before = add_gradients(network, new_record(NETWORK), new_record(SCRATCH), samples)
    fit_network(network, samples, 100, 0.005, random)
    assert add_gradients(network, new_record(NETWORK), new_record(SCRATCH), samples) < before / 2


def test_the_spread_is_recovered_from_results(samples):
    random, network, made_up = np.random.default_rng(0), new_record(NETWORK), np.tile(samples, 10)
    made_up["searched"] = random.normal(0, 6, len(made_up))
    made_up["final"] = made_up["searched"] + random.logistic(0, 3, len(made_up))
    fit_spread(network, made_up)
    assert weights.win_chance(network, 3, 50) == pytest.approx(0.731, abs=0.02)


def test_train_writes_weights_that_beat_the_untrained_ones(cli, tmp_path):
    (tmp_path / "untrained.npz").write_bytes(weights.to_bytes(untrained_network(np.random.default_rng(0))))
    done = cli(
        "patchwork", "train", tmp_path / "new.npz", "--rounds", 4, "--games", 500, "--nodes", 20, "--json"
    )
    assert done.json["rounds"] == 4
    players = (f"alphabeta:hash=1,weights={tmp_path / name}" for name in ("new.npz", "untrained.npz"))
    played = cli("patchwork", "match", *players, "--nodes", 1, "--games", 60, "--seed", 1, "--json")
    assert played.json["margin"]["low"] > 0


def test_with_no_rounds_only_the_win_chances_are_fitted(tmp_path):
    done = train(tmp_path / "new.npz", start=weights.SHIPPED, rounds=0, games=200, nodes=5, workers=0)
    old, new = np.load(weights.SHIPPED), np.load(done.weights)
    assert [name for name in NETWORK.names if not np.array_equal(old[name], new[name])] == ["spread"]
