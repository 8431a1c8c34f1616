"""The cases, arguments and formulas of `check.py`, against trying every layout."""

import collections
import functools
import itertools
import json
import random

import pytest
from pysat.solvers import Solver

from quiltsolve import InputError
from quiltsolve.proofs.proving import argument_for
from quiltsolve.quilt import READINGS, Deal, Rules
from quiltsolve.quilt.model.goals.constraints import CONDITIONS, OnLines
from quiltsolve.quilt.model.layout import layout_of
from quiltsolve.quilt.model.parse import parse_problem
from quiltsolve.quilt.model.tiles import parse_tile_set
from quiltsolve.quilt.proof.certificate import write_question
from quiltsolve.quilt.proof.checkers.certificate_checker import theory_of
from quiltsolve.quilt.proof.checkers.encoding import LEMMAS
from quiltsolve.quilt.proof.checkers.goal_checker import Finished
from quiltsolve.quilt.proof.checkers.layout_checker import stitchable
from quiltsolve.quilt.proof.checkers.measures import span_of
from quiltsolve.quilt.proof.checkers.question import read_question
from quiltsolve.quilt.proof.judge import meets
from quiltsolve.quilt.solvers.portfolio import settle
from quiltsolve.runtime.limit import Limit
from tests.quilt.reference import steps, wins_in_any_shape

ON_LINES = [each for each in CONDITIONS.values() if issubclass(each, OnLines)]
OTHERS = ["colours-apart", "symmetric:mirror", "symmetric:half-turn", "rectangle", "magic-rectangle"]
# With corners, six tiles have too many wins to list.
SETS = [("2x2", each) for each in READINGS] + [("3x2", each) for each in READINGS[:1] + READINGS[4:5]]
SETS += [("2x3", each) for each in READINGS if each.wrap and not each.corners]


def theory_for(problem):
    return theory_of(read_question(json.loads(json.dumps(write_question(problem)))))


def satisfiable(formula):
    with Solver("cadical195", formula.clauses) as solver:
        return solver.solve()


def can_be_played(problem, win):
    """It holds the start, and the rest can be laid from the stacks."""
    where = {tile: cell for cell, tile in win.items()}
    if len({(where[t][0] - r, where[t][1] - c) for (r, c), t in problem.laid.items()}) > 1:
        return False

    @functools.cache
    def finishes(laid):
        face_up = [next((t for t in stack if t not in laid), None) for stack in problem.stacks]
        return len(laid) == len(win) or any(
            finishes(laid | {tile})
            for tile in filter(None, face_up)
            if not laid
            or any(
                (where[tile][0] - where[old][0], where[tile][1] - where[old][1]) in steps(problem.rules)
                and stitchable(tile, old, problem.tiles, problem.rules)
                for old in laid
            )
        )

    return not problem.stacks or finishes(frozenset(problem.laid.values()))


def random_question(chance, tiles, rules, kind):
    win = chance.choice(
        wins_in_any_shape(tiles, rules) or [{(0, at): t for at, t in enumerate(parse_tile_set(tiles))}]
    )
    rows, columns = span_of(win)
    asked, lines = {}, ["rows", "columns"]
    if kind == "pattern":
        pins = {cell: chance.choice(["?"] * 9 + ["A?", "B?", "?1", "?2", "A2"]) for cell in win}
        asked["pattern"] = [[pins.get((r, c), ".") for c in range(columns)] for r in range(rows)]
        lines += ["diagonals"] * (rows == columns)
    elif kind == "free" and chance.random() < 0.5:
        asked["within"] = chance.randint(1, 4), chance.randint(2, 4)
    elif kind == "play":
        if chance.random() < 0.7:
            asked["deal"] = Deal.new(tiles, chance.randrange(99))
        if chance.random() < 0.7:
            part = chance.sample(sorted(win), chance.randint(1, 3))
            asked["start"] = layout_of({cell: win[cell] for cell in part})
    goals = []
    for _ in range(chance.randint(0, 2)):
        groups = [chance.sample(sorted(win), chance.randint(1, 3)) for _ in range(2)]
        on = (
            groups
            if kind == "pattern" and chance.random() < 0.3
            else chance.sample(lines, chance.randint(1, 2))
        )
        goals.append(chance.choice(OTHERS) if chance.random() < 0.3 else chance.choice(ON_LINES)(on))
    return parse_problem(goals, rules, tiles, **asked)


