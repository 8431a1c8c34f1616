"""No process outlives its match, however that ends."""

import json
import os
import signal
import subprocess
import sys

import psutil
import pytest

from quiltsolve import InputError
from quiltsolve.patchwork import match
from tests.patchwork.lab.helpers import FIRST_MOVE, Stubborn, is_running, wait_for


def start_match(*arguments):
    """In a process group of its own, as a shell starts it."""
    command = [sys.executable, "-m", "quiltsolve", "patchwork", "match", *arguments, "--json"]
    return subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, start_new_session=True)


@pytest.mark.parametrize("workers", [0, 1])
def test_a_bot_that_ignores_the_end_of_its_input(tmp_path, workers):
    bot = Stubborn(tmp_path, FIRST_MOVE)
    assert not match(f"program:position=yes,{bot.command}", "random", games=4, workers=workers).faults
    assert len(bot.ids()) == 3  # it was kept from game to game
    bot.wait_until_gone()


def test_a_bot_that_hangs(tmp_path):
    bot = Stubborn(tmp_path, "")
    with pytest.raises(InputError, match="time-out"):
        match(f"program:timeout=0.2,startup=0.2,{bot.command}", "random", workers=0)
    bot.wait_until_gone()


@pytest.mark.parametrize(
    ("send", "sent", "code"),
    [
        (os.killpg, signal.SIGINT, 0),
        (os.killpg, signal.SIGTERM, 143),
        (os.kill, signal.SIGKILL, -9),
        (os.killpg, signal.SIGKILL, -9),
    ],
    ids=["Ctrl-C", "SIGTERM", "the command is killed", "its workers are killed too"],
)
def test_a_bot_that_is_thinking_at_a_signal(tmp_path, send, sent, code):
    bot = Stubborn(tmp_path, "")
    with start_match(f"program:timeout=90,{bot.command}", "random", "--workers", "1") as process:
        bot.wait_until_started()
        family = [child.pid for child in psutil.Process(process.pid).children(recursive=True)]
        send(process.pid, sent)
        out, err = process.communicate(timeout=30)
    assert process.returncode == code
    if sent != signal.SIGKILL:
        assert (json.loads(out)["games"], err) == (0, b"")
    bot.wait_until_gone()
    wait_for(lambda: not any(map(is_running, family)), 8)


def test_ctrl_c_while_the_workers_start():
    with start_match("random", "random", "--games", "100000", "--workers", "2") as process:
        wait_for(lambda: len(psutil.Process(process.pid).children()) >= 3)  # two are resource trackers
        os.killpg(process.pid, signal.SIGINT)
        out, err = process.communicate(timeout=30)
    assert (process.returncode, json.loads(out)["players"], err) == (0, ["random", "random"], b"")


def test_a_function_that_kills_its_worker_is_one_error():
    with pytest.raises(OSError, match="a worker process died"):
        match(lambda game: os._exit(1), "random", workers=1)
