import random
import shutil
import threading
from pathlib import Path

import pytest

from quiltsolve import InputError
from quiltsolve.patchwork import TUNABLES, match, tune
from quiltsolve.patchwork.lab.arena.tuning import Spsa

SAMPLE = Path(__file__).parents[3] / "samples" / "patchwork/tuning_v1.json"
QUICK = {"player": "alphabeta:hash=1", "nodes": 300, "batch": 4, "workers": 0}


def test_spsa_finds_the_top_of_a_hill_in_the_noise_of_real_games():
    best, steps, dice = (
        {"futility_margin": 150, "beam_width": 10},
        {"futility_margin": 16, "beam_width": 4},
        random.Random(1),
    )
    spsa = Spsa({"futility_margin": 48, "beam_width": 34}, steps, 0.04, 1)
    for pair in range(3000):
        first, second = (
            -0.05 * sum(((side[name] - best[name]) / steps[name]) ** 2 for name in side)
            for side in spsa.rivals(pair)
        )
        spsa.update(pair, dice.gauss(first - second, 3))
    assert all(abs(spsa.values[name] - best[name]) < steps[name] for name in best)


def test_rivals_stay_in_range():
    low = TUNABLES["beam_width"].low
    spsa = Spsa({"beam_width": low}, {"beam_width": 5}, 0.04, 1)
    assert min(side["beam_width"] for pair in range(9) for side in spsa.rivals(pair)) == low


def test_a_parameter_reaches_the_search_and_the_results_file(tmp_path):
    def moves(name, **options):
        return match(name, "greedy", games=2, nodes=300, seed=1, workers=0, **options).results[0].game.moves

    usual = moves("alphabeta", out=tmp_path / "out")
    assert moves(f"alphabeta:Narrow-Root={TUNABLES['narrow_root'].default}") == usual
    assert moves("alphabeta:narrow_root=1") != usual
    with pytest.raises(InputError, match="narrow_root=1"):
        moves("alphabeta:narrow_root=1", out=tmp_path / "out")


def test_a_pair_is_a_match_between_the_two_rivals():
    found = tune("narrow_root:3", **QUICK | {"player": "alphabeta:hash=1,narrow-root=5"}, games=2, seed=1)
    spsa = Spsa({"narrow_root": 5}, {"narrow_root": 3}, 0.04, 1)
    rivals = [f"alphabeta:hash=1,narrow_root={side['narrow_root']}" for side in spsa.rivals(0)]
    spsa.update(0, match(*rivals, games=2, nodes=300, seed=1, workers=0).margin.value)
    assert found.values == spsa.values != found.start and found.start == {"narrow_root": 5}
    assert found.player == f"alphabeta:hash=1,narrow_root={round(found.values['narrow_root'])}"


def test_a_stopped_run_resumes_to_the_values_of_a_whole_one_on_workers(tmp_path):
    names, out, stop = ["narrow_root", "futility-margin"], tmp_path / "out", threading.Event()
    assert tune(names, games=8, seed=1, out=out, report=lambda _: stop.set(), stop=stop, **QUICK).games == 4
    resumed = tune(*names, games=12, out=out, **QUICK)
    assert (
        resumed == tune(names, games=12, seed=1, **QUICK | {"workers": 1}) and resumed.values != resumed.start
    )
    with pytest.raises(InputError, match="another tuning: steps"):
        tune("narrow_root", out=out, **QUICK)


def test_a_saved_tuning_keeps_opening(tmp_path):
    out = shutil.copy(SAMPLE, tmp_path)
    found = tune({"futility_margin": 16}, games=8, out=out, same_players=True, **QUICK)
    assert found.games == 8 and repr(found.values["futility_margin"]) in SAMPLE.read_text()


@pytest.mark.parametrize(
    ("parameters", "options", "cause"),
    [
        ([], {}, "name the parameters"),
        (["futility_margn"], {}, "did you mean 'futility_margin'"),
        (["caution"], {}, "parameter of alphabeta"),
        (["beam_width:0"], {}, "the step of beam_width"),
        (["beam_width", "beam-width"], {}, "twice"),
        (["beam_width"], {"player": "classic"}, "only alphabeta and mcts"),
        (["beam_width"], {"player": "alphabeta:beam_width=1000"}, "must be from"),
        (["beam_width"], {"games": 3}, "even"),
        (["beam_width"], {"rate": 0}, "rate"),
        (["beam_width"], {"out": SAMPLE.with_name("game_v1.json")}, "no tuning to resume"),
    ],
)
def test_bad_runs_are_refused(parameters, options, cause):
    with pytest.raises(InputError, match=cause):
        tune(parameters, **QUICK | options)


def test_the_command_lists_the_parameters_and_prints_what_the_function_returns(cli):
    assert list(cli("patchwork", "tune", "--json").json) == list(TUNABLES)
    assert "futility_margin=" in cli("patchwork", "tune").out
    options = ["--player", QUICK["player"], "--nodes", 20, "--batch", 4, "--workers", 0, "--games", 2]
    wanted = tune("narrow_root:2", **QUICK | {"nodes": 20}, games=2, seed=1)
    assert cli("patchwork", "tune", "narrow-root:2", *options, "--seed", 1, "--json").json == wanted.to_dict()
