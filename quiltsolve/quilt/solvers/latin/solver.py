"""Finding a quilt whose pips are a Latin square. That is a sudoku, and has equal totals both ways too."""

import contextlib
import itertools
import random
from dataclasses import replace

import numpy as np

from quiltsolve.native.jit import is_loaded
from quiltsolve.quilt.model.board import Lines, Pair
from quiltsolve.quilt.model.goals.constraints import Pinned
from quiltsolve.quilt.model.goals.primitives import SameTotal, Trait
from quiltsolve.quilt.model.problem import Problem, Quilt
from quiltsolve.quilt.solvers.dfs.colouring import coloured
from quiltsolve.quilt.solvers.latin.annealing import Square, anneal
from quiltsolve.runtime.limit import Limit, TooHard

_STRAIGHT = {Lines.ROWS, Lines.COLUMNS}
_CELL_MOVES_A_SLICE = 1_000_000  # between looks at the clock, and for each unit of effort
_TEMPERATURES = (0.3, 1.0, 0.5)
_SLICES_A_RUN = 8
_COLOURING_EFFORT = 4


def _orthogonal_pair(side: int) -> np.ndarray:
    """Two Latin squares that show each pair of values once. On a side of 4k + 2 the second is none.

    It is MacNeish's product: sums and differences for the odd factor, and for the power of two XOR, once
    with a factor x modulo x^k + x + 1. A Gray code orders the values, so many neighbours are one pip apart.
    """
    even = side & -side
    odd = side // even
    high, low = np.divmod(np.arange(side), odd)
    gray = np.arange(even) ^ np.arange(even) >> 1
    code = gray[high]
    times_x = np.where(2 * code < even, 2 * code, 2 * code ^ even ^ 3)
    pips = np.argsort(gray)[code[:, None] ^ code] * odd + (low[:, None] + low) % odd
    colours = (times_x[:, None] ^ code) * odd + (low[:, None] - low) % odd
    return np.stack([pips.ravel(), colours.ravel()])


def _plain_squares(side: int) -> list[np.ndarray]:
    """A cyclic one, and that of the pair. Each cell has a colour of its own, until real ones are chosen."""
    cells = np.arange(side * side)
    return [
        np.stack([pips, cells]) for pips in (_orthogonal_pair(side)[0], sum(np.divmod(cells, side)) % side)
    ]


def _square_for(problem: Problem, start: np.ndarray) -> Square:
    side, pips = problem.tiles.colours, problem.tiles.pips

    def numbered(pairs: list[Pair]) -> np.ndarray:
        return np.array([[row * side + column for row, column in pair] for pair in pairs], np.int64).reshape(
            -1, 2
        )

    families = {*problem.distinct(Trait.PIP), *(each.groups for each in problem.each(SameTotal))} - _STRAIGHT
    lines = [line for family in families for line in problem.groups(family)]
    return Square(
        now=start.copy(),
        trial=start.copy(),
        pairs=numbered(problem.touching_pairs()),
        unlike=numbered([pair for line in lines for pair in itertools.combinations(line, 2)]),
        stitches=np.array([[other in problem.stitchable[pip] for other in pips] for pip in pips]),
        parents=np.zeros(side * side, np.int64),
        seed=np.zeros(1, np.int64),
    )


def search(problem: Problem, limit: Limit, seed: int, effort: float) -> Quilt:
    """A winning quilt, or else `TooHard`. The board is a full square, with as many pip counts as rows."""
    side, dice = problem.tiles.colours, random.Random(seed)
    keep_colours = _STRAIGHT <= set(problem.distinct(Trait.COLOUR)) and side % 4 != 2
    starts = [_orthogonal_pair(side)] if keep_colours else _plain_squares(side)
    square, fewest = _square_for(problem, starts[0]), side * side
    if not is_loaded(anneal):
        with limit.paused():  # compile, or load from the cache
            anneal(square, 0, 1.0, False)
    slices, runs = max(effort, 1), itertools.count()
    while slices > 0:
        run = next(runs)
        square.now[:], square.seed[0] = starts[run % len(starts)], dice.getrandbits(62)
        temperature, faults = _TEMPERATURES[run % len(_TEMPERATURES)], 1
        last = max(slices - _SLICES_A_RUN * (1 + run // len(_TEMPERATURES)), 0)
        while faults and slices > last:
            limit.check()
            faults = anneal(square, _CELL_MOVES_A_SLICE // side**2, temperature, keep_colours)
            fewest, slices = min(fewest, faults or fewest), slices - 1
        with contextlib.suppress(TooHard):
            if not faults and (quilt := _with_colours(problem, square, keep_colours, limit, seed + run)):
                return quilt
        slices -= 0 if faults else _COLOURING_EFFORT
    raise TooHard(fewest)


def _with_colours(problem: Problem, square: Square, keep: bool, limit: Limit, seed: int) -> Quilt | None:
    pips, colours = square.now.tolist()
    grid = {cell: problem.tiles.pips[pip] for cell, pip in zip(problem.cells, pips, strict=True)}
    if keep:
        pins = (Pinned(cell, colour, None) for cell, colour in zip(problem.cells, colours, strict=True))
        problem = replace(problem, goals=(*problem.goals, *pins))
    return coloured(problem, grid, limit, seed, _COLOURING_EFFORT)
