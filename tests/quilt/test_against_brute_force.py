"""The arguments and both CP-SAT routes, against trying every layout with the plain checker."""

import functools
import itertools
import random

import pytest

from quiltsolve.quilt import Rules, possible
from quiltsolve.quilt.achievements import ACHIEVEMENTS
from quiltsolve.quilt.checker import examine
from quiltsolve.quilt.question import pose
from quiltsolve.quilt.search import arguments, cpsat, cpsat_model
from quiltsolve.quilt.search.budget import Budget
from quiltsolve.quilt.tiles import Tile

READINGS = [
    Rules(neighbours=neighbours, wrap=wrap, corners=corners)
    for neighbours, wrap, corners in itertools.product(["one", "all"], [False, True], [False, True])
]
ANY_SIZE = ["rectangle", "magic-rows", "magic-columns", "magic-rectangle", "candy-striped"]
SQUARES = [name for name, goal in ACHIEVEMENTS.items() if goal.square]
ARGUMENTS = [
    arguments.no_stitch,
    arguments.uneven_totals,
    arguments.uneven_stripes,
    arguments.crowded_block,
    arguments.parity,
    arguments.closed_tour,
]


@functools.cache
def earnable(tiles, board, rules):
    """Each set of achievements that some win earns. Colours are named in the order of their first use."""
    cells, found = board.cells(), set()

    def extend(quilt, used_colours):
        if len(quilt) == len(cells):
            findings = examine(quilt, tiles, rules, any_square=tiles.side is not None)
            if findings.fault is None:
                found.add(frozenset(findings.achievements))
            return
        for colour, pip in itertools.product(range(min(used_colours + 1, tiles.colours)), tiles.pips):
            if Tile(colour, pip) not in quilt.values():
                extend({**quilt, cells[len(quilt)]: Tile(colour, pip)}, max(used_colours, colour + 1))

    extend({}, 0)
    return found


def is_possible(question):
    wanted = {goal.name for goal in question.achievements}
    return any(wanted <= earned for earned in earnable(question.tiles, question.board, question.rules))


def small_questions():
    """Every reading and shape of the sets up to 6 tiles and a few larger ones, with random achievements."""
    chance = random.Random(7)
    settings = [
        (f"{colours}x{pips}", (rows, colours * pips // rows), rules)
        for colours, pips in [(1, 1), (1, 2), (2, 1), (2, 2), (2, 3), (3, 2)]
        for rows in range(1, 7)
        if colours * pips % rows == 0
        for rules in READINGS
    ]
    settings += [("4x2", shape, rules) for shape in [(2, 4), (4, 2)] for rules in READINGS[::3]]
    settings += [("2x4", (2, 4), rules) for rules in READINGS[::2]] + [("2x4", (4, 2), READINGS[1])]
    settings += [("3x3", (3, 3), rules) for rules in READINGS[:3]]
    for tiles, shape, rules in settings:
        square = tiles == f"{shape[0]}x{shape[1]}" and shape[0] == shape[1]
        for count in (0, 1, 2) if shape[0] * shape[1] <= 6 else (0, 1, 1, 1, 1, 1, 2, 2, 2):
            yield chance.sample(ANY_SIZE + SQUARES * square, count), rules, tiles, shape


CASES = list(small_questions())


@pytest.mark.parametrize("method", ["auto", "cpsat"])
def test_verdicts(method):
    verdicts = set()
    for names, rules, tiles, shape in CASES:
        expected = "possible" if is_possible(pose(names, rules, tiles, shape)) else "impossible"
        answer = possible(names, rules=rules, tiles=tiles, shape=shape, method=method)
        assert answer.verdict == expected, (names, rules, tiles, shape)
        verdicts.add(expected)
    assert verdicts == {"possible", "impossible"}


@pytest.mark.parametrize("argument", ARGUMENTS)
def test_an_argument_rules_out_only_the_impossible(argument):
    refuted = [question for case in CASES if argument(question := pose(*case))]
    assert refuted
    assert [question for question in refuted if is_possible(question)] == []


@pytest.mark.parametrize("boolean_tiles", [150, 0])
def test_the_joint_model(boolean_tiles, monkeypatch):
    monkeypatch.setattr(cpsat_model, "_MAX_TILE_BOOLEANS", boolean_tiles)
    for case in CASES:
        question = pose(*case)
        quilt = cpsat.search_jointly(question, Budget(600), seed=0)
        assert (quilt is not None) == is_possible(question), case
        if quilt:
            found = examine(quilt, question.tiles, question.rules, any_square=True)
            assert found.fault is None
            assert set(case[0]) <= set(found.achievements)


def test_arguments_agree_with_the_search_beyond_the_reach_of_brute_force():
    chance, refuted = random.Random(11), 0
    for _ in range(250):
        colours, pips = chance.randint(2, 4), chance.randint(2, 5)
        rows = chance.choice([rows for rows in range(1, 21) if colours * pips % rows == 0])
        names = chance.sample(ANY_SIZE, chance.randint(1, 2))
        question = pose(names, chance.choice(READINGS), f"{colours}x{pips}", (rows, colours * pips // rows))
        if arguments.refute(question):
            refuted += 1
            assert cpsat.search(question, Budget(600), seed=0) is None, question
    assert refuted > 50
