"""Turning a schedule into a real game: the opponent's moves, the circle and the places of the patches."""

import functools
from collections.abc import Iterator

from quiltsolve.errors import InputError
from quiltsolve.patchwork.game.game import Game, state_of
from quiltsolve.patchwork.game.notation import Move, write_move
from quiltsolve.patchwork.model.bitboard import snuggest_placement
from quiltsolve.patchwork.model.patches import (
    EDITIONS,
    INCOME_SPACES,
    LAST_SPACE,
    LEATHER_SPACES,
    ON_OFFER,
    PATCHES,
    START_BUTTONS,
)
from quiltsolve.patchwork.studies.record.relaxation import WALK, Itinerary, end_of

Turn = tuple[bool, int]  # whether it is the player's, and a patch id or WALK

_MOST_RIVAL_PATCHES = 7


def _turns(schedule: Itinerary, edition: str, first: bool) -> tuple[Turn, ...] | None:
    """Both players' decisions, such that the player keeps to the schedule and gets its leather."""
    patches, box = EDITIONS[edition].patches, EDITIONS[edition].box
    spare = [patch for patch in patches.values() if patch.id not in schedule.steps.values() and patch.id != 1]
    spare.sort(key=lambda patch: (patch.cost, patch.size))

    def rival_moves(
        mine: int, theirs: int, buttons: int, bought: frozenset[int]
    ) -> Iterator[tuple[int, int, int]]:
        yield WALK, min(mine + 1, LAST_SPACE), buttons + min(mine + 1, LAST_SPACE) - theirs
        open_patches = [patch for patch in spare if patch.id not in bought and patch.cost <= buttons]
        for patch in {patch.time: patch for patch in reversed(open_patches)}.values():
            if len(bought) < _MOST_RIVAL_PATCHES:
                yield patch.id, end_of(theirs, patch.id, box), buttons - patch.cost

    @functools.cache
    def go_on(
        mine: int, theirs: int, my_turn: bool, buttons: int, bought: frozenset[int], lost: int
    ) -> tuple[Turn, ...] | None:
        if lost > len(LEATHER_SPACES[edition]) - schedule.leather:
            return None
        if mine == theirs == LAST_SPACE:
            return () if lost == len(LEATHER_SPACES[edition]) - schedule.leather else None
        if my_turn:
            what = schedule.steps[mine]
            end = min(theirs + 1, LAST_SPACE) if what == WALK else end_of(mine, what, box)
            if what == WALK and any(schedule.steps.get(space) != WALK for space in range(mine, end)):
                return None
            rest = go_on(end, theirs, end <= theirs, buttons, bought, lost)
            return None if rest is None else ((True, what), *rest)
        for what, end, left in rival_moves(mine, theirs, buttons, bought):
            owned = bought | {what} - {WALK}
            left += sum(patches[patch].income for patch in owned) * sum(
                theirs < at <= end for at in INCOME_SPACES
            )
            taken = sum(mine < space <= end for space in LEATHER_SPACES[edition])
            rest = go_on(mine, end, end > mine, min(left, 12), owned, lost + taken)
            if rest is not None:
                return ((False, what), *rest)
        return None

    return go_on(0, 0, first, START_BUTTONS, frozenset(), 0)


def _circle(bought: list[int]) -> list[int] | None:
    """A circle that offers the patches in this order. Patch 1 starts last, so the pawn must hurry to it."""
    before, after = (
        (bought[: bought.index(1)], bought[bought.index(1) + 1 :]) if 1 in bought else (bought, None)
    )
    skipped = [*(after or []), *(patch for patch in PATCHES if patch not in [*bought, 1])]
    if after is None:
        return [*before, *skipped, 1]
    circle = []
    for patch in [*before, 1]:
        circle += [*skipped[: ON_OFFER - 1], patch]
        del skipped[: ON_OFFER - 1]
    return None if skipped else circle


def stage(schedule: Itinerary, sewing: list[Move], edition: str) -> Game | None:
    """A whole game in which one player follows the schedule and makes these moves, if one is found."""
    for first in (True, False):
        turns = _turns(schedule, edition, first)
        circle = turns and _circle([what for _, what in turns if what != WALK])
        if turns and circle:
            try:
                return _play(turns, circle, sewing, edition, seat=int(not first))
            except InputError:  # the opponent's patches did not fit
                continue
    return None


def _play(turns: tuple[Turn, ...], circle: list[int], sewing: list[Move], edition: str, seat: int) -> Game:
    game, left = Game.new(circle=circle, edition=edition), sewing[:]

    def sew(patch: int) -> None:
        if game.to_move == seat:
            game.push(left.pop([move.patch or 0 for move in left].index(patch)))
        elif (placement := snuggest_placement(state_of(game).mover.quilt, patch)) >= 0:
            game.push(write_move(placement))
        else:
            raise InputError("no room")

    for _, what in turns:
        game.push("advance") if what == WALK else sew(what)
        while game.leather_due:
            sew(0)
    return game
