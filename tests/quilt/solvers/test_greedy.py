"""Greedy growth: whatever it finds passes the checker, and it finds what sprawls."""

import contextlib
import itertools
import random

import pytest

from quiltsolve.quilt import READINGS, Rules, check, possible
from quiltsolve.quilt.model.parse import parse_problem
from quiltsolve.quilt.proof.judge import judge
from quiltsolve.quilt.solvers.greedy import solver as greedy
from quiltsolve.runtime.limit import Limit, TooHard
from tests.quilt.reference import wins_in_any_shape

GOALS = ["distinct-pips:rows,columns", "distinct-colours:columns", "striped:rows", "striped:columns"]
GOALS += ["colours-apart", "symmetric:mirror", "symmetric:half-turn", "holes:2"]


@pytest.mark.parametrize("rules", [Rules(), Rules(neighbours="all")], ids=str)
def test_on_a_small_set_it_finds_a_quilt_exactly_if_brute_force_does(rules):
    for goals in itertools.combinations(GOALS[:5], 2):
        problem, quilt = parse_problem(goals, rules, "3x2"), None
        with contextlib.suppress(TooHard):
            quilt = greedy.search(problem, Limit(), 0, 0.05)
        wins = (win for win in wins_in_any_shape("3x2", rules) if not judge(problem, win).fault)
        assert quilt in wins if quilt else next(wins, None) is None, goals


def test_whatever_it_finds_meets_the_goals():
    chance, found = random.Random(1), 0
    for seed in range(60):
        goals, tiles = chance.sample(GOALS, 2), f"{chance.randint(5, 7)}x{chance.randint(4, 6)}"
        if greedy.suits(problem := parse_problem(goals, chance.choice(READINGS), tiles)):
            with contextlib.suppress(TooHard):
                assert not judge(problem, greedy.search(problem, Limit(), seed, 0.05)).fault, problem
                found += 1
    assert found > 25


def test_stripes_both_ways_are_possible():
    answer = possible("striped:rows,columns", time_limit=600)
    assert answer.method == "greedy" and "candy-striped" in check(answer.layout).achievements
