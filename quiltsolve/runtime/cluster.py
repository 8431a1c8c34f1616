"""The workers of a Dask cluster, with each way that it can fail put in one line."""

import contextlib
import logging
import time
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError, Future
from typing import Any

from quiltsolve.errors import InputError, quoted
from quiltsolve.runtime.store import close_store

try:
    import distributed
except ImportError:
    raise InputError("a scheduler needs Dask: install quiltsolve with the extra [cluster]") from None

_ANSWER_SECONDS = 5
_BUSY_SECONDS = 60  # a scheduler that is connected but silent for longer counts as lost
_RECOUNT_SECONDS = 1

_log = logging.getLogger(__name__)


class Cluster:
    def __init__(self, address: str, store: str) -> None:
        self._address, self._store = address, store
        self._threads: int | None = None
        self._counted_at = 0.0
        with contextlib.ExitStack() as stack:
            stack.enter_context(_quiet_client())
            self._client = stack.enter_context(_connect(address))
            self._executor = self._client.get_executor(pure=False)
            self._exit = stack.pop_all()

    def submit(self, function: Callable[[Any], Any], task: Any) -> Future[Any]:
        return self._executor.submit(function, task)

    def slots(self) -> int:
        if self._threads is None or time.monotonic() > self._counted_at + _RECOUNT_SECONDS:
            try:
                threads = sum(self._client.nthreads(callback_timeout=_BUSY_SECONDS).values())
            except OSError as error:
                raise CancelledError from error  # as Dask does with the tasks of a lost scheduler
            if threads == 0 and self._threads != 0:
                _log.warning("The Dask scheduler at %s has no workers. Waiting for one.", self._address)
            self._threads, self._counted_at = threads, time.monotonic()
        return max(self._threads, 1)

    def explain(self, error: Exception) -> str | None:
        if isinstance(error, InputError):
            return None
        if isinstance(error, distributed.KilledWorker):
            return "a task killed each Dask worker that tried it; it may need more memory than they have"
        if self._client.status != "running" or isinstance(error, CancelledError):
            return f"the Dask scheduler at {quoted(self._address)} was lost"
        return (
            f"a task failed on the Dask cluster with {_in_one_line(error)}; "
            "do the scheduler and all workers have this release of quiltsolve?"
        )

    def close(self) -> None:
        with self._exit, contextlib.suppress(Exception):  # a store that is out of reach closes when idle
            if self._client.status == "running":
                self._client.run(
                    close_store, self._store, on_error="ignore", callback_timeout=_ANSWER_SECONDS
                )


def _connect(address: str) -> Any:
    try:
        return distributed.Client(address, timeout=_ANSWER_SECONDS, set_as_default=False)
    except (OSError, ValueError):
        raise InputError(f"no Dask scheduler answers at {quoted(address)}") from None
    except Exception as error:
        raise InputError(f"cannot use the Dask address {quoted(address)}: {_in_one_line(error)}") from None


@contextlib.contextmanager
def _quiet_client() -> Iterator[None]:
    """Dask's client logs a traceback for each failure that it also raises."""
    loggers = [logging.getLogger(f"distributed.{part}") for part in ("client", "batched", "comm")]
    levels = [logger.level for logger in loggers]
    for logger in loggers:
        logger.setLevel(logging.CRITICAL + 1)
    try:
        yield
    finally:
        for logger, level in zip(loggers, levels, strict=True):
            logger.setLevel(level)


def _in_one_line(error: Exception) -> str:
    return f"{type(error).__name__}: {' '.join(str(error).split())[:200]}"
