"""An outside program that plays through the `engine` protocol."""

import contextlib
import json
import queue
import subprocess
import threading
from typing import NamedTuple

from quiltsolve.errors import InputError, quoted
from quiltsolve.files.json_files import parse_json
from quiltsolve.files.text import MAX_BYTES, decode
from quiltsolve.patchwork.game.game import Game
from quiltsolve.runtime.limit import Limit


class Command(NamedTuple):
    words: tuple[str, ...]
    timeout: float  # seconds for a move
    startup: float  # more seconds for the first move after a start


class Forfeit(Exception):
    """The player loses this game, for the reason given."""


class Program:
    """Started on the first question, and afresh after a fault."""

    def __init__(self, command: Command) -> None:
        self._command = command
        self._process: subprocess.Popen[bytes] | None = None

    def ask(self, game: Game, limit: Limit) -> str:
        allowance = {"nodes": limit.nodes} if limit.nodes else {"seconds": limit.seconds}
        try:
            return _move_in(
                self._exchange(json.dumps({"game": game.to_dict(), **allowance}).encode() + b"\n")
            )
        except Forfeit:
            if self._process:
                self._process.kill()
                self._process.wait()
            self._process = None
            raise

    def _exchange(self, request: bytes) -> bytes:
        seconds = self._command.timeout
        if self._process is None:
            seconds += self._command.startup
            try:
                self._process = subprocess.Popen(
                    self._command.words, stdin=subprocess.PIPE, stdout=subprocess.PIPE
                )
            except OSError as error:
                raise Forfeit(f"crash: cannot start it: {error.strerror}") from None
        # In a thread, because both the write and the read may block for ever.
        replies: queue.SimpleQueue[bytes] = queue.SimpleQueue()
        threading.Thread(target=_talk, args=(self._process, request, replies), daemon=True).start()
        try:
            reply = replies.get(timeout=seconds)
        except queue.Empty:
            raise Forfeit(f"time-out: no answer in {seconds:g} s") from None
        if not reply:
            raise Forfeit("crash: it ended without an answer")
        return reply


def _talk(process: "subprocess.Popen[bytes]", request: bytes, replies: "queue.SimpleQueue[bytes]") -> None:
    assert process.stdin and process.stdout
    reply = b""
    with contextlib.suppress(OSError):
        process.stdin.write(request)
        process.stdin.flush()
        while (reply := process.stdout.readline(MAX_BYTES)).isspace():
            pass
    replies.put(reply)


def _move_in(reply: bytes) -> str:
    text = decode(reply).strip()
    with contextlib.suppress(InputError):
        answer = parse_json(text, "the answer")
        if isinstance(answer, dict) and isinstance(answer.get("move"), str):
            return answer["move"]
    raise Forfeit(f"bad answer: {quoted(text)} holds no move")
