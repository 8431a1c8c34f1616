"""Outside processes that cannot outlive us, with all that they start.

Beside each one runs a keeper: this file as a script. It waits on a pipe that closes when we die, even by
SIGKILL, and then kills the process's family. So this file imports nothing from the package.
"""

import contextlib
import os
import signal
import subprocess
import sys
from collections.abc import Sequence
from subprocess import DEVNULL, PIPE
from typing import Any


class Child:
    """A process with its three streams on pipes. Raises OSError if it cannot be started."""

    def __init__(self, words: Sequence[str]) -> None:
        keeper = [sys.executable, "-P", __file__]
        self._keeper = subprocess.Popen(keeper, stdin=PIPE, stdout=DEVNULL, stderr=DEVNULL, **_own_group())
        assert self._keeper.stdin
        try:
            self.process = subprocess.Popen(words, stdin=PIPE, stdout=PIPE, stderr=PIPE, **_own_group())
        except OSError:
            self._dismiss_keeper()
            raise
        os.write(self._keeper.stdin.fileno(), b"%d" % self.process.pid)

    def end(self, grace: float = 0) -> None:
        """Give the process `grace` seconds to end by itself, then kill whatever is left of its family."""
        family = _family_of(self.process.pid)  # now, for the ties are lost when a parent ends
        with contextlib.suppress(subprocess.TimeoutExpired):
            self.process.wait(grace)
        _kill(self.process.pid, family)
        self.process.wait()
        self._dismiss_keeper()

    def _dismiss_keeper(self) -> None:
        self._keeper.kill()
        self._keeper.communicate()


def kill_family(pid: int) -> None:
    """Kill a process, its descendants, and the process group that it leads."""
    _kill(pid, _family_of(pid))


def _own_group() -> dict[str, Any]:
    """Popen's options for a new process group, which the terminal's Ctrl-C does not reach."""
    if sys.platform == "win32":
        return {"creationflags": subprocess.CREATE_NEW_PROCESS_GROUP}
    return {"start_new_session": True}


def _family_of(pid: int) -> list[Any]:
    import psutil

    try:
        head = psutil.Process(pid)
        return [*head.children(recursive=True), head]
    except psutil.Error:
        return []


def _kill(pid: int, family: list[Any]) -> None:
    import psutil

    if sys.platform != "win32":
        with contextlib.suppress(OSError):  # the group also holds those whose parent has gone
            os.killpg(pid, signal.SIGKILL)
    for member in family:
        with contextlib.suppress(psutil.Error):
            member.kill()


if __name__ == "__main__":
    kill_family(int(sys.stdin.read()))
