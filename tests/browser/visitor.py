"""What a person can do on the page, and the games that the tests give it."""

import json
import os
import time
from pathlib import Path

from selenium.common.exceptions import ElementClickInterceptedException, StaleElementReferenceException
from selenium.webdriver.common.actions.action_builder import ActionBuilder
from selenium.webdriver.common.actions.pointer_input import PointerInput
from selenium.webdriver.support.select import Select

from quiltsolve import patchwork
from quiltsolve.patchwork.game.game import game_at, state_of

# The phone is what the browser's own bars leave of a 375 x 667 screen.
SCREENS = {"desktop": (1280, 800), "phone": (375, 553)}
_DOCS = Path(__file__).parents[2] / "docs"
MIDGAME = patchwork.Game.load(_DOCS / "midgame.json")
CLOSE = patchwork.Game.load(_DOCS / "close-game.json")
TIED = patchwork.Game.load(Path(__file__).with_name("tied_game.json"))
ENDING = patchwork.Game.from_dict(  # the last ten moves of the tied game; the third throws away a win
    game_at(state_of(TIED.at(42)), TIED.edition).to_dict() | {"moves": TIED.moves[42:]}
)
_PROBE = Path(__file__).with_name("probe.js").read_text()
_PATIENCE = float(os.environ.get("PAGE_PATIENCE", 60))  # seconds


def storage_of(game, name, **more):
    """What the page stores of a game."""
    start = game.to_dict()
    moves = start.pop("moves")
    entry = {"format": 1, "id": name, "view": "analyse", "start": start, "lines": [moves], "at": moves}
    return {f"quiltsolve.game.{name}": json.dumps(entry | {"created": 1, "used": 1} | more)}


