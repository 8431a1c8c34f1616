"""Running independent tasks on local processes or on a Dask cluster."""

import concurrent.futures as futures
import contextlib
import itertools
import multiprocessing
import os
import signal
import threading
from collections.abc import Callable, Iterable, Iterator
from typing import Any, TypeVar

from quiltsolve.errors import InputError, quoted
from quiltsolve.files.values import whole_number

Task = TypeVar("Task")
Result = TypeVar("Result")

MAX_WORKERS = 256
_CONNECT_SECONDS = 5


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class Workers:
    """Somewhere to run tasks. Get one from `open_workers`."""

    def __init__(self, executor: futures.Executor, slots: Callable[[], int]) -> None:
        self._executor, self._slots = executor, slots

    def run(
        self, function: Callable[[Task], Result], tasks: Iterable[Task], stop: threading.Event | None = None
    ) -> Iterator[Result]:
        """Yield each task's result as it comes, until all are done or `stop` is set."""
        waiting = iter(tasks)
        running: set[futures.Future[Result]] = set()
        try:
            while not (stop and stop.is_set()):
                for task in itertools.islice(waiting, max(2 * self._slots() - len(running), 0)):
                    running.add(self._executor.submit(function, task))
                if not running:
                    return
                done, running = futures.wait(running, 0.2, futures.FIRST_COMPLETED)
                for future in done:
                    yield future.result()
        except (futures.BrokenExecutor, futures.CancelledError):
            raise OSError("the workers were lost; run the same command again to go on") from None
        finally:
            for future in running:
                future.cancel()


@contextlib.contextmanager
def open_workers(count: int | None = None, scheduler: str | None = None) -> Iterator[Workers]:
    """`count` local processes (by default one a core), or the workers of the Dask scheduler at an address."""
    if scheduler is not None and count is not None:
        raise InputError("give a number of workers or a scheduler, not both")
    with _local(count) if scheduler is None else _cluster(scheduler) as workers:
        yield workers


def _follow_parent(lifeline: Any) -> None:
    """Leave Ctrl-C to the parent, and end at once when it closes the lifeline or dies."""

    def watch() -> None:
        with contextlib.suppress(EOFError, OSError):
            lifeline.recv()
        os._exit(0)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=watch, daemon=True).start()


@contextlib.contextmanager
def _local(count: int | None) -> Iterator[Workers]:
    size = usable_cores() if count is None else whole_number(count, "the number of workers", 1, MAX_WORKERS)
    spawn = multiprocessing.get_context("spawn")
    theirs, ours = spawn.Pipe(duplex=False)
    executor = futures.ProcessPoolExecutor(size, spawn, _follow_parent, (theirs,))
    try:
        yield Workers(executor, lambda: size)
    finally:
        ours.close()
        executor.shutdown(cancel_futures=True)
        theirs.close()


@contextlib.contextmanager
def _cluster(address: str) -> Iterator[Workers]:
    try:
        from distributed import Client
    except ImportError:
        raise InputError("a scheduler needs Dask: install quiltsolve with the extra [cluster]") from None
    try:
        client = Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError):
        raise InputError(f"no Dask scheduler answers at {quoted(address)}") from None
    with client:
        yield Workers(client.get_executor(pure=False), lambda: max(sum(client.nthreads().values()), 1))
