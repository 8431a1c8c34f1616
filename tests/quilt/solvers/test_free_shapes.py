"""Quilts of any shape, against playing out every game."""

import functools
import itertools

import pytest

from quiltsolve.quilt import Rules, check, count, possible
from quiltsolve.quilt.model.parse import parse_problem
from quiltsolve.quilt.model.readings import READINGS
from quiltsolve.quilt.model.tiles import parse_tile_set
from quiltsolve.quilt.proof.judge import earned
from quiltsolve.quilt.solvers import shapes
from quiltsolve.quilt.solvers.portfolio import settle
from quiltsolve.runtime.limit import Limit
from tests.quilt.reference import pip_grid, wins_in_any_shape

GOALS = ["rectangle", "magic-rows", "magic-columns", "magic-rectangle", "candy-striped", "donut"]
COMBINATIONS = [names for size in range(3) for names in itertools.combinations(GOALS, size)]


@functools.cache
def every_win(tiles, rules):
    """The pip grid and the achievements of each win."""
    tile_set = parse_tile_set(tiles)
    return {
        (pip_grid(win), frozenset(earned(win, tile_set, rules))) for win in wins_in_any_shape(tiles, rules)
    }


def is_wide(grid):
    return any(row for row, _, _ in grid) and any(column for _, column, _ in grid)


SETTINGS = [(tiles, rules) for tiles in ("1x1", "2x2", "1x3") for rules in READINGS[::3]]
SETTINGS += [(tiles, rules) for tiles in ("3x2", "2x3") for rules in READINGS if not rules.corners]
SETTINGS += [("2x3", Rules(neighbours=neighbours, wrap=True, corners=True)) for neighbours in ("one", "all")]


@pytest.mark.parametrize(("tiles", "rules"), SETTINGS, ids=str)
def test_verdicts_strips_and_counts(tiles, rules):
    for number, names in enumerate(COMBINATIONS):
        wins = {grid for grid, got in every_win(tiles, rules) if got >= set(names)}
        for method in ("auto", "dfs", "cpsat")[: 3 if number % 7 == 2 else 2]:
            finding = settle(parse_problem(names, rules, tiles, None), method, Limit(600), 0)
            assert (bool(finding.quilt), finding.unsettled) == (bool(wins), None), (names, method)
            assert bool(finding.wide) == (bool(wins) and not any(map(is_wide, wins)))
            assert not wins or pip_grid(finding.quilt) in wins
        assert count(names, rules=rules, tiles=tiles).pip_grids == len(wins), names


@pytest.mark.parametrize("corners", [False, True])
def test_the_boxes_hold_every_ring_with_tails(corners):
    """A ring of 8 with 2 more tiles in a straight, bent or diagonal tail."""
    question = parse_problem(["donut"], Rules(corners=corners), "5x2", None)
    expected = {(3, 4), (4, 3), (3, 5), (5, 3), (4, 4)} | ({(4, 5), (5, 4), (5, 5)} if corners else set())
    assert {box.board for box in shapes.boxes(question)} == expected


@pytest.mark.parametrize("method", ["dfs", "cpsat"])
@pytest.mark.parametrize(
    ("names", "tiles", "verdict"),
    [
        (["donut"], "4x2", "possible"),
        (["donut"], "3x3", "impossible"),  # a ring takes 4 odd and 4 even tiles, and the set has 3 even
        (["ghost"], "5x2", "impossible"),
        (["ghost"], "7x2", "possible"),
    ],
)
def test_holes_in_small_sets(names, tiles, verdict, method):
    finding = settle(parse_problem(names, Rules(), tiles, None), method, Limit(600), 0)
    assert (finding.unsettled, bool(finding.quilt)) == (None, verdict == "possible")


def test_search_bears_out_the_arguments_about_holes():
    for names, tiles, rules in (
        (["ghost"], "6x2", Rules()),
        (["donut"], "3x3", Rules(neighbours="all", corners=True)),
    ):
        assert possible(names, tiles=tiles, rules=rules, confirm=True).confirmed_by == "dfs"


@pytest.mark.parametrize("tiles", ["nestortiles", "piecepack"])
@pytest.mark.parametrize("name", [[], *GOALS, "ghost"], ids=str)
def test_layouts_are_compact(name, tiles):
    answer = possible(name, tiles=tiles)
    assert max(answer.layout.shape) < 2 * min(answer.layout.shape) and answer.without_strips is None
    assert not name or name in check(answer.layout, tiles=tiles).achievements


def test_a_strip_comes_with_the_answer_for_wider_quilts():
    answer = possible("rectangle", rules=Rules(neighbours="all"))
    assert answer.layout.shape == (1, 60) and "Only a strip" in answer.reason
    assert answer.without_strips.verdict == "impossible" and "at least two rows" in str(answer)


def test_a_large_set_is_never_impossible_just_because_the_boards_tried_were(monkeypatch):
    monkeypatch.setattr(shapes, "MAX_EXHAUSTIVE_TILES", 8)
    answer = possible("donut", tiles="3x3")
    assert answer.verdict == "unknown" and "Ruled out so far" in answer.reason
