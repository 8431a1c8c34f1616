"""Conditions as a game's goals, and odds that are exact."""

import itertools
from pathlib import Path

import pytest

from quiltsolve import InputError
from quiltsolve.quilt import Deal, DistinctPips, Game, Rules, hint, odds
from tests.quilt.solitaire.test_solitaire import best_chance

SAMPLE = Path(__file__).parents[2] / "samples" / "quilt/game_v3.json"
CONDITIONS = ["distinct-pips:columns", "distinct-colours:rows,columns", "colours-apart", "striped:columns"]


@pytest.mark.parametrize("condition", CONDITIONS)
def test_a_hint_for_a_condition_has_the_chance_of_plain_expectimax(condition):
    table = {"tiles": "3x3", "wrap": True, "shape": "3x3", "goals": condition}
    game = Game.from_dict(table | {"quilt": "A1 B2 C3 / B3 . .", "face_up": "A2 B1 C1"})
    advice = hint(game)
    assert game.goals == [condition] and Game.from_dict(game.to_dict()) == game
    assert advice.exact and advice.chance == pytest.approx(best_chance(game, {}))


def can_win(game):
    if game.layout and max(game.layout.shape) > 3:
        return False
    for move in game.legal_moves():
        game.push(move)
        won = can_win(game)
        game.pop()
        if won:
            return True
    return game.is_won()


def test_the_odds_of_a_small_set_are_those_of_playing_every_deal_in_every_way():
    asked = {"tiles": "2x3", "shape": "2x3", "rules": Rules(wrap=True)}
    orders = list(itertools.permutations([1, 2, 3]))
    deals = [Deal({"A": a, "B": b}) for a in orders for b in orders]
    winnable = sum(can_win(Game.new(DistinctPips("rows"), deal=deal, **asked)) for deal in deals)
    found = odds("distinct-pips:rows", **asked, workers=0)
    assert (found.exact, found.games, found.winnable, found.undecided) == (True, 36, winnable, 0)
    assert 0 < winnable < 36 and found.winnable_share == (winnable / 36,) * 3 and "all 36" in str(found)
    assert not odds(**asked, games=5, workers=0).exact


@pytest.mark.parametrize(("goal", "rules"), [("small-square", Rules()), ("magic-sudoku", Rules(wrap=True))])
def test_the_odds_say_impossible_where_no_deal_can_work(goal, rules):
    found = odds(goal, rules=rules, games=5, workers=0)
    assert str(found).startswith("Impossible") and found.unwinnable == 5
    assert found.winnable_share == found.won_share == (0, 0, 0)


def test_a_game_names_its_shape_and_what_was_missed():
    table = {"tiles": "3x2", "quilt": "A1 B2 C1 A2 B1 C2"}
    shaped = str(Game.from_dict(table | {"shape": "2x3"}))
    assert shaped.startswith("Missed: shape 2x3") and "no full 2x3" in shaped
    assert "misses distinct-pips:rows" in str(Game.from_dict(table | {"goals": "distinct-pips:rows"}))


def test_saving_keeps_what_a_person_wrote_and_what_another_program_played(tmp_path):
    (path := tmp_path / "game.json").write_text(SAMPLE.read_text())
    game, other = Game.load(path), Game.load(path)
    game.push(game.legal_moves()[0])
    game.save(path)
    assert all(words in path.read_text() for words in ("// At the kitchen table", "2026-03-01", "Second try"))
    assert Game.load(path) == game and game.goals == ["rectangle", "distinct-colours:columns"]
    with pytest.raises(InputError, match="has changed"):
        other.save(path)


def test_the_commands_take_conditions(cli, tmp_path):
    asked = ["--tiles", "3x2", "--with", "distinct-colours:rows"]
    cli("quilt", "play", *asked, "--seed", 1, "--game", tmp_path / "game.json", stdin="go\nquit")
    assert Game.load(tmp_path / "game.json").goals == ["distinct-colours:rows"]
    assert cli("quilt", "hint", tmp_path / "game.json", "--json").json["exact"]
    assert "distinct-colours:rows, from all 8 deals" in cli("quilt", "odds", *asked, "--workers", 0).out
    assert "cannot be asked" in cli("quilt", "odds", "--with", "symmetric:mirror").complaint
