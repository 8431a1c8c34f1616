import json
import os
import random
import shutil
import subprocess
import sys
import threading
import time
from pathlib import Path

import numpy as np
import pytest

from quiltsolve import InputError
from quiltsolve.patchwork import Game, best_move, match, player, read_results, saved_game
from quiltsolve.patchwork.lab.arena.results import is_results_file, open_results
from quiltsolve.patchwork.model.patches import STANDARD
from quiltsolve.patchwork.model.worth import rate
from tests.patchwork.reference import cases

SAMPLE = Path(__file__).parents[3] / "samples" / "patchwork/match_v1.jsonl"


def lines_of(path):
    return sorted(
        (json.loads(line) for line in path.read_text().splitlines()), key=lambda line: line["number"]
    )


def play_match(*players, **options):
    return match(*players, **{"workers": 0} | options).to_dict()


def test_greedy_buys_the_best_rate():
    game = Game.from_dict(cases("perft")[0]["game"])  # rates: patch 5 has 3, 9 has 3.7 and 31 has 5.5
    assert player("greedy")(game).patch == 31


@pytest.mark.parametrize("search", ["classic", "alphabeta", "mcts"])
def test_each_search_beats_greedy(search):
    assert play_match(search, "greedy", games=20, nodes=5000, seed=1)["wins"][0] >= 18


def test_each_circle_is_played_from_both_seats_and_the_figures_add_up(tmp_path):
    summary = play_match("greedy", "random", games=10, seed=3, out=tmp_path / "out")
    lines = lines_of(tmp_path / "out")
    assert len({tuple(line["game"]["circle"]) for line in lines}) == 5
    for line in lines:
        game, seat = Game.from_dict(line["game"]), line["number"] % 2
        assert line["game"]["circle"] == lines[line["number"] ^ 1]["game"]["circle"]
        assert line["scores"] == [game.scores()[seat], game.scores()[1 - seat]]
        assert line["winner"] == game.winner() ^ seat
    assert summary["wins"] == [10, 0]
    assert summary["margin"]["value"] == pytest.approx(
        sum(line["scores"][0] - line["scores"][1] for line in lines) / 10
    )


def test_a_killed_match_resumes_with_no_game_lost_or_doubled(tmp_path):
    out = tmp_path / "out"
    arguments = [
        "patchwork",
        "match",
        "greedy",
        "random",
        "--games",
        "100000",
        "--workers",
        "1",
        "--out",
        out,
    ]
    with subprocess.Popen(
        [sys.executable, "-m", "quiltsolve", *arguments], stderr=subprocess.DEVNULL
    ) as process:
        while process.poll() is None and not (out.exists() and out.read_bytes().count(b"\n") >= 5):
            time.sleep(0.01)
        process.kill()
    out.write_bytes(out.read_bytes()[:-40])
    games = 2 * out.read_bytes().count(b"\n") + 20
    resumed = play_match("greedy", "random", games=games, out=out)
    assert resumed == play_match(
        "greedy", "random", games=games, seed=resumed["seed"], out=tmp_path / "whole"
    )
    assert lines_of(out) == lines_of(tmp_path / "whole")


def test_saved_results_keep_opening(tmp_path):
    out = Path(shutil.copy(SAMPLE, tmp_path))
    assert play_match("greedy", "random", games=2, out=out)["wins"] == [2, 0]
    assert out.read_bytes() == SAMPLE.read_bytes()


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (SAMPLE.read_text(), "another match"),
        ("notes", "line 1"),
        ("# notes", "no match results"),
        ('{"format": 1, "circle": []}', "line 1"),
    ],
    ids=["another match", "notes", "a heading", "a game file"],
)
def test_someone_elses_file_is_left_alone(tmp_path, content, cause):
    (tmp_path / "out").write_text(content)
    with pytest.raises(InputError, match=cause):
        play_match("greedy", "greedy", games=2, out=tmp_path / "out")
    assert (tmp_path / "out").read_text() == content


def test_two_matches_cannot_share_a_file(tmp_path):
    with open_results(tmp_path / "out"), pytest.raises(InputError, match="another match is writing"):
        play_match("greedy", "greedy", games=2, out=tmp_path / "out")


