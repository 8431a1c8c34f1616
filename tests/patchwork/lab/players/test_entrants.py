"""Levels and functions, named as players."""

import pytest

from quiltsolve import InputError
from quiltsolve.patchwork import Game, engine_move, match, player
from quiltsolve.patchwork.lab.players import functions

BOT = """
from beside_the_bot import LAST
print("loading")
def choose(game):
    print("thinking")
    return game.legal_moves()[LAST]
"""


def test_a_level_is_a_player():
    game = match("easy", "Beginner", games=2, seed=1, workers=0).results[0].game
    for number, (mover, move) in enumerate(zip(game.movers, game.moves, strict=True)):
        assert move == engine_move(game.at(number), ["easy", "beginner"][mover])
    assert player("easy")(Game.new(1)) == engine_move(Game.new(1), "easy")


@pytest.mark.parametrize("workers", [0, 1])
def test_a_function_plays_from_the_command_line(cli, tmp_path, workers):
    (tmp_path / "bot.py").write_text(BOT)
    (tmp_path / "beside_the_bot.py").write_text("LAST = -1")
    options = ["--games", 2, "--seed", 1, "--workers", workers, "--json", "--out", tmp_path / "out"]
    wanted = match(lambda game: game.legal_moves()[-1], "random", games=2, seed=1, workers=0)
    for _ in ("played", "resumed"):
        found = cli("patchwork", "match", f"python:{tmp_path / 'bot.py'}:choose", "random", *options).json
        assert found["mean_scores"] == wanted.mean_scores


@pytest.mark.parametrize(
    ("reference", "cause"),
    [
        ("bot.py", "as in python:bot.py:choose"),
        ("missing.py:f", "no file"),
        ("missing:f", "No module named"),
        ("bot.py:f", "ZeroDivisionError"),
        ("math:pi", "no function 'pi'"),
    ],
)
def test_a_function_that_is_not_there(cli, tmp_path, monkeypatch, reference, cause):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "bot.py").write_text("1 / 0")
    assert cause in cli("patchwork", "match", f"python:{reference}", "random").complaint


def test_a_function_is_not_loaded_by_another_python(monkeypatch):
    workers_version = functions._PYTHON
    monkeypatch.setattr(functions, "_PYTHON", "3.99")
    with pytest.raises(InputError, match=f"Python 3.99, but a worker runs {workers_version};"):
        match(lambda game: "advance", "random", games=2, workers=1)


def test_a_function_is_sent_to_its_worker_at_the_start_only(monkeypatch):
    sent = []
    monkeypatch.setattr(
        functions.UserFunction, "__getstate__", lambda self: sent.append(1) or vars(self), False
    )
    assert match(lambda game: game.legal_moves()[0], "random", games=20, workers=1).games == 20
    assert len(sent) <= 2
