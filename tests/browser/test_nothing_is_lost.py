"""Each way in which a page could lose a game, or take the wrong one."""

import json
from pathlib import Path

import pytest

from quiltsolve import patchwork, quilt
from tests.browser.visitor import MIDGAME, TIED

SAMPLES = Path(__file__).parents[1] / "samples"
MOVES = len(MIDGAME.moves)


@pytest.mark.core
def test_upload_and_shuffle_add_to_the_list_and_deleted_games_come_back(user):
    user.open("analyse", MIDGAME)
    user.upload(json.dumps(TIED.to_dict() | {"players": ["Ada", "Ben"]}).encode("utf-16"))
    user.see(".headline", "Ada wins")
    user.press("New game")
    user.choose("Edition", "Older (leather on 20)")
    user.press("Shuffle for me")
    user.expect_place("0 of 0")
    assert user.download().edition == "older"
    user.games(3)
    score, winner = TIED.scores()[0], ["Ada", "Ben"][TIED.winner()]
    user.see(".kept .choice", f"Ada against Ben{winner} wins, {score} to {score}".replace("-", "\u2212"))
    user.see(".kept .choice", "leads")
    user.press("Delete", "Undo", "Delete", "Delete", "Delete")
    user.press("Solitaire")
    user.reload()
    user.games(0)
    user.press("Deleted games (3)", "Bring back")
    user.look("games")
    user.press("Delete these for good")
    user.tap(".kept .choice")
    assert user.download() == MIDGAME
    assert user.run("Object.keys(localStorage).filter((key) => key.includes('.game.')).length") == 1


def test_a_bad_file_leaves_the_game_alone(desktop):
    desktop.open("analyse", MIDGAME)
    desktop.upload(b'{"circle": ["<img src=x>"]}')
    desktop.see("[role=alert]", "<img src=x>")
    assert desktop.download() == MIDGAME


def test_a_file_keeps_what_people_wrote_in_it(desktop):
    notes = {"tag": "img", "attributes": {}, "children": []}
    file = MIDGAME.to_dict() | {"players": ["<b>Ada", "Ben"], "date": "May", "notes": notes, "resigned": 1}
    desktop.open("analyse", json.dumps(file).encode())
    desktop.see(".player", "<b>Ada")
    assert desktop.download().to_dict() == file
    desktop.press("Names and notes")
    desktop.see(".notes", '"img"')
    desktop.type("Name of player 2", "Cy\t")
    desktop.press("Advance")
    assert desktop.download().headers == {"players": ["<b>Ada", "Cy"], "date": "May", "notes": notes}


def test_undo_covers_one_action(phone):
    phone.go("setup")
    phone.press("Patch 5", "Patch 9", "Clear")
    phone.count(".strip li", 0)
    phone.choose("Edition", "Older (leather on 20)")
    phone.press("Undo")
    phone.reload()
    phone.count(".strip li", 2)
    assert phone.control("Edition").get_property("value") == "1"
    phone.press("Clear", "Patch 7")
    phone.count(".notice", 0)  # it could only wipe the new entry
    phone.count(".strip li", 1)


@pytest.mark.core
def test_the_line_on_the_screen_is_the_game(desktop):
    desktop.open("analyse", MIDGAME)
    desktop.keys("ArrowUp", "ArrowRight")
    desktop.expect_place(f"1 of {MOVES}")
    assert desktop.download() == MIDGAME
    desktop.press("Advance")
    desktop.reload()
    desktop.expect_place("2 of 2variation")
    desktop.look("variation")
    variation = [MIDGAME.moves[0], "advance"]
    desktop.press("Start", "Review")
    desktop.see(".graph")
    desktop.expect_place("0 of 2variation")
    assert desktop.download().moves == variation
    stored = desktop.run("Object.values(localStorage).map(JSON.parse).find((each) => each.review)")
    assert stored["review"]["line"] == variation
    desktop.press("Back to main line")
    desktop.see(".review", "another line")
    assert desktop.download() == MIDGAME


def test_moves_and_variations_are_deleted_and_brought_back(desktop):
    desktop.open("analyse", MIDGAME)
    desktop.press("Delete move")
    assert desktop.download() == MIDGAME.at(MOVES - 1)
    desktop.press("Undo", "Start", "Forward", "Advance", "Delete variation")
    desktop.expect_place(f"1 of {MOVES}")
    desktop.press("Undo", "Make main line")
    desktop.expect_place("2 of 2")
    desktop.press("Back", "Delete from here")
    desktop.expect_place("0 of 0")
    desktop.press("Undo")
    desktop.expect_place("1 of 2")
    desktop.count(".move", MOVES + 1)


def test_two_tabs_stay_in_step(desktop):
    desktop.open("analyse", MIDGAME.at(0))
    driver, game = desktop.driver, desktop.run("location.hash")
    first = driver.current_window_handle
    driver.switch_to.new_window("tab")
    desktop.arrive()
    desktop.go(game)
    desktop.press("Advance")
    second = driver.current_window_handle
    driver.switch_to.window(first)
    desktop.expect_place("1 of 1")
    desktop.press("Advance")
    driver.switch_to.window(second)
    desktop.expect_place("2 of 2")
    driver.close()
    driver.switch_to.window(first)


def test_a_double_tap_is_one_tap(phone):
    phone.open("analyse", MIDGAME.at(0))
    phone.double_tap("Advance")
    assert phone.download().moves == ["advance"]
    phone.open("solitaire", quilt.Game.new(tiles="4x4", seed=1))
    phone.double_tap("Hint", ready=".stacks .primary")
    phone.expect_place("0 of 0")
    phone.double_tap("Play it")
    phone.expect_place("1 of 1")
    phone.control("Hint")


def test_a_full_storage_is_said_and_the_game_goes_on(desktop):
    desktop.run("void (Storage.prototype.setItem = () => { throw new DOMException('full'); })")
    desktop.open("analyse", MIDGAME)
    desktop.press("Advance")
    desktop.see("[role=alert]", "Download your game")
    assert desktop.download().moves == [*MIDGAME.moves, "advance"]
    desktop.run("addEventListener('beforeunload', (event) => event.stopImmediatePropagation(), true)")


def with_storage(visitor, sample):
    stored = json.loads((SAMPLES / sample).read_text())
    visitor.store(stored)
    return {key.removeprefix("quiltsolve."): json.loads(text) for key, text in stored.items()}


@pytest.mark.parametrize("sample", ["page_storage_v0.json", "page_storage_v0_mirrored.json"])
def test_stored_games_of_format_0_open_whole(desktop, sample):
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
    desktop.count(".strip li", len(stored["setup"]["circle"]))
    assert desktop.control("Player 1 space").get_property("value") == "22"
    desktop.reload()
    desktop.games(len(views) + 1)


@pytest.mark.core
def test_stored_games_of_format_1_open_with_their_reviews(desktop):
    stored = with_storage(desktop, "page_storage_v1.json")
    for game in (value for name, value in stored.items() if name.startswith("game.")):
        desktop.go(f"{game['view']}?game={game['id']}")
        positions = {tuple(line[:count]) for line in game["lines"] for count in range(1, len(line) + 1)}
        desktop.count(".move", len(positions))
        desktop.count(".graph", int("review" in game))
    desktop.games(3)
    desktop.go("report?player=Player 2")
    desktop.see(".report", "in 1 reviewed game")
    desktop.press("Try again", "Show the answer")
    desktop.see(".headline", "The answer")
