"""Packing with CP-SAT: a Boolean for each placement, and the choice of the cheapest patches."""

import contextlib
from collections import defaultdict
from collections.abc import Callable
from typing import NamedTuple

from ortools.sat.python import cp_model

from quiltsolve.patchwork.model.bitboard import to_cells
from quiltsolve.patchwork.model.patches import PATCHES
from quiltsolve.patchwork.studies.packing.dfs import Sewn
from quiltsolve.patchwork.studies.packing.puzzle import PackingPuzzle, placements
from quiltsolve.runtime.cpsat import solve
from quiltsolve.runtime.limit import GaveUp, Limit, TooHard

Finder = Callable[[PackingPuzzle, Limit, float], Sewn | None]

_FIRST_NODES = 3000


def find(puzzle: PackingPuzzle, limit: Limit, nodes: float = 0) -> Sewn | None:
    """A packing, leather aside, or None if there is none. It shares no search with the DFS."""
    for target in puzzle.targets():
        model, on_cell = cp_model.CpModel(), defaultdict(list)
        chosen: dict[tuple[int, int], cp_model.IntVar] = {}
        for patch in puzzle.patches:
            limit.check()
            ways = {
                (patch, at): model.new_bool_var("") for at in placements(puzzle.quilt, patch) if at & target
            }
            (model.add_exactly_one if puzzle.goal == "fit" else model.add_at_most_one)(ways.values())
            for (_, cells), flag in ways.items():
                for cell in to_cells(cells):
                    on_cell[cell].append(flag)
            chosen |= ways
        bare = {cell: model.new_bool_var("") for cell in to_cells(target)}
        for cell in to_cells(puzzle.empty):
            model.add_exactly_one([*on_cell[cell], bare.get(cell, model.new_bool_var(""))])
        model.add(sum(bare.values()) <= puzzle.holes)
        if solver := solve(model, limit):
            return dict(way for way, flag in chosen.items() if solver.boolean_value(flag))
    return None


def _ease(patch: int) -> int:
    rows = PATCHES[patch].rows
    return 30 + 2 * PATCHES[patch].size - len(rows) * len(rows[0])


class Cheapest(NamedTuple):
    sewn: Sewn
    value: int
    bound: int  # no packing costs less


def cheapest(
    puzzle: PackingPuzzle, price: dict[int, int], first: Sewn, finder: Finder, limit: Limit
) -> Cheapest:
    """Improve on a packing until none is cheaper or the time is up (a Benders decomposition).

    CP-SAT picks a cheaper set of patches with enough area, and `finder` tries to sew it. A set that fails
    rules out all its subsets. One that is too hard waits for the next round, which has more effort.
    """
    best, nodes = first, _FIRST_NODES
    failed: list[tuple[int, ...]] = []
    needed = puzzle.targets()[0].bit_count() - puzzle.leather

    def value(sewn: Sewn) -> int:
        return sum(price[patch] for patch in sewn)

    def choice() -> tuple[cp_model.CpModel, dict[int, cp_model.IntVar]]:
        model = cp_model.CpModel()
        used = {patch: model.new_bool_var("") for patch in puzzle.patches}
        area = sum(PATCHES[patch].size * flag for patch, flag in used.items())
        model.add(area >= needed)
        if puzzle.goal == "full" and len(set(price.values())) == 1:  # no patch is cheap enough to carry spare
            model.add(area <= needed + puzzle.leather)
        for patches in failed:
            model.add_bool_or(flag for patch, flag in used.items() if patch not in patches)
        return model, used

    with contextlib.suppress(GaveUp):
        searching = limit.part(0.95 * limit.left())
        while True:
            model, used = choice()
            # Many compact patches are the easiest to sew, and rule out the most when they fail.
            model.maximize(sum(_ease(patch) * flag for patch, flag in used.items()))
            total, waiting = sum(price[patch] * flag for patch, flag in used.items()), 0
            model.add(total < value(best))
            while waiting < 200 and (solver := solve(model, searching)):
                patches = tuple(patch for patch, flag in used.items() if solver.boolean_value(flag))
                try:
                    sewn = finder(puzzle._replace(patches=patches), searching, nodes)
                    if sewn is not None:
                        best = sewn
                        model.add(total < value(best))
                        continue
                    failed.append(patches)
                except TooHard:
                    waiting += 1
                model.add_bool_or(flag for patch, flag in used.items() if patch not in patches)
            if not waiting:
                return Cheapest(best, value(best), value(best))
            nodes *= 10
    model, used = choice()
    model.minimize(sum(price[patch] * flag for patch, flag in used.items()))
    try:
        solver = solve(model, Limit(0.5))
    except GaveUp:
        solver = None
    return Cheapest(best, value(best), round(solver.best_objective_bound) if solver else 0)
