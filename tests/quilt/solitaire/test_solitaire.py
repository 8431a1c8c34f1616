"""The game, its hints and its odds."""

import json
import pickle
import random
import re
import threading
from pathlib import Path

import pytest
from distributed import LocalCluster

from quiltsolve import InputError
from quiltsolve.quilt import Deal, Game, Rules, check, hint, odds, possible
from quiltsolve.quilt.model.readings import READINGS

SAMPLES = Path(__file__).parents[2] / "samples"


def best_chance(game, memo):
    """Plain expectimax for a game with a shape and no deal."""
    key, (rows, columns) = (game.layout, *game.face_up), game.layout.shape
    if key not in memo:
        size = game.to_dict()["shape"]
        memo[key] = game.is_won()
        for move in game.legal_moves() if rows <= size[0] and columns <= size[1] else []:
            if memo[key] < 1:
                memo[key] = max(memo[key], chance_after(game, move, memo))
    return memo[key]


def chance_after(game, move, memo):
    chances = []
    for tile in game.could_turn_up(move) or [None]:
        after = game.copy()
        after.push(move, tile)
        chances.append(best_chance(after, memo))
    return sum(chances) / len(chances)


@pytest.mark.parametrize("rules", READINGS, ids=str)
def test_moves_are_saved_and_taken_back(rules, tmp_path):
    game, chance, history = Game.new(rules=rules, tiles="8x3", seed=3), random.Random(1), []
    while not game.is_over():
        move = chance.choice(game.legal_moves())
        history.append((game.to_dict(), move))
        game.push(str(move).upper())
    game.save(tmp_path / "game.json")
    game = Game.load(tmp_path / "game.json")
    assert len(history) > 1
    for before, move in reversed(history):
        assert (game.pop(), game.to_dict()) == (move, before)
    with pytest.raises(InputError, match="no move to take back"):
        game.pop()


def test_a_move_is_a_string_with_its_parts():
    game = Game.from_dict({"tiles": "3x3", "quilt": "A1", "face_up": "a3 b2 c1"})
    moves = pickle.loads(pickle.dumps(game.legal_moves()))
    move = moves[moves.index("B2 left of A1")]
    assert (move.tile, move.cell, json.dumps(move)) == ("B2", (0, -1), '"B2 left of A1"')
    assert Game.from_dict(game.to_dict()) == game != Game.new(seed=1)


def test_the_samples_open_unchanged():
    for kind, name in ((Game, "quilt/game_v1.json"), (Deal, "quilt/deal_v1.json")):
        assert kind.load(SAMPLES / name).to_dict() == json.loads((SAMPLES / name).read_text())


def test_a_real_table_is_told_what_turns_up():
    game = Game.from_dict({"tiles": "3x3", "quilt": "A1", "face_up": "a3 b2 c1"})
    assert game.could_turn_up("b2 r a1") == ["B1", "B3"]
    for turned_up, words in ((None, "say which"), ("C2", "cannot be under")):
        with pytest.raises(InputError, match=words):
            game.push("B2 right of A1", turned_up)
    game.push("B2 right of A1", "B3")
    game.push("A3 below B2")
    assert (game.face_up, str(game.layout)) == (["A2", "B3", "C1"], "A1 B2\n.  A3")


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"face_up": ["A1"]}, "A1 is face up, but it is in the quilt"),
        ({"face_up": ["A2"]}, "A2 is face up, but the deal turns up A3"),
        ({"face_up": ["A2", "A3"], "deal": None}, "A2 and A3 are both face up"),
        ({"face_up": ["A2", "B2"], "deal": None}, "colour C"),
        ({"played": ["A1", "B1", "C2"]}, "B1 would not touch"),
        ({"played": ["A4"]}, "A4"),
        ({"faceup": []}, "did you mean 'face_up'"),
        ({"format": 4}, "format 4"),
    ],
)
def test_a_table_that_cannot_be(change, words):
    with pytest.raises(InputError, match=words):
        Game.from_dict(json.loads((SAMPLES / "quilt/game_v1.json").read_text()) | change)


@pytest.mark.parametrize("goal", [[], "rectangle", "sudoku", "magic-rows", "ghost"], ids=str)
def test_the_hint_does_not_peek(goal):
    game, chance = Game.new(goal, seed=1), random.Random(2)
    for move in possible(goal, deal=Deal.new(seed=1)).moves[:12]:
        game.push(move)
    table = game.to_dict()
    seen = {*" ".join(table["quilt"]).split(), *table["face_up"]}
    hints = []
    for _ in range(3):
        hints.append(hint(Game.from_dict(table), nodes=3000).to_dict() | {"seconds": 0})
        for colour, pips in table["deal"].items():
            hidden = [at for at, pip in enumerate(pips) if f"{colour}{pip}" not in seen]
            for at, pip in zip(hidden, chance.sample([pips[at] for at in hidden], len(hidden)), strict=True):
                pips[at] = pip
    assert table["deal"] != game.to_dict()["deal"]
    assert hints[0] == hints[1] == hints[2]


def test_exact_hints_agree_with_plain_expectimax():
    """Late tables of winning games: those that are a gamble, and some that are not."""
    gambles = 0
    for seed in range(400):
        asked, deal = {"rules": READINGS[seed % 2], "shape": "3x4"}, Deal.new("3x4", seed)
        game = Game.new(deal=deal, **asked)
        for move in possible(deal=deal, **asked).moves or []:
            advice = hint(game) if 3 < game.tiles_left <= 8 else None
            if advice and gambles < 2 and (advice.chance < 1 or (seed < 30 and game.tiles_left < 7)):
                table, memo = Game.from_dict({**game.to_dict(), "tiles": "3x4", "deal": None}), {}
                assert advice.exact and advice.chance == pytest.approx(best_chance(table, memo))
                assert advice.chance == pytest.approx(chance_after(table, advice.move, memo))
                gambles += advice.chance < 1
            game.push(move)
    assert gambles


