"""A problem as CP-SAT constraints, in layers, so that a search can take the pips without the colours."""

import itertools
from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import Any, TypeVar

from ortools.sat.python import cp_model

from quiltsolve.quilt.model.board import Cell, Lines, Pair, shade
from quiltsolve.quilt.model.goals.primitives import (
    Alternate,
    Apart,
    Bound,
    Differ,
    Enclose,
    Fill,
    OneOf,
    SameTotal,
    Stitched,
    Symmetry,
    Trait,
    Twinned,
)
from quiltsolve.quilt.model.problem import Problem
from quiltsolve.quilt.solvers.implied import one_colour_groups
from quiltsolve.runtime.limit import Limit

T = TypeVar("T")

OneHot = dict[int, cp_model.IntVar]

# Up to this many tiles, a Boolean for each cell and tile is small enough, and propagates best.
_MAX_TILE_BOOLEANS = 150


class QuiltModel:
    """Add the pips, the colours or both, and then the stitches. The board must have passed `wrong_shape`."""

    def __init__(self, problem: Problem, limit: Limit) -> None:
        problem.require(Alternate, Apart, Bound, Differ, Enclose, Fill, OneOf, SameTotal, Stitched, Twinned)
        self.model = cp_model.CpModel()
        self.pips: dict[Cell, OneHot] = {}
        self.colours: dict[Cell, OneHot] = {}
        self.gaps: dict[Cell, cp_model.IntVar] = {}  # only where the board has cells to spare
        self._problem = problem
        self._limit = limit
        self._cells = problem.cells
        self._pairs = problem.touching_pairs()
        self._stitchable = problem.stitchable

    def add_pips(self) -> None:
        """A pip count in each cell, with all that the goals ask of the pips."""
        problem, tiles = self._problem, self._problem.tiles
        if problem.spare:
            self._add_gaps()
            if problem.holes and not problem.gaps:
                self._add_holes()
        self.pips = self._one_of(tiles.pips, uses=tiles.colours)
        self._add_values(Trait.PIP, self.pips)
        if not problem.spare:
            for cells in one_colour_groups(problem):
                self._all_differ(self.pips, cells)
        for same in problem.each(SameTotal):
            self._add_totals(same)
        if problem.parity_follows_shade:
            self._add_checkerboard()

    def _add_values(self, trait: Trait, layer: dict[Cell, OneHot]) -> None:
        """The primitives that pips and colours have in common."""
        for groups in self._problem.distinct(trait):
            for line in self._problem.groups(groups):
                self._all_differ(layer, line)
        for pin in self._problem.each(OneOf):
            if pin.trait is trait:
                self.model.add_bool_or([layer[pin.cell][value] for value in pin.values])

    def _add_totals(self, same: SameTotal) -> None:
        lines = self._timed(self._problem.groups(same.groups))
        totals = [sum(_value(self.pips[cell]) for cell in line) for line in lines]
        share = self._problem.line_total(same.like or same.groups)
        for total in totals:
            self.model.add(total == (totals[0] if share is None else share))

    def _add_gaps(self) -> None:
        """Any cell but the covered ones may stay empty, though not a whole row or column."""
        problem = self._problem
        self.gaps = {cell: self.model.new_bool_var("") for cell in self._cells if cell not in problem.covered}
        for line in problem.groups(Lines.ROWS) + problem.groups(Lines.COLUMNS):
            if problem.covered.isdisjoint(line):
                self.model.add_bool_or([~self.gaps[cell] for cell in line])
        for twinned, cell in itertools.product(problem.each(Twinned), self._cells):
            twin = twinned.twin(cell, problem.board)
            twin_is_gap = self.gaps.get(twin, int(twin in problem.gaps))
            self.model.add(self.gaps.get(cell, 0) == twin_is_gap)

    def _add_holes(self) -> None:
        """Some gaps are shut in, and they have a top left corner for each hole. A hole may have several."""
        rows, columns = self._problem.board
        inner = [
            (row, column) for row, column in self.gaps if 0 < row < rows - 1 and 0 < column < columns - 1
        ]
        shut_in = {cell: self.model.new_bool_var("") for cell in inner}
        corners = []
        for (row, column), here in self._timed(shut_in.items()):
            corners.append(self.model.new_bool_var(""))
            self.model.add_implication(corners[-1], here)
            self.model.add_implication(here, self.gaps[row, column])
            for other in self.gaps.keys() & itertools.product(
                range(row - 1, row + 2), range(column - 1, column + 2)
            ):
                self.model.add_bool_or([~here, ~self.gaps[other], shut_in.get(other, False)])
                if other < (row, column):
                    self.model.add_implication(corners[-1], ~self.gaps[other])
        self.model.add(sum(corners) >= self._problem.holes)

    def _gap(self, cell: Cell) -> list[cp_model.IntVar]:
        return [self.gaps[cell]] if cell in self.gaps else []

    def _add_checkerboard(self) -> None:
        """Implied by connected stitches, but slow for the solver to learn."""
        first_is_odd = self.model.new_bool_var("")
        for cell in self._timed(self._cells):
            for pip, here in self.pips[cell].items():
                self.model.add_implication(here, first_is_odd if pip % 2 != shade(cell) else ~first_is_odd)

    def add_colours(self, known_pips: dict[Cell, int] | None = None, break_symmetry: bool = True) -> None:
        """A colour in each cell, so that each tile is used once: on `known_pips`, or after `add_pips`.

        With `break_symmetry`, the first cell takes the first colour, if no goal tells colours apart.
        """
        tiles = self._problem.tiles
        self.colours = self._one_of(range(tiles.colours), uses=len(tiles.pips))
        if known_pips is None:
            self._use_each_tile_once()
        else:
            for pip in tiles.pips:
                self._all_differ(self.colours, [cell for cell in self._cells if known_pips[cell] == pip])
        self._add_values(Trait.COLOUR, self.colours)
        if self._problem.has(Apart):
            for pair in self._pairs:
                self._all_differ(self.colours, list(pair))
        for striped in self._problem.each(Alternate):
            for line in self._timed(self._problem.groups(striped.groups)):
                self._all_differ(self.colours, line[:2])
                for cell, next_but_one in self._timed(zip(line, line[2:], strict=False)):
                    for colour, here in self.colours[cell].items():
                        self.model.add(here == self.colours[next_but_one][colour])
        if break_symmetry and self._problem.keeps(Symmetry.RECOLOUR):
            self.model.add(self.colours[self._cells[0]][0] == 1)

    def _use_each_tile_once_by_number(self) -> None:
        tiles = self._problem.tiles
        numbers = []
        for cell in self._timed(self._cells):
            numbers.append(self.model.new_int_var(0, len(tiles) - 1, ""))
            rank = _value(self.pips[cell]) - tiles.pips[0]
            self.model.add(numbers[-1] == _value(self.colours[cell]) * len(tiles.pips) + rank)
        self.model.add_all_different(numbers)

    def _use_each_tile_once(self) -> None:
        tiles = self._problem.tiles
        if len(tiles) > _MAX_TILE_BOOLEANS:
            self._use_each_tile_once_by_number()
            return
        placed = self._one_of(range(len(tiles)), uses=1)
        for cell in self._timed(self._cells):
            for number, here in placed[cell].items():
                colour, rank = divmod(number, len(tiles.pips))
                both = [self.colours[cell][colour], self.pips[cell][tiles.pips[rank]]]
                self.model.add_bool_and(both).only_enforce_if(here)
                self.model.add_bool_or([here, ~both[0], ~both[1]])

    def as_numbers(self, trait: Trait) -> dict[Cell, cp_model.IntVar]:
        """An integer variable for each cell of a known outline."""
        values, numbers = self._problem.values(trait), {}
        for cell, choice in (self.pips if trait is Trait.PIP else self.colours).items():
            numbers[cell] = self.model.new_int_var(values[0], values[-1], f"{trait.name.lower()}{cell}")
            self.model.add_map_domain(numbers[cell], list(choice.values()), values[0])
        return numbers

    def stitch(self, pairs: Iterable[Pair]) -> None:
        """Make each of these pairs a stitch."""
        for pair in self._timed(pairs):
            self._stitch_unless(pair, [*self._gap(pair[0]), *self._gap(pair[1])])

    def stitch_together(self) -> None:
        """Exactly the condition for a win.

        Each tile but one root is stitched to a parent of smaller depth, so all are connected.
        """
        if self._problem.every_pair_is_stitched:
            self.stitch(self._pairs)
            if self._problem.is_rectangle:
                return
        depth = {cell: self.model.new_int_var(0, len(self._cells) - 1, "") for cell in self._cells}
        parents = self.hang(depth)
        if self.gaps:
            roots = {cell: self.model.new_bool_var("") for cell in self._cells}
            self.model.add_exactly_one(roots.values())
            for cell in self._cells:
                self.model.add_exactly_one([*parents[cell], *self._gap(cell), roots[cell]])
            return
        rows, columns = self._problem.board
        root = min(self._cells, key=lambda cell: abs(cell[0] - rows // 2) + abs(cell[1] - columns // 2))
        for cell in self._cells:
            self.model.add(sum(parents[cell]) == int(cell != root))

    def count_stitches(self, at_least: int) -> None:
        stitches = [self.new_stitch(pair) for pair in self._timed(self._pairs)]
        self.model.add(cp_model.LinearExpr.sum(stitches) >= at_least)

    def hang(self, depth: dict[Cell, cp_model.IntVar]) -> dict[Cell, list[cp_model.IntVar]]:
        """For each cell and neighbour, a Boolean: they are stitched, and the neighbour is less deep."""
        parents = defaultdict(list)
        for pair in self._timed(self._pairs):
            stitched, directions = self.new_stitch(pair), []
            for child, parent in (pair, pair[::-1]):
                hangs = self.model.new_bool_var("")
                self.model.add_implication(hangs, stitched)
                self.model.add(depth[child] > depth[parent]).only_enforce_if(hangs)
                parents[child].append(hangs)
                directions.append(hangs)
            self.model.add_at_most_one(directions)
        return parents

    def new_stitch(self, pair: Pair) -> cp_model.IntVar:
        """A Boolean that can be true only if the two cells hold tiles that are stitched."""
        stitched = self.model.new_bool_var("")
        self._stitch_unless(pair, [~stitched])
        for gap in self._gap(pair[0]) + self._gap(pair[1]):
            self.model.add_implication(gap, ~stitched)
        return stitched

    def _stitch_unless(self, pair: Pair, excuses: list[Any]) -> None:
        for a, b in (pair, pair[::-1]):
            for pip, here in self.pips.get(a, {}).items():
                partners = [self.pips[b][other] for other in self._stitchable[pip]]
                self.model.add_bool_or([*excuses, ~here, *partners])
        for colour, here in self.colours.get(pair[0], {}).items():
            self.model.add_bool_or([*excuses, ~here, ~self.colours[pair[1]][colour]])

    def _one_of(self, values: range, uses: int) -> dict[Cell, OneHot]:
        """One of the values in each cell, and each value in `uses` cells."""
        chosen = {}
        for cell in self._timed(self._cells):
            chosen[cell] = {value: self.model.new_bool_var("") for value in values}
            self.model.add_exactly_one([*chosen[cell].values(), *self._gap(cell)])
        for value in self._timed(values):
            self.model.add(cp_model.LinearExpr.sum([chosen[cell][value] for cell in self._cells]) == uses)
        return chosen

    def _all_differ(self, layer: dict[Cell, OneHot], cells: list[Cell]) -> None:
        values = layer[self._cells[0]]
        add = (
            self.model.add_exactly_one
            if len(cells) == len(values) and not self.gaps
            else self.model.add_at_most_one
        )
        for value in self._timed(values):
            add([layer[cell][value] for cell in cells])

    def _timed(self, items: Iterable[T]) -> Iterator[T]:
        """Building a large model takes seconds, and they count against the time limit."""
        for item in items:
            self._limit.check()
            yield item


def _value(choice: OneHot) -> cp_model.LinearExpr:
    return cp_model.LinearExpr.weighted_sum(list(choice.values()), list(choice))
