"""The pips of a board as a formula, which every answer satisfies, or else one of its symmetric twins.

It leaves out the colours, and says only in part that the quilt is one piece. It shares no clause with the
formula of a proof, which is written to be read and not to be solved quickly.
"""

import itertools
from collections.abc import Iterable, Sequence

from quiltsolve.proofs.plain.formula import FALSE, TRUE, Formula
from quiltsolve.quilt.model.board import Cell, Lines, shade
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
from quiltsolve.quilt.proof.ceilings import is_sparse
from quiltsolve.quilt.solvers.dfs.symmetry import turns_and_mirrors
from quiltsolve.quilt.solvers.implied import one_colour_groups

Unary = Sequence[int]  # a number, as literals for "at least 1", "at least 2" and so on

_CELLS_IN_ORDER = 40  # that are compared with their mirror images


class PipFormula(Formula):
    """`covered[cell]`, `pips[cell][4]` and `stitches[cell][other]` are literals."""

    def __init__(self, problem: Problem) -> None:
        problem.require(Alternate, Apart, Bound, Differ, Enclose, Fill, OneOf, SameTotal, Stitched, Twinned)
        super().__init__()
        self._problem, cells = problem, problem.cells
        is_open = {cell: problem.spare and cell not in problem.covered for cell in cells}
        self.covered = {cell: self.new() if is_open[cell] else TRUE for cell in cells}
        self.pips = {cell: {pip: self.new() for pip in problem.tiles.pips} for cell in cells}
        self.stitches: dict[Cell, dict[Cell, int]] = {cell: {} for cell in cells}
        self._lay()
        self._stitch()
        self._meet_goals()
        if problem.spare:
            self._shape()

    def _covers(self, row: int, column: int) -> int:
        return self.covered.get((row, column), FALSE)

    def _sum(self, numbers: Sequence[Unary], most: int) -> Unary:
        """Their sum, which may not pass `most`. It is a totalizer, so propagation sees all its bounds."""
        if len(numbers) < 2:
            only = numbers[0] if numbers else []
            self.clauses += [[-beyond] for beyond in only[most:]]
            return only[:most]
        halves = numbers[: len(numbers) // 2], numbers[len(numbers) // 2 :]
        left, right = ([TRUE, *self._sum(half, most), FALSE] for half in halves)
        total = [self.new() for _ in range(min(len(left) + len(right) - 4, most))]
        at_least = [TRUE, *total, FALSE]
        for a in range(len(left) - 1):
            for b in range(min(len(right) - 1, len(at_least) - a)):
                self.add(-left[a], -right[b], at_least[a + b])
                if a + b < len(total):
                    self.add(left[a + 1], right[b + 1], -at_least[a + b + 1])
        return total

    def _add_up(self, numbers: Sequence[Unary], total: int) -> None:
        self.add([TRUE, *self._sum(numbers, total), *[FALSE] * total][total])

    def _count(self, literals: Iterable[int], times: int) -> None:
        listed = list(literals)
        if times > len(listed):
            self.add()
        elif 2 * times > len(listed):
            self._add_up([[-each] for each in listed], len(listed) - times)
        else:
            self._add_up([[each] for each in listed], times)

    def _at_most(self, literals: Iterable[int], most: int) -> None:
        if most < 0:
            self.add()
        else:
            self._sum([[each] for each in literals if each != FALSE], most)

    def _lay(self) -> None:
        problem, tiles = self._problem, self._problem.tiles
        for cell, pips in self.pips.items():
            self.exactly_one([-self.covered[cell], *pips.values()])
        for pip in tiles.pips:
            self._count((pips[pip] for pips in self.pips.values()), tiles.colours)
        if not problem.parity_follows_shade:
            return
        # Counting an even number of pips from the other end swaps the shades, and keeps the outline.
        is_free_choice = len(tiles.pips) % 2 == 0 and problem.keeps(Symmetry.FLIP_PIPS)
        odd_on_dark = TRUE if is_free_choice else self.new()
        for cell, pips in self.pips.items():
            for pip, here in pips.items():
                self.add(-here, odd_on_dark if pip % 2 == shade(cell) else -odd_on_dark)
        if problem.spare and len(tiles.pips) % 2 == 0:
            for side in (0, 1):
                self._count(
                    (self.covered[cell] for cell in self.covered if shade(cell) == side), len(tiles) // 2
                )

    def _stitch(self) -> None:
        problem = self._problem
        for a, b in problem.touching_pairs():
            stitch = (
                self.all_of(self.covered[a], self.covered[b])
                if problem.every_pair_is_stitched
                else self.new()
            )
            for here, there in ((a, b), (b, a)):
                self.stitches[here][there] = stitch
                self.add(-stitch, self.covered[here])
                for pip, partners in problem.stitchable.items():
                    self.add(-stitch, -self.pips[here][pip], *(self.pips[there][other] for other in partners))
        for cell in problem.cells if len(problem.tiles) > 1 else ():
            self.add(-self.covered[cell], *self.stitches[cell].values())

    def ways_out(self, cells: set[Cell]) -> list[int]:
        """The stitches between these cells and the others."""
        return [
            by for cell in sorted(cells) for other, by in self.stitches[cell].items() if other not in cells
        ]

    def _meet_goals(self) -> None:
        problem, pips = self._problem, self._problem.tiles.pips
        unlike = [line for groups in problem.distinct(Trait.PIP) for line in problem.groups(groups)]
        for line in unlike + ([] if problem.spare else one_colour_groups(problem)):
            for pip in pips:
                self.at_most_one([self.pips[cell][pip] for cell in line])
                if len(line) == len(pips) and not problem.spare:
                    self.add(*(self.pips[cell][pip] for cell in line))
        for pin in problem.each(OneOf):
            if pin.trait is Trait.PIP:
                self.add(*(self.pips[pin.cell][pip] for pip in pin.values))
        if totals := problem.each(SameTotal):
            unary = {cell: self._unary(cell) for cell in problem.cells}
            for same in totals:
                if (share := problem.line_total(same.like or same.groups)) is not None:
                    for line in problem.groups(same.groups):
                        self._add_up([unary[cell] for cell in line], share)
                    if share <= 2 * pips[-1] and problem.parts(same.groups):
                        self._share_out(problem.groups(same.groups), share)
        for stitched in problem.each(Stitched):
            self._have_stitches(stitched.at_least)

    def _share_out(self, lines: list[list[Cell]], share: int) -> None:
        """A small total has few make-ups. Counting each pip line by line shows which the set allows."""
        tiles = self._problem.tiles
        counts = {
            pip: [
                self._sum([[self.pips[cell][pip]] for cell in line], min(share // pip, tiles.colours))
                for line in lines
            ]
            for pip in tiles.pips
            if pip
        }
        for in_lines in counts.values():
            self._add_up(in_lines, tiles.colours)
        for at in range(len(lines)):
            self._add_up([[each for each in counts[pip][at] for _ in range(pip)] for pip in counts], share)

    def _unary(self, cell: Cell) -> Unary:
        pips = self.pips[cell]
        return [
            self.any_of(*(pips[pip] for pip in pips if pip >= least)) for least in range(1, max(pips) + 1)
        ]

    def _have_stitches(self, at_least: int) -> None:
        problem = self._problem
        if problem.rules.corners:
            unsewn = [-self.stitches[a][b] for a, b in problem.touching_pairs()]
            self._at_most(unsewn, len(unsewn) - at_least)
            return
        # A line has a stitch for each tile but the first, less its breaks. There are few of those to count.
        lines, breaks = problem.groups(Lines.ROWS) + problem.groups(Lines.COLUMNS), []
        for line in lines:
            begun = FALSE
            for before, cell in itertools.pairwise(line):
                begun = self.any_of(begun, self.covered[before])
                breaks.append(self.all_of(begun, self.covered[cell], -self.stitches[cell].get(before, FALSE)))
        self._at_most(breaks, 2 * len(problem.tiles) - len(lines) - at_least)

    def _shape(self) -> None:
        """The board is the bounding box."""
        problem = self._problem
        self._count(self.covered.values(), len(problem.tiles))
        for axis, side in enumerate(problem.board):
            for cut in range(1, side):
                self.add(*self.ways_out({cell for cell in problem.cells if cell[axis] < cut}))
        for twinned, cell in itertools.product(problem.each(Twinned), problem.cells):
            self.add(-self.covered[cell], self._covers(*twinned.twin(cell, problem.board)))
        for row, column in problem.cells if is_sparse(problem) else ():
            for down, across in itertools.product((-1, 1), repeat=2):
                self.add(
                    -self._covers(row, column),
                    -self._covers(row + down, column),
                    -self._covers(row, column + across),
                )
        if problem.holes:
            self._enclose()
        for turn in turns_and_mirrors(problem)[1:]:  # of an outline's mirror images, the first will do
            alike = TRUE
            for cell in [cell for cell in problem.cells if cell < turn[cell]][:_CELLS_IN_ORDER]:
                self.add(-alike, self.covered[cell], -self.covered[turn[cell]])
                alike = self.all_of(alike, self.any_of(-self.covered[cell], self.covered[turn[cell]]))

    def _enclose(self) -> None:
        """By Euler's formula, holes = parts + inner corners - outer corners, of those that face up and left.

        A part is joined along edges. Without corners there is one, and with them at most one an outer corner.
        """
        problem, inner, outer = self._problem, [], []
        for (row, column), here in self.covered.items():
            above, left = self._covers(row - 1, column), self._covers(row, column - 1)
            inner.append(self.all_of(here, above, left, -self._covers(row - 1, column - 1)))
            outer.append(self.all_of(here, -above, -left))
        most = len(problem.tiles)
        inners = [
            TRUE,
            *self._sum([[each] for each in inner if each != FALSE], most),
            *[FALSE] * (most + problem.holes),
        ]
        self.add(inners[problem.holes])
        for count, reached in enumerate(
            [] if problem.rules.corners else self._sum([[each] for each in outer], most)
        ):
            self.add(-reached, inners[problem.holes + count])