def test_the_sequential_test_stops_early():
    summary = play_match("random", "greedy", games=2000, seed=1, sprt=(0, 50))
    assert summary["sprt"]["verdict"] == "not better" and summary["games"] < 40


def test_the_test_on_the_margin_stops_early_but_not_past_a_forfeit(cli):
    options = ["--games", 400, "--seed", 1, "--workers", 0, "--json", "--sprt-margin", 0, 10]
    found = cli("patchwork", "match", "greedy", "random", *options).json
    assert found["sprt"]["verdict"] == "better" and found["games"] == 2 * found["sprt"]["pairs"] < 60
    assert play_match(lambda game: None, "random", games=6, sprt_margin=(0, 1))["sprt"]["pairs"] == 0


def test_results_are_read_back_without_a_lock(tmp_path):
    played = match("greedy", "random", games=4, seed=1, workers=0, out=tmp_path / "out")
    assert [path.name for path in tmp_path.iterdir()] == ["out"]
    with open_results(tmp_path / "out"):
        assert read_results(tmp_path / "out") == played.results
    assert saved_game(tmp_path / "out", 3) == played.results[3].game
    assert is_results_file(tmp_path / "out") and not is_results_file(SAMPLE.with_name("game_v1.json"))
    with pytest.raises(InputError, match="no game 4; it holds 4 games, numbered from 0 to 3"):
        saved_game(tmp_path / "out", 4)


def test_the_command_prints_what_the_function_returns(cli):
    played = match("greedy", "random", games=4, seed=1, workers=0)
    arguments = ["patchwork", "match", "greedy", "random", "--games", 4, "--seed", 1, "--workers", 0]
    assert cli(*arguments, "--json").json == played.to_dict()
    assert cli(*arguments).out == f"{played}\n"


def any_move(game):
    game.push(np.random.choice([random.choice(game.legal_moves()) for _ in range(2)]))
    return game.moves[-1]  # and the game is left changed, which must do no harm


def test_functions_play_the_same_games_here_and_on_workers():
    greedy, state = player("greedy"), random.getstate()
    here, there = (
        match(any_move, lambda game: greedy(game), games=6, seed=1, workers=workers) for workers in (0, 2)
    )
    assert here == there and here.players == ["any_move", "<lambda>"] and not here.faults
    assert random.getstate() == state


SCRIPT = """
from quiltsolve.patchwork import match
def bot(game):
    print("thinking")
    return game.no_such_thing
print(match(bot, "random", games=2, workers=1).faults[0].traceback)
"""


def test_a_script_needs_no_main_guard_and_keeps_its_prints_and_source_lines(tmp_path):
    (tmp_path / "script.py").write_text(SCRIPT)
    options = {
        "env": os.environ | {"PYTHONPATH": str(SAMPLE.parents[2])},
        "capture_output": True,
        "text": True,
    }
    done = subprocess.run([sys.executable, tmp_path / "script.py"], **options)
    assert done.stderr == "" and done.stdout.splitlines().count("thinking") == 2
    assert 'script.py", line 5, in bot\n    return game.no_such_thing' in done.stdout


def test_a_name_a_bot_and_a_function_that_searches_play_alike():
    players = ["alphabeta:nodes=50", player("alphabeta", nodes=50), lambda game: best_move(game, nodes=50)]
    moves = [match(each, "greedy", games=2, seed=1, workers=0).results[1].game.moves for each in players]
    assert moves[0] == moves[1] == moves[2]


@pytest.mark.parametrize(
    ("function", "fault", "traceback"),
    [
        (lambda game: 1 / 0, "raised ZeroDivisionError: division by zero", "in <lambda>"),
        (lambda game: sys.exit(3), "raised SystemExit: 3", "sys.exit(3)"),
        (lambda game: "leather:a1", "is illegal", ""),
        (lambda game: None, "None, is illegal", ""),
    ],
)
def test_a_function_that_fails_forfeits(function, fault, traceback, tmp_path):
    played = match(function, "random", games=2, workers=0, out=tmp_path / "out")
    assert played.wins == [0, 2] and played.mean_scores is None and len(played.faults) == 2
    for each in played.faults:
        assert each.player == 0 and fault in each.fault and traceback in (each.traceback or "")
    assert match(function, "random", games=2, workers=0, out=tmp_path / "out") == played


