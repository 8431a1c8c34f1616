import json
import shutil
import signal
import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

import pytest

from quiltsolve.patchwork import Game
from tests.patchwork.reference import cases

SAMPLE = Path(__file__).parents[1] / "samples" / "patchwork/game_v1.json"


@pytest.fixture
def path(tmp_path):
    return Path(shutil.copy(SAMPLE, tmp_path))


def test_new_move_and_undo(cli, tmp_path):
    path = tmp_path / "game.json"
    path.write_text(cli("patchwork", "new", "--seed", 1, "--edition", "OLDER").out)
    assert "space 2, buttons 7" in cli("patchwork", "move", path, "advance", "advance").out
    assert cli("patchwork", "undo", path, "--json").json["moves"] == ["advance"]
    assert (Game.load(path).moves, Game.load(path).edition) == (["advance"], "older")


def test_a_typed_circle_and_a_game_through_a_pipe(cli):
    circle = Game.new(2).circle
    made = cli("patchwork", "new", "--circle", ", ".join(map(str, circle))).out
    moved = cli("patchwork", "move", "-", "advance", stdin=made).json
    assert (moved["circle"], moved["moves"]) == (circle, ["advance"])


def test_a_picture_never_replaces_its_game(cli, path):
    assert "over the input" in cli("patchwork", "show", path, "--svg", path).complaint
    assert path.read_bytes() == SAMPLE.read_bytes()


def test_an_illegal_move_leaves_the_file_as_it_was(cli, path):
    assert (
        "move 11, 'leather:a9', is illegal"
        in cli("patchwork", "move", path, "advance", "leather:a9").complaint
    )
    assert path.read_bytes() == SAMPLE.read_bytes()


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["show", "missing.json"], "cannot read missing.json"),
        (["show", SAMPLE, "--svg", "no/such/folder.svg"], "cannot write"),
        (["best", SAMPLE, "--time", "soon"], "--time"),
        (["best", SAMPLE, "--tme", "1"], "--time"),
        (["perft", SAMPLE, "9999"], "depth"),
        (["new", "--circle", "1,2,x"], "'x'"),
        (["bset"], "best"),
        (["train", "unwritten.npz", "--rounds", "-1"], "rounds"),
    ],
)
def test_bad_input_gets_one_line(cli, arguments, cause):
    assert cause in cli("patchwork", *arguments).complaint


def test_show_patches_and_perft(cli, tmp_path):
    tie = json.dumps(cases("games")[2]["game"])
    assert "Player 0 wins, 25 to 25, by finishing first" in cli("patchwork", "show", "-", stdin=tie).out
    assert cli("patchwork", "show", "-", "--json", "--svg", tmp_path / "f.svg", stdin=tie).json["winner"] == 0
    assert ElementTree.parse(tmp_path / "f.svg").getroot().tag.endswith("svg")
    assert (
        cli("patchwork", "patches").out.count("Patch ")
        == len(cli("patchwork", "patches", "--json").json)
        == 33
    )
    assert cli("patchwork", "perft", "-", 2, stdin=json.dumps(cases("perft")[0]["game"])).out == "368117\n"


def test_best_draws_the_move_on_the_quilt(cli):
    case = cases("endings")[1]
    shown = cli("patchwork", "best", "-", "--top", 2, stdin=json.dumps(case["game"])).out
    assert case["best_moves"][0] in shown.splitlines()[0] and "Margin -16, a proven loss" in shown
    assert shown.count("[*]") == 1 + 6 and "\nLine:" in shown and "\nOr " in shown


def test_the_engine_answers_every_line_and_goes_on(cli):
    game = Game.load(SAMPLE)
    good = json.dumps({"game": game.to_dict(), "nodes": 1000, "search": "mcts"})
    lines = [good, "{", "", json.dumps({"game": {}}), "x" * 3_000_000, good.replace("nodes", "node"), good]
    answers = [
        json.loads(line) for line in cli("patchwork", "engine", stdin="\n".join(lines)).out.splitlines()
    ]
    assert ["error" in answer for answer in answers] == [False, True, True, True, True, False]
    assert answers[0]["move"] in game.legal_moves()
    assert {"move", "margin", "win_chance", "exact", "line", "nodes", "seconds"} <= set(answers[0])


