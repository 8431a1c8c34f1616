import threading

import numpy as np
import pytest

from quiltsolve import InputError
from quiltsolve.patchwork import Game, best_move, train_automa
from quiltsolve.patchwork.automa import weights
from quiltsolve.patchwork.automa.network import win_chance
from quiltsolve.patchwork.lab.automa.fitting import backpropagate, fit_network, untrained_network
from quiltsolve.patchwork.lab.automa.practice import Practice, play_games

QUICK = {"rounds": 3, "games": 4, "workers": 0}


@pytest.fixture(scope="module")
def samples():
    return play_games(Practice(weights.shipped(), (1,), 12, 1, False))[1]


def test_the_compiled_network_is_the_one_that_is_fitted(samples):
    """At depth 1 a move's value is the compiled estimate of the next position."""
    network, probes = weights.from_bytes(weights.shipped())[0], samples[1:].copy()
    probes["target"] = samples["expected"][:-1]
    errors, _ = backpropagate(network, probes[probes["spaces_left"] < 106])
    assert len(errors) > 400 and abs(errors).max() < 1e-3


def test_the_gradient_is_the_slope_of_the_error(samples):
    network, random = weights.from_bytes(weights.shipped())[0], np.random.default_rng(1)
    samples = samples[::7].copy()
    samples["target"] += 3
    for name, gradient in backpropagate(network, samples)[1].items():
        step, losses = 1e-3 * np.sign(gradient) * random.random(gradient.shape) / 10, []
        for change in (step, -2 * step):
            network[name] += change.astype(np.float32)
            losses.append(np.mean(backpropagate(network, samples)[0].astype(float) ** 2) / 2)
        network[name] += step.astype(np.float32)
        assert (losses[0] - losses[1]) / 2 == pytest.approx((gradient * step).sum(), rel=0.05)


def test_fitting_lowers_the_error(samples):
    random = np.random.default_rng(1)
    network = untrained_network(random)
    before = backpropagate(network, samples)[0].std()
    fit_network(network, samples, 30_000, 0.005, random)
    assert backpropagate(network, samples)[0].std() < before / 2


def test_the_chance_is_a_logistic_curve():
    network = untrained_network(np.random.default_rng(1))
    for points in (-9, -1, 0, 4):
        assert win_chance(network, points, 49) == pytest.approx(1 / (1 + np.exp(-points / 3)), abs=0.005)


def test_a_run_resumes_and_spares_other_files(tmp_path, cli):
    out, stop = tmp_path / "w.npz", threading.Event()
    assert train_automa(out, **QUICK, report=lambda *_: stop.set(), stop=stop).rounds == 1
    heard = []
    assert train_automa(out, **QUICK, report=lambda done, _: heard.append(done)).rounds == 3
    assert heard == [2, 3] and best_move(Game.new(1, automa=2), nodes=50, weights=out).move
    kept = out.read_bytes()
    assert "another run" in cli("patchwork", "train-automa", out, "--workers", 0).complaint
    (notes := tmp_path / "notes.txt").write_text("mine")
    with pytest.raises(InputError, match="left as it is"):
        train_automa(notes, **QUICK)
    assert (out.read_bytes(), notes.read_text()) == (kept, "mine")