class Visitor:
    """Things are found by a selector, or by the name of a control. Each step waits for what it needs."""

    def __init__(self, driver, screen, address, folder):
        self.driver, self.screen, self.address, self._folder = driver, screen, address, folder
        self.is_phone, self.is_chromium = screen == "phone", driver.name == "chrome"
        self.faults = []

    def arrive(self):
        self._resize(*SCREENS[self.screen])
        self.driver.get(f"{self.address}?{time.monotonic()}#games")
        self.driver.execute_script(_PROBE)

    def _resize(self, width, height):
        driver = self.driver
        if self.is_chromium:
            metrics = {"width": width, "height": height, "deviceScaleFactor": 1, "mobile": self.is_phone}
            driver.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", metrics)
            driver.execute_cdp_cmd("Emulation.setTouchEmulationEnabled", {"enabled": self.is_phone})
        elif driver.name == "firefox":
            viewport = {"width": width, "height": height}
            driver.browsing_context.set_viewport(context=driver.current_window_handle, viewport=viewport)
        else:  # WebKitGTK's window has a toolbar, which keeps it wider than a phone
            driver.set_window_size(width, height + 38)

    def run(self, expression, *arguments):
        return self.driver.execute_script(f"return {expression}", *arguments)

    def until(self, attempt, what=""):
        """The first true result of `attempt`."""
        end = time.monotonic() + _PATIENCE
        while time.monotonic() < end:
            try:
                if result := attempt():
                    return result
            except (StaleElementReferenceException, ElementClickInterceptedException):
                pass  # the page was redrawn meanwhile
            assert self.run("probe.faults") == []
            time.sleep(0.02)
        raise AssertionError(f"waited in vain for {what}; the page says: {self.text('main')[:1500]}")

    # Going places

    def go(self, view):
        self.run("new Promise((done) => { location.hash = arguments[0]; setTimeout(done, 30); })", view)

    def reload(self):
        self.faults += self.run("probe.faults")
        self.driver.refresh()
        self.driver.execute_script(_PROBE)

    def store(self, items):
        """Give the browser what a page stored earlier."""
        self.run("void Object.assign(localStorage, arguments[0])", items)
        self.reload()

    def block(self, route, how):
        """Make a route, or "all", seem "down", "broken" or "hung". None mends it."""
        self.run("probe.blocked[arguments[0]] = arguments[1]", route, how)

    # Looking

    def texts(self, selector):
        return self.run("probe.all(arguments[0]).map((each) => each.textContent)", selector)

    def text(self, selector):
        return " ".join(self.texts(selector))

    def find(self, selector, text=None):
        return self.until(lambda: self.run("probe.all(...arguments)[0]", selector, text), (selector, text))

    def control(self, name):
        return self.until(lambda: self.run("probe.named(arguments[0])", name), name)

    def see(self, selector, text=None):
        self.find(selector, text)

    def count(self, selector, number):
        self.until(lambda: len(self.texts(selector)) == number, f"{number} of {selector}")

    def in_reach(self, element):
        return self.run("probe.isInReach(arguments[0])", element)

    def settle(self):
        """Wait until the position that the game is at is on the screen."""
        self.see(".game[aria-busy=false]")

    def expect_place(self, words):
        self.until(lambda: self.text(".steps > small") == words, words)
        self.settle()

    def look(self, name):
        """Check what holds of every screen, and perhaps keep its picture."""
        assert self.run("document.documentElement.scrollWidth <= innerWidth")
        if self.is_phone and self.is_chromium:  # the others have a mouse, for which targets are smaller
            assert self.run("probe.smallTargets()") == []
        if (folder := os.environ.get("SCREENSHOTS")) and self.is_chromium:
            for scheme in ("dark", "light"):
                media = {"features": [{"name": "prefers-color-scheme", "value": scheme}]}
                self.driver.execute_cdp_cmd("Emulation.setEmulatedMedia", media)
                self.driver.save_screenshot(f"{folder}/{self.screen}-{name}-{scheme}.png")

    # Acting

    def _click(self, expression, *arguments):
        def attempt():
            if element := self.run(f"probe.ready({expression})", *arguments):
                element.click()
            return element and self.run("probe.hasHit")

        self.until(attempt, arguments)

    def press(self, *names):
        for name in names:
            self._click("probe.named(arguments[0])", name)

    def tap(self, selector, text=None):
        self._click("probe.all(...arguments)[0]", selector, text)

    def double_tap(self, name, ready=".game[aria-busy=false]"):
        """The second tap comes once `ready` is on the screen."""
        self.until(lambda: self.control(name).is_enabled(), name)
        self.run("probe.doubleTap(...arguments)", self.control(name), ready)

    def keys(self, *keys):
        for key in keys:
            self.run("probe.key(arguments[0])", key)

    def type(self, name, text):
        field = self.control(name)
        self.run("probe.approach(arguments[0])", field)
        self.run("(arguments[0].focus(), arguments[0].select())", field)
        self.driver.switch_to.active_element.send_keys(text)

    def choose(self, name, label):
        Select(self.control(name)).select_by_visible_text(label)

    def cell_on(self, selector, row, column):
        """The centre of a cell of a Patchwork quilt, on the screen."""
        box = self.run("probe.approach(arguments[0])", self.find(selector))
        return box["x"] + box["width"] * (column + 1) / 9.65, box["y"] + box["height"] * (row + 1) / 9.65

    def point(self, *points, pressed=True):
        """Go through these points, with a finger on a phone that has touch, and else with the mouse."""
        kind = "touch" if self.is_phone and self.is_chromium else "mouse"
        actions = ActionBuilder(self.driver, mouse=PointerInput(kind, kind), duration=0)
        for index, (x, y) in enumerate(points):
            actions.pointer_action.move_to_location(round(x), round(y))
            if pressed and not index:
                actions.pointer_action.pointer_down()
        if pressed:
            actions.pointer_action.pointer_up()
        actions.perform()

    def hold(self, move):
        """Pick up the move's patch, and lay it on the move's cells."""
        name = f"Patch {move.patch}" if move.patch else "Leather"
        self.until(lambda: self.control(name).is_enabled(), name)
        self.run("arguments[0].click()", self.control(name))
        assert self.run("probe.lay(arguments[0])", move.cells)

    def play(self, move):
        if move.cells:
            self.hold(move)
        self.keys("Enter" if move.cells else "a")

    # Files

    def upload(self, content):
        path = self._folder / f"{time.monotonic_ns()}.json"
        path.write_bytes(content if isinstance(content, bytes) else json.dumps(content.to_dict()).encode())
        self.control("Upload")
        self.driver.find_element("css selector", "input[type=file]").send_keys(str(path))

    def open(self, view, game, seat="Player 1"):
        self.go({"analyse": "setup", "play": "challenge", "solitaire": "deal"}[view])
        self.upload(game)
        if view == "play":
            self.press(seat)
        self.settle()

    def saved_by(self, name):
        self.run("probe.saved = null")
        self.press(name)
        return bytes(self.until(lambda: self.run("probe.saved"), "a download"))

    def download(self, kind=patchwork.Game):
        return kind.from_dict(json.loads(self.saved_by("Download")))

    def games(self, number):
        """The rows of the list of games, once it has that many."""
        self.press("Games")
        self.count(".kept .choice", number)
        return self.texts(".kept .choice")
