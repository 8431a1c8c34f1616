"""The bounds on holes and stitches, against shapes and pips that come near them."""

import itertools
import random

import pytest

from quiltsolve.quilt import Rules, possible
from quiltsolve.quilt.model.board import Board
from quiltsolve.quilt.model.problem import Problem
from quiltsolve.quilt.model.tiles import Tile, TileSet
from quiltsolve.quilt.proof.ceilings import can_span, most_holes, most_stitches, tiles_for_holes
from quiltsolve.quilt.proof.checkers.goal_checker import Finished
from quiltsolve.quilt.proof.checkers.measures import span_of
from quiltsolve.quilt.proof.checkers.outline import CORNERS, EDGES


def beside(cell, steps):
    return [(cell[0] + down, cell[1] + across) for down, across in steps]


def largest_piece(cells, steps):
    pieces, left = [], set(cells)
    while left:
        pieces.append([left.pop()])
        for cell in pieces[-1]:
            reached = left.intersection(beside(cell, steps))
            left -= reached
            pieces[-1].extend(reached)
    return max(pieces, key=len)


def test_the_fewest_tiles_round_holes_of_one_cell():
    for holes in range(1, 5):
        walls = [
            {cell for hole in chosen for cell in beside(hole, EDGES + CORNERS)}
            for chosen in itertools.combinations(Board(4, 5).cells(), holes)
            if all(a not in beside(b, EDGES + CORNERS) for a, b in itertools.combinations(chosen, 2))
        ]
        assert min(map(len, walls)) == tiles_for_holes(holes)


def test_too_few_tiles_for_many_holes():
    answer = possible("holes:15")
    assert (answer.verdict, answer.method) == ("impossible", "argument") and "62 tiles" in answer.reason
    assert possible("holes:3", tiles="9x2", within="3x7", rules=Rules(corners=True)).verdict == "possible"


@pytest.mark.parametrize("corners", [False, True])
def test_no_shape_has_more_holes(corners):
    dice, reached = random.Random(1), 0
    for _ in range(400):
        board = Board(dice.randint(3, 9), dice.randint(3, 9))
        cells = [(r, c) for r, c in board.cells() if dice.random() < (0.15 if r % 2 and c % 2 else 0.93)]
        quilt = dict.fromkeys(largest_piece(cells, EDGES + CORNERS if corners else EDGES), Tile(0, 1))
        problem = Problem(TileSet(len(quilt), range(1, 2)), Rules(corners=corners))
        box, holes = Board(*span_of(quilt)), Finished(quilt, corners).holes
        assert can_span(problem, box) and holes <= most_holes(problem, box)
        reached += 0 < holes == most_holes(problem, box)
    assert reached > 20


@pytest.mark.parametrize("neighbours", ["one", "all"])
@pytest.mark.parametrize("corners", [False, True])
def test_no_grid_has_more_stitches(neighbours, corners):
    """Odd and even pips in rows or like a checkerboard, on cells that are dense or only touch at corners."""
    dice, steps, reached = random.Random(2), EDGES + CORNERS if corners else EDGES, 0
    for _ in range(400):
        board, pips = Board(dice.randint(1, 7), dice.randint(1, 7)), {(0, 0): 0}
        in_rows, sparse = dice.random() < 0.5, dice.random() < 0.3
        for row, column in board.cells():
            pip = row % 2 if in_rows else (row + column) % 2
            clash = any(pips.get(other) == pip for other in beside((row, column), steps))
            if dice.random() < 0.9 and not (
                (sparse and (row + column) % 2) or (clash and neighbours == "all")
            ):
                pips[row, column] = pip
        quilt = {cell: pips[cell] for cell in largest_piece(pips, steps)}
        stitches = (
            sum(quilt.get(other) == 1 - quilt[cell] for cell in quilt for other in beside(cell, steps)) // 2
        )
        if len(quilt) % 2 == 0 and len(quilt) > 6:
            problem = Problem(
                TileSet(len(quilt) // 2, range(2)), Rules(neighbours=neighbours, corners=corners)
            )
            box = Board(*span_of(quilt))
            assert can_span(problem, box) and stitches <= most_stitches(problem, box)
            reached += stitches > 0.7 * most_stitches(problem, box)
    assert reached > 5
