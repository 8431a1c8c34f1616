"""A full rectangle with a deal or a quilt under way, as a CP-SAT model. It shares no code with the DFS."""

import itertools
from typing import Any

from quiltsolve.quilt.model.play.stitches import in_playing_order, is_stitch
from quiltsolve.quilt.model.problem import Problem, Quilt
from quiltsolve.quilt.model.tiles import Tile
from quiltsolve.quilt.solvers.cpsat.model import QuiltModel
from quiltsolve.quilt.solvers.cpsat.solver import read_quilt
from quiltsolve.quilt.solvers.solitaire.plans import Plan
from quiltsolve.runtime.cpsat import solve
from quiltsolve.runtime.limit import Limit


def search(problem: Problem, plan: Plan, limit: Limit, seed: int, effort: float) -> Quilt | None:
    """A winning quilt in the order laid, or None if there is none. May raise `TooHard`.

    On an empty table the plan gives only the shape.
    """
    assert plan.rows and plan.columns
    problem = problem.on(plan.board)
    laid = {(r - plan.rows[0], c - plan.columns[0]): tile for (r, c), tile in problem.laid.items()}
    for with_colours in (False, True):  # the pips alone are quick to rule out
        quilt = QuiltModel(problem, limit)
        quilt.add_pips()
        for cell, tile in laid.items():
            quilt.model.add(quilt.pips[cell][tile.pip] == 1)
        if with_colours:
            quilt.add_colours(break_symmetry=False)
            for cell, tile in laid.items():
                quilt.model.add(quilt.colours[cell][tile.colour] == 1)
        if with_colours and problem.stacks:
            _add_turns(quilt, problem, laid)
        else:
            quilt.stitch_together()
        solver = solve(quilt.model, limit, seed, effort)
        if solver is None:
            return None
    assert solver
    return in_playing_order(read_quilt(solver, quilt), problem, laid)


def _add_turns(quilt: QuiltModel, problem: Problem, laid: Quilt) -> None:
    """Each tile is laid after the one above it in its stack, and after a tile that it is stitched to."""
    model, last = quilt.model, len(problem.tiles)
    turn = {cell: model.new_int_var(0, 0 if cell in laid else last, "") for cell in problem.cells}
    turn_of = {tile: turn[cell] for cell, tile in laid.items()}
    for stack in problem.waiting():
        turns = [model.new_int_var(0, last, "") for _ in stack]
        turn_of |= dict(zip(stack, turns, strict=True))
        for earlier, later in itertools.pairwise(turns):
            model.add(earlier < later)
        for (tile, when), cell in itertools.product(zip(stack, turns, strict=True), problem.cells):
            here = [quilt.colours[cell][tile.colour], quilt.pips[cell][tile.pip]]
            model.add(turn[cell] == when).only_enforce_if(here)
    _add_shapeless_stitches(quilt, problem, turn_of, laid)
    if problem.every_pair_is_stitched:
        quilt.stitch(problem.touching_pairs())
    parents = quilt.hang(turn)
    first = {} if laid else {cell: [model.new_bool_var("")] for cell in problem.cells}
    if first:
        model.add_exactly_one(flag for [flag] in first.values())
    for cell in turn.keys() - laid.keys():
        model.add_exactly_one(parents[cell] + first.get(cell, []))


def _add_shapeless_stitches(
    quilt: QuiltModel, problem: Problem, turn_of: dict[Tile, Any], laid: Quilt
) -> None:
    """Implied, but slow to learn by cells: each tile but the first comes after one that suits it."""
    model, firsts = quilt.model, []
    for tile in [tile for tile in turn_of if tile not in laid.values()]:
        firsts.append(model.new_bool_var(""))
        follows = {other: model.new_bool_var("") for other in turn_of if is_stitch(tile, other, problem)}
        for other, flag in follows.items():
            model.add(turn_of[other] < turn_of[tile]).only_enforce_if(flag)
        model.add_bool_or([firsts[-1], *follows.values()])
    model.add(sum(firsts) <= int(not laid))
