"""What long runs share: they end in good order, and resume."""

import contextlib
import signal
import threading
from collections.abc import Iterator
from typing import Annotated, Any

import typer

from quiltsolve.cli.common import (
    stop_on_ctrl_c,
)

Search = Annotated[str, typer.Option(metavar="NAME", help="alphabeta or mcts, as for match.")]
AllGames = Annotated[int, typer.Option(metavar="N", help="Games in all.")]
TimeInstead = Annotated[float | None, typer.Option(metavar="S", help="Seconds a move, in place of nodes.")]
SamePlayers = Annotated[
    bool, typer.Option("--same-players", help="Resume although a player's code has changed, or may have.")
]

_TERMINATED = 128 + signal.SIGTERM


def keywords(context: typer.Context, *left_out: str) -> dict[str, Any]:
    """A command's options, as its function in the library names them."""
    given = {name: value for name, value in context.params.items() if name not in ("as_json", *left_out)}
    return {"seconds" if name == "time" else name: value for name, value in given.items()}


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
