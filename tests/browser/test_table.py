"""Setting up a table, correcting it, placing patches, and the advice."""

import re
import time

import pytest

from quiltsolve import patchwork
from tests.browser.visitor import MIDGAME


def test_a_circle_is_tapped_in_and_corrected(phone):
    circle = patchwork.Game.new(seed=3).circle
    phone.press("Analyse", f"Patch {circle[3]}", f"Patch {circle[2]}", f"Place 1: patch {circle[3]}")
    phone.look("setup")
    phone.press(f"Patch {circle[0]}", f"Place 2: patch {circle[2]}", "Insert", f"Patch {circle[1]}")
    for patch in circle[3:-1]:
        phone.run("probe.named(arguments[0]).click()", f"Patch {patch}")
    phone.press("Start")
    phone.settle()
    assert phone.run("scrollY") == 0
    assert phone.download().circle == circle


def test_two_patches_swap_after_moves(desktop):
    desktop.open("analyse", MIDGAME)
    left = MIDGAME.circle
    desktop.press(f"Place 2: patch {left[1]}", f"Really patch {left[4]}")
    desktop.look("correcting")
    desktop.press("The two swap")
    desktop.see(".notice", "have swapped")
    game = desktop.download()
    assert (game.moves, game.circle[1], game.circle[4]) == (MIDGAME.moves, left[4], left[1])
    desktop.press("Start", "Place 2: patch 31", "Really patch 4", "The two swap")  # move 1 bought patch 31
    desktop.expect_place("0 of 0")
    desktop.games(2)
    desktop.tap(".kept .choice", "before a correction")
    assert desktop.download() == game


@pytest.mark.parametrize("skipped", [0, 8])
def test_a_skipped_patch_is_inserted_after_moves(phone, skipped):
    """The first move buys the second patch, so the first one lies beside a gap."""
    true = MIDGAME.at(1)
    circle = true.to_dict()["circle"]
    missing = circle[skipped]
    entered = [*(patch for patch in circle[:-1] if patch != missing), missing, 1]
    wrong = patchwork.Game.from_dict(true.to_dict() | {"circle": entered})
    following = (true.circle * 2)[true.circle.index(missing) + 1]
    phone.open("analyse", wrong)
    phone.press(f"Place {wrong.circle.index(following) + 1}: patch {following}", f"Really patch {missing}")
    phone.press("It comes next")
    phone.see(".notice", "put in before")
    assert all(phone.in_reach(phone.control(name)) for name in ("Games", "Advance", "Back"))
    phone.look("notice")
    if skipped:
        phone.count(".notice", 0)
        assert phone.download() == true
    else:  # the strip cannot show on which side of the pawn it lay, but its order is right
        left = phone.download().circle
        assert left[left.index(following) - 1] == missing


def test_a_midway_set_up_and_a_placed_patch(user):
    user.press("Analyse", "Join a game midway", "Patch 3", "Patch 10", "Patch 21", "Patch 7")
    for column in (0, 1):
        user.point(user.cell_on(".board", 1, column))
    user.type("Player 1 space", "22")
    user.look("midway")
    user.press("Start")
    user.see("[role=alert]", "Player 1 is ahead on the track, so cannot be the one to move.")
    user.type("Player 2 space", "99")
    user.press("Start")
    user.see("[role=alert]", "Player 2's space must be a whole number from 0 to 53.")
    user.type("Player 2 space", "19")
    user.press("Must sew leather now", "Start")
    user.see("[role=alert]", "Player 1 has not just passed a leather space")
    user.press("Must sew leather now")
    user.type("Player 2 space", "23")
    user.choose("7x7 bonus", "Player 2")
    user.press("Start")
    user.see("[role=alert]", "Player 2 has covered no 7x7 square")
    user.choose("7x7 bonus", "Nobody")
    user.press("Start")
    user.see(".offer .patch:disabled", "too dear")
    user.press("Patch 3")
    user.point(user.cell_on(".holding", 1, 1))
    user.see(".ghost.illegal")
    assert not user.control("Sew").is_enabled()
    user.press("Turn")
    user.point(user.cell_on(".holding", 1, 8))
    user.see(".headline", "the best")
    user.look("holding")
    assert all(user.in_reach(user.control(name)) for name in ("Turn", "Flip", "Sew"))
    user.press("Sew")
    user.expect_place("1 of 1")
    game = user.download()
    assert (game.moves, game.players[0].quilt[1]) == (["3:i1,i2,i3"], "##......#")


def test_a_stroke_leaves_no_gaps_and_a_scroll_paints_nothing(phone):
    if not phone.is_chromium:
        pytest.skip("only Chromium's driver scrolls by touch")
    phone.press("Analyse", "Join a game midway")
    phone.type("Player 1 space", "5")
    phone.type("Player 2 space", "6")
    phone.point(*(phone.cell_on(".board", 0, column) for column in (0, 1, 8)))
    points = [phone.cell_on(".board", row, 4) for row in (7, 6, 4, 2)]
    before = phone.run("scrollY")
    phone.point(*points)
    phone.until(lambda: phone.run("scrollY") > before, "a scroll")
    phone.run("probe.named('Start').click()")
    phone.settle()
    assert phone.download().players[0].quilt == ["#" * 9] + ["." * 9] * 8


