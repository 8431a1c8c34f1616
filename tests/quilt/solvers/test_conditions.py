"""Patterns and conditions in each solver, against trying every layout with the plain checker."""

import collections
import functools
import random

import pytest
from ortools.sat.python import cp_model
from pysat.formula import CNF
from pysat.solvers import Solver

from quiltsolve import InputError
from quiltsolve.quilt import READINGS, Deal, Rules, count, cpsat_model, dimacs, solutions
from quiltsolve.quilt.model.goals.constraints import CONDITIONS, OnLines
from quiltsolve.quilt.model.layout import layout_of, tiles_of
from quiltsolve.quilt.model.parse import parse_problem
from quiltsolve.quilt.model.play.stitches import in_playing_order
from quiltsolve.quilt.model.tiles import parse_tile, parse_tile_set
from quiltsolve.quilt.proof.checkers.goal_checker import Finished
from quiltsolve.quilt.proof.judge import judge, meets
from quiltsolve.quilt.solvers.portfolio import settle
from quiltsolve.runtime.limit import Limit
from tests.quilt.reference import pip_grid, steps, wins_in, wins_in_any_shape

ON_LINES = [each for each in CONDITIONS.values() if issubclass(each, OnLines)]
ON_OUTLINES = ["symmetric:mirror", "symmetric:half-turn", "holes:1", "rectangle"]
CROWDED = Rules(wrap=True, corners=True)


def outline(size, rules, chance):
    cells = [(0, 0)]
    while len(cells) < size:
        (row, column), (down, across) = chance.choice(cells), chance.choice(steps(rules))
        if (row + down, column + across) not in cells:
            cells.append((row + down, column + across))
    top, left = (min(axis) - chance.choice([0, 0, 0, 1]) for axis in zip(*cells, strict=True))
    return sorted((row - top, column - left) for row, column in cells)


def condition(cells, chance):
    if chance.random() < 0.25:
        return chance.choice(["colours-apart"] * 4 + ON_OUTLINES)
    rows, columns = (len(set(axis)) for axis in zip(*cells, strict=True))
    names = ["rows", "columns"]
    if rows == columns:
        names += ["diagonals"] * 2 + ["boxes"] * 3 * (rows == 4)
    groups = [
        chance.sample(cells, min(chance.randint(1, 3), len(cells))) for _ in range(chance.randint(1, 3))
    ]
    return chance.choice(ON_LINES)(
        groups if chance.random() < 0.3 else chance.sample(names, chance.randint(1, 2))
    )


def pattern(cells, tiles, chance):
    rows = [["."] * (max(c for _, c in cells) + 1) for _ in range(max(r for r, _ in cells) + 1)]
    share = chance.choice([0, 0, 0.25])
    for row, column in cells:
        tile = chance.choice(list(parse_tile_set(tiles)))
        pins = [str(tile), f"?{tile.pip}", f"{str(tile)[0]}?"]
        rows[row][column] = chance.choice(pins) if chance.random() < share else "?"
    return rows


def meeting(problem, wins):
    return [win for win in wins if all(meets(Finished(win, problem.rules.corners), g) for g in problem.goals)]


@functools.cache
def pattern_cases():
    """Conditions, the rest of the question, and every layout that answers it."""
    chance, cases = random.Random(3), []
    settings = [("3x2", rules) for rules in READINGS * 2] + [("2x3", rules) for rules in READINGS[1::2] * 2]
    shaped = [(tiles, rules, outline(6, rules, chance)) for tiles, rules in settings]
    shaped += [("1x1", Rules(), [(1, 1)]), ("2x2", CROWDED, [(0, 0), (0, 1), (1, 0), (1, 1)])]
    for tiles in ("3x2", "2x3"):  # with long diagonals, and with boxes
        shaped.append((tiles, CROWDED, [(0, 0), (0, 2), (1, 1), (2, 0), (2, 1), (2, 2)]))
        shaped.append((tiles, CROWDED, [(0, 0), (1, 1), (1, 2), (2, 1), (2, 2), (3, 3)]))
    for tiles, rules, cells in shaped:
        wins = wins_in(cells, tiles, rules)
        for _ in range(8 if wins else 1):
            goals = [condition(cells, chance) for _ in range(chance.choice([1, 1, 2]))]
            asked = {"rules": rules, "tiles": tiles, "pattern": pattern(cells, tiles, chance)}
            cases.append((goals, asked, meeting(parse_problem(goals, **asked), wins)))
    return cases


def test_the_cases_try_each_kind_of_line_both_ways():
    seen = collections.defaultdict(set)
    for goals, _, wins in pattern_cases():
        for goal in goals:
            for word in str(goal).replace(":", ",").split(","):
                seen[word].add(bool(wins))
    words = [each.kind for each in ON_LINES] + ["colours-apart", "rows", "diagonals", "boxes", "2 groups"]
    assert [word for word in words if seen[word] != {True, False}] == []


@pytest.mark.parametrize("method", ["auto", "dfs", "cpsat", "sat"])
def test_verdicts_in_a_pattern(method):
    for goals, asked, wins in pattern_cases():
        finding = settle(parse_problem(goals, **asked), method, Limit(600), 0)
        assert finding.quilt in wins if wins else finding.verdict == "impossible", (goals, asked)


