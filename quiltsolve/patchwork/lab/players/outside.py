"""A conversation with an outside program: some lines in, one line out, against the clock."""

import contextlib
import queue
import re
import shutil
import sys
import threading

from quiltsolve.files.text import MAX_BYTES
from quiltsolve.patchwork.lab.players.entrants import Command
from quiltsolve.runtime.children import Child

_GRACE_SECONDS = 0.2  # to end by itself, once its input has ended
_KEPT_ERROR_BYTES = 8000


class Forfeit(Exception):
    """The player loses this game. `traceback` is a function's, or the last of a program's error output."""

    def __init__(self, reason: str, traceback: str | None = None) -> None:
        super().__init__(reason)
        self.traceback = traceback


class Conversation:
    """One run of a program. Threads do the writing and reading, because either may block for ever."""

    def __init__(self, command: Command) -> None:
        program, *arguments = command.words
        try:
            self._child = Child([shutil.which(program) or program, *arguments])  # `which` finds bot.bat too
        except OSError as error:
            raise Forfeit(f"crash: cannot start it: {error.strerror}") from None
        self._command = command
        self._has_answered = False
        self._requests: queue.SimpleQueue[bytes | None] = queue.SimpleQueue()
        self._replies: queue.SimpleQueue[bytes] = queue.SimpleQueue()
        self._errors = b""
        self._errors_lock = threading.Lock()
        self._listener = threading.Thread(target=self._listen_to_errors, daemon=True)
        self._listener.start()
        threading.Thread(target=self._talk, daemon=True).start()

    def ask(self, lines: list[str]) -> str:
        """The next line that is not blank."""
        seconds = self._command.timeout + (0 if self._has_answered else self._command.startup)
        self._requests.put("".join(f"{line}\n" for line in lines).encode())
        try:
            reply = self._replies.get(timeout=seconds)
        except queue.Empty:
            raise self.forfeit(f"time-out: no answer in {seconds:g} s") from None
        if not reply:
            self._listener.join(1)
            last_words = _gist(self._errors.decode(errors="replace"))
            raise self.forfeit("crash: it ended without an answer" + (last_words and f": {last_words}"))
        with self._errors_lock:
            if not self._has_answered:
                _pass_on(self._errors)
            self._has_answered = True
        return reply.decode("utf-8-sig", errors="replace").strip()

    def forfeit(self, reason: str) -> Forfeit:
        return Forfeit(reason, self._errors.decode(errors="replace").strip() or None)

    def close(self, politely: bool) -> None:
        """Kill the program; `politely`, only after the end of its input and a moment to leave."""
        if politely:
            self._requests.put(None)
        self._child.end(_GRACE_SECONDS if politely else 0)
        self._requests.put(None)
        self._listener.join(_GRACE_SECONDS)  # for its last words

    def _talk(self) -> None:
        process = self._child.process
        assert process.stdin and process.stdout
        with contextlib.suppress(OSError), process.stdout, process.stdin:
            while (request := self._requests.get()) is not None:
                process.stdin.write(request)
                process.stdin.flush()
                while (reply := process.stdout.readline(MAX_BYTES)).isspace():
                    pass
                self._replies.put(reply)
        self._replies.put(b"")

    def _listen_to_errors(self) -> None:
        """Error output is held back until the first answer: a program that cannot start gets one line."""
        assert self._child.process.stderr
        with self._child.process.stderr as stream:
            while line := stream.readline(_KEPT_ERROR_BYTES):
                with self._errors_lock:
                    self._errors = (self._errors + line)[-_KEPT_ERROR_BYTES:]
                    if self._has_answered:
                        _pass_on(line)


def _pass_on(errors: bytes) -> None:
    with contextlib.suppress(OSError, ValueError):
        print(errors.decode(errors="replace"), end="", file=sys.stderr, flush=True)


def _gist(errors: str) -> str:
    """The last line that names an error, or else the last line."""
    lines = [line.strip() for line in errors.splitlines() if line.strip()]
    naming = [line for line in lines if re.search("error|exception|panic", line, re.IGNORECASE)]
    return (naming or lines or [""])[-1][:300]
