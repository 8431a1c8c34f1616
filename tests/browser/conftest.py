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


class Window:
    """Opening a browser window costs more than most tests, so each test gets a tab and empty storage."""

    def __init__(self, browser, address, screen):
        self.address, self.screen, self.faults = address, screen, []
        self.context = browser.new_context(**SCREENS[screen], reduced_motion="reduce")
        self.context.set_default_timeout(60_000)
        self.context.on("weberror", lambda fault: self.faults.append(fault.error.stack))
        self.context.on("dialog", lambda dialog: self.faults.append(dialog.message))
        self.context.on("request", lambda sent: address in sent.url or self.faults.append(sent.url))
        self.devtools = self.context.new_cdp_session(
            self.context.new_page()
        )  # this tab keeps the window open

    def visit(self):
        self.faults.clear()
        origin = {"origin": self.address.rstrip("/"), "storageTypes": "local_storage"}
        self.devtools.send("Storage.clearDataForOrigin", origin)
        yield Visitor(self.context.new_page(), self.screen, self.address)
        for tab in self.context.pages[1:]:
            tab.close()
        assert self.faults == []


@pytest.fixture(scope="session")
def windows(browser, server):
    return {screen: Window(browser, server.address, screen) for screen in SCREENS}


@pytest.fixture
def desktop(windows):
    yield from windows["desktop"].visit()


@pytest.fixture
def phone(windows):
    yield from windows["phone"].visit()


@pytest.fixture(params=SCREENS)
def user(request):
    return request.getfixturevalue(request.param)
