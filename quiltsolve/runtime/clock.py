"""Running kernels against the clock.

A kernel never reads the time. It runs in a thread and polls a flag (`bits.is_set`), which the
calling thread raises at the deadline, on request or on Ctrl-C.
"""

import threading
import time
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from typing import TypeVar

import numpy as np

T = TypeVar("T")

_POLL_SECONDS = 0.05


def new_flag() -> np.ndarray:
    return np.zeros(1, np.int64)


def run_until(
    tasks: Sequence[Callable[[], T]],
    flag: np.ndarray,
    deadline: float | None,
    stop: threading.Event | None = None,
) -> list[T]:
    """Run each task in its own thread and return their results.

    `flag` is raised when `tasks[0]` ends, at `deadline` (on the `time.perf_counter` clock) or once `stop`
    is set. The kernels must be compiled already, because a compile cannot be stopped.
    """
    flag[0] = bool(stop and stop.is_set())
    with ThreadPoolExecutor(len(tasks)) as pool:
        try:
            running = [pool.submit(task) for task in tasks]
            while not running[0].done() and not (stop and stop.is_set()):
                left = _POLL_SECONDS if deadline is None else deadline - time.perf_counter()
                if left <= 0:
                    break
                wait(running[:1], timeout=min(left, _POLL_SECONDS))
        finally:
            flag[0] = 1
    return [task.result() for task in running]
