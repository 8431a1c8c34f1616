"""The two local searches, against brute force and the plain checker."""

import collections
import contextlib
import itertools
import random

import pytest

from quiltsolve.quilt import READINGS, Rules
from quiltsolve.quilt.model.board import Board, Lines
from quiltsolve.quilt.model.parse import parse_problem
from quiltsolve.quilt.model.tiles import Tile
from quiltsolve.quilt.proof.checkers.goal_checker import Finished
from quiltsolve.quilt.proof.checkers.layout_checker import stitchable
from quiltsolve.quilt.proof.checkers.outline import around, pieces
from quiltsolve.quilt.proof.judge import judge
from quiltsolve.quilt.proof.outlines import wrong_shape
from quiltsolve.quilt.solvers.latin import solver as latin
from quiltsolve.quilt.solvers.latin.annealing import anneal
from quiltsolve.quilt.solvers.local import solver as local
from quiltsolve.quilt.solvers.local import table as t
from quiltsolve.quilt.solvers.local.boxes import roomy_boxes, suits
from quiltsolve.quilt.solvers.local.moves import sweep
from quiltsolve.quilt.solvers.local.setting import Setting, Style
from quiltsolve.runtime.limit import Limit, TooHard
from tests.quilt.solvers.test_conditions import pattern_cases


def pieces_in(quilt, problem):
    def sewn(cell):
        beside = (other for other in around(cell, problem.rules.corners) if other in quilt)
        return [
            other for other in beside if stitchable(quilt[cell], quilt[other], problem.tiles, problem.rules)
        ]

    return len(pieces(quilt, sewn))


def test_it_finds_only_wins_in_a_pattern_and_most_of_them(monkeypatch):
    monkeypatch.setattr(local, "_TILE_SWEEPS_A_SLICE", 200)
    tally = collections.Counter()
    for goals, asked, wins in pattern_cases():
        problem, found = parse_problem(goals, **asked), None
        if suits(problem) and not wrong_shape(problem) and problem.totals_divide:
            with contextlib.suppress(TooHard):
                found = local.search(problem, Limit(600), 0, 16)
                assert found in wins, (goals, asked)
            tally[bool(wins), bool(found)] += 1
    assert tally[True, True] > 4 * tally[True, False] and tally[False, False] > 10


@pytest.mark.parametrize("rules", READINGS, ids=str)
def test_the_faults_that_it_keeps_count_of_are_the_real_ones(rules):
    goals = ["distinct-pips:rows", "striped:columns", "magic-rows", "holes:4", "symmetric:half-turn"]
    problem = parse_problem(goals, rules, "5x6").on(Board(7, 8))
    setting = Setting(problem)
    table = setting.table
    setting.restart(Style(1, 2, 0.3, 0.1, 0.5, rise=0, decay=0), random.Random(1))
    for _ in range(10):
        assert not sweep(table, 3, 0.0, 0.0)
        quilt = {
            tuple(table.lines[cell] - 1): Tile(tile % 5, tile // 5 + 1)
            for tile, cell in enumerate(table.cells.tolist())
            if cell != t.NONE
        }
        rows, columns = (
            [[quilt[cell] for cell in line if cell in quilt] for line in problem.groups(family)]
            for family in (Lines.ROWS, Lines.COLUMNS)
        )
        colours = [[tile.colour for tile in line] for line in columns]
        expected = [5 - sum(tile.pip == pip for tile in quilt.values()) for pip in range(1, 7)]
        expected += [len(line) - len({tile.pip for tile in line}) for line in rows]
        expected += [
            sum(
                line[at] == line[at - 1] or (at > 1 and line[at] != line[at - 2])
                for at in range(1, len(line))
            )
            for line in colours
        ]
        expected += [sum(tile.pip for tile in line) - 15 for line in rows]
        excess = table.rules.excess.tolist()
        assert excess[t.IN_HAND :] == expected and table.facts.faults == sum(max(each, 0) for each in excess)
        assert excess[t.TWINS] == sum((6 - row, 7 - column) not in quilt for row, column in quilt)
        assert excess[t.ROOTS] >= pieces_in(quilt, problem) - 1
        parts = len(pieces(quilt, lambda cell: around(cell, False)))
        assert 4 - excess[t.HOLES] == Finished(quilt, rules.corners).holes + 1 - parts


@pytest.mark.parametrize(
    ("goals", "rules", "tiles"),
    [
        (["striped:rows", "distinct-colours:rows"], Rules(neighbours="all"), "9x9"),
        (["ghost", "magic-rows"], Rules(neighbours="all"), "9x9"),
        (["distinct-pips:rows", "colours-apart", "symmetric:mirror"], Rules(corners=True), "7x7"),
    ],
)
def test_large_sets_in_any_shape(goals, rules, tiles):
    problem = parse_problem(goals, rules, tiles)
    assert judge(problem, local.search(roomy_boxes(problem)[0], Limit(600), 0, 256)).fault is None


@pytest.mark.parametrize("side", [3, 4, 6, 8, 12])
def test_annealing_keeps_latin_squares_and_counts_their_faults(side):
    problem = parse_problem(["mind-wrecking-sudoku"], Rules(corners=side > 6), f"{side}x{side}")
    lines = [*problem.groups(Lines.ROWS), *problem.groups(Lines.COLUMNS)]
    for keep_colours in (False, True)[: 1 + (side % 4 != 2)]:
        start = latin._orthogonal_pair(side) if keep_colours else latin._plain_squares(side)[1]
        square = latin._square_for(problem, start)
        anneal(square, 300, 50.0, keep_colours)
        quilt = {
            cell: Tile(colour, pip + 1)
            for cell, (pip, colour) in zip(problem.cells, square.now.T, strict=True)
        }
        assert len(set(quilt.values())) == side * side and (square.now != start).any()
        assert all(len({quilt[cell][part] for cell in line}) == side for line in lines for part in (0, 1))
        pairs = (pair for line in problem.groups(Lines.DIAGONALS) for pair in itertools.combinations(line, 2))
        repeats = sum(quilt[a].pip == quilt[b].pip for a, b in pairs)
        assert anneal(square, 0, 1.0, keep_colours) == pieces_in(quilt, problem) - 1 + repeats


def test_latin_squares_are_found_just_where_there_are_some():
    for goals, tiles in [
        (["sudoku", "distinct-colours:rows,columns"], "16x16"),
        (["magic-rectangle"], "8x8"),
    ]:
        problem = parse_problem(goals, Rules(), tiles, tiles)
        assert judge(problem, latin.search(problem, Limit(600), 0, 64)).fault is None
    with pytest.raises(TooHard):
        latin.search(parse_problem(["baby-sudoku"], Rules(), "5x5"), Limit(600), 0, 2)
