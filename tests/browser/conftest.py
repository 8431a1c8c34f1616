"""The real page in a real browser. Set SCREENSHOTS to a folder to keep a picture of each view."""

import contextlib

import pytest
from playwright.sync_api import expect

from benchmarks.served import Served, chromium
from tests.browser.visitor import SCREENS, Visitor

expect.set_options(timeout=60_000)


@pytest.fixture(scope="session")
def server():
    with contextlib.closing(Served()) as served:
        yield served


@pytest.fixture(scope="session")
def browser():
    with chromium() as launched:
        yield launched


@contextlib.contextmanager
def visiting(browser, server, screen):
    faults = []
    with browser.new_context(**SCREENS[screen], reduced_motion="reduce") as context:
        context.set_default_timeout(60_000)
        context.on("weberror", lambda fault: faults.append(fault.error.stack))
        context.on("dialog", lambda dialog: faults.append(dialog.message))
        context.on("request", lambda sent: server.address in sent.url or faults.append(sent.url))
        try:
            yield Visitor(context.new_page(), screen, server.address)
        finally:
            assert faults == []


@pytest.fixture
def desktop(browser, server):
    with visiting(browser, server, "desktop") as visitor:
        yield visitor


@pytest.fixture
def phone(browser, server):
    with visiting(browser, server, "phone") as visitor:
        yield visitor


@pytest.fixture(params=SCREENS)
def user(request):
    return request.getfixturevalue(request.param)
