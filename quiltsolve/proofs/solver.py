"""Having CaDiCaL refute formulas, within a limit."""

import json
import os
import sys
from concurrent.futures import ThreadPoolExecutor, wait
from pathlib import Path

from quiltsolve.proofs import cadical
from quiltsolve.runtime.children import Child
from quiltsolve.runtime.limit import Limit

_SECONDS_A_LOOK = 0.05


class Solver:
    """Its process starts with the first formula, and lasts until `close`."""

    def __init__(self, limit: Limit) -> None:
        self._limit, self._reader = limit, ThreadPoolExecutor(1)
        self._child: Child | None = None

    def refute(self, cnf: Path) -> bool:
        """Write the refutation beside the formula, if it has one. Raises `GaveUp` when the limit ends."""
        self._child = self._child or Child([sys.executable, "-P", cadical.__file__])
        process = self._child.process
        assert process.stdin and process.stdout and process.stderr
        os.write(process.stdin.fileno(), f"{json.dumps(str(cnf))}\n".encode())
        reply = self._reader.submit(process.stdout.readline)
        while not wait([reply], _SECONDS_A_LOOK).done:
            self._limit.check()
        if not reply.result():
            last_words = process.stderr.read().decode(errors="replace").strip().rpartition("\n")[2]
            raise ChildProcessError(last_words or "it may have run out of memory")
        return json.loads(reply.result())

    def close(self) -> None:
        if self._child:
            self._child.end()
            self._reader.shutdown()
            self._child.process.communicate()  # closes its pipes
