"""What the evaluation sees: a position as a list of *inputs* for each player.

A *feature*, such as the player's income, has an input for each value that it can take, and each input
selects one row of the network's weights. Quilt features depend only on the quilt and on whether the players
are still *racing* for the bonus, so the sum of their rows is cached. So is that of the circle features, which
depend only on the circle, on which patches fit, and on the paydays left. Position features are all the rest.
"""

from typing import Any, NamedTuple

import numpy as np

from quiltsolve.native.bits import NOTHING, Wide, count, low_word, lowest, without_lowest
from quiltsolve.native.jit import inline, subroutine
from quiltsolve.patchwork.engine.evaluation.race import NO_SEVEN, fewest_lacking, pockets, wanted_cells
from quiltsolve.patchwork.engine.evaluation.snugness import MOST_BARE_EDGES, SPILL_AT
from quiltsolve.patchwork.engine.evaluation.windows import (
    BAND_CELLS,
    BANDS,
    PATTERNS,
    WALLS,
    band_at,
    pattern_at,
    shore,
)
from quiltsolve.patchwork.model.bitboard import COST, INCOME, SIZE, TIME, empty_cells, fitting_patches
from quiltsolve.patchwork.model.circle import FRONT_SLOTS, Circle, patch_at
from quiltsolve.patchwork.model.moves import ROW
from quiltsolve.patchwork.model.patches import (
    BOXES,
    EMPTY_CELL_PENALTY,
    INCOME_SPACES,
    LAST_SPACE,
    ON_OFFER,
    PATCHES,
    PIECES,
    SIDE,
)
from quiltsolve.patchwork.model.state import PlayerState, State, paydays_after

POINTS_A_SPACE = 2  # about what a player earns with one space of time


class Feature(NamedTuple):
    first: int  # its first input
    levels: int  # how many values it tells apart; higher ones count as the highest
    kinds: int  # how many separate sets of levels it has


FEATURES: dict[str, Feature] = {}  # by the names that weights files know them by


def _count_inputs() -> int:
    return sum(feature.levels * feature.kinds for feature in FEATURES.values())


def _declare(name: str, levels: int, kinds: int = 1) -> Feature:
    FEATURES[name] = Feature(_count_inputs(), levels, kinds)
    return FEATURES[name]


_CELLS = SIDE * SIDE
_IDS = len(PATCHES) + 1
_ALL_PATCHES = sum(1 << patch for patch in PATCHES)
_MY_BONUS, _THEIR_BONUS = NO_SEVEN + 1, NO_SEVEN + 2
# A cell's ring, from 0 at the rim to 2 in the middle, decides how many of the 7x7 squares hold it.
_RING = [min(r, c, SIDE - 1 - r, SIDE - 1 - c, 2) for r in range(SIDE) for c in range(ROW)]
_RING_START = PATTERNS * np.array(_RING, np.int16)  # its first input within a feature
# The nearest patches of the circle each have their own weights; farther ones share them.
_SLOT_GROUP = np.array([0, 1, 2, 3, 4, 5, 6, 6, 6, 7, 7, 7], np.int8)
_TOO_DEAR = 8  # and the next two: the groups of patches on offer that the player cannot pay for
_GROUPS = _TOO_DEAR + ON_OFFER
_NEAR_SLOTS = 6  # how well farther patches fit says little
_SPILLS = 4  # that are told apart
_PAYDAY_GAP = INCOME_SPACES[1] - INCOME_SPACES[0]
_REPRICED = np.array([[patch != PIECES[patch.id] for patch in box] for box in BOXES], np.int8)


def _gains(space: int) -> np.ndarray:
    """What each box's patches gain by the rule of thumb: their points, less the worth of their time."""
    points = EMPTY_CELL_PENALTY * SIZE + INCOME * paydays_after(space) - COST
    return points - POINTS_A_SPACE * np.minimum(TIME, LAST_SPACE - space)


GAIN = np.stack([_gains(space) for space in range(LAST_SPACE + 1)], axis=1).astype(np.int8)  # box, space, id
_GAIN_LEVEL = (GAIN + 5).clip(0, 19)
_GRADES = 3
_GRADE = np.digitize(GAIN, (2, 6)).astype(np.int8)  # poor, fair or good
_MOST_SHORT, _MOST_BEHIND = 6, 3  # buttons and spaces that are told apart

# Features can be added and reordered freely. One whose meaning changes needs a new name.
_WINDOW = _declare("window", PATTERNS, kinds=3)  # round each empty cell on a shore, by ring
_MISFIT = _declare("misfit", _IDS)  # each patch that fits nowhere
_LACKING = _declare("lacking", NO_SEVEN + 1, kinds=4)  # cells to a 7x7, by how many of them may be stuck
_EMPTY = _declare("empty", _CELLS + 1)
_PAIRS = _declare("pairs", 5)  # pockets of two cells
_WANTED_WINDOW = _declare("wanted_window", PATTERNS, kinds=3)  # among the wanted cells (see `race`)
QUILT_INPUTS = _count_inputs()

