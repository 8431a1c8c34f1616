"""When a search must give up."""

import contextlib
import math
import threading
import time
from collections.abc import Iterator
from typing import cast

from quiltsolve.errors import InputError, quoted
from quiltsolve.files.values import duration

NO_LIMIT = 1 << 62  # of nodes
_WRAP_UP_SECONDS = 0.001


class GaveUp(Exception):
    """The search ended with no verdict. The message is the reason, for the user."""


class TooHard(Exception):
    """A try used up its effort. Effort is counted in work, not time, so that a seed gives one answer.

    faults: how far from an answer its best attempt was, if the search can tell.
    """

    def __init__(self, faults: int | None = None) -> None:
        super().__init__(faults)
        self.faults = faults


class Limit:
    """When a search must end: after some seconds, after some nodes, or once `stop` is set.

    The clock starts when the limit is made. Only a search knows its nodes, so it must count them itself.
    """

    def __init__(
        self,
        seconds: float = math.inf,
        stop: threading.Event | None = None,
        *,
        nodes: int | None = None,
        within: "Limit | None" = None,
    ) -> None:
        self.seconds, self.nodes = seconds, nodes
        self.stop: threading.Event | None = within.stop if within else read_stop(stop)
        self._within = within
        self._start = time.perf_counter()

    def restarted(self, stop: threading.Event | None = None) -> "Limit":
        """The same seconds and nodes from now on, as for the next move of a game."""
        return Limit(self.seconds, self.stop if stop is None else stop, nodes=self.nodes)

    def part(self, seconds: float) -> "Limit":
        """A shorter limit that also ends with this one."""
        return Limit(seconds, within=self)

    def spent(self) -> float:
        return time.perf_counter() - self._start

    def left(self) -> float:
        return min(self.seconds - self.spent(), self._within.left() if self._within else math.inf)

    @property
    def stopped(self) -> bool:
        return self.stop is not None and self.stop.is_set()

    def expected_nodes(self, nodes_a_second: float) -> int:
        """About how many nodes a search of this speed will get, so that it can plan them."""
        return self.nodes or int(self.seconds * nodes_a_second) + 1

    def share_spent(self, nodes_used: int) -> float:
        """From 0 at the start to 1 at the limit, and infinite once stopped."""
        if self.stopped:
            return math.inf
        return nodes_used / self.nodes if self.nodes else self.spent() / self.seconds

    def nodes_for(self, share: float) -> int:
        """That share of the nodes, as a kernel's limit."""
        return math.ceil(share * self.nodes) if self.nodes else NO_LIMIT

    def deadline_for(self, share: float) -> float | None:
        """When to stop a kernel that has that share of the time, by `time.perf_counter`. None with nodes."""
        return None if self.nodes else self._start + share * self.seconds - _WRAP_UP_SECONDS

    @contextlib.contextmanager
    def paused(self) -> Iterator[None]:
        """Stop the clock for a compile, which cannot be cut short and would be lost if we gave up."""
        before = time.perf_counter()
        with self._within.paused() if self._within else contextlib.nullcontext():
            yield
        self._start += time.perf_counter() - before

    def check(self) -> None:
        """Raise `GaveUp` once the time is up or the user has asked to stop."""
        if self._within:
            self._within.check()
        if self.stopped:
            raise GaveUp("The search was stopped before it found a layout or ruled one out.")
        if self.spent() >= self.seconds:
            raise GaveUp(
                f"The search neither found a layout nor ruled one out in {self.seconds:g} s. "
                "A longer --time-limit may settle it."
            )


def read_stop(stop: object) -> threading.Event | None:
    """A user's `stop` argument. Anything with an event's `is_set` will do."""
    if stop is not None and not hasattr(stop, "is_set"):
        raise InputError(f"stop must be a threading.Event, not {quoted(stop)}")
    return cast(threading.Event | None, stop)


def read_limit(time_limit: float, stop: threading.Event | None) -> Limit:
    """A user's `time_limit` and `stop` arguments."""
    return Limit(duration(time_limit, "the time limit"), stop)
