import json
import shlex
import shutil
import subprocess
import sys
import time
from pathlib import Path

import pytest

from quiltsolve import InputError
from quiltsolve.patchwork import Game
from quiltsolve.patchwork.engine.greedy import greedy_move
from quiltsolve.patchwork.game.game import state_of
from quiltsolve.patchwork.game.notation import write_move
from quiltsolve.patchwork.lab.arena.match import play_match
from quiltsolve.patchwork.lab.arena.results import open_results
from tests.patchwork.reference import cases

SAMPLE = Path(__file__).parents[3] / "samples" / "patchwork_match_v1.jsonl"


def lines_of(path):
    return sorted(
        (json.loads(line) for line in path.read_text().splitlines()), key=lambda line: line["number"]
    )


def program(code, options=""):
    return f"program:{options}" + shlex.join([sys.executable, "-c", code])


def test_greedy_buys_the_best_rate():
    game = Game.from_dict(cases("perft")[0]["game"])  # rates: patch 5 has 3, 9 has 3.7 and 31 has 5.5
    assert write_move(greedy_move(state_of(game))).patch == 31


@pytest.mark.parametrize("player", ["classic", "alphabeta", "mcts"])
def test_each_search_beats_greedy(player):
    assert play_match(player, "greedy", games=20, nodes=5000, seed=1, workers=1)["wins"][0] >= 18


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
    arguments = ["patchwork", "match", "greedy", "random", "--games", "100000", "--out", out]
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
    [(SAMPLE.read_text(), "another match"), ("notes", "line 1"), ('{"format": 1, "circle": []}', "line 1")],
    ids=["another match", "notes", "a game file"],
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


def test_our_engine_plays_the_same_through_its_protocol():
    inside = play_match("alphabeta", "greedy", games=2, nodes=500, seed=1, workers=1)
    command = "program:startup=120," + shlex.join([sys.executable, "-m", "quiltsolve", "patchwork", "engine"])
    outside = play_match(command, "greedy", games=2, nodes=500, seed=1, workers=1)
    assert outside | {"players": 0} == inside | {"players": 0}


@pytest.mark.parametrize(
    ("player", "fault"),
    [
        (program("""while input(): print('{"move": "leather:a1"}', flush=True)"""), "is illegal"),
        (program("input()"), "crash"),
        (program("input(); print('hello')"), "bad answer"),
        (program("import time; time.sleep(60)", "timeout=0.1,startup=0.1,"), "time-out"),
    ],
    ids=["illegal", "crash", "nonsense", "slow"],
)
def test_a_fault_loses_the_game_and_is_reported(player, fault):
    summary = play_match(player, "random", games=2, workers=1)
    assert summary["wins"] == [0, 2] and summary["mean_scores"] is None
    assert [(each["player"], fault in each["fault"]) for each in summary["faults"]] == [(0, True)] * 2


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
