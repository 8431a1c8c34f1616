"""`train` resumes its own file, and replaces no other."""

import shutil
import threading

import numpy as np
import pytest

from quiltsolve import InputError
from quiltsolve.patchwork import selfplay, train
from quiltsolve.patchwork.engine.evaluation import weights
from quiltsolve.patchwork.lab.learning import shards
from quiltsolve.patchwork.lab.training.recorded import recorded_games

QUICK = {"games": 8, "nodes": 2, "workers": 0}


@pytest.mark.parametrize("rounds", [0, 1])
@pytest.mark.parametrize("content", [b"", b"notes", weights.shipped()], ids=["empty", "notes", "weights"])
def test_a_file_that_the_run_did_not_make_is_left_alone(cli, tmp_path, content, rounds):
    (tmp_path / "w.npz").write_bytes(content)
    assert "name a new file" in cli("patchwork", "train", tmp_path / "w.npz", "--rounds", rounds).complaint
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [content]


def test_the_weights_to_start_from_are_not_written_over(tmp_path):
    path = shutil.copy(weights.SHIPPED, tmp_path)
    with pytest.raises(InputError, match="over the input"):
        train(path, start=path, **QUICK)


def test_a_stopped_run_resumes_and_a_finished_one_stays(tmp_path):
    out, stop, heard = tmp_path / "w.npz", threading.Event(), []
    assert train(out, rounds=3, report=lambda *_: stop.set(), stop=stop, **QUICK).rounds == 1
    first = weights.from_bytes(out.read_bytes())["rows"]
    assert train(out, rounds=3, report=lambda done, _: heard.append(done), **QUICK).rounds == 3
    finished = out.read_bytes()
    assert heard == [2, 3] and 0 < np.abs(weights.from_bytes(finished)["rows"] - first).mean() < 0.005
    assert train(out, rounds=3, report=pytest.fail, **QUICK).rounds == 3
    for other in ({"rounds": 0}, {"rounds": 3, "seed": 2}, {"rounds": 3, "start": weights.SHIPPED}):
        with pytest.raises(InputError, match="another run"):
            train(out, **other, **QUICK)
    assert out.read_bytes() == finished


def test_training_reads_what_selfplay_writes(tmp_path, monkeypatch):
    monkeypatch.setattr(shards, "GAMES_A_SHARD", 2)
    data = selfplay(tmp_path / "data", games=5, nodes=30, explore=0.3, seed=1, workers=0)
    games, rows = list(recorded_games(data, 0)), data.load()
    samples, kept = np.concatenate(games), rows["observations"][:, 171] == 0  # no leather is due
    assert (samples["searched"] == rows["values"][kept]).all() and samples["explored"].any()
    assert (np.sign(samples["final"]) == rows["outcomes"][kept]).all()
    assert [each.tobytes() for each in recorded_games(data, 3)] == [each.tobytes() for each in games[3:]]
    assert train(tmp_path / "w.npz", data=data.folder, **QUICK | {"games": 2}).rounds == 3