def test_ctrl_c_gives_the_best_move_so_far(cli):
    cli("patchwork", "best", SAMPLE, "--nodes", 1)  # so that the other process loads the cache
    script = (
        "import os, signal, sys, threading\n"
        "from quiltsolve.cli import run\n"
        f"run(['patchwork', 'best', {str(SAMPLE)!r}, '--nodes', '1', '--json'])\n"
        f"threading.Timer(0.5, os.kill, (os.getpid(), {signal.SIGINT:d})).start()\n"
        f"sys.exit(run(['patchwork', 'best', {str(SAMPLE)!r}, '--time', '10000', '--json']))"
    )
    done = subprocess.run(
        [sys.executable, "-c", script], capture_output=True, text=True, timeout=120, check=True
    )
    assert json.loads(done.stdout.splitlines()[1])["nodes"] > 100 and done.stderr == ""


def test_help_loads_no_solver():
    script = "import sys; from quiltsolve.cli import run; run(['patchwork', '--help']); print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout
    assert "best" in loaded and not {"numba", "numpy", "ortools"} & set(loaded.split())


def test_best_judges_named_moves_at_any_point(cli):
    earlier = Game.load(SAMPLE).at(1)
    last = earlier.legal_moves()[-1]
    arguments = ("patchwork", "best", SAMPLE, "--at", 1, "--nodes", 1000, "--move", "pass", "--move", last)
    found = cli(*arguments, "--json").json
    assert {found["move"], found["alternatives"][0]["move"]} == {"advance", last}
    assert found["proven"] is None and 2 <= len(found["why"]) <= 3
    assert " ".join(found["why"]) in " ".join(cli(*arguments).out.split())
    assert cli("patchwork", "show", SAMPLE, "--at", 1).out == f"{earlier}\n"
    assert "from 0 to 9" in cli("patchwork", "race", SAMPLE, "--at", 10).complaint
    quilt = cli("patchwork", "pack", 1, "--on", SAMPLE, "--at", 0, "--count", "--json").json
    assert quilt["count"] == 2 * 8 * 9


def test_a_game_of_a_match_can_be_opened(cli):
    results = SAMPLE.with_name("match_v1.jsonl")
    assert cli("patchwork", "show", results, "--number", 1, "--json").json["scores"] == [-9, 22]
    assert cli("patchwork", "best", results, "--number", 0, "--at", 5, "--nodes", 1).code == 0
    assert "--number" in cli("patchwork", "review", results).complaint
    assert "--number" in cli("patchwork", "pack", 1, "--on", results).complaint
    assert "no game 7" in cli("patchwork", "race", results, "--number", 7).complaint


def test_spoken_moves_are_saved_in_the_notation(cli):
    game = json.dumps(Game.new(seed=1).to_dict())
    moves = cli("patchwork", "move", "-", "pass", "a1 a2 a3 a4 b3", "first", stdin=game).json["moves"]
    assert moves[:2] == ["advance", "15:a1,a2,a3,b3,a4"] and moves[2].startswith("22:")


def test_ambiguous_words_get_the_candidates_drawn(cli):
    circle = "3 5 " + " ".join(str(patch) for patch in range(33, 0, -1) if patch not in (3, 5))
    game = cli("patchwork", "new", "--circle", circle).out
    for refused in (
        cli("patchwork", "move", "-", "2/2/0", stdin=game),
        cli("patchwork", "best", "-", "--move", "2/2/0", stdin=game),
        cli("patchwork", "new", "--circle", "2/2/0 2/2/0" + circle[3:]),
    ):
        assert (refused.code, refused.out) == (2, "")
        assert "Patch 3 " in refused.err and "Patch 5\n" in refused.err and "######" in refused.err
        assert refused.err.splitlines()[-1].startswith("error: ")
