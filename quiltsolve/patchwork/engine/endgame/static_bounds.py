"""Static bounds on a position's value: those that need no search.

A player can always just advance, which gives a *floor* under the final score. Patches, leather and the
bonus can add only so much to it.
"""

from quiltsolve.native.bits import count
from quiltsolve.native.jit import inline, subroutine
from quiltsolve.patchwork.engine.context import Context
from quiltsolve.patchwork.engine.endgame.fitting import patches_that_fit
from quiltsolve.patchwork.model.bag import area_of
from quiltsolve.patchwork.model.bitboard import SIZE, TIME, empty_cells, nearest_seven
from quiltsolve.patchwork.model.circle import patch_at, without_first
from quiltsolve.patchwork.model.patches import BONUS_POINTS, EMPTY_CELL_PENALTY, LAST_SPACE
from quiltsolve.patchwork.model.state import (
    PlayerState,
    State,
    bonus_is_open,
    outcome,
    patch_points,
    paydays_after,
    score,
)


@inline
def _floor(player: PlayerState, bag: int) -> int:
    to_come = player.income * paydays_after(player.time) + LAST_SPACE - player.time
    return score(player) + EMPTY_CELL_PENALTY * area_of(bag) + to_come


@inline
def _most_from_patches(context: Context, state: State, player: PlayerState, room: int) -> tuple[int, int]:
    """The most points that buying can add to the floor, and the most cells that it can cover."""
    spaces = LAST_SPACE - player.time
    if spaces == 0:
        return 0, 0
    fits, circle = patches_that_fit(context, empty_cells(player.quilt)), state.circle
    cells = total = best = best_rate = 0
    while circle.size:
        patch, circle = patch_at(circle, 0), without_first(circle)
        if fits >> patch & 1 and SIZE[patch] <= room:
            points = patch_points(circle.box, patch, player.time)
            cells += SIZE[patch]
            total += max(points - 1, 0)  # it takes at least a space, for which advancing pays a button
            best = max(best, points - 1)
            rate = (points - 1) // TIME[circle.box, patch]  # a space, less that button, rounded up
            best_rate = max(best_rate, rate)
    # Only the last patch can take more time than is left.
    return min(total, best_rate * (spaces - 1) + best), cells


@subroutine
def _most_gain(context: Context, state: State, player: PlayerState, bag: int) -> int:
    """How far above the floor the player's final score can be."""
    empty = empty_cells(player.quilt)
    room, leather = count(empty) - area_of(bag), count(state.leather) + state.leather_due
    gain, cells = _most_from_patches(context, state, player, room)
    if bonus_is_open(state) and count(nearest_seven(empty)) <= area_of(bag) + cells + leather:
        gain += BONUS_POINTS
    return gain + EMPTY_CELL_PENALTY * min(leather, room)


@inline
def static_bound(context: Context, state: State, mine: int, yours: int, goal: int) -> tuple[bool, int]:
    """Whether the goal is sure to be reached or sure to be missed, and the bound that shows it."""
    lead = _floor(state.mover, mine) - _floor(state.other, yours)
    if 2 * lead < goal:
        highest = -outcome(-lead - _most_gain(context, state, state.mover, mine))  # as if a tie were won
        return highest < goal, highest
    lowest = outcome(lead - _most_gain(context, state, state.other, yours))
    return lowest >= goal, lowest