def test_a_function_that_cannot_travel_is_refused_with_the_way_out():
    lock = threading.Lock()
    with pytest.raises(InputError, match="workers=0"):
        match(lambda game: lock and "advance", "random", workers=1)


def test_games_start_from_the_given_positions(tmp_path, cli):
    starts = [Game.new(seed, edition="older") for seed in (1, 2)]
    starts[1].push("advance")
    played = match("greedy", "random", starts=iter(starts), seed=1, workers=0, out=tmp_path / "out")
    assert played.edition == "older" and [line["format"] for line in lines_of(tmp_path / "out")] == [2] * 4
    for result, start in zip(played.results, [starts[0], starts[0], starts[1], starts[1]], strict=True):
        assert result.game.at(len(start.moves)) == start and len(result.win_chances) == len(result.game.moves)
    for number, start in enumerate(starts):
        start.save(tmp_path / str(number))
    arguments = ["patchwork", "match", "greedy", "random", "--workers", 0, "--out", tmp_path / "out"]
    assert (
        cli(*arguments, "--from", tmp_path / "0", "--from", tmp_path / "1", "--json").json == played.to_dict()
    )
    assert "another match: starts" in cli(*arguments, "--from", tmp_path / "0").complaint


@pytest.mark.parametrize("seed", range(3))
def test_numpy_arguments_mean_their_items(seed):
    starts = [Game.new(seed), Game.new(seed + 1)]
    plain = play_match("greedy", "random", games=4, seed=seed, sprt=[0, 50], starts=starts)
    options = {
        "games": np.int64(4),
        "seed": np.int64(seed),
        "sprt": np.array([0, 50]),
        "starts": np.array(starts),
    }
    assert json.dumps(play_match(*np.array(["greedy", "random"]), **options)) == json.dumps(plain)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"starts": []}, "no position"),
        ({"starts": ["game.json"]}, "a start is a Game"),
        ({"starts": [Game.new(1), Game.new(1, edition="older")]}, "start 2 is of the older edition"),
        ({"starts": read_results(SAMPLE)[0].game}, "over"),
        ({"sprt": []}, "two Elo gains"),
        ({"sprt": (0, 5), "sprt_margin": (0, 1)}, "not both"),
        ({"stop": True}, "threading.Event"),
        ({"second": 3}, "a player is a name"),
    ],
)
def test_bad_arguments_are_refused(options, cause):
    with pytest.raises(InputError, match=cause):
        match(**{"first": "greedy", "second": "random"} | options)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["gredy", "random"], "did you mean 'greedy'"),
        (["mcts:tme=1", "random"], "did you mean 'time'"),
        (["mcts:time=soon", "random"], "number of seconds"),
        (["mcts:fast", "random"], "write a player's options"),
        (["greedy:time=1", "random"], "takes no options"),
        (["program:no-such-bot", "random"], "no program"),
        (["greedy", "random", "--games", 3], "must be even"),
        (["greedy", "random", "--sprt", 5, 0], "the lower first"),
        (["greedy", "random", "--workers", 1, "--scheduler", "127.0.0.1:1"], "not both"),
    ],
)
def test_bad_matches_are_refused(cli, arguments, cause):
    assert cause in cli("patchwork", "match", *arguments).complaint


def test_greedy_follows_the_rates_of_the_patch_table():
    greedy, dice = player("greedy"), random.Random(1)
    for seed in range(10):
        game = Game.new(seed)
        while not game.is_over():
            space = min(game.players[game.to_move].time, 52)
            legal = {move.patch for move in game.legal_moves()}
            rates = {None: 1} | {
                patch: rate(STANDARD, patch, space) for patch in game.circle if patch in legal
            }
            assert greedy(game).patch == max(rates, key=rates.get)
            game.push(dice.choice(game.legal_moves()))
