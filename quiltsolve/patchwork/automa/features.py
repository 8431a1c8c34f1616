"""What the Automa's evaluation sees: the person's quilt as the two-player engine does, and the rest.

Each *input* selects one row of the network's weights (see `engine.evaluation.features`).
"""

from typing import Any

import numpy as np

from quiltsolve.native.bits import count, lowest, without_lowest
from quiltsolve.native.jit import inline, subroutine
from quiltsolve.patchwork.engine.evaluation.features import QUILT_INPUTS, Feature, Summary
from quiltsolve.patchwork.engine.evaluation.snugness import MOST_BARE_EDGES, SPILL_AT
from quiltsolve.patchwork.model.automa import (
    AUTOMA,
    BONUS_SPACE,
    CARDS,
    DECK_SIZE,
    HIGHEST_BUDGET,
    LEVELS,
    SHOWING,
    Solo,
    sides,
)
from quiltsolve.patchwork.model.bitboard import COST, SIZE, TIME
from quiltsolve.patchwork.model.circle import patch_at
from quiltsolve.patchwork.model.patches import BOXES, INCOME_SPACES, LAST_SPACE, ON_OFFER
from quiltsolve.patchwork.model.state import State, patch_points, paydays_after

FEATURES: dict[str, Feature] = {}


def _declare(name: str, levels: int, kinds: int = 1) -> Feature:
    first = QUILT_INPUTS + sum(feature.levels * feature.kinds for feature in FEATURES.values())
    FEATURES[name] = Feature(first, levels, kinds)
    return FEATURES[name]


_SPACES, _PAYDAYS = LAST_SPACE + 1, len(INCOME_SPACES) + 1
_PERSON_MOVES, _LEATHER_DUE, _AUTOMA_MOVES, _TURNS = range(4)
_DISTINCT = list(dict.fromkeys(patch for box in BOXES for patch in box))
_TAGGED = np.array(
    [[_DISTINCT.index(patch) for patch in box] for box in BOXES]
)  # a number for each price tag

# Patches on offer matter most, and differently when the Automa picks first. Farther slots share weights.
_SLOT_GROUP = np.array([0, 1, 2, 3, 4, 5, 6, 6, 6, 7, 7, 7])
_FOR_THE_AUTOMA = np.array([8, 9, 10, 11, 12, 13, 14, 14, 14, 7, 7, 7])
_TOO_DEAR, _MISFIT, _GROUPS = 15, 16, 17  # the former on offer, the latter anywhere near
_NEAR_SLOTS, _SPILLS, _LEAST_GAIN = 6, 3, -12

_TIME = _declare("time", _SPACES)
_AUTOMA_TIME = _declare("automa_time", _SPACES)
_LEVEL = _declare("level", _PAYDAYS, kinds=len(LEVELS))  # by the Automa's paydays left
_GAP = _declare("gap", 9, kinds=_TURNS)
_BUTTONS = _declare("buttons", 24, kinds=_PAYDAYS)
_INCOME = _declare("income", 25)
_HOLDER = _declare("holder", 2)  # of the bonus
_DEADLINE = _declare("deadline", 30)  # the Automa's spaces to the 7x7 tile
_RACE = _declare("race", 18, kinds=13)  # the person's spaces to there, by the cells that a 7x7 lacks
_TO_LEATHER = _declare("to_leather", 8, kinds=6)  # from the leading token, by leather patches left
_UNSEEN = _declare("unseen", len(CARDS) + 1)
_DECK_LEFT = _declare("deck_left", DECK_SIZE + 1)
_BUDGET = _declare("budget", HIGHEST_BUDGET + 1 - SHOWING, kinds=_TURNS)
_COMING = _declare("coming", len(_DISTINCT), kinds=_GROUPS)
_GAIN = _declare("gain", 16, kinds=_GROUPS)  # of each near patch by the rule of thumb, in twos
_BARE_EDGES = _declare("bare_edges", 10, kinds=_GROUPS)
_STILL_WANTED = _declare("still_wanted", 13, kinds=_GROUPS * _SPILLS)
_PASSING = _declare("passing", 8, kinds=2 * ON_OFFER)  # how far past the other token each patch lands
INPUTS = _PASSING.first + _PASSING.levels * _PASSING.kinds

