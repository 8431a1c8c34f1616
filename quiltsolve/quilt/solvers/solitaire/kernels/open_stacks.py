"""Depth-first search of a game whose stacks are known."""

from typing import Any

from quiltsolve.native.bits import is_set
from quiltsolve.native.jit import kernel
from quiltsolve.quilt.solvers.solitaire.kernels.goals import breaks_rule, is_hopeless, is_won
from quiltsolve.quilt.solvers.solitaire.kernels.policy import best_of, list_moves
from quiltsolve.quilt.solvers.solitaire.kernels.stitching import follow, lay, lift
from quiltsolve.quilt.solvers.solitaire.kernels.table import Table, move_cell, move_tile, toggle

WON, LOST, CUT_SHORT = 0, 1, 2


@kernel
def _search(t: Table, stop: Any) -> int:
    """WON with the winning quilt on the table; otherwise the table is as it was.

    A tile that can go to its final cell now loses nothing by going at once. So when a move has failed,
    its tile is barred from that cell in all later branches, and no quilt is built twice in another order.
    """
    if t.quilt.laid == t.tiles.size:
        return WON if is_won(t) else LOST
    t.search.nodes -= 1
    if t.search.nodes < 0 or is_set(stop):
        return CUT_SHORT
    if is_hopeless(t):
        return LOST
    start, end = t.search.first_move, list_moves(t)
    if end < 0:
        return CUT_SHORT
    t.search.first_move, tried, result = end, start, LOST
    while tried < end and result == LOST:
        move = best_of(t, tried, end)
        lay(t, move)
        result = LOST if breaks_rule(t) else _search(t, stop)
        if result == WON:
            return WON
        lift(t)
        if t.quilt.laid:  # the first tile needs no stitch, so it may come later to the same cell
            toggle(t.search.barred, move_cell(move), move_tile(move))
        tried += 1
    if t.quilt.laid:
        for at in range(start, tried):
            toggle(t.search.barred, move_cell(t.search.moves[at]), move_tile(t.search.moves[at]))
    t.search.first_move = start
    return result


@kernel
def attempt(t: Table, plan: Any, nodes: int, noise: float, stop: Any) -> int:
    """Search one plan. LOST is a proof that the plan cannot be fulfilled."""
    follow(t, plan)
    t.search.nodes, t.policy.noise = nodes, noise
    return _search(t, stop)
