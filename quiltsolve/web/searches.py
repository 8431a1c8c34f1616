"""Running searches beside the server: only a few at once, and each only while its page waits."""

import asyncio
import contextlib
import threading
from collections.abc import AsyncIterator, Iterator
from typing import Annotated

from fastapi import Depends, Request

from quiltsolve import patchwork, quilt
from quiltsolve.bench.cases import position
from quiltsolve.errors import InputError
from quiltsolve.files.values import duration
from quiltsolve.web.guard import Asked, Refusal

MAX_SEARCHES = 2
MAX_SECONDS = 10
_LONGEST_JOB = 120  # seconds, for those that are many searches


def think_time(value: object) -> float:
    if (seconds := duration(value, "the time")) > MAX_SECONDS:
        raise InputError(
            f"the page may think for at most {MAX_SECONDS} seconds", kind="range", field="seconds"
        )
    return seconds


class Searches:
    def __init__(self) -> None:
        self._running: set[threading.Event] = set()
        self.ready = threading.Event()
        self.is_closing = False

    def warm_up(self) -> None:
        """Compile or load every search once. A compile cannot be stopped, so no request should start one.

        The exception is the short compile for the Automa, which most visitors never need.
        """
        try:
            game = position(1, 48)
            patchwork.best_move(game, nodes=1000)
            patchwork.pack(1, 2)  # the race sews with this search
            patchwork.best_move(game, nodes=1000, moves=game.legal_moves()[:2])
            quilt.possible("sudoku")
            quilt.hint(quilt.Game.new(seed=1), nodes=1)
            quilt.hint(quilt.Game.new(tiles="3x2", seed=1))  # small enough for the exact search
        finally:
            self.ready.set()

    def stop_all(self) -> None:
        self.is_closing = True
        for stop in list(self._running):
            stop.set()

    @contextlib.contextmanager
    def slot(self) -> Iterator[threading.Event]:
        """Room for one search, and the event that stops it."""
        if not self.ready.is_set():
            message = "the searches are being compiled for this machine, which takes a minute or two, once"
            raise Refusal(503, message, "compiling")
        if len(self._running) >= MAX_SEARCHES:
            message = f"{MAX_SEARCHES} searches are running, which is the limit; try again shortly"
            raise Refusal(503, message, "busy")
        stop = threading.Event()
        self._running.add(stop)
        if self.is_closing:
            stop.set()
        try:
            yield stop
        finally:
            stop.set()
            self._running.discard(stop)


async def _stop_for(request: Request, asked: Asked) -> AsyncIterator[threading.Event]:
    """Depends on the body, so that a disconnect is all that is left to receive.

    A search that is stopped still returns what it has. That is no answer, so a refusal takes its place.
    """
    searches = request.app.state.searches
    with searches.slot() as stop:

        async def watch() -> None:
            with contextlib.suppress(TimeoutError):
                await asyncio.wait_for(request.receive(), _LONGEST_JOB)
            stop.set()

        watcher = asyncio.create_task(watch())
        try:
            yield stop
        finally:
            is_late = not watcher.cancel()
            if searches.is_closing:
                raise Refusal(503, "the server was stopped during the search", "stopped")
            if is_late:
                raise Refusal(503, f"the search was stopped after {_LONGEST_JOB} seconds", "too-long")


# A route that takes this is a search. It is set when the page goes away, or the search runs too long.
Stop = Annotated[threading.Event, Depends(_stop_for, scope="function")]
