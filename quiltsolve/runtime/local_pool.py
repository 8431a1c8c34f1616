"""Worker processes on this machine. They are loky's, so a script needs no main guard."""

import contextlib
import multiprocessing
import os
import signal
import sys
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, Future
from multiprocessing import resource_tracker
from typing import Any

import loky

from quiltsolve.runtime.children import kill_family
from quiltsolve.runtime.store import close_store

_MOST_ON_WINDOWS = 61  # it cannot wait for more processes at once
_TIDYING_SECONDS = 0.5
_NO_RECYCLING = {"LOKY_MAX_MEMORY_LEAK_SIZE": "1e18"}  # loky takes a large model or table for a leak


class LocalPool:
    """Two pipes carry nothing but their closing: `lifeline` tells the workers to end, `tidy` answers."""

    def __init__(self, size: int, store: str) -> None:
        self._size = min(size, _MOST_ON_WINDOWS) if sys.platform == "win32" else size
        their_lifeline, self._lifeline = multiprocessing.Pipe(duplex=False)
        self._tidy, their_tidy = multiprocessing.Pipe(duplex=False)
        self._their_ends = their_lifeline, their_tidy
        self._executor = loky.ProcessPoolExecutor(
            self._size, initializer=_follow_parent, initargs=(*self._their_ends, store), env=_NO_RECYCLING
        )

    def submit(self, function: Callable[[Any], Any], task: Any) -> Future[Any]:
        with _children_deaf_to_ctrl_c():  # a submission may start workers
            return self._executor.submit(function, task)

    def slots(self) -> int:
        return self._size

    def explain(self, error: Exception) -> str | None:
        if isinstance(error, BrokenExecutor):
            return "a worker process died: it was killed, ran out of memory or was crashed by its task"
        return None

    def close(self) -> None:
        for end in (self._lifeline, *self._their_ends):
            end.close()
        try:
            with contextlib.suppress(BrokenPipeError):  # Windows' way to say that a pipe is closed
                self._tidy.poll(_TIDYING_SECONDS)
        finally:
            feeder = self._executor._call_queue._thread
            self._executor.shutdown(kill_workers=True)
            self._tidy.close()
            if feeder:  # loky does not wait for it, and an exit while it frees its semaphore prints warnings
                feeder.join(_TIDYING_SECONDS)


@contextlib.contextmanager
def _children_deaf_to_ctrl_c() -> Iterator[None]:
    """A process started here inherits the deafness, which covers it until `_follow_parent` has run."""
    if sys.platform == "win32":
        import ctypes

        ctypes.windll.kernel32.SetConsoleCtrlHandler(None, True)
        try:
            yield
        finally:
            ctypes.windll.kernel32.SetConsoleCtrlHandler(None, False)
    else:
        resource_tracker.ensure_running()  # loky would start it, and that unblocks the signal
        before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
        try:
            yield
        finally:
            signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _follow_parent(lifeline: Any, tidy: Any, store: str) -> None:
    """In a worker: leave Ctrl-C to the parent, and end when it closes the lifeline or dies."""

    def watch() -> None:
        with contextlib.suppress(EOFError, OSError):
            lifeline.recv()
        close_store(store)
        with contextlib.suppress(OSError, AttributeError):  # there may be no standard output
            sys.stdout.flush()  # what a user's function has printed
        tidy.close()
        time.sleep(_TIDYING_SECONDS)  # loky kills all workers when one ends, and others may still be tidying
        kill_family(os.getpid())

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=watch, daemon=True).start()
