"""Static bounds on a position's value: those that need no search.

A player can always just advance, which gives a *floor* under the final score. The pawn then moves only when
the opponent buys, so the opponent's best is that of a solitaire. Here that is made easier still: buttons
never run out, and patches that fit one by one and by their area fit together.
"""

from typing import NamedTuple

from quiltsolve.native.bits import count
from quiltsolve.native.jit import inline, subroutine
from quiltsolve.patchwork.engine.context import Context
from quiltsolve.patchwork.engine.endgame.fitting import patches_that_fit
from quiltsolve.patchwork.model.bag import area_of
from quiltsolve.patchwork.model.bitboard import SIZE, TIME, empty_cells, nearest_seven
from quiltsolve.patchwork.model.circle import Circle, patch_at, take
from quiltsolve.patchwork.model.patches import BONUS_POINTS, EMPTY_CELL_PENALTY, LAST_SPACE, ON_OFFER
from quiltsolve.patchwork.model.state import (
    PlayerState,
    State,
    bonus_is_open,
    outcome,
    patch_points,
    paydays_after,
    score,
)

_OUT_OF_REACH = 1000  # cells


@inline
def _floor(player: PlayerState, bag: int) -> int:
    to_come = player.income * paydays_after(player.time) + LAST_SPACE - player.time
    return score(player) + EMPTY_CELL_PENALTY * area_of(bag) + to_come


class _Shopper(NamedTuple):
    """What limits the gains of a player whose opponent only advances."""

    circle: Circle
    time: int
    fits: int  # a bit for each patch that fits the quilt by itself
    room: int  # empty cells
    leather: int  # patches still to be had
    lacking: int  # cells to the bonus


@inline
def _extras(shopper: _Shopper, sewn: int) -> int:
    """The most that leather and the bonus can add, once so many more cells are sewn."""
    bonus = BONUS_POINTS if shopper.lacking <= sewn + shopper.leather else 0
    return bonus + EMPTY_CELL_PENALTY * min(shopper.leather, shopper.room - sewn)


@subroutine
def _most_gain(shopper: _Shopper, enough: int) -> int:
    """How far above the floor the final score can be, or any such gain that is `enough`."""
    circle, time, fits, room, leather, lacking = shopper
    best = _extras(shopper, 0)
    for slot in range(ON_OFFER):
        patch = patch_at(circle, slot)
        if best < enough and time < LAST_SPACE and patch and fits >> patch & 1 and SIZE[patch] <= room:
            # Each space that a patch takes is a button less from advancing, so the last one may wait.
            size, end = int(SIZE[patch]), min(time + int(TIME[circle.box, patch]), LAST_SPACE)
            last = patch_points(circle.box, patch, LAST_SPACE - 1) - 1 + _extras(shopper, size)
            now = patch_points(circle.box, patch, time) - (end - time)
            after = _Shopper(take(circle, patch), end, fits, room - size, leather, lacking - size)
            best = max(best, last, now + _most_gain(after, enough - now))
    return best


@subroutine
def _most_gain_of(context: Context, state: State, player: PlayerState, bag: int, enough: int) -> int:
    empty, leather = empty_cells(player.quilt), count(state.leather) + state.leather_due
    lacking = count(nearest_seven(empty)) - area_of(bag) if bonus_is_open(state) else _OUT_OF_REACH
    fits, room = patches_that_fit(context, empty), count(empty) - area_of(bag)
    return _most_gain(_Shopper(state.circle, player.time, fits, room, leather, lacking), enough)


@inline
def static_bound(context: Context, state: State, mine: int, yours: int, goal: int) -> tuple[bool, int]:
    """Whether the goal is sure to be reached or sure to be missed, and the bound that shows it."""
    lead = _floor(state.mover, mine) - _floor(state.other, yours)
    if 2 * lead < goal:
        enough = (0 if goal == 1 else (goal + 1) // 2) - lead  # as if a tie were won
        highest = -outcome(-lead - _most_gain_of(context, state, state.mover, mine, enough))
        return highest < goal, highest
    enough = lead - (0 if goal == 0 else (goal - 1) // 2)
    lowest = outcome(lead - _most_gain_of(context, state, state.other, yours, enough))
    return lowest >= goal, lowest
