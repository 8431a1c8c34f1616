"""The Halloween box, and the Automa."""

from quiltsolve import patchwork
from tests.patchwork.reference import cases


def test_each_game_shows_the_price_tags_of_its_own_box(desktop):
    circle = [2, *range(3, 34), 1]
    for edition, cost in (("halloween", 0), ("current", 1)):
        desktop.open("analyse", patchwork.Game.new(circle=circle, edition=edition))
        desktop.see(f".offer [title='Cost {cost}, time 3, income 0']")
    desktop.go("setup")
    desktop.choose("Edition", "Halloween")
    desktop.see(".shelf [title='Cost 10, time 2, income 3']")
    desktop.press("Shuffle for me")
    assert desktop.download().edition == "halloween"


def test_the_automa_plays_with_shuffled_cards(user):
    user.go("challenge")
    user.choose("Opponent", "Automa 5: Legend")
    user.choose("Deck", "tactical")
    user.look("automa-challenge")
    user.press("Start")
    user.count(".automa .automa-card", 2)
    user.press("Advance")
    user.see(".automa-turn", "the Automa")
    user.press("Hint")
    user.see(".headline", "Best")
    user.look("automa-play")
    game = user.download()
    assert game.automa[:2] == (5, "tactical") and game.moves[1] == "advance" and game.moves[2].card
    assert "You against Automa (5: Legend" in user.games(1)[0]


def test_a_real_table_is_mirrored(user):
    user.go("setup")
    user.choose("Opponent", "Automa 2: Apprentice")
    user.choose("Deck", "tactical")
    user.press("Shuffle for me")
    user.see(".headline", "Best")
    user.look("automa-budget")
    user.press("Budget 10", "Advance")
    user.count(".headline .automa-card", 2)
    user.press("Card 23")
    user.see(".automa-turn", "Card 23")
    assert user.download().moves == ["budget:10", "advance", "card:23"]


def test_a_game_against_the_automa_is_reviewed(desktop):
    game = patchwork.Game.from_dict(cases("automa")[4]["game"])
    desktop.open("analyse", game)
    desktop.see(".headline", "Automa wins, 47 to 28")
    desktop.look("automa-result")
    desktop.open("analyse", game.at(game.movers.index(1, 6)))
    desktop.look("automa-cards")
    desktop.press("Draw for me")
    desktop.see(".headline", "Best")
    desktop.press("Review")
    desktop.see(".review", "Luck of the cards")
    desktop.see(".remark", "luck")
    desktop.look("automa-review")
