"""The changes that turn each of a board's winning pip grids into another."""

import itertools

from quiltsolve.quilt.model.board import Cell
from quiltsolve.quilt.model.goals.primitives import Symmetry
from quiltsolve.quilt.model.problem import Problem

CellMap = dict[Cell, Cell]


def turns_and_mirrors(problem: Problem) -> list[CellMap]:
    """Those that keep the outline and the goals. The first is no change; on a strip, some are alike."""
    (top, left), (rows, columns) = problem.frame
    mirrors = (False, True) if problem.keeps(Symmetry.MIRROR) else (False,)
    swaps = (False, True) if rows == columns and problem.keeps(Symmetry.TRANSPOSE) else (False,)
    found = []
    for swap, upside_down, mirror in itertools.product(swaps, mirrors, mirrors):
        image = {}
        for row, column in problem.cells:
            down = rows - 1 - (row - top) if upside_down else row - top
            across = columns - 1 - (column - left) if mirror else column - left
            image[row, column] = (top + across, left + down) if swap else (top + down, left + across)
        if set(image.values()) == image.keys() and set(map(image.get, problem.covered)) == problem.covered:
            found.append(image)
    return found


def orbits(*turns: CellMap) -> list[list[Cell]]:
    """The groups of cells that these turns move onto each other."""
    found: list[list[Cell]] = []
    left = set(turns[0])
    while left:
        orbit = [min(left)]
        for cell in orbit:
            orbit += sorted({turn[cell] for turn in turns}.difference(orbit))
        left.difference_update(orbit)
        found += [orbit] if len(orbit) > 1 else []
    return found


def renumberings(problem: Problem) -> list[list[int]]:
    """For each change of the pips, what each of the search's values becomes. A gap, value 0, stays one."""
    values = list(range(1, len(problem.tiles.pips) + 1))
    turns = range(len(values)) if problem.keeps(Symmetry.TURN_PIPS) else [0]
    images = [values[turn:] + values[:turn] for turn in turns]
    if problem.keeps(Symmetry.FLIP_PIPS):
        images += [image[::-1] for image in images]
    return [[0, *image] for image in images]
