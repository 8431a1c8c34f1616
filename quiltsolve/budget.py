"""When a search must give up."""

import contextlib
import threading
import time
from collections.abc import Iterator

from quiltsolve.errors import InputError, quoted
from quiltsolve.values import duration


class GaveUp(Exception):
    """The search ended with no verdict. The message is the reason, for the user."""


class TooHard(Exception):
    """A try used up its effort. Effort is counted in work, not time, so that a seed gives one answer."""


class Budget:
    def __init__(
        self, seconds: float, stop: threading.Event | None = None, within: "Budget | None" = None
    ) -> None:
        self.seconds, self._stop, self._within = seconds, stop, within
        self._start = time.perf_counter()

    def spent(self) -> float:
        return time.perf_counter() - self._start

    def left(self) -> float:
        return min(self.seconds - self.spent(), self._within.left() if self._within else self.seconds)

    @property
    def stop(self) -> threading.Event | None:
        return self._within.stop if self._within else self._stop

    @property
    def stopped(self) -> bool:
        return self._stop is not None and self._stop.is_set()

    def part(self, seconds: float) -> "Budget":
        """A shorter budget that also ends with this one."""
        return Budget(seconds, within=self)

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


def new_budget(time_limit: float, stop: threading.Event | None) -> Budget:
    if stop is not None and not hasattr(stop, "is_set"):
        raise InputError(f"stop must be a threading.Event, not {quoted(stop)}")
    return Budget(duration(time_limit, "the time limit"), stop)
