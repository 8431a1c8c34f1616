import shutil
import threading
from pathlib import Path

import numpy as np
import pytest

from quiltsolve import InputError
from quiltsolve.patchwork import Game, best_move, selfplay
from quiltsolve.patchwork.lab.learning import shards
from quiltsolve.patchwork.lab.learning.reader import read_data_set
from quiltsolve.patchwork.lab.players import fingerprint

SAMPLE = Path(__file__).parents[3] / "samples" / "patchwork/shard_v1.npz"
QUICK = {"nodes": 30, "workers": 0}


def test_the_rows_tell_the_games_that_were_played(tmp_path):
    written = selfplay(tmp_path, games=2, seed=1, explore=0.5, **QUICK)
    data = written.load()
    assert (written.games, written.positions) == (2, len(data["game"]))
    assert (data["actions"] != data["best_actions"]).any()
    for number in range(2):
        rows = {name: column[data["game"] == number] for name, column in data.items()}
        game = Game.new(circle=np.argsort(rows["observations"][0, 174:207]) + 1)
        for at, action in enumerate(rows["actions"]):
            assert (rows["observations"][at] == game.observation()).all()
            assert (rows["legal"][at].sum(), rows["to_move"][at]) == (len(game.legal_moves()), game.to_move)
            game.push(game.move(action))
        signs = 1 - 2 * rows["to_move"]
        assert (rows["outcomes"] == signs * (1 - 2 * game.winner())).all()
        assert (rows["margins"] == signs * (game.scores()[0] - game.scores()[1])).all()


def test_the_values_are_those_of_the_search(tmp_path):
    data = selfplay(tmp_path, games=1, **QUICK).load("observations", "values", "actions")
    game = Game.new(circle=np.argsort(data["observations"][0, 174:207]) + 1)
    found = best_move(game, nodes=30)
    assert (data["values"][0], data["actions"][0]) == (pytest.approx(found.margin), game.action(found.move))


def test_a_stopped_run_resumes_to_the_same_data(tmp_path, monkeypatch, cli):
    monkeypatch.setattr(shards, "GAMES_A_SHARD", 2)
    stop = threading.Event()
    part = selfplay(tmp_path / "a", games=5, report=lambda done: done == 3 and stop.set(), stop=stop, **QUICK)
    assert (part.games, len(part.shards)) == (3, 2)
    found = cli(
        "patchwork", "selfplay", tmp_path / "a", "--games", 5, "--nodes", 30, "--workers", 0, "--json"
    )
    resumed = selfplay(tmp_path / "a", games=5, report=pytest.fail, **QUICK)
    assert found.json == resumed.to_dict() and len(list((tmp_path / "a").iterdir())) == 3
    whole = selfplay(tmp_path / "b", games=5, seed=part.seed, **QUICK).load()
    assert all((column == whole[name]).all() for name, column in resumed.load().items())


def test_a_saved_shard_keeps_opening(tmp_path):
    shutil.copy(SAMPLE, tmp_path / "shard-00000.npz")
    found = read_data_set(tmp_path)
    rows, game = found.load(), found.game(0)
    assert found.seed == 1 and rows["observations"].shape == (found.positions, 306)
    assert game.is_over() and rows["margins"][0] == game.scores()[0] - game.scores()[1]
    with pytest.raises(InputError, match="no game 99"):
        found.game(99)


def test_a_data_set_is_opened_for_reading(tmp_path, monkeypatch):
    monkeypatch.setattr(shards, "GAMES_A_SHARD", 2)
    with pytest.raises(InputError, match="no data set"):
        read_data_set(tmp_path)
    written = selfplay(tmp_path, games=3, edition="older", **QUICK)
    assert read_data_set(tmp_path) == written and written.game(2).is_over()
    assert [set(rows["game"]) for rows in written.by_shard("game")] == [{0, 1}, {2}]


def test_another_engine_adds_games_only_on_the_users_word(tmp_path, monkeypatch):
    selfplay(tmp_path, games=1, **QUICK)
    monkeypatch.setattr(fingerprint, "of_engine", lambda: "another")
    with pytest.raises(InputError, match="--same-players"):
        selfplay(tmp_path, games=2, **QUICK)
    assert selfplay(tmp_path, games=2, same_players=True, **QUICK) == read_data_set(tmp_path)


def test_another_data_set_and_a_damaged_shard_are_left_alone(tmp_path):
    shard = Path(shutil.copy(SAMPLE, tmp_path / "shard-00000.npz"))
    with pytest.raises(InputError, match="another data set: player"):
        selfplay(tmp_path, nodes=7, workers=0)
    for damaged in (SAMPLE.read_bytes()[:500], b"", b"notes"):
        shard.write_bytes(damaged)
        with pytest.raises(InputError, match="not a sound shard"):
            selfplay(tmp_path, workers=0)
        assert shard.read_bytes() == damaged


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--player", "greedy"], "alphabeta or mcts"),
        (["--explore", 2], "from 0 to 1"),
        (["--games", 0], "from 1"),
    ],
)
def test_bad_runs_are_refused(cli, tmp_path, arguments, cause):
    assert cause in cli("patchwork", "selfplay", tmp_path / "data", *arguments).complaint
    assert not (tmp_path / "data").exists()
