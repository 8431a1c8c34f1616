"""Growing a quilt of free shape tile by tile, with no backtracking.

A large set whose lines may not repeat a value, or must be striped, needs short lines: a staircase, or a tree
with long branches. Those span huge boxes, which cost a search on a board dearly, and cost nothing here.
"""

import itertools
import random
from collections import defaultdict
from collections.abc import Iterator

from quiltsolve.quilt.model.board import Cell, Lines
from quiltsolve.quilt.model.goals.primitives import Alternate, Apart, Differ, Enclose, Trait, Twinned
from quiltsolve.quilt.model.play.stitches import at_origin, touching
from quiltsolve.quilt.model.problem import Problem, Quilt
from quiltsolve.quilt.model.tiles import Tile
from quiltsolve.quilt.notation.grids import MAX_CELLS
from quiltsolve.quilt.proof.checkers.measures import area_of
from quiltsolve.runtime.limit import Limit, TooHard

_TRIES_A_TILE = 600  # of a pip count in a cell, for each unit of effort
_STAIRS = 10.0  # from this cost of crowding on, the cell matters more than the pip count
# How much a cell's distance from the first tile costs, and each tile in its lines. Compact quilts come first.
_STYLES = ((1.0, 0.0), (0.0, 2.0), (-0.2, 0.0), (-1.0, 4.0), (0.2, 1.0), (-0.2, 8.0), (-0.5, _STAIRS))
_TRIES_A_START = 20
_NOISE = 2.0
_AXES = (Lines.ROWS, Lines.COLUMNS)


def suits(problem: Problem) -> bool:
    """Whether growth can meet all the goals. Two symmetries at once are too many."""
    known = all(type(each) in (Alternate, Apart, Differ, Enclose, Twinned) for each in problem.primitives)
    return known and len(problem.each(Twinned)) < 2


def search(problem: Problem, limit: Limit, seed: int, effort: float) -> Quilt:
    """A winning quilt, or else `TooHard`."""
    dice, tries, styles = random.Random(seed), 0, itertools.cycle(_STYLES)
    most = 0
    while tries < effort * _TRIES_A_TILE * len(problem.tiles):
        growth = _Growth(problem, dice, *next(styles))
        if growth.grow(limit) and area_of(growth.quilt) <= MAX_CELLS:
            return at_origin(growth.quilt)
        tries, most = tries + growth.tries, max(most, len(growth.quilt))
    raise TooHard(len(problem.tiles) - most)


