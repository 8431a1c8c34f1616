"""The real page in a real browser. Set SCREENSHOTS to a folder to keep a picture of each view."""

import json
import os
from pathlib import Path

import pytest
from playwright.sync_api import expect

from benchmarks.served import Served, chromium
from quiltsolve import patchwork, quilt

MIDGAME = Path(__file__).parents[2] / "docs" / "midgame.json"
SCREENS = {
    "desktop": {"viewport": {"width": 1240, "height": 760}},
    "phone": {"viewport": {"width": 390, "height": 844}, "has_touch": True, "color_scheme": "dark"},
}
expect.set_options(timeout=30_000)


@pytest.fixture(scope="module")
def servers():
    running = [Served()]
    yield running
    running[-1].close()


@pytest.fixture(scope="module")
def browser():
    with chromium() as launched:
        yield launched


class Visitor:
    def __init__(self, page, screen, address):
        self.page, self.screen, self.address = page, screen, address
        self.heading = page.locator("h2").first

    def go(self, view):
        self.page.goto(f"{self.address}#{view}")

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def press(self, name):
        self.button(name).tap() if self.screen == "phone" else self.button(name).click()

    def touch_cell(self, board, row, column):
        box = board.bounding_box()
        at = {"x": box["width"] * (column + 1) / 9.65, "y": box["height"] * (row + 1) / 9.65}
        board.tap(position=at) if self.screen == "phone" else board.click(position=at)

    def upload(self, content):
        file = {"name": "game.json", "mimeType": "application/json", "buffer": content}
        self.page.locator("input[type=file]").set_input_files(file)

    def download(self):
        with self.page.expect_download() as download:
            self.press("Download")
        return download.value.path()

    def look(self, name):
        assert self.page.evaluate("document.documentElement.scrollWidth <= innerWidth")
        if folder := os.environ.get("SCREENSHOTS"):
            self.page.screenshot(path=f"{folder}/{self.screen}-{name}.png")


@pytest.fixture(params=SCREENS)
def user(request, browser, servers):
    context, faults, address = browser.new_context(**SCREENS[request.param]), [], servers[0].address
    page = context.new_page()
    page.on("pageerror", lambda error: faults.append(error))
    page.on("request", lambda sent: sent.url.startswith((address, "blob:")) or faults.append(sent.url))
    yield Visitor(page, request.param, address)
    context.close()
    assert faults == []


def test_a_whole_game_against_the_engine(user):
    user.go("play")
    user.page.get_by_label("Level").select_option("beginner")
    for turn in range(80):
        user.button("Hint").or_(user.button("Review the game")).wait_for()
        if user.button("Review the game").count():
            break
        before = user.heading.element_handle()
        if turn % 3 and user.screen == "phone" and user.button("Advance").is_enabled():
            user.press("Advance")
        else:
            user.press("Hint")
            user.press("Play it")
        before.wait_for_element_state("hidden")
    assert patchwork.Game.load(user.download()).is_over()
    user.press("Review the game")
    expect(user.page.locator(".graph polyline")).to_be_visible()
    user.look("review")


def test_a_new_circle_is_tapped_in(user):
    user.go("analyse")
    circle = patchwork.Game.new(seed=3).circle
    for patch in circle[:-1]:
        user.press(f"Patch {patch}")
    user.press("Start")
    expect(user.button("Play it")).to_be_visible()
    assert patchwork.Game.load(user.download()).circle == circle


