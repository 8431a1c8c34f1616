import shlex
import sys
import time
from pathlib import Path

import psutil

BOTS = Path(__file__).with_name("players") / "bots"
FIRST_MOVE = """
import json, sys
for line in sys.stdin:
    print(json.dumps({"move": json.loads(line)["legal_moves"][0]}), flush=True)
"""


def python(*arguments):
    return shlex.join([sys.executable, *map(str, arguments)])


def program(code, options=""):
    return f"program:position=yes,{options}" + python("-c", code)


def wait_for(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


class Stubborn:
    """A player behind a shell that ignores end of input and SIGTERM, and leaves an orphan. All note ids."""

    def __init__(self, folder, then):
        self._ids = folder / "ids"
        self._ids.touch()
        code = f"import signal, time\nsignal.signal(signal.SIGTERM, signal.SIG_IGN)\n{then}\ntime.sleep(100)"
        note = f">> {shlex.quote(str(self._ids))}"
        inner = shlex.quote(f"echo $$ {note}; exec {python('-c', code)}")
        script = f"(sleep 100 >/dev/null 2>&1 & echo $! {note}); echo $$ {note}; sh -c {inner}; true"
        self.command = shlex.join(["sh", "-c", script])

    def ids(self):
        return [int(word) for word in self._ids.read_text().split()]

    def wait_until_started(self):
        wait_for(lambda: len(self.ids()) >= 3)

    def wait_until_gone(self):
        assert len(self.ids()) >= 3
        wait_for(lambda: not any(map(is_running, self.ids())), 8)


def is_running(pid):
    try:
        return psutil.Process(pid).status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False
