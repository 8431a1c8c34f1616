"""The arguments, the DFS and both CP-SAT routes, against trying every layout with the plain checker."""

import collections
import functools
import itertools
import random

import pytest
from pysat.formula import CNF
from pysat.solvers import Solver

from quiltsolve.quilt.ask.answers.answering import answer_to
from quiltsolve.quilt.model.goals.achievements import ACHIEVEMENTS
from quiltsolve.quilt.model.parse import parse_problem
from quiltsolve.quilt.model.readings import READINGS
from quiltsolve.quilt.model.tiles import Tile, parse_tile
from quiltsolve.quilt.proof import arguments, outlines
from quiltsolve.quilt.proof.checkers.layout_checker import examine
from quiltsolve.quilt.proof.dimacs import to_dimacs
from quiltsolve.quilt.proof.judge import earned, judge
from quiltsolve.quilt.solvers.cpsat import model as cpsat_model
from quiltsolve.quilt.solvers.cpsat import solver as cpsat
from quiltsolve.quilt.solvers.portfolio import settle
from quiltsolve.quilt.solvers.presolve import refute_board
from quiltsolve.runtime.limit import Limit

ANY_SIZE = ["rectangle", "magic-rows", "magic-columns", "magic-rectangle", "candy-striped"]
SQUARES = [name for name, goal in ACHIEVEMENTS.items() if goal.square]
ARGUMENTS = [
    arguments.no_stitch,
    outlines.unshared_total,
    arguments.uneven_stripes,
    outlines.crowded_block,
    outlines.parity,
    arguments.closed_tour,
]


@functools.cache
def earnable(tiles, board, rules):
    """Each set of achievements that some win earns. Colours are named in the order of their first use."""
    cells, found = board.cells(), set()

    def extend(quilt, used_colours):
        if len(quilt) == len(cells):
            if examine(quilt, tiles, rules).fault is None:
                found.add(frozenset(earned(quilt, tiles, rules)))
            return
        for colour, pip in itertools.product(range(min(used_colours + 1, tiles.colours)), tiles.pips):
            if Tile(colour, pip) not in quilt.values():
                extend({**quilt, cells[len(quilt)]: Tile(colour, pip)}, max(used_colours, colour + 1))

    extend({}, 0)
    return found


def is_possible(question):
    wanted = {goal.name for goal in question.achievements}
    return any(wanted <= names for names in earnable(question.tiles, question.board, question.rules))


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


@pytest.mark.parametrize("method", ["auto", "dfs", "cpsat"])
def test_verdicts(method):
    verdicts = set()
    for names, rules, tiles, shape in CASES:
        expected = "possible" if is_possible(parse_problem(names, rules, tiles, shape)) else "impossible"
        answer = answer_to(parse_problem(names, rules, tiles, shape), method, Limit(600), 0)
        assert answer.verdict == expected, (names, rules, tiles, shape)
        verdicts.add(expected)
    assert verdicts == {"possible", "impossible"}


@pytest.mark.parametrize("argument", ARGUMENTS)
def test_an_argument_rules_out_only_the_impossible(argument):
    refuted = [question for case in CASES if argument(question := parse_problem(*case))]
    assert refuted
    assert [question for question in refuted if is_possible(question)] == []


@pytest.mark.parametrize("boolean_tiles", [150, 0])
def test_the_joint_model(boolean_tiles, monkeypatch):
    monkeypatch.setattr(cpsat_model, "_MAX_TILE_BOOLEANS", boolean_tiles)
    for case in CASES:
        question = parse_problem(*case)
        quilt = cpsat.search_jointly(question, Limit(600), seed=0)
        assert (quilt is not None) == is_possible(question), case
        assert quilt is None or judge(question, quilt).fault is None


def test_the_methods_agree_beyond_the_reach_of_brute_force():
    chance, tally = random.Random(11), collections.Counter()
    for _ in range(200):
        colours, pips = chance.randint(2, 4), chance.randint(2, 4)
        rows = chance.choice([rows for rows in range(1, 21) if colours * pips % rows == 0])
        names = chance.sample(ANY_SIZE, chance.randint(1, 2))
        question = parse_problem(
            names, chance.choice(READINGS), f"{colours}x{pips}", (rows, colours * pips // rows)
        )
        found = [bool(settle(question, method, Limit(600), 0).quilt) for method in ("dfs", "cpsat")]
        refuted = bool(refute_board(question))
        assert found[0] == found[1] and not (refuted and found[0]), question
        tally[refuted, found[0]] += 1
    assert len(tally) == 3 and min(tally.values()) >= 3


def test_the_formula_is_satisfiable_exactly_when_the_question_is_possible():
    for case in CASES[::2]:
        question = parse_problem(*case)
        text = to_dimacs(question)
        with Solver(bootstrap_with=CNF(from_string=text)) as solver:
            assert solver.solve() == is_possible(question), case
            true = set(solver.get_model() or ())
        marks = [line.split()[2:] for line in text.splitlines() if line.startswith("c tile ")]
        quilt = {
            (int(r), int(c)): parse_tile(name) for variable, r, c, name in marks if int(variable) in true
        }
        assert not true or judge(question, quilt).fault is None