MOST_INPUTS = 232  # more than a position ever has at once
POINTS_A_SPACE = 3  # about what the person earns with a space of time


@inline
def _add(inputs: Any, size: int, feature: Feature, level: int, kind: int = 0) -> int:
    inputs[size] = feature.first + feature.levels * kind + min(max(level, 0), feature.levels - 1)
    return size + 1


@inline
def _add_circle(inputs: Any, size: int, state: State, quilt: Summary, snugness: Any) -> int:
    person, box = sides(state)[0], state.circle.box
    for slot in range(min(len(_SLOT_GROUP), state.circle.size)):
        patch = patch_at(state.circle, slot)
        fits = quilt.fits >> patch & 1
        group = _FOR_THE_AUTOMA[slot] if state.seat == AUTOMA else _SLOT_GROUP[slot]
        if slot < ON_OFFER:
            beyond = state.mover.time + TIME[box, patch] - state.other.time
            size = _add(inputs, size, _PASSING, beyond + 1, ON_OFFER * state.seat + slot)
            if state.seat != AUTOMA and COST[box, patch] > person.buttons:
                group = _TOO_DEAR
        if fits or slot < _NEAR_SLOTS:
            size = _add(inputs, size, _COMING, _TAGGED[box, patch], group if fits else _MISFIT)
        if fits and slot < _NEAR_SLOTS:
            time = min(TIME[box, patch], LAST_SPACE - person.time)
            gain = patch_points(box, patch, person.time) - POINTS_A_SPACE * time
            size = _add(inputs, size, _GAIN, (gain - _LEAST_GAIN) // 2, group)
            byte = int(np.int64(snugness[patch]))
            size = _add(inputs, size, _BARE_EDGES, byte & MOST_BARE_EDGES, group)
            if quilt.wanted:
                spill = byte >> SPILL_AT
                kind = _SPILLS * group + min(spill, _SPILLS - 1)
                size = _add(inputs, size, _STILL_WANTED, quilt.wanted - SIZE[patch] + spill, kind)
    return size


@subroutine
def solo_inputs(solo: Solo, quilt: Summary, snugness: Any, inputs: Any, size: int) -> int:
    """Append all inputs but the quilt's own to `inputs[:size]`, and return the new size."""
    state, automa = solo
    person, token = sides(state)
    turn = _AUTOMA_MOVES if state.seat == AUTOMA else _LEATHER_DUE if state.leather_due else _PERSON_MOVES
    size = _add(inputs, size, _TIME, person.time)
    size = _add(inputs, size, _AUTOMA_TIME, token.time)
    size = _add(inputs, size, _LEVEL, paydays_after(token.time), automa.level - 1)
    size = _add(inputs, size, _GAP, abs(person.time - token.time), turn)
    size = _add(inputs, size, _BUTTONS, person.buttons, paydays_after(person.time))
    size = _add(inputs, size, _INCOME, person.income)
    if person.bonus or token.bonus:
        size = _add(inputs, size, _HOLDER, int(token.bonus > 0))
    else:
        space = BONUS_SPACE[automa.level]
        size = _add(inputs, size, _DEADLINE, space - token.time)
        size = _add(inputs, size, _RACE, (space - person.time + 1) // 2, (quilt.lacking + 1) // 4)
    if state.leather:
        to_leather = lowest(state.leather) - max(person.time, token.time)
        size = _add(inputs, size, _TO_LEATHER, to_leather, count(state.leather))
    if token.time < LAST_SPACE:
        size = _add(inputs, size, _BUDGET, automa.budget - SHOWING, turn)
        size = _add(inputs, size, _DECK_LEFT, count(automa.unseen) - automa.aside)
        cards = automa.unseen
        while cards:
            size, cards = _add(inputs, size, _UNSEEN, lowest(cards)), without_lowest(cards)
    return _add_circle(inputs, size, state, quilt, snugness)
