import json
import re
import shlex

import pytest

from quiltsolve import InputError
from quiltsolve.patchwork import Game


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("platformdirs.user_data_dir", lambda name: tmp_path / name)


def test_a_resumed_game_keeps_its_seat_and_level(cli):
    cli("patchwork", "play", "--seed", 7, "--seat", 1, "--level", "beginner", "--game", "s.json")
    before = Game.load("s.json")
    assert "player 1, against the level beginner" in cli("patchwork", "play", "--game", "s.json").out
    assert Game.load("s.json") == before and before.to_move == 1
    changed = cli("patchwork", "play", "--game", "s.json", "--seat", 0, "--json").json
    assert changed["play"] == {"seat": 0, "level": "beginner"} and len(changed["moves"]) > len(before.moves)


def test_the_engine_never_moves_for_a_person_whose_seat_is_not_on_file(cli):
    game = Game.new(seed=1)
    game.push("advance")
    game.save("g.json")
    assert cli("patchwork", "play", "--game", "g.json", "--json").json["moves"] == ["advance"]


@pytest.mark.parametrize(("game", "options"), [("patchwork", ["--level", "beginner"]), ("quilt", [])])
def test_each_unsaved_game_can_be_resumed(cli, game, options):
    left = [cli(game, "play", "--seed", seed, *options, "--json", stdin="go\n") for seed in (1, 2)]
    for outcome in left:
        command = shlex.split(re.search("To resume: quiltsolve (.*)", outcome.err)[1])
        assert cli(*command, "--json").json == outcome.json


def test_an_edit_beside_play_is_kept_and_so_is_the_move(cli, tmp_path, monkeypatch):
    def edit_then_move():
        (tmp_path / "g.json").write_text(json.dumps(Game.new(seed=1).to_dict() | {"notes": "mine"}))
        yield "pass"
        yield "quit"

    lines = edit_then_move()
    monkeypatch.setattr("builtins.input", lambda _: next(lines))
    assert "has changed" in cli("patchwork", "play", "--seed", 1, "--level", 1, "--game", "g.json").out
    assert Game.load("g.json").headers == {"notes": "mine"}
    assert Game.load(next(tmp_path.glob("quiltsolve/*.json"))).moves[0] == "advance"


def test_resigning_ends_the_game_until_it_is_undone(cli):
    start = ("patchwork", "play", "--game", "g.json")
    said = cli(*start, "--seed", 1, "--level", 1, stdin="resign\npass\n").out
    assert "Player 0 resigned, so player 1 wins" in said and "No: the game was resigned" in said
    assert (Game.load("g.json").headers["resigned"], Game.load("g.json").moves) == (0, [])
    assert "resigned" not in cli(*start, "--json", stdin="undo\n").json


@pytest.mark.parametrize(
    ("seat", "handicap", "buttons"), [(0, 10, [15, 5]), (1, 10, [5, 15]), (0, -3, [5, 8])]
)
def test_a_handicap_in_buttons(cli, seat, handicap, buttons):
    saved = cli("patchwork", "play", "--seat", seat, "--handicap", handicap, "--level", 1, "--json").json
    assert [player.buttons for player in Game.from_dict(saved).at(0).players] == buttons
    with pytest.raises(InputError, match="handicap"):
        Game.new(handicap=10)