def test_counts_and_solutions_in_a_pattern():
    for goals, asked, wins in pattern_cases():
        grids = set(map(pip_grid, wins))
        listed = [pip_grid(tiles_of(layout)) for layout in solutions(goals, **asked)]
        assert (count(goals, **asked).pip_grids, len(listed), set(listed)) == (len(grids), len(grids), grids)


def test_the_formula_holds_every_layout():
    for goals, asked, wins in pattern_cases():
        text, found = dimacs(goals, **asked), []
        marks = [line.split()[2:] for line in text.splitlines() if line.startswith("c tile ")]
        placed = {int(variable): ((int(r), int(c)), parse_tile(name)) for variable, r, c, name in marks}
        with Solver(bootstrap_with=CNF(from_string=text)) as solver:
            while solver.solve():
                true = [variable for variable in solver.get_model() if variable in placed]
                found.append(sorted(placed[variable] for variable in true))
                solver.add_clause([-variable for variable in true])
        assert sorted(found) == sorted(sorted(win.items()) for win in wins), (goals, asked)


def test_the_cpsat_model_breaks_no_symmetry():
    chance = random.Random(4)
    for goals, asked, wins in pattern_cases()[::3]:
        built, solver, wanted = cpsat_model(goals, **asked), cp_model.CpSolver(), chance.choice(wins or [{}])
        for cell, tile in wanted.items():
            built.model.add(built.pip[cell] == tile.pip)
            built.model.add(built.colour[cell] == tile.colour)
        solver.parameters.num_workers = 1
        assert solver.solve(built.model) == (cp_model.OPTIMAL if wins else cp_model.INFEASIBLE)
        assert not wins or tiles_of(built.layout(solver)) == wanted


def free_conditions(chance, more):
    on_lines = [each(lines) for each in ON_LINES for lines in ("rows", "columns", "rows,columns")]
    return chance.sample([*on_lines, *["colours-apart", *more] * 3], chance.randint(1, 2))


FREE = [("3x2", Rules()), ("2x3", Rules(wrap=True)), ("3x2", Rules(neighbours="all")), ("2x3", CROWDED)]


@pytest.mark.parametrize(("tiles", "rules"), FREE, ids=str)
def test_free_shapes(tiles, rules):
    chance, verdicts = random.Random(str(rules)), set()
    wins = wins_in_any_shape(tiles, rules)
    if rules.corners:  # there are very many
        wins = [win for win in wins if max(max(win)[0], *(column for _, column in win)) < 3]
    for number in range(20):
        goals = free_conditions(chance, ON_OUTLINES[:2])
        within = chance.choice(["3x3", "2x3"] if rules.corners else [None, None, "3x3", "2x4", "4x2", "2x2"])
        problem = parse_problem(goals, rules, tiles, within=within)
        expected = meeting(problem, wins)
        for method in ("auto", "dfs", "cpsat" if number % 2 else "sat"):
            finding = settle(problem, method, Limit(600), 0)
            assert finding.quilt in expected if expected else finding.verdict == "impossible", (goals, within)
        grids = count(goals, rules=rules, tiles=tiles, within=within).pip_grids
        assert grids == len(set(map(pip_grid, expected))), (goals, within)
        verdicts.add(bool(expected))
    assert verdicts == {True, False}


def can_be_played(win, problem):
    try:
        return bool(in_playing_order(win, problem))
    except InputError:
        return False


@pytest.mark.parametrize(("tiles", "rules"), FREE[:3], ids=str)
def test_deals(tiles, rules):
    chance, verdicts = random.Random(str(rules)), set()
    for seed in range(25):
        goals = free_conditions(chance, ["rectangle"])
        problem = parse_problem(goals, rules, None, deal=Deal.new(tiles, seed))
        expected = any(
            can_be_played(win, problem) for win in meeting(problem, wins_in_any_shape(tiles, rules))
        )
        for method in ("auto", "dfs", "cpsat") if problem.needs_rectangle else ("auto", "dfs"):
            finding = settle(problem, method, Limit(600), 0)
            assert finding.verdict == ("possible" if expected else "impossible"), (goals, seed, method)
            assert not finding.quilt or judge(problem, finding.quilt).fault is None
        verdicts.add(expected)
    assert verdicts == {True, False}


def test_the_solvers_agree_beyond_the_reach_of_brute_force():
    chance, tally = random.Random(6), collections.Counter()
    for _ in range(60):
        rules, tiles = chance.choice(READINGS[:6]), chance.choice(["4x4", "3x4", "4x3", "5x2", "3x5"])
        square = [(row, column) for row in range(4) for column in range(4)]
        cells = square if tiles == "4x4" else outline(len(parse_tile_set(tiles)), rules, chance)
        goals = [condition(cells, chance) for _ in range(chance.randint(1, 2))]
        problem = parse_problem(goals, rules, tiles, pattern=pattern(cells, tiles, chance))
        found = [settle(problem, method, Limit(600), 0).quilt for method in ("auto", "dfs", "cpsat")]
        assert len(set(map(bool, found))) == 1, problem
        assert not [layout_of(quilt) for quilt in found if quilt and judge(problem, quilt).fault]
        tally[bool(found[0])] += 1
    assert min(tally[True], tally[False]) >= 10