class _Growth:
    def __init__(self, problem: Problem, dice: random.Random, pull: float, crowding: float) -> None:
        self._problem, self._dice, self._pull = problem, dice, pull
        self._crowding, self.tries = crowding, _TRIES_A_START
        self.quilt: Quilt = {}
        self._left = {pip: set(range(problem.tiles.colours)) for pip in problem.tiles.pips}
        self._lines: list[dict[int, dict[int, Tile]]] = [defaultdict(dict), defaultdict(dict)]
        self._rim: dict[Cell, float] = {}  # the empty cells that touch the quilt, each with its cost
        self._twinned = next(iter(problem.each(Twinned)), None)
        self._is_apart, self._distinct_colours = problem.has(Apart), problem.distinct(Trait.COLOUR)
        self._first_column = 1 - len(problem.tiles) % 2  # the twin of column 0

    def _with_twin(self, cell: Cell) -> list[Cell]:
        if not self._twinned:
            return [cell]
        twin = cell[0] if self._twinned.by == "mirror" else -cell[0], self._first_column - cell[1]
        return list(dict.fromkeys([cell, twin]))

    def _seed(self) -> tuple[list[Cell], set[Cell]]:
        """The cells to fill first, and those to keep empty: a diagonal chain of one-cell holes in rings."""
        centres = [(2 * hole + 1, 2 * hole + 2) for hole in range(self._problem.holes)]
        ring = [(-1, -1), (-1, 0), (0, -1), (-1, 1), (1, -1), (0, 1), (1, 0), (1, 1)]
        cells = [(0, 0), *((row + down, column + across) for row, column in centres for down, across in ring)]
        return list(dict.fromkeys(each for cell in cells for each in self._with_twin(cell))), {
            each for cell in centres for each in self._with_twin(cell)
        }

    def grow(self, limit: Limit) -> bool:
        """Whether all tiles were laid."""
        limit.check()
        first, holes = self._seed()
        if not all(any(self._lay(cell, pip) for pip in self._pips()) for cell in first):
            return False
        while len(self.quilt) < len(self._problem.tiles):
            limit.check()
            cells = sorted(self._rim.keys() - self.quilt.keys() - holes, key=self._cost)
            self.tries += len(cells) // 10
            pips = self._pips()
            choices = ((cell, pip) for pip in pips for cell in cells)
            if self._crowding >= _STAIRS:
                choices = ((cell, pip) for cell in cells for pip in pips)
            if not any(itertools.starmap(self._lay_with_twin, choices)):
                return False
        return True

    def _cost(self, cell: Cell) -> float:
        return self._rim[cell] + self._crowding * (
            len(self._lines[0][cell[0]]) + len(self._lines[1][cell[1]])
        )

    def _pips(self) -> list[int]:
        """Those with most tiles left first. One with a single partner is harder to use up."""

        def urgency(pip: int) -> float:
            return len(self._left[pip]) + (len(self._problem.stitchable[pip]) == 1) + self._dice.random()

        return sorted((pip for pip, colours in self._left.items() if colours), key=urgency, reverse=True)

    def _lay_with_twin(self, cell: Cell, pip: int) -> bool:
        twins = self._with_twin(cell)[1:]
        if (self._twinned and not twins) or not self._lay(cell, pip):
            return False
        if all(any(self._lay(twin, other) for other in self._pips()) for twin in twins):
            return True
        tile = self.quilt.pop(cell)
        self._left[pip].add(tile.colour)
        for axis in (0, 1):
            del self._lines[axis][cell[axis]][cell[1 - axis]]
        return False

    def _lay(self, cell: Cell, pip: int) -> bool:
        """Lay a tile with this pip count, if any fits."""
        self.tries += 1
        around = touching(cell, self._problem.rules)
        if not (
            colours := list(self._colours(cell, pip, [self.quilt[at] for at in around if at in self.quilt]))
        ):
            return False
        colour = max(
            colours, key=lambda each: sum(each in left for left in self._left.values()) + self._dice.random()
        )
        self.quilt[cell] = tile = Tile(colour, pip)
        self._left[pip].remove(tile.colour)
        for axis in (0, 1):
            self._lines[axis][cell[axis]][cell[1 - axis]] = tile
        for at in around:
            self._rim.setdefault(
                at, self._pull * (at[0] ** 2 + at[1] ** 2) ** 0.5 + _NOISE * self._dice.random()
            )
        return True

    def _colours(self, cell: Cell, pip: int, beside: list[Tile]) -> Iterator[int]:
        problem = self._problem
        partners = [tile for tile in beside if tile.pip in problem.stitchable[pip]]
        is_all = problem.rules.neighbours == "all"
        if (self.quilt and not partners) or (is_all and partners != beside):
            return
        colours = self._left[pip] - {tile.colour for tile in (beside if self._is_apart else partners)}
        for axis, family in enumerate(_AXES):
            line, place = self._lines[axis][cell[axis]], cell[1 - axis]
            if family in problem.distinct_pips and any(tile.pip == pip for tile in line.values()):
                return
            if family in self._distinct_colours:
                colours -= {tile.colour for tile in line.values()}
            if family in problem.striped and line:
                inwards = [line[at].colour for at in sorted(line, reverse=place > max(line))]
                if min(line) < place < max(line):  # it would shift the stripes
                    return
                colours = colours & {inwards[1]} if len(line) > 1 else colours - {inwards[0]}
        yield from sorted(colours)
