"""What the goals for colours imply for the pips. Solvers lay the pips first, so they need to know."""

from quiltsolve.quilt.model.board import Cell
from quiltsolve.quilt.model.goals.primitives import Alternate, OneOf, Trait
from quiltsolve.quilt.model.problem import Problem


def one_colour_groups(problem: Problem) -> list[list[Cell]]:
    """In a known outline, groups of cells that must share a colour. So their pips all differ."""
    pinned: dict[frozenset[int], set[Cell]] = {}
    for pin in problem.each(OneOf):
        if pin.trait is Trait.COLOUR and len(pin.values) == 1:
            pinned.setdefault(pin.values, set()).add(pin.cell)
    lines = [line for striped in problem.each(Alternate) for line in problem.groups(striped.groups)]
    merged: list[set[Cell]] = []
    for group in [*(set(line[first::2]) for line in lines for first in (0, 1)), *pinned.values()]:
        meeting = [other for other in merged if not group.isdisjoint(other)]
        merged = [other for other in merged if group.isdisjoint(other)] + [group.union(*meeting)]
    return [sorted(group) for group in merged if len(group) > 1]
