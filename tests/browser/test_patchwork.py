"""Setting up a table, analysing, reviewing and playing."""

import re

from playwright.sync_api import expect

from quiltsolve import patchwork
from tests.browser.visitor import MIDGAME, TIED


def test_a_circle_is_tapped_in_and_corrected(phone):
    circle = patchwork.Game.new(seed=3).circle
    phone.go("analyse")
    phone.press(f"Patch {circle[2]}", f"Patch {circle[1]}", f"Place 1: patch {circle[2]}")
    phone.look("setup")
    phone.press(f"Patch {circle[0]}")
    for patch in circle[2:-1]:
        phone.field(f"Patch {patch}").dispatch_event("click")
    phone.press("Start")
    phone.settle()
    assert phone.page.evaluate("scrollY") == 0
    assert phone.download().circle == circle


def test_the_circle_is_corrected_after_moves(desktop):
    desktop.open("analyse", MIDGAME)
    left = MIDGAME.circle
    desktop.press(f"Place 2: patch {left[1]}")
    desktop.look("correcting")
    desktop.press(f"Really patch {left[4]}")
    game = desktop.download()
    assert (game.moves, game.circle[1], game.circle[4]) == (MIDGAME.moves, left[4], left[1])
    desktop.press("Start", "Place 2: patch 31", "Really patch 4")  # the first move bought patch 31
    desktop.expect_place("0 of 0")
    desktop.tap(desktop.games().filter(has_text="before a correction"))
    assert desktop.download() == game


def test_a_midway_set_up_and_a_placed_patch(user):
    user.go("analyse")
    user.field("Join a game midway").check()
    user.press("Patch 3", "Patch 10", "Patch 21", "Patch 7")
    board = user.page.locator(".board").first
    for column in (0, 1):
        user.tap(board, user.cell_on(board, 1, column))
    user.field("Player 1 space").fill("22")
    user.look("midway")
    user.press("Start")
    expect(user.alert).to_have_text("Player 1 is ahead on the track, so cannot be the one to move.")
    user.field("Player 2 space").fill("99")
    user.press("Start")
    expect(user.alert).to_have_text("Player 2's space must be a whole number from 0 to 53.")
    user.field("Player 2 space").fill("23")
    user.press("Start")
    user.settle()
    expect(user.button("Patch 10")).to_be_disabled()
    user.press("Patch 3")
    board = user.page.locator(".board.holding")
    user.tap(board, user.cell_on(board, 1, 1))
    expect(user.page.locator(".ghost.illegal")).to_be_visible()
    expect(user.button("Sew")).to_be_disabled()
    user.press("Turn")
    user.tap(board, user.cell_on(board, 1, 8))
    if user.is_phone:
        expect(user.headline).to_contain_text("the best")
        user.look("holding")
        user.press("Sew")
    user.expect_place("1 of 1")
    game = user.download()
    assert (game.moves, game.players[0].quilt[1]) == (["3:i1,i2,i3"], "##......#")
    for key in ("2", "r", "ArrowLeft", "Enter"):
        user.page.keyboard.press(key)
    expect(user.button("Leather")).to_be_enabled()


def test_a_stroke_leaves_no_gaps_and_a_scroll_paints_nothing(phone):
    phone.go("setup")
    phone.field("Join a game midway").check()
    board = phone.page.locator(".board").first
    board.evaluate("(board) => board.scrollIntoView({ block: 'center' })")
    box = board.bounding_box()

    def drag(*cells):
        points = (phone.cell_on(board, *cell) for cell in cells)
        phone.drag_finger(*({axis: box[axis] + point[axis] for axis in "xy"} for point in points))

    drag((0, 0), (0, 1), (0, 8))
    before = phone.page.evaluate("scrollY")
    drag((7, 4), (6, 4), (4, 4), (2, 4))
    phone.page.wait_for_function("(before) => scrollY > before", arg=before)
    phone.button("Start").dispatch_event("click")
    phone.settle()
    assert phone.download().players[0].quilt == ["#" * 9] + ["." * 9] * 8


