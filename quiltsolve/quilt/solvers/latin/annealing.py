"""Simulated annealing among Latin squares. Each move keeps every row and column a permutation."""

import math
from typing import Any, NamedTuple

from quiltsolve.native.bits import random_below
from quiltsolve.native.jit import inline, kernel, subroutine

_FINE = 1 << 30
_LINES, _PIPS, _CYCLE = range(3)  # the kinds of move
PIP, COLOUR = range(2)


class Square(NamedTuple):
    """Cells are numbered row by row, and pips from 0."""

    now: Any  # PIP or COLOUR, cell
    trial: Any  # the same
    pairs: Any  # the cells that touch
    unlike: Any  # pairs of cells whose pips must differ, beyond those of a row or a column
    stitches: Any  # pip, pip
    parents: Any  # cell: room for a union-find
    seed: Any


@inline
def _root(parents: Any, cell: int) -> int:
    while parents[cell] != cell:
        parents[cell] = parents[parents[cell]]
        cell = parents[cell]
    return cell


@subroutine
def _faults(square: Square, grid: Any) -> int:
    """The pieces beyond the first, and the pairs that should differ but do not."""
    parents, pairs, unlike = square.parents, square.pairs, square.unlike
    for cell in range(len(parents)):
        parents[cell] = cell
    faults = len(parents) - 1
    for pair in range(len(pairs)):
        a, b = pairs[pair, 0], pairs[pair, 1]
        if square.stitches[grid[PIP, a], grid[PIP, b]] and grid[COLOUR, a] != grid[COLOUR, b]:
            a, b = _root(parents, a), _root(parents, b)
            parents[b] = a
            faults -= a != b
    for pair in range(len(unlike)):
        faults += grid[PIP, unlike[pair, 0]] == grid[PIP, unlike[pair, 1]]
    return faults


@inline
def _moved(at: int, first: int, last: int, reverse: bool) -> int:
    """Where a line or a pip goes if these two swap, or if all from the one to the other are reversed."""
    return first + last - at if at in (first, last) or (reverse and first < at < last) else at


@subroutine
def _propose(square: Square, kinds: int) -> None:
    now, trial, side = square.now, square.trial, len(square.stitches)
    kind, reverse = random_below(square.seed, kinds), random_below(square.seed, 2) == 0
    across, along = (side, 1) if random_below(square.seed, 2) else (1, side)  # rows or columns
    one, other = random_below(square.seed, side), random_below(square.seed, side)
    first, last = min(one, other), max(one, other)
    for line in range(side):
        source = _moved(line, first, last, reverse) if kind == _LINES else line
        for at in range(side):
            pip = now[PIP, source * across + at * along]
            trial[PIP, line * across + at * along] = (
                _moved(pip, first, last, reverse) if kind == _PIPS else pip
            )
            trial[COLOUR, line * across + at * along] = now[COLOUR, source * across + at * along]
    if kind == _CYCLE:  # two lines swap the pips of as few places as leave both permutations
        start = at = random_below(square.seed, side)
        while True:
            a, b = first * across + at * along, last * across + at * along
            trial[PIP, a], trial[PIP, b] = now[PIP, b], now[PIP, a]
            at = 0
            while now[PIP, first * across + at * along] != now[PIP, b]:
                at += 1
            if at == start:
                break


@kernel
def anneal(square: Square, moves: int, temperature: float, keep_colours: bool) -> int:
    """The fewest faults seen. It stops at 0. With `keep_colours`, the colours stay a Latin square too."""
    faults = fewest = _faults(square, square.now)
    for _ in range(moves):
        if faults == 0:
            break
        _propose(square, _CYCLE if keep_colours else _CYCLE + 1)
        after = _faults(square, square.trial)
        if random_below(square.seed, _FINE) < _FINE * math.exp(min(faults - after, 0) / temperature):
            faults, fewest = after, min(fewest, after)
            for cell in range(len(square.parents)):
                square.now[PIP, cell] = square.trial[PIP, cell]
                square.now[COLOUR, cell] = square.trial[COLOUR, cell]
    return fewest
