"""A piece of a count of sudokus, set out for `placements`."""

import contextlib
import functools
import itertools
from collections.abc import Iterable

import numpy as np

from quiltsolve.native.jit import is_loaded
from quiltsolve.quilt.model.board import Cell, Lines, shade
from quiltsolve.quilt.model.goals.primitives import Bound, Differ, Fill, OneOf, Trait
from quiltsolve.quilt.model.problem import Problem
from quiltsolve.quilt.solvers.latin.placements import FOUND, Counter, count_on
from quiltsolve.runtime.limit import GaveUp, Limit

_SIDES = range(4, 9)  # a smaller one may have no colouring, and a larger one no room in an int64
_PLACEMENTS_A_SLICE = 20_000_000  # between looks at the clock


def is_plain_sudoku(problem: Problem) -> bool:
    """Whether the pips are a Latin square that does not wrap, and nothing is asked of the colours."""
    side, rules = problem.tiles.colours, problem.rules
    is_square = problem.is_rectangle and problem.board == (side, side) and side in _SIDES
    on_pips = all(
        isinstance(each, Fill | Bound) or (isinstance(each, Differ | OneOf) and each.trait is Trait.PIP)
        for each in problem.primitives
    )
    is_latin = {Lines.ROWS, Lines.COLUMNS} <= set(problem.distinct_pips)
    return is_square and on_pips and is_latin and rules.neighbours == "one" and not rules.wrap


@functools.cache
def _permutations(side: int) -> np.ndarray:
    columns = np.array(list(itertools.permutations(range(side))), np.int64)
    return np.bitwise_or.reduce(1 << (columns + side * np.arange(side)), axis=1)


def count_sudokus(
    problem: Problem, values: dict[Cell, int], alike: list[list[Cell]], limit: Limit
) -> tuple[int, bool]:
    """How many grids were found with these values and one pip in each group `alike`; and if that is all."""
    side = problem.tiles.colours

    def mask(cells: Iterable[Cell]) -> int:
        return int(
            np.bitwise_or.reduce(1 << np.array([row * side + column for row, column in cells], np.int64))
        )

    usable = _permutations(side)
    if problem.parity_follows_shade:
        dark = usable & mask(filter(shade, problem.cells))
        usable = usable[(dark == 0) | (dark == usable)]
    for line in (line for groups in problem.distinct(Trait.PIP) for line in problem.groups(groups)):
        inside = usable & mask(line)
        usable = usable[inside == inside & -inside]
    for group in alike:
        usable = usable[np.isin(usable & mask(group), [0, mask(group)])]
    by_pip = []
    for value, pip in enumerate(problem.tiles.pips, 1):
        barred = [pin.cell for pin in problem.each(OneOf) if pip not in pin.values]
        by_pip.append(usable[usable & mask(barred + [cell for cell in values if values[cell] != value]) == 0])
    longest = max(map(len, by_pip)) + 1
    counter = Counter(
        placements=np.array([np.pad(each, (0, longest - len(each))) for each in by_pip]),
        tried=np.zeros(side, np.int64),
        laid=np.zeros(side, np.int64),
        reached=np.zeros(side, np.int64),
        progress=np.zeros(2, np.int64),
        side=side,
        corners=problem.rules.corners,
        all_but_last_column=mask(cell for cell in problem.cells if cell[1] < side - 1),
        all_but_last_row=mask(problem.cells[:-side]),
    )
    if not is_loaded(count_on):
        with limit.paused():  # compile, or load from the cache
            count_on(counter, 0)
    finished = False
    with contextlib.suppress(GaveUp):
        while not finished:
            limit.check()
            finished = count_on(counter, _PLACEMENTS_A_SLICE // (longest + 100))
    return int(counter.progress[FOUND]), finished
