"""Counting arguments that rule a problem out without a search.

Each takes a problem and returns its `Refutation`, or None if it has nothing to say. None of them
ever shows that a problem is possible. `checkers/argument_checker.py` states each once more, for proofs.
"""

import math

from quiltsolve.quilt.model.board import Board, Cell, Lines
from quiltsolve.quilt.model.goals.primitives import Enclose, Fill
from quiltsolve.quilt.model.problem import Problem
from quiltsolve.quilt.proof.ceilings import tiles_for_holes
from quiltsolve.quilt.proof.checkers.argument_checker import tour_of
from quiltsolve.quilt.proof.finding import Refutation
from quiltsolve.quilt.proof.outlines import (
    lowered,
    too_small_box,
)


def no_stitch(problem: Problem) -> Refutation | None:
    """The tiles fall into two lots with no stitch between them, wherever they lie."""
    tiles = problem.tiles
    if len(tiles) > 1 and min(tiles.colours, len(tiles.pips)) == 1:
        shared = "colour" if tiles.colours == 1 else "pip count"
        reason = f"All the tiles have the same {shared}, so no two can be stitched."
        return Refutation("split", reason)
    if tiles.colours == 2 and problem.stitches_flip_parity:
        reason = (
            "With two colours, every stitch changes the colour and also joins an odd pip to an even one. "
            f"So the odd {tiles.colour_name(0)} tiles and the even {tiles.colour_name(1)} tiles stitch only "
            "to each other, and never to the rest of the set."
        )
        return Refutation("split", reason)
    return None


def uneven_stripes(problem: Problem) -> Refutation | None:
    """A striped line takes its two colours in fixed amounts, and these must use up each colour."""
    stack = len(problem.tiles.pips)
    for family in problem.striped if problem.is_rectangle else ():
        line = problem.board.lines(family)[0]
        fewer, more = len(line) // 2, (len(line) + 1) // 2
        if fewer and all((stack - taken) % fewer for taken in range(0, stack + 1, more)):
            reason = (
                f"A striped {family.value} of {len(line)} takes {more} tiles of one colour and {fewer} of "
                f"another. Each colour has {stack} tiles, and no sum of such shares makes {stack}."
            )
            return Refutation("stripes", reason, board=problem.board, marked=line[::2])
    return None


def closed_tour(problem: Problem) -> Refutation | None:
    """Hall's condition on the lowest pip, told along a closed tour of the board.

    A rectangle has such a tour if its number of cells is even and it is no strip.
    """
    pips = problem.tiles.pips
    has_tour = problem.is_rectangle and len(problem.tiles) % 2 == 0 and not problem.board.is_strip
    if not (problem.every_pair_is_stitched and has_tour and len(pips) > 2):
        return None
    low, above = pips[:2]
    if problem.stitchable[low] != [above]:
        return None
    reason = (
        f"Walk a closed tour from edge to edge through every cell of the {problem.board}. Each touching "
        f"pair is a stitch, so every {low} on the tour lies between two {above}s. There are only as many "
        f"{above}s as {low}s, so the tour alternates between them all the way round and has no room "
        f"for a {pips[2]}."
    )
    tour = tour_of(*problem.board)
    return Refutation("tour", reason, board=problem.board, tour=tour)


def hole_in_rectangle(problem: Problem) -> Refutation | None:
    if problem.holes and problem.needs_rectangle:
        holed = next(goal.name for goal, each in lowered(problem) if isinstance(each, Enclose))
        full = next(goal.name for goal, each in lowered(problem) if isinstance(each, Fill))
        reason = f"For {full} the quilt must fill a rectangle, which leaves no hole, but {holed} needs one."
        return Refutation("no-hole", reason)
    return None


def _tightest_wall(holes: int) -> tuple[Board, list[Cell]]:
    down = math.ceil(2 * math.sqrt(holes)) // 2
    across = math.ceil(2 * math.sqrt(holes)) - down
    empty = [(2 * row + 1, 2 * column + 1) for row, column in Board(down, across).cells()[:holes]]
    wall = {(row + r - 1, column + c - 1) for row, column in empty for r, c in Board(3, 3).cells()}
    return Board(2 * down + 1, 2 * across + 1), sorted(wall.difference(empty))


def too_few_for_holes(problem: Problem) -> Refutation | None:
    size, needed = len(problem.tiles), tiles_for_holes(problem.holes)
    if size >= needed:
        return None
    if size >= 13:
        holes = problem.holes
        reason = (
            f"It takes at least {needed} tiles to wall in {holes} holes, and the set has only {size}. "
            "Holes may not touch, so each needs 3 tiles of its own: to its right, below it and at the corner "
            f"between. That makes {3 * holes}. The wall along the top and the left takes "
            f"{needed - 3 * holes} more, even with the holes packed as tightly as can be."
        )
        board, wall = _tightest_wall(holes)
        return Refutation("few-tiles", reason, board=board, marked=wall)
    if size < 8:
        reason = f"Even the smallest hole has a tile on all 8 sides, and the set has only {size} tiles."
        return Refutation(
            "few-tiles", reason, board=Board(3, 3), marked=sorted({*Board(3, 3).cells()} - {(1, 1)})
        )
    reason = (
        "Two holes may not touch, so they lie at least two cells apart. A wall round both takes 12 tiles "
        f"and parting them one more; separate walls take more still. The set has only {size} tiles."
    )
    return Refutation(
        "few-tiles", reason, board=Board(3, 5), marked=sorted({*Board(3, 5).cells()} - {(1, 1), (1, 3)})
    )


def crowded_corner(problem: Problem) -> Refutation | None:
    rules, three_in_a_ring = problem.rules, problem.rules.wrap and len(problem.tiles.pips) == 3
    if problem.holes and rules.neighbours == "all" and rules.corners and not three_in_a_ring:
        reason = (
            "Take the leftmost cell in the top row of a hole. The cells above it, to its left and at the "
            "corner between those hold tiles, or the hole would go on. These three all touch each other, so "
            "each pair must be a stitch. But no three pip counts are each one apart from the other two."
        )
        corner = [(0, 0), (0, 1), (1, 0)]
        return Refutation("corner", reason, board=Board(3, 3), marked=corner)
    return None


def unshared_in_box(problem: Problem) -> Refutation | None:
    """No number of rows, or of columns, that the box allows can share the pips."""
    box, size, total = problem.within, len(problem.tiles), problem.pip_total
    for family in problem.equal_totals if box else ():
        assert box
        most, length = box if family is Lines.ROWS else box[::-1]
        counts = range(math.ceil(size / length), most + 1)
        if counts and all(total % count for count in counts):
            lines = f"{counts[0]} {'or' if len(counts) == 2 else 'to'} {most} {family.plural}"
            lines = lines if len(counts) > 1 else f"all {most} {family.plural}"
            reason = f"The {size} tiles need {lines} of the box, which cannot share {total} pips equally."
            return Refutation("totals", reason)
    return None


def refute_every_shape(problem: Problem, counting: bool) -> Refutation | None:
    """The first argument that holds whatever the shape. Without `counting`, only a plain contradiction."""
    arguments = [too_small_box, hole_in_rectangle]
    if counting:
        arguments += [no_stitch, too_few_for_holes, crowded_corner, unshared_in_box]
    for argument in arguments:
        if refutation := argument(problem):
            return refutation
    return None
