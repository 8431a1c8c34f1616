"""Counting by pieces and symmetry classes, against brute force and against the listing."""

import json
import random
import threading
from pathlib import Path

import pytest
from distributed import LocalCluster

from quiltsolve import InputError
from quiltsolve.quilt import READINGS, Rules, count, solutions
from quiltsolve.quilt.ask.listing import count as counting
from quiltsolve.quilt.model.board import Board
from quiltsolve.quilt.solvers import counting as dfs
from tests.quilt.reference import pip_grid, wins_in, wins_in_any_shape

SAMPLE = Path(__file__).parents[3] / "samples" / "quilt/count_v1.json"


@pytest.fixture
def in_pieces(monkeypatch):
    monkeypatch.setattr(dfs, "_NODES_AT_ONCE", 1)


def symmetry_class(grid):
    images = []
    for turn in range(8):
        grid = [(c, r, pip) if turn % 2 else (-r, c, pip) for r, c, pip in grid]
        top, left = (min(cell[axis] for cell in grid) for axis in (0, 1))
        images.append(tuple(sorted((r - top, c - left, pip) for r, c, pip in grid)))
    return min(images)


def agrees(wins, **asked):
    grids = set(map(pip_grid, wins))
    found = [count(**asked, up_to_symmetry=each, workers=0).pip_grids for each in (False, True)]
    return found == [len(grids), len(set(map(symmetry_class, grids)))]


@pytest.mark.parametrize("rules", READINGS, ids=str)
def test_small_sets_against_brute_force(rules, in_pieces):
    for tiles in ("3x2", "2x3"):
        assert agrees(wins_in(Board(2, 3).cells(), tiles, rules), rules=rules, tiles=tiles, shape="2x3")
        assert rules.corners or agrees(wins_in_any_shape(tiles, rules), rules=rules, tiles=tiles)


def test_larger_questions_against_the_listing(in_pieces):
    chance, counts = random.Random(3), []
    goals = ["magic-rows", "magic-rectangle", "candy-striped", "colours-apart", "symmetric:mirror", "donut"]
    goals += ["distinct-pips:rows,columns", "distinct-colours:rows,columns", "striped:rows,columns"]
    settings = [("3x3", {"shape": "3x3"}), ("4x2", {"within": "3x4"}), ("3x4", {"shape": "3x4"})]
    settings += [
        ("4x2", {"pattern": ". ? ? . / ? ? ? ? / . ? ? ."}),
        ("3x3", {"pattern": "? ? ? / ? 2 ? / A? ? ?"}),
    ]
    for number in range(50):
        tiles, outline = settings[number % len(settings)]
        names = chance.sample(goals, 1 if tiles == "3x4" else chance.randint(0, 1))
        asked = {"tiles": tiles, "rules": chance.choice(READINGS), "up_to_symmetry": number % 2, **outline}
        if (found := count(names, **asked, workers=0).pip_grids) < 400:
            assert found == len(list(solutions(names, **asked))), (names, asked)
            counts.append(found)
    assert sum(map(bool, counts)) > 10


def test_the_sudokus(in_pieces, cli):
    assert count("sudoku", workers=0).pip_grids == 136
    assert cli("quilt", "count", "sudoku", "--up-to-symmetry", "--workers", 0, "--json").json == {
        "pip_grids": 19
    }


@pytest.mark.parametrize(
    ("goals", "asked"),
    [
        (["sudoku"], {"tiles": "4x4"}),
        (["sudoku"], {"tiles": "4x4", "rules": Rules(corners=True)}),
        (["sudoku", "distinct-pips:boxes"], {"tiles": "4x4", "rules": Rules(corners=True)}),
        (["magic-sudoku"], {"rules": Rules(corners=True)}),
        (["baby-sudoku"], {"rules": Rules(corners=True), "pattern": "2 ? ? ? 4" + " / ? ? ? ? ?" * 4}),
    ],
)
def test_counting_pip_by_pip_agrees_with_colouring_each_grid(goals, asked, in_pieces, monkeypatch):
    def both_counts():
        kinds = [False] if "pattern" in asked else [False, True]
        return [count(goals, **asked, up_to_symmetry=each, workers=0).pip_grids for each in kinds]

    with monkeypatch.context() as patch:
        patch.setattr(dfs, "is_plain_sudoku", lambda board: False)
        expected = both_counts()
    monkeypatch.setattr(dfs.Search, "restart_from", only_for_starts(dfs.Search.restart_from))
    assert both_counts() == expected and all(expected)


def only_for_starts(restart_from):
    def checked(search, values, *more):
        assert not values, "the DFS was given a piece"
        return restart_from(search, values, *more)

    return checked


def test_a_stopped_count_says_at_least_and_goes_on(in_pieces, tmp_path):
    stop, reports = threading.Event(), []
    asked = {"checkpoint": tmp_path / "count.json", "workers": 0}
    first = count("sudoku", **asked, stop=stop, report=lambda now: now.pieces_done == 5 and stop.set())
    assert first.pip_grids is None and 0 < first.at_least < 136 and f"at least {first.at_least}" in str(first)
    assert count("sudoku", **asked, report=reports.append).pip_grids == 136
    assert [each.pieces_done for each in reports] == list(range(6, first.pieces + 1))
    assert [each.at_least for each in reports] == sorted(each.at_least for each in reports)


def test_a_saved_checkpoint_is_used_only_for_its_own_question(in_pieces, tmp_path):
    (path := tmp_path / "count.json").write_text(SAMPLE.read_text())
    for text, rules in ((SAMPLE.read_text(), Rules(wrap=True)), (json.dumps({"mine": 1}), Rules())):
        (other := tmp_path / "other.json").write_text(text)
        with pytest.raises(InputError, match="checkpoint"):
            count("sudoku", rules=rules, checkpoint=other)
        assert other.read_text() == text
    reports = []
    found = count("sudoku", checkpoint=path, workers=0, report=reports.append)
    assert found.pip_grids == 136 and len(reports) == found.pieces - 5


def test_pieces_run_on_a_cluster(in_pieces, monkeypatch):
    monkeypatch.setattr(counting, "_SECONDS_ALONE", 0)
    with LocalCluster(n_workers=1, threads_per_worker=1, host="127.0.0.1", dashboard_address=None) as cluster:
        assert count("sudoku", scheduler=cluster.scheduler_address, time_limit=600).pip_grids == 136