def test_a_midway_set_up_and_a_placed_patch(user):
    user.go("analyse")
    user.page.get_by_label("Join a game midway").check()
    for patch in (3, 10, 21, 7):
        user.press(f"Patch {patch}")
    for column in (0, 1):
        user.touch_cell(user.page.locator(".board").first, 1, column)
    user.page.get_by_label("Player 1 time").fill("22")
    user.page.get_by_label("Player 2 time").fill("20")
    user.look("setup")
    user.press("Start")
    expect(user.page.locator("#notice")).to_contain_text("ahead")
    user.page.get_by_label("Player 2 time").fill("23")
    user.press("Start")
    expect(user.button("Patch 10")).to_be_disabled()
    user.press("Patch 3")
    user.touch_cell(user.page.locator(".board.live"), 1, 1)
    expect(user.page.locator(".ghost.illegal")).to_be_visible()
    expect(user.button("Sew")).to_be_disabled()
    user.press("Turn")
    user.touch_cell(user.page.locator(".board.live"), 1, 8)
    if user.screen == "phone":
        expect(user.page.locator(".ghost.legal")).to_be_visible()
        user.press("Sew")
    expect(user.heading).to_have_text("Player 2 to move")
    game = patchwork.Game.load(user.download())
    assert (game.moves, game.players[0].quilt[1]) == (["3:i1,i2,i3"], "##......#")
    for key in ("2", "r", "ArrowLeft", "Enter"):
        user.page.keyboard.press(key)
    expect(user.heading).to_contain_text("sew the leather")


def test_uploads_undo_redo_a_reload_and_a_restart(user, servers):
    user.go("analyse")
    user.upload(MIDGAME.read_text().encode("utf-16"))
    expect(user.button("Play it")).to_be_visible()
    user.look("analyse")
    user.upload(b'{"circle": ["<img src=x>"]}')
    expect(user.page.locator("#notice")).to_contain_text("<img src=x>")
    user.press("Undo")
    expect(user.button("Redo")).to_be_enabled()
    if user.screen == "desktop":
        servers[-1].close()
        servers.append(Served(servers[0].port))
    user.page.reload()
    user.press("Redo")
    expect(user.button("Redo")).to_be_disabled()
    assert patchwork.Game.load(user.download()) == patchwork.Game.load(MIDGAME)


def test_a_quilt_question_and_the_atlas(user):
    user.go("possible")
    user.page.get_by_label("mind-wrecking-sudoku").check()
    answer = user.page.locator(".stack")
    expect(answer).to_contain_text("Impossible: mind-wrecking-sudoku")
    user.look("possible")
    user.page.get_by_label("Corners touch").check()
    user.page.reload()
    expect(answer.locator(".tile")).to_have_count(36)
    user.press("Back")
    expect(answer.locator(".tile")).to_have_count(35)
    user.page.get_by_role("link", name="The atlas").click()
    row = user.page.locator("tr", has_text="small-square")
    if user.screen == "phone":
        expect(row.locator("a").first).to_have_text("no", timeout=90_000)
        user.look("atlas")
    row.locator("a").first.click()
    expect(user.page.locator(".stack")).to_contain_text("Impossible: small-square")


def test_the_solitaire_is_played_to_the_end_by_hints(user):
    game = quilt.Game.new("rectangle", seed=1)
    for move in quilt.possible("rectangle", deal=quilt.Deal.new(seed=1)).moves[:-2]:
        game.push(move)
    user.go("solitaire")
    user.upload(json.dumps(game.to_dict()).encode())
    for left in (1, 0):
        user.press("Hint")
        expect(user.page.locator(".spot.hinted")).to_be_visible()
        user.look("solitaire")
        user.page.locator(".spot.hinted").click()
        expect(user.page.locator(".quilt .tile")).to_have_count(60 - left)
    expect(user.page.locator(".earned.goal")).to_contain_text("rectangle")
    assert quilt.Game.load(user.download()).is_won()


def test_a_real_table_is_mirrored(user):
    user.go("solitaire")
    user.page.get_by_label("Tiles").fill("3x3")
    user.page.get_by_label("Tiles").blur()
    for name in ("Mirror a real table", "A1", "B2", "C3", "B2"):
        user.press(name)
    user.page.locator(".spot").click()
    user.press("B3")
    expect(user.page.locator(".quilt .tile")).to_have_count(1)
    user.page.reload()
    table = quilt.Game.load(user.download()).to_dict()
    assert (table["quilt"], table["face_up"], table["deal"]) == (["B2"], ["A1", "B3", "C3"], None)
