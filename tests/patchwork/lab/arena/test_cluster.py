import os
import signal

import pytest
from distributed import LocalCluster

from quiltsolve.patchwork.engine.evaluation import weights
from quiltsolve.patchwork.lab.arena.match import play_match
from quiltsolve.patchwork.lab.training.loop import self_play
from quiltsolve.runtime.workers import open_workers


@pytest.fixture(scope="module")
def cluster():
    with LocalCluster(n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address=None) as running:
        yield running


def test_self_play_is_the_same_on_a_cluster(cluster):
    network, played = weights.from_bytes(weights.shipped()), []
    for where in ({"count": 1}, {"scheduler": cluster.scheduler_address}):
        with open_workers(**where) as workers:
            played.append(self_play(workers, network, (1, 2), games=6, nodes=2000, exploring=10))
    assert len(played[0]) > 150 and played[0].tobytes() == played[1].tobytes()


def test_a_match_survives_a_lost_worker_with_the_same_results(cluster, tmp_path):
    killed = []

    def kill_one(results):
        if len(results) == 6:
            killed.append(cluster.workers[0].pid)
            os.kill(killed[0], signal.SIGKILL)

    match = {"first": "alphabeta", "second": "mcts", "games": 24, "nodes": 2000, "seed": 5}
    remote = play_match(
        **match, scheduler=cluster.scheduler_address, report=kill_one, out=tmp_path / "remote"
    )
    assert killed and remote == play_match(**match, workers=2, out=tmp_path / "local")
    assert sorted((tmp_path / "remote").read_text().splitlines()) == sorted(
        (tmp_path / "local").read_text().splitlines()
    )
