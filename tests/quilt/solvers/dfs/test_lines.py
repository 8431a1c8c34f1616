"""The searches that go line by line."""

import random

import pytest

from quiltsolve.quilt import READINGS, Rules
from quiltsolve.quilt.model.parse import parse_problem
from quiltsolve.quilt.proof.judge import judge
from quiltsolve.quilt.solvers.dfs import solver
from quiltsolve.quilt.solvers.dfs.search import Search
from quiltsolve.runtime.limit import Limit
from tests.quilt.reference import wins_in

GOALS = ["magic-rows", "magic-columns", "distinct-pips:rows", "distinct-colours:columns", "striped:rows"]


@pytest.mark.parametrize("rules", READINGS, ids=str)
def test_the_pieces_hold_a_quilt_exactly_if_brute_force_finds_one(rules):
    chance, verdicts = random.Random(str(rules)), set()
    for tiles, shape in (("3x2", (2, 3)), ("2x3", (3, 2)), ("2x3", (1, 6))):
        wins = wins_in(parse_problem([], rules, tiles, shape).cells, tiles, rules)
        for size in (0, 1, 1, 2, 2):
            problem = parse_problem(chance.sample(GOALS, size), rules, tiles, shape)
            quilt = solver._piece_by_piece(Search(problem, Limit(), 0), problem, 10**9)
            assert bool(quilt) == any(not judge(problem, win).fault for win in wins), problem
            assert not quilt or not judge(problem, quilt).fault
            verdicts.add(bool(quilt))
    assert verdicts == {True, False} or rules.neighbours == "all"


def test_a_large_sudoku_is_found_among_the_symmetric_ones():
    problem = parse_problem(["sudoku"], Rules(), "10x10")
    assert not judge(problem, solver._symmetric_quilt(problem, Limit(), 0, 10**6)).fault


@pytest.mark.parametrize("side", range(3, 7))
def test_only_eulers_36_officers_cannot_be_lined_up(side):
    problem = parse_problem(["sudoku", "distinct-colours:rows,columns"], Rules(), f"{side}x{side}")
    assert solver._has_no_graeco_latin_square(problem, Limit(), 10**9) == (side == 6)
