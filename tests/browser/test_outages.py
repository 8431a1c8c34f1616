"""A server that is down, hangs, or is stopped in the middle of a search."""

import time

import pytest

from tests.browser.visitor import CLOSE, MIDGAME


def stop_during(route, visitor, server):
    """Press Ctrl-C while the route searches, and start the server again."""
    visitor.until(lambda: route in visitor.run("probe.sent"), route)
    time.sleep(0.2)
    server.close()
    server.start()
    visitor.see("[role=alert]", "stopped in the middle")


def test_a_reply_that_is_cut_short_is_asked_again(desktop, server):
    desktop.go("challenge")
    desktop.press("best")
    desktop.open("play", MIDGAME.at(0))
    desktop.press("Advance")
    stop_during("patchwork/reply", desktop, server)
    desktop.expect_place("1 of 1")
    desktop.press("Retry")
    desktop.count(".move.seat1", 1)


def test_a_review_that_is_cut_short_is_asked_again(desktop, server):
    desktop.open("analyse", CLOSE.at(14))
    desktop.press("Review")
    stop_during("patchwork/review", desktop, server)
    assert "complete" not in desktop.run("JSON.stringify(localStorage)")
    desktop.press("Retry")
    desktop.see(".graph")
    assert "cut short" not in desktop.text(".review")


@pytest.mark.parametrize("route", ["patchwork/view", "patchwork/reply"])
def test_a_failed_request_stays_until_retry(desktop, route):
    desktop.open("play", MIDGAME.at(0))
    desktop.block(route, "down")
    desktop.press("Advance")
    desktop.see("[role=alert]", "does not answer")
    desktop.tap("h1")
    desktop.look(f"failed-{route.rpartition('/')[2]}")
    desktop.block(route, None)
    desktop.press("Retry")
    desktop.see(".headline", "The engine played")
    assert desktop.download().moves[0] == "advance"


def test_a_search_that_fails_is_no_endless_thinking(desktop):
    desktop.block("patchwork/think", "broken")
    desktop.open("analyse", MIDGAME)
    desktop.see(".headline", "failed")
    desktop.block("patchwork/think", None)
    desktop.press("Retry")
    desktop.see(".headline", "Best")


@pytest.mark.core
def test_retry_does_only_what_the_screen_waits_for(desktop):
    desktop.open("play", MIDGAME.at(0))
    game = desktop.run("location.hash")
    desktop.block("all", "down")
    desktop.press("New game", "Start", "Start", "Play", "Advance")
    desktop.see("[role=alert]", "does not answer")
    desktop.block("all", None)
    desktop.press("Retry")
    desktop.see(".headline", "The engine played")
    assert desktop.run("location.hash") == game
    desktop.games(1)


def test_a_server_that_hangs_shows_as_waiting(phone):
    phone.open("play", MIDGAME.at(0))
    phone.block("all", "hung")
    phone.press("Advance")
    assert phone.in_reach(phone.find("[role=status]", "Waiting for the server"))
