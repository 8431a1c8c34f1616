"""What a worker keeps from task to task, such as an engine or an outside program, and when it lets go."""

import contextlib
import threading
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator
from concurrent.futures import CancelledError
from typing import Any, Protocol, TypeVar

# A cluster's worker is not told when its client is killed, so it also lets go of what lies unused.
IDLE_SECONDS = 10.0


class NotInStore(Exception):
    """A lightened task needs what was left out of it; see `Workers.run`."""


class Closable(Protocol):
    def close(self) -> None:
        """It may be called from any thread, also while the thing is in use."""


Thing = TypeVar("Thing", bound=Closable)


class Store:
    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._idle: defaultdict[Hashable, list[Any]] = defaultdict(list)
        self._lent: list[Closable] = []
        self._closed = False
        self._timer: threading.Timer | None = None

    @contextlib.contextmanager
    def borrow(self, key: Hashable, make: Callable[[], Thing]) -> Iterator[Thing]:
        """A thing that no other thread is using: one kept under this key, or a new one."""
        with self._lock:
            if self._closed:
                raise CancelledError
            thing = self._idle[key].pop() if self._idle[key] else make()
            self._lent.append(thing)
            self._restart_timer()
        try:
            yield thing
        finally:
            with self._lock:
                self._lent.remove(thing)
                if not self._closed:
                    self._idle[key].append(thing)
                    self._restart_timer()

    def close(self) -> None:
        with self._lock:
            self._closed, lent = True, self._lent[:]
            self._restart_timer()
        for thing in lent:
            thing.close()
        self._close_idle()

    def _close_idle(self) -> None:
        with self._lock:
            idle = [thing for things in self._idle.values() for thing in things]
            self._idle.clear()
        for thing in idle:
            thing.close()

    def _restart_timer(self) -> None:
        if self._timer:
            self._timer.cancel()
        if not self._lent and not self._closed:
            self._timer = threading.Timer(IDLE_SECONDS, self._close_idle)
            self._timer.daemon = True
            self._timer.start()


_stores: dict[str, Store] = {}


def store_named(name: str) -> Store:
    """This process's store for the run with that name; see `Workers.store`."""
    return _stores.setdefault(name, Store())


def close_store(name: str) -> None:
    store_named(name).close()
