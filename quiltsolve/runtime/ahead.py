"""Working through tasks in order, while helper processes work ahead on the next ones.

The results come in the order of the tasks, so they are the same with any number of helpers.
"""

import contextlib
import functools
import multiprocessing
import uuid
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import BrokenExecutor, Future
from typing import Any, Generic, TypeVar

from quiltsolve.runtime.limit import GaveUp, Limit

Task = TypeVar("Task")
Result = TypeVar("Result")

SECONDS_ALONE = 1.0  # a search that is over by then is not worth starting a helper for


class _Overtaken(Exception):
    """A helper has made the task that runs here needless."""


class _Watched(Limit):
    """A limit that also looks after the helpers whenever a search checks it."""

    def __init__(self, limit: Limit, watch: Callable[[], None]) -> None:
        super().__init__(within=limit)
        self._watch = watch

    def check(self) -> None:
        super().check()
        self._watch()


def _without_limit(work: Callable[[Task, Limit], Result], task: Task) -> Result:
    """A helper is simply killed at the end."""
    return work(task, Limit())


def _has_result(future: Future[Any]) -> bool:
    return future.done() and not future.cancelled() and future.exception() is None


class Ahead(Generic[Task, Result]):
    """`work(task, limit)` must depend on nothing else. No task is needed after a result that `is_final`.

    helpers: None means one, if there is a second core and this process is no worker itself.
    """

    def __init__(
        self,
        work: Callable[[Task, Limit], Result],
        is_final: Callable[[Result], bool],
        limit: Limit,
        helpers: int | None,
    ) -> None:
        self._work, self._is_final, self._limit, self._helpers = work, is_final, limit, helpers
        self._pool: Any = None
        self._waiting: Iterator[Task] = iter(())
        self._begun: deque[tuple[Task, Future[Result]]] = deque()
        self._away: list[Future[Result]] = []
        self._start = limit.spent()

    def results(self, tasks: Iterable[Task]) -> Iterator[tuple[Task, Result]]:
        """At the limit it gives those that are ready out of turn, and then raises `GaveUp`."""
        self._waiting, begun = iter(tasks), self._begun
        try:
            while True:
                while begun and _has_result(begun[0][1]):
                    task, future = begun.popleft()
                    yield task, future.result()
                if (new := self._next()) is not None:
                    begun.append((new, Future()))
                    self._run_here(len(begun) - 1)
                elif begun:  # a helper may be slow to start, or have died, so never just wait for it
                    self._run_here(0)
                else:
                    return
        except GaveUp:
            yield from ((task, future.result()) for task, future in begun if _has_result(future))
            raise

    def _ends_within(self, count: int) -> bool:
        futures = [future for _, future in self._begun][:count]
        return any(_has_result(future) and self._is_final(future.result()) for future in futures)

    def _next(self) -> Task | None:
        return None if self._ends_within(len(self._begun)) else next(self._waiting, None)

    def _run_here(self, place: int) -> None:
        task, elsewhere = self._begun[place]

        def watch() -> None:
            if _has_result(elsewhere) or self._ends_within(place):
                raise _Overtaken
            self._keep_helpers_busy()

        with contextlib.suppress(_Overtaken):
            done = Future[Result]()
            done.set_result(self._work(task, _Watched(self._limit, watch)))
            self._begun[place] = task, done

    def _keep_helpers_busy(self) -> None:
        if self._helpers == 0 or self._limit.spent() < self._start + SECONDS_ALONE:
            return
        from quiltsolve.runtime.local_pool import LocalPool
        from quiltsolve.runtime.workers import usable_cores

        if self._helpers is None:
            self._helpers = int(usable_cores() > 1 and not multiprocessing.parent_process())
        self._away = [future for future in self._away if not future.done()]
        while len(self._away) < self._helpers and (task := self._next()) is not None:
            self._pool = self._pool or LocalPool(self._helpers, uuid.uuid4().hex)
            self._begun.append((task, Future()))
            try:
                self._away.append(self._pool.submit(functools.partial(_without_limit, self._work), task))
                self._begun[-1] = task, self._away[-1]
            except (BrokenExecutor, OSError):  # a helper was killed, or none can start: go on alone
                self._helpers = 0

    def close(self) -> None:
        if self._pool:
            self._pool.close()