def test_play_it_plays_the_selected_candidate(user):
    user.open("analyse", MIDGAME)
    expect(user.page.locator(".race summary")).to_have_count(2)
    expect(user.page.locator(".why").first).not_to_be_empty()
    for part in (user.headline, user.page.locator(".mover .board"), user.button("Advance")):
        expect(part).to_be_in_viewport(ratio=1)
    user.look("analyse")
    last = user.page.locator(".candidates .choice", has_text="Patch 9")
    user.tap(last)
    cells = user.page.locator(".candidates [aria-pressed=true]").get_attribute("aria-label").split()[3:]
    expect(user.headline).to_contain_text("Selected: Patch 9")
    user.press("Play it")
    assert user.download().moves == [*MIDGAME.moves, "9:" + ",".join(cells)]


def test_a_review_stays_and_its_faults_can_be_tried_again(desktop):
    desktop.open("analyse", TIED)
    expect(desktop.headline).to_contain_text("reached the last space first")
    expect(desktop.headline.locator("tr", has_text="Buttons")).to_contain_text(str(TIED.players[0].buttons))
    desktop.look("result")
    desktop.press("Review the game")
    fault = desktop.page.locator(".faults li", has_text="45. ")
    desktop.tap(fault.locator(".choice"))
    desktop.page.reload()
    expect(fault).to_contain_text("proven win into a proven loss")
    expect(desktop.page.locator(".remark")).to_contain_text("Better: advance")
    expect(desktop.page.locator(".move .blunder").last).to_have_text("??")
    expect(desktop.page.locator(".mover .fault")).to_be_visible()
    expect(desktop.page.locator(".advance.advised")).to_be_visible()
    desktop.look("review")

    desktop.tap(desktop.page.locator(".remark").get_by_role("button", name="Try again"))
    expect(desktop.headline).to_contain_text("Find a better move")
    expect(desktop.page.locator(".advice, .advised")).to_have_count(0)
    desktop.press("Patch 11", "Turn", "Flip")
    board = desktop.page.locator(".board.holding")
    desktop.tap(board, desktop.cell_on(board, 8, 2))
    expect(desktop.page.locator(".mover :is(.advice, .fault)")).to_have_count(2)
    expect(desktop.headline).to_contain_text("Not yet")
    desktop.look("retry")
    desktop.press("Show the answer")
    expect(desktop.headline).to_contain_text("Good move")
    desktop.press("Done", "Play it")
    desktop.expect_place("45 of 45variation")
    assert desktop.download() == TIED

    desktop.tap(desktop.page.locator(".graph"), {"x": 1, "y": 30})
    desktop.expect_place(re.compile(f"^[01] of {len(TIED.moves)}$"))


def test_the_end_of_a_game_against_the_engine(phone):
    phone.go("play")
    phone.field("Level").select_option(label="beginner")
    phone.look("challenge")
    phone.upload(TIED.at(len(TIED.moves) - 8))
    users_turn = phone.page.locator(".headline button:enabled")
    while users_turn.inner_text() == "Hint":
        game = phone.download()
        replies = game.movers[::-1].index(0)
        expect(phone.page.locator(".replies li")).to_have_count(replies)
        phone.page.evaluate("scrollTo(0, 0)")
        phone.look("play")
        phone.press("Hint", "Play it")
        expect(phone.button("Play it")).to_have_count(0)
    assert phone.download().is_over()
    phone.look("result")
    phone.press("Review the game")
    expect(phone.page.locator(".graph")).to_be_in_viewport()
    phone.tap(phone.page.locator(".faults .choice").first)
    expect(phone.page.locator(".remark")).to_be_in_viewport()
    phone.look("review")


def test_a_move_against_the_engine_is_taken_back(desktop):
    desktop.open("play", MIDGAME.at(0))
    desktop.press("Advance")
    expect(desktop.button("Hint")).to_be_enabled()
    desktop.look("play")
    desktop.press("Take back")
    desktop.settle()
    for key in ("2", "Enter"):
        desktop.page.keyboard.press(key)
    expect(desktop.page.locator(".variation")).to_have_count(1)
    assert desktop.download().moves[0].patch == 31
