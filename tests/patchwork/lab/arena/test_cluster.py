"""Matches and self-play on Dask clusters that the tests start on loopback."""

import json
import os
import signal
import subprocess
import sys
import threading
import types

import dask
import pytest
from distributed import LocalCluster

from quiltsolve import InputError
from quiltsolve.patchwork import match, selfplay
from quiltsolve.patchwork.engine.evaluation import weights
from quiltsolve.patchwork.lab.arena.tuning import tune
from quiltsolve.patchwork.lab.training.loop import self_play
from quiltsolve.runtime.workers import open_workers
from tests.patchwork.lab.helpers import FIRST_MOVE, Stubborn, wait_for


@pytest.fixture(scope="module")
def cluster():
    where = {
        "host": "127.0.0.1",
        "dashboard_address": "127.0.0.1:0",
        "scheduler_kwargs": {"dashboard": False},
    }
    with dask.config.set({"distributed.scheduler.allowed-failures": 1}):
        with LocalCluster(n_workers=2, threads_per_worker=1, **where) as running:
            yield running


def test_self_play_is_the_same_on_a_cluster(cluster):
    network, played = weights.from_bytes(weights.shipped()), []
    for where in ({"count": 0}, {"scheduler": cluster.scheduler_address}):
        with open_workers(**where) as workers:
            played.append(self_play(workers, network, (1, 2), games=6, nodes=2000, exploring=10))
    assert len(played[0]) > 150 and played[0].tobytes() == played[1].tobytes()


def test_a_data_set_is_the_same_on_a_cluster(cluster, tmp_path):
    options = {"games": 3, "nodes": 50, "seed": 1}
    remote = selfplay(tmp_path / "remote", **options, scheduler=cluster.scheduler_address).load()
    local = selfplay(tmp_path / "local", **options, workers=0).load()
    assert all(remote[name].tobytes() == local[name].tobytes() for name in local)


def test_tuning_is_the_same_on_a_cluster(cluster):
    options = {"games": 8, "batch": 4, "nodes": 100, "seed": 1}
    remote = tune("narrow_root", **options, scheduler=cluster.scheduler_address)
    assert remote == tune("narrow_root", **options, workers=0)


def test_a_function_plays_a_program_that_does_not_outlive_the_match(cluster, tmp_path):
    bot, last = Stubborn(tmp_path, FIRST_MOVE), -1
    players = f"program:position=yes,{bot.command}", lambda game: game.legal_moves()[last]
    assert match(*players, games=4, scheduler=cluster.scheduler_address).wins == [0, 4]
    bot.wait_until_gone()


def test_a_bot_that_is_thinking_does_not_outlive_a_stopped_match(cluster, tmp_path):
    bot = Stubborn(tmp_path, "")
    started = types.SimpleNamespace(is_set=lambda: len(bot.ids()) >= 6)  # on both workers
    played = match(
        f"program:timeout=90,{bot.command}", "random", scheduler=cluster.scheduler_address, stop=started
    )
    assert played.games == 0
    bot.wait_until_gone()


def test_a_function_from_a_module_that_the_workers_lack(cluster, monkeypatch):
    module = types.ModuleType("only_here")
    exec("def bot(game): return 'advance'", vars(module))
    monkeypatch.setitem(sys.modules, "only_here", module)
    with pytest.raises(InputError, match="cannot load the player bot: No module named 'only_here'"):
        match(module.bot, "random", games=2, scheduler=cluster.scheduler_address)


def test_tls_without_its_settings_is_one_line(cluster, cli):
    address = cluster.scheduler_address.replace("tcp://", "tls://")
    assert "TLS" in cli("patchwork", "match", "random", "random", "--scheduler", address).complaint


def test_a_match_survives_a_lost_worker_with_the_same_results(cluster, tmp_path):
    killed = []

    def kill_one(result):
        if result.number == 6:
            killed.append(cluster.workers[0].pid)
            os.kill(killed[0], signal.SIGKILL)

    options = {"first": "alphabeta", "second": "mcts", "games": 24, "nodes": 2000, "seed": 5}
    remote = match(**options, scheduler=cluster.scheduler_address, report=kill_one, out=tmp_path / "remote")
    assert killed and remote == match(**options, workers=0, out=tmp_path / "local")
    assert sorted((tmp_path / "remote").read_text().splitlines()) == sorted(
        (tmp_path / "local").read_text().splitlines()
    )


def test_a_task_that_kills_its_workers_is_one_line(cluster):
    with open_workers(scheduler=cluster.scheduler_address) as workers:
        with pytest.raises(OSError, match=r"^a task killed each Dask worker that tried it[^\n]*$"):
            list(workers.run(os._exit, [1]))


def test_no_workers_gives_a_notice_and_a_killed_scheduler_one_line(tmp_path):
    where = ["--host", "127.0.0.1", "--port", "0", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
    command = [sys.executable, "-m", "dask", "scheduler", *where, "--scheduler-file", tmp_path / "address"]
    with subprocess.Popen(command, stderr=subprocess.DEVNULL) as scheduler:
        try:
            wait_for(
                lambda: (tmp_path / "address").exists() and "}" in (tmp_path / "address").read_text()[-2:]
            )
            address = json.loads((tmp_path / "address").read_text())["address"]
            arguments = ["-m", "quiltsolve", "patchwork", "match", "random", "random", "--scheduler", address]
            with subprocess.Popen([sys.executable, *arguments], stderr=subprocess.PIPE, text=True) as process:
                patience = threading.Timer(60, process.kill)
                patience.start()
                notice = process.stderr.readline()
                scheduler.kill()
                complaint = process.stderr.read()
                patience.cancel()
        finally:
            scheduler.kill()
    assert "has no workers" in notice
    assert (process.returncode, complaint) == (2, f"error: the Dask scheduler at {address!r} was lost\n")
