"""What long runs share: they end in good order, and resume."""

import contextlib
import signal
import threading
from collections.abc import Iterator
from typing import Annotated

import typer

from quiltsolve.cli.common import (
    stop_on_ctrl_c,
)

SamePlayers = Annotated[
    bool, typer.Option("--same-players", help="Resume although a player's code has changed, or may have.")
]

_TERMINATED = 128 + signal.SIGTERM


@contextlib.contextmanager
def stop_on_signals() -> Iterator[threading.Event]:
    """An event that Ctrl-C or SIGTERM sets. After SIGTERM the command exits as a terminated one does."""
    terminated = threading.Event()

    def terminate(*_: object) -> None:
        terminated.set()
        stop.set()

    with stop_on_ctrl_c() as stop:
        before = signal.signal(signal.SIGTERM, terminate)
        try:
            yield stop
        finally:
            signal.signal(signal.SIGTERM, before)
    if terminated.is_set():
        raise typer.Exit(_TERMINATED)
