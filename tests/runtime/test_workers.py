"""Workers and their children, with stand-ins for Windows and macOS."""

import ctypes
import os
import subprocess
import sys
import threading
import time
import types

import pytest

from quiltsolve.runtime import children, local_pool, store, workers
from tests.patchwork.lab.helpers import is_running, wait_for

WINDOWS = types.SimpleNamespace(platform="win32", executable=sys.executable)


def test_windows_gets_no_more_workers_than_it_can_wait_for(monkeypatch):
    monkeypatch.setattr(local_pool, "sys", WINDOWS)
    pool = local_pool.LocalPool(100, "windows")
    assert pool.slots() == 61
    pool.close()


def test_windows_starts_workers_with_ctrl_c_ignored(monkeypatch):
    calls = []
    kernel32 = types.SimpleNamespace(SetConsoleCtrlHandler=lambda handler, ignore: calls.append(ignore))
    monkeypatch.setattr(ctypes, "windll", types.SimpleNamespace(kernel32=kernel32), raising=False)
    monkeypatch.setattr(local_pool, "sys", WINDOWS)
    with workers.open_workers(1) as pool:
        assert list(pool.run(abs, [-3])) == [3] and calls == [True, False]


def test_a_family_is_killed_without_process_groups(monkeypatch):
    monkeypatch.setattr(children, "sys", WINDOWS)
    monkeypatch.setattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0, raising=False)
    monkeypatch.delattr(os, "killpg")
    child = children.Child(["sh", "-c", "sleep 100 & echo $!; wait"])
    grandchild = int(child.process.stdout.readline())
    child.end()
    wait_for(lambda: not is_running(grandchild), 8)


def test_macos_refuses_to_signal_a_group_that_has_ended(monkeypatch):
    def refuse(group, sent):
        raise PermissionError

    monkeypatch.setattr(os, "killpg", refuse)
    child = children.Child(["sleep", "100"])
    child.end()
    assert child.process.returncode == -9


def test_the_cores_are_those_that_loky_may_use(monkeypatch):
    monkeypatch.setenv("LOKY_MAX_CPU_COUNT", "1")  # it counts as a container's quota does
    assert workers.usable_cores() == 1


def test_a_worker_that_comes_to_hold_much_memory_lasts():
    def grow(megabytes):
        vars(os).setdefault("held", []).append(b"x" * (megabytes << 20))
        time.sleep(1.1 if megabytes else 0)  # loky looks once a second
        return os.getpid()

    with workers.open_workers(1) as pool:
        assert len(set(pool.run(grow, [0, 360, 0]))) == 1


def test_a_store_lets_go_of_what_lies_unused(monkeypatch):
    monkeypatch.setattr(store, "IDLE_SECONDS", 0.01)
    closed, kept = threading.Event(), store.Store()
    with kept.borrow("key", lambda: types.SimpleNamespace(close=closed.set)):
        assert not closed.wait(0.05)
    assert closed.wait(8)
    kept.close()
    with pytest.raises(store.CancelledError), kept.borrow("key", object):
        pass
