"""The order in which the beam fills a board, and what each step has to look at.

The beam may lay each pip in two cells at once, a cell and its *twin* across a symmetry. That halves the
steps, and the totals that must come out right. A step's *spot* is its cell, or its two cells.
"""

from collections import Counter
from dataclasses import dataclass, field
from typing import Literal

from quiltsolve.quilt.model.board import Cell, shade
from quiltsolve.quilt.model.goals.primitives import Alternate, OneOf, SameTotal, Trait, Twinned
from quiltsolve.quilt.model.problem import Problem

Reward = Literal["holes", "stitches"]  # what the beam can be asked to get much of

GAP = 0  # the other values are the pip counts, numbered from 1


@dataclass
class Step:
    """One spot. Earlier spots are named by their *slot*: where the beam keeps them while they matter."""

    cells: list[Cell]
    values: set[int]
    slot: int = 0
    neighbours: Counter[int] = field(default_factory=Counter)  # slot: how many pairs of cells touch
    expiring: list[int] = field(default_factory=list)  # slots that no later step looks at
    totals: Counter[int] = field(default_factory=Counter)  # line: how many of the cells lie in it
    unrepeated: list[int] = field(default_factory=list)  # lines in which pips may not repeat
    euler: Counter[tuple[int, ...]] = field(default_factory=Counter)  # slots: what it adds if all hold tiles


class Route:
    """`odd_shade` is where the odd pips go, if they must keep to one shade of the checkerboard.

    totals: what each line must add up to. Lines that the symmetry maps onto each other are one.
    striped: for each line in which pips may not repeat, whether that only holds for every other tile.
    """

    def __init__(self, problem: Problem, twinned: Twinned | None, odd_shade: int | None) -> None:
        self.problem = problem
        self.steps: list[Step] = []
        self._step_at: dict[Cell, int] = {}
        for cell in _filling_order(problem):
            if cell not in self._step_at:
                cells = list(dict.fromkeys([cell, twinned.twin(cell, problem.board) if twinned else cell]))
                self._step_at |= dict.fromkeys(cells, len(self.steps))
                self.steps.append(Step(cells, _values(problem, cells, odd_shade)))
        self.totals = self._add_totals()
        self.striped = self._add_unrepeated()
        self.slots = self._add_slots()
        self._add_neighbours()
        self._add_euler()

    def _add_totals(self) -> list[int]:
        lines: dict[tuple[int, ...], int] = {}
        for same in self.problem.each(SameTotal):
            if (total := self.problem.line_total(same.like or same.groups)) is not None:
                for line in self.problem.groups(same.groups):
                    lines[tuple(sorted(self._step_at[cell] for cell in line))] = total
        for line_number, steps in enumerate(lines):
            for step in steps:
                self.steps[step].totals[line_number] += 1
        return list(lines.values())

    def _add_unrepeated(self) -> list[bool]:
        """Every other tile of a striped line has one colour, so their pips differ. Twins go unchecked."""
        families = [(groups, False) for groups in self.problem.distinct(Trait.PIP)]
        families += [(each.groups, True) for each in self.problem.each(Alternate)]
        striped: list[bool] = []
        for groups, is_striped in families:
            for line in self.problem.groups(groups):
                steps = [step for cell in line if (step := self.steps[self._step_at[cell]]).cells[0] == cell]
                if len(steps) > 1:
                    for step in steps:
                        step.unrepeated.append(len(striped))
                    striped.append(is_striped)
        return striped

    def _add_slots(self) -> int:
        """A spot keeps its slot until the last cell round it, corners included, is laid."""
        leaving: dict[int, list[int]] = {}
        free: list[int] = []
        slots = 0
        for number, step in enumerate(self.steps):
            if not free:
                free.append(slots)
                slots += 1
            step.slot = free.pop()
            row, column = step.cells[0]
            around = [(row + down, column + across) for down in (-1, 0, 1) for across in (-1, 0, 1)]
            leaving.setdefault(max(self._step_at.get(cell, 0) for cell in around), []).append(step.slot)
            step.expiring = leaving.pop(number, [])
            free += step.expiring
        return slots

    def _last_and_others(self, cells: list[Cell]) -> tuple[Step, tuple[int, ...]]:
        """The step that completes these cells, and the slots of the rest."""
        *others, last = sorted(self._step_at[cell] for cell in cells)
        return self.steps[last], tuple(self.steps[other].slot for other in others)

    def _add_neighbours(self) -> None:
        for pair in self.problem.touching_pairs():
            step, (slot,) = self._last_and_others(list(pair))
            if slot != step.slot:
                step.neighbours[slot] += 1
            elif self.problem.every_pair_is_stitched:  # twins have one pip count, so they cannot be stitched
                step.values &= {GAP}

    def _add_euler(self) -> None:
        """By Euler's formula, a quilt has at least 1 - tiles + pairs side by side - 2x2 blocks holes."""
        shapes = {
            ((0, 0),): -1,
            ((0, 0), (0, 1)): 1,
            ((0, 0), (1, 0)): 1,
            ((0, 0), (0, 1), (1, 0), (1, 1)): -1,
        }
        for row, column in self._step_at:
            for shape, sign in shapes.items():
                cells = [(row + down, column + across) for down, across in shape]
                if all(cell in self._step_at for cell in cells):
                    step, slots = self._last_and_others(cells)
                    step.euler[slots] += sign


def _filling_order(problem: Problem) -> list[Cell]:
    """Line by line across the board's short side, so that few cells matter at any time."""
    rows, columns = problem.board
    return sorted(problem.board.cells(), key=lambda cell: cell if columns <= rows else cell[::-1])


def _values(problem: Problem, cells: list[Cell], odd_shade: int | None) -> set[int]:
    """What all of these cells may hold."""
    if not problem.gaps.isdisjoint(cells):
        return {GAP}
    pips = set(problem.tiles.pips)
    for pin in problem.each(OneOf):
        if pin.trait is Trait.PIP and pin.cell in cells:
            pips &= pin.values
    if odd_shade is not None:
        pips = {pip for pip in pips if all(pip % 2 == (shade(cell) == odd_shade) for cell in cells)}
    values = {problem.tiles.pips.index(pip) + 1 for pip in pips}
    return values | {GAP} if problem.spare and problem.covered.isdisjoint(cells) else values
