"""The Halloween box, and the Automa."""

from quiltsolve import patchwork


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