_TIME = _declare("time", LAST_SPACE + 1)
_GAP = _declare("gap", 15, kinds=2)  # between the tokens, for the mover and for the other player
_BUTTONS = _declare("buttons", 24, kinds=len(INCOME_SPACES) + 1)  # by paydays left
_INCOME = _declare("income", 25)
_THEIR_BUTTONS = _declare("their_buttons", 16)
_THEIR_INCOME = _declare("their_income", 25)
_THEIR_EMPTY = _declare("their_empty", _CELLS + 1)
_RACE = _declare("race", _THEIR_BONUS + 1)  # who holds the bonus, or else the cells that their 7x7 lacks
_TO_LEATHER = _declare("to_leather", 8, kinds=6)  # from the leading token, by leather patches left
_COMING = _declare("coming", _IDS, kinds=_GROUPS)  # each of the next patches that fits, by slot group
_BARE_EDGES = _declare("bare_edges", 10, kinds=_GROUPS)  # of each near patch (see `snugness`), by group
_STILL_WANTED = _declare("still_wanted", 13, kinds=_GROUPS * _SPILLS)  # after each near patch, also by spill
_TEMPO = _declare("tempo", 4**ON_OFFER, kinds=2)  # for the mover and for the other player
_SPARE = _declare("spare", 2 * _MOST_SHORT + 2, kinds=_NEAR_SLOTS * _GRADES)  # buttons, after each near patch
_LANDING = _declare("landing", 10, kinds=ON_OFFER * _GRADES)  # past the other token, with each patch on offer
_BEST_OFFER = _declare("best_offer", 21, kinds=2)  # the gain of the best that can be bought, for each side
_TO_PAYDAY = _declare("to_payday", 9, kinds=_PAYDAY_GAP)  # half the income, by spaces to the next payday

_GAINS = _declare("gains", 20, kinds=_TOO_DEAR)  # of each of the next patches that fits, by slot group
_FAR = _declare("far", _IDS)  # each patch that fits, beyond those that have a slot group
_OTHER_TAG = _declare("other_tag", _IDS, kinds=_TOO_DEAR)  # as "coming", if its tag is not the standard one
INPUTS = _count_inputs()

MAX_ACTIVE = 256  # more inputs than a player ever has at once


class Summary(NamedTuple):
    """What the position features need to know of a quilt."""

    fits: int  # a bit for each patch id that fits
    lacking: int  # cells missing from the nearest 7x7 that one leather patch could still save
    wanted: int  # how many cells; none once the bonus is gone


@inline
def _add(inputs: Any, size: int, feature: Feature, level: int, kind: int = 0) -> int:
    """Append a feature's input to `inputs[:size]`, and return the new size."""
    inputs[size] = feature.first + feature.levels * kind + min(level, feature.levels - 1)
    return size + 1


@inline
def _add_windows(inputs: Any, size: int, feature: Feature, region: Wide) -> int:
    for start in BANDS:
        band, cells = band_at(region, start), low_word(shore(region) >> start) & BAND_CELLS
        while cells:
            cell = lowest(cells)
            inputs[size] = feature.first + _RING_START[start + cell] + pattern_at(band, cell)
            size, cells = size + 1, without_lowest(cells)
    return size


