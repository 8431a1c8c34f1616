"""What a person can do on the page, and the games that the tests give it."""

import json
import os
from pathlib import Path

from playwright.sync_api import expect

from quiltsolve import patchwork

SCREENS = {
    "desktop": {"viewport": {"width": 1280, "height": 800}},
    # What the browser's own bars leave of a 390 x 844 screen.
    "phone": {"viewport": {"width": 390, "height": 664}, "has_touch": True, "is_mobile": True},
}
MIDGAME = patchwork.Game.load(Path(__file__).parents[2] / "docs" / "midgame.json")
TIED = patchwork.Game.load(Path(__file__).with_name("tied_game.json"))
DOUBLE_TAP_MS = 550

# The advice would else go on improving, and keep a core busy, all through each test.
_THINK_BRIEFLY = """const send = fetch;
fetch = (address, request) => {
  if (!address.endsWith("/think")) return send(address, request);
  return send(address, { ...request, body: JSON.stringify({ ...JSON.parse(request.body), seconds: 0.02 }) });
};"""
_NOTE_TAPS = "addEventListener('pointerup', (tap) => { window.lastTap = tap; }, { capture: true })"
_AVOID_A_DOUBLE_TAP = """async (target, milliseconds) => {
  target.scrollIntoViewIfNeeded();
  const [box, last, margin] = [target.getBoundingClientRect(), window.lastTap, 32];
  if (!last || last.x < box.left - margin || last.x > box.right + margin) return;
  if (last.y < box.top - margin || last.y > box.bottom + margin) return;
  await new Promise((resolve) => setTimeout(resolve, last.timeStamp + milliseconds - performance.now()));
}"""
_SMALL_TARGETS = """() => [...document.querySelectorAll("a, button, select, summary, label")]
  .filter((control) => control.checkVisibility())
  .filter((control) => Math.min(control.offsetWidth, control.offsetHeight) < 44)
  .map((control) => control.outerHTML.slice(0, 100))"""


class Visitor:
    def __init__(self, page, screen, address):
        self.page, self.is_phone, self.screen, self.address = page, screen == "phone", screen, address
        self.headline, self.alert = page.locator(".headline"), page.get_by_role("alert").first
        page.add_init_script(_NOTE_TAPS)
        page.add_init_script(_THINK_BRIEFLY)

    def go(self, view):
        self.page.goto(f"{self.address}#{view}")

    def new_tab(self):
        other = Visitor(self.page.context.new_page(), self.screen, self.address)
        other.page.goto(self.page.url)
        return other

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True).first

    def field(self, name):
        return self.page.get_by_label(name, exact=True)

    def press(self, *names):
        for name in names:
            self.tap(self.button(name))

    def tap(self, target, position=None):
        """Like a person, never so soon after a tap on the same spot that it would be a double tap."""
        target.evaluate(_AVOID_A_DOUBLE_TAP, DOUBLE_TAP_MS)
        (target.tap if self.is_phone else target.click)(position=position)

    def double_tap(self, target):
        """The taps carry their own times, 0.2 s apart, so a slow machine cannot make two taps of them."""
        target.click(trial=True)
        target.evaluate(_AVOID_A_DOUBLE_TAP, DOUBLE_TAP_MS)
        box, devtools = target.bounding_box(), self.page.context.new_cdp_session(self.page)
        spot = {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2, "button": "left"}
        start = self.page.evaluate("Date.now() / 1000")
        for seconds in (start, start + 0.2):
            for kind in ("mousePressed", "mouseReleased"):
                event = spot | {"type": kind, "clickCount": 1, "timestamp": seconds}
                devtools.send("Input.dispatchMouseEvent", event)
            self.settle()

    def drag_finger(self, *points):
        devtools = self.page.context.new_cdp_session(self.page)
        for index, point in enumerate(points):
            kind = "touchMove" if index else "touchStart"
            devtools.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [point]})
        devtools.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})

    @staticmethod
    def cell_on(board, row, column):
        """The centre of a cell of a Patchwork quilt, from the corner of its picture."""
        box = board.bounding_box()
        return {"x": box["width"] * (column + 1) / 9.65, "y": box["height"] * (row + 1) / 9.65}

    def settle(self):
        """Wait until the position that the game is at is on the screen."""
        self.page.locator(".game[aria-busy=false]").wait_for()

    def expect_place(self, words):
        expect(self.page.locator(".steps > small")).to_have_text(words)
        self.settle()

    def upload(self, content):
        buffer = content if isinstance(content, bytes) else json.dumps(content.to_dict()).encode()
        file = {"name": "game.json", "mimeType": "application/json", "buffer": buffer}
        self.page.locator("input[type=file]").set_input_files(file)

    def open(self, view, game):
        self.go(view)
        self.upload(game)
        self.settle()

    def download(self, kind=patchwork.Game):
        with self.page.expect_download() as download:
            self.press("Download")
        return kind.load(download.value.path())

    def games(self):
        self.tap(self.page.get_by_role("link", name="Games", exact=True))
        return self.page.locator(".games .choice")

    def look(self, name):
        assert self.page.evaluate("document.documentElement.scrollWidth") <= self.page.viewport_size["width"]
        if self.is_phone:
            assert self.page.evaluate(_SMALL_TARGETS) == []
        if folder := os.environ.get("SCREENSHOTS"):
            for scheme in ("dark", "light"):
                self.page.emulate_media(color_scheme=scheme)
                self.page.screenshot(path=f"{folder}/{self.screen}-{name}-{scheme}.png")
