"""The real page in a real browser.

PAGE_BROWSER names it: chromium (the default), firefox or webkit. With SCREENSHOTS set to a folder, Chromium
keeps a picture of each view there.
"""

import contextlib
import functools
import json
import os

import pytest

from benchmarks.browsers import BROWSERS
from benchmarks.served import Served
from tests.browser.visitor import SCREENS, Visitor, storage_of


def pytest_configure(config):
    config.addinivalue_line("markers", "core: one of the few tests that every browser runs on every change")


@pytest.fixture(scope="session")
def server():
    with contextlib.closing(Served()) as served:
        yield served


@pytest.fixture(scope="session")
def driver():
    with BROWSERS[os.environ.get("PAGE_BROWSER", "chromium")]() as launched:
        yield launched


def _visit(screen, driver, server, folder):
    """Starting a browser costs more than most tests, so each test gets a new page and empty storage."""
    visitor = Visitor(driver, screen, server.address, folder)
    visitor.arrive()
    yield visitor
    faults = visitor.faults + visitor.run("probe.faults")
    visitor.block("all", "hung")
    visitor.go("setup")
    visitor.run("localStorage.clear()")
    assert faults == []


@pytest.fixture
def desktop(driver, server, tmp_path):
    yield from _visit("desktop", driver, server, tmp_path)


@pytest.fixture
def phone(driver, server, tmp_path):
    yield from _visit("phone", driver, server, tmp_path)


@pytest.fixture(params=SCREENS)
def user(request):
    return request.getfixturevalue(request.param)


@pytest.fixture(scope="session")
def reviewed(server):
    """Gives the storage of a game with its review. Each review is made once."""
    review_of = functools.cache(lambda text: server.ask("patchwork/review", json.loads(text))[1])

    def stored(game, name="reviewed", **more):
        review = review_of(json.dumps(game.to_dict())) | {"line": game.moves}
        return storage_of(game, name, review=review, **more)

    return stored