@subroutine
def quilt_inputs(quilt: Wide, racing: bool, inputs: Any) -> tuple[int, Summary]:
    """Write the quilt's inputs to `inputs`; return how many there are, and its summary."""
    empty = empty_cells(quilt)
    lone, paired = pockets(empty)
    size = _add(inputs, 0, _EMPTY, count(empty))
    size = _add(inputs, size, _PAIRS, count(paired) // 2)

    lacking = fewest_lacking(empty, lone | paired)
    for stuck in range(_LACKING.kinds):
        size = _add(inputs, size, _LACKING, lacking[stuck], stuck)

    wanted = wanted_cells(empty) if racing else NOTHING
    size = _add_windows(inputs, size, _WINDOW, empty)
    size = _add_windows(inputs, size, _WANTED_WINDOW, wanted)

    fits = fitting_patches(empty) & _ALL_PATCHES
    misfits = _ALL_PATCHES & ~fits
    while misfits:
        size = _add(inputs, size, _MISFIT, lowest(misfits))
        misfits = without_lowest(misfits)
    return size, Summary(fits, lacking[1], count(wanted))


@subroutine
def circle_inputs(circle: Circle, fits: int, paydays: int, inputs: Any, size: int) -> int:
    """Append the inputs of a player with so many paydays left to `inputs[:size]`, and return the new size."""
    space = min(_PAYDAY_GAP * (len(INCOME_SPACES) - paydays), LAST_SPACE)
    for slot in range(FRONT_SLOTS):
        patch = patch_at(circle, slot)
        if not fits >> patch & 1:
            continue
        if slot >= len(_SLOT_GROUP):
            size = _add(inputs, size, _FAR, patch)
            continue
        size = _add(inputs, size, _GAINS, _GAIN_LEVEL[circle.box, space, patch], _SLOT_GROUP[slot])
        if slot >= ON_OFFER:
            size = _add(inputs, size, _COMING, patch, _SLOT_GROUP[slot])
        if _REPRICED[circle.box, patch]:
            size = _add(inputs, size, _OTHER_TAG, patch, _SLOT_GROUP[slot])
    return size


@inline
def _add_near(inputs: Any, size: int, circle: Circle, me: PlayerState, mine: Summary, snugness: Any) -> int:
    """Each input is written anyway and counted only if the patch fits: a branch would be mispredicted."""
    for slot in range(_NEAR_SLOTS):
        patch = patch_at(circle, slot)
        fits, spare = mine.fits >> patch & 1, me.buttons - COST[circle.box, patch]
        group = _TOO_DEAR + slot if slot < ON_OFFER and spare < 0 else slot
        if slot < ON_OFFER:
            _add(inputs, size, _COMING, patch, group)
            size += fits
        grade = _GRADE[circle.box, me.time, patch]
        _add(inputs, size, _SPARE, max(spare + _MOST_SHORT, 0), _GRADES * slot + grade)
        size += fits
        byte = int(np.int64(snugness[patch]))  # unsigned, it would turn the sums below into floats
        spill, bare_edges = byte >> SPILL_AT, byte & MOST_BARE_EDGES
        _add(inputs, size, _BARE_EDGES, bare_edges, group)
        size += fits
        still_wanted = mine.wanted - (SIZE[patch] - spill)
        _add(inputs, size, _STILL_WANTED, still_wanted, _SPILLS * group + min(spill, _SPILLS - 1))
        size += fits if mine.wanted else 0
    return size


@inline
def _add_offers(inputs: Any, size: int, state: State, side: int, fits: int) -> int:
    """The inputs of the patches that the player could buy, if it were to move."""
    me, box, best = state.other if side else state.mover, state.circle.box, 0
    for slot in range(ON_OFFER):
        patch = patch_at(state.circle, slot)
        can_buy = fits >> patch & 1 & (COST[box, patch] <= me.buttons)
        best = max(best, can_buy * (1 + _GAIN_LEVEL[box, me.time, patch]))
        if side == 0:
            past = me.time + TIME[box, patch] - state.other.time
            kind = _GRADES * slot + _GRADE[box, me.time, patch]
            _add(inputs, size, _LANDING, max(past + _MOST_BEHIND, 0), kind)
            size += can_buy
    return _add(inputs, size, _BEST_OFFER, best, side)


@inline
def _tempo(state: State) -> int:
    """Two bits for each patch that the mover can pay for: whether it keeps the turn, and reaches leather."""
    bits = 0
    for slot in range(ON_OFFER):
        patch = patch_at(state.circle, slot)
        end = state.mover.time + TIME[state.circle.box, patch]
        gains = (end <= state.other.time) + 2 * (state.leather >> end + 1 << end + 1 != state.leather)
        bits |= (gains if patch and COST[state.circle.box, patch] <= state.mover.buttons else 0) << 2 * slot
    return bits


@inline
def position_inputs(
    state: State, side: int, mine: Summary, yours: Summary, snugness: Any, inputs: Any, size: int
) -> int:
    """Append a player's inputs to `inputs[:size]`, and return the new size. Side 0 is the mover.

    `snugness` is that of the player's quilt (see `snugness.describe`).
    """
    me, you = (state.other, state.mover) if side else (state.mover, state.other)
    race = _MY_BONUS if me.bonus else _THEIR_BONUS if you.bonus else yours.lacking
    to_leather = lowest(state.leather) - state.other.time if state.leather else LAST_SPACE
    size = _add(inputs, size, _TIME, me.time)
    size = _add(inputs, size, _GAP, state.other.time - state.mover.time, side)
    size = _add(inputs, size, _BUTTONS, me.buttons, paydays_after(me.time))
    size = _add(inputs, size, _INCOME, me.income)
    size = _add(inputs, size, _THEIR_BUTTONS, you.buttons)
    size = _add(inputs, size, _THEIR_INCOME, you.income)
    size = _add(inputs, size, _THEIR_EMPTY, count(empty_cells(you.quilt)))
    size = _add(inputs, size, _RACE, race)
    size = _add(inputs, size, _TO_LEATHER, to_leather, count(state.leather))
    size = _add(inputs, size, _TEMPO, _tempo(state), side)
    size = _add(inputs, size, _TO_PAYDAY, me.income // 2, (LAST_SPACE - me.time) % _PAYDAY_GAP)
    size = _add_offers(inputs, size, state, side, mine.fits)
    return _add_near(inputs, size, state.circle, me, mine, snugness)


def outline_weights() -> np.ndarray:
    """For each quilt input, how many edges it adds to the outline of the empty cells."""
    edges = np.zeros(QUILT_INPUTS, np.float32)
    edges[_WINDOW.first : _WINDOW.first + _WINDOW.kinds * PATTERNS] = np.tile(WALLS, _WINDOW.kinds)
    return edges
