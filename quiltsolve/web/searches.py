"""Running searches beside the server: only a few at once, and each only while its page waits."""

import asyncio
import threading
from collections.abc import Callable
from typing import Any

from fastapi import Request

from quiltsolve.errors import InputError
from quiltsolve.files.values import duration
from quiltsolve.web.guard import Refusal

MAX_SEARCHES = 2
MAX_SECONDS = 10
_LONGEST_JOB = 60  # seconds, for those that are many searches


def think_time(value: object) -> float:
    if (seconds := duration(value, "the time")) > MAX_SECONDS:
        raise InputError(f"the page may think for at most {MAX_SECONDS} seconds")
    return seconds


class Searches:
    def __init__(self) -> None:
        self._running: set[threading.Event] = set()
        self.ready = threading.Event()

    def warm_up(self) -> None:
        """Compile or load every search once. A compile cannot be stopped, so no request should start one."""
        from quiltsolve import patchwork, quilt
        from quiltsolve.patchwork.engine.levels import engine_move

        try:
            game = patchwork.Game.new(seed=1)
            while min(player.time for player in game.players) < 48:
                game.push(engine_move(game, "beginner"))
            patchwork.best_move(game, nodes=1000)
            quilt.possible("sudoku")
            quilt.hint(quilt.Game.new(seed=1), nodes=1)
        finally:
            self.ready.set()

    def stop_all(self) -> None:
        for stop in list(self._running):
            stop.set()

    async def run(self, request: Request, job: Callable[[threading.Event], Any]) -> Any:
        if not self.ready.is_set():
            raise Refusal(
                503, "the searches are being compiled for this machine, which takes a minute or two, once"
            )
        if len(self._running) >= MAX_SEARCHES:
            raise Refusal(503, f"{MAX_SEARCHES} searches are running, which is the limit; try again shortly")
        stop = threading.Event()
        self._running.add(stop)
        work = asyncio.ensure_future(asyncio.to_thread(job, stop))
        gone = asyncio.ensure_future(request.receive())  # after the body, only a disconnect can come
        try:
            await asyncio.wait([work, gone], timeout=_LONGEST_JOB, return_when=asyncio.FIRST_COMPLETED)
            stop.set()
            return await work
        finally:
            stop.set()
            gone.cancel()
            self._running.discard(stop)
