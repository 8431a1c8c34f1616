"""A results file takes more games only from the players who began it, and is never harmed."""

import json
import os
import resource
import shutil
import signal
import subprocess
import sys
import threading
from pathlib import Path

import pytest

from quiltsolve import InputError
from quiltsolve.patchwork import Game, match, read_results, tournament
from quiltsolve.patchwork.engine.evaluation import weights
from quiltsolve.patchwork.lab.arena.results import is_results_file
from quiltsolve.patchwork.lab.players import fingerprint
from tests.patchwork.lab.helpers import FIRST_MOVE, python

SAMPLES = Path(__file__).parents[3] / "samples"
MATCH = SAMPLES / "patchwork/match_v1.jsonl"


@pytest.fixture
def out(tmp_path):
    return tmp_path / "out"


def check_needs_the_users_word(play, out, cause):
    before = out.read_bytes()
    for games in (2, 6):
        with pytest.raises(InputError, match=f"{cause}.*--same-players"):
            play(games=games)
    assert out.read_bytes() == before
    play(games=6, same_players=True)
    assert len(read_results(out)) == 6 and out.read_bytes().startswith(before)


@pytest.mark.parametrize("run", [match, tournament])
def test_a_function_whose_values_have_changed(run, out):
    table = {"choice": [0]}

    def play(**options):
        run(lambda game: game.legal_moves()[table["choice"][0]], "random", workers=0, out=out, **options)

    play(games=2), play(games=4)
    table["choice"][0] = -1
    check_needs_the_users_word(play, out, "changed")


def test_a_function_that_cannot_be_checked(out):
    lock = threading.Lock()

    def play(**options):
        match(lambda game: lock and game.legal_moves()[0], "random", workers=0, out=out, **options)

    play(games=2)
    check_needs_the_users_word(play, out, "no telling")


def test_a_program_whose_script_has_changed(out, tmp_path):
    def play(**options):
        match(f"program:position=yes,{python(tmp_path / 'bot.py')}", "random", workers=0, out=out, **options)

    (tmp_path / "bot.py").write_text(FIRST_MOVE)
    play(games=2), play(games=4)
    (tmp_path / "bot.py").write_text(FIRST_MOVE.replace("[0]", "[-1]"))
    check_needs_the_users_word(play, out, "changed")


@pytest.mark.parametrize("name", ["alphabeta:nodes=5", "beginner"])
def test_a_search_whose_source_has_changed(out, monkeypatch, name):
    def play(**options):
        match(name, "random", workers=0, out=out, **options)

    play(games=2), play(games=4)
    monkeypatch.setattr(fingerprint, "of_engine", lambda: "another")
    check_needs_the_users_word(play, out, "the engine of")


def test_the_engines_fingerprint_follows_its_source(tmp_path, monkeypatch):
    copy = Path(shutil.copytree(fingerprint._PATCHWORK / "engine", tmp_path / "engine"))
    monkeypatch.setattr(fingerprint, "_PATCHWORK", tmp_path)
    before = fingerprint.of_engine.__wrapped__()
    (copy / "search" / "alphabeta.py").write_text("changed")
    assert fingerprint.of_engine.__wrapped__() != before


def test_a_worker_with_another_engine_is_refused(monkeypatch):
    monkeypatch.setattr(fingerprint, "of_engine", lambda: "another")
    with pytest.raises(InputError, match="a worker has another version"):
        match("beginner", "random", games=2, workers=1)


def test_other_settings_are_never_the_same_player(out, cli):
    arguments = ["patchwork", "match", "alphabeta", "random", "--games", 2, "--workers", 0, "--out", out]
    assert cli(*arguments, "--nodes", 5).code == 0
    assert "nodes=5" in cli(*arguments, "--nodes", 6, "--same-players").complaint


def test_the_players_without_a_fingerprint_play_as_they_always_did():
    played = match("greedy", "random", games=2, seed=1, workers=0).results
    assert [each.game.moves for each in played] == [each.game.moves for each in read_results(MATCH)]


@pytest.mark.parametrize("newline", ["\n", "\r", "\r\n"])
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be"])
def test_results_that_were_saved_again_open_and_resume(out, encoding, newline):
    out.write_text(MATCH.read_text().rstrip(), encoding, newline=newline)
    assert is_results_file(out) and read_results(out) == read_results(MATCH)
    resumed = match("greedy", "random", games=4, workers=0, out=out)
    assert (
        read_results(out) == resumed.results == match("greedy", "random", games=4, seed=1, workers=0).results
    )


def test_notes_among_the_results_are_kept(out):
    out.write_text(f"# Monday\n{MATCH.read_text()}// so far\n")
    assert match("greedy", "random", games=4, workers=0, out=out).results == read_results(out)
    assert is_results_file(out) and "# Monday" in out.read_text() and "// so far" in out.read_text()


def test_a_file_of_over_a_megabyte_is_read_whole(out):
    out.write_text(400 * MATCH.read_text().splitlines(True)[0] + 400 * MATCH.read_text(), "utf-16")
    assert read_results(out) == read_results(MATCH)


def test_a_sample_of_the_third_format_opens():
    assert [each.replaced_moves for each in read_results(SAMPLES / "patchwork/match_v3.jsonl")] == [
        (0, 19),
        (0, 22),
    ]


def test_a_full_disk_names_the_file_and_loses_no_game(out):
    def fill_up():
        signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
        resource.setrlimit(resource.RLIMIT_FSIZE, (5000, 5000))

    command = [sys.executable, "-B", "-m", "quiltsolve", "patchwork", "match", "random", "random"]
    options = {"preexec_fn": fill_up, "capture_output": True, "text": True}
    done = subprocess.run([*command, "--workers", "0", "--out", out], **options)
    assert (done.returncode, done.stderr) == (2, f"error: cannot write {out}: File too large\n")
    kept = read_results(out)
    assert kept and match("random", "random", games=10, workers=0, out=out).results[: len(kept)] == kept


def test_no_output_takes_the_place_of_an_input_or_of_another(tmp_path, cli, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Game.new(1).save("start.json")
    shutil.copy(weights.SHIPPED, "my weights.npz")
    Path("bot.py").write_text(FIRST_MOVE)
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    for arguments in (
        ["random", "--from", "start.json", "--svg", "./start.json"],
        ["mcts:weights=my weights.npz,nodes=1", "--svg", "my weights.npz"],
        [f"program:{python('bot.py')}", "--svg", "bot.py"],
        ["python:bot.py:choose", "--out", "bot.py"],
        ["random", "--out", "new", "--svg", "new"],
    ):
        assert "write" in cli("patchwork", "tournament", "random", *arguments).complaint
    assert "no folder" in cli("patchwork", "tournament", "random", "random", "--svg", "no/x").complaint
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before


def test_a_file_of_another_kind_is_named(out):
    out.write_text(json.dumps(Game.new(1).to_dict()))
    with pytest.raises(InputError, match="holds a Patchwork game"):
        read_results(out)
    with pytest.raises(InputError, match="ordinary file"):
        match("random", "random", out=os.devnull)
