"""The baseline: the CP-SAT model that one would write first.

It has a Boolean for each cell and tile, and connects the quilt by time stamps. The solver keeps its defaults.
"""

from collections.abc import Sequence

from ortools.sat.python import cp_model

from quiltsolve.quilt.model.board import Cell
from quiltsolve.quilt.model.goals.primitives import Alternate, Apart, Differ, Fill, OneOf, SameTotal, Trait
from quiltsolve.quilt.model.problem import Problem


class _Plain:
    def __init__(self, problem: Problem) -> None:
        self.model, self._problem = cp_model.CpModel(), problem
        self._tiles = list(problem.tiles)
        self._placed = {
            (at, tile): self.model.new_bool_var("") for at in problem.cells for tile in self._tiles
        }
        for cell in problem.cells:
            self.model.add_exactly_one(self._placed[cell, tile] for tile in self._tiles)
        for tile in self._tiles:
            self.model.add_exactly_one(self._placed[cell, tile] for cell in problem.cells)

    def _having(self, cell: Cell, trait: Trait, value: int) -> list[cp_model.IntVar]:
        return [
            self._placed[cell, t] for t in self._tiles if (t.pip if trait is Trait.PIP else t.colour) == value
        ]

    def _differ(self, cells: Sequence[Cell], trait: Trait) -> None:
        for value in self._problem.values(trait):
            self.model.add_at_most_one(here for cell in cells for here in self._having(cell, trait, value))

    def add_goals(self) -> None:
        """The outline must suit the goals already."""
        model, problem = self.model, self._problem
        problem.require(Alternate, Apart, Differ, Fill, OneOf, SameTotal)
        for pin in problem.each(OneOf):
            model.add_bool_or(
                here for value in pin.values for here in self._having(pin.cell, pin.trait, value)
            )
        for differ in problem.each(Differ):
            for line in problem.groups(differ.groups):
                self._differ(line, differ.trait)
        if problem.has(Apart):
            for pair in problem.touching_pairs():
                self._differ(pair, Trait.COLOUR)
        for same in problem.each(SameTotal):
            total = model.new_int_var(0, problem.pip_total, "")
            for line in problem.groups(same.groups) + problem.groups(same.like or ()):
                model.add(sum(t.pip * self._placed[cell, t] for cell in line for t in self._tiles) == total)
        for line in (line for striped in problem.each(Alternate) for line in problem.groups(striped.groups)):
            self._differ(line[:2], Trait.COLOUR)
            for a, b in zip(line, line[2:], strict=False):
                for colour in problem.values(Trait.COLOUR):
                    model.add(
                        sum(self._having(a, Trait.COLOUR, colour))
                        == sum(self._having(b, Trait.COLOUR, colour))
                    )

    def add_stitches(self) -> None:
        model, problem, cells = self.model, self._problem, self._problem.cells
        partners = {
            tile: [
                t for t in self._tiles if t.colour != tile.colour and t.pip in problem.stitchable[tile.pip]
            ]
            for tile in self._tiles
        }
        stamp = {cell: model.new_int_var(0, len(cells) - 1, "") for cell in cells}
        parents: dict[Cell, list[cp_model.IntVar]] = {cell: [] for cell in cells}
        for a, b in problem.touching_pairs():
            stitched = model.new_bool_var("")
            if problem.rules.neighbours == "all":
                model.add(stitched == 1)
            for tile in self._tiles:
                model.add_bool_or(
                    [~stitched, ~self._placed[a, tile], *(self._placed[b, t] for t in partners[tile])]
                )
            for child, parent in ((a, b), (b, a)):
                parents[child].append(model.new_bool_var(""))
                model.add_implication(parents[child][-1], stitched)
                model.add(stamp[parent] < stamp[child]).only_enforce_if(parents[child][-1])
        for cell in cells[1:]:
            model.add_bool_or(parents[cell])


def verdict(problem: Problem, seconds: float) -> str:
    """Settle a problem whose outline is known."""
    plain, solver = _Plain(problem), cp_model.CpSolver()
    plain.add_goals()
    plain.add_stitches()
    solver.parameters.max_time_in_seconds = seconds
    names = {cp_model.OPTIMAL: "possible", cp_model.FEASIBLE: "possible", cp_model.INFEASIBLE: "impossible"}
    return names.get(solver.solve(plain.model), "unknown")
