import collections
import json
from pathlib import Path

import pytest

from quiltsolve import InputError, patchwork
from quiltsolve.patchwork import Game
from tests.patchwork.automa.plain import Solo, random_game
from tests.patchwork.reference import Table, cases

SAMPLE = Path(__file__).parents[2] / "samples" / "patchwork" / "game_v2.json"


def after(*moves, deck="normal"):
    game = Game.new(1, automa=5, deck=deck)
    for move in moves:
        game.push(move)
    return game


@pytest.mark.parametrize("case", cases("automa"))
def test_known_games(case):
    game = Game.from_dict(case["game"])
    assert (game.is_over(), list(game.scores()), game.winner()) == (True, case["scores"], case["winner"])
    assert game.to_dict() == case["game"] and [part.total for part in game.breakdown()] == case["scores"]


@pytest.mark.parametrize("seed", range(15))
def test_the_rules_follow_the_reference(seed):
    whole = random_game(seed)
    game = whole.at(0)
    solo = Solo.of(game)
    for move in whole.moves:
        assert sorted(game.legal_moves()) == sorted(solo.moves())
        game.push(move)
        solo = solo.after(move)
        assert (Table.of(game), game.scores()) == (solo.table, solo.scores)
    assert game.winner() == (not solo.wins) and game.legal_moves() == []
    assert Game.from_dict(json.loads(json.dumps(game.to_dict()))).key() == game.key()


def test_the_sample_opens_and_other_games_keep_the_older_format():
    game = Game.load(SAMPLE)
    assert game.to_dict() == json.loads(SAMPLE.read_text()) and game.headers == {"mirrored": True}
    assert game.automa[:5] == (3, "tactical", [21, 22], 8, [11]) and game.movers == [1, 0, 1, 1]
    assert Game.new(1).to_dict()["format"] == 1 and Game.new(1).automa is None


@pytest.mark.parametrize(
    "deck, moves, cause",
    [
        ("normal", ["card:3"], "player 0's turn"),
        ("normal", ["advance", "advance"], "the Automa's turn"),
        ("normal", ["advance", "card:13"], "normal deck must be from 1 to 12"),
        ("normal", ["advance", "card"], "whole number"),
        ("normal", ["advance", "card:10", "advance", "card:10"], "last shuffle .card 11 looks the same"),
        ("normal", ["budget:4"], "only the cards of the tactical deck"),
        ("tactical", ["budget:5"], "it can be 1, 3, 4, 6, 8 or 10"),
        ("tactical", ["budget:4", "budget:4"], "known already"),
        ("tactical", ["budget:4", "advance", "card:13"], "back showed 4; it can be 17 or 18"),
    ],
)
def test_a_move_that_cannot_come_is_refused(deck, moves, cause):
    game = after(*moves[:-1], deck=deck)
    with pytest.raises(InputError, match=cause):
        game.push(moves[-1])
    assert game.moves == moves[:-1]


@pytest.mark.parametrize(
    "options, cause",
    [
        ({"automa": 6}, "from 1 to 5"),
        ({"automa": 1, "deck": "easy"}, "unknown deck"),
        ({"deck": "normal"}, "give its level"),
        ({"automa": 1, "handicap": (3, 0)}, "handicap"),
    ],
)
def test_a_bad_set_up_is_refused(options, cause):
    with pytest.raises(InputError, match=cause):
        Game.new(1, **options)


def test_cards_and_levels_may_be_spelt_loosely():
    assert after("pass", " Card 7").moves == ["advance", "card:7"]
    assert Game.new(1, automa="legend", deck="Tactical").automa[:2] == (5, "tactical")


@pytest.mark.parametrize("deck", ["normal", "tactical"])
def test_dealing_is_fair_and_does_not_change_with_the_moves(deck):
    def cards(seed, choose):
        game = Game.new(1, automa=1, deck=deck)
        while game.deal(seed) is not None and not game.is_over():
            game.push(choose(game))
        return [move.card for move in game.moves if move.card]

    passing, buying = (
        cards(0, lambda game: game.legal_moves()[0]),
        cards(0, lambda game: game.legal_moves()[-1]),
    )
    assert passing[: len(buying)] == buying[: len(passing)] and len(set(passing[:10])) == 10
    assert passing[10:15] != passing[:5]
    first = collections.Counter(after("advance", deck=deck).deal(seed)[0] for seed in range(600))
    assert len(first) == 12 and min(first.values()) > 28


@pytest.mark.parametrize(
    "ask",
    [
        patchwork.race,
        patchwork.evaluate,
        patchwork.player("greedy"),
        Game.observation,
        Game.action_mask,
        lambda game: game.perft(1),
        lambda game: game.action("advance"),
        lambda game: game.move(0),
        lambda game: patchwork.evaluate_many([game]),
        lambda game: patchwork.engine_move(game, "best"),
        lambda game: patchwork.Batch(1, starts=game),
        lambda game: patchwork.match("greedy", "random", starts=game),
        lambda game: patchwork.best_move(game, search="mcts"),
        lambda game: patchwork.best_move(game, threads=2),
        lambda game: patchwork.pack(1, on=game, player=1),
    ],
)
def test_what_needs_two_players_says_so(ask):
    with pytest.raises(InputError, match="Automa"):
        ask(after())


def test_the_picture_shows_the_automa_and_its_cards():
    game = after("advance", "card:10")
    assert game.automa.turns == ["Card 10 (10 BL +0): the Automa takes the S (7/6/3), moves to space 6."]
    for picture in (str(game), game._repr_svg_()):
        assert "Player 1: Automa" in picture and "11: 10 BL +0" in picture and "10: 10 BL" not in picture