@pytest.mark.parametrize("kind", ["pattern", "free", "play"])
def test_a_formula_can_be_satisfied_exactly_if_its_case_holds_a_layout(kind):
    chance, seen = random.Random(kind), collections.Counter()
    while seen.total() < 300:
        tiles, rules = chance.choice(SETS)
        try:
            problem = random_question(chance, tiles, rules, kind)
        except InputError:
            continue
        wins = (
            win for win in wins_in_any_shape(tiles, rules) if problem.is_free or sorted(win) == problem.cells
        )
        spans = set()
        for win in wins:
            if (span := "{}x{}".format(*span_of(win))) not in spans and can_be_played(problem, win):
                finished = Finished(win, rules.corners)
                spans |= {span} if all(meets(finished, goal) for goal in problem.goals) else set()
        theory = theory_for(problem)
        if spans and "surroundings" in theory.cases():
            spans = {"surroundings"}
        assert spans <= set(theory.cases()) and not (spans and argument_for(theory)), problem
        for name, case in theory.cases().items():
            lemmas = chance.choice([[], list(LEMMAS), list(LEMMAS)])
            assert satisfiable(theory.formula(case, lemmas)) == (name in spans), (problem, name, lemmas)
            if name in spans and (argued := argument_for(theory, case)):
                assert argued["argument"] == "turned" and argued["data"]["like"] in spans, (problem, name)
            seen[name in spans] += 1
    assert min(seen[True], seen[False]) > 25


@pytest.mark.parametrize(
    ("goals", "tiles", "within", "boxes"),
    [
        (["donut"], "4x2", "4x4", {"3x3"}),
        (["donut"], "3x3", "3x4", {"3x4"}),
        (["ghost"], "7x2", "3x6", {"3x6"}),
        (["holes:3"], "7x2", "3x6", set()),
    ],
)
def test_holes_in_a_bounding_box(goals, tiles, within, boxes):
    theory = theory_for(parse_problem(goals, Rules(wrap=True), tiles, within=within))
    found = {name for name, case in theory.cases().items() if satisfiable(theory.formula(case, list(LEMMAS)))}
    assert found == boxes


@pytest.mark.parametrize(
    ("start", "can"),
    [("A1 B2 C1 / D2 . A2 / B1 . .", True), ("A1 B2 C1 A2 / D2 . . . / B1 . . .", False), ("A1 B2", True)],
)
def test_holes_round_a_start(start, can):
    theory = theory_for(parse_problem(["donut"], Rules(), "4x2", start=start))
    assert satisfiable(theory.formula(theory.cases()["surroundings"], ["checkerboard"])) == can


def test_on_larger_sets_the_formulas_and_arguments_agree_with_the_searches():
    chance, seen = random.Random(3), collections.Counter()
    lines = ["rows", "columns", "rows,columns", "diagonals", "rows,diagonals", "boxes"]
    for rules, _ in itertools.product(READINGS, range(8)):
        tiles, shape = chance.choice(
            [("4x4", "4x4"), ("4x4", "4x4"), ("3x3", "3x3"), ("3x4", "2x6"), ("4x3", "4x3")]
        )
        goals = [each(chance.choice(lines)) for each in chance.sample(ON_LINES, chance.randint(0, 2))]
        try:
            problem = parse_problem(goals, rules, tiles, shape)
        except InputError:
            continue
        theory, exists = theory_for(problem), bool(settle(problem, "dfs", Limit(), 0).quilt)
        [case] = theory.cases().values()
        assert satisfiable(theory.formula(case, list(LEMMAS))) == exists, problem
        assert not (exists and argument_for(theory)), problem
        seen[exists] += 1
    assert min(seen[True], seen[False]) > 10
