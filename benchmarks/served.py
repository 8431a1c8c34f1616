"""A real server and a real browser, for the benchmarks and the tests."""

import contextlib
import http.client
import json
import re
import shutil
import subprocess
import sys
import time
from collections.abc import Iterator
from typing import Any


class Served:
    """`quiltsolve serve` in a process of its own, with its searches ready."""

    def __init__(self, port: int = 0) -> None:
        command = [sys.executable, "-m", "quiltsolve", "serve", "--no-browser", "--port", str(port)]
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
        self.process.terminate()
        self.process.communicate(timeout=20)


@contextlib.contextmanager
def chromium() -> Iterator[Any]:
    """The Chromium on the PATH, or else Playwright's own."""
    from playwright.sync_api import sync_playwright

    path = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
    with (
        sync_playwright() as playwright,
        contextlib.closing(playwright.chromium.launch(executable_path=path)) as browser,
    ):
        yield browser
