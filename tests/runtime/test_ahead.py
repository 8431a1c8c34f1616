import contextlib
import os
import time

import pytest

from quiltsolve.runtime import ahead
from quiltsolve.runtime.ahead import Ahead
from quiltsolve.runtime.limit import GaveUp, Limit


@pytest.fixture(autouse=True)
def at_once(monkeypatch):
    monkeypatch.setattr(ahead, "SECONDS_ALONE", 0)


def run(work, tasks):
    with contextlib.closing(Ahead(work, bool, Limit(120), 1)) as working:
        yield from working.results(tasks)


def wait_for(path, limit):
    while not path.exists():
        limit.check()
        time.sleep(0.01)


def test_results_keep_their_order_when_a_helper_finishes_first(tmp_path):
    def work(task, limit):
        if task == "slow":
            wait_for(tmp_path / "later", limit)
        (tmp_path / task).write_text(str(os.getpid()))
        return 0

    assert [task for task, _ in run(work, ["slow", "quick", "later"])] == ["slow", "quick", "later"]
    assert (tmp_path / "slow").read_text() == str(os.getpid()) != (tmp_path / "quick").read_text()


def test_a_final_result_from_a_helper_ends_a_later_task(tmp_path):
    def work(task, limit):
        if task == "first":
            limit.check()
        if task == "final":
            wait_for(tmp_path / "begun", limit)
        if task == "endless":
            (tmp_path / "begun").touch()
            wait_for(tmp_path / "never", limit)
        return task == "final"

    with contextlib.closing(run(work, ["first", "final", "endless"])) as results:
        assert [next(results), next(results)] == [("first", False), ("final", True)]


def test_the_task_of_a_helper_that_dies_runs_here(tmp_path):
    parent = os.getpid()

    def work(task, limit):
        if os.getpid() != parent:
            (tmp_path / "died").touch()
            os._exit(1)
        wait_for(tmp_path / "died", limit)
        return 0

    assert [task for task, _ in run(work, range(4))] == [0, 1, 2, 3]


def test_what_is_ready_at_the_limit_comes_out_of_turn(tmp_path):
    got = []

    def work(task, limit):
        if task == "endless":
            wait_for(tmp_path / "third", limit)
            raise GaveUp
        (tmp_path / task).touch()
        return 0

    with pytest.raises(GaveUp):
        got += (task for task, _ in run(work, ["endless", "second", "third"]))
    assert got[0] == "second"