@pytest.mark.core
def test_a_chosen_place_stays_when_the_mouse_moves_on(desktop):
    desktop.open("analyse", MIDGAME.at(0))
    desktop.see(".headline", "Best")
    desktop.press("Patch 5")
    desktop.point(desktop.cell_on(".holding", 2, 2))
    chosen = desktop.run("probe.held()")
    way_out = [desktop.cell_on(".holding", row, 6) for row in (3, 6, 8, 10)]
    desktop.point(*way_out, pressed=False)
    assert desktop.run("probe.held()") == chosen
    desktop.expect_place("0 of 0")
    desktop.point(desktop.cell_on(".holding", *chosen[0]))
    desktop.expect_place("1 of 1")
    assert sorted(map(list, desktop.download().moves[0].cells)) == sorted(chosen)


def test_a_patch_returns_to_where_the_mouse_rested(desktop):
    desktop.open("play", MIDGAME.at(0))
    desktop.press("Patch 5")
    rest, *way_out = (desktop.cell_on(".holding", row, 2) for row in (1, 4, 8, 10))
    desktop.point(rest, pressed=False)
    chosen = desktop.run("probe.held()")
    time.sleep(0.4)
    # In one go, so that a slow machine cannot make a rest of the way out.
    leave = """arguments[0].forEach(([clientX, clientY], step) => document.querySelector(".holding")
      .dispatchEvent(new PointerEvent(step < 2 ? "pointermove" : "pointerleave", { clientX, clientY })))"""
    desktop.run(leave, way_out)
    assert desktop.run("probe.held()") == chosen and min(chosen)[0] <= 1


def settled_list(visitor):
    visitor.see(".race summary")
    visitor.until(lambda: visitor.texts(".meter:not(.thinking)"), "the advice to settle")
    return visitor.texts(".candidates .worth b")


@pytest.mark.core
def test_a_held_move_has_the_value_that_the_list_gives_it(desktop):
    desktop.run("probe.pace = 0.05")
    desktop.open("analyse", MIDGAME)
    margins = settled_list(desktop)
    labels = desktop.run("probe.all('.candidates .choice').map((each) => each.getAttribute('aria-label'))")
    legal = {
        f"Patch {move.patch} on {move.partition(':')[2].replace(',', ' ')}": move
        for move in MIDGAME.legal_moves()
    }
    assert labels[0] in legal
    for label, margin in zip(labels, margins, strict=True):
        if label in legal:
            desktop.hold(legal[label])
            desktop.see(".headline", f"In hand: {margin} points")
            assert label != labels[0] or "As good as the best" in desktop.text(".headline")
            desktop.keys("Escape")

    other = next(
        move for label, move in legal.items() if label not in labels and move.patch == legal[labels[0]].patch
    )
    desktop.hold(other)
    desktop.see(".headline", "the best")
    words = desktop.text(".headline").replace("\u2212", "-")
    held, best = float(re.findall(r"In hand: (\S+)", words)[0]), float(margins[0].replace("\u2212", "-"))
    short = float(next(iter(re.findall(r"([\d.]+) points short", words)), 0))
    assert held <= best and best - held == pytest.approx(short, abs=0.15 if short else 0.55)


def test_play_it_plays_the_selected_candidate(user):
    user.open("analyse", MIDGAME)
    settled_list(user)
    user.see(".why")
    user.run("scrollTo(0, 0)")
    assert all(user.in_reach(user.find(part)) for part in (".headline", ".mover .board", ".advance"))
    user.look("analyse")
    user.tap(".candidates .choice[aria-label^='Patch 9']")
    cells = user.find(".candidates [aria-pressed=true]").get_attribute("aria-label").split()[3:]
    user.see(".headline", patchwork.patch_name(9).removeprefix("the "))
    user.press("Play it")
    assert user.download().moves == [*MIDGAME.moves, "9:" + ",".join(cells)]


def test_the_ledger_adds_up_to_the_gap_between_its_two_lines(user):
    user.open("analyse", MIDGAME)
    best = settled_list(user)[0]
    user.see(".ledger .line.for", best)
    better, worse = (
        float(text.replace("\u2212", "-").split()[-1]) for text in user.texts(".line .move-line b")
    )
    points = [float(text.replace("\u2212", "-")) for text in user.texts(".ledger .bars td:last-child")]
    assert sum(points) == pytest.approx(better - worse, abs=0.05 * len(points) + 0.2)
    user.run("probe.all('.ledger')[0].scrollIntoView()")
    user.look("ledger")
    user.tap(".race summary", "reach")
    assert {"Player 1", "Player 2"} == set(user.texts(".race .turns b"))