def test_a_spoilt_goal_plays_for_a_plain_win():
    advice = hint(Game.from_dict({"goals": "sudoku", "quilt": "A1 B2 C1", "face_up": "A2 B3 C3 D2 E4 F5"}))
    assert (advice.chance, advice.exact) == (0, True)
    assert "plain win" in advice.reason


def test_the_odds_add_up_and_repeat_on_a_cluster():
    asked = {"tiles": "4x4", "rules": Rules(wrap=True), "games": 30, "nodes": 2000, "seed": 1}
    found = odds("rectangle", **asked, time_limit=60, workers=1)
    with LocalCluster(n_workers=1, threads_per_worker=1, host="127.0.0.1", dashboard_address=None) as cluster:
        assert found == odds("rectangle", **asked, time_limit=60, scheduler=cluster.scheduler_address)
    assert found.games == found.winnable + found.unwinnable == 30
    assert 0 < found.won <= found.winnable < 30
    assert found.won_share.low < found.won / 30 < found.won_share.high


def test_the_commands(cli, tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))
    deal, saved = cli("quilt", "deal", "--tiles", "8x4", "--seed", 1).out, tmp_path / "game.json"
    answer = cli("quilt", "possible", "rectangle", "--deal", "-", "--json", stdin=deal).json
    (tmp_path / "deal.json").write_text(deal)
    first, rest = "\n".join(answer["moves"][:5]), "\n".join(answer["moves"][4:])
    cli("quilt", "play", "rectangle", "--deal", tmp_path / "deal.json", "--game", saved, stdin=first)
    assert cli("quilt", "hint", saved, "--json").json["move"] in map(str, Game.load(saved).legal_moves())
    assert "holds a game already" in cli("quilt", "play", "donut", "--game", saved).complaint
    talk = cli("quilt", "play", "--game", saved, stdin=f"hint\ngo\nundo\nZ9 up\nundo\n{rest}\nquit").out
    assert "is not a move" in talk and "Achievements earned: rectangle" in talk


def won(*goals, **asked):
    """The first dealt game that can be won, played to its end."""
    for seed in range(50):
        game = Game.new(goals, seed=seed, **asked)
        table = game.to_dict()
        if moves := possible(goals, **asked | {"tiles": None}, deal=table["deal"], time_limit=1).moves:
            for move in moves:
                game.push(move)
            return game


@pytest.mark.parametrize("tiles", [None, "piecepack:6", "7x8"])
@pytest.mark.parametrize("goal", ["sudoku", "large-square", "small-square", "donut"])
def test_a_win_earns_what_check_says(goal, tiles):
    game = won(goal, tiles=tiles, rules=Rules(wrap=True, corners=True))
    assert game.is_won() and goal in game.achievements()
    for named in (None, tiles):
        assert game.achievements() == check(game.layout, rules=game.rules, tiles=named).achievements
    assert [name for name, state in game.checklist().items() if state == "earned"] == game.achievements()


@pytest.mark.parametrize(
    ("goal", "tiles", "named"), [("sudoku", "4x4", None), ("small-square", "6x6", "6x6")]
)
def test_a_resized_square_earns_what_check_says(goal, tiles, named):
    game = won(goal, tiles=tiles, rules=Rules(corners=True))
    assert game.achievements() == check(game.layout, rules=game.rules, tiles=named).achievements


def test_a_piecepacks_small_square_has_pips_1_to_5_unless_it_was_saved_with_0_to_4():
    game = Game.new("small-square", tiles="piecepack:5", seed=1)
    assert game.pips == Game.from_dict(game.to_dict()).pips == [1, 2, 3, 4, 5]
    typed = {"tiles": "piecepack:5", "goals": ["small-square"], "face_up": "A1 B2 C3 D4 E1"}
    older = Game.from_dict(typed | {"played": []})
    assert Game.from_dict(typed).pips == [1, 2, 3, 4, 5]
    assert older.pips == Game.from_dict(older.to_dict()).pips == [0, 1, 2, 3, 4]


def test_a_stopped_hint_rests_on_many_deals():
    game, stop = Game.new("sudoku", seed=1), threading.Event()
    stop.set()
    advice = hint(game, seconds=100, stop=stop)
    deals = int(re.search(r"of ([\d,]+) sampled", advice.reason)[1].replace(",", ""))
    assert deals > 100 and 0 < advice.chance < 1 and "stopped" in advice.reason


def test_a_hint_reports_the_nodes_that_it_used():
    assert 5000 <= hint(Game.new("rectangle", seed=1), nodes=5000).nodes < 6000
    assert 0 < hint(Game.new(tiles="3x2", seed=1), nodes=5000).nodes < 1000


def test_own_colour_names_last_through_a_game():
    game = Game.load(SAMPLES / "quilt/game_v2.json")
    assert game.to_dict() == json.loads((SAMPLES / "quilt/game_v2.json").read_text())
    move = hint(game).move
    game.push(move, *game.could_turn_up(move)[:1])
    assert set(game.unlaid) == {"red", "green", "blue"} and move.tile in str(game.layout).split()


def test_a_set_too_large_to_play_is_not_dealt(cli):
    assert "at most 128 tiles" in cli("quilt", "deal", "--tiles", "13x10").complaint
