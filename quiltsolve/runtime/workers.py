"""Running independent tasks on local processes, on a Dask cluster or in this process."""

import concurrent.futures as futures
import contextlib
import functools
import itertools
import threading
import uuid
from collections.abc import Callable, Iterable, Iterator
from typing import Any, Protocol, TypeVar

from quiltsolve.errors import InputError
from quiltsolve.files.values import whole_number
from quiltsolve.runtime.limit import read_stop
from quiltsolve.runtime.store import NotInStore, close_store

Task = TypeVar("Task")
Result = TypeVar("Result")

MAX_WORKERS = 256
_POLL_SECONDS = 0.1


def usable_cores() -> int:
    """No more than this process's affinity and its container's quota allow."""
    import loky

    return loky.cpu_count()


class Pool(Protocol):
    def submit(self, function: Callable[[Any], Result], task: Any) -> futures.Future[Result]: ...

    def slots(self) -> int:
        """How many tasks it can run at once."""

    def explain(self, error: Exception) -> str | None:
        """One line on a failure of the pool; None for a task's own error, which is raised as it is."""


class Workers:
    """Somewhere to run tasks. Get one from `open_workers`.

    What tasks keep in `store_named(workers.store)` is closed on every worker when the run ends.
    """

    def __init__(self, pool: Pool | None, store: str) -> None:
        self._pool, self.store = pool, store

    @property
    def in_this_process(self) -> bool:
        return self._pool is None

    def run(
        self,
        function: Callable[[Task], Result],
        tasks: Iterable[Task],
        stop: threading.Event | None = None,
        lighten: Callable[[Task], Task] = lambda task: task,
    ) -> Iterator[Result]:
        """Yield each task's result as it comes, until all are done or `stop` is set.

        `lighten` strips a task of what a worker's store may hold. The whole is sent only on `NotInStore`.
        """
        stop = read_stop(stop) or threading.Event()
        if self._pool is None:
            return map(function, itertools.takewhile(lambda _: not stop.is_set(), tasks))
        return _run(self._pool, function, iter(tasks), stop, lighten)


def _run(
    pool: Pool,
    function: Callable[[Task], Result],
    waiting: Iterator[Task],
    stop: threading.Event,
    lighten: Callable[[Task], Task],
) -> Iterator[Result]:
    running: dict[futures.Future[Any], Task] = {}
    attempt = functools.partial(_attempt, function)
    try:
        while not stop.is_set():
            # Two tasks a slot, so that no worker waits for its next one.
            for task in itertools.islice(waiting, max(2 * pool.slots() - len(running), 0)):
                running[pool.submit(attempt, lighten(task))] = task
            if not running:
                return
            for future in futures.wait(running, _POLL_SECONDS, futures.FIRST_COMPLETED).done:
                if stop.is_set():  # the signal that stopped us may have hit the task too
                    return
                task = running.pop(future)
                if (result := future.result()) is NotInStore:
                    running[pool.submit(attempt, task)] = task
                else:
                    yield result
    except Exception as error:
        if (explanation := pool.explain(error)) is None:
            raise
        if not stop.is_set():
            raise OSError(explanation) from error


def _attempt(function: Callable[[Task], Result], task: Task) -> object:
    try:
        return function(task)
    except NotInStore:  # returned, since Dask logs each error
        return NotInStore


@contextlib.contextmanager
def open_workers(
    count: int | None = None, scheduler: str | None = None, threads: int = 1
) -> Iterator[Workers]:
    """`count` local processes, or the workers of the Dask scheduler at an address.

    By default they fill the cores, with tasks of that many `threads`. With 0, the tasks run in this process.
    """
    if scheduler is not None and count is not None:
        raise InputError("give a number of workers or a scheduler, not both")
    count = min(max(usable_cores() // threads, 1), MAX_WORKERS) if count is None else count
    size = whole_number(count, "the number of workers", 0, MAX_WORKERS)
    store = uuid.uuid4().hex
    pool: Pool | None = None
    with contextlib.ExitStack() as stack:
        if scheduler is not None:
            from quiltsolve.runtime.cluster import Cluster

            pool = stack.enter_context(contextlib.closing(Cluster(scheduler, store)))
        elif size:
            from quiltsolve.runtime.local_pool import LocalPool

            pool = stack.enter_context(contextlib.closing(LocalPool(size, store)))
        else:
            stack.callback(close_store, store)
        yield Workers(pool, store)
