"""The parity argument on sub-lattices, against filling small boxes in every way."""

import itertools
from collections import Counter

import pytest

from quiltsolve.quilt import Rules, possible, verify
from quiltsolve.quilt.model.board import Board
from quiltsolve.quilt.model.parse import parse_problem
from quiltsolve.quilt.proof.lattice import lattice, shades_for_odd_pips

MAGIC = ["magic-rows", "magic-columns"]


def can_fill(problem, odd_shade):
    """Whether the pips fit the box with equal totals and the odd ones on that shade, stitched or not."""
    (rows, columns), tiles = problem.board, problem.tiles

    def ways(row):
        choices = [
            [None, *(pip for pip in tiles.pips if pip % 2 == ((row + column) % 2 == odd_shade))]
            for column in range(columns)
        ]
        return [
            way for way in itertools.product(*choices) if sum(filter(None, way)) * rows == problem.pip_total
        ]

    states = {((0,) * columns, (0,) * len(tiles.pips))}
    for row in range(rows):
        after = set()
        for way in ways(row):
            uses = Counter(way)
            for totals, used in states:
                totals = tuple(total + (pip or 0) for total, pip in zip(totals, way, strict=True))
                used = tuple(count + uses[pip] for count, pip in zip(used, tiles.pips, strict=True))
                if max(totals) * columns <= problem.pip_total and max(used) <= tiles.colours:
                    after.add((totals, used))
        states = after
    return any(min(used) == tiles.colours for _, used in states)


def test_no_shade_that_can_be_filled_is_ruled_out():
    outcomes = Counter()
    for tiles in ("3x2", "4x2", "5x2", "6x2", "3x3", "4x3", "2x4", "3x4", "piecepack:2"):
        for board in itertools.starmap(Board, itertools.product(range(2, 7), range(2, 6))):
            problem = parse_problem(MAGIC, Rules(), tiles, None).on(board)
            if problem.spare >= 0 and problem.totals_divide and board.rows * board.columns <= 20:
                for odd_shade in (0, 1):
                    outcomes[odd_shade in shades_for_odd_pips(problem), can_fill(problem, odd_shade)] += 1
    assert not outcomes[False, True]
    assert outcomes[True, True] > 10 and outcomes[False, False] > 10


def test_the_boxes_that_are_left_for_nestortiles():
    problem, sides = parse_problem(MAGIC, Rules(), "nestortiles", None), (5, 6, 7, 10, 14, 15)
    for rows, columns in itertools.product(sides, sides):
        assert bool(lattice(problem.on(Board(rows, columns)))) == (rows % 2 != columns % 2)


@pytest.mark.parametrize(
    ("names", "rules", "tiles"),
    [
        (["magic-rows"], Rules(), "10x6"),
        (MAGIC, Rules(corners=True), "10x6"),
        (MAGIC, Rules(wrap=True), "14x5"),
    ],
)
def test_it_needs_both_totals_and_the_checkerboard(names, rules, tiles):
    assert lattice(parse_problem(names, rules, tiles, None).on(Board(7, 10))) is None


def test_it_proves_a_rectangle_impossible_and_search_agrees():
    answer = possible("magic-rectangle", tiles="3x4", shape="2x6", confirm=True)
    assert (answer.verdict, answer.method, answer.confirmed_by) == ("impossible", "argument", "dfs")
    assert "multiple of 4" in answer.reason and answer.certificate()["argument"] == "lattice"


@pytest.mark.parametrize(
    ("question", "data"),
    [
        ({"corners": True}, {}),
        ({"achievements": ["magic-rows"]}, {}),
        ({"shape": None}, {}),
        ({"tiles": "10x6", "shape": [6, 10]}, {"sums": [210, 210]}),
        ({"tiles": "12x3", "wrap": True}, {}),
        ({}, {"sums": [1, 1]}),
    ],
)
def test_the_checker_accepts_it_only_for_its_own_question(question, data):
    certificate = possible("magic-rectangle", tiles="9x4", shape="6x6", time_limit=0.01).certificate()
    assert verify(certificate).valid and not verify(certificate).searched
    certificate["question"] |= question
    certificate["data"] |= data
    assert verify(certificate).valid is False
