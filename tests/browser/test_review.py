"""Reviews, trying a fault again, the report and drills."""

import json

import pytest

from quiltsolve import patchwork
from tests.browser.visitor import CLOSE, ENDING

# Before move 31 of the close game, these are all the moves that win.
WINNING = """
2:h5,i5,i6 19:f1,g1,h1,i1,i2 19:h1,i1,i2,i3,i4 30:f8,g8,h8,i8,f9,g9 30:f1,g1,h1,i1,h2,i2
30:f8,g8,h8,i8,h9,i9 30:f8,g8,f9,g9,h9,i9 30:h1,i1,h2,i2,h3,h4 30:h2,i2,h3,i3,h4,h5 30:g1,h1,g2,h2,h3,h4
30:h2,i2,h3,i3,i4,i5 30:h3,i3,h4,i4,i5,i6 30:h4,i4,h5,i5,i6,i7 30:h2,h3,h4,i4,h5,i5 30:i1,i2,h3,i3,h4,i4
30:i2,i3,h4,i4,h5,i5 30:i5,i6,h7,i7,h8,i8 30:i6,i7,h8,i8,h9,i9 30:h7,i7,f8,g8,h8,i8 30:f8,g8,d9,e9,f9,g9
30:g8,h8,e9,f9,g9,h9 30:h8,i8,f9,g9,h9,i9
""".split()


def expect_no_answer(visitor):
    visitor.settle()
    assert "Better" not in visitor.text(".headline, .remark") and "Best" not in visitor.text(".headline")
    assert visitor.texts(".advice, .advised, .candidates, .ledger") == []


@pytest.mark.core
def test_a_review_comes_into_view_and_hides_its_answers(phone):
    phone.open("analyse", ENDING)
    phone.see(".headline", "reached the last space first")
    phone.see(".headline tr", f"Buttons{ENDING.players[0].buttons}")
    phone.press("Review the game")
    assert phone.in_reach(phone.find(".faults .choice")) and phone.in_reach(phone.find(".graph"))
    assert "Better" not in phone.text(".review")
    phone.look("faults")
    phone.tap(".faults .choice", "3. Player 2")
    phone.reload()
    phone.see(".headline", "proven win into a proven loss")
    expect_no_answer(phone)
    phone.look("fault")
    phone.press("Show the answer")
    phone.see(".remark", "Better: advance")
    phone.see(".advance.advised")
    phone.see(".mover .fault")
    phone.look("review")


def test_the_graph_leads_to_a_fault_that_is_tried_again(desktop, reviewed):
    desktop.store(reviewed(ENDING))
    desktop.go("analyse")
    box = desktop.run("probe.approach(arguments[0])", desktop.find(".graph"))
    desktop.look("faults")
    desktop.point((box["x"] + box["width"] * 2 / len(ENDING.moves), box["y"] + 30))
    desktop.expect_place(f"2 of {len(ENDING.moves)}")
    expect_no_answer(desktop)
    desktop.tap(".headline button", "Try again")
    desktop.control("Done")
    expect_no_answer(desktop)
    desktop.play(ENDING.moves[2])
    desktop.see(".headline", "Not yet")
    desktop.look("retry")
    desktop.press("Advance")
    desktop.see(".headline", "Good move")
    desktop.press("Done", "Show the answer", "Play it")
    desktop.expect_place("3 of 3variation")


def test_try_again_takes_every_winning_move(desktop, reviewed):
    desktop.store(reviewed(CLOSE, at=CLOSE.moves[:30]))
    desktop.go("analyse")
    desktop.tap(".headline button", "Try again")
    desktop.control("Done")
    legal = {str(move): move for move in CLOSE.at(30).legal_moves()}
    losing = next(move for move in legal if move.startswith("2:") and move not in WINNING)
    for move in [*WINNING, losing]:
        desktop.settle()
        desktop.play(legal[move])
        desktop.see(".headline :is(.good, .bad, .unknown)")
        assert ("Good move" in desktop.text(".headline")) == (move in WINNING), (
            move,
            desktop.text(".headline"),
        )


def test_the_review_and_the_list_agree(desktop, reviewed):
    """The stored verdict is made absurd, so it can only agree if the list's search replaces it."""
    [(key, text)] = reviewed(CLOSE, showsAnswers=True).items()
    game = json.loads(text)
    fault = max((each for each in game["review"]["moves"][:20]), key=lambda each: each["points_lost"])
    fault["points_lost"], game["at"] = 77, game["at"][: fault["number"] - 1]
    desktop.store({key: json.dumps(game)})
    desktop.go("analyse")

    def settled():
        stored = json.loads(desktop.run("localStorage.getItem(arguments[0])", key))
        remark = stored["review"]["moves"][fault["number"] - 1]
        return remark.get("analysis", {}).get("seconds") == 8 and remark

    remark = desktop.until(settled, "the longest search")
    listed = {each["move"]: each for each in remark["analysis"]["moves"]}
    assert remark["points_lost"] == pytest.approx(listed[fault["move"]]["points_lost"], abs=0.02)
    assert not remark["mark"] or remark["best"] == next(iter(listed))
    desktop.count(".candidates .choice", len(listed))
    assert "77" not in desktop.text(".remark, .review")
    desktop.look("review")


def test_a_report_adds_up_a_players_games_and_drills_the_worst(user, reviewed):
    user.go("report")
    user.see(".report", "there are none yet")
    opponent = {"level": "easy", "seat": 1}
    user.store(
        reviewed(ENDING, "one", opponent=opponent) | reviewed(CLOSE, "two", opponent=opponent, created=2)
    )
    user.see(".report", "in 2 reviewed games")
    user.see(".report .bars", "Placement")
    user.look("report")
    user.press("Try again")
    user.control("Done")
    expect_no_answer(user)
    user.look("drill")
    user.press("Show the answer")
    user.see(".headline", "The answer")
    user.press("Next", "Done")
    user.see(".report", "worst positions")


def test_a_report_reviews_the_finished_games_that_lack_it(desktop):
    desktop.open("play", ENDING)
    desktop.press("Your report", "Review 1 finished game")
    desktop.see(".report", "in 1 reviewed game")


def test_a_fresh_drill_accepts_its_winning_move(phone, server):
    exercise = server.ask("patchwork/drill", {"seed": "5"})[1]
    game = patchwork.Game.from_dict(exercise["game"])
    phone.go("drill?seed=5")
    expect_no_answer(phone)
    phone.play(next(move for move in game.legal_moves() if move == exercise["best"]))
    phone.see(".headline", "Good move")
    phone.look("solved")
