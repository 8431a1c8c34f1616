import signal
import subprocess
import sys
from xml.etree import ElementTree

import pytest

from quiltsolve.quilt.model.goals.achievements import ACHIEVEMENTS
from quiltsolve.quilt.solvers.dfs import solver


def test_impossible_is_an_answer(cli):
    outcome = cli("quilt", "possible", "mind-wrecking-sudoku")
    assert (outcome.code, outcome.err) == (0, "")
    assert outcome.out.startswith("Impossible: mind-wrecking-sudoku\n")
    assert "checkerboard" in outcome.out


def test_possible_shows_the_layout_and_the_order(cli):
    outcome = cli("quilt", "possible", "Mind Wrecking Sudoku", "--corners")
    assert outcome.code == 0
    assert outcome.out.startswith("Possible: mind-wrecking-sudoku\n")
    tiles = {colour + pip for colour in "ABCDEF" for pip in "123456"}
    assert tiles | set(map(str, range(1, 37))) <= set(outcome.out.split())


def test_an_answer_pipes_into_check(cli):
    reading = ["--neighbours", "ALL", "--wrap", "--json"]
    answer = cli("quilt", "possible", "baby-sudoku", *reading, "--seed", 3, "--method", "cpsat")
    outcome = cli("quilt", "check", "-", *reading, stdin=answer.out)
    assert (outcome.code, outcome.json["win"], outcome.json["order"]) == (0, True, answer.json["order"])
    assert "baby-sudoku" in outcome.json["achievements"]
    assert cli("quilt", "check", "-", "--neighbours", "all", stdin=answer.out).code == 1


def test_no_win_exits_1_and_says_why(cli):
    outcome = cli("quilt", "check", "-", "--tiles", "2x2", stdin="A1 B2")
    assert outcome.code == 1
    assert outcome.out.startswith("No win\n")
    assert "lacks A2, B1" in outcome.out


@pytest.mark.parametrize("arguments", [["donut", "--time-limit", "1e-9"], ["sudoku", "--time-limit", "1e-9"]])
def test_unknown_exits_3(cli, arguments):
    outcome = cli("quilt", "possible", *arguments, "--json")
    assert (outcome.code, outcome.json["verdict"], outcome.json["layout"]) == (3, "unknown", None)


def test_ctrl_c_gives_unknown(cli, monkeypatch):
    search = solver.search

    def interrupted(*arguments, effort):
        signal.raise_signal(signal.SIGINT)
        return search(*arguments, effort)

    monkeypatch.setattr(solver, "search", interrupted)
    outcome = cli("quilt", "possible", "sudoku", "--json")
    assert (outcome.code, outcome.json["verdict"]) == (3, "unknown")


@pytest.mark.parametrize(("name", "title"), [("sudoku", "Possible"), ("magic-sudoku", "Impossible")])
def test_svg(cli, tmp_path, name, title):
    assert cli("quilt", "possible", name, "--svg", tmp_path / "quilt.svg").code == 0
    assert ElementTree.parse(tmp_path / "quilt.svg").find("{*}title").text == f"{title}: {name}"
    assert cli("quilt", "possible", name, "--svg", "-").out == (tmp_path / "quilt.svg").read_text()


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("possible doughnut", "did you mean 'donut'"),
        ("possible --shape 7x7", "49 cells"),
        ("possible --neighbours two", "neighbours"),
        ("possible sudoku --time-limit 0", "time limit"),
        ("possible magic-sudoku --svg missing/quilt.svg", "cannot write"),
        ("possible sudoku --svg - --json", "standard output"),
        ("check missing.txt", "cannot read missing.txt"),
        ("check -", "standard input, line 2: '2B' is not a tile"),
    ],
)
def test_bad_input(cli, arguments, words, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert words in cli("quilt", *arguments.split(), stdin="A1\n2B").complaint


def test_help_lists_the_achievements(cli):
    assert set(ACHIEVEMENTS) <= set(cli("quilt", "possible", "--help").out.split())


def test_no_solver_loads_unless_it_runs():
    script = """
import sys
from quiltsolve.cli import run
codes = [run(["quilt", *line.split()]) for line in ["possible -h", "possible sudoku donut", "check -"]]
print(codes, {"ortools", "numba", "numpy"} & set(sys.modules))
"""
    done = subprocess.run([sys.executable, "-c", script], input="A1", capture_output=True, text=True)
    assert done.stdout.endswith("[0, 0, 0] set()\n"), done.stderr
