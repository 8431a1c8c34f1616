"""The rules of the solo game against the Automa.

The person is seat 0, and plays by the rules in `state`. The Automa is seat 1: a token with buttons and no
quilt, which moves by the card that it turns up. So besides the person's moves there are two kinds of
*chance* move: a card, and with the tactical deck the budget that the back of the next card shows.

A set of cards has a bit for each card's number.
"""

from typing import NamedTuple

import numpy as np

from quiltsolve.native.bits import NOTHING, count
from quiltsolve.native.jit import inline, subroutine
from quiltsolve.patchwork.model import state as rules
from quiltsolve.patchwork.model.bitboard import COST, INCOME, SIZE, TIME
from quiltsolve.patchwork.model.circle import patch_at, take
from quiltsolve.patchwork.model.patches import BONUS_POINTS, LAST_SPACE, ON_OFFER
from quiltsolve.patchwork.model.state import PlayerState, State, bonus_is_open, paydays_after

PERSON, AUTOMA = 0, 1


class Card(NamedTuple):
    budget: int
    filters: str  # in order: does Not pass the person, most printed Buttons, Largest
    income: int


CARDS = {
    1: Card(1, "NB", 4),
    2: Card(2, "NB", 4),
    3: Card(3, "NL", 3),
    4: Card(4, "NL", 1),
    5: Card(5, "NB", 1),
    6: Card(6, "NL", 0),
    7: Card(7, "BL", 0),
    8: Card(8, "LB", 0),
    9: Card(8, "BN", 0),
    10: Card(10, "BL", 0),
    11: Card(10, "BL", 0),
    12: Card(0, "", 5),
    13: Card(1, "NB", 5),
    14: Card(1, "NL", 4),
    15: Card(3, "NB", 4),
    16: Card(3, "NL", 3),
    17: Card(4, "NB", 1),
    18: Card(4, "NL", 1),
    19: Card(6, "NL", 0),
    20: Card(6, "BL", 0),
    21: Card(8, "LB", 0),
    22: Card(8, "BL", 0),
    23: Card(10, "BN", 0),
    24: Card(10, "LB", 0),
}
DECK_SIZE, PUT_ASIDE, HIGHEST_BUDGET = 12, 2, 10
NORMAL_DECK = sum(1 << card for card in range(1, DECK_SIZE + 1))
TACTICAL_DECK = NORMAL_DECK << DECK_SIZE
DECKS = {"normal": NORMAL_DECK, "tactical": TACTICAL_DECK}


class Level(NamedTuple):
    name: str
    bonus_space: int  # where it takes the 7x7 tile
    # What it scores besides that tile.
    buttons: bool
    patches: bool  # a point for each that has buttons
    printed: bool  # the buttons on them


LEVELS = {
    1: Level("Intern", 52, False, False, False),
    2: Level("Apprentice", 44, True, False, False),
    3: Level("Fellow", 41, True, True, False),
    4: Level("Master", 38, True, False, True),
    5: Level("Legend", 35, True, True, True),
}

# Tables for kernels, by card, by budget and by level.
_FILTERS = " NBL"
_NOT_PASSING, _MOST_BUTTONS, _LARGEST = 1, 2, 3
_FACES = [Card(0, "", 0), *CARDS.values()]
_BUDGET = np.array([card.budget for card in _FACES])
_FILTER = np.array([[_FILTERS.index(letter) for letter in card.filters.ljust(2)] for card in _FACES])
_INCOME = np.array([card.income for card in _FACES])
_WITH_BUDGET = np.array(
    [sum(1 << card for card in CARDS if CARDS[card].budget == it) for it in range(HIGHEST_BUDGET + 1)]
)
BONUS_SPACE = np.array([0, *(level.bonus_space for level in LEVELS.values())])
_COUNTS = np.array([(0, 0, 0), *(level[2:] for level in LEVELS.values())])

# In place of the next budget: it stays hidden until the card turns up, or a back is about to show it.
HIDDEN, SHOWING = -1, -2

# A chance move is one of these plus the card's number or the budget. No move of the person is so high.
CARD, BUDGET = 0x8000, 0x8100


class Automa(NamedTuple):
    level: int
    deck: int  # all its cards
    unseen: int  # the cards not turned up since the last shuffle, with those put aside
    aside: int  # how many are put aside
    budget: int  # of the next card, or `HIDDEN` or `SHOWING`
    patches: int  # how many of its patches have buttons
    printed: int  # the buttons on them


class Solo(NamedTuple):
    """A position of the solo game. It holds all that the person can know, and so no order of the cards."""

    state: State
    automa: Automa


def opening(state: State, level: int, deck: int) -> Solo:
    """The solo game on the table of a new game."""
    automa = Automa(level, deck, deck, PUT_ASIDE, SHOWING if deck == TACTICAL_DECK else HIDDEN, 0, 0)
    return Solo(state._replace(other=PlayerState(NOTHING, 0, 0, 0, 0)), automa)


