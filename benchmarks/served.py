"""A real server, for the benchmarks and the tests."""

import contextlib
import http.client
import json
import re
import signal
import subprocess
import sys
import time
from typing import Any


class Served:
    """`quiltsolve serve` in a process of its own, with its searches ready."""

    def __init__(self) -> None:
        self.port = 0
        self.start()

    def start(self) -> None:
        """On any free port at first, and on the same one after `close`."""
        command = [sys.executable, "-m", "quiltsolve", "serve", "--no-browser", "--port", str(self.port)]
        self.process = subprocess.Popen(command, stdout=subprocess.PIPE, text=True)
        self.address = re.findall(r"http://\S+", self.process.stdout.readline())[0]
        self.port = int(self.address.strip("/").rpartition(":")[2])
        while self.ask("quilt/possible", {"goals": ["sudoku"]})[0] == 503:
            time.sleep(0.3)

    def send(self, question: str, data: Any, **headers: str) -> http.client.HTTPConnection:
        connection = http.client.HTTPConnection("127.0.0.1", self.port, timeout=120)
        connection.request(
            "POST", f"/api/{question}", data if isinstance(data, bytes) else json.dumps(data), headers
        )
        return connection

    def ask(self, question: str, data: Any, **headers: str) -> tuple[int, Any]:
        with contextlib.closing(self.send(question, data, **headers)) as connection:
            response = connection.getresponse()
            return response.status, json.load(response)

    def close(self) -> None:
        """As by Ctrl-C."""
        self.process.send_signal(signal.SIGINT)
        self.process.communicate(timeout=20)
