"""The rule of the stitch, for a quilt that is laid one tile after another."""

import functools
from collections.abc import Mapping
from itertools import pairwise

from quiltsolve.errors import InputError
from quiltsolve.quilt.model.board import Cell
from quiltsolve.quilt.model.problem import Problem, Quilt
from quiltsolve.quilt.model.readings import Rules, touching_steps
from quiltsolve.quilt.model.tiles import Tile


def at_origin(quilt: Mapping[Cell, Tile]) -> Quilt:
    """The quilt moved so that its top row and left column are 0."""
    top, left = (min((cell[axis] for cell in quilt), default=0) for axis in (0, 1))
    return {(row - top, column - left): tile for (row, column), tile in quilt.items()}


def touching(cell: Cell, rules: Rules) -> list[Cell]:
    """Along the edges first."""
    row, column = cell
    return [(row + down, column + across) for down, across in _steps(rules.corners)]


@functools.cache
def _steps(corners: bool) -> list[Cell]:
    steps = sorted(touching_steps(Rules(corners=corners)), key=all)
    return [(way * down, way * across) for down, across in steps for way in (-1, 1)]


def is_stitch(a: Tile, b: Tile, problem: Problem) -> bool:
    return a.colour != b.colour and b.pip in problem.stitchable[a.pip]


def objection(tile: Tile, cell: Cell, quilt: Quilt, problem: Problem) -> str | None:
    """Why the rules forbid this stitch, if they do."""
    if cell in quilt:
        return f"{tile} cannot lie where {quilt[cell]} is"
    beside = [quilt[other] for other in touching(cell, problem.rules) if other in quilt]
    misfits = [other for other in beside if not is_stitch(tile, other, problem)]
    if quilt and not beside:
        return f"{tile} would not touch the quilt"
    if misfits and (problem.rules.neighbours == "all" or misfits == beside):
        names = " or ".join(map(str, misfits))
        return f"{tile} cannot be stitched to {names}: a stitch joins two colours, one pip apart"
    return None


def in_playing_order(quilt: Quilt, problem: Problem, start: Quilt | None = None) -> Quilt:
    """The quilt in an order that can be played, after `start`. Raises `InputError` if there is none."""
    names = list(quilt.values())
    for cell, tile in quilt.items():
        if tile not in problem.tiles:
            raise InputError(f"the quilt has {tile}, which is not in the set of {problem.tiles}")
        if names.count(tile) > 1:
            raise InputError(f"the quilt has {tile} twice")
        if fault := objection(tile, cell, {at: t for at, t in quilt.items() if at != cell}, problem):
            raise InputError(f"no legal play gives this quilt: {fault}")
    above = {lower: upper for stack in problem.stacks or () for upper, lower in pairwise(stack)}
    for tile in names:
        if tile in above and above[tile] not in names:
            raise InputError(
                f"the quilt has {tile}, but in the deal it lies under {above[tile]}, which is not laid"
            )
    furthest: Quilt = {}
    for first in [start] if start else ({cell: tile} for cell, tile in quilt.items() if tile not in above):
        furthest = max(furthest, _played_from(first, quilt, problem, above), key=len)
        if len(furthest) == len(quilt):
            break
    for tile in names:
        if tile not in furthest.values() and (tile not in above or above[tile] in furthest.values()):
            when = " by the time that the deal turns it up" if problem.stacks else ""
            raise InputError(f"no legal play gives this quilt: no stitches join {tile} to the rest{when}")
    return furthest


def _played_from(first: Quilt, quilt: Quilt, problem: Problem, above: dict[Tile, Tile]) -> Quilt:
    """Laying a tile never stops another of the same quilt, so any order gets equally far."""
    played, used, before = dict(first), {*first.values(), None}, 0
    while len(played) > before:
        before = len(played)
        for cell, tile in quilt.items():
            if tile not in used and above.get(tile) in used and not objection(tile, cell, played, problem):
                played[cell] = tile
                used.add(tile)
    return played