def typed(solo: Solo) -> Solo:
    return Solo(rules.typed(solo.state), solo.automa)


@inline
def sides(state: State) -> tuple[PlayerState, PlayerState]:
    """The person and the Automa."""
    return (state.mover, state.other) if state.seat == PERSON else (state.other, state.mover)


@inline
def automa_points(solo: Solo) -> tuple[int, int, int, int]:
    """What the Automa scores for its buttons, the 7x7 tile, its patches and the buttons on them."""
    token, automa = sides(solo.state)[AUTOMA], solo.automa
    buttons, patches, printed = _COUNTS[automa.level, 0], _COUNTS[automa.level, 1], _COUNTS[automa.level, 2]
    return (
        int(buttons * token.buttons),
        token.bonus,
        int(patches * automa.patches),
        int(printed * automa.printed),
    )


@inline
def lead(solo: Solo) -> int:
    """The person's score less the Automa's."""
    buttons, bonus, patches, printed = automa_points(solo)
    return rules.score(sides(solo.state)[PERSON]) - buttons - bonus - patches - printed


@inline
def person_wins(solo: Solo) -> bool:
    """Of a game that is over. Its mover came home last, and so loses a tie."""
    return lead(solo) + (solo.state.seat == AUTOMA) > 0


@inline
def with_budget(cards: int, budget: int) -> int:
    return cards & int(_WITH_BUDGET[budget])


@inline
def possible_cards(automa: Automa) -> int:
    """The cards that may turn up next. All are equally likely, since nobody has seen those put aside."""
    return with_budget(automa.unseen, automa.budget) if automa.budget >= 0 else automa.unseen


@inline
def _merit(state: State, patch: int, rule: int) -> int:
    """A filter keeps the patches for which this is highest. So it never leaves none."""
    box = state.circle.box
    if rule == _NOT_PASSING:
        return int(min(state.mover.time + TIME[box, patch], LAST_SPACE) <= state.other.time)
    return int(INCOME[box, patch] if rule == _MOST_BUTTONS else SIZE[patch] if rule == _LARGEST else 0)


@subroutine
def chosen_patch(state: State, card: int) -> int:
    """The patch that the Automa takes with this card, or 0 if it advances."""
    chosen, best = 0, (0, 0)
    for slot in range(ON_OFFER):
        patch = patch_at(state.circle, slot)
        merits = _merit(state, patch, _FILTER[card, 0]), _merit(state, patch, _FILTER[card, 1])
        if patch and COST[state.circle.box, patch] <= _BUDGET[card] and merits >= best:
            chosen, best = patch, merits
    return chosen


@inline
def landing(state: State, patch: int) -> int:
    """The space on which the Automa ends if it takes this patch, or with 0 advances."""
    end = state.mover.time + int(TIME[state.circle.box, patch]) if patch else state.other.time + 1
    return min(end, LAST_SPACE)


@inline
def collected(state: State, card: int, end: int) -> int:
    """The buttons that the Automa collects on its way to `end`."""
    return int(_INCOME[card]) * (paydays_after(state.mover.time) - paydays_after(end))


@inline
def _turn_up(solo: Solo, card: int) -> Solo:
    state, (level, deck, unseen, aside, _, patches, printed) = solo
    patch = chosen_patch(state, card)
    end, income = landing(state, patch), int(INCOME[state.circle.box, patch])
    bonus = BONUS_POINTS if bonus_is_open(state) and end >= BONUS_SPACE[level] else state.mover.bonus
    token = PlayerState(state.mover.quilt, state.mover.buttons + collected(state, card, end), 0, end, bonus)
    circle = take(state.circle, patch) if patch else state.circle
    leather = state.leather >> end + 1 << end + 1

    unseen &= ~(1 << card)
    if count(unseen) == aside:
        unseen, aside = deck, 0
    budget = SHOWING if deck == TACTICAL_DECK and end < LAST_SPACE else HIDDEN
    automa = Automa(level, deck, unseen, aside, budget, patches + (income > 0), printed + income)
    if end <= state.other.time:
        return Solo(State(token, state.other, AUTOMA, circle, leather, False), automa)
    return Solo(State(state.other, token, PERSON, circle, leather, False), automa)


@inline
def told(automa: Automa, budget: int) -> Automa:
    level, deck, unseen, aside, _, patches, printed = automa
    return Automa(level, deck, unseen, aside, budget, patches, printed)


@subroutine
def play(solo: Solo, move: int) -> Solo:
    """The position after a legal move of the person, or after a chance move."""
    if move >= BUDGET:
        return Solo(solo.state, told(solo.automa, move - BUDGET))
    if move >= CARD:
        return _turn_up(solo, move - CARD)
    return Solo(rules.play(solo.state, move), solo.automa)
