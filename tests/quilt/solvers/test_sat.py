"""What only the SAT solver is asked. The tests of conditions and of holes hold it to brute force too."""

import collections
import contextlib
import random
from dataclasses import replace

import pytest

from quiltsolve.quilt import READINGS, Rules, possible
from quiltsolve.quilt.model.board import Board
from quiltsolve.quilt.model.goals.constraints import Stitches
from quiltsolve.quilt.model.parse import parse_problem
from quiltsolve.quilt.proof.checkers.measures import span_of, stitches_in
from quiltsolve.quilt.proof.judge import judge
from quiltsolve.quilt.solvers.dfs import solver as dfs
from quiltsolve.quilt.solvers.sat import solver as sat
from quiltsolve.runtime.limit import Limit, TooHard
from tests.quilt.reference import wins_in_any_shape


@pytest.mark.parametrize(("tiles", "rules"), [("3x2", Rules()), ("2x3", Rules(wrap=True))], ids=str)
def test_it_rules_out_only_the_stitches_that_no_win_has(tiles, rules):
    problem, most, tally = parse_problem([], rules, tiles), {}, collections.Counter()
    for win in wins_in_any_shape(tiles, rules):
        most[span_of(win)] = max(stitches_in(win, problem.tiles, rules), most.get(span_of(win), 0))
    for box in [(2, 3), (3, 2), (3, 3), (2, 4), (4, 3), (1, 6)]:
        for wanted in range(5, 12):
            asked = replace(problem, goals=(Stitches(wanted),), board=Board(*box))
            with contextlib.suppress(TooHard):
                quilt = sat.search(asked, Limit(600), 0, 4)
                assert bool(quilt) == (most.get(box, 0) >= wanted), (box, wanted)
                assert not quilt or stitches_in(quilt, problem.tiles, rules) >= wanted
                tally[bool(quilt)] += 1
    assert tally[True] and tally[False] > 10


def test_it_agrees_with_the_dfs_on_boxes_beyond_the_reach_of_brute_force():
    chance, tally = random.Random(5), collections.Counter()
    more = [
        "magic-columns",
        "magic-columns",
        "donut",
        "symmetric:mirror",
        "symmetric:half-turn",
        "distinct-pips:rows",
    ]
    for _ in range(50):
        tiles, box = chance.choice([("3x4", (3, 5)), ("3x4", (5, 3)), ("4x3", (4, 4)), ("3x3", (3, 6))])
        free = parse_problem(["magic-rows", chance.choice(more)], chance.choice(READINGS), tiles)
        quilt = sat.search(free.on(Board(*box)), Limit(600), 0, 64)
        assert bool(quilt) == bool(dfs.search(free.on(Board(*box)), Limit(600), 0, 4096)), (free, box)
        assert not quilt or (judge(free, quilt).fault is None and span_of(quilt) == box)
        tally[bool(quilt)] += 1
    assert min(tally[True], tally[False]) >= 5


def test_the_most_holes():
    answer = possible(maximise="holes", time_limit=600)
    assert answer.value == answer.bound == 14
