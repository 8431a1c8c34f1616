"""Each way in which a page could lose a game."""

import json
from pathlib import Path

import pytest
from playwright.sync_api import expect

from quiltsolve import patchwork, quilt
from tests.browser.visitor import MIDGAME, TIED

SAMPLES = Path(__file__).parents[1] / "samples"
MOVES = len(MIDGAME.moves)


def test_upload_new_game_and_shuffle_add_to_the_list(user):
    user.open("analyse", MIDGAME)
    user.upload(json.dumps(TIED.to_dict()).encode("utf-16"))
    expect(user.headline).to_contain_text("wins")
    user.tap(user.page.get_by_role("link", name="New game"))
    user.field("First leather").select_option(label="on space 20")
    user.press("Shuffle for me")
    user.expect_place("0 of 0")
    assert user.download().edition == "older"
    games = user.games()
    expect(games).to_have_count(3)
    user.look("games")
    user.press("Delete")
    expect(games).to_have_count(2)
    user.press("Undo")
    expect(games).to_have_count(3)
    user.tap(games.last)
    assert user.download() == MIDGAME


def test_a_bad_file_leaves_the_game_alone(desktop):
    desktop.open("analyse", MIDGAME)
    desktop.upload(b'{"circle": ["<img src=x>"]}')
    expect(desktop.alert).to_contain_text("<img src=x>")
    assert desktop.download() == MIDGAME


def test_clear_can_be_undone(phone):
    phone.go("setup")
    phone.press("Patch 5", "Patch 9", "Clear")
    expect(phone.page.locator(".strip li")).to_have_count(0)
    phone.press("Undo")
    phone.page.reload()
    expect(phone.page.locator(".strip li")).to_have_count(2)


def test_a_move_from_an_earlier_position_starts_a_variation(desktop):
    desktop.open("analyse", MIDGAME)
    for key in ("ArrowUp", "ArrowRight"):
        desktop.page.keyboard.press(key)
    desktop.expect_place(f"1 of {MOVES}")
    assert desktop.download() == MIDGAME
    desktop.press("Advance")
    desktop.page.reload()
    desktop.expect_place("2 of 2variation")
    desktop.look("variation")
    assert desktop.download() == MIDGAME
    desktop.press("Delete", "Undo", "Make main line")
    assert desktop.download().moves == [MIDGAME.moves[0], "advance"]
    desktop.tap(desktop.page.locator(".variation .move").last)
    desktop.press("Make main line")
    assert desktop.download() == MIDGAME


def test_two_tabs_stay_in_step(desktop):
    desktop.open("analyse", MIDGAME.at(0))
    other = desktop.new_tab()
    for count, (mover, watcher) in enumerate([(other, desktop), (desktop, other)], 1):
        mover.press("Advance")
        watcher.expect_place(f"{count} of {count}")
    other.upload(MIDGAME)
    other.expect_place(f"{MOVES} of {MOVES}")
    desktop.press("Advance")
    expect(other.games()).to_contain_text(["3 moves", f"{MOVES} moves"])


def test_a_double_tap_makes_one_move(phone):
    phone.open("analyse", MIDGAME.at(0))
    phone.double_tap(phone.button("Advance"))
    assert phone.download().moves == ["advance"]
    phone.open("solitaire", quilt.Game.new(tiles="4x4", seed=1))
    phone.press("Hint")
    phone.double_tap(phone.button("Play it"))
    phone.expect_place("1 of 1")
    expect(phone.button("Hint")).to_be_visible()


def test_the_seat_applies_to_the_next_game(desktop):
    desktop.go("play")
    desktop.press("Start")
    desktop.expect_place("0 of 0")
    first = desktop.page.url
    desktop.go("challenge")
    desktop.field("You play").select_option(label="second")
    desktop.press("Start")
    expect(desktop.headline).to_contain_text("The engine played")
    desktop.page.goto(first)
    expect(desktop.headline).to_contain_text("Your turn")
    desktop.expect_place("0 of 0")


@pytest.mark.parametrize("question", ["facts", "patchwork/view", "patchwork/reply"])
def test_a_failed_request_stays_until_retry(desktop, question):
    desktop.open("play", MIDGAME.at(0))
    desktop.page.route(f"**/api/{question}", lambda route: route.abort())
    desktop.press("Advance")
    desktop.page.reload()
    expect(desktop.alert).to_contain_text("does not answer")
    desktop.tap(desktop.page.locator("h1"))
    desktop.look(f"failed-{question.rpartition('/')[2]}")
    desktop.page.unroute(f"**/api/{question}")
    desktop.press("Retry")
    expect(desktop.headline).to_contain_text("The engine played")
    assert desktop.download().moves[0] == "advance"


def test_a_search_that_fails_is_no_endless_thinking(desktop):
    desktop.page.route("**/patchwork/think", lambda route: route.fulfill(status=500, body="no"), times=1)
    desktop.open("analyse", MIDGAME)
    expect(desktop.headline).to_contain_text("failed")
    desktop.press("Retry")
    expect(desktop.button("Play it")).to_be_enabled()


def test_a_full_storage_is_said_and_the_game_goes_on(desktop):
    desktop.page.add_init_script("Storage.prototype.setItem = () => { throw new DOMException('full'); }")
    desktop.open("analyse", MIDGAME)
    desktop.press("Advance")
    expect(desktop.alert).to_contain_text("Download your game")
    assert desktop.download().moves == [*MIDGAME.moves, "advance"]


def with_storage(visitor, sample):
    """Give the browser what an earlier page stored, and return that."""
    stored = json.loads((SAMPLES / sample).read_text())
    visitor.page.goto(f"{visitor.address}icon.svg")
    visitor.page.evaluate("(stored) => Object.assign(localStorage, stored)", stored)
    return {key.removeprefix("quiltsolve."): json.loads(text) for key, text in stored.items()}


@pytest.mark.parametrize("sample", ["page_storage_v0.json", "page_storage_v0_mirrored.json"])
def test_the_games_of_the_first_release_open_whole(desktop, sample):
    stored = with_storage(desktop, sample)
    views = [view for view in ("analyse", "play") if view in stored]
    for view in views:
        game, redo = stored[view]["game"], stored[view]["redo"]
        desktop.go(view)
        desktop.expect_place(f"{len(game['moves'])} of {len(game['moves'] + redo)}")
        assert desktop.download() == patchwork.Game.from_dict(game | {"moves": game["moves"] + redo})
    table = stored["solitaire"]["game"]
    desktop.go("solitaire")
    desktop.expect_place(f"{len(table['played'])} of {len(table['played'])}")
    assert desktop.download(quilt.Game) == quilt.Game.from_dict(table)
    desktop.go("setup")
    expect(desktop.page.locator(".strip li")).to_have_count(len(stored["setup"]["circle"]))
    expect(desktop.field("Player 1 space")).to_have_value("22")
    desktop.page.reload()
    expect(desktop.games()).to_have_count(len(views) + 1)


def test_stored_games_of_format_1_open(desktop):
    stored = with_storage(desktop, "page_storage_v1.json")
    for game in (value for name, value in stored.items() if name.startswith("game.")):
        desktop.go(f"{game['view']}?game={game['id']}")
        expect(desktop.page.locator(".move")).to_have_count(len(positions_in(game["lines"])))
        expect(desktop.page.locator(".graph")).to_have_count(int("review" in game))
    expect(desktop.games()).to_have_count(3)


def positions_in(lines):
    return {tuple(line[:count]) for line in lines for count in range(1, len(line) + 1)}
