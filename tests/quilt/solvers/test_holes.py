"""`holes:N` on sets that are large enough for holes, against trying every outline in a box."""

import functools
import itertools

import pytest

from quiltsolve.quilt import Holes, Rules, count, possible, solutions
from quiltsolve.quilt.model.board import Board
from quiltsolve.quilt.model.layout import tiles_of
from quiltsolve.quilt.model.parse import parse_problem
from quiltsolve.quilt.model.play.stitches import at_origin
from quiltsolve.quilt.model.tiles import Tile, parse_tile_set
from quiltsolve.quilt.proof.checkers.goal_checker import Finished
from quiltsolve.quilt.proof.checkers.layout_checker import examine, stitchable
from quiltsolve.quilt.proof.judge import meets
from quiltsolve.quilt.solvers.portfolio import settle
from quiltsolve.runtime.limit import Limit
from tests.quilt.reference import pip_grid, steps

ANY_TILE = Tile(0, 1)


@functools.cache
def outlines(size, box):
    """Each set of cells in the box that has a hole, with the number of its holes."""
    found = {}
    for cells in itertools.combinations(Board(*box).cells(), size):
        quilt = at_origin(dict.fromkeys(cells, ANY_TILE))
        if holes := Finished(quilt, corners=False).holes:
            found[tuple(quilt)] = holes
    return found


def shares(cells, size):
    """Every way to deal the cells out into lots of this size."""
    if not cells:
        yield []
    for lot in itertools.combinations(cells, size):
        for rest in shares([cell for cell in cells if cell not in lot], size):
            yield [lot, *rest]


def pips_could_win(pips, tiles, rules):
    """Whether they would, if each tile had a colour of its own."""
    reached = [min(pips)]
    for row, column in reached:
        for other in pips.keys() & {(row + down, column + across) for down, across in steps(rules)}:
            if not stitchable(Tile(0, pips[row, column]), Tile(1, pips[other]), tiles, rules):
                if rules.neighbours == "all":
                    return False
            elif other not in reached:
                reached.append(other)
    return len(reached) == len(pips)


def a_win_for_each_pip_grid(cells, tiles, rules):
    for lots in shares(cells, tiles.colours):
        pips = {cell: pip for pip, lot in zip(tiles.pips, lots, strict=True) for cell in lot}
        if pips_could_win(pips, tiles, rules):
            for orders in itertools.product(lots[:1], *map(itertools.permutations, lots[1:])):
                quilt = {cell: Tile(colour, pips[cell]) for lot in orders for colour, cell in enumerate(lot)}
                if not examine(quilt, tiles, rules).fault:
                    yield quilt
                    break


@functools.cache
def holed_wins(name, rules, box):
    tiles = parse_tile_set(name)
    return [
        (holes, win)
        for cells, holes in outlines(len(tiles), box).items()
        for win in a_win_for_each_pip_grid(cells, tiles, rules)
    ]


SETTINGS = [
    ("4x2", Rules(corners=True), (3, 4), 1),
    ("5x2", Rules(), (4, 4), 1),
    ("5x2", Rules(neighbours="all", corners=True), (3, 4), 0),
    ("3x3", Rules(), (3, 4), 0),
    ("3x3", Rules(neighbours="all", wrap=True), (3, 4), 1),
    ("3x3", Rules(neighbours="all", wrap=True, corners=True), (4, 3), 0),
    ("7x2", Rules(), (3, 5), 1),
]


@pytest.mark.parametrize(("tiles", "rules", "box", "most"), SETTINGS, ids=str)
def test_holes_in_a_box(tiles, rules, box, most):
    asked, wins = {"rules": rules, "tiles": tiles, "within": box}, holed_wins(tiles, rules, box)
    assert max((holes for holes, _ in wins), default=0) == most
    for least in range(1, most + 2):
        for more in ([], ["symmetric:half-turn"], ["magic-columns"]):
            goals = [Holes(least), *more]
            problem = parse_problem(goals, **asked)
            grids = {
                pip_grid(win)
                for _, win in wins
                if all(meets(Finished(win, rules.corners), goal) for goal in problem.goals)
            }
            for method in ("sat", "dfs") if more else ("auto", "sat", "dfs", "cpsat"):
                found = settle(problem, method, Limit(600), 0)
                assert pip_grid(found.quilt) in grids if grids else found.verdict == "impossible", goals
            assert count(goals, **asked).pip_grids == len(grids), goals
            assert {pip_grid(tiles_of(layout)) for layout in solutions(goals, **asked)} == grids, goals
    best = possible(maximise="holes", time_limit=600, **asked)
    assert (best.value or 0) == (best.bound or 0) == most


@pytest.mark.parametrize(
    ("drawn", "holes"),
    [
        ("##### / #.#.# / ##### / .#...", 2),
        ("###.. / #.### / ###.# / ..###", 2),
        ("..... / ####. / #.##. / ##.#. / ####.", 1),  # empty cells that touch at a corner are one hole
        ("##### / #.#.# / ####. / .#.#.", 1),  # and one can reach the outside through a corner
    ],
)
def test_holes_in_a_pattern(drawn, holes):
    pattern = [[None if cell == "." else "?" for cell in row] for row in drawn.split(" / ")]
    asked = {"pattern": pattern, "tiles": "7x2", "rules": Rules(corners=True)}
    for method in ("auto", "sat", "dfs", "cpsat"):
        verdicts = [
            settle(parse_problem([Holes(n)], **asked), method, Limit(600), 0).verdict for n in (1, 2, 3)
        ]
        assert verdicts == ["possible" if n <= holes else "impossible" for n in (1, 2, 3)]
    best = possible(maximise="holes", **asked)
    assert best.value == best.bound == holes
