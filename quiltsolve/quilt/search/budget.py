"""When a search must give up."""

import threading
import time


class GaveUp(Exception):
    """The search ended with no verdict. The message is the reason, for the user."""


class Budget:
    def __init__(self, seconds: float, stop: threading.Event | None = None) -> None:
        self._seconds = seconds
        self._stop = stop
        self._start = time.perf_counter()

    def spent(self) -> float:
        return time.perf_counter() - self._start

    def check(self) -> None:
        """Raise `GaveUp` once the time is up or the user has asked to stop."""
        if self._stop is not None and self._stop.is_set():
            raise GaveUp("The search was stopped before it found a layout or ruled one out.")
        if self.spent() >= self._seconds:
            raise GaveUp(
                f"The search neither found a layout nor ruled one out in {self._seconds:g} s. "
                "A longer --time-limit may settle it."
            )
