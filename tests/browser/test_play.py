"""Playing the engine."""

import pytest

from quiltsolve import patchwork
from tests.browser.visitor import MIDGAME, TIED, storage_of

LEVELS = list(patchwork.LEVELS)


def words_for(score):
    return str(score).replace("-", "\u2212")


@pytest.mark.core
def test_a_first_game_says_how_it_stands_with_the_controls_in_reach(user):
    user.press("Play")
    user.see(".ladder [aria-pressed=true]", "Suggested")
    user.look("challenge")
    user.open("play", MIDGAME, seat=f"Player {MIDGAME.to_move + 1}")
    user.see(".headline", "Your turn")
    own, other = MIDGAME.scores()[MIDGAME.to_move], MIDGAME.scores()[1 - MIDGAME.to_move]
    leader = "You lead" if own > other else "Engine leads"
    standing = user.find(
        ".standing", f"{leader}, {words_for(max(own, other))} to {words_for(min(own, other))}"
    )
    later = MIDGAME.copy()
    later.push("advance")
    user.see(".advance", f"+{later.scores()[MIDGAME.to_move] - own} button")
    user.look("play")
    user.press("Patch 9")
    user.see(".headline", "It costs")
    assert user.run("scrollY") == 0 and user.in_reach(standing) and user.in_reach(user.find(".holding"))
    assert all(user.in_reach(user.control(name)) for name in ("Turn", "Flip", "Sew", "Take back"))


def test_leather_and_a_patch_that_fits_nowhere_are_explained(phone):
    due = next(at for at, move in enumerate(TIED.moves) if move.startswith("leather"))
    phone.open("play", TIED.at(due), seat=f"Player {TIED.movers[due] + 1}")
    phone.see(".headline", "Sew your leather patch")
    phone.look("leather")
    phone.point(phone.cell_on(".mover .board", 8, 8))
    phone.press("Sew")
    assert phone.download().moves[due] == "leather:i9"
    phone.open("analyse", TIED.at(len(TIED.moves) - 1))
    phone.see(".offer .patch:disabled", "fits nowhere")


def test_a_move_is_taken_back_and_an_earlier_position_says_so(desktop):
    desktop.open("play", MIDGAME.at(0))
    desktop.press("Advance")
    desktop.see(".headline", "The engine played")
    desktop.press("Start", "Forward")
    desktop.see(".headline", "You are looking at an earlier position")
    desktop.press("Back to the game", "Take back")
    desktop.settle()
    desktop.keys("2", "Enter")
    desktop.count(".variation", 1)
    assert desktop.download().moves[0].patch == 31


def test_a_game_is_listed_with_the_levels_that_played_it(desktop):
    desktop.press("Play", "Start", "Advance")
    desktop.see(".headline", "The engine played")
    desktop.choose("Level", LEVELS[-1])
    desktop.choose("Level", LEVELS[1])
    desktop.press("Advance")
    desktop.see(".headline", "Your turn")
    assert f"You against Engine ({LEVELS[0]}, then {LEVELS[1]})" in desktop.games(1)[0]


def test_the_seat_applies_to_the_next_game(desktop):
    desktop.press("Play", "Start")
    desktop.expect_place("0 of 0")
    first = desktop.run("location.hash")
    desktop.press("New game")
    desktop.choose("You play", "second")
    desktop.press("Start")
    desktop.see(".headline", "The engine played")
    desktop.go(first)
    desktop.expect_place("0 of 0")
    desktop.see(".headline", "Your turn")


def test_an_uploaded_game_asks_for_the_seat_and_keeps_its_level(phone):
    phone.go("challenge")
    phone.upload(TIED)
    phone.see("h2", "Which player are you?")
    phone.look("seat")
    phone.press(f"Player {2 - TIED.winner()}")
    phone.see(".headline", "Engine wins")
    phone.look("result")
    phone.press("Take back")
    phone.settle()
    phone.count("select", 0)


def test_an_ending_is_played_by_hints_and_the_replayed_line_is_analysed(phone):
    phone.open("play", TIED)
    phone.press("Take back", "Take back")
    phone.settle()
    count = int(phone.text(".steps > small").split()[0])
    phone.play(next(move for move in TIED.at(count).legal_moves() if move != TIED.moves[count]))
    while phone.find(".headline button:enabled").text == "Hint":
        phone.press("Hint", "Play it")
        phone.count(".candidates", 0)
    game = phone.download()
    assert game.is_over() and game != TIED
    phone.tap(".actions button", "Analyse")
    phone.control("Review the game")
    assert phone.download() == game


def test_a_corrected_copy_is_not_taken_for_the_game(desktop):
    desktop.open("play", MIDGAME.at(0))
    desktop.tap(".actions button", "Analyse")
    desktop.press("Place 2: patch 31", "Really patch 22", "The two swap")
    desktop.see(".notice", "swapped")
    desktop.press("Play")
    desktop.see(".headline", "Your turn")
    desktop.play(MIDGAME.moves[0])
    desktop.see(".headline", "The engine played")
    game = desktop.download()
    desktop.tap(".actions button", "Analyse")
    desktop.see(".headline", "Best")
    assert desktop.download() == game


@pytest.mark.parametrize(("wins", "step"), [([True], 1), ([True, False], 0), ([False, False], -1)])
def test_the_ladder_suggests_the_next_level(phone, wins, step):
    for number, won in enumerate(wins):
        opponent = {"level": LEVELS[2], "seat": TIED.winner() if won else 1 - TIED.winner()}
        phone.store(storage_of(TIED, f"g{number}", view="play", opponent=opponent, created=number))
    phone.go("challenge")
    phone.see(f".ladder [aria-label={LEVELS[2]}]", f"won {sum(wins)} of {len(wins)}")
    phone.see(f".ladder [aria-label={LEVELS[2 + step]}][aria-pressed=true]", "Suggested")
